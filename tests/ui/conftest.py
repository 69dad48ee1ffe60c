from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QCoreApplication, QEvent
from PySide6.QtWidgets import QDialog, QFileDialog

from tests.ui.author import Author
from tests.ui.user import User
from tunisgui.ui.app import open_window
from tunisgui.ui.projector import projection


@pytest.fixture(autouse=True)
def wakefulness(monkeypatch):
    """Stands in for the desktop. The list holds one item while the screens are kept awake."""
    held = []

    @contextmanager
    def keep_awake():
        held.append(SimpleNamespace(active=True))
        yield held[-1]
        held.pop()

    monkeypatch.setattr(projection, "keep_awake", keep_awake)
    return held


@pytest.fixture
def launch(qtbot):
    """Opens the real window, as the command line does, and returns the person using it."""
    windows = []

    def launch(source=None, size=(1280, 720)):
        window = open_window(source and str(source))
        windows.append(window)
        window.resize(*size)
        window.activateWindow()
        if not window.findChild(QDialog):
            qtbot.waitUntil(window.isActiveWindow)
        return User(window, qtbot)

    yield launch
    for window in windows:
        if editor := window.tool_windows.editor:
            editor.draft.saved = editor.draft.doc  # or it would ask about its changes
        window.close()
        window.deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def author(user):
    return Author(user)


@pytest.fixture
def seat(launch, tmp_path):
    """Opens the window on a campaign that was prepared in memory."""

    def seat(game, size=(1280, 720)):
        with game:
            game.save_as(tmp_path / f"{len(list(tmp_path.iterdir()))}.campaign")
        return launch(game.path, size)

    return seat


@pytest.fixture
def pick_file(monkeypatch):
    """The system's file dialog is not ours to drive."""

    def pick_file(path):
        for name in ("getSaveFileName", "getOpenFileName"):
            monkeypatch.setattr(QFileDialog, name, lambda *_, **__: (str(path), ""))

    return pick_file
