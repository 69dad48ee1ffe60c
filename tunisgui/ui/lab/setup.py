"""What the lab is to play: the question, the players, the hall, and what differs."""

from pathlib import Path

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QPlainTextEdit,
    QSpinBox,
    QWidget,
)

from tunisgui.campaign import load_scenario
from tunisgui.engine.errors import FileError
from tunisgui.lab.batch import Experiment
from tunisgui.lab.fit import MOST_HOURS, Fit
from tunisgui.lab.sweep import MOST_VALUES, Finding, sweep
from tunisgui.lab.variables import (
    MOST_PLAYERS,
    MOST_TABLES,
    read_values,
    variables,
    varied,
    written,
)
from tunisgui.scenario.editing.document import doc_of
from tunisgui.scenario.importing.forces import read_forces
from tunisgui.scenario.loading import build_system
from tunisgui.scenario.model import Scenario
from tunisgui.systems import find_system
from tunisgui.systems.base.computer import AnyComputer, Hall
from tunisgui.systems.base.system import AnySystem
from tunisgui.ui.inputs import choice, form
from tunisgui.ui.saving import files
from tunisgui.ui.widgets import button, column, heading, holder, label, row

MAX_RUNS = 100_000  # the window lists every run
_NOTHING, _SCENARIO, _FORCES = "", "scenario file", "force list"
_NAMES = 84
PLAY, SWEEP, FIT = "play", "sweep", "fit"
_QUESTIONS = {PLAY: "Play it, or compare two set-ups", SWEEP: "Sweep a number or table"}


def _number(name: str, least: int, most: int, value: int) -> QSpinBox:
    spin = QSpinBox()
    spin.setAccessibleName(name)
    spin.setRange(least, most)
    spin.setValue(value)
    return spin


class Setup(QWidget):
    def __init__(self, system: AnySystem, computer: AnyComputer) -> None:
        super().__init__()
        self._system = system
        self._variables = {s.key: s for s in (*system.settings(), *computer.variables())}
        self._numbers = variables(system, computer)
        questions = _QUESTIONS | ({FIT: "Fit my hall"} if computer.has_hall else {})
        self.question = choice("Question", questions.items())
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
        self.players = _number("Players a side", 1, MOST_PLAYERS, Hall().players)
        self.tables = _number("Tables", 1, MOST_TABLES, Hall().tables)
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
        size = form([("Players a side", self.players), ("Tables", self.tables)], _NAMES)
        self._hall = holder(column(heading("The hall"), self.limited, size))
        self._has_hall = computer.has_hall
        compare = (heading("Compare, on the same seeds"), self.differs, self._values_form)
        self._parts = {
            PLAY: holder(column(*compare, self._file_row)),
            SWEEP: self._sweep_part(),
            FIT: self._fit_part(),
        }
        top = (label(system.scenario.title, "title"), self.question, form(rows, _NAMES))
        self.setLayout(column(*top, self._hall, *self._parts.values()))
        self.question.currentIndexChanged.connect(self._show_part)
        self._offer_values()
        self._show_part()

    def findings(self) -> list[Finding]:
        """The set-ups to play on the same seeds, for any question but the hall's."""
        if self.question.currentData() == SWEEP:
            values = read_values(self._sweep_values.toPlainText())
            return sweep(self._experiment(), self.swept_key(), values)
        usual = self._experiment()
        return [Finding(name, usual._replace(scenario=s)) for name, s in self._scenarios().items()]

    def fit(self) -> Fit:
        hall = (self._everyone.value(), self._fit_tables.value(), self._hours.value())
        return Fit(self._experiment(), *hall)

    def swept_key(self) -> str:
        """A listed one, or any that was typed."""
        text = self._swept.currentText().strip()
        return next((key for key, s in self._numbers.items() if s.label == text), text)

    def _experiment(self) -> Experiment:
        self.notes = []
        levels = {side: box.currentData() for side, box in self.levels.items()}
        hall = Hall(self.players.value(), self.tables.value(), self.limited.isChecked())
        return Experiment(self._system.scenario, self.seed.value(), levels, hall, explain=True)

    def _sweep_part(self) -> QWidget:
        self._swept = choice("What to sweep", ((key, s.label) for key, s in self._numbers.items()))
        self._swept.setEditable(True)
        self._swept.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self._sweep_values = QPlainTextEdit()
        self._sweep_values.setAccessibleName("Values")
        self._sweep_values.setTabChangesFocus(True)
        self._sweep_values.setFixedHeight(150)
        self._swept.currentTextChanged.connect(self._offer_sweep)
        self._offer_sweep()
        hint = "One value on a line, and a table in [ ]. Any key may be typed above."
        parts = (self._swept, self._sweep_values, label(hint, "small"))
        return holder(column(heading("Sweep, on the same seeds"), *parts))

    def _fit_part(self) -> QWidget:
        self._everyone = _number("Players in all", 2, 2 * MOST_PLAYERS, 2 * Hall().players)
        self._fit_tables = _number("Tables in the hall", 1, MOST_TABLES, Hall().tables)
        self._hours = QDoubleSpinBox(decimals=1, minimum=0.5, maximum=MOST_HOURS, value=14)
        self._hours.setAccessibleName("Hours")
        rows = {"Players in all": self._everyone, "Tables": self._fit_tables, "Hours": self._hours}
        hint = "Each set-up that is tried plays the number of campaigns above."
        return holder(column(heading("My hall"), form(rows.items(), _NAMES), label(hint, "small")))

    def _show_part(self) -> None:
        question = self.question.currentData()
        self._hall.setVisible(self._has_hall and question != FIT)
        for each, part in self._parts.items():
            part.setVisible(each == question)

    def _offer_sweep(self) -> None:
        if setting := self._numbers.get(self.swept_key()):
            values = (written(value) for value, _ in setting.choices[:MOST_VALUES])
            self._sweep_values.setPlainText("\n".join(values))

    def _scenarios(self) -> dict[str, Scenario]:
        own, key = self._system.scenario, self.differs.currentData()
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
            changed = varied(Experiment(own), {key: value})
            found[f"{letter}: {setting.label} – {text}"] = changed.scenario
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
