"""What the strong player does beyond the planner: it keeps parts ready, and ranks positions."""

from math import inf
from random import Random

import pytest

from tests.helpers import journal_of, play, tunis, unit
from tests.systems.tunis.test_computer import advice
from tunisgui.campaign import host_of
from tunisgui.systems.tunis.ai.prospects import prospects
from tunisgui.systems.tunis.ai.strong import enemy_style
from tunisgui.systems.tunis.ai.style import USUAL
from tunisgui.systems.tunis.ai.survey import Survey

DAY = "weather 1 | move | end battles"


def evening(game, level):
    lines = [line for line, _ in advice(game, "allies", level)]
    return [" ".join(line.split()[:2]) for line in lines], lines


def test_where_commanders_are_not_counted_it_has_three_parts_from_the_first_evening():
    game = tunis(*(unit(f"A{n}", "Bone") for n in range(5)), unit("X1", "Tunis"), script=DAY)
    assert evening(game, "planner")[0] == []
    assert evening(game, "strong")[0] == ["split A0", "split A1", "split A2"]


def test_an_enemy_who_never_merges_does_not_leave_its_freed_commanders_idle():
    walkers = [unit(f"A{n}", "Bone", "foot") for n in (1, 2, 3, 4)]
    riders = [unit(f"A{n}", "Beja") for n in (5, 6, 7)]
    enemies = [unit(f"X{n}", "Tunis") for n in range(7)]
    game = tunis(*walkers, *riders, *enemies, script=f"players 7 | {DAY}")
    starts, lines = evening(game, "strong")
    assert starts == ["merge A1", "merge A3", "split A5", "split A6"]
    assert evening(game, "planner")[0] == starts[:2]
    for line in lines:
        game.do(line, "allies")
    play(game, "end day | weather 1")
    for line, _ in advice(game, "allies", "strong"):
        game.do(line, "allies")
    assert [game.view().units[name].attached_to for name in ("A5a", "A6a")] == [None, None]


def test_it_splits_nothing_when_the_draw_is_sure_to_need_every_commander():
    game = tunis(unit("A1", "Bone"), unit("X1", "Tunis"), script=f"players 7 | {DAY}")
    assert evening(game, "strong")[0] == []


def outlook(box="Souk el Arba", mobility="motorised", rifles=9, days=5):
    own = unit("A1", box, mobility, stands={"rifle": rifles})
    game = tunis(own, unit("X1", "Sfax"), script=f"{DAY} | end day", days=days)
    ground, state = host_of(game).system.computer().ground(0), journal_of(game).state
    assert prospects(ground, state, "axis") == pytest.approx(-prospects(ground, state, "allies"))
    return prospects(ground, state, "allies")


@pytest.mark.parametrize("worse", [{"rifles": 4}, {"mobility": "foot"}, {"box": "Ghardimaou"}])
def test_prospects_rise_with_strength_vehicles_and_ground_gained(worse):
    assert outlook(**worse) < outlook()


def test_at_the_end_only_the_points_count():
    assert outlook(rifles=1, days=1) == outlook(days=1) < outlook("Tunis", days=1)


@pytest.mark.parametrize(
    ("boxes", "rash", "careless"),
    [(("Tunis", "Bizerte", "Sfax"), 0.3, 0), (("Beja", "Beja", "Le Kef"), 0.8, 0.8)],
)
def test_it_expects_an_enemy_who_leaves_its_prizes_open_to_go_on_so(boxes, rash, careless):
    enemies = (unit(f"X{n}", box) for n, box in enumerate(boxes))
    game = tunis(unit("A1", "Bone"), *enemies, script=f"{DAY} | end day | weather 1")
    computer, rng = host_of(game).system.computer(), Random(1)
    survey = Survey(computer.ground(0), computer.brief(journal_of(game).state, "allies"))
    styles = [enemy_style(survey, USUAL, rng) for _ in range(1000)]
    assert sum(style != USUAL for style in styles) / 1000 == pytest.approx(rash, abs=0.05)
    assert sum(s.least_prize == inf for s in styles) / 1000 == pytest.approx(careless, abs=0.05)


@pytest.mark.parametrize(
    ("hall", "held_over"), [("tables 1", False), ("tables 1 | players 9", True)]
)
def test_its_trials_hold_battles_over_only_in_a_counted_hall(hall, held_over, monkeypatch):
    boxes = ("Beja", "Le Kef", "Maktar")
    units = [unit(f"{side}{n}", box) for side in "AX" for n, box in enumerate(boxes)]
    game = tunis(*units, script=f"{hall} | weather 1")
    system, given = host_of(game).system, set()

    def apply(state, command, context, usual=system.apply):
        given.add(type(command).__name__)
        return usual(state, command, context)

    monkeypatch.setattr(system, "apply", apply)
    advice(game, "allies", "strong")
    assert "Settle" in given
    assert ("Continues" in given) == held_over


@pytest.mark.parametrize(
    ("own", "enemy", "hall", "leaves"),
    [
        ("motorised", "foot", "players 9 | tables 1", True),
        ("foot", "motorised", "players 9 | tables 1", False),
        ("motorised", "foot", "tables 1", False),
    ],
)
def test_in_a_hall_it_frees_a_rider_that_foot_ties_down(own, enemy, hall, leaves):
    script = f"{hall} | weather 1 | order A1 to Beja | move | result Beja continues"
    game = tunis(unit("A1", "Souk el Arba", own), unit("X1", "Beja", enemy), script=script)
    lines = [line for line, _ in advice(game, "allies", "strong")]
    assert any(line.startswith("withdraw") for line in lines) == leaves
