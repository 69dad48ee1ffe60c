"""The Crete desk, as the host sees it."""

from random import Random
from types import MappingProxyType

from tunisgui.engine.text import count
from tunisgui.engine.value import Command
from tunisgui.engine.vocabulary import Vocabulary
from tunisgui.presentation.controls import Prompt, Setting
from tunisgui.scenario.model import MAX_UNITS
from tunisgui.systems.base.system import System
from tunisgui.systems.crete.language.grammar import GRAMMAR
from tunisgui.systems.crete.model.calendar import DAY
from tunisgui.systems.crete.model.compiled import CompiledScenario
from tunisgui.systems.crete.model.scenario import CreteScenario
from tunisgui.systems.crete.model.state import CreteView, State
from tunisgui.systems.crete.presentation import due
from tunisgui.systems.crete.presentation.offers import Offers
from tunisgui.systems.crete.presentation.presenter import CretePresenter
from tunisgui.systems.crete.rules import turn
from tunisgui.systems.crete.rules.context import RULES
from tunisgui.systems.crete.views import secrets
from tunisgui.systems.crete.views.vocabulary import Words


class Crete(System[CreteScenario, CompiledScenario, State, CreteView]):
    name = "crete"
    scenario_model = CreteScenario
    state_model = State
    grammar = GRAMMAR
    rules = RULES
    editor_support = "editor:CreteEditorSupport"
    why_rebuilt = (
        "Reconstructed, because the originals are not in the text that we have "
        "or belong to Command Decision"
    )
    limits = MappingProxyType(
        {
            "stand": MAX_UNITS,
            "wave": MAX_UNITS,
            "aircraft": 200,
            "zone": 500,
            "line": 500,
            "site": 500,
        }
    )
    presenter: CretePresenter

    def __init__(self, scenario: CreteScenario) -> None:
        super().__init__(scenario)
        self.compiled = CompiledScenario(scenario)
        self.sides = scenario.sides.drawn()
        self.presenter = CretePresenter(self.compiled)
        self._words = Words(self.compiled)

    def start(self) -> State:
        return turn.opening(self.compiled)

    def view(self, state: State, audience: str) -> CreteView:
        return secrets.view(self.compiled, state, audience)

    def turn(self, state: State) -> str:
        return "Set-up" if state.step == "setup" else self.compiled.clock.when(state.turn)

    def step(self, view: CreteView) -> str:
        return view.position.step

    def prompt(self, view: CreteView) -> Prompt:
        return due.prompt(Offers(self.compiled, view))

    def vocabulary(self, view: CreteView) -> Vocabulary:
        return self._words.of(view)

    def random_command(self, view: CreteView, rng: Random) -> Command | None:
        from tunisgui.systems.crete.ai import random_command

        return random_command(self.presenter, Offers(self.compiled, view), rng)

    def settings(self) -> list[Setting]:
        chosen, when = self.scenario.settings, self.compiled.clock.when
        lasts = sorted({DAY, 2 * DAY, 3 * DAY, 7 * DAY, chosen.last_turn})
        arrivals = (("referee", "At the referee's word"), ("chance", "By a roll each turn"))
        flying = ((False, "From dawn to dusk"), (True, "By night as well"))
        return [
            Setting(
                "last_turn",
                "Last turn (C10)",
                tuple((n, f"{when(n)}, turn {n}") for n in lasts),
                chosen.last_turn,
            ),
            Setting("arrivals", "Convoys and air support (C3)", arrivals, chosen.arrivals),
            Setting("night_flying", "The Germans fly (C5)", flying, chosen.night_flying),
        ]

    def rebuilt(self) -> tuple[str, ...]:
        return self.compiled.rebuilt

    def summary(self) -> str:
        width, depth = self.compiled.ground.size
        return f"A {width:g} × {depth:g} cm table, {count(len(self.scenario.stand), 'stand')}"


SYSTEM = Crete
