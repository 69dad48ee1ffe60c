"""Runs the show: which moment of the game the hall sees, on which page, and for how long."""

from concurrent.futures import Future
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from tunisgui.engine.report import PUBLIC
from tunisgui.engine.roles import Role
from tunisgui.engine.view import View
from tunisgui.host.history import History
from tunisgui.host.host import Host
from tunisgui.host.seat import Seat
from tunisgui.presentation.running_order import CLOCK, MAP, REPLAY, Showing
from tunisgui.ui.projector.director import Director
from tunisgui.ui.projector.timekeeper import Timekeeper
from tunisgui.ui.threads import Job, follow

if TYPE_CHECKING:
    from tunisgui.presentation.show import Programme
    from tunisgui.ui.projector.stage import Stage

PACES = {"Brisk": 500, "Steady": 1500, "Slow": 3000}  # milliseconds for a pulse
_LAG_MS, _BEAT_MS = 60, 250
_LINGER_S, _REPLAY_PAUSE_S = 4, 2.5
_MOST_WAITING = 12  # further behind than this, the hall would be watching the past


class Show(QObject):
    changed = Signal()

    def __init__(self, host: Host, parent: QObject) -> None:
        super().__init__(parent)
        self._host, self._presenter = host, host.system.presenter
        self._seat = Seat(host, Role("public"))
        self._seen = self._first = self._seat.snapshot()
        self.timekeeper = Timekeeper(host, self)
        self.timekeeper.ticked.connect(self._show_time)
        self.notice = str(host.metadata("notice") or "")
        pace = str(host.metadata("pace"))
        self.pace = pace if pace in PACES else "Steady"
        self.close_up, self.blank, self.held = "", False, False
        self._director = Director(str(host.metadata("page") or ""))
        self._stages: list[Stage] = []
        self._waiting: list[View] = []  # later views, until the hall has seen this one
        self._rested = 0.0  # seconds since the view last changed, or its counters stopped
        self._animate = False
        self._replay: list[tuple[View, bool]] | None = None  # and whether it opens a turn
        self._loading: Job | None = None
        follow(host, self, self._follow)
        # The laptop paints first: both maps at once can stall it for a tenth of a second.
        self._lag = QTimer(self, singleShot=True, interval=_LAG_MS)
        self._lag.timeout.connect(self._show_view)
        self._beat = QTimer(self, interval=_BEAT_MS)
        self._beat.timeout.connect(lambda: self.wait(_BEAT_MS / 1000))

    # These three are first worked out when they are wanted, which is after the laptop's map is up.

    @cached_property
    def view(self) -> View:
        """What the hall is being shown."""
        return self._first.view

    @cached_property
    def page(self) -> str:
        self._follow_clocks()
        return self._director.page

    @cached_property
    def _programme(self) -> "Programme":
        return self._presenter.programme(self.view)

    @property
    def lagging(self) -> bool:
        return self._lag.isActive() or self._seen is not self._seat.snapshot()

    @property
    def chosen(self) -> str:
        """The page that staff turned to, if the day has not turned it since."""
        return self._director.chosen

    @property
    def behind(self) -> bool:
        return bool(self._waiting)

    def new_stage(self) -> "Stage":
        """A picture that follows the show until it is deleted."""
        from tunisgui.ui.projector.stage import Stage

        stage = Stage(self._presenter, self._host.system.sides, self.view)
        stage.map.motion.clock.setDuration(PACES[self.pace])
        self._stages.append(stage)
        stage.destroyed.connect(lambda: self._stages.remove(stage))
        self._beat.start()
        stage.show_time(self.timekeeper.time(self.view))
        stage.turn_to(self.page, self.notice, self.close_up, self.blank)
        return stage

    def hold(self, held: bool) -> None:
        self.held = held
        self._waiting = []
        self._catch_up(animate=True)
        self.changed.emit()

    def turn_to(self, page: str, close_up: str = "") -> None:
        """With no page, the day turns them again."""
        self._director.chosen, self.close_up = page, close_up
        self._host.remember_soon("page", page)
        self._turn()

    def post(self, notice: str) -> None:
        self.notice = notice
        self._host.remember_soon("notice", notice)
        self._turn()

    def set_pace(self, pace: str) -> None:
        self.pace = pace
        self._host.remember_soon("pace", pace)
        for stage in self._stages:
            stage.map.motion.clock.setDuration(PACES[pace])

    def set_blank(self, blank: bool) -> None:
        self.blank = blank
        self._turn()

    def recolour(self) -> None:
        for stage in self._stages:
            stage.map.lay_out(afresh=True)

    def wait(self, seconds: float) -> None:
        """So much time has passed. It does not count while counters move, or staff hold."""
        if not self._stages:
            self._beat.stop()
        if self._moving or self.held or self._host.closed:
            return
        self._rested += seconds
        if self._waiting:
            if not self._busy:
                self._take(self._waiting.pop(0), animate=True)
        elif self.page == REPLAY:
            self._go_on_replaying()
        else:
            self._director.wait(seconds)
            self._turn_if_due()

    @property
    def _moving(self) -> bool:
        return self._lag.isActive() or any(stage.map.motion.running for stage in self._stages)

    @property
    def _busy(self) -> bool:
        """Whether a hall that is watching has yet to see all of this view."""
        watched = [s for s in self._stages if s.isVisible() and s.map.motion.enabled]
        if not watched or self.page == REPLAY:
            return False
        return self._moving or (watched[0].programme.linger and self._rested < _LINGER_S)

    def _follow(self) -> None:
        earlier, self._seen = self._seen, self._seat.snapshot()
        self.timekeeper.follow()
        if self._seen is not earlier:
            self._catch_up(animate=self._seen.news_since(earlier) is not None)

    def _catch_up(self, animate: bool) -> None:
        view = self._seat.snapshot().view
        if self.held or view == (self._waiting[-1] if self._waiting else self.view):
            return
        if animate and (self._busy or self._waiting) and len(self._waiting) < _MOST_WAITING:
            self._waiting.append(view)
            self.changed.emit()
        else:
            self._waiting = []
            self._take(view, animate)

    def _take(self, view: View, animate: bool) -> None:
        self.view, self._animate, self._rested = view, animate, 0
        self._lag.start()

    def _show_view(self) -> None:
        self._end_replay()
        self._direct()
        self._turn()
        for stage in self._stages:
            stage.show_view(self.view, self._animate)
        self._show_time()

    def _direct(self) -> None:
        self._programme = self._presenter.programme(self.view)
        self._follow_clocks()

    def _follow_clocks(self) -> None:
        """Once play has started the map is up, and for its last minutes, the time."""
        order, chosen = self._programme.order, self.chosen
        clocks, schedule = self._host.clocks, self._presenter.schedule(self.view)
        sittings = self._presenter.sittings(self.view)
        if schedule.awaiting == "results" and clocks.started(sittings):
            left = clocks.countdown(schedule, sittings)
            ending = left is not None and left.urgent
            order = (Showing(CLOCK, 20), Showing(MAP, 10)) if ending else (Showing(MAP),)
        self._director.follow((self._programme.moment, order), order)
        if chosen and not self.chosen:
            self.close_up = ""
            self._host.remember_soon("page", "")

    def _show_time(self) -> None:
        if self._stages:
            # While held, the tables of a day that the hall has not seen must not show.
            time = self.timekeeper.time(self.view)
            for stage in self._stages:
                stage.show_time(time)
        if not (self.held or self._moving):
            self._follow_clocks()
            self._turn_if_due()

    def _turn_if_due(self) -> None:
        if self._director.page != self.page:
            self._turn()

    def _turn(self) -> None:
        was, self.page = self.page, self._director.page
        for stage in self._stages:
            stage.turn_to(self.page, self.notice, self.close_up, self.blank)
            if was == REPLAY != self.page:
                stage.show_view(self.view, animate=False)
        if self.page != REPLAY:
            self._end_replay()
        self.changed.emit()

    def _go_on_replaying(self) -> None:
        if self._replay is None:
            host = self._host
            self._loading = self._loading or Job(
                self, lambda _: History(host, PUBLIC).film(), self._loaded
            )
        elif self._rested < _REPLAY_PAUSE_S:
            return
        elif self._replay:
            (view, afresh), self._rested = self._replay.pop(0), 0
            for stage in self._stages:
                stage.show_view(view, animate=bool(self._replay), afresh=afresh)
        else:
            self._end_replay()
            if not self.chosen:
                self._director.go_on()
                self._turn()

    def _loaded(self, film: Future[list[list[View]]]) -> None:
        [opening], *turns = film.result()
        self._replay = [(view, view is turn[0]) for turn in turns for view in turn]
        self._rested = _REPLAY_PAUSE_S
        for stage in self._stages:
            stage.show_view(opening, animate=False)

    def _end_replay(self) -> None:
        if self._loading:
            self._loading.cancel()
        self._replay = self._loading = None
