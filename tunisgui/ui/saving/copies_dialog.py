"""Offers a campaign's automatic copies, and the sound steps of its own file."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QWidget

from tunisgui.storage.recovery import Survivor
from tunisgui.ui.widgets import Sheetlike, button, column, label, row


class CopiesDialog(Sheetlike):
    def __init__(
        self,
        reason: str,
        found: Sequence[Survivor],
        take: Callable[[Survivor], object],
        parent: QWidget,
    ) -> None:
        """`found` has the best first. No command is quoted, as a side may be watching."""
        super().__init__("Carry on from a copy", parent, (680, 440))
        self._found, self._take = found, take
        self.copies = QListWidget()
        self.copies.setAccessibleName("Copies")
        self.copies.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.copies.setSpacing(3)
        for each in found:
            self.copies.addItem(f"{each.when:%d %b, %H:%M}  ·  {each.progress}  ·  {each.kind}")
        self.detail = label("", "muted")
        self.copies.currentRowChanged.connect(self._describe)
        self.copies.setCurrentRow(0)
        go = button("Carry on from this one", self._go, "primary")
        go.setDefault(True)
        note = label("It is saved as a new campaign file. No file is changed or replaced.", "muted")
        buttons = row(None, go, button("Cancel", self.reject))
        self.setLayout(
            column(label(reason, "strong"), self.copies, self.detail, note, buttons, margin=12)
        )

    def _describe(self, index: int) -> None:
        chosen = self._found[index]
        lost = " ".join(line for line in chosen.lost if not line.startswith(" "))
        self.detail.setText(str(chosen.copy or lost or "No command is lost."))

    def _go(self) -> None:
        if self.isVisible():
            self.accept()
            self._take(self._found[self.copies.currentRow()])
