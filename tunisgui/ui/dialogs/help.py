"""The rules, the controls and the commands, as searchable offline help."""

import re
from typing import NamedTuple

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QLineEdit, QListWidget, QTextBrowser, QTextEdit, QWidget

from tunisgui.engine.text import keyword
from tunisgui.storage.bundled import bundled
from tunisgui.systems.base.system import AnySystem
from tunisgui.ui.theme import colour
from tunisgui.ui.widgets import WorkingWindow, column, row


class Topic(NamedTuple):
    title: str
    markdown: str
    file: str = ""


def topics(system: AnySystem) -> list[Topic]:
    """Each `##` section of the help pages, then the system's commands."""
    found = []
    for page in (
        *system.help_pages,
        system.name,
        "window",
        "phones",
        "post",
        "solo",
        "editor",
        "spreadsheets",
    ):
        path = bundled("resources", "help", f"{page}.md")
        text = system.help_text(path.read_text("utf-8")) if path.is_file() else ""
        sections = re.split(r"^(?=## )", text, flags=re.M)[1:]
        found += [Topic(section.partition("\n")[0][3:], section, path.name) for section in sections]
    lines = [
        f"- `{form.usage}`  \n  {form.help}.{' Staff only.' * form.staff_only}"
        for form in system.grammar.forms
    ]
    intro = "## Commands\nParts in `[ ]` may be left out. `undo` and `redo` are commands too.\n"
    return [*found, Topic("Commands", "\n".join([intro, *lines]))]


class Help(WorkingWindow):
    def __init__(self, system: AnySystem, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Rules and help")
        self.resize(860, 560)
        self.system, self._topics = system, topics(system)
        self.search = QLineEdit()
        self.search.setAccessibleName("Search the help")
        self.search.setPlaceholderText("Search: weather, retreat, T17…")
        self.search.setClearButtonEnabled(True)
        self.search.textChanged.connect(self._filter)
        self.titles = QListWidget()
        self.titles.setAccessibleName("Topics")
        self.titles.addItems([topic.title for topic in self._topics])
        self.titles.currentRowChanged.connect(self._show)
        for widget in (self.search, self.titles):
            widget.setFixedWidth(240)
        self.page = QTextBrowser()
        self.page.setAccessibleName("Help text")
        self.page.setOpenLinks(False)
        self.page.anchorClicked.connect(self._follow)
        self.page.document().setDocumentMargin(16)
        self.setLayout(row(column(self.search, self.titles), self.page, margin=8, spacing=8))
        self.titles.setCurrentRow(0)

    def show_topic(self, start: str = "") -> None:
        """Open at the topic whose title starts with a word, such as a rule's number."""
        self.search.clear()
        for index, topic in enumerate(self._topics):
            if start in topic.title.split()[:1]:
                self.titles.setCurrentRow(index)
        self.show()
        self.raise_()
        self.activateWindow()
        self.search.setFocus(Qt.FocusReason.OtherFocusReason)

    def _follow(self, link: QUrl) -> None:
        """A link names a page, a topic after `#`, or both."""
        file = link.path() or self._topics[self.titles.currentRow()].file
        wanted = keyword(link.fragment())
        self.search.clear()
        for index, topic in enumerate(self._topics):
            if topic.file == file and wanted in ("", keyword(topic.title)):
                self.titles.setCurrentRow(index)
                return

    def _filter(self) -> None:
        words = keyword(self.search.text()).split()
        ranked = []
        for index, topic in enumerate(self._topics):
            text, title = f" {keyword(topic.markdown)}", keyword(topic.title).split()
            fits = all(f" {word}" in text for word in words)
            self.titles.setRowHidden(index, not fits)
            if fits:
                ranked.append((-sum(word in title for word in words), index))
        self.titles.setCurrentRow(min(ranked)[1] if ranked else -1)
        self._show(self.titles.currentRow())

    def _show(self, index: int) -> None:
        self.page.setMarkdown(self._topics[index].markdown if index >= 0 else "Nothing matches.")
        marks = []
        for word in self.search.text().split():
            cursor = QTextCursor(self.page.document())
            while not (cursor := self.page.document().find(word, cursor)).isNull():
                mark = QTextEdit.ExtraSelection()
                mark.cursor = cursor
                mark.format.setBackground(colour("lit", 130))
                marks.append(mark)
        self.page.setExtraSelections(marks)
