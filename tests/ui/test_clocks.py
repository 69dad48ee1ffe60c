"""The tables' clocks, whatever is done to the system clock."""

import time

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QDialog

from tests.helpers import tunis, unit
from tests.ui.user import words
from tunisgui.hall import clocks
from tunisgui.hall.clocks import Instant, SavedClock
from tunisgui.ui.docks.cue_bar import CueBar
from tunisgui.ui.forms.dialog import FormDialog
from tunisgui.ui.forms.page_window import PageWindow
from tunisgui.ui.paper.dialog import PaperDialog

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


@pytest.fixture
def ten_past_eight(seat, machine, monkeypatch):
    monkeypatch.setattr(clocks, "minute_now", lambda: 490 + (machine.uptime - 500) / 60)
    script = "join allies commander Ann | weather 1 | order A17 to Mateur | move"
    return seat(tunis(unit("A17", "Bone"), unit("X1", "Mateur"), script=script))


def close(user, dialog):
    dialog.close()
    user.window.activateWindow()
    user.qtbot.waitUntil(user.window.isActiveWindow)


@pytest.mark.parametrize(("start", "end"), [("Start the", "10:00"), ("Start, and end 10", "10:10")])
def test_the_banner_leads_through_seating_briefs_and_clocks(
    ten_past_eight, monkeypatch, start, end
):
    user, printed = ten_past_eight, []
    monkeypatch.setattr(PaperDialog, "print_needed", lambda _: printed.append(True))
    title = user.desk.fittings.banner.title.text
    assert title() == "Seat the players at 1 table"
    user.press("Change it")
    close(user, user.opened(PageWindow))
    user.keys("Ctrl+Return")
    assert (title(), printed) == ("Print the briefs", [])
    user.keys("Ctrl+Return")
    assert (title(), printed, reading(user)) == ("Start the clocks", [True], "not started")
    user.press(start)
    assert (title(), reading(user)) == ("Result at Mateur", "0 min 00 s played")
    assert f"Battles end at {end}" in user.desk.fittings.badges.accessibleName()


def test_staff_may_skip_to_the_results(ten_past_eight):
    user = ten_past_eight
    user.press("Skip to results")
    assert (user.desk.fittings.banner.title.text(), reading(user)) == (
        "Result at Mateur",
        "not started",
    )


def test_staff_slip_the_timetable_and_set_a_late_clock(ten_past_eight):
    user = ten_past_eight
    user.press("Timetable", user.panel("clocks"))
    user.opened(QDialog)
    user.type("0825")
    user.keys("Return")
    said = words(user.panel("clocks"))
    assert "Battles start at 08:25: 15 min left" in said and "Day 2: 11:25 to 13:25" in said
    user.press("Set a clock", user.panel("clocks"))
    user.opened(QDialog)
    user.type("7")
    user.keys("Return")
    assert reading(user) == "7 min 00 s played"


def test_a_cue_shows_wherever_staff_look_and_nowhere_else(seat, machine):
    user = started(seat)

    def cues(window):
        bars = window.findChildren(CueBar)
        return [bar.text.full_text for bar in bars if bar.isVisible() and bar.window() is window]

    user.keys("F2")
    form, where = user.opened(FormDialog), user.board.geometry()
    assert cues(user.window) == cues(form) == []
    machine.wait(15 * 60)
    user.window.projection.timekeeper.tick()
    user.settle()
    assert cues(user.window) == cues(form) == ["Table 1: A17, west road, travel march (now)"]
    assert user.board.geometry() == where
    user.press("Wait 30", form)
    assert cues(user.window) == cues(form) == []
    close(user, form)
    machine.wait(30 * 60)
    user.window.projection.timekeeper.tick()
    user.keys("Ctrl+P")
    paper = user.opened(PaperDialog)
    assert cues(paper)
    user.press("Show this sheet large", paper)
    assert not cues(paper)
    user.keys("F9")
    assert not cues(user.window)
    assert "Referee to staff, please: table 1" in words(user.window.statusBar())


def test_a_closed_window_lends_no_cues(seat):
    closed = started(seat).window
    closed.close()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    user = started(seat)
    user.keys("F2")
    assert len(user.opened(FormDialog).findChildren(CueBar)) == 1
