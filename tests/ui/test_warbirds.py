"""The Tunisian Wargame in the real window."""

import pytest
from PySide6.QtWidgets import QApplication

from tests.helpers import DATA, play
from tests.ui.user import words
from tunisgui import Campaign
from tunisgui.campaign import host_of
from tunisgui.hall import clocks
from tunisgui.host.solo import COMPUTER
from tunisgui.ui.dialogs.importer import Importer
from tunisgui.ui.dialogs.paste import PasteDialog
from tunisgui.ui.forms.dialog import FormDialog


def wargame(script=""):
    game = Campaign.new("tunisian-wargame", 1)
    play(game, script)
    return game


def answer(user, kind, **fields):
    dialog = user.opened(kind)
    for name, value in fields.items():
        user.fill(name.replace("_", " "), value, dialog)
    user.press("OK", dialog)
    user.window.activateWindow()
    user.qtbot.waitUntil(user.window.isActiveWindow)


def drag(user, division, square):
    user.board.motion.finish()
    user.drag(user.counter(division), user.place(square))


def test_a_whole_frame_by_mouse(seat):
    user = seat(wargame())
    air = user.panel("air")
    user.press("Capture", air, "F20")
    user.press("Transports", air)
    user.choose("T+90 launch drops on", "F21")
    user.press("Close", air, "F11")
    user.press("Air losses", air)
    answer(user, FormDialog, aircraft=12, veterans=1)
    user.press("Vehicles lost", air)
    answer(user, FormDialog, A1=9)
    assert "another base for 33FG" in words(user.desk.fittings.banner)
    user.press("Use the nearest room")
    user.press("Aircraft", user.panel("squads"), "Hurricane II")
    user.press("Results are in")

    user.press("Commit X3", user.panel("ground"))
    user.press("Declare")
    drag(user, "A2", "1304")
    user.press("End movement")
    drag(user, "A2", "1403")
    shown = words(user.panel("ground"))
    assert "7 CP to 6 is 1:1" in shown and "−1  defending" in shown
    assert "8: no effect\n9–10: defender retreats 1\n" in shown
    user.press("Fight")
    user.press("Type real dice")
    answer(user, FormDialog, first_die=6, second_die=6)
    drag(user, "X1", "1401")
    user.press("End the turn")
    drag(user, "X3", "1410")
    user.press("End movement")

    now = user.view.position
    assert (now.frame, now.step) == (2, "air")
    assert now.owners["F20"] == now.owners["F21"] == "allies"
    assert now.squads["324W"].flown == ("Hurricane II",)
    assert [(now.divisions[d].square, now.divisions[d].cp) for d in ("A1", "X1", "X3")] == [
        ("1102", 5),
        ("1401", 5),
        ("1410", 5),
    ]
    user.press("Copy the bulletin", user.panel("score"))
    posted = QApplication.clipboard().text()
    assert f"Allies 5, Axis {12 + 3 + 3 + 9}" in posted and "F20 and F21" in posted
    assert "Aircraft downed 12, pilots killed 0, veterans killed 1, locations closed 1" in posted
    assert "−1). Rolled 12 −1: the defender retreats 2 squares" in posted
    user.press("Use the stand-in")
    user.press("Copy the bulletin", user.panel("score"))
    assert "A2 against X1" not in QApplication.clipboard().text()


def test_pasted_results_wait_until_the_refused_line_is_mended(seat):
    user = seat(wargame())
    QApplication.clipboard().setText("close F7, Sousse\nvehicles X9 3\nlosses axis 4 aircraft")
    user.press("Paste")
    dialog = user.opened(PasteDialog)
    assert "Line 2: No division" in dialog.findings.toPlainText() and not dialog.go.isEnabled()
    dialog.text.setPlainText(dialog.text.toPlainText().replace("vehicles X9 3", ""))
    user.press("Take these lines", dialog)
    assert user.view.position.closed == ("F7", "Sousse")
    assert user.view.position.tally("allies").aircraft == 4


def test_results_are_imported_added_to_and_corrected_next_week(seat):
    user = seat(wargame())
    user.press("Copy the target list", user.panel("targets"))
    assert "F1 Bône, La Calle" in QApplication.clipboard().text()
    QApplication.clipboard().setText((DATA / "pilots.csv").read_text("utf-8"))
    user.press("Import pilots", user.panel("air"))
    dialog = user.opened(Importer)
    user.press("Paste", dialog)
    user.press("Take these results", dialog)
    user.window.activateWindow()
    user.press("Vehicles lost", user.panel("air"), "Add more")
    answer(user, FormDialog, A1=4)
    assert "A1 13" in words(user.panel("air"))
    for button in ("Results are in", "Declare", "End movement", "End movement"):
        user.press(button)
    user.press("Correct", user.panel("score"), "Vehicles lost")
    answer(user, FormDialog, A1=7)
    user.press("Correct", user.panel("score"))
    user.choose("It was closed", "Sousse")
    assert "Frame 1, corrected" in words(user.panel("score"))
    now = user.view.position
    assert (now.frame, now.divisions["A1"].cp, now.tally("allies", 1).locations) == (2, 6, 1)


def test_a_squad_is_split_from_its_card(seat):
    user = seat(wargame())
    user.press("Base", user.panel("squads"), "Split it")
    answer(user, FormDialog, F6=1, F2=2)
    assert dict(user.view.position.squads["324W"].bases) == {"F6": 1, "F2": 2}


def test_the_frame_clock_calls_the_tanks(seat, monkeypatch, qtbot):
    user = seat(wargame())
    monkeypatch.setattr(clocks, "uptime", lambda: 0)
    user.press("Start", user.panel("clocks"))
    monkeypatch.setattr(clocks, "uptime", lambda: 90 * 60)
    qtbot.waitUntil(lambda: "T+90, tanks unloaded" in words(user.panel("clocks")))


def test_the_first_button_alone_reaches_the_verdict(seat):
    user = seat(wargame("settle"))
    for _ in range(40):
        if user.desk.fittings.banner.buttons:
            user.next_step()
    assert user.view.position.step == "finished"
    assert "a lead of" in words(user.desk.fittings.banner)


@pytest.mark.parametrize("side", ["Allies", "Axis"])
def test_solo_play_goes_round_a_frame_on_the_first_button(launch, side):
    user = launch()
    user.pick("Scenario", "Tunisian Wargame")
    user.pick("Your side", side)
    user.press("Play solo")
    user.wait_for_the_computer()
    for _ in range(30):
        if user.view.position.frame == 1:
            user.next_step()
            user.wait_for_the_computer()
    now = user.view.position
    assert now.frame == 2 and None not in now.owners.values()
    assert {d.side for d in now.divisions.values() if d.path} == {"allies", "axis"} - {side.lower()}


def test_solo_play_pauses_on_the_last_result(seat):
    game = wargame("next | commit A2 | ready allies | ready axis | move A2 to Medjez | next")
    play(game, "attack X1 with A2 | next | roll X1 4 4")
    host_of(game).remember(COMPUTER, {"axis": "random"})
    user = seat(game)
    assert user.desk.session.prompt.text.endswith("A2 against X1. Rolled 8 −1: no effect")
    user.press("Go on")
    user.wait_for_the_computer()
    assert "The Axis move" in str(user.desk.session.game.log("allies"))
