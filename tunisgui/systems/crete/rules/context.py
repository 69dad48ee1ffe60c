"""What every rule works with."""

from collections.abc import Iterable
from itertools import count as counting
from typing import Any

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.report import STAFF, CommandContext
from tunisgui.engine.rulebook import BaseRuleContext, Rulebook
from tunisgui.engine.text import count, fold
from tunisgui.engine.value import Command
from tunisgui.systems.crete.model.compiled import CompiledScenario
from tunisgui.systems.crete.model.state import MARKS, STEPS, Aircraft, Event, Mark, Stand, State

IN_PLAY = ("command", "table")
ALLOWED = " The referee allows it."
UNFINISHED = ("setup", *IN_PLAY)


class ForbiddenError(IllegalError):
    """A refusal that the referee may overrule."""


class RuleContext(BaseRuleContext[State]):
    def __init__(self, compiled: CompiledScenario, state: State, context: CommandContext) -> None:
        super().__init__(state, context, state.turn)
        self.compiled, self.ground, self.clock = compiled, compiled.ground, compiled.clock
        self.tables, self.charts = compiled.tables, compiled.charts
        self.typed: list[int] = []
        self.overruled = False

    def forbid(self, reason: str, rule: str, secret_of: str = "") -> None:
        """Refuse, unless the referee has overruled the rules. Then it is only logged."""
        if not self.overruled:
            raise ForbiddenError(reason, rule)
        to = (STAFF, secret_of) if secret_of else None
        self.say(reason + ALLOWED, rule, "override", to)

    def check_free(self, stand: Stand, secret_of: str = "") -> None:
        """That it may do something besides fire."""
        self.check_unmarked(stand, "unsteady", "trapped", secret_of=secret_of)
        if stand.pin:
            self.forbid(f"{stand.id} cannot do that while it is pinned.", "C4", secret_of)

    def acted(self, stand: Stand) -> None:
        """It has done something where it stands, so its move so far can no longer be corrected."""
        self.attempt(f"acted {stand.id}")

    def die(self, purpose: str, *subject: object, sides: int = 10) -> int:
        """The next real die that was typed, or else one of the app's."""
        typed = self.typed.pop(0) if self.typed else None
        if typed is not None and typed > sides:
            raise IllegalError(f"The {purpose} die is a D{sides}, and cannot show {typed}.")
        return self.roll(purpose, *subject, typed=typed, sides=sides)

    def attempt(self, what: str) -> int:
        """Counts one more try this turn."""
        self.state.tries[what] = self.state.tries.get(what, 0) + 1
        return self.state.tries[what]

    def once(self, what: str, refusal: str, rule: str) -> None:
        if self.attempt(what) > 1:
            raise IllegalError(refusal, rule)

    def headline(self, text: str, rule: str) -> None:
        self.state.events += (Event(self.state.turn, text),)
        self.say(text, rule, "headline")

    def stand(self, name: str) -> Stand:
        """One that is on the table, and the giver's own."""
        stand = self.state.stands[name]
        self.check_side(stand.side, name)
        if stand.at is None:
            why = "has been eliminated" if stand.eliminated else "is not on the table yet"
            raise IllegalError(f"{name} {why}.", "C1")
        return stand

    def stands(self, names: Iterable[str]) -> list[Stand]:
        return [self.stand(name) for name in dict.fromkeys(names)]

    def alter(self, stand: Stand, **changes: Any) -> Stand:
        altered = self.state.stands[stand.id] = self.state.stands[stand.id].replace(**changes)
        return altered

    def mark(self, stand: Stand, *add: Mark, clear: Iterable[str] = ()) -> None:
        marks = {*self.state.stands[stand.id].marks, *add} - set(clear)
        self.alter(stand, marks=tuple(sorted(marks)))

    def check_unmarked(self, stand: Stand, *marks: Mark, secret_of: str = "") -> None:
        for mark in marks:
            if mark in stand.marks:
                why, rule = MARKS[mark]
                self.forbid(f"{stand.id} {why}.", rule, secret_of)

    def lose(self, stand: Stand) -> None:
        self.alter(stand, at=None, start=None, via=(), plan=None, eliminated=True, pin=0, marks=())

    def alter_aircraft(self, plane: Aircraft, **changes: Any) -> None:
        self.state.aircraft[plane.id] = self.state.aircraft[plane.id].replace(**changes)

    def new_id(self, prefix: str) -> str:
        """Each prefix is used for one kind of thing, so a gap betrays no secret of another."""
        state = self.state
        tables = (
            state.stands,
            state.aircraft,
            state.hidden,
            state.airlifts,
            state.caches,
            state.works,
        )
        taken = {fold(name) for table in tables for name in table}
        return next(f"{prefix}{n}" for n in counting(1) if fold(f"{prefix}{n}") not in taken)


RULES = Rulebook(RuleContext, STEPS, "C2")


@RULES.wrap
def _with_typed_dice(ctx: RuleContext, command: Command) -> None:
    typed = getattr(command, "dice", ())
    ctx.typed = list(typed)
    RULES.carry_out(ctx, command)
    if ctx.typed:
        needed = count(len(typed) - len(ctx.typed), "die", "dice")
        raise IllegalError(f"That needs {needed}, not {len(typed)}.")
