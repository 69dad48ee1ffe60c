"""A page in a working window of its own, beside the map."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QTabBar, QWidget

from tunisgui.presentation.controls import Intent
from tunisgui.presentation.panels import Page
from tunisgui.ui.forms.sections import SectionList
from tunisgui.ui.forms.undo_keys import add_undo_keys
from tunisgui.ui.inputs import scrolling
from tunisgui.ui.map.board import Board
from tunisgui.ui.session import Session
from tunisgui.ui.widgets import Sheetlike, caption, column, holder, label, row, set_role


class PageWindow(Sheetlike):
    def __init__(self, session: Session, board: Board, page: Page, parent: QWidget) -> None:
        super().__init__(page.title, parent, (860 if page.window == "tabs" else 1120, 640))
        self._session, self._page = session, page
        self._panes = list(dict.fromkeys(s.pane for s in session.snapshot.sections(page.key)))
        self._keys: set[str] = set()
        self.answer, self.tabs = label("", "muted"), QTabBar()
        shown = 1 if page.window == "tabs" else len(self._panes)
        self._lists = [SectionList(session, board, self._give, wide=True) for _ in range(shown)]
        first, *others = self._lists
        if page.window == "tabs":
            self.setLayout(column(self._tab_row(), first, self.answer, margin=10))
        else:
            rest = (scrolling(holder(column(each, margin=10), "panel")) for each in others)
            panes = row(first, *rest, spacing=10)
            for index in range(shown):
                panes.setStretch(index, 1)
            self.setLayout(column(panes, self.answer, margin=10))
        session.changed.connect(self._fill)
        add_undo_keys(self, session, self.answer)
        self._fill()
        lines = (line for line in first.findChildren(QLineEdit) if line.isVisibleTo(self))
        next(lines, self).setFocus()

    def _tab_row(self) -> QWidget:
        self.tabs.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for pane in self._panes:
            self.tabs.addTab(caption(pane))
        if self._page.summary in self._panes:
            self.tabs.setCurrentIndex(self._panes.index(self._page.summary))
        self.tabs.currentChanged.connect(self._fill)
        for key in ("PgUp", "PgDown"):
            QShortcut(QKeySequence(key), self).activated.connect(self._next_tab)
        hint = "Page Down: the other side" if len(self._panes) > 1 else ""
        return holder(row(self.tabs, label(hint, "small", wrap=False), None))

    def _next_tab(self) -> None:
        self.tabs.setCurrentIndex((self.tabs.currentIndex() + 1) % self.tabs.count())

    def _fill(self) -> None:
        self.answer.clear()
        sections = self._session.snapshot.sections(self._page.key)
        panes = self._panes[max(0, self.tabs.currentIndex()) :]
        for shown, pane in zip(self._lists, panes, strict=False):
            shown.show_sections([section for section in sections if section.pane == pane])
        # Not a button's own shortcut, which acts late enough to catch the next tab's button.
        for key in {a.key for section in sections for a in section.actions if a.key} - self._keys:
            self._keys.add(key)
            QShortcut(QKeySequence(key), self).activated.connect(partial(self._press, key))

    def _press(self, key: str) -> None:
        any(shown.press(key) for shown in self._lists)

    def _give(self, command: Intent) -> None:
        self._session.give(command, quietly=True).then(self, self._answered)

    def _answered(self, refusal: str) -> None:
        set_role(self.answer, "danger")
        self.answer.setText(refusal)
