"""Everything that the audience has been told, with each rule one click away."""

import re

from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QFont, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QFrame, QLineEdit, QTextBrowser, QWidget

from tunisgui.engine.report import Line, LogEntry
from tunisgui.engine.text import fold
from tunisgui.ui.session import Session
from tunisgui.ui.theme import colour
from tunisgui.ui.widgets import column

_MOST_LINES = 600
_INKS = {"warning": "warning", "override": "danger"}


class LogText(QWidget):
    rule_wanted = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._shown: list[LogEntry] = []
        self.search = QLineEdit()
        self.search.setAccessibleName("Search the log")
        self.search.setPlaceholderText("Search the whole log")
        self.search.setClearButtonEnabled(True)
        self.search.textChanged.connect(self._search)
        self.text = QTextBrowser()
        self.text.setAccessibleName("Log")
        self.text.setFrameShape(QFrame.Shape.NoFrame)
        self.text.setOpenLinks(False)
        self.text.setPlaceholderText("Nothing has happened yet.")
        self.text.document().setMaximumBlockCount(_MOST_LINES)
        bar = self.text.verticalScrollBar()
        bar.rangeChanged.connect(lambda _, end: bar.setValue(end))
        self.text.anchorClicked.connect(self._follow)
        self.setLayout(column(self.text, self.search, margin=4, spacing=4))

    def refresh(self) -> None:
        log, wanted = list(self.session.snapshot.log), fold(self.search.text())
        if log[: len(self._shown)] != self._shown:
            self._shown = []
        if not self._shown:
            self.text.clear()
        lines = [
            (entry.turn, line)
            for entry in log[len(self._shown) :]
            for line in entry.report.lines
            if not wanted or f" {wanted}" in f" {fold(str(line))}"
        ]
        cursor = QTextCursor(self.text.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.beginEditBlock()
        for turn, line in lines[-_MOST_LINES:]:
            self._write(cursor, line, f"{turn}: " if wanted else "")
        cursor.endEditBlock()
        self._shown = log
        self.text.moveCursor(QTextCursor.MoveOperation.End)

    def _search(self) -> None:
        self._shown = []
        self.refresh()

    def _follow(self, link: QUrl) -> None:
        self.rule_wanted.emit(link.fragment())

    @staticmethod
    def _write(cursor: QTextCursor, line: Line, lead: str) -> None:
        block, style = QTextBlockFormat(), QTextCharFormat()
        block.setTopMargin(5 if line.tone == "headline" else 1)
        style.setForeground(colour(_INKS.get(line.tone, "text")))
        style.setFontWeight(
            QFont.Weight.DemiBold if line.tone == "headline" else QFont.Weight.Normal
        )
        if not cursor.atStart():
            cursor.insertBlock(block)
        cursor.insertText(re.sub(r"\s+", " ", lead + str(line._replace(rule=""))), style)
        if line.rule:
            cursor.insertText(" ", style)
            style.setAnchor(True)
            style.setAnchorHref(f"#{line.rule}")
            style.setFontUnderline(True)
            style.setForeground(colour("accent"))
            cursor.insertText(line.rule, style)
