"""The main window: its menus, and either the start screen or a campaign's desk."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QByteArray
from PySide6.QtGui import QAction, QCloseEvent
from PySide6.QtWidgets import QMainWindow, QMenu, QMessageBox

from tunisgui import __version__
from tunisgui.campaign import Campaign
from tunisgui.core.report import STAFF
from tunisgui.core.text import listing
from tunisgui.ui.desk import Desk
from tunisgui.ui.help import Help
from tunisgui.ui.keeper import Keeper
from tunisgui.ui.map.view import ZOOM_STEP
from tunisgui.ui.menus import Entry, Menus
from tunisgui.ui.override import OverrideDialog
from tunisgui.ui.preferences import Preferences
from tunisgui.ui.session import Session
from tunisgui.ui.start import StartScreen
from tunisgui.ui.theme import apply_theme
from tunisgui.ui.widgets import caption, message, tip


class Window(QMainWindow):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.preferences = preferences
        apply_theme("dark" if preferences.get("dark", False) else "light")
        self.desk: Desk | None = None
        self.help: Help | None = None
        self.keeper = Keeper(self, preferences)
        self.keeper.opened.connect(self.show_campaign)
        self.keeper.moved.connect(self._retitle)
        self.menus = Menus(self, self._entries())
        self._panels_menu = self._submenu("&Panels", self._list_panels)
        self._audience_menu = self._submenu("&Show as", self._list_audiences)
        self._extras: list[QAction] = []
        self.setMinimumSize(640, 480)
        geometry = preferences.get("geometry", "").encode("ascii", "ignore")
        if not self.restoreGeometry(QByteArray.fromBase64(geometry)):
            self.resize(
                self.screen().availableSize().boundedTo(self.screen().availableSize() * 0.94)
            )

    def show_start(self) -> None:
        self._leave_desk()
        self.keeper.close()
        start = StartScreen(self.preferences.recent())
        start.start_wanted.connect(self.keeper.start)
        start.example_wanted.connect(self.keeper.start_example)
        start.open_wanted.connect(self.keeper.browse)
        self.setCentralWidget(start)
        start.setFocus()
        self._refresh()

    def show_campaign(self, game: Campaign, audience: str = STAFF) -> None:
        self._leave_desk()
        session = Session(game, audience)
        layout = self.preferences.get(f"layout/{session.system.name}", "")
        self.desk = desk = Desk(session, self.menus.tools(), layout)
        desk.board.motion.enabled = self.preferences.get("animate", True)
        desk.legend.setVisible(self.preferences.get("legend", True))
        desk.rule_wanted.connect(self.show_help)
        session.changed.connect(self._refresh)
        session.unsaved.connect(self.keeper.rescue)
        session.changed.connect(self._remember_layout)
        self._add_extras(desk)
        self.setCentralWidget(desk)
        desk.setFocus()
        self._refresh()

    def show_help(self, topic: str = "") -> None:
        if self.help is None:
            start = self.centralWidget()
            if self.desk:
                self.help = Help(type(self.desk.session.system), self)
            elif isinstance(start, StartScreen) and start.system:
                self.help = Help(type(start.system), self)
        if self.help:
            self.help.show_topic(topic)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._remember_layout()
        self.preferences.set("geometry", bytes(self.saveGeometry().toBase64().data()).decode())
        self.keeper.close()

    def _entries(self) -> list[Entry]:
        def on(act: Callable[[Desk], object]) -> Callable[[], object]:
            return lambda: self.desk and act(self.desk)

        def switch(key: str, text: str, default: bool) -> Entry:
            checked = self.preferences.get(key, default)
            return Entry(key, "&View", text, partial(self._prefer, key), needs="", checked=checked)

        file, edit, view = (partial(Entry, menu=menu) for menu in ("&File", "&Edit", "&View"))
        staff = partial(Entry, menu="&Staff", needs="staff")
        about = partial(Entry, menu="&Help", needs="")
        # fmt: off
        return [
            file("new", text="&New campaign…", run=self.show_start, keys=("Ctrl+N",), needs=""),
            file("open", text="&Open…", run=self.keeper.browse, keys=("Ctrl+O",), needs=""),
            file("save-as", text="Save &as…", run=self.keeper.save_as, keys=("Ctrl+Shift+S",)),
            file("facts", text="About this &campaign", run=on(self._show_facts), keys=("Ctrl+I",)),
            file("quit", text="&Quit", run=self.close, keys=("Ctrl+Q",), needs="", divided=True),
            edit("undo", text="&Undo", run=on(lambda d: d.session.enter("undo")),
                 keys=("Ctrl+Z",), symbol="undo"),
            edit("redo", text="&Redo", run=on(lambda d: d.session.enter("redo")),
                 keys=("Ctrl+Y", "Ctrl+Shift+Z"), symbol="redo"),
            edit("next", text="Do the &next step", run=on(lambda d: d.banner.do_it()),
                 keys=("Ctrl+Return", "Ctrl+Enter"), divided=True),
            edit("command", text="Type a &command", run=on(lambda d: d.command_bar.begin()),
                 keys=("Ctrl+L",)),
            view("zoom-in", text="Zoom &in", run=on(lambda d: d.board.zoom_by(ZOOM_STEP)),
                 keys=("Ctrl++", "Ctrl+="), symbol="zoom-in"),
            view("zoom-out", text="Zoom &out", run=on(lambda d: d.board.zoom_by(1 / ZOOM_STEP)),
                 keys=("Ctrl+-",), symbol="zoom-out"),
            view("fit", text="&Fit the map", run=on(lambda d: d.board.fit()),
                 keys=("Ctrl+0",), symbol="fit"),
            switch("legend", "&Legend", True)._replace(divided=True),
            switch("animate", "&Animate moves", True),
            switch("dark", "&Dark theme", False),
            view("unlock", text="&Move panels", run=self._unlock, checked=False, divided=True),
            view("reset", text="&Reset the layout", run=on(Desk.reset_layout)),
            staff("overriding", text="Override by &dragging", run=self._set_overriding,
                  keys=("Ctrl+E",), symbol="override", checked=False),
            staff("override", text="&Override or note…", keys=("Ctrl+Shift+E",),
                  run=on(lambda d: OverrideDialog(d.session, d).open())),
            about("help", text="&Rules and help", run=self.show_help, keys=("F1",), symbol="help"),
            about("commands", text="&Commands", run=partial(self.show_help, "Commands")),
            about("about", text="&About tunisgui", run=self._show_about, divided=True),
        ]
        # fmt: on

    def _add_extras(self, desk: Desk) -> None:
        """The menu items that this campaign's system brings."""
        for shortcut in (each for panel in desk.panels.values() for each in panel.shortcuts()):
            action = self.menus.menus["&Staff"].addAction(shortcut.text)
            action.setShortcut(shortcut.keys)
            action.triggered.connect(lambda _=False, run=shortcut.run: run())
            self._extras.append(action)
        for overlay in desk.session.chart.overlays:
            action = self.menus.menus["&View"].addAction(overlay)
            action.setCheckable(True)
            action.setData(overlay)
            action.triggered.connect(lambda _=False, o=overlay: desk.session.toggle_overlay(o))
            self._extras.append(action)

    def _submenu(self, title: str, fill: Callable[[QMenu, Desk], None]) -> QMenu:
        menu = self.menus.menus["&View"].addMenu(title)

        def refill() -> None:
            menu.clear()
            if self.desk:
                fill(menu, self.desk)

        menu.aboutToShow.connect(refill)
        return menu

    @staticmethod
    def _list_panels(menu: QMenu, desk: Desk) -> None:
        menu.addActions([dock.toggleViewAction() for dock in desk.docks.values()])

    def _list_audiences(self, menu: QMenu, desk: Desk) -> None:
        session = desk.session
        names = {side.id: side.name for side in session.system.sides}
        for audience in session.system.audiences:
            action = menu.addAction(caption(names.get(audience, audience.capitalize())))
            action.setCheckable(True)
            action.setChecked(audience == session.audience)
            action.triggered.connect(
                lambda _=False, a=audience: self.show_campaign(session.game, a)
            )

    def _remember_layout(self) -> None:
        if self.desk and self.desk.isVisible():
            self.preferences.set(f"layout/{self.desk.session.system.name}", self.desk.layout_text())

    def _leave_desk(self) -> None:
        self._remember_layout()
        if old := self.takeCentralWidget():
            old.hide()
            old.deleteLater()
        if self.help:
            self.help.deleteLater()
        for action in self._extras:
            action.setVisible(False)
            action.deleteLater()
        self.desk, self.help, self._extras = None, None, []
        for name in ("overriding", "unlock"):
            self.menus.actions[name].setChecked(False)

    def _refresh(self) -> None:
        session = self.desk.session if self.desk else None
        self.menus.enable(session is not None, session is not None and session.is_staff)
        for menu in (self._panels_menu, self._audience_menu):
            menu.setEnabled(session is not None)
        if session:
            for extra in self._extras:
                extra.setChecked(extra.data() in session.overlays)
            for name, command in (("undo", session.next_undo()), ("redo", session.next_redo())):
                action, what = self.menus.actions[name], (command or "")[:48]
                action.setEnabled(command is not None)
                action.setText(f"&{name.title()} {caption(what)}".strip())
                action.setToolTip(tip(f"{name.title()} {what} ({action.shortcut().toString()})"))
        self._retitle()

    def _retitle(self) -> None:
        path = self.desk.session.game.path if self.desk else None
        self.setWindowTitle(f"{path.stem} – tunisgui" if path else "tunisgui")

    def _prefer(self, key: str, value: bool) -> None:
        self.preferences.set(key, value)
        apply_theme("dark" if self.preferences.get("dark", False) else "light")
        if self.desk:
            self.show_campaign(self.desk.session.game, self.desk.session.audience)
        else:
            self.show_start()

    def _unlock(self, unlocked: bool) -> None:
        if self.desk:
            self.desk.unlock_docks(unlocked)

    def _set_overriding(self, overriding: bool) -> None:
        if self.desk:
            self.desk.session.overriding = overriding
            self.desk.banner.refresh()

    def _inform(self, title: str, text: str) -> None:
        box = message(self, title, text)
        box.setIcon(QMessageBox.Icon.NoIcon)
        box.open()

    def _show_facts(self, desk: Desk) -> None:
        game, system = desk.session.game, desk.session.system
        lines = [system.scenario.title, f"Every command is saved at once, in {game.path}", ""]
        lines += [f"{s.label}: {dict(s.choices)[s.value]}" for s in system.settings()]
        if desk.session.is_staff:
            lines.append(f"Dice seed: {game.seed}")
        if rebuilt := system.rebuilt():
            lines += ["", f"Reconstructed, because the originals are lost: {listing(rebuilt)}."]
        self._inform("About this campaign", "\n".join(lines))

    def _show_about(self) -> None:
        self._inform(
            "About tunisgui",
            f"tunisgui {__version__}\nA map for umpired wargame campaigns.\n\n"
            "Each game's authors are credited in its rules (F1). The type is Fira Sans Condensed, "
            "under the SIL Open Font License. Built on Qt through PySide6, under the LGPL.",
        )
