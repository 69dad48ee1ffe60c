"""The game's undo and redo, in a dialog that gives commands."""

from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLabel, QWidget

from tunisgui.ui.menus import REDO_KEYS, UNDO_KEYS
from tunisgui.ui.session import Session
from tunisgui.ui.widgets import set_role


def add_undo_keys(dialog: QWidget, session: Session, answer: QLabel) -> None:
    def give(line: str) -> None:
        session.enter(line, quietly=True).then(answer, show)

    def show(refusal: str) -> None:
        set_role(answer, "danger" if refusal else "muted")
        answer.setText(refusal or session.last_report.partition("\n")[0])

    for line, keys in (("undo", UNDO_KEYS), ("redo", REDO_KEYS)):
        for key in keys:
            QShortcut(QKeySequence(key), dialog).activated.connect(partial(give, line))
