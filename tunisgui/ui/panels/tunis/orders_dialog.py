"""Orders at speed: one side's table, typed or pasted, then read back and locked."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QTabBar, QTreeWidget, QTreeWidgetItem, QWidget

from tunisgui.engine.errors import CommandError
from tunisgui.scenario.sides import SIDES, SideId
from tunisgui.systems.tunis.language.commands import Lock
from tunisgui.systems.tunis.language.order_sheet import OrderSheet
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.view import TunisView, UnitView
from tunisgui.systems.tunis.presentation.cards import whereabouts
from tunisgui.ui.dialogs.paste import PasteDialog
from tunisgui.ui.dialogs.undo_keys import add_undo_keys
from tunisgui.ui.session import Reply, Session
from tunisgui.ui.theme import colour
from tunisgui.ui.widgets import EntryLine, Sheetlike, button, caption, column, label, row, set_role

_HINT = (
    "7 medj  orders unit 7;  7 medj/beja  goes via Beja;  h holds, r resumes. With no number "
    "it is the marked row."
)


class OrdersDialog(Sheetlike):
    def __init__(self, session: Session, compiled: CompiledScenario, parent: QWidget) -> None:
        super().__init__("Orders", parent, (860, 640))
        self._session, self._compiled = session, compiled
        self._sides = [side for side in SIDES if session.view.commands(side)]
        self._ids: list[str] = []
        self.tabs = QTabBar()
        self.tabs.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for side in self._sides:
            self.tabs.addTab(caption(compiled.side(side).name))
        self.tabs.currentChanged.connect(self._switch)
        self.table = QTreeWidget()
        self.table.setAccessibleName("Orders, to read back")
        self.table.setHeaderLabels(["Unit", "In", "Today", "Route"])
        self.table.setRootIsDecorated(False)
        self.table.setAlternatingRowColors(True)
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for index, width in enumerate((120, 110, 170)):
            self.table.setColumnWidth(index, width)
        self.line = EntryLine()
        self.line.setAccessibleName("Order")
        self.line.installEventFilter(self)
        self.line.returnPressed.connect(self._enter)
        self.answer = label(_HINT, "muted")
        self.lock = button("", self._lock)
        # Not the button's own shortcut, which acts late enough to lock the wrong side.
        QShortcut(QKeySequence("Ctrl+K"), self).activated.connect(self._lock)
        paste = button("Paste a sheet…", self._paste)
        other = label("Page Down: the other side" * (len(self._sides) > 1), "small", wrap=False)
        top = row(self.tabs, other, None, paste, self.lock)
        self.setLayout(column(top, self.table, self.line, self.answer, margin=10))
        session.changed.connect(self._fill)
        add_undo_keys(self, session, self.answer)
        self.line.setFocus()
        still_open = (n for n, side in enumerate(self._sides) if side not in session.view.locked)
        self.tabs.setCurrentIndex(next(still_open, 0))
        self._fill()

    @property
    def side(self) -> SideId:
        return self._sides[self.tabs.currentIndex()]

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._mark(self._marked() + (1 if event.key() == Qt.Key.Key_Down else -1))
        elif event.key() in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            self.tabs.setCurrentIndex((self.tabs.currentIndex() + 1) % self.tabs.count())
        else:
            return False
        return True

    def _sheet(self) -> OrderSheet:
        view = self._session.view
        return OrderSheet(self._compiled, view, self._session.system.vocabulary(view), self.side)

    def _give(self, line: str, current: str = "") -> Reply:
        """As the side itself, so that a slip of the finger cannot order the enemy."""
        try:
            command = self._sheet().command(line, current)
        except CommandError as error:
            return Reply().end(str(error))
        if not command:
            return Reply().end("That line holds no order.")
        return self._session.enter(command, by=self.side, quietly=True)

    def _enter(self) -> None:
        text, at = self.line.text(), self._marked()
        if "\n" in text.strip():
            self.line.clear()
            self._paste(text)
            return
        # The typist is already on the next line while this one is saved.
        self.line.clear()
        self._mark(at + 1)
        if text.strip():
            reply = self._give(text, self._ids[at] if self._ids else "")
            reply.then(self, partial(self._entered, text, at))
        else:
            self._say("", _HINT)

    def _entered(self, text: str, at: int, refusal: str) -> None:
        self._say(refusal)
        if self.line.text() or self._session.busy:
            return
        named = self.answer.text().partition(" ")[0]
        if refusal:
            self.line.setText(text)
            self._mark(at)
        elif named in self._ids:
            self._mark(self._ids.index(named) + 1)

    def _say(self, refusal: str, otherwise: str = "") -> None:
        set_role(self.answer, "danger" if refusal else "muted")
        self.answer.setText(refusal or otherwise or self._session.last_report)

    def _paste(self, text: str = "") -> None:
        hint = "One order a line:  A7 Medjez via Beja  or  A1-A3 Beja.  Any command will do."
        title = f"{self._compiled.side(self.side).adjective} order sheet"
        read = partial(self._session.system.read_sheet, self._session.view, side=self.side)
        PasteDialog(title, hint, read, self._session, self, by=self.side, text=text).open()

    def _lock(self) -> None:
        locked = self.side in self._session.view.locked
        self._session.give(Lock(self.side, not locked)).then(self, self._say)
        self.line.setFocus()

    def _switch(self) -> None:
        self.answer.setText(_HINT)
        self._fill()
        self._mark(0)

    def _marked(self) -> int:
        return max(0, min(self.table.currentIndex().row(), len(self._ids) - 1))

    def _mark(self, index: int) -> None:
        if self._ids and (item := self.table.topLevelItem(index % len(self._ids))):
            self.table.setCurrentItem(item)

    def _fill(self) -> None:
        view: TunisView = self._session.view
        at, scrolled = self._marked(), self.table.verticalScrollBar().value()
        own = [unit for unit in view.units.values() if unit.side == self.side]
        units = [unit for unit in own if unit.box and unit.box not in view.battles]
        self._ids = [unit.id for unit in units]
        self.table.clear()
        for unit in units:
            item = QTreeWidgetItem(
                self.table, [f"{unit.id} {unit.short}", str(unit.box), *self._plan(view, unit)]
            )
            for cell in (2, 3) if not unit.route else ():
                item.setForeground(cell, colour("muted"))
        # These take no orders, but belong in the reading back.
        for unit in (unit for unit in own if unit.status == "waiting"):
            QTreeWidgetItem(self.table, [f"{unit.id} {unit.short}", "", whereabouts(view, unit)])
        self.table.verticalScrollBar().setValue(scrolled)
        self._mark(at)
        locked = self.side in view.locked
        self.lock.setEnabled(self._session.is_staff or not locked)
        unlock = "Locked: unlock (Ctrl+K)" if self._session.is_staff else "Locked"
        self.lock.setText(unlock if locked else "Read back, then lock (Ctrl+K)")

    def _plan(self, view: TunisView, unit: UnitView) -> tuple[str, str]:
        if not unit.route:
            return "Holds", f"Unfinished, r resumes: {', '.join(unit.unfinished)}" * bool(
                unit.unfinished
            )
        phases = self._compiled.timing(str(unit.box), unit.route, unit.rides, view.poor_days)
        stop = unit.route[len(phases) - 1] if phases else unit.box
        short = "Stops short: " * (len(phases) < len(unit.route))
        return f"{short}{stop}, {''.join(phases[-1:])}", ", ".join(unit.route)
