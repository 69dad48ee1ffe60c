"""One campaign on screen: the strip, the banner, the map, the command bar and the docks."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QDialog, QMainWindow, QWidget

from tunisgui.presentation.controls import Intent
from tunisgui.ui.desk.banner import Banner
from tunisgui.ui.desk.chores import Chores
from tunisgui.ui.desk.command_bar import CommandBar
from tunisgui.ui.desk.narrator import Narrator
from tunisgui.ui.desk.pane import Pane
from tunisgui.ui.desk.strip import Badges, strip
from tunisgui.ui.docks.cue_bar import CueBar
from tunisgui.ui.map.board import Board
from tunisgui.ui.map.legend import Legend
from tunisgui.ui.menus import Menus
from tunisgui.ui.projector.projection import Projection
from tunisgui.ui.session import Session
from tunisgui.ui.sharing.phones import Phones
from tunisgui.ui.widgets import column

if TYPE_CHECKING:
    from tunisgui.ui.desk.dock_manager import DockManager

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
        layout: str,
        width: int,
    ) -> None:
        """`layout` is the docks' as last saved. With a `width`, as when the program starts, that
        much room is kept for them and they follow the map's first paint.
        """
        super().__init__()
        self.setWindowFlags(Qt.WindowType.Widget)
        self.session = session
        session.setParent(self)
        self._projection, self._layout, self._reserved = projection, layout, width
        self._phones, self._share = phones, menus.actions["share"].trigger
        self._dock_manager: DockManager | None = None
        self.middle = middle = QWidget()
        self.board = Board(session)
        self.narrator = Narrator(session, self.board)
        afterwards = [menus.actions["replay"], menus.actions["new"]]
        timekeeper = projection.timekeeper
        chores = Chores(timekeeper, menus.actions["print-now"], session.give)
        self.banner = Banner(session, self._give_from_banner, afterwards, chores)
        self.legend = Legend(session.presenter.base_map, session.system.sides)
        self.command_bar = CommandBar(session, middle)
        self.badges = Badges(session, timekeeper)
        middle.setLayout(column(self.banner, self.board, self.legend, self.command_bar, spacing=0))
        middle.setContentsMargins(0, 0, width, 0)
        self.setCentralWidget(Pane(middle))
        self._cues = timekeeper if session.is_staff else None
        self.setMenuWidget(strip(self.badges, menus.tools(), self._cues))
        self.command_bar.rule_wanted.connect(self.rule_wanted)
        self.command_bar.dismissed.connect(self.board.setFocus)
        self.command_bar.dismissed.connect(self.narrator.stop)
        session.asked.connect(self._ask)
        session.changed.connect(self._follow_roads)
        self._follow_roads()
        self.board.first_painted.connect(lambda: QTimer.singleShot(0, self, self._furnish))
        self.setFocusProxy(self.board)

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
        if self._cues and (layout := dialog.layout()) and not layout.menuBar():
            bar = CueBar(self._cues, dialog)
            layout.setMenuBar(bar)
            self.destroyed.connect(bar.deleteLater)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not self._reserved:
            self._furnish()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._dock_manager:
            self._dock_manager.fit_the_desk()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A letter that nothing else wants begins a command, or its spaces would press buttons."""
        if event.text().isalpha() and not event.modifiers() & _CHORD:
            self.command_bar.begin(event.text())
        elif event.key() == Qt.Key.Key_Escape:
            self.narrator.stop()
        else:
            super().keyPressEvent(event)

    def _furnish(self) -> "DockManager":
        from tunisgui.ui.desk.dock_manager import DockManager
        from tunisgui.ui.docks.phones import PhonesPanel

        if self._dock_manager is None:
            self.middle.setContentsMargins(0, 0, 0, 0)
            phones = PhonesPanel(self.session, self.board, self._phones, self._share)
            self._dock_manager = DockManager(
                self, self.session, self.board, self._projection, phones, usual_width(self)
            )
            self._phones.wanted.connect(self.show_phones)
            self._dock_manager.restore(self._layout)
            self._dock_manager.log.rule_wanted.connect(self.rule_wanted)
            self.badges.clicked.connect(self._dock_manager.bring_forward)
            self.furnished.emit()
        return self._dock_manager

    def _follow_roads(self) -> None:
        self.legend.show_minor_links(self.session.picture.minor_links)

    def _give_from_banner(self, command: Intent) -> None:
        if self.session.narration:
            self.narrator.press(command)
        elif not any(panel.takes(command) for panel in self.dock_manager.panels.values()):
            self.session.give(command)

    def _ask(self, request: Intent) -> None:
        from tunisgui.ui.dialogs.requests import answer

        answer(self.session, self.board, request, self)


def usual_width(window: QWidget) -> int:
    """Of the column of docks."""
    return max(330, min(400, window.width() // 5))
