"""Slipping the timetable, and setting a clock that was started late."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt, QTime
from PySide6.QtWidgets import QDialog, QSpinBox, QTimeEdit, QWidget

from tunisgui.hall.clocks import minutes_until, time_of_day
from tunisgui.ui.inputs import choice, form, ok_cancel, widened
from tunisgui.ui.projector.timekeeper import Timekeeper
from tunisgui.ui.widgets import column, label

_MOST_MINUTES = 600


def slip_timetable(timekeeper: Timekeeper, parent: QWidget) -> None:
    kept, hours = timekeeper.clocks.timetable, timekeeper.schedule.hours[0]
    was = QTime.fromString(time_of_day(kept.start(hours)), "HH:mm")
    start, lead, outcome = QTimeEdit(was), _minutes(kept.orders_lead), label("", "muted")
    start.setDisplayFormat("HH:mm")

    def slip() -> int:
        return round(minutes_until(was.secsTo(start.time()) / 60, 0))

    def explain() -> None:
        due = time_of_day(kept.start(hours) + slip() - lead.value())
        end = time_of_day(kept.end(hours) + slip())
        outcome.setText(f"Orders are due at {due}, and play ends at {end}. Later days move too.")

    start.timeChanged.connect(explain)
    lead.valueChanged.connect(explain)
    explain()
    rows = ((f"{hours.name} starts at", start), ("Orders are due before that by", lead))
    _ask("Timetable", rows, outcome, lambda: timekeeper.set_timetable(slip(), lead.value()), parent)


def set_clock(timekeeper: Timekeeper, parent: QWidget) -> None:
    sittings = timekeeper.sittings
    groups = {"Every table": sittings} if len(sittings) > 1 else {}
    groups |= {sitting.name: [sitting] for sitting in sittings}
    which = widened(choice("Clock", enumerate(groups)))
    played = _minutes(0)

    def read() -> None:
        played.setValue(int(timekeeper.clocks.elapsed(groups[which.currentText()][0]) or 0) // 60)

    def apply() -> None:
        timekeeper.set_elapsed(groups[which.currentText()], played.value())

    which.currentIndexChanged.connect(read)
    read()
    note = label("Cues follow the clock. One that was never started runs from here.", "muted")
    played.selectAll()
    _ask("Set a clock", (("Played so far", played), ("Clock", which)), note, apply, parent)


def _minutes(value: int) -> QSpinBox:
    box = QSpinBox(maximum=_MOST_MINUTES, suffix=" min")
    box.setValue(value)
    return box


def _ask(
    title: str,
    rows: Sequence[tuple[str, QWidget]],
    note: QWidget,
    apply: Callable[[], None],
    parent: QWidget,
) -> None:
    dialog = QDialog(parent.window())
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for name, field in rows:
        field.setAccessibleName(name)
    buttons = ok_cancel(dialog.accept, dialog.reject)
    dialog.setLayout(column(form(rows), note, buttons, spacing=10, margin=14))
    dialog.setMinimumWidth(340)
    dialog.accepted.connect(apply)
    dialog.open()
