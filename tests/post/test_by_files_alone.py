"""Staff and two commanders, each with a home of their own, pass nothing but files."""

import shutil
from itertools import count, islice
from random import Random

import pytest

from tests.helpers import journal_of, play, random_line
from tunisgui import Campaign
from tunisgui.cli import main

SEED = 918273645546372819


class Post:
    """`control` is one campaign that is given the same commands directly."""

    def __init__(self, folder, monkeypatch, scenario, opening):
        self.folder, self.monkeypatch, self.numbers = folder, monkeypatch, count()
        self.control, self.rng, self.sent = Campaign.new(scenario, SEED), Random(2), []
        self.real = self.path("staff", ".campaign")
        with Campaign.new(scenario, SEED, self.real) as game:
            play(game, opening)
        play(self.control, opening)

    def path(self, who, ending):
        """A new file's name. From now on it is `who` at the keyboard."""
        (home := self.folder / who).mkdir(exist_ok=True)
        self.monkeypatch.setenv("TUNISGUI_HOME", str(home))
        return home / f"{next(self.numbers)}{ending}"

    def export(self, source, who, side, ending):
        path = self.path(who, ending)
        assert main(["export", str(source), "--view", side, "-o", str(path)]) == 0
        return path

    def take(self, script):
        after = self.path("staff", ".campaign")
        if (status := main(["run", str(self.real), str(script), "--save", str(after)])) == 0:
            self.real = after
        return status

    def commander(self, side):
        """Plays all that the side can, and says whether that was anything."""
        copy = self.export(self.real, "staff", side, ".campaign")
        copy, played = shutil.copy(copy, self.path(side, ".campaign")), []
        with Campaign.open(copy) as game:
            assert game.seed != SEED and game.log(side) == self.control.log(side)
            while len(played) < 40 and (line := self.choose(game, side, played)):
                game.do(line, side)
                played.append(line)
        if played:
            letter = self.export(copy, side, side, ".txt")
            self.sent.append(shutil.copy(letter, self.path("staff", ".txt")))
            assert self.take(self.sent[-1]) == 0
            for line in played:
                self.control.do(line, side)
        return bool(played)

    def choose(self, game, side, played):
        """At random, but with one move at most, and with every attack that offers."""
        unwanted = ("cancel", "move") if any("move" in line for line in played) else ("cancel",)
        lines = (random_line(game, self.rng, side) or "" for _ in range(200))
        some = islice((line for line in lines if not line.startswith(unwanted)), 5)
        return max(some, key=lambda line: line.startswith("attack"))

    def staff(self):
        """Only what no side may do, or what is left when neither has anything to give."""
        line = random_line(self.control, self.rng)
        (script := self.path("staff", ".txt")).write_text(line, "utf-8")
        assert self.take(script) == 0
        self.control.do(line)

    def play_until(self, turn):
        while not journal_of(self.control).turn.startswith(turn):
            sides = [s for s in ("allies", "axis") if random_line(self.control, Random(1), s)]
            if not any(self.commander(side) for side in sides):
                self.staff()


@pytest.mark.parametrize(
    ("scenario", "opening", "until", "fights"),
    [
        (
            "island-war",
            "override place E2 at 0506 | override place E3 at 0409 | override place E1 at 0505",
            "Turn 4",
            "battles",
        ),
        (
            "tunisian-wargame",
            "override place X2 at 1205 | override place X3 at 1209 | override place X1 at 1202",
            "Frame 3",
            "combats",
        ),
    ],
    ids=["island", "wargame"],
)
def test_three_turns_of_island_war_and_two_frames_of_the_wargame(
    tmp_path, monkeypatch, capsys, scenario, opening, until, fights
):
    post = Post(tmp_path, monkeypatch, scenario, opening)
    post.play_until(until)
    real = Campaign.open(post.real, copy=True)
    assert real.view() == post.control.view() and real.log() == post.control.log()
    assert getattr(real.view().position, fights)
    assert {step.by for step in journal_of(real).line()} == {"staff", "allies", "axis"}
    for letter in post.sent:
        assert post.take(letter) == 2
        assert "but it is now" in capsys.readouterr().err
