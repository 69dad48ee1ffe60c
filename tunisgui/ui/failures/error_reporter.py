"""What happens when the program meets an error of its own."""

import sys
import threading

from PySide6 import QtWidgets
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from tunisgui.ui.widgets import message

_TEXT = (
    "tunisgui met an error of its own.\n\n"
    "The campaign is safe: every command is saved before it is shown. Look at the log panel to see "
    "whether the last one was carried out. If the window looks wrong, close it and open the "
    "campaign again."
)


class ErrorReporter(QObject):
    """Logs every error that nothing else caught, on any thread, and tells the user."""

    _met = Signal(str, str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._logged: dict[str, str] = {}
        self._silenced: set[str] = set()
        # Queued, because a box cannot be opened from a thread or in the middle of a paint.
        self._met.connect(self._explain, Qt.ConnectionType.QueuedConnection)
        sys.excepthook = lambda kind, error, trace: self._note(error)
        threading.excepthook = lambda met: self._note(met.exc_value or met.exc_type())

    def _note(self, error: BaseException) -> None:
        from tunisgui import error_log

        # An error while painting comes back with every frame.
        if (details := error_log.details(error)) not in self._logged:
            self._logged[details] = error_log.record(error)
            print(details, end="", file=sys.stderr)
        self._met.emit(details, self._logged[details])

    def _explain(self, details: str, where: str) -> None:
        if details in self._silenced or self._window.findChild(QtWidgets.QMessageBox, "unexpected"):
            return
        box = message(self._window, "Something went wrong", f"{_TEXT}\n\n{where}")
        box.setObjectName("unexpected")
        box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        box.setDetailedText(details)
        box.setStandardButtons(box.StandardButton.Ok)
        box.setEscapeButton(box.StandardButton.Ok)
        enough = QtWidgets.QCheckBox("Do not show this error again", box)
        enough.toggled.connect(lambda: self._silenced.symmetric_difference_update({details}))
        box.setCheckBox(enough)
        box.open()
