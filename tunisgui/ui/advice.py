"""The computer's orders for a person's side, each with its reason, to take or leave."""

from concurrent.futures import Future
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from tunisgui.core.computer import Bench, Decision, player_seed
from tunisgui.core.report import PUBLIC
from tunisgui.ui.background import Job
from tunisgui.ui.opponents import NO_COMPUTER
from tunisgui.ui.session import Session
from tunisgui.ui.widgets import Sheetlike, button, choice, column, label, row


def suggest(session: Session, parent: QWidget) -> None:
    if (bench := session.system.bench()) is None or session.audience == PUBLIC:
        session.refuse(NO_COMPUTER)
    else:
        AdviceDialog(session, bench, parent).show()


class AdviceDialog(Sheetlike):
    def __init__(self, session: Session, bench: Bench[Any], parent: QWidget) -> None:
        super().__init__("Suggested orders", parent, (1120, 480))
        self._session, self._bench = session, bench
        self._job: Job | None = None
        self._decision = Decision()
        sides = [s for s in session.system.sides if session.is_staff or s.id == session.audience]
        self.side = choice("Side", ((side.id, side.name) for side in sides))
        self.side.setMinimumWidth(140)
        self.level = choice("Adviser", bench.levels.items(), bench.usual_level)
        self.level.setMinimumWidth(300)
        self.lines = QTreeWidget()
        self.lines.setAccessibleName("Suggestions")
        self.lines.setHeaderLabels(["Why", "Command"])
        self.lines.setRootIsDecorated(False)
        self.lines.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.status = label("", "muted")
        self.give = button("Give the ticked orders", self._give, "primary")
        self.give.setDefault(True)
        footer = row(self.status, self.give, button("Close", self.reject))
        footer.setStretch(0, 1)
        self.setLayout(column(row(self.side, self.level, None), self.lines, footer, margin=10))
        for signal in (
            self.side.currentIndexChanged,
            self.level.currentIndexChanged,
            session.changed,
        ):
            signal.connect(self._ask)
        self._ask()

    def _ask(self) -> None:
        journal, side = self._session.journal, self.side.currentData()
        if self._job:
            self._job.cancel()
        self._job = None
        self.lines.clear()
        self.give.setEnabled(False)
        if (beat := self._bench.beat(journal.state, None)) is None or side not in beat.sides:
            self.status.setText("This side has nothing to decide at this step of the turn.")
            return
        self.status.setText("Thinking…")
        player, brief = (
            self._bench.player(self.level.currentData()),
            self._bench.brief(journal.state, side),
        )
        self._job = Job(self, lambda _: player(brief, player_seed(journal.seed, side)), self._show)

    def _show(self, future: Future[Decision]) -> None:
        self._job, self._decision = None, future.result()
        for advice in self._decision.advice:
            item = QTreeWidgetItem(
                [advice.reason, self._session.system.grammar.spell(advice.command)]
            )
            item.setCheckState(0, Qt.CheckState.Checked)
            self.lines.addTopLevelItem(item)
        self.give.setEnabled(bool(self._decision.advice))
        self.give.setFocus()
        text = "It knows only what this side knows." + " More follows these." * self._decision.more
        self.status.setText(text if self._decision.advice else "It would leave things as they are.")

    def _give(self) -> None:
        items = (self.lines.topLevelItem(n) for n in range(self.lines.topLevelItemCount()))
        lines = [i.text(1) for i in items if i and i.checkState(0) == Qt.CheckState.Checked]
        more, side, session = self._decision.more and lines, self.side.currentData(), self._session
        # One line may rest on another that was not ticked.
        give = partial(session.enter, by=side, quietly=True)
        refusals = [why for why in session.batch(lines, give) if why]
        if refusals:
            session.refuse(f"{len(refusals)} of the orders did not fit. {refusals[0]}")
        if not more:
            self.accept()
