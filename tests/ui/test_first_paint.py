"""At the program's start the map is painted before the rest of the desk is made."""

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtTest import QTest

from tests.ui.user import User
from tunisgui.ui.menu_entries import main_window
from tunisgui.ui.preferences import Preferences

MARGINS = "layout/tunis/staff/margins"
SIZE = (1000, 700)  # the legend needs two rows


@pytest.fixture
def reopen(qtbot):
    """With no turn of the event loop, so that nothing has been painted yet."""

    def reopen(path):
        qtbot.addWidget(window := main_window(Preferences()))
        window.resize(*SIZE)  # the test's screen is too small for it to be restored
        window.campaign_files.load(path)
        window.show()
        return window

    return reopen


def closed(user):
    path = user.window.game.path
    user.window.close()
    return path


def place_of_map(window):
    board = window.desk.board
    return QRect(board.mapTo(window, QPoint()), board.size())


@pytest.mark.parametrize("legend", [True, False])
def test_the_map_neither_moves_nor_is_laid_out_again_when_the_rest_follows(
    launch, reopen, qtbot, legend
):
    Preferences().set("legend", legend)
    user = launch("race-for-tunis", size=SIZE)
    last = place_of_map(user.window)
    window = reopen(closed(user))
    frame = window.desk.board.map.frame
    assert not window.desk.has_docks and place_of_map(window) == last
    qtbot.waitUntil(lambda: window.desk.has_docks)
    User(window, qtbot).settle()
    assert place_of_map(window) == last and window.desk.board.map.frame is frame
    fittings = window.desk.fittings
    assert fittings.banner.isVisible() and fittings.command_bar.isVisible()
    assert fittings.badges.isVisible() and fittings.legend.isVisible() == legend


def test_keys_that_come_before_the_first_paint_are_not_lost(launch, reopen, qtbot):
    window = reopen(closed(launch("race-for-tunis")))
    assert not window.desk.has_docks
    window.menus.actions["next"].trigger()
    qtbot.waitUntil(lambda: window.desk.session.snapshot.undo == "draw")


def test_letters_typed_before_the_first_paint_reach_the_command_bar(launch, reopen):
    window = reopen(closed(launch("race-for-tunis")))
    for letter in "note it":
        QTest.keyClick(window.focusWidget(), letter)
    assert window.desk.fittings.command_bar.line.text() == "note it"


def test_a_hold_before_the_projector_has_shown_anything_holds(launch, reopen, qtbot):
    window = reopen(closed(launch("race-for-tunis")))
    window.projection.hold(True)
    window.game.do("weather 6")
    User(window, qtbot).settle()
    assert window.desk.session.view.poor_days == 1 and window.projection.view.poor_days == 0


@pytest.mark.parametrize(
    "margins", [[1, 2], [0, 10**12, 0, 0], [-5, 0, 0, 0], [450, 50, 450, 56], "wide", [[], 1]]
)
def test_margins_that_are_damaged_or_too_wide_are_passed_over(launch, reopen, margins):
    path = closed(launch("race-for-tunis"))
    assert len(Preferences().numbers(MARGINS)) == 4
    Preferences().set(MARGINS, margins)
    assert reopen(path).desk.has_docks
