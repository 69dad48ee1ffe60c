"""The neutral picture that a system hands to the map: places, links, counters and overlays."""

from collections.abc import Mapping
from dataclasses import field
from typing import Literal, NamedTuple

from tunisgui.engine.value import Value
from tunisgui.geometry.plane import Point
from tunisgui.presentation.palettes import DESERT, Palette

Emblem = Literal["star", "cross", "roundel", "triangle"]
# Each has a look in every palette.
TerrainKind = Literal[
    "coast", "coast-hills", "hills", "plain", "valley",
    "sea", "forest", "mountain", "rough", "marsh", "town", "city", "orchard", "beach",
]  # fmt: skip
# Boxes joined by links; hexes or squares that tile the sheet; or no places, and counters anywhere.
Geometry = Literal["rectangle", "hexagon", "square", "free"]
Stroke = Literal[
    "road", "track", "rail", "wadi", "water", "runway", "zone", "arrow", "mines",
    "bridge", "broken", "monastery", "battery", "ship",
]  # fmt: skip
Facility = Literal["port", "airfield", "airstrip", "prize"]


class Side(NamedTuple):
    id: str
    name: str
    colour: str
    emblem: Emblem
    the: str = ""  # its name inside a sentence
    plural: bool = True


class Gate(NamedTuple):
    """Where a side's units come on to the map."""

    side: str
    label: str


class Place(NamedTuple):
    name: str
    x: float
    y: float
    ground: str  # a `TerrainKind`, or any other that the map's palette has a look for
    code: str = ""
    facilities: tuple[Facility, ...] = ()
    gate: Gate | None = None
    title: str = ""  # of a hex or square that has a name besides its number


class Link(NamedTuple):
    a: str
    b: str
    major: bool


class Plaque(NamedTuple):
    """Figures printed under a column of places, one for each side."""

    x: float
    values: tuple[tuple[str, str], ...]


class Shape(NamedTuple):
    """A line through `points`, an area inside them, a circle round the first, or words at it.

    The strokes from `bridge` on are marks at a single point, and `mines` fills an area.
    """

    kind: Literal["line", "area", "circle", "text"]
    points: tuple[Point, ...]
    style: Stroke | TerrainKind = "zone"
    text: str = ""
    radius: float = 0
    colour: str = "ink"  # of a zone, an arrow or text: a side's, or one of the theme's


class Backing(NamedTuple):
    """A scanned picture behind the map."""

    data: bytes
    x: float
    y: float
    width: float
    height: float | None  # with none, it keeps its own shape
    turn: float = 0  # degrees clockwise, about its middle


class Ruler(NamedTuple):
    """What one unit of a free map's sheet measures."""

    unit: str
    real_unit: str = ""
    real: float = 0


def spot_name(point: Point) -> str:
    """On a free map, a point serves wherever the name of a place does."""
    return f"{point[0]:g} {point[1]:g}"


def spot_point(name: str) -> Point:
    x, y = name.split()
    return float(x), float(y)


class BaseMap(Value):
    """What is printed on the map and never changes in play."""

    title: str
    places: tuple[Place, ...]
    place_size: Point  # on a free map, a counter's
    shape: Geometry = "rectangle"
    subtitle: str = ""
    size: Point = (1920, 1080)
    land: tuple[Point, ...] = ()  # none means that all is land
    links: tuple[Link, ...] = ()
    plaques: tuple[Plaque, ...] = ()
    # A glyph and its meaning: a symbol's name, `side:axis`, `ground:forest` or `line:track`.
    legend: tuple[tuple[str, str], ...] = ()
    shapes: tuple[Shape, ...] = ()
    backing: Backing | None = None
    ruler: Ruler | None = None
    palette: Palette = DESERT
    going: str = "Mud"  # what slows or closes the minor links
    counter_share: float = 0.72  # of a hex's or a square's height


class Hop(NamedTuple):
    """One move of a counter. Hops with the same tick happen together."""

    tick: int
    start: str | None
    end: str


class Counter(NamedTuple):
    id: str
    side: str
    colour: str
    place: str | None
    short: str = ""
    symbol: str = "infantry"
    echelon: int = 0  # up to three bars above the symbol, then crosses
    mobility: str = ""
    note: str = ""  # under it in the tray
    hops: tuple[Hop, ...] = ()
    tray: str = ""  # which tray, where a system has several
    flagged: bool = False  # something is wrong with it, and its card says what
    figure: str = ""  # such as "6-4": it replaces the short name, or on a small counter the id
    spent: bool = False  # it has done what it can this turn
    stripe: str = ""  # its nation's colour, where `colour` is its side's
    strength: str = ""  # such as "12 stands", if this audience may know it


class Arrow(NamedTuple):
    side: str
    path: tuple[str, ...]
    reached: int  # links of the path that will be crossed this turn
    counters: tuple[str, ...] = ()
    retreat: bool = False


class Pin(NamedTuple):
    """A marker on a place's edge, such as a planned drop."""

    place: str
    side: str  # with none, it is a warning
    glyph: str
    text: str


class Tint(NamedTuple):
    """A wash of colour over a place. Its text says the same, for those who cannot see it."""

    colour: str
    strength: float
    text: str = ""


class Picture(Value):
    """What lies on the map now, for one audience."""

    counters: tuple[Counter, ...] = ()
    tray: tuple[Counter, ...] = ()
    owners: Mapping[str, str] = field(default_factory=dict)
    battles: Mapping[str, bool] = field(default_factory=dict)  # whether each has its result
    standoffs: tuple[tuple[str, str], ...] = ()
    closed_gates: frozenset[str] = frozenset()
    minor_links: Literal["open", "slow", "closed"] = "open"
    rain: int = 0
    darkness: int = 0  # 1 is twilight and 2 is night
    arrows: tuple[Arrow, ...] = ()
    pins: tuple[Pin, ...] = ()
    tints: Mapping[str, Tint] = field(default_factory=dict)
    shapes: tuple[Shape, ...] = ()
    tables: Mapping[str, int] = field(default_factory=dict)  # of the battles that have one


class Card(NamedTuple):
    """A counter or a place in words."""

    title: str
    subtitle: str = ""
    rows: tuple[tuple[str, str], ...] = ()


class Badge(NamedTuple):
    """One item of the strip above the map."""

    label: str
    value: str
    glyph: str = ""
    panel: str = ""


class Rung(NamedTuple):
    """One step of a turn's ladder. Its index is the tick of the hops made in it."""

    mark: str
    name: str
    done: bool
    now: bool


class Listing(NamedTuple):
    """A page of rows for the projector."""

    title: str
    rows: tuple[tuple[str, ...], ...]
    empty: str = ""


class Cue(NamedTuple):
    key: str
    minute: int
    text: str
    later: "Cue | None" = None  # what it becomes if the unit chooses to wait


class Sitting(NamedTuple):
    """Something timed for one turn, such as a battle on a table."""

    key: str
    table: int | None
    place: str
    cues: tuple[Cue, ...]

    @property
    def title(self) -> str:
        return f"Table {self.table}" if self.table else self.place

    @property
    def name(self) -> str:
        return f"{self.title}, {self.place}" if self.table else self.place
