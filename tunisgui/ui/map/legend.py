"""The key to the map's symbols, along its foot."""

from collections.abc import Iterator, Mapping, Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath, QPaintEvent, QPen, QPixmap, QResizeEvent
from PySide6.QtWidgets import QWidget

from tunisgui.presentation.palettes import DESERT, Palette
from tunisgui.presentation.picture import BaseMap, Side
from tunisgui.ui.map import front_art
from tunisgui.ui.map.backdrop import draw_road
from tunisgui.ui.map.canvas import LEFT, around, canvas, grown, text_width, write
from tunisgui.ui.map.place_art import draw_table
from tunisgui.ui.map.shape_art import draw_stroke
from tunisgui.ui.symbols import draw_disc, draw_emblem, draw_symbol
from tunisgui.ui.theme import SMALLEST_PX, colour, ink_on, mixed, shaded

_ROW, _GLYPH = 21, 16


class Legend(QWidget):
    def __init__(self, base_map: BaseMap, sides: Sequence[Side]) -> None:
        super().__init__()
        self._key = Key(base_map, sides)
        self._painted: tuple[object, QPixmap] | None = None
        self.setAccessibleName("Legend")
        self.setFixedHeight(_ROW * bool(base_map.legend))

    def show_minor_links(self, state: str) -> None:
        if state != self._key.minor_links:
            self._key.minor_links = state
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setFixedHeight(self._key.height(self.width()))

    def paintEvent(self, event: QPaintEvent) -> None:
        key = (self.size().toTuple(), self._key.minor_links, self.devicePixelRatioF())
        if self._painted is None or self._painted[0] != key:
            with canvas(QRectF(self.rect()), self.devicePixelRatioF()) as (painter, sprite):
                self._key.paint(painter, self.width())
            self._painted = key, sprite.pixmap
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._painted[1])


class Key:
    """The legend's rows, for a widget or for paper."""

    def __init__(self, base_map: BaseMap, sides: Sequence[Side]) -> None:
        self._base_map = base_map
        self._sides = {side.id: side for side in sides}
        self.minor_links = "open"

    def height(self, width: int) -> int:
        return max((int(rect.bottom()) for *_, rect in self._cells(width)), default=0)

    def paint(self, painter: QPainter, width: int) -> None:
        whole = QRectF(0, 0, width, self.height(width))
        painter.fillRect(whole, mixed(colour("land"), colour("paper"), 0.6))
        painter.fillRect(0, 0, width, 1, colour("ink", 90))
        for glyph, text, pixels, rect in self._cells(width):
            spot = around(QPointF(rect.left() + 8, rect.center().y()), _GLYPH)
            if self._is_wash(glyph):
                swatch = grown(spot, 1).adjusted(0, 0, _GLYPH, 0)
                painter.setPen(QPen(colour("ink", 130), 1))
                painter.setBrush(front_art.wash(self._sides[glyph.removeprefix("side:")]))
                painter.drawRect(swatch)
                rect = rect.adjusted(_GLYPH + 1, 0, 0, 0)
            draw_glyph(painter, glyph, spot, self._sides, self.minor_links, self._base_map.palette)
            room = rect.adjusted(_GLYPH + 3, 0, 4, 0)
            write(painter, room, text, pixels, colour("ink"), align=LEFT)

    def _is_wash(self, glyph: str) -> bool:
        return glyph.startswith("side:") and self._base_map.shape == "rectangle"

    def _cells(self, whole: int) -> Iterator[tuple[str, str, int, QRectF]]:
        mud = f"{self._base_map.going}: {self.minor_links}" * (self.minor_links != "open")
        items = [
            (g, mud if mud and g == "minor-link" else text) for g, text in self._base_map.legend
        ]
        pixels = SMALLEST_PX if whole < 1400 else 13
        widths = [
            (2 * _GLYPH + 1 if self._is_wash(glyph) else _GLYPH) + 3 + text_width(text, pixels)
            for glyph, text in items
        ]
        gap = max(5.0, min(26, (whole - sum(widths)) / (len(widths) + 1)))
        x, y = max(5, (whole - sum(widths) - gap * (len(widths) - 1)) / 2), 0
        for (glyph, text), width in zip(items, widths, strict=True):
            if x + width > whole:
                x, y = gap, y + _ROW
            yield glyph, text, pixels, QRectF(x, y, width, _ROW)
            x += width + gap


def draw_glyph(
    painter: QPainter,
    glyph: str,
    rect: QRectF,
    sides: Mapping[str, Side],
    minor: str = "open",
    palette: Palette = DESERT,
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
        look = palette.look(name)
        painter.setBrush(colour("sea") if name == "sea" else shaded(look.colour))
        painter.drawRoundedRect(rect, 2, 2)
        draw_symbol(
            painter,
            "sea" if name == "sea" else look.motif,
            grown(rect, -1.5),
            colour("ink", 190),
            1,
        )
    elif glyph == "front":
        front_art.draw_sample(painter, rect, list(sides.values()))
    elif glyph == "table":
        draw_table(painter, grown(rect, 1), 1)
    elif glyph == "battle":
        draw_disc(painter, glyph, rect, colour("battle"), ink_on(colour("battle")))
    else:
        draw_disc(painter, glyph, rect, colour("paper"), colour("ink"))
