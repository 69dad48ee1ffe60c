"""A Tunisian Wargame scenario, as its file gives it."""

import re
from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator, Field

from tunisgui.engine.text import quoted
from tunisgui.scenario.grid_map import Cell, Path, Terrain, TerrainRows
from tunisgui.scenario.model import (
    MAX_PLACES,
    REBUILT,
    Amount,
    Coordinate,
    Fault,
    Id,
    Name,
    Scenario,
    Table,
    Text,
    Whole,
    one_of,
)
from tunisgui.scenario.sides import Sides, SideWord

LocationKind = Literal["grass", "small", "large", "town"]
RouteKind = Literal["road", "rail", "track"]
DivisionType = Literal["infantry", "armour"]
MOST_FRAMES = 20
MOST_CP = 99
MOST_MP = 20
MOST_STEPS = 20
LOWEST_ROLL, HIGHEST_ROLL = 2, 12
SEA = Terrain("sea", "sea")
TERRAIN = {
    ".": Terrain("plain", "plain"),
    "h": Terrain("hills", "hills"),
    "m": Terrain("mountain", "mountain"),
    "v": Terrain("valley", "valley"),
    "o": Terrain("olive groves", "orchard"),
    "r": Terrain("desert", "rough"),
    "s": Terrain("salt marsh", "marsh"),
    "~": SEA,
}


class Result(NamedTuple):
    """An entry of the combat table, in squares and CP."""

    attacker_retreat: int
    attacker_loss: int
    defender_retreat: int
    defender_loss: int

    @classmethod
    def read(cls, code: str) -> "Result":
        figures = {part[:2]: int(part[2]) for part in code.split() if part != "-"}
        return cls(*(figures.get(key, 0) for key in ("AR", "AL", "DR", "DL")))


def _result(text: str) -> str:
    parts = text.upper().split()
    legible = parts and all(re.fullmatch("[AD](R[1-4]|L[1-9])", part) for part in parts)
    if text != "-" and not legible:
        raise Fault(
            f'{quoted(text)} is not a result such as "DR2 DL1" or "-". A retreat is 1 to 4 squares'
        )
    kinds = [part[:2] for part in parts]
    if len(set(kinds)) < len(kinds) or {"AR", "DR"} <= set(kinds):
        raise Fault(f"{quoted(text)} may have one retreat, and one loss for each side")
    return " ".join(parts)


Positive = Annotated[Whole, Field(ge=1, le=99)]
Few = Annotated[Whole, Field(ge=0, le=20)]
Percent = Annotated[Whole, Field(ge=0, le=100)]
Shift = Annotated[Whole, Field(ge=-12, le=12)]


class Location(Table):
    name: Name
    field: Id | None = None  # its number, such as F7; a town has none
    at: Cell
    kind: Annotated[LocationKind, one_of(LocationKind)] = "town"
    side: SideWord | None = None  # with none, it is neutral
    supply: bool = False

    @property
    def id(self) -> str:
        return self.field or self.name

    @property
    def title(self) -> str:
        return f"{self.field} {self.name}" if self.field else self.name


class Route(Table):
    kind: Annotated[RouteKind, one_of(RouteKind)] = "road"
    path: Path


class DivisionSpec(Table):
    id: Id
    name: Text = ""
    side: SideWord
    type: Annotated[DivisionType, one_of(DivisionType)] = "infantry"
    cp: Annotated[Whole, Field(ge=1, le=MOST_CP)] = 6
    mp: Annotated[Whole, Field(ge=0, le=MOST_MP)] = 4
    at: Cell
    after_frame: Annotated[Whole, Field(ge=0, le=MOST_FRAMES)] = 0


class SquadSpec(Table):
    id: Id
    name: Text = ""
    side: SideWord
    steps: Annotated[Whole, Field(ge=1, le=MOST_STEPS)] = 2
    pilots: Positive = 12
    base: Id | None = None
    fighters: tuple[Name, ...] = ()
    bombers: tuple[Name, ...] = ()

    @property
    def title(self) -> str:
        return f"{self.name} ({self.id})" if self.name else self.id

    @property
    def types(self) -> tuple[str, ...]:
        return (*self.fighters, *self.bombers)

    @property
    def rotations(self) -> list[tuple[str, ...]]:
        """A fighter-bomber squad has two."""
        return [types for types in (self.fighters, self.bombers) if types]


class Column(Table):
    attack: Positive = 1
    defence: Positive = 1
    results: Annotated[
        tuple[Annotated[Text, AfterValidator(_result)], ...], Field(min_length=11, max_length=11)
    ]

    @property
    def odds(self) -> str:
        return f"{self.attack}:{self.defence}"


class Tables(Table):
    transports: Few = 3  # W1
    frames: Annotated[Whole, Field(ge=1, le=MOST_FRAMES)] = 5  # W3
    vehicles_a_cp: Positive = 8  # W4
    unsupplied_mp: Few = 2  # W5
    route_mp: Positive = 1  # W6
    open_mp: Positive = 2
    enemy_mp: Few = 1
    entrenched: Shift = -2  # W7
    defending: Shift = -1
    attacker_unsupplied: Shift = -2
    attacker_slowed: Shift = -1
    defender_unsupplied: Shift = 2
    defender_slowed: Shift = 1
    rommel: Shift = 1
    grass_steps: Few = 2  # W8
    small_steps: Few = 3
    large_steps: Few = 4
    draw_lead: Amount = 10  # W9
    minor_lead: Amount = 30


class Points(Table):
    """W9."""

    aircraft: Annotated[Amount, REBUILT] = 1
    pilots: Annotated[Amount, REBUILT] = 1
    veterans: Annotated[Amount, REBUILT] = 3
    locations: Annotated[Amount, REBUILT] = 3
    vehicles: Annotated[Amount, REBUILT] = 1
    combats: Annotated[Amount, REBUILT] = 5


class StandIn(Table):
    """Our own way to get air results when nobody flies."""

    aircraft_dice: Annotated[Few, REBUILT] = 3
    killed_percent: Annotated[Percent, REBUILT] = 40
    veteran_percent: Annotated[Percent, REBUILT] = 10
    raids: Annotated[Few, REBUILT] = 4
    closed_percent: Annotated[Percent, REBUILT] = 50
    most_vehicles: Annotated[Few, REBUILT] = 5


class WargameScenario(Scenario):
    parts = {
        "map": ("terrain", "land", "location", "route"),
        "divisions": ("division",),
        "squads": ("squad",),
        "combat table": ("column",),
        "point values": ("points",),
    }

    terrain: TerrainRows
    land: Annotated[tuple[tuple[Coordinate, Coordinate], ...], Field(max_length=MAX_PLACES)] = ()
    tables: Tables = Field(default_factory=Tables)
    points: Points = Field(default_factory=Points)
    stand_in: StandIn = Field(default_factory=StandIn)
    sides: Sides = Field(default_factory=Sides)
    column: Annotated[tuple[Column, ...], Field(min_length=1, max_length=20, title="Combat table")]
    location: tuple[Location, ...] = ()
    route: tuple[Route, ...] = ()
    division: tuple[DivisionSpec, ...] = ()
    squad: tuple[SquadSpec, ...] = ()
