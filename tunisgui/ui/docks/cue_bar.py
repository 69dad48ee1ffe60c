"""The most overdue cue and its answers, for whichever window staff are looking at."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QDialog, QPushButton, QWidget

from tunisgui.hall.clocks import Call
from tunisgui.ui.projector.timekeeper import Timekeeper
from tunisgui.ui.theme import STRIP_PX
from tunisgui.ui.widgets import ElidedLabel, Shelf, button, row


def answers(timekeeper: Timekeeper, call: Call) -> list[QPushButton]:
    done = "Arrived" if call.sitting.table else "Done"
    made: list[QPushButton] = [button(done, partial(timekeeper.answer, call, "arrived"))]
    if later := call.cue.later:
        wait = f"Wait {later.minute - call.cue.minute} to deploy"
        made.append(button(wait, partial(timekeeper.answer, call, "waiting")))
    return made


class CueBar(QWidget):
    """It is hidden while no cue is waiting. Its words are for staff alone."""

    raised = Signal(bool)

    def __init__(self, timekeeper: Timekeeper, parent: QWidget) -> None:
        super().__init__(parent)
        self._timekeeper = timekeeper
        self._shown: object = None
        self.setObjectName("cue")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setFixedHeight(STRIP_PX)
        self.text, self._shelf = ElidedLabel(), Shelf()
        layout = row(self.text, self._shelf)
        layout.setContentsMargins(12, 4, 8, 4)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        timekeeper.ticked.connect(self.refresh)
        parent.installEventFilter(self)
        self.refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowStateChange:
            self.refresh()
        return False

    def refresh(self) -> None:
        # A dialog fills the screen to show the players something.
        turned = isinstance(window := self.window(), QDialog) and window.isFullScreen()
        calls = [] if turned else self._timekeeper.calls
        self.raised.emit(bool(calls))
        self.setVisible(bool(calls))
        if not calls:
            return
        first = calls[0]
        self.text.set_full_text(f"{first}{f', and {len(calls) - 1} more' * (len(calls) > 1)}")
        if (shown := (first.sitting.key, first.cue)) != self._shown:
            self._shown, buttons = shown, answers(self._timekeeper, first)
            for each in buttons:
                each.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # a form is being typed below
            self._shelf.hold(row(*buttons))
