"""Losses, reorganising, supply and air, by mouse and keyboard."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QPushButton

from tests.helpers import tunis, unit
from tests.ui.user import PLAIN, RIGHT, SHIFT, words
from tunisgui import Campaign
from tunisgui.ui.forms.tree import TreeView

TANKS = {"stands": {"rifle": 4, "tank": 6}, "stores": {"tank-ammo": 5, "mines": 3}}


def held(user, name):
    return user.view.units[name].stands | user.view.units[name].stores


def dialog(user):
    user.qtbot.waitUntil(
        lambda: QApplication.activeWindow() is QApplication.activeModalWidget() is not None
    )
    return QApplication.activeModalWidget()


def back_at_the_map(user):
    assert QApplication.activeModalWidget() is None
    user.window.activateWindow()
    user.qtbot.waitUntil(user.window.isActiveWindow)


def row(user, name, kind=""):
    tree = user.figure("forces", TreeView).tree
    return user.spot(tree.viewport(), tree.visualItemRect(tree.rows[name, kind]).center())


def empty_space(user):
    viewport = user.figure("forces", TreeView).tree.viewport()
    return user.spot(viewport, QPoint(100, viewport.height() - 6))


def answer(user, *numbers):
    dialog(user)
    for number in numbers:
        user.type(str(number))
        user.keys("Tab")
    user.keys("Return")
    back_at_the_map(user)


@pytest.fixture
def battle(seat):
    units = unit("A1", "Beja", **TANKS), unit("A2", "Beja"), unit("X1", "Beja")
    return seat(tunis(*units, script="weather 1 | move"))


def test_the_result_form_by_keyboard_alone(battle):
    user = battle
    user.keys("F2")
    form = dialog(user)
    user.keys("Down", "Tab", "7", "Return")
    assert form.problem.text() == "A1 tank: it has only 6."
    user.keys("3", "Tab", "Tab", "5", "Tab", "2", "Down", "Down", "4")
    assert [note.text() for note in form.view.notes.values()] == [
        "Regroups 1 tank",
        "No stands lost",
        "Regroups 2 rifle",
    ]
    user.keys("Return")
    assert user.view.battles["Beja"].result.winner == "allies"
    assert held(user, "A1") == {"rifle": 4, "tank": 4, "tank-ammo": 0, "mines": 1}
    assert (held(user, "A2"), held(user, "X1")) == ({"rifle": 6}, {"rifle": 4})
    assert user.pile("A1").counters[0].flagged
    assert "Its tank cannot fire" in words(user.panel("battles"))
    back_at_the_map(user)
    user.command("end battles")
    assert user.view.units["A2"].losses_due == ()  # its empty line was a slip too


def test_the_form_defaults_to_no_change(battle):
    before = battle.desk.session.game.log()
    battle.keys("F2")
    dialog(battle)
    battle.keys("Return")
    assert QApplication.activeModalWidget() is None
    assert battle.desk.session.game.log() == before


def test_late_losses_and_regrouping_with_one_key(battle):
    user = battle
    for text in ("Continues", "End the battles", "End the day"):
        user.press(text)
    user.press("Day 1, Beja: no losses yet", user.panel("battles"))
    form = dialog(user)
    user.keys("Tab", "2")
    form.view.focus("regroup")
    user.keys("Space", "Return")
    back_at_the_map(user)
    assert "1 rifle back (day 1)" in words(user.panel("forces"))
    user.keys("F3")
    assert held(user, "A1")["rifle"] == 3


@pytest.fixture
def camp(seat):
    units = (
        unit(
            "A1",
            "Beja",
            size="regiment",
            stands={"rifle": 4, "tank": 6},
            stores={"tons": 4, "ammo": 1},
        ),
        unit("A2", "Beja", "foot", nation="american", stores={"mines": 3}),
        unit("A3", "Beja", nation="french", supply_vehicles=2),
    )
    return seat(tunis(*units, script="weather 1 | move | end battles"))


def test_dragging_in_the_tree_attaches_and_detaches_and_says_why_not(camp):
    user, panel = camp, camp.desk.dock_manager.panels["forces"]
    assert panel.in_front
    user.drag(row(user, "A3"), row(user, "A1"))
    assert "never command one another" in words(panel)
    user.drag(row(user, "A2"), row(user, "A1"))
    rows = user.figure("forces", TreeView).tree.rows
    assert rows["A2", ""].parent() is rows["A1", ""]
    assert "One level lower between American and British" in words(
        user.desk.dock_manager.panels["selection"]
    )
    user.drag(row(user, "A2"), empty_space(user))
    assert user.view.units["A2"].attached_to is None
    assert "Attached to A1; detached from A1" in words(user.desk.dock_manager.panels["selection"])


def test_dragging_in_the_tree_merges_and_splits(camp):
    user = camp
    user.hold(row(user, "A3"), row(user, "A2"), modifier=PLAIN)
    user.let_go(row(user, "A2"), SHIFT)
    assert held(user, "A2")["rifle"] == 12
    user.click(row(user, "A1"))
    user.keys("Right")
    user.drag(row(user, "A1", "tank"), empty_space(user))
    answer(user)
    assert (user.view.units["A1a"].stands, user.view.units["A1"].stands) == (
        {"tank": 6},
        {"rifle": 4},
    )
    assert user.pile("A1a")


def test_supply_from_a_column_then_its_empty_trucks(camp):
    user, panel = camp, camp.desk.dock_manager.panels["forces"]
    user.click(row(user, "A2"))
    user.press("Supply from", panel, then="A1")
    answer(user, 4)
    assert held(user, "A2")["ammo"] == 4
    user.press("Motorise with", panel, then="empty trucks of A1")
    assert user.view.units["A2"].mobility == "motorised"
    user.click(row(user, "A3"))
    user.press("Refill", panel)
    answer(user)
    assert held(user, "A3")["ammo"] == 2


def test_mines_are_laid_shown_and_lifted(camp):
    user, panel = camp, camp.desk.dock_manager.panels["forces"]
    user.click(row(user, "A2"))
    user.press("Lay", panel)
    answer(user, 2)
    assert [(pin.place, pin.glyph, pin.text) for pin in user.board.map.picture.pins] == [
        ("Beja", "mines", "2")
    ]
    user.press("End the day")
    user.press("Lift", user.panel("forces"))
    for text in ("Roll the weather", "Run the movement", "End the day"):
        user.press(text)
    assert held(user, "A2")["mines"] == 3


def test_a_load_is_fixed_from_the_tray(seat):
    user = seat(
        tunis(unit("A1", stands={"tank": 3, "mortar": 1}, supply_vehicles=4), script="draw A1")
    )
    user.click(user.in_tray("A1"), button=RIGHT)
    user.choose("Fix the load")
    answer(user, 4, 0)
    assert user.view.units["A1"].load == {"mortar-ammo": 4}


def test_the_overlay_shows_paths_and_staff_record_being_cut_off(seat):
    units = unit("A1", "Djefna"), unit("X1", "Mateur"), unit("X2", "Djebel Abiod")
    user = seat(tunis(*units, script="weather 1 | move | end day |" * 2))
    panel = user.panel("forces")
    user.menu("View", "Supply paths")
    picture = user.board.map.picture
    assert any(b.text() == "Hide paths" for b in panel.findChildren(QPushButton))
    assert [(pin.place, pin.text) for pin in picture.pins] == [("Djefna", "no path")]
    frame = user.board.map.frame
    lines = [[frame.place_at(frame.at(end), 20) for end in line.points] for line in picture.shapes]
    assert ["Mateur", "Bizerte"] in lines
    user.command("weather 1")
    user.command("order X1 to Tunis")
    assert [arrow.path[-1] for arrow in user.board.map.picture.arrows] == ["Tunis"]
    panel = user.panel("forces")
    user.press("A1 at Djefna: cut off", panel)
    user.press("Record the effect", panel)
    answer(user, "Morale 7")
    assert "Morale 7 (T26)" in words(user.desk.dock_manager.panels["selection"])


def test_missions_are_dragged_to_a_box_and_squadrons_rebased(seat):
    user = seat(Campaign.new("race-for-tunis", settings={"air": "on"}))
    assert "Bone, 5 of 5" in words(user.panel("air"))
    user.drag(user.in_tray("AS7", "air"), user.place("Beja"))
    assert "no base" in user.board.drag.callout.text()
    for name, *items in (("AS1", "reserve"), ("AS7", "Base at", "Tebessa")):
        user.click(user.in_tray(name, "air"), button=RIGHT)
        user.choose(*items)
    user.drag(user.in_tray("AS7", "air"), user.place("Beja"))
    assert [(pin.place, pin.text) for pin in user.board.map.picture.pins] == [("Beja", "AS7")]


def test_with_counting_off_the_form_takes_only_the_result(seat):
    user = seat(
        tunis(unit("A1", "Beja"), unit("X1", "Beja"), script="weather 1 | move", counting="off")
    )
    assert "air" not in user.desk.dock_manager.panels
    user.keys("F2")
    assert list(dialog(user).view.fields) == ["outcome"]
    user.keys("C", "Return")
    assert user.view.battles["Beja"].result.winner is None


def test_covering_the_laptop_keeps_a_half_typed_form(battle):
    user = battle
    user.keys("F2")
    dialog(user)
    user.keys("C", "Tab", "2", "F9")
    back_at_the_map(user)
    user.press("Staff")
    user.keys("F2")
    dialog(user)
    user.keys("Return")
    assert user.view.units["A1"].casualties[0].lost == {"tank": 2}
    assert user.view.battles["Beja"].result.winner is None
