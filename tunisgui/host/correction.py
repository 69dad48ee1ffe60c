"""Correcting a command of this turn or the last, and replaying what followed it."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from tunisgui.engine.dice import TypedDieError
from tunisgui.engine.errors import CommandError, IllegalError
from tunisgui.engine.report import STAFF, Line, Report
from tunisgui.engine.rulebook import BaseState
from tunisgui.engine.value import Command
from tunisgui.engine.view import View
from tunisgui.host.host import Host
from tunisgui.host.journal import Journal, Marks
from tunisgui.storage.record import Step

_MOVED_ON = "The game has moved on since that was worked out. Look at it again."


class Replayed(NamedTuple):
    """What becomes of one later command."""

    command: str
    was: str
    now: str
    fits: bool


class Correction(NamedTuple):
    journal: Journal
    outcomes: list[Replayed]  # only those that differ
    based_on: Journal


def open_turns(journal: Journal) -> list[str]:
    """The turns whose commands can be corrected: this one, and the one before."""
    return list(dict.fromkeys([*(step.turn for step in journal.line()), journal.turn]))[-2:]


def plan(host: Host, step_id: int, text: str) -> Correction:
    """Work out the new line of play, changing nothing. Empty `text` strikes the command out.

    Dice are keyed and typed ones are in the commands, so every roll is kept.
    """
    line = (journal := host.journal).line()
    if (index := next((n for n, step in enumerate(line) if step.id == step_id), None)) is None:
        raise IllegalError(_MOVED_ON)
    wrong = line[index]
    if wrong.parent is None or wrong.turn not in open_turns(journal):
        raise IllegalError(
            "Only this turn's and the last turn's commands can be corrected. For an earlier one, "
            "mend the present with an override, or rewind."
        )
    replay = _Replay(journal, wrong.parent, line[index:])
    outcomes = []
    for old in line[index:]:
        replay.joining &= old.joined
        was = journal.heard([old], STAFF)
        command = journal.system.grammar.uncommented(text) if old is wrong else old.command
        by = STAFF if old is wrong else old.by
        if not command:
            outcomes.append(Replayed(old.command, was, "Struck out.", True))
            continue
        try:
            step = replay.give(command, by, old)
        except CommandError as error:
            if old is wrong:
                raise
            outcomes.append(Replayed(command, was, str(error), False))
            continue
        if (now := journal.heard([step], STAFF)) != was:
            outcomes.append(Replayed(command, was, now, True))
    replay.finish()
    return Correction(replay.journal, outcomes, journal)


class _Replay:
    """A new line of play, on which battles that were given tables keep them, and their people."""

    def __init__(self, journal: Journal, head: int, old: list[Step]) -> None:
        self.journal, self._system = journal.at(head).without_redo(), journal.system
        self.joining = False  # whether one undo takes back the next step with the last
        self._turn = journal.turn
        self._halls: dict[str, View] = {}  # each turn of the old line, as its tables were given out
        for step in old if self._system.presenter.clock_note else ():
            if step.turn not in self._halls and (hall := self._seated(journal.state_at(step.id))):
                self._halls[step.turn] = hall
        if self._seated(self.journal.state):
            self._halls.pop(self.journal.turn, None)
        self._last_hall = self._seated(journal.state) if self._turn in self._halls else None

    def give(self, command: str, by: str, old: Step) -> Step:
        after = self._given(command, by, old)
        if after.turn in self._halls and self._seated(after.state):
            hall = self._halls.pop(after.turn)
            self._keep_all(hall, lambda: self._given(command, by).view(STAFF))
            after = self._given(command, by, old)
        self.journal, self.joining = after, True
        return after.last

    def finish(self) -> None:
        """A spare referee may have drifted, or the new line stopped short, as at a roll-off."""
        hall = self._last_hall or self._halls.get(self._turn)
        if hall and self.journal.turn == self._turn:
            self._keep_all(hall, lambda: self.journal.view(STAFF))

    def _seated(self, state: BaseState) -> View | None:
        view: View = self._system.view(state, STAFF)
        return view if self._system.presenter.sittings(view) else None

    def _keep_all(self, then: View, now: Callable[[], View]) -> None:
        """Keeping one seat can displace another, so this looks again until none has moved."""
        tried: list[Command] = []
        while more := [c for c in self._system.presenter.reseating(then, now()) if c not in tried]:
            tried += more
            for command in more:
                with suppress(CommandError):  # the correction took that table or person away
                    self.journal = self._given(self._system.grammar.spell(command), STAFF)
                    self.joining = True

    def _given(self, line: str, by: str, old: Step | None = None) -> Journal:
        marks = Marks(old.origin, self.joining, old.automatic) if old else Marks("", self.joining)
        try:
            return self.journal.give(self.journal.parse(line, by), by, marks)
        except TypedDieError:  # a format 1 campaign may hold a die that a side typed
            return self._given(line, STAFF, old)


def apply(host: Host, correction: Correction) -> Report:
    """The old line of play stays in the file."""

    def correct(now: Journal) -> tuple[Journal, Report]:
        then, new = correction.based_on.record, correction.journal.record
        if (now.record.head, len(now.record.steps)) != (then.head, len(then.steps)):
            raise IllegalError(_MOVED_ON)
        corrected = now.replace(steps=new.steps).at(new.head).without_redo()
        return corrected, Report.of([Line("Corrected.")], STAFF)

    return host.change(correct)


def rewind(host: Host, step_id: int) -> Report:
    """Undo back to just before a step. Redo leads forward again."""

    def go_back(now: Journal) -> tuple[Journal, Report]:
        if (step := next((each for each in now.back() if each.id == step_id), None)) is None:
            raise IllegalError(_MOVED_ON)
        said = Line(f"Rewound to before: {step.command}")
        return now.at(step.parent or 0), Report.of([said], STAFF)

    return host.change(go_back)
