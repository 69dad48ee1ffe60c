"""The campaign file: one SQLite database, whole and alone between commands."""

import contextlib
import json
import os
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from tunisgui.core.errors import FileError, SaveError
from tunisgui.core.lock import Lock
from tunisgui.core.textfile import cause, starts_with

CAMPAIGN_FORMAT = 1
MAX_CAMPAIGN_BYTES = 500_000_000
SQLITE_MAGIC = b"SQLite format 3\0"
_APPLICATION_ID = int.from_bytes(b"TUNS", "big")

_SCHEMA = (
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {CAMPAIGN_FORMAT}",
    "CREATE TABLE campaign (scenario TEXT, seed TEXT, checksum INTEGER)",
    "CREATE TABLE position (head INTEGER, tip INTEGER, revision TEXT, checksum INTEGER)",
    "CREATE TABLE kept (name TEXT PRIMARY KEY, value TEXT, checksum INTEGER) WITHOUT ROWID",
    "CREATE TABLE step (id INTEGER PRIMARY KEY, parent INTEGER, given_by TEXT, command TEXT,"
    " turn TEXT, dice TEXT, report TEXT, change TEXT, checkpoint TEXT, checksum INTEGER)",
)
_WRITE_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_READONLY: "the file or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "the file or its folder is missing or read-only",
    sqlite3.SQLITE_BUSY: "another program is using it",
}


class Step(NamedTuple):
    """One command and what came of it. The last four fields are JSON."""

    id: int
    parent: int | None
    by: str
    command: str
    turn: str
    dice: str
    report: str
    change: str
    checkpoint: str | None


class Record(NamedTuple):
    """All that a campaign file holds. Redo leads from `head` towards `tip`."""

    scenario: str
    seed: int
    steps: list[Step]
    head: int
    tip: int
    kept: dict[str, str]  # JSON values that undo does not touch


def is_database(path: Path) -> bool:
    return starts_with(path, SQLITE_MAGIC)


def damaged(path: object, why: str) -> FileError:
    return FileError(f"{path}: is damaged ({why}), and has been left as it is. Use a backup copy.")


def read(path: Path) -> tuple[Record, str]:
    """A campaign and its revision. Changes nothing, except to roll back an interrupted write."""
    try:
        with path.open("rb") as stream:
            start = stream.read(len(SQLITE_MAGIC))
        size = path.stat().st_size
    except OSError as error:
        raise FileError(f"{path}: cannot be read: {cause(error)}.") from None
    if start != SQLITE_MAGIC:
        raise FileError(f"{path}: is not a campaign file, or its start is damaged.")
    if size > MAX_CAMPAIGN_BYTES:
        raise FileError(f"{path}: is over the limit of {MAX_CAMPAIGN_BYTES // 1_000_000} MB.")
    try:
        with _connect(path, "rw" if Path(f"{path}-journal").exists() else "ro") as database:
            database.execute("BEGIN")
            return _read(database, path)
    except (sqlite3.Error, ValueError, TypeError) as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            raise FileError(f"{path}: another program is using it.") from None
        raise damaged(path, str(error)[:80]) from None


def _read(database: sqlite3.Connection, path: Path) -> tuple[Record, str]:
    if database.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
        raise FileError(f"{path}: is a database, but not a tunisgui campaign.")
    if (version := database.execute("PRAGMA user_version").fetchone()[0]) > CAMPAIGN_FORMAT:
        raise FileError(
            f"{path}: is in format {version}, made by a newer tunisgui. "
            f"This one reads format {CAMPAIGN_FORMAT}: please upgrade."
        )
    # A view or a trigger would be code, and files are data.
    kinds = {kind for (kind,) in database.execute("SELECT type FROM sqlite_master")}
    if kinds != {"table"} or database.execute("PRAGMA quick_check").fetchone()[0] != "ok":
        raise ValueError("its tables are broken")
    [(scenario, seed)] = _checked(database.execute("SELECT * FROM campaign"))
    [(head, tip, revision)] = _checked(database.execute("SELECT * FROM position"))
    rows = _checked(database.execute("SELECT * FROM step ORDER BY id"))
    steps = [Step._make(row) for row in rows]
    for index, step in enumerate(steps):
        if step.id != index or not (step.parent in range(index) if index else step.parent is None):
            raise ValueError("a step is missing")
    if head not in range(len(steps)) or tip not in range(len(steps)):
        raise ValueError("its last steps are missing")
    kept = {str(k): str(v) for k, v in _checked(database.execute("SELECT * FROM kept"))}
    position = int(str(head)), int(str(tip))
    return Record(str(scenario), int(str(seed)), steps, *position, kept), str(revision)


class Store:
    """The file that a live campaign writes to."""

    def __init__(self, path: Path, revision: str, lock: Lock) -> None:
        self.path = path.absolute()
        self._revision = revision
        self._lock = lock

    @classmethod
    def open(cls, path: Path) -> tuple["Store", Record]:
        lock = Lock(path)
        try:
            record, revision = read(path)
        except FileError:
            lock.release()
            raise
        return cls(path, revision, lock), record

    @classmethod
    def create(cls, path: Path, record: Record) -> "Store":
        """Write a new file, whole or not at all, and never over another."""
        if os.path.lexists(path):
            raise SaveError(f"{path}: already exists, and is never overwritten. Choose a new name.")
        lock, revision = Lock(path), os.urandom(8).hex()
        draft = path.with_name(f".{revision}.part")
        try:
            draft.touch(exist_ok=False)
            with _connect(draft, "rw") as database:
                database.execute("BEGIN")
                for statement in _SCHEMA:
                    database.execute(statement)
                _insert(database, "campaign", [(record.scenario, str(record.seed))])
                _insert(database, "position", [(record.head, record.tip, revision)])
                _insert(database, "step", record.steps)
                _insert(database, "kept", record.kept.items())
                database.execute("COMMIT")
            path.touch(exist_ok=False)  # claims the name; a hard link would, but sticks have none
            draft.replace(path)
        except (OSError, sqlite3.Error) as error:
            lock.release()
            with contextlib.suppress(OSError):
                draft.unlink()
            raise _unsaved(path, error) from None
        return cls(path, revision, lock)

    def write(self, steps: Sequence[Step], head: int, tip: int, kept: Mapping[str, str]) -> None:
        """Add steps and move the position, in one transaction that is on disk on return."""
        revision = os.urandom(8).hex()
        try:
            # Opened afresh each time, so that a stick pulled out and put back works again.
            with _connect(self.path, "rw") as database:
                database.execute("BEGIN IMMEDIATE")
                stored = database.execute("SELECT revision FROM position").fetchall()
                if stored != [(self._revision,)]:
                    raise SaveError(f"{self.path}: cannot be saved: another copy has changed it.")
                database.execute("DELETE FROM position")
                _insert(database, "position", [(head, tip, revision)])
                _insert(database, "step", steps)
                _insert(database, "kept", kept.items())
                database.execute("COMMIT")
        except sqlite3.Error as error:
            raise _unsaved(self.path, error) from None
        self._revision = revision

    def close(self) -> None:
        self._lock.release()


@contextlib.contextmanager
def _connect(path: Path, mode: str) -> Iterator[sqlite3.Connection]:
    # An empty authority keeps a Windows share's server name in the path, where SQLite wants it.
    location = path.absolute().as_uri().removeprefix("file:")
    address = f"file:{'' if location.startswith('///') else '//'}{location}?mode={mode}"
    database = sqlite3.connect(address, uri=True, isolation_level=None, timeout=2)
    with contextlib.closing(database):
        database.execute("PRAGMA trusted_schema = OFF")
        database.execute("PRAGMA synchronous = EXTRA")
        yield database


def _checksum(row: Sequence[object]) -> int:
    return zlib.crc32(json.dumps(row).encode())


def _insert(database: sqlite3.Connection, table: str, rows: Iterable[Sequence[object]]) -> None:
    for row in rows:
        blanks = ", ".join("?" * (len(row) + 1))
        database.execute(
            f"INSERT OR REPLACE INTO {table} VALUES ({blanks})", (*row, _checksum(row))
        )


def _checked(rows: Iterable[Sequence[object]]) -> Iterator[Sequence[object]]:
    for *row, checksum in rows:
        if checksum != _checksum(row):
            raise ValueError("a checksum does not match")
        yield row


def _unsaved(path: Path, error: OSError | sqlite3.Error) -> SaveError:
    if not path.absolute().parent.is_dir():
        why = "its folder is missing"
    elif isinstance(error, OSError):
        why = cause(error)
    else:
        why = _WRITE_CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, str(error))
    return SaveError(f"{path}: cannot be saved: {why}.")
