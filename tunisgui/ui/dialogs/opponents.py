"""Says which sides the computer plays, and how well."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from tunisgui.engine.report import PUBLIC, Report
from tunisgui.host.seat import NO_COMPUTER
from tunisgui.host.solo import COMPUTER, computer_levels
from tunisgui.ui.inputs import choice, form, ok_cancel
from tunisgui.ui.session import Session
from tunisgui.ui.widgets import column, label


def choose_opponents(session: Session, parent: QWidget, changed: Callable[[], object]) -> None:
    if (computer := session.system.computer()) is None:
        session.refuse(NO_COMPUTER)
        return
    dialog = QDialog(parent)
    dialog.setWindowTitle("Computer players")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    levels, sides = computer_levels(session.host), session.system.sides
    ways = {"": "A person", **computer.levels}
    boxes = {side.id: choice(side.name, ways.items(), levels.get(side.id, "")) for side in sides}
    problem = label("", "danger")

    def accept() -> None:
        chosen = {side: box.currentData() for side, box in boxes.items() if box.currentData()}
        session.request(partial(save, chosen), quietly=True).then(dialog, saved)

    def save(chosen: dict[str, str]) -> Report:
        session.host.remember(COMPUTER, chosen)
        return Report.of([], PUBLIC)

    def saved(refusal: str) -> None:
        problem.setText(refusal)
        if not refusal:
            dialog.accept()
            changed()

    note = label("With a computer player, the app also does the staff's routine work.", "muted")
    rows = form((side.name, boxes[side.id]) for side in sides)
    dialog.setLayout(column(note, rows, problem, ok_cancel(accept, dialog.reject), margin=14))
    dialog.setMinimumWidth(440)
    dialog.open()
