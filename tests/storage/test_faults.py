"""Whatever befalls the disks, nothing that was acknowledged is lost while one copy lives."""

import contextlib
import os
import shutil
import sqlite3
from random import Random

import pytest

from tests.helpers import everything, play
from tunisgui import Campaign, FileError, SaveError
from tunisgui.campaign import host_of
from tunisgui.cli import main
from tunisgui.host.host import Host
from tunisgui.host.recovery import revive
from tunisgui.storage import campaign_file
from tunisgui.storage.copies import TURNS_KEPT
from tunisgui.storage.folders import copies_folder
from tunisgui.storage.recovery import survivors

A_DAY = "weather 1 | move | end day"


class Killed(BaseException):
    pass


class Saturday:
    """Staff who reopen the campaign after each fault, and take the first way on that is offered."""

    def __init__(self, folder, seed, monkeypatch):
        self.folder, self.rng, self.monkeypatch = folder, Random(seed), monkeypatch
        self.stick, self.pocket = folder / "stick", folder / "pocket"
        self.stick.mkdir()
        self.acknowledged, self.count = [], 0
        self.game = Campaign.new("club-evening", seed, folder / "0.campaign")
        host_of(self.game).use_stick(self.stick)
        self.older = self.game.path.read_bytes()

    def note(self):
        self.count += 1
        self.game.do(f"note {self.count}")
        self.acknowledged.append(str(self.count))

    def day(self):
        if self.game.view().step == "draw":
            play(self.game, f"add day | {A_DAY}")
        self.older = self.game.path.read_bytes()

    def kill(self):
        """In the middle of a write, leaving its journal behind."""
        path = self.game.path
        self.game.close()
        with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as database:
            database.executescript("PRAGMA cache_size = 1; BEGIN")
            database.execute("UPDATE step SET report = zeroblob(90000)")
            left = {each: each.read_bytes() for each in path.parent.glob(f"{path.name}*")}
        for each, data in left.items():
            each.write_bytes(data)
        self.reopen()

    def fill(self):
        def full(*_, **__):
            raise OSError(28, "No space left on device")

        with self.monkeypatch.context() as patch:
            patch.setattr(campaign_file, "_connect", full)
            patch.setattr(campaign_file, "_write_whole", full)
            with pytest.raises(SaveError):
                self.note()
        self.note()

    def flip(self):
        self.game.close()
        flip(self.game.path, self.rng)
        self.reopen()

    def flip_a_copy(self):
        host_of(self.game).finish()
        for copy in self.rng.choice([copies_folder(), self.stick]).glob("*/latest*"):
            flip(copy, self.rng)
        self.game.close()
        self.reopen()

    def pull(self):
        host_of(self.game).finish()
        self.stick.rename(self.pocket)
        self.note()
        host_of(self.game).finish()
        assert "missing" in host_of(self.game).copy_problems[0]
        self.pocket.rename(self.stick)

    def restore(self):
        self.game.close()
        self.game.path.write_bytes(self.older)
        self.reopen()

    def lose_the_laptop(self):
        self.note()
        self.game.close()
        shutil.rmtree(copies_folder())
        self.game.path.unlink()
        self.reopen()

    def reopen(self):
        path = self.game.path
        with contextlib.suppress(FileError):
            self.game = Campaign(Host.open(path, self.stick))
            if not host_of(self.game).later_copy:
                return
            self.game.close()
        found = survivors(path, self.stick)
        self.game, self.count = Campaign(revive(path, found[0], found)), self.count + 1
        self.game.save_as(self.folder / f"{self.count}.campaign")
        host_of(self.game).use_stick(self.stick)
        self.older = self.game.path.read_bytes()


def flip(path, rng):
    data = bytearray(path.read_bytes())
    data[rng.choice([n for n, byte in enumerate(data) if byte])] ^= 1 << rng.randrange(8)
    path.write_bytes(data)


@pytest.mark.parametrize("seed", range(int(os.environ.get("FAULT_RUNS", 6))))
def test_faults_in_any_order_lose_nothing_acknowledged(seed, tmp_path, monkeypatch):
    staff = Saturday(tmp_path, seed, monkeypatch)
    faults = ["kill", "fill", "flip", "flip_a_copy", "pull", "restore", "lose_the_laptop"]
    for event in staff.rng.sample([*faults, "day", "note", "note"] * 2, 20):
        getattr(staff, event)()
        notes = [note.partition(": ")[2] for note in staff.game.view().notes]
        assert notes == staff.acknowledged, event
    staff.game.close()


@pytest.fixture
def path(tmp_path):
    with Campaign.new("club-evening", 7, tmp_path / "saturday.campaign") as game:
        play(game, f"{A_DAY} | note first | note the very last")
    return game.path


def notes(path):
    return Campaign.open(path, copy=True).view().notes


def spoil(path, text):
    path.write_bytes(path.read_bytes().replace(text, text.upper()))


def test_a_new_campaign_of_the_same_name_leaves_the_old_ones_copies(path):
    [old] = copies_folder().glob("*/latest*")
    path.unlink()
    with Campaign.new("club-evening", 7, path) as game:
        game.do("note another")
    assert len(notes(old)) == 2
    assert len(list(copies_folder().glob("*/latest*"))) == 2


def test_playing_on_in_a_restored_file_leaves_the_later_copy(path, caplog):
    older = path.read_bytes()
    with Campaign.open(path) as game:
        game.do("note later")
    path.write_bytes(older)
    with Campaign.open(path) as game:
        play(game, "note instead | note again")
    assert "has a later copy" in caplog.text
    lasts = {notes(copy)[-1] for copy in copies_folder().glob("*/latest*")}
    assert lasts == {"Day 2: later", "Day 2: again"}


def test_only_the_last_turns_are_kept(path):
    with Campaign.open(path) as game:
        for _ in range(TURNS_KEPT + 2):
            play(game, f"add day | {A_DAY}")
    days = [Campaign.open(p, copy=True).view().day for p in sorted(copies_folder().glob("*/0*"))]
    assert days == list(range(5, 5 + TURNS_KEPT))


def test_recover_keeps_the_sound_steps_and_says_what_is_lost(path, tmp_path, capsys):
    spoil(path, b"note the very last")
    before = path.read_bytes()
    assert main(["recover", str(path), "-o", str(new := tmp_path / "new.campaign")]) == 0
    said = capsys.readouterr().out
    assert "Lost: 1 command" in said and "An automatic copy has 5 commands" in said
    assert notes(new) == ("Day 2: first",)
    assert path.read_bytes() == before
    assert main(["recover", str(path), "-o", str(new)]) == 2


def test_recover_refuses_what_was_never_a_campaign(tmp_path, capsys):
    (path := tmp_path / "letter.campaign").write_text("Dear Sir")
    assert main(["recover", str(path), "-o", str(tmp_path / "new.campaign")]) == 2
    assert "no sound scenario" in capsys.readouterr().err
    assert not (tmp_path / "new.campaign").exists()


def test_another_files_journal_harms_neither_a_restored_copy_nor_a_new_campaign(path):
    whole, journal = path.read_bytes(), path.with_name(f"{path.name}-journal")
    with Campaign.open(path) as game:
        game.do("note " + "x" * 9000)
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.executescript("PRAGMA cache_size = 1; BEGIN")
        database.execute("UPDATE step SET report = zeroblob(90000)")
        left = journal.read_bytes()
    for make in (lambda: path.write_bytes(whole), lambda: Campaign.new("crete", 1, path).close()):
        path.unlink()
        journal.write_bytes(left)
        make()
        with Campaign.open(path) as game:
            game.do("note sound")
        assert everything(Campaign.open(path, copy=True)) == everything(game)
        assert not journal.exists()


def test_a_commit_that_raises_after_committing_counts_as_saved(path, monkeypatch):
    append = campaign_file.CampaignFile._append

    def then_fail(self, contents):
        append(self, contents)
        raise sqlite3.OperationalError("disk I/O error")

    monkeypatch.setattr(campaign_file.CampaignFile, "_append", then_fail)
    with Campaign.open(path) as game:
        play(game, "note one | note two")
    assert len(notes(path)) == 4


@pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid() == 0, reason="root may write")
def test_a_sound_file_in_a_read_only_folder_opens(path):
    path.with_name(f"{path.name}-journal").write_bytes(b"left over" * 100)
    path.parent.chmod(0o500)
    try:
        with Campaign.open(path) as game, pytest.raises(SaveError, match="cannot be saved"):
            game.do("note refused")
        assert len(game.view().notes) == 2
    finally:
        path.parent.chmod(0o700)


def test_new_seeds_are_too_long_to_find_from_the_dice():
    assert min(Campaign.new("club-evening").seed for _ in range(3)) > 2**100
