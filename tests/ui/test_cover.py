"""The cover keeps the laptop's secrets from whoever stands at it."""

import shutil

import pytest
from PySide6.QtWidgets import QApplication

from tests.helpers import tunis, unit
from tests.ui.test_lab import run
from tests.ui.test_sharing import start_sharing
from tests.ui.user import words
from tunisgui.campaign import host_of
from tunisgui.ui.cover import Cover, PinDialog
from tunisgui.ui.desk.morning_card import MorningCard
from tunisgui.ui.lab.window import Lab


@pytest.fixture
def user(launch):
    return launch("club-evening")


def covered(user):
    return isinstance(user.window.centralWidget(), Cover)


def after_a_kill(user, launch, tmp_path):
    host_of(user.window.game).finish()
    return launch(shutil.copy(user.window.game.path, tmp_path / "as-it-was.campaign"))


def set_pin(user, pin):
    user.menu("Hall", "PIN")
    dialog = user.opened(PinDialog)
    user.fill("New PIN", pin, dialog)
    user.fill("The same again", pin, dialog)
    user.keys("Return")
    user.window.activateWindow()
    user.qtbot.waitUntil(user.window.isActiveWindow)


def test_no_stray_key_lifts_it(user):
    user.keys("F9", "Space", "Return", "Enter", "Ctrl+Return", "Escape", "F9")
    assert covered(user)


@pytest.mark.parametrize("seated", ["", "Axis"])
def test_the_file_reopens_covered(user, launch, tmp_path, seated):
    user.keys("F9")
    if seated:
        user.press(seated)
    assert covered(after_a_kill(user, launch, tmp_path))


def test_the_file_reopens_bare_once_staff_are_back(user, launch, tmp_path):
    user.keys("F9")
    user.press("Staff")
    assert not covered(after_a_kill(user, launch, tmp_path))


def test_it_hides_every_other_window_until_staff_are_back(user):
    user.keys("Ctrl+D")
    editor = user.window.tool_windows.editor
    user.qtbot.waitUntil(editor.isActiveWindow)
    user.keys("F9")
    assert covered(user) and not editor.isVisible()
    user.press("Allies")
    assert not editor.isVisible()
    user.keys("F9")
    user.press("Staff")
    assert editor.isVisible()


def windows():
    return {type(each).__name__ for each in QApplication.topLevelWidgets() if each.isVisible()}


def test_it_hides_the_cards_the_export_the_lab_and_the_morning_summary(seat):
    user = seat(tunis(unit("A1", "Bone"), unit("X1", "Sfax"), script="weather 1 | move | end day"))
    start_sharing(user)
    for keys in ("Ctrl+Shift+M", "Ctrl+Shift+X", "Ctrl+Shift+L"):
        user.window.activateWindow()
        user.qtbot.waitUntil(user.window.isActiveWindow)
        user.keys(keys)
    assert windows() >= {"CardsDialog", "ExportDialog", "Lab"}
    assert user.window.findChild(MorningCard).isVisible()
    user.opened(Lab)
    user.keys("F9")
    assert covered(user) and windows() == {"Window"}
    assert not any(card.isVisible() for card in user.window.findChildren(MorningCard))


def test_a_replay_that_the_lab_was_making_does_not_open_over_it(user):
    user.keys("Ctrl+Shift+L")
    lab = user.opened(Lab)
    user.fill("Campaigns", 1, lab)
    run(user, lab)
    lab.table.activated.emit(lab.table.currentIndex())
    user.window.cover()
    user.qtbot.waitUntil(lambda: not lab.status.text(), timeout=60_000)
    assert windows() == {"Window"}


def test_with_a_pin_only_staff_can_lift_it(user, launch, tmp_path):
    set_pin(user, "1942")
    user = after_a_kill(user, launch, tmp_path)
    for guess in ("", "1943"):
        user.type(guess)
        user.press("Staff")
        assert covered(user)
    assert "That is not the PIN" in words(user.window)
    user.type("1942")
    user.press("Staff")
    assert user.desk.session.is_staff


def test_guessing_the_pin_is_slow(user):
    set_pin(user, "1942")
    user.keys("F9")
    for guess in range(5):
        user.type(str(guess))
        user.press("Axis")
    assert "Try again in" in words(user.window)
    assert not user.window.centralWidget().pin.isEnabled()
