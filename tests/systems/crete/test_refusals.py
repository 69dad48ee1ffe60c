"""What the text forbids is refused, unless the referee overrides it."""

import pytest

from tests.helpers import play
from tests.systems.crete.desk import UNWARNED, WARNED_ONLY, desk, refused, stand, state
from tunisgui import Campaign


def check_refused_until_overridden(script, line, why):
    game = Campaign.new("crete", 1)
    play(game, script)
    before = state(game)
    refused(game, line, why)
    for side in ("allies", "axis"):
        refused(game, f"override {line}", "Only staff", side)
    assert state(game) == before
    assert "The referee allows it" in game.do(f"override {line}")
    assert state(game) != before


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("move D5 to 151 115", "costs 22 cm. It has 12 cm: 24 halved by F1"),
        ("move E3 to 132 52", "must keep to a road or track. The way round goes farther"),
        ("move N1 to 166 72", "clear, level ground"),
        ("mine 200 100 with G4", "while it is pinned"),
        ("capture E2 small-arms", "reached no canister"),
        ("rearm A2", "may rearm from Day 2 05:00"),
    ],
)
def test_crete_unwarned(line, why):
    check_refused_until_overridden(UNWARNED, line, why)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("move A7 to 34 33", "until it passes a morale check"),
        ("move A3 to 62 60", "needs its breakdown roll"),
        ("move C1 to 122 90", "halved by F1"),
        ("fire A7", "until it passes a morale check"),
        ("dig A7 emplacement", "until it passes a morale check"),
    ],
)
def test_crete_warned_only(line, why):
    check_refused_until_overridden(WARNED_ONLY, line, why)


def test_an_override_ends_with_its_command():
    game = desk(stand("A1", at=(120, 90)), script="next | fly F1 interdiction at 120 90")
    assert "The referee allows it" in game.do("override regroup A1")
    refused(game, "regroup A1", "cannot regroup")


def test_a_hill_costs_double():
    game = desk(stand("A1", at=(160, 72)), script="next")
    refused(
        game, "move A1 to 160 78.5", r"costs 13 cm \(6.5 cm, with 6.5 on a hill\). It has 12 cm"
    )
    assert "12 of 12 cm" in game.do("move A1 to 160 78")


def test_lorries_follow_the_road_on_to_a_track():
    game = desk(stand("A1", "truck", (128, 38.5)), script="next")
    assert "of 24 cm" in game.do("move A1 to 132 50")
    assert (122, 38) in state(game).stands["A1"].route


def test_only_the_coast_road_gives_road_column():
    game = desk(stand("A1", "truck", (96, 38)), stand("A2", "truck", (207, 62)), script="next")
    assert "in road column" in game.do("move A1 to 134 39")
    refused(game, "move A2 to 184 96", "farther than its allowance")


def test_armour_crosses_a_canal_but_no_gully_or_grove():
    game = desk(stand("A1", "tank", (70, 50)), stand("A2", "tank", (100, 66)), script="next")
    game.do("move A1 to 70 55")
    refused(game, "move A1 to 72 72", "the olive grove is in the way")
    refused(game, "move A2 to 107 66", "the gully is in the way")


def test_nobody_walks_across_a_bay():
    game = desk(stand("A1", "tank", (169, 32.5)), script="next")
    refused(game, "move A1 to 181 31.5", "cannot cross the sea")


def test_legs_add_up_and_can_go_round_a_zone():
    game = desk(stand("A1", "tank", (129, 120)), script="next | fly F1 interdiction at 140 111")
    refused(game, "move A1 to 151 120", "halved by F1")
    assert "of 24 cm" in play(game, "move A1 to 140 122 | move A1 to 151 120")
    refused(game, "move A1 to 154 120", "farther than its allowance")


def test_a_move_is_corrected_until_the_stand_has_acted_from_there():
    game = desk(stand("A1", at=(120, 90)), script="canister small-arms at 132 90 | next")
    assert "afresh from where it began: 11 of" in play(
        game, "move A1 to 132 90 | move A1 to 131 90"
    )
    game.do("capture A1 small-arms")
    refused(game, "move A1 to 121 90", "costs 21 cm")


def test_a_stand_follows_a_gully_out_of_sight_of_the_air():
    game = desk(stand("A1", at=(21, 53.5)), script="next | fly F1 interdiction at 20 58")
    assert "keeps within Tavronitis" in game.do("move A1 to 20.8 63")


def test_mines_are_laid_within_an_engineers_reach():
    game = desk(stand("G1", "engineer", (120, 90)), script="next | override stores 1")
    refused(game, "mine 123.5 90 with G1", "3.5 cm from there")
    game.do("mine 123 90 with G1", "axis")


def test_ammunition_comes_with_the_nights_supply():
    game = desk(stand("A1", "mortar", (120, 90)), start="04:00", script="next | fire A1 rolling 10")
    game.do("wait until day 1 04:30")
    refused(game, "rearm A1", "Supply comes by night")
    play(game, "wait until day 1 05:00 | rearm A1 | fire A1 rolling 10")
    refused(game, "rearm A1", "from Day 2 05:00")
