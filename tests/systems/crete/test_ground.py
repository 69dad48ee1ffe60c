"""Canisters, dropped guns and field works."""

import pytest

from tests.helpers import play
from tests.systems.crete.desk import desk, refused, stand, state

DROP = "commit G1 by parachute at 130 90 on day 1 08:00 | next | next | drop G1 pinned {}"


def lying(game):
    return {cache.id: at for cache, at in state(game, "public").lying()}


def test_a_crew_must_reach_its_dropped_gun():
    game = desk(stand("G1", "mortar"), stand("G2", at=(120, 90)), script=DROP.format(0))
    game.do("move G1 to 128 90")
    assert lying(game) == {"DG1": (128, 92.7)}
    play(game, "override place DG1 at 120 90 | next")
    refused(game, "retrieve G1", "DG1, is 8 cm off")
    refused(game, "capture G2 mortar", "not a mortar")
    play(game, "move G1 to 122 90 | retrieve G1 | fire G1")
    assert lying(game) == {}


def test_a_gun_that_the_enemy_has_taken_cannot_be_retrieved():
    game = desk(stand("G1", "mortar"), stand("A1", "mortar", (130, 95)), script=DROP.format(0))
    game.do("capture A1 mortar")
    refused(game, "retrieve G1", "reached no dropped mortar")
    assert "G1 fires" in play(game, "override retrieve G1 | fire G1")


def test_a_stand_forced_back_while_pinned_leaves_one_canister():
    enemies = stand("A1", at=(128, 90)), stand("A2", at=(132, 90))
    game = desk(stand("G1"), *enemies, script=DROP.format(2))
    play(game, "force G1 back | move G1 to 130 80 | override stores 1")
    assert lying(game) == {"CN1": (130, 90)}
    game.do("capture A1 small-arms")
    refused(game, "capture A2 small-arms", "reached no canister")
    game.do("pin G1 0")
    refused(game, "rearm G1", "in the turn in which it lost")
    play(game, "next | rearm G1")
    assert state(game).stores == 0


def test_a_canister_is_taken_in_passing():
    game = desk(stand("A1", at=(120, 90)), script="canister small-arms at 125 90 | next")
    refused(game, "capture A1 small-arms", "5 cm off")
    play(game, "move A1 to 131 90 | capture A1 small-arms")
    assert state(game).stands["A1"].captured == ("small-arms",)


def test_a_close_assault_leaves_weapons_for_the_winner_that_turn():
    game = desk(
        *(stand("A1", "mortar", (120, 90)), stand("G1", "mortar", (122, 90))),
        *(stand("G2", at=(124, 90)), stand("G3", at=(60, 110))),
        script="next | next | eliminate G1, G3",
    )
    assert list(lying(game)) == ["CN1", "DG1"]
    refused(game, "capture G2 small-arms", "reached no canister")
    play(game, "capture A1 mortar | next")
    assert lying(game) == {}


@pytest.mark.parametrize(("helper", "turns"), [("infantry", 4), ("engineer", 2)])
def test_an_engineer_halves_the_digging(helper, turns):
    game = desk(stand("A1", at=(120, 90)), stand("A2", helper, (122, 90)), script="next")
    game.do("dig A1 emplacement", "allies")
    finished = ["has finished" in play(game, "next | next") for _ in range(turns)]
    assert finished == [False] * (turns - 1) + [True]
    refused(game, "dig A1 emplacement", "already has an emplacement")


def test_digging_waits_for_a_pin_and_is_taken_over_when_the_digger_leaves():
    game = desk(stand("A1", at=(120, 90)), stand("A2", "tank", (100, 110)), script="next")
    refused(game, "dig A2 entrenchment", "is a vehicle")
    play(game, "dig A1 entrenchment | next | next | pin A1 1 | next | next")
    assert "left unfinished" in play(game, "move A1 to 126 90 | next | next")
    assert "FW1: 5 turns" in play(game, "move A1 to 120 90 | dig A1 entrenchment")


def test_bofors_pits_are_entrenchments_and_the_referee_adds_and_removes_works():
    game = desk(stand("A1", "bofors", (120, 90)), script="move A1 to 125 90 | next")
    [pit] = state(game).works.values()
    assert (pit.kind, pit.at, pit.left) == ("entrenchment", (125, 90), 0)
    play(
        game, "override work weapon-pit at 9 99 | override remove FW1 | override place FW2 at 8 99"
    )
    assert [work.at for work in state(game).works.values()] == [(8, 99)]
