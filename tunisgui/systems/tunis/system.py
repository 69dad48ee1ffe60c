"""The Race for Tunis, as the core sees it."""

from random import Random
from types import MappingProxyType
from typing import TYPE_CHECKING

from tunisgui.core.grammar import Form
from tunisgui.core.reading import Reading
from tunisgui.core.report import Act
from tunisgui.core.scenario import MAX_LINKS, MAX_PLACES, MAX_UNITS
from tunisgui.core.sides import SIDES
from tunisgui.core.system import Prompt, Setting, System
from tunisgui.core.text import count
from tunisgui.core.vocabulary import Vocabulary
from tunisgui.systems.tunis import commands as c
from tunisgui.systems.tunis import prompts, setup
from tunisgui.systems.tunis.chart import TunisChart
from tunisgui.systems.tunis.grammar import GRAMMAR
from tunisgui.systems.tunis.rules import day, dispatch
from tunisgui.systems.tunis.rules.play import Play
from tunisgui.systems.tunis.scenario import TunisScenario
from tunisgui.systems.tunis.secrets import Viewer
from tunisgui.systems.tunis.state import State
from tunisgui.systems.tunis.tables import REBUILT_TABLES
from tunisgui.systems.tunis.theatre import Theatre
from tunisgui.systems.tunis.view import TunisView
from tunisgui.systems.tunis.vocabulary import TunisVocabulary, fixed_words

if TYPE_CHECKING:
    from tunisgui.systems.tunis.computer.bench import TunisBench
    from tunisgui.systems.tunis.drafting import TunisDrafting


class Tunis(System[TunisScenario, State, TunisView]):
    name = "tunis"
    scenario_model = TunisScenario
    state_model = State
    grammar = GRAMMAR
    limits = MappingProxyType(
        {"box": MAX_PLACES, "road": MAX_LINKS, "unit": MAX_UNITS, "squadron": MAX_UNITS}
    )

    sheet_commands = (c.OrderTo, c.Hold, c.Enter, c.Drop, c.Land, c.Wait, c.Fly, c.Join)
    help_pages = ("first-campaign", "convention")
    chart: TunisChart

    def __init__(self, scenario: TunisScenario) -> None:
        super().__init__(scenario)
        self.theatre = theatre = Theatre(scenario)
        self.sides = scenario.sides.drawn()
        self.chart = TunisChart(theatre)
        self._words = fixed_words(theatre)

    def start(self) -> State:
        return day.opening(self.theatre)

    def carry_out(self, state: State, command: object, act: Act) -> State:
        play = Play(self.theatre, state, act)
        dispatch.carry_out(play, command)
        return play.state

    def view(self, state: State, audience: str) -> TunisView:
        return Viewer(self.theatre, state, audience).view()

    def turn(self, state: State) -> str:
        return f"Day {state.day}"

    def step(self, view: TunisView) -> str:
        return f"{view.step} {view.phase}"

    def prompt(self, view: TunisView) -> Prompt:
        return prompts.prompt(self.theatre, view)

    def vocabulary(self, view: TunisView) -> Vocabulary:
        return TunisVocabulary(self.theatre, self._words, view)

    def read_sheet(self, view: TunisView, text: str, side: str) -> Reading:
        from tunisgui.systems.tunis.order_sheet import OrderSheet

        if side not in SIDES:
            return super().read_sheet(view, text, side)
        return OrderSheet(self.theatre, view, self.vocabulary(view), side).read(text)

    def random_command(self, view: TunisView, rng: Random) -> object | None:
        from tunisgui.systems.tunis.random_play import random_command

        return random_command(self.theatre, view, rng)

    def bench(self) -> "TunisBench":
        from tunisgui.systems.tunis.computer.bench import TunisBench

        return TunisBench(self)

    @classmethod
    def drafting(cls) -> "TunisDrafting":
        from tunisgui.systems.tunis.drafting import TunisDrafting

        return TunisDrafting()

    def timely(self, view: TunisView, form: Form) -> bool:
        return dispatch.timely(self.theatre, form.command, view.step)

    def settings(self) -> list[Setting]:
        return setup.settings(self.theatre)

    def rebuilt(self) -> list[str]:
        tables = [name for table, name in REBUILT_TABLES.items() if self.theatre.is_rebuilt(table)]
        return [*self.scenario.rebuilt, *tables]

    def summary(self) -> str:
        theatre = self.theatre
        return (
            f"{count(len(theatre.boxes), 'box', 'boxes')}, {count(len(theatre.roads), 'road')}, "
            f"{count(len(self.scenario.unit), 'unit')}"
        )


SYSTEM = Tunis
