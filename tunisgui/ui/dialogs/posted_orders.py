"""Takes the orders that a side has sent as text, and gives them as that side."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from tunisgui.engine.reading import Reading
from tunisgui.host.posted_orders import read_orders, sender
from tunisgui.ui.dialogs.paste import PasteDialog
from tunisgui.ui.inputs import choice
from tunisgui.ui.session import Session

_HINT = "Paste a side's message. The orders are given with the real dice, all or none."
_UNDATED = "There is no heading, so nothing shows which turn these were written for."


class PostedOrdersDialog(PasteDialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        sides = [(side.id, f"From {side.the}") for side in session.system.sides]
        self.side = choice("From", [("", "Choose the side"), *sides], "")
        super().__init__("Posted orders", _HINT, self._without_heading, session, parent)
        self.side.setFixedWidth(240)
        self.top.addWidget(self.side)
        self.top.setStretch(0, 1)
        self.side.currentIndexChanged.connect(self._refresh)

    def _read_text(self, text: str) -> tuple[Reading, str]:
        self.side.setEnabled(not (side := sender(text)))
        if side:
            with QSignalBlocker(self.side):
                self.side.setCurrentIndex(max(0, self.side.findData(side)))
        self._by = self.side.currentData()
        return super()._read_text(text)

    def _without_heading(self, text: str) -> Reading:
        if not text.strip():
            return Reading()
        if not self._by:
            return Reading(troubles=["There is no heading. Choose above whose orders these are."])
        reading = read_orders(self._session.host.journal, text, self._by)
        return reading._replace(notes=[_UNDATED, *reading.notes])
