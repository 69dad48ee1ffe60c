"""A pausable clock for each table, and the cues that fall due on it.

Clocks run on the machine's uptime, which setting the system clock does not move, and they run on
while the program is closed. They are no part of the game: rules never read them, and undo never
moves them.
"""

import sys
import time
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import BaseModel

from tunisgui.engine.text import listing
from tunisgui.presentation.picture import Cue, Sitting

WARNING_S = 120
_MISSED_S = 120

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
                found += [Call(sitting, cue, seconds)] * (seconds <= WARNING_S)
    return sorted(found, key=lambda call: call.seconds)


def summons(due: Sequence[Call], public: Sequence[Sitting]) -> str:
    """For the projector. A table is named only for a cue that the public may know of."""
    known = {(s.key, cue) for s in public for first in s.cues for cue in (first, first.later)}
    tables = {call.sitting.table for call in due if (call.sitting.key, call.cue) in known}
    named = listing(map(str, sorted(filter(None, tables))))
    return f"Referee to staff, please: table {named}" if any(tables) else ""


def reading(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"
