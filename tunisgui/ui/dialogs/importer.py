"""Draws an import: its columns, what each row will be, and the questions that are open."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox, QTableWidgetItem, QWidget

from tunisgui.engine.errors import FileError
from tunisgui.engine.reading import Reading
from tunisgui.engine.text import count
from tunisgui.scenario.editing.schema import spelt_out
from tunisgui.scenario.importing.headings import TITLE_ROWS, HeadedSheet
from tunisgui.scenario.importing.importer import Doubt, Import
from tunisgui.scenario.importing.layouts import Layout, Row
from tunisgui.scenario.importing.spreadsheet import Spreadsheet, read_file, read_paste
from tunisgui.storage.textfile import ALPHABETS
from tunisgui.ui.dialogs.preview import Findings, PreviewTable
from tunisgui.ui.inputs import choice, scrolling, widened
from tunisgui.ui.saving import files
from tunisgui.ui.session import Reply
from tunisgui.ui.widgets import Sheetlike, Shelf, button, column, heading, holder, label, row

Take = Callable[[list[Row], bool], Reply]  # the rows, and whether to add them
_MOST_ROWS, _MOST_QUESTIONS = 2_100, 40


class Importer(Sheetlike):
    def __init__(
        self,
        title: str,
        layout: Layout,
        take: Take,
        parent: QWidget,
        *,
        verb: str = "Replace the table",
        rehearse: Callable[[list[Row]], list[str]] | None = None,
    ) -> None:
        """`rehearse` says what the rules would say to each row."""
        super().__init__(title, parent, (1220, 640))
        self._layout, self._take_rows, self._verb, self._rehearse = layout, take, verb, rehearse
        self._file, self._reading = Path(), Reading()
        self._job = Import(Spreadsheet([[]]), layout)
        self._asked: dict[Doubt, str] = {}
        browse, paste = (
            button("Choose a file…", self._browse),
            button("Paste (Ctrl+V)", self._paste),
        )
        paste.setShortcut("Ctrl+V")
        self._alphabet = widened(choice("Alphabet", ALPHABETS.items()))
        self._alphabet.activated.connect(self._respell)
        self._sheet, self._headings = choice("Sheet", ()), choice("Headings", ())
        self._sheet.setMinimumWidth(160)
        self._sheet.activated.connect(self._show)
        self._headings.activated.connect(self._set_headings)
        self._used = QCheckBox("Import this sheet")
        self._used.clicked.connect(self._use)
        self.preview = PreviewTable()
        self.preview.itemChanged.connect(self._edit)
        self._questions = Shelf()
        self._side = scrolling(holder(column(self._questions, None, margin=4), "panel"))
        self._side.setFixedWidth(250)
        self.findings = Findings("Choose a CSV or XLSX file, or copy cells and paste them.")
        self._adding = QCheckBox(f"Keep the {count(len(layout.existing), 'row')} already there")
        self._adding.clicked.connect(self._read)
        self.take = button(verb, self._take, "primary")
        top = row(browse, paste, self._sheet, self._used, self._headings, None, self._alphabet)
        hint = label("Double-click a cell to mend it.", "muted")
        skip = button("Leave out or put back the row", self._skip)
        footer = row(skip, hint, self._adding, self.take, button("Cancel", self.reject))
        footer.setStretch(1, 1)
        self.setLayout(column(top, row(self.preview, self._side), self.findings, footer, margin=10))
        for each in (self._alphabet, self._sheet, self._used, self._headings, self._side):
            each.hide()
        self._adding.setVisible(bool(layout.existing))
        self.take.setEnabled(False)

    @property
    def _table(self) -> HeadedSheet | None:
        return self._job.tables[self._sheet.currentIndex()] if self._job.tables else None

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
            source, trouble = read(), ""
        except FileError as error:
            source, trouble = Spreadsheet([[]]), str(error)
        self._job = Import(source, self._layout)
        tables = self._job.tables
        self._alphabet.setCurrentIndex(self._alphabet.findData(source.alphabet))
        self._alphabet.setVisible(bool(source.alphabet))
        self._sheet.clear()
        self._sheet.addItems([f"Sheet: {table.sheet.title}" for table in tables])
        self._sheet.setCurrentIndex(next((n for n, table in enumerate(tables) if table.used), 0))
        for each in (self._sheet, self._used):
            each.setVisible(len(tables) > 1 or not all(table.used for table in tables))
        self._headings.setVisible(bool(tables))
        self._show()
        if trouble:
            self.findings.setPlainText(trouble)

    def _show(self) -> None:
        """The chosen sheet: a row of lists that say what each column is taken for, then its own."""
        preview, table = self.preview, self._table
        preview.blockSignals(True)
        for old in preview.findChildren(QComboBox):
            old.hide()  # Qt deletes them only later
        preview.setRowCount(0)
        preview.setColumnCount(0)
        if table:
            self._offer_headings(table)
            self._used.setChecked(table.used)
            lines = table.body[:_MOST_ROWS]
            preview.setColumnCount(max(len(x.cells) for x in (table.head, *lines)) + 1)
            preview.setRowCount(len(lines) + 1)
            titles = (cell[:30] or f"Column {n}" for n, cell in enumerate(table.head.cells, 1))
            preview.setHorizontalHeaderLabels(["What it will be", *titles])
            preview.setVerticalHeaderLabels(["", *(x.where.rpartition(", ")[2] for x in lines)])
            preview.setRowHeight(0, 32)
            for number, line in enumerate(lines, 1):
                for index, cell in enumerate(line.cells, 1):
                    preview.setItem(number, index, QTableWidgetItem(cell))
            preview.resizeColumnsToContents()
            preview.setColumnWidth(0, min(400, self.width() // 3))
            self._offer_columns(table)
        preview.blockSignals(False)
        self._read()

    def _offer_headings(self, table: HeadedSheet) -> None:
        self._headings.clear()
        self._headings.addItem("No row holds headings", None)
        for index, line in enumerate(table.sheet.lines[:TITLE_ROWS]):
            self._headings.addItem(f"Headings in {line.where.rpartition(', ')[2]}", index)
        self._headings.setCurrentIndex(0 if table.head_index is None else table.head_index + 1)
        widened(self._headings)

    def _offer_columns(self, table: HeadedSheet) -> None:
        # In full, since "entry.side" and "stands.tank" are more than a side and a tank.
        names = [(key, spelt_out(key.replace(".", ": "))) for key in self._layout.columns]
        for index, matched in enumerate(table.matched):
            unknown = [(None, "Unknown")] * (matched is None)
            box = choice(f"Column {index + 1}", [*unknown, ("", "Leave out"), *names], matched)
            box.view().setMinimumWidth(box.view().sizeHintForColumn(0) + 24)
            box.activated.connect(partial(self._match, table, index, box))
            self.preview.setCellWidget(0, index + 1, box)
            least = box.fontMetrics().horizontalAdvance(box.currentText()) + 44
            width = min(180, self.preview.columnWidth(index + 1))
            self.preview.setColumnWidth(index + 1, max(96, least, width))

    def _match(self, table: HeadedSheet, index: int, box: QComboBox, _: int) -> None:
        table.matched[index] = box.currentData()
        self._read()

    def _set_headings(self) -> None:
        if table := self._table:
            table.set_headings(self._headings.currentData())
            self._show()

    def _use(self, used: bool) -> None:
        if table := self._table:
            table.used = used
            self._read()

    def _edit(self, cell: QTableWidgetItem) -> None:
        if (table := self._table) and cell.row() and cell.column():
            table.edit(cell.row() - 1, cell.column() - 1, cell.text())
            self._read()

    def _skip(self) -> None:
        body = self._table.body if self._table else []
        rows = {index.row() for index in self.preview.selectedIndexes()} - {0}
        self._job.skipped ^= {body[number - 1].where for number in rows}
        self._read()

    def _read(self) -> None:
        self._job.adding = self._adding.isChecked()
        reading = self._job.read()
        if self._rehearse and not reading.troubles:
            reading = reading.tried(self._rehearse)
        self._reading, items = reading, {item.where: item for item in reading.items}
        self.preview.blockSignals(True)
        for number, line in enumerate(self._table.body[:_MOST_ROWS] if self._table else (), 1):
            self.preview.say(number, 0, items.get(line.where))
        self.preview.blockSignals(False)
        self.findings.show_reading(reading, "row")
        self.take.setText("Add to the table" if self._job.adding else self._verb)
        self.take.setEnabled(reading.ready)
        self._ask()

    def _ask(self) -> None:
        job = self._job
        # A missing column that has a default need not be answered, so it comes last.
        questions = sorted(
            job.questions, key=lambda q: not q.word and q.column in job.layout.absent
        )
        asked = {q: job.asking(q) for q in questions[:_MOST_QUESTIONS]}
        if asked == self._asked and job.answers:
            return  # made afresh, they would lose the focus
        self._asked = asked
        fields: list[QWidget] = [heading("Say once for all its rows")]
        for question, words in asked.items():
            answer = job.answers.get(question, "")
            box = choice(words, [("", "Choose…"), *job.options(question).items()], answer)
            if question.column not in self._layout.choices:
                box.setEditable(True)
                box.setItemText(0, "")
                box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
                if typed := box.lineEdit():
                    typed.editingFinished.connect(partial(self._answer, question, box))
                if answer and box.findData(answer) < 0:
                    box.setEditText(answer)
            box.activated.connect(partial(self._answer, question, box))
            fields += [label(words), box]
        self._questions.hold(column(*fields, spacing=3))
        self._side.setVisible(bool(asked))

    def _answer(self, question: Doubt, box: QComboBox, _: int = 0) -> None:
        text = box.currentText().strip()
        answer = box.itemData(index) if (index := box.findText(text)) >= 0 else text
        if answer != self._job.answers.get(question, ""):
            self._job.answer(*question, answer)
            self._read()

    def _take(self) -> None:
        self._take_rows(self._reading.results, self._job.adding).then(self, self._taken)

    def _taken(self, refusal: str) -> None:
        if refusal:
            self.findings.setPlainText(f"Nothing was taken: {refusal}")
        else:
            self.accept()
