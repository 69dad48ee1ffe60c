"""What the lab is to play: the players, the hall, and the one thing that differs."""

from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QCheckBox, QSpinBox, QWidget

from tunisgui.campaign import load_scenario
from tunisgui.engine.errors import FileError
from tunisgui.lab.batch import Experiment
from tunisgui.scenario.editing.document import doc_of
from tunisgui.scenario.importing.forces import read_forces
from tunisgui.scenario.loading import build_system
from tunisgui.scenario.model import Scenario
from tunisgui.systems import find_system
from tunisgui.systems.base.computer import ComputerPlayers, Hall
from tunisgui.systems.base.system import AnySystem
from tunisgui.ui.saving import files
from tunisgui.ui.widgets import Item, button, choice, column, form, heading, holder, label, row

MAX_RUNS = 100_000  # the window lists every run
_NOTHING, _SCENARIO, _FORCES = "", "scenario file", "force list"
_NAMES = 84


def _number(name: str, least: int, most: int, value: int) -> QSpinBox:
    spin = QSpinBox()
    spin.setAccessibleName(name)
    spin.setRange(least, most)
    spin.setValue(value)
    return spin


class Setup(QWidget):
    def __init__(self, system: AnySystem, computer: ComputerPlayers[Any]) -> None:
        super().__init__()
        self._system = system
        self._variables = {s.key: s for s in (*system.settings(), *computer.variables())}
        self._file: Path | None = None
        self.notes: list[str] = []  # what was left out of a force list, or guessed
        self.levels = {
            side.id: choice(f"{side.name} player", computer.levels.items(), computer.usual_level)
            for side in system.sides
        }
        self.runs = _number("Campaigns", 1, MAX_RUNS, 200)
        self.seed = _number("First seed", 0, 10**9, 1)
        self.limited = QCheckBox("Keep to the hall's limits")
        self.limited.setChecked(True)
        self.players = _number("Players a side", 1, 999, Hall().players)
        self.tables = _number("Tables", 1, 99, Hall().tables)
        things = {_NOTHING: "Nothing", **{key: s.label for key, s in self._variables.items()}}
        self.differs = choice(
            "What differs",
            (things | {_FORCES: "A force list", _SCENARIO: "Another scenario"}).items(),
        )
        self.differs.currentIndexChanged.connect(self._offer_values)
        self._values = {letter: choice(letter, ()) for letter in "AB"}
        self._values_form = holder(form(self._values.items()))
        self._chosen = label("", "muted")
        self._file_row = holder(row(self._chosen, button("Choose…", self._browse)))
        rows: list[tuple[str, QWidget]] = [(s.name, self.levels[s.id]) for s in system.sides]
        rows += [("Campaigns", self.runs), ("First seed", self.seed)]
        items: list[Item] = [label(system.scenario.title, "title"), form(rows, _NAMES)]
        if computer.has_hall:
            size = form([("Players a side", self.players), ("Tables", self.tables)], _NAMES)
            items += [heading("The hall"), self.limited, size]
        items += [heading("Compare, on the same seeds"), self.differs]
        self.setLayout(column(*items, self._values_form, self._file_row))
        self._offer_values()

    def experiments(self) -> dict[str, Experiment]:
        """One, or two to compare, by name."""
        levels = {side: box.currentData() for side, box in self.levels.items()}
        hall = Hall(self.players.value(), self.tables.value(), self.limited.isChecked())
        return {
            name: Experiment(scenario, self.seed.value(), levels, hall)
            for name, scenario in self._scenarios().items()
        }

    def _scenarios(self) -> dict[str, Scenario]:
        own, key = self._system.scenario, self.differs.currentData()
        self.notes = []
        if key == _NOTHING:
            return {own.title: own}
        if key in (_SCENARIO, _FORCES):
            if self._file is None:
                raise FileError("Choose the file to compare with.")
            if key == _FORCES:
                units, self.notes = read_forces(self._system, self._file)
                data = doc_of(self._system) | {"unit": units}
                other = build_system(data, find_system, str(self._file)).scenario
            else:
                other = load_scenario(self._file).scenario
            if other.system != own.system:
                raise FileError(f"{self._file.name} is a scenario of another game.")
            return {"A: this scenario": own, f"B: {self._file.name}": other}
        found, setting = {}, self._variables[key]
        for letter, box in self._values.items():
            value, text = setting.choices[box.currentIndex()]
            data = own.model_dump(mode="json")
            found[f"{letter}: {setting.label} – {text}"] = build_system(
                data, find_system, text, "", {key: value}
            ).scenario
        return found

    def _offer_values(self) -> None:
        key, self._file = self.differs.currentData(), None
        self._chosen.setText("No file yet")
        self._file_row.setVisible(key in (_SCENARIO, _FORCES))
        self._values_form.setVisible(key in self._variables)
        if setting := self._variables.get(key):
            values = [value for value, _ in setting.choices]
            own = values.index(setting.value) if setting.value in values else 0
            other = int(own == 0 and len(values) > 1)
            for box, index in zip(self._values.values(), (own, other), strict=True):
                box.clear()
                box.addItems([text for _, text in setting.choices])
                box.setCurrentIndex(index)

    def _browse(self) -> None:
        ask = files.ask_spreadsheet if self.differs.currentData() == _FORCES else files.ask_scenario
        if path := ask(self):
            self._file = path
            self._chosen.setText(path.name)
