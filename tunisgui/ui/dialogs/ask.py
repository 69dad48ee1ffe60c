"""Asks for the amounts or the words that a command still needs."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QSpinBox, QWidget

from tunisgui.presentation.controls import Ask
from tunisgui.ui.session import Session
from tunisgui.ui.widgets import column, label, ok_cancel


class AskDialog(QDialog):
    def __init__(self, session: Session, ask: Ask, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(ask.line.capitalize().split()[0])
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(320)
        self._session, self._ask = session, ask
        self.dials = {dial.name: QSpinBox() for dial in ask.dials}
        self.words = QLineEdit()
        self.words.setAccessibleName(ask.question)
        form = QFormLayout()
        for dial in ask.dials:
            spin = self.dials[dial.name]
            spin.setRange(0, dial.most)
            spin.setValue(dial.start)
            spin.setAccessibleName(dial.name)
            form.addRow(
                label(f"{dial.name.replace('-ammo', ' ammo')} (up to {dial.most})", wrap=False),
                spin,
            )
        if not ask.dials:
            form.addRow(self.words)
        self.problem = label("", "danger")
        buttons = ok_cancel(self._answer, self.reject)
        self.setLayout(
            column(label(ask.question, "strong"), form, self.problem, buttons, margin=14)
        )
        first = next(iter(self.dials.values()), self.words)
        first.setFocus()
        first.selectAll()

    def _answer(self) -> None:
        amounts = [f"{spin.value()} {name}" for name, spin in self.dials.items()]
        answer = ", ".join(amounts) or self.words.text()
        self._session.enter(f"{self._ask.line} {answer}").then(self, self._answered)

    def _answered(self, refusal: str) -> None:
        self.problem.setText(refusal)
        if refusal:
            self.adjustSize()
        else:
            self.accept()
