"""Buttons and what they ask for, described without any widget. All text in them is plain."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Literal, NamedTuple, TypeVar, cast

from tunisgui.engine.value import Command

T = TypeVar("T")


class Dial(NamedTuple):
    name: str
    most: int
    start: int = 0


class Ask(NamedTuple):
    """A command that needs a question first. The answer, amounts or else text, ends `line`."""

    question: str
    line: str
    dials: tuple[Dial, ...] = ()


class Fill(NamedTuple):
    """A command that needs a form first, made from its grammar. `given` fills some fields."""

    command: type[Command]
    given: Mapping[str, object] | None = None
    note: str = ""  # to be read before it is given


class Blanks(NamedTuple):
    """A `Fill` as a snapshot has it, in text. `ANY_COMMAND` and `OVERRIDES` give a choice."""

    command: str
    given: tuple[tuple[str, str], ...] = ()
    note: str = ""


ANY_COMMAND, OVERRIDES = "any", "overrides"


class Open(NamedTuple):
    """One of a game's own forms. An umpire who plays a side fills in some `as_staff`."""

    name: str
    about: tuple[str, ...] = ()
    as_staff: bool = False


class Paste(NamedTuple):
    """A box for many commands at once. Staff may give them `by` a side."""

    title: str
    hint: str
    kind: tuple[str, ...] = ()  # what the lines are, if not an order sheet
    by: str = ""
    text: str = ""


class ImportSheet(NamedTuple):
    """A spreadsheet to be read as commands. `name` is one that the system's `sheet` knows."""

    title: str
    verb: str
    name: str


class Copy(NamedTuple):
    """Text for the clipboard."""

    text: str


class Export(NamedTuple):
    """Rows to save as a spreadsheet."""

    name: str
    rows: tuple[tuple[str, ...], ...]


class Select(NamedTuple):
    """Look at counters or a place, as a click on the map would."""

    place: str = ""
    counters: tuple[str, ...] = ()


class Toggle(NamedTuple):
    overlay: str


class Show(NamedTuple):
    page: str


FormRequest = Ask | Blanks | Open
Request = Ask | Fill | Blanks | Open | Paste | Copy | ImportSheet | Export | Select | Toggle | Show
# What a button or a drop gives: a command, its text, or something to be asked first.
Intent = Command | str | Request


class Question(NamedTuple):
    """Put to a person before a button's command is given. A typed command is never questioned."""

    title: str
    text: str  # what is missing, from the asker's own view, and what going on would do
    yes: str
    keys_only: bool = False  # a click on the button says clearly enough what is meant


class Action(NamedTuple):
    """A button: it gives a command or a `Request`, or opens a menu of further actions."""

    label: str
    command: Intent | None = None
    menu: tuple["Action", ...] = ()
    question: Question | None = None
    style: Literal["", "primary", "row", "tight"] = ""  # a tight one shows its glyph alone
    glyph: str = ""
    key: str = ""  # that presses it, while its panel has the keyboard


class Shortcut(NamedTuple):
    """An item of the window's menus."""

    action: Action
    keys: str
    menu: str = "&Edit"


def menu(label: str, actions: Iterable[Action]) -> list[Action]:
    """An empty menu is no button."""
    items = tuple(actions)
    return [Action(label, menu=items)] if items else []


def as_command(intent: Intent | None) -> Command:
    """For a button or a drop that is known to give a typed command."""
    if not isinstance(intent, Command):
        raise TypeError(f"{intent!r} is not a typed command")
    return intent


def commands_in(actions: Iterable[Action]) -> Iterator[Command]:
    """The typed commands of buttons, and of their menus."""
    for action in actions:
        yield from commands_in(action.menu)
        if isinstance(action.command, Command):
            yield action.command


_PLAIN = frozenset({str, int, bool, type(None)})


def spelled(controls: T, spell: Callable[[Command], str]) -> T:
    """The same controls, with each typed command turned into its text."""
    if isinstance(controls, Command):
        return cast(T, spell(controls))
    if isinstance(controls, Fill):
        given = ((key, _as_typed(value)) for key, value in (controls.given or {}).items())
        return cast(T, Blanks(controls.command.__name__, tuple(given), controls.note))
    if not isinstance(controls, list | tuple):
        return controls
    parts = [part if type(part) in _PLAIN else spelled(part, spell) for part in controls]
    return cast(T, getattr(controls, "_make", type(controls))(parts))


def _as_typed(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(str, value))
    return "" if value is None else str(value)


def decided_by(who: str, actions: Iterable[Action]) -> tuple[Action, ...]:
    """Choices that staff enter for a side. The key for the next step asks before the first."""
    items = tuple(actions)
    if not items or items[0].menu or isinstance(items[0].command, Request):
        return items
    text = f"{who}: this is that side's decision. Go on only if it is what they chose."
    question = Question(f"{items[0].label}?", text, "They chose it", keys_only=True)
    return (items[0]._replace(question=question), *items[1:])


def unmoved(who: str) -> Question:
    text = f"{who}: nothing has moved. Going on ends their movement for this turn."
    return Question("End movement with no moves?", text, "End movement")


def no_attacks(who: str) -> Question:
    text = f"{who}: an attack is possible, but none is named. Going on gives up the chance."
    return Question("Make no attacks?", text, "No attacks")


class Focus(NamedTuple):
    """What a person is looking at."""

    counters: tuple[str, ...] = ()
    places: tuple[str, ...] = ()  # the likeliest first
    overlays: tuple[str, ...] = ()
    umpire: bool = False  # whether they also do what staff would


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
