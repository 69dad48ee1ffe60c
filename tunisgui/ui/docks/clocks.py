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

    def __init__(self, session: Session, board: Board, campaign_files: Timekeeper) -> None:
        super().__init__(session, board)
        self._campaign_files = campaign_files

    def wanted(self) -> bool:
        return self.session.is_staff and bool(self.session.presenter.clock_note)

    def build(self) -> QLayout:
        self._shelf = Shelf()
        self._shape: object = None
        self._cues: list[QLabel] = []
        self._readings: list[QLabel] = []
        self._campaign_files.ticked.connect(self.catch_up)
        return column(self._shelf, None, margin=6)

    def refresh(self) -> None:
        campaign_files, hours = (
            self._campaign_files,
            self.session.presenter.timetable(self.session.view),
        )
        # Buttons are remade only when they change, or one could vanish under the pointer.
        cues = [(call.sitting.key, call.cue) for call in campaign_files.calls]
        shape = (
            hours,
            cues,
            [(s, campaign_files.clocks.running(s)) for s in campaign_files.sittings],
        )
        if shape != self._shape:
            self._shape = shape
            self._shelf.hold(column(*self._rows(), label(".  ".join(hours), "muted"), spacing=4))
        for text, call in zip(self._cues, campaign_files.calls, strict=True):
            text.setText(str(call))
        for text, sitting in zip(self._readings, campaign_files.sittings, strict=True):
            where = ", ".join(dict.fromkeys((sitting.title, sitting.place)))
            text.setText(f"{where}: {campaign_files.clocks.reading(sitting)}")

    def _rows(self) -> list[Item]:
        campaign_files = self._campaign_files
        self._cues = [label("", "danger") for _ in campaign_files.calls]
        self._readings = [label("") for _ in campaign_files.sittings]
        rows: list[Item] = []
        for text, call in zip(self._cues, campaign_files.calls, strict=True):
            answers = [
                button(
                    "Arrived" if call.sitting.table else "Done",
                    partial(campaign_files.answer, call, "arrived"),
                )
            ]
            if later := call.cue.later:
                wait = f"Wait {later.minute - call.cue.minute} to deploy"
                answers.append(button(wait, partial(campaign_files.answer, call, "waiting")))
            rows.append(holder(column(text, row(*answers), margin=6, spacing=3), "card"))
        if not campaign_files.sittings:
            return [label(self.session.presenter.clock_note)]
        for_all = (
            (("Start all", True), ("Pause all", False)) if campaign_files.sittings[0].table else ()
        )
        rows.append(
            row(
                *(
                    button(t, partial(campaign_files.run, campaign_files.sittings, on))
                    for t, on in for_all
                )
            )
        )
        for text, sitting in zip(self._readings, campaign_files.sittings, strict=True):
            running = campaign_files.clocks.running(sitting)
            switch = button(
                "Pause" if running else "Start", partial(campaign_files.run, [sitting], not running)
            )
            switch.setAccessibleName(f"{switch.text()} {sitting.title.lower()}")
            line = row(text, switch)
            line.setStretch(0, 1)
            rows.append(line)
        return rows
