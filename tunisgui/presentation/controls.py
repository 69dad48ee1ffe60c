"""Buttons and panels, described without any widget. All text in them is plain."""

from collections.abc import Callable, Iterable, Mapping, Sequence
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

    command: type
    given: Mapping[str, object] | None = None


class Paste(NamedTuple):
    """A box for many commands at once."""

    title: str
    hint: str


class ImportSheet(NamedTuple):
    """A spreadsheet to be read as commands. `name` is one that the system's `sheet` knows."""

    title: str
    verb: str
    name: str


class Copy(NamedTuple):
    """Text for the clipboard."""

    text: str


REQUESTS = (Ask, Fill, Paste, ImportSheet, Copy)


class Question(NamedTuple):
    """Put to a person before a button's command is given. A typed command is never questioned."""

    title: str
    text: str  # what is missing, from the asker's own view, and what going on would do
    yes: str
    keys_only: bool = False  # a click on the button says clearly enough what is meant


class Action(NamedTuple):
    """A button: it gives a command or one of the `REQUESTS`, or opens a menu of further actions."""

    label: str
    command: object = None
    menu: tuple["Action", ...] = ()
    question: Question | None = None


def menu(label: str, actions: Iterable[Action]) -> list[Action]:
    """An empty menu is no button."""
    items = tuple(actions)
    return [Action(label, menu=items)] if items else []


def spelled(controls: T, spell: Callable[[object], str]) -> T:
    """The same controls, with each typed command turned into its text."""
    if isinstance(controls, Command):
        return cast(T, spell(controls))
    if not isinstance(controls, list | tuple):
        return controls
    parts = (spelled(part, spell) for part in controls)
    return cast(T, getattr(controls, "_make", type(controls))(parts))


def decided_by(who: str, actions: Iterable[Action]) -> tuple[Action, ...]:
    """Choices that staff enter for a side. The key for the next step asks before the first."""
    items = tuple(actions)
    if not items or items[0].menu or isinstance(items[0].command, REQUESTS):
        return items
    text = f"This is for the {who} to decide. Go on only if it is what they chose."
    question = Question(f"{items[0].label}?", text, "They chose it", keys_only=True)
    return (items[0]._replace(question=question), *items[1:])


def unmoved(who: str) -> Question:
    text = f"The {who} have moved nothing. Going on ends their movement for this turn."
    return Question("End movement with no moves?", text, "End movement")


def no_attacks(who: str) -> Question:
    text = f"The {who} could attack, but have named no attack. Going on gives up the chance."
    return Question("Make no attacks?", text, "No attacks")


class Row(NamedTuple):
    text: str
    detail: str = ""
    actions: Sequence[Action] = ()
    tone: Literal["", "strong", "muted", "warning", "danger"] = ""
    place: str = ""  # a click on the row shows it on the map


class Section(NamedTuple):
    title: str
    rows: Sequence[Row] = ()
    actions: Sequence[Action] = ()
    tray: tuple[str, str] | None = None  # a side, and the name of one of its trays


class Page(NamedTuple):
    """A dock that the window builds from a chart's sections."""

    key: str  # what prompts and badges call it
    title: str
    leads: bool = True  # whether it sits in the upper group, with the steps of a turn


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
