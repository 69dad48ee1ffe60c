"""The printed sheet under the places: sea, coast, relief, roads and lettering."""

import math
import random
from collections.abc import Mapping
from functools import cache, cached_property
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF, QTransform

from tunisgui.presentation.front import Front
from tunisgui.presentation.picture import BaseMap, Picture, Side
from tunisgui.ui.map.canvas import LEFT, Label, Sprite, around, canvas, grown, text_width, write
from tunisgui.ui.map.frame import Frame
from tunisgui.ui.map.front_art import draw_front
from tunisgui.ui.map.grid_art import draw_margins, draw_numbers, draw_ruler
from tunisgui.ui.map.shape_art import draw_shapes
from tunisgui.ui.symbols import draw_emblem
from tunisgui.ui.theme import colour, mixed, monochrome, readable, shaded

_UNSEEN = 100  # pixels past the frame. Much further out, and Qt clips each path slowly
_MOST_CONTOURED = 150
_RING_SHAPES = 7
_CONTOURS = (1.02, 0.84, 0.67, 0.52)  # in places' widths, from the foot of a hill
_HOLLOW = 0.86


def draw_road(painter: QPainter, lines: list[QLineF], kind: str, width: float) -> None:
    """`kind` is major, or the state of the minor roads: open, slow or closed."""
    if not lines:
        return

    def stroke(ink: QColor, thickness: float, dashes: tuple[float, ...] = ()) -> None:
        pen = QPen(ink, thickness, c=Qt.PenCapStyle.FlatCap)
        if dashes:
            pen.setDashPattern(dashes)
        painter.setPen(pen)
        painter.drawLines(lines)

    if kind == "major":
        stroke(colour("casing"), width + 1.9)
        stroke(colour("major_road"), width)
    elif kind == "open":
        stroke(colour("paper", 110), width * 0.5 + 2)
        stroke(colour("minor_road"), max(1.1, width * 0.5))
    else:
        stroke(colour("mire"), width * 2.1)
        stroke(colour("mud"), width * 0.85, (1.5, 1) if kind == "slow" else (0.6, 1.4))


class Backdrop:
    def __init__(self, base_map: BaseMap, sides: Mapping[str, Side]) -> None:
        self._base_map = base_map
        self._sides = sides
        self._drawn: tuple[object, QRectF] | None = None
        self._kept: Sprite | None = None
        self.labels: list[Label] = []

    def paint(
        self, painter: QPainter, area: QRectF, frame: Frame, picture: Picture, front: Front
    ) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        base_map = self._base_map
        land = mixed(shaded(base_map.palette.land), colour("wet"), 0.06 * picture.rain)
        self.labels = []
        if frame.tiled:
            self._tiles(painter, area, frame, land)
        elif base_map.shape == "free":
            painter.fillRect(area, colour("window"))
            painter.fillRect(frame.table, land)
            self._scan(painter, frame)
        else:
            self._country(painter, area, frame, land)
            painter.save()
            if base_map.land:
                painter.setClipPath(self._shore(frame), Qt.ClipOperation.IntersectClip)
            draw_front(painter, frame, front, self._sides)
            painter.restore()
        if base_map.shapes:
            painter.save()
            if base_map.shape == "free":
                painter.setClipRect(frame.table & grown(area, 2), Qt.ClipOperation.IntersectClip)
            draw_shapes(painter, frame, base_map.shapes)
            painter.restore()
        if frame.numbered:
            draw_numbers(painter, area, frame)
        elif base_map.shape == "square":
            self.labels += draw_margins(painter, frame)
        if picture.darkness:
            painter.fillRect(area & frame.table, colour("night", 32 * picture.darkness))
        if base_map.shape == "free":
            self.labels += draw_ruler(painter, frame)
        self._graticule(painter, area, frame)
        self._roads(painter, frame, picture)
        self._plaques(painter, frame)
        if base_map.title:
            self._cartouche(painter, frame)

    def _tiles(self, painter: QPainter, area: QRectF, frame: Frame, land: QColor) -> None:
        from tunisgui.ui.map.tile_art import Tiles

        tiles = Tiles(painter, area, frame)
        if self._base_map.land:
            tiles.inland(self._coast(painter, area, frame, land))
        else:
            tiles.terrain(land)
        self._scan(painter, frame)
        tiles.motifs(faint=self._base_map.backing is not None)
        tiles.grid()

    def _scan(self, painter: QPainter, frame: Frame) -> None:
        if backing := self._base_map.backing:
            from tunisgui.ui.map.scan import backing_image

            image = backing_image(backing.data)
            height = backing.height or backing.width * image.height() / max(1, image.width())
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            whole = QRectF(backing.x, backing.y, backing.width, height)
            painter.save()
            painter.setTransform(frame.transform, True)
            painter.translate(whole.center())
            painter.rotate(backing.turn)
            painter.drawImage(whole.translated(-whole.center()), image)
            painter.restore()

    def _country(self, painter: QPainter, area: QRectF, frame: Frame, land: QColor) -> None:
        """All that lies under the front. It is kept once the front has moved over it."""
        ratio = painter.device().devicePixelRatioF() * painter.transform().m11()
        key = (frame, land, ratio)
        if self._drawn is None or self._drawn[0] != key or not self._drawn[1].contains(area):
            # Qt asks for a little more at some times than at others.
            self._drawn, self._kept = (key, grown(area, 4)), None
            self._ground(painter, area, frame, land)
            return
        if self._kept is None:
            with canvas(self._drawn[1], ratio, land) as (under, self._kept):
                self._ground(under, self._drawn[1], frame, land)
        painter.drawPixmap(self._kept.offset, self._kept.pixmap)

    def _ground(self, painter: QPainter, area: QRectF, frame: Frame, land: QColor) -> None:
        painter.save()
        if self._base_map.land:
            self._coast(painter, area, frame, land)
        else:
            painter.fillRect(area, land)
            self._relief(painter, frame, land)
        self._scan(painter, frame)
        painter.restore()

    @cached_property
    def _contours(self) -> list[tuple[int, QPainterPath]]:
        """Decoration, not survey: rings round each place that lies high or low, lowest first."""
        base_map, levels = self._base_map, dict[int, QPainterPath]()
        boxes = base_map.places if base_map.shape == "rectangle" else ()
        heights = [(p, height) for p in boxes if (height := base_map.palette.look(p.ground).height)]
        for place, height in heights if len(heights) <= _MOST_CONTOURED else ():
            for level, radius in enumerate(_CONTOURS[:height], 1) if height > 0 else [(0, _HOLLOW)]:
                size = radius * base_map.place_size[0]
                spot = QTransform(size, 0, 0, 0.72 * size, place.x, place.y)
                rings = levels.setdefault(level, QPainterPath())
                rings.setFillRule(Qt.FillRule.WindingFill)
                rings.addPolygon(spot.map(_ring(sum(map(ord, place.name)) % _RING_SHAPES)))
                rings.closeSubpath()
        return sorted(levels.items())

    def _relief(self, painter: QPainter, frame: Frame, land: QColor) -> None:
        palette = self._base_map.palette
        for level, rings in self._contours:
            drawn = frame.transform.map(rings)
            if level:
                # The fill hides each ring's line where it runs inside another.
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                line = mixed(
                    mixed(land, shaded(palette.relief), 0.62),
                    colour("ink"),
                    0.3 if monochrome() else 0.07,
                )
                for shift in (0.6, -0.6):
                    painter.strokePath(drawn.translated(shift, shift), QPen(line, 0))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            tint, share = (palette.relief, 0.07 * level) if level else (palette.green, 0.2)
            painter.fillPath(drawn, mixed(land, shaded(tint), share))

    def _shore(self, frame: Frame) -> QPainterPath:
        """Land that touches the sheet's edge carries on out of sight."""
        land, (wide, high) = self._base_map.land, self._base_map.size
        if self._base_map.shape == "rectangle":  # a grid's coast is drawn well beyond its edge
            seen = grown(QRectF(QPointF(), frame.size), _UNSEEN) | frame.table
            far = frame.transform.inverted()[0].mapRect(seen)
            left, top, right, bottom = far.left(), far.top(), far.right(), far.bottom()
            land = tuple(
                (
                    left if x <= 0 else right if x >= wide else x,
                    top if y <= 0 else bottom if y >= high else y,
                )
                for x, y in land
            )
        outline = QPainterPath()
        outline.addPolygon(frame.transform.map(QPolygonF([QPointF(x, y) for x, y in land])))
        outline.closeSubpath()
        return outline

    def _coast(self, painter: QPainter, area: QRectF, frame: Frame, ground: QColor) -> QPainterPath:
        # The sea goes over the relief, which takes twice as long to paint inside a coast.
        painter.fillRect(area, ground)
        self._relief(painter, frame, ground)
        outline = self._shore(frame)
        sea = QPainterPath(outline)
        sea.addRect(grown(area | outline.boundingRect(), _UNSEEN))
        painter.save()
        painter.setClipPath(sea, Qt.ClipOperation.IntersectClip)
        painter.fillRect(area, colour("sea"))
        # Shallows: ever wider and deeper bands along the shore.
        step = 4.4 * min(frame.scale, 2.2)
        # Smoothing these faint edges would cost half the paint, and not be seen.
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for ring in (3, 2, 1):
            pen = QPen(mixed(colour("sea"), colour("shallows"), 1.2 - ring * 0.31), 1)
            pen.setWidthF(step * ring * (1.5 + 0.3 * ring))
            pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
            painter.strokePath(outline, pen)
        painter.restore()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.strokePath(outline, QPen(colour("shore"), 1.4))
        return outline

    def _graticule(self, painter: QPainter, area: QRectF, frame: Frame) -> None:
        """Rules between the plaques' columns, so that each figure plainly governs its column."""
        xs = sorted(frame.transform.map(QPointF(p.x, 0)).x() for p in self._base_map.plaques)
        painter.setPen(QPen(colour("ink", 30), 1))
        for left, right in pairwise(xs):
            x = round((left + right) / 2) + 0.5
            painter.drawLine(QLineF(x, area.top() - 1, x, area.bottom() + 1))

    def _roads(self, painter: QPainter, frame: Frame, picture: Picture) -> None:
        width = max(1.5, min(7, 1.2 + 1.8 * frame.scale))
        for major in (False, True):
            lines = [
                QLineF(frame.centre(link.a), frame.centre(link.b))
                for link in self._base_map.links
                if link.major == major
            ]
            draw_road(painter, lines, "major" if major else picture.minor_links, width)

    def _plaques(self, painter: QPainter, frame: Frame) -> None:
        pixels = frame.small_px + 1
        disc, height = pixels + 1, pixels + 7
        taken = -math.inf
        for plaque in sorted(self._base_map.plaques):
            widths = [disc + 9 + text_width(text, pixels, True) for _, text in plaque.values]
            x = frame.transform.map(QPointF(plaque.x, 0)).x() - sum(widths) / 2
            if x < max(0, taken) or x + sum(widths) > frame.size.width():
                continue  # a narrow band's figures are on its boxes' cards
            taken = x + sum(widths) + 3
            plate = QRectF(round(x) - 0.5, round(frame.foot) + 0.5, round(sum(widths)) + 2, height)
            painter.setPen(QPen(colour("ink", 90), 1))
            painter.setBrush(colour("paper", 225))
            painter.drawRoundedRect(plate, height / 2, height / 2)
            for (side_id, text), width in zip(plaque.values, widths, strict=True):
                side = self._sides[side_id]
                draw_emblem(
                    painter, side, around(QPointF(x + 3 + disc / 2, plate.center().y()), disc)
                )
                room = QRectF(x + disc + 5, plate.top(), width, height)
                ink = readable(side.colour)
                self.labels.append(write(painter, room, text, pixels, ink, True, LEFT))
                x += width

    def _cartouche(self, painter: QPainter, frame: Frame) -> None:
        """The title, wherever along the top edge it covers no place."""
        base_map = self._base_map
        title, big, small = base_map.title.upper(), frame.name_px + 3, frame.small_px
        width = max(text_width(title, big, True), text_width(base_map.subtitle, small)) + 26
        height = big + 12 + (small + 2) * bool(base_map.subtitle)
        places = (place.name for place in base_map.places if place.ground != "sea")
        taken = [grown(frame.rects[name], frame.badge * 0.8 * (not frame.tiled)) for name in places]
        spots = (
            QRectF(x + 0.5, 7.5, round(width), height)
            for x in (round(frame.place.width() * 1.25), 8)[base_map.shape != "rectangle" :]
        )
        if base_map.shape == "free":
            corner = frame.table.topLeft() + QPointF(1, 0.4) * frame.least_px  # past the figures
            spots = (spot.translated(round(corner.x()), round(corner.y())) for spot in spots)
        plate = next((spot for spot in spots if not any(map(spot.intersects, taken))), None)
        if plate is None or plate.right() > frame.size.width():
            return
        # Any figures of the margin that it covers are repeated on the far side.
        self.labels = [label for label in self.labels if not plate.intersects(label.rect)]
        painter.setBrush(colour("paper"))
        painter.setPen(QPen(colour("ink", 200), 1))
        painter.drawRect(plate)
        painter.setPen(QPen(colour("ink", 90), 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(grown(plate, -2))
        row = QRectF(plate.left(), plate.top() + 4, width, big + 4)
        self.labels.append(write(painter, row, title, big, colour("ink"), True))
        if base_map.subtitle:
            row = QRectF(plate.left(), row.bottom() - 2, width, small + 4)
            self.labels.append(write(painter, row, base_map.subtitle, small, colour("ink", 200)))


@cache
def _ring(shape: int) -> QPolygonF:
    """A wavy circle of about unit radius."""
    rng = random.Random(shape)
    waves = [(n, rng.uniform(0, math.tau), rng.uniform(0.1, 0.26) / n) for n in (2, 3, 5, 7)]
    points = []
    for index in range(56):
        angle = math.tau * index / 56
        radius = 1 + sum(depth * math.sin(n * angle + at) for n, at, depth in waves)
        points.append(QPointF(radius * math.cos(angle), radius * math.sin(angle)))
    return QPolygonF(points)
