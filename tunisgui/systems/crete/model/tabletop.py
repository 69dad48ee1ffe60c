"""C1: what lies at each point of the table."""

import math
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.text import fold, quoted
from tunisgui.geometry import plane as geometry
from tunisgui.geometry.plane import Point
from tunisgui.scenario.model import Fault
from tunisgui.systems.crete.model.routes import Detours, Network
from tunisgui.systems.crete.model.scenario import CreteScenario, Line

TOWNS = ("town", "port")
HAZARDS = ("orchard", "gully", "canal", *TOWNS, "monastery", "bridge")  # C4
SHELTER = (*TOWNS, "gully", "canal", "orchard")  # C5
HIDEOUTS = (*TOWNS, "monastery")  # C8
WAYS = ("road", "track")  # C1
DITCHES = ("gully", "canal")
CLOSED_TO_ARMOUR = ("hill", "orchard", "gully", *TOWNS, "monastery", "battery")
STRUCTURES = ("airfield", "monastery", "bridge", "battery")  # C1


def noun(kind: str) -> str:
    return {"orchard": "olive grove", "battery": "coast battery"}.get(kind, kind)


class Feature(NamedTuple):
    kind: str
    name: str
    at: Point
    strength: int = 0
    naval_target: bool = False

    def __str__(self) -> str:
        return self.name or f"the {noun(self.kind)}"


class Tabletop:
    def __init__(self, scenario: CreteScenario) -> None:
        self.size = scenario.map.width, scenario.map.depth
        self.reach = scenario.charts.feature_reach
        self.sites = [
            Feature(s.kind, s.name, (s.x, s.y), s.strength, s.naval_target) for s in scenario.site
        ]
        self.zones = [
            (
                Feature(z.kind, z.name, geometry.middle(z.points), z.strength, z.naval_target),
                z.points,
            )
            for z in scenario.zone
        ]
        self._lines = [(Feature(n.kind, n.name, n.points[0]), n.points) for n in scenario.line]
        self.ways = [line for line in scenario.line if line.kind in WAYS]
        self.roads = Network([line.points for line in self.ways], self.reach)
        ditches = [line.points for line in scenario.line if line.kind in DITCHES]
        self.ditches = Network(ditches, self.reach)
        self.detours = Detours(self.size, self.wet)
        roads = [line.points for line in self.ways if line.kind == "road"]
        road = max(roads, key=lambda points: max(points)[0], default=())
        self.coast_road = road if not road or road[0] < road[-1] else road[::-1]  # west to east
        self.named = self._names()
        self.structures = {n: f for n, f in self.named.items() if f.kind in STRUCTURES}
        self.at = lru_cache(maxsize=16384)(self._at)

    def all(self, *kinds: str) -> list[Feature]:
        return [f for f in (*(zone for zone, _ in self.zones), *self.sites) if f.kind in kinds]

    def find(self, point: Point, kinds: Collection[str]) -> Feature | None:
        return next((feature for feature in self.at(point) if feature.kind in kinds), None)

    def on_table(self, point: Point) -> bool:
        return 0 <= point[0] <= self.size[0] and 0 <= point[1] <= self.size[1]

    def clamped(self, point: Point) -> Point:
        x, y = (max(0, min(most, n)) for n, most in zip(point, self.size, strict=True))
        return geometry.rounded((x, y))

    def wet(self, point: Point) -> bool:
        """A beach or a quay may be drawn over the water's edge."""
        return bool(self.find(point, ("sea",))) and not self.find(point, ("beach", *TOWNS))

    def check_land(self, point: Point) -> None:
        if not self.on_table(point) or self.wet(point):
            where = "in the sea" if self.on_table(point) else "off the table"
            raise IllegalError(f"{point[0]:g} {point[1]:g} is {where}.", "C1")

    def way_near(self, point: Point) -> Line | None:
        """The road or track that the point is on."""
        way = min(self.ways, key=lambda w: geometry.away(point, w.points), default=None)
        return way if way and geometry.away(point, way.points) <= self.reach else None

    def where(self, point: Point) -> str:
        """Such as "44 31 (Maleme airfield)"."""
        spot = f"{point[0]:g} {point[1]:g}"
        if here := next((feature for feature in self.at(point) if feature.name), None):
            return f"{spot} ({here})"
        near = min(self.named.values(), key=lambda f: math.dist(f.at, point), default=None)
        return f"{spot} (near {near})" if near else spot

    def _at(self, point: Point) -> tuple[Feature, ...]:
        """The smallest things first."""
        return (
            *(site for site in self.sites if math.dist(site.at, point) <= self.reach),
            *(zone for zone, points in reversed(self.zones) if geometry.inside(point, points)),
            *(line for line, points in self._lines if geometry.away(point, points) <= self.reach),
        )

    def _names(self) -> dict[str, Feature]:
        named: dict[str, Feature] = {}
        for table, features in (("zone", [zone for zone, _ in self.zones]), ("site", self.sites)):
            for index, feature in enumerate(features):
                if not feature.name and feature.kind in ("airfield", "port"):
                    raise Fault(f"this {feature.kind} needs a name", table, index)
                if fold(feature.name) in named:
                    raise Fault(f"duplicate name {quoted(feature.name)}", table, index, "name")
                if table == "site" and not self.on_table(feature.at):
                    raise Fault("is off the table", table, index, "x")
                if feature.name:
                    named[fold(feature.name)] = feature
        return {feature.name: feature for feature in named.values()}
