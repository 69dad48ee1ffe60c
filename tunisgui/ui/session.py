"""One audience's seat at a campaign: what every widget reads, and the one way to give commands."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from tunisgui.campaign import Campaign, journal_of
from tunisgui.core.controls import REQUESTS
from tunisgui.core.errors import CommandError, SaveError
from tunisgui.core.journal import BUSY, Entry, Journal
from tunisgui.core.report import PUBLIC, STAFF, Act, Line, Report
from tunisgui.core.text import fold
from tunisgui.ui.waiting import mid_command

if TYPE_CHECKING:
    from tunisgui.ui.solo import Solo

COMPUTER = "computer"  # kept in the campaign's file: the level of each side that it plays


def computer_levels(journal: Journal) -> dict[str, str]:
    kept, system = journal.kept.get(COMPUTER), journal.system
    if not kept or not isinstance(kept, dict) or (bench := system.bench()) is None:
        return {}
    return {s.id: kept[s.id] for s in system.sides if str(kept.get(s.id)) in bench.levels}


def first_audience(journal: Journal) -> str:
    """Staff, unless just one side is left to a person."""
    levels = computer_levels(journal)
    people = [side.id for side in journal.system.sides if side.id not in levels]
    return people[0] if levels and people else STAFF


class Session(QObject):
    changed = Signal()
    selected = Signal()
    reported = Signal(object)  # a Report
    refused = Signal(str, str)  # the reason and its rule
    unsaved = Signal(str, object)  # the reason, and perhaps a function that tries again
    ticked = Signal(object)  # the tick that the map is playing, or None
    asked = Signal(object)  # one of the REQUESTS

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
        self.overriding = False
        self.last_report = Report.of([], audience)
        self.overlays: set[str] = set()
        self.advanced = False  # whether the last change went forward, so that moves may be played
        self.solo: Solo | None = None
        if audience != PUBLIC and (levels := computer_levels(self.journal)):
            from tunisgui.ui import solo

            bench = self.system.bench()
            assert bench is not None
            self.solo = solo.Solo(self, bench, levels)
        self._look()

    @property
    def is_staff(self) -> bool:
        return self.audience == STAFF

    @property
    def umpires(self) -> bool:
        """Against the computer, a side also does what staff would."""
        return self.is_staff or self.solo is not None

    def giver(self, command: object) -> str:
        for_staff = self.system.grammar.form_of(command).staff_only
        return STAFF if for_staff and self.umpires else self.audience

    def log(self) -> list[Entry]:
        return self.journal.log(self.audience)

    def next_undo(self) -> str | None:
        return self.solo.next_undo() if self.solo else self.journal.next_undo(self.audience)

    def next_redo(self) -> str | None:
        if self.solo:
            return "" if self.journal.ahead() else None  # it may be the computer's secret
        return self.journal.next_redo(self.audience)

    def give(self, *commands: object) -> str:
        """Give typed commands, just as if they were typed. Returns the refusal, if any."""
        if commands and isinstance(commands[0], REQUESTS):
            self.asked.emit(commands[0])
            return ""
        return self.enter(*map(self.system.grammar.spell, commands))

    def objection(self, *commands: object) -> str:
        """What the rules would say to these commands in turn, without giving any."""
        state = self.journal.state
        try:
            for command in commands:
                state = self.system.apply(
                    state, command, Act(self.giver(command), self.journal.seed)
                )
        except CommandError as error:
            return str(error)
        return ""

    def rehearse(self, lines: Iterable[str], by: str = "") -> list[str]:
        """Try lines in turn on a copy. Returns the refusal, if any, of each."""
        copy = Campaign(self.journal.fork(self.journal.line()[-1].id))
        refusals = []
        for line in lines:
            try:
                copy.do(line, by if by and self.is_staff else self.audience)
                refusals.append("")
            except CommandError as error:
                refusals.append(str(error))
        return refusals

    def enter(self, *lines: str, by: str = "", quietly: bool = False) -> str:
        """Give lines, all or none, for one undo to take back. Returns the refusal, if any.

        Staff may speak `by` a side. With `quietly` the caller shows a refusal itself.
        """
        if mid_command():  # such as a button that repeats while it is held
            return BUSY
        by = by if by and self.is_staff else self.audience
        try:
            report = self._do_all(lines, by)
        except SaveError as error:
            self.unsaved.emit(str(error), lambda: self.enter(*lines, by=by))
            return str(error)
        except CommandError as error:
            if not quietly:
                self.refuse(str(error), error.rule)
            return str(error)
        if lines:
            self.advanced = fold(lines[0]) != "undo"
            self._announce(report)
        return ""

    def rewrite(self, change: Callable[[], Report | str], forward: bool = False) -> None:
        """Alter the line of play itself. `change` says what it did."""
        try:
            done = change()
        except CommandError as error:
            self.look_again()
            self.refuse(str(error))
        except SaveError as error:
            self.look_again()
            self.unsaved.emit(str(error), lambda: self.rewrite(change, forward))
        else:
            self.advanced = forward
            self._announce(done if isinstance(done, Report) else Report.of([Line(done)], STAFF))

    def _do_all(self, lines: Sequence[str], by: str) -> Report:
        if len(lines) == 1:
            solo = self.solo if by == self.audience else None
            return solo.do(lines[0]) if solo else self.game.do(lines[0], by)
        draft = Campaign(self.journal.draft())
        heard = []
        for text in lines:
            forms = self.system.grammar.forms_for(text)
            for_staff = self.solo and forms and all(form.staff_only for form in forms)
            heard += draft.do(text, STAFF if for_staff else by).lines
        self.journal.adopt(journal_of(draft))
        if self.solo:
            self.solo.carry_on()
        return Report.of(heard, self.audience)

    def batch(self, lines: Iterable[str], give: Callable[[str], str] | None = None) -> list[str]:
        return [(give or partial(self.enter, quietly=True))(line) for line in lines]

    def _announce(self, report: Report) -> None:
        self.last_report = report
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
        self.look_again()

    def look_again(self) -> None:
        self._look()
        self.changed.emit()

    def _look(self) -> None:
        self.view = self.journal.view(self.audience)
        self.picture = self.chart.picture(self.view)
        for overlay in self.overlays:
            self.picture = self.chart.overlaid(self.picture, self.view, overlay)
        self.prompt = self.system.prompt(self.view)
        if self.solo:
            self.prompt = self.solo.prompt(self.prompt)
        self.counters = {c.id: c for c in (*self.picture.tray, *self.picture.counters)}
        self.selection = tuple(name for name in self.selection if name in self.counters)
