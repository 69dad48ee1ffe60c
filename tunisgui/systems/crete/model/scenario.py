"""A Crete scenario: the table, the forces, the hours, and our stand-ins for its charts."""

import re
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from tunisgui.engine.text import fold, quoted
from tunisgui.scenario.model import (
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

MAX_TURNS = 672  # a fortnight
MAX_PIN = 9

ZoneKind = Literal["sea", "beach", "town", "port", "orchard", "hill", "airfield"]
LineKind = Literal["road", "track", "canal", "gully"]
SiteKind = Literal["monastery", "bridge", "battery"]
StandType = Literal[
    "battalion-hq", "company-hq", "infantry", "engineer", "machine-gun", "mortar",
    "gun", "bofors", "matilda", "tank", "truck", "partisan",
]  # fmt: skip
AircraftType = Literal["fighter", "fighter-bomber", "stuka", "spotter"]
Quality = Literal["green", "trained", "regular", "experienced", "veteran", "elite"]
Weapon = Literal["small-arms", "machine-gun", "mortar", "gun"]
WorkKind = Literal["weapon-pit", "emplacement", "entrenchment"]
Method = Literal["glider", "parachute", "transport"]
Heading = Literal[
    "north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"
]
Arrivals = Literal["referee", "chance"]


def _half_hour(text: str) -> str:
    found = re.fullmatch(r"([01]?[0-9]|2[0-3]):([03]0)", text)
    if not found:
        raise Fault(f'{quoted(text)} is not an hour or a half hour, such as "08:00" or "19:30"')
    return f"{int(found[1]):02}:{found[2]}"


def _typeable(text: str) -> str:
    if text and (not fold(text) or re.search("[#,;]", text)):
        raise Fault(f"{quoted(text)} needs a letter or a digit, and none of # , and ;")
    return text


Label = Annotated[Text, AfterValidator(_typeable)]  # a name that may be left empty
Time = Annotated[Text, AfterValidator(_half_hour)]
Turn = Annotated[Whole, Field(ge=1, le=MAX_TURNS)]
Length = Annotated[float, Field(ge=0, le=10_000)]
Score = Annotated[Whole, Field(ge=0, le=10)]  # on a D10
Shift = Annotated[Whole, Field(ge=-10, le=10)]
Morale = Annotated[Whole, Field(ge=1, le=20)]
Pin = Annotated[Whole, Field(ge=0, le=MAX_PIN)]
QualityWord = Annotated[Quality, one_of(Quality)]
TypeWord = Annotated[StandType, one_of(StandType)]
Points = tuple[tuple[Coordinate, Coordinate], ...]
Strength = Annotated[Whole, Field(ge=1, le=999)]
_TEN = Field(min_length=10, max_length=10)  # one for each face of a D10
_SIX = Field(min_length=6, max_length=6)  # one for each quality, from green to elite


class Map(Table):
    width: Annotated[float, Field(ge=20, le=2000)] = 240
    depth: Annotated[float, Field(ge=20, le=2000)] = 140
    yards_per_cm: Annotated[float, Field(gt=0, le=10_000)] = 50  # C1


class Hours(Table):
    start: Time = "08:00"
    dawn: Annotated[Time, REBUILT] = "05:00"  # the first of its two turns
    dusk: Annotated[Time, REBUILT] = "19:00"

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if not "00:30" <= self.dawn <= "11:00":
            raise Fault("dawn must begin from 00:30 to 11:00", "dawn")
        if not "12:00" <= self.dusk <= "20:00":
            raise Fault(
                "dusk must begin from 12:00 to 20:00, since destroyers come in the dark (C6)",
                "dusk",
            )
        return self


class Settings(Table):
    last_turn: Turn = 96  # C10
    arrivals: Annotated[Arrivals, one_of(Arrivals)] = "referee"  # C3
    night_flying: bool = False  # C5


class Tables(Table):
    """The figures that the special rules give."""

    commitment_hours: Annotated[Whole, Field(ge=1, le=240)] = 24  # C3
    notice_hours: Annotated[Whole, Field(ge=1, le=24)] = 1
    minefields_per_ton: Annotated[Whole, Field(ge=1, le=99)] = 8
    interdiction_radius: Length = 10  # C5
    interdiction_road: Length = 40
    close_to_germans: Length = 5
    loiter_hours: Annotated[Whole, Field(ge=1, le=24)] = 1
    stuka_returns: Score = 3
    road_hours: Annotated[Whole, Field(ge=0, le=24)] = 4  # C7
    partisans: Annotated[Whole, Field(ge=0, le=20)] = 4  # C8


class Charts(Table):
    """Ours, in place of charts that we lack and of figures that belong to Command Decision."""

    close_range_hit: Annotated[Score, REBUILT] = 6  # C4
    quality_shift: Annotated[tuple[Shift, ...], _SIX, REBUILT] = (-2, -1, 0, 0, 1, 2)
    quality_roll: Annotated[tuple[Score, ...], _SIX, REBUILT] = (3, 4, 5, 6, 7, 8)
    aircrew: Annotated[QualityWord, REBUILT] = "experienced"
    drop_pins: Annotated[tuple[Pin, ...], _TEN, REBUILT] = (1, 1, 1, 2, 2, 2, 2, 3, 3, 3)
    spacing: Annotated[Length, REBUILT] = 6  # between the stands of a company as it lands
    contact: Annotated[Length, REBUILT] = 3  # between the centres of two stands that touch
    feature_reach: Annotated[Length, REBUILT] = 1.5  # from a line or a site, and still on it
    road_column: Annotated[float, Field(ge=1, le=10), REBUILT] = 2  # C1: times as far
    # C11: the turns that one stand takes over a weapon pit, an emplacement and an entrenchment.
    digging: Annotated[tuple[Turn, Turn, Turn], REBUILT] = (2, 4, 6)
    night_quality: Annotated[Score, REBUILT] = 1  # C2
    night_morale: Annotated[Score, REBUILT] = 1
    support_chance: Annotated[Score, REBUILT] = 2  # C3
    convoy_chance: Annotated[Score, REBUILT] = 1
    rearm_tons: Annotated[Amount, REBUILT] = 1
    air_sight: Annotated[Length, REBUILT] = 30  # C5
    partisan_quality: Annotated[tuple[QualityWord, ...], _TEN, REBUILT] = (
        "green", "green", "green", "green", "green",
        "trained", "trained", "trained", "regular", "experienced",
    )  # fmt: skip
    partisan_morale: Annotated[tuple[Morale, ...], _TEN, REBUILT] = (6, 6, 7, 7, 8, 8, 8, 9, 9, 10)
    # C9: the least score on which a Matilda stalls, jams its turret, or breaks down.
    matilda: Annotated[tuple[Amount, Amount, Amount], REBUILT] = (8, 9, 10)


class Zone(Table):
    kind: Annotated[ZoneKind, one_of(ZoneKind, {"grove": "orchard"})]
    points: Annotated[Points, Field(min_length=3, max_length=500)]
    name: Label = ""
    strength: Strength = 12  # of an airfield
    naval_target: bool = False


class Line(Table):
    kind: Annotated[LineKind, one_of(LineKind)]
    points: Annotated[Points, Field(min_length=2, max_length=500)]
    name: Text = ""


class Site(Table):
    name: Name
    kind: Annotated[SiteKind, one_of(SiteKind)]
    x: Coordinate
    y: Coordinate
    strength: Strength = 6
    naval_target: bool = False


class Profile(Table):
    """What the app needs to know of one type of stand."""

    type: TypeWord
    move: Length = 12
    medium_range: Length = 6
    longest_range: Length = 12
    rate_of_fire: Annotated[Whole, Field(ge=1, le=10)] = 1
    may_use: tuple[Annotated[Weapon, one_of(Weapon)], ...] = ("small-arms",)


class StandSpec(Table):
    id: Id
    side: SideWord
    type: TypeWord = "infantry"
    name: Text = ""
    hq: Text = ""
    quality: QualityWord = "regular"
    morale: Morale = 8
    new_zealand: bool = False
    x: Coordinate | None = None  # with no point, a German stand comes by air or by convoy
    y: Coordinate | None = None
    convoy: Label = ""


class Wave(Table):
    """A commitment made before the game: an HQ with its own platoons, or one stand."""

    stand: Id
    method: Annotated[Method, one_of(Method)]
    x: Coordinate
    y: Coordinate
    turn: Turn = 1
    heading: Annotated[Heading, one_of(Heading)] = "east"


class AircraftSpec(Table):
    id: Id
    type: Annotated[AircraftType, one_of(AircraftType)]
    name: Text = ""
    on_call: bool = False  # general support, which comes only after notice


class CreteScenario(Scenario):
    parts = {
        "map": ("map", "zone", "line", "site"),
        "forces": ("stand", "wave", "aircraft", "profile"),
        "daylight": ("hours",),
        "charts": ("charts",),
    }

    map: Map = Field(default_factory=Map, title="Scale")
    hours: Hours = Field(default_factory=Hours)
    settings: Settings = Field(default_factory=Settings)
    tables: Tables = Field(default_factory=Tables)
    charts: Charts = Field(default_factory=Charts)
    sides: Sides = Field(default_factory=Sides)
    zone: tuple[Zone, ...] = ()
    line: tuple[Line, ...] = ()
    site: tuple[Site, ...] = ()
    profile: tuple[Profile, ...] = ()
    stand: tuple[StandSpec, ...] = ()
    wave: tuple[Wave, ...] = ()
    aircraft: tuple[AircraftSpec, ...] = Field((), title="Aircraft")
