"""T6, T7, T11 and T12: the draw, the pools, the tray and commandeering."""

import re
from functools import partial

from PySide6.QtWidgets import QGridLayout, QLayout, QLineEdit

from tunisgui.engine.text import count, listing, runs
from tunisgui.scenario.sides import SIDES
from tunisgui.systems.tunis.language.commands import Commandeer, Draw
from tunisgui.systems.tunis.language.order_sheet import numbered
from tunisgui.systems.tunis.model.view import UnitView
from tunisgui.systems.tunis.model.words import BEFORE_MOVEMENT
from tunisgui.systems.tunis.rules.draw import quota
from tunisgui.ui.docks.panel import Shortcut
from tunisgui.ui.docks.tray import Tray
from tunisgui.ui.panels.tunis.base import DieField, TunisPanel
from tunisgui.ui.widgets import Item, Shelf, button, column, heading, holder, label, row


class ReinforcementsPanel(TunisPanel):
    key, title = "reinforcements", "Reinforcements"

    def build(self) -> QLayout:
        self.draw = button("", partial(self.session.give, Draw()), "primary")
        self._quota = label("", "muted")
        self._random = holder(column(self.draw, self._quota, spacing=3))
        self.numbers = {side: QLineEdit() for side in SIDES}
        grid = QGridLayout()
        for index, (side, field) in enumerate(self.numbers.items()):
            field.setAccessibleName(f"{self.compiled.side(side).adjective} cigar boxes drawn")
            field.setPlaceholderText("their numbers, such as 1 7 12")
            field.returnPressed.connect(self._draw_typed)
            grid.addWidget(label(self.compiled.side(side).name, wrap=False), index, 0)
            grid.addWidget(field, index, 1)
        grid.addWidget(button("Add", self._draw_typed), 0, 2, 2, 1)
        self._typed = holder(column(heading("Cigar boxes really drawn"), grid, spacing=3))

        self.trays = {side: Tray(self.session, self.board, side) for side in SIDES}
        self._counts = {side: heading("") for side in SIDES}
        trays: list[Item] = []
        for side, tray in self.trays.items():
            tray.setAccessibleName(f"{self.compiled.side(side).adjective} tray")
            trays += [self._counts[side], tray]
        self._vehicles = Shelf()
        self._pools = label("", "muted")
        items = (self._random, *trays, self._vehicles, self._typed, self._pools)
        return column(*items, None, margin=8, spacing=4)

    def refresh(self) -> None:
        view, compiled = self.view, self.compiled
        due = max(part.due or 0 for part in view.reinforcements.values())
        self._random.setVisible(due > 0)
        equal = len({part.due for part in view.reinforcements.values()}) == 1
        number = f"{count(due, 'unit')} a side" if equal else "the rest"
        self.draw.setText(f"Draw {number} at random")
        table = quota(compiled, view.day)
        self._quota.setText(f"The table gives {table} a side today{self.rebuilt('draws')}.")
        self._typed.setVisible(self.session.is_staff and view.step == "draw")
        pools = []
        for side, tray in self.trays.items():
            tray.refresh()
            name, part = compiled.side(side).name, view.reinforcements[side]
            facts = [f"{part.drawn_today} drawn today"]
            if waiting := sum(not counter.note for counter in tray.counters):
                facts.append(f"{waiting} waiting")
            if side in view.hall.free:
                facts.append(f"{view.hall.free[side]} free")
            if part.pool is not None:
                facts.append(f"{part.pool} in the pool")
                ids = [u.id for u in view.units.values() if u.side == side and u.status == "pool"]
                pools.append(f"{name} pool: {listing(runs(ids), most=40) or 'empty'}.")
            self._counts[side].setText(f"{name}: {', '.join(facts)}".upper())
        self._pools.setText("\n".join(pools))
        self._show_vehicles()

    def _show_vehicles(self) -> None:
        units = [
            unit
            for unit in self.view.own_units()
            if unit.commandeer_needs is not None or (unit.entering and unit.commandeer_die)
        ]
        shown = bool(units) and self.view.step in BEFORE_MOVEMENT
        self._vehicles.setVisible(shown)
        title = f"Commandeering, T12{self.rebuilt('commandeer_at_most')}"
        rows = (heading(title), *map(self._vehicle_row, units)) if shown else ()
        self._vehicles.hold(column(*rows, spacing=3))

    def _vehicle_row(self, unit: UnitView) -> Item:
        name = f"{unit.id} {unit.short}"
        if unit.commandeer_needs is None:
            return label(f"{name} rolled {unit.commandeer_die}: {unit.mobility}", "muted")
        die = DieField(f"Real die for {unit.id}")
        roll = button("Roll", lambda: self.session.give(Commandeer(unit.id, die.value())))
        roll.setAccessibleName(f"Commandeer for {unit.id}")
        die.returnPressed.connect(roll.click)
        needs = f"{unit.commandeer_needs} or less" if unit.commandeer_needs > 0 else "no chance"
        line = row(label(f"{name}: {needs}"), die, roll)
        line.setStretch(0, 1)
        return line

    def shortcuts(self) -> list[Shortcut]:
        keys = [Shortcut("&Order table…", "F4", self._open_orders)]
        hall = Shortcut("Roster and &tables…", "F10", self._open_hall, "H&all")
        return keys + [hall] * self.session.is_staff

    def _open_orders(self) -> None:
        from tunisgui.ui.panels.tunis.orders_dialog import OrdersDialog

        OrdersDialog(self.session, self.compiled, self.window()).show()

    def _open_hall(self) -> None:
        from tunisgui.ui.panels.tunis.hall_dialog import HallDialog

        HallDialog(self.session, self.compiled, self.window()).show()

    def with_input(self, command: object) -> object:
        if command == "draw" and any(field.text().strip() for field in self.numbers.values()):
            self._draw_typed()
            return None
        return command

    def _draw_typed(self) -> None:
        """A bare number stands for that side's unit with the number."""
        words = []
        for side, field in self.numbers.items():
            typed = re.findall(r"[^\s,;#]+", field.text())
            words += [numbered(self.view, side, word) or word for word in typed]
        if not words:
            self.session.refuse("Type the numbers on the cigar boxes drawn, such as 1 7 12.", "T6")
        else:
            self.session.enter(f"draw {' '.join(words)}").then(self, self._drawn)

    def _drawn(self, refusal: str) -> None:
        for field in () if refusal else self.numbers.values():
            field.clear()
