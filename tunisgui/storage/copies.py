"""A campaign file's automatic copies in one place: the latest, and the start of recent turns.

Copies are written from the game in memory, never from the main file, so its damage cannot spread.
"""

import contextlib
import itertools
import re
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tunisgui.engine.errors import FileError
from tunisgui.storage.campaign_file import CampaignFile, read
from tunisgui.storage.file_kinds import SUFFIX
from tunisgui.storage.lock import path_key
from tunisgui.storage.record import Record
from tunisgui.storage.textfile import cause

TURNS_KEPT = 10
_LATEST = "latest"
_PAUSE_S = 0.25  # in which the window shows a new turn, with no thread to compete with
_TAG = 10  # characters of the identity, and of the path's key, in a folder's name


def copies_in(place: Path, source: Path | None, identity: str = "") -> Iterator[Path]:
    """Those of that file, of that campaign, or with both given, of that campaign in that file."""
    tags = f"{identity[:_TAG] or '*'}-{path_key(source)[:_TAG] if source else '*'}"
    with contextlib.suppress(OSError):
        yield from sorted(place.glob(f"* {tags}/*{SUFFIX}"))


def is_latest(copy: Path) -> bool:
    return copy.name.startswith(_LATEST)


class Copies:
    def __init__(
        self, place: Path, source: Path, identity: str, told: Callable[[str], None], stick: bool
    ) -> None:
        """`told` is called, on any thread, when `problem` changes."""
        self.place = place
        self.problem = ""
        tags = f"{identity[:_TAG]}-{path_key(source)[:_TAG]}"
        self._folder = place / f"{_plain(source.stem)} {tags}"
        self._told, self._stick = told, stick
        self._latest: CampaignFile | None = None
        self._wanted: Record | None = None
        self._writing, self._awaited = threading.Lock(), threading.Event()
        self._worker = ThreadPoolExecutor(1, "copies")

    def follow(self, record: Record, turn: str = "", wait: bool = False) -> None:
        """`turn` names one that has just begun. With `wait`, the latest is on disk on return."""
        self._wanted = record
        if wait:
            self._attempt(self._catch_up)
        else:
            self._soon(self._catch_up)
        if turn:
            self._soon(lambda: self._keep_turn(record, turn), time.monotonic() + _PAUSE_S)

    def resume(self, record: Record) -> None:
        """For a campaign just opened, whose latest copy is most likely up to date."""
        self._wanted = record
        self._soon(self._catch_up, time.monotonic() + _PAUSE_S)

    def finish(self) -> None:
        """Wait for the copies that are on their way."""
        self._awaited.set()
        self._worker.submit(self._awaited.clear).result()

    def close(self) -> None:
        self._awaited.set()
        self._worker.shutdown()
        self._let_go()

    def _soon(self, write: Callable[[], None], not_before: float = 0) -> None:
        try:
            if not_before:
                self._worker.submit(lambda: self._awaited.wait(not_before - time.monotonic()))
            self._worker.submit(self._attempt, write)
        except RuntimeError:  # a script's thread may play on after its main one has ended
            self._attempt(write)

    def _attempt(self, write: Callable[[], None]) -> None:
        with self._writing:
            before = self.problem
            try:
                # A stick's own folder is never made: without the stick it would be on this disk.
                self._folder.mkdir(parents=not self._stick, exist_ok=True)
                write()
                self.problem = ""
            except (OSError, FileError) as error:
                self._let_go()
                why = cause(error) + "." if isinstance(error, OSError) else str(error)
                why = why.rpartition(": ")[2] if self.place.is_dir() else "it is missing."
                self.problem = f"No copy is being kept in {self.place}: {why}"
        if self.problem != before:
            self._told(self.problem)

    def _catch_up(self) -> None:
        record = self._wanted
        assert record is not None
        if self._latest is not None and self._latest.record is not record:
            try:
                self._latest.save(record)
            except FileError:
                self._let_go()  # it may have been damaged or replaced, so look again
        self._latest = self._latest or self._find_latest(record)

    def _find_latest(self, record: Record) -> CampaignFile:
        """Only a sound copy that this game grew from is carried on. Any other is left alone."""
        for number in itertools.count(1):
            path = self._folder / f"{_LATEST}{f' {number}' if number > 1 else ''}{SUFFIX}"
            if not path.exists():
                break
            try:
                found = CampaignFile.open(path)
            except FileError:
                continue
            if record.grew_from(found.record):
                self._latest = found
                if found.record != record:
                    found.save(record)
                return found
            found.close()
        return CampaignFile.create(path, record)

    def _keep_turn(self, record: Record, turn: str) -> None:
        path = self._folder / f"{record.saves:06} start of {_plain(turn)}{SUFFIX}"
        if not path.exists():
            CampaignFile.create(path, record).close()
        for old in sorted(self._folder.glob(f"* start of *{SUFFIX}"))[:-TURNS_KEPT]:
            with contextlib.suppress(FileError):
                if record.grew_from(read(old).record):
                    old.unlink()
        # Once a turn the latest is read through, in case it has decayed.
        self._let_go()
        self._catch_up()

    def _let_go(self) -> None:
        if self._latest:
            self._latest.close()
        self._latest = None


def _plain(name: str) -> str:
    """Fit for a file's name on any stick."""
    return re.sub(r"[^\w-]+", " ", name)[:40].strip() or "campaign"
