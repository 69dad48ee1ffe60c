"""One campaign on screen: the strip, the banner, the map, the command bar and the docks."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QDialog, QMainWindow, QWidget

from tunisgui.presentation.controls import Intent
from tunisgui.ui.desk.pane import Pane
from tunisgui.ui.map.board import Board
from tunisgui.ui.menus import Menus
from tunisgui.ui.preferences import Preferences
from tunisgui.ui.projector.projection import Projection
from tunisgui.ui.session import Session
from tunisgui.ui.sharing.phones import Phones
from tunisgui.ui.theme import STRIP_PX
from tunisgui.ui.widgets import column, holder, row

if TYPE_CHECKING:
    from tunisgui.ui.desk.dock_manager import DockManager
    from tunisgui.ui.desk.fittings import Fittings

_CHORD = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


class Desk(QMainWindow):
    rule_wanted = Signal(str)
    furnished = Signal()

    def __init__(
        self,
        session: Session,
        projection: Projection,
        phones: Phones,
        menus: Menus,
        preferences: Preferences,
    ) -> None:
        super().__init__()
        self.setWindowFlags(Qt.WindowType.Widget)
        self.session = session
        session.setParent(self)
        self._projection, self._phones = projection, phones
        self._menus, self._preferences = menus, preferences
        self._key = f"layout/{session.system.name}/{'staff' if session.is_staff else 'side'}"
        self._dock_manager: DockManager | None = None
        self._map_first = False
        self.board = Board(session)
        self.board.motion.enabled = preferences.get("animate", True)
        self._column = column(self.board, spacing=0)
        self.middle = holder(self._column)
        self.setCentralWidget(Pane(self.middle))
        session.asked.connect(self._ask)
        self.setFocusProxy(self.board)

    def paint_the_map_first(self, window: QWidget) -> None:
        """For the program's start. The map goes where it last was, and the rest follows it."""
        margins = self._preferences.numbers(f"{self._key}/margins")
        spare = window.size() - self.board.minimumSize()  # the screen may be a smaller one now
        across, down = sum(margins[::2]), sum(margins[1::2])
        if len(margins) != 4 or min(margins) < 0 or across > spare.width() or down > spare.height():
            return
        self._map_first = True
        self.middle.setContentsMargins(*margins)
        self.setMenuWidget(blank := holder(row(), "strip"))
        blank.setFixedHeight(STRIP_PX)
        self.board.first_painted.connect(lambda: QTimer.singleShot(0, self, self._furnish))

    def remember_layout(self) -> None:
        # The verdict rearranges the docks for itself, which the next campaign must not inherit.
        if self._dock_manager and not self.session.prompt.final:
            self._preferences.set(self._key, self._dock_manager.layout_text())
            corner, size = self.board.mapTo(self, QPoint()), self.size() - self.board.size()
            left, top = corner.x(), corner.y()
            margins = [left, top - STRIP_PX, size.width() - left, size.height() - top]
            self._preferences.set(f"{self._key}/margins", margins)

    @property
    def fittings(self) -> "Fittings":
        if self.isVisible():  # a key may come before the first paint
            self._furnish()
        return self._fittings

    @cached_property
    def _fittings(self) -> "Fittings":
        from tunisgui.ui.desk.fittings import Fittings

        return Fittings(
            self.session,
            self.board,
            self.middle,
            self._projection.timekeeper,
            self._menus,
            self._preferences,
            self._give_from_banner,
        )

    @property
    def dock_manager(self) -> "DockManager":
        return self._dock_manager or self._furnish()

    @property
    def has_docks(self) -> bool:
        return self._dock_manager is not None

    def show_phones(self) -> None:
        self.dock_manager.bring_forward("phones")

    def lend_cues(self, dialog: QDialog) -> None:
        """A window that may hide the desk gets the cues too, while the desk lasts."""
        from tunisgui.ui.docks.cue_bar import CueBar

        if self.session.is_staff and (layout := dialog.layout()) and not layout.menuBar():
            bar = CueBar(self._projection.timekeeper, dialog)
            layout.setMenuBar(bar)
            self.destroyed.connect(bar.deleteLater)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not self._map_first:
            self._furnish()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._dock_manager:
            self._dock_manager.fit_the_desk()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A letter that nothing else wants begins a command, or its spaces would press buttons."""
        if event.text().isalpha() and not event.modifiers() & _CHORD:
            self.fittings.command_bar.begin(event.text())
        elif event.key() == Qt.Key.Key_Escape:
            self.fittings.narrator.stop()
        else:
            super().keyPressEvent(event)

    def _furnish(self) -> "DockManager":
        from tunisgui.ui.desk.dock_manager import DockManager
        from tunisgui.ui.docks.phones import PhonesPanel

        if self._dock_manager is None:
            # Each size that the map passed through would cost it all that it has painted.
            self._column.setEnabled(False)
            self.middle.setContentsMargins(0, 0, 0, 0)
            fittings = self._fittings
            fittings.stand_in(self._column)
            self.setMenuWidget(fittings.strip)
            fittings.strip.show()
            share = self._menus.actions["share"].trigger
            phones = PhonesPanel(self.session, self.board, self._phones, share)
            width = max(330, min(400, self.width() // 5))
            self._dock_manager = DockManager(
                self, self.session, self.board, self._projection, phones, width
            )
            self._phones.wanted.connect(self.show_phones)
            self._dock_manager.restore(self._preferences.get(self._key, ""))
            self._column.setEnabled(True)
            self._column.invalidate()
            self._column.activate()
            self._dock_manager.log.rule_wanted.connect(self.rule_wanted)
            fittings.command_bar.rule_wanted.connect(self.rule_wanted)
            fittings.badges.clicked.connect(self._dock_manager.bring_forward)
            self.furnished.emit()
        return self._dock_manager

    def _give_from_banner(self, command: Intent) -> None:
        if self.session.narration:
            self.fittings.narrator.press(command)
        elif not any(panel.takes(command) for panel in self.dock_manager.panels.values()):
            self.session.give(command)

    def _ask(self, request: Intent) -> None:
        from tunisgui.ui.dialogs.requests import answer

        answer(self.session, self.board, request, self)
