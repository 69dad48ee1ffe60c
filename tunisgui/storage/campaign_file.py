"""One campaign file: an SQLite database that is whole and alone between writes.

SQLite applies any `-journal` that it finds to the file of that name, whichever file that now is.
So it is never shown one: files are read as bytes, and a journal is tried only on a scratch copy.
"""

import contextlib
import os
import sqlite3
import tempfile
from collections.abc import Iterator
from pathlib import Path

from tunisgui.engine.errors import DamagedError, FileError, SaveError
from tunisgui.storage import tables
from tunisgui.storage.file_kinds import MAGIC
from tunisgui.storage.lock import Lock
from tunisgui.storage.record import Record
from tunisgui.storage.tables import Contents
from tunisgui.storage.textfile import cause

MAX_CAMPAIGN_BYTES = 500_000_000
_READS = 20  # of a file that another program keeps writing
_WRITE_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_READONLY: "the file or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "the file or its folder is missing or read-only",
    sqlite3.SQLITE_BUSY: "another program is using it",
    sqlite3.SQLITE_CORRUPT: "the file has been damaged",
    sqlite3.SQLITE_NOTADB: "the file has been damaged",
}


def damaged(path: object, why: str) -> DamagedError:
    return DamagedError(f"{path}: is damaged ({why}), and has been left as it is.")


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            if os.fstat(stream.fileno()).st_size > MAX_CAMPAIGN_BYTES:
                raise FileError(f"{path}: is over the limit of {MAX_CAMPAIGN_BYTES // 10**6} MB.")
            return stream.read() if path.is_file() else b""
    except OSError as error:
        raise FileError(f"{path}: cannot be read: {cause(error)}.") from None
    except ValueError:
        raise FileError("A file's name cannot hold a null character.") from None


def read(path: Path) -> Contents:
    """Changes nothing on disk."""
    data = read_bytes(path)
    for _ in range(_READS):
        try:
            return _parse(data, path)
        except DamagedError:
            with contextlib.suppress(DamagedError, OSError, sqlite3.Error):
                return _parse(_rolled_back(data, _journal(path).read_bytes()), path)
            if data == (data := read_bytes(path)):
                raise
    raise FileError(f"{path}: another program is using it.")


def may_be_ahead(path: Path, saves: int) -> bool:
    """A quick look, which spares reading a long campaign's copy at every start."""
    try:
        with tables.in_memory(read_bytes(path)) as database:
            return _journal(path).exists() or tables.saves(database) > saves
    except (FileError, sqlite3.Error, ValueError, TypeError):
        return True


def _parse(data: bytes, path: Path) -> Contents:
    if not data.startswith(MAGIC):
        raise DamagedError(f"{path}: is not a campaign file, or its start is damaged.")
    try:
        with tables.in_memory(data) as database:
            if database.execute("PRAGMA application_id").fetchone()[0] != tables.APPLICATION_ID:
                raise DamagedError(f"{path}: is a database, but not a tunisgui campaign.")
            if (version := database.execute("PRAGMA user_version").fetchone()[0]) > tables.FORMAT:
                raise FileError(
                    f"{path}: is in format {version}, made by a newer tunisgui. "
                    f"This one reads format {tables.FORMAT}: please upgrade."
                )
            return tables.read(database, version)
    except (sqlite3.Error, ValueError, TypeError, LookupError) as error:
        raise damaged(path, str(error)[:80]) from None


def _rolled_back(data: bytes, journal: bytes) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder, "scratch")
        scratch.write_bytes(data)
        _journal(scratch).write_bytes(journal)
        with _connect(scratch) as database:
            database.execute("PRAGMA user_version")
        return scratch.read_bytes()


class CampaignFile:
    """A file that is open for writing. `record` is what it holds."""

    def __init__(self, path: Path, contents: Contents, lock: Lock) -> None:
        self.path = path.absolute()
        self.record, self._revision, self._format = contents
        self._unsure: set[str] = set()  # revisions of failed writes, which may have reached it
        self._lock = lock

    @classmethod
    def open(cls, path: Path) -> "CampaignFile":
        lock = Lock(path)
        try:
            return cls(path, read(path), lock)
        except FileError:
            lock.release()
            raise

    @classmethod
    def create(cls, path: Path, record: Record) -> "CampaignFile":
        """Write a new file, whole or not at all, and never over another."""
        if os.path.lexists(path):
            raise SaveError(f"{path}: already exists, and is never overwritten. Choose a new name.")
        lock, contents = Lock(path), Contents(record, _new_revision(), tables.FORMAT)
        try:
            _write_whole(path, contents, new=True)
        except OSError as error:
            lock.release()
            raise _unsaved(path, error) from None
        return cls(path, contents, lock)

    def save(self, record: Record) -> None:
        """All or none, and on disk on return. `record` must have grown from the one it holds."""
        if not record.grew_from(self.record):
            raise SaveError(f"{self.path}: cannot be saved: it would lose a stored step.")
        contents = Contents(record, _new_revision(), tables.FORMAT)
        try:
            if self._format < tables.FORMAT or self._unsure or _journal(self.path).exists():
                self._rewrite(contents)
            else:
                self._append(contents)
        except (OSError, sqlite3.Error) as error:
            if not self._holds(contents.revision):  # a commit can raise after it has committed
                raise _unsaved(self.path, error) from None
        self.record, self._revision, self._format = contents
        self._unsure.clear()

    def close(self) -> None:
        self._lock.release()

    def _append(self, contents: Contents) -> None:
        # Opened afresh each time, so that a stick pulled out and put back works again.
        with _connect(self.path) as database:
            database.execute("BEGIN IMMEDIATE")
            if database.execute("SELECT revision FROM position").fetchall() != [(self._revision,)]:
                raise self._changed()
            tables.add(database, self.record, contents.record, contents.revision)
            database.execute("COMMIT")

    def _rewrite(self, contents: Contents) -> None:
        try:
            found = read(self.path).revision
        except FileError as error:
            self.path.stat()  # a missing file has a plainer message
            raise SaveError(str(error)) from None
        if found != self._revision and found not in self._unsure:
            raise self._changed()
        self.path.open("r+b").close()  # replacing it would get round its being read-only
        _write_whole(self.path.resolve(), contents, new=False)

    def _holds(self, revision: str) -> bool:
        with contextlib.suppress(FileError):
            return read(self.path).revision == revision
        self._unsure.add(revision)
        return False

    def _changed(self) -> SaveError:
        return SaveError(f"{self.path}: cannot be saved: another copy has changed it.")


def _write_whole(path: Path, contents: Contents, new: bool) -> None:
    """The draft is read back before it takes the name."""
    draft = path.with_name(f".{contents.revision}.part")
    data = tables.as_bytes(contents.record, contents.revision)
    try:
        with draft.open("xb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if draft.read_bytes() != data:
            raise OSError("what was written does not read back")
        if new:
            path.touch(exist_ok=False)  # claims the name; a hard link would, but sticks have none
        draft.replace(path)
    except OSError:
        with contextlib.suppress(OSError):
            draft.unlink()
        raise
    with contextlib.suppress(OSError):  # if it stays, the next write is a whole one again
        _journal(path).unlink()
    with contextlib.suppress(OSError), contextlib.ExitStack() as stack:  # not on Windows
        stack.callback(os.close, folder := os.open(path.parent, os.O_RDONLY))
        os.fsync(folder)


@contextlib.contextmanager
def _connect(path: Path) -> Iterator[sqlite3.Connection]:
    # An empty authority keeps a Windows share's server name in the path, where SQLite wants it.
    location = path.absolute().as_uri().removeprefix("file:")
    address = f"file:{'' if location.startswith('///') else '//'}{location}?mode=rw"
    database = sqlite3.connect(address, uri=True, isolation_level=None, timeout=2)
    with contextlib.closing(database):
        database.execute("PRAGMA trusted_schema = OFF")
        database.execute("PRAGMA synchronous = EXTRA")
        database.execute("PRAGMA fullfsync = ON")  # on macOS a plain sync stops short of the disk
        yield database


def _journal(path: Path) -> Path:
    return Path(f"{os.path.realpath(path)}-journal")


def _new_revision() -> str:
    return os.urandom(8).hex()


def _unsaved(path: Path, error: OSError | sqlite3.Error) -> SaveError:
    if not path.absolute().parent.is_dir():
        why = "its folder is missing"
    elif isinstance(error, OSError):
        why = cause(error)
    else:
        why = _WRITE_CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, str(error))
    return SaveError(f"{path}: cannot be saved: {why}.")
