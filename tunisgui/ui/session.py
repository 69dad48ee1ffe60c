"""The window's seat at a campaign: what every widget reads, and the one way to give commands."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from functools import partial

from PySide6.QtCore import QObject, Signal
from shiboken6 import isValid

from tunisgui.campaign import Campaign, host_of
from tunisgui.engine.errors import CommandError, SaveError
from tunisgui.engine.report import PUBLIC, STAFF, Line, Report
from tunisgui.engine.roles import Role
from tunisgui.engine.view import View
from tunisgui.host.seat import Seat
from tunisgui.host.snapshot import Snapshot
from tunisgui.host.solo import Solo
from tunisgui.presentation.controls import Focus, Intent, Prompt, Request, as_command
from tunisgui.ui.threads import follow, on_window_thread

_MOST_RECALLED = 4
_OTHERS_MS = 30  # changes from other seats are drawn together


class Reply:
    """How a request ends: with no refusal, or with one."""

    def __init__(self) -> None:
        self._refusal: str | None = None
        self._waiting: list[tuple[QObject, Callable[[str], object]]] = []

    def then(self, owner: QObject, hear: Callable[[str], object]) -> None:
        """`hear` is given the refusal, if any, unless `owner` has gone by then."""
        self._waiting.append((owner, hear))
        if self._refusal is not None:
            self.end(self._refusal)

    def end(self, refusal: str) -> "Reply":
        self._refusal, waiting, self._waiting = refusal, self._waiting, []
        for owner, hear in waiting:
            if isValid(owner):
                hear(refusal)
        return self


class Session(QObject):
    changed = Signal()
    selected = Signal()
    reported = Signal(object)  # a Report
    refused = Signal(str, str)  # the reason and its rule
    unsaved = Signal(str, object)  # the reason, and a function that tries again
    ticked = Signal(object)  # the tick that the map is playing, or None
    asked = Signal(object)  # a Request
    narrated = Signal()

    view: View
    snapshot: Snapshot

    def __init__(self, game: Campaign, audience: str = STAFF, solo: Solo | None = None) -> None:
        super().__init__()
        self.game, self.audience = game, audience
        self.host = host_of(game)
        self.solo = solo if audience != PUBLIC else None
        self.seat = Seat(self.host, Role.of(audience), solo=self.solo)
        self.system = self.host.system
        self.presenter = self.system.presenter
        self.selection: tuple[str, ...] = ()
        self.place: str | None = None
        self._looked_at: tuple[str, ...] = ()
        self.overriding = False
        self.narration: Prompt | None = None  # for the banner, while the map shows a battle
        self.last_report = Report.of([], audience)
        self.overlays: set[str] = set()
        self.advanced = False  # whether the last change went forward, so that moves may be played
        self._pending: dict[Future[Report], object] = {}
        self._failure: Exception | None = None
        self._look()
        follow(self.host, self, self._hear_of_others, 0 if solo else _OTHERS_MS)

    @property
    def is_staff(self) -> bool:
        return self.audience == STAFF

    @property
    def umpires(self) -> bool:
        """Against the computer, a side also does what staff would."""
        return self.seat.umpires

    @property
    def focus(self) -> Focus:
        """The first place is the one picked now, and is blank if none is."""
        picked = self.counters[self.selection[0]].place if self.selection else self.place
        places = picked or "", *filter(None, self._looked_at)
        return Focus(self.selection, places, tuple(sorted(self.overlays)))

    @property
    def busy(self) -> bool:
        """Whether there is anything still to be shown."""
        return bool(self._pending) or not self.snapshot.is_of(self.host.journal)

    def give(self, *commands: Intent, by: str = "", quietly: bool = False) -> Reply:
        """What a button or a drag gives. It is refused if the game has left the step on show."""
        if commands and isinstance(commands[0], Request):
            self.asked.emit(commands[0])
            return Reply().end("")
        lines = map(self._line, commands)
        return self.enter(*lines, by=by, quietly=quietly, seen=self.snapshot.stage)

    def rehearse(self, lines: Iterable[str], by: str = "") -> list[str]:
        """Try lines in turn on a copy. Returns the refusal, if any, of each."""
        return [str(refusal or "") for refusal in self.seat.speaking_for(by).rehearse(lines)]

    def enter(self, *lines: str, by: str = "", quietly: bool = False, seen: str = "") -> Reply:
        """Give lines, all or none, for one undo to take back.

        Staff may speak `by` a side. With `quietly` the caller shows a refusal itself.
        """
        if lines in self._pending.values() and lines not in (("undo",), ("redo",)):
            return Reply()  # a second press, while a slow disk saves the first
        return self.request(
            partial(self.seat.speaking_for(by).do, lines, seen=seen), quietly, lines
        )

    def request(
        self, work: Callable[[], Report], quietly: bool = False, what: object = None
    ) -> Reply:
        """`work` runs on the host's thread, and what it does is shown once it is saved."""
        future, reply = self.host.later(partial(self._do_and_prepare, work)), Reply()
        self._pending[future] = what
        finish = partial(self._finish, reply, partial(self.request, work, quietly, what), quietly)
        future.add_done_callback(on_window_thread(self, finish))
        return reply

    def tell(self, text: str) -> None:
        """Something that is no part of the game."""
        self.reported.emit(Report.of([Line(text)] if text else [], self.audience))

    def narrate(self, prompt: Prompt | None) -> None:
        self.narration = prompt
        self.narrated.emit()

    def refuse(self, reason: str, rule: str = "") -> None:
        self.refused.emit(reason, rule)

    def select(self, counters: Iterable[str], place: str | None = None) -> None:
        self.selection = tuple(name for name in counters if name in self.counters)
        self.place = place
        self._looked_at = (*self.focus.places[:1], *self._looked_at)[:_MOST_RECALLED]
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

    def _line(self, command: Intent) -> str:
        return (
            command if isinstance(command, str) else self.system.grammar.spell(as_command(command))
        )

    def _do_and_prepare(self, work: Callable[[], Report]) -> Report:
        report = work()
        self.seat.snapshot().prepare()
        return report

    def _finish(
        self, reply: Reply, retry: Callable[[], Reply], quietly: bool, future: Future[Report]
    ) -> None:
        del self._pending[future]
        try:
            report = future.result()
        except SaveError as error:
            self.unsaved.emit(str(error), lambda: retry().then(self, reply.end))
            reply.end(str(error))
        except CommandError as error:
            if not quietly:
                self.refuse(str(error), error.rule)
            reply.end(str(error))
        else:
            news = self.seat.snapshot().news_since(self.snapshot)
            self._announce(news if self.solo and news else report, news is not None)
            reply.end("")
        self._hear_of_others()

    def _hear_of_others(self) -> None:
        if self._pending or self.host.closed:
            return
        if (now := self.seat.snapshot()) is not self.snapshot:
            news = now.news_since(self.snapshot)
            if self.solo and news is not None:
                self._announce(news, True)
            else:
                self.advanced = news is not None
                self.look_again()
        if self.solo and self.solo.failure is not self._failure:
            self._failure = self.solo.failure
            self._show_failure(self.solo)

    def _show_failure(self, solo: Solo) -> None:
        if isinstance(solo.failure, SaveError):
            self.unsaved.emit(str(solo.failure), solo.retry)
        elif isinstance(solo.failure, CommandError):
            self.refuse(f"The computer cannot go on: {solo.failure}", solo.failure.rule)
        elif solo.failure:
            raise solo.failure

    def _announce(self, report: Report, advanced: bool) -> None:
        self.last_report, self.advanced, self.place = report, advanced, None
        self.look_again()
        self.reported.emit(report)

    def _look(self) -> None:
        self.snapshot = snapshot = self.seat.snapshot()
        self.view, self.picture, self.prompt = snapshot.view, snapshot.picture, snapshot.prompt
        for overlay in self.overlays:
            self.picture = self.presenter.overlaid(self.picture, self.view, overlay)
        self.counters = {c.id: c for c in (*self.picture.tray, *self.picture.counters)}
        self.selection = tuple(name for name in self.selection if name in self.counters)
