"""Keeps the window and the projector painting while a command is on its way to the disk.

Keys and clicks queue meanwhile, in order, so that nothing can overtake the command.
"""

import gc
import threading
import time
from collections.abc import Callable

from PySide6.QtCore import QEventLoop, Qt
from PySide6.QtWidgets import QApplication

_FRAME_S = 0.012
_PATIENCE_S = 0.25
_painting = False


def mid_command() -> bool:
    """While this is true, a timer must leave the campaign and its file alone."""
    return _painting


def keep_painting() -> None:
    global _painting
    before, _painting = _painting, True
    try:
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
    finally:
        _painting = before


def wait_for(write: Callable[[], None]) -> None:
    """Run `write` on a thread, and raise here whatever it raises there."""
    errors: list[BaseException] = []

    def run() -> None:
        try:
            write()
        except BaseException as error:
            errors.append(error)

    thread, collecting = threading.Thread(target=run), gc.isenabled()
    gc.disable()  # or the collector might free a Qt object from the wrong thread
    thread.start()
    try:
        if not _paint_until_done(thread, _PATIENCE_S):
            QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
            _paint_until_done(thread, float("inf"))
            QApplication.restoreOverrideCursor()
    finally:
        thread.join()
        if collecting:
            gc.enable()
    if errors:
        raise errors[0]


def _paint_until_done(thread: threading.Thread, seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        thread.join(_FRAME_S)
        if not thread.is_alive():
            return True
        keep_painting()
    return False
