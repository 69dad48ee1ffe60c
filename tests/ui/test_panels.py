import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QScrollArea, QTabBar

from tests.helpers import tunis, unit
from tests.positions import crowded
from tests.ui.user import words
from tunisgui import Campaign
from tunisgui.ui.forms.painted import LedgerView


def test_typed_cigar_box_numbers_are_drawn(seat):
    user = seat(Campaign.new("race-for-tunis"))
    user.click(user.named("Allied cigar boxes drawn"))
    user.type("1, 07 a12")
    user.keys("Tab")
    user.type("2 3 99")
    user.keys("Return")
    assert '"99"' in words(user.panel("reinforcements"))
    user.keys("Backspace", "Return")
    trays = user.panel("reinforcements").trays.values()
    assert [counter.id for tray in trays for counter in tray.counters] == [
        "A1",
        "A7",
        "A12",
        "X2",
        "X3",
        "X9",
    ]
    assert "A2–A6, A8–A11 and A13–A36" in words(user.panel("reinforcements"))


def test_commandeering_with_a_real_die(seat):
    user = seat(tunis(unit("X1", None, "foot"), script="draw X1 | enter X1 at Tunis"))
    user.click(user.named("Real die for X1"))
    user.type("4")
    user.keys("Return")
    assert "rolled 4: motorised" in words(user.panel("reinforcements"))


def test_the_weather_panel_rolls_and_marks_the_track(seat):
    user = seat(tunis(script="weather 6 | move | end day"))
    panel = user.panel("weather")
    assert "reconstructed" in words(panel)
    user.press("Roll", panel)
    assert user.view.step == "orders"
    user.keys("Ctrl+Z")
    user.click(user.named("A real die showed 5"))
    in_force = [
        label.text() for label in panel.findChildren(QLabel) if label.property("role") == "strong"
    ]
    assert [text[:18] for text in in_force] == ["Light mud on the t", "Fair-weather airfi"]
    assert user.board.map.picture.minor_links == "slow"


def test_a_roll_off_with_real_dice_and_the_winners_choice(seat):
    orders = "weather 1 | order A1 to Testour | order X1 to Beja"
    user = seat(tunis(unit("A1", "Beja"), unit("X1", "Testour"), script=orders))
    user.press("Step to phase A", user.panel("pulses"))
    for allied, axis in ("33", "25"):
        user.click(user.named("Allied die"))
        user.type(allied)
        user.keys("Tab")
        user.type(axis)
        user.keys("Return")
    assert user.view.contests[0].rolls == ((3, 3), (2, 5))
    user.press("Receive at Testour", user.panel("pulses"))
    assert list(user.view.battles) == ["Testour"]


def test_the_battles_panel_takes_results_and_withdrawals(seat):
    units = unit("A1", "Bone"), unit("X1", "Mateur"), unit("A2", "Faid"), unit("X2", "Faid")
    user = seat(tunis(*units, script="weather 1 | order A1 to Mateur | move"))
    panel = user.desk.dock_manager.panels["battles"]
    assert "Minute 15 (phase G), from Djefna, in travel march; or deployed at 45" in words(panel)
    user.press("Faid", panel)
    user.press("Continues", panel)
    assert user.desk.fittings.banner.title.text() == "Result at Mateur"
    user.press("Faid: Continues", panel)
    user.press("Axis withdraw", panel, then="Sfax")
    user.click(user.place("Mateur"))
    user.press("Axis win", panel, then="Djefna (proposed)")
    user.press("End the battles")
    assert [seen.box for seen in user.view.units.values()] == ["Djefna", "Mateur", "Faid", "Sfax"]


def test_the_victory_panel_accounts_for_every_point(seat):
    user = seat(crowded("battles"))
    rows, score = user.figure("victory", LedgerView, -1).figure.rows, user.view.score
    assert [int(row[2]) for row in rows if row[3]] == [score.allies, score.axis]
    assert sum(int(row[2]) for row in rows if not row[3]) == score.allies + score.axis
    assert ("Medjez el Bab", "contested", "0", False) in rows


def test_the_selection_and_the_log_show_users_words_as_text(seat):
    user = seat(tunis(unit("A1", "Bone", name="<i>Blade</i> & Co"), script="weather 1"))
    user.panel("log")
    user.click(user.counter("A1"))
    assert "A1 <i>Blade</i> & Co" in words(user.desk.dock_manager.panels["selection"])
    user.keys("Esc")
    assert not user.desk.dock_manager.panels["selection"].in_front
    user.command("note <h1>mines</h1>")
    log = user.panel("log").lines
    assert "Note: <h1>mines</h1>" in log.text.toPlainText()
    user.click(log.search)
    user.type("weath")
    assert log.text.toPlainText() == "Day 1: Weather die 1: fair. Typed die. T8"


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
@pytest.mark.parametrize("step", ["orders", "battles"])
def test_no_panel_clips_its_words(seat, size, step):
    user = seat(crowded(step), size)
    user.click(user.counter("X1"))
    assert user.desk.fittings.banner.text.text() == user.desk.fittings.banner.text.full_text
    assert user.board.width() > 0.64 * size[0]
    for tabs in user.desk.findChildren(QTabBar):
        assert not tabs.isVisible() or tabs.sizeHint().width() <= tabs.width()
    for key in user.desk.dock_manager.panels:
        panel = user.panel(key)
        for scroll in user.desk.dock_manager.docks[key].findChildren(QScrollArea):
            assert scroll.horizontalScrollBar().maximum() == 0, key
        for button in panel.findChildren(QAbstractButton):
            assert not button.isVisible() or button.width() >= button.sizeHint().width(), (
                button.text()
            )
        for label in panel.findChildren(QLabel):
            assert not label.isVisible() or label.height() >= label.heightForWidth(label.width()), (
                label.text()
            )


def test_the_banner_uses_what_is_typed_in_the_panels(seat):
    user = seat(
        tunis(unit("A1", "Beja"), unit("X1", "Testour"), *map(unit, ["A2", "A3", "X2", "X3"]))
    )
    user.click(user.named("Allied cigar boxes drawn"))
    user.type("3")
    user.press("Draw units")
    assert [name for name, seen in user.view.units.items() if seen.status == "waiting"] == ["A3"]
    for line in ("weather 1", "order a1 to testour", "order x1 to beja", "move"):
        user.command(line)
    user.click(user.named("Allied die"))
    user.keys("1", "Tab", "6")
    user.press("Roll off")
    assert user.view.contests[0].rolls == ((1, 6),)


def test_tab_meets_remade_buttons_where_they_stand(launch):
    user = launch("race-for-tunis")
    user.command("draw")
    user.keys("Ctrl+J", "Shift+Tab")
    assert QApplication.focusWidget() is user.desk.fittings.banner.buttons[-1]


def test_a_panel_that_is_covered_gives_up_the_keyboard(launch):
    user = launch("race-for-tunis")
    user.panel("weather")
    user.keys("Ctrl+J", "Ctrl+T")
    assert user.desk.dock_manager.panels["weather"].isAncestorOf(QApplication.focusWidget())
    user.keys("Ctrl+Return")
    user.panel("battles")
    user.keys("Space")
    assert user.view.step == "draw"


FOUR = ("weather", "reinforcements", "pulses", "victory")


def open_ones(user):
    return [key for key in FOUR if user.desk.dock_manager.panels[key].in_front]


def test_a_large_window_has_the_four_docks_open_at_once(seat):
    user = seat(crowded("battles"), (1920, 1080))
    assert open_ones(user) == list(FOUR)
    assert user.desk.dock_manager.panels["battles"].in_front
    assert all(user.desk.dock_manager.docks[key].height() > 140 for key in FOUR)


@pytest.mark.parametrize("size", [(1920, 1080), (1366, 768)])
def test_the_open_dock_has_most_room_and_folding_leaves_the_others_alone(seat, size):
    user = seat(crowded("battles"), size)
    docks = user.desk.dock_manager.docks

    def heights():
        return [docks[key].height() for key in ("battles", "victory", "selection")]

    before = heights()
    assert before[0] > 1.5 * max(before[1:])
    for key in ("forces", "battles") * 3:
        user.panel(key)
    assert heights() == before


def test_a_small_window_sums_them_up_and_opens_the_steps_own(seat):
    user = seat(tunis(unit("A1"), unit("X1", "Tunis"), script="draw A1"), (1366, 768))
    folds = user.desk.dock_manager.folds
    assert open_ones(user) == ["reinforcements"]
    user.command("weather 6")
    user.panel("victory")
    assert open_ones(user) == ["victory"]
    assert all(folds[key].isVisible() for key in FOUR)
    assert folds["weather"].accessibleDescription() == "Poor · 1 poor day"
    user.window.resize(1920, 1080)
    user.settle()
    assert open_ones(user) == list(FOUR)


def test_a_window_made_small_keeps_the_steps_panel_open(launch):
    user = launch("race-for-tunis", (1920, 1080))
    user.window.resize(1280, 720)
    user.settle()
    assert open_ones(user) == ["reinforcements"]


def test_a_layout_saved_with_tabs_loads_and_keeps_what_was_closed(seat):
    user = seat(crowded("orders"), (1920, 1080))
    docks = user.desk.dock_manager.docks
    for key in FOUR[1:]:
        user.desk.tabifyDockWidget(docks["weather"], docks[key])
    docks["log"].close()
    saved = bytes(user.desk.saveState().toBase64().data()).decode()
    docks["log"].show()
    user.desk.dock_manager.restore(saved)
    user.settle()
    assert open_ones(user) == list(FOUR) and docks["log"].isHidden()


def test_a_panel_reads_the_same_whatever_it_showed_before(seat):
    def read(user):
        panel = user.panel("battles")
        shown = (each for each in panel.findChildren(QLabel) if each.isVisible())
        return sorted((w.mapTo(panel, QPoint()).y(), w.text(), w.property("role")) for w in shown)

    user = seat(crowded("battles"))
    first, *others = user.view.battles
    user.desk.session.select((), first)
    user.settle()
    before = read(user)
    for box in others:
        user.desk.session.select((), box)
        user.settle()
        assert read(user) != before
    user.desk.session.select((), first)
    user.settle()
    assert read(user) == before
