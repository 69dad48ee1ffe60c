"""Watches the host's clocks, sounds their cues, and feeds the projector."""

import time

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication

from tunisgui.engine.roles import Role
from tunisgui.engine.view import View
from tunisgui.hall.clocks import Answer, Call, summons
from tunisgui.host.host import Host
from tunisgui.host.seat import Seat
from tunisgui.presentation.picture import Listing, Sitting

CLOCK = "Clock"


class Timekeeper(QObject):
    ticked = Signal()
    called = Signal()  # a cue has come near, or has fallen due

    def __init__(self, host: Host, parent: QObject) -> None:
        super().__init__(parent)
        self.clocks, self._presenter = host.clocks, host.system.presenter
        self._staff, self._public = Seat(host, Role("staff")), Seat(host, Role("public"))
        self.sittings: list[Sitting] = []
        self.calls: list[Call] = []
        self._sounded: set[tuple[str, str, bool]] = set()
        timer = QTimer(self, interval=1000)
        timer.timeout.connect(self.tick)
        timer.timeout.connect(lambda: self.clocks.keep_saved(self.sittings))
        timer.start()
        self.follow()

    def follow(self) -> None:
        """The game has changed."""
        self.sittings = list(self._presenter.sittings(self._staff.snapshot().view))
        self.tick()

    def tick(self) -> None:
        self.calls = self.clocks.calls(self.sittings)
        heard = {(call.sitting.key, call.cue.key, call.seconds <= 0) for call in self.calls}
        if heard - self._sounded:
            self._sounded |= heard
            QApplication.beep()
            self.called.emit()
        self.ticked.emit()

    def run(self, sittings: list[Sitting], running: bool) -> None:
        self.clocks.run(sittings, running)
        self.tick()

    def answer(self, call: Call, answer: Answer) -> None:
        self.clocks.answer(call, answer)
        self.tick()

    def summons(self) -> str:
        """For the projector: it names tables, never units, roads or times."""
        if not self.calls:
            return ""
        return summons(self.calls, self._presenter.sittings(self._public.snapshot().view))

    def page(self, view: View) -> Listing:
        rows = [("Now", time.strftime("%H:%M", time.localtime(time.time())), "")]
        rows += [(*line.partition(": ")[::2], "") for line in self._presenter.timetable(view)]
        for each in self._presenter.sittings(view):
            rows.append((each.title, self.clocks.reading(each), each.place if each.table else ""))
        return Listing(CLOCK, tuple(rows))
