"""A double click, a held or bounced key and the wheel do no more than was meant."""

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QDialog, QLineEdit, QPushButton, QSpinBox

from tests.helpers import play, tunis, unit
from tests.ui.test_solo import start_solo
from tests.ui.user import PLAIN, words
from tunisgui import Campaign
from tunisgui.ui import gestures
from tunisgui.ui.inputs import scrolling
from tunisgui.ui.widgets import column, holder

ORDERED = "weather 1 | order A1 to Testour | order X1 to Testour"
# Each stands where its first button asks nothing, and where a second press would do more.
GAMES = {
    "race-for-tunis": lambda: meeting(ORDERED),
    "crete": lambda: begun("crete", "next | next"),
    "island-war": lambda: begun("island-war", "next | next | build infantry"),
    "kasserine-practice": lambda: Campaign.new("kasserine-practice", 1),
    "tunisian-wargame": lambda: begun("tunisian-wargame", "settle | rebase axis"),
}


def meeting(script):
    return tunis(unit("A1", "Beja"), unit("X1", "Medjez el Bab"), script=script)


def begun(scenario, script):
    game = Campaign.new(scenario, 1)
    play(game, script)
    return game


def steps(user):
    return len(user.desk.session.host.journal.line())


@pytest.fixture
def slow_machine(monkeypatch):
    """A test's key is stamped only after the one before it has been dealt with."""
    monkeypatch.setattr(gestures, "BOUNCE_MS", 600_000)


@pytest.mark.parametrize("game", GAMES)
def test_a_triple_click_on_the_banner_takes_one_step(seat, game):
    user = seat(GAMES[game]())
    before, point = steps(user), user.spot(user.desk.fittings.banner.buttons[0])
    user.click(point)
    user.click_again(point)
    user.click_again(point)
    assert steps(user) == before + 1
    assert not user.question and not QApplication.activePopupWidget()


@pytest.mark.parametrize("game", GAMES)
def test_a_bounced_key_takes_one_step(seat, game, slow_machine):
    user = seat(GAMES[game]())
    before = steps(user)
    user.keys("Ctrl+Return")
    user.keys("Ctrl+Return", "Ctrl+Return", hurried=True)
    assert steps(user) == before + 1
    assert not user.question and not QApplication.activePopupWidget()


@pytest.mark.parametrize("key", ["Return", "Space"])
def test_a_bounced_key_leaves_the_button_that_took_the_focus(seat, key, slow_machine):
    user = seat(meeting(ORDERED + " | pulse"))
    user.desk.fittings.banner.buttons[1].setFocus()
    before = steps(user)
    user.keys(key)
    user.keys(key, hurried=True)
    assert steps(user) == before + 1
    user.keys(key)
    assert steps(user) == before + 2


def test_a_held_enter_presses_nothing_more(seat):
    user = seat(meeting(ORDERED + " | pulse"))
    user.desk.fittings.banner.buttons[1].setFocus()
    user.keys("Return")
    before = steps(user)
    repeat = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Return, PLAIN, "\r", True)
    QApplication.sendEvent(user.window.windowHandle(), repeat)
    assert steps(user) == before


def test_a_click_after_a_pause_is_meant(seat):
    user = seat(meeting(ORDERED))
    point = user.spot(user.desk.fittings.banner.buttons[0])
    user.click(point)
    user.click(point)
    assert user.view.battles["Testour"].result


def test_a_double_click_in_a_dock_takes_one_step(seat):
    user = seat(meeting(ORDERED))
    before = steps(user)
    user.double_click(user.button("Step", user.panel("pulses")))
    assert steps(user) == before + 1


def test_a_double_click_in_a_dock_of_sections_buys_one_unit(seat):
    user = seat(begun("island-war", "next | next"))
    buttons = user.panel("production").findChildren(QPushButton)
    before = steps(user)
    user.double_click(next(b for b in buttons if b.isVisible() and "PP" in b.text()))
    assert steps(user) == before + 1


def test_a_double_click_still_selects_a_word(launch):
    user = launch("race-for-tunis")
    line = user.named("Command")
    user.fill("Command", "weather 3")
    user.double_click(line, QPoint(20, line.height() // 2))
    assert line.selectedText() == "weather"


def test_spare_keys_choose_no_result_from_the_banners_menu(seat):
    user = seat(meeting(ORDERED + " | move"))
    user.keys(*["Ctrl+Return"] * 3)
    user.keys("Esc")
    assert user.view.battles["Testour"].result is None


def test_movement_with_no_orders_says_who_has_given_none(seat):
    user = seat(meeting("weather 1 | order A1 to Testour"))
    user.keys("Ctrl+Return")
    assert "Axis: no orders" in words(user.question) and "Allies" not in words(user.question)
    user.opened(type(user.question))
    user.keys("Ctrl+Return", "Ctrl+Enter")
    assert user.question and user.view.step == "orders"
    user.keys("Alt+Y")
    user.qtbot.waitUntil(lambda: user.view.step == "battles")


@pytest.mark.parametrize("roster", ["", "join allies commander Ann | "])
def test_with_a_roster_movement_asks_until_both_sides_have_locked(seat, roster):
    user = seat(meeting(f"{roster}weather 1 | order A1 to Testour | order X1 to Testour"))
    user.keys("Ctrl+Return")
    asked = words(user.question) if user.question else ""
    assert asked.count("not locked yet") == 2 * bool(roster)


@pytest.mark.parametrize("key", ["Return", "Space", "Esc"])
def test_the_ordinary_keys_say_not_yet(seat, key):
    user = seat(meeting("weather 1"))
    user.click(user.button("Run all", user.panel("pulses")))
    user.opened(type(user.question))
    user.keys(key)
    assert not user.question and user.view.step == "orders"


@pytest.mark.parametrize(
    ("scenario", "script", "missing"),
    [
        ("race-for-tunis", "draw", "No entry has been chosen"),
        ("crete", "", "Still to be hidden"),
        ("island-war", "", "nothing has moved"),
        ("kasserine-practice", "weather 1", "nothing has moved"),
        ("tunisian-wargame", "", "No air result has been entered"),
    ],
)
def test_a_step_that_skips_a_decision_asks_first(seat, scenario, script, missing):
    user = seat(begun(scenario, script))
    before = steps(user)
    user.keys(*["Ctrl+Return"] * 3)
    assert missing in words(user.question) and steps(user) == before
    user.agree()
    assert steps(user) == before + 1


def turn_wheel(user, widget):
    window = widget.window().windowHandle()
    QTest.wheelEvent(window, widget.mapTo(widget.window(), widget.rect().center()), QPoint(0, -120))
    user.settle()


def test_the_wheel_leaves_the_start_screens_scenario(launch):
    user = launch()
    box = user.named("Scenario")
    user.click(user.named("Dice seed"))
    before = box.currentIndex()
    turn_wheel(user, box)
    assert box.currentIndex() == before and not box.hasFocus()


@pytest.mark.parametrize("kind", [QComboBox, QSpinBox])
def test_the_wheel_scrolls_past_any_field_until_it_has_the_focus(launch, kind):
    user = launch()
    field, line = kind(), QLineEdit()
    if kind is QComboBox:
        field.addItems(["5", "4"])
    else:
        field.setValue(5)
    value = field.currentText if kind is QComboBox else field.text
    page = holder(column(line, field, None))
    page.setMinimumHeight(2000)
    dialog, scroll = QDialog(user.window), scrolling(page)
    dialog.setLayout(column(scroll))
    dialog.show()
    user.opened(QDialog)
    line.setFocus()
    turn_wheel(user, field)
    assert value() == "5" and line.hasFocus() and scroll.verticalScrollBar().value() > 0
    scroll.verticalScrollBar().setValue(0)
    field.setFocus()
    turn_wheel(user, field)
    assert value() == "4"


def test_a_click_on_a_sides_choice_needs_no_question_but_the_key_does(seat):
    user = seat(begun("tunisian-wargame", "settle"))
    before = steps(user)
    user.keys("Ctrl+Return")
    assert "Axis: this is that side" in words(user.question)
    user.click(user.question.no)
    user.click(user.desk.fittings.banner.buttons[0])
    assert not user.question and steps(user) == before + 1


def test_solo_play_asks_only_when_no_order_is_given(launch):
    user = start_solo(launch)
    user.keys("Ctrl+Return", "Ctrl+Return")
    assert "Allies: no orders" in words(user.question) and "Axis" not in words(user.question)
    user.click(user.question.no)
    first = next(each for each in user.view.own_units() if each.box)
    user.desk.session.enter(f"order {first.id} to Beja")
    user.settle()
    user.click(user.desk.fittings.banner.buttons[0])
    assert not user.question
    user.wait_for_the_computer()
    assert (user.view.day, user.view.step) != (1, "orders")
