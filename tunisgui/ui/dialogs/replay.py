"""The campaign on a timeline, to watch, to play on from, or to write its report."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QPlainTextEdit, QSlider, QWidget

from tunisgui.engine.errors import FileError
from tunisgui.engine.report import STAFF
from tunisgui.host.history import History
from tunisgui.host.host import Host
from tunisgui.reports.html import document
from tunisgui.reports.packs import after_action
from tunisgui.storage.textfile import write_file
from tunisgui.ui.inputs import choice, widened
from tunisgui.ui.map.view import MapView
from tunisgui.ui.paper.figures import paint_figure
from tunisgui.ui.saving import files
from tunisgui.ui.widgets import ElidedLabel, Sheetlike, button, column, row

Branch = Callable[[Host], object]


class Timeline(QSlider):
    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A click goes straight to its moment, where Qt would only step towards it."""
        self.setValue(round(self.maximum() * event.position().x() / self.width()))
        super().mousePressEvent(event)


class ReplayDialog(Sheetlike):
    def __init__(self, history: History, parent: QWidget, branch: Branch) -> None:
        super().__init__("Replay", parent, (1180, 820))
        self._history, self._system, self._branch = history, history.system, branch
        self._steps = [each for each in history.moments if each.report or not each.step]
        self._at = -2
        self.map = MapView(self._system.presenter.base_map, self._system.sides)
        self.caption = ElidedLabel()
        self.report = QPlainTextEdit()
        self.report.setAccessibleName("What happened")
        self.report.setReadOnly(True)
        self.report.setFixedHeight(66)
        self.timeline = Timeline(Qt.Orientation.Horizontal)
        self.timeline.setAccessibleName("Timeline")
        self.timeline.setRange(0, len(self._steps) - 1)
        self.timeline.valueChanged.connect(self._show)
        self.play = button("Play", self._toggle, "primary")
        self._ticker = QTimer(self)
        self._ticker.timeout.connect(self._advance)
        starts: dict[str, int] = {}
        for index, step in enumerate(self._steps):
            starts.setdefault(step.turn, index)
        self.turn = widened(choice("Go to a turn", ((n, turn) for turn, n in starts.items())))
        self.turn.activated.connect(lambda: self.timeline.setValue(self.turn.currentData()))
        controls = row(
            self.play, self.turn, self.timeline, button("Play on from here", self._play_on)
        )
        if history.audience == STAFF:
            controls.addWidget(button("After-action report…", self._export))
        self.setLayout(column(self.caption, self.map, self.report, controls, margin=8))
        self.timeline.setFocus()
        self._show(0)

    def show_the_present(self) -> None:
        self.timeline.setValue(self.timeline.maximum())
        self.show()

    def _show(self, index: int) -> None:
        step, presenter = self._steps[index], self._system.presenter
        view = self._history.view_at(step)
        picture = presenter.picture(view)
        # Play hurries over steps that leave the map as it was, such as the roster's.
        self._ticker.setInterval(20 if picture == self.map.motion.goal else 250)
        self.map.motion.go_to(picture, animate=index == self._at + 1)
        self._at = index
        self.turn.setCurrentText(step.turn)
        badges = (f"{badge.label}: {badge.value}" for badge in presenter.strip(view))
        self.caption.set_full_text("     ".join(badges))
        self.report.setPlainText(step.report or "The opening position.")

    def _play_on(self) -> None:
        """In a new file, so that the old line of play is kept whole."""
        self.accept()
        self._branch(self._history.branch(self._steps[self._at]))

    def _toggle(self) -> None:
        if self._ticker.isActive():
            self._ticker.stop()
        else:
            if self._at == self.timeline.maximum():
                self.timeline.setValue(0)
            self._ticker.start()
        self.play.setText("Pause" if self._ticker.isActive() else "Play")

    def _advance(self) -> None:
        if self._at == self.timeline.maximum():
            self._toggle()
        elif not self.map.motion.running:
            self.timeline.setValue(self._at + 1)

    def _export(self) -> None:
        if path := files.ask_export(self, "after-action", "html"):
            paint = partial(paint_figure, self._system, False)
            page = document(self._system.scenario.title, after_action(self._history), paint)
            try:
                write_file(path, page.encode(), b"<!doctype html", b"<!DOCTYPE html")
                self.report.setPlainText(f"The report is saved as {path}.")
            except FileError as error:
                self.report.setPlainText(str(error))
