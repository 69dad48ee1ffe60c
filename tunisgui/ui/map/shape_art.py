"""Lines, areas and circles on the sheet: roads and wadis, groves and towns, zones and arrows."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF, QTransform

from tunisgui.presentation.picture import Shape
from tunisgui.ui.map.canvas import Sprite, around, canvas, grown, halo, text_width, write
from tunisgui.ui.map.frame import Frame, length
from tunisgui.ui.symbols import draw_disc, draw_symbol
from tunisgui.ui.theme import colour, mixed, readable, shaded

# Each stroke is layers of: colour, width in roads, dashes.
_STROKES: dict[str, tuple[tuple[str, float, tuple[float, ...]], ...]] = {
    "runway": (("casing", 1.5, ()), ("land", 1.1, ())),
    "road": (("casing", 1.55, ()), ("major_road", 0.95, ())),
    "track": (("ink", 0.55, (3, 1.6)),),
    "rail": (("ink", 1.1, ()), ("paper", 0.6, (3, 3))),
    "wadi": (("mire", 2.4, ()), ("mud", 0.55, (2.5, 2))),
    "water": (("shore", 1.3, ()), ("sea", 0.8, ())),
}
MARKS = {
    "bridge": ("bridge", "paper"),
    "broken": ("closed", "alarm"),
    "monastery": ("monastery", "paper"),
    "battery": ("battery", "paper"),
    "ship": ("ship", "paper"),
}
_NATURAL = ("hills", "mountain", "orchard", "forest", "marsh", "rough", "valley")  # no corners
_BUILT = ("town", "city")
_DRAWN = ("zone", "arrow", "broken", "ship")  # in play, rather than printed on the sheet
_MOST_MOTIFS = 400


def draw_stroke(painter: QPainter, path: QPainterPath, style: str, width: float) -> None:
    """A sample, for a legend."""
    if style == "zone":
        painter.strokePath(path, QPen(colour("muted"), width * 0.5, Qt.PenStyle.DashLine))
    for layer in range(len(_STROKES.get(style, ()))):
        _draw_layer(painter, path, style, width, layer)


def draw_shapes(painter: QPainter, frame: Frame, shapes: Sequence[Shape]) -> None:
    """Without their captions, which keep clear of the counters."""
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
        elif shape.style in MARKS:
            symbol, ground = MARKS[shape.style]
            disc = around(frame.at(shape.points[0]), frame.badge + 2)
            draw_disc(painter, symbol, disc, colour(ground), colour("ink"))


def shape_sprite(frame: Frame, shape: Shape, ratio: float) -> Sprite:
    """In scene coordinates."""
    margin = frame.badge + 16
    spread = shape.radius * frame.transform.m11() * (shape.kind == "line")
    bounds = grown(_path(frame, shape).boundingRect(), margin + spread)
    with canvas(bounds & QRectF(QPointF(), frame.size), ratio) as (painter, sprite):
        draw_shapes(painter, frame, [shape])
    return sprite


def _path(frame: Frame, shape: Shape) -> QPainterPath:
    points = [frame.at(point) for point in shape.points]
    path = QPainterPath(points[0])
    if shape.kind == "circle":
        path = QPainterPath()
        path.addEllipse(around(points[0], 2 * shape.radius * frame.transform.m11()))
    elif shape.kind == "area":
        share = 0.5 if shape.style in _NATURAL else 0.3 if shape.style in ("sea", "beach") else 0
        path = _outline(frame, points, share)
    else:
        # Corners are rounded, but gently, so that roads which meet in a tile still touch.
        for a, b, c in zip(points, points[1:], points[2:], strict=False):
            path.lineTo(b + (a - b) * 0.22)
            path.quadTo(b, b + (c - b) * 0.22)
        path.lineTo(points[-1] + QPointF(0.01, 0.01))
    return path


def _outline(frame: Frame, points: list[QPointF], share: float) -> QPainterPath:
    """Corners are rounded by little enough that the drawing keeps to the true outline."""
    most = frame.base_map.size[0] * frame.transform.m11() / 60
    table = grown(frame.table, -0.5)
    path = QPainterPath()
    for a, b, c in zip(points[-1:] + points[:-1], points, points[1:] + points[:1], strict=True):
        before, after = (
            b + (end - b) * min(share, most / max(length(end - b), 1)) * table.contains(b)
            for end in (a, c)
        )
        (path.lineTo if path.elementCount() else path.moveTo)(before)
        path.quadTo(b, after)
    path.closeSubpath()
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
    if shape.style == "mines":
        box = path.boundingRect()
        spot = around(box.center(), max(9, box.width()))
        painter.fillRect(spot, colour("paper", 200))
        draw_symbol(painter, "mines", spot, colour("alarm"))
        return
    palette = frame.base_map.palette
    sea = shape.style == "sea"
    painter.fillPath(path, colour("sea") if sea else shaded(palette.look(shape.style).colour))
    painter.save()
    painter.setClipPath(path, Qt.ClipOperation.IntersectClip)
    if sea:
        _shallows(painter, frame, shape)
    elif shape.style in ("hills", "mountain"):
        _contours(painter, path, shaded(palette.relief))
    elif shape.style != "plain":
        _motifs(painter, frame, shape, path)
    painter.restore()
    edge = {"sea": ("shore", 255), "hills": ("mud", 75), "beach": ("mud", 45)}
    ink = colour(*edge.get(shape.style, ("ink", 130 if shape.style in _BUILT else 70)))
    painter.strokePath(path, QPen(ink, 1.3 if sea else 1))


def _shallows(painter: QPainter, frame: Frame, shape: Shape) -> None:
    """Along the shore, and not where the sea only leaves the sheet."""
    wide, high = frame.base_map.size
    shore = QPainterPath()
    for a, b in pairwise((*shape.points, shape.points[0])):
        if any(0 < x < wide and 0 < y < high for x, y in (a, b)):
            if shore.currentPosition() != frame.at(a):
                shore.moveTo(frame.at(a))
            shore.lineTo(frame.at(b))
    for ring in (3, 2, 1):
        ink = mixed(colour("sea"), colour("shallows"), 1.2 - ring * 0.31)
        thick = 7 * min(frame.scale, 2.2) * ring * (1.5 + 0.3 * ring)
        painter.strokePath(shore, QPen(ink, thick, j=Qt.PenJoinStyle.RoundJoin))


def _contours(painter: QPainter, path: QPainterPath, tint: QColor) -> None:
    """Decoration, not survey."""
    centre = path.boundingRect().center()
    for share in (0.72, 0.44):
        ring = QTransform().scale(share, share).map(path.translated(-centre)).translated(centre)
        painter.fillPath(ring, colour(tint.name(), 26))
        painter.strokePath(ring, QPen(colour("mud", 55), 0.9))


def _motifs(painter: QPainter, frame: Frame, shape: Shape, path: QPainterPath) -> None:
    box, size = path.boundingRect(), min(18, 7 + 4 * frame.scale)
    # Zooming in spreads them out, so that there are never many to paint.
    pitch = max(size * 1.15, 11 * frame.scale, (box.width() * box.height() / _MOST_MOTIFS) ** 0.5)
    seen = grown(painter.clipBoundingRect(), size)
    for row in range(int(box.height() / pitch) + 1 if seen.intersects(box) else 0):
        for column in range(int(box.width() / pitch) + 1):
            at = box.topLeft() + QPointF(column + 0.5 + row % 2 * 0.5, row + 0.55) * pitch
            if seen.contains(at) and path.contains(around(at, size * 0.6)):
                motif = (
                    "town"
                    if shape.style in _BUILT
                    else frame.base_map.palette.look(shape.style).motif
                )
                draw_symbol(painter, motif, around(at, size), colour("ink", 100), 0.9)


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


def _lettering(frame: Frame, shape: Shape) -> tuple[bool, bool]:
    """Whether the caption is printed on the sheet, rather than laid on it; and whether bold."""
    printed = frame.base_map.shape == "free" and shape.style not in _DRAWN
    return printed, not printed or shape.style in (*_BUILT, "plain")


@lru_cache(maxsize=512)
def caption_rect(frame: Frame, shape: Shape) -> QRectF:
    """Where the caption belongs, if nothing is in its way."""
    path, pixels = _path(frame, shape), frame.small_px
    box, (printed, bold) = path.boundingRect(), _lettering(frame, shape)
    at, clear = box.center(), pixels / 2 + 3
    if shape.style in MARKS:
        at += QPointF(0, frame.badge / 2 + clear if printed else frame.badge + 2)
    elif shape.kind == "line":
        at = path.pointAtPercent(0.8 if printed else 0.5)
        if shape.radius:
            at.setY(box.top() - shape.radius * frame.transform.m11() - clear)
    elif shape.kind != "text" and shape.style not in (*_NATURAL, "sea", "beach"):
        at.setY(box.top() - clear * printed)
    elif shape.style in ("hills", "mountain", "sea"):
        at.setY(box.top() + box.height() * (0.3 if shape.style == "sea" else 0.86))
    pill = QRectF(0, 0, text_width(shape.text, pixels, bold) + 8, pixels + 3)
    pill.moveCenter(at)
    if frame.base_map.shape == "free":
        table = frame.table
        pill.moveLeft(max(table.left(), min(pill.left(), table.right() - pill.width())))
        pill.moveTop(max(table.top(), min(pill.top(), table.bottom() - pill.height())))
    return pill


def caption_sprite(frame: Frame, shape: Shape, ratio: float) -> Sprite:
    pill, pixels = QRectF(QPointF(), caption_rect(frame, shape).size()), frame.small_px
    printed, bold = _lettering(frame, shape)
    with canvas(grown(pill, 2), ratio) as (painter, sprite):
        if not printed:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour("paper", 235))
            painter.drawRoundedRect(pill, 4, 4)
        elif shape.style != "sea":
            halo(painter, pill, shape.text, pixels, bold)
        sprite.labels.append(write(painter, pill, shape.text, pixels, readable(shape.colour), bold))
    return sprite
