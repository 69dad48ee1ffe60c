"""Every window, on every system: it opens in mid-game, and its controls have names."""

from itertools import combinations, islice

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QMenuBar,
    QTabBar,
    QTabWidget,
    QWidget,
)

from tests.helpers import random_game
from tests.ui.author import Author
from tunisgui import Campaign
from tunisgui.campaign import bundled_scenarios

DIALOGS = ("Ctrl+P", "Ctrl+R", "Ctrl+I", "Ctrl+F", "Ctrl+Shift+E", "Ctrl+Shift+H", "Ctrl+B", "F1")
# These are named by their own entries.
SELF_NAMING = (QTabBar, QTabWidget, QMenuBar)


def nameless(window):
    return [
        f"{type(widget).__name__} in {type(widget.parent()).__name__} of {window.windowTitle()}"
        for widget in window.findChildren(QWidget)
        if widget.focusPolicy() & Qt.FocusPolicy.TabFocus
        and not isinstance(widget, SELF_NAMING)
        and not isinstance(widget.parent(), QComboBox | QAbstractSpinBox)
        and not widget.focusProxy()
        and widget.window() is window
        and not widget.accessibleName()
        and not QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)
    ]


def dialog_faults(user, keys):
    user.keys(keys)
    dialog = next(
        w for w in QApplication.topLevelWidgets() if isinstance(w, QDialog) and w.isVisible()
    )
    found = nameless(dialog)
    dialog.close()
    user.window.activateWindow()
    user.qtbot.waitUntil(user.window.isActiveWindow)
    return found


@pytest.mark.parametrize("name", sorted(bundled_scenarios().keys() - {"club-evening"}))
def test_every_control_of_a_campaign_has_a_name(name, seat):
    game = Campaign.new(name, 1)
    list(islice(random_game(game, 1), 45))
    user = seat(game)
    found = nameless(user.window)
    for keys in DIALOGS:
        found += dialog_faults(user, keys)
    author = Author(user)
    assert sorted({*found, *nameless(author.window)}) == []


def test_every_control_of_the_start_the_lab_and_the_hall_has_a_name(launch):
    user = launch()
    found = nameless(user.window) + dialog_faults(user, "Ctrl+Shift+L")
    user = launch("race-for-tunis")
    assert found + dialog_faults(user, "F10") + dialog_faults(user, "Ctrl+G") == []


@pytest.mark.parametrize("name", ["crete", "island-war", "kasserine-practice", "tunisian-wargame"])
def test_counters_cover_no_name_and_not_one_another(name, seat):
    game = Campaign.new(name, 1)
    list(islice(random_game(game, 1), 45))
    scene = seat(game).board.map
    names = {place.title for place in scene.base_map.places} | {
        s.text for s in scene.base_map.shapes
    }
    lettered = [label for label in scene.labels() if label.text and label.text in names]
    faces = [pile.rect.adjusted(3, 3, -3, -3) for pile in scene.piles]
    assert len(lettered) > 8 and len(faces) > 8
    assert [each.text for each in lettered if any(map(each.rect.intersects, faces))] == []
    if scene.base_map.shape == "free":
        assert not any(a.intersects(b) for a, b in combinations(faces, 2))


@pytest.mark.parametrize("name", sorted(bundled_scenarios().keys() - {"club-evening"}))
def test_the_keyboard_reaches_every_panel_and_the_map(name, launch):
    user, reached = launch(name), []
    dock_manager = user.desk.dock_manager
    for _ in dock_manager.docks:
        user.keys("Ctrl+T")
        focus = QApplication.focusWidget()
        reached += [key for key, dock in dock_manager.docks.items() if dock.isAncestorOf(focus)]
        assert dock_manager.panels[reached[-1]].in_front
    assert sorted(reached) == sorted(dock_manager.docks)
    user.keys("Ctrl+Shift+T")
    assert dock_manager.docks[reached[-2]].isAncestorOf(QApplication.focusWidget())
    user.keys("Ctrl+J")
    assert user.board.hasFocus()
