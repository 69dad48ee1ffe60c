"""Finds a sheet's headings, which may lie under titles and take two rows, and their columns."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest

from tunisgui.engine.text import count, did_you_mean, fold, keyword, listing, quoted
from tunisgui.scenario.importing.layouts import Layout, is_nothing, short_name
from tunisgui.scenario.importing.spreadsheet import Sheet, SheetRow, Spreadsheet
from tunisgui.scenario.model import Fault

Known = Mapping[str, str]  # each heading's keyword, and the column that it means
TITLE_ROWS = 50
_FILLERS = {
    *("a", "are", "category", "class", "count", "do", "full", "is", "no", "num", "number", "of"),
    *("on", "play", "preferred", "qty", "quantity", "s", "stand", "stands", "the", "unit"),
    *("units", "what", "which", "will", "you", "your"),
}
_SAMPLE = 200


def is_figure(cell: str) -> bool:
    return bool(re.fullmatch(r"[\d.,\s-]+", cell))


def is_total(word: str) -> bool:
    return fold(word) in ("total", "totals", "subtotal", "grand total", "sum")


def known_headings(layout: Layout) -> dict[str, str]:
    known = {word: column for word, column in layout.headings.items() if column in layout.columns}
    for column in layout.columns:
        known |= {f"{keyword(short_name(column))}s": column}
    # In this order, so that "side" is the row's own and not its entry's.
    known |= {keyword(short_name(column)): column for column in layout.columns}
    known |= {keyword(column): column for column in layout.columns}
    return {word.replace(" ", ""): column for word, column in known.items()} | known


def column_for(heading: str, known: Known) -> str | None:
    """ "No. of tanks", "Which side?" and "Ammo (tank)" are ours under another spelling."""
    words = keyword(heading[:80]).split()
    bare = [word for word in words if word not in _FILLERS]
    spellings = ("".join(each) for each in (words, bare, bare[::-1]))
    return next((known[each] for each in spellings if each in known), None)


def columns_named(head: SheetRow, known: Known) -> set[str]:
    return {column for cell in head.cells if (column := column_for(cell, known))}


class HeadedSheet:
    """One sheet's headings, the rows under them, and the column that each heading is taken for.

    In `matched`, None is a heading that is not known, and "" one that is left out on purpose.
    """

    def __init__(self, sheet: Sheet, layout: Layout) -> None:
        self.sheet, self._layout, self._known = sheet, layout, known_headings(layout)
        self.used = True
        self.named = 0  # how many columns its headings name
        top = sheet.lines[:TITLE_ROWS]

        def merit(candidate: tuple[SheetRow, int, int]) -> int:
            head, _, end = candidate
            return max(len(columns_named(line, self._known)) for line in (head, top[end - 1]))

        best = max(_candidates(top, self._known), key=merit)
        if merit(best) >= min(2, len(layout.needed)):
            self._split(*best)
            self.named = len(columns_named(self.head, self._known))
            return
        # The first full row holds headings of the user's own, unless it reads as a row of ours.
        widest = max(len(_words(line)) for line in top)
        first = next(n for n, line in enumerate(top) if len(_words(line)) * 2 > widest)
        cells = [cell for cell in top[first].cells if cell]
        ours = any(self._fits(column, [cell]) for column in layout.choices for cell in cells)
        self.set_headings(None if ours or any(map(is_figure, cells)) else first)

    def set_headings(self, index: int | None) -> None:
        """Which of the sheet's lines holds them, if any."""
        if index is not None:
            self._split(self.sheet.lines[index], index, index + 1)
        else:
            self._split(
                SheetRow("", [""] * max(len(line.cells) for line in self.sheet.lines)), 0, 0
            )

    def edit(self, row: int, index: int, text: str) -> None:
        """Mends a cell of the body, which also says that the row's cells are parted rightly."""
        old = self.body[row]
        cells = [*old.cells, *[""] * (index + 1 - len(old.cells))]
        cells[index] = text.strip()
        self.body[row] = self.sheet.lines[self.sheet.lines.index(old)] = SheetRow(old.where, cells)

    def _split(self, head: SheetRow, start: int, end: int) -> None:
        lines = self.sheet.lines
        repeats = [_words(line) for line in lines[start:end]]
        self.head, self.head_index, self._above = head, end - 1 if end else None, lines[:start]
        self.body = [line for line in lines[end:] if _words(line) not in repeats]
        self.matched = [column_for(cell, self._known) for cell in head.cells]
        self._by_content: dict[int, str] = {}
        numbers = self._column(0)
        counts_rows = numbers == [str(n + 1) for n in range(len(numbers))]
        self._row_numbers = counts_rows and (not self.matched[0] or self.matched.count("id") > 1)
        if self._row_numbers and self.matched[0] == "id":
            self.matched[0] = None
        for index in range(self._row_numbers, len(self.matched)):
            if self.matched[index] is None and (cells := self._column(index)[:_SAMPLE]):
                free = [c for c in self._layout.choices if c not in self.matched]
                fits = [column for column in free if self._fits(column, cells)]
                # A blank such as "held by" is never filled on the strength of its words alone.
                if len(fits) == 1 and fits[0] in (*self._layout.needed, *self._layout.absent):
                    self.matched[index] = self._by_content[index] = fits[0]

    def _column(self, index: int) -> list[str]:
        return [cell for line in self.body for cell in line.cells[index : index + 1] if cell]

    def _fits(self, column: str, cells: Sequence[str]) -> bool:
        def fits(cell: str) -> bool:
            try:
                return self._layout.read_cell(column, cell) is not None
            except Fault:
                return False

        return sum(map(fits, cells)) * 2 > len(cells)

    @property
    def called(self) -> str:
        several = self.sheet.lines[0].where.startswith("sheet")
        return f"The sheet {quoted(self.sheet.title)}" if several else "The list"

    def missing(self) -> list[str]:
        """The columns that it needs and lacks."""
        layout = self._layout
        spared = {each for column in self.matched for each in layout.instead.get(column or "", ())}
        return [column for column in layout.needed if column not in (*self.matched, *spared)]

    def why_unused(self) -> str:
        why = "is hidden, and " * self.sheet.hidden or "lacks our headings, and " * (
            not self.named or len(self.missing()) > 1
        )
        return f"{self.called} ({count(len(self.sheet.lines), 'row')}) {why}is left out."

    def faults(self, notes: list[str]) -> Iterator[str]:
        """Those of its columns. What is left out or assumed is added to `notes`."""
        if above := [f"{x.where} ({quoted(next(filter(None, x.cells), ''))})" for x in self._above]:
            notes.append(f"Left out, above the headings: {listing(above, most=6)}.")
        names = [
            f"The column {quoted(heading)}" if heading else f"Column {index + 1}"
            for index, heading in enumerate(self.head.cells)
        ]
        for index, (name, column) in enumerate(zip(names, self.matched, strict=True)):
            if column and (first := self.matched.index(column)) < index:
                both = listing(quoted(self.head.cells[n] or n + 1) for n in (first, index))
                yield f"Two columns give {short_name(column)}: {both}. Leave one out."
            elif column and self._by_content.get(index) == column:
                notes.append(f"{name} is taken for {short_name(column)}, from what it holds.")
            elif not column and self._column(index):
                doubt, hint = self._doubt(index) if column is None else ("", "")
                if doubt:
                    yield f"{name} {doubt}.{hint} Match it, or leave it out."
                else:
                    notes.append(f"{name} is left out.")

    def _doubt(self, index: int) -> tuple[str, str]:
        """Why an unknown column cannot just be left out, if it cannot, and a hint."""
        heading, layout = self.head.cells[index], self._layout
        if not heading or is_total(heading) or (self._row_numbers and not index):
            return "", ""
        figures = [is_figure(cell) for cell in self._column(index) if not is_nothing(cell)]
        counted = bool(layout.counted and figures) and sum(figures) * 2 >= len(figures)
        free = {
            word: short_name(column)
            for word, column in self._known.items()
            if column not in self.matched and (counted or column not in layout.counted)
        }
        hint = did_you_mean(heading, free) if len(fold(heading)) > 2 else ""
        # Figures that are dropped would change a unit without a word.
        return ("has figures, but is unknown" if counted else "is unknown" * bool(hint)), hint


def tables_in(source: Spreadsheet, layout: Layout) -> list[HeadedSheet]:
    """One for each sheet that has rows. Those that hold some other list are not `used`."""

    def merit(tables: list[HeadedSheet]) -> tuple[int, int]:
        return sum(table.named for table in tables), sum(len(table.matched) for table in tables)

    tables = max(
        (
            [HeadedSheet(sheet, layout) for sheet in sheets if sheet.lines]
            for sheets in source.readings
        ),
        key=merit,
    )
    shown = [table for table in tables if not table.sheet.hidden]
    headed = [table for table in shown if table.named]
    # One heading short is more likely a slip than another kind of list.
    nearly = [table for table in headed if len(table.missing()) <= 1]
    whole = any(not table.missing() for table in headed)
    wanted = (nearly if whole else headed) or sorted(shown, key=lambda t: len(t.missing()))[:1]
    for table in tables:
        table.used = table in wanted
    return tables


def _words(line: SheetRow) -> list[str]:
    return [fold(cell) for cell in line.cells if cell]


def _candidates(top: list[SheetRow], known: Known) -> Iterator[tuple[SheetRow, int, int]]:
    """Each with the rows that it takes. A pair comes first, so its lower row never wins alone."""
    for n, line in enumerate(top):
        for lower in top[n + 1 : n + 2]:
            under_title = not any(line.cells[1:])
            if columns_named(lower, known) and not (
                under_title or any(map(is_figure, lower.cells))
            ):
                yield SheetRow(lower.where, list(_joined(line, lower, known))), n, n + 2
        yield line, n, n + 1


def _joined(upper: SheetRow, lower: SheetRow, known: Known) -> Iterator[str]:
    """A group's heading stands over its first column only."""
    group = ""
    for above, below in zip_longest(upper.cells, lower.cells, fillvalue=""):
        if below in ("", above):
            group = ""
            yield above
        else:
            group = above or group
            yield _in_group(below, group, known)


def _in_group(heading: str, group: str, known: Known) -> str:
    """ "Tank" under "Ammo" is tank ammo, and "Rifle" under "Ammo" is not rifle stands."""
    (table, _, word), (group_table, _, group_word) = (
        known.get(keyword(text), keyword(text)).rpartition(".") for text in (heading, group)
    )
    for both in (f"{word} {group_word}", f"{group_word} {word}"):
        if group and keyword(both) in known:
            return both
    return f"{heading} {group}" if table and group_table and table != group_table else heading
