"""The key to the map's symbols, along its foot."""

from collections.abc import Iterator, Mapping, Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath, QPaintEvent, QPen, QPixmap, QResizeEvent
from PySide6.QtWidgets import QWidget

from tunisgui.presentation.picture import BaseMap, Side
from tunisgui.ui.map.backdrop import draw_road
from tunisgui.ui.map.canvas import LEFT, around, canvas, grown, text_width, write
from tunisgui.ui.map.shape_art import draw_stroke
from tunisgui.ui.symbols import draw_disc, draw_emblem, draw_symbol
from tunisgui.ui.theme import SMALLEST_PX, colour, ink_on

_ROW, _GLYPH = 21, 16


class Legend(QWidget):
    def __init__(self, base_map: BaseMap, sides: Sequence[Side]) -> None:
        super().__init__()
        self._legend = base_map.legend
        self._sides = {side.id: side for side in sides}
        self._minor = "open"
        self._painted: tuple[object, QPixmap] | None = None
        self.setAccessibleName("Legend")
        self.setFixedHeight(_ROW * bool(self._legend))

    @property
    def _items(self) -> list[tuple[str, str]]:
        mud = {"slow": "Mud: slow", "closed": "Mud: closed"}.get(self._minor)
        return [(g, mud if mud and g == "minor-link" else text) for g, text in self._legend]

    def show_minor_links(self, state: str) -> None:
        if state != self._minor:
            self._minor = state
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setFixedHeight(max((int(rect.bottom()) for *_, rect in self._cells()), default=0))

    def paintEvent(self, event: QPaintEvent) -> None:
        key = (self.size().toTuple(), self._minor, self.devicePixelRatioF())
        if self._painted is None or self._painted[0] != key:
            self._painted = key, self._paint()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._painted[1])

    def _paint(self) -> QPixmap:
        with canvas(QRectF(self.rect()), self.devicePixelRatioF()) as (painter, sprite):
            painter.fillRect(self.rect(), colour("land"))
            painter.fillRect(self.rect(), colour("paper", 150))
            painter.fillRect(0, 0, self.width(), 1, colour("ink", 90))
            for glyph, text, pixels, rect in self._cells():
                spot = around(QPointF(rect.left() + 8, rect.center().y()), _GLYPH)
                draw_glyph(painter, glyph, spot, self._sides, self._minor)
                room = rect.adjusted(_GLYPH + 3, 0, 4, 0)
                write(painter, room, text, pixels, colour("ink"), align=LEFT)
        return sprite.pixmap

    def _cells(self) -> Iterator[tuple[str, str, int, QRectF]]:
        pixels = SMALLEST_PX if self.width() < 1300 else 13
        widths = [_GLYPH + 3 + text_width(text, pixels) for _, text in self._items]
        gap = max(5.0, min(26, (self.width() - sum(widths)) / (len(widths) + 1)))
        x, y = max(5, (self.width() - sum(widths) - gap * (len(widths) - 1)) / 2), 0
        for (glyph, text), width in zip(self._items, widths, strict=True):
            if x + width > self.width():
                x, y = gap, y + _ROW
            yield glyph, text, pixels, QRectF(x, y, width, _ROW)
            x += width + gap


def draw_glyph(
    painter: QPainter, glyph: str, rect: QRectF, sides: Mapping[str, Side], minor: str = "open"
) -> None:
    family, _, name = glyph.partition(":")
    if glyph.endswith("-link"):
        line = QLineF(rect.left(), rect.center().y(), rect.right(), rect.center().y())
        draw_road(painter, [line], "major" if glyph == "major-link" else minor, 3.6)
    elif family == "line":
        path = QPainterPath(QPointF(rect.left() + 1, rect.center().y()))
        path.lineTo(rect.right() - 1, rect.center().y())
        draw_stroke(painter, path, name, 3.2)
    elif family == "side":
        draw_emblem(painter, sides[name], rect)
    elif family == "ground":
        painter.setPen(QPen(colour("ink", 130), 1))
        painter.setBrush(colour(name))
        painter.drawRoundedRect(rect, 2, 2)
        draw_symbol(painter, name, grown(rect, -1.5), colour("ink", 190), 1)
    elif glyph == "battle":
        draw_disc(painter, glyph, rect, colour("battle"), ink_on(colour("battle")))
    else:
        draw_disc(painter, glyph, rect, colour("paper"), colour("ink"))
