"""What happens when the program meets an error of its own."""

import sys
import traceback
from types import TracebackType

from PySide6.QtWidgets import QMessageBox, QWidget

from tunisgui.ui.widgets import message


def watch(window: QWidget) -> None:
    sys.excepthook = lambda *error: explain(window, *error)


def explain(
    window: QWidget, kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    # An error while painting would otherwise open a box for every frame.
    if window.findChild(QMessageBox, "unexpected"):
        return
    text = "tunisgui met an error of its own. The campaign is saved up to the last command."
    box = message(window, "Something went wrong", text)
    box.setObjectName("unexpected")
    box.setDetailedText("".join(traceback.format_exception(kind, error, trace)))
    box.open()
