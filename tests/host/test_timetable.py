"""The countdown and the timetable, with no window."""

import pytest

from tests.helpers import journal_of, play, tunis, unit
from tests.web.hall import six_battles
from tunisgui import Campaign
from tunisgui.campaign import host_of
from tunisgui.engine.roles import Role
from tunisgui.hall import clocks
from tunisgui.host.seat import Seat


class Day:
    def __init__(self, monkeypatch, script="join allies commander Ann"):
        self.game = tunis(unit("A17", "Bone"), unit("X1", "Mateur"), script=script)
        self.clocks, self.minute = host_of(self.game).clocks, 0
        monkeypatch.setattr(clocks, "minute_now", lambda: self.minute)
        monkeypatch.setattr(clocks, "uptime", lambda: self.minute * 60)

    @property
    def schedule(self):
        return journal_of(self.game).system.presenter.schedule(self.game.view())

    @property
    def sittings(self):
        return journal_of(self.game).system.presenter.sittings(self.game.view())

    def at(self, hour, minute):
        self.minute = hour * 60 + minute
        return str(self.clocks.countdown(self.schedule, self.sittings))

    def fight(self):
        play(self.game, "weather 1 | order A17 to Mateur | move")

    def start(self):
        self.clocks.run(self.sittings, True, self.sittings, self.schedule)


@pytest.fixture
def day(monkeypatch):
    return Day(monkeypatch)


def test_the_countdown_follows_the_day(day):
    assert day.at(7, 25) == "Orders due at 07:40: 15 min left"
    assert day.at(7, 41) == "Orders due at 07:40: Time is up"
    day.fight()
    assert day.at(7, 50) == "Battles start at 08:00: 10 min left"
    day.at(8, 10)
    assert day.clocks.lateness(day.schedule) == 10
    day.start()
    assert day.at(8, 48) == "Battles end at 10:00: 1 h 12 min left"
    day.clocks.slip(15)
    assert day.at(10, 0) == "Battles end at 10:15: 15 min left"
    play(day.game, "result Mateur continues")
    assert day.at(10, 20) == "Orders due at 10:55: 35 min left"
    day.clocks.set_orders_lead(30)
    play(day.game, "end day")
    assert day.at(10, 20) == "Orders due at 10:45: 25 min left"
    assert day.clocks.hours(day.schedule)[0] == ("Day 2", "11:15 to 13:15")


def test_a_day_started_far_from_its_hour_gets_its_whole_length_even_past_midnight(day):
    day.fight()
    assert day.at(23, 30) == "None"
    day.start()
    assert day.at(23, 59) == "Battles end at 01:30: 1 h 31 min left"
    assert day.at(1, 20) == "Battles end at 01:30: 10 min left"


def test_with_no_roster_nothing_is_counted_down_or_asked_for(monkeypatch):
    day = Day(monkeypatch, "note alone")
    assert day.at(7, 25) == "None"
    day.fight()
    assert day.clocks.chore(day.schedule, day.sittings) is None


def test_a_clock_that_was_started_late_is_set_and_calls_what_it_missed(day):
    day.fight()
    heard = []
    host_of(day.game).subscribe(lambda: heard.append(day.clocks.reading(day.sittings[0])))
    day.clocks.set_elapsed(day.sittings, 20 * 60)
    assert heard[0] == "20 min 00 s played"
    assert [call.missed for call in day.clocks.calls(day.sittings)] == [True]


def test_the_slip_is_saved_and_undo_leaves_it(day, tmp_path):
    day.fight()
    day.clocks.slip(25)
    day.game.do("undo")
    host_of(day.game).finish()
    host_of(day.game).save_as(tmp_path / "a.campaign")
    day.game.close()
    game = Campaign.open(tmp_path / "a.campaign")
    assert host_of(game).clocks.timetable.slip == 25
    game.close()


def test_one_referees_early_start_moves_neither_the_timetable_nor_staffs_chores(monkeypatch):
    monkeypatch.setattr("tunisgui.hall.clocks.minute_now", lambda: 6 * 60)
    host = host_of(six_battles())
    Seat(host, Role("referee", table=1), remote=True).run_clock("", True)
    staff = Seat(host, Role("staff"))
    now = staff.snapshot()
    assert [s.table for s in now.sittings if host.clocks.running(s)] == [1]
    assert host.clocks.timetable.slip == 0 and host.clocks.chore(now.schedule, now.sittings)
    staff.run_clock("", True)
    assert host.clocks.timetable.slip == -120 and not host.clocks.chore(now.schedule, now.sittings)


def test_the_timetable_moves_once_most_referees_have_started_their_own_clocks(monkeypatch):
    monkeypatch.setattr("tunisgui.hall.clocks.minute_now", lambda: 6 * 60)
    host, slips = host_of(six_battles()), []
    for table in range(1, 7):
        Seat(host, Role("referee", table=table), remote=True).run_clock("", True)
        slips.append(host.clocks.timetable.slip)
    assert slips == [0, 0, 0, -120, -120, -120]
