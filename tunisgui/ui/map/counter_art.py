"""How counters look: die-cut card in a national colour, alone or stacked."""

from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QPen, QPolygonF

from tunisgui.presentation.picture import Counter
from tunisgui.scenario.sides import AXIS
from tunisgui.ui.map.canvas import LEFT, Label, Sprite, around, canvas, grown, text_width, write
from tunisgui.ui.map.frame import FULL_COUNTER
from tunisgui.ui.symbols import draw_disc, draw_symbol
from tunisgui.ui.theme import SMALLEST_PX, colour, counter_colour, ink_on

_LEAST_LETTERED = 22
_BARS = 3


@lru_cache(maxsize=4096)
def face(counter: Counter) -> Counter:
    """Only what shows, so that a counter that moves keeps its sprite."""
    return counter._replace(place=None, note="", hops=())


def pile_sprite(
    counters: Sequence[Counter], size: int, selected: bool, ratio: float, least: int = SMALLEST_PX
) -> Sprite:
    """The sprite's origin is the top counter's top left corner."""
    rect = QRectF(0, 0, size, size)
    step = 1.5 + size / 48
    with canvas(grown(rect, 12), ratio) as (painter, sprite):
        under = list(counters[1:3])
        # Centre the whole stack on its place in the row.
        painter.translate(-round(step * len(under) / 2), -round(step * len(under) / 4))
        whole = rect.adjusted(0, 0, step * len(under), step * len(under) * 0.6)
        painter.setPen(Qt.PenStyle.NoPen)
        if selected:
            for spread, ink in ((4.2, QColor(40, 30, 0)), (3.2, colour("lit"))):
                painter.setBrush(ink)
                painter.drawRoundedRect(grown(whole, spread), 6, 6)
        painter.setBrush(QColor(15, 10, 0, 75))
        painter.drawPath(_edge(grown(whole, 0.4).translated(0.9, 1.5), counters[0], 4))
        for depth, counter in reversed(list(enumerate(under, 1))):
            _card(painter, rect.translated(step * depth, step * depth * 0.6), counter)
        _card(painter, rect, counters[0])
        lettering = _full if size * SMALLEST_PX >= FULL_COUNTER * least else _compact
        labels = lettering(painter, rect, counters, least) if size >= _LEAST_LETTERED else []
        if all(counter.spent for counter in counters):
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour("land", 120))
            painter.drawRoundedRect(rect, 3, 3)
        if any(counter.flagged for counter in counters):
            flag = around(QPointF(size - 1, size * 0.48), 9 + size / 10)
            draw_disc(painter, "flag", flag, colour("alarm"), QColor("#fcf8ec"))
        shift = painter.transform().map(QPointF()) + sprite.offset
        sprite.labels.extend(label._replace(rect=label.rect.translated(shift)) for label in labels)
    return sprite


def _ground(counter: Counter) -> QColor:
    return counter_colour(counter.side, counter.colour)


def _card(painter: QPainter, rect: QRectF, counter: Counter) -> None:
    ground = _ground(counter)
    light = QLinearGradient(rect.topLeft(), rect.bottomRight())
    light.setColorAt(0, ground.lighter(110))
    light.setColorAt(1, ground.darker(106))
    radius = 1.5 + rect.width() / 22
    painter.setBrush(light)
    painter.setPen(QPen(ground.darker(260), 1))
    painter.drawPath(_edge(grown(rect, -0.5), counter, radius))
    # The pressed edge that a die leaves.
    inner = grown(rect, -1.5)
    painter.setPen(QPen(QColor(255, 255, 255, 85), 1))
    painter.drawLine(
        QLineF(inner.left() + radius, inner.top(), inner.right() - radius, inner.top())
    )
    painter.drawLine(
        QLineF(inner.left(), inner.top() + radius, inner.left(), inner.bottom() - radius)
    )


def _edge(rect: QRectF, counter: Counter, radius: float) -> QPainterPath:
    """The second side's corners are clipped, so that colour is never the only difference."""
    path = QPainterPath()
    if counter.side != AXIS:
        path.addRoundedRect(rect, radius, radius)
        return path
    cut = radius * 1.7
    across, down = rect.adjusted(cut, 0, -cut, 0), rect.adjusted(0, cut, 0, -cut)
    corners = [across.topLeft(), across.topRight(), down.topRight(), down.bottomRight()]
    corners += [across.bottomRight(), across.bottomLeft(), down.bottomLeft(), down.topLeft()]
    path.addPolygon(QPolygonF(corners))
    path.closeSubpath()
    return path


def _symbol(painter: QPainter, rect: QRectF, counter: Counter, line: float) -> None:
    ink = QColor("#17140f")
    rect = QRectF(rect.toRect()).adjusted(0.5, 0.5, -0.5, -0.5)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor("#fbf5e2"))
    painter.drawRect(rect)
    draw_symbol(painter, counter.symbol, rect, ink, line, "unit")
    painter.setPen(QPen(ink, 1))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(rect)


def _tally(painter: QPainter, pill: QRectF, counters: Sequence[Counter], pixels: int) -> Label:
    ground = ink_on(_ground(counters[0]))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(ground)
    painter.drawRoundedRect(pill, 3, 3)
    return write(painter, pill, f"×{len(counters)}", pixels, ink_on(ground), bold=True)


def _shared_mobility(counters: Sequence[Counter]) -> str:
    return counters[0].mobility if len({counter.mobility for counter in counters}) == 1 else ""


def _compact(
    painter: QPainter, rect: QRectF, counters: Sequence[Counter], least: int
) -> list[Label]:
    top, size = counters[0], rect.width()
    ink, pixels = ink_on(_ground(top)), max(least, round(size * 0.3))
    row = QRectF(1, size - pixels - 3, size - 2, pixels + 1)
    high = min(row.top() - 4, size * 0.38)
    mark = size * 0.26 if size >= 30 and _shared_mobility(counters) else 0
    wide = min(high * 1.5, size - 7 - mark)
    frame = QRectF((size - wide - mark - bool(mark)) / 2, (row.top() + 2 - high) / 2, wide, high)
    _symbol(painter, frame, top, 1)
    if mark:
        at = QPointF(frame.right() + 1 + mark / 2, frame.center().y())
        draw_symbol(painter, top.mobility, around(at, mark), ink, 0.8)
    if len(counters) > 1:
        return [_tally(painter, row.adjusted(1.5, -0.5, -1.5, 0), counters, pixels)]
    return [write(painter, row, top.figure or top.id, pixels, ink, bold=True)]


def _full(painter: QPainter, rect: QRectF, counters: Sequence[Counter], least: int) -> list[Label]:
    top, size = counters[0], rect.width()
    ink, pixels = ink_on(_ground(top)), round(size * 0.225)
    head = QRectF(4, 3, size - 22, pixels + 2)
    foot = QRectF(2, size - pixels - 4, size - 4, pixels + 1)
    high = size * 0.31
    frame = QRectF(size / 2 - high * 0.78, foot.top() - high - 1, high * 1.56, high)
    _symbol(painter, frame, top, 1.25)
    if top.echelon > _BARS:
        over = QRectF(0, frame.top() - 7, size, 6)
        for cross in range(top.echelon - _BARS):
            at = over.center() + QPointF((cross - (top.echelon - _BARS - 1) / 2) * 6, 0)
            draw_symbol(painter, "closed", around(at, 6), ink, 1)
    for bar in range(top.echelon if top.echelon <= _BARS else 0):
        x = round(size / 2 + (bar - (top.echelon - 1) / 2) * 3 - 0.5)
        painter.fillRect(QRectF(x, frame.toRect().top() - 4, 1.3, 4), ink)
    if mobility := _shared_mobility(counters):
        draw_symbol(
            painter,
            mobility,
            around(QPointF(size - least + 1, head.center().y()), least + 1),
            ink,
            1.1,
        )
    if len(counters) == 1:
        return [
            write(painter, head, top.id, pixels + 1, ink, bold=True, align=LEFT),
            write(painter, foot, top.figure or top.short, pixels - 1, ink, least=least),
        ]
    head.setWidth(text_width(f"×{len(counters)}", pixels, True) + 8)
    ids = " ".join(counter.id for counter in counters)
    if text_width(ids, least) > foot.width():
        ids = f"{top.id} +{len(counters) - 1}"
    return [
        _tally(painter, head, counters, pixels),
        write(painter, foot, ids, pixels - 1, ink, least=least),
    ]
