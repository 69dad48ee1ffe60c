"""A stack spread out on a card beside its place."""

import math

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPen

from tunisgui.ui.map.canvas import LEFT, Sprite, canvas, grown, write
from tunisgui.ui.map.frame import FULL_COUNTER, Frame, Pile
from tunisgui.ui.theme import colour


def spread(frame: Frame, pile: Pile, visible: QRectF) -> tuple[QRectF, list[Pile]]:
    """The card, inside the visible part of the map, and the counters on it."""
    number, room = len(pile.counters), grown(visible, -8)
    for size in range(max(FULL_COUNTER + 4, frame.counter), 12, -2):
        pitch = size + 8
        widest = max(1, int((room.width() - 12) // pitch))
        tallest = max(1, int((room.height() - 34) // pitch))
        if widest * tallest >= number:
            break
    columns = min(widest, number, max(math.ceil(math.sqrt(number * 2.2)), -(-number // tallest)))
    card = QRectF(0, 0, columns * pitch + 12, math.ceil(number / columns) * pitch + 34)
    home = frame.rects[str(pile.counters[0].place)]
    below = home.bottom() + 8 + card.height() <= room.bottom()
    y = home.bottom() + 8 if below else home.top() - 10 - card.height()
    x = min(home.center().x() - card.width() / 2, room.right() - card.width())
    card.moveTo(round(max(room.left(), x)), round(max(room.top(), y)))
    first = QRectF(card.left() + 10, card.top() + 31, size, size)
    return card, [
        Pile((counter,), first.translated(index % columns * pitch, index // columns * pitch))
        for index, counter in enumerate(pile.counters)
    ]


def card_sprite(title: str, width: float, height: float, ratio: float) -> Sprite:
    card = QRectF(0.5, 0.5, width - 1, height - 1)
    with canvas(grown(card, 10), ratio) as (painter, sprite):
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(10, 8, 0, 26))
        for shadow in (7, 4, 2):
            painter.drawRoundedRect(grown(card, shadow).translated(0, 2), 9, 9)
        painter.setPen(QPen(colour("ink"), 1))
        painter.setBrush(colour("paper"))
        painter.drawRoundedRect(card, 5, 5)
        row = QRectF(10, 5, width - 20, 20)
        sprite.labels.append(write(painter, row, title, 14, colour("ink"), True, LEFT))
    return sprite
