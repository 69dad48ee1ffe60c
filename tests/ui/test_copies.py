"""The automatic copies, as the window offers them."""

import pytest
from PySide6.QtWidgets import QFileDialog

from tests.helpers import everything, play
from tests.ui.test_solo import start_solo
from tests.ui.user import words
from tunisgui import Campaign
from tunisgui.campaign import host_of
from tunisgui.ui.saving.copies_dialog import CopiesDialog


@pytest.fixture
def path(tmp_path):
    with Campaign.new("club-evening", 7, tmp_path / "saturday.campaign") as game:
        play(game, "weather 1 | move | end day | note the very last")
    return game.path


def carry_on(user):
    dialog = user.opened(CopiesDialog)
    said = words(dialog)
    user.press("Carry on", dialog)
    return said


def test_a_stick_follows_the_game_and_its_loss_shows_even_in_solo_play(
    launch, monkeypatch, tmp_path, qtbot
):
    (stick := tmp_path / "stick").mkdir()
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(stick))
    user = start_solo(launch)
    user.menu("File", "second folder")
    user.command("note one")
    host_of(user.window.game).finish()
    [copy] = stick.glob("*/latest*")
    assert everything(Campaign.open(copy, copy=True)) == everything(user.window.game)
    stick.rename(tmp_path / "pocket")
    user.command("note two")
    warning = user.window.copy_warning
    qtbot.waitUntil(warning.isVisible)
    assert "it is missing" in warning.text() and not stick.exists()
    (tmp_path / "pocket").rename(stick)
    user.command("note three")
    qtbot.waitUntil(lambda: not warning.isVisible())


def test_a_damaged_file_offers_its_copies_and_its_sound_steps(path, launch):
    path.write_bytes(damaged := path.read_bytes().replace(b"note the very", b"note the Very"))
    user = launch(path)
    copies = user.opened(CopiesDialog).copies
    offered = [copies.item(n).text() for n in range(copies.count())]
    assert "4 commands" in offered[0] and "3 commands" in offered[1] and "sound steps" in offered[1]
    assert "is damaged" in carry_on(user)
    assert user.view.notes == ("Day 2: the very last",)
    assert user.window.game.path != path and path.read_bytes() == damaged


def test_a_restored_older_file_offers_the_later_copy(path, launch):
    older = path.read_bytes()
    with Campaign.open(path) as game:
        game.do("note later")
    path.write_bytes(older)
    user = launch(path)
    assert "older than its latest copy" in carry_on(user)
    assert user.view.notes[-1] == "Day 2: later"


@pytest.mark.parametrize("key", ["F9", "F6"])
def test_a_later_copy_taken_while_staff_are_away_opens_covered(path, launch, key):
    older = path.read_bytes()
    with Campaign.open(path) as game:
        game.do("note later")
    path.write_bytes(older)
    user = launch(path)
    user.opened(CopiesDialog)
    user.keys(key)
    assert user.desk is None
    carry_on(user)
    assert user.desk is None and user.window.game.path != path
    user.press("Staff")
    assert user.view.notes[-1].endswith("later")


def test_copies_are_listed_best_first_and_a_second_recovery_keeps_a_short_name(path, launch):
    for _ in range(2):
        older = path.read_bytes()
        with Campaign.open(path) as game:
            play(game, "add day | weather 1 | move | end day")
        path.write_bytes(older)
        user = launch(path)
        copies = user.opened(CopiesDialog).copies
        kinds = [copies.item(n).text().split("·")[-1].split(",")[0].strip() for n in range(3)]
        assert kinds == ["latest copy", "earlier copy", "the sound steps of the file itself"]
        carry_on(user)
        path = user.window.game.path
        user.window.close()
    assert path.stem.count("recovered") == 1


def test_staff_can_go_back_to_the_start_of_a_day(path, launch):
    user = launch(path)
    user.menu("File", "back to a copy")
    copies = user.opened(CopiesDialog).copies
    user.keys("End")
    assert "to the end of Day 1" in copies.currentItem().text()
    carry_on(user)
    assert (user.view.day, user.view.notes) == (2, ())
