"""A pausable clock for each table, the cues that fall due on it, and the timetable's countdown.

Clocks run on the machine's uptime, which setting the system clock does not move, and they run on
while the program is closed. The timetable follows the time of day. Neither is any part of the
game: rules never read them, and undo never moves them.
"""

import math
import sys
import time
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import BaseModel

from tunisgui.engine.text import listing
from tunisgui.presentation.picture import Cue, Sitting
from tunisgui.presentation.schedule import Hours, Schedule

WARNING_S = 120
_MISSED_S = 120
_DAY = 24 * 60
_NEAR = 180  # minutes; further from its hours than this, a timetable is not being kept
_OVERDUE = 60

Answer = Literal["arrived", "waiting"]


def uptime() -> float:
    """Seconds that nobody can set, and that go on while the laptop sleeps."""
    if sys.platform == "linux":
        return time.clock_gettime(time.CLOCK_BOOTTIME)
    if sys.platform == "darwin":
        return time.clock_gettime(time.CLOCK_MONOTONIC)
    return time.monotonic()


class Instant(NamedTuple):
    wall: float
    uptime: float
    boot: str  # names this start of this machine; empty where the system does not say


def moment() -> Instant:
    return Instant(time.time(), uptime(), _boot())


@cache
def _boot() -> str:
    try:
        return Path("/proc/sys/kernel/random/boot_id").read_text("ascii").strip()
    except OSError:
        return ""


class Clock(BaseModel, defer_build=True):
    banked: float = 0
    running_since: float | None = None
    answers: dict[str, Answer] = {}

    def elapsed(self, now: float) -> float:
        running = 0 if self.running_since is None else max(0, now - self.running_since)
        return self.banked + running

    def toggled(self, now: float) -> "Clock":
        since = now if self.running_since is None else None
        return Clock(banked=self.elapsed(now), running_since=since, answers=self.answers)

    def set_to(self, seconds: float, now: float) -> "Clock":
        since = None if self.running_since is None else now
        return Clock(banked=seconds, running_since=since, answers=self.answers)

    def answered(self, cue: str, answer: Answer) -> "Clock":
        return self.model_copy(update={"answers": {**self.answers, cue: answer}})


class SavedClock(Clock):
    """A clock in a file, where `running_since` is the wall time at which it was saved."""

    uptime: float = 0
    boot: str = ""

    @classmethod
    def of(cls, clock: Clock, now: Instant) -> "SavedClock":
        return cls(
            banked=clock.elapsed(now.uptime),
            running_since=None if clock.running_since is None else now.wall,
            answers=clock.answers,
            uptime=now.uptime,
            boot=now.boot,
        )

    def resumed(self, now: Instant) -> Clock:
        """Only across a restart of the machine must the wall clock be believed."""
        if self.running_since is None:
            return Clock(banked=self.banked, answers=self.answers)
        same_boot = self.boot and self.boot == now.boot
        away = now.uptime - self.uptime if same_boot else now.wall - self.running_since
        banked = self.banked + max(0, away)
        return Clock(banked=banked, running_since=now.uptime, answers=self.answers)


class Call(NamedTuple):
    """A cue that is near or past, and that nobody has acknowledged."""

    sitting: Sitting
    cue: Cue
    seconds: float  # until it is due

    @property
    def missed(self) -> bool:
        return self.seconds < -_MISSED_S

    def __str__(self) -> str:
        minutes = max(1, round(abs(self.seconds) / 60))
        when = f"in {minutes} min" if self.seconds > 0 else "now"
        when = f"missed, {minutes} min ago" if self.missed else when
        return f"{self.sitting.title}: {self.cue.text} ({when})"


def calls(sittings: Sequence[Sitting], clocks: dict[str, Clock], now: float) -> list[Call]:
    """The most overdue first."""
    found = []
    for sitting in sittings:
        if (clock := clocks.get(sitting.key)) is None:
            continue
        for first in sitting.cues:
            cue = first.later if clock.answers.get(first.key) == "waiting" else first
            if cue and cue.key not in clock.answers:
                seconds = cue.minute * 60 - clock.elapsed(now)
                if seconds <= WARNING_S:
                    found.append(Call(sitting, cue, seconds))
    return sorted(found, key=lambda call: call.seconds)


def summons(due: Sequence[Call], public: Sequence[Sitting]) -> str:
    """For the projector. A table is named only for a cue that the public may know of."""
    known = {(s.key, cue) for s in public for first in s.cues for cue in (first, first.later)}
    tables = {call.sitting.table for call in due if (call.sitting.key, call.cue) in known}
    named = listing(map(str, sorted(filter(None, tables))))
    return f"Referee to staff, please: table {named}" if any(tables) else ""


def reading(seconds: float) -> str:
    """Elapsed time, which must never look like a time of day."""
    return f"{int(seconds) // 60} min {int(seconds) % 60:02} s"


def span(minutes: int) -> str:
    return f"{minutes // 60} h {minutes % 60:02} min" if minutes >= 60 else f"{minutes} min"


def time_of_day(minute: float) -> str:
    return "{:02}:{:02}".format(*divmod(int(minute) % _DAY, 60))


def minute_now() -> float:
    """Minutes after midnight, by the clock on the wall."""
    now = time.localtime(time.time())
    return now.tm_hour * 60 + now.tm_min + now.tm_sec / 60


def minutes_until(minute: float, now: float) -> float:
    """To the nearest such time of day, so that a day may run past midnight."""
    return (minute - now + _DAY / 2) % _DAY - _DAY / 2


class Countdown(NamedTuple):
    what: str  # such as "Battles end"
    at: str  # a time of day; empty while it is paused
    minutes: int  # left, rounded up

    @property
    def label(self) -> str:
        return f"{self.what} at {self.at}" if self.at else f"{self.what} (paused)"

    @property
    def left(self) -> str:
        return span(self.minutes) if self.minutes > 0 else "Time is up"

    @property
    def urgent(self) -> bool:
        return self.minutes <= 5

    def __str__(self) -> str:
        return f"{self.label}: {self.left}{' left' if self.minutes > 0 else ''}"


class Timetable(BaseModel, frozen=True, defer_build=True):
    """What staff have made of the scenario's hours."""

    slip: int = 0  # minutes late
    orders_lead: int = 20  # minutes from the orders deadline to the start of play
    kept: bool = False  # whether anybody has set it, or started a clock
    done: tuple[str, ...] = ()  # the keys of chores

    def start(self, hours: Hours) -> int:
        return hours.start + self.slip

    def end(self, hours: Hours) -> int:
        return self.start(hours) + hours.minutes

    def deadline(self, hours: Hours) -> int:
        return self.start(hours) - self.orders_lead

    def lateness(self, hours: Hours, now: float) -> int:
        """How late play would be if it started now."""
        return math.floor(-minutes_until(self.start(hours), now))

    def countdown(self, schedule: Schedule, playing: bool, now: float) -> Countdown | None:
        if not (schedule.hours and schedule.awaiting and (schedule.attended or self.kept)):
            return None
        hours = schedule.hours[0]
        if schedule.awaiting == "orders":
            what, minute = "Orders due", self.deadline(hours)
        elif not playing and self.lateness(hours, now) < 0:
            what, minute = "Battles start", self.start(hours)
        elif schedule.awaiting == "results":
            what, minute = "Battles end", self.end(hours)
        else:
            return None
        left = math.ceil(minutes_until(minute, now))
        near = -_OVERDUE <= left <= _NEAR
        return Countdown(what, time_of_day(minute), left) if near or playing else None
