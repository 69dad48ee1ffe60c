"""Island War, as the host sees it."""

from collections.abc import Callable
from random import Random
from types import MappingProxyType
from typing import TYPE_CHECKING

from tunisgui.engine.text import count
from tunisgui.engine.value import Command
from tunisgui.engine.vocabulary import Names, Number, Prose, Vocabulary
from tunisgui.presentation.controls import Prompt, Setting
from tunisgui.scenario.model import MAX_LINKS, MAX_PLACES, MAX_UNITS
from tunisgui.scenario.sides import ENEMY, SIDES
from tunisgui.systems.base.system import System
from tunisgui.systems.island import views as secrets
from tunisgui.systems.island.language import GRAMMAR
from tunisgui.systems.island.model.compiled import CompiledScenario
from tunisgui.systems.island.model.scenario import MAX_TURNS, SHORT_NAMES, IslandScenario
from tunisgui.systems.island.model.state import IslandView, State, Unit
from tunisgui.systems.island.presentation import prompts
from tunisgui.systems.island.presentation.presenter import IslandPresenter
from tunisgui.systems.island.rules import position, turn
from tunisgui.systems.island.rules.context import RULES

if TYPE_CHECKING:
    import networkx


class IslandWar(System[IslandScenario, CompiledScenario, State, IslandView]):
    name = "island"
    scenario_model = IslandScenario
    state_model = State
    grammar = GRAMMAR
    rules = RULES
    editor_support = "editor:IslandEditorSupport"
    computer_players = "ai.players:IslandPlayers"
    has_side_copies = True
    limits = MappingProxyType({"place": MAX_PLACES, "road": MAX_LINKS, "unit": MAX_UNITS})

    def __init__(self, scenario: IslandScenario) -> None:
        super().__init__(scenario)
        self.compiled = compiled = CompiledScenario(scenario)
        self.sides = scenario.sides.drawn()
        self.presenter = IslandPresenter(compiled)
        self._hexes = compiled.map.words("hex", {at: p.name for at, p in compiled.places.items()})

    def start(self) -> State:
        return turn.opening(self.compiled)

    def view(self, state: State, audience: str) -> IslandView:
        shown = secrets.known_to(state, audience)
        return IslandView.model_construct(
            audience=audience,
            position=shown,
            cut_off=tuple(
                u.id for side in SIDES for u in position.cut_off(self.compiled, shown, side)
            ),
            income={side: position.income(self.compiled, shown, side) for side in SIDES},
        )

    def position(self, view: IslandView) -> State:
        return view.position

    def turn(self, state: State) -> str:
        return f"Turn {state.turn}, {self.compiled.names[state.side]}"

    def step(self, view: IslandView) -> str:
        return view.position.step

    def prompt(self, view: IslandView) -> Prompt:
        return prompts.prompt(self.compiled, view)

    def vocabulary(self, view: IslandView) -> Vocabulary:
        state = view.position
        units = Names("unit", state.units)

        def own(fits: Callable[[Unit], object]) -> Names:
            mine = (u for u in state.units.values() if u.side == state.side and fits(u))
            return units.offering({unit.id: unit.name for unit in mine})

        enemies = {cell: unit.id for cell, unit in state.divisions(ENEMY[state.side]).items()}
        return {
            "UNIT": units,
            "UNIT_OWN": own(lambda unit: unit.hex and not unit.placed),
            "UNIT_FREE": own(lambda unit: unit.hex and not unit.spent),
            "UNIT_BOUGHT": own(lambda unit: unit.status == "bought"),
            "UNIT_LOST": own(lambda unit: unit.status == "destroyed"),
            "HEX": self._hexes,
            "HEX_ENEMY": self._hexes.offering(enemies),
            "HEX_BATTLE": self._hexes.offering(dict.fromkeys(state.attacks, "")),
            "SIDE": self.scenario.sides.words(),
            "TYPE": Names("kind of unit", SHORT_NAMES, shorten=True),
            "DIE": Number("die", 1, 6),
            "PERCENTILE": Number("D100", 1, 100),
            "TURNS": Number("turn", 1, MAX_TURNS),
            "NUMBER": Number("number", 0, 9999),
            "TEXT": Prose("text"),
        }

    def random_command(self, view: IslandView, rng: Random) -> Command | None:
        from tunisgui.systems.island.ai.random_play import random_command

        return random_command(self.compiled, view, rng)

    def settings(self) -> list[Setting]:
        chosen = self.scenario.settings
        limits = {
            n: f"A draw after turn {n}" for n in sorted({10, 20, 30, 50, chosen.turn_limit or 10})
        }
        effects = (("no-effect", "Only a counter"), ("supply-source", "A source of supply"))
        shelters = (("towns-and-cities", "A town or a city"), ("cities", "A city only"))
        return [
            Setting(
                "turn_limit",
                "Turn limit (I9)",
                ((None, "None"), *limits.items()),
                chosen.turn_limit,
            ),
            Setting("hq", "An army HQ is (I9)", effects, chosen.hq),
            Setting("shelter", "A cut-off unit lives in (I5)", shelters, chosen.shelter),
        ]

    def graph(self) -> "networkx.Graph[str]":
        from tunisgui.systems.base.graph import grid_graph

        base_map, scenario = self.presenter.base_map, self.scenario
        return grid_graph(base_map, self.compiled.grid, scenario.place, scenario.road)

    def summary(self) -> str:
        compiled = self.compiled
        return (
            f"{count(len(compiled.land), 'land hex', 'land hexes')}, "
            f"{count(len(compiled.places), 'place')}, {count(len(self.scenario.unit), 'unit')}"
        )


SYSTEM = IslandWar
