"""What stands above and below the map: the strip, the banner, the legend and the command bar."""

from PySide6.QtWidgets import QBoxLayout, QWidget

from tunisgui.ui.desk.banner import Banner
from tunisgui.ui.desk.chores import Chores
from tunisgui.ui.desk.command_bar import CommandBar
from tunisgui.ui.desk.narrator import Narrator
from tunisgui.ui.desk.strip import Badges, strip
from tunisgui.ui.map.board import Board
from tunisgui.ui.map.legend import Legend
from tunisgui.ui.menus import Menus
from tunisgui.ui.preferences import Preferences
from tunisgui.ui.projector.timekeeper import Timekeeper
from tunisgui.ui.session import Session
from tunisgui.ui.widgets import Give


class Fittings:
    def __init__(
        self,
        session: Session,
        board: Board,
        middle: QWidget,
        timekeeper: Timekeeper,
        menus: Menus,
        preferences: Preferences,
        give: Give,
    ) -> None:
        """`middle` holds the board. `give` hears the banner's buttons."""
        self._board, self._wants_legend = board, preferences.get("legend", True)
        self.narrator = Narrator(session, board)
        self.narrator.shows_battles = preferences.get("battles", True)
        self.narrator.shows_mornings = preferences.get("mornings", True)
        afterwards = [menus.actions["replay"], menus.actions["new"]]
        chores = Chores(timekeeper, menus.actions["print-now"], session.give)
        self.banner = Banner(session, give, afterwards, chores)
        self.legend = legend = Legend(session.presenter.base_map, session.system.sides)
        self.command_bar = CommandBar(session, middle)
        self.command_bar.dismissed.connect(board.setFocus)
        self.command_bar.dismissed.connect(self.narrator.stop)
        self.badges = Badges(session, timekeeper)
        self.strip = strip(self.badges, menus.tools(), timekeeper if session.is_staff else None)

        def follow_roads() -> None:
            legend.show_minor_links(session.picture.minor_links)

        session.changed.connect(follow_roads)
        follow_roads()

    def stand_in(self, column: QBoxLayout) -> None:
        """Round the board, which is there already."""
        column.insertWidget(0, self.banner)
        column.addWidget(self.legend)
        column.addWidget(self.command_bar)
        self.banner.shelf.keep_tab_order(self._board)
        self.legend.resize(self._board.width(), self.legend.height())  # its height follows
        self.legend.setVisible(self._wants_legend)
        self.banner.show()
        self.command_bar.show()
