"""Says which sides the computer plays, and how well."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from tunisgui.core.errors import SaveError
from tunisgui.ui.session import COMPUTER, Session, computer_levels
from tunisgui.ui.widgets import choice, column, form, label, ok_cancel

NO_COMPUTER = "This game has no computer players."


def choose_opponents(session: Session, parent: QWidget, changed: Callable[[], object]) -> None:
    if (bench := session.system.bench()) is None:
        session.refuse(NO_COMPUTER)
        return
    dialog = QDialog(parent)
    dialog.setWindowTitle("Computer players")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    levels, sides = computer_levels(session.journal), session.system.sides
    ways = {"": "A person", **bench.levels}
    boxes = {side.id: choice(side.name, ways.items(), levels.get(side.id, "")) for side in sides}
    problem = label("", "danger")

    def accept() -> None:
        try:
            chosen = {side: box.currentData() for side, box in boxes.items() if box.currentData()}
            session.journal.keep(COMPUTER, chosen)
        except SaveError as error:
            problem.setText(str(error))
        else:
            dialog.accept()
            changed()

    note = label("With a computer player, the app also does the staff's routine work.", "muted")
    rows = form((side.name, boxes[side.id]) for side in sides)
    dialog.setLayout(column(note, rows, problem, ok_cancel(accept, dialog.reject), margin=14))
    dialog.setMinimumWidth(440)
    dialog.open()
