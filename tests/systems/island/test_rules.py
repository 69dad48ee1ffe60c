"""I1 to I9, on a strip of land seven hexes by three."""

import pytest

from tests.helpers import campaign_of, journal_of, play, table
from tunisgui import Campaign, CommandError, FileError
from tunisgui.campaign import load_scenario
from tunisgui.presentation.drag import Grab
from tunisgui.systems.base.computer import Autoplay
from tunisgui.systems.island.presentation import prompts
from tunisgui.systems.island.presentation.ticket import ticket

PLACES = {
    "West": ("0102", "allies", "capital"),
    "Mill": ("0301", "allies", "town"),
    "Fort": ("0303", "allies", "city"),
    "East": ("0702", "axis", "capital"),
    "Ost": ("0501", "axis", "town"),
}


def war(script="", **units):
    """Units are given as W1="0202" or W2="0202 armour"."""
    settings = units.pop("settings", {})
    text = 'system = "island"\nterrain = ["...f...", ".......", ".......", "~~~~~~~"]\n'
    for name, (at, side, kind) in PLACES.items():
        text += table("[[place]]", {"name": name, "at": at, "side": side, "kind": kind})
    text += table("[[road]]", {"path": ["0103", "0203", "0303", "0403", "0503", "0603", "0703"]})
    for name, words in units.items():
        at, kind, *_ = *words.split(), "infantry"
        side = "allies" if name[0] == "W" else "axis"
        text += table("[[unit]]", {"id": name, "side": side, "type": kind, "at": at})
    game = campaign_of(text, **settings)
    play(game, script)
    return game


def now(game):
    return game.view().position


def refused(game, line, by="staff"):
    with pytest.raises(CommandError) as error:
        game.do(line, by)
    return str(error.value)


def test_i1_the_island_is_fair_and_each_side_makes_seven():
    compiled = load_scenario("island-war").compiled

    def turned(cell):
        return f"{21 - int(cell[:2]):02}{13 - int(cell[2:]):02}"

    assert len(compiled.land) == 148
    assert {
        (turned(a), turned(b)): cost for (a, b), cost in compiled.steps.items()
    } == compiled.steps
    assert Campaign.new("island-war").view().income == {"allies": 7, "axis": 7}


def test_i2_starting_forces_and_one_division_to_a_hex():
    state = now(Campaign.new("island-war"))
    assert sorted(unit.type for unit in state.on_map("axis")) == [
        "air",
        "armour",
        "artillery",
        *["infantry"] * 6,
    ]
    assert state.points == {"allies": 8, "axis": 8}
    game = war(W1="0101", W2="0201", W3="0102 artillery")
    assert "holds one division. (I2)" in refused(game, "move W1 to 0201")
    play(game, "move W3 to 0201 | move W1 to 0301 via 0201")
    with pytest.raises(FileError, match="cannot share 0101"):
        war(W1="0101", W2="0101")


def test_i3_a_captured_town_pays_nobody_and_a_retaken_one_pays_next_turn():
    game = war("move W1 to 0501 | next | next", W1="0502", E1="0703")
    assert (now(game).points["allies"], game.view().income["axis"]) == (8 + 5, 3)
    play(game, "next | override remove W1 | move E1 to Ost | next | next")
    assert now(game).points["axis"] == 8 + 3
    play(game, "next | next | next | next | next | next")
    assert now(game).points["axis"] == 8 + 3 + 4


def test_i3_costs():
    game = war("next | next | build armour | build infantry | build art | build air | build hq")
    assert now(game).points["allies"] == 13 - 6
    game.do("override points allies 1")
    assert "costs 2 PP, and the side has 1. (I3)" in refused(game, "build armour")


@pytest.mark.parametrize(
    ("start", "to", "cost"), [("0103", "0703", 3), ("0301", "0401", 2), ("0101", "0302", 2)]
)
def test_i4_roads_cost_a_half_and_forest_two(start, to, cost):
    assert f"for {cost} of 3 points" in war(W1=start).do(f"move W1 to {to}")


def test_i4_sea_range_zones_and_control():
    game = war(W1="0103", W2="0101", E1="0502")
    assert "impassable" in refused(game, "move W1 to 0104")
    assert "costs 4 points, and it has 3" in refused(game, "move W2 to 0401")
    assert "zone of control bars every way" in refused(game, "move W2 to 0701")
    assert "must stop at 0503" in refused(game, "move W1 to 0603 via 0203, 0303, 0403, 0503")
    assert "0403" not in now(game).control
    game.do("move W1 to 0503")
    assert now(game).control["0403"] == now(game).control["0503"] == "allies"
    assert "has moved" in refused(game, "move W1 to 0403")


def test_i4_a_division_overruns_lone_support_which_takes_no_ground():
    game = war("move W2 to 0402 | move W1 to 0403", W1="0203", W2="0302 air", E1="0403 artillery")
    assert now(game).units["E1"].status == "destroyed" and "0402" not in now(game).control


def test_i5_a_new_unit_is_placed_next_turn_and_then_stands_still():
    game = war("next | next | build infantry | next | next | next | next", W1="0102", E1="0401")
    assert now(game).step == "place"
    for barred in ("0302", "0603"):  # in an enemy zone; on enemy ground
        assert "(I5)" in refused(game, f"place W2 at {barred}")
    game.do("place W2 at Mill")  # in a zone, but a town
    assert "placed this turn" in refused(game, "move W2 to 0201")
    game.do("next")
    assert "placed this turn" in refused(game, "attack 0401 with W2")
    assert "belongs to building" in refused(game, "build air")


def test_i5_cut_off_units_cannot_move_and_are_lost_unless_in_a_city():
    game = war(W1="0303", W2="0601", E1="0202", E2="0201")
    assert game.view().cut_off[:2] == ("W1", "W2")
    assert "cut off" in refused(game, "move W2 to 0701")
    play(game, "next | next")
    assert [now(game).units[name].status for name in ("W1", "W2")] == ["on-map", "destroyed"]


FRONT = {
    "W1": "0402 armour",
    "W2": "0401",
    "W3": "0302",
    "W4": "0102 air",
    "W5": "0102 artillery",
    "W6": "0102 artillery",
    "E1": "0502",
}


def test_i6_one_supporter_of_each_kind_beside_the_target():
    game = war("next", **FRONT)
    assert "Declare one first" in refused(game, "attack 0502 with W5")
    play(game, "attack 0502 with W1 | support 0502 with W2, W4, W5")
    assert now(game).points["allies"] == 7
    assert "one of each kind" in refused(game, "support 0502 with W6")
    assert "not next to" in refused(game, "support 0502 with W3")
    assert "for the other side" in refused(game, "cancel 0502", "axis")
    game.do("cancel 0502")
    assert now(game).points["allies"] == 8


def test_i6_defending_air_goes_up_one_at_a_time():
    game = war(
        "next | attack 0502 with W1 | support 0502 with W4 | next",
        **FRONT,
        E2="0702 air",
        E3="0702 air",
    )
    assert "air battle comes first" in refused(game, "result 0502 draw")
    assert "A tie" in game.do("duel 0502 3 3")
    assert "E2 Air support is destroyed" in game.do("duel 0502 4 3")
    assert "W4 Air support is destroyed" in game.do("duel 0502 1 2")
    assert now(game).attacks["0502"].air is None and "No air battle" in refused(game, "duel 0502")


def test_i7_the_ticket():
    game = war(
        "next | attack 0502 with W1 | support 0502 with W2, W5 | assign 0502 to Red #1", **FRONT
    )
    rows = dict(ticket(journal_of(game).system.compiled, now(game), now(game).attacks["0502"]).rows)
    assert rows["Attacker"].endswith("1200 points, armour") and rows["Defender"].endswith(
        "1000 points, combined arms"
    )
    assert "W5 Artillery" in rows["Support"] and (rows["Map"], rows["Players"]) == (
        "Small, random, clear",
        "Red #1 v nobody yet",
    )


def fought(result, **more):
    return war(f"next | attack 0502 with W1 | next | {result}", **FRONT | more)


def test_i8_a_draw_a_retreat_and_a_destruction():
    assert now(fought("result 0502 draw | next")).units["E1"].hex == "0502"
    game = fought("result 0502 allies minor", E2="0502 artillery")
    assert "is not over" in refused(game, "next")
    assert "other side" in refused(game, "retreat E1 to 0602", "allies")
    play(game, "retreat E1 to 0602 | follow W1")
    assert [now(game).units[name].hex for name in ("W1", "E1", "E2")] == ["0502", "0602", "0602"]
    assert now(fought("result 0502 axis major | stay E1")).units["W1"].status == "destroyed"


def test_i8_the_fall_of_a_capital_wins():
    state = now(war("move W1 to East", W1="0602"))
    assert (state.step, state.winner) == ("finished", "allies")


@pytest.mark.parametrize(
    ("die", "words"),
    [
        (5, "major victory for the Axis"),
        (6, "minor victory for the Axis"),
        (52, "draw"),
        (53, "minor victory for the Allies"),
        (76, "major victory for the Allies"),
    ],
)
def test_i8_the_stand_in_with_armours_ten(die, words):
    assert words in fought("").do(f"settle 0502 {die}")


def test_i9_a_blocked_retreat_destroys():
    game = fought("result 0502 allies minor", E2="0501", E3="0601", E4="0602", E5="0503")
    assert now(game).units["E1"].status == "destroyed"


def test_i9_a_friend_opens_a_zone_and_an_hq_may_be_a_source():
    wall = {"E1": "0401", "E2": "0403"}
    assert "W1" in war(W1="0601", **wall).view().cut_off
    assert "W1" not in war(W1="0601", W2="0302", W3="0402", W4="0502", **wall).view().cut_off
    assert (
        "W1"
        not in war(W1="0601", W2="0701 hq", settings={"hq": "supply-source"}, **wall).view().cut_off
    )


def test_i9_sea_transport_and_the_turn_limit():
    game = Campaign.new("island-war", settings={"turn_limit": 1})
    assert "friendly coastal" in refused(game, "ship W1 to Nordwik")
    game.do("ship W1 to Westhaven")
    assert now(game).points["allies"] == 6 and "has moved" in refused(game, "move W1 to 0307")
    play(game, "next | next | next | next | next | next")
    assert (now(game).step, now(game).winner) == ("finished", None)


def test_the_planner_beats_random_from_either_side():
    system = load_scenario("island-war", {"turn_limit": 30})
    computer = system.computer()
    for side, other in (("allies", "axis"), ("axis", "allies")):
        players = {side: computer.player("planner"), other: computer.player("random")}
        assert Autoplay(system.apply, computer, system.start(), 1, players).finish().winner == side


def test_i8_a_retreat_captures_no_place():
    game = war("next | attack 0503 with W1 | next | result 0503 axis minor", W1="0602", E1="0503")
    assert "may retreat to" in refused(game, "retreat W1 to 0702")
    game.do("retreat W1 to 0601")
    assert now(game).winner is None


def test_i7_each_side_names_its_own_player():
    game = war("next | attack 0502 with W1", **FRONT)
    game.do("assign 0502 to Bob", "allies")
    game.do("assign 0502 to Hans", "axis")
    assert now(game).attacks["0502"].players() == "Bob v Hans"
    assert "other side" in refused(game, "assign 0502 for axis to Bob", "allies")


def test_the_stand_ins_odds_are_those_of_its_die():
    game = war("next | attack 0502 with W1 | next", **FRONT)
    compiled, attack = journal_of(game).system.compiled, now(game).attacks["0502"]
    stated, winners = prompts.odds(compiled, now(game), attack), []
    for die in range(1, 101):
        game.do(f"settle 0502 {die}")
        winners.append(now(game).battles[-1].winner)
        game.undo()
    assert stated == "W1 wins {}%, draws {}% and loses {}%".format(
        *map(winners.count, ("allies", None, "axis"))
    )
    game.do("settle all")
    assert "No battle is ready" in refused(game, "settle all")


def test_i6_support_that_is_overrun_leaves_the_battle_still_to_come():
    game = war(
        "next | attack 0502 with W1 | attack 0503 with W2 | support 0503 with W3, W4 | next",
        W1="0402",
        W2="0403",
        W3="0402 artillery",
        W4="0402 air",
        E1="0502",
        E2="0503",
        E3="0702 air",
    )
    play(game, "result 0502 axis major | follow E1")
    assert now(game).attacks["0503"].members() == ("W2",)
    assert game.do("settle 0503 50").lines[0].text.endswith("D100 50 +0. Typed die.")


def test_i5_an_override_that_places_the_last_new_unit_begins_the_movement():
    game = war("next | next | build infantry | next | next | next | next")
    game.do("override place W1 at 0202")
    assert now(game).step == "move"


def test_i9_a_limit_cannot_be_past():
    game = war("next | next | next | next | next | next")
    assert "Turn 1 is past" in refused(game, "limit 1")
    game.do("limit 2")


def test_every_order_is_public_so_only_staff_undo_it():
    game = war(W1="0101")
    game.do("move W1 to 0201", "allies")
    assert "W1 moves" in str(game.log("axis"))
    assert "unrevealed" in refused(game, "undo", "allies")


def dropped(game, counters, cell):
    system = journal_of(game).system
    preview = system.presenter.preview(game.view(), Grab(counters), cell)
    return [system.grammar.spell(command) for command in preview.commands]


def test_a_dragged_stack_leaves_behind_the_counters_that_cannot_go():
    game = war("move W1 to 0102", W1="0101", W2="0102 artillery", W3="0402", E1="0502")
    assert dropped(game, ("W1", "W2"), "0202") == ["move W2 to 0202"]
    play(game, "next | attack 0502 with W3")
    assert dropped(game, ("W1", "W2"), "0502") == ["support 0502 with W2"]


def test_the_banner_lists_the_attacks_or_says_why_there_are_none():
    def banner(game):
        prompt = journal_of(game).system.prompt(game.view())
        return prompt.text, [item.label for action in prompt.actions for item in action.menu]

    game = war("next", W1="0402 armour", W2="0102 air", E1="0502")
    assert banner(game)[1] == ["W1 armour attacks E1 at 0502"]
    game.do("attack 0502 with W1")
    assert banner(game)[1] == ["W2 air supports against E1 at 0502"]
    play(game, "cancel 0502 | override points allies 0")
    assert banner(game) == ("There are too few PP, so none can be made.", [])
    assert banner(war("next", W1="0101", E1="0502"))[0].startswith("No free division")


def test_a_counters_menu_gives_the_price_of_going_by_sea():
    game = Campaign.new("island-war")
    (moves,) = journal_of(game).system.presenter.actions(game.view(), ["W1"])
    assert "Westhaven (0207), by sea for 2 PP" in [each.label for each in moves.menu]


def test_a_drag_and_then_the_banner_warn_that_a_unit_will_be_cut_off():
    game = war(W1="0303", E1="0402")
    system = journal_of(game).system
    back, on = (system.presenter.preview(game.view(), Grab(("W1",)), at) for at in ("0203", "0403"))
    assert not back.warning and on.warning and on.text.endswith("cut off there")
    assert "Cut off" not in system.prompt(game.view()).text
    play(game, "move W1 to 0403 | next")
    assert system.prompt(game.view()).text.startswith("Cut off, and lost unless relieved: W1.")
    assert "W1 Mechanised infantry division is destroyed" in game.do("next")
