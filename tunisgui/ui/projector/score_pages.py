"""Paints the day's results, the score by day and the verdict."""

from PySide6.QtCore import QRectF

from tunisgui.presentation.show import Chart, Points, Results, Table, Tally
from tunisgui.ui.map.canvas import CENTRE, LEFT, RIGHT, around, grown
from tunisgui.ui.projector.brush import (
    CREAM,
    FADED,
    GOLD,
    INK,
    NIGHT,
    PAPER,
    QUIET,
    RULE,
    Brush,
    across,
    down,
    off_bottom,
    off_left,
    off_right,
    off_top,
)
from tunisgui.ui.theme import mixed

_MOST_RESULTS, _TALLEST = 12, 210


def results(b: Brush, area: QRectF, page: Results) -> None:
    b.heading(area, page.heading)
    b.text(off_bottom(area, b(30)), page.text, 22, QUIET, align=CENTRE)
    if page.points:
        cards = across(off_bottom(area, b(124)), len(page.points), b(12))
        for points, card in zip(page.points, cards, strict=True):
            _swing(b, card, points)
    off_bottom(area, b(16))
    if not page.tables:
        b.nothing(area, page.empty)
        return
    leaf = b.turn_leaf(-(-len(page.tables) // _MOST_RESULTS))
    tables = page.tables[leaf * _MOST_RESULTS :][:_MOST_RESULTS]
    columns = 1 if len(tables) <= 4 else 2
    lines = -(-len(tables) // columns)
    cells = [
        c for part in across(area, columns, b(12)) for c in down(part, lines, b(8), b(_TALLEST))
    ]
    for table, cell in zip(tables, cells, strict=False):
        _result(b, cell, table)


def _result(b: Brush, card: QRectF, table: Table) -> None:
    b.plate(card, PAPER)
    high, side = card.height(), min(card.height() * 0.78, b(96))
    b.disc(around(off_left(card, side + b(22)).center(), side), table.number)
    flag = off_right(card, side + b(14))
    if table.winner:
        b.plate(flag, b.strong(table.winner))
        b.emblem(table.winner, around(flag.center(), side * 0.78))
    else:
        b.plate(flag, mixed(PAPER, FADED, 0.2))
        b.symbol("battle" if table.decided else "clock", around(flag.center(), side * 0.6), FADED)
    card.adjust(0, high * 0.08, -b(6), -high * 0.08)
    size = min(54, high / b(2.5))
    ink = b.strong(table.winner) if table.winner else FADED
    if card.width() > b(640):
        b.text(off_left(card, card.width() * 0.38), table.place, size * 1.2, INK, True)
        off_left(card, b(28))
        size *= 1.25
    else:
        b.text(off_top(card, card.height() * 0.5), table.place, size, INK, True)
    b.paragraph(card, table.text, size * 0.75, ink, True, LEFT)


def _swing(b: Brush, card: QRectF, points: Points) -> None:
    b.plate(card, b.strong(points.side))
    card = grown(card, -b(18))
    b.emblem(points.side, off_left(card, b(64)))
    off_left(card, b(14))
    if points.swing is not None:
        change = off_right(card, b(176))
        b.plate(change, NIGHT)
        text = f"{points.swing:+}".replace("-", "\N{MINUS SIGN}") if points.swing else "no change"
        size = 68 if points.swing else 30
        b.text(grown(change, -b(8)), text, size, GOLD if points.swing > 0 else CREAM, True, CENTRE)
    b.text(off_top(card, b(26)), b.sides[points.side].name, 26, align=LEFT)
    b.text(card, str(points.points), 68, bold=True)


def chart(b: Brush, area: QRectF, page: Chart) -> None:
    if page.final:
        _verdict(b, off_top(area, b(214)), page)
        off_top(area, b(14))
    else:
        key = QRectF(area.left(), area.top(), area.width(), b(56))
        b.heading(area, page.heading)
        for side in list(b.sides.values())[::-1] if page.days else ():
            name = off_right(key, b.width(side.name, 30, True) + b(12))
            b.text(name, side.name, 30, b.light(side.id), True, RIGHT)
            b.emblem(side.id, off_right(key, b(40)))
            off_right(key, b(28))
    if not page.days:
        b.nothing(area, page.text)
        return
    most = max(1, *(points.points for day in page.days for points in day.points))
    b.painter.fillRect(QRectF(area.left(), area.bottom() - b(66), area.width(), b(2)), RULE)
    for day, cell in zip(page.days, across(area, len(page.days), b(10)), strict=True):
        _day(b, cell, day, most)


def _verdict(b: Brush, card: QRectF, page: Chart) -> None:
    b.plate(card, b.strong(page.winner), GOLD, 12)
    card = grown(card, -b(18))
    if page.winner:
        b.emblem(page.winner, off_left(card, b(112)))
        b.emblem(page.winner, off_right(card, b(112)))
        card.adjust(b(16), 0, -b(16), 0)
    b.text(off_top(card, b(36)), "THE VERDICT", 26, GOLD, True, CENTRE)
    b.text(off_top(card, b(98)), page.heading, 92, CREAM, True, CENTRE)
    b.text(card, page.text, 27, align=CENTRE)


def _day(b: Brush, cell: QRectF, day: Tally, most: int) -> None:
    b.text(off_bottom(cell, b(26)), day.verdict, 22, QUIET, align=CENTRE)
    b.text(off_bottom(cell, b(40)), day.day, 28, CREAM, True, CENTRE)
    inset = max(b(8), (cell.width() - b(190)) / 2)
    bars = across(cell.adjusted(inset, 0, -inset, 0), len(day.points), b(6))
    for points, column in zip(day.points, bars, strict=True):
        high = max(b(3), (column.height() - b(46)) * points.points / most)
        bar = off_bottom(column, high)
        b.plate(bar, mixed(b.strong(points.side), b.light(points.side), 0.18), bend=3)
        if high > b(40):
            b.emblem(points.side, around(off_bottom(bar, b(40)).center(), b(28)))
        figure = off_bottom(column, b(46))
        b.text(figure, str(points.points), 38, b.light(points.side), True, CENTRE)
