"""The editor loses no work: not the user's picture, an outside edit, or an unsaved draft."""

import shutil

import pytest
from PySide6.QtGui import QImage

from tests.ui.user import User
from tunisgui.campaign import bundled_scenarios, load_scenario
from tunisgui.storage.folders import drafts_folder
from tunisgui.ui.app import open_window


@pytest.fixture
def user(launch):
    return launch()


@pytest.fixture
def path(author, pick_file, tmp_path):
    """The user's own file, open in the editor, with a new title typed in."""
    path = shutil.copy(bundled_scenarios()["race-for-tunis"], tmp_path / "tunis.toml")
    pick_file(path)
    author.keys("Ctrl+O")
    author.page("General")
    author.set("Title", "Mine")
    return path


def title(path):
    return load_scenario(path).scenario.title


def drafts():
    return list(drafts_folder().glob("*/draft.json"))


def test_the_chosen_picture_is_not_replaced_by_its_reduced_copy(author, path, pick_file):
    scan = QImage(7000, 100, QImage.Format.Format_RGB32)
    scan.fill("green")
    scan.save(str(picture := path.with_name("tunis-map.jpg")))
    original = picture.read_bytes()
    pick_file(picture)
    author.page("Map")
    author.press("Choose a picture")
    author.keys("Ctrl+S", "Ctrl+S")
    assert picture.read_bytes() == original and len(list(path.parent.glob("*.jpg"))) == 2
    assert load_scenario(path).scenario.scan.file == "tunis-map-2.jpg"


def test_an_outside_edit_is_replaced_only_when_the_user_says_so(author, path):
    path.write_bytes(theirs := path.read_bytes() + b"# theirs\n")
    author.keys("Ctrl+S")
    author.press("Cancel", author.dialog())
    assert path.read_bytes() == theirs and author.window.draft.dirty
    author.press("Save")
    author.press("Replace it", author.dialog())
    assert title(path) == "Mine" and not author.window.draft.dirty


def test_closing_can_keep_both_versions(user, author, path, pick_file):
    path.write_bytes(theirs := path.read_bytes() + b"# theirs\n")
    author.keys("Ctrl+W")
    author.press("Save", author.dialog())
    pick_file(mine := path.with_name("mine.toml"))
    author.dialog().defaultButton().click()
    user.qtbot.waitUntil(lambda: user.window.tool_windows.editor is None)
    assert path.read_bytes() == theirs and title(mine) == "Mine" and not drafts()


@pytest.fixture
def restart(author, path, home, tmp_path, monkeypatch):
    """Starts the program on a copy of its folders, as a kill would have left them."""
    author.qtbot.waitUntil(lambda: bool(drafts()))
    shutil.copytree(home, tmp_path / "left", ignore=shutil.ignore_patterns("lock", "locks"))
    author.keys("Ctrl+Z")
    assert author.window.close() and not drafts()
    monkeypatch.setenv("TUNISGUI_HOME", str(tmp_path / "left"))
    window = open_window(None)
    author.qtbot.waitUntil(lambda: window.tool_windows.editor is not None)
    editor = window.tool_windows.editor
    yield User(editor, author.qtbot)
    editor.draft.saved = editor.draft.doc
    window.close()
    window.deleteLater()


def test_a_draft_is_offered_back_and_saves_to_its_own_file(restart, path):
    assert "tunis.toml" in restart.dialog().text()
    restart.press("Restore", restart.dialog())
    assert restart.window.windowTitle().startswith("• tunis.toml") and drafts()
    restart.window.save()
    assert title(path) == "Mine" and not drafts()
    assert path.read_text("utf-8").startswith("# The Race for Tunis")


@pytest.mark.parametrize(("answer", "left"), [("Ask me", 1), ("Discard", 0)])
def test_a_draft_goes_only_when_it_is_discarded(restart, answer, left):
    restart.press(answer, restart.dialog())
    assert len(drafts()) == left and not restart.window.draft.dirty


def test_a_draft_that_cannot_be_kept_says_so(author):
    drafts_folder().parent.mkdir(exist_ok=True)
    drafts_folder().write_text("in the way")
    author.page("General")
    author.set("Title", "Mine")
    author.qtbot.waitUntil(lambda: "Save soon" in author.window.status.text())
