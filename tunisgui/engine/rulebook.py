"""What the rules of every system are written with: a draft of the state, and a table of rules."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from functools import cache
from typing import Any, Generic, NamedTuple, Self, TypeVar, cast, get_origin

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.grammar import Form
from tunisgui.engine.report import PUBLIC, STAFF, CommandContext, Line
from tunisgui.engine.value import Command


@dataclass(kw_only=True, repr=False, match_args=False)
class BaseState:
    """A state. Rules alter a `draft` of it, so everything inside its dicts must be immutable."""

    shakes: int = 0  # deliberate re-rolls, part of every die's key
    notes: tuple[str, ...] = ()  # for staff alone

    def draft(self) -> Self:
        draft = object.__new__(type(self))
        draft.__dict__ = values = {**vars(self)}
        for name in _dicts(cast(Any, type(self))):
            values[name] = values[name].copy()
        return draft


@cache
def _dicts(state: Any) -> list[str]:
    return [each.name for each in fields(state) if get_origin(each.type) is dict]


CompiledT = TypeVar("CompiledT")
StateT = TypeVar("StateT", bound=BaseState)


class BaseRuleContext(Generic[StateT]):
    """One command being carried out on a draft of the state."""

    turn_word = "Turn"

    def __init__(self, state: StateT, context: CommandContext, turn: object) -> None:
        """`turn` is its number, or whatever else sets its dice apart from other turns'."""
        self.state, self.turn = state if context.in_place else state.draft(), turn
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


def note(ctx: BaseRuleContext[StateT], command: Note) -> None:
    ctx.state.notes += (f"{ctx.turn_word} {ctx.turn}: {command.text}",)
    ctx.say(f"Note: {command.text}", to=(STAFF,))


def reroll(ctx: BaseRuleContext[StateT], _: Reroll) -> None:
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


class When(NamedTuple):
    """The steps at which a command may be given, with a reason of its own to refuse it."""

    steps: tuple[str, ...] = ()  # none means any
    reason: str = ""
    rule: str = ""


ContextT = TypeVar("ContextT", bound=BaseRuleContext[Any])
CommandT = TypeVar("CommandT", bound=Command)
Rule = Callable[[ContextT, CommandT], None]


class Rulebook(Generic[CompiledT, StateT, ContextT]):
    """Which function carries out each command, and at which steps of a turn."""

    def __init__(
        self,
        context: Callable[[CompiledT, StateT, CommandContext], ContextT],
        steps: Mapping[str, str],
        rule: str,
    ) -> None:
        """`context` takes the compiled scenario and the state. `rule` orders the `steps`.

        `steps` has words for each: what goes on in it, or what comes next if rules give reasons.
        """
        self._context, self._steps, self._rule = context, steps, rule
        self._rules: dict[type[Command], tuple[Rule[ContextT, Any], When]] = {
            Note: (note, When()),
            Reroll: (reroll, When()),
        }
        self._around: Rule[ContextT, Command] = self.carry_out

    def rule(
        self, command: type[CommandT], *steps: str, when: When | None = None
    ) -> Callable[[Rule[ContextT, CommandT]], Rule[ContextT, CommandT]]:
        def enter(function: Rule[ContextT, CommandT]) -> Rule[ContextT, CommandT]:
            self._rules[command] = function, when or When(steps)
            return function

        return enter

    def steps_of(self, command: type[Command]) -> tuple[str, ...]:
        return self._rules[command][1].steps

    def timely(self, command: type[Command], step: str) -> bool:
        steps = self.steps_of(command)
        return not steps or step in steps

    def check_step(self, command: type[Command], step: str) -> None:
        if self.timely(command, step):
            return
        when = self._rules[command][1]
        if when.reason:
            raise IllegalError(f"{when.reason} {self._steps[step]}", when.rule or self._rule)
        belongs = " or ".join(self._steps[each] for each in when.steps)
        raise IllegalError(f"That belongs to {belongs}. Now it is {self._steps[step]}.", self._rule)

    def carry_out(self, ctx: ContextT, command: Command) -> None:
        """One rule, as part of a command that is already being carried out."""
        rule, when = self._rules[type(command)]
        if ctx.state.step not in when.steps:
            self.check_step(type(command), ctx.state.step)
        rule(ctx, command)

    def apply(
        self, compiled: CompiledT, state: StateT, command: Command, context: CommandContext
    ) -> StateT:
        ctx = self._context(compiled, state, context)
        self._around(ctx, command)
        after: StateT = ctx.state
        return after

    def wrap(self, function: Rule[ContextT, Command]) -> None:
        """Decorates what every command goes through. It must call `carry_out`."""
        self._around = function


class Rehearsal(Generic[CompiledT, StateT]):
    """Tries commands on a copy of what one audience knows, so that no button is dead."""

    def __init__(
        self, rules: Rulebook[CompiledT, StateT, Any], compiled: CompiledT, state: StateT, by: str
    ) -> None:
        self._rules, self._compiled, self._state, self._by = rules, compiled, state, by

    def rehearse(self, command: Command) -> list[Line]:
        """What the rules would say, with other dice. A refusal is raised."""
        if self._by == PUBLIC:
            raise IllegalError("The public only watches.")
        context = CommandContext(self._by, seed=0)
        self._rules.apply(self._compiled, self._state, command, context)
        return context.lines

    def allows(self, command: Command) -> bool:
        try:
            self.rehearse(command)
        except IllegalError:
            return False
        return True
