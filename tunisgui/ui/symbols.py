"""Draws the line symbols of `resources/symbols.toml`."""

from functools import cache, lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPen, QPixmap
from PySide6.QtSvg import QSvgRenderer

from tunisgui.presentation.picture import Side
from tunisgui.presentation.symbols import strokes
from tunisgui.ui.theme import colour, ink_on

_WIDTHS = {"unit": 36, "mark": 24}


@lru_cache(maxsize=512)
def _renderer(family: str, name: str, ink: str, stroke: float) -> QSvgRenderer:
    body = strokes(family, name, ink)
    pen = f'stroke="{ink}" stroke-width="{stroke}" stroke-linecap="round" stroke-linejoin="round"'
    svg = f'<svg viewBox="0 0 {_WIDTHS[family]} 24"><g fill="none" {pen}>{body}</g></svg>'
    return QSvgRenderer(svg.encode())


def draw_symbol(
    painter: QPainter,
    name: str,
    rect: QRectF,
    ink: QColor,
    line: float = 1.3,
    family: str = "mark",
) -> None:
    """`line` is in pixels, so that small symbols stay crisp."""
    painter.save()
    painter.setOpacity(painter.opacity() * ink.alphaF())
    stroke = round(line * 24 / max(rect.height(), 1), 1)
    _renderer(family, name, ink.name(), stroke).render(painter, rect)
    painter.restore()


def draw_disc(
    painter: QPainter, name: str, rect: QRectF, ground: QColor, rim: QColor | None = None
) -> None:
    """A symbol on a round badge."""
    painter.setPen(QPen(rim or colour("paper"), 1.2))
    painter.setBrush(ground)
    painter.drawEllipse(rect.adjusted(0.5, 0.5, -0.5, -0.5))
    inset = rect.width() * 0.18
    inside = rect.adjusted(inset, inset, -inset, -inset)
    draw_symbol(painter, name, inside, ink_on(ground), max(1.15, rect.width() / 13))


def draw_emblem(painter: QPainter, side: Side, rect: QRectF) -> None:
    draw_disc(painter, side.emblem, rect, colour(side.colour), QColor("#fcf8ec"))


def icon(name: str, ink: str = "text") -> QIcon:
    return _icon(name, colour(ink).name(), colour("on_accent").name() * (ink != "on_strip"))


@cache
def _icon(name: str, ink: str, selected: str) -> QIcon:
    made = QIcon()
    looks = [(QIcon.Mode.Normal, colour(ink)), (QIcon.Mode.Disabled, colour(ink, 70))]
    for mode, pen in looks + [(QIcon.Mode.Selected, colour(selected))] * bool(selected):
        pixmap = QPixmap(48, 48)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            draw_symbol(painter, name, QRectF(2, 2, 44, 44), pen, 3.6)
        made.addPixmap(pixmap, mode)
    return made
