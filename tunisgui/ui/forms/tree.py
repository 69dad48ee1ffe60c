"""Counters and their parts as a tree. The game says what dragging a branch does."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication, QTreeWidget, QTreeWidgetItem, QWidget

from tunisgui.presentation.drag import Preview
from tunisgui.presentation.panels import Branch, Tree
from tunisgui.ui.session import Session
from tunisgui.ui.symbols import icon
from tunisgui.ui.theme import colour
from tunisgui.ui.widgets import card_html, column, label, set_role

_UNIT, _KIND = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.UserRole + 1
_ROW_PX = 21
_FEWEST_ROWS, _MOST_ROWS = 4, 9


class BranchList(QTreeWidget):
    """It only proposes: the rows move when the rules have agreed."""

    hinted = Signal(str, bool)  # what letting go would do, and whether that is refused

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._branches: dict[tuple[str, str], Branch] = {}
        self.rows: dict[tuple[str, str], QTreeWidgetItem] = {}
        self._open: set[str] = set()
        self._pressed: tuple[QPoint, str, str] | None = None
        self._dragging = False
        self.setAccessibleName("Units in the box")
        self.setHeaderHidden(True)
        self.setIndentation(14)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.currentItemChanged.connect(self._choose)
        session.selected.connect(self.follow_selection)
        self.itemExpanded.connect(lambda item: self._fold(item, True))
        self.itemCollapsed.connect(lambda item: self._fold(item, False))

    def show_branches(self, branches: Sequence[Branch]) -> None:
        session = self._session
        self.blockSignals(True)
        self.clear()
        self.rows, self._branches = {}, {(b.counter, b.part): b for b in branches}
        for branch in branches:
            above = self.rows.get((branch.under, ""))
            item = self._add(above, branch.counter, branch.part, branch.text)
            if branch.part:
                item.setForeground(0, colour("muted"))
            else:
                item.setIcon(0, icon("warning", "danger") if branch.flagged else icon(branch.glyph))
                card = session.presenter.counter_card(session.view, branch.counter)
                item.setToolTip(0, card_html(card))
            if above and (not branch.part or branch.under in self._open):
                above.setExpanded(True)
        self.blockSignals(False)
        self.follow_selection()
        self._fit()

    def follow_selection(self) -> None:
        selection, current = self._session.selection, self.currentItem()
        chosen = self.rows.get((selection[0], "")) if len(selection) == 1 else None
        if chosen and not (current and current.data(0, _UNIT) == selection[0]):
            self.blockSignals(True)
            self.setCurrentItem(chosen)
            self.blockSignals(False)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        item = self.itemAt(point)
        if item and event.button() == Qt.MouseButton.LeftButton:
            self._pressed = point, item.data(0, _UNIT), item.data(0, _KIND)
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None:
            return
        moved = (event.position().toPoint() - self._pressed[0]).manhattanLength()
        if self._dragging or moved >= QApplication.startDragDistance():
            self._dragging = True
            preview = self._preview(event)
            shape = (
                Qt.CursorShape.DragMoveCursor
                if preview.commands
                else Qt.CursorShape.ForbiddenCursor
            )
            self.viewport().setCursor(shape)
            self.hinted.emit(preview.text, not preview.commands)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        preview = self._preview(event) if self._dragging else None
        self._let_go()
        if preview is None:
            super().mouseReleaseEvent(event)
        elif preview.commands:
            self._session.give(*preview.commands)
        elif preview.rule:
            self.hinted.emit(preview.text, True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._dragging and event.key() == Qt.Key.Key_Escape:
            self._let_go()
        else:
            super().keyPressEvent(event)

    def _let_go(self) -> None:
        self._pressed, self._dragging = None, False
        self.viewport().unsetCursor()
        self.hinted.emit("", False)

    def _preview(self, event: QMouseEvent) -> Preview:
        assert self._pressed is not None
        session, point = self._session, event.position().toPoint()
        if (branch := self._branches.get(self._pressed[1:])) is None:
            return Preview("It has just been changed from another seat.")
        item = self.itemAt(point) if self.viewport().rect().contains(point) else None
        whole = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        onto = item.data(0, _UNIT) if item else ""
        return session.presenter.graft(session.view, branch, onto, whole)

    def _add(
        self, above: QTreeWidgetItem | None, unit: str, kind: str, text: str
    ) -> QTreeWidgetItem:
        item = self.rows[unit, kind] = QTreeWidgetItem(above or self.invisibleRootItem(), [text])
        item.setData(0, _UNIT, unit)
        item.setData(0, _KIND, kind)
        return item

    def _choose(self, item: QTreeWidgetItem | None) -> None:
        if item:
            self._session.select([item.data(0, _UNIT)])

    def _fold(self, item: QTreeWidgetItem, opened: bool) -> None:
        (self._open.add if opened else self._open.discard)(item.data(0, _UNIT))
        self._fit()

    def _fit(self) -> None:
        """Tall enough for its rows and an empty one to drop into."""
        shown = sum(self.visualItemRect(item).isValid() for item in self.rows.values())
        self.setFixedHeight(_ROW_PX * max(_FEWEST_ROWS, min(_MOST_ROWS, shown + 1)) + 6)


class TreeView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.tree, self.hint, self._usual = BranchList(session), label("", "small"), ""
        self.tree.hinted.connect(self._hint)
        self.setLayout(column(self.tree, self.hint, spacing=4))

    def show_figure(self, figure: Tree) -> None:
        self._usual = figure.hint
        self.tree.show_branches(figure.branches)
        self._hint("", False)

    def _hint(self, text: str, refused: bool) -> None:
        set_role(self.hint, "danger" if refused else "strong" if text else "small")
        self.hint.setText(text or self._usual)
