"""The balance lab: set an experiment up, run it, and look at what came of it."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QLayout,
    QProgressBar,
    QScrollArea,
    QTableView,
    QTabWidget,
    QWidget,
)

from tunisgui.engine.errors import CommandError, FileError
from tunisgui.engine.text import count
from tunisgui.host.history import History
from tunisgui.host.host import Host
from tunisgui.host.seat import NO_COMPUTER
from tunisgui.lab import export, sweep
from tunisgui.lab.fit import MOST_CHECKED, Fit
from tunisgui.lab.sweep import Finding
from tunisgui.scenario.editing import saving
from tunisgui.scenario.editing.document import Opened, doc_of
from tunisgui.storage.csv_text import csv_bytes
from tunisgui.systems.base.system import AnySystem
from tunisgui.ui.dialogs.replay import Branch, ReplayDialog
from tunisgui.ui.inputs import choice, scrolling
from tunisgui.ui.lab import answers, findings
from tunisgui.ui.lab.runs import COLUMNS_EACH, Runs
from tunisgui.ui.lab.setup import FIT, PLAY, SWEEP, Setup
from tunisgui.ui.paper.figures import png
from tunisgui.ui.saving import files
from tunisgui.ui.threads import Job
from tunisgui.ui.widgets import Sheetlike, button, column, holder, label, row, set_role

_EMPTY = "The computer plays both sides of many campaigns. Press Run, and the charts appear here."


def _span(seconds: float) -> str:
    return f"{seconds / 60:.0f} minutes" if seconds > 100 else count(round(seconds) or 1, "second")


class _Answer(NamedTuple):
    question: str
    findings: list[Finding]
    fit: Fit | None
    key: str  # that was swept

    def played(self) -> list[Finding]:
        return [f for f in (self.fit.findings if self.fit else self.findings) if f.summary.runs]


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
        self._answer = self._coming = _Answer(PLAY, [], None, "")
        self._shown: list[Finding] = []  # on the pages that take only one or two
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
        self.detail = choice("Set-up shown", ())
        self.detail.setMinimumWidth(300)
        self.detail.activated.connect(self._show)
        self.detail.hide()
        self.pages.currentChanged.connect(self._offer_detail)
        self._exports = holder(
            row(
                self.detail,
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
        question, runs = self.setup.question.currentData(), self.setup.runs.value()
        try:
            fit = self.setup.fit() if question == FIT else None
            found = fit.tried if fit else self.setup.findings()
        except FileError as error:
            self._say(str(error), "danger")
            return

        def work(closed: Callable[[], bool]) -> None:
            play = fit.play if fit else partial(sweep.play, found)
            play(runs, None, lambda: closed() or self._stopping)

        self._stopping, self._began = False, time.monotonic()
        self._coming = _Answer(question, found, fit, self.setup.swept_key())
        self._job = Job(self, work, self._finish)
        self.progress.setRange(0, runs * (len(found) + (MOST_CHECKED if fit else 0)))
        self.progress.show()
        self.run.setText("Stop")
        self.setup.setEnabled(False)
        self._ticker.start()
        self._tick()

    def _tick(self) -> None:
        done = sum(finding.summary.runs for finding in self._coming.played())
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
        if played := self._coming.played():
            another = self._coming.question != self._answer.question
            self.findings, self._answer = played, self._coming
            self.detail.clear()
            self.detail.addItems([self._name(finding) for finding in played])
            if another:
                self.pages.setCurrentIndex(0)
            self._show()

    def _name(self, finding: Finding) -> str:
        fit = self._answer.fit
        return f"{finding.name} (the check)" if fit and finding in fit.checked else finding.name

    def _offer_detail(self) -> None:
        self.detail.setVisible(self._answer.question != PLAY and self.pages.currentIndex() > 0)

    def _show(self) -> None:
        front, answer = self.pages.currentIndex(), self._answer
        while old := self.pages.widget(0):
            self.pages.removeTab(0)
            old.deleteLater()
        one = [self.findings[self.detail.currentIndex()]]
        self._shown = shown = self.findings if answer.question == PLAY else one
        caveat = self._computer.caveat
        if answer.fit:
            save = holder(row(button("Save it as a scenario…", self._save_scenario), None))
            note = f"The trial: {answer.fit.tried[0].summary.conditions()} {caveat}"
            self._add_page("Fit my hall", answers.fit_page(answer.fit, save), note)
        elif answer.question == SWEEP:
            note = f"{answer.key}. For the first value: {self.findings[0].summary.conditions()}"
            self._add_page("Sweep", answers.sweep_page(self.findings), f"{note}\n{caveat}")
        pages = {
            "Verdicts": findings.verdicts_page(shown),
            f"By {self._computer.turn_word}": findings.turns_page(shown),
            "Map": findings.map_page(shown),
            "Runs": self._runs_page(),
        }
        notes = [f"{f.name}. {f.summary.conditions()}" for f in shown]
        for title, page in pages.items():
            self._add_page(title, page, "\n".join([*notes, caveat]))
        for finding, note in zip(shown, notes, strict=True):
            title = "What decides the game" if len(shown) == 1 else f"What decides {note[0]}"
            self._add_page(title, answers.factors_page(finding.summary), f"{note}\n{caveat}")
        self.pages.setCurrentIndex(front)
        self._exports.setEnabled(True)

    def _add_page(self, title: str, page: QLayout, note: str) -> None:
        sheet = column(page, label(note, "small"), margin=12)
        sheet.setStretch(0, 1)
        self.pages.addTab(holder(sheet, "panel"), title)

    def _runs_page(self) -> QLayout:
        self.table = table = QTableView()
        self._runs = Runs(self._shown, table)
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
        runner = self._shown[max(0, cell.column() - 1) // COLUMNS_EACH].runner
        self._say("Playing that run again…")
        Job(self, partial(runner.replay, cell.row()), self._open_replay)

    def _open_replay(self, future: Future[Host]) -> None:
        self.status.clear()
        if self.isVisible():  # the laptop may have been covered meanwhile
            ReplayDialog(History(future.result()), self, self._branch).show()

    def _save_picture(self) -> None:
        page = self.pages.currentWidget()
        if (scroll := page.findChild(QScrollArea)) and scroll.verticalScrollBar().maximum():
            page = scroll.widget() or page  # all of it, and not just what shows
        picture = png(page.grab().toImage())
        self._say(files.export(self, "lab-picture", "png", picture, b"\x89PNG"))

    def _save_scenario(self) -> None:
        if (fit := self._answer.fit) and (path := files.ask_export(self, "my-hall", "toml")):
            system = fit.chosen.runner.system
            try:
                saving.save(path, doc_of(system), Opened(type(system), {}, ""))
                self._say(f"Saved as {path}.")
            except FileError as error:
                self._say(str(error), "danger")

    def _save_figures(self) -> None:
        head = ("Set-up", "Figure", "Item", "Value", "95% low", "95% high")
        rows = [
            (self._name(f), *cells) for f in self.findings for cells in export.as_rows(f.summary)
        ]
        self._say(files.export(self, "lab-figures", "csv", csv_bytes([head, *rows])))

    def _save_runs(self) -> None:
        self._say(files.export(self, "lab-runs", "csv", csv_bytes(self._runs.rows())))
