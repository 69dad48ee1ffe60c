"""Orders and retreats as grease-pencil arrows."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPen, QPolygonF

from tunisgui.presentation.picture import Arrow
from tunisgui.ui.map.canvas import Sprite, canvas, grown
from tunisgui.ui.map.frame import Frame, length
from tunisgui.ui.theme import colour, readable

# An arrow is drawn link by link, so that orders which share a road share its picture.
# Each piece is: start, end, dashed, with a head.
Piece = tuple[str, str, bool, bool]


def pieces(arrow: Arrow) -> list[Piece]:
    last = len(arrow.path) - 1
    found = []
    for number, (a, b) in enumerate(pairwise(arrow.path), 1):
        headed = number in (arrow.reached, last)
        start, end = (a, b) if headed or a < b else (b, a)
        found.append((start, end, arrow.retreat or number > arrow.reached, headed))
    return found


def piece_sprite(
    frame: Frame,
    piece: Piece,
    side_colour: str,
    lane: int,
    bold: bool,
    ratio: float,
    shaft: bool = True,
) -> Sprite:
    """In scene coordinates."""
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
    ink, casing = readable(side_colour), colour("lit" if bold else "paper")
    rim = 3.6 if bold else 2.2
    with canvas(
        grown(
            QRectF(start, head[0] if headed else end).normalized(),
            width * (2.2 if headed else 1) + 4,
        ),
        ratio,
    ) as (painter, sprite):
        if shaft:
            # The casing stops short of each bend, so that pieces join without a seam.
            painter.setPen(QPen(casing, width + rim, c=Qt.PenCapStyle.FlatCap))
            painter.drawLine(start + way * width, end - way * width * (not headed))
        if headed:
            painter.setPen(QPen(casing, rim + 1.2, j=Qt.PenJoinStyle.RoundJoin))
            painter.drawPolygon(QPolygonF(head))
        if shaft:
            pen = QPen(ink, width, c=Qt.PenCapStyle.FlatCap if dashed else Qt.PenCapStyle.RoundCap)
            if dashed:
                pen.setDashPattern((1.1, 0.8))
            painter.setPen(pen)
            painter.drawLine(start, end)
            if lane > 0:  # the second side's are hollow, so that colour is not the only difference
                painter.setPen(QPen(colour("paper"), width * 0.26, c=Qt.PenCapStyle.FlatCap))
                painter.drawLine(start, end)
        if headed:
            painter.setPen(QPen(ink, 1.5, j=Qt.PenJoinStyle.RoundJoin))
            painter.setBrush(colour("paper") if dashed else ink)
            painter.drawPolygon(QPolygonF(head))
    return sprite
