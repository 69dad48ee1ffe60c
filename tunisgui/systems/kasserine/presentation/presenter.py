"""How the desk looks: the map, its counters and the strip."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from tunisgui.engine.text import count, listing
from tunisgui.geometry.grid import cell_name
from tunisgui.geometry.plane import Point
from tunisgui.presentation.controls import Action, Fill, menu
from tunisgui.presentation.drag import Grab, Preview
from tunisgui.presentation.palettes import paled
from tunisgui.presentation.panels import Section
from tunisgui.presentation.paper import Block, Paper
from tunisgui.presentation.picture import (
    Arrow,
    Badge,
    BaseMap,
    Card,
    Counter,
    Hop,
    Listing,
    Picture,
    Pin,
    Rung,
    Shape,
    TerrainKind,
    Tint,
)
from tunisgui.presentation.presenter import Presenter
from tunisgui.scenario.sides import ALLIES, ENEMY, SIDES
from tunisgui.systems.kasserine.language import Move
from tunisgui.systems.kasserine.model.compiled import CompiledScenario
from tunisgui.systems.kasserine.model.scenario import TERRAIN
from tunisgui.systems.kasserine.model.state import STEPS, KasserineView, State, Unit
from tunisgui.systems.kasserine.model.words import figure, spoken
from tunisgui.systems.kasserine.presentation import cards, dragging, panels, papers
from tunisgui.systems.kasserine.presentation.offers import Offers
from tunisgui.systems.kasserine.rules import supply, turn
from tunisgui.systems.kasserine.rules.aftermath import stage
from tunisgui.systems.kasserine.rules.attacks import in_contact
from tunisgui.systems.kasserine.rules.costs import enemy_zones
from tunisgui.systems.kasserine.rules.marches import points_left

_STRIPES = {
    "german": "#4d565b",
    "italian": "#7fae6a",
    "american": "#8c9c4f",
    "british": "#d2ae62",
    "french": "#abc4e2",
}
SYMBOLS = {"mountaineer": "mountain", "ranger": "marine"}
_RAIN = {"clear": 0, "rain": 1, "heavy-rain": 2}
_LADDER = ("Weather", "Axis movement", "Axis combat", "Allied movement", "Allied combat")
_MOST_IN_A_MENU = 30


def _hexside(a: Point, b: Point) -> tuple[Point, Point]:
    """The side shared by the hexes with these centres."""
    x, y = (a[0] + b[0]) / 2, (a[1] + b[1]) / 2
    across, down = (b[1] - a[1]) / 12**0.5, (a[0] - b[0]) / 12**0.5
    return (x - across, y - down), (x + across, y + down)


class KasserinePresenter(Presenter[KasserineView]):
    pages = panels.PAGES

    def __init__(self, compiled: CompiledScenario) -> None:
        self._compiled, scenario = compiled, compiled.scenario
        self._supply = {f"Supply: {compiled.side_name(side)}": side for side in SIDES}
        self.overlays = tuple(self._supply)
        towns: dict[str, TerrainKind] = {place.at: "town" for place in scenario.place if place.town}
        places = compiled.map.places({place.at: place.name for place in scenario.place}, towns)
        ours = "map" in scenario.rebuilt
        self.base_map = BaseMap(
            title=scenario.title,
            subtitle="Practice map, not the published one" * ours,
            places=tuple(places.values()),
            place_size=compiled.grid.cell_size,
            shape="hexagon",
            shapes=tuple(self._lines()),
            backing=scenario.backing(),
            legend=tuple(self._legend()),
        )

    def _lines(self) -> Iterator[Shape]:
        compiled, scenario = self._compiled, self._compiled.scenario
        for wadi in scenario.wadi:
            yield compiled.map.line(wadi.path, "wadi")
        for road in scenario.road:
            yield compiled.map.line(road.path, "road" if road.kind == "road" else "track")
        if (
            compiled.combined
            and 1 < (row := scenario.combined.south_from_row) <= compiled.grid.rows
        ):
            width, height = compiled.grid.cell_size
            tops = (
                compiled.grid.centre(cell_name(n + 1, row)) for n in range(compiled.grid.columns)
            )
            seam = tuple(
                (x + side * width / 4, y - height / 2) for x, y in tops for side in (-1, 1)
            )
            yield Shape("line", seam, "zone", "North map above (CG2)", colour="alarm")

    def _legend(self) -> Iterator[tuple[str, str]]:
        compiled = self._compiled
        glyphs = {"road": "line:road", "dirt-road": "line:track", "wadi": "line:wadi"}
        glyphs |= {terrain.name: f"ground:{terrain.ground}" for terrain in TERRAIN.values()}
        used = {
            *compiled.ground.values(),
            *compiled.roads.values(),
            *["wadi"] * bool(compiled.wadis),
        }
        for going, row in compiled.costs.items():
            if going in used:
                foot, vehicle = ("no" if n is None else figure(n) for n in (row.foot, row.vehicle))
                words = f"{spoken(going).capitalize()} {foot}" + f" ({vehicle})" * (vehicle != foot)
                yield glyphs.get(going, "ground:town"), words
        yield "motorised", "Vehicles (in brackets)"
        yield from (("bridge", "Bridge"), ("closed", "Blown"), ("head-on", "Engaged"))
        yield from (("supply", "Entry"), ("flag", "No supply"), ("line:zone", "Enemy zone"))

    def picture(self, view: KasserineView) -> Picture:
        compiled, state = self._compiled, view.position
        zones = self._zone_borders(state, state.side) if state.step == "move" else ()
        pins = [Pin(at, entry.side, "supply", "") for at, entry in compiled.entries.items()]
        pins += [
            Pin(air.over, air.side, "aircraft", air.id) for air in state.air.values() if air.over
        ]
        pairs = [state.named((each.attacker, each.defender)) for each in state.engaged]
        touching = [(a.at, b.at) for a, b in pairs if b.at in compiled.grid.near[a.at]]
        pins += [
            Pin(unit.at, unit.side, "head-on", "")
            for unit in dict.fromkeys(unit for pair in pairs for unit in pair)
            if not any(unit.at in pair for pair in touching)
        ]
        due = (unit for side in SIDES for unit in turn.arrivals(compiled, state, side))
        return Picture(
            counters=tuple(self._counter(view, unit) for unit in state.units.values() if unit.hex),
            tray=tuple(self._counter(view, unit) for unit in due),
            owners=state.control,
            battles={
                cell: bool(attack.result) for attack in state.attacks for cell in attack.hexes
            },
            standoffs=tuple(sorted({(min(pair), max(pair)) for pair in touching})),
            rain=_RAIN[state.weather] * (state.step != "weather"),
            arrows=tuple(dict.fromkeys(self._arrows(state))),
            pins=tuple(pins),
            shapes=(*zones, *self._bridges(state)),
        )

    def _bridges(self, state: State) -> Iterator[Shape]:
        for at in self._compiled.bridges:
            yield self._compiled.map.line([at], "broken" if at in state.blown else "bridge")

    def _zone_borders(self, state: State, side: str) -> Iterator[Shape]:
        """The hexsides round the enemy's zones. A wash of colour would pass for terrain."""
        compiled, grid = self._compiled, self._compiled.grid
        zones, colour = enemy_zones(compiled, state, side), compiled.sides.of(ENEMY[side]).colour
        inside = zones.keys() | {unit.at for units in zones.values() for unit in units}
        for cell in sorted(zones):
            for other in grid.near[cell]:
                if other not in inside:
                    ends = _hexside(grid.centre(cell), grid.centre(other))
                    yield Shape("line", ends, "zone", colour=colour)

    def _arrows(self, state: State) -> Iterator[Arrow]:
        for attack in (attack for attack in state.attacks if not attack.result):
            for unit in state.named(attack.attackers):
                close = in_contact(self._compiled, unit, attack)
                for cell in attack.hexes if close else attack.hexes[:1]:
                    yield Arrow(state.side, (unit.at, cell), int(close))

    def overlaid(self, picture: Picture, view: KasserineView, overlay: str) -> Picture:
        compiled, state, side = self._compiled, view.position, self._supply[overlay]
        fed, colour = supply.lines(compiled, state, side), compiled.sides.of(side).colour
        tints = {
            cell: Tint(colour, 0.22 if way.cost else 0.45) for cell, way in sorted(fed.items())
        }
        paths = (fed[unit.at].path for unit in state.on_map(side) if unit.at in fed)
        lines = (compiled.map.line(path, "arrow", colour) for path in paths if len(path) > 1)
        shapes = (*self._zone_borders(state, side), *self._bridges(state), *dict.fromkeys(lines))
        return picture.replace(tints=tints, shapes=shapes)

    def _counter(self, view: KasserineView, unit: Unit) -> Counter:
        compiled, state = self._compiled, view.position
        spec, moving = compiled.spec(unit), (state.step, state.side) == ("move", unit.side)
        own = compiled.sides.of(unit.side).colour
        stuck = state.foes(unit.id) or not points_left(compiled, state, unit)
        return Counter(
            id=unit.id,
            side=unit.side,
            colour=paled(own) if unit.reduced else own,
            stripe=_STRIPES[spec.nation],
            place=unit.hex,
            figure=cards.factors(compiled, unit),
            symbol=SYMBOLS.get(spec.type, spec.type),
            echelon=1 if compiled.is_company(unit) else 2,
            mobility="" if spec.mobility == "foot" else "motorised",
            flagged=unit.id in view.unsupplied,
            spent=moving and bool(stuck),
            hops=tuple(
                Hop(tick, a, b) for tick, (a, b) in enumerate(pairwise(unit.path), len(_LADDER))
            ),
        )

    def reach(self, view: KasserineView, grab: Grab) -> Mapping[str, str]:
        return dragging.reach(Offers(self._compiled, view), grab)

    def preview(self, view: KasserineView, grab: Grab, place: str) -> Preview:
        return dragging.preview(Offers(self._compiled, view), grab, place)

    def counter_card(self, view: KasserineView, counter: str) -> Card:
        return cards.unit_card(self._compiled, view.position, view.position.units[counter])

    def place_card(self, view: KasserineView, place: str) -> Card:
        return cards.hex_card(self._compiled, view.position, place)

    def actions(self, view: KasserineView, counters: Sequence[str]) -> list[Action]:
        """What a drag does is here too, for the keyboard."""
        offers, state = Offers(self._compiled, view), view.position
        units = state.named(counters)
        actions = offers.for_unit(units[0]) if len(units) == 1 else []
        grab = Grab(tuple(counters))
        on_map = units and all(unit.hex for unit in units)
        if not on_map or not (cells := sorted(dragging.reach(offers, grab))):
            return actions
        if state.step == "move":  # it has too many ends for a menu
            return [Action("Move to…", Fill(Move, {"units": grab.counters})), *actions]
        ends = (
            Action(self._compiled.name(at), dragging.preview(offers, grab, at).commands[0])
            for at in cells[:_MOST_IN_A_MENU]
        )
        return menu((stage(state) or "attack").capitalize(), ends) + actions

    def strip(self, view: KasserineView) -> list[Badge]:
        compiled, state = self._compiled, view.position
        step = STEPS[state.step].capitalize()
        if state.step not in ("weather", "finished"):
            step = f"{compiled.side_name(state.side)}: {STEPS[state.step]}"
        weather = Badge("Weather", "To be rolled", "die", "air")
        if state.step != "weather":
            glyph = "sun" if state.weather == "clear" else "rain"
            weather = Badge("Weather", spoken(state.weather).capitalize(), glyph, "air")
        ours = [Badge("Practice values", "Not as published", "warning", "table")]
        return [
            Badge(
                f"Turn {state.turn} of {compiled.scenario.settings.turns}",
                step,
                f"side:{state.side}",
                "combat" if state.attacks else "forces",
            ),
            weather,
            *(
                Badge(
                    compiled.side_name(side),
                    count(view.score[side], "point"),
                    f"side:{side}",
                    "standing",
                )
                for side in SIDES
            ),
            *ours * bool(compiled.scenario.rebuilt),
        ]

    def ladder(self, view: KasserineView) -> list[Rung]:
        state = view.position
        within = 1 + (state.step != "move") + 2 * (state.side == ALLIES)
        now = {"weather": 0, "finished": len(_LADDER)}.get(state.step, within)
        return [Rung(str(n + 1), name, n < now, n == now) for n, name in enumerate(_LADDER)]

    def sections(self, view: KasserineView, page: str) -> list[Section]:
        return panels.sections(Offers(self._compiled, view), page)

    def listings(self, view: KasserineView) -> list[Listing]:
        return papers.listings(self._compiled, view)

    def papers(self, view: KasserineView) -> list[Paper]:
        return papers.papers(self._compiled, view)

    def rulings(self) -> list[Block]:
        return papers.rulings()

    def chronicle(self, then: KasserineView, final: KasserineView) -> list[Block]:
        state = then.position
        fought = (f for f in state.fought if (f.turn, f.side) == (state.turn, state.side))
        return [*self.situation(then), *(f"{cards.outcome(self._compiled, f)}." for f in fought)]

    def situation(self, view: KasserineView) -> list[str]:
        compiled, state = self._compiled, view.position
        lines = [turn.verdict(compiled, state)] * (state.step == "finished")
        lines += super().situation(view)
        for side in SIDES:
            units = listing(f"{unit.id} {unit.hex}" for unit in state.on_map(side))
            lines.append(f"{compiled.side_name(side)}: {units or 'no units on the map'}")
        return lines + [f"Blown bridges: {listing(state.blown)}"] * bool(state.blown)
