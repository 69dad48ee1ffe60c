"""Everything fixed for one campaign. Making it checks the scenario's references."""

from collections import Counter
from fractions import Fraction

from tunisgui.engine.text import count, fold, quoted
from tunisgui.scenario.grid_map import GridMap
from tunisgui.scenario.model import Fault, known_name, unique
from tunisgui.scenario.sides import SIDES, SideSpec
from tunisgui.systems.warbirds.model.scenario import SEA, TERRAIN, Location, WargameScenario


class CompiledScenario:
    def __init__(self, scenario: WargameScenario) -> None:
        self.scenario, self.tables = scenario, scenario.tables
        self.names: dict[str, str] = {side: scenario.sides.of(side).name for side in SIDES}
        self.map = GridMap("square", scenario.terrain, TERRAIN)
        self.grid = self.map.grid
        self.land = {square for square, terrain in self.map.terrain.items() if terrain != SEA}
        self.locations = self._locations()
        self.located = {location.at: location for location in scenario.location}
        self.capacity: dict[str, int] = {
            location.id: getattr(self.tables, f"{location.kind}_steps")
            for location in scenario.location
            if location.field
        }
        self.routes: set[tuple[str, str]] = set()
        for index, route in enumerate(scenario.route):
            self.routes |= self.map.steps(route.path, "route", index, "path")
            for square in route.path:
                self._check_land(square, "route", index, "path")
        self.on_route = {square for square, _ in self.routes}
        # W6: two diagonals share a corner, and a route through it serves both.
        self.crossings = self.routes | {
            (a[:2] + b[2:], b[:2] + a[2:]) for a, b in self.routes if a[:2] != b[:2]
        }
        odds = [Fraction(column.attack, column.defence) for column in scenario.column]
        for index in range(1, len(odds)):
            if odds[index] <= odds[index - 1]:
                raise Fault("the odds must rise from one column to the next", "column", index)
        self.divisions = {division.id: division for division in scenario.division}
        self.squads = {squad.id: squad for squad in scenario.squad}
        self._check_divisions()
        self.homes = self._homes()
        self._check_rotations()

    def side(self, side: str) -> SideSpec:
        return self.scenario.sides.of(side)

    def name(self, square: str) -> str:
        return f"{self.located[square].name} ({square})" if square in self.located else square

    def title(self, location: str) -> str:
        return self.locations[location].title

    def _check_land(self, square: str, *where: str | int) -> None:
        self.map.check(square, *where)
        if square not in self.land:
            raise Fault(f"{square} is in the sea", *where)

    def _locations(self) -> dict[str, Location]:
        locations = self.scenario.location
        unique((each.name for each in locations), "location", "location", "name")
        unique((each.id for each in locations), "field", "location", "field")
        unique((each.at for each in locations), "square", "location", "at")
        for index, each in enumerate(locations):
            self._check_land(each.at, "location", index, "at")
            if (each.kind == "town") == bool(each.field):
                why = "a grass, small or large field needs a number, and a town has none (W1)"
                raise Fault(why, "location", index, "field")
            if each.supply and not each.side:
                raise Fault("a source of supply needs a side (W1)", "location", index, "side")
        return {each.id: each for each in locations}

    def _check_divisions(self) -> None:
        unique((each.id for each in self.scenario.division), "division id", "division", "id")
        there: dict[str, str] = {}
        for index, each in enumerate(self.scenario.division):
            self._check_land(each.at, "division", index, "at")
            if not each.after_frame and there.setdefault(each.at, each.id) != each.id:
                why = f"cannot share {each.at} with {there[each.at]} (W2)"
                raise Fault(why, "division", index, "at")

    def _homes(self) -> dict[str, str]:
        unique((squad.id for squad in self.scenario.squad), "squad id", "squad", "id")
        known, homes = {fold(field): field for field in self.capacity}, {}
        based: Counter[str] = Counter()
        for index, squad in enumerate(self.scenario.squad):
            if squad.base is None:
                continue
            where = ("squad", index, "base")
            homes[squad.id] = field = known_name(squad.base, known, "field", *where)
            based[field] += squad.steps
            if self.locations[field].side != squad.side:
                raise Fault(f"{field} does not belong to this squad's side (W8)", *where)
            if based[field] > self.capacity[field]:
                room = count(self.capacity[field], "step")
                raise Fault(f"{field} bases {room}, not {based[field]} (W8)", *where)
        return homes

    def _check_rotations(self) -> None:
        spelt: dict[str, str] = {}
        for index, squad in enumerate(self.scenario.squad):
            types = squad.types
            if not types or len(set(types)) < len(types):
                raise Fault("needs fighters or bombers, each listed once (W8)", "squad", index)
            if max(map(len, squad.rotations)) > self.tables.frames:
                why = f"cannot fly all its types in {count(self.tables.frames, 'frame')} (W8)"
                raise Fault(why, "squad", index)
            for name in types:
                if (first := spelt.setdefault(fold(name), name)) != name:
                    raise Fault(f"{quoted(name)} is also spelt {quoted(first)}", "squad", index)
