"""The timetable, each table's clock, and the cues that await an answer."""

from functools import partial

from PySide6.QtWidgets import QLabel, QLayout

from tunisgui.ui.docks.panel import Panel
from tunisgui.ui.map.board import Board
from tunisgui.ui.projector.timekeeper import Timekeeper
from tunisgui.ui.session import Session
from tunisgui.ui.widgets import Item, Shelf, button, column, holder, label, row


class ClocksPanel(Panel):
    key, title, leads = "clocks", "Clocks", False

    def __init__(self, session: Session, board: Board, timekeeper: Timekeeper) -> None:
        super().__init__(session, board)
        self._timekeeper = timekeeper

    def wanted(self) -> bool:
        return self.session.is_staff and bool(self.session.presenter.clock_note)

    def build(self) -> QLayout:
        self._shelf = Shelf()
        self._shape: object = None
        self._cues: list[QLabel] = []
        self._readings: list[QLabel] = []
        self._timekeeper.ticked.connect(self.catch_up)
        return column(self._shelf, None, margin=6)

    def refresh(self) -> None:
        timekeeper, hours = (
            self._timekeeper,
            self.session.presenter.timetable(self.session.view),
        )
        # Buttons are remade only when they change, or one could vanish under the pointer.
        cues = [(call.sitting.key, call.cue) for call in timekeeper.calls]
        shape = (
            hours,
            cues,
            [(s, timekeeper.clocks.running(s)) for s in timekeeper.sittings],
        )
        if shape != self._shape:
            self._shape = shape
            self._shelf.hold(column(*self._rows(), label(".  ".join(hours), "muted"), spacing=4))
        for text, call in zip(self._cues, timekeeper.calls, strict=True):
            text.setText(str(call))
        for text, sitting in zip(self._readings, timekeeper.sittings, strict=True):
            where = ", ".join(dict.fromkeys((sitting.title, sitting.place)))
            text.setText(f"{where}: {timekeeper.clocks.reading(sitting)}")

    def _rows(self) -> list[Item]:
        timekeeper = self._timekeeper
        self._cues = [label("", "danger") for _ in timekeeper.calls]
        self._readings = [label("") for _ in timekeeper.sittings]
        rows: list[Item] = []
        for text, call in zip(self._cues, timekeeper.calls, strict=True):
            answers = [
                button(
                    "Arrived" if call.sitting.table else "Done",
                    partial(timekeeper.answer, call, "arrived"),
                )
            ]
            if later := call.cue.later:
                wait = f"Wait {later.minute - call.cue.minute} to deploy"
                answers.append(button(wait, partial(timekeeper.answer, call, "waiting")))
            rows.append(holder(column(text, row(*answers), margin=6, spacing=3), "card"))
        if not timekeeper.sittings:
            return [label(self.session.presenter.clock_note)]
        for_all = (
            (("Start all", True), ("Pause all", False)) if timekeeper.sittings[0].table else ()
        )
        rows.append(
            row(*(button(t, partial(timekeeper.run, timekeeper.sittings, on)) for t, on in for_all))
        )
        for text, sitting in zip(self._readings, timekeeper.sittings, strict=True):
            running = timekeeper.clocks.running(sitting)
            switch = button(
                "Pause" if running else "Start", partial(timekeeper.run, [sitting], not running)
            )
            switch.setAccessibleName(f"{switch.text()} {sitting.title.lower()}")
            line = row(text, switch)
            line.setStretch(0, 1)
            rows.append(line)
        return rows
