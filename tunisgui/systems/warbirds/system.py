"""The Tunisian Wargame, as the core sees it."""

from collections.abc import Iterable
from random import Random
from types import MappingProxyType
from typing import TYPE_CHECKING

from tunisgui.core.grammar import Form
from tunisgui.core.report import Act
from tunisgui.core.scenario import MAX_LINKS, MAX_PLACES, MAX_UNITS
from tunisgui.core.sides import ENEMY
from tunisgui.core.system import Prompt, System
from tunisgui.core.text import count
from tunisgui.core.vocabulary import Counted, Names, Number, Prose, Vocabulary
from tunisgui.systems.warbirds import prompts, secrets
from tunisgui.systems.warbirds.chart import WargameChart
from tunisgui.systems.warbirds.commands import GRAMMAR
from tunisgui.systems.warbirds.offers import MOST_LOSSES
from tunisgui.systems.warbirds.rules import frame
from tunisgui.systems.warbirds.rules.play import RULES, Play
from tunisgui.systems.warbirds.scenario import MOST_CP, MOST_MP, MOST_STEPS, WargameScenario
from tunisgui.systems.warbirds.state import LAUNCHES, LOSSES, State, WargameView
from tunisgui.systems.warbirds.theatre import Theatre

if TYPE_CHECKING:
    from tunisgui.systems.warbirds.bench import WargameBench
    from tunisgui.systems.warbirds.drafting import WargameDrafting


class TunisianWargame(System[WargameScenario, State, WargameView]):
    name = "warbirds"
    scenario_model = WargameScenario
    state_model = State
    grammar = GRAMMAR
    limits = MappingProxyType(
        {"location": MAX_PLACES, "route": MAX_LINKS, "division": MAX_UNITS, "squad": MAX_UNITS}
    )

    def __init__(self, scenario: WargameScenario) -> None:
        super().__init__(scenario)
        self.theatre = theatre = Theatre(scenario)
        self.sides = scenario.sides.drawn()
        self.chart = WargameChart(theatre)
        self._squares = theatre.map.words(
            "square", {at: s.name for at, s in theatre.located.items()}
        )
        self._locations = self._named("location", theatre.locations)
        self._fields = self._named("field", theatre.capacity)

    def _named(self, noun: str, ids: Iterable[str]) -> Names:
        """A field may be given by its number, its name or both."""
        chosen = [self.theatre.locations[id] for id in ids]
        aliases = {alias: each.id for each in chosen for alias in (each.name, each.title)}
        names = Names(noun, (each.id for each in chosen), aliases=aliases)
        return names.offering({each.id: each.name for each in chosen})

    def start(self) -> State:
        return frame.opening(self.theatre)

    def carry_out(self, state: State, command: object, act: Act) -> State:
        play = Play(self.theatre, state, act)
        RULES.carry_out(play, command, state.step)
        return play.state

    def view(self, state: State, audience: str) -> WargameView:
        return secrets.view(state, audience)

    def turn(self, state: State) -> str:
        return f"Frame {state.frame}"

    def step(self, view: WargameView) -> str:
        return f"{view.position.side} {view.position.step}"

    def prompt(self, view: WargameView) -> Prompt:
        return prompts.prompt(self.theatre, view)

    def vocabulary(self, view: WargameView) -> Vocabulary:
        theatre, state = self.theatre, view.position
        every = Names("division", state.divisions)
        specs = [theatre.squads[id] for id in state.squads]
        standing = [division for division in state.divisions.values() if division.square]
        locations, losses = self._locations, Number("number lost", 0, MOST_LOSSES)

        def divisions(ids: Iterable[str]) -> Names:
            return every.offering({id: theatre.divisions[id].name for id in ids})

        return {
            "DIVISION": divisions(state.divisions),
            "DIVISION_ON": divisions(d.id for d in standing if view.commands(d.side)),
            "DIVISION_OWN": divisions(d.id for d in standing if d.side == state.side),
            "DIVISION_ENEMY": divisions(d.id for d in standing if d.side == ENEMY[state.side]),
            "DIVISION_ATTACKED": divisions(attack.defender for attack in state.attacks),
            "SQUARE": self._squares,
            "FIELD": self._fields,
            "LOCATION": locations,
            "LOCATION_OPEN": locations.offering(
                {
                    id: name
                    for id, name in locations.offered.items()
                    if state.owners[id] and id not in state.closed
                }
            ),
            "LOCATION_CLOSED": locations.offering(
                {id: locations.offered[id] for id in state.closed}
            ),
            "SQUAD": Names("squad", state.squads).offering({s.id: s.name for s in specs}),
            "AIRCRAFT": Names("aircraft", (t for s in specs for t in s.types), shorten=True),
            "SIDE": self.scenario.sides.words(),
            "LAUNCH": Names("launch", LAUNCHES, aliases={each[2:]: each for each in LAUNCHES}),
            "VEHICLES": Counted(every, losses) if state.divisions else every,
            "LOSS": Counted(Names("kind of loss", LOSSES, shorten=True), losses),
            "STEPS": Counted(self._fields, Number("number of steps", 0, MOST_STEPS))
            if theatre.capacity
            else self._fields,
            "DIE": Number("die", 1, 6),
            "CP": Number("CP", 1, MOST_CP),
            "MP": Number("MP", 0, MOST_MP),
            "NUMBER": Number("number", 0, 9999),
            "TEXT": Prose("text"),
        }

    def random_command(self, view: WargameView, rng: Random) -> object | None:
        from tunisgui.systems.warbirds.random_play import random_command

        return random_command(self.theatre, view, rng)

    @classmethod
    def drafting(cls) -> "WargameDrafting":
        from tunisgui.systems.warbirds.drafting import WargameDrafting

        return WargameDrafting()

    def bench(self) -> "WargameBench":
        from tunisgui.systems.warbirds.bench import WargameBench

        return WargameBench(self.theatre)

    def timely(self, view: WargameView, form: Form) -> bool:
        return RULES.timely(form.command, view.position.step)

    def summary(self) -> str:
        theatre = self.theatre
        return (
            f"{count(len(theatre.land), 'land square')}, {count(len(theatre.capacity), 'field')}, "
            f"{count(len(theatre.divisions), 'division')}, {count(len(theatre.squads), 'squad')}"
        )


SYSTEM = TunisianWargame
