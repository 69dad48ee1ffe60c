"""Where everything on the map goes, in screen pixels.

The scene is laid out afresh for each zoom and window size, never scaled, so text keeps its size.
"""

import math
from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF
from PySide6.QtGui import QPainterPath, QPolygonF, QTransform

from tunisgui.geometry.plane import Point
from tunisgui.geometry.spacing import largest
from tunisgui.presentation.picture import BaseMap, Counter, Geometry, spot_name, spot_point
from tunisgui.ui.map.canvas import around, text_width
from tunisgui.ui.map.room import Room
from tunisgui.ui.theme import SMALLEST_PX

FULL_COUNTER = 54  # the least size that has room for a name
_LARGEST_COUNTER = 64
_MOST_STRETCH = 1.45
_MOST_NEEDED_STRETCH = 4  # where boxes could not otherwise be read
_LEGIBLE = (94, 56)  # pixels for a name over two counters
_NUMBERED_FROM = {"hexagon": 36, "square": 60}  # pixels across
_WIDEST_PLACE = 480
_WIDEST_TILE = 240
_WIDEST_FREE = 96
# How far a counter may step aside, nearest first, in its own width.
_ASIDE = sorted(
    product((0, -0.3, 0.3, -0.6, 0.6, -0.95, 0.95), repeat=2), key=lambda s: math.hypot(*s)
)

Bounds = tuple[float, float, float, float]  # left, top, right, bottom


class Pile(NamedTuple):
    """One counter, or a stack shown as one."""

    counters: tuple[Counter, ...]
    rect: QRectF

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(counter.id for counter in self.counters)


class Frame:
    def __init__(
        self,
        base_map: BaseMap,
        window: QSizeF,
        zoom: float = 1.0,
        least_px: int = SMALLEST_PX,
        bounds: Bounds | None = None,
    ) -> None:
        """`bounds` is the part of the sheet to fit, if not just what is on it."""
        self.base_map = base_map
        self.least_px = least_px
        larger = least_px / SMALLEST_PX
        self.size = window * zoom
        self.tiled = base_map.shape in ("hexagon", "square")
        foot = max(22.0 * larger, window.height() * 0.032) * bool(base_map.plaques)
        clear = QSizeF(max(window.width(), 60), max(window.height() - foot, 60))
        wide, high = _legible_size(base_map, clear, larger, bounds)
        left, top, right, bottom = bounds or _bounds(base_map, (wide, high))
        across, down = _scales(base_map, (wide, high), clear, larger, bounds)
        widest = _WIDEST_PLACE if base_map.shape == "rectangle" else _WIDEST_TILE
        widest = _WIDEST_FREE if base_map.shape == "free" else widest
        self.most_zoom = widest * larger / (wide * across)
        across, down = across * zoom, down * zoom
        x0 = self.size.width() / 2 - (left + right) / 2 * across
        y0 = (self.size.height() - foot * zoom) / 2 - (top + bottom) / 2 * down
        self.transform = QTransform(across, 0, 0, down, x0, y0)
        self.table = self.transform.mapRect(QRectF(0, 0, *base_map.size))

        self.place = QSizeF(round(wide * across), round(high * down))
        width, height = self.place.width(), self.place.height()
        self.rects = _Rects(self)
        self.rects |= {
            p.name: QRectF(
                QPointF(round(p.x * across + x0 - width / 2), round(p.y * down + y0 - height / 2)),
                self.place,
            )
            for p in base_map.places
        }
        self.foot = bottom * down + y0
        self.scale = min(width / 94, height / 54)  # 1 on a small laptop
        self.name_px = int(max(least_px, min(19 * larger, 7.5 + 5 * self.scale)))
        self.small_px = int(max(least_px, min(15 * larger, 7.5 + 3.6 * self.scale)))
        self.badge = round(max(least_px + 1, min(28 * larger, 7 + 9 * self.scale)))
        self.named = width >= 2.6 * least_px and height >= least_px + 2
        self.name_height = self.name_px + 2 + round(min(5, 3 * self.scale))
        # Where a box can hold only one, its counters take the name's room.
        self.header = self.name_height if self.named and height >= self.name_height + 17 else 0
        room = min(height - self.header - min(10, 5 * self.scale), width / 2 - min(7, width / 16))
        self.counter = int(max(8, min(_LARGEST_COUNTER * larger, room)))
        self._gap = gap = min(4 + self.counter // 12, self.counter // 6)
        spare = width - 2 * (self.counter + gap) - 2
        # A low box that is wide enough has its name beside its counters.
        self.name_width = spare if not self.header and spare >= 3 * least_px else 0
        self._columns = max(2, int((width - self.name_width - 4 + gap) // (self.counter + gap)))
        self.numbered = self.tiled and width >= _NUMBERED_FROM[base_map.shape] * larger
        self._rows = max(1, int((height - self.header - 1 + gap) // (self.counter + gap)))
        if base_map.shape != "rectangle":
            # A free map's counters may be tiny, so its lettering goes by the whole sheet.
            self.scale = width / 60 if self.tiled else base_map.size[0] * across / 1250
            self.name_px = self.small_px = int(max(least_px, min(16 * larger, 8 + 4 * self.scale)))
            self.badge = round(max(least_px + 1, min(24 * larger, width / 4)))
            if not self.tiled:
                self.badge = self.small_px + 4
            self.named, self.header, self.name_width = width >= 26, 0, 0
            size = (
                max(0.72 * height, min(base_map.counter_share * height, 46 * larger))
                if self.tiled
                else max(width, 26, 23 * larger, min(34, 27 * self.scale))
            )
            self.counter = int(max(8, min(_LARGEST_COUNTER * larger, size)))
            if self.numbered and base_map.shape == "hexagon":  # counters sit below the number
                self.header = max(0, round(2 * least_px + 3 - height + self.counter))
            self._gap = -self.counter // 3  # enemies in one tile overlap
            self._columns, self._rows = 2, 0
        self._slots = cache(self._lay_slots)
        self.name_lines = cache(self._name_lines)
        self.plate = cache(self._plate)

    def at(self, point: Point) -> QPointF:
        return self.transform.map(QPointF(*point))

    def centre(self, place: str) -> QPointF:
        return self.rects[place].center()

    def place_at(self, point: QPointF, slack: float = 0) -> str | None:
        """The place under the point, or the nearest within `slack` pixels."""
        if self.base_map.shape == "free":
            spot = self.transform.inverted()[0].map(point)
            inside = QRectF(0, 0, *self.base_map.size).contains(spot)
            return spot_name((round(spot.x(), 1), round(spot.y(), 1))) if inside else None
        reach = around(point, 2 * slack + 0.01)
        near = [name for name, rect in self.rects.items() if rect.intersects(reach)]
        return min(near, key=lambda name: length(self.centre(name) - point), default=None)

    def _name_lines(self, name: str) -> list[str]:
        """A name that cannot fit on one line takes two, and its plate grows upward."""
        if len(words := name.split(" ")) == 1:
            return [name]
        wide = text_width(name, self.least_px, True) + 4
        if wide <= self.place.width() or wide <= self._elbow_room(name):
            return [name]
        splits = ([" ".join(words[:n]), " ".join(words[n:])] for n in range(1, len(words)))
        return min(splits, key=lambda lines: max(map(len, lines)))

    def _elbow_room(self, name: str) -> float:
        """How wide a plate may grow before it could meet a neighbour's, or leave the map."""
        own = self.rects[name]
        row, x = QRectF(0, own.top(), self.size.width(), own.height()), own.center().x()
        level = (rect for rect in self.rects.values() if rect is not own and rect.intersects(row))
        gaps = [abs(rect.center().x() - x) for rect in level]
        return max(own.width(), min(2 * x, 2 * (row.right() - x), *gaps) - 3)

    def _plate(self, name: str, piles: int) -> QRectF:
        """What is drawn of a box: no more than its name and its piles need, so the land shows."""
        rect = self.rects[name]
        if self.base_map.shape != "rectangle" or not self.named:
            return rect
        if piles and self.name_width:
            return rect
        lines = self.name_lines(name)
        most = _widest(lines, self.name_px)
        row = min(piles, self._columns) * (self.counter + self._gap) + self._gap + 4
        wide = min(
            rect.width(), max(most + self.name_px * 0.7, rect.width() * 0.6, row, 4 * self.small_px)
        )
        if most + 6 > wide and (least := _widest(lines, self.least_px)) + 6 > wide:
            wide = min(least + 6, self._elbow_room(name))
        rows = math.ceil(piles / self._columns)
        high = min(rect.height(), self.header + rows * (self.counter + self._gap) + 3)
        if not piles:
            high = self.name_height + self.small_px + 4
            high = high if high <= rect.height() * 0.8 else self.name_height
        across, down = (rect.width() - wide) // 2, (rect.height() - high) // 2
        return rect.adjusted(across, down, -across, -down)

    def arrange(self, place: str, counters: Sequence[Counter], sides: Sequence[str]) -> list[Pile]:
        """Every counter on its own where all fit; otherwise one stack a side."""
        by_side = [tuple(c for c in counters if c.side == side) for side in sides]
        groups = [group for group in by_side if group]
        if len(counters) <= self._columns * self._rows:
            groups = [(counter,) for group in groups for counter in group]
        return list(map(Pile, groups, self._slots(place, len(groups))))

    def gather(self, counters: Sequence[Counter]) -> list[Pile]:
        """On a free map. Close counters of one colour make a stack, and others step aside."""
        piles: list[Pile] = []
        homes: dict[str, list[tuple[QPointF, int]]] = {}
        room = Room((), QRectF(QPointF(), self.size))
        for counter in counters:
            at, alike = self.centre(str(counter.place)), homes.setdefault(counter.colour, [])
            own = next((n for home, n in alike if length(home - at) < self.counter * 0.72), None)
            if own is not None:
                piles[own] = Pile((*piles[own].counters, counter), piles[own].rect)
                continue
            alike.append((at, len(piles)))
            spots = (around(at + QPointF(*step) * self.counter, self.counter) for step in _ASIDE)
            piles.append(Pile((counter,), QRectF(room.find(spots).toRect())))
        return piles

    def _lay_slots(self, place: str, number: int) -> list[QRectF]:
        middle = self.rects[place].adjusted(self.name_width, self.header, 0, -1).center()
        rows = math.ceil(number / self._columns)
        columns = math.ceil(number / rows)
        pitch = self.counter + self._gap
        slots = []
        for index in range(number):
            row, column = divmod(index, columns)
            in_row = min(columns, number - row * columns)
            x = middle.x() + (column - in_row / 2) * pitch + self._gap / 2
            y = middle.y() + (row - rows / 2) * pitch + self._gap / 2
            slots.append(QRectF(round(x), int(y), self.counter, self.counter))
        return slots

    def edge(self, place: str, towards: QPointF, plate: QSize) -> QPointF:
        """Where a line from the place's centre towards a point leaves its plate."""
        step = towards - self.centre(place)
        if self.base_map.shape != "rectangle":
            return self.centre(place) + step / max(1, length(step)) * self.counter * 0.36
        reach = max(abs(step.x()) / (plate.width() / 2), abs(step.y()) / (plate.height() / 2), 1)
        return self.centre(place) + step / reach


class _Rects(dict[str, QRectF]):
    """A free map has no places, and any point can be looked up as one."""

    def __init__(self, frame: Frame) -> None:
        self._transform, self._size = frame.transform, frame.place.width()

    def __missing__(self, name: str) -> QRectF:
        return around(self._transform.map(QPointF(*spot_point(name))), self._size)


def _scales(
    base_map: BaseMap, place: Point, clear: QSizeF, larger: float, bounds: Bounds | None
) -> Point:
    """Pixels to the sheet's unit, across and down, with the whole map in view."""
    left, top, right, bottom = bounds or _bounds(base_map, place)
    across, down = clear.width() / (right - left), clear.height() / (bottom - top)
    even = most_across = most_down = min(across, down)
    if base_map.shape == "rectangle" and not base_map.backing:
        most_across, most_down = (
            max(even * _MOST_STRETCH, min(even * _MOST_NEEDED_STRETCH, 1.2 * need * larger / size))
            for need, size in zip(_LEGIBLE, place, strict=True)
        )
    limit = _WIDEST_PLACE * larger / 2 / place[0]
    return min(across, most_across, limit), min(down, most_down, limit)


def _legible_size(base_map: BaseMap, clear: QSizeF, larger: float, bounds: Bounds | None) -> Point:
    """Boxes that would be too small to read take what room there is between them."""
    size = base_map.place_size
    if base_map.shape != "rectangle":
        return size
    across, down = _scales(base_map, size, clear, larger, bounds)
    wanted = _LEGIBLE[0] * larger / across, _LEGIBLE[1] * larger / down
    if wanted[0] <= size[0] and wanted[1] <= size[1]:
        return size
    return largest(tuple((place.x, place.y) for place in base_map.places), size, wanted)


def _bounds(base_map: BaseMap, place_size: Point) -> Bounds:
    wide, high = place_size
    if not base_map.places:
        margin = base_map.size[0] / 100
        return -margin, -margin, base_map.size[0] + margin, base_map.size[1] + margin
    # Open sea need not all be in sight.
    places = [place for place in base_map.places if place.ground != "sea"] or base_map.places
    xs, ys = [p.x for p in places], [p.y for p in places]
    if base_map.shape != "rectangle":
        across, down = (
            (wide * 1.05, high * 0.85)
            if len(places) < len(base_map.places)
            else (wide * 0.56, high * 0.7)
        )
        return min(xs) - across, min(ys) - down, max(xs) + across, max(ys) + down
    # Margins in places' sizes leave room for entry arrows and a strip of coast.
    side = 0.86 if any(place.gate for place in base_map.places) else 0.6
    left, right = min(xs) - wide * side, max(xs) + wide * (side + 0.12 * bool(base_map.land))
    return left, min(ys) - high * (1.05 if base_map.land else 0.7), right, max(ys) + high * 0.58


def outline(shape: Geometry, rect: QRectF, rounding: float = 0) -> QPainterPath:
    path = QPainterPath()
    if shape == "hexagon":
        corners = ((0, 0.5), (0.25, 0), (0.75, 0), (1, 0.5), (0.75, 1), (0.25, 1))
        size = rect.size()
        points = [rect.topLeft() + QPointF(x * size.width(), y * size.height()) for x, y in corners]
        path.addPolygon(QPolygonF(points))
        path.closeSubpath()
    elif shape == "free":
        path.addEllipse(rect)
    else:
        path.addRoundedRect(rect, rounding, rounding)
    return path


def length(step: QPointF) -> float:
    return math.hypot(step.x(), step.y())


def _widest(lines: Sequence[str], pixels: int) -> float:
    return max(text_width(line, pixels, True) for line in lines)
