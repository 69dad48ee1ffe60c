"""A person at the scenario editor."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabBar

from tests.ui.user import User


class Author(User):
    def __init__(self, user):
        user.keys("Ctrl+D")
        editor = user.window.tool_windows.editor
        editor.resize(1280, 720)
        editor.activateWindow()
        user.qtbot.waitUntil(editor.isActiveWindow)
        super().__init__(editor, user.qtbot)

    @property
    def desk(self):
        return None

    @property
    def board(self):
        return self.window.map_page.canvas

    @property
    def doc(self):
        return self.window.draft.doc

    def at(self, x, y):
        return self.on_map(self.board.map.frame.at((x, y)))

    def page(self, title):
        tabs = self.window.tabs.findChild(QTabBar)
        index = next(n for n in range(tabs.count()) if tabs.tabText(n) == title)
        self.click(tabs, at=tabs.tabRect(index).center())

    def set(self, name, text):
        self.fill(name, text)
        self.keys("Return")

    def cell(self, table, row, heading):
        view = self.named(table)
        model = view.model()
        column = next(
            n for n in range(model.columnCount()) if model.headerData(n, Qt.Horizontal) == heading
        )
        view.scrollTo(model.index(row, column))
        return self.spot(view.viewport(), view.visualRect(model.index(row, column)).center())

    def type_cell(self, table, row, heading, text):
        self.click(self.cell(table, row, heading))
        self.keys("F2", "Ctrl+A")
        self.type(text)
        self.keys("Return")

    def checks(self):
        self.window.draft.check()
        return [self.window.checks.item(n).text() for n in range(self.window.checks.count())]

    def follow_check(self, words):
        listed = self.window.checks
        item = listed.item(next(n for n, text in enumerate(self.checks()) if words in text))
        listed.scrollToItem(item)
        self.click(listed.viewport(), at=listed.visualItemRect(item).center())
