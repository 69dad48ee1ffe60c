"""Keeps staff windows off the projector's screen."""

import time

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QApplication, QWidget

_KINDS = (Qt.WindowType.Window, Qt.WindowType.Dialog, Qt.WindowType.Sheet, Qt.WindowType.Tool)
_FULL_SCREEN_MS, _BOUNCE_SECONDS = 400, 2


def bring_back(laptop: QScreen, projecting: bool) -> None:
    """Each staff window that is on no screen, or on another while the hall is watching."""
    for window in _staff_windows():
        if not _on_wayland():
            _move(window, laptop, projecting)
        elif projecting and window.screen() is not laptop:
            _summon(window, laptop)


def clear_behind_stage(laptop: QScreen) -> None:
    """Before the stage closes: Wayland may name no screen for a window that is hidden by it."""
    for window in _staff_windows() if _on_wayland() else ():
        _summon(window, laptop)


def _on_wayland() -> bool:
    return QGuiApplication.platformName().startswith("wayland")


def _staff_windows() -> list[QWidget]:
    from tunisgui.ui.projector.stage import Stage

    return [
        window
        for window in QApplication.topLevelWidgets()
        if window.windowType() in _KINDS and not isinstance(window, Stage)
        if window.isVisible() and not window.isMinimized()
    ]


def _summon(window: QWidget, laptop: QScreen) -> None:
    """Wayland neither tells nor sets a position. Only a full-screen window picks its screen."""
    state, now = window.windowState(), time.monotonic()
    recent = now - (window.property("summoned") or 0) < _BOUNCE_SECONDS
    # If leaving full screen took it straight back to the projector, this time it stays.
    bounced = recent and window.screen() is not laptop
    window.setProperty("summoned", now)
    window.setWindowState(Qt.WindowState.WindowNoState)
    window.windowHandle().setScreen(laptop)
    window.setWindowState(Qt.WindowState.WindowFullScreen)
    if not bounced and not state & Qt.WindowState.WindowFullScreen:
        QTimer.singleShot(_FULL_SCREEN_MS, window, lambda: window.setWindowState(state))


def _move(window: QWidget, laptop: QScreen, projecting: bool) -> None:
    centre, room = window.frameGeometry().center(), laptop.availableGeometry()
    behind = projecting and not laptop.geometry().contains(centre)
    if behind or QGuiApplication.screenAt(centre) is None:
        maximised = window.isMaximized()
        window.showNormal()
        window.resize(window.size().boundedTo(room.size()))
        window.move(room.topLeft())
        if maximised:
            window.showMaximized()
