"""Forms that any client can draw. A client sends what is typed, and is told what it means."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from tunisgui.engine.errors import CommandError
from tunisgui.engine.grammar import Form, Part
from tunisgui.engine.reading import Reading
from tunisgui.engine.value import Command
from tunisgui.engine.vocabulary import Counted, Measure, Names, Number, Vocabulary
from tunisgui.presentation.controls import (
    ANY_COMMAND,
    OVERRIDES,
    Action,
    Ask,
    Blanks,
    Intent,
    Open,
    Paste,
)

Typed = Mapping[str, str]  # only the fields that a person has changed
TICKED = "yes"


class Field(NamedTuple):
    """A `choice` takes one of its choices, and a `name` only suggests them."""

    key: str
    kind: Literal["text", "lines", "name", "choice", "dial", "count", "die", "tick"]
    name: str  # in full, to be read out
    label: str = ""
    value: str = ""
    hint: str = ""
    most: int = 0
    choices: tuple[tuple[str, str], ...] = ()  # each value, and its words


class Group(NamedTuple):
    fields: tuple[Field, ...]
    title: str = ""  # with one, its fields lie side by side as a line of a slip
    note: str = ""
    heading: str = ""


class InputForm(NamedTuple):
    title: str
    groups: tuple[Group, ...] = ()
    commands: Sequence[Command | str] = ()  # what it gives, as it is filled in now
    text: str = ""
    problem: str = ""  # why it cannot be given as it is
    wrong: str = ""  # the field at fault
    first: str = ""  # the field to start in
    button: str = "OK"
    actions: Sequence[Action] = ()  # beside that button
    by: str = ""  # the side in whose name staff give it
    paste: Paste | None = None  # to open instead, when many lines have been pasted into it
    instead_of: Intent | None = None  # the banner's command that it replaces once typed in
    pinned: Open | None = None  # what to ask for from now on, so that it stays on its subject
    keeps: bool = False  # whether typing is kept when the form is put away
    meanings: tuple[tuple[str, str], ...] = ()  # each line typed, and what it will do

    @property
    def fields(self) -> list[Field]:
        return [field for group in self.groups for field in group.fields]


NO_SUCH_FORM = InputForm("", problem="There is no such form.")


def filled(fields: Sequence[Field], typed: Typed) -> tuple[Field, ...]:
    return tuple(f._replace(value=typed[f.key]) if f.key in typed else f for f in fields)


def number(field: Field) -> int:
    return int(field.value) if field.value.isdecimal() and len(field.value) < 10 else 0


def ask_form(ask: Ask, typed: Typed) -> InputForm:
    dials = [
        Field(
            name,
            "dial",
            name,
            f"{name.replace('-ammo', ' ammo')} (up to {most})",
            str(start),
            most=most,
        )
        for name, most, start in ask.dials
    ]
    fields = filled(dials or [Field("words", "text", ask.question)], typed)
    answer = ", ".join(f"{number(f)} {f.key}" for f in fields) if dials else fields[0].value
    title = ask.line.capitalize().partition(" ")[0]
    return InputForm(title, (Group(fields),), [f"{ask.line} {answer}"], ask.question)


def paste_form(paste: Paste, typed: Typed, read: Callable[[str], Reading]) -> InputForm:
    [sheet] = filled([Field("sheet", "lines", paste.title, value=paste.text)], typed)
    reading = read(sheet.value)
    return InputForm(
        paste.title,
        (Group((sheet,)),),
        reading.results,
        paste.hint,
        " ".join(reading.faults[:3]),
        button="Give them",
        by=paste.by,
        meanings=tuple((item.text, item.said) for item in reading.items),
    )


def command_form(
    blanks: Blanks,
    offered: Sequence[Form],
    vocabulary: Vocabulary,
    typed: Typed,
    chosen: Sequence[str],
) -> InputForm:
    """`offered` has the timely forms first. `chosen` are selected names, which fill blanks."""
    text = ""
    if blanks.command == ANY_COMMAND:
        title, forms = "Command", list(offered)
    elif blanks.command == OVERRIDES:
        title, text = (
            "Staff override",
            "An override follows no rule. It is logged, and can be undone.",
        )
        forms = [each for verb in ("override", "note") for each in offered if each.verb == verb]
    else:
        forms = [each for each in offered if each.command.__name__ == blanks.command]
        title = forms[0].verb.capitalize() if forms else ""
    if not forms:
        return InputForm(title, problem="This seat cannot give that command.")
    form = next((each for each in forms if each.pattern == typed.get("what")), forms[0])
    choices = tuple((each.pattern, each.help) for each in forms)
    fields = [Field("what", "choice", title, value=form.pattern, choices=choices)]
    if len(forms) == 1:
        fields, text = [], form.help
    given, optional, problem = dict(blanks.given), False, ""
    try:
        for part in form.parts:
            optional |= part.optional
            if part.field:
                field = _blank(part, vocabulary, optional, chosen)
                fields.append(field._replace(value=given.get(part.field) or field.value))
    except CommandError as error:
        problem = str(error)
    shown = filled(fields, typed)
    line = form.spell(defaultdict(str, {field.key: field.value.strip() for field in shown}))
    first = next((field.key for field in shown if field.key not in given), "")
    text = "\n".join(filter(None, (blanks.note, text)))
    return InputForm(title, (Group(shown),), [line], text, problem, first=first)


def _blank(part: Part, vocabulary: Vocabulary, optional: bool, chosen: Sequence[str]) -> Field:
    kind, name = vocabulary[part.kind], part.field.replace("_", " ")
    field = Field(part.field, "text", name, name.capitalize())
    if isinstance(kind, Names):
        choices = [("", "")] if optional else []
        choices += kind.offered.items()
        fitting = [] if optional else [each for each in chosen if each and kind.exact(each)]
        usual = ", ".join(fitting if part.many else fitting[:1]) or next(iter(choices), ("",))[0]
        return field._replace(kind="name", value=usual, choices=tuple(choices))
    hints = []
    if isinstance(kind, Number | Measure):
        hints.append(f"{kind.low:g} to {kind.high:g}")
    if isinstance(kind, Counted):
        hints.append(f"such as 2 {next(iter(kind.names.offered))}")
    if optional:
        hints.append("may be left empty")
    return field._replace(hint="; ".join(hints))
