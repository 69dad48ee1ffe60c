"""A Race for Tunis scenario: the map, the forces, and the checks that tie them together."""

from collections.abc import Collection, Iterable, Mapping
from typing import Annotated, Self

from pydantic import Field, model_validator

from tunisgui.engine.text import fold, quoted
from tunisgui.geometry.graph import RoadGraph
from tunisgui.scenario.model import (
    MAX_LINKS,
    Amount,
    Coordinate,
    Fault,
    Id,
    Name,
    Prose,
    Scenario,
    Table,
    Text,
    Whole,
    Word,
    WordKeys,
    known_name,
    one_of,
    unique,
)
from tunisgui.scenario.sides import SIDES, SideId, Sides, SideWord
from tunisgui.systems.tunis.model.tables import (
    MAX_DAYS,
    NATIONS,
    STAND_KINDS,
    Entry,
    Lane,
    Nation,
    Points,
    Settings,
    SideList,
    StandIn,
    StandKind,
    Tables,
)
from tunisgui.systems.tunis.model.theatre import (
    TERRAINS,
    Climate,
    PaletteName,
    TerrainKind,
    Thresholds,
)
from tunisgui.systems.tunis.model.words import STORES, Mobility, Size, Surface, UnitType

Extent = Annotated[float, Field(ge=100, le=100_000)]
SurfaceWord = Annotated[Surface, one_of(Surface)]


class Box(Table):
    name: Name
    terrain: Name  # a code or a name from `terrains`
    lane: Lane
    band: Annotated[Whole, Field(ge=1)]
    x: Coordinate
    y: Coordinate
    points: tuple[Points, Points] | None = None  # T29: its whole worth to each side
    port: bool = False
    airfield: SurfaceWord | None = None
    entry: Entry | None = None
    held_by: SideWord | None = None
    no_drop: SideList = ()
    no_landing: bool = False
    vehicles: bool = False  # T12: foot entering here may commandeer

    def worth(self, tables: Tables, side: SideId) -> int:
        """T29."""
        if self.points:
            return self.points[SIDES.index(side)]
        value = tables.band_values[self.band - 1][SIDES.index(side)]
        return value << (self.port + (self.airfield == "all-weather"))


class Road(Table):
    between: tuple[Name, Name]
    surface: SurfaceWord


class UnitSpec(Table):
    id: Id
    name: Text
    side: SideWord
    nation: Word
    short: Text = ""
    size: Annotated[Size, one_of(Size)] = "battalion"
    type: Annotated[UnitType, one_of(UnitType, {"antitank": "anti-tank"})] = "infantry"
    mobility: Annotated[Mobility, one_of(Mobility, {"semimotorised": "semi-motorised"})]
    stands: Annotated[dict[Word, Amount], WordKeys] = {}
    stores: Annotated[dict[Word, Amount], WordKeys] = {}
    supply_vehicles: Amount = 0  # T24: the ammunition that vehicles of its own can carry
    quality: Text = ""  # this and morale are for the table's rules, so are only printed
    morale: Text = ""
    at: Name | None = None
    arrives: Annotated[Whole, Field(ge=1, le=MAX_DAYS)] | None = None  # T6: on this day


class Squadron(Table):
    id: Id
    name: Text
    side: SideWord
    nation: Word
    aircraft: Text = ""
    quality: Text = ""
    all_weather: bool = False  # it needs an all-weather field


class TunisScenario(Scenario):
    parts = {"map": ("box", "road"), "forces": ("unit", "squadron")}

    briefing: Prose = ""
    palette: Annotated[PaletteName, one_of(PaletteName)] = "desert"
    sheet: tuple[Extent, Extent] = (1920, 1080)
    land: Annotated[tuple[tuple[Coordinate, Coordinate], ...], Field(max_length=20_000)] = ()
    settings: Settings = Field(default_factory=Settings)
    tables: Tables = Field(default_factory=Tables)
    weather: Climate = Climate.model_construct()
    verdict: Thresholds = Thresholds.model_construct()
    stand_in: StandIn = StandIn.model_construct()
    sides: Sides = Field(default_factory=Sides)
    # The file's own terrains, nations and kinds of stand are added to the defaults.
    terrains: dict[Id, TerrainKind] = {}
    nations: Annotated[dict[Word, Nation], WordKeys] = {}
    stands: Annotated[dict[Word, StandKind], WordKeys] = {}
    box: Annotated[tuple[Box, ...], Field(min_length=1)]
    road: Annotated[tuple[Road, ...], Field(max_length=MAX_LINKS)] = ()
    unit: tuple[UnitSpec, ...] = ()
    squadron: tuple[Squadron, ...] = ()

    @property
    def ammunition(self) -> list[str]:
        return ammunition(self.stands)

    @model_validator(mode="after")
    def _resolve(self) -> Self:
        """Check every reference, and spell it as the thing it names is spelt."""
        boxes = unique((box.name for box in self.box), "box", "box", "name")
        unique((unit.id for unit in self.unit), "unit id", "unit", "id")
        for index, box in enumerate(self.box):
            if box.points is None and box.band > len(self.tables.band_values):
                why = f"band {box.band} has no points: band_values in [tables] lists too few"
                raise Fault(why, "box", index, "band")
        # The model is frozen for everyone else; this finishes building it.
        self.__dict__.update(nations=NATIONS | self.nations, stands=STAND_KINDS | self.stands)
        self.__dict__.update(terrains=self._terrains())
        self.__dict__.update(box=self._boxes(), road=self._roads(boxes), unit=self._units(boxes))
        self._check_names()
        board = RoadGraph(boxes.values(), {road.between: 1 for road in self.road})
        for stray in unreachable(board):
            why = f"unreachable box: no roads join {quoted(stray)} to the rest of the map"
            raise Fault(why, "box", list(boxes.values()).index(stray))
        return self

    def _check_names(self) -> None:
        nations = {fold(name): name for name in self.nations}
        for name, nation in self.nations.items():
            for other in nation.never_with:
                known_name(other, nations, "nation", "nations", name, "never_with")
        for name in self.stands:
            if name in (*STORES, "none") or name.endswith("-ammo"):
                raise Fault(f"{quoted(name)} cannot name a kind of stand", "stands", name)
        unique((squadron.id for squadron in self.squadron), "squadron id", "squadron", "id")
        units = {fold(unit.id) for unit in self.unit}
        for index, squadron in enumerate(self.squadron):
            known_name(squadron.nation, nations, "nation", "squadron", index, "nation")
            if fold(squadron.id) in units:
                why = f"duplicate id: a unit is {quoted(squadron.id)} too"
                raise Fault(why, "squadron", index, "id")

    def _terrains(self) -> dict[str, TerrainKind]:
        codes = {fold(code): code for code in TERRAINS}
        own: dict[str, TerrainKind] = {}
        for spelt, kind in self.terrains.items():
            if (code := codes.setdefault(fold(spelt), spelt)) in own:
                raise Fault(f"duplicate terrain {quoted(spelt)}", "terrains", spelt)
            own[code] = kind
        return TERRAINS | own

    def _boxes(self) -> tuple[Box, ...]:
        known, boxes = terrain_words(self.terrains), []
        for index, box in enumerate(self.box):
            code = known_name(box.terrain, known, "terrain", "box", index, "terrain")
            boxes.append(box if code == box.terrain else box.model_copy(update={"terrain": code}))
        return tuple(boxes)

    def _roads(self, boxes: dict[str, str]) -> tuple[Road, ...]:
        roads: dict[frozenset[str], Road] = {}
        for index, road in enumerate(self.road):
            where = ("road", index, "between")
            a, b = (known_name(name, boxes, "box", *where) for name in road.between)
            if a == b:
                raise Fault(f"a road cannot join {quoted(a)} to itself", *where)
            if frozenset((a, b)) in roads:
                raise Fault(f"duplicate road between {quoted(a)} and {quoted(b)}", *where)
            roads[frozenset((a, b))] = road.model_copy(update={"between": (a, b)})
        return tuple(roads.values())

    def _units(self, boxes: dict[str, str]) -> tuple[UnitSpec, ...]:
        units = []
        for index, unit in enumerate(self.unit):
            check_unit(unit, self, "unit", index)
            at = unit.at and known_name(unit.at, boxes, "box", "unit", index, "at")
            units.append(unit if at == unit.at else unit.model_copy(update={"at": at}))
        return tuple(units)


def terrain_words(terrains: Mapping[str, TerrainKind]) -> dict[str, str]:
    """Each kind's code, by its folded name or code."""
    names = {fold(kind.name): code for code, kind in terrains.items()}
    return names | {fold(code): code for code in terrains}


def ammunition(stands: Mapping[str, StandKind]) -> list[str]:
    """Plain `ammo` serves any weapon; each kind of weapon also has its own."""
    return ["ammo", *(f"{name}-ammo" for name, kind in stands.items() if kind.weapon)]


def check_unit(unit: UnitSpec, scenario: TunisScenario, *where: str | int) -> None:
    nations, stands = scenario.nations, scenario.stands

    def check(names: Iterable[str], known: Collection[str], noun: str, key: str) -> None:
        for name in names:
            if name not in known:
                known_name(name, {fold(each): each for each in known}, noun, *where, key)

    check([unit.nation], nations, "nation", "nation")
    if (side := nations[unit.nation].side) != unit.side:
        why = f"the nation {quoted(unit.nation)} is on the side {side}, not {unit.side}"
        raise Fault(why, *where, "nation")
    if unit.mobility == "amphibious" and unit.side not in scenario.tables.may_land:
        adjective = scenario.sides.of(unit.side).adjective
        why = f"{adjective} units cannot be amphibious unless may_land in [tables] says so (T11)"
        raise Fault(why, *where, "mobility")
    if unit.at and unit.arrives:
        raise Fault("a unit starts in a box or arrives on a day, not both", *where, "arrives")
    check(unit.stands, stands, "kind of stand", "stands")
    check(unit.stores, [*STORES, *ammunition(stands)], "store", "stores")


def unreachable(board: RoadGraph) -> list[str]:
    """The boxes outside the largest joined-up part of the map."""
    parts: list[set[str]] = []
    seen: set[str] = set()
    for box in board.links:
        if box not in seen:
            parts.append(board.connected([box]))
            seen |= parts[-1]
    largest = max(parts, key=len, default=set())
    return [box for box in board.links if box not in largest]
