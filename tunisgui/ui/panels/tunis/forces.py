"""T13 and T22 to T26: regrouping, reorganising and supply, one box at a time."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QComboBox, QLayout

from tunisgui.engine.text import count
from tunisgui.systems.tunis.language.commands import Regroup
from tunisgui.systems.tunis.model.view import UnitView
from tunisgui.systems.tunis.presentation import cards
from tunisgui.systems.tunis.presentation.presenter import SUPPLY_PATHS
from tunisgui.systems.tunis.rules.amounts import words
from tunisgui.ui.panels.tunis.base import TunisPanel
from tunisgui.ui.widgets import (
    Item,
    Shelf,
    action_rows,
    button,
    column,
    heading,
    holder,
    label,
    pairs,
    row,
    set_role,
)

_HINT = (
    "Drag a unit on to another to attach it, or with Shift to merge. "
    "Drag it out of the list to detach or split."
)


class ForcesPanel(TunisPanel):
    key, title = "forces", "Forces"

    def build(self) -> QLayout:
        from tunisgui.ui.panels.tunis.forces_tree import ForcesTree

        self._box = ""
        self._boxes: list[str] = []
        self._regrouping, self._actions, self._troubles = Shelf(), Shelf(), Shelf()
        self.box = QComboBox()
        self.box.setAccessibleName("Box")
        self.box.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.box.activated.connect(lambda index: self.session.select((), self._boxes[index]))
        self.paths = QCheckBox(SUPPLY_PATHS)
        self.paths.clicked.connect(lambda: self.session.toggle_overlay(SUPPLY_PATHS))
        self.tree = ForcesTree(self.session, self.compiled)
        self.tree.hinted.connect(self._hint)
        self.hint = label(_HINT, "small")
        self.session.selected.connect(self._follow_selection)
        top = row(self.box, self.paths)
        top.setStretch(0, 1)
        items: list[Item] = [
            self._regrouping,
            top,
            self.tree,
            self.hint,
            self._actions,
            self._troubles,
        ]
        return column(*items, None, margin=8, spacing=5)

    def refresh(self) -> None:
        session = self.session
        by_box: dict[str, list[UnitView]] = {}
        for unit in self.view.own_units():
            if unit.box and not unit.entering:
                by_box.setdefault(unit.box, []).append(unit)
        self._boxes = sorted(by_box)
        fullest = max(self._boxes, key=lambda box: len(by_box[box]), default="")
        self._box = next(
            box for box in (self._wanted(), self._box, fullest) if box in by_box or box == fullest
        )
        self.box.clear()
        self.box.addItems(
            [f"{box}: {count(len(by_box[box]), 'unit')}" for box in self._boxes]
            or ["No units on the map"]
        )
        self.box.setEnabled(bool(by_box))
        self.box.setCurrentIndex(self._boxes.index(self._box) if by_box else 0)
        self.paths.setChecked(SUPPLY_PATHS in session.overlays)
        self.tree.show_units(by_box.get(self._box, []))
        self._hint("", False)
        self._show_actions()
        self._show_regrouping()
        self._show_troubles()

    def _wanted(self) -> str:
        session = self.session
        first = session.counters[session.selection[0]].place if session.selection else None
        return first or session.place or ""

    def _follow_selection(self) -> None:
        if not self.in_front or self._wanted() not in ("", self._box):
            self.catch_up()
        else:
            # Not a whole refresh: the tree may be in the middle of a click.
            self.tree.follow_selection()
            self._show_actions()

    def _hint(self, text: str, refused: bool) -> None:
        set_role(self.hint, "danger" if refused else "strong" if text else "small")
        self.hint.setText(text or _HINT)

    def _show_actions(self) -> None:
        session = self.session
        here = [name for name in session.selection if (name, "") in self.tree.rows]
        actions = session.presenter.actions(self.view, here) if len(here) == 1 else []
        self._actions.hold(column(*action_rows(actions, session.give), spacing=3))

    def _show_regrouping(self) -> None:
        proposed = [
            (f"{unit.id} {unit.short}", f"{words(back)} back (day {day})")
            for unit in self.view.own_units()
            for day, back in unit.regrouping.items()
        ]
        items: list[Item] = [label("Regrouping proposed (T22)", "strong"), pairs(proposed)]
        if self.session.is_staff:
            items.append(button("Confirm all (F3)", partial(self.session.give, Regroup())))
        self._regrouping.setVisible(bool(proposed))
        self._regrouping.hold(
            column(holder(column(*items, margin=8, spacing=3), "card")) if proposed else column()
        )

    def _show_troubles(self) -> None:
        rows = []
        for unit in self.view.own_units():
            if unit.box and (troubles := [what for what, _ in cards.troubles(unit)]):
                text = f"{unit.id} at {unit.box}: {', '.join(troubles).lower()}"
                rows.append(button(text, partial(self.session.select, [unit.id]), "row"))
                rows[-1].setMinimumWidth(40)
        self._troubles.hold(column(*([heading("To remember"), *rows] if rows else []), spacing=3))
