"""Everything fixed for one game. Making it checks the scenario's references."""

from collections.abc import Iterable, Iterator
from typing import cast

from tunisgui.engine.text import fold, quoted
from tunisgui.geometry.grid import cell_name
from tunisgui.scenario.grid_map import GridMap
from tunisgui.scenario.model import Fault, unique
from tunisgui.scenario.sides import ALLIES, AXIS, SideId
from tunisgui.systems.kasserine.model.scenario import (
    SEA,
    TERRAIN,
    Forecast,
    Going,
    KasserineScenario,
    RoadKind,
    UnitSpec,
)
from tunisgui.systems.kasserine.model.state import Unit
from tunisgui.systems.kasserine.model.words import SLACK, spoken


def side_of(spec: UnitSpec) -> SideId:
    return side_of_nation(spec.nation)


def side_of_nation(nation: str) -> SideId:
    return AXIS if nation in ("german", "italian") else ALLIES


class CompiledScenario:
    def __init__(self, scenario: KasserineScenario) -> None:
        self.scenario, self.sides = scenario, scenario.sides
        self.tables, self.stand_in = scenario.tables, scenario.stand_in
        self.combined = scenario.settings.game == "combined"
        self.map = GridMap("hexagon", scenario.terrain, TERRAIN)
        self.grid = self.map.grid
        self.ground = {c: cast(Going, t.name) for c, t in self.map.terrain.items() if t != SEA}
        self.north_names = dict(self._north_names())
        self.north_hexes = {name: cell for cell, name in self.north_names.items()}
        self._check_cells()
        self.free = {
            "american": self._free_hexes("free_americans"),
            "italian": self._free_hexes("free_italians"),
        }
        self.places = {place.at: place for place in scenario.place}
        self.ground |= {place.at: "town" for place in scenario.place if place.town}
        self.roads: dict[tuple[str, str], RoadKind] = {}
        self.road_hexes: dict[str, RoadKind] = {}
        # A regular road outranks a dirt one that shares its hexes.
        for index, road in sorted(enumerate(scenario.road), key=lambda row: row[1].kind):
            self.roads |= dict.fromkeys(self.map.steps(road.path, "road", index, "path"), road.kind)
            self.road_hexes |= dict.fromkeys(road.path, road.kind)
        self.wadis = {cell for wadi in scenario.wadi for cell in wadi.path}
        self.bridges = {bridge.at: bridge for bridge in scenario.bridge}
        self.entries = {entry.at: entry for entry in scenario.entry}
        self.costs = {row.terrain: row for row in scenario.cost}
        self.columns = sorted(scenario.column, key=lambda column: column.attack / column.defence)
        self.faces = len(self.columns[0].results) if self.columns else 6  # of the combat die
        self.specs = {spec.id: spec for spec in scenario.unit}
        self.air = {spec.id: spec for spec in scenario.air}
        self._check_roads()
        self._check_charts()
        self._check_forces()

    def name(self, cell: str) -> str:
        return f"{self.places[cell].name} ({cell})" if cell in self.places else cell

    def side_name(self, side: str) -> str:
        return self.sides.of(side).name

    def spec(self, unit: Unit) -> UnitSpec:
        return self.specs[unit.spec]

    def companies(self, spec: UnitSpec) -> list[str]:
        """K2: what it may split into."""
        splits = (spec.nation, spec.mobility, spec.company) == ("german", "mechanised", False)
        return [spec.id + letter for letter in "abcd"[: self.stand_in.companies * splits]]

    def factors(self, unit: Unit) -> tuple[float, float]:
        """Attack and defence, as its counter now shows them."""
        spec = self.spec(unit)
        if unit.reduced:
            return (
                spec.attack / 2 if spec.reduced_attack is None else spec.reduced_attack,
                spec.defence / 2 if spec.reduced_defence is None else spec.reduced_defence,
            )
        share = 1 if unit.id == spec.id else self.stand_in.companies
        return spec.attack / share, spec.defence / share

    def is_company(self, unit: Unit) -> bool:
        return unit.id != unit.spec or self.spec(unit).company

    def overstacked(self, units: Iterable[Unit]) -> bool:
        room = [float(self.tables.stack_manoeuvre), float(self.tables.stack_support)]
        for unit in units:
            size = 1 / self.stand_in.companies if self.is_company(unit) else 1
            room[self.spec(unit).type in self.stand_in.support_types] -= size
        return min(room) < -SLACK

    def together(self, spec: UnitSpec) -> bool:
        return fold(spec.formation) in map(fold, self.tables.together)

    def in_the_north(self, cell: str) -> bool:
        return int(cell[2:]) < self.scenario.combined.south_from_row

    def forecast(self, turn: int) -> Forecast | None:
        """CG3: the combined game has Race for Tunis's weather."""
        rows = self.scenario.weather
        own = not self.combined and any(row.box == "kasserine" for row in rows)
        due = (row for row in rows if (row.box == "kasserine") == own and row.turn <= turn)
        return max(due, key=lambda row: row.turn, default=None)

    def _check_land(self, cell: str, *where: str | int) -> None:
        self.map.check(cell, *where)
        if cell not in self.ground:
            raise Fault(f"{cell} is impassable", *where)

    def _check_cells(self) -> None:
        scenario = self.scenario
        unique((place.name for place in scenario.place), "place", "place", "name")
        for table in ("place", "bridge", "entry"):
            cells = [row.at for row in getattr(scenario, table)]
            unique(cells, "hex", table, "at")
            for index, cell in enumerate(cells):
                self._check_land(cell, table, index, "at")
        for table in ("road", "wadi"):
            for index, row in enumerate(getattr(scenario, table)):
                self.map.steps(row.path, table, index, "path")
                for cell in row.path:
                    self._check_land(cell, table, index, "path")

    def _north_names(self) -> Iterator[tuple[str, str]]:
        """CG2: each hex, with what the North map calls it."""
        combined = self.scenario.combined
        for cell in self.map.terrain:
            column = int(cell[:2]) + combined.north_column_offset
            row = int(cell[2:]) + combined.north_row_offset
            if 0 < column < 100 and 0 < row < 100:
                yield cell, f"N{cell_name(column, row)}"

    def _free_hexes(self, key: str) -> set[str]:
        cells = [self.north_hexes.get(name, name) for name in getattr(self.scenario.combined, key)]
        for cell in cells:
            self.map.check(cell, "combined", key)
        return set(cells)

    def _check_roads(self) -> None:
        for index, cell in enumerate(self.bridges):
            if cell not in self.wadis or cell not in self.road_hexes:
                raise Fault(f"a bridge needs a road and a wadi in {cell}", "bridge", index, "at")
        for index, cell in enumerate(self.entries):
            if cell not in self.road_hexes:
                why = f"{cell} has no road, and reinforcements enter by road (HR16)"
                raise Fault(why, "entry", index, "at")

    def _check_charts(self) -> None:
        scenario = self.scenario
        unique((row.terrain for row in scenario.cost), "terrain", "cost", "terrain")
        used = {*self.ground.values(), *self.roads.values(), *["wadi"] * bool(self.wadis)}
        if missing := sorted(used - set(self.costs)):
            raise Fault(f"the map has {spoken(missing[0])}, which needs a row here", "cost")
        odds = (f"{column.attack / column.defence:g} to 1" for column in scenario.column)
        unique(odds, "odds", "column", "attack")
        for index, column in enumerate(scenario.column):
            if len(column.results) != (faces := len(scenario.column[0].results)):
                why = f"has {len(column.results)} results, and the first column {faces}"
                raise Fault(why, "column", index, "results")
        unique((f"{r.box} turn {r.turn}" for r in scenario.weather), "row", "weather", "turn")
        if self.combined and {row.box for row in scenario.weather} == {"kasserine"}:
            raise Fault('the combined game needs a row for "race-for-tunis" (CG3)', "weather")
        if "cavalry" in self.stand_in.infantry_types:
            raise Fault("cavalry is not infantry (HR5)", "stand_in", "infantry_types")

    def _check_forces(self) -> None:
        taken = unique((spec.id for spec in self.scenario.unit), "unit id", "unit", "id")
        unique((spec.id for spec in self.scenario.air), "air unit id", "air", "id")
        stacks: dict[str, list[Unit]] = {}
        shared: dict[str, set[str]] = {}
        for index, spec in enumerate(self.scenario.unit):
            side = side_of(spec)
            for name in self.companies(spec):
                if fold(name) in taken:
                    why = f"its company {quoted(name)} would have another unit's id"
                    raise Fault(why, "unit", index, "id")
            if spec.at is None:
                self._check_reinforcement(spec, index, shared)
                continue
            self._check_land(spec.at, "unit", index, "at")
            if spec.turn > 1:
                raise Fault('a reinforcement has "entries", not "at"', "unit", index, "at")
            stack = stacks.setdefault(spec.at, [])
            stack.append(Unit(spec.id, spec.id, side, "on-map"))
            if stack[0].side != side or self.overstacked(stack):
                raise Fault(f"cannot share {spec.at} with {stack[0].id} (K2)", "unit", index, "at")

    def _check_reinforcement(self, spec: UnitSpec, index: int, shared: dict[str, set[str]]) -> None:
        own = {cell for cell, entry in self.entries.items() if entry.side == side_of(spec)}
        if strays := sorted(set(spec.entries) - own):
            raise Fault(f"{strays[0]} is not an entry of its side", "unit", index, "entries")
        if not own:
            raise Fault('needs a hex in "at", or an entry for its side (HR16)', "unit", index)
        if self.together(spec):
            common = shared.setdefault(fold(spec.formation), own)
            common &= set(spec.entries or own)
            if not common:
                why = f"shares no entry with the rest of {spec.formation} (HR14)"
                raise Fault(why, "unit", index, "entries")
