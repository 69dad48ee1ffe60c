"""The `Campaign`: a host and its seats, as scripts use them."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from tunisgui.engine.errors import CommandError, FileError, UnreadableError
from tunisgui.engine.report import STAFF, Report
from tunisgui.engine.roles import Role
from tunisgui.engine.text import did_you_mean, fold, listing, quoted
from tunisgui.host.host import Host
from tunisgui.host.seat import Seat
from tunisgui.scenario.loading import read_scenario
from tunisgui.storage.bundled import bundled
from tunisgui.storage.file_kinds import SUFFIX, is_database
from tunisgui.storage.textfile import read_text
from tunisgui.systems import find_system
from tunisgui.systems.base.system import AnySystem

if TYPE_CHECKING:
    import networkx

PathLike = str | os.PathLike[str]
MAIN_SCENARIO = "race-for-tunis"


def bundled_scenarios() -> dict[str, Path]:
    """The main campaign first."""
    paths = sorted(bundled("maps").glob("*.toml"), key=lambda p: (p.stem != MAIN_SCENARIO, p.stem))
    return {path.stem: path for path in paths}


def is_campaign(source: PathLike) -> bool:
    return Path(source).suffix.lower() == SUFFIX or is_database(Path(source))


def load_scenario(scenario: PathLike, settings: Mapping[str, object] | None = None) -> AnySystem:
    names = bundled_scenarios()
    path = names.get(scenario.lower()) if isinstance(scenario, str) else None
    path = path or Path(scenario)
    if not os.path.exists(path):  # noqa: PTH110 - Path.exists raises on a name that is too long
        hint = did_you_mean(str(scenario), {fold(name): name for name in names})
        raise FileError(f"{path}: there is no such file or bundled scenario.{hint}")
    if is_database(path):
        raise FileError(f"{path}: is a campaign, not a scenario. Open it instead.")
    return read_scenario(path, find_system, settings)


def play_script(game: "Campaign", text: str, name: str) -> Sequence[str]:
    """Give commands as staff, or posted orders as their side. A refusal names its line.

    Returns what staff should know of how the orders were read.
    """
    from tunisgui.host.posted_orders import read_orders, sender

    if side := sender(text):
        seat = game._seat(side)
        reading = read_orders(seat.host.journal, text, side)
        reading = reading.tried(lambda lines: (str(no or "") for no in seat.rehearse(lines)))
        if reading.faults:
            raise CommandError(f"{name}: {reading.faults[0]}")
        seat.do(reading.results)
        return reading.notes
    for number, line in enumerate(text.split("\n"), 1):
        try:
            game.do(line)
        except CommandError as error:
            raise CommandError(f"{name}, line {number}: {error}") from None
    return ()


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
    """A game in progress. Make one with `new` or `open`. Any thread may call it."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._seats = {audience: Seat(host, Role.of(audience)) for audience in self.audiences}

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
        game = cls(Host.new(load_scenario(scenario, settings), seed))
        if path is not None:
            game.save_as(path)
        return game

    @classmethod
    def open(cls, path: PathLike, *, copy: bool = False) -> Self:
        """Carry on a saved campaign. With `copy`, play in memory and leave the file alone."""
        return cls((Host.copy_of if copy else Host.open)(Path(path)))

    @property
    def path(self) -> Path | None:
        """The campaign's file, or None while it lives in memory."""
        return self._host.path

    @property
    def seed(self) -> int:
        return self._host.seed

    @property
    def audiences(self) -> tuple[str, ...]:
        return self._host.system.audiences

    @property
    def graph(self) -> "networkx.Graph[str]":
        """The map's places and roads, as a graph that is the caller's to keep.

        Its class is the game's own, which only the caller knows.
        """
        return self._host.system.graph()

    def do(self, command: str, by: str = STAFF) -> Report:
        """Give one command, and get the report that `by` may read. A blank line does nothing."""
        return self._seat(by).do([command])

    def undo(self, by: str = STAFF) -> Report:
        return self.do("undo", by)

    def redo(self, by: str = STAFF) -> Report:
        return self.do("redo", by)

    def view(self, audience: str = STAFF) -> Any:
        """What the audience may know, as a pydantic model that is the caller's to keep."""
        return self._seat(audience).snapshot().view.model_copy(deep=True)

    def log(self, audience: str = STAFF) -> list[Report]:
        """Every report that the audience has had, oldest first, without those undone."""
        return [entry.report for entry in self._seat(audience).snapshot().log]

    def complete(self, partial: str, by: str = STAFF) -> list[str]:
        """Longer command lines that `partial` could become."""
        return [option.line for option in self._seat(by).complete(partial)]

    def read_orders(self, text: str, side: str) -> list[str]:
        """The commands that a pasted order sheet means, without giving them."""
        from tunisgui.host.posted_orders import read_orders

        return read_orders(self._host.journal, text, self._seat(side).role.audience).commands()

    def advise(self, side: str, level: str | None = None) -> list[str]:
        """The commands that the computer would give for that side now, without giving them."""
        system = self._host.system
        if fold(side) not in (sides := [each.id for each in system.sides]):
            raise UnreadableError(f"{quoted(side)} is not a side. Choose {listing(sides, 'or')}.")
        decision = self._seat(side).advise(fold(side), level and fold(level))
        return [system.grammar.spell(advice.command) for advice in decision.advice]

    def save_as(self, path: PathLike) -> None:
        """Write the whole campaign to a new file, and carry on in that file."""
        self._host.save_as(Path(path))

    def close(self) -> None:
        """Let go of the file. Every command is already saved."""
        self._host.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _seat(self, audience: str) -> Seat:
        if fold(audience) not in self._seats:
            raise UnreadableError(
                f"{quoted(audience)} is not an audience. Choose {listing(self.audiences, 'or')}."
            )
        return self._seats[fold(audience)]


def host_of(game: Campaign) -> Host:
    """For the rest of this package."""
    return game._host
