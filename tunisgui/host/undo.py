"""Undo and redo when several people play at once: each takes back only what is their own.

Steps that were given together, and all that the computer did about them, go back together.
"""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from tunisgui.engine.errors import CommandError, IllegalError
from tunisgui.engine.report import STAFF, Line, Report
from tunisgui.engine.text import count, quoted
from tunisgui.host.journal import Journal, Marks, lines_of
from tunisgui.storage.record import Step

_NOT_A_SIDES = (
    "There is nothing to undo: a side takes back only its own unrevealed orders, "
    "and only until staff move the game on."
)


class Actor(NamedTuple):
    audience: str
    origin: str = ""  # none for the laptop and for scripts
    umpire: bool = False  # it may take back any audience's commands, as staff may


class Undo:
    def __init__(self) -> None:
        # What was taken out of the middle of the line, by who may redo it and what they had heard.
        self._taken_out: dict[tuple[Actor, int], Sequence[Step]] = {}

    def next_undo(self, journal: Journal, actor: Actor) -> str | None:
        return _named(steps) if (steps := _undoable(journal, actor)) else None

    def next_redo(self, journal: Journal, actor: Actor) -> str | None:
        steps = self._waiting(journal, actor) or _redoable(journal, actor)
        return _named(steps) if steps else None

    def undo(self, journal: Journal, actor: Actor) -> tuple[Journal, Report]:
        if not (steps := _undoable(journal, actor)):
            raise IllegalError("There is nothing to undo." if actor.umpire else _NOT_A_SIDES)
        later = list(takewhile(lambda step: step.id != steps[-1].id, journal.back()))[::-1]
        after = journal.at(steps[0].parent or 0)
        if later or not actor.umpire:
            after = after.without_redo()
            for step in later:
                after = _again(after, step, actor)
            self._taken_out[actor, _heard(after, actor)] = steps
        return after, Report.of([Line(f"Undone: {_named(steps)}")], actor.audience)

    def redo(self, journal: Journal, actor: Actor) -> tuple[Journal, Report]:
        if steps := self._waiting(journal, actor):
            given = []
            for step in steps:
                journal = _give(journal, step)
                given.append(journal.last)
            return journal, journal.heard(given, actor.audience)
        if not (steps := _redoable(journal, actor)):
            raise IllegalError("There is nothing to redo.")
        lines = [line for step in steps for line in lines_of(step)]
        title = Line(f"Redone: {_named(steps)}")
        return journal.at(steps[-1].id), Report.of([title, *lines], actor.audience)

    def _waiting(self, journal: Journal, actor: Actor) -> Sequence[Step]:
        """Only something that the actor hears of may end the chance, or its end would be news."""
        return self._taken_out.get((actor, _heard(journal, actor)), ()) if self._taken_out else ()


def _heard(journal: Journal, actor: Actor) -> int:
    return hash(tuple(journal.log(actor.audience)))


def _named(steps: Sequence[Step]) -> str:
    """The computer's steps are its secrets, so they are never named."""
    first, *more = [step.command for step in steps if not step.automatic] or ["the computer's turn"]
    return first + (f", and {count(len(more), 'more command')}" if more else "")


def _undoable(journal: Journal, actor: Actor) -> list[Step]:
    if actor.umpire:
        own = (step for step in journal.back() if step.origin == actor.origin)
        return _group(journal, next(own, None))
    # Steps that the side never heard of are passed over, or a refusal would betray them.
    heard = (step for step in journal.back() if journal.entry(step, actor.audience).report)
    steps = _group(journal, next(heard, None))
    others = set(journal.system.audiences) - {STAFF, actor.audience}
    secret = not any(journal.heard(steps, other) for other in others)
    return steps if secret and all(s.by == actor.audience and s.dice == "[]" for s in steps) else []


def _group(journal: Journal, member: Step | None) -> list[Step]:
    """The steps of the present line that were given together with one of them."""
    if member is None:
        return []
    after = list(takewhile(lambda step: step.id != member.id, journal.back()))[::-1]
    steps = []
    for step in journal.record.back_from(member.id):
        if step.parent is None:  # the opening position, and so the computer's first moves
            return []
        steps.append(step)
        if not step.joined:
            break
    return [*reversed(steps), *_joined(after)]


def _redoable(journal: Journal, actor: Actor) -> list[Step]:
    ahead = journal.ahead() if actor.umpire else []
    return (
        [ahead[0], *_joined(ahead[1:])] if ahead and actor.origin in ("", ahead[0].origin) else []
    )


def _joined(steps: Iterable[Step]) -> Iterable[Step]:
    return takewhile(lambda step: step.joined, steps)


def _give(journal: Journal, old: Step) -> Journal:
    marks = Marks(old.origin, old.joined, old.automatic)
    return journal.give(journal.parse(old.command, old.by), old.by, marks)


def _again(journal: Journal, old: Step, actor: Actor) -> Journal:
    """Somebody else's later command must come out just as it did."""
    try:
        after = _give(journal, old)
    except CommandError:
        after = None
    if actor.audience == STAFF:
        if after is None or after.last.report != old.report:
            raise IllegalError(
                f"{quoted(old.command)} has been given since, from another seat, and stands in "
                "the way. Use Staff › Correct or rewind."
            )
        return after
    if after is None:
        raise IllegalError("That can no longer be undone. Ask the staff.")
    # A sweeping command would now catch the unit just freed, so repeat only what it did.
    return journal.repeating(old) if after.entry(after.last, actor.audience).report else after
