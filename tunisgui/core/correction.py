"""Correcting an earlier command of this turn, and replaying what followed it."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from tunisgui.core.dice import TypedDieError
from tunisgui.core.errors import CommandError, IllegalError
from tunisgui.core.journal import Journal, step_report
from tunisgui.core.record import Step
from tunisgui.core.report import STAFF
from tunisgui.core.system import View


class Outcome(NamedTuple):
    """What becomes of one later command."""

    command: str
    was: str
    now: str
    fits: bool


class Correction(NamedTuple):
    steps: list[Step]
    head: int
    state: Any
    outcomes: list[Outcome]  # only those that differ
    based_on: int


def plan(journal: Journal, step_id: int, text: str) -> Correction:
    """Work out the new line of play, changing nothing. Empty `text` strikes the command out.

    Dice are keyed and typed ones are in the commands, so every roll is kept.
    """
    line = journal.line()
    index = next(n for n, step in enumerate(line) if step.id == step_id)
    wrong = line[index]
    if wrong.parent is None or wrong.turn != journal.system.turn(journal.state):
        raise IllegalError(
            "Only this turn's commands can be corrected. For an earlier one, "
            "mend the present with an override, or rewind."
        )
    replay = _Replay(journal, wrong.parent, line[index:])
    outcomes = []
    for old in line[index:]:
        replay.joining &= old.joined
        command = journal.system.grammar.uncommented(text) if old is wrong else old.command
        by = STAFF if old is wrong else old.by
        if not command:
            outcomes.append(Outcome(old.command, step_report(old), "Struck out.", True))
            continue
        try:
            step = replay.give(command, by)
        except CommandError as error:
            if old is wrong:
                raise
            outcomes.append(Outcome(command, step_report(old), str(error), False))
            continue
        if (now := step_report(step)) != (was := step_report(old)):
            outcomes.append(Outcome(command, was, now, True))
    replay.finish()
    return Correction(replay.steps, replay.head, replay.state, outcomes, line[-1].id)


class _Replay:
    """A new line of play, on which battles that were given tables keep them, and their people."""

    def __init__(self, journal: Journal, head: int, old: list[Step]) -> None:
        self._journal, self._system = journal, journal.system
        self.head, self.state = head, journal.state_at(head)
        self.steps: list[Step] = []
        self.joining = False  # whether one undo takes back the next step with the last
        self._hall: View | None = None  # the old line, just as its tables were given out
        if self._system.chart.clock_note and not self._seated(self.state):
            seated = (self._seated(journal.state_at(step.id)) for step in old)
            self._hall = next(filter(None, seated), None)
        self._last_hall = self._hall and self._seated(journal.state)

    def give(self, command: str, by: str) -> Step:
        step, after = self._rehearse(command, by)
        if self._hall and self._seated(after):
            self._keep_all(
                self._hall, lambda: self._system.view(self._rehearse(command, by)[1], STAFF)
            )
            self._hall, (step, after) = None, self._rehearse(command, by)
        self._take(step, after)
        return step

    def finish(self) -> None:
        """A spare referee may have drifted, or the new line stopped short, as at a roll-off."""
        if hall := self._last_hall or self._hall:
            self._keep_all(hall, lambda: self._system.view(self.state, STAFF))

    def _seated(self, state: Any) -> View | None:
        view: View = self._system.view(state, STAFF)
        return view if self._system.chart.sittings(view) else None

    def _keep_all(self, then: View, now: Callable[[], View]) -> None:
        """Keeping one seat can displace another, so this looks again until none has moved."""
        tried: list[object] = []
        while more := [c for c in self._system.chart.reseating(then, now()) if c not in tried]:
            tried += more
            for command in more:
                with suppress(CommandError):  # the correction took that table or person away
                    self._take(*self._rehearse(self._system.grammar.spell(command), STAFF))

    def _rehearse(self, command: str, by: str) -> tuple[Step, Any]:
        try:
            return self._journal.rehearse(self.state, self.head, len(self.steps), command, by)
        except TypedDieError:  # a format 1 campaign may hold a die that a side typed
            return self._rehearse(command, STAFF)

    def _take(self, step: Step, state: Any) -> None:
        self.steps.append(step._replace(joined=self.joining))
        self.head, self.state, self.joining = step.id, state, True


def apply(journal: Journal, correction: Correction) -> None:
    """The old line of play stays in the file."""
    if journal.line()[-1].id != correction.based_on:
        raise IllegalError("The game has moved on since that was worked out. Look at it again.")
    journal.branch(correction.steps, correction.head, correction.state)
