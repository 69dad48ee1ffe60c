"""Cases on the bundled island, each checked against the author's text, and the roster."""

import pytest

from tests.helpers import journal_of, play
from tests.systems.island.test_rules import FRONT, now, refused, war
from tunisgui import Campaign

EASTERN_TURN = "override place W6 at 1211 | next | next | next"
BATTLE = "next | attack 0502 with W1 | next"


def island(script, **settings):
    game = Campaign.new("island-war", 1, settings=settings)
    play(game, script)
    return game


def shown(game, page):
    return journal_of(game).system.presenter.sections(game.view(), page)


@pytest.mark.parametrize("level", ["tactical", "major", "total"])
def test_every_combat_mission_result_above_minor_destroys(level):
    game = island("override place E2 at 0506 | next | attack 0506 with W7 | next")
    assert f"A {level} victory" in game.do(f"result 0506 western {level}")
    assert now(game).units["E2"].status == "destroyed"


def test_lone_support_does_not_block_a_retreat():
    game = island(f"{EASTERN_TURN} | override place E2 at 1210 | override place E9 at 1111")
    play(game, "next | attack 1211 with E2 | next | result 1211 eastern minor")
    assert "W6 overruns it" in game.do("retreat W6 to 1111")
    assert (now(game).units["W6"].hex, now(game).units["E9"].status) == ("1111", "destroyed")


def test_two_lone_support_counters_do_not_cut_a_division_off():
    game = island(f"{EASTERN_TURN} | override place E8 at 1210 | override place E9 at 1111")
    play(game, "next | next | next")
    assert "W6" not in game.view().cut_off
    play(game, "move W6 to 1111 | next | next")
    assert [now(game).units[name].status for name in ("W6", "E9")] == ["on-map", "destroyed"]


@pytest.mark.parametrize(
    ("settings", "fate"), [({}, "on-map"), ({"shelter": "cities"}, "destroyed")]
)
def test_a_town_shelters_a_cut_off_unit_unless_switched_off(settings, fate):
    game = island("override place E5 at 0503 | override place E6 at 0602", **settings)
    assert "W1" in game.view().cut_off
    play(game, "next | next")
    assert now(game).units["W1"].status == fate


@pytest.mark.parametrize("script", [BATTLE, BATTLE.removesuffix(" | next")])
def test_a_real_battle_shows_no_stand_in_odds(script):
    game = war(script, **FRONT)
    system = journal_of(game).system
    told = shown(game, "battles"), system.prompt(game.view()), system.presenter.papers(game.view())
    assert "Copy the ticket" in str(told) and "%" not in str(told)


def test_the_roster_keeps_who_fought_each_battle():
    game = war(f"join allies commander Ann | join allies player Bob | {BATTLE}", **FRONT)
    play(game, "assign 0502 to bob | result 0502 allies total | assign 0502 for axis to Hans")
    play(game, "stay W1 | next | next")
    west, east = shown(game, "roster")
    assert [row[:2] for row in (*west.rows, *east.rows)] == [
        ("Ann, commander", "Won 0, drew 0, lost 0."),
        ("Bob", "Won 1, drew 0, lost 0."),
        ("Hans", "Won 0, drew 0, lost 1."),
    ]
    play(game, "leave allies Bob | credit 1 for axis to Ute")
    assert shown(game, "battles")[1].rows[0].detail.startswith("W1 (Bob) against E1 (Ute). A total")
    assert "no battle 2" in refused(game, "credit 2 for axis to Ute")


def test_a_side_keeps_its_own_roster_and_has_one_commander():
    game = war("join allies commander Ann | join allies commander Bob")
    assert [(p.name, p.commander) for p in now(game).roster] == [("Ann", False), ("Bob", True)]
    assert "other side" in refused(game, "leave allies Ann", "axis")
    assert "already" in refused(game, "join allies player ANN")
    assert "not on that side" in refused(game, "leave axis Ann")
    assert "both sides" in game.do("join axis player Ann", "axis")


def test_a_player_who_leaves_gives_up_a_battle_still_to_be_fought():
    game = war(f"{BATTLE} | assign 0502 to Bob", **FRONT)
    assert "needs a player" in game.do("leave allies Bob")
    assert now(game).attacks["0502"].players() == ""
