"""Runs the projector: what it shows, and which screen it is on."""

import contextlib
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from tunisgui.campaign import Campaign, host_of
from tunisgui.engine.roles import Role
from tunisgui.engine.view import View
from tunisgui.host.seat import Seat
from tunisgui.ui.projector import strays
from tunisgui.ui.projector.stage import MAP, NOTICE, Stage
from tunisgui.ui.projector.timekeeper import Timekeeper
from tunisgui.ui.threads import follow

# Above everything, so that a stray window goes behind it; and never given the focus, so that no
# dialog opens on it. X11 window managers keep to both only for a window that they do not manage.
_STAGE_FLAGS = (
    Qt.WindowType.Window
    | Qt.WindowType.FramelessWindowHint
    | Qt.WindowType.WindowStaysOnTopHint
    | Qt.WindowType.WindowDoesNotAcceptFocus
)
_LAG_MS = 60


def keep_awake() -> contextlib.AbstractContextManager[Any]:
    from wakepy import keep

    return keep.presenting(on_fail="pass")


class Projection(QObject):
    """It belongs to the window, so that it goes on whoever sits at the laptop."""

    changed = Signal()
    stranded = Signal()  # it is switched on, and has no screen

    def __init__(self, game: Campaign, laptop: QWidget) -> None:
        super().__init__(laptop)
        self._host = host = host_of(game)
        self._seat = Seat(host, Role("public"))
        self._seen = self._seat.snapshot()
        self._laptop = laptop
        self.timekeeper = Timekeeper(host, self)
        self.timekeeper.ticked.connect(self._show_time)
        self.page = str(host.metadata("page") or MAP)
        self.notice = str(host.metadata("notice") or "")
        follow(host, self, self._follow)
        self.close_up, self.blank = "", False
        self.on = self.awake = False
        self.held = False
        self.view = self._seen.view  # what the hall is being shown
        self.window: Stage | None = None
        self._stages: list[Stage] = []
        # Names, because Qt deletes a screen's object when it is unplugged.
        self._laptop_screen = ""
        self._wakefulness = contextlib.ExitStack()
        # The laptop paints first: both maps at once can stall it for a tenth of a second.
        self._lag = QTimer(self, singleShot=True, interval=_LAG_MS)
        self._lag.timeout.connect(self._show_view)
        self._animate = False
        self._settle = QTimer(self, singleShot=True, interval=0)
        self._settle.timeout.connect(self._place)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        for screen in app.screens():
            self._follow_screen(screen)
        app.screenAdded.connect(self._follow_screen)
        app.screenAdded.connect(self._screens_changed)
        app.screenRemoved.connect(self._screens_changed)
        app.primaryScreenChanged.connect(self._screens_changed)
        # The desktop, or a hand, may move a staff window at any time.
        self._watch = QTimer(self, interval=700)
        self._watch.timeout.connect(self._round_up)

    @property
    def lagging(self) -> bool:
        return self._lag.isActive() or self._seen is not self._seat.snapshot()

    def new_stage(self) -> Stage:
        """A picture that follows the projection until it is deleted."""
        if not self._stages and not self.held:
            self.view = self._seat.snapshot().view
        system = self._host.system
        stage = Stage(system.presenter, system.sides, self.view)
        stage.turn_to(self.page, self.notice, self.close_up, self.blank)
        self._stages.append(stage)
        self._show_time()
        stage.destroyed.connect(lambda: self._stages.remove(stage))
        return stage

    def _follow(self) -> None:
        earlier, self._seen = self._seen, self._seat.snapshot()
        self.timekeeper.follow()
        if self._seen is not earlier:
            self._catch_up(animate=self._seen.news_since(earlier) is not None)

    def _catch_up(self, animate: bool) -> None:
        if self._stages and not self.held and (view := self._seat.snapshot().view) != self.view:
            old, self.view = self.view, view
            if animate and self.page != NOTICE and self._progress(view) > self._progress(old):
                self.turn_to(MAP)  # or the hall would miss the moves
            self._animate = animate
            self._lag.start()

    def hold(self, held: bool) -> None:
        self.view = self.view if self._stages else self._seat.snapshot().view
        self.held = held
        self._catch_up(animate=True)
        self.changed.emit()

    def turn_to(self, page: str, close_up: str = "") -> None:
        self.page, self.close_up = page, close_up
        self._turn("page", page)

    def post(self, notice: str) -> None:
        self.notice = notice
        self._turn("notice", notice)

    def recolour(self) -> None:
        for stage in self._stages:
            stage.map.lay_out(afresh=True)

    def set_blank(self, blank: bool) -> None:
        self.blank = blank
        self._turn()

    def switch(self, on: bool) -> None:
        self.on = on
        if self.window is None:
            self._laptop_screen = self._laptop.screen().name()
        self.stay_awake(on)
        if on:
            self._watch.start()
        else:
            self._watch.stop()
        self._place()

    def stay_awake(self, wanted: bool) -> None:
        self._wakefulness.close()
        mode = self._wakefulness.enter_context(keep_awake()) if wanted else None
        self.awake = bool(mode and mode.active)

    def status(self) -> str:
        if not self.on:
            return ""
        sleepy = "" if self.awake else " This desktop would not keep the screens awake."
        if self.window is None:
            return f"Waiting for a second screen. On a mirrored one, use presentation mode.{sleepy}"
        return f"Showing on {self.window.screen().name()}.{sleepy}"

    def _progress(self, view: View) -> int:
        return sum(2 * rung.done + rung.now for rung in self._host.system.presenter.ladder(view))

    def _show_view(self) -> None:
        for stage in self._stages:
            stage.show_view(self.view, self._animate)
        self.changed.emit()

    def _show_time(self) -> None:
        if self._stages:
            # While held, the tables of a day that the hall has not seen must not show.
            page = self.timekeeper.page(self.view)
            for stage in self._stages:
                stage.show_time(page, self.timekeeper.summons())

    def _turn(self, key: str = "", value: str = "") -> None:
        for stage in self._stages:
            stage.turn_to(self.page, self.notice, self.close_up, self.blank)
        if key:
            self._host.remember_soon(key, value)
        self.changed.emit()

    def _follow_screen(self, screen: QScreen) -> None:
        # A new resolution, or a switch between mirroring and extending.
        screen.geometryChanged.connect(self._screens_changed)

    def _screens_changed(self, _: object) -> None:
        # At once, before the desktop can drop it over the staff window.
        self._close_window()
        self._settle.start()

    def _screens(self) -> tuple[QScreen, QScreen | None]:
        """The laptop's, and the projector's if there is one."""
        screens = QGuiApplication.screens()
        here = next((s for s in screens if s.name() == self._laptop_screen), self._laptop.screen())
        # X11 lists a mirror as a second screen, which overlaps the first.
        apart = (
            s for s in screens if s is not here and not s.geometry().intersects(here.geometry())
        )
        return here, next(apart, None)

    def _place(self) -> None:
        self._round_up()
        there = self._screens()[1]
        if not self.on or there is None:
            self._close_window()
            if self.on:
                self.stranded.emit()
        elif self.window is None:
            self.window = stage = self.new_stage()
            stage.setWindowFlags(_STAGE_FLAGS)
            on_x11 = QGuiApplication.platformName() == "xcb"
            stage.setWindowFlag(Qt.WindowType.X11BypassWindowManagerHint, on_x11)
            stage.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
            stage.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
            stage.setWindowTitle("tunisgui projector")
            stage.setScreen(there)
            stage.setGeometry(there.geometry())
            if on_x11:
                stage.show()
            else:
                stage.showFullScreen()
        self.changed.emit()

    def _round_up(self) -> None:
        here, there = self._screens()
        strays.bring_back(here, projecting=self.on and there is not None)

    def _close_window(self) -> None:
        if self.window is not None:
            strays.clear_behind_stage(self._screens()[0])
            self.window.hide()
            self.window.deleteLater()
            self.window = None
