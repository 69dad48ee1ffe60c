"""The `Campaign`: the one way in, for scripts, the command line and the window alike."""

import json
import os
import threading
from collections.abc import Mapping
from pathlib import Path
from random import SystemRandom
from typing import Any, Self

from tunisgui.core.bundled import bundled
from tunisgui.core.errors import CommandError, FileError, UnreadableError
from tunisgui.core.journal import Journal, opening_record
from tunisgui.core.record import Record
from tunisgui.core.report import STAFF, Report
from tunisgui.core.scenario_file import build_system, read_scenario
from tunisgui.core.system import AnySystem
from tunisgui.core.text import did_you_mean, fold, listing, quoted
from tunisgui.core.textfile import read_text
from tunisgui.storage import campaign_file
from tunisgui.storage.campaign_file import SUFFIX, CampaignFile
from tunisgui.storage.store import Store
from tunisgui.systems import find_system

PathLike = str | os.PathLike[str]
PIN = "pin"
MAIN_SCENARIO = "race-for-tunis"


def bundled_scenarios() -> dict[str, Path]:
    """The main campaign first."""
    paths = sorted(bundled("maps").glob("*.toml"), key=lambda p: (p.stem != MAIN_SCENARIO, p.stem))
    return {path.stem: path for path in paths}


def is_campaign(source: PathLike) -> bool:
    return Path(source).suffix.lower() == SUFFIX or campaign_file.is_database(Path(source))


def load_scenario(scenario: PathLike, settings: Mapping[str, object] | None = None) -> AnySystem:
    names = bundled_scenarios()
    path = names.get(scenario.lower()) if isinstance(scenario, str) else None
    path = path or Path(scenario)
    if not os.path.exists(path):  # noqa: PTH110 - Path.exists raises on a name that is too long
        hint = did_you_mean(str(scenario), {fold(name): name for name in names})
        raise FileError(f"{path}: there is no such file or bundled scenario.{hint}")
    if campaign_file.is_database(path):
        raise FileError(f"{path}: is a campaign, not a scenario. Open it instead.")
    return read_scenario(path, find_system, settings)


def play_script(game: "Campaign", text: str, name: str) -> None:
    """Give a file of commands as staff. A refusal names its line."""
    for number, line in enumerate(text.split("\n"), 1):
        try:
            game.do(line)
        except CommandError as error:
            raise CommandError(f"{name}, line {number}: {error}") from None


def example_script(scenario: PathLike) -> Path:
    return Path(scenario).with_suffix(".example")


def example(scenario: PathLike) -> "Campaign":
    """A campaign in mid-play, from the file of commands that lies beside a scenario."""
    game, script = Campaign.new(scenario, seed=0), example_script(scenario)
    try:
        play_script(game, read_text(script), str(script))
    except CommandError as error:
        raise FileError(str(error)) from None
    return game


class Campaign:
    """A game in progress. Make one with `new` or `open`."""

    def __init__(self, journal: Journal, store: Store | None = None) -> None:
        self._journal, self._store = journal, store
        journal.store = store
        self._turn = threading.RLock()
        self._closed = False

    @classmethod
    def new(
        cls,
        scenario: PathLike,
        seed: int | None = None,
        path: PathLike | None = None,
        *,
        settings: Mapping[str, object] | None = None,
    ) -> Self:
        """Start from a bundled name or a scenario file: in a new file at `path`, or in memory.

        `settings` replaces values in the scenario's `[settings]` table.
        """
        if seed is not None and type(seed) is not int:
            raise TypeError(f"The seed must be a whole number, not {seed!r}.")
        game = cls(_fresh_journal(load_scenario(scenario, settings), seed))
        if path is not None:
            game.save_as(path)
        return game

    @classmethod
    def open(cls, path: PathLike, *, copy: bool = False) -> Self:
        """Carry on a saved campaign. With `copy`, play in memory and leave the file alone."""
        path = Path(path)
        if copy:
            return cls(_journal(campaign_file.read(path).record, path))
        file = CampaignFile.open(path)
        try:
            return cls(_journal(file.record, path), Store(file))
        except FileError:
            file.close()
            raise

    @property
    def path(self) -> Path | None:
        """The campaign's file, or None while it lives in memory."""
        return self._store.path if self._store else None

    @property
    def seed(self) -> int:
        return self._journal.seed

    @property
    def audiences(self) -> tuple[str, ...]:
        return self._journal.system.audiences

    def do(self, command: str, by: str = STAFF) -> Report:
        """Give one command, and get the report that `by` may read. A blank line does nothing."""
        with self._turn:
            return self._do(command, by)

    def read_orders(self, text: str, side: str) -> list[str]:
        """The commands that a pasted order sheet means, without giving them."""
        return self._journal.system.read_orders(self._journal.view(self._audience(side)), text)

    def _do(self, command: str, by: str) -> Report:
        self._require_open()
        by, line = self._audience(by), self._journal.system.grammar.uncommented(command)
        if not line:
            return Report.of([], by)
        if fold(line) == "undo":
            return self._journal.undo(by)
        if fold(line) == "redo":
            return self._journal.redo(by)
        return self._journal.do(self._journal.parse(line, by), by)

    def undo(self, by: str = STAFF) -> Report:
        return self.do("undo", by)

    def redo(self, by: str = STAFF) -> Report:
        return self.do("redo", by)

    def view(self, audience: str = STAFF) -> Any:
        """What the audience may know, as a pydantic model that is the caller's to keep."""
        return self._journal.view(self._audience(audience)).model_copy(deep=True)

    def log(self, audience: str = STAFF) -> list[Report]:
        """Every report that the audience has had, oldest first, without those undone."""
        return [entry.report for entry in self._journal.log(self._audience(audience))]

    def complete(self, partial: str, by: str = STAFF) -> list[str]:
        """Longer command lines that `partial` could become."""
        view = self._journal.view(self._audience(by))
        return [option.line for option in self._journal.system.options(view, partial)]

    def save_as(self, path: PathLike) -> None:
        """Write the whole campaign to a new file, and carry on in that file."""
        self._require_open()
        with self._turn:
            old, file = self._store, CampaignFile.create(Path(path), self._journal.record)
            self._store = self._journal.store = Store(file, old.stick if old else None, new=True)
            if old:
                old.close()

    def close(self) -> None:
        """Let go of the file. Every command is already saved."""
        self._closed = True
        if self._store:
            self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _require_open(self) -> None:
        if self._closed:
            raise FileError("The campaign has been closed. Open it again to carry on.")

    def _audience(self, name: str) -> str:
        if fold(name) not in self.audiences:
            raise UnreadableError(
                f"{quoted(name)} is not an audience. Choose {listing(self.audiences, 'or')}."
            )
        return fold(name)


def journal_of(game: Campaign) -> Journal:
    """The campaign's insides, for the rest of this package."""
    return game._journal


def store_of(game: Campaign) -> Store | None:
    return game._store


def campaign_from(record: Record, path: Path) -> Campaign:
    return Campaign(_journal(record, path))


def _journal(record: Record, path: Path) -> Journal:
    try:
        system = build_system(json.loads(record.scenario), find_system, str(path))
        journal = Journal(system, record, None)
        journal.view(STAFF)
    except (ValueError, TypeError, LookupError, AttributeError):
        raise campaign_file.damaged(path, "its position does not fit its scenario") from None
    return journal


def campaign_on(system: AnySystem) -> Campaign:
    """A new one in memory, on a scenario that need not be in any file."""
    return Campaign(_fresh_journal(system, None))


def _fresh_journal(system: AnySystem, seed: int | None) -> Journal:
    seed = SystemRandom().getrandbits(128) if seed is None else seed
    return Journal(system, opening_record(system, seed), None)
