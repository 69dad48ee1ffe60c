"""What a game system supplies. The journal, the window and the command line use nothing else."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeVar

from pydantic import BaseModel

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.grammar import Form, Grammar, Suggestion
from tunisgui.engine.reading import Reading, read_each_line
from tunisgui.engine.report import PUBLIC, STAFF, CommandContext
from tunisgui.engine.roles import Role
from tunisgui.engine.rulebook import as_offered
from tunisgui.engine.text import listing
from tunisgui.engine.vocabulary import Vocabulary
from tunisgui.presentation.controls import Action, Page, Section
from tunisgui.presentation.paper import Block, Paper
from tunisgui.presentation.picture import (
    Badge,
    BaseMap,
    Card,
    Grab,
    Listing,
    Picture,
    Preview,
    Rung,
    Side,
    Sitting,
)
from tunisgui.scenario.model import Scenario

if TYPE_CHECKING:
    from tunisgui.scenario.editing.support import EditorSupport
    from tunisgui.systems.base.computer import ComputerPlayers


class View(BaseModel, frozen=True, defer_build=True):
    """All that one audience may know."""

    audience: str


ScenarioT = TypeVar("ScenarioT", bound=Scenario)
StateT = TypeVar("StateT")
ViewT = TypeVar("ViewT", bound=View)


class Prompt(NamedTuple):
    """What to do now. The first action is the usual one."""

    title: str
    text: str
    actions: tuple[Action, ...] = ()
    panel: str = ""
    focus: str = ""  # the place in question
    final: bool = False  # the game is over


class Setting(NamedTuple):
    """A choice made when a campaign starts. `key` is in the scenario's `settings` table."""

    key: str
    label: str
    choices: tuple[tuple[object, str], ...]
    value: object


class Presenter(ABC, Generic[ViewT]):
    """How a system's views look, and what dragging means. It sees views only, never the state."""

    base_map: BaseMap
    overlays: tuple[str, ...] = ()  # their titles
    pages: tuple[Page, ...] = ()
    clock_note = ""  # what the Clocks dock says with no sitting; with none, there is no such dock

    @abstractmethod
    def picture(self, view: ViewT) -> Picture: ...

    @abstractmethod
    def reach(self, view: ViewT, grab: Grab) -> Mapping[str, str]:
        """The places to light up for a drag, each with a very short tag."""

    @abstractmethod
    def preview(self, view: ViewT, grab: Grab, place: str) -> Preview: ...

    @abstractmethod
    def counter_card(self, view: ViewT, counter: str) -> Card: ...

    def overlaid(self, picture: Picture, view: ViewT, overlay: str) -> Picture:
        return picture

    def place_card(self, view: ViewT, place: str) -> Card:
        return Card(place)

    def actions(self, view: ViewT, counters: Sequence[str]) -> Sequence[Action]:
        """What selected counters can do besides being dragged."""
        return ()

    @abstractmethod
    def strip(self, view: ViewT) -> Sequence[Badge]: ...

    def pages_for(self, view: ViewT) -> Sequence[Page]:
        return self.pages

    def sections(self, view: ViewT, page: str) -> Sequence[Section]:
        return ()

    def ladder(self, view: ViewT) -> Sequence[Rung]:
        return ()

    def listings(self, view: ViewT) -> Sequence[Listing]:
        """The projector's pages besides the map. The titles must not change in play."""
        return ()

    def sittings(self, view: ViewT) -> Sequence[Sitting]:
        """The battles now on tables, each of which gets a clock."""
        return ()

    def reseating(self, then: ViewT, now: ViewT) -> Sequence[object]:
        """Staff commands that, given before tables are allotted, keep the seating of `then`."""
        return ()

    def timetable(self, view: ViewT) -> Sequence[str]:
        return ()

    def papers(self, view: ViewT) -> Sequence[Paper]:
        """This audience's sheets, besides the map and the rulings."""
        return ()

    def rulings(self) -> Sequence[Block]:
        return ()

    def summing_up(self, final: ViewT) -> Sequence[Block]:
        """The first page of the after-action report."""
        return list(self.situation(final))

    def chronicle(self, then: ViewT, final: ViewT) -> Sequence[Block]:
        """What that report says of the turn that ended at `then`."""
        return list(self.situation(then))

    def situation(self, view: ViewT) -> Sequence[str]:
        """The position in plain text, for the command line."""
        return [f"{badge.label}: {badge.value}" for badge in self.strip(view)]


class System(ABC, Generic[ScenarioT, StateT, ViewT]):
    """A game's rules, bound to one scenario. States are values: `apply` never alters one."""

    name: ClassVar[str]
    scenario_model: ClassVar[type[Scenario]]
    state_model: ClassVar[type]
    grammar: ClassVar[Grammar]
    # Commands that come by the hundred, and after which every name is still known.
    sheet_commands: ClassVar[tuple[type, ...]] = ()
    help_pages: ClassVar[tuple[str, ...]] = ()  # besides the one named for it
    why_rebuilt: ClassVar[str] = "Reconstructed, because the originals are lost"
    limits: ClassVar[Mapping[str, int]] = {}  # most rows in each of the scenario's tables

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

    def apply(self, state: StateT, command: object, context: CommandContext) -> StateT:
        """The state after `command`, or a `CommandError`."""
        if context.by != STAFF and not self.may_give(
            context.by, form := self.grammar.form_of(command)
        ):
            raise IllegalError(
                "The public only watches."
                if context.by == PUBLIC
                else f'Only staff give "{form.usage}".'
            )
        return self.carry_out(state, command, context)

    @abstractmethod
    def carry_out(self, state: StateT, command: Any, context: CommandContext) -> StateT: ...

    @abstractmethod
    def view(self, state: StateT, audience: str) -> ViewT: ...

    def view_for(self, role: Role, view_of: Callable[[str], ViewT]) -> ViewT:
        """A referee's or a commander's view is copied in from the audiences' views."""
        return view_of(role.audience)

    def authority(self, role: Role, view: ViewT, command: object) -> str:
        """The audience in whose name a referee or a commander may give a command."""
        raise IllegalError("This seat only watches.")

    @abstractmethod
    def step(self, view: ViewT) -> str:
        """Where in its turn the game stands. A request that was meant for another is refused."""

    @abstractmethod
    def turn(self, state: StateT) -> str:
        """The turn's label. The journal keeps a whole state whenever it changes."""

    @abstractmethod
    def prompt(self, view: ViewT) -> Prompt: ...

    @abstractmethod
    def vocabulary(self, view: ViewT) -> Vocabulary:
        """The names this audience can use in commands."""

    @abstractmethod
    def random_command(self, view: ViewT, rng: Random) -> object | None:
        """A legal command for the view's audience; for staff, None only when the game is over."""

    def computer(self) -> "ComputerPlayers[StateT] | None":
        """Its computer players, if it has any. Import them here, to keep them out of the start."""
        return None

    @classmethod
    def has_computer(cls) -> bool:
        return cls.computer is not System.computer

    @classmethod
    @abstractmethod
    def support(cls) -> "EditorSupport":
        """Its part of the editor, imported here for the same reason."""

    def timely(self, view: ViewT, form: Form) -> bool:
        """Whether completion should offer the form now."""
        return True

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

    def read_orders(self, view: ViewT, text: str) -> list[str]:
        """The commands that an order sheet means. A `CommandError` names its first bad line."""
        return self.read_sheet(view, text, view.audience).commands()

    def read_sheet(self, view: ViewT, text: str, side: str) -> Reading:
        """What each line of a side's order sheet means. Here, they are plain commands."""
        vocabulary = self.vocabulary(view)

        def read(line: str) -> tuple[str, str | None]:
            if not (line := self.grammar.uncommented(line)):
                return "Left out: a comment.", None
            return self.grammar.explain(self.grammar.parse(line, vocabulary)), line

        return read_each_line(text, read)

    def settings(self) -> Sequence[Setting]:
        return ()

    def rebuilt(self) -> Sequence[str]:
        """The parts of the scenario that stand in for lost originals."""
        return self.scenario.rebuilt

    def rebuilt_note(self) -> str:
        return f"{self.why_rebuilt}: {listing(self.rebuilt())}." if self.rebuilt() else ""

    def summary(self) -> str:
        """The scenario's size in a few words."""
        return f"{len(self.presenter.base_map.places)} places"


AnySystem = System[Any, Any, Any]
