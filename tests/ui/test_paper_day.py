"""A convention with no phones: the banner leads staff from one pile of paper to the next."""

from tests.helpers import play
from tests.ui.user import words
from tests.web.hall import convention, six_battles
from tunisgui.campaign import host_of
from tunisgui.ui.dialogs.history import HistoryDialog
from tunisgui.ui.forms.dialog import FormDialog
from tunisgui.ui.paper.pages import Pack


def banner(user):
    return user.desk.fittings.banner.title.text()


def test_the_high_commands_keep_their_choice_of_entries(seat):
    user = seat(convention())
    user.keys("Ctrl+Return", "Ctrl+Return")
    assert not user.question and not any(unit.box for unit in user.view.units.values())
    assert banner(user) == "Give orders: 0 of 21 given"
    user.command("lock allies")
    user.command("lock axis")
    assert banner(user) == "Run the movement"


def test_a_battle_held_over_leaves_the_others_their_briefs_and_clocks(seat):
    game = convention()
    play(game, "tables 1 | override place A1 X1 at Beja | override place A2 X2 at Sfax")
    play(game, "weather 1 | move")
    user = seat(game)
    assert "No table for Beja" in words(user.desk.fittings.banner)
    user.command("result Beja continues")
    assert banner(user) == "Seat the players at 1 table" and "Beja" not in words(
        user.desk.fittings.banner
    )
    pack = Pack(host_of(user.desk.session.game), "staff", "A4", True)
    assert pack.sheets[0].paper.title == "Seating"


def test_slips_are_asked_for_by_table_and_the_hall_keeps_the_numbers(seat):
    user = seat(six_battles())
    tables = {table: box for box, table in user.view.hall.table_of.items()}
    user.press("Skip to results")
    for table in range(1, 7):
        user.keys("F2")
        assert user.opened(FormDialog).view.form.text == f"{tables[table]}, day 1, table {table}"
        user.keys("End", "Return")
        user.window.activateWindow()
        user.qtbot.waitUntil(user.window.isActiveWindow)
    user.command("end day")
    session = user.desk.session
    slides = session.presenter.programme(session.game.view("public")).slides
    [results] = (slide for slide in slides if slide.title == "Battles")
    assert [(each.number, each.place) for each in results.tables] == sorted(tables.items())


def test_the_banner_says_when_a_merger_would_make_the_draw_larger(seat):
    game = convention(commanders=3)
    play(game, "draw A12 A13 X21 X22 | override place A12 A13 at Bone")
    play(game, "weather 1 | move | end battles")
    user = seat(game)
    assert "F10 proposes 1 merger" in user.desk.session.prompt.text
    user.command("end day")
    assert "F10 proposes 1 merger" in user.desk.session.prompt.text
    user.command("merge A13 into A12")
    assert "merger" not in user.desk.session.prompt.text


def test_a_wrong_result_is_corrected_a_day_late_and_today_stands(seat):
    game = six_battles()
    for box in list(game.view().battles):
        game.do(f"result {box} continues")
    play(game, "result Djefna allies win retreat Mateur | end day | draw | weather | move")
    before, user = game.view(), seat(game)
    user.keys("Ctrl+Shift+H")
    dialog = user.opened(HistoryDialog)
    user.click(dialog.commands)
    user.keys("End", *["Up"] * 4)
    assert dialog.text.text() == "result Djefna allies win retreat Mateur"
    user.fill(dialog.text.accessibleName(), "result Djefna continues", dialog)
    user.keys("Return")
    user.click(dialog.apply)
    view = user.view
    assert (view.day, view.units["X1"].box, view.weather) == (2, "Djefna", before.weather)
    assert before.hall.table_of.items() < view.hall.table_of.items()
    assert {u.id for u in view.units.values() if u.status == "waiting"} == {
        u.id for u in before.units.values() if u.status == "waiting"
    }
