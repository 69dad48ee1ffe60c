"""The clocks and the timetable of a live campaign, which every seat shares, on any thread.

Sittings and schedules come from the presenter: `sittings(view)` and `schedule(view)`.
"""

import contextlib
import math
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence

from tunisgui.hall import clocks
from tunisgui.hall.clocks import Answer, Call, Clock, Countdown, SavedClock, Timetable
from tunisgui.presentation.picture import Sitting
from tunisgui.presentation.schedule import Chore, Schedule

CLOCKS, TIMETABLE = "clocks", "timetable"  # in the metadata
_SAVE_EVERY_S = 60
_CLOCK_SET_S = 2
_OFF_TIMETABLE = 45  # minutes; play that starts further than this from its hour sets the timetable


class Clocks:
    def __init__(
        self,
        load: Callable[[str], object],
        save: Callable[[str, object], object],
        notify: Callable[[], object],
    ) -> None:
        """`save` must not wait for the disk. If it fails, the clocks run on."""
        self._save, self._notify, self._saved_at = save, notify, clocks.moment()
        self._lock = threading.RLock()
        self._clocks: dict[str, Clock] = {}
        self.timetable = Timetable()
        saved = load(CLOCKS)
        with contextlib.suppress(ValueError):
            self._clocks = {
                key: SavedClock.model_validate(clock).resumed(self._saved_at)
                for key, clock in (saved.items() if isinstance(saved, dict) else ())
            }
        with contextlib.suppress(ValueError):
            self.timetable = Timetable.model_validate(load(TIMETABLE) or {})

    # Reading

    def elapsed(self, sitting: Sitting) -> float | None:
        """In seconds, or None if it has not been started."""
        clock = self._clocks.get(sitting.key)
        return clock.elapsed(clocks.uptime()) if clock else None

    def running(self, sitting: Sitting) -> bool:
        clock = self._clocks.get(sitting.key)
        return clock is not None and clock.running_since is not None

    def started(self, sittings: Iterable[Sitting]) -> bool:
        """Most of them, so that one eager referee does not begin the hall's day."""
        begun = [sitting.key in self._clocks for sitting in sittings]
        return 2 * sum(begun) > len(begun)

    def reading(self, sitting: Sitting) -> str:
        if (seconds := self.elapsed(sitting)) is None:
            return "not started"
        return clocks.reading(seconds) + (" played" if self.running(sitting) else ", paused")

    def calls(self, sittings: Sequence[Sitting]) -> list[Call]:
        return clocks.calls(sittings, self._clocks, clocks.uptime())

    def countdown(self, schedule: Schedule, sittings: Sequence[Sitting]) -> Countdown | None:
        """To the orders deadline, the start of play or its end: whichever the hall waits for."""
        now = clocks.minute_now()
        if schedule.hours:
            playing = schedule.awaiting == "results" and self.started(sittings)
            return self.timetable.countdown(schedule, playing, now)
        # With no timetable, a sitting that is on no table lasts until its last cue.
        for sitting in sittings:
            if sitting.cues and not sitting.table and (run := self.elapsed(sitting)) is not None:
                left = sitting.cues[-1].minute - run / 60
                at = clocks.time_of_day(now + left) if self.running(sitting) else ""
                return Countdown(f"{sitting.place} ends", at, math.ceil(left))
        return None

    def hours(self, schedule: Schedule) -> list[tuple[str, str]]:
        """Each turn that is left, with its hours as slipped."""
        kept, show = self.timetable, clocks.time_of_day
        return [(h.name, f"{show(kept.start(h))} to {show(kept.end(h))}") for h in schedule.hours]

    def lateness(self, schedule: Schedule) -> int:
        """The minutes that play would lose if it started now."""
        late = self._off_by(schedule)
        return late if 0 < late <= _OFF_TIMETABLE else 0

    def chore(self, schedule: Schedule, sittings: Sequence[Sitting]) -> Chore | None:
        """What staff should do next before play."""
        left = (chore for chore in schedule.chores if chore.key not in self.timetable.done)
        return None if self.started(sittings) else next(left, None)

    # Changing

    def run(
        self, chosen: Iterable[Sitting], running: bool, hall: Sequence[Sitting], schedule: Schedule
    ) -> None:
        """If that starts the whole `hall`'s turn far from its hour, the timetable moves to now."""
        with self._changing():
            under_way = self.started(hall)
            for sitting in chosen:
                if self.running(sitting) != running:
                    clock = self._clocks.get(sitting.key, Clock())
                    self._clocks[sitting.key] = clock.toggled(clocks.uptime())
            if self.started(hall) and not under_way:
                off = self._off_by(schedule)
                self._amend(slip=self.timetable.slip + (off if abs(off) > _OFF_TIMETABLE else 0))

    def set_elapsed(self, sittings: Iterable[Sitting], seconds: float) -> None:
        """For a clock that was started late. One that was never started runs from there."""
        with self._changing():
            now = clocks.uptime()
            for sitting in sittings:
                clock = self._clocks.get(sitting.key, Clock(running_since=now))
                self._clocks[sitting.key] = clock.set_to(max(0, seconds), now)

    def answer(self, call: Call, answer: Answer) -> None:
        with self._changing():
            if clock := self._clocks.get(call.sitting.key):
                self._clocks[call.sitting.key] = clock.answered(call.cue.key, answer)

    def slip(self, minutes: int) -> None:
        """Everything still to come is this much later, or if it is negative, earlier."""
        with self._changing():
            self._amend(slip=self.timetable.slip + minutes)

    def set_orders_lead(self, minutes: int) -> None:
        with self._changing():
            self._amend(orders_lead=max(0, minutes))

    def tick_off(self, chores: Iterable[Chore]) -> None:
        with self._changing():
            self._amend(done=(*self.timetable.done, *(chore.key for chore in chores)))

    def keep_saved(self, sittings: Iterable[Sitting]) -> None:
        """Call it often. After a restart only the wall clock is left, so the file must not lag."""
        now, then = clocks.moment(), self._saved_at
        passed = now.uptime - then.uptime
        was_set = abs(now.wall - then.wall - passed) > _CLOCK_SET_S
        if (was_set or passed >= _SAVE_EVERY_S) and any(map(self.running, sittings)):
            with self._lock:
                self._write()

    def _off_by(self, schedule: Schedule) -> int:
        hours = schedule.hours
        return self.timetable.lateness(hours[0], clocks.minute_now()) if hours else 0

    def _amend(self, **fields: object) -> None:
        self.timetable = self.timetable.model_copy(update={**fields, "kept": True})
        self._save(TIMETABLE, self.timetable.model_dump(mode="json"))

    @contextlib.contextmanager
    def _changing(self) -> Iterator[None]:
        with self._lock:
            yield
            self._write()
        self._notify()

    def _write(self) -> None:
        self._saved_at = now = clocks.moment()
        saved = {key: SavedClock.of(c, now).model_dump() for key, c in self._clocks.items()}
        self._save(CLOCKS, saved)
