"""T23: the units in a box as a tree. Dragging attaches, merges, detaches and splits."""

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication, QTreeWidget, QTreeWidgetItem

from tunisgui.engine.errors import IllegalError
from tunisgui.presentation.picture import Preview
from tunisgui.systems.tunis.language import commands as c
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.view import TunisView, UnitView
from tunisgui.systems.tunis.presentation import cards
from tunisgui.systems.tunis.presentation.offers import split_question
from tunisgui.systems.tunis.rules import chain
from tunisgui.systems.tunis.rules.context import RULES
from tunisgui.ui.session import Session
from tunisgui.ui.symbols import icon
from tunisgui.ui.theme import colour
from tunisgui.ui.widgets import card_html

_UNIT, _KIND = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.UserRole + 1
_ROW_PX = 21
_FEWEST_ROWS, _MOST_ROWS = 4, 9


class ForcesTree(QTreeWidget):
    """It only proposes: the rows move when the rules have agreed."""

    hinted = Signal(str, bool)  # what letting go would do, and whether that is refused

    def __init__(self, session: Session, compiled: CompiledScenario) -> None:
        super().__init__()
        self._session, self._compiled = session, compiled
        self.rows: dict[tuple[str, str], QTreeWidgetItem] = {}
        self._open: set[str] = set()
        self._pressed: tuple[QPoint, str, str] | None = None
        self._dragging = False
        self.setAccessibleName("Units in the box")
        self.setHeaderHidden(True)
        self.setIndentation(14)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.currentItemChanged.connect(self._choose)
        self.itemExpanded.connect(lambda item: self._fold(item, True))
        self.itemCollapsed.connect(lambda item: self._fold(item, False))

    def show_units(self, units: list[UnitView]) -> None:
        self.blockSignals(True)
        self.clear()
        self.rows = {}
        # Commanders first, so that each row's parent is there before it.
        for unit in sorted(units, key=lambda unit: (unit.side, -chain.SIZES.index(unit.size))):
            above = self.rows.get((unit.attached_to or "", ""))
            item = self._add(
                above, unit.id, "", f"{unit.id} {unit.short} · {unit.size}, {unit.nation.title()}"
            )
            item.setIcon(
                0, icon("warning", "danger") if cards.troubles(unit) else icon(unit.mobility)
            )
            item.setToolTip(0, card_html(cards.unit_card(self._compiled, self._session.view, unit)))
        for unit in units:
            item = self.rows[unit.id, ""]
            commands = item.childCount() > 0
            for kind, number in (unit.stands or {}).items():
                self._add(item, unit.id, kind, f"{number} {kind}").setForeground(0, colour("muted"))
            item.setExpanded(commands or unit.id in self._open)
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
        view: TunisView = self._session.view
        _, name, kind = self._pressed
        point = event.position().toPoint()
        item = self.itemAt(point) if self.viewport().rect().contains(point) else None
        unit, onto = view.units[name], view.units[item.data(0, _UNIT)] if item else None
        if onto is unit:
            return Preview("Drop it on another unit, or out of the list.")
        try:
            RULES.check_step(c.Attach, view.step)
            if kind or not (onto or unit.attached_to):
                return Preview(f"Split {name}", (split_question(self._compiled, unit, kind),))
            if onto is None:
                return Preview(f"Detach {name} from {unit.attached_to}", (c.Detach((name,)),))
            if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                chain.check_merge(self._compiled, view.units, unit, onto)
                return Preview(f"Merge {name} into {onto.id}", (c.Merge((name,), onto.id),))
            chain.check_attach(self._compiled, view.units, unit, onto)
            return Preview(
                f"Attach {name} to {onto.id}; Shift merges", (c.Attach((name,), onto.id),)
            )
        except IllegalError as error:
            return Preview(str(error), rule=error.rule)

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
