"""The ways to carry on when a campaign's file is damaged, missing or out of date."""

import contextlib
import datetime
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from tunisgui.engine.errors import FileError
from tunisgui.engine.text import count
from tunisgui.storage.campaign_file import may_be_ahead, read, read_bytes
from tunisgui.storage.copies import copies_in, is_latest
from tunisgui.storage.folders import copies_folder
from tunisgui.storage.record import Record


class Survivor(NamedTuple):
    """A state of the campaign that can be played on."""

    record: Record
    copy: Path | None  # None for the sound steps of the file itself
    when: datetime.datetime
    lost: tuple[str, ...] = ()

    @property
    def is_latest(self) -> bool:
        return self.copy is not None and is_latest(self.copy)

    @property
    def kind(self) -> str:
        if self.copy is None:
            return "the sound steps of the file itself"
        where = "on this computer" if self.copy.is_relative_to(copies_folder()) else "second folder"
        return f"{'latest copy' if self.is_latest else 'earlier copy'}, {where}"

    @property
    def progress(self) -> str:
        commands = sum(1 for _ in self.record.back_from(self.record.head)) - 1
        last = self.record.steps[self.record.head]
        ended = self.copy and not self.is_latest
        until = f"the end of {last.turn}" if ended else last.turn
        return f"{count(commands, 'command')}, to {until}" if commands else "no commands"


def survivors(path: Path, stick: Path | None = None) -> list[Survivor]:
    """The file's copies and its own sound steps, the best first."""
    from tunisgui.storage.salvage import remains_of, salvage

    try:
        remains = remains_of(read_bytes(path))
    except FileError:
        remains = remains_of(b"")
    identity = remains.identity
    found = _copies(stick, path, identity)
    if identity and not found:  # the file has been moved, or its stick has a new letter
        found = _copies(stick, None, identity)
    # With no identity to go by, several campaigns may have had this name: the newest leads.
    newest = {each.record.identity: each.when for each in sorted(found, key=lambda s: s.when)}
    found.sort(key=lambda s: (newest[s.record.identity], s.record.saves, s.is_latest), reverse=True)
    if sound := salvage(remains, found[0].record if found and identity else None):
        own = Survivor(sound.record, None, _written(path), tuple(sound.lost))
        # A copy is better if it is as late, or if it has every step that the file still has.
        best = found[0].record if found else None
        beaten = best and (
            best.saves >= own.record.saves
            or best.steps[: len(own.record.steps)] == own.record.steps
        )
        ahead = sum(each.record.saves >= own.record.saves for each in found)
        found.insert(max(1, ahead) if beaten else 0, own)
    return found


def later_copies(path: Path, record: Record, stick: Path | None) -> list[Survivor]:
    """The copies of this very file that are ahead of it, the latest first."""
    latest = filter(is_latest, _paths(stick, path, record.identity))
    paths = (each for each in latest if may_be_ahead(each, record.saves))
    later = (each for each in _sound(paths) if each.record.saves > record.saves)
    return sorted(later, key=lambda each: -each.record.saves)


def _copies(stick: Path | None, source: Path | None, identity: str) -> list[Survivor]:
    return list(_sound(_paths(stick, source, identity)))


def _paths(stick: Path | None, source: Path | None, identity: str) -> Iterator[Path]:
    for place in filter(None, (copies_folder(), stick)):
        yield from copies_in(place, source, identity)


def _sound(paths: Iterable[Path]) -> Iterator[Survivor]:
    for path in paths:
        with contextlib.suppress(FileError, OSError):
            yield Survivor(read(path).record, path, _written(path))


def _written(path: Path) -> datetime.datetime:
    return datetime.datetime.fromtimestamp(path.stat().st_mtime)
