"""The printed sheet of a hex or square game: shore, terrain, grid and numbers."""

from collections.abc import Sequence
from functools import cache, partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from tunisgui.presentation.picture import Place
from tunisgui.ui.map.canvas import Sprite, around, canvas, grown
from tunisgui.ui.map.frame import Frame, outline
from tunisgui.ui.symbols import draw_symbol
from tunisgui.ui.theme import colour, mixed, shaded

_OPEN = ("plain", "sea")
# Where a tile's motifs stand, and how large, in its own width.
_CLUMP = ((-0.2, -0.08, 0.36), (0.19, -0.1, 0.33), (0, 0.17, 0.38))
_SINGLE = ((0.0, 0.0, 0.62),)


class Tiles:
    """Only the tiles that touch `area` are painted."""

    def __init__(self, painter: QPainter, area: QRectF, frame: Frame) -> None:
        self._painter, self._frame, self._area = painter, frame, area
        self._rect = QRectF(QPointF(), frame.place)
        self._rect.moveCenter(QPointF())
        near = grown(area, frame.place.width())
        self._places = [p for p in frame.base_map.places if near.intersects(frame.rects[p.name])]
        self._look = cache(frame.base_map.palette.look)
        self._ratio = painter.device().devicePixelRatioF() * painter.transform().m11()

    def terrain(self, land: QColor) -> None:
        """Each layer is a blob for every tile; blobs that overlap make one rounded shape."""
        width, places = self._frame.place.width(), self._places
        island = sum(place.ground == "sea" for place in self._frame.base_map.places) * 4
        island_map = island > len(self._frame.base_map.places)
        self._painter.fillRect(self._area, colour("sea" if island_map else "window"))
        self._layer([p for p in places if p.ground == "sea"], colour("sea"), 1, 0)
        dry = [place for place in places if place.ground != "sea"]
        self._painter.save()
        if not island_map:
            self._painter.setClipRect(self._whole(), Qt.ClipOperation.IntersectClip)
        for spread, share in ((0.3, 0.35), (0.19, 0.65), (0.1, 1)) if island else ():
            self._layer(dry, mixed(colour("sea"), colour("shallows"), share), width * spread, 1)
        self._layer(dry, colour("shore"), width * 0.03 + 1.3, 1)
        self._layer(dry, land, width * 0.03, 1)
        self._painter.restore()
        self._grounds()

    def inland(self, coast: QPainterPath) -> None:
        """The terrain alone, on a sheet that has a true coastline."""
        self._painter.save()
        self._painter.setClipPath(coast, Qt.ClipOperation.IntersectClip)
        self._grounds()
        self._painter.restore()
        self._painter.strokePath(coast, QPen(colour("shore"), 1.4))

    def _grounds(self) -> None:
        width, dry = self._frame.place.width(), self._places
        for ground in dict.fromkeys(place.ground for place in dry if place.ground not in _OPEN):
            alike = [place for place in dry if place.ground == ground]
            self._layer(alike, shaded(self._look(ground).colour), -width * 0.02, 1)

    def motifs(self, faint: bool) -> None:
        sprite = cache(partial(self._motif, faint))
        for place in self._places:
            if place.ground not in _OPEN and self._look(place.ground).motif:
                self._stamp(sprite(place.ground), place)

    def grid(self) -> None:
        lines = {wet: self._edge(wet) for wet in (False, True)}
        for place in self._places:
            self._stamp(lines[place.ground == "sea"], place)

    def _whole(self) -> QRectF:
        places, rects = self._frame.base_map.places, self._frame.rects
        slack = self._frame.place.height() * (self._frame.base_map.shape == "hexagon")
        return grown(rects[places[0].name] | rects[places[-1].name], slack + 1)

    def _layer(self, places: Sequence[Place], ink: QColor, spread: float, soft: int) -> None:
        rounding = self._frame.place.width() * 0.16 * soft
        core = self._shape(-rounding * 0.6)
        with canvas(grown(self._rect, abs(spread) + 3), self._ratio) as (painter, sprite):
            painter.setBrush(ink)
            painter.setPen(QPen(ink, 2 * (spread + rounding * 0.6), j=Qt.PenJoinStyle.RoundJoin))
            painter.drawPath(core)
        for place in places:
            self._stamp(sprite, place)

    def _shape(self, spread: float) -> QPainterPath:
        # A hexagon's points must move further than its flat sides.
        across = spread * (1.155 if self._frame.base_map.shape == "hexagon" else 1)
        return outline(
            self._frame.base_map.shape, self._rect.adjusted(-across, -spread, across, spread)
        )

    def _motif(self, faint: bool, ground: str) -> Sprite:
        width, built = self._rect.width(), ground in ("town", "city")
        with canvas(self._rect, self._ratio) as (painter, sprite):
            for x, y, size in _SINGLE if built or width < 40 else _CLUMP:
                spot = around(QPointF(x, y) * width, size * width)
                draw_symbol(
                    painter,
                    self._look(ground).motif,
                    spot,
                    colour("ink", 200 if built or faint else 120),
                    1.1,
                )
        return sprite

    def _edge(self, wet: bool) -> Sprite:
        with canvas(grown(self._rect, 2), self._ratio) as (painter, sprite):
            ink = (
                colour("shore", 26)
                if wet
                else colour("ink", 110 if self._frame.base_map.backing else 34)
            )
            painter.strokePath(self._shape(0), QPen(ink, 1))
        return sprite

    def _stamp(self, sprite: Sprite, place: Place) -> None:
        at = self._frame.at((place.x, place.y)) + sprite.offset
        self._painter.drawPixmap(at.toPoint(), sprite.pixmap)
