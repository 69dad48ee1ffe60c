"""What a command did, line by line, and who may hear of it."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, Self

from tunisgui.engine.dice import Dice

STAFF = "staff"
PUBLIC = "public"

Tone = Literal["plain", "headline", "warning", "override"]
_PREFIX = {"warning": "Warning: ", "override": "Staff override: "}


class Line(NamedTuple):
    text: str
    rule: str = ""
    tone: Tone = "plain"
    to: tuple[str, ...] | None = None  # None is everyone

    def reaches(self, audience: str) -> bool:
        return self.to is None or audience in self.to

    def __str__(self) -> str:
        return _PREFIX.get(self.tone, "") + self.text + (f" ({self.rule})" if self.rule else "")


class Report(str):
    """The text that one audience reads, which also keeps its `lines`."""

    lines: tuple[Line, ...]

    @classmethod
    def of(cls, lines: Iterable[Line], audience: str) -> Self:
        # Who else heard a line could itself be a secret.
        heard = tuple(line._replace(to=None) for line in lines if line.reaches(audience))
        report = cls("\n".join(map(str, heard)))
        report.lines = heard
        return report


class LogEntry(NamedTuple):
    """One command in an audience's log."""

    turn: str
    report: Report


class CommandContext:
    """What a rule needs while it carries out one command: who gave it, dice, and the report."""

    def __init__(self, by: str, seed: int, quiet: bool = False, in_place: bool = False) -> None:
        self.by = by
        self.quiet = quiet  # nobody will read the report, so a rule may skip composing it
        self.in_place = in_place  # nobody keeps the state, even if the command is refused
        self.dice = Dice(seed, may_type=by == STAFF)
        self.lines: list[Line] = []
        self._reported = 0  # how many of the rolls

    def say(
        self, text: str, rule: str = "", tone: Tone = "plain", to: tuple[str, ...] | None = None
    ) -> None:
        """Report to everyone, or to exactly the audiences in `to`.

        The first line after a roll reports it, so that line says if the die was typed.
        """
        if self.quiet:
            return
        rolls, self._reported = self.dice.rolls[self._reported :], len(self.dice.rolls)
        if typed := sum(roll.typed for roll in rolls):
            text += " Typed die." if typed == 1 else " Typed dice."
        self.lines.append(Line(text, rule, tone, to))

    def tell(self, side: str, text: str, rule: str = "", tone: Tone = "plain") -> None:
        """Report to one side and to staff."""
        self.say(text, rule, tone, (STAFF, side))
