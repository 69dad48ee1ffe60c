"""A disk that is slow, or that fails."""

import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.helpers import tunis, unit
from tests.ui.test_solo import start_solo, step, take_advice
from tunisgui import Campaign, SaveError
from tunisgui.storage.store import Store


@pytest.fixture
def stall(monkeypatch):
    """Once called, every write waits for the event that it returns."""
    write, free = Store.save, threading.Event()

    def slowly(*arguments):
        assert free.wait(30)
        write(*arguments)

    def stall():
        monkeypatch.setattr(Store, "save", slowly)
        return free

    yield stall
    free.set()


def on_disk(user):
    return Campaign.open(user.window.game.path, copy=True).view()


def type_ahead(text):
    QTest.keyClicks(QApplication.focusWidget(), text)
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
    QApplication.processEvents()


def test_typing_goes_on_and_a_command_shows_only_once_it_is_saved(launch, stall):
    user = launch("race-for-tunis")
    user.keys("Ctrl+L")
    free = stall()
    type_ahead("tables 7")
    type_ahead("weather 1")
    QTest.keyClicks(QApplication.focusWidget(), "note hal")
    assert user.desk.fittings.command_bar.line.text() == "note hal"
    assert user.desk.session.view.step == "draw"
    free.set()
    user.settle()
    assert user.desk.session.view == on_disk(user)
    assert (user.view.step, user.view.hall.tables) == ("orders", 7)
    assert user.desk.fittings.command_bar.line.text() == "note hal"


def test_a_button_pressed_again_during_the_write_acts_once(seat, stall):
    user = seat(tunis(unit("A1", "Beja"), script="weather 1 | order A1 to Testour | move"))
    free = stall()
    for _ in range(2):
        user.desk.fittings.banner.do_it()
    free.set()
    user.settle()
    assert len(user.window.game.log()) == 4
    assert not user.desk.fittings.command_bar.reason.isVisible()


def test_a_solo_game_is_saved_as_shown_and_plays_the_same_each_time(launch):
    def play():
        user = start_solo(launch)
        take_advice(user)
        for _ in range(4):
            step(user)
        assert on_disk(user) == user.view
        return user.view

    assert play() == play()


def test_a_failed_write_changes_nothing_and_can_be_tried_again(launch, monkeypatch):
    def fail(*_):
        raise SaveError("the disk is full.")

    user = launch("race-for-tunis")
    with monkeypatch.context() as patch:
        patch.setattr(Store, "save", fail)
        user.command("weather 1")
    assert "the disk is full" in user.dialog().text()
    assert user.view.step == "draw"
    user.press("Try again", user.dialog())
    assert user.desk.session.view.step == on_disk(user).step == "orders"


def test_the_window_only_draws_what_the_hosts_thread_has_prepared(launch, monkeypatch):
    user, threads = launch("race-for-tunis"), []
    presenter = user.desk.session.presenter
    picture = presenter.picture

    def watched(view):
        threads.append(threading.current_thread())
        return picture(view)

    monkeypatch.setattr(presenter, "picture", watched)
    user.command("draw")
    assert user.desk.session.picture.tray
    assert threads and threading.main_thread() not in threads
