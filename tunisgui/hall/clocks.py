"""A pausable clock for each table, and the cues that fall due on it.

Clocks hold wall-clock times, so they run on while the program is closed. They are no part of the
game: rules never read them, and undo never moves them.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from pydantic import BaseModel

from tunisgui.core.picture import Cue, Sitting

WARNING_S = 120
_MISSED_S = 120

Answer = Literal["arrived", "waiting"]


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


def reading(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"
