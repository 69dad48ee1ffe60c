"""Paints the pages that are made of rows: who sits where, and any game's listings."""

from collections.abc import Sequence
from functools import cache
from itertools import product

from PySide6.QtCore import QRectF

from tunisgui.presentation.picture import Listing
from tunisgui.presentation.show import Seating, Table, Team
from tunisgui.ui.map.canvas import CENTRE, LEFT, RIGHT, around, grown
from tunisgui.ui.projector.brush import (
    FADED,
    INK,
    LEAST_PX,
    PAPER,
    QUIET,
    Brush,
    across,
    down,
    off_left,
    off_right,
    off_top,
)
from tunisgui.ui.theme import mixed

_LINE, _PAD, _GAP, _GUTTER, _LEAST_ROW = 1.16, 5, 5, 14, 52


def seating(b: Brush, area: QRectF, page: Seating) -> None:
    if not page.tables:
        b.heading(area, page.title)
        b.nothing(area, page.empty)
        return
    first = area.width() * 0.29
    top = off_top(area, b(46))
    b.text(off_left(top, first), page.title, 42, bold=True)
    for team, cell in zip(page.tables[0].teams, across(top, 2, 0), strict=True):
        b.plate(cell.adjusted(b(2), 0, 0, 0), b.strong(team.side))
        b.emblem(team.side, grown(off_left(cell, b(56)), -b(6)))
        b.text(cell, b.sides[team.side].name, 32, bold=True)
    off_top(area, b(_GAP))
    room = (area.width() - first) / 2 - b(18)

    names = [name for table in page.tables for team in table.teams for name in team.names]

    @cache
    def columns(size: float) -> int:
        """The same at every table, so that the names line up. A rare long one is shrunk."""
        widths = sorted(b.width(name, size, True) for name in names) or [room]
        usual = max(widths[len(widths) * 9 // 10], widths[-1] * max(0.8, LEAST_PX / size))
        return int((room + b(_GUTTER)) // (usual + b(_GUTTER)))

    def height(table: Table, size: float) -> float:
        lines = -(-max(len(team.names) for team in table.teams) // max(1, columns(size)))
        return b(max(_LEAST_ROW, lines * size * _LINE + 2 * _PAD) + _GAP)

    def fits(size: float) -> bool:
        return columns(size) > 0 and sum(height(t, size) for t in page.tables) <= area.height()

    size = next(filter(fits, range(44, LEAST_PX, -1)), LEAST_PX)
    leaves: list[list[Table]] = [[]]
    for table in page.tables:
        if leaves[-1] and sum(height(t, size) for t in (*leaves[-1], table)) > area.height():
            leaves.append([])
        leaves[-1].append(table)
    tables = leaves[b.turn_leaf(len(leaves))]
    spare = min(b(60), (area.height() - sum(height(t, size) for t in tables)) / len(tables))
    for table in tables:
        row = off_top(area, height(table, size) + spare).adjusted(0, 0, 0, -b(_GAP))
        b.plate(row, PAPER)
        _place(b, off_left(row, first), table)
        for team, cell in zip(table.teams, across(row, 2, 0), strict=True):
            b.plate(cell, b.wash(team.side), bend=3)
            b.painter.fillRect(off_left(cell, b(5)), b.strong(team.side))
            cell = QRectF(cell.left() + b(9), cell.top(), room, cell.height())
            _team(b, across(cell, max(1, columns(size)), b(_GUTTER)), team, size)


def _team(b: Brush, columns: Sequence[QRectF], team: Team, size: float) -> None:
    high, lines = b(size * _LINE), -(-len(team.names) // len(columns))
    for name, (column, line) in zip(team.names, product(columns, range(lines)), strict=False):
        top = column.center().y() + (line - lines / 2) * high
        b.text(QRectF(column.left(), top, column.width(), high), name, size, INK, True)


def _place(b: Brush, cell: QRectF, table: Table) -> None:
    side = min(b(84), cell.height() - b(6))
    spot = off_left(cell, side + b(18))
    off_right(cell, b(6))
    if not table.place:
        b.paragraph(cell.united(spot), table.text, 26, FADED)
        return
    b.disc(around(spot.center(), side), table.number)
    size = min(38, cell.height() / b(2.2))
    small = max(LEAST_PX, size * 0.6)
    lines = b.wrap(table.text, small, cell.width())
    if b(size * 1.15 + len(lines) * small * 1.15) > cell.height():
        small = LEAST_PX
        lines = b.wrap(table.text, small, cell.width())
    off_top(cell, (cell.height() - b(size * 1.15 + len(lines) * small * 1.15)) / 2)
    b.text(off_top(cell, b(size * 1.15)), table.place, size, INK, True)
    for line in lines:
        b.text(off_top(cell, b(small * 1.15)), line, small, FADED)


def listing(b: Brush, area: QRectF, page: Listing) -> None:
    top = QRectF(area.left(), area.top(), area.width(), b(56))
    b.heading(area, page.title)
    if not page.rows:
        b.nothing(area, page.empty)
        return
    needs = [
        max(b.width(row[n], 20, n == 0) for row in page.rows if n < len(row)) + b(26)
        for n in range(max(map(len, page.rows)))
    ]
    most = int(area.height() // b(30))

    def size(columns: int) -> float:
        wide = (area.width() - b(16) * (columns - 1)) / columns
        high = area.height() / min(most, -(-len(page.rows) // columns))
        return min(40, (high - b(3)) / b(1.6), 20 * wide / sum(needs))

    # As many columns as let the type be largest, and then as many leaves as the rows need.
    columns = max((1, 2, 3), key=lambda n: (round(size(n)), n if len(page.rows) > most else -n))
    lines = min(most, -(-len(page.rows) // columns))
    leaf = b.turn_leaf(-(-len(page.rows) // (lines * columns)))
    if b.leaves > 1:
        b.text(top, f"{leaf + 1} of {b.leaves}", 24, QUIET, align=RIGHT)
    strips = [s for part in across(area, columns, b(16)) for s in down(part, lines, b(3), b(84))]
    for row, strip in zip(page.rows[leaf * lines * columns :], strips, strict=False):
        _row(b, strip, row, needs, max(LEAST_PX, size(columns)))


def _row(b: Brush, strip: QRectF, row: Sequence[str], needs: Sequence[float], size: float) -> None:
    """A row that starts with a side's name is in that side's colour."""
    side = next((side.id for side in b.sides.values() if side.name == row[0]), "")
    b.plate(strip, PAPER, bend=4)
    shares = [need * strip.width() / sum(needs) for need in needs]
    for index, (text, share) in enumerate(zip(row, shares, strict=False)):
        cell = off_left(strip, share)
        inside = cell.adjusted(b(10), 0, -b(4), 0)
        if index == 0:
            b.plate(cell, b.strong(side) if side else mixed(PAPER, FADED, 0.22), bend=4)
            b.text(inside, text, size, PAPER if side else INK, True, CENTRE if side else LEFT)
        elif b.width(text, size) > inside.width():
            b.paragraph(inside, text, size, INK, align=LEFT)
        else:
            b.text(inside, text, size, INK)
