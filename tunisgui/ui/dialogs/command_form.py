"""A form for any of a system's commands, made from its grammar."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialog, QLineEdit, QWidget

from tunisgui.engine.errors import CommandError
from tunisgui.engine.grammar import Form, Part
from tunisgui.engine.rulebook import as_offered
from tunisgui.engine.vocabulary import Counted, Measure, Names, Number
from tunisgui.ui.session import Session
from tunisgui.ui.widgets import Shelf, choice, column, form, label, ok_cancel, tip


def override_form(session: Session, parent: QWidget) -> "CommandForm":
    forms = session.system.grammar.forms
    chosen = [each for verb in ("override", "note") for each in forms if each.verb == verb]
    intro = "An override follows no rule. It is logged, and can be undone."
    return CommandForm(session, parent, "Staff override", chosen, intro=intro)


def any_form(session: Session, parent: QWidget) -> "CommandForm":
    system = session.system
    forms = [
        each
        for each in system.grammar.forms
        if session.umpires or system.may_give(session.audience, each)
    ]
    return CommandForm(
        session, parent, "Command", sorted(forms, key=lambda f: not system.timely(session.view, f))
    )


class CommandForm(QDialog):
    def __init__(
        self,
        session: Session,
        parent: QWidget,
        title: str,
        forms: Sequence[Form],
        given: Mapping[str, object] | None = None,
        intro: str = "",
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(480)
        self._session, self._given = session, given or {}
        self._forms = [as_offered(each, session.audience) for each in forms]
        self.fields: dict[str, QComboBox | QLineEdit] = {}
        self.what = choice(title, enumerate(each.help for each in forms))
        self.what.setMaxVisibleItems(24)
        self.what.currentIndexChanged.connect(self._ask)
        self._shelf = Shelf()
        self.problem = label("", "danger")
        head = [label(intro, "muted")] * bool(intro)
        lead = self.what if len(forms) > 1 else label(forms[0].help, "strong")
        buttons = ok_cancel(self._apply, self.reject)
        self.setLayout(column(*head, lead, self._shelf, self.problem, None, buttons, margin=14))
        self._ask()
        if len(forms) == 1 and (blank := [n for n in self.fields if n not in self._given]):
            self.fields[blank[0]].setFocus()

    def _form(self) -> Form:
        return self._forms[self.what.currentIndex()]

    def _ask(self) -> None:
        self.problem.clear()
        self.fields, optional = {}, False
        try:
            for part in self._form().parts:
                optional |= part.optional
                if part.field:
                    self.fields[part.field] = self._field(part, optional)
        except CommandError as error:
            self.problem.setText(str(error))
        names = {name: name.replace("_", " ") for name in self.fields}
        for name, field in self.fields.items():
            field.setAccessibleName(names[name])
        self._shelf.hold(form((names[name].capitalize(), f) for name, f in self.fields.items()))

    def _field(self, part: Part, optional: bool) -> QComboBox | QLineEdit:
        session = self._session
        kind, given = (
            session.system.vocabulary(session.view)[part.kind],
            self._given.get(part.field),
        )
        text = (
            ", ".join(map(str, given))
            if isinstance(given, tuple)
            else ""
            if given is None
            else str(given)
        )
        if not isinstance(kind, Names):
            line = QLineEdit(text)
            hint = f"{kind.low:g} to {kind.high:g}" if isinstance(kind, Number | Measure) else ""
            if isinstance(kind, Counted):
                hint = f"such as 2 {next(iter(kind.names.offered))}"
            line.setPlaceholderText("; ".join(filter(None, (hint, "may be left empty" * optional))))
            return line
        box = QComboBox()
        box.setEditable(True)
        box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        box.addItems([""] * optional + list(kind.offered))
        for index, note in enumerate(kind.offered.values(), optional):
            box.setItemData(index, tip(note), Qt.ItemDataRole.ToolTipRole)
        chosen = [name for name in (*session.selection, session.place) if name and kind.exact(name)]
        if text or (chosen and not optional):
            box.setCurrentText(text or ", ".join(chosen if part.many else chosen[:1]))
        return box

    def _apply(self) -> None:
        values = {
            name: (field.currentText() if isinstance(field, QComboBox) else field.text()).strip()
            for name, field in self.fields.items()
        }
        line = self._form().spell(defaultdict(str, values))
        self._session.enter(line, quietly=True).then(self, self._answered)

    def _answered(self, refusal: str) -> None:
        self.problem.setText(refusal)
        if not refusal:
            self.accept()
