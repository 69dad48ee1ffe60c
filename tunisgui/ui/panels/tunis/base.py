"""What the Tunis panels share."""

from PySide6.QtCore import QRegularExpression
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QLineEdit

from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.view import TunisView
from tunisgui.systems.tunis.presentation import questions
from tunisgui.systems.tunis.system import Tunis
from tunisgui.ui.docks.panel import Panel
from tunisgui.ui.widgets import take_action


class TunisPanel(Panel):
    @property
    def view(self) -> TunisView:
        view = self.session.view
        assert isinstance(view, TunisView)
        return view

    @property
    def compiled(self) -> CompiledScenario:
        system = self.session.system
        assert isinstance(system, Tunis)
        return system.compiled

    def take_step(self, command: object) -> None:
        """Give a command, after the question that the banner would ask about it."""
        take_action(questions.step(self.compiled, self.view, "", command), self.session.give, self)

    def rebuilt(self, table: str) -> str:
        return " (reconstructed)" if self.compiled.is_rebuilt(table) else ""


class DieField(QLineEdit):
    """A real die's score. Left empty, the app rolls."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText("die")
        self.setValidator(QRegularExpressionValidator(QRegularExpression("[1-6]?"), self))
        self.setFixedWidth(36)

    def value(self) -> int | None:
        return int(self.text()) if self.text() else None
