"""Reads what is still sound in a damaged campaign file."""

import contextlib
import sqlite3
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from tunisgui.engine.text import count
from tunisgui.storage import tables
from tunisgui.storage.record import Record, Step

Row = Sequence[Any]
_LONGEST_GAP = 1000  # of unreadable steps, after which no more are looked for


class Remains(NamedTuple):
    """The sound rows of a file."""

    version: int
    campaign: Row | None
    position: Row | None
    steps: dict[int, Step]
    metadata: dict[str, str]
    seen: int  # the steps of which there is any trace

    @property
    def identity(self) -> str:
        with contextlib.suppress(ValueError, TypeError):
            if self.campaign:
                return tables.record_of(self.version, self.campaign, (), {}).identity
        found = str(self.position[3]) if self.position and self.version > 1 else ""
        return found if found.isalnum() else ""


class Salvage(NamedTuple):
    record: Record
    lost: list[str]  # in words


def remains_of(data: bytes) -> Remains:
    found = (_remains(data, version) for version in tables.SCHEMAS)
    return max(found, key=lambda each: (len(each.steps), bool(each.campaign), bool(each.position)))


def _remains(data: bytes, version: int) -> Remains:
    # The first page only says where the tables are, which is the same in every file of a format.
    with contextlib.closing(tables.blank(version)) as empty:
        first = bytearray(empty.serialize()[: tables.PAGE_BYTES])
    pages = max(-(-len(data) // tables.PAGE_BYTES), len(tables.SCHEMAS[version]) + 1)
    first[28:32] = pages.to_bytes(4, "big")
    whole = (bytes(first) + data[tables.PAGE_BYTES :]).ljust(pages * tables.PAGE_BYTES, b"\0")
    with tables.in_memory(whole) as database:
        database.text_factory = lambda text: text.decode(errors="replace")

        def rows(query: str, *values: int) -> Iterator[Row]:
            with contextlib.suppress(sqlite3.Error, MemoryError):
                yield from database.execute(f"SELECT * FROM {query}", values)

        def sound(table: str) -> list[Row]:
            return [row[:-1] for row in rows(table) if tables.is_sound(row)]

        steps, seen, number = {}, 0, 0
        while number < seen + _LONGEST_GAP:
            for row in rows("step WHERE id = ?", number):
                seen = number + 1
                if tables.is_sound(row) and row[0] == number:
                    steps[number] = tables.step_of(row[:-1])
            number += 1
        campaign, position = (next(iter(sound(t)), None) for t in ("campaign", "position"))
        metadata = {str(name): str(value) for name, value in sound("kept")}
    return Remains(version, campaign, position, steps, metadata, seen)


def salvage(remains: Remains, copy: Record | None = None) -> Salvage | None:
    """A `copy` of the same campaign can stand in for the scenario and the opening position."""
    version, campaign, position, found, metadata, seen = remains
    if copy:
        found = {0: copy.steps[0]} | found
    if 0 not in found or not (campaign or copy):
        return None
    steps: list[Step] = []
    renumbered: dict[int, int] = {}
    for step in found.values():
        if step.parent is None or step.parent in renumbered:
            parent = renumbered.get(step.parent or 0)
        elif step.checkpoint is not None:  # it holds a whole state, so play can go on from it
            parent = len(steps) - 1
        else:
            continue
        renumbered[step.id] = len(steps)
        steps.append(step._replace(id=len(steps), parent=parent))
    total = max(seen, position[0] + 1, position[1] + 1) if position else seen
    if version == 1 and len(steps) < total:
        metadata.pop("automatic", None)  # it lists steps by their old numbers
    try:
        if campaign:
            record = tables.record_of(version, campaign, tuple(steps), metadata)
        else:
            assert copy is not None
            record = copy._replace(steps=tuple(steps), metadata=metadata, receipts=())
    except (ValueError, TypeError):
        return None
    head = position[0] if position else total - 1
    stands = _nearest(head, found, renumbered)
    tip = renumbered.get(position[1], stands) if position and head in renumbered else stands
    saves = position[4] if position and version > 1 else len(steps)
    lost = _losses([n for n in range(total) if n not in renumbered], found)
    if position is None:
        lost.append("Any undo at the very end is lost, and so may be the last commands.")
    elif head in renumbered and lost:
        lost.append("The present position is whole: only the log and undo miss those.")
    return Salvage(record._replace(head=stands, tip=tip, saves=saves), lost)


def _nearest(head: int, found: dict[int, Step], renumbered: dict[int, int]) -> int:
    """The last step before `head` that is kept. An unreadable one is taken to follow the last."""
    while head not in renumbered:
        head = (found[head].parent or 0) if head in found else head - 1
    return renumbered[head]


def _losses(missing: list[int], found: dict[int, Step]) -> list[str]:
    readable = [found[number] for number in missing if number in found]
    lost = []
    if unreadable := len(missing) - len(readable):
        lost.append(f"Lost: {count(unreadable, 'command')} that cannot be read.")
    if readable:
        lost.append(f"Lost, because they came after: {count(len(readable), 'command')}.")
    return lost + [f"    {step.turn}, {step.by}: {step.command}" for step in readable]
