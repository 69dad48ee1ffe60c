"""A form for any of the system's staff overrides, made from its grammar."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QFormLayout,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from tunisgui.core.grammar import Form, Part
from tunisgui.core.vocabulary import Names, Number
from tunisgui.ui.session import Session
from tunisgui.ui.widgets import Shelf, column, label, ok_cancel


class OverrideDialog(QDialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Staff override")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(440)
        self._session = session
        forms = session.system.grammar.forms
        self._forms = [form for verb in ("override", "note") for form in forms if form.verb == verb]
        self.fields: dict[str, QComboBox | QSpinBox | QLineEdit] = {}
        self.what = QComboBox()
        self.what.setAccessibleName("Override")
        self.what.addItems([form.help for form in self._forms])
        self.what.currentIndexChanged.connect(self._ask)
        self._shelf = Shelf()
        self.problem = label("", "danger")
        buttons = ok_cancel(self._apply, self.reject)
        intro = label("An override follows no rule. It is logged, and can be undone.", "muted")
        self.setLayout(
            column(intro, self.what, self._shelf, self.problem, None, buttons, margin=14)
        )
        self._ask()

    def _form(self) -> Form:
        return self._forms[self.what.currentIndex()]

    def _ask(self) -> None:
        parts = [part for part in self._form().parts if part.field]
        self.fields = {part.field: self._field(part) for part in parts}
        layout = QFormLayout()
        layout.setContentsMargins(0, 6, 0, 0)
        for name, field in self.fields.items():
            field.setAccessibleName(name)
            layout.addRow(label(name.capitalize(), wrap=False), field)
        self._shelf.hold(layout)
        self.problem.clear()

    def _field(self, part: Part) -> QComboBox | QSpinBox | QLineEdit:
        session = self._session
        kind = session.system.vocabulary(session.view)[part.kind]
        if isinstance(kind, Number):
            number = QSpinBox()
            number.setRange(kind.low, kind.high)
            return number
        if not isinstance(kind, Names):
            return QLineEdit()
        box = QComboBox()
        box.setEditable(True)
        box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        box.addItems(list(kind.offered))
        chosen = [name for name in (*session.selection, session.place) if name in kind.offered]
        if chosen:
            box.setCurrentText(", ".join(map(str, chosen if part.many else chosen[:1])))
        return box

    def _apply(self) -> None:
        values = {
            name: field.currentText() if isinstance(field, QComboBox) else field.text()
            for name, field in self.fields.items()
        }
        self.problem.setText(self._session.enter(self._form().spell(values)))
        if not self.problem.text():
            self.accept()
