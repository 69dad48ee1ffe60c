"""A worked case for each of the 21 house rules, and the three of the combined game."""

import pytest

from tests.helpers import play
from tests.systems.kasserine.cases import (
    card,
    counter,
    on_map,
    on_plain,
    painted,
    refused,
    state,
    unit,
)
from tunisgui import Campaign, CommandError, FileError

TO_COMBAT = "weather 1|next|attack owed|next"
PASS = "next|next"
WET = "override weather heavy-rain"


def intercepted(**settings):
    script = "weather 1|interdict 0101 with L1|intercept L1 with U1 6|" + PASS
    return on_plain(script=script, settings=settings)


def test_hr1_an_interceptor_flies_again_in_its_own_sides_next_turn():
    game = intercepted()
    assert "ready again in the Allied half of turn 1. (HR1)" in "\n".join(game.log())
    assert "U1 interdicts" in game.do("interdict 0505 with U1")


def test_hr1_as_printed_it_waits_for_the_next_enemy_turn():
    game = intercepted(interceptors="as-printed")
    assert "Axis half of turn 2" in refused(game, "interdict 0505 with U1", "HR1")
    play(game, PASS + "|weather 1|interdict 0101 with L1")
    assert "L1 turns back" in game.do("intercept L1 with U1 1")


def test_hr2_allied_air_reinforcements_fly_in_the_axis_half_of_their_turn():
    game = on_plain(script="weather 1|interdict 0101 with L1")
    refused(game, "intercept L1 with U2", "HR2")
    assert "(HR2)" in play(game, f"{PASS}|{PASS}|weather 1|interdict 0101 with L1")
    with pytest.raises(CommandError, match="Only staff type"):
        game.do("intercept L1 with U2 3", "allies")
    assert "(HR2)" in game.do("intercept L1 with U2 3")
    assert state(game).air["L1"].over is None


def test_hr3_attackers_advance_one_less_than_the_result_however_far_the_enemy_went():
    game = on_plain(unit("G1", "0605"), unit("A1", "0606", movement=1), script=TO_COMBAT)
    assert "retreats 1 hex" in play(game, "result 1 DR3|retreat A1 to 0607")
    refused(game, "advance G1 to 0508", "HR3")
    assert "0605, 0606, 0507" in game.do("advance G1 to 0507")


def test_hr3_defenders_advance_on_an_ar_result():
    game = on_plain(unit("G1", "0605"), unit("A1", "0606"), script=TO_COMBAT)
    play(game, "result 1 AR2|retreat G1 to 0603")
    refused(game, "advance A1 to 0604", "HR3")
    game.do("advance A1 to 0605", "allies")
    assert counter(game, "A1").hex == "0605"


def test_hr3_a_result_of_one_allows_no_advance():
    game = on_plain(unit("G1", "0605"), unit("A1", "0606"), script=TO_COMBAT)
    play(game, "result 1 DR1|retreat A1 to 0607")
    refused(game, "advance G1 to 0606", "HR3")


@pytest.mark.parametrize(
    ("result", "steps", "winner", "cell", "too_far"),
    [
        ("DL1", (2, 1), "G1", "0606", "0607"),
        ("EX", (2, 1), "G1", "0606", "0607"),
        ("EX", (1, 2), "A1", "0605", "0604"),
    ],
)
def test_hr3_a_side_destroyed_by_step_losses_gives_up_its_hex(result, steps, winner, cell, too_far):
    units = unit("G1", "0605", steps=steps[0]), unit("A1", "0606", steps=steps[1])
    game = on_plain(*units, script=TO_COMBAT)
    assert "counts as a 2" in game.do(f"result 1 {result}")
    refused(game, f"advance {winner} to {too_far}", "HR3")
    play(game, f"advance {winner} to {cell}|next")
    assert counter(game, winner).hex == cell


@pytest.mark.parametrize(
    ("result", "counts_as"), [("EX", 2), ("NE", 2), ("DL1+DR1", 2), ("DL1", 1)]
)
def test_hr3_other_step_losses_give_no_advance(result, counts_as):
    units = unit("G1", "0605", steps=1), unit("A1", "0606", steps=1)
    game = on_plain(*units, stand_in={"last_step_counts_as": counts_as}, script=TO_COMBAT)
    game.do(f"result 1 {result}")
    assert state(game).aftermath is None


def test_hr4_a_friend_does_not_negate_a_zone_for_supply():
    units = unit("G1", "0305"), unit("G2", "0705"), unit("A1", "0704")
    game = on_plain(*units, stand_in={"supply_range": 1})
    assert "G1" in game.view().unsupplied and "G2" not in game.view().unsupplied
    assert card(game, "G1")["Supply"].endswith("(HR4)")
    game.do("override remove A1")
    assert not game.view().unsupplied


def test_hr5_french_cavalry_stops_a_german_zone_to_zone_move():
    game = on_plain(unit("G1", "0602"), unit("F1", "0603", "cavalry"))
    assert "F1 is cavalry" in refused(game, "move G1 to 0703 via 0703", "HR5")
    game = on_plain(unit("G1", "0602"), unit("F1", "0603"))
    game.do("move G1 to 0703 via 0703")
    assert counter(game, "G1").path == ("0602", "0703")
    with pytest.raises(FileError, match="HR5"):
        on_plain(stand_in={"infantry_types": ["cavalry"]})


def test_hr6_a_blown_bridge_costs_two_and_the_road_beside_it_a_half():
    game = on_map(unit("G1", "1511", movement=2), unit("G2", "1511"))
    assert "2 + ½ = 2½" in refused(game, "move G1 to 1310", "HR6")
    assert "1410: 2 blown bridge (HR6); 1310: ½ road" in game.do("move G2 to 1310")
    game.do("override bridge 1410 standing")
    assert "½ + ½ = 1 MP" in game.do("move G1 to 1310")


def test_hr7_no_advance_into_a_hex_that_costs_more_than_the_allowance():
    units = unit("I1", "0602", movement=3), unit("G1", "0602"), unit("A1", "0603")
    game = on_plain(*units, terrain=painted(m=["0603"]), script=TO_COMBAT)
    assert "I1 cannot advance: 0603 costs more than its allowance. (HR7)" in game.do("result 1 DE")
    assert "spend 4 MP" in refused(game, "advance I1 to 0603", "HR7")
    game.do("advance G1 to 0603")


def test_hr7_the_hexes_of_an_advance_add_up():
    units = unit("I1", "0602", movement=3), unit("A1", "0603")
    game = on_plain(*units, terrain=painted(h=["0603", "0604"]), script=TO_COMBAT + "|result 1 DE")
    refused(game, "advance I1 to 0604", "HR7")
    game.do("advance I1 to 0504")


def test_hr8_a_unit_that_retreats_off_the_map_is_eliminated():
    game = on_plain(unit("G1", "0502"), unit("A1", "0501"), script=TO_COMBAT)
    assert "only retreat is off the map. (HR8)" in game.do("result 1 DR1")
    assert counter(game, "A1").status == "eliminated"
    game = on_plain(unit("G1", "0503"), unit("A1", "0502"), script=TO_COMBAT + "|result 1 DR2")
    assert "(HR8)" in game.do("retreat A1 off")
    game = on_plain(unit("G1", "0605"), unit("A1", "0606"), script=TO_COMBAT + "|result 1 DR2")
    refused(game, "retreat A1 off", "K2")


def test_hr9_a_reinforcement_pays_for_its_first_hex():
    game = on_plain(unit("G1", movement=2))
    refused(game, "enter G1 at 1205 to 0805", "HR9")
    assert "1205: ½ to enter by road (HR9)" in game.do("enter G1 at 1205 to 0905")
    assert counter(game, "G1").spent == 2


def test_hr10_halved_allowances_keep_their_fractions():
    game = on_plain(unit("G1", "0905", movement=5), stand_in={"first_turn_nations": ["german"]})
    assert card(game, "G1")["Movement"].startswith("2½ MP")
    refused(game, "move G1 to 0305", "K2")
    assert "(HR10)" in game.do("move G1 to 0405")


def test_hr10_halved_factors_keep_their_fractions():
    units = unit("G1", "0602", attack=3), unit("G2", "0602", attack=3)
    game = on_plain(*units, unit("A1", "0603", defence=3), terrain=painted(h=["0603"]))
    assert "3 to 3, on 1:1" in play(game, "next|attack owed")
    game.do("cancel 1")
    assert "1½ to 3, on 1:2, fractions kept (HR10)" in game.do("attack 0603 with G1")


@pytest.mark.parametrize(
    ("wadi", "strength"), [(["0601", "0501"], 6.5), (["0601", "0602", "0603"], 9)]
)
def test_hr11_artillery_firing_out_of_a_wadi_is_halved(wadi, strength):
    units = unit("G1", "0604"), unit("G2", "0601", "artillery", attack=5, range=3)
    game = on_plain(*units, unit("A1", "0603"), wadi=[{"path": wadi}])
    report = play(game, "next|attack 0603 with G1, G2")
    assert ("6½ to 4" if strength == 6.5 else "9 to 4") in report
    assert ("(HR11)" in report) == (strength == 6.5)


def test_hr12_engaged_artillery_supports_only_its_own_fight():
    ours = unit("G1", "0602"), unit("G2", "0902"), unit("G3", "0801", "artillery", range=3)
    game = on_plain(*ours, unit("A1", "0603"), unit("A2", "0903"))
    play(game, "next|attack owed|support 1 with G3|next|result 1 ENG|result 2 NE|next")
    play(game, "next|attack owed|next|result 1 NE|result 2 NE|next|weather 1|next|attack owed")
    assert "engaged with A1" in refused(game, "support 2 with G3", "HR12")
    assert "G1 and G3 against A1" in game.do("support 1 with G3")


def test_hr12_a_gun_that_is_not_engaged_may_change_its_target():
    ours = unit("G1", "0602"), unit("G2", "0902"), unit("G3", "0801", "artillery", range=3)
    game = on_plain(*ours, unit("A1", "0603"), unit("A2", "0903"))
    play(game, "next|attack owed|support 1 with G3")
    report = game.do("attack 0903 with G3")
    assert "G1 against A1" in report and "G2 and G3 against A2" in report
    game.do("support 1 with G3")
    assert [attack.attackers for attack in state(game).attacks] == [("G1", "G3"), ("G2",)]


def test_hr13_a_reinforced_attacker_ignores_the_part_of_a_stack_not_engaged_with_it():
    stack = unit("G1", "0605"), unit("G2", "0605")
    game = on_plain(*stack, unit("A1", "0604"), unit("A2", "0606"), unit("A3", "0602"))
    play(game, "next|attack 0604 with G1|attack 0606 with G2|next|result 1 ENG|result 2 ENG|next")
    play(game, "move A3 to 0604|next")
    assert "ignores G2, with which it is not engaged (HR13)" in game.do("attack 0605 with A1, A3")
    play(game, "attack owed|next")
    fights = [(attack.attackers, attack.defenders) for attack in state(game).attacks]
    assert fights == [(("A1", "A3"), ("G1",)), (("A2",), ("G2",))]


def test_hr13_the_ignored_unit_must_still_be_attacked_by_its_own_foe():
    stack = unit("A1", "0605"), unit("A2", "0605")
    game = on_plain(*stack, unit("G1", "0604"), unit("G2", "0606"), unit("A3", "0607"))
    play(game, "override engage A1 with G1|override engage A2 with G2|next")
    play(game, "attack 0605 with G1|attack 0607 with G2")
    assert "0605 must be attacked" in refused(game, "next", "K2")
    assert "G2 against A3 and A2" in game.do("attack owed")


def test_hr14_all_of_10_pz_enters_by_one_road_hex():
    game = on_map(unit("G1", formation="10 PZ"), unit("G2", formation="10 pz"), unit("G3"))
    assert "(HR14)" in game.do("enter G1 at 2002")
    refused(game, "enter G2 at 2009", "HR14")
    play(game, "enter G3 at 2009|enter G2 at 2002")


def test_hr15_italian_engineers_destroy_a_bridge_over_two_turns():
    game = on_map(unit("I1", "1604", "engineer", movement=3))
    assert "spends 3 MP" in game.do("blow I1")
    refused(game, "blow I1", "HR15")
    refused(game, "move I1 to 1704", "K2")
    play(game, f"{PASS}|{PASS}|weather 1")
    assert "1604" not in state(game).blown
    assert "spends 1 MP to finish destroying the bridge at 1604, and has 2 left" in game.do(
        "blow I1"
    )
    assert "1604" in state(game).blown
    game.do("move I1 to 2002")


def test_hr15_they_start_on_the_bridge_and_work_in_consecutive_turns():
    game = on_map(unit("I1", "1704", "engineer", movement=3), script="weather 1|move I1 to 1604")
    refused(game, "blow I1", "HR15")
    next_turn = f"{PASS}|{PASS}|weather 1"
    assert "lapses" in play(game, f"{next_turn}|blow I1|{next_turn}|{next_turn}")
    assert "spends 3 MP" in game.do("blow I1")


def test_hr16_reinforcements_enter_by_road_at_road_rates():
    game = on_plain(unit("G1"), terrain=painted(m=["1205"]))
    refused(game, "enter G1 at 1204", "HR16")
    refused(game, "enter G1 at 0105", "HR16")
    refused(game, "move G1 to 1205", "HR16")
    game.do("enter G1 at 1205")
    assert counter(game, "G1").spent == 0.5
    with pytest.raises(FileError, match="HR16"):
        on_plain(entry=[{"at": "1201", "side": "axis"}])


@pytest.mark.parametrize("weather", ["rain", "heavy-rain"])
def test_hr17_rain_does_not_stop_last_turns_allied_interdiction(weather):
    game = on_plain(unit("G1", "0905"), script=f"weather 1|{PASS}|interdict 0805 with U1|{PASS}")
    assert "(HR17)" in game.do(f"override weather {weather}")
    assert "½ road + 2 interdiction, begun before the rain (HR17)" in game.do("move G1 to 0805")
    play(game, PASS)
    assert "grounded" in refused(game, "interdict 0705 with U1", "K1")
    assert state(game).air["U1"].over is None


def test_hr18_a_supply_line_pays_nothing_more_to_end_in_a_zone():
    game = on_plain(unit("G1", "0903"), unit("A1", "0902"), stand_in={"supply_range": 2})
    assert "G1" not in game.view().unsupplied
    assert "2 of 2 MP" in card(game, "G1")["Supply"] and "(HR18)" in card(game, "G1")["Supply"]


@pytest.mark.parametrize(
    ("start", "wadi", "cost"),
    [("1512", "1412", 2), ("1509", "1409", 3), ("1704", "1604", 0.5), ("1511", "1410", 3)],
    ids=["dirt road bridge", "unbridged", "road bridge", "blown bridge"],
)
def test_hr19_wadis_in_heavy_rain(start, wadi, cost):
    game = on_map(unit("G1", start), script=WET)
    assert "(HR19)" in game.do(f"move G1 to {wadi}")
    assert counter(game, "G1").spent == cost


@pytest.mark.parametrize(("kind", "cost"), [("mountaineer", 2), ("ranger", 2), ("infantry", 8)])
def test_hr20_mountaineers_and_rangers_pay_one_in_heavy_rain(kind, cost):
    wadi = [{"path": ["0603", "0703"]}]
    climber = unit("G1", "0601", kind, movement=9)
    game = on_plain(climber, terrain=painted(m=["0602"]), wadi=wadi, script=WET)
    assert ("(HR20)" in game.do("move G1 to 0603 via 0602")) == (cost == 2)
    assert counter(game, "G1").spent == cost


@pytest.mark.parametrize(("bridge", "work"), [("1410", "rebuild"), ("1412", "blow")])
def test_hr21_engineers_out_of_supply_do_no_bridge_work(bridge, work):
    units = unit("G1", bridge, "engineer", movement=10), unit("A1", "1712"), unit("A2", "1809")
    game = on_map(*units, unit("A3", "1209"), unit("A4", "1011"), stand_in={"supply_range": 1})
    refused(game, f"{work} G1", "HR21")
    play(game, f"override remove A1, A2|{work} G1")
    assert (bridge in state(game).blown) == (work == "blow")


@pytest.mark.parametrize(("mode", "points"), [("single", 1), ("combined", 0)])
def test_cg1_the_allies_have_no_replacement_points(mode, points):
    script = f"override reduce A1|override turn 2|weather 1|{PASS}"
    game = on_plain(unit("A1", "0205"), script=script, settings={"game": mode})
    assert state(game).replacements == {"allies": points, "axis": 1}
    if points:
        game.do("replace A1")
        assert not counter(game, "A1").reduced and not state(game).replacements["allies"]
    else:
        refused(game, "replace A1", "CG1")


def test_cg2_first_turn_limits_bind_kasserine_units_with_exceptions():
    game = Campaign.new("kasserine-practice", 1, settings={"game": "combined"})
    game.do("weather 1")
    moves = {name: card(game, name)["Movement"] for name in ("G1", "A2", "A6", "I1", "G6")}
    assert [text.split()[0] for text in moves.values()] == ["6", "3", "6", "8", "6"]
    assert all("(CG2)" in moves[name] for name in ("G1", "A2", "A6", "I1"))


def test_cg2_units_from_the_north_map_stay_off_the_south_map():
    northerner = unit("G1", "1604", box="race-for-tunis")
    game = on_map(northerner, settings={"game": "combined"})
    refused(game, "move G1 to 1505", "CG2")
    play(game, f"{PASS}|{PASS}|weather 1|move G1 to 1505")
    on_map(northerner).do("move G1 to 1505")


def test_cg3_race_for_tunis_weather_takes_precedence():
    assert state(on_plain(script="weather 5")).weather == "clear"
    game = on_plain(script="", settings={"game": "combined"})
    assert "(CG3)" in game.do("weather 5")
    assert state(game).weather == "heavy-rain"
