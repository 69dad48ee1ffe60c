"""Worked cases for air power, destroyers, supply, partisans and the small rolls."""

import pytest

from tests.helpers import play
from tests.systems.crete.desk import desk, refused, stand, state
from tunisgui.systems.crete.rules.sea import missions_left
from tunisgui.systems.crete.rules.supply import why_out

HIDE = "hide H1 at 67 42 | hide H2 at 84 80 | hide H3 at 210 40 | hide H4 at 122 38"


def test_c5_each_zone_halves_movement_again():
    game = desk(stand("A1", at=(120, 90)), stand("A2", at=(109.9, 90)), script="next")
    report = game.do("fly F1 interdiction at 120 90", "axis")
    assert "A1 may move 6 cm" in report and "A2" not in report
    assert "A1 may move 3 cm" in game.do("fly F2 interdiction at 128 96")
    refused(game, "regroup A1", "cannot regroup")
    assert "free to regroup" in game.do("regroup A2")
    assert "of 6 cm" in game.do("move A2 to 112 90")
    refused(game, "dismiss F1", "safe from ground fire")
    play(game, "next")
    refused(game, "fly F1 interdiction at 50 50", "Command Phase")
    play(game, "next")
    refused(game, "move A1 to 124 90", "farther than")


def test_c5_a_road_zone_is_forty_centimetres_long():
    on_road = [stand(f"A{n}", at=(x, 38)) for n, x in enumerate((91, 129, 131), 1)]
    game = desk(*on_road, stand("A4", at=(112, 42)), script="next")
    refused(game, "fly F1 interdiction along 120 90", "not on a road")
    report = game.do("fly F1 interdiction along 110 38")
    assert [f"A{n} may" in report for n in (1, 2, 3, 4)] == [True, True, False, False]


def test_c5_cover_close_contact_and_falling_back_are_spared():
    game = desk(
        *(stand("A1", at=(138, 98)), stand("A2", at=(130, 88)), stand("A3", at=(140, 87))),
        stand("G1", at=(125, 88)),
        script="next | fly F1 interdiction at 135 92 | next",
    )
    assert "keeps within the olive grove" in game.do("move A1 to 140 97")
    refused(game, "move A1 to 138 88", "It has 6 cm")
    game.do("move G1 to 116 88")
    assert "began within 5 cm of G1" in game.do("move A2 to 130 80")
    game.do("force A3 back")
    assert "it is falling back" in game.do("move A3 to 150 87")


def test_c5_who_may_fly_what_and_when():
    game = desk(start="19:30", script="next | fly F1 interdiction at 120 90")
    refused(game, "fly O1 interdiction at 50 50", "Only fighters")
    refused(game, "fly F2 direct at 50 50", "Only Stukas")
    refused(game, "fly F1 general at 50 50", "Only the Germans", "allies")
    play(game, "next | next | override add allies infantry at 120 90 | regroup N1")
    refused(game, "fly F2 general at 50 50", "at night")
    game.do("wait until day 2 05:00")
    refused(game, "regroup N1", "interdiction of F1")
    assert desk(start="22:00", night_flying=True, script="next").do("fly F2 general at 50 50")


def test_c5_a_stuka_loiters_an_hour_and_returns_on_three():
    game = desk(script="next | fly S1 direct at 50 50 | next | next")
    refused(game, "fly S1 interdiction at 50 50", "loiters in direct support until 09:00")
    assert "S1 can loiter no longer" in play(game, "next | next")
    assert "stays away" in game.do("stukas rolling 4")
    refused(game, "stukas rolling 1", "had their roll")
    refused(game, "fly S1 direct at 50 50", "out of play")
    play(game, "next | next | stukas rolling 3 | fly S1 direct at 50 50")


def test_c5_spotters_call_stukas_and_firing_guns_are_seen():
    game = desk(
        *(stand("A1", "gun", (138, 98)), stand("A2", at=(200, 100))),
        *(stand("G1", "company-hq", (10, 90)), stand("G2", at=(10, 95))),
        script="next | fly S1 direct at 9 9 | fly O1 general at 130 90 | next",
    )
    refused(game, "call S1 on A1 by O1", "olive grove")
    refused(game, "call S1 on A2 by O1", "more than 30 cm")
    refused(game, "call S1 on A2 by G2", "command stand or a spotter")
    assert "seen firing by O1" in game.do("fire A1")
    play(game, "call S1 on A1 by O1 | call S1 on A2 by G1")
    assert state(game).aircraft["S1"].at == (200, 100)


@pytest.mark.parametrize(
    ("dice", "ships", "hour", "turns"), [("5 1", 1, "1 21:00", 6), ("6 4", 2, "2 00:00", 1)]
)
def test_c6_destroyers_fire_a_mission_a_ship_until_midnight(dice, ships, hour, turns):
    game = desk(start="20:00", script=f"next | destroyers rolling {dice} | next")
    refused(game, "destroyers", "already been sent")
    refused(game, "bombard Maleme airfield", "No destroyer")
    assert state(game, "axis").raid is None
    game.do("wait until day 2 03:00")
    assert f"Day {hour}" in game.log("axis")[-1].split("Off the coast")[0].splitlines()[-1]
    for _ in range(turns):
        game.do("next")
        refused(game, "bombard Canea battery", "only at Maleme airfield or Tavronitis bridge")
        for _ in range(ships):
            assert "unspotted" in game.do("bombard Tavronitis bridge", "allies")
        refused(game, "bombard Maleme airfield", "one mission")
        assert missions_left(state(game, "allies")) == 0
        report = game.do("next")
    assert "have gone" in report


def test_c6_destroyers_are_sent_for_by_eight():
    refused(desk(start="20:30", script="next"), "destroyers", "too late")


@pytest.mark.parametrize(("reopened", "supplied"), [("03:00", True), ("03:30", False)])
def test_c7_the_road_needs_four_hours_of_the_night_in_all(reopened, supplied):
    game = desk(stand("A1", at=(130, 90)), start="19:00", script="next")
    play(game, f"wait until day 1 22:00 | road cut | wait until day 2 {reopened} | road open")
    assert ("is in supply" in game.do("wait until day 2 05:00")) == supplied
    assert bool(why_out(state(game), state(game).stands["A1"])) != supplied


def test_c7_supply_runs_down_the_chain_of_hqs():
    game = desk(
        stand("A1", "battalion-hq", (130, 90)),
        stand("A2", "mortar", (130, 95), hq="A1"),
        stand("A3", "company-hq", (120, 90), hq="A1"),
        stand("A4", at=(120, 95), hq="A3"),
        script="next | fire A2 rolling 10",
    )

    def out_after(script):
        play(game, script)
        return [s.id for s in state(game).on_table() if why_out(state(game), s)]

    assert out_after("path A3 cut | wait until day 2 05:00") == ["A3", "A4"]
    assert out_after("override path A1 off") == ["A1", "A2", "A3", "A4"]
    refused(game, "rearm A2", "path of A1 was not open long enough")
    refused(game, "path A4 cut", "no path of its own")
    assert out_after("override path A1 on | override path A3 on") == []
    play(game, "rearm A2 | eliminate A3")
    assert why_out(state(game), state(game).stands["A4"]) == "its HQ, A3, is lost"


def test_c8_partisans_hide_until_they_attack_and_are_made_up_to_four():
    game = desk()
    refused(game, "hide H1 at 130 90", "town or a monastery", "allies")
    play(game, f"{HIDE} | next")
    refused(game, "hide H1 at 82 39", "stays where it is")
    assert "no more come" in game.do("partisans rolling 2")
    refused(game, "partisans", "had their roll")
    game.do("next")
    refused(game, "reveal H3 rolling 10 10", "Only staff type", "allies")
    assert "CP1 rolls 9 and 3: regular, morale 7" in game.do("reveal H3 rolling 9 3")
    assert state(game, "axis").stands["CP1"].at == (210, 40)
    assert "made up" not in game.do("next")
    assert "one more stand, H3" in game.do("partisans rolling 1")
    play(game, "hide H3 at 82 39 | next | reveal H1 | eliminate CP1, CP2")
    assert "made up to 4: hide H1." in game.do("next")


def test_c9_a_bofors_crew_has_one_check_a_turn():
    game = desk(stand("A1", "bofors", (130, 90), morale=5), script="next | next")
    game.do("bofors A1 rolling 6")
    refused(game, "fire A1", "only in close assault")
    refused(game, "bofors A1 rolling 1", "one check")
    assert "A1 fires" in play(game, "next | bofors A1 rolling 5 | fire A1")


def test_c9_a_ten_empties_a_commonwealth_machine_gun():
    guns = stand("A1", "machine-gun", (130, 90)), stand("G1", "machine-gun", (9, 90))
    game = desk(*guns, script="next | fire A1 rolling 9 9 1")
    assert "out of ammunition, and loses 1 shot" in game.do("fire A1 rolling 4 10 2")
    refused(game, "fire A1", "out of ammunition")
    refused(game, "fire G1 rolling 10", "needs 0 dice")
    refused(game, "capture A1 mortar", "can use small arms and a machine gun, not a mortar")
    play(game, "canister small-arms at 131 90 | canister machine-gun at 131 90")
    assert "fire again" not in game.do("capture A1 small-arms")
    assert "fire again" in game.do("capture A1 machine-gun")


def test_c9_a_matilda_rolls_in_each_phase():
    game = desk(stand("A1", "matilda", (130, 90)), script="next")
    refused(game, "move A1 to 131 90", "needs its breakdown roll")
    for die, result in ((7, "no new fault"), (8, "stalls"), (9, "jams"), (10, "breaks down")):
        assert result in game.do(f"matilda A1 rolling {die}")
    refused(game, "move A1 to 132 90", "broken down")


def test_c9_a_stalled_matilda_waits_for_its_next_roll_and_a_jammed_one_never_fires():
    game = desk(stand("A1", "matilda", (130, 90)), script="next | next")
    refused(game, "fire A1", "needs its breakdown roll")
    game.do("matilda A1 rolling 8")
    refused(game, "move A1 to 131 90", "has stalled")
    refused(game, "fire A1", "has stalled")
    play(game, "matilda A1 rolling 7 | move A1 to 131 90 | move A1 to 131 91")
    refused(game, "fire A1", "roll in each phase that it fires")
    play(game, "matilda A1 rolling 7 | fire A1")
    refused(game, "fire A1", "roll in each phase that it fires")
    refused(game, "move A1 to 132 90", "roll in each phase that it moves")
    play(game, "matilda A1 rolling 8 | next")
    assert state(game).stands["A1"].marks == ()
    play(game, "matilda A1 rolling 9 | move A1 to 132 90 | matilda A1 rolling 1")
    refused(game, "fire A1", "jammed turret")


def test_c9_the_first_hit_is_the_targets_and_the_rest_fall_at_random():
    game = desk(*(stand(f"A{n}", at=(130, 90 + n)) for n in (1, 2, 3)), script="next")
    game.do("hits 4 on A2, A1, A3 rolling 3 1 3")
    assert [s.hits for s in state(game).on_table()] == [0, 2, 2]
    refused(game, "hits 2 on A2, A1 rolling 3", "is a D2")
