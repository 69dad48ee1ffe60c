"""T20: the roster, and who fights what at which table."""

import re
from functools import partial
from typing import Any

from PySide6.QtWidgets import (
    QComboBox,
    QGridLayout,
    QLabel,
    QPushButton,
    QSpinBox,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from tunisgui.core.controls import Action
from tunisgui.core.csv_text import csv_bytes
from tunisgui.core.sides import SIDES, SideId
from tunisgui.core.text import count, fold
from tunisgui.hall.roster import Role
from tunisgui.systems.tunis import cards, roster_sheet
from tunisgui.systems.tunis import commands as c
from tunisgui.systems.tunis.hall_view import mergers
from tunisgui.systems.tunis.prompts import wins
from tunisgui.systems.tunis.rules.hall import stakes
from tunisgui.systems.tunis.state import IN_PLAY
from tunisgui.systems.tunis.theatre import Theatre
from tunisgui.systems.tunis.view import TunisView
from tunisgui.ui.dialogs.importer import Importer
from tunisgui.ui.dialogs.paste import PasteDialog
from tunisgui.ui.dialogs.undo_keys import add_undo_keys
from tunisgui.ui.saving import files
from tunisgui.ui.session import Session
from tunisgui.ui.widgets import (
    EntryLine,
    Item,
    Sheetlike,
    Shelf,
    action_button,
    button,
    column,
    heading,
    holder,
    label,
    row,
    scrolling,
)


class HallDialog(Sheetlike):
    def __init__(self, session: Session, theatre: Theatre, parent: QWidget) -> None:
        super().__init__("The hall", parent, (1120, 640))
        self._session, self._theatre = session, theatre
        self._roles: list[tuple[Role, SideId | None]] = [
            *(("commander", side) for side in SIDES),
            *(("high command", side) for side in SIDES),
            ("referee", None),
        ]
        self.role = QComboBox()
        self.role.setAccessibleName("Role")
        self.role.addItems([self._title(*role) for role in self._roles])
        self.name = EntryLine()
        self.name.setAccessibleName("Name")
        self.name.setPlaceholderText("A name, then Enter")
        self.name.returnPressed.connect(self._add)
        self.people = QTreeWidget()
        self.people.setAccessibleName("People")
        self.people.setHeaderLabels(["Name", "Role", "Unit", "Table"])
        self.people.setRootIsDecorated(False)
        for index, width in enumerate((130, 140, 70, 40)):
            self.people.setColumnWidth(index, width)
        self.people.currentItemChanged.connect(self._show_person)
        self._person, self._tables = Shelf(), Shelf()
        self.problem, self._undone = label("", "danger"), label("", "muted")
        self.tables = QSpinBox()
        self.tables.setAccessibleName("Tables in the hall")
        self.tables.setRange(1, 99)
        self.tables.setKeyboardTracking(False)
        self.tables.valueChanged.connect(lambda number: self._give(c.SetTables(number)))
        entry = row(self.role, self.name, button("Paste…", self._paste))
        sheets = row(
            button("Import a spreadsheet…", self._import), button("Export as CSV…", self._export)
        )
        left = holder(
            column(
                heading("The roster (optional)"),
                entry,
                sheets,
                self.people,
                self._person,
                self.problem,
            )
        )
        left.setFixedWidth(440)
        top = row(label("Tables in the hall", wrap=False), self.tables, self._undone)
        top.setStretch(2, 1)
        scroll = scrolling(holder(column(top, self._tables, None, margin=10), "panel"))
        self.setLayout(row(left, scroll, margin=10, spacing=10))
        session.changed.connect(self._fill)
        add_undo_keys(self, session, self._undone)
        self.name.setFocus()
        self._fill()

    @property
    def _view(self) -> TunisView:
        view: TunisView = self._session.view
        return view

    def _title(self, role: str, side: str | None) -> str:
        return f"{self._theatre.side(side).adjective} {role}" if side else role.capitalize()

    def _give(self, command: object) -> None:
        self.problem.setText(self._session.give(command))

    def _add(self) -> None:
        self.problem.setText(self._join(self.name.text()))
        if not self.problem.text():
            self.name.clear()

    def _join(self, line: str) -> str:
        """A name alone takes the role chosen above; other cells may give a side and a role."""
        role, side = self._roles[self.role.currentIndex()]
        name, *cells = (cell.strip() for cell in re.split(r"[,;\t]", line.strip()))
        if fold(name) in ("", "name"):
            return "" if cells else "Type a name."
        if rest := fold(" ".join(cells)):
            spec = {s: self._theatre.side(s) for s in SIDES}
            sides = [
                s
                for s in SIDES
                if any(fold(w) in rest for w in (s, spec[s].name, spec[s].adjective))
            ]
            role = "referee" if "referee" in rest or "umpire" in rest else "commander"
            role = "high command" if "high" in rest else role
            side = None if role == "referee" else sides[0] if len(sides) == 1 else None
            if role != "referee" and side is None:
                return (
                    f'After the name, give "{spec[SIDES[0]].name}", "{spec[SIDES[1]].name}" '
                    'or "referee".'
                )
        command = self._session.system.grammar.spell(c.Join(role, side, name))
        return self._session.enter(command, quietly=True)

    def _paste(self) -> None:
        hint = 'One person a line: a name, a comma, then a side or "referee". Add ", high command".'
        PasteDialog("Roster", hint, self._join, self._session, self).open()

    def _import(self) -> None:
        Importer(
            "Import a roster",
            roster_sheet.layout(self._theatre),
            {"Add these people": self._admit},
            self,
        ).open()

    def _admit(self, people: list[dict[str, Any]]) -> None:
        lines = (self._session.system.grammar.spell(c.Join(**person)) for person in people)
        refusals = [why for why in self._session.batch(lines) if why]
        self.problem.setText(
            f"{count(len(refusals), 'row')} left out. {refusals[0]}" if refusals else ""
        )

    def _export(self) -> None:
        self.problem.setText(
            files.export(self, "roster", "csv", csv_bytes(roster_sheet.rows(self._view)))
        )

    def _fill(self) -> None:
        hall, chosen = self._view.hall, self.people.currentItem()
        name = chosen.text(0) if chosen else ""
        self._undone.clear()
        self.tables.blockSignals(True)
        self.tables.setValue(hall.tables)
        self.tables.blockSignals(False)
        self.people.clear()
        seats = {seat.name: hall.table_of.get(seat.battle or "") for seat in hall.seats}
        for person in sorted(hall.people, key=lambda p: (p.role, p.side or "", fold(p.name))):
            units = " ".join(unit for unit, player in hall.players.items() if player == person.name)
            cells = [person.name, self._title(person.role, person.side)]
            cells += [
                units or "free" * (person.role == "commander"),
                str(seats.get(person.name) or ""),
            ]
            item = QTreeWidgetItem(self.people, cells)
            if person.name == name:
                self.people.setCurrentItem(item)
        warnings = [label(text, "warning") for text in hall.warnings]
        self._tables.hold(column(*self._battles(), *warnings, *self._before_the_draw()))

    def _show_person(self, item: QTreeWidgetItem | None) -> None:
        view = self._view
        person = next((p for p in view.hall.people if item and p.name == item.text(0)), None)
        actions = []
        if item and person:
            item.setSelected(True)  # Tab makes a row current without marking it
            tables = [(n, box) for box, n in view.hall.table_of.items() if n]
            send = tuple(
                Action(f"Table {n}, {box}", c.Send(person.name, box)) for n, box in sorted(tables)
            )
            units = [
                u
                for u in view.units.values()
                if u.side == person.side and (u.box or u.status == "waiting")
            ]
            give = tuple(Action(f"{u.id} {u.name}", c.Assign((u.id,), person.name)) for u in units)
            actions = [
                Action("Send to", menu=send),
                Action("Give a unit", menu=give * (person.role == "commander")),
            ]
            actions = [
                *(action for action in actions if action.menu),
                Action("Leaves", c.Leave(person.name)),
            ]
        self._person.hold(row(*(action_button(action, self._give) for action in actions)))

    def _battles(self) -> list[Item]:
        theatre, view = self._theatre, self._view
        if not view.hall.table_of:
            return [label("Battles are given tables when movement ends.", "muted")]
        grid = QGridLayout()
        for index, (box, table) in enumerate(view.hall.table_of.items()):
            seats = [
                Action(f"Table {n}", c.SeatBattle(box, n)) for n in range(1, view.hall.tables + 1)
            ]
            seats.append(Action("No table", c.SeatBattle(box, None)))
            ways = (way for side in SIDES for way in wins(theatre, view, box, side).menu)
            settle = (*ways, Action("By the stand-in (not CD3)", c.Settle(box)))
            cells: tuple[QLabel | QPushButton, ...] = (
                label(f"{box}: {stakes(theatre, box)}", "strong", wrap=False),
                action_button(
                    Action(f"Table {table}" if table else "Seat", menu=tuple(seats)), self._give
                ),
                action_button(Action("Hold over", c.Continues(box)), self._give),
                action_button(Action("Settle", menu=settle), self._give),
                label(cards.result_words(theatre, view, box), "muted"),
            )
            for place, cell in enumerate(cells):
                cell.setAccessibleName(f"{box}: {cell.text()}")
                grid.addWidget(cell, index, place)
        grid.setColumnStretch(4, 1)
        return [heading("Battles, by points at stake"), grid]

    def _before_the_draw(self) -> list[Item]:
        view, theatre = self._view, self._theatre
        if not view.hall.free:
            return []
        free = ", ".join(
            f"{theatre.side(s).name} {count(n, 'player')}" for s, n in view.hall.free.items()
        )
        items: list[Item] = [heading("Free for the next draw"), label(free)]
        for merge in mergers(theatre, view) if view.step in ("reorganise", "draw") else ():
            unit, into = view.units[merge.units[0]], view.units[merge.into]
            text = f"Merge {unit.id} {unit.short} into {into.id} {into.short} at {unit.box}"
            # While a unit has no player, whoever is freed takes that one instead.
            units = (u for u in view.units.values() if u.side == unit.side)
            needed = any(u.id not in view.hall.players for u in units if u.status in IN_PLAY)
            name = view.hall.players.get(unit.id, "a player")
            text += ": one unit fewer" if needed and view.hall.players else f": frees {name}"
            text += ". It will go on foot" * (unit.rides != into.rides)
            items.append(button(text, partial(self._give, merge), "row"))
        return items
