"""The projector turns its pages with the day."""

import pytest

from tests.helpers import journal_of, play, tunis, unit
from tunisgui import Campaign
from tunisgui.hall import clocks

ROSTER = "|".join(f"join {s} commander {s} {n}" for s in ("allies", "axis") for n in range(2))
HEAD_ON = "weather 1 | order A1 to Testour | order X1 to Beja"


class Hall:
    """Watches a projector whose time passes only when it is told to."""

    def __init__(self, user, animated=False):
        self.user, self.show = user, user.window.projection
        self.stage = self.show.new_stage()
        self.show._beat.stop()
        self.stage.map.motion.enabled = animated
        self.stage.resize(1024, 768)
        self.stage.show()
        user.window.activateWindow()
        user.qtbot.waitUntil(user.window.isActiveWindow)
        user.qtbot.addWidget(self.stage)

    def do(self, script):
        for line in script.split("|"):
            self.user.desk.session.enter(line.strip())
            self.user.settle()
        return self.stage.page

    def wait(self, seconds):
        self.show.wait(seconds)
        self.user.settle()
        return self.stage.page

    def read(self):
        self.stage.grab()
        assert [label.text for label in self.stage.labels if label.clipped] == []
        return [label.text for label in self.stage.labels]


@pytest.fixture
def minute(monkeypatch):
    now = [7 * 60 + 25]
    monkeypatch.setattr(clocks, "minute_now", lambda: now[0])
    return now


def two_units(script="", **settings):
    return tunis(unit("A1", "Beja"), unit("X1", "Testour"), script=script, **settings)


def test_a_day_turns_its_own_pages(seat, minute):
    hall = Hall(seat(two_units(ROSTER, days=2)))
    assert hall.stage.page == "Date and weather" and "Weather to come" in hall.read()
    assert hall.do(HEAD_ON) == "Date and weather"
    assert {"Fair weather", "Orders due at 07:40", "15 min"} <= set(hall.read())
    assert [hall.wait(11), hall.wait(1), hall.wait(999)] == ["Date and weather", "Map", "Map"]
    assert [hall.do("move"), hall.wait(1)] == ["Map", "Roll-off"]
    assert hall.do("rolloff A1 6 1") == "Roll-off"
    assert [hall.do("attack A1 | move"), hall.wait(6)] == ["Map", "Find your table"]
    assert {"1", "Testour", "allies 0", "axis 0"} <= set(hall.read())
    minute[0] = 8 * 60
    hall.user.press("Start all", hall.user.panel("clocks"))
    assert hall.wait(999) == "Map" and "2 h 00 min" in hall.read()
    minute[0] += 116
    hall.show.timekeeper.tick()
    assert hall.stage.page == "Time left" and "4 min" in hall.read()
    before = hall.user.view.score.allies
    assert hall.do("result Testour allies win surrender | end day") == "Battles"
    assert hall.user.view.score.allies > before
    assert {"Day 1: the results", "Allies win"} <= set(hall.read())
    assert [hall.wait(20), hall.wait(10)] == ["Score by day", "Map"]


def test_the_finale_gives_the_verdict_and_then_replays_every_day(seat, qtbot):
    days = (f"weather 1 | order A1 to {box} | move | end day" for box in ("Tabarka", "Beja"))
    hall = Hall(seat(tunis(unit("A1", "Bone"), script="|".join(days), days=2)))
    assert {"A major Allied victory", "Day 1", "Day 2"} <= set(hall.read())
    assert [hall.wait(20), hall.wait(0)] == ["Replay", "Replay"]

    def place():
        return hall.stage.map.motion.goal.counters[0].place

    qtbot.waitUntil(lambda: place() == "Bone")
    shown = [(hall.wait(3), place()) for _ in range(4)]
    assert shown == [
        ("Replay", "Tabarka"),
        ("Replay", "Beja"),
        ("Replay", "Beja"),
        ("Score by day", "Beja"),
    ]


def test_the_replay_shows_each_battle_before_its_outcome(seat, qtbot):
    script = "weather 1 | order A1 to Testour | move | result Testour axis win surrender"
    script += "| end battles | end day"
    hall = Hall(seat(tunis(unit("A1", "Beja"), unit("X1", "Testour"), script=script, days=1)))
    assert [hall.wait(20), hall.wait(0)] == ["Replay", "Replay"]

    def shown():
        picture = hall.stage.map.motion.goal
        return {counter.id: counter.place for counter in picture.counters}, list(picture.battles)

    qtbot.waitUntil(lambda: "A1" in shown()[0])
    hall.wait(3)
    assert shown() == ({"A1": "Testour", "X1": "Testour"}, ["Testour"])
    hall.wait(3)
    assert shown() == ({"X1": "Testour"}, [])


def test_the_hall_sees_the_moves_and_the_dice_however_fast_staff_go(seat):
    hall = Hall(seat(two_units(HEAD_ON + "| move")), animated=True)
    assert hall.do("rolloff A1 6 1 | attack A1 | move") == "Roll-off"
    assert hall.wait(3) == "Roll-off" and "6" in hall.read()
    assert hall.wait(1) == "Map" and hall.stage.map.motion.running
    assert "Battle at Testour" not in hall.read()
    hall.stage.map.motion.finish()
    assert "Battle at Testour" in hall.read()
    hall.wait(0)
    assert hall.show.view == hall.user.desk.session.game.view("public")


def test_staff_set_the_pace_and_a_notice_or_a_hold_outlasts_the_day(seat):
    user = seat(two_units())
    hall, panel = Hall(user), user.panel("projector")
    user.pick("Pace of the moves", "Slow", panel)
    assert hall.stage.map.motion.clock.duration() == 3000
    user.pick("Projector page", "Notice", panel)
    assert hall.do("weather 1") == "Notice"
    user.pick("Projector page", "Follow the day", user.panel("projector"))
    user.keys("F7")
    assert [hall.wait(99), hall.do("move")] == ["Date and weather"] * 2
    user.keys("F7")
    assert hall.stage.page == "Map"


@pytest.mark.parametrize(
    ("visibility", "draw", "called"),
    [
        ("open", "A1 A2", ("allies 0", "allies 1")),
        ("open", "A1", ()),  # one name would say who has which unit
        ("hidden", "A1 A2", ()),
    ],
)
def test_who_is_called_by_name_for_a_box(visibility, draw, called):
    game = Campaign.new("race-for-tunis", 1, settings={"visibility": visibility})
    play(game, f"{ROSTER} | draw {draw}")
    programme = journal_of(game).system.presenter.programme(game.view("public"))
    [muster] = [slide for slide in programme.slides if slide.title == programme.order[0].page]
    assert (muster.title, muster.teams[0].names) == ("Collect your box", called)
