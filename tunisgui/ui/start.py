"""The start screen: a new campaign, a saved one, or the example."""

import datetime
import re
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRegularExpression, Qt, Signal
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from tunisgui.campaign import bundled_scenarios, example_script, load_scenario
from tunisgui.engine.errors import FileError
from tunisgui.engine.report import STAFF
from tunisgui.presentation.controls import Setting
from tunisgui.systems.base.system import AnySystem
from tunisgui.ui.inputs import choice, form, scrolling, widened
from tunisgui.ui.map.view import MapView
from tunisgui.ui.saving import files
from tunisgui.ui.widgets import Shelf, button, column, heading, holder, label, row, tip

_MOST_RECENT = 3
_NAMES = 178


def _worth_resuming(recent: list[Path]) -> list[Path]:
    """Examples must not crowd out real campaigns, so only the latest is offered."""
    older_examples = [path for path in recent if path.stem.startswith("example-")][1:]
    return [path for path in recent if path not in older_examples and path.is_file()]


class StartScreen(QWidget):
    start_wanted = Signal(object, object, object, object)  # scenario, seed, settings, computer
    edit_wanted = Signal()
    lab_wanted = Signal(object)  # a system
    example_wanted = Signal(object)
    open_wanted = Signal(object)  # a path, or None to ask for one

    def __init__(self, recent: list[Path]) -> None:
        super().__init__()
        self.choices: dict[str, QComboBox] = {}
        self._settings: list[Setting] = []
        self.preview: MapView | None = None
        self.system: AnySystem | None = None  # the last that could be read
        self._title = label("", "display")
        self._summary = label("", "muted")
        self.problem = label("", "danger")

        self.scenario = QComboBox()
        self.scenario.setAccessibleName("Scenario")
        for name, path in bundled_scenarios().items():
            # Loading each would import every system.
            title = re.search('^title = "(.*)"', path.read_text("utf-8"), re.M)
            self.scenario.addItem(title[1] if title else name, str(path))
        self.scenario.currentIndexChanged.connect(self._load)
        self.seed = QLineEdit()
        self.seed.setAccessibleName("Dice seed")
        self.seed.setPlaceholderText("Random")
        self.seed.setValidator(
            QRegularExpressionValidator(QRegularExpression(r"[0-9]{0,39}"), self)
        )
        self.seed.returnPressed.connect(self._start)
        self._options = Shelf()
        self.start = button("Start the campaign", self._start, "primary")
        self.start.setMinimumHeight(36)
        self.example = button("See an example", lambda: self.example_wanted.emit(self.path()))
        self.example.setToolTip(tip("A campaign in its third day, to look around in"))
        self.resume = [self._resume_button(path) for path in _worth_resuming(recent)][:_MOST_RECENT]

        self._solo = Shelf()
        self.lab = button("Balance lab…", lambda: self.lab_wanted.emit(self.system))
        chooser = row(
            self.scenario,
            button("Other…", self._browse),
            button("Edit…", self.edit_wanted.emit),
        )
        chooser.setStretch(0, 1)
        sheet = column(
            self._title,
            self._summary,
            chooser,
            self.problem,
            self.start,
            row(
                self.example,
                button("Open a saved one…", partial(self.open_wanted.emit, None)),
                self.lab,
            ),
            *([heading("Resume"), *self.resume] if self.resume else []),
            self._solo,
            heading("Set-up"),
            self._options,
            form([("Dice seed", self.seed)], _NAMES),
            None,
            margin=18,
        )
        scroll = scrolling(holder(sheet, "start-form"))
        scroll.setFixedWidth(440)
        self._layout = row(scroll, spacing=0)
        self.setLayout(self._layout)
        self.setFocusProxy(self.resume[0] if self.resume else self.start)
        self._load()

    def _resume_button(self, path: Path) -> QWidget:
        when = datetime.datetime.fromtimestamp(path.stat().st_mtime)
        name = path.stem if len(path.stem) < 40 else path.stem[:38] + "…"
        made = button(
            f"{name}  ·  {when:%d %b, %H:%M}", partial(self.open_wanted.emit, path), "row"
        )
        made.setToolTip(tip(str(path)))
        return made

    def path(self) -> Path:
        return Path(self.scenario.currentData())

    def _chosen(self) -> dict[str, object]:
        return {s.key: s.choices[self.choices[s.key].currentIndex()][0] for s in self._settings}

    def offer(self, path: Path) -> None:
        """Put a scenario file in the list, and choose it."""
        if (index := self.scenario.findData(str(path))) < 0:
            self.scenario.addItem(path.name, str(path))
        if index == self.scenario.currentIndex():
            self._load()
        self.scenario.setCurrentIndex(self.scenario.findData(str(path)))

    def _browse(self) -> None:
        if path := files.ask_scenario(self):
            self.offer(path)

    def _load(self) -> None:
        """Read the scenario, and offer its settings."""
        self._settings, self.choices = [], {}
        if system := self._show():
            self._settings = list(system.settings())
            self.scenario.setItemText(self.scenario.currentIndex(), system.scenario.title)
        for setting in self._settings:
            box = self.choices[setting.key] = choice(setting.label, setting.choices, setting.value)
            box.currentIndexChanged.connect(self._show)
        self._options.hold(form(((s.label, self.choices[s.key]) for s in self._settings), _NAMES))
        computer = system.computer() if system else None
        self._solo.setVisible(computer is not None)
        self.lab.setVisible(computer is not None)
        if system and computer:
            seats = {side.id: f"As {side.the}" for side in system.sides} | {"": "Watch"}
            self.side = widened(choice("Your side", seats.items()))
            self.level = choice("Opponent", computer.levels.items(), computer.usual_level)
            self.solo = button("Play solo", self._start_solo)
            line = row(self.side, self.level, self.solo)
            line.setStretch(1, 1)
            self._solo.hold(column(heading("Against the computer"), line))

    def _show(self) -> AnySystem | None:
        """Draw the map as it would be played, or say what is wrong."""
        system = None
        try:
            system = load_scenario(self.path(), self._chosen())
        except FileError as error:
            self.problem.setText(str(error))
        self.problem.setVisible(system is None)
        for widget in (self.start, self.lab, self._solo):
            widget.setEnabled(system is not None)
        self.example.setEnabled(example_script(self.path()).is_file())
        if system is None:
            return None
        self.system = system
        self._title.setText(system.scenario.title)
        self._summary.setText(f"{system.summary()}. {system.rebuilt_note()}")
        if self.preview:
            self.preview.hide()
            self.preview.deleteLater()
        self.preview = MapView(system.presenter.base_map, system.sides)
        self.preview.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.preview.map.picture = system.presenter.picture(system.view(system.start(), STAFF))
        self._layout.addWidget(self.preview, 1)
        return system

    def _start_solo(self) -> None:
        assert self.system is not None
        others = (side.id for side in self.system.sides if side.id != self.side.currentData())
        self._start(dict.fromkeys(others, self.level.currentData()))

    def _start(self, computer: dict[str, str] | None = None) -> None:
        if self.start.isEnabled():
            seed = int(self.seed.text()) if self.seed.text() else None
            self.start_wanted.emit(self.path(), seed, self._chosen(), computer)
