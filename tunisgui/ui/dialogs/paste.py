"""Takes many lines at once, all or none, after showing what each will do."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QTableWidgetItem, QWidget

from tunisgui.engine.errors import FileError
from tunisgui.engine.reading import Reading
from tunisgui.host.posted_orders import read_orders, sender
from tunisgui.scenario.importing.spreadsheet import read_lines
from tunisgui.ui.dialogs.preview import Findings, PreviewTable
from tunisgui.ui.saving import files
from tunisgui.ui.session import Session
from tunisgui.ui.widgets import Sheetlike, button, column, label, row

_TYPING_PAUSE_MS = 250
_WRAPPED_ROWS = 200


class PasteDialog(Sheetlike):
    def __init__(
        self,
        title: str,
        hint: str,
        read: Callable[[str], Reading],
        session: Session,
        parent: QWidget,
        *,
        by: str = "",
        text: str = "",
    ) -> None:
        """`read` turns the text into commands, which are given `by` a side if one is named.

        Posted orders are read as their heading says, in whichever box they are pasted.
        """
        super().__init__(title, parent, (1040, 580))
        self._read, self._session, self._by = read, session, by
        self._giver = by  # of the text as it stands
        self._reading, self._file_notes = Reading(), tuple[str, ...]()
        self.text = QPlainTextEdit(text or QApplication.clipboard().text())
        self.text.setAccessibleName(title)
        self.text.setTabChangesFocus(True)
        self.text.setTabStopDistance(32)
        self.text.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.preview, self.findings = PreviewTable(), Findings()
        self.preview.setEditTriggers(PreviewTable.EditTrigger.NoEditTriggers)
        self.preview.setColumnCount(2)
        self.preview.setHorizontalHeaderLabels(["As written", "What it will do"])
        self.preview.setColumnWidth(0, 170)
        self.preview.horizontalHeader().setStretchLastSection(True)
        self.preview.setWordWrap(True)
        self.preview.horizontalHeader().sectionResized.connect(
            self._fit_rows, Qt.ConnectionType.QueuedConnection
        )
        self.preview.cellClicked.connect(self._go_to)
        self.go = button("Take these lines (Ctrl+Enter)", self._take, "primary")
        self.go.setShortcut("Ctrl+Return")
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._refresh)
        self.text.textChanged.connect(self._typed)
        both = row(self.text, self.preview)
        both.setStretch(0, 1)
        both.setStretch(1, 2)
        footer = row(
            button("Choose a file…", self._browse), None, self.go, button("Close", self.reject)
        )
        self.top = row(label(hint, "muted"))
        self.setLayout(column(self.top, both, self.findings, footer, margin=10))
        self._refresh()

    def _typed(self) -> None:
        self.go.setEnabled(True)  # the last fault may just have been mended
        self._pause.start()

    def _browse(self) -> None:
        if path := files.ask_spreadsheet(self):
            try:
                text, self._file_notes = read_lines(path)
            except FileError as error:
                self.findings.setPlainText(str(error))
                return
            self.text.setPlainText(text)
            self._refresh()

    def _read_text(self, text: str) -> tuple[Reading, str]:
        """With the side that gives it, if any."""
        session = self._session
        if not (side := sender(text)):
            return self._read(text), self._by
        known = side in session.system.audiences
        side = self._by or (side if session.is_staff and known else session.audience)
        return read_orders(session.host.journal, text, side), side

    def _refresh(self) -> None:
        self._pause.stop()
        reading, self._giver = self._read_text(self.text.toPlainText())
        reading = reading.tried(partial(self._session.rehearse, by=self._giver))
        self._reading = reading._replace(notes=[*self._file_notes, *reading.notes])
        self.preview.setRowCount(len(reading.items))
        self.preview.setVerticalHeaderLabels([item.place for item in reading.items])
        for index, item in enumerate(reading.items):
            self.preview.setItem(index, 0, QTableWidgetItem(item.text[:200].replace("\t", "  ")))
            self.preview.say(index, 1, item)
        self._fit_rows()
        self.findings.show_reading(self._reading, "line")
        self.go.setEnabled(reading.ready)

    def _fit_rows(self) -> None:
        for index in range(min(self.preview.rowCount(), _WRAPPED_ROWS)):
            self.preview.resizeRowToContents(index)

    def _go_to(self, index: int) -> None:
        """Puts the cursor on that line of the text."""
        number = int(self._reading.items[index].where.rpartition(" ")[2])
        cursor = QTextCursor(self.text.document().findBlockByNumber(number - 1))
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock)
        self.text.setTextCursor(cursor)
        self.text.setFocus()

    def _take(self) -> None:
        self._refresh()  # another seat may have moved the game on
        if self._reading.ready:
            lines = self._reading.results
            self._session.enter(*lines, by=self._giver, quietly=True).then(self, self._taken)

    def _taken(self, refusal: str) -> None:
        if refusal:
            self.findings.setPlainText(f"Nothing was taken: {refusal}")
        else:
            self.accept()
