"""Shows each settled battle on the map in turn, and each morning's summary."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QEasingCurve, QObject, QTimer, QVariantAnimation

from tunisgui.presentation.controls import Action, Intent, Prompt
from tunisgui.ui.map.board import Board
from tunisgui.ui.session import Session

if TYPE_CHECKING:
    from tunisgui.presentation.recap import Recap
    from tunisgui.ui.desk.morning_card import MorningCard
    from tunisgui.ui.desk.recap_card import RecapCard

_READING_MS, _ROLLING_MS, _RESULT_MS = 1500, 900, 3000
_SWEEPS = 2  # of the die along the odds, before it slows to its face


class Narrator(QObject):
    """Only ever decoration: the results are already saved. It takes over the banner."""

    def __init__(self, session: Session, board: Board) -> None:
        super().__init__(board)
        self._session, self._board = session, board
        self.shows_battles = self.shows_mornings = True
        self._snapshot = session.snapshot
        self._recaps: Sequence[Recap] = ()
        self._index = 0
        self._rolled = self._paused = False
        self._morning: MorningCard | None = None
        self.timer = QTimer(self, singleShot=True)
        self.timer.timeout.connect(self._carry_on)
        self.die = QVariantAnimation(self)
        self.die.setStartValue(0.0)
        self.die.setEndValue(1.0)
        self.die.setDuration(_ROLLING_MS)
        self.die.setEasingCurve(QEasingCurve.Type.OutCubic)
        self.die.valueChanged.connect(self._tumble)
        self.die.finished.connect(self._stop_the_die)
        session.changed.connect(self._follow)
        board.touched.connect(self.stop)
        board.laid_out.connect(self._light)

    @cached_property
    def card(self) -> RecapCard:
        from tunisgui.ui.desk.recap_card import RecapCard

        return RecapCard(self._session, self._board)

    def watch_again(self) -> None:
        if recaps := self._session.snapshot.recaps:
            self._play(recaps)
        else:
            self._session.refuse("There is nothing to show: no battle now has a stand-in's result.")

    def show_morning(self) -> None:
        from tunisgui.ui.desk.morning_card import MorningCard

        self.stop()
        if self._session.snapshot.morning:
            self._morning = MorningCard(self._session, self._board, self.stop)
        else:
            self._session.refuse("There is no summary of the day before.")

    def press(self, button: Intent) -> None:
        jobs = {"next": self._next, "back": self._back, "pause": self._pause, "skip": self.stop}
        jobs[str(button)]()

    def stop(self) -> None:
        if self._morning:
            self._morning.hide()
            self._morning.deleteLater()
            self._morning = None
        if self._recaps:
            self._recaps = ()
            self.timer.stop()
            self.die.stop()
            self.card.hide()
            self._board.map.show_reach(None)
            self._board.show_instead(None)
            self._session.narrate(None)

    def _follow(self) -> None:
        session, before = self._session, self._snapshot
        now = self._snapshot = session.snapshot
        if now.view is before.view:
            self._light()
            return
        if self._recaps or now.stage != before.stage:
            self.stop()
        if not session.advanced:
            return
        if self.shows_battles and now.recaps:
            known = {recap.place for recap in before.recaps if now.turn == before.turn}
            if fresh := [recap for recap in now.recaps if recap.place not in known]:
                self._play(fresh)
        elif self.shows_mornings and session.solo and now.turn != before.turn and now.morning:
            self.show_morning()

    def _play(self, recaps: Sequence[Recap]) -> None:
        self.stop()
        self._board.motion.finish()
        self._recaps, self._paused = recaps, not self._board.motion.enabled
        self._turn_to(0)

    def _turn_to(self, index: int) -> None:
        self.die.stop()
        if index == len(self._recaps):
            self.stop()
            return
        self._index, self._rolled = index, False
        self._board.reveal(self._recaps[index].place)
        self.card.show_recap(self._recaps[index])
        if self._paused:
            self._stop_the_die()
        else:
            self._tell(_READING_MS)

    def _carry_on(self) -> None:
        if self._rolled:
            self._turn_to(self._index + 1)
        else:
            self.die.start()

    def _next(self) -> None:
        """No result is passed over unseen."""
        if self._rolled:
            self._turn_to(self._index + 1)
        else:
            self._stop_the_die()

    def _back(self) -> None:
        self._paused = True
        self._turn_to(max(0, self._index - 1))

    def _pause(self) -> None:
        self._paused = not self._paused
        self._stop_the_die()

    def _tumble(self, share: float) -> None:
        recap = self._recaps[self._index]
        faces = sum(each.faces for each in recap.shares)
        face = round(share * (_SWEEPS * faces + recap.die - 1)) % faces + 1
        self.card.show_die(recap, face, False)

    def _stop_the_die(self) -> None:
        self.die.stop()
        recap, self._rolled = self._recaps[self._index], True
        self.card.show_die(recap, recap.die, True)
        self._tell(_RESULT_MS)

    def _tell(self, wait_ms: int) -> None:
        if self._paused:
            self.timer.stop()
        else:
            self.timer.start(wait_ms)
        self._light()
        recap, number, total = self._recaps[self._index], self._index + 1, len(self._recaps)
        odds = ", ".join(f"{share.name} {share.faces}%" for share in recap.shares)
        actions = (
            Action("Next", "next"),
            Action("Back", "back"),
            Action("Play on" if self._paused else "Pause", "pause"),
            Action("Skip all (Esc)", "skip"),
        )
        text = f"The die shows {recap.die}. {recap.result}." if self._rolled else f"{odds}."
        self._session.narrate(Prompt(f"Battle {number} of {total}: {recap.place}", text, actions))

    def _light(self) -> None:
        """The battle and its retreat are lit, and those to come show no result."""
        if not self._recaps:
            return
        recap, picture = self._recaps[self._index], self._session.picture
        unseen = {each.place for each in self._recaps[self._index + self._rolled :]}
        self._board.show_instead(
            picture.replace(
                battles={p: done and p not in unseen for p, done in picture.battles.items()},
                arrows=tuple(
                    a
                    for a in picture.arrows
                    if a.path == (recap.place, recap.retreat) and self._rolled
                ),
            )
        )
        retreat = {recap.retreat: "retreat"} if recap.retreat and self._rolled else {}
        self._board.map.show_reach({recap.place: "", **retreat})
        self._board.map.show_focus(recap.place)
