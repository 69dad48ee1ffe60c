import json
import os
import subprocess
import sys

import pytest

from tests.helpers import journal_of, play, tunis, unit
from tests.positions import crowded
from tests.ui.user import words
from tunisgui import Campaign
from tunisgui.hall import clocks
from tunisgui.reports.packs import print_pack
from tunisgui.ui.cover import Cover
from tunisgui.ui.projector import timekeeper
from tunisgui.ui.projector.stage import Stage


@pytest.mark.parametrize(("script", "x"), [("two_screens", 1280), ("mirrored_screens", 0)])
def test_on_two_screens(tmp_path, script, x):
    screens = [
        {"name": "laptop", "x": 0, "y": 0, "width": 1280, "height": 720},
        {"name": "projector", "x": x, "y": 0, "width": 1024, "height": 768},
    ]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}))
    env = os.environ | {
        "QT_QPA_PLATFORM": "offscreen:configfile=screens.json",
        "PYTHONPATH": os.pathsep.join(sys.path),
    }
    command = [sys.executable, "-m", f"tests.ui.{script}"]
    done = subprocess.run(
        command, env=env, cwd=tmp_path, capture_output=True, text=True, timeout=120
    )
    assert done.stdout == "all seen\n" and "Traceback" not in done.stderr, done.stderr


def pictures(user):
    stage, shown = user.window.centralWidget(), {}
    for page in stage.pages:
        user.window.projection.turn_to(page)
        shown[page] = stage.grab().toImage()
    return shown


@pytest.mark.parametrize("visibility", ["open", "hidden"])
def test_secrets_reach_neither_the_projectors_pixels_nor_the_other_sides_paper(
    seat, monkeypatch, visibility
):
    monkeypatch.setattr(clocks, "uptime", lambda: 1e9)
    monkeypatch.setattr(clocks, "minute_now", lambda: 450)
    plans = [
        "enter X13 at Tunis | order X13 to Beja | fly XS1 to Bone | note a",
        "enter X13 at Sfax | override stands X13 tank 1",
    ]
    seen = []
    for plan in plans:
        game = Campaign.new("race-for-tunis", 1, settings={"visibility": visibility, "air": "on"})
        play(game, f"draw A1 X13 | enter A1 at Bone | weather 1 | {plan}")
        system = journal_of(game).system
        packs = [print_pack(system, game.view(who)) for who in ("axis", "allies", "public")]
        user = seat(game)
        user.keys("F6")
        user.window.projection.hold(True)  # or the replay might start
        seen.append((packs[0], packs[1:], user))
    assert seen[0][0] != seen[1][0] and seen[0][1] == seen[1][1]
    # Qt shifts very large type by a hair whenever it learns a new letter, so it learns them first.
    _, one, other = (pictures(seen[n][2]) for n in (0, 0, 1))
    assert [page for page in one if one[page] != other[page]] == []
    assert one["Map"] != one["Collect your box"]


@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080)])
def test_every_page_is_large_and_whole(seat, size):
    game = crowded("battles")
    for number in range(48):
        game.do(f"join {['allies', 'axis'][number % 2]} commander Player number {number}")
    user = seat(game, size)
    user.keys("F6")
    stage = user.window.centralWidget()
    assert stage.size().toTuple() == size
    user.window.projection.turn_to("Map")
    for page in stage.pages:
        assert stage.page == page
        stage.grab()
        labels = stage.labels + stage.map.map.labels()
        assert [label.text for label in labels if label.clipped or label.pixels < 16] == [], page
        user.keys("Right")


def test_presenting_blanking_and_the_cover_between(seat, wakefulness):
    user = seat(tunis(unit("A1", "Bone"), script="weather 1"))
    user.keys("F6")
    assert isinstance(user.window.centralWidget(), Stage) and wakefulness
    user.keys("F8")
    picture = user.window.grab().toImage()
    assert {picture.pixel(x, y) for x in range(0, 1280, 40) for y in range(0, 720, 40)} == {
        0xFF000000
    }
    user.keys("F8", "Esc", "Ctrl+Z")
    assert isinstance(user.window.centralWidget(), Cover) and not wakefulness
    user.keys("Space", "F4", "F9")
    assert isinstance(user.window.centralWidget(), Cover)
    user.press("Staff")
    assert user.view.step == "orders"


def test_staff_choose_the_page_post_a_notice_and_hold_while_they_work(seat, launch, qtbot):
    user = seat(tunis(unit("A1", "Bone"), script="weather 1 | order A1 to Beja"))
    panel, projection = user.panel("projector"), user.window.projection
    qtbot.waitUntil(lambda: not panel.thumbnail.pixmap().isNull())
    user.press("Hold", panel)
    user.press("Run the movement")
    assert projection.view.units["A1"].box == "Bone"
    user.keys("F7")
    assert projection.view.units["A1"].box == "Beja"
    user.click(user.panel("projector").notice)
    user.type("Lunch at one")
    user.keys("Return")
    user.keys("Ctrl+Z")
    user.pick("Projector page", "Battles", user.panel("projector"))
    path = user.desk.session.game.path
    user.window.close()
    reopened = launch(path).window.projection
    assert (reopened.page, reopened.notice) == ("Battles", "Lunch at one")


def test_clocks_follow_wall_time_ignore_undo_and_list_missed_cues(seat, launch, monkeypatch):
    clock, beeps = [1e9], []
    monkeypatch.setattr(clocks, "uptime", lambda: clock[0])
    monkeypatch.setattr(timekeeper.QApplication, "beep", lambda: beeps.append(1))
    user = seat(
        tunis(
            unit("A17", "Bone"),
            unit("X1", "Mateur"),
            script="weather 1 | order A17 to Mateur | move",
        )
    )
    assert "Day 1: 08:00 to 10:00" in words(user.panel("clocks"))
    user.press("Start all", user.panel("clocks"))
    user.keys("Ctrl+Z", "Ctrl+Y")
    path = user.desk.session.game.path
    user.window.close()
    clock[0] += 25 * 60
    user = launch(path)
    panel, keeper = (
        user.desk.dock_manager.panels["clocks"],
        user.window.projection.timekeeper,
    )
    assert panel.in_front and beeps
    assert "Table 1: A17, west road, travel march (missed, 10 min ago)" in words(panel)
    assert keeper.summons() == "Referee to staff, please: table 1"
    user.press("Wait 30 to deploy", panel)
    assert keeper.summons() == ""
    clock[0] += 20 * 60
    keeper.tick()
    user.settle()
    user.press("Arrived", panel)
    assert (keeper.calls, keeper.clocks.reading(keeper.sittings[0])) == (
        [],
        "45 min 00 s played",
    )


def test_the_score_waits_for_the_moves(seat):
    user = seat(tunis(unit("A1", "Bone"), script="weather 1 | order A1 to Mateur"))
    projection = user.window.projection
    stage = projection.new_stage()
    stage.resize(1024, 768)
    stage.show()

    def figures():
        stage.grab()
        return [label.text for label in stage.labels if label.text.isdigit()]

    before = figures()
    user.press("Run the movement")
    assert stage.map.motion.running and figures() == before
    assert str(user.view.score.allies) not in user.desk.fittings.badges.accessibleName()
    stage.map.motion.finish()
    user.board.motion.finish()
    assert f"Allies: {user.view.score.allies}" in user.desk.fittings.badges.accessibleName()
    assert str(user.view.score.allies) in set(figures()) - set(before)
    stage.deleteLater()


def test_projecting_with_one_screen_says_what_to_do(launch):
    user = launch("race-for-tunis")
    user.keys("F5")
    assert "Waiting for a second screen" in words(user.desk.dock_manager.panels["projector"])


def test_the_projector_stays_on_for_the_next_campaign(launch):
    user = launch("race-for-tunis")
    user.keys("F5")
    user.window.campaign_files.start("club-evening")
    assert user.window.projection.on and user.window.menus.actions["project"].isChecked()
