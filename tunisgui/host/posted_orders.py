"""Orders that travel as text. A heading says whose they are, and for which step of which turn."""

import hashlib
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from tunisgui.engine.errors import CommandError
from tunisgui.engine.reading import Reading, read_each_line, typed_lines
from tunisgui.engine.report import PUBLIC, STAFF, CommandContext
from tunisgui.engine.text import quoted
from tunisgui.host.journal import Journal

END = "# End of orders"
# A forum may take the # for markup, and drop it.
_HEADING = re.compile(
    r"[#\s]*orders from (\w+), ([0-9a-f]{6})-(\d{1,9})-([0-9a-f]{4})\b:?(.*)", re.I
)
_END = re.compile(r"[#\s]*end of orders\W*$", re.I)
_QUOTING = re.compile(r"^(\s*>)+|^\s*```\w*\s*$|\[/?(code|quote)(=[^][]{0,80})?]", re.I)


class Heading(NamedTuple):
    """Made from what its side knows, and from nothing else."""

    side: str
    stage: str  # a digest of the scenario's title, the turn and the step
    given: int  # the side's commands so far
    position: str  # a digest of the public's view
    when: str

    def __str__(self) -> str:
        return f"# Orders from {self.side}, {self.stage}-{self.given}-{self.position}: {self.when}"


def heading_now(journal: Journal, side: str) -> Heading:
    system, view = journal.system, journal.view(side)
    return Heading(
        side,
        _digest(f"{system.scenario.title}/{journal.turn}/{system.stage(view)}")[:6],
        sum(step.by == side for step in journal.back()),
        _digest(journal.view(PUBLIC).model_dump_json())[:4],
        f"{journal.turn}, {system.step(view)}",
    )


def as_sheet(heading: object, orders: Iterable[str]) -> list[str]:
    return [str(heading), *orders, END]


def sender(text: str) -> str:
    """The side that a heading names, if the text has one."""
    return next((heading.side for heading in _headings(_unquoted(text)).values()), "")


def read_orders(journal: Journal, text: str, side: str) -> Reading:
    """With a heading, only the lines from there to the end mark count, and only at its step."""
    if not (headings := _headings(lines := _unquoted(text))):
        return _read(journal, text, side)
    (start, heading), *others = headings.items()
    if others:
        return Reading(troubles=[f"That is {len(headings)} order sheets. Take one at a time."])
    if trouble := _objection(journal, heading, side):
        return Reading(troubles=[trouble])
    end = next((n for n in range(start, len(lines)) if _END.match(lines[n])), len(lines))
    # Blank lines keep the numbers of the rest.
    reading = _read(journal, "\n" * (start + 1) + "\n".join(lines[start + 1 : end]), side)
    sender = next(each.the for each in journal.system.sides if each.id == side)
    notes = [f"From {sender}, for {quoted(heading.when)}."]
    if end == len(lines):
        notes.append(f'The line "{END}" is missing, so the sheet may have been cut short.')
    if heading.position != heading_now(journal, side).position:
        notes.append("The position has changed since this sheet was sent out. Check each order.")
    if any(line.strip() for line in (*lines[:start], *lines[end + 1 :])):
        notes.append("The text before the heading and after the end is left out.")
    return reading._replace(notes=[*notes, *reading.notes])


def _objection(journal: Journal, heading: Heading, side: str) -> str:
    names = {each.id: each.the for each in journal.system.sides}
    if heading.side not in names:
        return f"The heading names {quoted(heading.side)}, which is not a side."
    if heading.side != side:
        return f"These are the orders of {names[heading.side]}, and nobody else may give them."
    now = heading_now(journal, side)
    if heading.stage != now.stage:
        if heading.when == now.when:
            return "These orders are for another game, or for the other side's part of this turn."
        return (
            f"These orders are for {quoted(heading.when)}, but it is now {quoted(now.when)}. "
            "Send a new turn pack or copy."
        )
    if heading.given < now.given:
        return (
            f"Orders have come from {names[side]} since this sheet was sent, so these may have "
            "been taken already. Send a new one, or take out the heading to give them all the same."
        )
    return ""


def _read(journal: Journal, text: str, side: str) -> Reading:
    """Where a side's view can be played on, each line is read in the position that it will meet."""
    system, view = journal.system, journal.view(side)
    if side in (STAFF, PUBLIC) or not system.has_side_copies:
        return system.read_sheet(view, text, side)
    state = system.position(view)

    def read(text: str) -> tuple[str, str | None]:
        nonlocal state, view
        if not (line := system.grammar.uncommented(text)):
            return "Left out: a comment.", None
        command = system.grammar.parse(line, system.vocabulary(view))
        context, told = CommandContext(side, seed=0), ""
        with suppress(CommandError):  # it is for the real game to refuse
            state = system.apply(state, command, context)
            view = system.view(state, side)
            if not context.dice.rolls:
                told = " ".join(each.text for each in context.lines if each.reaches(side))
        return told or system.grammar.explain(command), line

    return read_each_line(text, read)


def _unquoted(text: str) -> list[str]:
    return [_QUOTING.sub("", line) for line in typed_lines(text)]


def _headings(lines: Iterable[str]) -> dict[int, Heading]:
    """By the index of its line."""
    return {
        index: Heading(m[1].lower(), m[2].lower(), int(m[3]), m[4].lower(), m[5].strip())
        for index, line in enumerate(lines)
        if (m := _HEADING.match(line))
    }


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=3).hexdigest()
