"""T21: where a battle's roads and features lie on its table. North is up, the middle is 0, 0."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product
from random import Random
from typing import NamedTuple

from tunisgui.geometry.plane import Point, away

FOOT = 80
WIDE, DEEP = 8 * FOOT, 5 * FOOT
SQUARE = 17  # of a town
EDGES = {"east": (1, 0), "south": (0, 1), "west": (-1, 0), "north": (0, -1)}
_SEA, _ROAD_GAP, _FARM = 50, 70, 11


class Wanted(NamedTuple):
    """What a table must have."""

    words: str
    town: int
    farms: int
    hills: int = 0
    sea: bool = False
    river: bool = False
    wadi: bool = False
    woods: int = 0
    fields: bool = False  # a field or an orchard beside each farm


class Way(NamedTuple):
    to: str
    bearing: float  # radians, clockwise from east
    paved: bool


class Road(NamedTuple):
    to: str
    paved: bool
    edge: str
    end: Point


class Spot(NamedTuple):
    x: float
    y: float
    radius: float  # nothing else comes inside it
    turn: int = 0  # degrees


class Plan(NamedTuple):
    centre: Point  # of the town, where the roads meet
    roads: tuple[Road, ...]
    sea: str  # the edge, if any
    shore: tuple[Point, ...]
    water: tuple[Point, ...]  # the river or the wadi
    crossings: tuple[Spot, ...]
    town: tuple[Point, ...]
    airfield: Spot | None
    hills: tuple[Spot, ...]
    farms: tuple[Spot, ...]
    woods: tuple[Spot, ...]
    fields: tuple[Spot, ...]


@lru_cache(maxsize=64)
def plan(seed: str, wanted: Wanted, ways: tuple[Way, ...], port: bool, airfield: bool) -> Plan:
    """The same every time. Nothing stands on a road, in the water or on anything else."""
    rng = Random(seed)
    sea = _sea_edge(ways) if wanted.sea else ""
    dx, dy = EDGES.get(sea, (0, 0))
    inland = _SEA + (16 + SQUARE * math.sqrt(wanted.town) * 0.6 if port else 125)
    centre = dx * (WIDE / 2 - inland), dy * (DEEP / 2 - inland)
    roads = _roads(ways, centre, sea)
    shore = _shore(sea, rng) if sea else ()
    land = _Land(rng, sea, [((centre, road.end), 7) for road in roads])
    water = _water(centre, roads, sea, rng) if wanted.river or wanted.wadi else ()
    land.lines += [(water, 9)] if water else []
    town = land.town(centre, wanted.town)
    strip = next(land.place(1, (52, 42, 32)), None) if airfield else None
    hills = tuple(land.place(wanted.hills, (62, 50, 40, 31, 24)))
    farms = tuple(land.place(wanted.farms, (_FARM * 1.3, _FARM)))
    woods = tuple(land.place(wanted.woods, (26, 20)))
    fields = tuple(land.beside(farms if wanted.fields else (), 20))
    crossings = tuple(spot for road in roads for spot in _crossings(centre, road.end, water))
    return Plan(
        centre, roads, sea, shore, water, crossings, town, strip, hills, farms, woods, fields
    )


def _sea_edge(ways: Sequence[Way]) -> str:
    """The one that lies farthest from every road."""

    def nearness(edge: str) -> float:
        x, y = EDGES[edge]
        return max((x * math.cos(w.bearing) + y * math.sin(w.bearing) for w in ways), default=0)

    return min(EDGES, key=nearness)


def _roads(ways: Sequence[Way], centre: Point, sea: str) -> tuple[Road, ...]:
    """Each leaves by the dry place on the rim that is nearest its bearing and not yet taken."""
    sx, sy = EDGES.get(sea, (0, 0))
    rim = [
        (edge, (x * WIDE / 2, along) if x else (along, y * DEEP / 2))
        for edge, (x, y) in EDGES.items()
        for half in [(DEEP if x else WIDE) // 2 - 30]
        for along in range(-half, half + 1, 10)
    ]
    rim = [(edge, p) for edge, p in rim if _to_edge(p, (sx, sy)) > _SEA + 25]
    roads: list[Road] = []
    for way in ways:
        free = [r for r in rim if all(math.dist(r[1], road.end) >= _ROAD_GAP for road in roads)]
        aim = {r: math.atan2(r[1][1] - centre[1], r[1][0] - centre[0]) for r in free or rim}
        edge, end = max(aim, key=lambda r: math.cos(aim[r] - way.bearing))
        roads.append(Road(way.to, way.paved, edge, end))
    return tuple(roads)


def _to_edge(point: Point, edge: Point) -> float:
    if not any(edge):
        return math.inf
    return (WIDE if edge[0] else DEEP) / 2 - point[0] * edge[0] - point[1] * edge[1]


def _wave(rng: Random, swing: float) -> Callable[[float], float]:
    one, two = rng.uniform(0, math.tau), rng.uniform(0, math.tau)
    return lambda far: swing * (0.7 * math.sin(far / 62 + one) + 0.3 * math.sin(far / 27 + two))


def _shore(sea: str, rng: Random) -> tuple[Point, ...]:
    """From corner to corner of the table, so that it closes round the sea."""
    (x, y), wave = EDGES[sea], _wave(rng, 8)
    half, out = (DEEP // 2, WIDE // 2) if x else (WIDE // 2, DEEP // 2)
    line = [(n, out - _SEA + 8 + wave(n)) for n in range(-half, half + 1, 10)]
    return tuple((x * b, a) if x else (a, y * b) for a, b in [(-half, out), *line, (half, out)])


def _water(centre: Point, roads: Sequence[Road], sea: str, rng: Random) -> tuple[Point, ...]:
    """Past the town and down to any sea, on the side where it keeps best clear of the roads."""
    southwards, wave = sea in ("north", "south"), _wave(rng, 19)
    half = (DEEP if southwards else WIDE) // 2

    def course(offset: float) -> tuple[Point, ...]:
        line = ((n, offset + wave(n)) for n in range(-half, half + 1, 10))
        return tuple((b, a) if southwards else (a, b) for a, b in line)

    def fouling(line: Sequence[Point]) -> int:
        return sum(away(point, (centre, road.end)) < 22 for point in line for road in roads)

    return min(map(course, (-85, 85, -115, 115, -150, 150)), key=fouling)


def _crossings(start: Point, end: Point, water: Sequence[Point]) -> Iterator[Spot]:
    dx, dy = end[0] - start[0], end[1] - start[1]
    for a, b in pairwise(water):
        one, two = (dx * (y - start[1]) - dy * (x - start[0]) for x, y in (a, b))
        if (one > 0) != (two > 0):
            share = one / (one - two)
            x, y = a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share
            if away((x, y), (start, end)) < 1:
                yield Spot(x, y, 0, round(math.degrees(math.atan2(dy, dx))))


class _Land:
    """The table as it fills."""

    def __init__(self, rng: Random, sea: str, lines: list[tuple[Sequence[Point], float]]) -> None:
        self._rng, self._sea, self.lines = rng, EDGES.get(sea, (0, 0)), lines
        self._taken: list[Spot] = []

    def town(self, centre: Point, squares: int) -> tuple[Point, ...]:
        """Close round the crossroads, and so along its streets."""
        built: list[Point] = []
        for dx, dy in sorted(product(range(-120, 121, 4), repeat=2), key=lambda d: math.hypot(*d)):
            if len(built) == squares:
                break
            x, y = centre[0] + dx, centre[1] + dy
            apart = all(max(abs(x - a), abs(y - b)) >= SQUARE + 3 for a, b in built)
            if apart and self._clear(Spot(x, y, SQUARE / 2)):
                built.append((x, y))
        self._taken += [Spot(*lot, SQUARE) for lot in built]
        return tuple(built)

    def place(self, number: int, radii: Sequence[float]) -> Iterator[Spot]:
        """Each as large as there is room for."""
        points = list(product(range(-WIDE // 2, WIDE // 2, 16), range(-DEEP // 2, DEEP // 2, 16)))
        self._rng.shuffle(points)
        tries = (Spot(x, y, radius) for radius in radii for x, y in points)
        for _ in range(number):
            yield from self._take(tries)

    def beside(self, others: Sequence[Spot], radius: float) -> Iterator[Spot]:
        for other in others:
            far, turns = other.radius + radius + 1, self._rng.sample(range(12), 12)
            round_it = (
                (far * math.cos(t * math.tau / 12), far * math.sin(t * math.tau / 12))
                for t in turns
            )
            yield from self._take(Spot(other.x + x, other.y + y, radius) for x, y in round_it)

    def _take(self, tries: Iterator[Spot]) -> Iterator[Spot]:
        if spot := next(filter(self._clear, tries), None):
            self._taken.append(spot)
            yield spot._replace(turn=self._rng.randint(-35, 35))

    def _clear(self, spot: Spot) -> bool:
        at, radius = spot[:2], spot.radius
        return (
            abs(spot.x) + radius < WIDE / 2 - 2
            and abs(spot.y) + radius < DEEP / 2 - 2
            and _to_edge(at, self._sea) > _SEA + radius
            and all(math.dist(at, other[:2]) > radius + other.radius for other in self._taken)
            and all(away(at, line) > radius + verge for line, verge in self.lines)
        )
