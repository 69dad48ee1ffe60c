"""Correcting an earlier command of this turn, and replaying what followed it."""

from typing import Any, NamedTuple

from tunisgui.core.errors import CommandError, IllegalError
from tunisgui.core.journal import Journal, step_report
from tunisgui.core.record import Step
from tunisgui.core.report import STAFF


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
    head, state = wrong.parent, journal.state_at(wrong.parent)
    steps: list[Step] = []
    outcomes = []
    for old in line[index:]:
        command = journal.system.grammar.uncommented(text) if old is wrong else old.command
        by = STAFF if old is wrong else old.by
        if not command:
            outcomes.append(Outcome(old.command, step_report(old), "Struck out.", True))
            continue
        try:
            step, state = journal.rehearse(state, head, len(steps), command, by)
        except CommandError as error:
            if old is wrong:
                raise
            outcomes.append(Outcome(command, step_report(old), str(error), False))
            continue
        steps.append(step)
        head = step.id
        if (now := step_report(step)) != (was := step_report(old)):
            outcomes.append(Outcome(command, was, now, True))
    return Correction(steps, head, state, outcomes, line[-1].id)


def apply(journal: Journal, correction: Correction) -> None:
    """The old line of play stays in the file."""
    if journal.line()[-1].id != correction.based_on:
        raise IllegalError("The game has moved on since that was worked out. Look at it again.")
    journal.branch(correction.steps, correction.head, correction.state)
