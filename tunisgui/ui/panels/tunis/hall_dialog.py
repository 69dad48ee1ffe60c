"""T20: the roster, and who fights what at which table."""

from functools import partial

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

from tunisgui.engine.errors import CommandError
from tunisgui.engine.reading import Reading
from tunisgui.engine.text import count, fold
from tunisgui.hall.roster import Duty
from tunisgui.presentation.controls import Action
from tunisgui.scenario.sides import SIDES, SideId
from tunisgui.storage.csv_text import csv_bytes
from tunisgui.systems.tunis.language import commands as c
from tunisgui.systems.tunis.language import roster_sheet
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.state import IN_PLAY
from tunisgui.systems.tunis.model.view import TunisView
from tunisgui.systems.tunis.presentation import cards
from tunisgui.systems.tunis.presentation.prompts import wins
from tunisgui.systems.tunis.rules.hall import stakes
from tunisgui.systems.tunis.views.hall import mergers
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
    def __init__(self, session: Session, compiled: CompiledScenario, parent: QWidget) -> None:
        super().__init__("The hall", parent, (1120, 640))
        self._session, self._compiled = session, compiled
        self._roles: list[tuple[Duty, SideId | None]] = [
            *(("commander", side) for side in SIDES),
            *(("high command", side) for side in SIDES),
            ("referee", None),
        ]
        self.role = QComboBox()
        self.role.setAccessibleName("Role")
        self.role.addItems([roster_sheet.title(compiled, *role) for role in self._roles])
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

    def _give(self, command: object) -> None:
        self._session.give(command).then(self, self.problem.setText)

    def _jottings(self) -> roster_sheet.Jottings:
        return roster_sheet.Jottings(self._compiled, *self._roles[self.role.currentIndex()])

    def _add(self) -> None:
        if "\n" in (text := self.name.text().strip()):
            self.name.clear()
            self._paste(text)
            return
        try:
            command = self._jottings().line(text)[1] if text else None
        except CommandError as error:
            self.problem.setText(str(error))
            return
        if command:
            self.name.clear()
            self._session.enter(command, quietly=True).then(self, partial(self._added, text))
        else:
            self.problem.setText("Type a name.")

    def _added(self, text: str, refusal: str) -> None:
        self.problem.setText(refusal)
        if refusal and not self.name.text():
            self.name.setText(text)

    def _paste(self, text: str = "") -> None:
        hint = (
            'One person a line: a name, then a side or "referee", and perhaps "high command". '
            f"A name alone is: {self.role.currentText()}."
        )

        def read(lines: str) -> Reading:
            return self._jottings().read(lines)

        PasteDialog("Roster", hint, read, self._session, self, text=text).open()

    def _import(self) -> None:
        session, command = self._session, roster_sheet.command
        Importer(
            "Import a roster",
            roster_sheet.layout(self._compiled),
            lambda people, _: session.enter(*map(command, people), quietly=True),
            self,
            verb="Add these people",
            rehearse=lambda people: session.rehearse(map(command, people)),
        ).open()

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
            cells = [person.name, roster_sheet.title(self._compiled, person.role, person.side)]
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
        compiled, view = self._compiled, self._view
        if not view.hall.table_of:
            return [label("Battles are given tables when movement ends.", "muted")]
        grid = QGridLayout()
        for index, (box, table) in enumerate(view.hall.table_of.items()):
            seats = [
                Action(f"Table {n}", c.SeatBattle(box, n)) for n in range(1, view.hall.tables + 1)
            ]
            seats.append(Action("No table", c.SeatBattle(box, None)))
            ways = (way for side in SIDES for way in wins(compiled, view, box, side).menu)
            settle = (*ways, Action("By the stand-in (not CD3)", c.Settle(box)))
            cells: tuple[QLabel | QPushButton, ...] = (
                label(f"{box}: {stakes(compiled, box)}", "strong", wrap=False),
                action_button(
                    Action(f"Table {table}" if table else "Seat", menu=tuple(seats)), self._give
                ),
                action_button(Action("Hold over", c.Continues(box)), self._give),
                action_button(Action("Settle", menu=settle), self._give),
                label(cards.result_words(compiled, view, box), "muted"),
            )
            for place, cell in enumerate(cells):
                cell.setAccessibleName(f"{box}: {cell.text()}")
                grid.addWidget(cell, index, place)
        grid.setColumnStretch(4, 1)
        return [heading("Battles, by points at stake"), grid]

    def _before_the_draw(self) -> list[Item]:
        view, compiled = self._view, self._compiled
        if not view.hall.free:
            return []
        free = ", ".join(
            f"{compiled.side(s).name} {count(n, 'player')}" for s, n in view.hall.free.items()
        )
        items: list[Item] = [heading("Free for the next draw"), label(free)]
        for merge in mergers(compiled, view) if view.step in ("reorganise", "draw") else ():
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
