"""Slips and accidents in the middle of a convention day."""

import pytest
from PySide6.QtWidgets import QApplication

from tests.helpers import tunis, unit
from tests.ui.test_convention import front
from tests.ui.user import words
from tunisgui.campaign import host_of
from tunisgui.host.history import History
from tunisgui.reports.packs import after_action
from tunisgui.ui.cover import Cover
from tunisgui.ui.dialogs.paste import PasteDialog
from tunisgui.ui.forms.dialog import FormDialog
from tunisgui.ui.forms.table import TableView

TWO_HEAD_ONS = (
    "weather 1 | order A1 to Testour | order X1 to Beja | order A2 to Faid | order X2 to Sfax"
)


def two_head_ons():
    units = unit("A1", "Beja"), unit("X1", "Testour"), unit("A2", "Sfax"), unit("X2", "Faid")
    return tunis(*units, script=TWO_HEAD_ONS)


@pytest.mark.parametrize("seated", ["Allies", "Staff"])
def test_a_killed_program_comes_back_projecting_and_covered_from_a_side(launch, seated):
    first = launch("race-for-tunis")
    first.keys("F5", "F9")
    first.press(seated)
    first.window.game.close()  # as a kill would, leaving the preferences as they are
    user = launch()
    assert user.window.game.path == first.window.game.path and user.window.projection.on
    assert isinstance(user.window.centralWidget(), Cover) == (seated == "Allies")


@pytest.mark.parametrize("key", ["F7", "F8"])
def test_a_projector_that_was_held_or_blank_comes_back_blank(launch, key):
    first = launch("race-for-tunis")
    first.keys("F5", key)
    first.window.game.close()
    projection = launch().window.projection
    assert projection.on and projection.blank


def test_enter_after_a_click_presses_nothing(seat):
    user = seat(tunis(unit("A1", "Bone"), script="draw"))
    user.press("Roll the weather")
    user.keys("7", "Return", "Space")
    assert user.view.step == "orders"


def test_the_keyboard_stays_on_its_own_tables_clock(seat):
    units = (unit(f"{side}{n}", box) for side in "AX" for n, box in enumerate(["Beja", "Faid"]))
    user = seat(tunis(*units, script="weather 1 | move"))
    user.named("Start table 2", user.panel("clocks")).setFocus()
    user.keys("Return")
    assert QApplication.focusWidget().accessibleName() == "Pause table 2"


def test_minimising_leaves_the_keyboard_in_its_field(launch):
    user = launch("race-for-tunis")
    notice = user.panel("projector").notice
    user.click(notice)
    for show in (user.window.showMinimized, user.window.showNormal):
        show()
        user.settle()
    assert user.window.focusWidget() is notice


def test_the_order_table_reads_back_drops_and_undoes(seat):
    units = unit("A1", "Bone"), unit("X1", "Tunis"), unit("X2", mobility="airborne")
    user = seat(tunis(*units, script="draw X2 | drop X2 on Beja | weather 1 | lock allies"))
    user.keys("F4")
    tabs, table = front(user).tabs, user.figure(front(user), TableView)
    assert tabs.tabText(tabs.currentIndex()) == "Axis"
    assert table.table.topLevelItem(1).text(2) == "To drop on Beja"
    user.type("1 mateur")
    user.keys("Return")
    assert user.view.units["X1"].route
    user.keys("Ctrl+Z")
    assert not user.view.units["X1"].route and table.line.text() == ""
    QApplication.clipboard().setText("X1 Beja\nX1 Sfax")
    user.keys("Ctrl+V", "Return")
    assert user.opened(PasteDialog).text.toPlainText() == "X1 Beja\nX1 Sfax"


def test_the_hall_marks_whom_its_buttons_are_for_and_undoes(seat):
    user = seat(tunis(script="join referee Ann | join referee Bo"))
    user.menu("Hall", "Roster and tables")
    hall = front(user)
    people = user.figure(hall, TableView).table
    people.setFocus()
    assert [item.text(0) for item in people.selectedItems()] == ["Ann"]
    user.press("Leaves", hall)
    user.click(user.named("Name", hall))
    user.keys("Ctrl+Z")
    assert [person.name for person in user.view.hall.people] == ["Ann", "Bo"]


def test_dice_typed_for_a_second_head_on_wait_for_the_first(seat):
    user = seat(two_head_ons())
    user.press("Run the movement")
    user.board.motion.finish()
    fields = [die for form in user.panel("pulses").sections.forms for die in form.fields.values()]
    for die, score in zip(fields, "6125", strict=True):
        user.click(die)
        user.type(score)
    for _ in range(2):
        user.press("Roll off", user.panel("pulses"))
    assert [contest.rolls for contest in user.view.contests] == [((6, 1),), ((2, 5),)]


def test_the_projector_leaves_a_chosen_page_when_the_day_moves_on_and_shows_the_roll_off(seat):
    user = seat(two_head_ons())
    projection = user.window.projection
    stage = projection.new_stage()
    stage.resize(1024, 768)
    projection.turn_to("Find your table")
    user.command("note not yet")
    assert stage.page == "Find your table"
    user.command("move")
    user.command("rolloff A1 2 5")
    stage.grab()
    said = {"Head-on between Beja and Testour", "2", "5"}
    said.add("Axis win, and choose: attack or receive")
    assert stage.page == "Roll-off"
    assert said <= {each.text for each in stage.labels if not each.clipped}
    stage.deleteLater()


def test_the_keyboard_reaches_the_clocks_on_each_day(seat):
    user = seat(tunis(unit("A1", "Beja"), unit("X1", "Beja")))
    for _ in range(2):
        for line in ("weather 1", "move"):
            user.command(line)
        while not user.desk.dock_manager.docks["clocks"].isAncestorOf(QApplication.focusWidget()):
            user.keys("Ctrl+T")
        user.keys("Space")
        timekeeper = user.window.projection.timekeeper
        assert [timekeeper.clocks.running(sitting) for sitting in timekeeper.sittings] == [True]
        for line in ("result Beja continues", "end day"):
            user.command(line)


def test_the_report_names_a_surrender():
    script = "weather 1 | move | result Beja axis win surrender | end day"
    game = tunis(unit("A1", "Beja"), unit("X1", "Beja"), script=script)
    report = repr(after_action(History(host_of(game))))
    assert "A1 A1 (surrendered)" in report and "X1 X1 (" not in report


@pytest.mark.parametrize("mistake", ["losses X1 6 rifle", "destroyed X1"])
def test_yesterdays_result_form_brings_back_a_unit(seat, mistake):
    script = f"weather 1 | move | {mistake} | result Beja allies win retreat Testour | end day"
    user = seat(tunis(unit("A1", "Beja"), unit("X1", "Beja"), script=script))
    user.keys("F2")
    form = user.opened(FormDialog)
    assert "Destroyed" in words(form)
    user.fill("X1 rifle", 2, form)
    assert "Comes back" in words(form)
    user.keys("Return")
    assert (user.view.units["X1"].box, user.view.units["X1"].stands) == ("Testour", {"rifle": 5})
