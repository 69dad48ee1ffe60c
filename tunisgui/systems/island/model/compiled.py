"""Everything fixed for one campaign. Making it checks the scenario's references."""

from tunisgui.scenario.grid_map import GridMap
from tunisgui.scenario.model import Fault, unique
from tunisgui.scenario.sides import SIDES, SideId, SideSpec
from tunisgui.systems.island.model.scenario import (
    DIVISIONS,
    SEA,
    TERRAIN,
    IslandScenario,
    Place,
    UnitSpec,
)


class CompiledScenario:
    def __init__(self, scenario: IslandScenario) -> None:
        self.scenario, self.tables, self.sides = scenario, scenario.tables, scenario.sides
        self.names = {side: scenario.sides.of(side).name for side in SIDES}
        self.map = GridMap("hexagon", scenario.terrain, TERRAIN)
        self.grid = grid = self.map.grid
        self.land = {cell for cell, terrain in self.map.terrain.items() if terrain != SEA}
        self.near = {c: tuple(n for n in grid.near[c] if n in self.land) for c in sorted(self.land)}
        self.places = self._places()
        self.capitals = {side: self._capital(side) for side in SIDES}
        self.ports = {cell for cell in self.places if len(self.near[cell]) < len(grid.near[cell])}
        roads: set[tuple[str, str]] = set()
        for index, road in enumerate(scenario.road):
            roads |= self.map.steps(road.path, "road", index, "path")
            for cell in road.path:
                self._check_land(cell, "road", index, "path")
        # I4
        self.steps = {
            (a, b): self.tables.road if (a, b) in roads else self._entry(b)
            for a, near in self.near.items()
            for b in near
        }
        first, second = self.capitals.values()
        if second not in grid.reach([first], lambda a, b: self.steps.get((a, b))):
            raise Fault("no way by land joins the two capitals, so nobody could win", "terrain")
        self._check_units()

    def side(self, side: str) -> SideSpec:
        return self.scenario.sides.of(side)

    def name(self, cell: str) -> str:
        return f"{self.places[cell].name} ({cell})" if cell in self.places else cell

    def ground(self, cell: str) -> str:
        """Clear, forest, town or city."""
        if place := self.places.get(cell):
            return "town" if place.kind == "town" else "city"
        return self.map.terrain[cell].name

    def _entry(self, cell: str) -> float:
        return self.tables.forest if self.ground(cell) == "forest" else self.tables.clear

    def _check_land(self, cell: str, *where: str | int) -> None:
        self.map.check(cell, *where)
        if cell not in self.land:
            raise Fault(f"{cell} is in the sea", *where)

    def _places(self) -> dict[str, Place]:
        unique((place.name for place in self.scenario.place), "place", "place", "name")
        unique((place.at for place in self.scenario.place), "hex", "place", "at")
        for index, place in enumerate(self.scenario.place):
            self._check_land(place.at, "place", index, "at")
        return {place.at: place for place in self.scenario.place}

    def _capital(self, side: SideId) -> str:
        found = [p.at for p in self.scenario.place if (p.side, p.kind) == (side, "capital")]
        if len(found) != 1:
            name = self.side(side).the
            raise Fault(f"one capital is needed for {name}, not {len(found)} (I1)", "place")
        return found[0]

    def _check_units(self) -> None:
        unique((unit.id for unit in self.scenario.unit), "unit id", "unit", "id")
        there: dict[str, list[UnitSpec]] = {}
        for index, unit in enumerate(self.scenario.unit):
            if unit.at is None:
                continue
            self._check_land(unit.at, "unit", index, "at")
            for other in there.setdefault(unit.at, []):
                if other.side != unit.side or {other.type, unit.type} <= {*DIVISIONS}:
                    raise Fault(f"cannot share {unit.at} with {other.id} (I2)", "unit", index, "at")
            there[unit.at].append(unit)
