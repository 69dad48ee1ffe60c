"""One campaign on screen: the strip, the banner, the map, the command bar and the docks."""

from collections.abc import Sequence

from PySide6.QtCore import QByteArray, Qt, Signal
from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabWidget, QWidget

from tunisgui.ui.banner import Banner
from tunisgui.ui.command_bar import CommandBar
from tunisgui.ui.docks.clocks import ClocksPanel
from tunisgui.ui.docks.log import LogPanel
from tunisgui.ui.docks.panel import Panel
from tunisgui.ui.docks.selection import SelectionPanel
from tunisgui.ui.map.board import Board
from tunisgui.ui.map.legend import Legend
from tunisgui.ui.panels import panels_of
from tunisgui.ui.projector.panel import ProjectorPanel
from tunisgui.ui.projector.projection import Projection
from tunisgui.ui.session import Session
from tunisgui.ui.strip import Badges, strip
from tunisgui.ui.widgets import column, scrolling

_RIGHT = Qt.DockWidgetArea.RightDockWidgetArea
_LEAST_WIDTH = 280


class Desk(QMainWindow):
    rule_wanted = Signal(str)

    def __init__(
        self, session: Session, projection: Projection, tools: Sequence[QAction], layout: str
    ) -> None:
        super().__init__()
        self.setWindowFlags(Qt.WindowType.Widget)
        self.session = session
        session.setParent(self)
        self._saved_layout: str | None = layout
        self._step_panel = ""
        self._covered = ""
        self._final = False
        self._moving = False

        middle = QWidget()
        self.board = Board(session)
        # After the map and before the panels, so that only the one that ends in front redraws.
        session.changed.connect(self._follow_prompt)
        self.banner = Banner(session, self._give_from_banner)
        self.legend = Legend(session.chart.sheet, session.system.sides)
        self.command_bar = CommandBar(session, middle)
        self.badges = Badges(session)
        middle.setLayout(column(self.banner, self.board, self.legend, self.command_bar, spacing=0))
        self.setCentralWidget(middle)
        self.setMenuWidget(strip(self.badges, tools))

        self.setDockOptions(
            QMainWindow.DockOption.AllowTabbedDocks | QMainWindow.DockOption.AllowNestedDocks
        )
        self.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        panels = [kind(session, self.board) for kind in panels_of(session.system.name)]
        for page in session.chart.pages:
            from tunisgui.ui.docks.page import PagePanel

            panels.append(PagePanel(session, self.board, page))
        panels += [SelectionPanel(session, self.board), LogPanel(session, self.board)]
        panels.append(ClocksPanel(session, self.board, projection.timekeeper))
        panels.append(ProjectorPanel(session, self.board, projection))
        self.panels = {panel.key: panel for panel in panels if panel.wanted()}
        self.docks = {key: self._dock(panel) for key, panel in self.panels.items()}
        self._arrange()

        log = self.panels[LogPanel.key]
        assert isinstance(log, LogPanel)
        log.rule_wanted.connect(self.rule_wanted)
        self.command_bar.rule_wanted.connect(self.rule_wanted)
        self.badges.clicked.connect(self.bring_forward)
        session.selected.connect(self._follow_selection)
        session.ticked.connect(self._follow_motion)
        projection.timekeeper.called.connect(self._show_cues)
        session.asked.connect(self._ask)
        self.setFocusProxy(self.board)

    def layout_text(self) -> str:
        return bytes(self.saveState().toBase64().data()).decode("ascii")

    def reset_layout(self) -> None:
        self._arrange()
        self._size_docks()
        self._step_panel = ""
        self._follow_prompt()

    def unlock_docks(self, unlocked: bool) -> None:
        """Title bars are for moving panels about; the rest of the time their tabs are enough."""
        for dock in self.docks.values():
            if old := dock.titleBarWidget():
                old.deleteLater()
            bare = not unlocked and not dock.isFloating()
            dock.setTitleBarWidget(QWidget() if bare else None)  # type: ignore[arg-type]

    def bring_forward(self, key: str) -> None:
        if dock := self.docks.get(key):
            dock.show()
            dock.raise_()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._saved_layout is not None:
            saved = QByteArray.fromBase64(self._saved_layout.encode("ascii", "ignore"))
            self._saved_layout = None
            if saved.isEmpty() or not self.restoreState(saved):
                self._size_docks()
            self.unlock_docks(False)
            self._follow_prompt()
            for key, dock in self.docks.items():
                dock.visibilityChanged.connect(self.panels[key].set_in_front)
                # Qt parks a dock that is behind another tab outside the window.
                self.panels[key].set_in_front(dock.isVisible() and dock.geometry().right() > 0)

    def _give_from_banner(self, command: object) -> None:
        for panel in self.panels.values():
            command = panel.with_input(command) if panel.layout() else command
        if command is not None:
            self.session.give(command)

    def _show_cues(self) -> None:
        self.bring_forward(ClocksPanel.key)

    def _ask(self, request: object) -> None:
        from tunisgui.ui.requests import answer

        answer(self.session, request, self)

    def _dock(self, panel: Panel) -> QDockWidget:
        dock = QDockWidget(panel.title, self)
        dock.setObjectName(panel.key)
        dock.setMinimumWidth(_LEAST_WIDTH)
        dock.setWidget(scrolling(panel) if panel.scrolls else panel)
        return dock

    def _groups(self) -> list[list[QDockWidget]]:
        groups = (
            [self.docks[key] for key, panel in self.panels.items() if panel.leads == leads]
            for leads in (True, False)
        )
        return [group for group in groups if group]

    def _arrange(self) -> None:
        for dock in self.docks.values():
            if self.dockWidgetArea(dock) != Qt.DockWidgetArea.NoDockWidgetArea:
                dock.setFloating(False)
                self.removeDockWidget(dock)
        for first, *rest in self._groups():
            self.addDockWidget(_RIGHT, first, Qt.Orientation.Vertical)
            first.show()
            for dock in rest:
                self.tabifyDockWidget(first, dock)
                dock.show()
            first.raise_()

    def _size_docks(self) -> None:
        firsts = [group[0] for group in self._groups()]
        width = max(330, min(400, self.width() // 5))
        self.resizeDocks(firsts, [width] * len(firsts), Qt.Orientation.Horizontal)
        upper = min(520, round(self.height() * 0.6))
        if self.session.prompt.final:
            upper = self.height() // 5  # the score is what everyone wants to see now
        shares = [upper, self.height() - upper - 100]
        self.resizeDocks(firsts, shares[: len(firsts)], Qt.Orientation.Vertical)

    def _follow_prompt(self) -> None:
        """The step's panel comes forward once, so that staff can still look at another."""
        self.legend.show_minor_links(self.session.picture.minor_links)
        if self.session.prompt.final != self._final:
            self._final = not self._final
            self._size_docks()
        if not self.session.selection:
            self._follow_selection()
        if (key := self.session.prompt.panel) != self._step_panel:
            self._step_panel = key
            if not self._moving:
                self._raise_if_open(key)

    def _follow_motion(self, tick: int | None) -> None:
        keys = [key for key, panel in self.panels.items() if panel.shows_motion]
        if keys:
            self._moving = tick is not None
            self._raise_if_open(keys[0] if self._moving else self._step_panel)

    def _follow_selection(self) -> None:
        """The selection's panel covers its neighbour only while there is something in it."""
        dock = self.docks[SelectionPanel.key]
        if self.session.selection or self.session.place:
            neighbours = [other.objectName() for other in self.tabifiedDockWidgets(dock)]
            self._covered = next((k for k in neighbours if self.panels[k].in_front), self._covered)
            self._raise_if_open(SelectionPanel.key)
        elif self._covered:
            if self.panels[SelectionPanel.key].in_front:
                self._raise_if_open(self._covered)
            self._covered = ""

    def _raise_if_open(self, key: str) -> None:
        if (dock := self.docks.get(key)) and not dock.isHidden():
            dock.raise_()
