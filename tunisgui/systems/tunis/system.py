"""The Race for Tunis, as the host sees it."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from types import MappingProxyType
from typing import TYPE_CHECKING

from tunisgui.engine.grammar import Form
from tunisgui.engine.report import STAFF
from tunisgui.engine.roles import Role
from tunisgui.engine.text import count
from tunisgui.engine.value import Command
from tunisgui.engine.vocabulary import Vocabulary
from tunisgui.presentation.controls import Paste, Prompt, Setting
from tunisgui.scenario.model import MAX_LINKS, MAX_PLACES, MAX_UNITS
from tunisgui.scenario.sides import SIDES
from tunisgui.systems.base.system import System
from tunisgui.systems.tunis.language import commands as c
from tunisgui.systems.tunis.language.grammar import GRAMMAR
from tunisgui.systems.tunis.language.vocabulary import TunisVocabulary, fixed_words
from tunisgui.systems.tunis.model import setup
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.scenario import TunisScenario
from tunisgui.systems.tunis.model.state import State
from tunisgui.systems.tunis.model.tables import REBUILT_TABLES
from tunisgui.systems.tunis.model.view import TunisView
from tunisgui.systems.tunis.presentation import prompts
from tunisgui.systems.tunis.presentation.presenter import TunisPresenter
from tunisgui.systems.tunis.rules import day, upkeep
from tunisgui.systems.tunis.rules.context import RULES
from tunisgui.systems.tunis.views.secrets import Viewer

if TYPE_CHECKING:
    import networkx

    from tunisgui.engine.reading import Reading
    from tunisgui.presentation.posts import Post
    from tunisgui.scenario.importing.layouts import CommandSheet


class Tunis(System[TunisScenario, CompiledScenario, State, TunisView]):
    name = "tunis"
    scenario_model = TunisScenario
    state_model = State
    grammar = GRAMMAR
    rules = RULES
    editor_support = "editor.support:TunisEditorSupport"
    computer_players = "ai.players:TunisPlayers"
    limits = MappingProxyType(
        {"box": MAX_PLACES, "road": MAX_LINKS, "unit": MAX_UNITS, "squadron": MAX_UNITS}
    )

    sheet_commands = (c.OrderTo, c.Hold, c.Enter, c.Drop, c.Land, c.Wait, c.Fly, c.Join)
    help_pages = ("first-campaign", "convention")
    presenter: TunisPresenter

    def __init__(self, scenario: TunisScenario) -> None:
        super().__init__(scenario)
        self.compiled = compiled = CompiledScenario(scenario)
        self.sides = scenario.sides.drawn()
        self.presenter = TunisPresenter(compiled)
        self._words = fixed_words(compiled)

    def start(self) -> State:
        return day.opening(self.compiled)

    def view(self, state: State, audience: str) -> TunisView:
        return Viewer(self.compiled, state, audience).view()

    def view_for(self, role: Role, view_of: Callable[[str], TunisView]) -> TunisView:
        if role.kind not in ("referee", "commander"):
            return super().view_for(role, view_of)
        from tunisgui.systems.tunis.views import roles

        return roles.view_for(role, view_of)

    def authority(self, role: Role, view: TunisView, command: Command) -> str:
        from tunisgui.systems.tunis.views import roles

        return roles.authority(view, command)

    def turn(self, state: State) -> str:
        return f"Day {state.day}"

    def step(self, view: TunisView) -> str:
        return view.step

    def stage(self, view: TunisView) -> str:
        return f"{view.step} {view.phase}"

    def prompt(self, view: TunisView) -> Prompt:
        if type(view) is TunisView:
            return prompts.prompt(self.compiled, view)
        from tunisgui.systems.tunis.presentation.pages import index

        return index.role_prompt(self.compiled, view)

    def phone_prompt(self, view: TunisView, prompt: Prompt) -> Prompt:
        from tunisgui.systems.tunis.presentation import posts

        return super().phone_prompt(view, posts.phone_prompt(view, prompt))

    def posts(self, view_of: Callable[[str], TunisView]) -> list[Post]:
        from tunisgui.systems.tunis.presentation import posts

        return list(posts.posts(self.compiled, view_of(STAFF)))

    def vocabulary(self, view: TunisView) -> Vocabulary:
        return TunisVocabulary(self.compiled, self._words, view)

    def read_sheet(self, view: TunisView, text: str, side: str) -> Reading:
        from tunisgui.systems.tunis.language.order_sheet import OrderSheet

        if side not in SIDES:
            return super().read_sheet(view, text, side)
        return OrderSheet(self.compiled, view, self.vocabulary(view), side).read(text)

    def read_paste(self, view: TunisView, paste: Paste, text: str) -> Reading:
        if paste.kind:
            from tunisgui.systems.tunis.presentation.pages import hall

            return hall.jottings(self.compiled, paste.kind[-1]).read(text)
        return super().read_paste(view, paste, text)

    def sheet(self, view: TunisView, name: str) -> CommandSheet:
        from tunisgui.systems.tunis.language.roster_sheet import as_sheet

        return as_sheet(self.compiled)

    def random_command(self, view: TunisView, rng: Random) -> Command | None:
        from tunisgui.systems.tunis.ai.random_play import random_command

        return random_command(self.compiled, view, rng)

    def timely(self, view: TunisView, form: Form) -> bool:
        return upkeep.timely(self.compiled, form.command, view.step)

    def settings(self) -> list[Setting]:
        return setup.settings(self.compiled)

    def help_text(self, page: str) -> str:
        from tunisgui.systems.tunis.presentation.rules_text import filled

        return filled(self.compiled, page)

    def rebuilt(self) -> list[str]:
        tables = [name for table, name in REBUILT_TABLES.items() if self.compiled.is_rebuilt(table)]
        return [*self.scenario.rebuilt, *tables]

    def graph(self) -> networkx.Graph[str]:
        from tunisgui.systems.base.graph import road_graph

        # With lanes left out, an entry may not be where the scenario prints it (T3).
        entries = self.compiled.entries
        boxes = {
            name: box.model_copy(update={"entry": entries.get(name)}).model_dump(mode="json")
            for name, box in self.compiled.boxes.items()
        }
        return road_graph(boxes, self.compiled.roads)

    def summary(self) -> str:
        compiled = self.compiled
        return (
            f"{count(len(compiled.boxes), 'box', 'boxes')}, {count(len(compiled.roads), 'road')}, "
            f"{count(len(self.scenario.unit), 'unit')}"
        )


SYSTEM = Tunis
