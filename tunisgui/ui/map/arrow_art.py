"""Orders and retreats as grease-pencil arrows."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainterPath, QPen, QPolygonF

from tunisgui.core.picture import Arrow
from tunisgui.ui.map.canvas import Sprite, canvas, grown
from tunisgui.ui.map.frame import Frame, length
from tunisgui.ui.theme import colour, readable

# An arrow is drawn link by link, so that orders which share a road share its picture.
# Each piece is: start, end, dashed, with a head.
Piece = tuple[str, str, bool, bool]


def pieces(arrow: Arrow) -> list[Piece]:
    last = len(arrow.path) - 1
    return [
        (a, b, arrow.retreat or number > arrow.reached, number in (arrow.reached, last))
        for number, (a, b) in enumerate(pairwise(arrow.path), 1)
    ]


def piece_sprite(
    frame: Frame, piece: Piece, side_colour: str, lane: int, bold: bool, casing: bool, ratio: float
) -> Sprite:
    """In scene coordinates. Casings lie under all arrows, so that pieces join without a seam."""
    a, b, dashed, headed = piece
    width = min(9, 2 + 2.2 * frame.scale) * (1.3 if bold else 1)
    # Each side keeps to its own edge of the road.
    shift = QPointF(1, 1) * (lane * (width * 0.5 + 1))
    start, end = frame.centre(a) + shift, frame.centre(b) + shift
    way = (end - start) / max(length(end - start), 1)
    across = QPointF(-way.y(), way.x())
    head: Sequence[QPointF] = ()
    if headed:
        tip = frame.edge(b, frame.centre(a)) + shift + way * (width * 0.4)
        end = tip - way * width * 2.7
        head = (tip, end + across * width * 1.7, end - across * width * 1.7)
    line = QPainterPath(start)
    line.lineTo(end)
    ink = (colour("lit") if bold else colour("paper", 235)) if casing else readable(side_colour)
    extra = (3.6 if bold else 2.2) * casing
    with canvas(grown(line.boundingRect(), width * 3 + 6), ratio) as (painter, sprite):
        pen = QPen(ink, width + extra, c=Qt.PenCapStyle.RoundCap)
        if dashed and not casing:
            pen.setCapStyle(Qt.PenCapStyle.FlatCap)
            pen.setDashPattern((1.1, 0.8))
        painter.strokePath(line, pen)
        painter.setPen(QPen(ink, extra + 1.2, j=Qt.PenJoinStyle.RoundJoin))
        painter.setBrush(QColor(colour("paper")) if dashed and not casing else ink)
        painter.drawPolygon(QPolygonF(head))
    return sprite
