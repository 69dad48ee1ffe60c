"""What the rules of every system are written with: a draft of the state, and a table of rules."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from functools import cache
from typing import Any, Generic, Self, TypeVar, cast, get_origin

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.grammar import Form
from tunisgui.engine.report import STAFF, CommandContext
from tunisgui.engine.value import Command


@dataclass(kw_only=True, repr=False, match_args=False)
class BaseState:
    """A state. Rules alter a `draft` of it, so everything inside its dicts must be immutable."""

    shakes: int = 0  # deliberate re-rolls, part of every die's key
    notes: tuple[str, ...] = ()  # for staff alone

    def draft(self) -> Self:
        draft = object.__new__(type(self))
        draft.__dict__ = values = vars(self).copy()
        for name in _dicts(cast(Any, type(self))):
            values[name] = values[name].copy()
        return draft


@cache
def _dicts(state: Any) -> list[str]:
    return [each.name for each in fields(state) if get_origin(each.type) is dict]


StateT = TypeVar("StateT", bound=BaseState)


class BaseRuleContext(Generic[StateT]):
    """One command being carried out on a draft of the state."""

    turn_word = "Turn"

    def __init__(self, state: StateT, context: CommandContext, turn: object) -> None:
        """`turn` is its number, or whatever else sets its dice apart from other turns'."""
        self.state, self.turn = state.draft(), turn
        self.by, self.quiet, self.dice = context.by, context.quiet, context.dice
        self.say, self.tell = context.say, context.tell

    def roll(self, purpose: str, *subject: object, typed: int | None = None, sides: int = 6) -> int:
        key = (self.turn, purpose, *subject, self.state.shakes)
        return self.dice.roll(*key, sides=sides, typed=typed)

    def check_side(self, side: str, what: str) -> None:
        if self.by not in (STAFF, side):
            raise IllegalError(f"{what} is for the other side.")


class Note(Command):
    text: str


class Reroll(Command):
    pass


def note(ctx: BaseRuleContext[Any], command: Note) -> None:
    ctx.state.notes += (f"{ctx.turn_word} {ctx.turn}: {command.text}",)
    ctx.say(f"Note: {command.text}", to=(STAFF,))


def reroll(ctx: BaseRuleContext[Any], _: Reroll) -> None:
    ctx.state.shakes += 1
    ctx.say("The dice are shaken: every roll from here is a new one.", tone="override")


STAFF_FORMS = (
    Form(
        "override reroll", Reroll, "Shake the app's dice, so that an undone roll can differ", True
    ),
    Form("note {text:TEXT}", Note, "Write in the staff's log", True),
)

_REAL_DICE = re.compile(r" \[[a-z ]*\{\w+:(DIE|PERCENTILE).*")


def as_offered(form: Form, audience: str) -> Form:
    """A side's form ends before its real dice, which only staff type."""
    if audience == STAFF or form.staff_only:
        return form
    return replace(form, pattern=_REAL_DICE.sub("", form.pattern))


Rule = TypeVar("Rule", bound=Callable[[Any, Any], None])


class Rulebook:
    """Which function carries out each command, and at which steps of a turn."""

    def __init__(self, steps: Mapping[str, str], rule: str) -> None:
        """`steps` says what goes on in each; `rule` is the one that orders them."""
        self._steps, self._rule = steps, rule
        self._rules: dict[type, tuple[Callable[[Any, Any], None], tuple[str, ...]]] = {
            Note: (note, ()),
            Reroll: (reroll, ()),
        }

    def rule(self, command: type, *steps: str) -> Callable[[Rule], Rule]:
        """With no steps, the command may be given at any."""

        def enter(function: Rule) -> Rule:
            self._rules[command] = function, steps
            return function

        return enter

    def timely(self, command: type, step: str) -> bool:
        steps = self._rules[command][1]
        return not steps or step in steps

    def check_step(self, command: type, step: str) -> None:
        if not self.timely(command, step):
            when = " or ".join(self._steps[each] for each in self._rules[command][1])
            raise IllegalError(
                f"That belongs to {when}. Now it is {self._steps[step]}.", self._rule
            )

    def carry_out(self, ctx: BaseRuleContext[Any], command: object, step: str) -> None:
        self.check_step(type(command), step)
        self._rules[type(command)][0](ctx, command)
