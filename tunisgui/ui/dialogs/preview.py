"""What every import and paste shows before it takes anything."""

from PySide6.QtWidgets import QPlainTextEdit, QTableWidget, QTableWidgetItem

from tunisgui.engine.reading import Item, Reading
from tunisgui.ui.theme import colour
from tunisgui.ui.widgets import tip

_MOST_FINDINGS = 200


class PreviewTable(QTableWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Preview")
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.verticalHeader().setDefaultSectionSize(26)

    def say(self, row: int, index: int, item: Item | None) -> None:
        """What a line will do, or why it will not."""
        text = ("Fault: " * bool(item.faults) + item.said) if item else ""
        cell = QTableWidgetItem(text)
        cell.setFlags(cell.flags() & ~cell.flags().ItemIsEditable)
        cell.setToolTip(tip(text))
        if item and not item.result:
            cell.setForeground(colour("danger" if item.faults else "muted"))
        self.setItem(row, index, cell)


class Findings(QPlainTextEdit):
    def __init__(self, text: str = "") -> None:
        super().__init__(text)
        self.setAccessibleName("What was found")
        self.setReadOnly(True)
        self.setTabChangesFocus(True)
        self.setFixedHeight(116)

    def show_reading(self, reading: Reading, noun: str) -> None:
        lines = reading.findings(noun)
        more = [f"And {len(lines) - _MOST_FINDINGS} more."] * (len(lines) > _MOST_FINDINGS)
        self.setPlainText("\n".join([*lines[:_MOST_FINDINGS], *more]))
