"""What a list or a paste will do, line by line, before anything is given."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from tunisgui.engine.errors import CommandError, UnreadableError
from tunisgui.engine.text import count, listing

MAX_LINES = 2_000
_WORDLESS = re.compile(r"[\s,;|:=_–—-]*|\s*```\w*\s*")  # an empty row, a ruled line or a code fence


class Item(NamedTuple):
    """One row or line. With neither a result nor a fault it is left out, as `meaning` says."""

    where: str  # such as: line 4
    text: str
    meaning: str = ""
    result: Any = None  # a command's text, or a table's row
    faults: tuple[CommandError, ...] = ()

    @property
    def said(self) -> str:
        return " ".join(map(str, self.faults)) or self.meaning

    @property
    def place(self) -> str:
        return self.where[:1].upper() + self.where[1:]


class Reading(NamedTuple):
    items: Sequence[Item] = ()
    notes: Sequence[str] = ()  # what was left out or assumed
    troubles: Sequence[str] = ()  # the faults of the whole, such as a missing column

    @property
    def results(self) -> list[Any]:
        return [item.result for item in self.items if item.result is not None]

    @property
    def faults(self) -> list[str]:
        """Alike faults make one line."""
        places: dict[str, list[str]] = {}
        for item in self.items:
            for fault in item.faults:
                places.setdefault(str(fault), []).append(item.where)
        return [
            *self.troubles,
            *(f"{listing(rows, most=4)}: {why}" for why, rows in places.items()),
        ]

    @property
    def ready(self) -> bool:
        return bool(self.results) and not self.faults

    def findings(self, noun: str) -> list[str]:
        faults = [fault[:1].upper() + fault[1:] for fault in self.faults]
        summary = f"{count(len(self.results), noun)} read."
        if faults:
            summary = f"{count(len(faults), 'fault')} to mend first. Nothing is taken until then."
        return [summary, *faults, *self.notes]

    def commands(self) -> list[str]:
        """A `CommandError` names the first line at fault."""
        for trouble in self.troubles:
            raise UnreadableError(trouble)
        for item in self.items:
            for fault in item.faults:
                raise type(fault)(f"{item.place}: {fault}")
        return self.results

    def tried(self, rehearse: Callable[[list[Any]], Iterable[str]]) -> "Reading":
        """With the refusal that `rehearse` gives each command, if any, as its fault."""
        refusals = iter(rehearse(self.results))
        items = []
        for item in self.items:
            if item.result is not None and (refusal := next(refusals)):
                item = item._replace(result=None, faults=(CommandError(refusal),))
            items.append(item)
        return self._replace(items=items)


def read_each_line(text: str, read: Callable[[str], tuple[str, Any]]) -> Reading:
    """`read` gives a line's meaning and its result, or raises a `CommandError`."""
    lines = typed_lines(text)
    if sum(bool(line.strip()) for line in lines) > MAX_LINES:
        return Reading(troubles=[f"That is over the limit of {MAX_LINES:,} lines."])

    def items() -> Iterator[Item]:
        for number, line in enumerate(lines, 1):
            if not _WORDLESS.fullmatch(line):
                try:
                    yield Item(f"line {number}", line, *read(line))
                except CommandError as error:
                    yield Item(f"line {number}", line, faults=(error,))

    return Reading(list(items()))


def typed_lines(text: str) -> list[str]:
    """Without the marks that come unseen with a paste."""
    return [
        "".join(c if c.isprintable() or c == "\t" else " " * c.isspace() for c in line)
        for line in text.splitlines()
    ]
