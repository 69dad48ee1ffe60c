"""Lines, areas and circles on the sheet: roads and wadis, groves and towns, zones and arrows."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

from tunisgui.core.picture import Shape
from tunisgui.ui.map.canvas import Label, Sprite, around, canvas, grown, text_width, write
from tunisgui.ui.map.frame import Frame, length
from tunisgui.ui.symbols import draw_disc, draw_symbol
from tunisgui.ui.theme import colour, readable

# Each stroke is layers of: colour, width in roads, dashes.
_STROKES: dict[str, tuple[tuple[str, float, tuple[float, ...]], ...]] = {
    "road": (("casing", 1.55, ()), ("major_road", 0.95, ())),
    "track": (("minor_road", 0.55, (3, 1.6)),),
    "rail": (("ink", 1.1, ()), ("paper", 0.6, (3, 3))),
    "wadi": (("mire", 2.4, ()), ("mud", 0.55, (2.5, 2))),
    "water": (("shore", 1.3, ()), ("sea", 0.8, ())),
}
_MARKS = {"bridge": ("bridge", "paper"), "broken": ("closed", "alarm")}
_MOST_MOTIFS = 400


def draw_stroke(painter: QPainter, path: QPainterPath, style: str, width: float) -> None:
    for layer in range(len(_STROKES[style])):
        _draw_layer(painter, path, style, width, layer)


def draw_shapes(painter: QPainter, frame: Frame, shapes: Sequence[Shape]) -> list[Label]:
    width = max(1.8, min(7, 1.4 + 2 * frame.scale))
    paths = [(shape, _path(frame, shape)) for shape in shapes if shape.points]
    for shape, path in paths:
        if shape.kind in ("area", "circle"):
            _fill(painter, frame, shape, path)
    # Layer by layer, so that roads which meet run into one another.
    for style in reversed(_STROKES):
        for layer in range(len(_STROKES[style])):
            for shape, path in paths:
                if shape.style == style:
                    _draw_layer(painter, path, style, width, layer)
    for shape, path in paths:
        if shape.kind == "line" and shape.style in ("zone", "arrow"):
            _pencil(painter, frame, shape, path, width)
        elif shape.style in _MARKS:
            symbol, ground = _MARKS[shape.style]
            disc = around(frame.at(shape.points[0]), frame.badge + 2)
            draw_disc(painter, symbol, disc, colour(ground), colour("ink"))
    return [_caption(painter, frame, shape, path) for shape, path in paths if shape.text]


def shape_sprite(frame: Frame, shape: Shape, ratio: float) -> Sprite:
    """In scene coordinates."""
    margin = text_width(shape.text, frame.small_px, True) / 2 + frame.badge + 16
    spread = shape.radius * frame.transform.m11() * (shape.kind == "line")
    bounds = grown(_path(frame, shape).boundingRect(), margin + spread)
    with canvas(bounds & QRectF(QPointF(), frame.size), ratio) as (painter, sprite):
        sprite.labels.extend(draw_shapes(painter, frame, [shape]))
    return sprite


def _path(frame: Frame, shape: Shape) -> QPainterPath:
    points = [frame.at(point) for point in shape.points]
    path = QPainterPath(points[0])
    if shape.kind == "circle":
        path = QPainterPath()
        path.addEllipse(around(points[0], 2 * shape.radius * frame.transform.m11()))
    elif shape.kind == "area":
        path = QPainterPath()
        path.addPolygon(QPolygonF(points))
        path.closeSubpath()
    else:
        # Corners are rounded, but gently, so that roads which meet in a tile still touch.
        for a, b, c in zip(points, points[1:], points[2:], strict=False):
            path.lineTo(b + (a - b) * 0.22)
            path.quadTo(b, b + (c - b) * 0.22)
        path.lineTo(points[-1] + QPointF(0.01, 0.01))
    return path


def _draw_layer(
    painter: QPainter, path: QPainterPath, style: str, width: float, layer: int
) -> None:
    ink, share, dashes = _STROKES[style][layer]
    cap = Qt.PenCapStyle.FlatCap if dashes else Qt.PenCapStyle.RoundCap
    pen = QPen(colour(ink), max(1, width * share), c=cap, j=Qt.PenJoinStyle.RoundJoin)
    if dashes:
        pen.setDashPattern(dashes)
    painter.strokePath(path, pen)


def _ink(shape: Shape) -> QColor:
    return readable(shape.colour) if shape.colour.startswith("#") else colour(shape.colour)


def _fill(painter: QPainter, frame: Frame, shape: Shape, path: QPainterPath) -> None:
    if shape.style == "zone":
        painter.fillPath(path, colour(shape.colour, 38))
        painter.strokePath(path, QPen(_ink(shape), 1.6, Qt.PenStyle.DashLine))
        return
    painter.fillPath(path, colour(shape.style))
    painter.strokePath(path, QPen(colour("shore" if shape.style == "sea" else "ink", 110), 1))
    box = path.boundingRect()
    pitch = max(17.0, (box.width() * box.height() / _MOST_MOTIFS) ** 0.5)
    for row in range(int(box.height() / pitch) + 1 if shape.style != "sea" else 0):
        for column in range(int(box.width() / pitch) + 1):
            at = box.topLeft() + QPointF(column + 0.5 + row % 2 * 0.4, row + 0.5) * pitch
            if path.contains(around(at, 6)):
                draw_symbol(painter, shape.style, around(at, 14), colour("ink", 105), 1)


def _pencil(
    painter: QPainter, frame: Frame, shape: Shape, path: QPainterPath, width: float
) -> None:
    """A zone along a line is `radius` wide on each side."""
    ink, round_cap = _ink(shape), Qt.PenCapStyle.RoundCap
    if shape.radius:
        wide = 2 * shape.radius * frame.transform.m11()
        painter.strokePath(path, QPen(colour(shape.colour, 48), wide, c=round_cap))
    dashes = Qt.PenStyle.DashLine if shape.style == "zone" else Qt.PenStyle.SolidLine
    painter.strokePath(path, QPen(colour("paper", 170), width * 0.7 + 2, c=round_cap))
    painter.strokePath(path, QPen(ink, width * 0.7, dashes, round_cap))
    for a, b in list(pairwise(map(frame.at, shape.points)))[-1:] if shape.style == "arrow" else ():
        way = (b - a) / max(length(b - a), 0.01) * width
        across = QPointF(-way.y(), way.x()) * 1.2
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(ink)
        painter.drawPolygon(QPolygonF([b + way, b - way * 2 + across, b - way * 2 - across]))


def _caption(painter: QPainter, frame: Frame, shape: Shape, path: QPainterPath) -> Label:
    box, pixels = path.boundingRect(), frame.small_px
    at = box.center()
    if shape.kind == "line":
        at = path.pointAtPercent(0.5) + QPointF(0, (frame.badge + 2) * (shape.style in _MARKS))
    elif shape.kind != "text":
        at = QPointF(at.x(), box.top())
    pill = QRectF(0, 0, text_width(shape.text, pixels, True) + 8, pixels + 3)
    pill.moveCenter(at)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour("paper", 205))
    painter.drawRoundedRect(pill, 4, 4)
    return write(painter, pill, shape.text, pixels, _ink(shape), True)
