"""The computer's sides: the host plays their turns, and does the staff's routine work."""

from __future__ import annotations

import threading
from collections.abc import Mapping
from typing import TYPE_CHECKING

from tunisgui.engine.report import STAFF
from tunisgui.engine.text import listing
from tunisgui.engine.value import Command
from tunisgui.engine.view import View
from tunisgui.host.host import Host
from tunisgui.host.journal import Journal, Marks
from tunisgui.presentation.controls import Action, Intent, Prompt

if TYPE_CHECKING:
    from tunisgui.systems.base.computer import AnyComputer, NextDecision

COMPUTER = "computer"  # in the metadata: the level of each side that it plays
_PATIENCE_S = 0.2  # a quick reply should not make the banner flicker


def computer_levels(host: Host) -> dict[str, str]:
    chosen, system = host.metadata(COMPUTER), host.system
    if not chosen or not isinstance(chosen, dict) or (computer := system.computer()) is None:
        return {}
    return {s.id: chosen[s.id] for s in system.sides if str(chosen.get(s.id)) in computer.levels}


def solo_of(host: Host) -> Solo | None:
    """Starts the computer on its sides, if it has any."""
    computer = host.system.computer() if (levels := computer_levels(host)) else None
    return Solo(host, computer, levels) if computer else None


class Solo:
    def __init__(self, host: Host, computer: AnyComputer, levels: Mapping[str, str]) -> None:
        self._host, self._computer, self.levels = host, computer, levels
        self.slow = False  # it has been thinking for long enough to say so
        self.failure: Exception | None = None  # it waits until `retry`, or until the game changes
        self._failed_at: object = None
        self._pressed: NextDecision | None = None
        self._stop: threading.Event | None = None
        self._starting = threading.RLock()
        self._unsubscribe = host.subscribe(self._carry_on)
        self._carry_on()

    @property
    def thinking(self) -> bool:
        return self._stop is not None

    def prompt(self, journal: Journal, view: View, usual: Prompt) -> Prompt:
        system, staff = journal.system, view.audience == STAFF
        if self.slow:
            names = listing(side.the for side in system.sides if side.id in self.levels)
            text = f"It plays {names}. You can look around meanwhile; Ctrl+Z stops it."
            return Prompt("The computer is thinking…", text, panel=usual.panel)
        if (beat := self._computer.beat(journal.state, None)) is None or not beat.button:
            return usual
        others = beat.others or (() if beat.title and not staff else usual.actions)
        actions = [action for action in others if not _is_button(beat, action.command)]
        if len(self.levels) == len(system.sides) and beat.sides:
            text = "The computer plays both sides. Each press plays on to the next moment."
            usual, actions = usual._replace(title="The computer's turn", text=text), []
        question = self._computer.question(view, beat.command) if beat.command else None
        button = Action(beat.button, beat.command, question=question)
        return usual._replace(
            title=beat.title or usual.title,
            text=beat.text or usual.text,
            actions=(button, *actions) if staff or beat.others else (*actions, button),
        )

    def take(self, journal: Journal, command: Command) -> bool:
        """If the game is waiting for this command, the computer decides and then gives it."""
        beat = self._computer.beat(journal.state, None)
        if beat is None or not _is_button(beat, command):
            return False
        self._start(journal, beat)
        return True

    def stop(self) -> bool:
        """Whether the game now waits for a person, so that nothing need be undone."""
        with self._starting:
            if self._stop:
                self._stop.set()
            self._stop, self.slow = None, False
        return not self._due(self._host.journal)

    def retry(self) -> None:
        self._start(self._host.journal, self._pressed)

    def close(self) -> None:
        self._unsubscribe()
        self.stop()

    def _due(self, journal: Journal) -> bool:
        return bool(beat := self._computer.beat(journal.state, None)) and not self._waits(beat)

    def _waits(self, beat: NextDecision | None) -> bool:
        return not beat or bool(beat.button) or any(side not in self.levels for side in beat.sides)

    def _carry_on(self) -> None:
        journal = self._host.journal
        if self._host.closed:
            self.close()
        elif journal.state is not self._failed_at and self._due(journal):
            self._start(journal, None)

    def _start(self, journal: Journal, pressed: NextDecision | None) -> None:
        with self._starting:
            if self._stop:
                return
            self._stop = stop = threading.Event()
            self._pressed, self.failure, self._failed_at = pressed, None, None
        threading.Thread(target=self._think, args=(journal, pressed, stop), daemon=True).start()

    def _think(self, journal: Journal, pressed: NextDecision | None, stop: threading.Event) -> None:
        patience = threading.Timer(_PATIENCE_S, self._say_so, (stop,))
        patience.start()
        failure = None
        try:
            given = self._decide(journal, pressed, stop)

            def save(now: Journal) -> tuple[Journal, None]:
                # If another seat has played meanwhile, the computer thinks again.
                for by, command, marks in () if stop.is_set() or now.state is not state else given:
                    now = now.give(command, by, marks)
                self.slow = False
                return now, None

            state = journal.state
            self._host.change(save)
        except Exception as error:
            failure = error
        patience.cancel()
        with self._starting:
            if self._stop is not stop:
                return
            self._stop, self.slow = None, False
            self.failure, self._failed_at = failure, failure and journal.state
            self._carry_on()
        self._host.notify()

    def _decide(
        self, journal: Journal, pressed: NextDecision | None, stop: threading.Event
    ) -> list[tuple[str, Command, Marks]]:
        from tunisgui.systems.base.computer import Autoplay

        players = {side: self._computer.player(level) for side, level in self.levels.items()}
        game = Autoplay(journal.system.apply, self._computer, journal.state, journal.seed, players)
        asked = -1
        if pressed:
            game.play(pressed)
            asked = len(game.given) - 1
        while not stop.is_set() and (beat := game.beat()) and not self._waits(beat):
            game.play(beat)
        # A pressed button's run begins with the computer's decisions, which go back with it.
        return [
            (by, command, Marks(joined=n > 0 or not pressed, automatic=n != asked))
            for n, (by, command) in enumerate(game.given)
        ]

    def _say_so(self, stop: threading.Event) -> None:
        with self._starting:
            self.slow = self._stop is stop
        self._host.notify()


def _is_button(beat: NextDecision, command: Intent | None) -> bool:
    return bool(beat.button) and (command == beat.command or isinstance(command, beat.typed))
