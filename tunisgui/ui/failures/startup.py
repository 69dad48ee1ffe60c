"""Starts Qt, or says plainly why it cannot."""

import os
import sys

from PySide6.QtCore import QMessageLogContext, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from tunisgui.ui import gestures
from tunisgui.ui.failures.display import NO_DISPLAY


def application(*arguments: str) -> QApplication:
    app = QApplication.instance()
    if not isinstance(app, QApplication):
        qInstallMessageHandler(_while_starting)
        app = QApplication(["tunisgui", *arguments])
        qInstallMessageHandler(_without_offscreen_chatter)
    gestures.install(app)
    return app


def _while_starting(kind: QtMsgType, context: QMessageLogContext, text: str) -> None:
    """Qt aborts when it cannot reach the display. Leave first, with a plain message."""
    if kind == QtMsgType.QtFatalMsg:
        words = f"tunisgui: the display cannot be opened. {NO_DISPLAY}"
        print(words, file=sys.__stderr__, flush=True)
        os._exit(2)


def _without_offscreen_chatter(kind: QtMsgType, context: QMessageLogContext, text: str) -> None:
    if not text.startswith("This plugin does not support"):
        print(text, file=sys.stderr)
