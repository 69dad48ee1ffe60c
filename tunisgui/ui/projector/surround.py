"""Paints what surrounds every page: the date, the score, the time, the tables and the caption."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF

from tunisgui.presentation.picture import Badge, Rung
from tunisgui.presentation.show import Dawn, Masthead, Table
from tunisgui.ui.map.canvas import CENTRE, LEFT, RIGHT, around, grown
from tunisgui.ui.projector.brush import (
    ALARM,
    CREAM,
    GOLD,
    GROUND,
    INK,
    NIGHT,
    QUIET,
    RAISED,
    RULE,
    Brush,
    across,
    down,
    off_bottom,
    off_left,
    off_right,
    off_top,
)
from tunisgui.ui.projector.timekeeper import Time
from tunisgui.ui.theme import mixed

RAIL = 250  # the width of the time, and of the tables under it


def clock(b: Brush, area: QRectF, time: Time) -> None:
    if countdown := time.countdown:
        b.painter.fillRect(area, ALARM if countdown.urgent else NIGHT)
        area = area.adjusted(b(10), b(4), -b(10), -b(2))
        b.text(off_top(area, b(24)), countdown.label, 20, CREAM, align=CENTRE)
        b.text(area, countdown.left, 52, CREAM if countdown.urgent else GOLD, True, CENTRE)


def title(b: Brush, area: QRectF, text: str) -> None:
    """In the place of the time, when nothing is being counted down."""
    b.paragraph(area.adjusted(0, b(8), -b(18), -b(8)), text, 26, QUIET, True, RIGHT)


def masthead(b: Brush, area: QRectF, head: Masthead) -> None:
    area = area.adjusted(b(16), b(6), -b(12), -b(6))
    date = off_left(area, b(236))
    b.text(off_top(date, b(28)), head.day, 19, QUIET)
    b.text(date.adjusted(0, 0, -b(8), -b(4)), head.date, 30, bold=True)
    inset = max(0, (area.width() - b(640)) / 2)
    area.adjust(inset, 0, -inset, 0)
    cells = (off_left(area, b(96)), RIGHT), (off_right(area, b(96)), LEFT)
    for points, (cell, align) in zip(head.points, cells, strict=True):
        ink = b.light(points.side)
        b.text(off_top(cell, b(26)), b.sides[points.side].name, 19, ink, align=align)
        b.text(cell, str(points.points), 44, ink, True, align)
    area.adjust(b(14), b(15), -b(14), -b(15))
    if head.note:
        area.translate(0, -b(10))
        b.text(area.translated(0, b(32)), head.note, 16, QUIET, align=CENTRE)
    for grade, cell in zip(head.grades, across(area, len(head.grades), b(4)), strict=True):
        own = b.strong(grade.side)
        if grade.reached:
            b.plate(grown(cell, b(1)), own, CREAM, 4)
        else:
            b.plate(cell, mixed(NIGHT, own, 0.55 if grade.strong else 0.35), bend=4)
        b.text(cell, grade.name, 19, CREAM if grade.reached else QUIET, grade.reached, CENTRE)


def badges(b: Brush, area: QRectF, items: Sequence[Badge]) -> None:
    """The head of a game that has no masthead."""
    area = area.adjusted(b(16), b(12), -b(16), -b(10))

    def widths(size: float) -> list[float]:
        return [
            max(b.width(each.label, size * 0.62), b.width(each.value, size, True))
            + b(size * 1.55 if each.glyph else 0)
            + b(14)
            for each in items
        ]

    size = next((n for n in range(30, 16, -1) if sum(widths(n)) <= area.width()), 16)
    needs = widths(size)
    squeeze = min(1.0, area.width() / max(1, sum(needs)))
    gap = max(0, area.width() - sum(needs)) / max(1, len(items) - 1)
    for badge, need in zip(items, needs, strict=True):
        cell = off_left(area, need * squeeze)
        off_left(area, gap)
        if badge.glyph:
            spot = around(off_left(cell, b(size * 1.3)).center(), b(size * 1.3))
            off_left(cell, b(size * 0.25))
            if (side := badge.glyph.removeprefix("side:")) in b.sides:
                b.emblem(side, spot)
            else:
                b.symbol(badge.glyph, spot, CREAM)
        b.text(off_top(cell, b(24)), badge.label, size * 0.62, QUIET)
        b.text(cell, badge.value, size, bold=True)


def rail(b: Brush, area: QRectF, tables: Sequence[Table], fresh: Sequence[str]) -> None:
    """Beside the map on a wide screen. A battle that has just formed is lit."""
    most = int(area.height() // b(46))
    shown = tables[b.turn_leaf(-(-len(tables) // most)) * most :][:most]
    for table, card in zip(shown, down(area, len(shown), b(6), b(104)), strict=True):
        b.plate(card, RAISED, GOLD if table.place in fresh else None)
        card = card.adjusted(b(8), b(3), -b(10), -b(3))
        if card.height() > b(68) and (table.decided or any(t.names for t in table.teams)):
            _forces(b, off_bottom(card, b(28)), table)
        _table(b, card, table, 28)


def _forces(b: Brush, line: QRectF, table: Table) -> None:
    if table.decided:
        ink = b.light(table.winner) if table.winner else QUIET
        b.text(line, table.text.partition(";")[0], 20, ink, True)
        return
    for team, cell, align in zip(table.teams, across(line, 2, b(8)), (LEFT, RIGHT), strict=True):
        b.text(cell, b.some(team.names, 20, cell.width()), 20, b.light(team.side), True, align)


def _table(b: Brush, cell: QRectF, table: Table, size: float) -> None:
    b.disc(off_left(cell, min(b(56), cell.height())), table.number)
    off_left(cell, b(7))
    if b.width(table.place, 16, True) <= cell.width():
        b.text(cell, table.place, size, QUIET if table.decided else CREAM, True)
    else:
        b.paragraph(cell, table.place, 16, QUIET if table.decided else CREAM, True, LEFT)


def chips(b: Brush, area: QRectF, tables: Sequence[Table]) -> None:
    """The same under the map, where the screen is narrow."""
    most = int(area.width() // b(136))
    shown = tables[b.turn_leaf(-(-len(tables) // most)) * most :][:most]
    area.setWidth(min(area.width(), b(230) * len(shown)))
    for table, cell in zip(shown, across(area, len(shown), b(8)), strict=True):
        _table(b, cell, table, 24)


def weather(b: Brush, card: QRectF, page: Dawn) -> None:
    b.plate(card, NIGHT)
    card = grown(card, -b(12))
    top = off_top(card, b(72))
    b.die(around(off_left(top, b(64)).center(), b(56)), page.today.die, tilt=-8)
    b.paragraph(top.adjusted(b(12), 0, 0, 0), page.headline, 26, CREAM, True, LEFT)
    for effect in page.effects:
        b.text(off_top(card, b(30)), effect, 20, QUIET)


def ladder(b: Brush, area: QRectF, rungs: Sequence[Rung]) -> None:
    """Takes its room from the left of `area`."""
    for rung in rungs:
        cell = around(off_left(area, b(35)).center(), b(31))
        fill = GOLD if rung.now else QUIET if rung.done else GROUND
        b.plate(cell, fill, None if rung.now or rung.done else RULE, 16)
        b.text(cell, rung.mark, 19, INK if rung.now or rung.done else QUIET, True, CENTRE)
    off_left(area, b(14 if rungs else 0))


def call(b: Brush, area: QRectF, text: str) -> None:
    b.painter.fillRect(area, GOLD)
    b.paragraph(area.adjusted(b(16), 0, -b(16), 0), text, 30, INK, True)
