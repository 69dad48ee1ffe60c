"""Says what to do now, with the button that does it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from tunisgui.presentation.controls import Intent
from tunisgui.ui.desk.chores import Chores
from tunisgui.ui.session import Session
from tunisgui.ui.widgets import (
    ElidedLabel,
    Give,
    Shelf,
    action_button,
    button,
    column,
    label,
    row,
    set_role,
    tip,
)

_HEIGHT = 50


class Banner(QWidget):
    def __init__(
        self, session: Session, give: Give, afterwards: Sequence[QAction], chores: Chores
    ) -> None:
        """`afterwards` are offered once the game is over."""
        super().__init__()
        self._afterwards, self._chores = afterwards, chores
        self._give = give
        self._session = session
        self.setObjectName("banner")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        # One height at every step, so that the map never jumps.
        self.setFixedHeight(_HEIGHT)
        self.title = label("", "title", wrap=False)
        self.text = ElidedLabel()
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.buttons: list[QPushButton] = []
        self._shown: object = None
        self.shelf = Shelf()
        layout = row(column(self.title, self.text, spacing=0), self.shelf, spacing=10)
        layout.setContentsMargins(12, 4, 8, 5)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        session.changed.connect(self.refresh)
        session.narrated.connect(self.refresh)
        chores.changed.connect(self.refresh)
        self.refresh()

    def do_it(self) -> None:
        if self.buttons:
            self.buttons[0].click()

    def _take_step(self, give: Give, command: Intent) -> None:
        # The next step gets new buttons even if they read the same, or a double click takes both.
        self._shown = None
        give(command)

    def refresh(self) -> None:
        session = self._session
        chore = self._chores.prompt() if session.is_staff and not session.narration else None
        prompt = session.narration or chore or session.prompt
        if self._session.overriding:
            text = "Dragged counters go anywhere, and each move is logged. Ctrl+E ends it."
            prompt = prompt._replace(title="Staff override is on", text=text)
        set_role(self, "final" * prompt.final)
        self.title.setText(prompt.title)
        self.text.set_full_text(prompt.text)
        if (shown := (prompt.actions, prompt.final)) == self._shown:
            return
        self._shown = shown
        take = partial(self._take_step, self._chores.give if chore else self._give)
        self.buttons = [
            action_button(action, take, "" if index or action.menu else "primary")
            for index, action in enumerate(prompt.actions)
        ]
        for made in self.buttons[:1]:
            made.setToolTip(tip("Ctrl+Enter"))
        more = self._afterwards if prompt.final and self._session.umpires else ()
        self.shelf.hold(row(*self.buttons, *(button(a.iconText(), a.trigger) for a in more)))
