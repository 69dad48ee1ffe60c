"""The scenario as it is played: the lanes kept (T3), their roads, and routes along them."""

import math
from collections.abc import Sequence
from functools import cached_property

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.text import quoted
from tunisgui.geometry.graph import RoadGraph
from tunisgui.scenario.model import Fault
from tunisgui.scenario.sides import SIDES, SideId, SideSpec
from tunisgui.systems.tunis.model.scenario import Box, TunisScenario, unreachable
from tunisgui.systems.tunis.model.tables import REBUILT_TABLES, Entry, Tables
from tunisgui.systems.tunis.model.theatre import TerrainKind
from tunisgui.systems.tunis.model.words import (
    DROP_PHASE,
    FOOT_PHASE,
    LANDING_PHASE,
    PHASES,
    PULSES,
    Surface,
)

# A road's weight orders routes by cost, then fair-weather roads, then roads.
_PER_FAIR_ROAD = 10**4
_PER_PULSE = 10**8


class CompiledScenario:
    """Everything fixed for one campaign. It holds no secrets but the scenario's force list."""

    def __init__(self, scenario: TunisScenario) -> None:
        self.scenario = scenario
        self.settings = scenario.settings
        self.tables = scenario.tables
        self.weather = scenario.weather
        # T14: fewer pulses are spread over the same day.
        number = self.tables.pulses
        self.pulses = "".join(PULSES[n * len(PULSES) // number] for n in range(number))
        names = {phase: f"motorised pulse {n}" for n, phase in enumerate(self.pulses, 1)}
        names |= {LANDING_PHASE: "landings", DROP_PHASE: "air drops", FOOT_PHASE: "foot"}
        self.phase_names = dict(sorted(names.items()))
        self.phases = "".join(self.phase_names)
        self.mud_cost = min(self.tables.mud_cost, number)
        self.arrivals = {unit.id: unit.arrives for unit in scenario.unit if unit.arrives}
        self.hidden = scenario.settings.visibility == "hidden"
        self.counting = scenario.settings.counting == "on"
        self.air = scenario.settings.air == "on"
        self.ammunition = scenario.ammunition
        self.specs = {unit.id: unit for unit in scenario.unit}
        self.squadrons = {squadron.id: squadron for squadron in scenario.squadron if self.air}
        lanes = {box.lane for box in scenario.box}
        first, last = scenario.settings.lanes or (min(lanes), max(lanes))
        if first not in lanes or last not in lanes or first > last:
            why = f"must be a first and a last lane from {min(lanes)} to {max(lanes)} (T3)"
            raise Fault(why, "settings", "lanes")
        self.boxes = {box.name: box for box in scenario.box if first <= box.lane <= last}
        # Plain copies of what the lab asks for most, since a model's attributes are slow to read.
        self.points = {
            side: {name: box.worth(self.tables, side) for name, box in self.boxes.items()}
            for side in SIDES
        }
        self.ratios = [ratio.as_integer_ratio() for ratio in scenario.verdict.ratios]
        self.strengths = {name: kind.strength for name, kind in scenario.stands.items()}
        self.ammo_of = {name: f"{name}-ammo" for name, k in scenario.stands.items() if k.weapon}
        self.lanes_left_out = len(lanes - {box.lane for box in self.boxes.values()})
        self.roads: dict[tuple[str, str], Surface] = {
            road.between: road.surface
            for road in scenario.road
            if road.between[0] in self.boxes and road.between[1] in self.boxes
        }
        self._surfaces = self.roads | {(b, a): surface for (a, b), surface in self.roads.items()}
        self._boards: dict[int | None, RoadGraph] = {}
        self.board = self._board(1)
        for stray in unreachable(self.board):
            why = f"with only lanes {first} to {last}, no road reaches {quoted(stray)} (T3)"
            raise Fault(why, "settings", "lanes")
        self.entries = self._place_entries()
        self.entries_of = {
            side: tuple(box for box, entry in self.entries.items() if entry.side == side)
            for side in SIDES
        }

    @cached_property
    def depth(self) -> dict[SideId, dict[str, int]]:
        """How many roads each box is from a side's entries, or else from its outermost band."""
        depths = {}
        for side, outermost in zip(SIDES, (min, max), strict=True):
            band = outermost(box.band for box in self.boxes.values())
            home = self.entries_of[side] or [b.name for b in self.boxes.values() if b.band == band]
            depths[side] = self.board.links_from(home)
        return depths

    @cached_property
    def advance(self) -> dict[SideId, dict[str, tuple[int, int]]]:
        """Ranks the boxes towards each side's enemy's rear: by band, then by nearness to it."""
        homes = {}
        for side, depth in self.depth.items():
            bands = [self.boxes[box].band for box, roads in depth.items() if not roads]
            homes[side] = sum(bands) / len(bands)
        ranks = {}
        for side, foe in (SIDES, SIDES[::-1]):
            ahead = (homes[foe] > homes[side]) - (homes[foe] < homes[side])
            ranks[side] = {
                name: (ahead * box.band, -self.depth[foe][name]) for name, box in self.boxes.items()
            }
        return ranks

    def side(self, side: str) -> SideSpec:
        return self.scenario.sides.of(side)

    def terrain(self, box: str) -> TerrainKind:
        return self.scenario.terrains[self.boxes[box].terrain]

    def phases_done(self, last: str | None) -> int:
        """How many of the day's phases have run, given the last one completed."""
        return self.phases.index(last) + 1 if last else 0

    def next_phase(self, last: str | None) -> str:
        return self.phases[self.phases_done(last)]

    def is_rebuilt(self, table: str) -> bool:
        """A table is ours until its owner types in other figures."""
        default = Tables.model_fields[table].default
        return table in REBUILT_TABLES and getattr(self.tables, table) == default

    def table_minute(self, phase: str | None) -> int:
        return self.tables.table_minutes[PHASES.index(phase)] if phase else 0

    def fair_road_cost(self, riding: bool, poor_days: int) -> int | None:
        """T8, T9: the pulses that a fair-weather road takes, or None where it is closed."""
        if not riding or not self.weather.spoils_going(poor_days):
            return 1
        return self.mud_cost if self.settings.mud_roads == "slow" else None

    def surface(self, a: str, b: str) -> Surface | None:
        return self._surfaces.get((a, b))

    def cost(self, a: str, b: str, riding: bool, poor_days: int) -> int | None:
        surface = self._surfaces.get((a, b))
        if surface == "fair-weather":
            return self.fair_road_cost(riding, poor_days)
        return 1 if surface else None

    def route(self, stops: Sequence[str], riding: bool, poor_days: int) -> tuple[str, ...]:
        """The boxes after the first stop. Stops that share an open road are joined by it."""
        board = self._board(self.fair_road_cost(riding, poor_days))
        route: list[str] = []
        here = stops[0]
        for stop in stops[1:]:
            leg = (stop,) if stop in board.links[here] else board.route(here, stop)
            if leg is None:
                raise IllegalError(
                    f"No open road leads from {here} to {stop}: {self.weather.going} has closed "
                    "the fair-weather roads to motorised units. Choose another box.",
                    "T8",
                )
            route += leg
            here = stop
        return tuple(route)

    def within_a_day(self, start: str, riding: bool, poor_days: int) -> list[str]:
        """The boxes that some route from `start` could reach today."""
        board = self._board(self.fair_road_cost(riding, poor_days))
        pulses = len(self.pulses) if riding else 1
        return [box for box, way in board.distances(start).items() if way // _PER_PULSE <= pulses]

    def timing(self, start: str, route: Sequence[str], riding: bool, poor_days: int) -> list[str]:
        """T14, T15: the phase in which each box of the route is reached, as far as today goes."""
        if not riding:
            return [FOOT_PHASE] if route else []
        phases: list[str] = []
        spent = 0
        for box in route:
            cost = self.cost(start, box, riding, poor_days)
            if cost is None or (spent := spent + cost) > len(self.pulses):
                break
            phases.append(self.pulses[spent - 1])
            start = box
        return phases

    def _board(self, fair_cost: int | None) -> RoadGraph:
        if fair_cost not in self._boards:
            weights = {"all-weather": _PER_PULSE + 1}
            if fair_cost is not None:
                weights["fair-weather"] = fair_cost * _PER_PULSE + _PER_FAIR_ROAD + 1
            self._boards[fair_cost] = RoadGraph(
                self.boxes, {ends: weights[s] for ends, s in self.roads.items() if s in weights}
            )
        return self._boards[fair_cost]

    def _place_entries(self) -> dict[str, Entry]:
        """T3: a lost entry moves to the nearest free box of its band; the nearest move first."""
        entries = {box.name: box.entry for box in self.boxes.values() if box.entry}
        lost = [box for box in self.scenario.box if box.entry and box.name not in self.boxes]
        moves = [(old, new) for old in lost for new in self.boxes.values() if new.band == old.band]
        moved = set()
        for old, new in sorted(moves, key=lambda move: _gap(*move)):
            if old.entry and old.name not in moved and new.name not in entries:
                entries[new.name] = old.entry
                moved.add(old.name)
        return {box: entries[box] for box in self.boxes if box in entries}


def _gap(a: Box, b: Box) -> tuple[int, float]:
    return abs(a.lane - b.lane), math.hypot(a.x - b.x, a.y - b.y)
