"""How counters look: die-cut card in a side's colour, alone or stacked."""

from collections.abc import Sequence
from functools import lru_cache
from string import ascii_letters

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

from tunisgui.presentation.picture import Counter
from tunisgui.scenario.sides import AXIS
from tunisgui.ui.map.canvas import LEFT, Label, Sprite, around, canvas, grown, text_width, write
from tunisgui.ui.map.frame import FULL_COUNTER
from tunisgui.ui.symbols import draw_disc, draw_symbol
from tunisgui.ui.theme import SMALLEST_PX, colour, counter_colour, ink_on, monochrome

_BARS = 3


@lru_cache(maxsize=4096)
def face(counter: Counter) -> Counter:
    """Only what shows, so that a counter that moves keeps its sprite."""
    return counter._replace(place=None, note="", hops=(), strength="")


def pile_sprite(
    counters: Sequence[Counter], size: int, selected: bool, ratio: float, least: int = SMALLEST_PX
) -> Sprite:
    """The sprite's origin is the top counter's top left corner."""
    rect = QRectF(0, 0, size, size)
    step = min(1.7 + size / 40, size / 10)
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
            behind = rect.translated(step * (depth - 0.6), step * (depth - 0.6) * 0.6)
            painter.fillPath(_edge(behind, counter, 1.5 + size / 22), QColor("#fbf5e2"))
        _card(painter, rect, counters[0])
        lettering = _full if size * SMALLEST_PX >= FULL_COUNTER * least else _compact
        labels = lettering(painter, rect, counters, least)
        if all(counter.spent for counter in counters):
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour("land", 120))
            painter.drawRoundedRect(rect, 3, 3)
        if any(counter.flagged for counter in counters):
            flag = around(QPointF(0, size * 0.46), 9 + size / 10)
            draw_disc(painter, "flag", flag, colour("alarm"), QColor("#fcf8ec"))
        shift = painter.transform().map(QPointF()) + sprite.offset
        sprite.labels.extend(label._replace(rect=label.rect.translated(shift)) for label in labels)
    return sprite


def _ground(counter: Counter) -> QColor:
    return counter_colour(counter.side, counter.colour)


def _card(painter: QPainter, rect: QRectF, counter: Counter) -> None:
    """In its side's colour, with its nation's across the top."""
    ground, radius = _ground(counter), 1.5 + rect.width() / 22
    edge = _edge(grown(rect, -0.5), counter, radius)
    painter.fillPath(edge, ground)
    if high := _stripe(rect.width(), counter):
        painter.save()
        painter.setClipRect(QRectF(rect.left(), rect.top(), rect.width(), high))
        painter.fillPath(edge, colour(counter.stripe))
        painter.restore()
        rule = QRectF(rect.left() + 1.5, rect.top() + high, rect.width() - 3, 0.8)
        painter.fillRect(rule, QColor(255, 250, 235, 190))
    rim = ground.darker(230) if colour("paper").lightness() > 128 else ground.lighter(170)
    painter.strokePath(edge, QPen(colour("ink") if monochrome() else rim, 1))


def _stripe(size: float, counter: Counter) -> int:
    return round(max(3, size * 0.1)) if counter.stripe and size >= 20 else 0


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
    ink = ink_on(_ground(counter))
    rect = QRectF(rect.toRect()).adjusted(0.5, 0.5, -0.5, -0.5)
    draw_symbol(painter, counter.symbol, rect, ink, line, "unit")
    painter.setPen(QPen(ink, line, j=Qt.PenJoinStyle.MiterJoin))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(rect)


def _tally(painter: QPainter, rect: QRectF, number: int, pixels: int) -> Label:
    """How many are in the stack, on its top right corner."""
    high = pixels + 2
    wide = max(high, text_width(str(number), pixels, True) + 4)
    lift = max(1, 2 * high - rect.height() - 1)  # clear of the id, on a small counter
    pill = QRectF(rect.right() + 3.5 - wide, -lift, wide, high)
    painter.setPen(QPen(QColor("#17140f"), 1))
    painter.setBrush(QColor("#fffcf2"))
    painter.drawRoundedRect(pill, high / 2, high / 2)
    return write(painter, pill, str(number), pixels, QColor("#17140f"), True, least=pixels)


def _compact(
    painter: QPainter, rect: QRectF, counters: Sequence[Counter], least: int
) -> list[Label]:
    top, size, stacked = counters[0], rect.width(), len(counters) > 1
    ink, pixels = ink_on(_ground(top)), max(least, round(size * 0.34))
    text = top.figure or top.id
    if size < least * 1.9:  # room for one line: a stack's count, or else what fits of the id
        texts = (
            [f"×{len(counters)}", str(len(counters))]
            if stacked
            else [text, top.id.lstrip(ascii_letters)]
        )
        fitting = [
            each for each in texts if text_width(each, least, True) <= size and size >= least - 1
        ]
        row = rect.adjusted(0, _stripe(size, top), 0, 0)
        return [write(painter, row, each, least, ink, True, least=least) for each in fitting[:1]]
    row = QRectF(0.5, size - pixels - 1.5, size - 1, pixels)
    head = QRectF(2, _stripe(size, top) + 1, size - 4, 0)
    head.setBottom(row.top() + 1)
    named = bool(top.figure) and head.height() >= least - 1  # the id goes beside the symbol
    mark = size * 0.24 if size >= 34 and top.mobility and not stacked and not named else 0
    head.setRight(size - least + 1 if stacked else head.right() - mark)
    labels = []
    if named and (wide := text_width(top.id, least, True) + 1) <= head.width():
        corner = QRectF(head.left() + 1, head.center().y() - least / 2, wide, least - 1)
        labels.append(write(painter, corner, top.id, least, ink, True, least=least))
        head.setLeft(corner.right())
    wide = min(head.width() - 2, (head.height() - 2) * 1.6, size * 0.56)
    frame = QRectF(0, 0, wide, min(head.height() - 2, wide / 1.35))
    frame.moveCenter(head.center())
    if frame.height() >= 5:
        _symbol(painter, frame, top, 1 if size < 40 else 1.25)
    if mark:
        at = QPointF(head.right() + mark / 2 - 1, frame.center().y())
        draw_symbol(painter, top.mobility, around(at, mark), ink, 0.8)
    if (over := text_width(text, least, True) + 1 - row.width()) > 0:
        # Better that a tab sticks out than that figures are cut short.
        row = row.adjusted(-over / 2 - 1, 0, over / 2 + 1, 0)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(_ground(top))
        painter.drawRoundedRect(row.adjusted(0, 0, 0, 1), 2, 2)
    labels.append(write(painter, row, text, pixels, ink, bold=True, least=least))
    return [*labels, _tally(painter, rect, len(counters), least)] if stacked else labels


def _full(painter: QPainter, rect: QRectF, counters: Sequence[Counter], least: int) -> list[Label]:
    top, size = counters[0], rect.width()
    ink, pixels = ink_on(_ground(top)), round(size * 0.225)
    head = QRectF(4, 2 + _stripe(size, top) * 0.9, size - 8 - least, pixels + 2)
    foot = QRectF(2, size - pixels - 3, size - 4, pixels + 1)
    high = size * 0.27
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
    if top.mobility and len(counters) == 1:
        draw_symbol(
            painter,
            top.mobility,
            around(QPointF(size - least + 1, head.center().y()), least + 1),
            ink,
            1.1,
        )
    labels = [write(painter, head, top.id, pixels + 2, ink, True, LEFT, least)]
    under = top.figure or top.short
    if len(counters) > 1:
        labels.append(_tally(painter, rect, len(counters), pixels))
        others = "+ " + " ".join(counter.id for counter in counters[1:])
        fits = text_width(others, least) <= foot.width()
        under = top.figure or (others if fits else f"+ {len(counters) - 1} more")
    return [*labels, write(painter, foot, under, pixels - 1, ink, least=least)]
