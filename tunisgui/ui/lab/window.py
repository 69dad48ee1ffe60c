"""The balance lab: set an experiment up, run it, and look at what came of it."""

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

from PySide6.QtCore import QModelIndex, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QLayout, QProgressBar, QTableView, QTabWidget, QWidget

from tunisgui.engine.errors import CommandError, FileError
from tunisgui.engine.text import count
from tunisgui.host.history import History
from tunisgui.host.host import Host
from tunisgui.host.seat import NO_COMPUTER
from tunisgui.lab import export
from tunisgui.lab.batch import Runner, run_batch
from tunisgui.storage.csv_text import csv_bytes
from tunisgui.systems.base.system import AnySystem
from tunisgui.ui.dialogs.replay import Branch, ReplayDialog
from tunisgui.ui.lab import findings
from tunisgui.ui.lab.findings import Finding
from tunisgui.ui.lab.runs import COLUMNS_EACH, Runs
from tunisgui.ui.lab.setup import Setup
from tunisgui.ui.paper.figures import png
from tunisgui.ui.saving import files
from tunisgui.ui.threads import Job
from tunisgui.ui.widgets import Sheetlike, button, column, holder, label, row, scrolling, set_role

_EMPTY = "The computer plays both sides of many campaigns. Press Run, and the charts appear here."


def _span(seconds: float) -> str:
    return f"{seconds / 60:.0f} minutes" if seconds > 100 else count(round(seconds) or 1, "second")


class Lab(Sheetlike):
    def __init__(self, system: AnySystem, parent: QWidget, branch: Branch) -> None:
        super().__init__("Balance lab", parent, (1400, 820))
        self._job: Job | None = None
        if (computer := system.computer()) is None:
            self.setLayout(column(label(NO_COMPUTER), margin=20))
            self.adjustSize()
            return
        self.setProperty("stays", True)  # it holds nothing of the campaign on screen
        self._computer, self._branch = computer, branch
        self.findings: list[Finding] = []
        self._coming: list[Finding] = []
        self._stopping, self._began = False, 0.0
        self.setup = Setup(system, computer)
        self.run = button("Run", self._run_or_stop, "primary")
        self.progress = QProgressBar()
        self.progress.setAccessibleName("Campaigns played")
        self.progress.setFormat("%v of %m")
        self.progress.hide()
        self.status = label("", "muted")
        self._ticker = QTimer(self, interval=150)
        self._ticker.timeout.connect(self._tick)
        self.pages = QTabWidget()
        self.pages.setAccessibleName("Findings")
        self.pages.addTab(
            holder(row(None, label(_EMPTY, "muted", False), None), "panel"), "Verdicts"
        )
        self._exports = holder(
            row(
                None,
                button("Save this picture…", self._save_picture),
                button("Save the figures as CSV…", self._save_figures),
                button("Save the runs as CSV…", self._save_runs),
            )
        )
        self._exports.setEnabled(False)
        left = scrolling(holder(column(self.setup, self.run, self.progress, self.status, None)))
        left.setFixedWidth(300)
        self.setLayout(row(left, column(self.pages, self._exports), margin=10, spacing=12))
        self.run.setFocus()

    @property
    def running(self) -> bool:
        return self._job is not None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.running:
            self._stopping = True
        else:
            super().keyPressEvent(event)

    def _run_or_stop(self) -> None:
        if self.running:
            self._stopping = True
            return
        try:
            wanted = self.setup.experiments().items()
            found = [Finding(name, each, Runner(each).summary()) for name, each in wanted]
        except FileError as error:
            self._say(str(error), "danger")
            return
        runs = self.setup.runs.value()

        def work(closed: Callable[[], bool]) -> None:
            def play(finding: Finding) -> None:
                run_batch(
                    finding.experiment, runs, None, finding.add, lambda: closed() or self._stopping
                )

            # Side by side, so that a comparison which is stopped early still compares.
            with ThreadPoolExecutor() as threads:
                list(threads.map(play, found))

        self._stopping, self._began = False, time.monotonic()
        self._job = Job(self, work, self._finish)
        self._coming = found
        self.progress.setRange(0, runs * len(found))
        self.progress.show()
        self.run.setText("Stop")
        self.setup.setEnabled(False)
        self._ticker.start()
        self._tick()

    def _tick(self) -> None:
        done = sum(finding.summary.runs for finding in self._coming)
        self.progress.setValue(done)
        left = (time.monotonic() - self._began) * (self.progress.maximum() / max(1, done) - 1)
        self._say(f"About {_span(left)} to go." if done > 3 else "Starting…")

    def _say(self, text: str, role: str = "muted") -> None:
        set_role(self.status, role)
        self.status.setText(text)

    def _finish(self, future: Future[None]) -> None:
        self._job = None
        self._ticker.stop()
        self.progress.hide()
        self.run.setText("Run")
        self.setup.setEnabled(True)
        took = f"That took {_span(time.monotonic() - self._began)}."
        self._say("\n".join(["Stopped early." if self._stopping else took, *self.setup.notes[:20]]))
        try:
            future.result()
        except (FileError, CommandError) as error:
            self._say(str(error), "danger")
        if played := [finding for finding in self._coming if finding.summary.runs]:
            self.findings = played
            self._show()

    def _show(self) -> None:
        front, shown = self.pages.currentIndex(), self.findings
        while old := self.pages.widget(0):
            self.pages.removeTab(0)
            old.deleteLater()
        pages = {
            "Verdicts": findings.verdicts_page(shown),
            f"By {self._computer.turn_word}": findings.turns_page(shown),
            "Map": findings.map_page(shown),
            "Runs": self._runs_page(),
        }
        notes = [f"{f.name}. {f.summary.conditions()}" for f in shown] + [self._computer.caveat]
        for title, page in pages.items():
            sheet = column(page, label("\n".join(notes), "small"), margin=12)
            sheet.setStretch(0, 1)
            self.pages.addTab(holder(sheet, "panel"), title)
        self.pages.setCurrentIndex(front)
        self._exports.setEnabled(True)

    def _runs_page(self) -> QLayout:
        self.table = table = QTableView()
        self._runs = Runs(self.findings, table)
        table.setModel(self._runs)
        table.setAccessibleName("Runs")
        table.setTabKeyNavigation(False)
        table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        table.verticalHeader().hide()
        table.verticalHeader().setDefaultSectionSize(24)
        table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        for column_ in range(1, self._runs.columnCount(), COLUMNS_EACH):
            table.horizontalHeader().setSectionResizeMode(column_, QHeaderView.ResizeMode.Fixed)
            table.setColumnWidth(column_, 150)
        table.setCurrentIndex(self._runs.index(0, 1))
        table.activated.connect(self._replay)
        watch = button("Open this run as a replay", lambda: self._replay(table.currentIndex()))
        return column(table, row(watch, None))

    def _replay(self, cell: QModelIndex) -> None:
        runner = Runner(self.findings[max(0, cell.column() - 1) // COLUMNS_EACH].experiment)
        self._say("Playing that run again…")
        Job(self, partial(runner.replay, cell.row()), self._open_replay)

    def _open_replay(self, future: Future[Host]) -> None:
        self.status.clear()
        ReplayDialog(History(future.result()), self, self._branch).show()

    def _save_picture(self) -> None:
        picture = png(self.pages.currentWidget().grab().toImage())
        self._say(files.export(self, "lab-picture", "png", picture, b"\x89PNG"))

    def _save_figures(self) -> None:
        head = ("Set-up", "Figure", "Item", "Value", "95% low", "95% high")
        rows = [(f.name, *cells) for f in self.findings for cells in export.as_rows(f.summary)]
        self._say(files.export(self, "lab-figures", "csv", csv_bytes([head, *rows])))

    def _save_runs(self) -> None:
        self._say(files.export(self, "lab-runs", "csv", csv_bytes(self._runs.rows())))
