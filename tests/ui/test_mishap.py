"""Errors of the program's own, in the window and before there is one."""

import gc
import sys
import threading

import pytest
from PySide6.QtWidgets import QMessageBox

from tests.helpers import everything
from tunisgui import Campaign, __main__, __version__, error_log
from tunisgui.storage.folders import log_file
from tunisgui.ui.failures import error_reporter, notice
from tunisgui.ui.window import Window


@pytest.fixture
def user(launch, monkeypatch):
    for module in (sys, threading):
        monkeypatch.setattr(module, "excepthook", module.excepthook)
    user = launch("race-for-tunis")
    user.watch = lambda: error_reporter.ErrorReporter(user.window)
    return user


@pytest.fixture
def launcher(monkeypatch):
    def launcher(*words):
        monkeypatch.setattr(sys, "argv", ["tunisgui", *words])
        return __main__.main()

    monkeypatch.setenv("PYDANTIC_DISABLE_PLUGINS", "1")
    threshold = gc.get_threshold()
    yield launcher
    gc.set_threshold(*threshold)


def broken(*_):
    raise RuntimeError("a <b>fault</b> in Béja")


def test_a_faulty_rule_is_explained_and_logged_and_the_campaign_goes_on(user, monkeypatch):
    user.watch()
    game = user.desk.session.game
    before = everything(game)
    with monkeypatch.context() as patch:
        patch.setattr(user.desk.session.system, "apply", broken)
        user.press("Draw units")
    box = user.dialog()
    assert "The campaign is safe" in box.text() and str(log_file()) in box.text()
    logged = log_file().read_text("utf-8")
    assert box.detailedText() in logged and "in Béja" in logged and __version__ in logged
    assert everything(Campaign.open(game.path, copy=True)) == before
    user.press("OK", box)
    user.desk.session.enter("draw")
    user.settle()
    assert everything(Campaign.open(game.path, copy=True)) == everything(game) != before


def test_an_error_that_keeps_coming_is_logged_once_and_can_be_silenced(user):
    user.watch()

    def fail_on_a_thread():
        thread = threading.Thread(target=broken)
        thread.start()
        thread.join()
        user.settle()

    fail_on_a_thread()
    fail_on_a_thread()
    box = user.dialog()
    box.checkBox().click()
    user.press("OK", box)
    user.qtbot.waitUntil(lambda: not user.window.findChild(QMessageBox))
    fail_on_a_thread()
    assert not user.window.findChild(QMessageBox)
    assert log_file().read_text("utf-8").count("Traceback") == 1


def test_a_campaign_that_cannot_be_shown_does_not_spoil_the_next_start(launch, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(RuntimeError):
        patch.setattr(Window, "show", broken)
        launch("race-for-tunis")
    assert launch().desk is None


def test_the_log_stays_small_and_may_be_unwritable(home, monkeypatch):
    monkeypatch.setattr(error_log, "MOST_BYTES", 1000)
    for _ in range(100):
        error_log.record(ValueError("again"))
    assert sum(file.stat().st_size for file in log_file().parent.iterdir()) < 3000
    monkeypatch.setenv("TUNISGUI_HOME", str(log_file()))
    assert "cannot be written" in error_log.record(ValueError("again"))


def test_an_error_on_the_command_line_is_one_message_and_a_log(launcher, monkeypatch, capsys):
    monkeypatch.setattr("tunisgui.cli.check.run", broken)
    assert launcher("check", "race-for-tunis") == 1
    said = capsys.readouterr().err
    assert "in Béja" in said and str(log_file()) in said and "Traceback" not in said
    assert "Traceback" in log_file().read_text("utf-8")


@pytest.mark.parametrize(
    ("word", "status", "words"),
    [("lost.campaign", 2, "lost.campaign"), ("--version", 0, f"tunisgui {__version__}")],
)
def test_with_no_terminal_the_last_words_go_in_a_box(launcher, monkeypatch, word, status, words):
    shown = []
    monkeypatch.setattr(notice, "show_notice", lambda text, failed: shown.append((text, failed)))
    assert (launcher_status(launcher, word), shown) == (status, [])
    monkeypatch.setenv("TUNISGUI_NO_TERMINAL", "1")
    assert launcher(word) == status
    [(text, failed)] = shown
    assert words in text and failed == bool(status)


def launcher_status(launcher, word):
    try:
        return launcher(word)
    except SystemExit as leaving:
        return leaving.code


def test_the_about_box_has_the_icon_the_version_and_the_folders(user, home):
    user.menu("Help", "About tunisgui")
    box = user.dialog()
    assert not box.iconPixmap().isNull()
    assert all(words in box.text() for words in (__version__, "LGPL", str(home / "campaigns")))
