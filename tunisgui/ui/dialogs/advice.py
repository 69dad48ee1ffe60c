"""The computer's orders for a person's side, each with its reason, to take or leave."""

from collections.abc import Iterator
from concurrent.futures import Future

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from tunisgui.engine.report import PUBLIC
from tunisgui.engine.roles import Role
from tunisgui.engine.text import listing
from tunisgui.host.seat import NO_COMPUTER, Seat
from tunisgui.presentation.controls import Intent
from tunisgui.presentation.picture import Arrow
from tunisgui.systems.base.computer import Advice, AnyComputer, Decision
from tunisgui.ui.inputs import choice
from tunisgui.ui.map.board import Board
from tunisgui.ui.session import Session
from tunisgui.ui.threads import Job
from tunisgui.ui.widgets import Sheetlike, button, column, label, row, tip

_WIDTH = 330


def suggest(session: Session, board: Board, parent: QWidget) -> None:
    if (computer := session.system.computer()) is None or session.audience == PUBLIC:
        session.refuse(NO_COMPUTER)
    else:
        AdviceDialog(session, computer, board, parent).show()


class AdviceDialog(Sheetlike):
    def __init__(
        self, session: Session, computer: AnyComputer, board: Board, parent: QWidget
    ) -> None:
        frame = parent.window().geometry()
        super().__init__("Suggested orders", parent, (_WIDTH, frame.height() - 130))
        self.move(frame.topRight() + QPoint(-_WIDTH, 80))  # over the docks, leaving the map clear
        self._session, self._board = session, board
        self._job: Job | None = None
        self._decision = Decision()
        sides = [s for s in session.system.sides if session.is_staff or s.id == session.audience]
        to_move = next(iter(session.seat.deciding()), None)
        self.side = choice("Side", ((side.id, side.name) for side in sides), to_move)
        self.level = choice("Adviser", computer.levels.items(), computer.usual_level)
        self.lines = QListWidget()
        self.lines.setAccessibleName("Suggestions")
        self.lines.setWordWrap(True)
        self.lines.setSpacing(4)
        self.lines.setTextElideMode(Qt.TextElideMode.ElideNone)
        # A bar that came later would narrow the rows after their words had been wrapped.
        self.lines.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.lines.setAlternatingRowColors(True)
        self.lines.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.lines.currentRowChanged.connect(self._point_out)
        self.lines.itemChanged.connect(self._draw)
        self.finished.connect(self._rub_out)
        self.status = label("", "muted")
        self.give = button("Give the ticked orders", self._give, "primary")
        self._close = button("Close", self.reject)
        footer = row(None, self.give, self._close)
        self.setLayout(column(self.side, self.level, self.lines, self.status, footer, margin=8))
        self.side.setVisible(len(sides) > 1)
        for signal in (
            self.side.currentIndexChanged,
            self.level.currentIndexChanged,
            session.changed,
        ):
            signal.connect(self._ask)
        self._ask()

    def _ask(self) -> None:
        seat, side, level = self._session.seat, self.side.currentData(), self.level.currentData()
        if self._job:
            self._job.cancel()
        self._job = None
        self.lines.clear()
        self._rub_out()
        self.give.setEnabled(False)
        if side not in seat.deciding():
            self._offer(f"This side has nothing to decide yet. Now: {self._session.prompt.title}.")
            return
        self.status.setText("Thinking…")
        self.give.setDefault(True)  # so that an early Enter does not close it
        self._job = Job(self, lambda _: seat.advise(side, level), self._show)

    def _show(self, future: Future[Decision]) -> None:
        self._job, self._decision = None, future.result()
        # Ending the step is for the person, who may want to look at the orders first.
        onward = [action.command for action in self._session.prompt.actions[:1]]
        advice = self._decision.advice
        for each in advice:
            line = self._session.system.grammar.spell(each.command)
            item = QListWidgetItem(self._describe(each))
            item.setToolTip(tip(line))
            left = len(advice) > 1 and each is advice[-1] and line in onward
            item.setCheckState(Qt.CheckState.Unchecked if left else Qt.CheckState.Checked)
            self.lines.addItem(item)
        self._draw()
        text = "The map shows the ticked routes. The adviser knows only what this side knows."
        text += " More follows these." * self._decision.more
        self._offer(text if advice else "It would leave things as they are.")

    def _offer(self, status: str) -> None:
        """With no orders to give, the words take the list's place, and Enter closes it."""
        any_orders = self.lines.count() > 0
        self.status.setText(status)
        self.lines.setVisible(any_orders)
        self.give.setEnabled(any_orders)
        default = self.give if any_orders else self._close
        default.setDefault(True)
        default.setFocus()

    def _describe(self, advice: Advice) -> str:
        session = self._session
        if sentence := session.presenter.in_words(session.view, advice.command):
            return f"{sentence}\n{advice.reason}".strip()
        units = [name for name in _names(advice.command) if name in session.counters]
        who = listing((session.counters[name].short or name for name in units), most=3)
        line = session.system.grammar.spell(advice.command)
        return f"{line}\n{': '.join(filter(None, (who, advice.reason)))}".strip()

    def _point_out(self, index: int) -> None:
        if 0 <= index < len(self._decision.advice):
            names = list(_names(self._decision.advice[index].command))
            places = {place.name for place in self._session.presenter.base_map.places}
            self._session.select(names, next((name for name in names if name in places), None))

    def _draw(self) -> None:
        """Counters stay where they are, so a move that is made at once shows as an arrow."""
        session = self._session
        picture = Seat(session.host, Role.of(self.side.currentData())).foresee(self._ticked())
        arrows = list(picture.arrows)
        for counter in picture.counters:
            now = session.counters.get(counter.id)
            if now and now.place and now.place != counter.place:
                path = now.place, *(hop.end for hop in counter.hops[len(now.hops) :])
                arrows.append(Arrow(counter.side, path, len(path) - 1, (counter.id,)))
        self._board.show_instead(session.picture.replace(arrows=tuple(arrows), pins=picture.pins))

    def _rub_out(self) -> None:
        if not self._session.narration and not self._board.motion.running:
            self._board.show_instead(None)

    def _ticked(self) -> list[str]:
        return [
            self._session.system.grammar.spell(advice.command)
            for index, advice in enumerate(self._decision.advice)
            if self.lines.item(index).checkState() == Qt.CheckState.Checked
        ]

    def _give(self) -> None:
        lines = self._ticked()
        more, side, session = self._decision.more and lines, self.side.currentData(), self._session
        # One line may rest on another that was not ticked.
        verdicts = session.rehearse(lines, side)
        refusals = [why for why in verdicts if why]
        session.enter(
            *(line for line, why in zip(lines, verdicts, strict=True) if not why), by=side
        )
        if refusals:
            session.refuse(f"{len(refusals)} of the orders did not fit. {refusals[0]}")
        if not more:
            self.accept()


def _names(command: Intent) -> Iterator[str]:
    """The words in a command's fields, among which are its counters and places."""
    for value in vars(command).values():
        for each in value if isinstance(value, tuple) else (value,):
            if isinstance(each, str):
                yield each
