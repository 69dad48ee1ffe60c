"""Control as a wash over the land, and the front line in grease pencil."""

from collections.abc import Mapping, Sequence
from functools import cache

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPainterPath, QPen, QPolygonF

from tunisgui.geometry.plane import Point
from tunisgui.geometry.regions import rightwards
from tunisgui.presentation.front import Front
from tunisgui.presentation.picture import Side
from tunisgui.scenario.sides import AXIS
from tunisgui.ui.map.frame import Frame
from tunisgui.ui.theme import colour, monochrome

_Course = Sequence[tuple[float, float, float, float]]
_PITCH = 9  # of a wash's pattern, in pixels


def draw_front(painter: QPainter, frame: Frame, front: Front, sides: Mapping[str, Side]) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # a line covers each edge
    for region in front.regions:
        ground = QPainterPath()
        for outline in region.outlines:
            ground.addPolygon(frame.transform.map(_polygon(outline)))
        painter.fillPath(ground, wash(sides[region.side]))
    # Heavy enough to read from the back of a hall, however small the boxes.
    width = max(2.0, min(8, frame.place.height() / 15), frame.least_px / 2 - 3.5)
    across, down = frame.transform.m11(), frame.transform.m22()
    x0, y0 = frame.transform.dx(), frame.transform.dy()
    courses = [
        (
            sides[line.side],
            rightwards([(x * across + x0, y * down + y0) for x, y in line.points]),
            line.facing_enemy,
        )
        for line in front.lines
    ]
    for side, course, facing in () if monochrome() else courses:
        for depth in (4.6, 2.8) if facing else (2.4,):
            pen = _pen(_tint(side, 36), width * depth)
            painter.setPen(pen)
            painter.drawPolyline(_beside(course, width * depth / 2))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for side, course, facing in sorted(courses, key=lambda each: each[2]):
        _edge(painter, course, side, width if facing else width * 0.42)


def _edge(painter: QPainter, course: _Course, side: Side, width: float) -> None:
    """The second side's line is broken, so that colour is never the only difference."""
    pen = _pen(_ink(side), width)
    if side.id == AXIS:
        pen.setDashPattern((3, 0.9))
    painter.setPen(pen)
    painter.drawPolyline(_beside(course, width * 0.66))


def draw_sample(painter: QPainter, rect: QRectF, sides: Sequence[Side]) -> None:
    """Of the front line, for a legend."""
    course = [(rect.left(), rect.center().y()), (rect.right(), rect.center().y())]
    for side, way in zip(sides, (-1, 1), strict=False):
        _edge(painter, rightwards(course[::way]), side, rect.height() / 7)


def wash(side: Side) -> QBrush:
    """The second side's is hatched. With no colour to go by, the first side's is dotted."""
    if monochrome():
        return _pattern(0, colour("ink", 85 if side.id == AXIS else 120).rgba(), side.id == AXIS)
    hatching = _ink(side).rgb() & 0xFFFFFF | 34 << 24
    tint = _tint(side, 34 if side.id == AXIS else 58)
    return _pattern(tint.rgba(), hatching, True) if side.id == AXIS else QBrush(tint)


@cache
def _pattern(ground: int, ink: int, hatched: bool) -> QBrush:
    tile = QImage(_PITCH * 8, _PITCH * 8, QImage.Format.Format_ARGB32_Premultiplied)
    tile.fill(QColor.fromRgba(ground))
    with QPainter(tile) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor.fromRgba(ink), 1.1 if hatched else 1.6))
        for x in range(0, 2 * tile.width() + 1, _PITCH):
            if hatched:
                painter.drawLine(QLineF(x + 2, -2, x - tile.width() - 2, tile.width() + 2))
            else:
                for y in range(0, tile.width(), _PITCH):
                    painter.drawPoint(QPointF(x + _PITCH / 2, y + _PITCH / 2))
    return QBrush(tile)


def _tint(side: Side, alpha: int) -> QColor:
    """Purer than the side's own colour, which would turn grey over sand."""
    own, dark = colour(side.colour), colour("paper").lightness() < 128
    saturation = min(255, round(own.hslSaturation() * 1.45))
    return QColor.fromHsl(
        own.hslHue(), saturation, 112 if dark else 165, round(alpha * (0.8 if dark else 1))
    )


def _ink(side: Side) -> QColor:
    if monochrome():
        return colour("ink")
    own = colour(side.colour)
    if colour("paper").lightness() < 128:
        return QColor.fromHsl(own.hslHue(), min(255, own.hslSaturation() + 60), 170)
    return own


def _pen(ink: QColor, width: float) -> QPen:
    return QPen(ink, width, c=Qt.PenCapStyle.FlatCap, j=Qt.PenJoinStyle.BevelJoin)


def _beside(course: _Course, far: float) -> QPolygonF:
    return QPolygonF([QPointF(x + dx * far, y + dy * far) for x, y, dx, dy in course])


def _polygon(points: Sequence[Point]) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in points])
