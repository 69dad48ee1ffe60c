"""A campaign with computer players: the app does their turns and the staff's work."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future
from functools import partial
from itertools import takewhile
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, QTimer

from tunisgui.core.computer import Autoplay, Beat, Bench
from tunisgui.core.controls import Action
from tunisgui.core.errors import IllegalError
from tunisgui.core.journal import Prepared
from tunisgui.core.report import STAFF, Line, Report
from tunisgui.core.system import Prompt
from tunisgui.core.text import fold, listing
from tunisgui.ui.background import Job
from tunisgui.ui.waiting import mid_command

if TYPE_CHECKING:
    from tunisgui.ui.session import Session

_PATIENCE_MS = 200


class Solo(QObject):
    def __init__(self, session: "Session", bench: Bench[Any], levels: Mapping[str, str]) -> None:
        super().__init__(session)
        self._session, self._journal, self._bench = session, session.journal, bench
        self.levels = levels
        self._job: Job | None = None
        self._pressed: Beat | None = None
        # A quick reply should not make the banner flicker.
        self._slow = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._slow.timeout.connect(session.look_again)
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self.carry_on)
        self._soon.start()

    @property
    def thinking(self) -> bool:
        return self._job is not None

    def prompt(self, usual: Prompt) -> Prompt:
        beat = self._beat()
        if self.thinking and not self._slow.isActive():
            names = listing(self._session.system.audience_names[side] for side in self.levels)
            text = f"It plays the {names}. You can look around meanwhile; Ctrl+Z stops it."
            return Prompt("The computer is thinking…", text, panel=usual.panel)
        if beat is None or not beat.button:
            return usual
        others = beat.others or (() if beat.title and not self._session.is_staff else usual.actions)
        actions = [a for a in others if not self._is_button(beat, a.command)]
        if len(self.levels) == len(self._session.system.sides) and beat.sides:
            text = "The computer plays both sides. Each press plays on to the next moment."
            usual, actions = usual._replace(title="The computer's turn", text=text), []
        button, leads = Action(beat.button, beat.command), self._session.is_staff or beat.others
        return usual._replace(
            title=beat.title or usual.title,
            text=beat.text or usual.text,
            actions=(button, *actions) if leads else (*actions, button),
        )

    def do(self, text: str) -> Report:
        """A person's command. Those that are for staff alone are given as staff."""
        session, journal = self._session, self._journal
        line = session.system.grammar.uncommented(text)
        if fold(line) in ("undo", "redo"):
            return self._retrace(forward=fold(line) == "redo")
        if self.thinking:
            raise IllegalError("The computer is thinking. Wait for it, or stop it with Ctrl+Z.")
        if not line:
            return Report.of([], session.audience)
        forms = session.system.grammar.forms_for(line)
        by = STAFF if forms and all(form.staff_only for form in forms) else session.audience
        command, beat = journal.parse(line, by), self._beat()
        if beat and self._is_button(beat, command):
            self._start(beat)
            return Report.of([], session.audience)
        journal.do(command, session.giver(command))
        self._soon.start()
        return journal.heard(journal.line()[-1:], session.audience)

    def carry_on(self) -> None:
        if mid_command():
            self._soon.start()
        elif not self.thinking and (beat := self._beat()) and not self._waits(beat):
            self._start(None)

    def take_over(self, old: "Solo") -> None:
        """The desk has been built afresh, perhaps in the middle of the computer's turn."""
        if old._job:
            old._job.cancel()
            self._start(old._pressed)

    def next_undo(self) -> str | None:
        if self.thinking:
            return "the computer's turn"
        line = self._journal.line()[1:]
        return next((step.command for step in reversed(line) if not step.automatic), None)

    def _beat(self) -> Beat | None:
        return self._bench.beat(self._journal.state, None)

    def _waits(self, beat: Beat) -> bool:
        return bool(beat.button) or any(side not in self.levels for side in beat.sides)

    @staticmethod
    def _is_button(beat: Beat, command: object) -> bool:
        return bool(beat.button) and (command == beat.command or isinstance(command, beat.typed))

    def _start(self, pressed: Beat | None) -> None:
        journal, self._pressed = self._journal, pressed
        players = {side: self._bench.player(level) for side, level in self.levels.items()}
        game = Autoplay(journal.system.apply, self._bench, journal.state, journal.seed, players)

        def work(stopped: Callable[[], bool]) -> tuple[Prepared, int]:
            asked = -1
            if pressed:
                game.play(pressed)
                asked = len(game.given) - 1
            while not stopped() and (beat := game.beat()) and not self._waits(beat):
                game.play(beat)
            return journal.prepare(game.given), asked

        self._job = Job(self, work, self._finish)
        self._slow.start()

    def _finish(self, future: Future[tuple[Prepared, int]]) -> None:
        self._job = None
        self._slow.stop()
        try:
            prepared, asked = future.result()
        except IllegalError as error:
            self._session.look_again()
            self._session.refuse(f"The computer cannot go on: {error}", error.rule)
            return
        self._session.rewrite(partial(self._save, prepared, asked), forward=True)

    def _save(self, prepared: Prepared, asked: int) -> Report:
        # A pressed button's run begins with the computer's decisions, which go with it.
        steps = [
            step._replace(automatic=n != asked, joined=n > 0 or asked < 0)
            for n, step in enumerate(prepared.steps)
        ]
        self._journal.carry_out(prepared._replace(steps=steps))
        return self._journal.heard(steps, self._session.audience)

    def _retrace(self, forward: bool) -> Report:
        """A person's command goes back or forward with all that the computer did about it."""
        journal, who = self._journal, self._session.audience
        if self._job:
            self._job.cancel()
            self._job = None
            self._slow.stop()
            if (beat := self._beat()) and self._waits(beat):
                return Report.of([Line("The computer has stopped.")], who)
        if forward and (ahead := journal.ahead()):
            done = list(takewhile(lambda step: step.joined, ahead[1:]))
            journal.rewind([ahead[0], *done][-1].id)
            return journal.heard([ahead[0], *done], who)
        undone = self.next_undo()
        first = next((step for step in reversed(journal.line()) if not step.joined), None)
        if forward or first is None or first.parent is None:
            self._soon.start()
            raise IllegalError(f"There is nothing to {'redo' if forward else 'undo'}.")
        journal.rewind(first.parent)
        self._soon.start()
        return Report.of([Line(f"Undone: {undone}")], who)
