"""A worked case for each numbered rule, on the map in `corridor`."""

import pytest

from tests.helpers import journal_of, play
from tests.systems.warbirds.corridor import QUIET_FRAME, ROAD, corridor, division, squad, state
from tunisgui import Campaign, CommandError

TO_MOVE = "next|ready allies|ready axis"


def refused(game, line, words, by="staff"):
    with pytest.raises(CommandError, match=words):
        game.do(line, by)


def to_attack(committed="A1", air="", declare=""):
    return f"{air}|next|commit {committed}|{declare}|ready allies|ready axis|next"


def modifiers(game):
    return dict(state(game).attacks[0].odds.modifiers)


def test_w1_supply_starts_at_the_events_seven_fields():
    locations = journal_of(Campaign.new("tunisian-wargame")).system.scenario.location
    assert {each.field: each.side for each in locations if each.supply} == {
        **dict.fromkeys(("F1", "F3", "F11"), "allies"),
        **dict.fromkeys(("F7", "F28", "F95", "F96"), "axis"),
    }


def test_w1_the_first_to_unload_takes_a_field_and_retaking_needs_it_closed():
    game = corridor(script="capture F5 for allies")
    refused(game, "capture F5 for axis", "first close it.*W1")
    refused(game, "close F6", "neutral.*W1")
    play(game, "close Upper|capture F5 for axis")
    assert (state(game).owners["F5"], state(game).closed) == ("axis", ())
    play(game, QUIET_FRAME)
    refused(game, "capture F6 for axis", "only in frame 1")


def test_w1_transports_stop_once_three_are_lost():
    lose = "transport lost allies at T+0"
    game = corridor(script=f"{lose}|{lose}|{lose}")
    refused(game, "drop on F6 for allies at T+90", "no transport.*W1")
    refused(game, "transport lost allies at T+90", "no transport")
    refused(game, lose, "no transport")
    refused(game, "drop on F6 for allies at T+45", "No launch")
    assert "Axis take F6" in game.do("drop on F6 for axis at T+90")
    play(game, QUIET_FRAME)
    refused(game, "transport lost axis at T+0", "only in frame 1")


def test_w2_three_divisions_a_side_start_and_three_come_after_frame_2():
    game, seen = Campaign.new("tunisian-wargame"), []
    for _ in range(3):
        seen.append([len(state(game).on_map(side)) for side in ("allies", "axis")])
        play(game, QUIET_FRAME)
    assert seen == [[3, 3], [3, 3], [6, 6]]


def test_w2_a_division_whose_square_is_taken_comes_on_beside_it():
    game = corridor(
        division("A1", "0202"), division("A2", "0202", after_frame=1), script=QUIET_FRAME
    )
    assert state(game).divisions["A2"].square == "0101"


def test_w2_friends_pass_through_but_never_share():
    game = corridor(division("A1", "0202", mp=2), division("A2", "0302"), script=TO_MOVE)
    refused(game, "move A1 to 0302", "one division.*W2")
    game.do("move A1 to 0402")
    assert state(game).divisions["A1"].path == ("0202", "0302", "0402")


def test_w3_the_allies_go_first_unless_rommel_is_declared_once():
    game = corridor(division("A1", "0202"), division("X1", "0802"), script=TO_MOVE)
    refused(game, "move X1 to 0702", "turn of the Allies.*W3")
    refused(game, "close F7", "belongs to the air results")
    play(game, "next|next|next|rommel|ready axis|ready allies|move X1 to 0702|next|move A1 to 0302")
    play(game, "next|next")
    refused(game, "rommel", "once a game.*frame 2")
    play(game, "ready allies|ready axis")
    assert (state(game).frame, state(game).side) == (3, "allies")


def test_w3_the_frame_clock_and_a_pilots_lives():
    game = corridor(squads=[squad("S1", "F1", pilots=5)])
    [sitting] = journal_of(game).system.presenter.sittings(game.view())
    assert [cue.minute for cue in sitting.cues] == [90, 160, 180]
    assert "Warning" not in game.do("losses allies 5 pilots, 5 drivers")
    assert "more deaths" in game.do("losses allies 1 veteran")
    play(game, QUIET_FRAME)
    refused(game, "losses allies 1 drivers", "only in frame 1.*W3")


def test_w4_each_closed_location_on_the_route_costs_1_mp_for_a_frame():
    game = corridor(division("A1", "0502"), script=f"close F1, Ain, Mid, F2|{TO_MOVE}")
    assert state(game).divisions["A1"].mp == 1
    play(game, f"next|next|{TO_MOVE}")
    assert state(game).divisions["A1"].mp == 4


@pytest.mark.parametrize(("lost", "cp"), [(7, 6), (8, 5), (17, 4), (99, 1)])
def test_w4_each_eight_vehicles_cost_1_cp_down_to_1(lost, cp):
    game = corridor(
        division("A1", "0202"), script=f"vehicles A1 3|vehicles A1 {lost}|{QUIET_FRAME}"
    )
    assert state(game).divisions["A1"].cp == cp


@pytest.mark.parametrize(
    ("at", "enemy", "mp"),
    [
        ("0502", "0303", 2),  # its zone lies across the road
        ("0502", "0304", 4),
        ("0502", "0603", 4),  # only the division's own square is in the zone
        ("0504", "0902", 2),  # off the road
        ("0102", "0203", 4),  # on the source itself
    ],
)
def test_w5_supply_needs_a_route_free_of_enemy_zones(at, enemy, mp):
    game = corridor(division("A1", at), division("X1", enemy), script=TO_MOVE)
    assert state(game).divisions["A1"].mp == mp


def test_w5_a_captured_source_supplies_nobody():
    script = f"close F1|capture F1 for axis|{TO_MOVE}"
    game = corridor(division("A1", "0402"), division("X1", "0202"), script=script)
    assert "X1 has 2 MP (4 − 2 unsupplied)" in game.do("next")
    game = corridor(division("A1", "0402"), script=script)
    assert state(game).divisions["A1"].mp == 4 - 2 - 1  # it was closed before it fell


@pytest.mark.parametrize(
    ("start", "to", "cost"),
    [
        ("0202", "0302", 1),
        ("0202", "0303", 2),
        ("0204", "0305", 1),  # the track's diagonal
        ("0304", "0205", 1),  # the other diagonal through that corner
        ("0602", "0603", 3),  # a zone
        ("0602", "0702", 2),  # two zones and an enemy town add 1 between them
        ("0801", "0901", 3),  # an enemy field
        ("0402", "0501", 2),  # a neutral one
    ],
)
def test_w6_the_cost_of_a_step(start, to, cost):
    enemies = division("X1", "0703"), division("X2", "0803")
    routes = (ROAD, ["0204", "0305"])
    script = f"{TO_MOVE}|override mp A1 {cost - 1}"
    game = corridor(division("A1", start), *enemies, routes=routes, script=script)
    refused(game, f"move A1 to {to}", f"costs {cost} MP.*W6")
    play(game, f"override mp A1 {cost}|move A1 to {to}")
    assert state(game).divisions["A1"].mp == 0


@pytest.mark.parametrize(
    ("cp", "odds"), [(1, "1:2"), (2, "1:2"), (3, "1:1"), (8, "1:1"), (9, "2:1")]
)
def test_w7_attackers_add_their_cp_and_odds_round_down(cp, odds):
    forces = division("A1", "0402", cp), division("A2", "0403", 3), division("X1", "0502")
    game = corridor(*forces, script=to_attack("A1, A2"))
    assert f"{cp + 3} CP to 6 is {odds}" in game.do("attack X1 with A1, A2")
    refused(game, "attack X1 with A1", "attacks once")
    refused(game, "attack A1 with X1", "turn of the Allies")


@pytest.mark.parametrize(
    ("air", "declare", "override", "expected"),
    [
        ("", "", "", {"defending": -1}),
        ("", "commit X1", "", {}),
        (f"{QUIET_FRAME}|next", "", "", {"defender entrenched": -2}),
        ("close Ain", "commit X1", "", {"attacker slowed": -1}),
        ("close Est", "commit X1", "", {"defender slowed": 1}),
        ("", "commit X1", "override place A1 at 0403", {"attacker unsupplied": -2}),
        ("", "commit X1", "override place X1 at 0503", {"defender unsupplied": 2}),
    ],
)
def test_w7_each_modifier(air, declare, override, expected):
    script = f"{to_attack('A1', air, declare)}|{override}|attack X1 with A1|next"
    assert (
        modifiers(corridor(division("A1", "0402"), division("X1", "0502"), script=script))
        == expected
    )


def test_w7_rommel_helps_only_axis_attacks():
    script = f"{to_attack('A1, X1', declare='rommel')}|attack A1 with X1|next"
    game = corridor(division("A1", "0402"), division("X1", "0502"), script=script)
    assert modifiers(game) == {"Rommel": 1}
    assert "modified to 7: no effect" in game.do("roll A1 3 3")
    play(game, "next|next|attack X1 with A1|next")
    assert modifiers(game) == {}


def fighting(dice, *others, **more):
    script = f"{to_attack('A1, X1')}|attack X1 with A1|next|roll X1 {dice}"
    return corridor(division("A1", "0402"), division("X1", "0502"), *others, script=script, **more)


def test_w7_a_retreat_goes_its_full_length_through_friends_and_losses_stop_at_1():
    game = fighting("5 5", division("X2", "0602"))
    assert state(game).divisions["X1"].cp == 5
    refused(game, "next", "First finish")
    refused(game, "retreat X1 to 0502", "already")
    refused(game, "retreat X1 to 0602", "one division")
    refused(game, "retreat X1 to 0802", "must retreat 2 squares")
    game.do("retreat X1 to 0702")
    assert state(game).aftermath is None
    assert state(fighting("6 6")).divisions["X1"].cp == 1


def test_w7_beaten_attackers_all_retreat_and_the_strongest_pays():
    forces = division("A1", "0402", 5), division("A2", "0302", 4), division("X1", "0401")
    game = corridor(*forces, script=f"{to_attack('A1, A2, X1')}|attack X1 with A1, A2|next")
    shift = state(game).attacks[0].odds.shift
    assert shift == 0  # both are unsupplied
    play(game, "roll X1 1 2")
    assert [d.cp for d in state(game).divisions.values()] == [3, 3, 6]
    assert state(game).aftermath.retreating == ("A1", "A2")


@pytest.mark.parametrize(("coast", "free"), [("......~~~", 2), (".....~~~~", 3)])
def test_w7_squares_not_retreated_become_the_winners_free_move(coast, free):
    terrain = ["~" * 9, coast, "~" * 9]
    game = fighting("5 6", terrain=terrain, routes=(), locations=())
    if free == 2:
        game.do("retreat X1 to 0602")
    refused(game, "advance X1 to 0302", "no retreat or free move")
    if free == 2:
        refused(game, "advance A1 to 0102", "at most 2 squares")
    game.do(f"advance A1 to 0{4 - free}02")
    assert state(game).aftermath is None


def test_w8_fields_base_2_3_and_4_steps_and_a_squad_may_split():
    game = corridor(squads=[squad("S1", "F1", 4), squad("S2", "F2", 1)])
    refused(game, "base S1 at F3", "grass field for 2 steps.*W8")
    refused(game, "split S1 between 3 F2, 1 F3", "small field for 3 steps, and has room for 2")
    refused(game, "split S1 between 2 F2, 1 F3", "4 steps, not 3")
    refused(game, "base S2 at F1", "large field for 4 steps, and has room for 0")
    refused(game, "base S2 at F8", "not held")
    game.do("split S1 between F2 2, F3 2")
    assert state(game).squads["S1"].bases == (("F2", 2), ("F3", 2))


def test_w8_a_squad_whose_field_is_closed_needs_another():
    game = corridor(squads=[squad("S1", "F1", 4)], script="close F1")
    refused(game, "next", "another base for S1.*W8")
    refused(game, "base S1 at F1", "closed")
    assert "F2 (3 steps) and F3 (1 step)" in game.do("rebase allies")
    game.do("close F2")
    assert "No open field has room for S1" in game.do("next")


def test_w8_no_type_may_be_left_unflown():
    both = squad("S1", "F1", fighters=["Spitfire", "Hurricane"], bombers=["Boston"])
    game = corridor(squads=[both], frames=3, script=QUIET_FRAME)
    assert state(game).squads["S1"].flying == ("Hurricane", "Boston")
    play(game, f"fly S1 in Spit|{QUIET_FRAME}")
    refused(game, "fly S1 in Spitfire", "yet to fly the Hurricane.*W8")
    assert "never flew" not in play(game, QUIET_FRAME)
    game = corridor(squads=[both], frames=2, script=f"{QUIET_FRAME}|override fly S1 in Spitfire")
    assert "S1 never flew the Hurricane" in play(game, QUIET_FRAME)


def test_w9_what_scores():
    air = "losses axis 7 aircraft, 2 pilots, 1 veterans, 9 drivers|close Est, F8|reopen F8"
    script = f"{to_attack('A1, X1', air + '|vehicles X1 4, A1 2')}|attack X1 with A1|next"
    game = corridor(division("A1", "0402"), division("X1", "0502"), script=f"{script}|roll X1 3 4")
    assert f"Allies {7 + 2 + 3 + 3 + 4 + 5}, Axis 2" in play(game, "next|next|next")


@pytest.mark.parametrize(
    ("lead", "verdict"), [(10, "A draw"), (11, "A minor"), (30, "A minor"), (31, "A major")]
)
def test_w9_the_lead_after_five_frames(lead, verdict):
    game = corridor(script="|".join([f"losses allies {lead} aircraft", *[QUIET_FRAME] * 4]))
    assert state(game).step == "air"
    assert verdict + " victory for the Axis" * (lead > 10) in play(game, QUIET_FRAME)


def test_w10_of_the_second_side_only_declared_adjacent_divisions_attack():
    forces = division("X1", "0602"), division("X2", "0603"), division("X3", "0802")
    game = corridor(*forces, division("A1", "0502"), script="next|commit X1, X3|ready axis")
    refused(game, "commit X2", "final.*W10")
    play(game, "next|next")
    refused(game, "hold A1", "is past")
    game.do("next")
    refused(game, "attack A1 with X2", "not declared")
    refused(game, "attack A1 with X3", "not next to")


@pytest.mark.parametrize(
    ("defender", "frame_1"),
    [
        ({"after_frame": 1}, QUIET_FRAME),
        ({}, f"{to_attack('X1')}|next|next|attack A1 with X1|next|roll A1 4 4|next"),
    ],
)
def test_w10_entrenching_needs_an_earlier_frame_without_an_attack(defender, frame_1):
    script = f"{frame_1}|{to_attack()}|attack X1 with A1|next"
    game = corridor(division("A1", "0402"), division("X1", "0502", **defender), script=script)
    assert modifiers(game) == {"defending": -1}


def test_w10_vehicle_losses_carry_over_and_mp_stops_at_0():
    script = f"vehicles A1 5|{QUIET_FRAME}|vehicles A1 5|{TO_MOVE}"
    a1 = state(corridor(division("A1", "0304", mp=1), script=script)).divisions["A1"]
    assert (a1.cp, a1.carried, a1.mp) == (5, 2, 0)


def test_w4_closures_never_turn_a_route_aside_but_a_zone_does():
    routes = (ROAD, ["0202", "0203", "0304", "0403", "0402"])
    game = corridor(division("A1", "0502"), routes=routes, script=f"close Ain, Mid|{TO_MOVE}")
    assert state(game).divisions["A1"].slowed == 2
    forces = division("A1", "0502"), division("X1", "0301")
    routes = (ROAD, ["0102", "0103", "0204", "0304", "0404", "0503", "0502"])
    game = corridor(*forces, routes=routes, script=f"close Ain, F3|{TO_MOVE}")
    assert "A1 loses 1 MP this frame, for F3 South" in str(game.log())


def test_w7_a_fellow_attacker_that_retreats_first_clears_the_way():
    game = Campaign.new("tunisian-wargame", 1)
    play(game, "override place A1 at 1615|override place A2 at 1514|override place X2 at 1515")
    play(game, "next|commit A1, A2|ready allies|ready axis|next|attack X2 with A1, A2|next")
    assert "cannot retreat" not in game.do("roll X2 3 3")
    with pytest.raises(CommandError):
        game.do("retreat A1 to 1514")
    play(game, "retreat A2 to 1413|retreat A1 to 1514")
    assert state(game).divisions["A1"].square == "1514"
