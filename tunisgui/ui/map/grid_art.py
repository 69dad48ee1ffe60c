"""How to name a spot: tiles' numbers, figures in the margins, and a free map's measured grid."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from tunisgui.presentation.picture import Ruler
from tunisgui.ui.map.canvas import LEFT, Label, grown, text_width, write
from tunisgui.ui.map.frame import Frame
from tunisgui.ui.theme import colour

_CLOSEST_LINES = 2.8  # in heights of the smallest text


def draw_numbers(painter: QPainter, area: QRectF, frame: Frame) -> None:
    """Over the roads, on a patch of paper, since terrain would hide them."""
    pixels = frame.least_px
    for place in frame.base_map.places:
        rect = frame.rects[place.name]
        if place.ground != "sea" and rect.intersects(area):
            row = QRectF(0, rect.top() + 2, text_width(place.code, pixels) + 3, pixels - 1)
            row.moveLeft(rect.center().x() - row.width() / 2)
            painter.fillRect(row, colour("land", 150))
            write(painter, row, place.code, pixels, colour("ink", 200))


def draw_margins(painter: QPainter, frame: Frame) -> list[Label]:
    """Small squares are read off the edges: the column's figures, then the row's."""
    pixels, places = frame.least_px, frame.base_map.places
    if frame.place.width() < pixels * 1.7:
        return []
    grid = frame.rects[places[0].name] | frame.rects[places[-1].name]
    edge = grown(grid, pixels) & grown(QRectF(QPointF(), frame.size), -pixels * 0.65)
    figures = {}
    for place in places:
        at = frame.centre(place.name)
        if edge.left() < at.x() < edge.right():
            figures[at.x(), edge.top()] = figures[at.x(), edge.bottom()] = place.code[:2]
        if edge.top() + pixels < at.y() < edge.bottom() - pixels:
            figures[edge.left(), at.y()] = figures[edge.right(), at.y()] = place.code[2:]
    return [_figure(painter, QPointF(*at), text, pixels) for at, text in figures.items()]


def draw_ruler(painter: QPainter, frame: Frame) -> list[Label]:
    """A free map's border and, if it is measured, its grid and scale bar."""
    painter.setPen(QPen(colour("ink", 210), 1.4))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(frame.table)
    ruler = frame.base_map.ruler
    return [*_grid(painter, frame), _scale_bar(painter, frame, ruler)] if ruler else []


def _grid(painter: QPainter, frame: Frame) -> list[Label]:
    """At round distances from the north-west corner, closer together as the map is enlarged."""
    table, pixels = frame.table, frame.least_px
    least = _CLOSEST_LINES * pixels / frame.transform.m11()
    power = 10 ** math.floor(math.log10(least))
    step = next(power * n for n in (1, 2, 5, 10) if power * n >= least)
    columns, rows = (
        [step * n for n in range(1, math.ceil(extent / step))] for extent in frame.base_map.size
    )
    xs = {round(frame.at((x, 0)).x()) + 0.5: x for x in columns}
    ys = {round(frame.at((0, y)).y()) + 0.5: y for y in rows}
    painter.setPen(QPen(colour("ink", 30), 1))
    painter.drawLines([QLineF(x, table.top(), x, table.bottom()) for x in xs])
    painter.drawLines([QLineF(table.left(), y, table.right(), y) for y in ys])
    figures = [(QPointF(x, table.top()), value) for x, value in xs.items()]
    figures += [(QPointF(table.left(), y), value) for y, value in ys.items()]
    return [_figure(painter, at, f"{value:g}", pixels) for at, value in figures]


def _figure(painter: QPainter, at: QPointF, text: str, pixels: int) -> Label:
    patch = QRectF(0, 0, text_width(text, pixels) + 5, pixels + 1)
    patch.moveCenter(at)
    patch.translate(max(0, -patch.left()), max(0, -patch.top()))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour("paper", 225))
    painter.drawRoundedRect(patch, 3, 3)
    return write(painter, patch, text, pixels, colour("ink", 220))


def _scale_bar(painter: QPainter, frame: Frame, ruler: Ruler) -> Label:
    pixels = frame.small_px
    units = float(f"{frame.base_map.size[0] / 12:.1g}")
    text = f"{units:g} {ruler.unit}"
    text += f" = {units * ruler.real:,.0f} {ruler.real_unit}" if ruler.real else ""
    long, wide = units * frame.transform.m11(), text_width(text, pixels) + 2
    plate = QRectF(0, 0, long + wide + 20, pixels + 8)
    plate.moveBottomRight(frame.table.bottomRight() - QPointF(5, 5))
    painter.fillRect(plate, colour("paper", 215))
    bar = QRectF(plate.left() + 7, plate.center().y() - 2, long, 4)
    painter.setPen(QPen(colour("ink"), 1))
    painter.drawRect(bar)
    painter.fillRect(bar.adjusted(0, 0, -long / 2, 0), colour("ink"))
    return write(
        painter, plate.adjusted(long + 13, 0, 0, 0), text, pixels, colour("ink"), align=LEFT
    )
