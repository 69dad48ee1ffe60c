"""Every run of the lab, as a table."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from tunisgui.lab.sweep import Finding

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
COLUMNS_EACH = 4


class Runs(QAbstractTableModel):
    def __init__(self, findings: Sequence[Finding], parent: QObject) -> None:
        super().__init__(parent)
        self._findings = findings
        self.head = ["Seed"]
        for finding in findings:
            summary, letter = finding.summary, f"{finding.name[0]}: " * (len(findings) > 1)
            names = ("Verdict", f"{summary.computer.turn_word.capitalize()}s")
            self.head += [
                letter + name for name in (*names, *(s.name for s in summary.system.sides))
            ]

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else min(finding.summary.runs for finding in self._findings)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.head)

    def headerData(self, section: int, way: Qt.Orientation, role: int = 0) -> object:
        across = way == Qt.Orientation.Horizontal
        return self.head[section] if across and role == Qt.ItemDataRole.DisplayRole else None

    def data(self, index: Index, role: int = 0) -> object:
        shown = role == Qt.ItemDataRole.DisplayRole
        return str(self._row(index.row())[index.column()]) if shown else None

    def rows(self) -> Iterator[Sequence[object]]:
        yield self.head
        yield from map(self._row, range(self.rowCount()))

    def _row(self, index: int) -> list[object]:
        cells = (cell for finding in self._findings for cell in finding.run(index))
        return [self._findings[0].experiment.seed + index, *cells]
