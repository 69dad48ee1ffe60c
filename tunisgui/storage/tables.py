"""A record as the tables of an SQLite database. Every row ends with its checksum."""

import contextlib
import hashlib
import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from tunisgui.storage.record import Receipt, Record, Step

FORMAT = 2
PAGE_BYTES = 4096
APPLICATION_ID = int.from_bytes(b"TUNS", "big")

_STEP = (
    "id INTEGER PRIMARY KEY, parent INTEGER, given_by TEXT, command TEXT, turn TEXT, dice TEXT,"
    " report TEXT, change TEXT, checkpoint TEXT"
)
_KEPT = "kept (name TEXT PRIMARY KEY, value TEXT, checksum INTEGER) WITHOUT ROWID"
SCHEMAS = {
    2: (
        "campaign (scenario TEXT, seed TEXT, identity TEXT, format INTEGER, checksum INTEGER)",
        "position (head INTEGER, tip INTEGER, revision TEXT, identity TEXT, saves INTEGER,"
        " contents INTEGER, checksum INTEGER)",
        _KEPT,
        f"step ({_STEP}, origin TEXT, joined INTEGER, automatic INTEGER, checksum INTEGER)",
        "receipt (id INTEGER PRIMARY KEY, key TEXT, report TEXT, checksum INTEGER)",
    ),
    1: (
        "campaign (scenario TEXT, seed TEXT, checksum INTEGER)",
        "position (head INTEGER, tip INTEGER, revision TEXT, checksum INTEGER)",
        _KEPT,
        f"step ({_STEP}, checksum INTEGER)",
    ),
}


class Contents(NamedTuple):
    record: Record
    revision: str  # new at every write, so that a second writer is noticed
    format: int


def blank(version: int = FORMAT) -> sqlite3.Connection:
    database = sqlite3.connect(":memory:", isolation_level=None)
    database.execute(f"PRAGMA page_size = {PAGE_BYTES}")
    database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    database.execute(f"PRAGMA user_version = {version}")
    for table in SCHEMAS[version]:
        database.execute(f"CREATE TABLE {table}")
    return database


@contextlib.contextmanager
def in_memory(data: bytes) -> Iterator[sqlite3.Connection]:
    with contextlib.closing(sqlite3.connect(":memory:", isolation_level=None)) as database:
        database.deserialize(data)
        database.execute("PRAGMA trusted_schema = OFF")
        yield database


def as_bytes(record: Record, revision: str) -> bytes:
    with contextlib.closing(blank()) as database:
        _insert(
            database, "campaign", [(record.scenario, str(record.seed), record.identity, FORMAT)]
        )
        add(database, record._replace(steps=(), metadata={}, receipts=()), record, revision)
        return database.serialize()


def add(database: sqlite3.Connection, old: Record, new: Record, revision: str) -> None:
    """Bring a database that holds `old` up to `new`. A stored step is never replaced."""
    database.execute("DELETE FROM position")
    position = new.head, new.tip, revision, new.identity, new.saves, _contents(new)
    _insert(database, "position", [position])
    steps = new.steps[len(old.steps) :]
    _insert(database, "step", ((*s[:-2], int(s.joined), int(s.automatic)) for s in steps))
    receipts = enumerate(new.receipts[len(old.receipts) :], len(old.receipts))
    _insert(database, "receipt", ((n, *receipt) for n, receipt in receipts))
    stale = [(name,) for name, value in old.metadata.items() if new.metadata.get(name) != value]
    database.executemany("DELETE FROM kept WHERE name = ?", stale)
    _insert(database, "kept", new.metadata.items() - old.metadata.items())


def saves(database: sqlite3.Connection) -> int:
    """How often it says that it was written. Only `read` finds out whether that is so."""
    _refuse_code(database)
    return int(database.execute("SELECT saves FROM position").fetchone()[0])


def _refuse_code(database: sqlite3.Connection) -> None:
    """A view or a trigger would be code, and files are data."""
    if {kind for (kind,) in database.execute("SELECT type FROM sqlite_master")} != {"table"}:
        raise ValueError("its tables are broken")


def read(database: sqlite3.Connection, version: int) -> Contents:
    """Raises `ValueError` or `sqlite3.Error` unless it is whole."""
    _refuse_code(database)
    if version not in SCHEMAS or database.execute("PRAGMA quick_check").fetchone()[0] != "ok":
        raise ValueError("its tables are broken")

    def rows(table: str) -> list[Sequence[Any]]:
        found = database.execute(f"SELECT * FROM {table}").fetchall()
        if not all(map(is_sound, found)):
            raise ValueError("a checksum does not match")
        return [row[:-1] for row in found]

    [campaign], [(head, tip, revision, *rest)] = rows("campaign"), rows("position")
    steps = tuple(map(step_of, rows("step")))
    for index, step in enumerate(steps):
        if step.id != index or not (step.parent in range(index) if index else step.parent is None):
            raise ValueError("a step is missing")
    if head not in range(len(steps)) or tip not in range(len(steps)):
        raise ValueError("its last steps are missing")
    metadata = {str(name): str(value) for name, value in rows("kept")}
    record = record_of(version, campaign, steps, metadata)._replace(head=head, tip=tip)
    if version > 1:
        _, saves, contents = rest
        receipts = tuple(Receipt(str(key), str(report)) for _, key, report in rows("receipt"))
        record = record._replace(saves=int(saves), receipts=receipts)
        if contents != _contents(record):
            raise ValueError("its last write is incomplete")
    return Contents(record, str(revision), version)


def is_sound(row: Sequence[object]) -> bool:
    return not any(isinstance(each, bytes) for each in row) and row[-1] == _checksum(row[:-1])


def step_of(row: Sequence[Any]) -> Step:
    step = Step(*row)
    return step._replace(joined=bool(step.joined), automatic=bool(step.automatic))


def record_of(
    version: int, campaign: Sequence[Any], steps: tuple[Step, ...], metadata: Mapping[str, str]
) -> Record:
    """It stands at its last step."""
    scenario, seed, last = str(campaign[0]), int(campaign[1]), len(steps) - 1
    if version == 1:
        identity = hashlib.sha256(f"{seed} {scenario}".encode()).hexdigest()[:32]
        return _from_format_1(Record(identity, scenario, seed, steps, last, last, metadata))
    _, _, identity, stated = campaign
    if stated != version or not (len(identity) == 32 and bytes.fromhex(identity)):
        raise ValueError("its identity is unreadable")
    return Record(identity, scenario, seed, steps, last, last, metadata)


def _from_format_1(record: Record) -> Record:
    """It listed the computer's runs of steps apart: first, last, and the one a person asked for."""
    metadata, steps = dict(record.metadata), list(record.steps)
    for first, last, asked in json.loads(metadata.pop("automatic", "[]")):
        for step in record.steps[first : last + 1]:
            joined = step.id > first or asked < 0
            steps[step.id] = step._replace(joined=joined, automatic=step.id != asked)
    return record._replace(steps=tuple(steps), metadata=metadata, saves=len(steps))


def _contents(record: Record) -> int:
    """With this in the position's row, a write that was cut short cannot pass for a whole one."""
    return _checksum([len(record.steps), len(record.receipts), sorted(record.metadata.items())])


def _checksum(row: Sequence[object]) -> int:
    return zlib.crc32(json.dumps(row).encode())


def _insert(database: sqlite3.Connection, table: str, rows: Iterable[Sequence[object]]) -> None:
    for row in rows:
        blanks = ", ".join("?" * (len(row) + 1))
        database.execute(f"INSERT INTO {table} VALUES ({blanks})", (*row, _checksum(row)))
