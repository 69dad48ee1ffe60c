"""Takes a list from a spreadsheet or a paste, with a preview and column matching."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QApplication, QPlainTextEdit, QTableWidget, QTableWidgetItem, QWidget

from tunisgui.core.editing.importing import Layout, Table, read_tables, tables_in
from tunisgui.core.editing.schema import spelt_out
from tunisgui.core.editing.spreadsheet import ENCODINGS, Spreadsheet, read_file, read_paste
from tunisgui.core.errors import FileError
from tunisgui.core.text import count
from tunisgui.ui.saving import files
from tunisgui.ui.widgets import Sheetlike, button, choice, column, label, row

Take = Callable[[list[dict[str, Any]]], object]
_PREVIEWED = 100


class Importer(Sheetlike):
    def __init__(
        self, title: str, layout: Layout, ways: Mapping[str, Take], parent: QWidget
    ) -> None:
        """Each of the `ways` is a button that takes the rows."""
        super().__init__(title, parent, (1100, 600))
        self._layout = layout
        self._file = Path()
        self._source = Spreadsheet([[]])
        self._tables: list[Table] = []
        self._rows: list[dict[str, Any]] = []
        browse, paste = (
            button("Choose a file…", self._browse),
            button("Paste (Ctrl+V)", self._paste),
        )
        paste.setShortcut("Ctrl+V")
        self._alphabet = choice("Alphabet", ENCODINGS.items())
        self._alphabet.setMinimumWidth(200)
        self._alphabet.activated.connect(self._respell)
        self.preview = QTableWidget()
        self.preview.setAccessibleName("Preview")
        self.preview.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.preview.setTabKeyNavigation(False)
        self.findings = QPlainTextEdit("Choose a CSV or XLSX file, or copy cells and paste them.")
        self.findings.setAccessibleName("What was found")
        self.findings.setReadOnly(True)
        self.findings.setFixedHeight(100)
        self.takes = [
            button(text, partial(self._take, way), "" if n else "primary")
            for n, (text, way) in enumerate(ways.items())
        ]
        hint = label("The list above each column says what it is taken for.", "muted", wrap=False)
        top = row(browse, paste, hint, None, self._alphabet)
        footer = row(None, *self.takes, button("Cancel", self.reject))
        self.setLayout(column(top, self.preview, self.findings, footer, margin=10))
        self._alphabet.hide()
        self._allow(False)

    def _browse(self) -> None:
        if path := files.ask_spreadsheet(self):
            self._file = path
            self._load(partial(read_file, path))

    def _respell(self) -> None:
        self._load(partial(read_file, self._file, self._alphabet.currentData()))

    def _paste(self) -> None:
        self._load(partial(read_paste, QApplication.clipboard().text()))

    def _load(self, read: Callable[[], Spreadsheet]) -> None:
        try:
            self._source, trouble = read(), ""
        except FileError as error:
            self._source, trouble = Spreadsheet([[]]), str(error)
        self._tables = tables_in(self._source, self._layout)
        self._alphabet.setCurrentIndex(self._alphabet.findData(self._source.encoding))
        self._alphabet.setVisible(bool(self._source.encoding))
        self._show()
        if trouble:
            self.findings.setPlainText(trouble)

    def _show(self) -> None:
        """Each sheet has a row of lists, then its own first rows."""
        preview, names = self.preview, [("", "Leave out")]
        # In full, since "entry.side" and "stands.tank" are more than a side and a tank.
        names += [(key, spelt_out(key.replace(".", ": "))) for key in self._layout.columns]
        preview.clear()
        preview.setColumnCount(max((len(table.matched) for table in self._tables), default=0))
        preview.setRowCount(sum(len(table.body[:_PREVIEWED]) + 1 for table in self._tables))
        captions: list[str] = []
        for number, table in enumerate(self._tables):
            if not number:
                preview.setHorizontalHeaderLabels([cell[:30] for cell in table.head.cells])
            for index, matched in enumerate(table.matched):
                box = choice(f"Column {index + 1}", names, matched)
                box.setMinimumWidth(box.fontMetrics().horizontalAdvance(box.currentText()) + 40)
                box.activated.connect(
                    lambda _, t=table, i=index, b=box: self._match(t, i, b.currentData())
                )
                preview.setCellWidget(len(captions), index, box)
            captions.append("")
            for line in table.body[:_PREVIEWED]:
                for index, cell in enumerate(line.cells):
                    preview.setItem(len(captions), index, QTableWidgetItem(cell[:200]))
                captions.append(line.where)
        preview.setVerticalHeaderLabels(captions)
        preview.resizeColumnsToContents()
        for index in range(preview.columnCount()):
            preview.setColumnWidth(index, max(104, min(220, preview.columnWidth(index))))
        self._read()

    def _match(self, table: Table, index: int, key: str) -> None:
        table.matched[index] = key  # empty means left out on purpose
        self._read()

    def _read(self) -> None:
        self._rows, notes, faults = read_tables(self._tables, self._layout)
        summary = (
            f"{count(len(faults), 'fault')} to mend first:"
            if faults
            else f"{count(len(self._rows), 'row')} read."
        )
        faults = [
            fault if fault.startswith(("row", "sheet")) else f"The list {fault}" for fault in faults
        ]
        lines = [summary, *faults[:200], *self._source.notes, *notes[:200]]
        self.findings.setPlainText("\n".join(lines))
        self._allow(not faults)

    def _allow(self, allowed: bool) -> None:
        for each in self.takes:
            each.setEnabled(allowed)

    def _take(self, way: Take) -> None:
        self.accept()
        way(self._rows)
