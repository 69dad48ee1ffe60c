"""Puts the show on the projector's screen, and keeps staff windows off it."""

import contextlib
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from tunisgui.campaign import Campaign, host_of
from tunisgui.ui.projector import strays
from tunisgui.ui.projector.show import Show

if TYPE_CHECKING:
    from tunisgui.ui.projector.stage import Stage

# Above everything, so that a stray window goes behind it; and never given the focus, so that no
# dialog opens on it. X11 window managers keep to both only for a window that they do not manage.
_STAGE_FLAGS = (
    Qt.WindowType.Window
    | Qt.WindowType.FramelessWindowHint
    | Qt.WindowType.WindowStaysOnTopHint
    | Qt.WindowType.WindowDoesNotAcceptFocus
)


def keep_awake() -> contextlib.AbstractContextManager[Any]:
    from wakepy import keep

    return keep.presenting(on_fail="pass")


class Projection(Show):
    """It belongs to the window, so that it goes on whoever sits at the laptop."""

    stranded = Signal()  # it is switched on, and has no screen

    def __init__(self, game: Campaign, laptop: QWidget) -> None:
        super().__init__(host_of(game), laptop)
        self._laptop = laptop
        self.on = self.awake = False
        self.window: Stage | None = None
        # Names, because Qt deletes a screen's object when it is unplugged.
        self._laptop_screen = ""
        self._wakefulness = contextlib.ExitStack()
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
