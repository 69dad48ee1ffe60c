"""The timetable, each table's clock, and the cues that await an answer."""

from functools import partial

from PySide6.QtWidgets import QLabel, QLayout

from tunisgui.ui.docks.clock_dialogs import set_clock, slip_timetable
from tunisgui.ui.docks.cue_bar import answers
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
        timekeeper, clocks = self._timekeeper, self._timekeeper.clocks
        hours = [": ".join(day) for day in clocks.hours(timekeeper.schedule)[:2]]
        hours += self.session.presenter.timetable(self.session.view)
        # Buttons are remade only when they change, or one could vanish under the pointer.
        cues = [(call.sitting.key, call.cue) for call in timekeeper.calls]
        shape = hours, cues, [(s, clocks.running(s)) for s in timekeeper.sittings]
        if shape != self._shape:
            self._shape = shape
            self._left = label("", "strong")
            rows = *self._cue_rows(), self._left, *self._clock_rows(), *self._hours(hours)
            self._shelf.hold(column(*rows, spacing=4))
        self._left.setText(str(timekeeper.countdown or ""))
        self._left.setVisible(timekeeper.countdown is not None)
        for text, call in zip(self._cues, timekeeper.calls, strict=True):
            text.setText(str(call))
        for text, sitting in zip(self._readings, timekeeper.sittings, strict=True):
            text.setText(f"{sitting.name}: {clocks.reading(sitting)}")

    def _cue_rows(self) -> list[Item]:
        timekeeper = self._timekeeper
        self._cues = [label("", "danger") for _ in timekeeper.calls]
        return [
            holder(column(text, row(*answers(timekeeper, call)), margin=6, spacing=3), "card")
            for text, call in zip(self._cues, timekeeper.calls, strict=True)
        ]

    def _clock_rows(self) -> list[Item]:
        timekeeper, sittings = self._timekeeper, self._timekeeper.sittings
        self._readings = [label("") for _ in sittings]
        if not sittings:
            return [label(self.session.presenter.clock_note)]
        for_all = (("Start all", True), ("Pause all", False)) if sittings[0].table else ()
        switches = (button(text, partial(timekeeper.run, sittings, on)) for text, on in for_all)
        rows: list[Item] = [
            row(*switches, button("Set a clock…", partial(set_clock, timekeeper, self)))
        ]
        for text, sitting in zip(self._readings, sittings, strict=True):
            running = timekeeper.clocks.running(sitting)
            switch = button(
                "Pause" if running else "Start", partial(timekeeper.run, [sitting], not running)
            )
            switch.setAccessibleName(f"{switch.text()} {sitting.title.lower()}")
            line = row(text, switch)
            line.setStretch(0, 1)
            rows.append(line)
        return rows

    def _hours(self, hours: list[str]) -> list[Item]:
        if not self._timekeeper.schedule.hours:
            return [label(".  ".join(hours), "muted")]
        slip = button("Timetable…", partial(slip_timetable, self._timekeeper, self))
        line = row(label("\n".join(hours), "muted"), slip)
        line.setStretch(0, 1)
        return [line]
