"""T19, T23 and the stand-in's retreat: what binds the sides, and staff's last word."""

import pytest

from tests.helpers import journal_of, play, tunis, unit
from tests.systems.tunis.worked import boxes, refused
from tunisgui.campaign import host_of
from tunisgui.presentation.drag import Grab

FORWARDS = "withdraw allies from Djebel Abiod to Djefna"
EVENING = "weather 1 | move | end battles"


def stalemate(**settings):
    units = unit("A1", "Tabarka"), unit("X1", "Djebel Abiod")
    script = "weather 1 | order A1 to Djebel Abiod | move | result Djebel Abiod continues"
    return tunis(*units, script=script, **settings)


def held(game, side):
    return [exit.box for exit in game.view(side).battles["Djebel Abiod"].exits[side] if exit.held]


def lit(game, side, *counters):
    return set(host_of(game).system.presenter.reach(game.view(side), Grab(counters)))


def offered(game, side, partial):
    return {option.label for option in host_of(game).system.options(game.view(side), partial)}


@pytest.mark.parametrize("visibility", ["open", "hidden"])
def test_a_side_cannot_withdraw_through_the_enemy(visibility):
    game = stalemate(visibility=visibility)
    assert (held(game, "allies"), held(game, "axis")) == (["Tabarka"], ["Beja", "Djefna"])
    refused(game, FORWARDS, "does not hold the exit.*Go to Tabarka.*T19", "allies")
    game.do("withdraw allies from Djebel Abiod to Tabarka", "allies")
    game.do("end battles")
    assert boxes(game)["A1"] == "Tabarka"


def test_staff_may_send_it_by_any_exit_and_are_warned():
    game = stalemate()
    assert "do not hold that exit" in game.do(FORWARDS)
    game.do("end battles")
    assert boxes(game)["A1"] == "Djefna"


def test_a_grant_replaces_the_last_and_holds_for_the_day():
    game = stalemate()
    refused(game, "exits allies at Djebel Abiod Djefna", "Only staff", "allies")
    refused(game, "exits allies at Djebel Abiod Tunis", "No road joins")
    game.do("exits allies at Djebel Abiod Djefna, Beja")
    assert held(game, "allies") == ["Djefna", "Beja"]
    game.do(FORWARDS, "allies")
    assert "cancelled" in game.do("exits allies at Djebel Abiod Beja")
    assert "Beja" not in game.log("axis")[-1]
    game.do("exits allies at Djebel Abiod none")
    refused(game, "withdraw allies from Djebel Abiod to Tabarka", "Stay, or ask", "allies")
    game.do("exits allies at Djebel Abiod as proposed")
    assert held(game, "allies") == ["Tabarka"]
    play(game, "exits allies at Djebel Abiod Beja | end day | weather 1 | move")
    assert held(game, "allies") == ["Tabarka"]


def test_drags_and_completion_offer_a_side_only_its_exits():
    game = stalemate()
    assert lit(game, "allies", "A1") == {"Djebel Abiod", "Tabarka"}
    assert lit(game, "staff", "A1") == {"Djebel Abiod", "Tabarka", "Beja", "Djefna"}
    [only] = offered(game, "allies", "withdraw allies from Djebel Abiod to ")
    assert "Tabarka" in only


def split(*sizes, stands=18, script=EVENING):
    game = tunis(unit("A1", "Bone", stands={"rifle": stands}), unit("X1", "Tunis"), script=script)
    for size in sizes:
        game.do(f"split A1 {size} rifle", "allies")
    return game


def test_a_part_marches_with_its_parent_unless_it_is_sent_its_own_way():
    game = split(1, 3)
    refused(game, "detach A1b", "only after the day's draw.*T23", "allies")
    game.do("end day")
    refused(game, "detach A1b", "only after the day's draw", "allies")
    play(game, "draw | weather 1")
    refused(game, "order A1a to Tabarka", "3 stands in each part, and A1a has 1", "allies")
    assert not lit(game, "allies", "A1a")
    assert lit(game, "allies", "A1b") == lit(game, "allies", "A1", "A1a") != set()
    game.do("order A1 to Tabarka", "allies")
    game.do("order A1b to Duzerville", "allies")
    game.do("move")
    assert boxes(game) == {"A1": "Tabarka", "A1a": "Tabarka", "A1b": "Duzerville", "X1": "Tunis"}


ROSTER = " | ".join(f"join {s} commander {s}{n}" for s in ("allies", "axis") for n in "123")


@pytest.mark.parametrize("hall", ["players 3", ROSTER])
def test_splitting_never_cuts_the_draw_and_a_part_takes_a_commander_who_is_left(hall):
    units = unit("A1", "Bone", stands={"rifle": 18}), unit("X1", "Tunis"), unit("A2"), unit("X2")
    game = tunis(*units, script=f"{hall} | {EVENING}")
    for _ in range(4):
        game.do("split A1 3 rifle", "allies")
    assert "1 Allied unit and 1 Axis unit" in play(game, "end day | draw")
    game.do("detach A1a", "allies")
    refused(game, "detach A1b", "No commander is free", "allies")


def test_an_attached_part_is_not_given_a_commander():
    game = split(3, script=f"{ROSTER} | {EVENING}")
    assert game.view().hall.players.keys() == {"A1", "X1"}
    refused(game, "assign A1a to allies2", "led by the commander of A1.*T23")


def test_the_parent_keeps_three_stands_too():
    refused(split(4, stands=6, script="draw"), "detach A1a", "A1 has 2", "allies")


def test_without_a_count_of_commanders_three_parts_go_their_own_way():
    game = split(3, 3, 3, 3, script="draw")
    game.do("detach A1a A1b A1c", "allies")
    refused(game, "detach A1d", "at most 3 parts", "allies")
    game.do("merge A1a into A1b", "allies")
    game.do("detach A1d", "allies")


def test_a_single_stand_may_be_cross_attached_but_not_detached_again():
    game = tunis(unit("A1", "Bone"), unit("A2", "Bone", size="regiment"), script="draw")
    for line in ("split A1 1 rifle", "attach A1a to A2"):
        game.do(line, "allies")
    refused(game, "detach A1a", "A1a has 1", "allies")
    assert "On staff's word" in game.do("detach A1a")


def test_staff_split_off_whatever_they_like():
    game = split()
    play(game, "split A1 1 rifle | end day | weather 1")
    game.do("order A1a to Tabarka", "allies")


def test_parts_stay_together_when_their_parent_is_lost_or_absorbed():
    game = split(1, 1, 1)
    game.do("destroyed A1")
    assert game.view().units["A1a"].command == ("A1a", "A1b", "A1c")
    game = split(3, stands=9)
    for line in ("split A1a 2 rifle", "split A1b 1 rifle", "merge A1a into A1c"):
        game.do(line, "allies")
    assert set(game.view().units["A1"].command) == {"A1", "A1b", "A1c"}


def beaten_at(box, start, control):
    """Where the stand-in sends X1 when A1 beats it."""
    game = tunis(unit("A1", start, stands={"rifle": 30}), unit("X1", box, stands={"rifle": 20}))
    play(game, f"weather 1 | order A1 to {box} | move")
    for name, side in control.items():
        game.do(f"override control {name} {side}")
    game.do(f"settle {box} 1")
    return journal_of(game).state.battles[box].result.retreat


@pytest.mark.parametrize(
    ("control", "retreat"),
    [
        ({"Tabarka": "axis"}, "Tabarka"),  # its own ground, though it lies forward
        ({"Tabarka": "allies"}, "Beja"),
        ({"Tabarka": "allies", "Beja": "allies"}, "Beja"),  # sideways, for want of better
    ],
)
def test_the_stand_ins_loser_falls_back(control, retreat):
    assert beaten_at("Djebel Abiod", "Djefna", control) == retreat


def test_it_surrenders_rather_than_retreat_into_the_enemys_rear():
    assert beaten_at("Djefna", "Mateur", {"Djebel Abiod": "allies"}) is None
    assert beaten_at("Djefna", "Mateur", {"Djebel Abiod": "axis"}) == "Djebel Abiod"
    assert beaten_at("Thelepte", "Kasserine", {}) is None
