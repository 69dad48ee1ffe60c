"""Small pictures painted once and then only copied, which is what keeps the map quick."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPixmap

from tunisgui.ui.theme import SMALLEST_PX, colour, font

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0  # the share of spare width that comes before the text


class Label(NamedTuple):
    """Text as it was painted, so that tests can find what is clipped or covered."""

    text: str
    rect: QRectF
    pixels: int
    clipped: bool


class Sprite(NamedTuple):
    pixmap: QPixmap
    offset: QPointF  # of the pixmap's corner from the sprite's origin
    labels: list[Label]


@cache
def _metrics(pixels: int, bold: bool) -> QFontMetricsF:
    return QFontMetricsF(font(pixels, bold))


@lru_cache(maxsize=8192)
def text_width(text: str, pixels: int, bold: bool = False) -> float:
    return _metrics(pixels, bold).horizontalAdvance(text)


def write(
    painter: QPainter,
    rect: QRectF,
    text: str,
    pixels: int,
    ink: QColor,
    bold: bool = False,
    align: float = CENTRE,
    least: int = SMALLEST_PX,
) -> Label:
    """One line, shrunk to fit as far as `least` pixels and only then cut short."""
    room, shown = rect.width(), text
    while pixels > least and text_width(text, pixels, bold) > room:
        pixels -= 1
    if text_width(text, pixels, bold) > room:
        shown = _metrics(pixels, bold).elidedText(text, Qt.TextElideMode.ElideRight, room)
    width, height = text_width(shown, pixels, bold), _metrics(pixels, bold).capHeight()
    x = rect.left() + (room - width) * align
    baseline = round(rect.center().y() + height / 2)
    painter.setFont(font(pixels, bold))
    painter.setPen(ink)
    painter.drawText(QPointF(x, baseline), shown)
    inked = QRectF(x, baseline - height - 1, width, height + 2)
    return Label(text, inked, pixels, shown != text or height > rect.height())


def halo(painter: QPainter, rect: QRectF, text: str, pixels: int, bold: bool) -> None:
    """A rim of paper for the same text, written next, to stand out on."""
    for dx, dy in ((-1, -1), (1, -1), (-1, 1), (1, 1), (-1, 0), (1, 0)):
        write(painter, rect.translated(dx, dy), text, pixels, colour("paper", 150), bold)


@contextmanager
def canvas(
    bounds: QRectF, ratio: float, ground: QColor | None = None
) -> Iterator[tuple[QPainter, Sprite]]:
    """A painter on a new sprite that covers `bounds`, on a screen of this pixel ratio."""
    whole = bounds.toAlignedRect()
    pixmap = QPixmap(*(max(1, math.ceil(n * ratio)) for n in (whole.width(), whole.height())))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent if ground is None else ground)
    painter = QPainter(pixmap)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(-whole.topLeft())
    try:
        yield painter, Sprite(pixmap, QPointF(whole.topLeft()), [])
    finally:
        painter.end()


def around(centre: QPointF, size: float) -> QRectF:
    return QRectF(centre.x() - size / 2, centre.y() - size / 2, size, size)


def grown(rect: QRectF, margin: float) -> QRectF:
    return rect.adjusted(-margin, -margin, margin, margin)
