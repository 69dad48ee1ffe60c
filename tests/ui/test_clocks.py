"""The tables' clocks, whatever is done to the system clock."""

import time

import pytest

from tests.helpers import tunis, unit
from tunisgui.hall import clocks
from tunisgui.hall.clocks import Instant, SavedClock

HOUR = 3600


@pytest.fixture
def machine(monkeypatch):
    class Machine:
        wall, uptime, boot = 2e9, 500.0, "first"

        def wait(self, seconds):
            self.wall, self.uptime = self.wall + seconds, self.uptime + seconds

    it = Machine()
    monkeypatch.setattr(time, "time", lambda: it.wall)
    monkeypatch.setattr(clocks, "uptime", lambda: it.uptime)
    monkeypatch.setattr(clocks, "moment", lambda: Instant(it.wall, it.uptime, it.boot))
    return it


def started(seat, **settings):
    script = "weather 1 | order A17 to Mateur | move"
    user = seat(tunis(unit("A17", "Bone"), unit("X1", "Mateur"), script=script, **settings))
    user.press("Start all", user.panel("clocks"))
    return user


def reading(user):
    timekeeper = user.window.projection.timekeeper
    return timekeeper.clocks.reading(timekeeper.sittings[0])


@pytest.mark.parametrize("change", [-HOUR, HOUR])
def test_setting_the_system_clock_moves_no_table_clock(seat, launch, machine, qtbot, change):
    user = started(seat)
    machine.wait(30)
    machine.wall += change
    assert reading(user) == "0 min 30 s played"
    host, path = user.desk.session.host, user.desk.session.game.path
    qtbot.waitUntil(lambda: (host.metadata("clocks") or {}).get("1 Mateur", {}).get("banked") == 30)
    user.window.close()
    machine.wait(90)
    machine.uptime, machine.boot = 20, "second"
    user = launch(path)
    assert reading(user) == "2 min 00 s played"
    user.press("Pause all", user.panel("clocks"))
    user.press("Start all", user.panel("clocks"))
    user.window.close()
    machine.wait(60)
    machine.wall += change
    assert reading(launch(path)) == "3 min 00 s played"


def test_a_restart_that_loses_the_date_keeps_what_was_saved():
    saved = SavedClock(banked=600, running_since=2e9, uptime=900, boot="first")
    assert saved.resumed(Instant(0, 20, "second")).elapsed(25) == 605


def test_a_running_clock_of_format_1_runs_on():
    saved = SavedClock.model_validate({"banked": 60, "running_since": 2e9, "answers": {}})
    assert saved.resumed(Instant(2e9 + 30, 20, "first")).elapsed(20) == 90


def test_in_hidden_play_only_staff_are_told_that_an_arrival_is_due(seat, machine):
    timekeeper = started(seat, visibility="hidden").window.projection.timekeeper
    machine.wait(15 * 60)
    timekeeper.tick()
    assert (len(timekeeper.calls), timekeeper.summons()) == (1, "")
