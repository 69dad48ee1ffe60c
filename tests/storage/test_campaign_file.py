"""Nothing is lost."""

import contextlib
import shutil
import sqlite3
import subprocess
import sys
from random import Random

import pytest

from tests.helpers import everything, play
from tunisgui import Campaign, FileError, SaveError
from tunisgui.storage import campaign_file
from tunisgui.systems.tunis.system import Tunis

TO_A_ROLL_OFF = (
    "draw A1 X13 | enter A1 at Bone | enter X13 at Bizerte | weather 1 | "
    "order A1 to Bizerte via Tabarka, Djefna | "
    "order X13 to Bone via Protville, Mateur, Djefna, Tabarka | move | rolloff A1 1 3"
)


@pytest.fixture
def path(tmp_path):
    (tmp_path / "é ?#%").mkdir()
    path = tmp_path / "é ?#%" / "saturday.campaign"
    with Campaign.new("race-for-tunis", 7, path) as game:
        play(game, "draw | enter all | weather 1")
    return path


def test_new_never_overwrites(path):
    before = path.read_bytes()
    with pytest.raises(FileError, match="already exists"):
        Campaign.new("race-for-tunis", path=path)
    assert path.read_bytes() == before


def killed(script, *arguments):
    code = f"import os, sys\nfrom tunisgui import Campaign\n{script}\nos._exit(9)"
    assert subprocess.run([sys.executable, "-c", code, *map(str, arguments)]).returncode == 9


def test_killed_inside_a_roll_off(tmp_path):
    path = tmp_path / "k.campaign"
    script = "game = Campaign.new('race-for-tunis', 7, sys.argv[1])\n"
    killed(script + "for line in sys.argv[2].split('|'): game.do(line)", path, TO_A_ROLL_OFF)
    twin = Campaign.new("race-for-tunis", 7)
    play(twin, TO_A_ROLL_OFF)
    with Campaign.open(path) as game:
        assert game.view().contests[0].rolls == ((1, 3),)
        assert everything(game) == everything(twin)
        assert game.do("rolloff A1") == twin.do("rolloff A1")


def test_killed_halfway_through_a_write(path):
    before = everything(Campaign.open(path, copy=True))
    script = (
        "import sqlite3\ndb = sqlite3.connect(sys.argv[1])\ndb.execute('PRAGMA cache_size = 1')\n"
        "db.execute('UPDATE step SET report = zeroblob(900000)')"
    )
    killed(script, path)
    assert len(list(path.parent.iterdir())) == 2
    with Campaign.open(path) as game:
        assert everything(game) == before
        game.do("note written")
    assert list(path.parent.iterdir()) == [path]


def test_a_full_disk_changes_nothing_and_the_game_can_move(path, tmp_path, monkeypatch):
    connect = campaign_file._connect

    @contextlib.contextmanager
    def cramped(target):
        with connect(target) as database:
            if target == path:
                database.execute("PRAGMA max_page_count = 1")
            yield database

    with Campaign.open(path) as game:
        before = everything(game)
        monkeypatch.setattr(campaign_file, "_connect", cramped)
        with pytest.raises(SaveError, match="disk is full"):
            game.do("note " + "x" * 15000)
        assert everything(game) == before == everything(Campaign.open(path, copy=True))
        game.save_as(tmp_path / "stick.campaign")
        game.do("move")
        assert everything(Campaign.open(game.path, copy=True)) == everything(game)


def test_a_vanished_folder_loses_nothing(path, tmp_path):
    with Campaign.open(path) as game:
        before = everything(game)
        shutil.rmtree(path.parent)
        for attempt in (lambda: game.do("move"), game.undo):
            with pytest.raises(SaveError, match="folder is missing"):
                attempt()
        game.save_as(tmp_path / "rescued.campaign")
    with Campaign.open(tmp_path / "rescued.campaign") as game:
        assert everything(game) == before
        assert "weather" in game.undo()


def test_a_second_copy_is_refused_until_the_first_lets_go(path):
    with Campaign.open(path) as first:
        with pytest.raises(FileError, match="open in another copy"):
            Campaign.open(path)
        Campaign.open(path, copy=True).do("move")
    with pytest.raises(FileError, match="closed"):
        first.do("move")
    with Campaign.open(path) as second:
        assert second.view().step == "orders"


def test_a_writer_that_the_lock_cannot_see_is_still_noticed(path, tmp_path, monkeypatch):
    with Campaign.open(path) as here:
        monkeypatch.setenv("TUNISGUI_HOME", str(tmp_path / "another user"))
        with Campaign.open(path) as there:
            there.do("note theirs")
        with pytest.raises(SaveError, match="another copy has changed it"):
            here.do("note ours")
    assert Campaign.open(path, copy=True).view().notes == ("Day 1: theirs",)


def sql(path, statement):
    with contextlib.closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda p: sql(p, "PRAGMA user_version = 3"), "newer tunisgui"),
        (lambda p: sql(p, "PRAGMA application_id = 5"), "not a tunisgui campaign"),
        (lambda p: sql(p, "DELETE FROM step WHERE id = 1"), "damaged"),
        (lambda p: sql(p, "DELETE FROM step WHERE id = 3"), "damaged"),
        (lambda p: sql(p, "UPDATE step SET change = '{}'"), "damaged"),
        (lambda p: sql(p, "CREATE VIEW v AS SELECT 1"), "damaged"),
        (lambda p: p.write_bytes(p.read_bytes()[:9000]), "damaged"),
        (lambda p: p.write_bytes(b""), "not a campaign"),
    ],
)
def test_a_damaged_or_newer_file_is_refused_and_untouched(path, harm, cause):
    harm(path)
    before = path.read_bytes()
    for _ in range(2):
        with pytest.raises(FileError, match=cause):
            Campaign.open(path)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_a_flipped_byte_is_refused_or_harmless(path):
    good, whole, rng = everything(Campaign.open(path, copy=True)), path.read_bytes(), Random(1)
    refused = 0
    for at in [*range(16, 120, 3), *rng.sample(range(len(whole)), 60)]:
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :])
        try:
            assert everything(Campaign.open(path, copy=True)) == good
        except FileError:
            refused += 1
    assert refused > 30


def test_opening_and_undo_run_no_rules(path, monkeypatch):
    monkeypatch.delattr(Tunis, "rules")
    monkeypatch.setattr(Tunis, "apply", None)
    with Campaign.open(path) as game:
        game.undo()
        assert game.view().step == "draw"
        game.redo()
        assert game.view().step == "orders"


def test_undone_steps_stay_in_the_file(path):
    with Campaign.open(path) as game:
        game.undo()
        game.do("weather 6")
    assert sql(path, "SELECT command FROM step WHERE parent = 2") == [
        ("weather 1",),
        ("weather 6",),
    ]
