"""A desk's docks: their arrangement, and which comes forward when."""

from functools import partial

from PySide6.QtCore import QByteArray, QObject, QPoint, Qt, QTimer
from PySide6.QtWidgets import QApplication, QDockWidget, QMainWindow, QTabBar, QTabWidget, QWidget

from tunisgui.ui.desk.fold import Fold
from tunisgui.ui.docks.clocks import ClocksPanel
from tunisgui.ui.docks.log import LogPanel
from tunisgui.ui.docks.page import PagePanel
from tunisgui.ui.docks.panel import Panel
from tunisgui.ui.docks.phones import PhonesPanel
from tunisgui.ui.docks.projector import ProjectorPanel
from tunisgui.ui.docks.selection import SelectionPanel
from tunisgui.ui.inputs import scrolling
from tunisgui.ui.map.board import Board
from tunisgui.ui.projector.projection import Projection
from tunisgui.ui.session import Session

_RIGHT = Qt.DockWidgetArea.RightDockWidgetArea
_LEFT = Qt.DockWidgetArea.LeftDockWidgetArea
_LEAST_WIDTH = 280
_WIDE = (1700, 900)  # a desk with room to keep every one of those panels open
_WIDE_COLUMN = 330
_WIDE_SHARES = (0.3, 0.38, 0.32, 0.24)
_LOWER = 0.22
_TAB_PADDING = 12
_MOST_GROWTH = 1.6
_TABBED, _COMPACT, _SPREAD = 0, 1, 2  # saved with a layout, which fits no other arrangement


def _focus_first(dock: QDockWidget) -> None:
    """With no control in the dock, the arrow keys scroll it."""
    inside = dock.widget() or dock
    shown = (w for w in inside.findChildren(QWidget) if w.isVisible() and w.isEnabled())
    stops = (w for w in shown if w.focusPolicy() & Qt.FocusPolicy.TabFocus)
    first = min(stops, key=lambda w: w.mapTo(dock, QPoint()).y(), default=inside)
    first.setFocus(Qt.FocusReason.TabFocusReason)


class DockManager(QObject):
    def __init__(
        self,
        desk: QMainWindow,
        session: Session,
        board: Board,
        projection: Projection,
        phones: PhonesPanel,
        width: int,
    ) -> None:
        super().__init__(desk)
        self._desk, self._session, self._width = desk, session, width
        self._step_panel = self._covered = ""
        self._final = self._moving = False
        # After the map and before the panels, so that only the one that ends in front redraws.
        session.changed.connect(self._follow_prompt)
        session.ticked.connect(self._follow_motion)
        desk.setDockOptions(
            QMainWindow.DockOption.AllowTabbedDocks | QMainWindow.DockOption.AllowNestedDocks
        )
        desk.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        pages = [page for page in session.snapshot.pages if not page.window]
        panels: list[Panel] = [PagePanel(session, board, page) for page in pages]
        self.log = LogPanel(session, board)
        panels += [SelectionPanel(session, board), self.log]
        panels.append(ClocksPanel(session, board, projection.timekeeper))
        panels.append(ProjectorPanel(session, board, projection))
        panels.append(phones)
        self.panels = {panel.key: panel for panel in panels if panel.wanted()}
        self.docks = {key: self._dock(panel) for key, panel in self.panels.items()}
        # Where some panels are always in view, the upper ones are stacked and not tabbed.
        stacked = [p.key for p in pages if p.leads] if any(p.always for p in pages) else []
        self.folds = {key: Fold(self.docks[key]) for key in stacked}
        self._unfolded = next((p.key for p in pages[::-1] if p.follows and stacked), "")
        self._wide, self._restored = self._is_wide(), False
        for key, fold in self.folds.items():
            self.docks[key].setMinimumWidth(_WIDE_COLUMN)
            fold.clicked.connect(partial(self.bring_forward, key))
            self.docks[key].topLevelChanged.connect(self._fold)
        self._arrange()
        session.selected.connect(self._follow_selection)
        projection.stranded.connect(self._show_projector)
        projection.timekeeper.called.connect(self._show_cues)

    def restore(self, layout: str) -> None:
        """Once the desk is on screen."""
        saved = QByteArray.fromBase64(layout.encode("ascii", "ignore"))
        if saved.isEmpty() or not self._desk.restoreState(saved, self._arrangement()):
            # From another arrangement, what was closed or torn off stays so.
            if any(self._desk.restoreState(saved, each) for each in (_TABBED, _COMPACT, _SPREAD)):
                self._arrange(keep=True)
            self._size_docks()
        self.unlock(False)
        self._follow_prompt()
        if arranged := self._desk.layout():
            arranged.activate()
        self._restored = True
        for key, dock in self.docks.items():
            dock.visibilityChanged.connect(partial(self._set_shown, key))
            # Qt parks a dock that is behind another tab outside the window.
            self._set_shown(key, dock.isVisible() and dock.geometry().right() > 0)
        if self.folds:
            self._share_the_right_column(self._kept_heights())

    def layout_text(self) -> str:
        return bytes(self._desk.saveState(self._arrangement()).toBase64().data()).decode("ascii")

    def fit_the_desk(self) -> None:
        if self._wide != self._is_wide():
            self._wide = not self._wide
            self._arrange(keep=True)
            self._size_docks()
            self._raise_if_open(self._step_panel)

    def reset(self) -> None:
        self._arrange()
        self._size_docks()
        self._step_panel = ""
        self._follow_prompt()

    def unlock(self, unlocked: bool) -> None:
        """Title bars are for moving panels about; the rest of the time their tabs are enough."""
        for key, dock in self.docks.items():
            if (old := dock.titleBarWidget()) and old is not self.folds.get(key):
                old.deleteLater()
            bare = not unlocked and not dock.isFloating()
            bar = (self.folds.get(key) or QWidget()) if bare else None
            dock.setTitleBarWidget(bar)  # type: ignore[arg-type]
            if key in self.folds:
                self.folds[key].setVisible(bare)

    def bring_forward(self, key: str) -> None:
        if dock := self.docks.get(key):
            dock.show()
            self._raise_if_open(key)

    def step_focus(self, step: int) -> None:
        """Give the keyboard to the next open panel; at first, to the one for this step."""
        if not (keys := [key for key, dock in self.docks.items() if not dock.isHidden()]):
            return
        focus = QApplication.focusWidget()
        here = [n for n, key in enumerate(keys) if focus and self.docks[key].isAncestorOf(focus)]
        fronts = [n for n, key in enumerate(keys) if self.panels[key].in_front]
        dock = self.docks[keys[(here[0] + step) % len(keys) if here else min(fronts, default=0)]]
        self._raise_if_open(dock.objectName())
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

    def _is_wide(self) -> bool:
        window = self._desk.window()
        return bool(self.folds) and window.width() >= _WIDE[0] and window.height() >= _WIDE[1]

    def _arrangement(self) -> int:
        return _SPREAD if self._wide else _COMPACT if self.folds else _TABBED

    def _stays_open(self, key: str) -> bool:
        return (self._wide and self.panels[key].always) or self.docks[key].isFloating()

    def _set_shown(self, key: str, shown: bool) -> None:
        self.panels[key].set_in_front(shown and (key not in self.folds or self.folds[key].opened))

    def _fold(self) -> None:
        """The one that opens takes the room of the one that closes."""
        if not self.folds:
            return
        if not self._unfolded or self._stays_open(self._unfolded):
            self._unfolded = next((key for key in self.folds if not self._stays_open(key)), "")
        kept = self._kept_heights()
        for key, fold in self.folds.items():
            fold.set_open(key == self._unfolded or self._stays_open(key), not self._stays_open(key))
            if self._restored:
                self._set_shown(key, self.docks[key].isVisible())
        if self._restored:
            self._share_the_right_column(kept)

    def _kept_heights(self) -> dict[str, int]:
        """Of the right column's docks that never fold: as the user left them, within reason."""
        shares = {key: _LOWER for key in self._groups()[-1] if self.panels[key].in_front}
        for key in self.folds:
            if self._wide and self.panels[key].always and key not in self._on_the_left():
                shares[key] = _WIDE_SHARES[-1] * (2 if self._final else 1)
        heights = {}
        for key, share in shares.items():
            now, usual = self.docks[key].height(), round(self._desk.height() * share)
            heights[key] = now if now < _MOST_GROWTH * usual else usual
        return heights

    def _share_the_right_column(self, kept: dict[str, int]) -> None:
        if arranged := self._desk.layout():
            arranged.invalidate()
            arranged.activate()
        column = {
            key: dock
            for key, dock in self.docks.items()
            if self._desk.dockWidgetArea(dock) == _RIGHT
            and not dock.isFloating()
            and (dock.isVisible() if key in self.folds else key in kept)
        }
        if self._unfolded not in column:
            return
        heights = {key: kept.get(key, dock.height()) for key, dock in column.items()}
        heights[self._unfolded] += sum(column[key].height() - heights[key] for key in column)
        # A group of docks is sized with its tabs.
        bars = (bar for bar in self._desk.findChildren(QTabBar) if bar.parent() is self._desk)
        tabs = max((bar.height() for bar in bars if bar.isVisible()), default=0)
        sizes = [max(1, height) + tabs * (key not in self.folds) for key, height in heights.items()]
        self._desk.resizeDocks(list(column.values()), sizes, Qt.Orientation.Vertical)

    def _groups(self) -> list[list[str]]:
        """Those that share a place, from the top of the left column to the foot of the right."""
        tabbed = [key for key in self.panels if key not in self.folds]
        groups = (
            [key for key in tabbed if self.panels[key].leads == leads] for leads in (True, False)
        )
        upper, lower = groups
        if self.folds:
            return [*([key] for key in self.folds), upper + lower]
        return [group for group in (upper, lower) if group]

    def _on_the_left(self) -> list[str]:
        """The last of the panels that are always in view heads the right column."""
        return [key for key in self.folds if self._wide and self.panels[key].always][:-1]

    def _arrange(self, keep: bool = False) -> None:
        hidden = {key for key, dock in self.docks.items() if keep and dock.isHidden()}
        floating = {key for key, dock in self.docks.items() if keep and dock.isFloating()}
        for key, dock in self.docks.items():
            placed = self._desk.dockWidgetArea(dock) != Qt.DockWidgetArea.NoDockWidgetArea
            if placed and key not in floating:
                dock.setFloating(False)
                self._desk.removeDockWidget(dock)
        for group in self._groups():
            docks = [self.docks[key] for key in group if key not in floating]
            for dock in docks:
                if dock is docks[0]:
                    area = _LEFT if group[0] in self._on_the_left() else _RIGHT
                    self._desk.addDockWidget(area, dock, Qt.Orientation.Vertical)
                else:
                    self._desk.tabifyDockWidget(docks[0], dock)
                dock.setVisible(dock.objectName() not in hidden)
            for dock in docks[:1]:
                dock.raise_()
        self._fold()

    def _size_docks(self) -> None:
        keys, height = [group[0] for group in self._groups()], self._desk.height()
        firsts = [self.docks[key] for key in keys]
        metrics = self._desk.fontMetrics()
        tabs = max(
            sum(metrics.horizontalAdvance(self.panels[key].title) + _TAB_PADDING for key in group)
            for group in self._groups()
        )
        width = max(tabs, _WIDE_COLUMN if self._wide else self._width)
        self._desk.resizeDocks(firsts, [width] * len(firsts), Qt.Orientation.Horizontal)
        if self.folds:
            shares = _WIDE_SHARES if self._wide else ()
            heights = [round(height * share) for share in shares]
            heights += [
                round(height * (0.45 if self._wide else 0.55)) if key == self._unfolded else 25
                for key in keys[len(shares) : -1]
            ]
            heights.append(round(height * _LOWER))
        else:
            # At the end, the score is what everyone wants to see.
            upper = height // 5 if self._final else min(520, round(height * 0.6))
            heights = [upper, height - upper - 100][: len(firsts)]
        self._desk.resizeDocks(firsts, heights, Qt.Orientation.Vertical)

    def _follow_prompt(self) -> None:
        """The step's panel comes forward once, so that staff can still look at another."""
        for page in self._session.snapshot.pages:
            if page.key in self.folds and not self._moving:
                self.folds[page.key].set_summary(page.summary)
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
            if not self._moving:
                self._follow_prompt()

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
            if key in self.folds and key != self._unfolded and not self._stays_open(key):
                self._unfolded = key
                self._fold()
