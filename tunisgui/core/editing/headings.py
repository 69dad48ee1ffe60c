"""Finds a sheet's headings, which may lie under titles and take two rows."""

import re
from collections.abc import Iterator, Mapping
from itertools import zip_longest

from tunisgui.core.editing.spreadsheet import Line, Sheet
from tunisgui.core.text import fold, keyword

Known = Mapping[str, str]  # each heading's keyword, and the column that it means
_TITLE_ROWS = 50


def is_figure(cell: str) -> bool:
    return bool(re.fullmatch(r"[\d.,\s-]+", cell))


def columns_named(head: Line, known: Known) -> set[str]:
    return {known[word] for word in map(keyword, head.cells) if word in known}


def split_sheet(sheet: Sheet, known: Known) -> tuple[Line, Sheet]:
    """The headings that name the most columns, and the rows below, less the headings repeated."""

    def merit(candidate: tuple[Line, int, int]) -> int:
        head, _, end = candidate
        return max(len(columns_named(line, known)) for line in (head, sheet[end - 1]))

    head, start, end = max(_candidates(sheet[:_TITLE_ROWS], known), key=merit)
    repeats = [_words(line) for line in sheet[start:end]]
    return head, [line for line in sheet[end:] if _words(line) not in repeats]


def _words(line: Line) -> list[str]:
    return [fold(cell) for cell in line.cells if cell]


def _candidates(top: Sheet, known: Known) -> Iterator[tuple[Line, int, int]]:
    """Each with the rows that it takes. A pair comes first, so its lower row never wins alone."""
    for n, line in enumerate(top):
        for lower in top[n + 1 : n + 2]:
            under_title = not any(line.cells[1:])
            if columns_named(lower, known) and not (
                under_title or any(map(is_figure, lower.cells))
            ):
                yield Line(lower.where, list(_joined(line, lower, known))), n, n + 2
        yield line, n, n + 1


def _joined(upper: Line, lower: Line, known: Known) -> Iterator[str]:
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
