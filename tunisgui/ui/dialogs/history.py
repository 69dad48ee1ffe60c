"""Mistakes found later: correct a command of this turn or the last, or rewind."""

from functools import partial

from PySide6.QtWidgets import QLineEdit, QListWidget, QPlainTextEdit, QWidget

from tunisgui.engine.errors import CommandError
from tunisgui.engine.text import count
from tunisgui.host import correction
from tunisgui.host.history import History, Moment
from tunisgui.ui.session import Session
from tunisgui.ui.widgets import Sheetlike, button, column, label, row


class HistoryDialog(Sheetlike):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__("Correct or rewind", parent, (940, 560))
        self._session = session
        self._steps: list[Moment] = []
        self._plan: correction.Correction | None = None
        self.commands = QListWidget()
        self.commands.setAccessibleName("Commands given")
        self.commands.setFixedWidth(360)
        self.commands.setWordWrap(True)
        self.commands.currentRowChanged.connect(self._pick)
        self.text = QLineEdit()
        self.text.setAccessibleName("The command as it should have been")
        self.text.setPlaceholderText("Left empty, the command is struck out")
        self.text.textEdited.connect(self._forget)
        self.text.returnPressed.connect(self._rehearse)
        self.effects = QPlainTextEdit()
        self.effects.setAccessibleName("What would change")
        self.effects.setReadOnly(True)
        self.look = button("Show what would change", self._rehearse)
        self.apply = button("Apply the correction", self._apply, "primary")
        self.rewind = button("Rewind to before it", self._rewind)
        note = label(
            "Dice, tables and seats are kept. The old line of play stays in the file.", "muted"
        )
        right = column(
            row(self.text, self.look), self.effects, note, row(self.rewind, None, self.apply)
        )
        self.setLayout(row(self.commands, right, margin=10, spacing=10))
        session.changed.connect(self._list)
        self._list()

    def _list(self) -> None:
        self._steps = [each for each in History(self._session.host).moments if each.command]
        self.commands.clear()
        self.commands.addItems([f"{step.turn}:  {step.command}" for step in self._steps])
        self.commands.setCurrentRow(len(self._steps) - 1)
        self._pick(self.commands.currentRow())

    def _pick(self, index: int) -> None:
        step = self._steps[index] if 0 <= index < len(self._steps) else None
        recent = step is not None and step.turn in correction.open_turns(self._session.host.journal)
        self.text.setText(step.command if step else "")
        self.rewind.setEnabled(step is not None)
        for widget in (self.text, self.look):
            widget.setEnabled(recent)
        self._forget()
        if step and not recent:
            self.effects.setPlainText(
                f"This belongs to {step.turn}. Mend the present with a staff override (Ctrl+E), "
                f"or rewind, which takes back {count(len(self._steps) - index, 'command')}. "
                "Redo brings them back until you give another."
            )

    def _forget(self) -> None:
        self._plan = None
        self.apply.setEnabled(False)
        self.effects.setPlainText(
            "Choose a command, type it as it should have been, and press Enter."
        )

    def _rehearse(self) -> None:
        step = self._steps[self.commands.currentRow()]
        try:
            self._plan = correction.plan(self._session.host, step.step, self.text.text())
        except CommandError as error:
            self.effects.setPlainText(str(error))
            return
        parts = []
        for outcome in sorted(self._plan.outcomes, key=lambda outcome: outcome.fits):
            was, now = outcome.was.split("\n"), outcome.now.split("\n")
            lines = [f"CHANGES: {outcome.command}"]
            lines += [f"   was: {line}" for line in was if line not in now]
            lines += [f"   now: {line}" for line in now if line not in was]
            dropped = f"NO LONGER FITS, and is dropped: {outcome.command}\n   {outcome.now}"
            parts.append("\n".join(lines) if outcome.fits else dropped)
        self.effects.setPlainText("\n\n".join(parts) or "Nothing would change.")
        self.apply.setEnabled(bool(parts))

    def _apply(self) -> None:
        if plan := self._plan:
            self._session.request(partial(correction.apply, self._session.host, plan))

    def _rewind(self) -> None:
        step = self._steps[self.commands.currentRow()].step
        self._session.request(partial(correction.rewind, self._session.host, step))
