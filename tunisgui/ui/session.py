"""One audience's seat at a campaign: what every widget reads, and the one way to give commands."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from PySide6.QtCore import QObject, Signal

from tunisgui.campaign import Campaign, journal_of
from tunisgui.core.errors import CommandError, SaveError
from tunisgui.core.journal import Entry
from tunisgui.core.picture import Ask
from tunisgui.core.report import STAFF, Act, Line, Report
from tunisgui.core.text import fold


class Session(QObject):
    changed = Signal()
    selected = Signal()
    reported = Signal(object)  # a Report
    refused = Signal(str, str)  # the reason and its rule
    unsaved = Signal(str, object)  # the reason, and a function that tries again
    ticked = Signal(object)  # the tick that the map is playing, or None
    asked = Signal(object)  # an Ask
    typed = Signal(str)  # text typed on the map, for the command bar

    view: Any

    def __init__(self, game: Campaign, audience: str = STAFF) -> None:
        super().__init__()
        self.game = game
        self.audience = audience
        self.journal = journal_of(game)
        self.system = self.journal.system
        self.chart = self.system.chart
        self.selection: tuple[str, ...] = ()
        self.place: str | None = None
        self.overriding = self._batching = False
        self.last_report = Report.of([], audience)
        self.overlays: set[str] = set()
        self.advanced = False  # whether the last change went forward, so that moves may be played
        self._look()

    @property
    def is_staff(self) -> bool:
        return self.audience == STAFF

    def log(self) -> list[Entry]:
        return self.journal.log(self.audience)

    def next_undo(self) -> str | None:
        return self.journal.next_undo(self.audience)

    def next_redo(self) -> str | None:
        return self.journal.next_redo(self.audience)

    def give(self, *commands: object) -> str:
        """Give typed commands, just as if they were typed. Returns the refusal, if any."""
        if commands and isinstance(commands[0], Ask):
            self.asked.emit(commands[0])
            return ""
        return self.enter(*map(self.system.grammar.spell, commands))

    def objection(self, *commands: object) -> str:
        """What the rules would say to these commands in turn, without giving any."""
        state = self.journal.state
        try:
            for command in commands:
                state = self.system.apply(state, command, Act(self.audience, self.journal.seed))
        except CommandError as error:
            return str(error)
        return ""

    def enter(self, *lines: str, by: str = "", quietly: bool = False) -> str:
        """Give lines in turn until one is refused. Returns the refusal, if any.

        Staff may speak `by` a side. With `quietly` the caller shows a refusal itself.
        """
        heard: list[Line] = []
        given = 0
        failure: CommandError | SaveError | None = None
        try:
            for line in lines:
                heard += self.game.do(line, by if by and self.is_staff else self.audience).lines
                given += 1
        except (CommandError, SaveError) as error:
            failure = error
        if given:
            self.advanced = fold(lines[0]) != "undo"
            self._announce(Report.of(heard, self.audience))
        if isinstance(failure, SaveError):
            self.unsaved.emit(str(failure), lambda: self.enter(*lines[given:], by=by))
        elif failure and not quietly:
            self.refuse(str(failure), failure.rule)
        return str(failure or "")

    def rewrite(self, change: Callable[[], None], done: str) -> None:
        """Alter the line of play itself."""
        try:
            change()
        except CommandError as error:
            self.refuse(str(error))
        except SaveError as error:
            self.unsaved.emit(str(error), lambda: self.rewrite(change, done))
        else:
            self.advanced = False
            self._announce(Report.of([Line(done)], self.audience))

    @contextmanager
    def batch(self) -> Iterator[None]:
        """Many commands, each saved, but drawn once."""
        self._batching = True
        try:
            yield
        finally:
            self._batching = False
            self._announce(self.last_report)

    def _announce(self, report: Report) -> None:
        self.last_report = report
        if not self._batching:
            self.place = None
            self._look()
            self.changed.emit()
            self.reported.emit(report)

    def refuse(self, reason: str, rule: str = "") -> None:
        self.refused.emit(reason, rule)

    def select(self, counters: Iterable[str], place: str | None = None) -> None:
        self.selection = tuple(name for name in counters if name in self.counters)
        self.place = place
        self.selected.emit()

    def toggle(self, counters: Sequence[str]) -> None:
        rest = [name for name in self.selection if name not in counters]
        self.select(rest if set(counters) <= set(self.selection) else [*rest, *counters])

    def toggle_overlay(self, overlay: str) -> None:
        self.overlays ^= {overlay}
        self._look()
        self.changed.emit()

    def _look(self) -> None:
        self.view = self.journal.view(self.audience)
        self.picture = self.chart.picture(self.view)
        for overlay in self.overlays:
            self.picture = self.chart.overlaid(self.picture, self.view, overlay)
        self.prompt = self.system.prompt(self.view)
        self.counters = {c.id: c for c in (*self.picture.tray, *self.picture.counters)}
        self.selection = tuple(name for name in self.selection if name in self.counters)
