"""What every panel shares."""

from typing import ClassVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QWidget

from tunisgui.presentation.controls import Intent
from tunisgui.ui.map.board import Board
from tunisgui.ui.session import Session
from tunisgui.ui.widgets import focus_within


class Panel(QWidget):
    """The inside of a dock. It catches up with the game only while it can be seen."""

    key: str  # what prompts and badges call it
    title: str
    leads = True  # whether it sits in the upper group, with the steps of a turn
    scrolls: ClassVar[bool] = True
    always = False  # whether it stays in view, if only as one line
    shows_motion = False  # whether it comes forward while counters move

    def __init__(self, session: Session, board: Board) -> None:
        super().__init__()
        self.session = session
        self.board = board
        self.in_front = False
        self._stale = True
        self.setObjectName("panel")
        self.setAccessibleName(self.title)
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        session.changed.connect(self._follow_game)
        session.narrated.connect(self._after_narration)
        session.ticked.connect(self._after_motion)

    def wanted(self) -> bool:
        """Whether this campaign has any use for the panel."""
        return True

    def takes(self, command: Intent) -> bool:
        """Whether it gives the banner's command itself, with what is typed into it."""
        return False

    def build(self) -> QLayout:
        """Make the widgets, when the panel is first seen."""
        raise NotImplementedError

    def refresh(self) -> None:
        raise NotImplementedError

    def catch_up(self) -> None:
        # The score must not run ahead of the counters that are still on their way.
        waiting = self.board.motion.running and not self.shows_motion and self.layout() is not None
        self._stale = waiting or not self.in_front
        if not self._stale:
            if self.layout() is None:
                self.setLayout(self.build())
            self.refresh()

    def set_in_front(self, in_front: bool) -> None:
        self.in_front = in_front
        if not in_front and focus_within(self) and not self.window().isMinimized():
            self.board.setFocus()  # or a key would press a button that nobody can see
        if self._stale:
            if in_front and not self.shows_motion:
                self.board.motion.finish()
            self.catch_up()

    def _follow_game(self) -> None:
        """It must not give away the battles that are still to be shown."""
        if self.session.narration:
            self._stale = True
        else:
            self.catch_up()

    def _after_narration(self) -> None:
        if self._stale:
            self._follow_game()

    def _after_motion(self, tick: int | None) -> None:
        if tick is None and self._stale:
            self.catch_up()
