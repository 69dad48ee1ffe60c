"""A named case for each of T13 and T22 to T27."""

import pytest

from tests.helpers import play, tunis, unit
from tunisgui import Campaign, CommandError

QUIET_DAY = "weather 1 | move | end day |"
FORCE = {"rifle": 9, "tank": 4, "recon": 1, "mortar": 3, "artillery": 1}


def refused(game, line, match, by="staff"):
    with pytest.raises(CommandError, match=match):
        game.do(line, by)


def seen(game, name="A1"):
    return game.view().units[name]


def fight(*more, stores=None, **settings):
    own = unit("A1", "Beja", stands=FORCE, stores=stores or {"ammo": 5}, size="regiment")
    return tunis(own, unit("X1", "Beja"), *more, script="weather 1 | move", **settings)


def camp(*specs, **settings):
    """Units in Beja, each given as id, nation and size."""
    units = [
        unit(id, "Beja", nation=nation, size=size) for id, nation, size in map(str.split, specs)
    ]
    return tunis(*units, **settings)


def test_t13_a_motorised_unit_rides_from_its_next_move():
    game = tunis(unit("A1", "Bone", "foot"), script="weather 1 | order A1 to Tabarka | pulse")
    refused(game, "motorise A1", "while units are moving")
    play(game, "move | motorise A1 | end day | weather 1 | order A1 to Djefna | move")
    assert seen(game).box == "Djefna"
    refused(game, "motorise A1", "already motorised")
    refused(game, "motorise A1", "Only staff", by="allies")


@pytest.mark.parametrize(
    ("lost", "back"),
    [
        ("1 rifle", {}),
        ("5 rifle", {"rifle": 2}),
        ("2 tank", {"tank": 1}),
        ("1 tank, 1 recon", {"rifle": 1}),
        ("3 tank, 1 rifle", {"tank": 1, "rifle": 1}),
        ("1 mortar, 1 artillery, 1 rifle", {}),
        ("mortar 3", {"mortar": 1}),
    ],
)
def test_t22_what_regrouping_proposes(lost, back):
    game = fight()
    game.do(f"losses A1 {lost}")
    assert seen(game).regrouping == ({1: back} if back else {})


def test_t22_the_referee_confirms_or_amends():
    game = fight()
    game.do("losses A1 3 tank, 1 rifle, 1 mortar")
    refused(game, "regroup A1 as 2 tank", "At most 1 tank")
    refused(game, "regroup A1 as 5 rifle", "never replaced")
    game.do("regroup A1 as 1 mortar, 1 rifle")
    assert seen(game).stands == FORCE | {"tank": 1}
    game.undo()
    game.do("regroup")
    assert seen(game).stands == FORCE | {"tank": 2, "mortar": 2}
    refused(game, "regroup A1", "no losses that await")


def test_t22_a_corrected_slip_replaces_the_first_and_its_regrouping():
    game = fight()
    refused(game, "losses A1 10 rifle", "A1 has 9 rifle, not 10")
    play(game, "losses A1 4 rifle, 3 ammo | regroup | losses A1 1 tank")
    assert (seen(game).stands, seen(game).stores) == (FORCE | {"tank": 3}, {"ammo": 5})
    game.do("losses A1 none")
    assert seen(game).stands == FORCE


def test_t22_losses_may_come_late_even_after_a_merger():
    game = fight(unit("A2", "Beja"))
    play(game, "result Beja allies win retreat Testour | end battles | merge A2 into A1 | end day")
    play(game, QUIET_DAY + "weather 1 | pulse")
    assert "A2, day 1: lost 2 rifle. They come off A1" in game.do("losses A2 2 rifle")
    game.do("regroup")
    assert seen(game).stands["rifle"] == 9 + 6 - 2 + 1


def test_t22_a_unit_with_no_stands_is_destroyed_when_the_battles_end():
    game = fight()
    play(game, "losses X1 6 rifle | losses X1 5 rifle | result Beja continues | end battles")
    assert seen(game, "X1").box == "Beja"
    game.do("losses X1 6 rifle")
    assert (seen(game, "X1").status, game.view().battles) == ("destroyed", {})
    assert game.view().control["Beja"] == "allies"
    refused(game, "regroup X1", "Nothing is left")


def test_t23_a_unit_attaches_only_to_a_larger_one_in_its_box():
    game = camp(
        "A1 british regiment", "A2 british battalion", "A3 british battalion", "A4 british company"
    )
    refused(game, "attach A2 to A3", "only to a larger one")
    refused(game, "attach A1 to A4", "only to a larger one")
    play(game, "attach A4 to A2 | attach A2 to A1 | override place A3 at Bone")
    refused(game, "attach A3 to A1", "one box")
    assert seen(game, "A4").command == ("A1", "A2", "A4")
    play(game, "detach A2 | weather 1")
    assert seen(game, "A4").command == ("A2", "A4")
    refused(game, "attach A2 to A1", "after the battles")


@pytest.mark.parametrize(
    "script",
    [
        "attach A3 to A1",
        "attach A2 to A1 | attach A3 to A2",
        "attach A3 to A2 | attach A2 to A1",
        "merge A3 into A2 | attach A2 to A1",
        "attach A2 to A1 | merge A3 into A2",
        "attach A3 to A2 | merge A2 into A1",
    ],
)
@pytest.mark.parametrize(("top", "bottom"), [("british", "french"), ("french", "british")])
def test_t23_french_and_british_never_command_one_another(script, top, bottom):
    game = camp(f"A1 {top} regiment", "A2 american battalion", f"A3 {bottom} company")
    first, _, last = script.rpartition("|")
    play(game, first)
    refused(game, last, "never command one another")


def test_t23_both_may_serve_under_an_american_and_call_fire_one_level_lower():
    game = camp("A1 american regiment", "A2 french battalion", "A3 british battalion")
    assert "one level lower" in game.do("attach A2, A3 to A1")
    assert seen(game, "A2").foreign_guns == ("american", "british")


def test_t23_a_command_moves_whole_as_its_slowest_part():
    game = tunis(unit("A1", "Bone", size="regiment"), unit("A2", "Bone", "foot"))
    play(game, "attach A2 to A1 | weather 1 | order A2 to Tabarka | move")
    assert (seen(game).box, seen(game, "A2").box) == ("La Calle", "La Calle")
    play(game, "end day | detach A2 | weather 1 | order A1 to Djefna | move")
    assert (seen(game).box, seen(game, "A2").box) == ("Djefna", "La Calle")


def test_t23_merging_and_splitting_keep_stands_stores_and_history():
    game = tunis(unit("A1", "Bone", stands=FORCE, stores={"ammo": 4}), unit("A2", "Bone", "foot"))
    refused(game, "split A2 6 rifle", "at least one")
    assert "frees its player" in game.do("merge A2 into A1")
    assert (seen(game).mobility, seen(game, "A2").status) == ("foot", "merged")
    play(game, "split A1 3 tank, 1 ammo | split A1a 1 tank")
    assert (seen(game, "A1a").stands, seen(game, "A1a").stores) == ({"tank": 2}, {"ammo": 1})
    assert (seen(game, "A1b").size, seen(game, "A1b").dry) == ("company", ("tank",))
    assert seen(game).stands == FORCE | {"rifle": 15, "tank": 1}
    assert seen(game).history == ((1, "absorbed A2 A2"), (1, "split off A1a"))


def test_t24_a_weapon_with_no_ammunition_cannot_fire():
    game = fight(stores={"tank-ammo": 3, "mortar-ammo": 2, "artillery-ammo": 1})
    refused(game, "losses A1 2 ammo", "Say which ammunition")
    refused(game, "losses A1 4 tank ammo", "has 3 tank ammo")
    assert "no ammunition left for its tank" in game.do("losses A1 3 tank ammo")
    assert seen(game).dry == ("tank",)


def test_t24_plain_ammunition_serves_any_weapon():
    game = fight(stores={"tank-ammo": 3, "ammo": 2})
    game.do("losses A1 4 tank ammo")
    assert (seen(game).stores, seen(game).dry) == ({"ammo": 1, "tank-ammo": 0}, ())


def test_t24_a_load_is_fixed_on_entry_and_refills_its_unit():
    game = tunis(unit("A1", stands={"tank": 3, "mortar": 1}, supply_vehicles=4), script="draw A1")
    assert seen(game).load == {"tank-ammo": 3, "mortar-ammo": 1}
    refused(game, "load A1 5 tank ammo", "4 at most")
    play(game, "load A1 4 tank ammo | enter A1 at Bone |" + QUIET_DAY + "refill A1 1 tank ammo")
    refused(game, "load A1 4 mortar ammo", "as it comes on")
    refused(game, "refill A1 1 mortar ammo", "no mortar ammo")
    game.do("refill A1")
    assert (seen(game).stores, seen(game).load) == ({"tank-ammo": 4}, {})


def column():
    return tunis(
        unit("A1", "Beja", stores={"tons": 5}), unit("A2", "Beja", "foot"), unit("A3", "Bone")
    )


def test_t24_tons_become_chosen_ammunition_and_empty_trucks_leave():
    game = column()
    refused(game, "supply A3 from A1 with 1 ammo", "must be in the box")
    refused(game, "supply A2 from A1 with 6 ammo", "has 5 tons")
    refused(game, "supply A2 from A1 with 1 mines", "only ammunition")
    game.do("supply A2 from A1 with 3 mortar ammo, 2 at ammo")
    assert seen(game, "A2").stores == {"anti-tank-ammo": 2, "mortar-ammo": 3}
    assert "empty trucks of A1 leave" in play(game, QUIET_DAY)
    refused(game, "motorise A2 with trucks from A1", "no empty trucks")


def test_t24_t13_empty_trucks_can_be_taken_once():
    game = column()
    refused(game, "motorise A2 with trucks from A1", "no empty trucks")
    play(game, "supply A2 from A1 with 5 ammo | motorise A2 with trucks from A1")
    assert (seen(game, "A2").mobility, seen(game).stores) == ("motorised", {})


def minefield(*more):
    sappers = unit("A1", "Beja", stores={"mines": 4, "wire": 2})
    return tunis(sappers, *more, script="lay A1 3 mines, 2 wire")


def test_t25_laid_stores_stay_in_the_box_until_their_unit_spends_a_day_there():
    game = minefield(unit("A2", "Beja"))
    refused(game, "lay A1 2 mines", "has 1 mines")
    refused(game, "lift A2", "laid nothing")
    play(game, "weather 1 | lift A1 | order A1 to Testour | move | end day")
    assert [(works.box, works.stores) for works in game.view().works] == [
        ("Beja", {"mines": 3, "wire": 2})
    ]
    play(game, "weather 1 | order A1 to Beja | move | end day | lift A1 |" + QUIET_DAY)
    assert (seen(game).stores, game.view().works) == ({"mines": 4, "wire": 2}, ())


def test_t25_a_battle_stops_the_lifting():
    game = minefield(unit("X1", "Testour"))
    script = (
        "lift A1 | weather 1 | order X1 to Beja | move | result Beja allies win retreat Testour"
    )
    assert "lifts nothing" in play(game, script + "| end day")
    assert seen(game).stores == {"mines": 1, "wire": 0}
    assert game.view("axis").works == ()


def test_t26_cut_off_after_two_day_ends_until_a_path_opens():
    game = tunis(
        unit("A1", "Djefna"), unit("X1", "Mateur"), unit("X2", "Djebel Abiod"), script=QUIET_DAY
    )
    refused(game, "effect A1 hungry", "not cut off")
    assert "A1 is cut off at Djefna" in play(game, QUIET_DAY)
    game.do("effect A1 Morale -1, see card #4")
    assert (seen(game).cut_off, seen(game).effect) == (True, "Morale -1, see card #4")
    assert not game.view("axis").units["A1"].cut_off
    assert "back in supply" in play(game, "weather 1 | order X2 to Beja | move | end day")
    assert (seen(game).cut_off, seen(game).effect) == (False, "")


def airborne(**settings):
    return Campaign.new("race-for-tunis", 1, settings={"air": "on", **settings})


def based(game):
    return {box: len(field.squadrons) for box, field in game.view().airfields.items()}


def test_t27_fields_hold_five_or_two_and_bombers_need_all_weather():
    game = airborne()
    assert len(game.view().squadrons) == 23
    assert based(game) == {"Bone": 5, "Tebessa": 2, "Bizerte": 5, "Tunis": 5, "Sfax": 2}
    refused(game, "base AS8 at Tebessa", "needs an all-weather field")
    refused(game, "base AS7 at Bone", "it is full")
    refused(game, "base AS7 at Thelepte", "do not control")
    refused(game, "fly AS7 to Beja", "no base")
    play(game, "reserve AS8 | base AS7 at Bone | fly AS7 to Beja | weather 1")
    assert (game.view().squadrons["AS7"].mission, game.view().squadrons["AS8"].base) == (
        "Beja",
        None,
    )


def test_t27_a_captured_field_becomes_a_base_and_mud_closes_it():
    game = airborne(third_poor_day="plays-on")
    play(game, "draw A1 | enter A1 at Tebessa | weather 6 | order A1 to Thelepte | move | end day")
    assert based(game)["Thelepte"] == 2
    assert "mission of AS1 to Beja is cancelled" in play(game, "fly AS1, AS8 to Beja | weather 6")
    assert based(game) == {
        "Bone": 5,
        "Tebessa": 0,
        "Thelepte": 0,
        "Bizerte": 5,
        "Tunis": 5,
        "Sfax": 0,
    }
    assert "cancelled. (T8)" in play(game, "move | end day | fly AS8 to Beja | weather 6")
    refused(game, "fly AS8 to Beja", "no air support")


def test_t27_a_mission_is_secret_until_it_is_over_a_battle():
    game = airborne()
    play(game, "override place A1, X1 at Beja | weather 1 | fly XS1 to Beja | fly XS2 to Bone")
    refused(game, "fly XS1 to Bone", "No squadron", by="allies")
    assert game.view("allies").battles["Beja"].air == {}
    game.do("move")
    assert game.view("allies").battles["Beja"].air == {"axis": ("XS1 FW-190F",)}
    assert "XS2" not in game.view("allies").model_dump_json() + "".join(game.log("allies"))


def test_t27_air_is_off_by_default():
    refused(Campaign.new("race-for-tunis"), "fly AS1 to Beja", "without air support")


def test_counting_can_be_left_to_the_unit_cards():
    units = unit("A1", "Beja", stores={"mines": 2}), unit("X1", "Testour")
    game = tunis(*units, counting="off", script="split A1 | merge A1a into A1")
    for line in ("losses A1 1 rifle", "lay A1 1 mines", "regroup", "split A1 1 rifle"):
        refused(game, line, "unit cards")
    play(game, "weather 1 | order A1 to Testour | order X1 to Beja | move | recon A1 axis")
    play(game, "rolloff A1 3 3 | attack X1 | move | destroyed A1 | result Beja continues | end day")
    assert (seen(game).stands, seen(game).stores, seen(game).status) == (None, None, "destroyed")
    assert game.view("axis").fought == {}


def test_t22_a_late_slip_is_limited_to_what_the_unit_brought_and_follows_a_split():
    game = fight(unit("A2", "Beja"))
    play(game, "result Beja continues | end battles | merge A2 into A1 | split A1 3 tank, 4 ammo")
    refused(game, "losses A2 1 tank", "On day 1, A2 has no tank")
    refused(game, "losses A2 7 rifle", "has 6 rifle")
    game.do("losses A1 3 tank, 2 ammo")
    assert (seen(game, "A1a").stands, seen(game, "A1a").stores) == ({"tank": 1}, {"ammo": 3})
    assert "tank" not in seen(game).stands


def test_t22_correcting_the_ammunition_keeps_the_referees_word():
    game = fight()
    play(
        game, "losses A1 4 rifle | regroup A1 as 1 rifle | destroyed A1 | losses A1 4 rifle, 1 ammo"
    )
    assert (seen(game).stands["rifle"], seen(game).regrouping, seen(game).doomed) == (6, {}, True)


def test_t24_a_column_is_never_divided():
    refused(column(), "split A1 1 rifle, 1 tons", "goes whole")


def test_t25_a_merger_keeps_the_order_to_lift():
    game = minefield(unit("A2", "Beja"))
    play(game, "lift A1 | merge A1 into A2 |" + QUIET_DAY)
    assert seen(game, "A2").stores == {"mines": 4, "wire": 2}
