"""An Island War scenario, as its file gives it."""

from typing import Annotated, Literal

from pydantic import Field

from tunisgui.scenario.grid_map import Cell, Path, Terrain, TerrainRows
from tunisgui.scenario.model import REBUILT, Amount, Id, Name, Scenario, Table, Text, Whole, one_of
from tunisgui.scenario.sides import Sides, SideWord

UnitType = Literal["infantry", "armour", "artillery", "air", "hq"]
PlaceKind = Literal["town", "city", "capital"]
HqEffect = Literal["no-effect", "supply-source"]
Shelter = Literal["towns-and-cities", "cities"]
DIVISIONS = ("infantry", "armour")
TYPE_NAMES: dict[UnitType, str] = {
    "infantry": "Mechanised infantry division",
    "armour": "Armoured division",
    "artillery": "Artillery support",
    "air": "Air support",
    "hq": "Army HQ",
}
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
    shelter: Annotated[Shelter, one_of(Shelter)] = "towns-and-cities"  # I5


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

    def income(self, kind: PlaceKind) -> int:
        return self.capital_income if kind == "capital" else self.town_income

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
