"""The scenario on the editor's bench: its changes, undo, selection and faults."""

from collections.abc import Callable, Sequence
from pathlib import Path as FilePath

from pydantic import ValidationError
from PySide6.QtCore import QObject, QTimer, Signal

from tunisgui.scenario.editing.document import Doc, Opened, get, put_cell
from tunisgui.scenario.editing.hints import hints_of
from tunisgui.scenario.editing.schema import Column, Path, parts_of
from tunisgui.scenario.editing.support import Pick
from tunisgui.scenario.loading import faults_in
from tunisgui.scenario.model import Fault
from tunisgui.systems.base.system import AnySystem

_CHECK_MS = 150


class EditedScenario(QObject):
    changed = Signal()
    selected = Signal()
    checked = Signal()
    said = Signal(str)  # why something was not done, or nothing

    def __init__(self, opened: Opened[AnySystem], path: FilePath | None, parent: QObject) -> None:
        super().__init__(parent)
        self.kind, doc, self.text = opened
        self.support = self.kind.support()
        self.doc = self.support.trimmed(doc, self.text)
        self.path, self.saved = path, self.doc
        self.hints = hints_of(self.kind.name)
        self.parts = parts_of(self.kind.scenario_model)
        self.picked: list[Pick] = []
        self.before: list[Doc] = []
        self.after: list[Doc] = []
        self.faults: list[Fault] = []  # these stop it from being played
        self.doubts: list[Fault] = []
        self._checker = QTimer(self, singleShot=True, interval=_CHECK_MS)
        self._checker.timeout.connect(self.check)

    @property
    def dirty(self) -> bool:
        return self.doc != self.saved

    @property
    def opened(self) -> Opened[AnySystem]:
        """As it was last read or saved."""
        return Opened(self.kind, self.saved, self.text)

    def attempt(self, change: Callable[[], Doc], lead: str = "") -> bool:
        try:
            doc = change()
        except Fault as fault:
            text = lead + str(fault)
            self.said.emit(text + "." * (not text.endswith((".", "?"))))
            return False
        self.set(doc)
        return True

    def set(self, doc: Doc) -> None:
        self.said.emit("")
        if doc != self.doc:
            self.before.append(self.doc)
            self.after = []
            self._show(self.support.settled(self.doc, doc))

    def type_in(self, rows: Sequence[Path], column: Column, text: str) -> bool:
        """All the rows take it, as one step to undo."""

        def change() -> Doc:
            doc, new = self.doc, column.read(text)
            for row in rows:
                if (old := column.value(get(doc, row))) != new:
                    doc = put_cell(doc, row, column, new)
                    doc = self.support.renamed(doc, (*row, *column.path), old, new)
            return doc

        return self.attempt(change, f"{column.title}: ")

    def pick(self, picked: Sequence[Pick]) -> None:
        self.picked = list(picked)
        self.selected.emit()

    def undo(self) -> None:
        if self.before:
            self.after.append(self.doc)
            self._show(self.before.pop())

    def redo(self) -> None:
        if self.after:
            self.before.append(self.doc)
            self._show(self.after.pop())

    def check(self) -> AnySystem | None:
        """The scenario as it would be played, if it can be."""
        self._checker.stop()
        system, self.faults = None, []
        try:
            for table, most in self.kind.limits.items():
                if len(self.doc.get(table, ())) > most:
                    raise Fault(f"has more than the limit of {most:,} rows", table)
            system = self.kind(self.kind.scenario_model.model_validate(self.doc))
        except (ValidationError, Fault) as error:
            self.faults = faults_in(error)
        known = set(map(str, self.faults))
        self.doubts = [doubt for doubt in self.support.doubts(self.doc) if str(doubt) not in known]
        self.checked.emit()
        return system

    def _show(self, doc: Doc) -> None:
        shrunk = {
            table
            for table, _ in self.picked
            if len(doc.get(table, ())) < len(self.doc.get(table, ()))
        }
        self.doc, self.picked = doc, [pick for pick in self.picked if pick[0] not in shrunk]
        self.changed.emit()
        self._checker.start()
