"""The one writer. It takes requests in turn, saves each whole or not at all, and tells seats."""

import json
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from random import SystemRandom
from typing import Any, TypeVar

from tunisgui.engine.errors import FileError
from tunisgui.engine.report import STAFF
from tunisgui.engine.rulebook import BaseState
from tunisgui.engine.value import Command
from tunisgui.host.clocks import Clocks
from tunisgui.host.journal import Journal
from tunisgui.host.undo import Undo
from tunisgui.scenario.loading import build_system
from tunisgui.storage import campaign_file
from tunisgui.storage.campaign_file import CampaignFile
from tunisgui.storage.record import Record
from tunisgui.storage.recovery import Survivor
from tunisgui.storage.store import Store
from tunisgui.systems import find_system
from tunisgui.systems.base.system import AnySystem

T = TypeVar("T")
Listener = Callable[[], object]
SEED_BITS = 128  # a short seed could be found from the public dice


def new_seed() -> int:
    return SystemRandom().getrandbits(SEED_BITS)


class Host:
    def __init__(self, journal: Journal, store: Store | None = None) -> None:
        self.system = journal.system
        self.journal = journal  # as saved; it is replaced, never altered
        self.undo = Undo()
        self.clocks = Clocks(journal.metadata, self.remember_soon, self.notify)
        self.closed = False
        self._store: Store | None = None
        self._writing = threading.RLock()
        self._queue = ThreadPoolExecutor(1, "host")
        self._listeners: list[Listener] = []
        self._use(store)

    @classmethod
    def new(cls, system: AnySystem, seed: int | None = None) -> "Host":
        seed = new_seed() if seed is None else seed
        return cls(Journal.opening(system, seed))

    @classmethod
    def replaying(
        cls, system: AnySystem, seed: int, start: BaseState, given: Iterable[tuple[str, Command]]
    ) -> "Host":
        """A game that was played with no reports, again. Each command comes with its giver."""
        journal = Journal.opening(system, seed, start)
        for by, command in given:
            journal = journal.give(command, by)
        return cls(journal)

    @classmethod
    def open(cls, path: Path, stick: Path | None = None) -> "Host":
        file = CampaignFile.open(path)
        try:
            return cls(_journal_of(file.record, path), Store(file, stick))
        except FileError:
            file.close()
            raise

    @classmethod
    def copy_of(cls, path: Path, record: Record | None = None) -> "Host":
        """In memory. `record` is what has been recovered, if the file itself will not serve."""
        return cls(_journal_of(record or campaign_file.read(path).record, path))

    # Changing

    def change(self, edit: Callable[[Journal], tuple[Journal, T]]) -> T:
        """`edit` gives the new journal, and an answer. On return the journal is on disk."""
        with self._writing:
            if self.closed:
                raise FileError("The campaign has been closed. Open it again to carry on.")
            old = self.journal
            new, answer = edit(old)
            if new is not old:
                if self._store:
                    played = len(new.record.steps) > len(old.record.steps)
                    self._store.save(
                        new.record, new.turn if played and new.turn != old.turn else ""
                    )
                self.journal = new
                self.notify()
            return answer

    def later(self, work: Callable[[], T]) -> Future[T]:
        """For those who cannot wait for the disk: work is done in turn, on the host's thread."""
        return self._queue.submit(work)

    def metadata(self, name: str) -> Any:
        return self.journal.metadata(name)

    def remember(self, name: str, value: object) -> None:
        """Save a JSON value that is no part of the game, so that undo leaves it alone."""
        self.change(lambda journal: (journal.remembering(name, value), None))

    def remember_soon(self, name: str, value: object) -> None:
        """The same without waiting. If the disk fails, the next command will say so."""
        if not self.closed:
            self.later(partial(self.remember, name, value))

    # Listening

    def subscribe(self, listener: Listener) -> Callable[[], None]:
        """It is called after each change, on any thread, and must be quick. Returns its undoing."""
        self._listeners.append(listener)

        def unsubscribe() -> None:
            if listener in self._listeners:
                self._listeners.remove(listener)

        return unsubscribe

    def notify(self) -> None:
        for listener in tuple(self._listeners):
            listener()

    # The file

    @property
    def identity(self) -> str:
        return self.journal.record.identity

    @property
    def turn(self) -> str:
        return self.journal.turn

    @property
    def seed(self) -> int:
        return self.journal.seed

    @property
    def path(self) -> Path | None:
        return self._store.path if self._store else None

    @property
    def copy_problems(self) -> list[str]:
        return self._store.problems if self._store else []

    @property
    def later_copy(self) -> Survivor | None:
        """There is one only if the file had been put back to an earlier state when it opened."""
        return next(iter(self._store.later), None) if self._store else None

    def save_as(self, path: Path) -> None:
        """Write everything to a new file from memory, and carry on there."""

        def move(journal: Journal) -> tuple[Journal, None]:
            old = self._store
            record = old.record if old else journal.record
            stick = old.stick if old else None
            self._use(Store(CampaignFile.create(path, record), stick, new=True))
            if old:
                old.close()
            return journal, None

        self.change(move)

    def use_stick(self, folder: Path | None) -> None:
        """A further place for the automatic copies."""
        with self._writing:
            if self._store and folder != self._store.stick:
                self._store.use_stick(folder)

    def finish(self) -> None:
        """Wait for the requests and the copies that are on their way."""
        self.later(bool).result()
        if self._store:
            self._store.finish_copies()

    def close(self) -> None:
        """Requests that are already waiting are carried out first."""
        self._queue.shutdown()
        with self._writing:
            self.closed = True
            if self._store:
                self._store.close()
        self.notify()

    def _use(self, store: Store | None) -> None:
        self._store = store
        if store:
            store.on_problems = self.notify


def _journal_of(record: Record, path: Path) -> Journal:
    try:
        journal = Journal(build_system(json.loads(record.scenario), find_system, str(path)), record)
        journal.view(STAFF)
    except (ValueError, TypeError, LookupError, AttributeError):
        raise campaign_file.damaged(path, "its position does not fit its scenario") from None
    return journal
