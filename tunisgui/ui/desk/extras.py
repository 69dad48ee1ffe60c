"""The menu items that a campaign's game brings."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtGui import QAction

from tunisgui.ui.desk.desk import Desk
from tunisgui.ui.menus import Menus
from tunisgui.ui.widgets import take_action


def extras(desk: Desk, menus: Menus) -> Iterator[QAction]:
    """Each is added to its menu."""
    session, view = desk.session, menus.menus["&View"]
    for shortcut in session.snapshot.shortcuts:
        action = menus.menus[shortcut.menu].addAction(shortcut.action.label)
        action.setShortcut(shortcut.keys)
        run = partial(take_action, shortcut.action, session.give, desk)
        action.triggered.connect(lambda _=False, run=run: run())
        yield action
    if session.presenter.base_map.ruler:
        action = view.addAction("R&uler: drag to measure")
        action.setCheckable(True)
        action.setShortcut("Ctrl+M")
        action.toggled.connect(desk.board.set_measuring)
        yield action
    for overlay in session.presenter.overlays:
        action = view.addAction(overlay)
        action.setCheckable(True)
        action.setData(overlay)
        action.triggered.connect(lambda _=False, o=overlay: session.toggle_overlay(o))
        yield action
