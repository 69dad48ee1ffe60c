"""What a game system supplies. The journal, the window and the command line use nothing else."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from pkgutil import resolve_name
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.grammar import Form, Grammar, Suggestion
from tunisgui.engine.report import PUBLIC, STAFF, CommandContext
from tunisgui.engine.roles import Role
from tunisgui.engine.rulebook import BaseState, CompiledT, Rulebook, StateT, as_offered
from tunisgui.engine.text import listing
from tunisgui.engine.value import Command
from tunisgui.engine.view import View, ViewT
from tunisgui.engine.vocabulary import Vocabulary
from tunisgui.presentation.controls import Paste, Prompt, Setting
from tunisgui.presentation.picture import (
    Side,
)
from tunisgui.presentation.presenter import Presenter
from tunisgui.scenario.model import Scenario

if TYPE_CHECKING:
    import networkx

    from tunisgui.engine.reading import Reading
    from tunisgui.presentation.posts import Post
    from tunisgui.scenario.editing.support import EditorSupport
    from tunisgui.scenario.importing.layouts import CommandSheet
    from tunisgui.systems.base.computer import ComputerPlayers

ScenarioT = TypeVar("ScenarioT", bound=Scenario)


class System(ABC, Generic[ScenarioT, CompiledT, StateT, ViewT]):
    """A game's rules, bound to one scenario. States are values: `apply` never alters one."""

    name: ClassVar[str]
    scenario_model: ClassVar[type[Scenario]]
    state_model: ClassVar[type[BaseState]]
    grammar: ClassVar[Grammar]
    rules: Rulebook[CompiledT, StateT, Any]
    # Classes inside the system's folder, such as "ai.players:Players". They are imported only when
    # asked for, to keep them out of the start.
    editor_support: ClassVar[str]
    computer_players: ClassVar[str] = ""
    # Commands that come by the hundred, and after which every name is still known.
    sheet_commands: ClassVar[tuple[type[Command], ...]] = ()
    # Whether a side's view holds a position that can be played on, in a copy sent by post.
    has_side_copies: ClassVar[bool] = False
    help_pages: ClassVar[tuple[str, ...]] = ()  # besides the one named for it
    why_rebuilt: ClassVar[str] = (
        "Reconstructed, because the originals are not in the text that we have"
    )
    limits: ClassVar[Mapping[str, int]] = {}  # most rows in each of the scenario's tables

    compiled: CompiledT  # what the rules need of the scenario
    sides: tuple[Side, ...]
    presenter: Presenter[ViewT]
    file_notes: tuple[str, ...] = ()  # what was guessed in reading the scenario's file

    def __init__(self, scenario: ScenarioT) -> None:
        self.scenario = scenario

    @property
    def audiences(self) -> tuple[str, ...]:
        return (STAFF, *(side.id for side in self.sides), PUBLIC)

    @property
    def audience_names(self) -> dict[str, str]:
        names = {side.id: side.name for side in self.sides}
        return {who: names.get(who, who.capitalize()) for who in self.audiences}

    @abstractmethod
    def start(self) -> StateT: ...

    def apply(self, state: StateT, command: Command, context: CommandContext) -> StateT:
        """The state after `command`, or a `CommandError`."""
        if context.by != STAFF and not self.may_give(
            context.by, form := self.grammar.form_of(command)
        ):
            raise IllegalError(
                "The public only watches."
                if context.by == PUBLIC
                else f'Only staff give "{form.usage}".'
            )
        return self.rules.apply(self.compiled, state, command, context)

    @abstractmethod
    def view(self, state: StateT, audience: str) -> ViewT: ...

    def position(self, view: ViewT) -> StateT:
        """A state with only what the view holds, in a game that `has_side_copies`."""
        raise NotImplementedError

    def scenario_for(self, side: str) -> ScenarioT:
        """Without whatever it tells of the enemy's secrets."""
        return self.scenario

    def view_for(self, role: Role, view_of: Callable[[str], ViewT]) -> ViewT:
        """A referee's or a commander's view is copied in from the audiences' views."""
        return view_of(role.audience)

    def authority(self, role: Role, view: ViewT, command: Command) -> str:
        """The audience in whose name a referee or a commander may give a command."""
        raise IllegalError("This seat only watches.")

    @abstractmethod
    def step(self, view: ViewT) -> str:
        """The step of the turn, as the rulebook names it."""

    def stage(self, view: ViewT) -> str:
        """Where in its turn the game stands. A request that was meant for another is refused."""
        return self.step(view)

    @abstractmethod
    def turn(self, state: StateT) -> str:
        """The turn's label. The journal keeps a whole state whenever it changes."""

    @abstractmethod
    def prompt(self, view: ViewT) -> Prompt: ...

    def phone_prompt(self, view: ViewT, prompt: Prompt) -> Prompt:
        from tunisgui.presentation.posts import by_touch

        return prompt._replace(text=by_touch(prompt.text))

    def posts(self, view_of: Callable[[str], ViewT]) -> Sequence[Post]:
        """The seats besides the staff's and the public's."""
        from tunisgui.presentation.posts import Post

        prompts = ((side, self.prompt(view_of(side.id))) for side in self.sides)
        return [
            Post(Role.of(side.id), f"{side.name}: High Command", asked.title, bool(asked.actions))
            for side, asked in prompts
        ]

    @abstractmethod
    def vocabulary(self, view: ViewT) -> Vocabulary:
        """The names this audience can use in commands."""

    @abstractmethod
    def random_command(self, view: ViewT, rng: Random) -> Command | None:
        """A legal command for the view's audience; for staff, None only when the game is over."""

    def computer(self) -> ComputerPlayers[StateT, ViewT, object] | None:
        return self._part(self.computer_players)(self) if self.computer_players else None

    @classmethod
    def support(cls) -> EditorSupport:
        support: EditorSupport = cls._part(cls.editor_support)()
        return support

    @classmethod
    def _part(cls, name: str) -> Any:
        return resolve_name(f"{cls.__module__.rpartition('.')[0]}.{name}")

    def timely(self, view: ViewT, form: Form) -> bool:
        """Whether completion should offer the form now."""
        return self.rules.timely(form.command, self.step(view))

    def may_give(self, audience: str, form: Form) -> bool:
        return audience == STAFF or (audience != PUBLIC and not form.staff_only)

    def options(self, view: ViewT, partial: str) -> list[Suggestion]:
        """Ways to carry on a half-typed command."""
        forms = [
            as_offered(form, view.audience)
            for form in self.grammar.forms
            if self.may_give(view.audience, form) and self.timely(view, form)
        ]
        return self.grammar.complete(partial, self.vocabulary(view), forms)

    def read_sheet(self, view: ViewT, text: str, side: str) -> Reading:
        """What each line of a side's order sheet means. Here, they are plain commands."""
        from tunisgui.engine.reading import read_each_line

        vocabulary = self.vocabulary(view)

        def read(line: str) -> tuple[str, str | None]:
            if not (line := self.grammar.uncommented(line)):
                return "Left out: a comment.", None
            return self.grammar.explain(self.grammar.parse(line, vocabulary)), line

        return read_each_line(text, read)

    def sheet(self, view: ViewT, name: str) -> CommandSheet:
        """How to read the spreadsheet that an `ImportSheet` button asks for."""
        raise KeyError(name)

    def graph(self) -> networkx.Graph[str]:
        """The places and what joins them. A map with no places gives an empty graph."""
        from tunisgui.systems.base.graph import road_graph

        return road_graph({}, {})

    def read_paste(self, view: ViewT, paste: Paste, text: str) -> Reading:
        return self.read_sheet(view, text, paste.by or view.audience)

    def settings(self) -> Sequence[Setting]:
        return ()

    def help_text(self, page: str) -> str:
        """A help page's Markdown, made true of this scenario."""
        return page

    def rebuilt(self) -> Sequence[str]:
        """The parts of the scenario that stand in for originals that we lack."""
        return self.scenario.rebuilt

    def rebuilt_note(self) -> str:
        return f"{self.why_rebuilt}: {listing(self.rebuilt())}." if self.rebuilt() else ""

    def summary(self) -> str:
        """The scenario's size in a few words."""
        return f"{len(self.presenter.base_map.places)} places"


# As the host and its clients see one: they hand its states and views back, and never look inside.
AnySystem = System[Scenario, object, BaseState, View]
