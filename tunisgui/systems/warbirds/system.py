"""The Tunisian Wargame, as the host sees it."""

from collections.abc import Iterable
from random import Random
from types import MappingProxyType
from typing import TYPE_CHECKING

from tunisgui.engine.text import count
from tunisgui.engine.value import Command
from tunisgui.engine.vocabulary import Counted, Names, Number, Prose, Vocabulary
from tunisgui.presentation.controls import Prompt
from tunisgui.scenario.model import MAX_LINKS, MAX_PLACES, MAX_UNITS
from tunisgui.scenario.sides import ENEMY
from tunisgui.systems.base.system import System
from tunisgui.systems.warbirds import views as secrets
from tunisgui.systems.warbirds.language import GRAMMAR
from tunisgui.systems.warbirds.model.compiled import CompiledScenario
from tunisgui.systems.warbirds.model.scenario import MOST_CP, MOST_MP, MOST_STEPS, WargameScenario
from tunisgui.systems.warbirds.model.state import LAUNCHES, LOSSES, State, WargameView
from tunisgui.systems.warbirds.presentation import prompts
from tunisgui.systems.warbirds.presentation.offers import MOST_LOSSES
from tunisgui.systems.warbirds.presentation.presenter import WargamePresenter
from tunisgui.systems.warbirds.rules import frame
from tunisgui.systems.warbirds.rules.context import RULES

if TYPE_CHECKING:
    import networkx

    from tunisgui.scenario.importing.layouts import CommandSheet

_VETERANS = dict.fromkeys(("experten", "experts"), "veterans")


class TunisianWargame(System[WargameScenario, CompiledScenario, State, WargameView]):
    name = "warbirds"
    scenario_model = WargameScenario
    state_model = State
    grammar = GRAMMAR
    rules = RULES
    editor_support = "editor:WargameEditorSupport"
    computer_players = "ai.players:WargamePlayers"
    has_side_copies = True
    limits = MappingProxyType(
        {"location": MAX_PLACES, "route": MAX_LINKS, "division": MAX_UNITS, "squad": MAX_UNITS}
    )

    def __init__(self, scenario: WargameScenario) -> None:
        super().__init__(scenario)
        self.compiled = compiled = CompiledScenario(scenario)
        self.sides = scenario.sides.drawn()
        self.presenter = WargamePresenter(compiled)
        self._squares = compiled.map.words(
            "square", {at: s.name for at, s in compiled.located.items()}
        )
        self._locations = self._named("location", compiled.locations)
        self._fields = self._named("field", compiled.capacity)

    def _named(self, noun: str, ids: Iterable[str]) -> Names:
        """A field may be given by its number, its name or both."""
        chosen = [self.compiled.locations[id] for id in ids]
        aliases = {alias: each.id for each in chosen for alias in (each.name, each.title)}
        names = Names(noun, (each.id for each in chosen), aliases=aliases)
        return names.offering({each.id: each.name for each in chosen})

    def start(self) -> State:
        return frame.opening(self.compiled)

    def view(self, state: State, audience: str) -> WargameView:
        return secrets.view(state, audience)

    def position(self, view: WargameView) -> State:
        return view.position

    def scenario_for(self, side: str) -> WargameScenario:
        own = tuple(squad for squad in self.scenario.squad if squad.side == side)
        return self.scenario.model_copy(update={"squad": own})

    def turn(self, state: State) -> str:
        return f"Frame {state.frame}"

    def step(self, view: WargameView) -> str:
        return view.position.step

    def stage(self, view: WargameView) -> str:
        return f"{view.position.side} {view.position.step}"

    def prompt(self, view: WargameView) -> Prompt:
        return prompts.prompt(self.compiled, view)

    def vocabulary(self, view: WargameView) -> Vocabulary:
        compiled, state = self.compiled, view.position
        every = Names("division", state.divisions)
        specs = [compiled.squads[id] for id in state.squads]
        standing = [division for division in state.divisions.values() if division.square]
        locations, losses = self._locations, Number("number lost", 0, MOST_LOSSES)

        def divisions(ids: Iterable[str]) -> Names:
            return every.offering({id: compiled.divisions[id].name for id in ids})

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
            "LOSS": Counted(Names("kind of loss", LOSSES, shorten=True, aliases=_VETERANS), losses),
            "FRAME": Number("frame", 1, compiled.tables.frames),
            "STEPS": Counted(self._fields, Number("number of steps", 0, MOST_STEPS))
            if compiled.capacity
            else self._fields,
            "DIE": Number("die", 1, 6),
            "CP": Number("CP", 1, MOST_CP),
            "MP": Number("MP", 0, MOST_MP),
            "NUMBER": Number("number", 0, 9999),
            "TEXT": Prose("text"),
        }

    def sheet(self, view: WargameView, name: str) -> "CommandSheet":
        from tunisgui.systems.warbirds.presentation.pilot_sheet import PilotSheet

        return PilotSheet(self.compiled, view.position, name).sheet()

    def random_command(self, view: WargameView, rng: Random) -> Command | None:
        from tunisgui.systems.warbirds.ai.random_play import random_command

        return random_command(self.compiled, view, rng)

    def graph(self) -> "networkx.Graph[str]":
        from tunisgui.systems.base.graph import grid_graph

        base_map, scenario = self.presenter.base_map, self.scenario
        return grid_graph(base_map, self.compiled.grid, scenario.location, scenario.route)

    def summary(self) -> str:
        compiled = self.compiled
        return (
            f"{count(len(compiled.land), 'land square')}, "
            f"{count(len(compiled.capacity), 'field')}, "
            f"{count(len(compiled.divisions), 'division')}, {count(len(compiled.squads), 'squad')}"
        )


SYSTEM = TunisianWargame
