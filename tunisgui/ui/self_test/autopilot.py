"""Works the real window with clicks and keys, and notices when it goes wrong."""

from random import Random
from typing import TypeVar

from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from tunisgui.engine.value import Command
from tunisgui.ui.app import open_window
from tunisgui.ui.desk.desk import Desk
from tunisgui.ui.emblem import emblem
from tunisgui.ui.start import StartScreen
from tunisgui.ui.widgets import QuestionDialog

Found = TypeVar("Found", bound=QWidget)
_FEWEST_COLOURS = 20


class TrialError(Exception):
    """The program did not do what it should."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise TrialError(otherwise)


class Autopilot:
    """Events go straight to their widgets, so it works while another program has the focus."""

    def __init__(self, errors: list[BaseException]) -> None:
        """`errors` is where the caller gathers what Qt's slots raise."""
        self._errors = errors
        self.window = open_window(None)
        self.window.setWindowIcon(emblem())
        self.settle()

    @property
    def desk(self) -> Desk:
        if self.window.desk is None:
            raise TrialError("no campaign is on screen")
        return self.window.desk

    def settle(self) -> None:
        while (desk := self.window.desk) and desk.session.busy and not self._errors:
            QTest.qWait(5)  # a slow disk is still saving
        for _ in range(3):
            QApplication.processEvents()
        # Only a running event loop would do this by itself.
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if self._errors:
            raise self._errors[0]
        require(self.window.isVisible(), "the window was closed before the test had finished")
        for box in self.window.findChildren(QMessageBox):
            require(not box.isVisible(), f"the window said: {box.text()}")

    def find(self, kind: type[Found]) -> Found:
        for widget in self.window.findChildren(kind):
            if widget.isVisible():
                return widget
        raise TrialError(f"the {kind.__name__} did not appear")

    def click(self, widget: QWidget) -> None:
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton)
        self.settle()

    def menu(self, name: str) -> None:
        action = self.window.menus.actions[name]
        require(action.isEnabled(), f'the menu item "{action.iconText()}" is greyed out')
        action.trigger()
        self.settle()

    def look_at(self, widget: QWidget, what: str) -> None:
        image = widget.grab().toImage().scaled(64, 64)
        colours = {image.pixel(x, y) for x in range(image.width()) for y in range(image.height())}
        require(len(colours) >= _FEWEST_COLOURS, f"{what} is blank")
        self.settle()

    def start(self, scenario: str, seed: int) -> None:
        """From the start screen, as staff would."""
        self.menu("new")
        screen = self.find(StartScreen)
        screen.scenario.setCurrentIndex(screen.scenario.findData(scenario))
        require(screen.start.isEnabled(), screen.problem.text())
        QTest.keyClicks(screen.seed, str(seed))
        self.click(screen.start)
        self.look_at(self.desk.board, "the map")

    def play(self, rng: Random, most: int) -> int:
        """Gives legal commands until the game ends or `most` are given. Returns how many."""
        session = self.desk.session
        for given in range(most):
            command = session.system.random_command(session.view, rng)
            if command is None:
                return given
            before = len(session.snapshot.log)
            self._give(command)
            line, reason = (
                session.system.grammar.spell(command),
                self.desk.fittings.command_bar.reason,
            )
            require(
                len(session.snapshot.log) > before, f'"{line}" was not carried out. {reason.text()}'
            )
        return most

    def _give(self, command: Command) -> None:
        """By the banner's button if it has one for this, and otherwise by the command bar."""
        desk = self.desk
        for action, button in zip(
            desk.session.prompt.actions, desk.fittings.banner.buttons, strict=True
        ):
            if action.command == desk.session.system.grammar.spell(command):
                self.click(button)
                if action.question and not action.question.keys_only:
                    self.click(self.find(QuestionDialog).yes)
                return
        desk.fittings.command_bar.line.setText(desk.session.system.grammar.spell(command))
        QTest.keyClick(desk.fittings.command_bar.line, Qt.Key.Key_Return)
        self.settle()

    def close(self) -> None:
        self.window.close()
        self.window.deleteLater()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
