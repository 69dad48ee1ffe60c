"""A scenario: the map, the forces and every chart, all of which an owner can replace."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from tunisgui.scenario.grid_map import Cell, Path, Terrain, TerrainRows, read_cell
from tunisgui.scenario.model import (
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
)
from tunisgui.scenario.sides import Sides, SideWord
from tunisgui.systems.kasserine.model.results import read_result

Nation = Literal["german", "italian", "american", "british", "french"]
UnitType = Literal[
    "infantry", "armoured-infantry", "parachute", "mountaineer", "ranger", "cavalry",
    "armour", "recon", "anti-tank", "anti-aircraft", "artillery", "engineer", "headquarters",
]  # fmt: skip
Going = Literal[
    "clear", "rough", "hills", "mountain", "forest", "orchard", "marsh",
    "town", "wadi", "road", "dirt-road",
]  # fmt: skip
RoadKind = Literal["road", "dirt-road"]
Mobility = Literal["foot", "motorised", "mechanised"]
Weather = Literal["clear", "rain", "heavy-rain"]
Box = Literal["kasserine", "race-for-tunis"]
Game = Literal["single", "combined"]
Interceptors = Literal["own-turn", "as-printed"]

MAX_TURNS = 99
MAX_SHIFT = 20
SEA = Terrain("impassable", "sea")
TERRAIN = {
    ".": Terrain("clear", "plain"),
    "r": Terrain("rough", "rough"),
    "h": Terrain("hills", "hills"),
    "m": Terrain("mountain", "mountain"),
    "f": Terrain("forest", "forest"),
    "o": Terrain("orchard", "orchard"),
    "s": Terrain("marsh", "marsh"),
    "~": SEA,
}


def _result(text: str) -> str:
    try:
        return read_result(text).code
    except ValueError as error:
        raise Fault(str(error)) from None


def _either_map(value: object) -> str:
    text = str(value).strip().upper()
    return text if re.fullmatch("N[0-9]{4}", text) else read_cell(value)


EitherMapCell = Annotated[str, BeforeValidator(_either_map)]  # "0311" or "N2311"
Offset = Annotated[Whole, Field(ge=-98, le=98)]
NationWord = Annotated[Nation, one_of(Nation, {"us": "american"})]
TypeWord = Annotated[UnitType, one_of(UnitType)]
BoxWord = Annotated[Box, one_of(Box)]
Points = Annotated[float, Field(gt=0, le=99)]
Figure = Annotated[float, Field(ge=0, le=99)]
Share = Annotated[float, Field(ge=0, le=1)]
Turn = Annotated[Whole, Field(ge=1, le=MAX_TURNS)]
Small = Annotated[Whole, Field(ge=0, le=20)]
ResultCode = Annotated[Text, AfterValidator(_result)]


class Place(Table):
    name: Name
    at: Cell
    side: SideWord = "allies"
    points: Amount = 0
    town: bool = True  # otherwise the hex keeps its painted terrain


class Road(Table):
    path: Path
    kind: Annotated[RoadKind, one_of(RoadKind, {"dirt": "dirt-road"})] = "road"


class Wadi(Table):
    path: Path


class Bridge(Table):
    at: Cell
    blown: bool = False


class Entry(Table):
    at: Cell
    side: SideWord
    supply: bool = True


class UnitSpec(Table):
    id: Id
    name: Text = ""
    nation: NationWord = "german"
    type: TypeWord = "infantry"
    mobility: Annotated[Mobility, one_of(Mobility)] = "foot"
    formation: Text = ""
    attack: Figure = 1
    defence: Figure = 1
    movement: Figure = 4
    range: Small = 0
    steps: Annotated[Whole, Field(ge=1, le=2)] = 2
    reduced_attack: Figure | None = None  # with none, half
    reduced_defence: Figure | None = None
    company: bool = False
    at: Cell | None = None  # with none, it is a reinforcement
    turn: Turn = 1
    entries: tuple[Cell, ...] = ()  # with none, any of its side's
    box: BoxWord = "kasserine"


class AirSpec(Table):
    id: Id
    side: SideWord
    name: Text = ""
    strength: Figure = 2
    turn: Turn = 1


class Cost(Table):
    """One row of the terrain chart."""

    terrain: Annotated[Going, one_of(Going)]
    foot: Points | None = None  # with none, it is barred
    vehicle: Points | None = None
    rain: Figure = 0  # more
    heavy_rain: Figure = 0
    attack: Annotated[float, Field(gt=0, le=1)] = 1  # what is left of an attack into it
    shift: Small = 0  # columns to the left, for an attack into it


class Column(Table):
    """One column of the combat table."""

    attack: Annotated[Whole, Field(ge=1, le=99)]
    defence: Annotated[Whole, Field(ge=1, le=99)] = 1
    results: Annotated[tuple[ResultCode, ...], Field(min_length=2, max_length=20)]


class Forecast(Table):
    """The lowest die for each weather, from a turn on. A 7 is never."""

    box: BoxWord = "kasserine"
    turn: Turn = 1
    rain: Annotated[Whole, Field(ge=1, le=7)] = 5
    heavy_rain: Annotated[Whole, Field(ge=1, le=7)] = 6


class Settings(Table):
    turns: Turn = 11  # K2
    game: Annotated[Game, one_of(Game)] = "single"
    interceptors: Annotated[Interceptors, one_of(Interceptors)] = "own-turn"  # K5


class Tables(Table):
    """What the house rules, the reviews and the errata give."""

    zone_german: Figure = 1  # K2
    zone_italian: Figure = 2
    zone_allied: Figure = 2
    stack_manoeuvre: Small = 3
    stack_support: Small = 1
    blown_bridge: Points = 2  # HR6
    together: tuple[Text, ...] = ("10 PZ",)  # HR14
    demolition: Points = 4  # HR15
    flooded_dirt_bridge: Points = 2  # HR19
    flooded_wadi: Points = 3
    mountaineers: Points = 1  # HR20


class StandIn(Table):
    """Our own figures, where only the boxes' rules have the real ones (K1)."""

    supply_range: Annotated[Figure, REBUILT] = 4
    blown_bridge_cuts_supply: Annotated[bool, REBUILT] = True
    unsupplied_movement: Annotated[Share, REBUILT] = 0.5
    unsupplied_attack: Annotated[Share, REBUILT] = 0.5
    unsupplied_defence: Annotated[Share, REBUILT] = 1
    support_types: Annotated[tuple[TypeWord, ...], REBUILT] = (
        "artillery", "anti-tank", "anti-aircraft", "engineer", "headquarters",
    )  # fmt: skip
    infantry_types: Annotated[tuple[TypeWord, ...], REBUILT] = (
        "infantry", "parachute", "mountaineer", "ranger",
    )  # fmt: skip
    without_zone: Annotated[tuple[TypeWord, ...], REBUILT] = ("artillery", "headquarters")
    zone_to_zone: Annotated[tuple[NationWord, ...], REBUILT] = ("german",)
    companies: Annotated[Whole, Field(ge=2, le=4), REBUILT] = 3
    rebuilding: Annotated[Points, REBUILT] = 4
    engaged_for: Annotated[Whole, Field(ge=1, le=99), REBUILT] = 2  # player turns
    retreat_through_zones: Annotated[bool, REBUILT] = False
    elimination_counts_as: Annotated[Whole, Field(ge=1, le=9), REBUILT] = 3
    last_step_counts_as: Annotated[Whole, Field(ge=1, le=9), REBUILT] = 2
    flying_weather: Annotated[tuple[Annotated[Weather, one_of(Weather)], ...], REBUILT] = ("clear",)
    interception: Annotated[Whole, Field(ge=0, le=6), REBUILT] = 3
    interdiction: Annotated[Figure, REBUILT] = 2
    first_turn_movement: Annotated[Share, REBUILT] = 0.5
    first_turn_nations: Annotated[tuple[NationWord, ...], REBUILT] = (
        "german", "italian", "american", "british", "french",
    )  # fmt: skip
    allied_replacements: Annotated[Small, REBUILT] = 1
    axis_replacements: Annotated[Small, REBUILT] = 1
    replacements_from: Annotated[Turn, REBUILT] = 2
    points_for_a_unit: Annotated[Amount, REBUILT] = 1


class Combined(Table):
    """CG2. The two maps are entered as one, so their hexes have its numbers."""

    south_from_row: Turn = 1
    north_held_for: Small = 1  # turns
    # What a North map name adds to a hex's number. The house rules give N2311 for 0311.
    north_column_offset: Offset = 20
    north_row_offset: Offset = 0
    free_americans: tuple[EitherMapCell, ...] = ()
    free_italians: tuple[EitherMapCell, ...] = ()


class KasserineScenario(Scenario):
    parts = {
        "map": ("terrain", "place", "road", "wadi", "bridge", "entry", "combined"),
        "forces": ("unit", "air"),
        "terrain chart": ("cost",),
        "combat table": ("column",),
        "weather table": ("weather",),
        "stand-in rules": ("stand_in",),
    }

    terrain: TerrainRows
    settings: Settings = Field(default_factory=Settings)
    tables: Tables = Field(default_factory=Tables)
    stand_in: StandIn = Field(default_factory=StandIn)
    combined: Combined = Field(default_factory=Combined)
    sides: Sides = Field(default_factory=Sides)
    cost: tuple[Cost, ...] = Field((), title="Terrain chart")
    column: tuple[Column, ...] = Field((), title="Combat table")
    weather: tuple[Forecast, ...] = Field((), title="Weather")
    place: tuple[Place, ...] = ()
    road: tuple[Road, ...] = ()
    wadi: tuple[Wadi, ...] = ()
    bridge: tuple[Bridge, ...] = ()
    entry: tuple[Entry, ...] = Field((), title="Entries")
    unit: tuple[UnitSpec, ...] = ()
    air: tuple[AirSpec, ...] = Field((), title="Air")
