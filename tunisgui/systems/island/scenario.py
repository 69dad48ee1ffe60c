"""An Island War scenario, and the island that it describes."""

from typing import Annotated, Literal

from pydantic import Field

from tunisgui.core.grid_map import Cell, GridMap, Path, Terrain, TerrainRows
from tunisgui.core.scenario import (
    REBUILT,
    Amount,
    Fault,
    Id,
    Name,
    Scenario,
    Table,
    Text,
    Whole,
    one_of,
    unique,
)
from tunisgui.core.sides import SIDES, SideId, Sides, SideWord

UnitType = Literal["infantry", "armour", "artillery", "air", "hq"]
PlaceKind = Literal["town", "city", "capital"]
HqEffect = Literal["no-effect", "supply-source"]
DIVISIONS = ("infantry", "armour")
SHORT_NAMES: dict[UnitType, str] = {
    "infantry": "Infantry",
    "armour": "Armour",
    "artillery": "Artillery",
    "air": "Air",
    "hq": "HQ",
}
MAX_TURNS = 999
SEA, CLEAR, FOREST = Terrain("sea", "sea"), Terrain("clear", "plain"), Terrain("forest", "forest")
TERRAIN = {".": CLEAR, "f": FOREST, "~": SEA}

Points = Annotated[float, Field(gt=0, le=99)]
Shift = Annotated[Whole, Field(ge=-100, le=100)]


class Place(Table):
    name: Name
    at: Cell
    side: SideWord
    kind: Annotated[PlaceKind, one_of(PlaceKind)] = "town"


class Road(Table):
    path: Path


class UnitSpec(Table):
    id: Id
    side: SideWord
    type: Annotated[UnitType, one_of(UnitType)] = "infantry"
    name: Text = ""
    at: Cell | None = None  # with none, it is placed on its side's first turn


class Settings(Table):
    turn_limit: Annotated[Whole, Field(ge=1, le=MAX_TURNS)] | None = None  # I9
    hq: Annotated[HqEffect, one_of(HqEffect)] = "no-effect"  # I9


class Tables(Table):
    starting_points: Amount = 8  # I2
    town_income: Amount = 1  # I3
    capital_income: Amount = 3
    attack_cost: Amount = 1
    infantry_cost: Amount = 1
    armour_cost: Amount = 2
    artillery_cost: Amount = 1
    air_cost: Amount = 1
    hq_cost: Amount = 1
    sea_transport_cost: Amount = 2
    movement_points: Points = 3  # I4
    clear: Points = 1
    road: Points = 0.5
    forest: Points = 2
    battle_points: Amount = 1000  # I7
    bonus_percent: Amount = 10

    def cost(self, kind: UnitType) -> int:
        return int(getattr(self, f"{kind}_cost"))


class StandIn(Table):
    """Our own way to settle a battle without Combat Mission. Each figure shifts a D100."""

    # The highest score for: a major defeat of the attacker, a minor one, a draw, a minor victory.
    results: Annotated[tuple[Amount, Amount, Amount, Amount], REBUILT] = (15, 38, 62, 85)
    each_bonus: Shift = 10
    artillery: Shift = 10
    air: Shift = 10
    forest: Shift = -5
    town: Shift = -5
    city: Shift = -10


class IslandScenario(Scenario):
    parts = {"map": ("terrain", "place", "road")}

    terrain: TerrainRows
    settings: Settings = Field(default_factory=Settings)
    tables: Tables = Field(default_factory=Tables)
    stand_in: StandIn = Field(default_factory=StandIn)
    sides: Sides = Field(default_factory=Sides)
    place: tuple[Place, ...] = ()
    road: tuple[Road, ...] = ()
    unit: tuple[UnitSpec, ...] = ()


class Island:
    """Everything fixed for one campaign. Making it checks the scenario's references."""

    def __init__(self, scenario: IslandScenario) -> None:
        self.scenario, self.tables, self.sides = scenario, scenario.tables, scenario.sides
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
            name = self.sides.of(side).name
            raise Fault(f"one capital is needed for the {name}, not {len(found)} (I1)", "place")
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
