"""How an Island War looks: the map, the cards and the strip."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from tunisgui.engine.text import listing
from tunisgui.presentation.controls import Action, menu
from tunisgui.presentation.drag import Grab, Preview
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
    Rung,
    TerrainKind,
    Tint,
)
from tunisgui.presentation.presenter import Presenter
from tunisgui.scenario.sides import ENEMY
from tunisgui.systems.island.model.compiled import CompiledScenario
from tunisgui.systems.island.model.scenario import SHORT_NAMES, TYPE_NAMES
from tunisgui.systems.island.model.state import STEPS, IslandView, Unit
from tunisgui.systems.island.presentation import dragging, panels, papers, prompts
from tunisgui.systems.island.rules import position

SYMBOLS = {"infantry": "armoured-infantry", "air": "aircraft", "hq": "headquarters"}
_DIVISION = 5  # two crosses
_CONTROL = "Control"


class IslandPresenter(Presenter[IslandView]):
    pages = panels.PAGES

    def __init__(self, compiled: CompiledScenario) -> None:
        self._compiled, scenario = compiled, compiled.scenario
        self._names = compiled.names
        self._supply = {f"Supply: {name}": side for side, name in self._names.items()}
        self.overlays = (_CONTROL, *self._supply)
        grounds: dict[str, TerrainKind] = {
            at: "town" if p.kind == "town" else "city" for at, p in compiled.places.items()
        }
        titles = {
            at: p.name.upper() if p.kind == "capital" else p.name
            for at, p in compiled.places.items()
        }
        places = compiled.map.places(titles, grounds)
        places |= {at: places[at]._replace(facilities=("port",)) for at in compiled.ports}
        self.base_map = BaseMap(
            title=scenario.title,
            subtitle="Reconstructed map" * bool(scenario.rebuilt),
            places=tuple(places.values()),
            place_size=compiled.grid.cell_size,
            shape="hexagon",
            shapes=tuple(compiled.map.line(road.path, "road") for road in scenario.road),
            backing=scenario.backing(),
            legend=(
                ("line:road", f"Road {compiled.tables.road:g}"),
                ("ground:plain", f"Clear {compiled.tables.clear:g}"),
                ("ground:forest", f"Forest {compiled.tables.forest:g}"),
                ("ground:town", "Town"),
                ("ground:city", "City"),
                ("port", "Port"),
                ("flag", "Cut off"),
                *((f"side:{side}", name) for side, name in self._names.items()),
                ("battle", "Battle"),
            ),
        )

    def picture(self, view: IslandView) -> Picture:
        compiled, state = self._compiled, view.position
        units = sorted(state.units.values(), key=lambda unit: not unit.division)
        zone = (
            position.enemy_zone(compiled, state, state.side)
            if state.step in ("place", "move")
            else ()
        )
        shade = Tint(compiled.sides.of(ENEMY[state.side]).colour, 0.2)
        arrows = [
            Arrow(
                state.side, (str(unit.hex), attack.hex), int(unit.id == attack.attacker), (unit.id,)
            )
            for attack in state.attacks.values()
            for unit in (state.units[name] for name in attack.members())
            if unit.division and attack.level is None
        ]
        return Picture(
            counters=tuple(self._counter(view, unit) for unit in units if unit.hex),
            tray=tuple(self._counter(view, unit) for unit in units if unit.status == "bought"),
            owners={cell: state.control[cell] for cell in compiled.places},
            battles={cell: attack.level is not None for cell, attack in state.attacks.items()},
            arrows=tuple(arrows),
            tints=dict.fromkeys(sorted(zone), shade),
        )

    def overlaid(self, picture: Picture, view: IslandView, overlay: str) -> Picture:
        compiled, held = self._compiled, view.position.control
        if side := self._supply.get(overlay):
            held = dict.fromkeys(sorted(position.supplied(compiled, view.position, side)), side)
        tints = {cell: Tint(compiled.sides.of(owner).colour, 0.42) for cell, owner in held.items()}
        return picture.replace(tints=tints)

    def _counter(self, view: IslandView, unit: Unit) -> Counter:
        return Counter(
            id=unit.id,
            side=unit.side,
            colour=self._compiled.sides.of(unit.side).colour,
            place=unit.hex,
            short=SHORT_NAMES[unit.type],
            symbol=SYMBOLS.get(unit.type, unit.type),
            echelon=_DIVISION * unit.division,
            flagged=unit.id in view.cut_off,
            spent=view.position.step == "move" and unit.spent,
            hops=tuple(
                Hop(tick, a, b) for tick, (a, b) in enumerate(pairwise(unit.path), len(STEPS))
            ),
        )

    def reach(self, view: IslandView, grab: Grab) -> Mapping[str, str]:
        return dragging.reach(self._compiled, view, grab)

    def preview(self, view: IslandView, grab: Grab, place: str) -> Preview:
        return dragging.preview(self._compiled, view, grab, place)

    def counter_card(self, view: IslandView, counter: str) -> Card:
        unit = view.position.units[counter]
        rows = [("Hex", self._compiled.name(unit.hex) if unit.hex else "Waiting to be placed")]
        if counter in view.cut_off:
            safe = listing(position.shelters(self._compiled), "or")
            rows.append(("Supply", f"Cut off: it cannot move, and is lost unless in a {safe} (I5)"))
        rows += [("This turn", "Just placed" if unit.placed else "Has moved")] * unit.spent
        return Card(
            f"{unit.id} {unit.name}",
            f"{self._names[unit.side]}: {TYPE_NAMES[unit.type].lower()}",
            tuple(rows),
        )

    def place_card(self, view: IslandView, place: str) -> Card:
        compiled, owner = self._compiled, view.position.control.get(place)
        rows = [("Held by", self._names[owner])] if owner else []
        if town := compiled.places.get(place):
            pays = f"{compiled.tables.income(town.kind)} PP a turn"
            rows.append(("Pays", f"{pays}, only to {self._compiled.side(town.side).the} (I3)"))
        return Card(
            compiled.name(place),
            compiled.ground(place).capitalize() + ", a port" * (place in compiled.ports),
            tuple(rows),
        )

    def actions(self, view: IslandView, counters: Sequence[str]) -> list[Action]:
        """The keyboard's way to do what a drag does."""
        if len(counters) != 1:
            return []
        compiled, state = self._compiled, view.position
        unit = state.units[counters[0]]
        if state.step == "attack":
            mine = unit.side == state.side and view.commands(unit.side)
            return prompts.joinings(compiled, state, unit) if mine else []
        grab = Grab((unit.id,), unit.hex is None)
        fare = compiled.tables.sea_transport_cost
        notes = {"": "", "stop": ", in an enemy zone", "sea": f", by sea for {fare} PP"}
        ways = [
            Action(compiled.name(at) + notes[tag], self.preview(view, grab, at).commands[0])
            for at, tag in sorted(self.reach(view, grab).items())
        ]
        return menu("Place at" if state.step == "place" else "Move to", ways)

    def strip(self, view: IslandView) -> list[Badge]:
        state = view.position
        limit = f" of {state.limit}" * bool(state.limit)
        now = (
            prompts.verdict(self._compiled, state)
            if state.step == "finished"
            else STEPS[state.step].capitalize()
        )
        return [
            Badge(f"Turn {state.turn}{limit}", self._names[state.side], f"side:{state.side}"),
            Badge("Step", now, "", "battles" if state.attacks else "production"),
            *(
                Badge(
                    name,
                    f"{state.points[side]} PP, +{view.income[side]} a turn",
                    f"side:{side}",
                    "standing",
                )
                for side, name in self._names.items()
            ),
        ]

    def ladder(self, view: IslandView) -> list[Rung]:
        now = list(STEPS).index(view.position.step)
        names = [name for step, name in STEPS.items() if step != "finished"]
        return [Rung(str(n + 1), name, n < now, n == now) for n, name in enumerate(names)]

    def sections(self, view: IslandView, page: str) -> list[Section]:
        return panels.sections(self._compiled, view, page)

    def listings(self, view: IslandView) -> list[Listing]:
        return papers.listings(self._compiled, view)

    def papers(self, view: IslandView) -> list[Paper]:
        return papers.papers(self._compiled, view)

    def rulings(self) -> Sequence[Block]:
        return papers.RULINGS

    def chronicle(self, then: IslandView, final: IslandView) -> list[Block]:
        compiled, state = self._compiled, then.position
        fought = [b for b in state.battles if (b.turn, b.side) == (state.turn, state.side)]
        results = (f"{compiled.name(b.hex)}: {panels.outcome(compiled, b)}" for b in fought)
        return [*self.situation(then), *results]

    def situation(self, view: IslandView) -> list[str]:
        lines = list(super().situation(view))
        for side, name in self._names.items():
            lines.append(
                f"{name}: {listing(f'{u.id} {u.hex}' for u in view.position.on_map(side))}"
            )
        return lines
