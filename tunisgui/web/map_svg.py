"""The map as layers of SVG in the sheet's own units, from the picture that the window draws."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from tunisgui.geometry.plane import Point
from tunisgui.presentation.drag import Preview
from tunisgui.presentation.front import front
from tunisgui.presentation.picture import (
    Arrow,
    BaseMap,
    Counter,
    Picture,
    Side,
    spot_point,
)
from tunisgui.presentation.templates import render

_CORNERS = {
    "hexagon": ((-0.5, 0), (-0.25, -0.5), (0.25, -0.5), (0.5, 0), (0.25, 0.5), (-0.25, 0.5)),
    "square": ((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)),
}
_BOX = (0.88, 1.0)  # narrower than its room, so that routes show between boxes
_EASY_PX = {"rectangle": 92, "hexagon": 52, "square": 48, "free": 26}  # a place that reads well


class Pile(NamedTuple):
    x: float
    y: float
    size: float
    top: Counter
    depth: int


class Route(NamedTuple):
    side: str
    today: str
    later: str
    head: str
    retreat: bool


def _n(number: float) -> str:
    return f"{round(number, 2):g}"


def path(points: Iterable[Point], closed: bool = False) -> str:
    return "M" + "L".join(f"{_n(x)} {_n(y)}" for x, y in points) + "Z" * closed


class MapDrawing:
    def __init__(self, base_map: BaseMap, sides: Sequence[Side]) -> None:
        self.base_map, self.sides = base_map, {side.id: side for side in sides}
        self.boxes = base_map.shape == "rectangle"
        wide, high = base_map.place_size
        self.wide, self.high = (wide * _BOX[0], high * _BOX[1]) if self.boxes else (wide, high)
        self.unit = min(wide, high) / 100  # of line widths and type sizes
        self.pen = self.unit if self.boxes else min(base_map.size[0] / 1920, self.unit * 3)
        self.easy_scale = _EASY_PX[base_map.shape] / wide
        self._spots = {place.name: (place.x, place.y) for place in base_map.places}

    @cached_property
    def base(self) -> str:
        return render("web/map_base.svg", map=self, path=path, n=_n)

    def state(self, picture: Picture) -> str:
        return render(
            "web/map_state.svg",
            map=self,
            path=path,
            n=_n,
            picture=picture,
            front=front(self.base_map, picture, list(self.sides)),
            piles=self._piles(picture.counters),
            routes=list(map(self._route, picture.arrows)),
        )

    def hand(
        self, at: str, lit: Mapping[str, str], stops: Sequence[str], to: Preview | None
    ) -> str:
        return render(
            "web/map_hand.svg",
            map=self,
            path=path,
            n=_n,
            at=at,
            lit=lit,
            stops=stops,
            routes=list(map(self._route, to.arrows if to else ())),
            shapes=to.shapes if to else (),
        )

    def at(self, place: str) -> Point:
        return self._spots.get(place) or spot_point(place)

    def spots(self, places: Iterable[str]) -> list[Point]:
        return list(map(self.at, places))

    @staticmethod
    def ink_on(colour: str) -> str:
        red, green, blue = bytes.fromhex(colour[-6:])
        return "#17140f" if red * 0.3 + green * 0.59 + blue * 0.11 > 150 else "#fffdf5"

    def outline(self, place: str) -> str:
        (x, y), corners = self.at(place), _CORNERS.get(self.base_map.shape, _CORNERS["square"])
        return path(((x + dx * self.wide, y + dy * self.high) for dx, dy in corners), closed=True)

    def grounds(self) -> list[tuple[str, str]]:
        """Each kind of tile, as one path."""
        places = sorted(self.base_map.places, key=lambda place: place.ground)
        return [
            (ground, "".join(self.outline(place.name) for place in some))
            for ground, some in groupby(places, key=lambda place: place.ground)
        ]

    def home(self, picture: Picture, own: Sequence[Counter]) -> Point:
        """Where a small screen first looks: at the own counter that is nearest the enemy."""
        spots = [self.at(c.place) for c in own if c.place]
        sides = {c.side for c in own}
        gates = [(p.x, p.y) for p in self.base_map.places if p.gate and p.gate.side in sides]
        others = [self.at(c.place) for c in picture.counters if c.place and c.side not in sides]
        wide, high = self.base_map.size
        middle = _mean([self.at(b) for b in picture.battles] or others or [(wide / 2, high / 2)])
        return min(spots or gates or [middle], key=lambda spot: math.dist(spot, middle))

    def _piles(self, counters: Iterable[Counter]) -> list[Pile]:
        stacks: dict[str, dict[str, list[Counter]]] = {}
        for counter in counters:
            if counter.place:
                stacks.setdefault(counter.place, {}).setdefault(counter.side, []).append(counter)
        piles = []
        for place, sides in stacks.items():
            x, y = self.at(place)
            share = (
                0.62 if self.boxes else 1 if not self._spots else 0.76 if len(sides) == 1 else 0.5
            )
            size = min(self.wide, self.high) * share
            for n, side in enumerate(sorted(sides)):
                aside = (n - (len(sides) - 1) / 2) * size * 1.18
                stack = sides[side]
                piles.append(
                    Pile(x + aside, y + self.high * 0.14 * self.boxes, size, stack[0], len(stack))
                )
        return piles

    def _route(self, arrow: Arrow) -> Route:
        spots = [complex(*self.at(place)) for place in arrow.path]
        step = spots[-1] - spots[-2] if len(spots) > 1 else 0j
        if not step:
            return Route(arrow.side, "", "", "", False)
        # From edge to edge of the first and last places, where the counters are.
        spots[-1] -= step * self._inside(step) * 0.8
        first = spots[1] - spots[0]
        spots[0] += first * self._inside(first) * (1.05 if self.boxes else 0.55)
        way = step / abs(step) * self.unit * 30
        tip, spots[-1] = spots[-1], spots[-1] - way * 0.8
        head = (tip, tip - way * (1 + 0.6j), tip - way * (1 - 0.6j))
        points = [(spot.real, spot.imag) for spot in spots]
        return Route(
            arrow.side,
            path(points[: arrow.reached + 1]),
            path(points[min(arrow.reached, len(points) - 1) :]),
            path(((spot.real, spot.imag) for spot in head), closed=True),
            arrow.retreat,
        )

    def _inside(self, step: complex) -> float:
        """The share of a step from a place's middle that lies within it."""
        across = max(abs(step.real) / self.wide, abs(step.imag) / self.high) * 2
        return min(0.5, 1 / across) if across else 0


def _mean(spots: Sequence[Point]) -> Point:
    return sum(x for x, _ in spots) / len(spots), sum(y for _, y in spots) / len(spots)
