"""Watches the host's clocks, sounds their cues, and feeds the projector."""

from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication

from tunisgui.engine.roles import Role
from tunisgui.engine.view import View
from tunisgui.hall import clocks
from tunisgui.hall.clocks import Answer, Call, Countdown, summons
from tunisgui.host.host import Host
from tunisgui.host.seat import Seat
from tunisgui.presentation.picture import Sitting
from tunisgui.presentation.schedule import Chore, Schedule


class Time(NamedTuple):
    now: str = ""
    countdown: Countdown | None = None
    hours: tuple[tuple[str, str], ...] = ()
    summons: str = ""


class Timekeeper(QObject):
    ticked = Signal()
    called = Signal()  # a cue has come near, or has fallen due

    def __init__(self, host: Host, parent: QObject) -> None:
        super().__init__(parent)
        self.clocks, self._presenter = host.clocks, host.system.presenter
        self._staff, self._public = Seat(host, Role("staff")), Seat(host, Role("public"))
        self.sittings: list[Sitting] = []
        self.schedule = Schedule()
        self.calls: list[Call] = []
        self.countdown: Countdown | None = None
        self._sounded: set[tuple[str, str, bool]] = set()
        timer = QTimer(self, interval=1000)
        timer.timeout.connect(self.tick)
        timer.timeout.connect(lambda: self.clocks.keep_saved(self.sittings))
        timer.start()
        self.follow()

    @property
    def chore(self) -> Chore | None:
        return self.clocks.chore(self.schedule, self.sittings)

    def follow(self) -> None:
        """The game has changed."""
        view = self._staff.snapshot().view
        self.sittings = list(self._presenter.sittings(view))
        self.schedule = self._presenter.schedule(view)
        self.tick()

    def tick(self) -> None:
        self.calls = self.clocks.calls(self.sittings)
        self.countdown = self.clocks.countdown(self.schedule, self.sittings)
        heard = {(call.sitting.key, call.cue.key, call.seconds <= 0) for call in self.calls}
        if heard - self._sounded:
            self._sounded |= heard
            QApplication.beep()
            self.called.emit()
        self.ticked.emit()

    def run(self, sittings: list[Sitting], running: bool) -> None:
        self.clocks.run(sittings, running, self.sittings, self.schedule)
        self.tick()

    def answer(self, call: Call, answer: Answer) -> None:
        self.clocks.answer(call, answer)
        self.tick()

    def set_timetable(self, slip: int, orders_lead: int) -> None:
        self.clocks.slip(slip)
        self.clocks.set_orders_lead(orders_lead)
        self.tick()

    def set_elapsed(self, sittings: list[Sitting], minutes: int) -> None:
        self.clocks.set_elapsed(sittings, minutes * 60)
        self.tick()

    def summons(self) -> str:
        """For the projector: it names tables, never units, roads or times."""
        if not self.calls:
            return ""
        return summons(self.calls, self._presenter.sittings(self._public.snapshot().view))

    def time(self, view: View) -> Time:
        """For the projector, by the view that it shows, which may be an earlier one."""
        schedule = self._presenter.schedule(view)
        lines = (line.partition(": ") for line in self._presenter.timetable(view))
        return Time(
            clocks.time_of_day(clocks.minute_now()),
            self.clocks.countdown(schedule, self._presenter.sittings(view)),
            (*self.clocks.hours(schedule), *((name, text) for name, _, text in lines)),
            self.summons(),
        )
