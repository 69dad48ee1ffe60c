"""The tables' clocks of a live campaign, which every seat shares."""

import contextlib
import threading
from collections.abc import Callable, Iterable, Sequence

from tunisgui.hall import clocks
from tunisgui.hall.clocks import Answer, Call, Clock, SavedClock
from tunisgui.presentation.picture import Sitting

CLOCKS = "clocks"  # in the metadata
_SAVE_EVERY_S = 60
_CLOCK_SET_S = 2


class Clocks:
    def __init__(self, saved: object, save: Callable[[object], object]) -> None:
        """`save` must not wait for the disk. If it fails, the clocks run on."""
        self._save, self._saved_at = save, clocks.moment()
        self._changing = threading.Lock()
        self._clocks: dict[str, Clock] = {}
        with contextlib.suppress(ValueError):
            self._clocks = {
                key: SavedClock.model_validate(clock).resumed(self._saved_at)
                for key, clock in (saved.items() if isinstance(saved, dict) else ())
            }

    def elapsed(self, sitting: Sitting) -> float | None:
        """In seconds, or None if it has not been started."""
        clock = self._clocks.get(sitting.key)
        return clock.elapsed(clocks.uptime()) if clock else None

    def running(self, sitting: Sitting) -> bool:
        return sitting.key in self._clocks and self._clocks[sitting.key].running_since is not None

    def reading(self, sitting: Sitting) -> str:
        if (seconds := self.elapsed(sitting)) is None:
            return "not started"
        return clocks.reading(seconds) + ("" if self.running(sitting) else " paused")

    def calls(self, sittings: Sequence[Sitting]) -> list[Call]:
        return clocks.calls(sittings, self._clocks, clocks.uptime())

    def run(self, sittings: Iterable[Sitting], running: bool) -> None:
        with self._changing:
            for sitting in sittings:
                if self.running(sitting) != running:
                    clock = self._clocks.get(sitting.key, Clock())
                    self._clocks[sitting.key] = clock.toggled(clocks.uptime())
            self._write()

    def answer(self, call: Call, answer: Answer) -> None:
        with self._changing:
            key = call.sitting.key
            self._clocks[key] = self._clocks[key].answered(call.cue.key, answer)
            self._write()

    def keep_saved(self, sittings: Iterable[Sitting]) -> None:
        """Call it often. After a restart only the wall clock is left, so the file must not lag."""
        now, then = clocks.moment(), self._saved_at
        passed = now.uptime - then.uptime
        was_set = abs(now.wall - then.wall - passed) > _CLOCK_SET_S
        if (was_set or passed >= _SAVE_EVERY_S) and any(map(self.running, sittings)):
            with self._changing:
                self._write()

    def _write(self) -> None:
        self._saved_at = now = clocks.moment()
        self._save({key: SavedClock.of(c, now).model_dump() for key, c in self._clocks.items()})
