"""The scenario editor: its pages, its checks, and its files."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QTimer, Signal, SignalInstance
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import (
    QApplication,
    QListWidget,
    QListWidgetItem,
    QMainWindow,
    QMessageBox,
    QSizePolicy,
    QSplitter,
    QTabWidget,
)

from tunisgui.engine.errors import FileError
from tunisgui.engine.text import count, fold
from tunisgui.scenario.editing import saving
from tunisgui.scenario.editing.document import Opened, open_doc
from tunisgui.scenario.editing.recovery import Backup, Unsaved, abandoned
from tunisgui.scenario.editing.schema import ScenarioPart
from tunisgui.scenario.loading import described
from tunisgui.scenario.model import SCENARIO_FORMAT
from tunisgui.systems import find_system
from tunisgui.systems.base.system import AnySystem
from tunisgui.ui.editor.draft import EditedScenario
from tunisgui.ui.editor.fields import Fields
from tunisgui.ui.editor.map_page import MapPage
from tunisgui.ui.editor.rows import RowsPage
from tunisgui.ui.inputs import scrolling
from tunisgui.ui.menus import BACK_KEYS, NEXT_KEYS, REDO_KEYS, UNDO_KEYS, MenuEntry, Menus
from tunisgui.ui.saving import files
from tunisgui.ui.symbols import icon
from tunisgui.ui.widgets import button, column, holder, label, message, row, set_role

_MOST_LISTED = 200
_BACKUP_MS = 300
_Button, _Role = QMessageBox.StandardButton, QMessageBox.ButtonRole
_Then = Callable[[], object] | None


class Editor(QMainWindow):
    play_wanted = Signal(object)  # a system
    lab_wanted = Signal(object)
    help_wanted = Signal(str)
    saved = Signal(object)  # a path

    def __init__(self, opened: Opened[AnySystem], path: Path | None) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(self.screen().availableSize() * 0.94)
        file, edit = partial(MenuEntry, "&File", needs=""), partial(MenuEntry, "&Edit", needs="")
        self.menus = Menus(
            self,
            [
                file(
                    "new", "&New, from nothing", partial(self._unless_lost, self._new), ("Ctrl+N",)
                ),
                file("open", "&Open…", partial(self._unless_lost, self._open), ("Ctrl+O",)),
                file("save", "&Save", self.save, ("Ctrl+S",), divided=True),
                file("save-as", "Save &as…", partial(self._save_as, "toml"), ("Ctrl+Shift+S",)),
                file("zip", "Save as one &zip file…", partial(self._save_as, "zip")),
                file(
                    "play", "&Play it", partial(self._send, self.play_wanted), ("F5",), divided=True
                ),
                file(
                    "lab",
                    "Send it to the &lab",
                    partial(self._send, self.lab_wanted),
                    ("Ctrl+Shift+L",),
                ),
                file("close", "&Close the editor", self.close, ("Ctrl+W",), divided=True),
                edit("undo", "&Undo", lambda: self.draft.undo(), UNDO_KEYS),
                edit("redo", "&Redo", lambda: self.draft.redo(), REDO_KEYS),
                edit("fit", "&Fit the map", lambda: self.map_page.canvas.fit(), ("Ctrl+0",)),
                edit("next", "&Next page", partial(self._turn, 1), NEXT_KEYS, divided=True),
                edit("back", "&Previous page", partial(self._turn, -1), BACK_KEYS),
                MenuEntry(
                    "&Help",
                    "help",
                    "&Using the editor",
                    partial(self.help_wanted.emit, "Editing"),
                    ("F1",),
                    needs="",
                ),
            ],
        )
        self._backup = Backup()
        self._backup_timer = QTimer(self, singleShot=True, interval=_BACKUP_MS)
        self._backup_timer.timeout.connect(self._back_up)
        self._load(opened, path)

    def save(self, then: _Then = None) -> None:
        """A bundled scenario is copied, never overwritten. `then` runs only once it is saved."""
        self._finish_typing()
        if path := self._own_file():
            self._save_to(path, then)
        else:
            self._save_as("toml", then)

    def offer_unsaved(self, found: Iterator[tuple[Backup, Unsaved]] | None = None) -> None:
        """Offers each draft that a killed editor left, newest first, until one is taken."""
        found = found or abandoned(find_system)
        if (first := next(found, None)) is None:
            return
        backup, unsaved = first
        name = unsaved.path.name if unsaved.path else unsaved.doc.get("title", "a new scenario")
        text = (
            f"The editor stopped with unsaved changes to {name}, made {backup.time():%d %B, %H:%M}."
        )
        box = message(self, "Unsaved changes were kept", text)
        box.setDefaultButton(restore := box.addButton("Restore them", _Role.AcceptRole))
        discard = box.addButton("Discard them", _Role.DestructiveRole)
        box.setEscapeButton(box.addButton("Ask me next time", _Role.RejectRole))

        def answered() -> None:
            if box.clickedButton() is restore:
                self._load(unsaved.opened, unsaved.path)
                self._backup = backup
                self.draft.set(unsaved.doc)
                return
            if box.clickedButton() is discard:
                backup.discard()
            backup.release()
            self.offer_unsaved(found)

        box.finished.connect(answered)
        box.open()

    def _back_up(self) -> None:
        self._backup_timer.stop()
        draft = self.draft
        if not draft.dirty:
            self._backup.discard()
            return
        try:
            self._backup.keep(Unsaved(draft.opened, draft.path, draft.doc))
        except FileError as error:
            self._say(f"Save soon: these changes would not survive a crash. {error}")

    def _own_file(self) -> Path | None:
        path = self.draft.path
        return path if path and not saving.is_bundled(path) else None

    def closeEvent(self, event: QCloseEvent) -> None:
        self._finish_typing()
        if self.draft.dirty:
            event.ignore()
            self._unless_lost(self._discard_and_close)
        else:
            self._back_up()

    def _discard_and_close(self) -> None:
        self.draft.saved = self.draft.doc
        self.close()

    def _load(self, opened: Opened[AnySystem], path: Path | None) -> None:
        body = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        self.draft = draft = EditedScenario(opened, path, body)
        self.map_page = MapPage(draft)
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName("Pages")
        self.tabs.setDocumentMode(True)
        self.tabs.addTab(self.map_page, "Map")
        self.pages = {key: self._page(part) for key, part in draft.parts.items()}
        self.checks = QListWidget()
        self.checks.setAccessibleName("Checks")
        self.checks.setIconSize(QSize(16, 16))
        self.checks.itemClicked.connect(self._jump)
        self.checks.itemActivated.connect(self._jump)
        self.status = label("")
        self.status.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        actions = self.menus.actions
        self.buttons = {
            name: button(actions[name].iconText(), actions[name].trigger)
            for name in ("undo", "redo", "save", "lab", "play")
        }
        set_role(self.buttons["play"], "primary")
        if not draft.kind.computer_players:
            self.buttons.pop("lab").deleteLater()
            actions["lab"].setVisible(False)
        foot = row(self.checks, column(row(*self.buttons.values()), self.status), margin=6)
        foot.setStretch(0, 1)
        body.addWidget(self.tabs)
        body.addWidget(holder(foot))
        # The foot keeps its height as faults come and go, or the map would move under the pointer.
        body.setSizes([self.height() * 4 // 5, self.height() // 6])
        self.setCentralWidget(body)
        draft.changed.connect(self._refresh)
        draft.checked.connect(self._list_checks)
        draft.said.connect(self._say)
        draft.check()
        self._refresh()
        self._back_up()

    def _page(self, part: ScenarioPart) -> RowsPage | Fields:
        if part.kind != "values":
            self.tabs.addTab(table := RowsPage(self.draft, part), part.title)
            return table
        shown = [field for field in part.columns if field.key not in self.draft.support.drawn]
        fields = Fields(self.draft, [(part.key,) if part.key else ()], shown, roomy=True)
        self.tabs.addTab(scrolling(holder(column(fields, None, margin=14), "panel")), part.title)
        return fields

    def _turn(self, step: int) -> None:
        self._finish_typing()
        self.tabs.setCurrentIndex((self.tabs.currentIndex() + step) % self.tabs.count())

    def _refresh(self) -> None:
        draft = self.draft
        name = path.name if (path := self._own_file()) else "Not saved yet"
        self.setWindowTitle(f"{'• ' * draft.dirty}{name} – scenario editor")
        for key, steps in (("undo", draft.before), ("redo", draft.after)):
            self.menus.actions[key].setEnabled(bool(steps))
            self.buttons[key].setEnabled(bool(steps))
        if not self._backup_timer.isActive():  # not restarted, or steady work would put it off
            self._backup_timer.start()

    def _say(self, text: str) -> None:
        set_role(self.status, "" if text.startswith("Saved") else "danger")
        self.status.setText(text)

    def _list_checks(self) -> None:
        draft = self.draft
        self.checks.clear()
        for number, fault in enumerate([*draft.faults, *draft.doubts][:_MOST_LISTED]):
            blocking = number < len(draft.faults)
            text = described(fault, draft.doc).lstrip(",: ")
            if str(fault) == "is missing" and len(fault.where) == 1:
                text = f"There is no {fault.where[0]} yet."
            mark = icon("closed", "danger") if blocking else icon("warning", "warning")
            self.checks.addItem(QListWidgetItem(mark, text[0].upper() + text[1:]))
        if not self.checks.count():
            self.checks.addItem(
                QListWidgetItem(icon("done", "accent"), "The checks find nothing wrong.")
            )

    def _jump(self, item: QListWidgetItem) -> None:
        draft = self.draft
        for fault in [*draft.faults, *draft.doubts][self.checks.row(item) :][:1]:
            table, key, name, *_ = (*fault.where, "", "", "")
            if isinstance(key, int) and draft.support.locate(draft.doc, (str(table), key)):
                self.tabs.setCurrentIndex(0)
                draft.pick([(str(table), key)])
                self.map_page.canvas.show_picked()
                if self.map_page.fields:
                    self.map_page.fields.focus(str(name))
                return
            if table in draft.support.drawn:
                self.tabs.setCurrentIndex(0)
                return
            known = table if table in self.pages else ""
            page = self.pages[str(known)]
            self.tabs.setCurrentIndex(1 + list(self.pages).index(str(known)))
            if isinstance(page, RowsPage):
                page.focus(key, str(name))
            else:
                page.focus(str(key if known else table))

    def _finish_typing(self) -> None:
        """A field gives up its text only when it loses the focus."""
        if (focused := QApplication.focusWidget()) and self.isAncestorOf(focused):
            focused.clearFocus()
            # A table's cell closes as it does so.
            (focused if focused.isVisible() else focused.parentWidget() or self).setFocus()

    def _send(self, wanted: SignalInstance) -> None:
        self._finish_typing()
        if system := self.draft.check():
            wanted.emit(system)
        else:
            self._say(f"First mend {count(len(self.draft.faults), 'fault')}, marked with a cross.")

    def _unless_lost(self, then: Callable[[], object]) -> None:
        self._finish_typing()
        if not self.draft.dirty:
            then()
            return
        box = message(self, "Unsaved changes", "This scenario has changes that are not saved.")
        box.addButton(_Button.Save).clicked.connect(lambda: self.save(then))
        box.addButton(_Button.Discard).clicked.connect(lambda: then())
        box.addButton(_Button.Cancel)
        box.open()

    def _new(self) -> None:
        kind = self.draft.kind
        doc = {"format": SCENARIO_FORMAT, "system": kind.name, **self.draft.support.blank()}
        self._load(Opened(kind, doc, ""), None)

    def _open(self) -> None:
        if path := files.ask_scenario(self):
            try:
                self._load(open_doc(path, find_system), path)
            except FileError as error:
                message(self, "That cannot be opened", str(error)).open()

    def _save_as(self, kind: str, then: _Then = None) -> None:
        self._finish_typing()
        name = fold(self.draft.doc.get("title", "")).replace(" ", "-")[:40] or "scenario"
        if path := files.ask_export(self, name, kind):
            self._save_to(path, then)

    def _save_to(self, path: Path, then: _Then) -> None:
        if path != self._own_file() or not saving.changed_outside(path, self.draft.text):
            self._write(path, then)
            return
        box = message(
            self,
            "The file has changed",
            f"{path.name} was changed outside this editor. Replacing it loses those changes.",
        )
        copy = box.addButton("Save mine under another name…", _Role.AcceptRole)
        copy.clicked.connect(lambda: self._save_as("toml", then))
        replace = box.addButton("Replace it", _Role.DestructiveRole)
        replace.clicked.connect(lambda: self._write(path, then))
        box.addButton(_Button.Cancel)
        box.setDefaultButton(copy)
        box.open()

    def _write(self, path: Path, then: _Then) -> None:
        draft, own = self.draft, self._own_file()
        try:
            text = saving.save(path, draft.doc, draft.opened, in_place=path == own)
        except FileError as error:
            message(self, "The scenario cannot be saved there", str(error)).open()
            return
        # A zip is a copy to send, unless the scenario has no other file of its own.
        if path.suffix.lower() != ".zip" or own in (None, path):
            draft.path, draft.saved, draft.text = path, draft.doc, text
        self._say(f"Saved as {path}.")
        self._refresh()
        self._back_up()
        self.saved.emit(path)
        if then:
            then()
