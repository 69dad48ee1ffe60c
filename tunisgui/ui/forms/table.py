"""A table, with the chosen row's buttons under it, or a line for typing at speed."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem, QWidget

from tunisgui.presentation.panels import DataTable
from tunisgui.ui.inputs import EntryLine
from tunisgui.ui.session import Reply, Session
from tunisgui.ui.theme import colour
from tunisgui.ui.widgets import Shelf, action_button, column, label, row, set_role

_STEPS = {Qt.Key.Key_Up.value: -1, Qt.Key.Key_Down.value: 1}


class TableView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._figure = DataTable("", (), (), ())
        self._keys: list[str] = []
        self.table = QTreeWidget()
        self.table.setRootIsDecorated(False)
        self.table.setAlternatingRowColors(True)
        self.table.currentItemChanged.connect(self._show_actions)
        self.line, self.answer, self._actions = EntryLine(), label("", "muted"), Shelf()
        self.line.setAccessibleName("Line")  # until a form names it
        self.line.installEventFilter(self)
        self.line.returnPressed.connect(self._enter)
        self.setLayout(column(self.table, self._actions, self.line, self.answer))

    def show_figure(self, figure: DataTable) -> None:
        chosen, scrolled = self._marked(), self.table.verticalScrollBar().value()
        at, earlier = self.table.currentIndex().row(), self._figure
        self._figure, self._keys = figure, [each.key for each in figure.rows if each.key]
        self.table.blockSignals(True)
        self.table.clear()
        self.table.setHeaderLabels(figure.head)
        for each in figure.rows:
            item = QTreeWidgetItem(self.table, each.cells)
            for cell in range(2, len(each.cells)) if each.muted else ():
                item.setForeground(cell, colour("muted"))
        self.table.blockSignals(False)
        self.table.verticalScrollBar().setValue(scrolled)
        if (figure.name, figure.form) != (earlier.name, earlier.form):
            self._set_up(figure)
            at = 0
        if chosen in self._keys:
            self._mark(self._keys.index(chosen))
        elif figure.form:
            self._mark(max(0, min(at, len(self._keys) - 1)))
        self._show_actions()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        pressed = event.type() == QEvent.Type.KeyPress
        if pressed and isinstance(event, QKeyEvent) and event.key() in _STEPS:
            self._mark(self.table.currentIndex().row() + _STEPS[event.key()])
            return True
        return False

    def _set_up(self, figure: DataTable) -> None:
        self.table.setAccessibleName(figure.name)
        self.line.setAccessibleName(figure.name)
        for index, width in enumerate(figure.widths):
            self.table.setColumnWidth(index, width)
        for widget in (self.line, self.answer):
            widget.setVisible(figure.form is not None)
        if figure.form:
            form = self._session.snapshot.form(figure.form, {})
            self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self.line.setAccessibleName(form.fields[0].name)
            self._say("", form.text)

    def _marked(self) -> str:
        at = self.table.currentIndex().row()
        return self._keys[at] if 0 <= at < len(self._keys) else ""

    def _mark(self, index: int) -> None:
        if self._keys and (item := self.table.topLevelItem(index % len(self._keys))):
            self.table.setCurrentItem(item)

    def _show_actions(self) -> None:
        if item := self.table.currentItem():
            item.setSelected(True)  # Tab makes a row current without marking it
        marked = self._marked()
        actions = next((each.actions for each in self._figure.rows if each.key == marked), ())
        self._actions.setVisible(bool(actions))
        self._actions.hold(row(*(action_button(each, self._session.give) for each in actions)))

    def _enter(self) -> None:
        """The typist is already on the next line while this one is saved."""
        assert self._figure.form is not None
        text, at = self.line.text(), self.table.currentIndex().row()
        form = self._session.snapshot.form(self._figure.form, {"line": text, "row": self._marked()})
        self.line.clear()
        if form.paste:
            self._session.give(form.paste)
            return
        self._mark(at + 1)
        if form.problem:
            reply = Reply().end(form.problem)
        elif form.commands:
            reply = self._session.give(*form.commands, by=form.by, quietly=True)
        else:
            self._say("", form.text)
            return
        reply.then(self, partial(self._entered, text, at))

    def _entered(self, text: str, at: int, refusal: str) -> None:
        self._say(refusal, self._session.last_report)
        if self.line.text() or self._session.busy:
            return
        if refusal:
            self.line.setText(text)
            self._mark(at)
        elif (named := self.answer.text().partition(" ")[0]) in self._keys:
            self._mark(self._keys.index(named) + 1)

    def _say(self, refusal: str, otherwise: str) -> None:
        set_role(self.answer, "danger" if refusal else "muted")
        self.answer.setText(refusal or otherwise)
