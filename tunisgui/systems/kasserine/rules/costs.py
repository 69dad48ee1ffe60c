"""What the ground costs to enter, and who holds it. Nothing here alters a position."""

from collections.abc import Container, Iterable
from typing import NamedTuple

from tunisgui.engine.errors import IllegalError
from tunisgui.scenario.sides import ENEMY
from tunisgui.systems.kasserine.model.compiled import CompiledScenario
from tunisgui.systems.kasserine.model.scenario import Going, RoadKind, UnitSpec, Weather
from tunisgui.systems.kasserine.model.state import State, Unit
from tunisgui.systems.kasserine.model.words import cited, figure, spoken


class Charge(NamedTuple):
    points: float
    why: str
    rule: str = ""

    def __str__(self) -> str:
        return cited(f"{figure(self.points)} {self.why}", self.rule)


def total(charges: Iterable[Charge]) -> float:
    return sum(charge.points for charge in charges)


class MovementCosts(NamedTuple):
    """The map in one weather, with some bridges down."""

    compiled: CompiledScenario
    weather: Weather
    blown: Container[str]

    @classmethod
    def of(cls, compiled: CompiledScenario, state: State) -> "MovementCosts":
        return cls(compiled, state.weather, state.blown)

    def charge(self, spec: UnitSpec, start: str, cell: str) -> Charge | None:
        """None where the unit cannot go."""
        if cell not in self.compiled.ground:
            return None
        usual = self.entering(cell, self.compiled.roads.get((start, cell)), spec.mobility == "foot")
        flat = self.compiled.tables.mountaineers
        if spec.type in ("mountaineer", "ranger") and (usual is None or usual.points > flat):
            if self.weather == "heavy-rain":
                return Charge(flat, f"for {spec.type}s, even in heavy rain", "HR20")
            return Charge(flat, f"for {spec.type}s", "HR20")
        return usual

    def entering(self, cell: str, road: RoadKind | None, foot: bool) -> Charge | None:
        compiled, tables = self.compiled, self.compiled.tables
        if cell not in compiled.wadis:
            by_road = self.listed(road, foot) if road else None
            return by_road or self.listed(compiled.ground[cell], foot)
        flooded = self.weather == "heavy-rain"
        if road and cell in compiled.bridges and cell not in self.blown:
            if flooded and road == "dirt-road":
                return Charge(tables.flooded_dirt_bridge, "dirt road bridge in heavy rain", "HR19")
            charge = self.listed(road, foot)
            if charge and flooded:
                return Charge(charge.points, "road bridge in heavy rain", "HR19")
            return charge
        if flooded:
            return Charge(tables.flooded_wadi, "unbridged wadi in heavy rain", "HR19")
        if road and cell in self.blown:
            return Charge(tables.blown_bridge, "blown bridge", "HR6")
        return self.listed("wadi", foot)

    def listed(self, going: Going, foot: bool) -> Charge | None:
        row = self.compiled.costs[going]
        if (points := row.foot if foot else row.vehicle) is None:
            return None
        if wet := {"clear": 0, "rain": row.rain, "heavy-rain": row.heavy_rain}[self.weather]:
            return Charge(points + wet, f"{spoken(going)} in {spoken(self.weather)}")
        return Charge(points, spoken(going))


def enemy_hexes(state: State, side: str) -> set[str]:
    return {unit.at for unit in state.on_map(ENEMY[side])}


def enemy_zones(compiled: CompiledScenario, state: State, side: str) -> dict[str, list[Unit]]:
    """Each hex in an enemy zone of control, with the units whose zone it is."""
    zones: dict[str, list[Unit]] = {}
    for unit in state.on_map(ENEMY[side]):
        if compiled.spec(unit).type not in compiled.stand_in.without_zone:
            for cell in compiled.grid.near[unit.at]:
                zones.setdefault(cell, []).append(unit)
    return zones


def has_room(compiled: CompiledScenario, state: State, units: list[Unit], cell: str) -> bool:
    there = {unit.id: unit for unit in (*state.stack(cell), *units)}
    return not compiled.overstacked(there.values())


def check_room(compiled: CompiledScenario, state: State, units: list[Unit], cell: str) -> None:
    if not has_room(compiled, state, units, cell):
        tables = compiled.tables
        raise IllegalError(
            f"{compiled.name(cell)} has no room: a hex holds {tables.stack_manoeuvre} manoeuvre "
            f"battalions and {tables.stack_support} of support.",
            "K2",
        )
