"""Against the computer, and the lab, by mouse and keyboard."""

import csv
import threading

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QDialog, QTabBar

from tests.helpers import journal_of, tunis, unit
from tests.ui.user import words
from tunisgui import Campaign
from tunisgui.campaign import host_of
from tunisgui.host.solo import COMPUTER
from tunisgui.systems.tunis.ai.players import TunisPlayers
from tunisgui.ui.dialogs.advice import AdviceDialog
from tunisgui.ui.dialogs.replay import ReplayDialog
from tunisgui.ui.forms.dialog import FormDialog
from tunisgui.ui.lab.window import Lab


def start_solo(launch, side="Allies"):
    user = launch()
    user.fill("Dice seed", 3)
    user.pick("Your side", side)
    user.press("Play solo")
    user.wait_for_the_computer()
    return user


@pytest.fixture
def user(launch):
    return start_solo(launch)


def step(user):
    if user.desk.session.narration:
        user.press("Skip all")
    user.keys("Ctrl+Return")
    if user.question:
        user.agree()
    user.wait_for_the_computer()


def take_advice(user):
    user.keys("Ctrl+G")
    dialog = user.opened(AdviceDialog)
    user.qtbot.waitUntil(dialog.give.isEnabled)
    texts = [dialog.lines.item(n).text() for n in range(dialog.lines.count())]
    reasons = [text.partition("\n")[2] for text in texts]
    user.click(dialog.give)
    user.window.activateWindow()
    user.settle()
    return reasons


def test_a_suggestion_names_its_unit_and_shows_it_on_the_map(user):
    user.keys("Ctrl+G")
    dialog, session = user.opened(AdviceDialog), user.desk.session
    user.qtbot.waitUntil(dialog.give.isEnabled)
    item = dialog.lines.item(1)
    user.click(dialog.lines.viewport(), at=dialog.lines.visualItemRect(item).center())
    sentence, why = item.text().split("\n")
    assert sentence.startswith(f"Bring {session.counters[session.selection[0]].short}")
    assert sentence.endswith(f" on at {session.place}.") and why
    assert dialog.x() >= user.board.mapToGlobal(user.board.rect().topRight()).x() - 20


def test_with_nothing_to_suggest_it_says_so_and_enter_closes_it(user):
    user.command("lock allies")
    user.keys("Ctrl+G")
    dialog = user.opened(AdviceDialog)
    assert "nothing to decide" in dialog.status.text() and not dialog.lines.isVisible()
    with user.qtbot.waitSignal(dialog.rejected):
        user.keys("Ctrl+Return")


def test_a_whole_solo_campaign(user):
    assert (user.desk.session.audience, user.view.step) == ("allies", "orders")
    assert all(take_advice(user))
    assert any(unit.route for unit in user.view.units.values())
    for _ in range(80):
        if user.view.step == "finished":
            break
        step(user)
    assert "verdict" in user.desk.fittings.banner.title.text()
    assert user.view.score.axis > 13
    assert " X" not in "".join(r for r in user.desk.session.game.log("allies") if "arriving" in r)


def test_undo_takes_the_computers_reply_back_too_and_reopening_carries_on(user, launch):
    user.press("Enter them all")
    before = user.view
    user.press("Run the movement")
    user.wait_for_the_computer()
    after = user.view
    assert after.step != "orders"
    user.keys("Ctrl+Z")
    user.wait_for_the_computer()
    assert user.view == before
    user.keys("Ctrl+Y")
    user.wait_for_the_computer()
    assert user.view == after
    user.keys("Ctrl+Z", "Ctrl+Z")
    assert not user.window.menus.actions["undo"].isEnabled()
    path = user.window.game.path
    user.window.close()
    user = launch(path)
    assert user.desk.session.audience == "allies"
    user.command("move")
    user.wait_for_the_computer()
    assert any(unit.box for unit in user.view.units.values() if unit.side == "axis")


def test_the_window_stays_alive_while_it_thinks_and_can_stop_it(user, monkeypatch):
    release, decide = threading.Event(), TunisPlayers.decide
    monkeypatch.setattr(TunisPlayers, "decide", lambda *given: release.wait(20) and decide(*given))
    before = user.view
    user.command("move")
    user.qtbot.waitUntil(lambda: "thinking" in user.desk.fittings.banner.title.text())
    user.keys("Ctrl++")
    assert user.board.zoom > 1
    user.command("enter all")
    assert "thinking" in user.desk.fittings.command_bar.reason.text()
    user.keys("Esc", "Ctrl+Z")
    release.set()
    user.qtbot.wait(100)
    assert user.view == before and not user.desk.session.solo.thinking


def test_a_change_of_theme_does_not_stop_the_computer(user, monkeypatch):
    release, decide = threading.Event(), TunisPlayers.decide
    monkeypatch.setattr(TunisPlayers, "decide", lambda *given: release.wait(20) and decide(*given))
    user.command("move")
    user.menu("View", "Dark theme")
    release.set()
    user.wait_for_the_computer()
    assert user.view.step != "orders"


def test_hidden_solo_play_publishes_each_morning_and_warns_before_the_form(seat):
    script = "weather 1 | order A1 to Beja | move"
    game = tunis(unit("A1", "Souk el Arba"), unit("X1", "Beja"), script=script, visibility="hidden")
    host_of(game).remember(COMPUTER, {"axis": "planner"})
    user = seat(game)
    user.keys("F2")
    assert "hidden units" in words(user.question)
    user.press("Not yet", user.question)
    user.window.activateWindow()
    user.settle()
    while user.view.step != "orders":
        step(user)
    assert (user.view.day, user.desk.session.view.score.published_on) == (2, 2)


def test_watching_the_computer_play_both_sides(launch):
    user = start_solo(launch, "Watch")
    assert user.desk.session.is_staff
    while user.view.day == 1:
        step(user)
    assert {unit.side for unit in user.view.units.values() if unit.box} == {"allies", "axis"}


def test_a_solo_battle_shows_odds_and_can_be_typed_in(seat):
    script = "weather 1 | order A1 to Beja | move"
    user = seat(tunis(unit("A1", "Souk el Arba"), unit("X1", "Beja"), script=script))
    assert "Stand-in's odds (not CD3): Allies 24%" in words(user.panel("battles"))
    user.press("Use the stand-in", user.panel("battles"))
    assert user.view.battles["Beja"].result
    user.keys("Ctrl+Z")
    user.menu("Solo", "Computer players")
    dialog = user.opened(QDialog)
    user.pick("Axis", "Planner", dialog)
    user.press("OK", dialog)
    user.window.activateWindow()
    user.settle()
    assert "from what you know" in words(user.panel("battles"))
    user.keys("F2")
    form = user.opened(FormDialog)
    user.pick("Result", "Allies win; Axis surrender", form)
    user.fill("A1 rifle", 2, form)
    user.keys("Return")
    assert user.view.battles["Beja"].result.winner == "allies"
    assert user.view.units["A1"].stands == {"rifle": 5}


def test_branching_leaves_the_old_game_whole(user):
    for _ in range(2):
        step(user)
    old, then = user.window.game.path, user.view
    user.keys("Ctrl+B")
    dialog = user.opened(ReplayDialog)
    user.keys("Home", "Right", "Right")
    user.press("Play on from here", dialog)
    user.wait_for_the_computer()
    assert user.window.game.path != old and user.view.step == "orders"
    assert Campaign.open(old, copy=True).view() == then


def test_the_lab_compares_exports_and_replays(launch, pick_file, tmp_path):
    user = launch()
    user.press("Balance lab")
    lab = user.opened(Lab)
    user.fill("Campaigns", 6, lab)
    user.pick("What differs", "Weather", lab)
    user.pick("B", "Poor on 2", lab)
    user.click(lab.run)
    user.qtbot.waitUntil(lambda: not lab.running, timeout=60_000)
    usual, wet = (finding.summary for finding in lab.findings)
    assert wet.events["Winter ends it early"] > usual.events["Winter ends it early"]
    assert [
        sum(series.values) for series in user.named("Verdicts, with 95% intervals", lab).series
    ] == pytest.approx([100, 100])
    for name, text in (
        ("runs.csv", "Save the runs"),
        ("all.csv", "Save the figures"),
        ("a.png", "Save this"),
    ):
        pick_file(tmp_path / name)
        user.press(text, lab)
    runs = list(csv.reader((tmp_path / "runs.csv").open(encoding="utf-8-sig")))
    assert [row[0] for row in runs] == ["Seed", *"123456"]
    assert "Idle players" in (tmp_path / "all.csv").read_text("utf-8")
    assert (tmp_path / "a.png").stat().st_size > 5000
    tabs = lab.findChild(QTabBar)
    user.click(tabs, at=tabs.tabRect(2).center())
    user.pick("Heat map", "Control", lab)
    assert "100%" in [label.text for label in user.named("Map", lab).map.labels()]
    user.click(tabs, at=tabs.tabRect(3).center())
    user.click(
        lab.table.viewport(), at=lab.table.visualRect(lab.table.model().index(2, 5)).center()
    )
    user.press("Open this run", lab)
    replay = user.opened(ReplayDialog)
    user.keys("End")
    assert f"Allies: {runs[3][7]}" in replay.caption.full_text


def test_the_lab_can_be_stopped(launch):
    user = launch()
    user.keys("Ctrl+Shift+L")
    lab = user.opened(Lab)
    user.fill("Campaigns", 90000, lab)
    user.click(lab.run)
    user.qtbot.waitUntil(lambda: lab.progress.value() > 2, timeout=60_000)
    user.press("Stop", lab)
    user.qtbot.waitUntil(lambda: not lab.running, timeout=60_000)
    assert 2 < lab.findings[0].summary.runs < 90000 and "Stopped" in lab.status.text()


def test_advice_is_for_the_side_to_move_and_leaves_the_step_open(seat):
    game = Campaign.new("island-war", 1)
    while journal_of(game).state.side == "allies":
        game.do("next")
    user = seat(game)
    step_before = journal_of(user.window.game).state.step
    assert take_advice(user)
    assert (journal_of(user.window.game).state.side, journal_of(user.window.game).state.step) == (
        "axis",
        step_before,
    )
    assert journal_of(user.window.game).line()[-1].by == "axis"


def hidden_solo(seat, days):
    units = unit("A1", "Bone"), unit("X1", "Sfax")
    game = tunis(*units, script="draw | weather 1", visibility="hidden", days=days)
    host_of(game).remember(COMPUTER, {"axis": "random"})
    user = seat(game)
    user.wait_for_the_computer()
    return user


def replayed(user):
    replay = user.opened(ReplayDialog)
    user.keys("End")
    seen = {counter.id for counter in replay.map.motion.goal.counters}
    user.keys("Esc")
    user.window.activateWindow()
    user.qtbot.waitUntil(user.window.isActiveWindow)
    return seen


def test_the_replay_keeps_the_computers_secrets_until_the_verdict(seat):
    user = hidden_solo(seat, days=1)
    user.keys("Ctrl+R")
    assert replayed(user) == {"A1"}
    while not user.desk.session.prompt.final:
        step(user)
    user.press("Replay and report")
    assert replayed(user) == {"A1", "X1"}


def test_the_replay_jumps_to_a_click_or_a_day(seat):
    user = seat(tunis(unit("A1", "Bone"), script="weather 1 | move | end day |" * 3))
    user.keys("Ctrl+R")
    replay = user.opened(ReplayDialog)
    user.pick("Go to a turn", "Day 3", replay)
    assert replay.timeline.value() == 7
    user.click(replay.timeline, at=QPoint(replay.timeline.width() * 2 // 9, 5))
    assert (replay.timeline.value(), replay.turn.currentText()) == (2, "Day 1")


def test_one_undo_takes_back_all_the_suggested_orders(user):
    before = user.view
    assert len(take_advice(user)) > 3
    after = user.view
    user.keys("Ctrl+Z")
    assert user.view == before != after
    user.keys("Ctrl+Y")
    assert user.view == after


def test_the_banner_remembers_paratroops_once_the_rest_are_on():
    units = unit("A1"), unit("A2", mobility="airborne")
    game = tunis(*units, script="draw A1 A2 | weather 1 | enter all")
    prompt = journal_of(game).system.prompt(game.view("allies"))
    assert "drop or land A2" in prompt.text and prompt.panel == "reinforcements"


def test_enter_presses_the_button_that_has_the_focus(launch):
    user = launch()
    user.window.start.solo.setFocus()
    user.keys("Return")
    user.wait_for_the_computer()
    user.keys("F1")
    assert user.window.tool_windows.help.titles.currentItem().text() == "Against the computer"
