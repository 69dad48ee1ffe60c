"""Where a unit may move or enter, and what each hex of the way costs."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.text import fold, listing
from tunisgui.geometry.grid import Way
from tunisgui.systems.kasserine.model.compiled import CompiledScenario, side_of
from tunisgui.systems.kasserine.model.state import State, Unit, first_half
from tunisgui.systems.kasserine.model.words import SLACK, cited, figure, spoken
from tunisgui.systems.kasserine.rules.costs import (
    Charge,
    MovementCosts,
    enemy_hexes,
    enemy_zones,
    total,
)

_FORBIDDING = 1000.0  # so that a search goes through a bar only when it must


class Bar(NamedTuple):
    why: str
    rule: str


class Leg(NamedTuple):
    hex: str
    charges: tuple[Charge, ...]


class Route(NamedTuple):
    legs: tuple[Leg, ...]

    @property
    def cost(self) -> float:
        return sum(total(leg.charges) for leg in self.legs)

    @property
    def hexes(self) -> tuple[str, ...]:
        return tuple(leg.hex for leg in self.legs)

    @property
    def rule(self) -> str:
        """The house rule that costs most on the way."""
        house = [c for leg in self.legs for c in leg.charges if c.rule.startswith("HR")]
        return max(house, key=lambda charge: charge.points).rule if house else "K2"

    def sum(self) -> str:
        """ "½ + 2 + ½ + ½ = 3½"."""
        terms = " + ".join(figure(total(leg.charges)) for leg in self.legs)
        return terms + f" = {figure(self.cost)}" * (len(self.legs) > 1)

    def items(self, notable: bool = False) -> list[str]:
        """With `notable`, only the hexes where a rule has something to say."""
        legs = (leg for leg in self.legs if not notable or any(c.rule for c in leg.charges))
        return [f"{leg.hex}: {' + '.join(map(str, leg.charges))}" for leg in legs]


class Allowance(NamedTuple):
    points: float
    printed: float
    notes: tuple[str, ...]

    def __str__(self) -> str:
        why = f" [{figure(self.printed)} {', '.join(self.notes)}]" * bool(self.notes)
        return f"{figure(self.points)} MP{why}"


def allowance(compiled: CompiledScenario, state: State, unit: Unit) -> Allowance:
    spec, stand_in = compiled.spec(unit), compiled.stand_in
    points, notes = spec.movement, []
    if state.turn == 1 and spec.at and spec.nation in stand_in.first_turn_nations:
        if compiled.combined and spec.at in compiled.free.get(spec.nation, ()):
            notes.append(f"with no first-turn limit in {spec.at} (CG2)")
        elif not compiled.combined or spec.box == "kasserine":
            points *= stand_in.first_turn_movement
            share = figure(stand_in.first_turn_movement)
            notes.append(cited(f"×{share} on the first turn", "CG2" if compiled.combined else "K1"))
    if unit.unsupplied:
        points *= stand_in.unsupplied_movement
        notes.append(f"×{figure(stand_in.unsupplied_movement)} out of supply (K1)")
    if points != spec.movement and points % 1:
        notes.append("fraction kept (HR10)")
    return Allowance(points, spec.movement, tuple(notes))


def points_left(compiled: CompiledScenario, state: State, unit: Unit) -> float:
    return max(0, allowance(compiled, state, unit).points - unit.spent)


def check_free(state: State, unit: Unit) -> None:
    if unit.hex is None:
        raise IllegalError(f"{unit.id} is not on the map.", "K2")
    if foes := state.foes(unit.id):
        raise IllegalError(f"{unit.id} is engaged with {listing(foes)}, so it only fights.", "K1")


def gates(compiled: CompiledScenario, state: State, unit: Unit) -> list[str]:
    """The road hexes by which a reinforcement may come. HR14 leaves 10 PZ those common to all."""
    spec = compiled.spec(unit)
    if chosen := state.gates.get(fold(spec.formation)):
        return [chosen]
    mates = [spec]
    if compiled.together(spec):
        due = (s for s in compiled.specs.values() if s.at is None and side_of(s) == unit.side)
        mates = [mate for mate in due if fold(mate.formation) == fold(spec.formation)]
    own = (cell for cell, entry in compiled.entries.items() if entry.side == unit.side)
    return [cell for cell in own if all(cell in (mate.entries or (cell,)) for mate in mates)]


class March:
    """One unit's move. A reinforcement's starts off the map, and comes on at `gate`."""

    def __init__(
        self, compiled: CompiledScenario, state: State, unit: Unit, gate: str | None = None
    ) -> None:
        self._compiled, self._state, self._unit = compiled, state, unit
        self._spec = spec = compiled.spec(unit)
        self._ground = MovementCosts.of(compiled, state)
        self._enemies = enemy_hexes(state, unit.side)
        self._zones = enemy_zones(compiled, state, unit.side)
        self._raids = {a.over: a for a in state.air.values() if a.over and a.side != unit.side}
        self._held = (
            compiled.combined
            and state.turn <= compiled.scenario.combined.north_held_for
            and spec.at is not None
            and compiled.in_the_north(spec.at)
        )
        self.left = points_left(compiled, state, unit)
        if gate is None:
            check_free(state, unit)
        self._opening = () if gate is None else (self._entry(gate),)
        self.start = gate or unit.at
        # Only from where its turn began may a unit walk out of a zone.
        self._fresh = None if gate or unit.path else self.start

    def reach(self, via: Sequence[str] = ()) -> dict[str, float]:
        """The cost of each hex that it can get to, after passing `via`."""
        before = self._traced(via, direct=True)
        ways = self._search(via[-1] if via else self.start, self.left - before.cost)
        costs = {cell: before.cost + way.cost for cell, way in ways.items()}
        for cell in self._compiled.grid.near[via[-1]] if via else ():
            try:
                costs[cell] = self.route((*via, cell)).cost
            except IllegalError:
                costs.pop(cell, None)
        return costs

    def route(self, stops: Sequence[str]) -> Route:
        """Waypoints that touch are joined directly, and others by the cheapest way."""
        return self._traced(stops, direct=len(stops) > 1)

    def _traced(self, stops: Sequence[str], direct: bool) -> Route:
        legs, at = list(self._opening), self.start
        for stop in stops:
            path: Sequence[str] = (at, stop)
            if not direct or stop not in self._compiled.grid.near[at]:
                path = self._path(at, stop)
            for a, b in pairwise(path):
                if isinstance(step := self._step(a, b), Bar):
                    raise IllegalError(*step)
                if legs and a in self._zones and b not in self._zones:
                    raise IllegalError(*self._halted(a))  # it has come back to where it began
                legs.append(Leg(b, step))
            at = stop
        route = Route(tuple(legs))
        if route.cost > self.left + SLACK:
            whole = allowance(self._compiled, self._state, self._unit)
            has = f"{figure(self.left)} left of {whole}" if self._unit.spent else str(whole)
            items = "".join(f" {item}." for item in route.items(notable=True))
            items = items.replace(f" ({route.rule})", "")  # the refusal ends with it
            raise IllegalError(
                f"{self._unit.id} has {has}. {self._compiled.name(at)} costs {route.sum()}.{items}",
                route.rule,
            )
        return route

    def _path(self, start: str, stop: str) -> tuple[str, ...]:
        """Failing a legal way, the most nearly legal one, whose first bar is the explanation."""
        if way := self._search(start, self.left).get(stop):
            return way.path

        def lenient(a: str, b: str) -> float:
            step = self._step(a, b)
            return _FORBIDDING if isinstance(step, Bar) else total(step)

        grid = self._compiled.grid
        if stop in grid.near[start] and isinstance(self._step(start, stop), Bar):
            return start, stop
        return grid.reach([start], lenient, math.inf)[stop].path

    def _search(self, start: str, points: float) -> dict[str, Way]:
        def cost(a: str, b: str) -> float | None:
            step = self._step(a, b)
            return None if isinstance(step, Bar) else total(step)

        return self._compiled.grid.reach([start], cost, points + SLACK)

    def _step(self, a: str, b: str) -> tuple[Charge, ...] | Bar:
        compiled, name = self._compiled, self._unit.id
        if b in self._enemies:
            return Bar(f"The enemy holds {compiled.name(b)}. Move beside it, and attack.", "K2")
        if self._held and not compiled.in_the_north(b):
            return Bar(f"{name} started on the North map, and may not yet enter the South.", "CG2")
        if (charge := self._ground.charge(self._spec, a, b)) is None:
            going = "wadi" if b in compiled.wadis else compiled.ground.get(b, "impassable")
            return Bar(f"{name} cannot enter {b}, which is {going}.", "K1")
        if a in self._zones and (bar := self._leaving(a, b)):
            return bar
        return charge, *self._extras(b)

    def _leaving(self, a: str, b: str) -> Bar | None:
        compiled, name = self._compiled, self._unit.id
        if b not in self._zones:
            return None if a == self._fresh else self._halted(a)
        if self._spec.nation not in compiled.stand_in.zone_to_zone:
            return Bar(f"{name} cannot move from one enemy zone hex ({a}) to another ({b}).", "K1")
        for enemy in (*self._zones[a], *self._zones[b]):
            if (kind := compiled.spec(enemy).type) not in compiled.stand_in.infantry_types:
                return Bar(
                    f"{enemy.id} is {spoken(kind)}, not infantry, so {name} cannot move from zone "
                    f"to zone past it ({a} to {b}).",
                    "HR5" if kind == "cavalry" else "K1",
                )
        return None

    def _halted(self, cell: str) -> Bar:
        return Bar(f"{self._unit.id} enters an enemy zone at {cell}, and must fight.", "K2")

    def _extras(self, cell: str) -> list[Charge]:
        tables, extras = self._compiled.tables, []
        if cell in self._zones:
            by_nation = {"german": tables.zone_german, "italian": tables.zone_italian}
            extras.append(
                Charge(by_nation.get(self._spec.nation, tables.zone_allied), "enemy zone", "K2")
            )
        if raid := self._raids.get(cell):
            points = self._compiled.stand_in.interdiction
            if self._state.weather != "clear" and raid.flown < first_half(self._state.turn):
                extras.append(Charge(points, "interdiction, begun before the rain", "HR17"))
            else:
                extras.append(Charge(points, "interdiction", "K1"))
        return extras

    def _entry(self, gate: str) -> Leg:
        compiled, unit, spec = self._compiled, self._unit, self._spec
        if unit.status != "due":
            raise IllegalError(f"{unit.id} is not a reinforcement.", "HR16")
        if spec.turn > self._state.turn:
            raise IllegalError(f"{unit.id} is not due until turn {spec.turn}.", "K1")
        if gate not in (open_ := gates(compiled, self._state, unit)):
            where = listing(open_, "or")
            if gate in compiled.entries and compiled.together(spec):
                why = f"All of {spec.formation} enters by the same road hex: {where}."
                raise IllegalError(why, "HR14")
            raise IllegalError(f"Reinforcements enter by road: {unit.id} at {where}.", "HR16")
        if gate in self._enemies:
            raise IllegalError(f"The enemy holds the road at {gate}.", "HR16")
        road = self._ground.entering(gate, compiled.road_hexes[gate], spec.mobility == "foot")
        if road is None:
            raise IllegalError(f"{unit.id} cannot use the road at {gate}.", "HR16")
        return Leg(
            gate, (Charge(road.points, f"to enter by {road.why}", "HR9"), *self._extras(gate))
        )
