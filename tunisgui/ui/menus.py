"""One table of actions behind the menus, the keys and the strip's buttons."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from tunisgui.systems.base.system import AnySystem
from tunisgui.ui.session import Session
from tunisgui.ui.symbols import icon

UNDO_KEYS, REDO_KEYS = ("Ctrl+Z",), ("Ctrl+Y", "Ctrl+Shift+Z")
# On macOS Ctrl means Cmd, and Cmd+Tab belongs to the system.
NEXT_KEYS, BACK_KEYS = ("Ctrl+T",), ("Ctrl+Shift+T",)
# macOS moves these to the application's menu. Left to itself, Qt picks them by their first word.
_ROLES = {"about": QAction.MenuRole.AboutRole, "quit": QAction.MenuRole.QuitRole}


class MenuEntry(NamedTuple):
    menu: str
    name: str
    text: str
    run: Callable[..., object]  # given the new state, if `checked` is not None
    keys: tuple[str, ...] = ()
    symbol: str = ""
    # A game may be covered; a campaign is on screen. The keeper is staff, or anyone at the start.
    needs: Literal["", "keeper", "game", "campaign", "umpire", "staff"] = "campaign"
    checked: bool | None = None
    divided: bool = False  # a line above it
    usable: Callable[[AnySystem], object] | None = None  # whether a game has any use for it


class Menus:
    def __init__(self, window: QMainWindow, entries: Iterable[MenuEntry]) -> None:
        self._entries = list(entries)
        self.menus: dict[str, QMenu] = {}
        self.actions: dict[str, QAction] = {}
        for entry in self._entries:
            if entry.menu not in self.menus:
                self.menus[entry.menu] = window.menuBar().addMenu(entry.menu)
            if entry.divided:
                self.menus[entry.menu].addSeparator()
            action = self.actions[entry.name] = QAction(entry.text, window)
            action.setShortcuts([QKeySequence(key) for key in entry.keys])
            action.setMenuRole(_ROLES.get(entry.name, QAction.MenuRole.NoRole))
            action.setIconVisibleInMenu(False)
            # A held key must not race through a whole turn.
            action.setAutoRepeat(entry.name.startswith("zoom"))
            if entry.keys:
                action.setToolTip(f"{action.iconText()} ({entry.keys[0]})")
            if entry.checked is None:
                action.triggered.connect(lambda _=False, run=entry.run: run())
            else:
                action.setCheckable(True)
                action.setChecked(entry.checked)
                action.triggered.connect(lambda _=False, a=action, e=entry: e.run(a.isChecked()))
            self.menus[entry.menu].addAction(action)
            window.addAction(action)  # so that its key works while the menu bar is hidden

    def tools(self) -> list[QAction]:
        """The actions that have a button on the strip."""
        tools = []
        for entry in self._entries:
            if entry.symbol:
                self.actions[entry.name].setIcon(icon(entry.symbol, "on_strip"))
                tools.append(self.actions[entry.name])
        return tools

    def of(self, menu: str) -> list[QAction]:
        return [self.actions[entry.name] for entry in self._entries if entry.menu == menu]

    def enable(self, game: bool, session: Session | None) -> None:
        umpire = bool(session and session.umpires)
        allowed = {
            "": True,
            "game": game,
            "keeper": umpire or not game,
            "campaign": session is not None,
            "umpire": umpire,
            "staff": bool(session and session.is_staff),
        }
        for entry in self._entries:
            usable = not session or not entry.usable or bool(entry.usable(session.system))
            self.actions[entry.name].setEnabled(allowed[entry.needs] and usable)
