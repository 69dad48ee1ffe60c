"""Island War in the window."""

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from tests.helpers import play
from tests.ui.user import words
from tunisgui import Campaign
from tunisgui.campaign import host_of
from tunisgui.host.solo import COMPUTER
from tunisgui.ui.forms.dialog import FormDialog
from tunisgui.ui.map.layers import Depth


def test_a_full_turn_by_mouse(seat):
    game = Campaign.new("island-war", 1)
    play(game, "override place E2 at 1004 | override place W2 at 0804")
    user = seat(game)
    user.drag(user.counter("W3"), user.place("1207"))
    assert "cannot reach" in user.board.drag.callout.text()
    user.hold(user.counter("W2"), user.place("0904"))
    assert "enemy zone: it stops" in user.board.drag.callout.text()
    user.let_go(user.place("0904"))
    user.drag(user.counter("W6"), user.place("0207"))  # by sea
    user.press("End movement")
    user.drag(user.counter("W2"), user.place("1004"))
    user.click(user.counter("W9"))
    user.click(user.counter("W9"))
    user.press("W9 air supports", user.panel("selection"))
    user.press("Fight")
    user.press("Roll the air duel")
    user.press("Copy the ticket", user.panel("battles"))
    assert "1000 points, combined arms" in QApplication.clipboard().text()
    user.press("Result", then="Western Republic: minor")
    user.drag(user.counter("E2"), user.place("1104"))
    user.drag(user.counter("W2"), user.place("1004"))
    user.press("Go on to building")
    user.press("Armour", user.panel("production"))
    assert "10 PP" in words(user.panel("production"))
    for button in ("End the turn", "End movement", "No attacks", "End the turn"):
        user.press(button)
    user.drag(user.in_tray("W10", "production"), user.place("0707"))
    units = user.view.position.units
    assert [units[name].hex for name in ("W2", "W6", "W10", "E2")] == [
        "1004",
        "0207",
        "0707",
        "1104",
    ]


def test_the_overlays(launch):
    user = launch("island-war")
    user.menu("View", "Supply: Western")
    assert "0207" in user.board.map.picture.tints and "1906" not in user.board.map.picture.tints
    user.menu("View", "Supply: Western")
    user.menu("View", "Control")
    assert len({tint.colour for tint in user.board.map.picture.tints.values()}) == 2


def test_the_computer_takes_its_turn(launch):
    user = launch()
    user.pick("Scenario", "Island War")
    user.pick("Your side", "Eastern")
    user.press("Play solo")
    user.wait_for_the_computer()
    while user.view.position.side == "allies":
        user.keys("Ctrl+Return")
        if action := QApplication.activePopupWidget():
            user.choose(action.actions()[0].text())
        user.wait_for_the_computer()
    assert (user.view.position.side, user.view.position.step) == ("axis", "move")
    assert user.view.position.units["W7"].hex != "0406"


def test_a_solo_player_fights_a_battle_types_one_in_or_fights_them_all(seat):
    game = Campaign.new("island-war", 1)
    play(game, "override place W7 at 1407 | override place W2 at 1505 | override place W1 at 1503")
    play(game, "next | attack 1508 with W7 | attack 1605 with W2 | attack 1603 with W1 | next")
    host_of(game).remember(COMPUTER, {"axis": "planner"})
    user = seat(game)
    assert user.desk.session.prompt.actions[0].label == "Fight it"
    user.press("Result", then="Draw")
    user.press("Fight them all")
    user.wait_for_the_computer()
    assert [battle.level for battle in user.view.position.battles][:1] == ["draw"]
    assert len(user.view.position.battles) == 3


def test_solo_play_pauses_on_the_last_result(seat):
    game = Campaign.new("island-war", 1)
    play(game, "override place W7 at 1407 | next | attack 1508 with W7 | next")
    host_of(game).remember(COMPUTER, {"axis": "planner"})
    user = seat(game)
    user.press("Result", then="Draw")
    user.wait_for_the_computer()
    assert user.desk.session.prompt.text == "1508: A draw."
    user.press("Go on")
    user.wait_for_the_computer()
    assert user.view.position.step == "build"


def test_the_control_overlay_tells_the_sides_apart_without_colour(launch):
    user = launch("island-war")
    user.menu("View", "Control")
    washes = (item for item in user.board.map.items() if item.zValue() == Depth.TINT)
    masks = (item.pixmap().toImage().convertedTo(QImage.Format.Format_Alpha8) for item in washes)
    first, *rest = masks
    assert any(mask != first for mask in rest)


def test_a_player_joins_fights_and_is_credited_by_mouse(seat):
    game = Campaign.new("island-war", 1)
    play(
        game, "override place E2 at 0506 | next | attack 0506 with W7 | next | join axis player Ute"
    )
    user = seat(game)
    user.press("Add a player", user.panel("roster"))
    dialog = user.opened(FormDialog)
    user.type("Bob")
    user.press("OK", dialog)
    user.window.activateWindow()
    user.press("Change", user.panel("roster"), "Make commander")
    user.press("Players", user.panel("battles"), "Western Republic: Bob")
    user.press("Result", then="Western Republic: tactical")
    user.press("Players", user.panel("battles"), "Eastern Empire: Ute")
    assert "W7 (Bob) against E2 (Ute). A tactical victory" in words(user.panel("battles"))
    assert "Bob, commander\nWon 1, drew 0, lost 0." in words(user.panel("roster"))
