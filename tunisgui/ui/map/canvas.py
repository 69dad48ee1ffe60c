"""Small pictures painted once and then only copied, which is what keeps the map quick."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPixmap

from tunisgui.ui.theme import SMALLEST_PX, font

CENTRE = Qt.AlignmentFlag.AlignCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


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


def text_width(text: str, pixels: int, bold: bool = False) -> float:
    return QFontMetricsF(font(pixels, bold)).horizontalAdvance(text)


def write(
    painter: QPainter,
    rect: QRectF,
    text: str,
    pixels: int,
    ink: QColor,
    bold: bool = False,
    align: Qt.AlignmentFlag = CENTRE,
    least: int = SMALLEST_PX,
) -> Label:
    """One line, shrunk to fit as far as `least` pixels and only then cut short."""
    while pixels > least and text_width(text, pixels, bold) > rect.width():
        pixels -= 1
    metrics = QFontMetricsF(font(pixels, bold))
    shown = text
    if metrics.horizontalAdvance(text) > rect.width():
        shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, rect.width())
    width, height = metrics.horizontalAdvance(shown), metrics.capHeight()
    share = 0.0 if align == LEFT else 1.0 if align == RIGHT else 0.5
    x = rect.left() + (rect.width() - width) * share
    baseline = round(rect.center().y() + height / 2)
    painter.setFont(font(pixels, bold))
    painter.setPen(ink)
    painter.drawText(QPointF(x, baseline), shown)
    inked = QRectF(x, baseline - height - 1, width, height + 2)
    return Label(text, inked, pixels, shown != text or height > rect.height())


@contextmanager
def canvas(bounds: QRectF, ratio: float) -> Iterator[tuple[QPainter, Sprite]]:
    """A painter on a new sprite that covers `bounds`, on a screen of this pixel ratio."""
    whole = bounds.toAlignedRect()
    pixmap = QPixmap(*(max(1, math.ceil(n * ratio)) for n in (whole.width(), whole.height())))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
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
