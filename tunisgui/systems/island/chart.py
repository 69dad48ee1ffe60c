"""How an Island War looks: the map, the strip, the panels and the paper."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from tunisgui.core.controls import Action, Ask, Copy, Fill, Page, Row, Section
from tunisgui.core.paper import Block, Cards, Grid, Paper
from tunisgui.core.picture import (
    Arrow,
    Badge,
    Card,
    Counter,
    Grab,
    Ground,
    Hop,
    Listing,
    Picture,
    Preview,
    Rung,
    Sheet,
    Tint,
)
from tunisgui.core.report import STAFF
from tunisgui.core.sides import ENEMY, SIDES, SideId
from tunisgui.core.system import Chart
from tunisgui.core.text import listing
from tunisgui.systems.island import commands as c
from tunisgui.systems.island import dragging, position, prompts
from tunisgui.systems.island.rules.turn import TYPE_NAMES
from tunisgui.systems.island.scenario import SHORT_NAMES, Island
from tunisgui.systems.island.state import STEPS, Attack, Fought, IslandView, Unit

SYMBOLS = {"infantry": "armoured-infantry", "air": "aircraft", "hq": "headquarters"}
_DIVISION = 5  # two crosses
_CONTROL = "Control"


class IslandChart(Chart[IslandView]):
    pages = (
        Page("production", "Production"),
        Page("battles", "Battles"),
        Page("standing", "Standing", False),
    )

    def __init__(self, island: Island) -> None:
        self._island, scenario = island, island.scenario
        self._names = {side: island.sides.of(side).name for side in SIDES}
        self._supply = {f"Supply: {name}": side for side, name in self._names.items()}
        self.overlays = (_CONTROL, *self._supply)
        grounds: dict[str, Ground] = {
            at: "town" if p.kind == "town" else "city" for at, p in island.places.items()
        }
        titles = {
            at: p.name.upper() if p.kind == "capital" else p.name for at, p in island.places.items()
        }
        places = island.map.places(titles, grounds)
        places |= {at: places[at]._replace(facilities=("port",)) for at in island.ports}
        self.sheet = Sheet(
            title=scenario.title,
            subtitle="Reconstructed map" * bool(scenario.rebuilt),
            places=tuple(places.values()),
            place_size=island.grid.cell_size,
            shape="hexagon",
            shapes=tuple(island.map.line(road.path, "road") for road in scenario.road),
            backing=scenario.backing(),
            legend=(
                ("line:road", f"Road {island.tables.road:g}"),
                ("ground:plain", f"Clear {island.tables.clear:g}"),
                ("ground:forest", f"Forest {island.tables.forest:g}"),
                ("ground:town", "Town"),
                ("ground:city", "City"),
                ("port", "Port"),
                *((f"side:{side}", name) for side, name in self._names.items()),
                ("battle", "Battle"),
            ),
        )

    def picture(self, view: IslandView) -> Picture:
        island, state = self._island, view.position
        units = sorted(state.units.values(), key=lambda unit: not unit.division)
        zone = (
            position.enemy_zone(island, state, state.side)
            if state.step in ("place", "move")
            else ()
        )
        shade = Tint(island.sides.of(ENEMY[state.side]).colour, 0.2)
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
            owners={cell: state.control[cell] for cell in island.places},
            battles={cell: attack.level is not None for cell, attack in state.attacks.items()},
            arrows=tuple(arrows),
            tints=dict.fromkeys(sorted(zone), shade),
        )

    def overlaid(self, picture: Picture, view: IslandView, overlay: str) -> Picture:
        island, held = self._island, view.position.control
        if side := self._supply.get(overlay):
            held = dict.fromkeys(sorted(position.supplied(island, view.position, side)), side)
        tints = {cell: Tint(island.sides.of(owner).colour, 0.42) for cell, owner in held.items()}
        return replace(picture, tints=tints)

    def _counter(self, view: IslandView, unit: Unit) -> Counter:
        return Counter(
            id=unit.id,
            side=unit.side,
            colour=self._island.sides.of(unit.side).colour,
            place=unit.hex,
            short=SHORT_NAMES[unit.type],
            symbol=SYMBOLS.get(unit.type, unit.type),
            echelon=_DIVISION * unit.division,
            flagged=unit.id in view.cut_off,
            spent=view.position.step == "move" and bool(unit.placed or unit.path),
            hops=tuple(
                Hop(tick, a, b) for tick, (a, b) in enumerate(pairwise(unit.path), len(STEPS))
            ),
        )

    def reach(self, view: IslandView, grab: Grab) -> Mapping[str, str]:
        return dragging.reach(self._island, view, grab)

    def preview(self, view: IslandView, grab: Grab, place: str) -> Preview:
        return dragging.preview(self._island, view, grab, place)

    def counter_card(self, view: IslandView, counter: str) -> Card:
        unit = view.position.units[counter]
        rows = [("Hex", self._island.name(unit.hex) if unit.hex else "Waiting to be placed")]
        rows += [("Supply", "Cut off: it cannot move, and is lost unless in a city (I5)")] * (
            counter in view.cut_off
        )
        rows += [("This turn", "Just placed" if unit.placed else "Has moved")] * bool(
            unit.placed or unit.path
        )
        return Card(
            f"{unit.id} {unit.name}",
            f"{self._names[unit.side]}: {TYPE_NAMES[unit.type].lower()}",
            tuple(rows),
        )

    def place_card(self, view: IslandView, place: str) -> Card:
        island, owner = self._island, view.position.control.get(place)
        rows = [("Held by", self._names[owner])] if owner else []
        if town := island.places.get(place):
            rows.append(("Pays", f"only the {self._names[town.side]} (I3)"))
        return Card(
            island.name(place),
            island.ground(place).capitalize() + ", a port" * (place in island.ports),
            tuple(rows),
        )

    def actions(self, view: IslandView, counters: Sequence[str]) -> list[Action]:
        """The keyboard's way to do what a drag does."""
        if len(counters) != 1:
            return []
        grab = Grab(tuple(counters), view.position.units[counters[0]].hex is None)
        cells = sorted(self.reach(view, grab))
        menu = tuple(
            Action(self._island.name(at), self.preview(view, grab, at).commands[0]) for at in cells
        )
        verb = {"place": "Place at", "attack": "Join the attack on"}.get(
            view.position.step, "Move to"
        )
        return [Action(verb, menu=menu)] if menu else []

    def strip(self, view: IslandView) -> list[Badge]:
        state = view.position
        limit = f" of {state.limit}" * bool(state.limit)
        now = (
            prompts.verdict(self._island, state)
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
        return [Rung(str(n + 1), name, n < now, n == now) for n, name in enumerate(STEPS.values())][
            :-1
        ]

    def sections(self, view: IslandView, page: str) -> list[Section]:
        state = view.position
        if page == "battles":
            rows = [self._battle_row(view, attack) for attack in state.attacks.values()]
            past = [
                Row(f"Turn {turn}, {where}", what)
                for turn, where, what in self._history(state.battles[-12:])
            ]
            return [Section("This turn", rows or [Row("No attack is declared.", tone="muted")])] + [
                Section("Results", past)
            ] * bool(past)
        if page == "standing":
            return [
                Section(
                    self._names[side], [Row(f"{a}: {b}") for a, b in self._standing(view, side)]
                )
                for side in SIDES
            ]
        return [
            section
            for side in (state.side, ENEMY[state.side])
            for section in self._production(view, side)
        ]

    def _production(self, view: IslandView, side: SideId) -> Iterator[Section]:
        state, tables = view.position, self._island.tables
        bought = any((unit.side, unit.status) == (side, "bought") for unit in state.units.values())
        rows = [Row("Bought, to be placed:" if bought else "Nothing is being built.", tone="muted")]
        yield Section(f"{self._names[side]}: {state.points[side]} PP", rows)
        yield Section("", tray=(side, ""))
        if side == state.side and view.commands(side):
            buttons = prompts.purchases(self._island, state)
            costs = (
                f"An attack costs {tables.attack_cost} PP, and sea transport "
                f"{tables.sea_transport_cost}."
            )
            yield Section("", [Row(costs, tone="muted")], buttons)

    def _battle_row(self, view: IslandView, attack: Attack) -> Row:
        island, state = self._island, view.position
        actions = list(prompts.battle_actions(island, view, attack))
        if (
            state.step == "battle"
            and view.audience == STAFF
            and position.interceptor(state, attack)
        ):
            actions.append(Action("Type real dice…", Fill(c.Duel, {"hex": attack.hex})))
        elif attack.level is None:
            card = prompts.ticket(island, state, attack)
            post = "\n".join(
                [card.title, card.subtitle, *(f"{key}: {text}" for key, text in card.rows)]
            )
            actions.append(Action("Copy the ticket", Copy(post)))
            seats = tuple(
                Action(
                    name, Ask(f"Who fights for the {name}?", f"assign {attack.hex} for {side} to")
                )
                for side, name in self._names.items()
                if view.commands(side)
            )
            actions += [Action("Players", menu=seats)] * bool(seats)
        text = f"{island.name(attack.hex)}: {listing(attack.members())} against {attack.defender}"
        detail = f"{prompts.progress(island, state, attack)} {attack.players()}".strip()
        return Row(text, detail, actions, "strong", attack.hex)

    def _history(self, battles: Sequence[Fought]) -> list[tuple[int, str, str]]:
        return [
            (
                b.turn,
                self._island.name(b.hex),
                f"{self._names[b.winner]}, {b.level} victory" if b.winner else "Draw",
            )
            for b in reversed(battles)
        ]

    def _standing(self, view: IslandView, side: SideId) -> list[tuple[str, str]]:
        state, places = view.position, self._island.places.values()
        lost = [p.name for p in places if p.side == side != state.control[p.at]]
        cut = [unit.id for unit in state.on_map(side) if unit.id in view.cut_off]
        rows = [
            ("Divisions", str(len(state.divisions(side)))),
            ("Income", f"{view.income[side]} PP"),
        ]
        return (
            rows + [("Lost", listing(lost))] * bool(lost) + [("Cut off", listing(cut))] * bool(cut)
        )

    def listings(self, view: IslandView) -> list[Listing]:
        island, state = self._island, view.position
        fights = tuple(
            (
                island.name(a.hex),
                f"{a.attacker} v {a.defender}",
                a.players(),
                prompts.progress(island, state, a) if a.level else "",
            )
            for a in state.attacks.values()
        )
        standing = tuple(
            (self._names[side], *row) for side in SIDES for row in self._standing(view, side)
        )
        return [Listing("Battles", fights, "No attack is declared."), Listing("Standing", standing)]

    def papers(self, view: IslandView) -> list[Paper]:
        island, state = self._island, view.position
        tickets = tuple(
            prompts.ticket(island, state, a) for a in state.attacks.values() if a.level is None
        )
        units = tuple(
            (
                u.id,
                u.name,
                self._names[u.side],
                island.name(u.hex) if u.hex else u.status,
                "cut off" * (u.id in view.cut_off),
            )
            for u in state.units.values()
        )
        papers = [Paper("Battle tickets", (Cards(tickets, 1),))] * bool(tickets)
        return [
            *papers,
            Paper("Order of battle", (Grid(("Unit", "Name", "Side", "Hex", "Supply"), units),)),
        ]

    def chronicle(self, then: IslandView, final: IslandView) -> list[Block]:
        state = then.position
        fought = [b for b in state.battles if (b.turn, b.side) == (state.turn, state.side)]
        return [
            *self.situation(then),
            *(f"{where}: {what}." for _, where, what in self._history(fought)),
        ]

    def situation(self, view: IslandView) -> list[str]:
        lines = list(super().situation(view))
        for side, name in self._names.items():
            lines.append(
                f"{name}: {listing(f'{u.id} {u.hex}' for u in view.position.on_map(side))}"
            )
        return lines
