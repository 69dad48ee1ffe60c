"""Runs the tables' clocks, sounds their cues, and feeds the projector."""

import contextlib
import time

from PySide6.QtCore import QObject, QSysInfo, QTimer, Signal
from PySide6.QtWidgets import QApplication

from tunisgui.core.errors import SaveError
from tunisgui.core.journal import Journal
from tunisgui.core.picture import Listing, Sitting
from tunisgui.core.report import PUBLIC, STAFF
from tunisgui.core.system import View
from tunisgui.hall.clocks import (
    Answer,
    Call,
    Clock,
    Moment,
    SavedClock,
    calls,
    reading,
    summons,
    uptime,
)
from tunisgui.ui.waiting import mid_command

CLOCK = "Clock"
_SAVE_EVERY_S = 60
_CLOCK_SET_S = 2


def now() -> float:
    return uptime()


def moment() -> Moment:
    return Moment(time.time(), now(), QSysInfo.bootUniqueId().toStdString())


class Timekeeper(QObject):
    ticked = Signal()
    called = Signal()  # a cue has come near, or has fallen due

    def __init__(self, journal: Journal, parent: QObject) -> None:
        super().__init__(parent)
        self._journal = journal
        self.clocks: dict[str, Clock] = {}
        self._saved = moment()
        with contextlib.suppress(ValueError, AttributeError):
            kept = journal.kept.get("clocks", {})
            self.clocks = {
                key: SavedClock.model_validate(clock).resumed(self._saved)
                for key, clock in kept.items()
            }
        self.sittings: list[Sitting] = []
        self.calls: list[Call] = []
        self._sounded: set[tuple[str, str, bool]] = set()
        timer = QTimer(self, interval=1000)
        timer.timeout.connect(self.tick)
        timer.timeout.connect(self._bank)
        timer.start()

    def follow(self) -> None:
        """The game has changed."""
        self.sittings = list(self._journal.system.chart.sittings(self._journal.view(STAFF)))
        self.tick()

    def tick(self) -> None:
        self.calls = calls(self.sittings, self.clocks, now())
        heard = {(call.sitting.key, call.cue.key, call.seconds <= 0) for call in self.calls}
        if heard - self._sounded:
            self._sounded |= heard
            QApplication.beep()
            self.called.emit()
        self.ticked.emit()

    def running(self, sitting: Sitting) -> bool:
        return sitting.key in self.clocks and self.clocks[sitting.key].running_since is not None

    def reading(self, sitting: Sitting) -> str:
        if (clock := self.clocks.get(sitting.key)) is None:
            return "not started"
        return reading(clock.elapsed(now())) + " paused" * (not self.running(sitting))

    def run(self, sittings: list[Sitting], running: bool) -> None:
        for sitting in sittings:
            if self.running(sitting) != running:
                self.clocks[sitting.key] = self.clocks.get(sitting.key, Clock()).toggled(now())
        self._save()

    def answer(self, call: Call, answer: Answer) -> None:
        self.clocks[call.sitting.key] = self.clocks[call.sitting.key].answered(call.cue.key, answer)
        self._save()

    def summons(self) -> str:
        """For the projector: it names tables, never units, roads or times."""
        if not self.calls:
            return ""
        return summons(self.calls, self._journal.system.chart.sittings(self._journal.view(PUBLIC)))

    def page(self, view: View) -> Listing:
        chart = self._journal.system.chart
        rows = [("Now", time.strftime("%H:%M", time.localtime(time.time())), "")]
        rows += [(*line.partition(": ")[::2], "") for line in chart.timetable(view)]
        rows += [(s.title, self.reading(s), s.place * bool(s.table)) for s in chart.sittings(view)]
        return Listing(CLOCK, tuple(rows))

    def _bank(self) -> None:
        """After a restart only the wall clock is left, so the file must not lag far behind it."""
        passed = now() - self._saved.uptime
        was_set = abs(time.time() - self._saved.wall - passed) > _CLOCK_SET_S
        stale = was_set or passed >= _SAVE_EVERY_S
        if stale and any(map(self.running, self.sittings)) and not mid_command():
            self._save()

    def _save(self) -> None:
        self.tick()
        self._saved = moment()
        saved = {key: SavedClock.of(c, self._saved).model_dump() for key, c in self.clocks.items()}
        # The next command will report a failing disk; the clocks run on meanwhile.
        with contextlib.suppress(SaveError):
            self._journal.keep("clocks", saved)
