"""A form's fields. What they mean is asked of the seat's snapshot at every change."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLabel, QLineEdit, QSpinBox, QWidget

from tunisgui.presentation.controls import FormRequest
from tunisgui.presentation.forms import Field, Group, InputForm
from tunisgui.ui.forms.fields import Editor, Figures, editor, show
from tunisgui.ui.inputs import form
from tunisgui.ui.map.canvas import text_width
from tunisgui.ui.session import Session
from tunisgui.ui.widgets import Item, Shelf, button, column, heading, holder, label, row

_PER_LINE = 7
_WIDEST_COLUMN = 110


def _over(field: Field) -> str:
    return f"{field.label} /{field.most}"


class FormView(QWidget):
    given = Signal()

    def __init__(self, session: Session, request: FormRequest, typed: dict[str, str]) -> None:
        super().__init__()
        self._session, self._focus, self.typed = session, session.focus, typed
        self.form = session.snapshot.form(request, typed, self._focus)
        self.request = self.form.pinned or request
        self.fields: dict[str, Editor] = {}
        self.notes: dict[str, QLabel] = {}
        self.problem = label("", "danger")
        self._shelf = Shelf()
        self._shape: object = None
        self._column = column(self._shelf, spacing=2)
        self.setLayout(self._column)

    def refresh(self) -> None:
        self.form = now = self._session.snapshot.form(self.request, self.typed, self._focus)
        shape = [[field._replace(value="") for field in group.fields] for group in now.groups]
        if shape != self._shape:
            focused = next((key for key, each in self.fields.items() if each.hasFocus()), None)
            self._shape, self.notes = shape, {}
            self.fields = {f.key: editor(f, partial(self._type, f.key)) for f in now.fields}
            self._shelf.hold(column(*self._arranged(now), spacing=4))
            if focused in self.fields:
                self.fields[focused].setFocus()
        for field in now.fields:
            show(self.fields[field.key], field)
        for group in now.groups:
            if group.title:
                self.notes[group.title].setText(group.note)

    def focus(self, key: str) -> None:
        if widget := self.fields.get(key) or next(iter(self.fields.values()), None):
            widget.setFocus(Qt.FocusReason.TabFocusReason)
            if isinstance(widget, QLineEdit | QSpinBox):
                widget.selectAll()

    def submit(self) -> None:
        self.refresh()
        now = self.form
        if now.problem:
            self._refuse(now.problem)
            if now.wrong:
                self.focus(now.wrong)
        else:
            self._send(now)

    def _send(self, now: InputForm) -> None:
        self._session.give(*now.commands, by=now.by, quietly=True).then(self, self._answered)

    def _answered(self, refusal: str) -> None:
        self._refuse(refusal)
        if not refusal:
            self.given.emit()

    def _refuse(self, reason: str) -> None:
        self.problem.setText(reason)

    def _type(self, key: str, value: str) -> None:
        self.typed[key] = value
        self.refresh()

    def _arranged(self, now: InputForm) -> Iterator[Item]:
        above = ""
        figures = (field for group in now.groups if group.title for field in group.fields)
        widest = max((text_width(_over(field), 12) for field in figures if field.most), default=0)
        for group in now.groups:
            if group.heading and group.heading != above:
                yield heading(group.heading)
            above = group.heading
            yield self._slip(group, widest) if group.title else self._listed(group)

    def _listed(self, group: Group) -> Item:
        made = form(())
        for field in group.fields:
            if field.label and field.kind != "tick":
                made.addRow(label(field.label, wrap=False), self.fields[field.key])
            else:
                made.addRow(self.fields[field.key])
        return made

    def _slip(self, group: Group, widest: float) -> Item:
        """Every unit's columns are as wide as the `widest` label, so that they line up."""
        grid = QGridLayout()
        grid.setHorizontalSpacing(10)
        grid.setVerticalSpacing(0)
        for index, field in enumerate(group.fields):
            line, place = divmod(index, _PER_LINE)
            widget = self.fields[field.key]
            if isinstance(widget, Figures):
                words = label(_over(field), "small", wrap=False)
                grid.setColumnMinimumWidth(place, min(_WIDEST_COLUMN, round(widest)))
                grid.addWidget(words, line * 2, place)
                widget.stepped.connect(partial(self._step, group.title))
            grid.addWidget(widget, line * 2 + 1, place, Qt.AlignmentFlag.AlignLeft)
        grid.setColumnStretch(_PER_LINE, 1)
        note = self.notes[group.title] = label("", "small")
        name = holder(column(label(group.title, "strong"), note, None, spacing=0))
        name.setFixedWidth(170)
        return row(name, grid)

    def _step(self, title: str, step: int) -> None:
        slips = [group for group in self.form.groups if group.title and group.fields]
        at = [group.title for group in slips].index(title)
        self.focus(slips[(at + step) % len(slips)].fields[0].key)


class InlineForm(FormView):
    """In a panel, with its own button. Its lines empty at once, for the next entry."""

    def __init__(self, session: Session, request: FormRequest, typed: dict[str, str]) -> None:
        super().__init__(session, request, typed)
        self.problem.hide()
        self._column.addWidget(self.problem)
        self.refresh()

    def _arranged(self, now: InputForm) -> Iterator[Item]:
        items: list[Item] = []
        for field in now.fields:
            widget = self.fields[field.key]
            if isinstance(widget, QLineEdit):
                widget.returnPressed.connect(self.submit)
            elif isinstance(widget, QSpinBox):
                widget.lineEdit().returnPressed.connect(self.submit)
            items += [label(field.label, wrap=False), widget] if field.label else [widget]
        go = button(now.button, self.submit)
        go.setAccessibleName(now.title)
        others = [
            button(action.label, partial(self._take, index))
            for index, action in enumerate(now.actions)
        ]
        if sum(field.kind == "text" for field in now.fields) > 1:
            yield row(self._listed(now.groups[0]), go, *others)
        elif any(field.kind == "text" for field in now.fields):
            yield row(*items, go, *others)
        else:
            yield row(*items, go, *others, None, spacing=4)

    def _take(self, index: int) -> None:
        if (command := self.form.actions[index].command) is not None:
            self._session.give(command)

    def _send(self, now: InputForm) -> None:
        lines = {field.key for field in now.fields if field.kind != "choice"}
        sent = {key: self.typed.pop(key) for key in lines & self.typed.keys()}
        self._refuse("")
        reply = self._session.give(
            *([now.paste] if now.paste else now.commands), by=now.by, quietly=True
        )
        reply.then(self, partial(self._restore, sent))
        self.refresh()

    def _restore(self, sent: dict[str, str], refusal: str) -> None:
        self._refuse(refusal)
        if refusal and not sent.keys() & self.typed.keys():
            self.typed.update(sent)
        self.refresh()

    def _refuse(self, reason: str) -> None:
        self.problem.setText(reason)
        self.problem.setVisible(bool(reason))
