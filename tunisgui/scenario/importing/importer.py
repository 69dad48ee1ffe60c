"""Reads a spreadsheet's rows as a list of some layout, with the user's say over each doubt."""

import itertools
from collections.abc import Iterator
from typing import Any, NamedTuple

from pydantic import ValidationError

from tunisgui.engine.errors import UnreadableError
from tunisgui.engine.reading import Item, Reading
from tunisgui.engine.text import count, fold, listing, quoted
from tunisgui.scenario.importing.headings import HeadedSheet, is_figure, is_total, tables_in
from tunisgui.scenario.importing.layouts import Layout, Row, short_name
from tunisgui.scenario.importing.spreadsheet import SheetRow, Spreadsheet, Unreadable
from tunisgui.scenario.loading import faults_in
from tunisgui.scenario.model import MAX_UNITS, Fault
from tunisgui.scenario.sides import AXIS

# Answers besides a value. No cell can hold them, since cells are stripped.
LEAVE_OUT, MAKE_UP, BLANK = " leave out", " make up", " blank"
_EMPTY = "is missing. Fill it in; a cell is shared with the row above only if merged in XLSX"
_CHOSEN = "Left out, as you chose."
_TO_NUMBER = "TO-NUMBER"  # stands in for an id until the row's side is known


class Doubt(NamedTuple):
    """What a word in a column means, in all its rows. The empty word is a missing value."""

    column: str
    word: str


class Import:
    """One list being imported. After any change to it, `read` it again."""

    def __init__(self, source: Spreadsheet, layout: Layout) -> None:
        self.source, self.layout = source, layout
        self.tables = tables_in(source, layout)
        self.answers: dict[Doubt, str] = {}  # by folded word
        self.skipped: set[str] = set()  # the rows that the user leaves out
        self.adding = False  # to the layout's existing rows, whose names must not be repeated
        self.questions: dict[Doubt, tuple[str, int]] = {}  # the word as written, and its rows

    def answer(self, column: str, word: str, value: str) -> None:
        """No value takes the answer back."""
        question = Doubt(column, _folded(word))
        self.answers.pop(question, None)
        self.answers |= {question: value} if value else {}

    def options(self, question: Doubt) -> dict[str, str]:
        """Each answer on offer, with its words. With no choices, any text will do too."""
        column, layout = question.column, self.layout
        offered = dict(layout.choices.get(column, {}))
        if column == "id":
            offered[MAKE_UP] = "Make up ids"
        if column not in layout.needed:
            offered[BLANK] = "Leave it blank"
        return offered | {LEAVE_OUT: "Leave these rows out"}

    def asking(self, question: Doubt) -> str:
        word, rows = self.questions[question]
        name, where = short_name(question.column), count(rows, "row")
        if not word:
            return f"The missing {name} ({where})"
        return f"{quoted(word)} under {name} ({where}) means"

    def read(self) -> Reading:
        """With an item for each row under the headings of each table that is used."""
        self.questions = {}
        notes, troubles = list(self.source.notes), list[str]()
        if sum(len(table.body) for table in self.tables if table.used) > MAX_UNITS * 2:
            return Reading(troubles=[f"The list has more than the limit of {MAX_UNITS:,} rows."])
        items: list[Item] = []
        for table in self.tables:
            if table.used:
                troubles += table.faults(notes)
                items += self._items(table, notes, troubles)
            else:
                notes.append(table.why_unused())
        items = list(self._distinct(list(self._numbered(items, notes))))
        if sum(item.result is not None for item in items) + len(self._existing) > MAX_UNITS:
            troubles.append(f"The list has more than the limit of {MAX_UNITS:,} rows.")
        if not troubles and not any(item.result or item.faults for item in items):
            troubles.append(
                "The list has no rows under its headings." if self.tables else "The list is empty."
            )
        unused = (item for item in items if item.result is None and not item.faults)
        left_out = [f"{item.where} ({quoted(item.text)})" for item in unused]
        notes += [f"Left out: {listing(left_out, most=20)}."] * bool(left_out)
        return Reading(items, list(dict.fromkeys(notes)), troubles)

    @property
    def _existing(self) -> list[Row]:
        return list(self.layout.existing) if self.adding else []

    def _items(self, table: HeadedSheet, notes: list[str], troubles: list[str]) -> Iterator[Item]:
        layout, missing = self.layout, table.missing()
        if lacking := [c for c in missing if c != "id" and Doubt(c, "") not in self.answers]:
            troubles.append(f"{table.called} has no column for {listing(lacking, 'or')}.")
        given = {*table.matched, *(column for column, word in self.answers if not word)}
        notes += [note for column, note in layout.absent.items() if column not in given]
        for line in table.body:
            text = next(filter(None, line.cells), "")
            if line.where in self.skipped:
                yield Item(line.where, text, _CHOSEN)
                continue
            try:
                cells = self._cells(table, line)
            except Fault as fault:
                yield Item(line.where, text, faults=(_refusal(fault),))
                continue
            if cells is None:
                yield Item(line.where, text, "Left out: a title or a total.")
                continue
            notes += [
                f"A blank under {short_name(column)} {meaning}. Write 0 for none."
                for column, meaning in layout.blanks.items()
                if column in cells and cells[column].casefold() in ("", "n/a", "na", "null")
            ]
            yield self._item(Item(line.where, text), cells, missing, lacking)

    def _cells(self, table: HeadedSheet, line: SheetRow) -> dict[str, str] | None:
        """By column. None for a title or a total."""
        if line.fault:
            raise Fault(line.fault)
        filled = [cell for cell in line.cells if cell]
        words, headings = [*map(fold, filled)], {fold(cell) for cell in table.head.cells if cell}
        if len(headings.intersection(words)) > len(headings) * 0.7:
            raise Fault("has the headings again, but changed. Put its list on a sheet of its own")
        padded = itertools.chain(line.cells, itertools.repeat(""))
        cells = {c: cell for c, cell in zip(table.matched, padded, strict=False) if c}
        lone = len(filled) == 1 and len(cells) > 3
        # With few of its cells filled, "Total Allies" or a row of bare figures is a sum.
        summed = any(is_total(word.partition(" ")[0]) for word in words[:3])
        sparse = sum(cells.get(column) == "" for column in self.layout.needed) > 1
        if not filled or lone or is_total(words[0]):
            return None
        if sparse and (summed or all(map(is_figure, filled))):
            return None
        if any(line.cells[len(table.matched) :]):
            raise Fault(
                "has more cells than there are headings. Is a name with a comma not in quotes?"
            )
        return cells

    def _item(
        self, item: Item, cells: dict[str, str], missing: list[str], lacking: list[str]
    ) -> Item:
        layout, values, faults = self.layout, Row(), []
        spared = {c for column in cells if cells[column] for c in layout.instead.get(column, ())}
        needed = [c for c in layout.needed if c not in spared and (c in cells or c in missing)]
        asked = [column for column, word in self.answers if not word]
        for column in [
            c for c in layout.absent if c in layout.choices and c not in (*cells, *asked)
        ]:
            self._ask(column, "")  # one value may be given for all, in place of the default
        for column in dict.fromkeys([*cells, *needed, *asked]):
            written = cells.get(column, "")
            default = MAKE_UP if column == "id" and column in missing else None
            text = self.answers.get(Doubt(column, _folded(written)), default)
            if text is not None and default is None:
                self._ask(column, written)
            if text == LEAVE_OUT:
                return item._replace(meaning=_CHOSEN)
            try:
                value = self._value(column, written if text is None else text)
                if value is None and column in needed:
                    raise Fault(_EMPTY)
                values |= {} if value is None else {column: value}
            except Fault as fault:
                if text is None and not isinstance(written, Unreadable):
                    self._ask(column, written)
                faults.append(Fault(str(fault), column))
        if not faults:
            try:
                row = layout.make_row(values)
                return item._replace(meaning=layout.describe(row), result=row)
            except (Fault, ValidationError) as error:
                faults = faults_in(error)
                for column in {str(f.where[-1]) for f in faults if str(f) == "is missing"}:
                    self._ask(column, "")
        # A missing column is a fault of the whole list, and is said once.
        unsaid = [f for f in faults if not (str(f) == _EMPTY and f.where[0] in lacking)]
        if not unsaid:
            waits = listing(str(fault.where[0]) for fault in faults)
            return item._replace(meaning=f"Needs its {waits}.", result={})
        return item._replace(faults=tuple(map(_refusal, unsaid)))

    def _value(self, column: str, text: str) -> Any:
        if isinstance(text, Unreadable):
            raise Fault(text)
        if text == MAKE_UP:
            return _TO_NUMBER
        return None if text in ("", BLANK) else self.layout.read_cell(column, text)

    def _ask(self, column: str, word: str) -> None:
        if column in self.layout.columns:
            question = Doubt(column, _folded(word))
            written, rows = self.questions.get(question, (word, 0))
            self.questions[question] = (written, rows + 1)

    def _numbered(self, items: list[Item], notes: list[str]) -> Iterator[Item]:
        """A1, A2 and so on, or X1 for the second side, where ids are to be made up."""
        rows = [*self._existing, *(item.result for item in items if item.result)]
        taken = {fold(str(row.get("id"))) for row in rows}
        numbers = {"A": itertools.count(1), "X": itertools.count(1)}
        for item in items:
            if item.result and item.result.get("id") == _TO_NUMBER:
                stem = "X" if item.result.get("side") == AXIS else "A"
                name = next(f"{stem}{n}" for n in numbers[stem] if fold(f"{stem}{n}") not in taken)
                row = item.result | {"id": name}
                item = item._replace(meaning=self.layout.describe(row), result=row)
                notes.append("Ids are made up for the rows that have none.")
            yield item

    def _distinct(self, items: list[Item]) -> Iterator[Item]:
        key = self.layout.unique

        def identity(row: Row) -> frozenset[str]:
            names = row.get(key, ())
            return frozenset(map(fold, [names] if isinstance(names, str) else map(str, names)))

        seen = {identity(row): "the table already" for row in self._existing}
        for item in items:
            if item.result and (names := identity(item.result)):
                if names in seen:
                    name = item.result[key]
                    shown = quoted(name if isinstance(name, str) else " to ".join(name))
                    fault = Fault(f"{shown} is also in {seen[names]}", key)
                    item = item._replace(result=None, faults=(_refusal(fault),))
                seen.setdefault(names, item.where)
            yield item


def _folded(word: str) -> str:
    return " ".join(word.casefold().split())


def _refusal(fault: Fault) -> UnreadableError:
    column = "".join(f"{short_name(str(key))}: " for key in fault.where[-1:])
    return UnreadableError(f"{column}{fault}{'' if str(fault).endswith(('.', '?')) else '.'}")
