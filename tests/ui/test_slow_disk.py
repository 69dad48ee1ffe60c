"""A disk that is slow, or that fails halfway through a pasted sheet."""

import threading
from functools import wraps

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from tests.helpers import tunis, unit
from tests.ui.test_solo import start_solo, step, take_advice
from tunisgui import Campaign, CommandError, SaveError
from tunisgui.storage.store import Store
from tunisgui.ui.dialogs.paste import PasteDialog
from tunisgui.ui.panels.tunis.orders_dialog import OrdersDialog


@pytest.fixture
def slow_disk(monkeypatch, qapp):
    """Each write lasts until the window's timers have run three times."""
    write, beats, timer = Store.save, threading.Semaphore(0), QTimer(interval=5)
    writing = threading.Event()
    timer.timeout.connect(lambda: writing.is_set() and beats.release())

    @wraps(write)
    def slowly(*arguments):
        if threading.current_thread() is not threading.main_thread():
            writing.set()
            assert all(beats.acquire(timeout=30) for _ in range(3))
            writing.clear()
        write(*arguments)

    monkeypatch.setattr(Store, "save", slowly)
    timer.start()
    yield timer.timeout, writing
    timer.stop()


def on_disk(user):
    return Campaign.open(user.window.game.path, copy=True).view()


def test_the_window_lives_on_and_shows_a_command_only_once_it_is_saved(launch, slow_disk):
    user, (beat, writing), shown = launch("race-for-tunis"), slow_disk, []
    session = user.desk.session
    beat.connect(lambda: writing.is_set() and shown.append(session.view.step))
    user.press("Roll the weather")
    assert set(shown) == {"draw"}
    assert session.view.step == on_disk(user).step == "orders"
    assert QApplication.overrideCursor() is None


def test_the_computer_waits_for_the_disk_too(launch, slow_disk, monkeypatch):
    def play():
        user = start_solo(launch)
        take_advice(user)
        for _ in range(4):
            step(user)
        assert on_disk(user) == user.view
        return user.view

    slowly = play()
    monkeypatch.setattr(Store, "save", Store.save.__wrapped__)
    assert slowly == play()


def test_a_sheet_stops_where_the_disk_fails_and_keeps_the_rest(seat, monkeypatch):
    units = [unit(f"A{n}", "Beja") for n in (1, 2, 3)]
    user, write, tries = seat(tunis(*units, script="weather 6")), Store.save, []

    def fail_later(*arguments):
        tries.append(arguments)
        if len(tries) > 1:
            raise SaveError("the disk is full.")
        write(*arguments)

    monkeypatch.setattr(Store, "save", fail_later)
    QApplication.clipboard().setText("A1 Testour\nA2 Testour\nA3 Testour")
    user.keys("F4")
    user.press("Paste a sheet", user.opened(OrdersDialog))
    paste = user.opened(PasteDialog)
    user.press("Take these lines", paste)
    assert len(tries) == 2
    assert "the disk is full" in user.dialog().text()
    assert [bool(each.route) for each in user.view.units.values()] == [True, False, False]
    assert paste.text.toPlainText().splitlines() == [
        "A2 Testour  # Line 2: the disk is full.",
        "A3 Testour  # Line 3: the disk is full.",
    ]


def test_a_command_that_a_timer_gives_during_a_write_is_refused(launch, slow_disk):
    user, (beat, writing), answers = launch("race-for-tunis"), slow_disk, set()
    session = user.desk.session

    def meddle():
        if writing.is_set():
            answers.add(session.enter("tables 9"))
            for attempt in (
                lambda: session.game.do("tables 9"),
                lambda: session.journal.keep("a", 1),
            ):
                with pytest.raises((CommandError, SaveError), match="still being saved"):
                    attempt()

    beat.connect(meddle)
    user.command("tables 7")
    user.command("weather 1")
    assert answers == {"The last command is still being saved."}
    assert on_disk(user) == user.view and user.view.hall.tables == 7
