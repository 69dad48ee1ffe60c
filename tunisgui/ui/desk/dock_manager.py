"""A desk's docks: their arrangement, and which comes forward when."""

from functools import partial

from PySide6.QtCore import QByteArray, QObject, QPoint, Qt, QTimer
from PySide6.QtWidgets import QApplication, QDockWidget, QMainWindow, QTabWidget, QWidget

from tunisgui.ui.docks.clocks import ClocksPanel
from tunisgui.ui.docks.log import LogPanel
from tunisgui.ui.docks.panel import Panel
from tunisgui.ui.docks.projector import ProjectorPanel
from tunisgui.ui.docks.selection import SelectionPanel
from tunisgui.ui.map.board import Board
from tunisgui.ui.panels import panels_of
from tunisgui.ui.projector.projection import Projection
from tunisgui.ui.session import Session
from tunisgui.ui.widgets import scrolling

_RIGHT = Qt.DockWidgetArea.RightDockWidgetArea
_LEAST_WIDTH = 280


def _focus_first(dock: QDockWidget) -> None:
    """With no control in the dock, the arrow keys scroll it."""
    inside = dock.widget() or dock
    shown = (w for w in inside.findChildren(QWidget) if w.isVisible() and w.isEnabled())
    stops = (w for w in shown if w.focusPolicy() & Qt.FocusPolicy.TabFocus)
    first = min(stops, key=lambda w: w.mapTo(dock, QPoint()).y(), default=inside)
    first.setFocus(Qt.FocusReason.TabFocusReason)


class DockManager(QObject):
    def __init__(
        self, desk: QMainWindow, session: Session, board: Board, projection: Projection, width: int
    ) -> None:
        super().__init__(desk)
        self._desk, self._session, self._width = desk, session, width
        self._step_panel = self._covered = ""
        self._final = self._moving = False
        # After the map and before the panels, so that only the one that ends in front redraws.
        session.changed.connect(self._follow_prompt)
        desk.setDockOptions(
            QMainWindow.DockOption.AllowTabbedDocks | QMainWindow.DockOption.AllowNestedDocks
        )
        desk.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        panels = [kind(session, board) for kind in panels_of(session.system.name)]
        for page in session.presenter.pages:
            from tunisgui.ui.docks.page import PagePanel

            panels.append(PagePanel(session, board, page))
        self.log = LogPanel(session, board)
        panels += [SelectionPanel(session, board), self.log]
        panels.append(ClocksPanel(session, board, projection.timekeeper))
        panels.append(ProjectorPanel(session, board, projection))
        self.panels = {panel.key: panel for panel in panels if panel.wanted()}
        self.docks = {key: self._dock(panel) for key, panel in self.panels.items()}
        self._arrange()
        session.selected.connect(self._follow_selection)
        session.ticked.connect(self._follow_motion)
        projection.stranded.connect(self._show_projector)
        projection.timekeeper.called.connect(self._show_cues)

    def restore(self, layout: str) -> None:
        """Once the desk is on screen."""
        saved = QByteArray.fromBase64(layout.encode("ascii", "ignore"))
        if saved.isEmpty() or not self._desk.restoreState(saved):
            self._size_docks()
        self.unlock(False)
        self._follow_prompt()
        if arranged := self._desk.layout():
            arranged.activate()
        for key, dock in self.docks.items():
            dock.visibilityChanged.connect(self.panels[key].set_in_front)
            # Qt parks a dock that is behind another tab outside the window.
            self.panels[key].set_in_front(dock.isVisible() and dock.geometry().right() > 0)

    def layout_text(self) -> str:
        return bytes(self._desk.saveState().toBase64().data()).decode("ascii")

    def reset(self) -> None:
        self._arrange()
        self._size_docks()
        self._step_panel = ""
        self._follow_prompt()

    def unlock(self, unlocked: bool) -> None:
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

    def step_focus(self, step: int) -> None:
        """Give the keyboard to the next open panel; at first, to the one for this step."""
        if not (keys := [key for key, dock in self.docks.items() if not dock.isHidden()]):
            return
        focus = QApplication.focusWidget()
        here = [n for n, key in enumerate(keys) if focus and self.docks[key].isAncestorOf(focus)]
        fronts = [n for n, key in enumerate(keys) if self.panels[key].in_front]
        dock = self.docks[keys[(here[0] + step) % len(keys) if here else min(fronts, default=0)]]
        dock.raise_()
        dock.activateWindow()
        dock.setFocus()
        # A panel that was behind another has yet to make and show its widgets.
        QTimer.singleShot(0, dock, partial(_focus_first, dock))

    def _show_cues(self) -> None:
        self.bring_forward(ClocksPanel.key)

    def _show_projector(self) -> None:
        self.bring_forward(ProjectorPanel.key)

    def _dock(self, panel: Panel) -> QDockWidget:
        dock = QDockWidget(panel.title, self._desk)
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
            if self._desk.dockWidgetArea(dock) != Qt.DockWidgetArea.NoDockWidgetArea:
                dock.setFloating(False)
                self._desk.removeDockWidget(dock)
        for first, *rest in self._groups():
            self._desk.addDockWidget(_RIGHT, first, Qt.Orientation.Vertical)
            first.show()
            for dock in rest:
                self._desk.tabifyDockWidget(first, dock)
                dock.show()
            first.raise_()

    def _size_docks(self) -> None:
        firsts = [group[0] for group in self._groups()]
        self._desk.resizeDocks(firsts, [self._width] * len(firsts), Qt.Orientation.Horizontal)
        upper = min(520, round(self._desk.height() * 0.6))
        if self._session.prompt.final:
            upper = self._desk.height() // 5  # the score is what everyone wants to see now
        shares = [upper, self._desk.height() - upper - 100]
        self._desk.resizeDocks(firsts, shares[: len(firsts)], Qt.Orientation.Vertical)

    def _follow_prompt(self) -> None:
        """The step's panel comes forward once, so that staff can still look at another."""
        if self._session.prompt.final != self._final:
            self._final = not self._final
            self._size_docks()
        if not self._session.selection:
            self._follow_selection()
        if (key := self._session.prompt.panel) != self._step_panel:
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
        if self._session.selection or self._session.place:
            neighbours = [other.objectName() for other in self._desk.tabifiedDockWidgets(dock)]
            self._covered = next((k for k in neighbours if self.panels[k].in_front), self._covered)
            self._raise_if_open(SelectionPanel.key)
        elif self._covered:
            if self.panels[SelectionPanel.key].in_front:
                self._raise_if_open(self._covered)
            self._covered = ""

    def _raise_if_open(self, key: str) -> None:
        if (dock := self.docks.get(key)) and not dock.isHidden():
            dock.raise_()
