"""Matches a spreadsheet's columns to a table's, and reads its rows."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from pydantic import ValidationError

from tunisgui.core.editing.document import Doc, get, put
from tunisgui.core.editing.drafting import Drafting, is_side, sides_of
from tunisgui.core.editing.headings import columns_named, is_figure, split_sheet
from tunisgui.core.editing.schema import Column, Part, as_text, plain
from tunisgui.core.editing.spreadsheet import Line, Sheet, Spreadsheet, Unreadable
from tunisgui.core.errors import FileError
from tunisgui.core.scenario import MAX_UNITS, Fault
from tunisgui.core.scenario_file import described, faults_in
from tunisgui.core.text import did_you_mean, fold, keyword, listing, quoted

_NOTHING = ("-", "–", "—", "n/a", "N/A", "NA", "null", "NULL", "None", "none")
_TOTALS = ("total", "totals", "grand total", "sum")
_EMPTY = "is missing. Fill it in; a cell is shared with the row above only if merged in XLSX"


class Layout(NamedTuple):
    """What a kind of list holds."""

    columns: Sequence[str]
    needed: Sequence[str]
    unique: str  # the column that tells rows apart
    headings: Mapping[str, str]  # other headings, and the column that each means
    convert: Callable[[dict[str, str]], dict[str, Any]]  # may raise a Fault


class Table(NamedTuple):
    """One sheet's headings, the rows under them, and the column that each heading is taken for.

    None is a heading that is not known, and "" one that is left out on purpose.
    """

    head: Line
    body: Sheet
    matched: list[str | None]


class Imported(NamedTuple):
    rows: list[dict[str, Any]]
    notes: list[str]  # what was left out or guessed
    faults: list[str]


def _known(layout: Layout) -> dict[str, str]:
    known: dict[str, str] = {}
    for column in layout.columns:
        word = keyword(column.rpartition(".")[2])
        known |= {f"{word}s": column, f"{word} stands": column, word.replace(" ", ""): column}
    known |= {keyword(c.rpartition(".")[2]): c for c in layout.columns} | {
        keyword(c): c for c in layout.columns
    }
    return {
        heading: column for heading, column in layout.headings.items() if column in layout.columns
    } | known


def tables_in(source: Spreadsheet, layout: Layout) -> list[Table]:
    """Every sheet that has the headings. With none, the first sheet as it is, to match by hand."""
    known = _known(layout)

    def table(sheet: Sheet) -> Table:
        head, body = split_sheet(sheet, known)
        if len(columns_named(head, known)) >= min(2, len(layout.needed)):
            return Table(head, body, [known.get(keyword(cell)) for cell in head.cells])
        width = max(len(line.cells) for line in sheet)
        return Table(Line("", [""] * width), sheet, [None] * width)

    def merit(tables: list[Table]) -> tuple[int, int]:
        return sum(len({*t.matched} - {None}) for t in tables), sum(len(t.matched) for t in tables)

    readings = ([table(sheet) for sheet in sheets if sheet] for sheets in source.readings)
    best = max(readings, key=merit)
    return [each for each in best if any(each.matched)] or best[:1]


def read_tables(tables: Sequence[Table], layout: Layout) -> Imported:
    found = Imported([], [], [])
    seen: dict[str, str] = {}
    lacking = [len({*layout.needed} - {*table.matched}) for table in tables]
    for table, lacks in zip(tables, lacking, strict=True):
        # One heading short is more likely a slip than another kind of list.
        if lacks > 1 and 0 in lacking:
            sheet = table.head.where.rpartition(", ")[0]
            found.notes.append(f"The {sheet} is some other list, and is left out.")
            continue
        if faults := list(_column_faults(table, layout, found.notes)):
            found.faults.extend(faults)
            continue
        for line in table.body:
            try:
                if (cells := _cells(table, line, layout.needed, found.notes)) is None:
                    continue
                row = layout.convert(cells)
                name = fold(str(row.get(layout.unique, line.where)))
                if seen.setdefault(name, line.where) != line.where:
                    raise Fault(
                        f"{quoted(row[layout.unique])} is also in {seen[name]}", layout.unique
                    )
                found.rows.append(row)
            except (Fault, ValidationError) as error:
                fault = faults_in(error)[0]
                why = _EMPTY if str(fault) == "is missing" else str(fault)
                found.faults.append(line.where + described(Fault(why, *fault.where[-1:]), None))
            if len(found.rows) + len(found.faults) > MAX_UNITS:
                return Imported([], [], [f"has more than the limit of {MAX_UNITS:,} rows."])
    if not found.rows and not found.faults:
        found.faults.append("has no rows under its headings." if tables else "is empty.")
    return found


def read_strictly(source: Spreadsheet, layout: Layout, name: str) -> Imported:
    found = read_tables(tables_in(source, layout), layout)
    if found.faults:
        more = f" ({len(found.faults) - 1} more after this.)" * (len(found.faults) > 1)
        first = found.faults[0]
        raise FileError(
            f"{name}{', ' if first.startswith(('row', 'sheet')) else ': '}{first}{more}"
        )
    return found._replace(notes=[*source.notes, *found.notes])


def _column_faults(table: Table, layout: Layout, notes: list[str]) -> Iterator[str]:
    where, known = f"{table.head.where}: " * bool(table.head.where), _known(layout)
    for index, (heading, column) in enumerate(zip(table.head.cells, table.matched, strict=True)):
        cells = [cell for line in table.body for cell in line.cells[index : index + 1] if cell]
        if column and table.matched.index(column) < index:
            both = listing(map(quoted, (table.head.cells[table.matched.index(column)], heading)))
            yield f"{where}two columns give {column.rpartition('.')[2]}: {both}. Take one out."
        elif column is None and cells and heading:
            hint = did_you_mean(heading, {word: c.rpartition(".")[2] for word, c in known.items()})
            # Figures that are dropped would change a unit without a word.
            figures = [is_figure(cell) for cell in cells if cell not in _NOTHING]
            if figures and sum(figures) * 2 >= len(figures) and fold(heading) not in _TOTALS:
                yield f"{where}the column {quoted(heading)} has figures, but is unknown.{hint}"
            else:
                notes.append(f"The column {quoted(heading)} is left out.{hint}")
        elif column is None and cells and any(table.head.cells):
            notes.append(f"Column {index + 1} has no heading, and is left out.")
    if missing := [column for column in layout.needed if column not in table.matched]:
        yield f"{where}has no column for {listing(missing, 'or')}."


def _cells(
    table: Table, line: Line, needed: Sequence[str], notes: list[str]
) -> dict[str, str] | None:
    """None for a title or a total."""
    filled = [cell for cell in line.cells if cell]
    words, headings = list(map(fold, filled)), {fold(cell) for cell in table.head.cells if cell}
    if len(headings.intersection(words)) > len(headings) * 0.7:
        raise Fault("has the headings again, but changed. Put its list on a sheet of its own")
    lone = len(filled) == 1 and sum(map(bool, table.matched)) > 3
    given = {column for column, cell in zip(table.matched, line.cells, strict=False) if cell}
    # With few of its cells filled, "Total Allies" or a row of bare figures is a sum.
    summed = any(word.startswith(_TOTALS) for word in words[:3]) or all(map(is_figure, filled))
    if lone or words[0] in _TOTALS or (summed and len({*needed} - given) > 1):
        notes.append(f"{line.where.capitalize()} ({quoted(filled[0])}) is left out.")
        return None
    if any(line.cells[len(table.matched) :]):
        raise Fault("has more cells than there are headings. Is a name with a comma not in quotes?")
    cells = {c: cell for c, cell in zip(table.matched, line.cells, strict=False) if c and cell}
    for column, cell in cells.items():
        if isinstance(cell, Unreadable):
            raise Fault(cell, column)
        if "\n" in cell and len(cell) > 120:
            raise Fault("runs on into the next rows. Is a quotation mark not closed?", column)
    return {column: cell for column, cell in cells.items() if cell not in _NOTHING}


def _count(text: str, column: str) -> int:
    if whole := re.fullmatch(r"\+?(\d{1,4})([.,]0{1,2})?", text):
        return int(whole[1])
    scientific = re.fullmatch(r"\d([.,]\d+)?[eE]\+?0?[0-3]", text)
    if scientific and (number := round(float(text.replace(",", ".")), 6)).is_integer():
        return int(number)
    raise Fault(
        f"must be a whole number from 0 to 9999 with no separator, not {quoted(text)}", column
    )


def table_layout(doc: Doc, part: Part, drafting: Drafting) -> Layout:
    """Any table of a scenario. A cell such as `stands` has a column for each name in it."""
    spread, aliases = drafting.spread(doc, part.key), dict(drafting.aliases(doc))
    sides = {keyword(word): side.id for side in sides_of(doc) for word in (side.name, side.id)}
    aliases |= {c.key: {**aliases.get(c.key, {}), **sides} for c in part.columns if is_side(c)}
    own: dict[str, Column] = {c.key: c for c in part.columns if c.key not in spread}
    counted = [f"{key}.{name}" for key, names in spread.items() for name in names]

    def convert(cells: dict[str, str]) -> dict[str, Any]:
        row: dict[str, Any] = {}
        for key in (key for key in (*own, *counted) if key in cells):
            text = aliases.get(key, {}).get(keyword(cells[key]), cells[key])
            try:
                value = own[key].read(text) if key in own else _count(text, key.partition(".")[2])
            except Fault as fault:
                raise Fault(str(fault), key.rpartition(".")[2]) from None
            # No ammunition is not the same as none listed; no stands is.
            if key in own or value or "ammo" in key:
                row = put(row, tuple(key.split(".", 1)), value)
        return dict(plain(part.model.model_validate(drafting.complete(doc, part.key, row))))

    needed = [
        key
        for key, column in own.items()
        if column.required and not (key == "side" and "nation" in own)
    ]
    return Layout(
        [*own, *counted], needed, "id" if "id" in own else "name", aliases.get("", {}), convert
    )


def table_rows(doc: Doc, part: Part, drafting: Drafting) -> Iterator[list[object]]:
    """For export, under headings that `table_layout` reads back."""
    table, spread = doc.get(part.key, ()), drafting.spread(doc, part.key)
    own = [column for column in part.columns if column.key not in spread]
    counted = [
        (key, n)
        for key, names in spread.items()
        for n in names
        if any(get(row, (key, n)) is not None for row in table)
    ]
    yield [*(column.key for column in own), *(name for _, name in counted)]
    for row in table:
        values = [column.value(row) for column in own] + [get(row, path) for path in counted]
        yield [value if type(value) in (int, float) else as_text(value) for value in values]
