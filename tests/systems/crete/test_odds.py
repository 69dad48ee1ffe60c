"""The app's own dice against the stated odds. Each count must be within four standard errors."""

import math
from collections import Counter

import pytest

from tests.helpers import journal_of
from tests.systems.crete.desk import desk, stand
from tunisgui.campaign import host_of
from tunisgui.engine.report import CommandContext

TRIALS = 2000


def outcomes(game, line):
    command = journal_of(game).parse(line, "staff")
    return [
        host_of(game).system.apply(
            journal_of(game).state, command, CommandContext("staff", seed, quiet=True)
        )
        for seed in range(TRIALS)
    ]


def fits(results, odds):
    counts = Counter(results)
    trials = counts.total()
    assert set(counts) == set(odds)
    for result, chance in odds.items():
        assert abs(counts[result] - trials * chance) < 4 * math.sqrt(trials * chance * (1 - chance))


@pytest.mark.parametrize(("quality", "on_spot"), [("green", 0.4), ("elite", 0.8)])
def test_gliders(quality, on_spot):
    script = "commit G1 by glider at 120 95 on day 1 08:00 | next | next"
    ends = outcomes(desk(stand("G1", quality=quality), script=script), "land G1")
    points = [end.stands["G1"].at for end in ends]
    fits(
        ("lost" if not at else "spot" if at == (120, 95) else "drift" for at in points),
        {"lost": 0.1, "spot": on_spot, "drift": 0.9 - on_spot},
    )
    drifts = [(x - 120, y - 95) for x, y in filter(None, points) if (x, y) != (120, 95)]
    fits((round(2 * math.hypot(*d)) for d in drifts), dict.fromkeys(range(1, 11), 0.1))
    hours = (round(math.degrees(math.atan2(*d)) / 30) % 12 for d in drifts)
    fits(hours, dict.fromkeys(range(12), 1 / 12))


def test_destroyers():
    raids = [end.raid for end in outcomes(desk(start="20:00", script="next"), "destroyers")]
    odds = {(ships, turn): 1 / 8 for ships in (1, 2) for turn in (3, 5, 7, 9)}
    fits(((raid.ships, raid.first) for raid in raids), odds)


def test_stukas():
    ends = outcomes(desk(script="override aircraft S1 away | next"), "stukas")
    fits((end.aircraft["S1"].status for end in ends), {"ready": 0.3, "away": 0.7})


def test_partisans():
    hide = "|".join(f"hide H{n} at 67 42" for n in range(1, 5))
    ends = outcomes(desk(script=f"{hide} | next"), "partisans")
    fits((len(end.hidden) for end in ends), {4: 0.9, 5: 0.1})


def test_running_dry_in_three_shots():
    ends = outcomes(desk(stand("A1", "machine-gun", (120, 95)), script="next"), "fire A1")
    fits((bool(end.stands["A1"].marks) for end in ends), {False: 0.9**3, True: 1 - 0.9**3})


def test_random_hits():
    game = desk(*(stand(f"A{n}", at=(120, 90 + n)) for n in (1, 2, 3)), script="next")
    ends = outcomes(game, "hits 2 on A1, A2, A3")
    odds = dict.fromkeys([(2, 0, 0), (1, 1, 0), (1, 0, 1)], 1 / 3)
    fits((tuple(s.hits for s in end.on_table()) for end in ends), odds)
