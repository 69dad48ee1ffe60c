"""Orders and retreats as grease-pencil arrows."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPen, QPolygonF

from tunisgui.presentation.picture import Arrow
from tunisgui.ui.map.canvas import Sprite, canvas, grown
from tunisgui.ui.map.frame import Frame, length
from tunisgui.ui.theme import colour, readable

_HEAVIEST = 3
_FADED = 115  # of 255


class Piece(NamedTuple):
    """Arrows are drawn link by link, so that those which share a road make one bundle."""

    side: str
    start: str
    end: str
    dashed: bool
    headed: bool
    weight: int  # from 1, for one unit, to 3 for a crowd


def bundled(arrows: Iterable[Arrow]) -> list[Piece]:
    """A link is solid if anyone crosses it this turn, and has a head if anyone stops beyond it."""
    links: dict[tuple[str, str, str], list[tuple[bool, bool, int]]] = {}
    for arrow in arrows:
        for number, (a, b) in enumerate(pairwise(arrow.path), 1):
            dashed = arrow.retreat or number > arrow.reached
            headed = number in (arrow.reached, len(arrow.path) - 1)
            links.setdefault((arrow.side, a, b), []).append(
                (dashed, headed, len(arrow.counters) or 1)
            )
    pieces = []
    for link, uses in links.items():
        dashes, heads, units = zip(*uses, strict=True)
        pieces.append(
            Piece(*link, all(dashes), any(heads), min(_HEAVIEST, sum(units).bit_length()))
        )
    return pieces


def piece_sprite(
    frame: Frame,
    piece: Piece,
    plate: QSize,
    side_colour: str,
    lane: int,
    stress: Literal["bold", "plain", "faded"],
    ratio: float,
    shaft: bool = True,
) -> Sprite:
    """In scene coordinates. `plate` is the size of the one at its end."""
    _, a, b, dashed, headed, weight = piece
    bold = stress == "bold"
    unit = min(7, 1.8 + 1.7 * frame.scale)
    width = unit * (1.5 if bold else 0.72 + 0.33 * weight)
    # Each side keeps to its own edge of the road.
    shift = QPointF(1, 1) * (lane * (unit * 0.8 + 1))
    start, end = frame.centre(a) + shift, frame.centre(b) + shift
    way = (end - start) / max(length(end - start), 1)
    across = QPointF(-way.y(), way.x())
    head: Sequence[QPointF] = ()
    barb = width * 0.7 + unit * 1.1
    if headed:
        tip = frame.edge(b, frame.centre(a), plate) + shift
        end = tip - way * barb * 1.7
        head = (tip, end + across * barb, end - across * barb)
    ink, casing = readable(side_colour), colour("lit" if bold else "paper")
    rim = 3.6 if bold else 3
    span = QRectF(start, head[0] if headed else end).normalized()
    with canvas(grown(span, barb + rim), ratio) as (painter, sprite):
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
                painter.setPen(QPen(colour("paper"), width * 0.2, c=Qt.PenCapStyle.FlatCap))
                painter.drawLine(start, end)
        if shaft and not headed and not frame.tiled:  # which way a road is taken
            at, barb = (start + end) / 2 + way * unit, width * 0.6 + unit * 0.8
            back = at - way * barb * 1.5
            painter.setPen(QPen(colour("paper"), 1))
            painter.setBrush(ink)
            notch = back + way * barb * 0.4
            painter.drawPolygon(QPolygonF([at, back + across * barb, notch, back - across * barb]))
        if headed:
            painter.setPen(QPen(ink, 1.5, j=Qt.PenJoinStyle.RoundJoin))
            painter.setBrush(colour("paper") if dashed else ink)
            painter.drawPolygon(QPolygonF(head))
        if stress == "faded":
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
            painter.fillRect(QRectF(sprite.offset, sprite.pixmap.size()), colour("ink", _FADED))
    return sprite
