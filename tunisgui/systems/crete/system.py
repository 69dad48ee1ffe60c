"""The Crete desk, as the core sees it."""

from random import Random
from types import MappingProxyType
from typing import TYPE_CHECKING

from tunisgui.core.grammar import Form
from tunisgui.core.report import Act
from tunisgui.core.scenario import MAX_UNITS
from tunisgui.core.system import Prompt, Setting, System
from tunisgui.core.text import count
from tunisgui.core.vocabulary import Vocabulary
from tunisgui.systems.crete import due, secrets
from tunisgui.systems.crete.chart import CreteChart
from tunisgui.systems.crete.clock import DAY
from tunisgui.systems.crete.grammar import GRAMMAR
from tunisgui.systems.crete.offers import Offers
from tunisgui.systems.crete.rules import turn
from tunisgui.systems.crete.rules.play import RULES, carry_out
from tunisgui.systems.crete.scenario import CreteScenario
from tunisgui.systems.crete.state import CreteView, State
from tunisgui.systems.crete.theatre import Theatre
from tunisgui.systems.crete.vocabulary import Words

if TYPE_CHECKING:
    from tunisgui.systems.crete.drafting import CreteDrafting


class Crete(System[CreteScenario, State, CreteView]):
    name = "crete"
    scenario_model = CreteScenario
    state_model = State
    grammar = GRAMMAR
    why_rebuilt = "Reconstructed, because the originals are lost or belong to Command Decision"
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
    chart: CreteChart

    def __init__(self, scenario: CreteScenario) -> None:
        super().__init__(scenario)
        self.theatre = Theatre(scenario)
        self.sides = scenario.sides.drawn()
        self.chart = CreteChart(self.theatre)
        self._words = Words(self.theatre)

    def start(self) -> State:
        return turn.opening(self.theatre)

    def carry_out(self, state: State, command: object, act: Act) -> State:
        return carry_out(self.theatre, state, command, act)

    def view(self, state: State, audience: str) -> CreteView:
        return secrets.view(self.theatre, state, audience)

    def turn(self, state: State) -> str:
        return "Set-up" if state.step == "setup" else self.theatre.clock.when(state.turn)

    def step(self, view: CreteView) -> str:
        return view.position.step

    def prompt(self, view: CreteView) -> Prompt:
        return due.prompt(Offers(self.theatre, view))

    def vocabulary(self, view: CreteView) -> Vocabulary:
        return self._words.of(view)

    def random_command(self, view: CreteView, rng: Random) -> object | None:
        from tunisgui.systems.crete.random_play import random_command

        return random_command(self.chart, Offers(self.theatre, view), rng)

    def timely(self, view: CreteView, form: Form) -> bool:
        return RULES.timely(form.command, view.position.step)

    def settings(self) -> list[Setting]:
        chosen, when = self.scenario.settings, self.theatre.clock.when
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

    @classmethod
    def drafting(cls) -> "CreteDrafting":
        from tunisgui.systems.crete.drafting import CreteDrafting

        return CreteDrafting()

    def rebuilt(self) -> tuple[str, ...]:
        return self.theatre.rebuilt

    def summary(self) -> str:
        width, depth = self.theatre.ground.size
        return f"A {width:g} × {depth:g} cm table, {count(len(self.scenario.stand), 'stand')}"


SYSTEM = Crete
