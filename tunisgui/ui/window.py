"""The main window: its menus, and either the start screen or a campaign's desk.

What the first paint does not need is imported where it is used.
"""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QChildEvent, Qt, QTimer
from PySide6.QtGui import QAction, QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QDialog, QMainWindow, QMenu, QWidget
from shiboken6 import isValid

from tunisgui.campaign import Campaign, host_of
from tunisgui.engine.report import PUBLIC, STAFF
from tunisgui.host.copy_mark import copy_side
from tunisgui.host.cover import COVERED_FOR, covered_for
from tunisgui.host.solo import Solo, solo_of
from tunisgui.ui.desk.desk import Desk
from tunisgui.ui.desk.extras import extras
from tunisgui.ui.menus import MenuEntry, Menus
from tunisgui.ui.preferences import Preferences
from tunisgui.ui.projector.projection import Projection
from tunisgui.ui.saving.campaign_files import CampaignFiles
from tunisgui.ui.session import Session
from tunisgui.ui.sharing.phones import Phones
from tunisgui.ui.theme import apply_theme
from tunisgui.ui.threads import collect_garbage_here, follow
from tunisgui.ui.tool_windows import Shown, ToolWindows
from tunisgui.ui.widgets import WorkingWindow, caption, label, tip

if TYPE_CHECKING:
    from tunisgui.ui.projector.stage import Stage
    from tunisgui.ui.start import StartScreen


class Window(QMainWindow):
    def __init__(
        self, preferences: Preferences, entries: Callable[["Window"], list[MenuEntry]]
    ) -> None:
        super().__init__()
        self.preferences = preferences
        collect_garbage_here()
        apply_theme("dark" if preferences.get("dark", False) else "light")
        self.desk: Desk | None = None
        self.start: StartScreen | None = None
        self.stage: Stage | None = None  # in presentation mode
        self.game: Campaign | None = None
        self.projection: Projection | None = None
        self.solo: Solo | None = None
        self.phones: Phones | None = None
        self._audience = STAFF
        self._put_away: list[QWidget] = []  # other windows, until staff are back
        self.campaign_files = CampaignFiles(self, preferences)
        self.tool_windows = ToolWindows(self, self.campaign_files, self._shown)
        self.campaign_files.opened.connect(self._open)
        self.campaign_files.moved.connect(self._follow_file)
        # What a phone sent to a file that staff then gave up would be lost.
        self.campaign_files.doubted.connect(lambda: self.phones and self.phones.close())
        for settled in (self.campaign_files.kept, self.campaign_files.recovered):
            settled.connect(lambda path: self.phones and self.phones.resume(path))
        self.menus = Menus(self, entries(self))
        self._panels_menu = self._submenu("&Panels", self._list_panels)
        self._audience_menu = self._submenu("&Show as", self._list_audiences)
        self._extras: list[QAction] = []
        self.copy_warning = label("", "danger")  # it joins the status bar when it first has words
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow_focus)
        self.setMinimumSize(640, 480)
        geometry = preferences.get("geometry", "").encode("ascii", "ignore")
        if not self.restoreGeometry(QByteArray.fromBase64(geometry)):
            self.resize(self.screen().availableSize() * 0.94)

    def show_start(self) -> None:
        self._leave_desk()
        self._take_up(None)
        self.campaign_files.close()
        from tunisgui.ui.start import StartScreen

        self.start = start = StartScreen(self.preferences.recent())
        start.start_wanted.connect(self.campaign_files.start)
        start.example_wanted.connect(self.campaign_files.start_example)
        start.edit_wanted.connect(self.tool_windows.show_editor)
        start.lab_wanted.connect(self.tool_windows.show_lab)
        start.open_wanted.connect(self.campaign_files.browse)
        self.setCentralWidget(start)
        start.setFocus()
        self._refresh()

    def show_campaign(self, game: Campaign, audience: str = "") -> None:
        self._leave_desk()
        projection = self._take_up(game)
        assert projection is not None and self.phones is not None
        self._audience = audience = audience or self._first_audience(game)
        session = Session(game, audience, self.solo)
        self._set_covered_for("" if session.umpires else audience)
        self.desk = desk = Desk(session, projection, self.phones, self.menus, self.preferences)
        if not self.isVisible():
            desk.paint_the_map_first(self)
        desk.rule_wanted.connect(self.tool_windows.show_help)
        session.changed.connect(self._refresh)
        session.unsaved.connect(self.campaign_files.rescue)
        session.changed.connect(desk.remember_layout)
        desk.furnished.connect(self._add_extras)
        self.setCentralWidget(desk)
        desk.setFocus()
        self._refresh()

    def recover(self) -> None:
        """Reopen the campaign as it was on screen, if the program was last killed."""
        resume = partial(self._resume_projector, self.preferences.get("projector", ""))
        if not self.campaign_files.recover():
            self.campaign_files.recovered.connect(resume, Qt.ConnectionType.SingleShotConnection)
            return
        if self.desk:
            answer = self.desk.fittings.command_bar.answer
            answer.set_full_text("Reopened where the program last stopped.")
        resume()

    def _resume_projector(self, projector: str, _: object = None) -> None:
        if projector and self.projection:
            self.projection.set_blank(projector == "blank")
            QTimer.singleShot(0, self.projection, partial(self.projection.switch, True))

    def change_opponents(self) -> None:
        assert self.game is not None
        self._leave_desk()
        self._seat_the_others()
        self.show_campaign(self.game)

    def cover(self, expected: str = "") -> None:
        """The desk is taken down, not hidden, so that no key or tooltip can reach it."""
        from tunisgui.ui.cover import Cover

        if (game := self.game) is None or isinstance(self.centralWidget(), Cover):
            return
        self._leave_desk()
        self._audience = expected or self._audience
        self._set_covered_for(self._audience)
        cover = Cover(host_of(game), self._audience)
        cover.lifted.connect(self._uncover)
        self.setCentralWidget(cover)
        self.activateWindow()
        cover.setFocus()
        self._refresh()

    def present(self) -> None:
        """For one mirrored screen: the projector's picture fills this window, until F6 again."""
        if self.stage:
            self.cover()
        elif self.projection:
            self.show_stage()
            self.projection.stay_awake(True)

    def show_stage(self) -> "Stage":
        assert self.projection is not None
        self._leave_desk()
        self._set_covered_for(self._audience)
        self.stage = stage = self.projection.new_stage()
        self.setCentralWidget(stage)
        self._refresh()
        return stage

    def keyPressEvent(self, event: QKeyEvent) -> None:
        stage, projection = self.stage, self.projection
        step = {Qt.Key.Key_Right: 1, Qt.Key.Key_Left: -1}.get(Qt.Key(event.key()))
        if stage is None or projection is None:
            super().keyPressEvent(event)
        elif step:
            projection.turn_to(
                stage.pages[(stage.pages.index(stage.page) + step) % len(stage.pages)]
            )
        elif event.key() == Qt.Key.Key_Escape:
            self.cover()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.tool_windows.close():
            event.ignore()
            return
        if self.desk:
            self.desk.remember_layout()
        self.preferences.set("geometry", bytes(self.saveGeometry().toBase64().data()).decode())
        self._take_up(None)
        self.campaign_files.close()

    def childEvent(self, event: QChildEvent) -> None:
        """The cover and the projector's keys work from any dialog too."""
        if event.polished() and isinstance(dialog := event.child(), QDialog):
            dialog.addActions(self.menus.of("H&all"))

    def set_second_copy(self, wanted: bool) -> None:
        from tunisgui.ui.saving import files

        folder = files.ask_folder(self) if wanted else ""
        self.campaign_files.set_second_folder(folder)
        self.menus.actions["copy"].setChecked(bool(folder))

    def _shown(self) -> Shown:
        if self.start:
            return Shown(self.start.system, self.start)
        return Shown(host_of(self.game).system if self.game else None, solo=self.solo is not None)

    def _open(self, game: Campaign) -> None:
        # Anyone may answer an offer of copies that stands in front of the cover.
        away = self._audience if self.game and not self.desk else ""
        if expected := covered_for(host_of(game)) or away:
            self._leave_desk()
            self._take_up(game)
            self.cover(expected)
        else:
            self.show_campaign(game)

    def _first_audience(self, game: Campaign) -> str:
        """Staff, unless just one side is left to a person."""
        levels = self.solo.levels if self.solo else {}
        people = [side.id for side in host_of(game).system.sides if side.id not in levels]
        return people[0] if levels and people else copy_side(host_of(game).journal) or STAFF

    def _set_covered_for(self, audience: str) -> None:
        """With none, the umpire is at the laptop, and the other windows may be seen."""
        assert self.game is not None
        host_of(self.game).remember_soon(COVERED_FOR, audience or None)
        if audience:
            others = [w for w in QApplication.topLevelWidgets() if self._is_tool_window(w)]
            self._put_away += others
            for window in others:
                window.hide()
        else:
            for window in filter(isValid, self._put_away):
                window.show()
            self._put_away = []

    def _is_tool_window(self, widget: QWidget) -> bool:
        tool = isinstance(widget, QDialog | QMainWindow) and not isinstance(widget, Window)
        return tool and widget.isVisible() and not widget.property("in view")

    def _follow_focus(self, _: QWidget | None, focus: QWidget | None) -> None:
        if focus is None or not self.isVisible():  # a closed window has no keys or cues to lend
            return
        cover = self.menus.actions["cover"]
        if self._is_tool_window(top := focus.window()) and cover not in top.actions():
            top.addAction(cover)
        if self.desk and isinstance(top, WorkingWindow):
            self.desk.lend_cues(top)

    def _add_extras(self) -> None:
        if self.desk:
            self._extras = list(extras(self.desk, self.menus))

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
        menu.addActions([dock.toggleViewAction() for dock in desk.dock_manager.docks.values()])

    def _list_audiences(self, menu: QMenu, desk: Desk) -> None:
        for audience, name in desk.session.system.audience_names.items():
            action = menu.addAction(caption(name))
            action.setCheckable(True)
            action.setChecked(audience == desk.session.audience)
            action.triggered.connect(lambda _=False, who=audience: self.cover(who))

    def _uncover(self, audience: str) -> None:
        if audience == PUBLIC:
            self.present()
        elif self.game:
            self.show_campaign(self.game, audience)

    def _take_up(self, game: Campaign | None) -> Projection | None:
        if game is not self.game:
            projecting = bool(self.projection and self.projection.on)
            if self.projection:
                self.projection.switch(False)
                self.projection.deleteLater()
            self.game, self.projection = game, Projection(game, self) if game else None
            self._seat_the_others()
            if game and self.projection:
                follow(host_of(game), self.projection, self._follow_file)
                if projecting:
                    self.projection.switch(True)
                self.projection.changed.connect(self._refresh)
                self.projection.timekeeper.ticked.connect(self._follow_file)
                self.projection.timekeeper.called.connect(partial(QApplication.alert, self))
        return self.projection

    def _seat_the_others(self) -> None:
        """The computer's sides, and the phones."""
        if self.solo:
            self.solo.close()
        if self.phones:
            self.phones.close()
            self.phones.deleteLater()
        host = host_of(self.game) if self.game else None
        self.solo = solo_of(host) if host else None
        self.phones = Phones(host, self.solo, self) if host else None

    def _leave_desk(self) -> None:
        if self.desk:
            self.desk.remember_layout()
        for dialog in self.findChildren(QDialog) if self.desk else ():
            if not dialog.property("stays"):
                dialog.done(QDialog.DialogCode.Rejected)
        if old := self.takeCentralWidget():
            if self.stage and self.projection:
                self.projection.stay_awake(self.projection.on)
            old.hide()
            old.deleteLater()
        for action in self._extras:
            action.setVisible(False)
            action.deleteLater()
        self.desk, self.start, self.stage, self._extras = None, None, None, []
        for name in ("overriding", "unlock"):
            self.menus.actions[name].setChecked(False)

    def _refresh(self) -> None:
        session = self.desk.session if self.desk else None
        self.menus.enable(self.game is not None, session)
        self.menuBar().setVisible(self.stage is None)
        shown = self.projection
        for name, on in (("project", "on"), ("hold", "held"), ("blank", "blank")):
            self.menus.actions[name].setChecked(getattr(shown, on, False))
        for menu in (self._panels_menu, self._audience_menu):
            menu.setEnabled(session is not None)
        if session:
            for extra in self._extras:
                if extra.data():
                    extra.setChecked(extra.data() in session.overlays)
            for name, command in (("undo", session.snapshot.undo), ("redo", session.snapshot.redo)):
                action, what = self.menus.actions[name], (command or "")[:48]
                action.setEnabled(command is not None)
                action.setText(f"&{name.title()} {caption(what)}".strip())
                action.setToolTip(tip(f"{name.title()} {what} ({action.shortcut().toString()})"))
        self._follow_file()
        if shown:
            # For a start after a kill. The moment that was held is not kept, so it is blanked.
            projector = "blank" if shown.blank or shown.held else "on"
            self.preferences.set("projector", projector * shown.on)

    @property
    def _covered(self) -> bool:
        """Whether staff have left the laptop, though not to the projector's picture."""
        at_desk = self.desk is not None and self.desk.session.is_staff
        return not at_desk and self.stage is None

    def _follow_file(self) -> None:
        path = self.game.path if self.game else None
        copy = " (a side's copy)" if self.game and copy_side(host_of(self.game).journal) else ""
        self.setWindowTitle(f"{path.stem}{copy} – tunisgui" if path else "tunisgui")
        problems = host_of(self.game).copy_problems if self.game else []
        if self.projection and self._covered and (call := self.projection.timekeeper.summons()):
            problems = [f"{call}.", *problems]
        self.copy_warning.setText(" ".join(problems))
        if problems and self.copy_warning.isWindow():
            self.statusBar().addWidget(self.copy_warning, 1)
        if bar := self.copy_warning.parentWidget():
            bar.setVisible(bool(problems))

    def prefer(self, key: str, value: bool) -> None:
        self.preferences.set(key, value)
        apply_theme("dark" if self.preferences.get("dark", False) else "light")
        if self.projection:
            self.projection.recolour()
        if self.desk:
            self.show_campaign(self.desk.session.game, self._audience)
        elif self.game is None:
            self.show_start()
