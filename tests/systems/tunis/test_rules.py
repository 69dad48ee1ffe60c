"""Worked cases for what tests/data/tunis-cases.toml leaves out, and for every switch."""

import pytest

from tests.helpers import play, tunis, unit
from tunisgui import Campaign, CommandError, FileError
from tunisgui.campaign import journal_of
from tunisgui.systems.tunis.rules.victory import verdict

TWO_POOR_DAYS = "weather 6 | move | end day | weather 5"


def refused(game, line, match, by="staff"):
    with pytest.raises(CommandError, match=match):
        game.do(line, by)


def boxes(game):
    return {name: seen.box for name, seen in game.view().units.items()}


def having(game, status):
    return [name for name, seen in game.view().units.items() if seen.status == status]


def battle(*more, **settings):
    """A1 attacks X1 in Tebourba."""
    units = unit("A1", "Medjez el Bab"), unit("X1", "Tebourba", "foot"), *more
    return tunis(*units, script="weather 1 | order A1 to Tebourba | move", **settings)


def test_the_bundled_forces():
    units = Campaign.new("race-for-tunis").view().units.values()
    for side in ("allies", "axis"):
        own = [seen for seen in units if seen.side == side]
        assert len(own) == 36
        assert {seen.size for seen in own} == {"company", "battalion", "regiment"}
        assert sum("tons" in seen.stores for seen in own) >= 3
        assert sum("mines" in seen.stores for seen in own) >= 3


@pytest.mark.parametrize(
    ("lanes", "entries"),
    [
        (
            (1, 3),
            {
                "Bone": "A",
                "Duzerville": "C",
                "Souk Ahras": "B",
                "Bizerte": "1",
                "Protville": "3",
                "Tunis": "2",
            },
        ),
        ((4, 5), {"Montesquieu": "B", "Clairfontaine": "C", "Enfidaville": "2", "El Djem": "3"}),
        ((2, 2), {"Duzerville": "A", "Protville": "2"}),
    ],
)
def test_t3_lost_entries_move_or_go(lanes, entries):
    theatre = journal_of(tunis(lanes=lanes)).system.theatre
    assert {box: entry.label for box, entry in theatre.entries.items()} == entries


def test_t3_a_lost_lane_is_off_the_map():
    game = tunis(unit("A1", "Tebessa"), unit("A2", "Bone"), lanes=(1, 2), script="weather 1")
    assert having(game, "pool") == ["A1"]
    refused(game, "order A2 to Tunis", "No box")
    with pytest.raises(FileError, match="lane from 1 to 6"):
        tunis(lanes=(4, 2))


def test_t5_five_days_and_one_more():
    game = tunis(script="weather 1 | move | end day |" * 5)
    view = game.view()
    assert (view.step, view.day, view.date) == ("finished", 5, "21 November 1942")
    refused(game, "weather", "campaign is over")
    game.do("add day")
    assert (game.view().step, game.view().day, game.view().days) == ("draw", 6, 6)


@pytest.mark.parametrize("line", ["order A1 to Beja", "move", "end day", "result Bone continues"])
def test_t5_a_step_out_of_turn_names_the_next_one(line):
    refused(tunis(unit("A1", "Bone")), line, r'"weather".*\(T\d+\)')


@pytest.mark.parametrize(
    ("lanes", "first", "later"), [(None, 12, 6), ((2, 5), 8, 4), ((3, 3), 2, 1)]
)
def test_t6_the_draw_shrinks_with_the_map(lanes, first, later):
    game = Campaign.new("race-for-tunis", 1, settings={"lanes": lanes})
    game.do("draw")
    assert sorted(name[0] for name in having(game, "waiting")) == ["A"] * first + ["X"] * first
    refused(game, "draw", "has been made")
    play(game, "weather 1 | move | end day | draw")
    assert len(having(game, "waiting")) == 2 * (first + later)


def test_t6_the_smaller_pool_caps_the_draw():
    game = tunis(unit("A1"), unit("A2"), unit("A3"), unit("X1"), unit("X2"))
    assert "smaller pool" in game.do("draw")
    assert sorted(name[0] for name in having(game, "waiting")) == list("AAXX")


def test_t6_typed_numbers_warn_when_unequal_and_a_random_draw_makes_them_up():
    game = Campaign.new("race-for-tunis", 1)
    assert "Warning" in game.do("draw A1 A2 X1")
    assert "Warning" not in game.do("draw X2")
    refused(game, "draw A3 A1", "Not in the pool: A1")
    game.do("draw")
    assert len(having(game, "waiting")) == 24


def test_t6_seeds_draw_differently():
    games = [Campaign.new("race-for-tunis", seed) for seed in (1, 1, 2)]
    first, again, other = (game.do("draw") for game in games)
    assert first == again != other


def test_t7_a_contested_entry_is_open_and_the_unit_is_in_the_battle():
    units = unit("A1", "Sfax"), unit("X1", "Sfax"), unit("X2")
    game = tunis(*units, script="draw X2 | enter X2 at Sfax | weather 1")
    refused(game, "order X2 to Faid", "T16")
    game.do("move")
    arrival = game.view().model_dump()["battles"]["Sfax"]["arrivals"]["X2"]
    assert (arrival["phase"], arrival["minute"], arrival["from"]) == (None, 0, None)


def test_t7_a_unit_may_wait_and_a_new_entry_cancels_its_order():
    game = tunis(unit("A1"), script="draw A1 | weather 1 | move | end day | enter A1 at Bone")
    play(game, "weather 1 | order A1 to Beja | enter A1 at Tebessa | move")
    assert boxes(game) == {"A1": "Tebessa"}
    assert "Duzerville" not in [leg.end for leg in game.view().units["A1"].legs]
    game.do("end day")
    refused(game, "enter A1 at Bone", "already on the map")


def test_t7_enter_all_uses_open_entries_and_leaves_paratroops():
    units = unit("A1", "Tunis"), unit("X1"), unit("X2"), unit("X3", None, "airborne")
    game = tunis(*units, script="draw X1 X2 X3 | enter all")
    assert boxes(game) == {"A1": "Tunis", "X1": "Bizerte", "X2": "Sfax", "X3": None}


def test_t8_the_weather_table_is_per_day():
    game = tunis(tables={"poor_weather_from": [7, 2]}, script="weather 6 | move | end day")
    assert game.view().poor_days == 0
    play(game, "weather 2 | move | end day | weather 2")
    assert game.view().poor_days == 2
    refused(game, "weather 1", "once a day")


def test_t8_switch_drops_after_rain():
    script = "draw A1 | weather 6 | move | end day"
    refused(tunis(unit("A1", None, "airborne"), script=script), "drop A1 on Beja", "T8")
    game = tunis(unit("A1", None, "airborne"), script=script, drops_after_rain="on-fair-days")
    assert "cancels the drop" in play(game, "drop A1 on Beja | weather 5")
    play(game, "move | end day | drop A1 on Beja | weather 1 | move")
    assert boxes(game) == {"A1": "Beja"}


def test_t8_switch_closed_roads():
    units = unit("A1", "Ain Draham"), unit("A2", "Ain Draham", "foot")
    game = tunis(*units, script=TWO_POOR_DAYS, mud_roads="closed")
    refused(game, "order A1 to Le Tarf", "mud has closed")
    assert "Ain Draham, Souk el Arba, Beja" in game.do("order A1 to Beja")
    play(game, "order A2 to Le Tarf | move")
    assert boxes(game) == {"A1": "Beja", "A2": "Le Tarf"}


def test_t8_vehicles_found_after_the_order_halt_at_a_closed_road():
    game = tunis(unit("X1", None, "foot"), mud_roads="closed", script="draw X1 |" + TWO_POOR_DAYS)
    script = "enter X1 at Tunis | order X1 to Mateur via Protville | commandeer X1 1 | move"
    assert "mud closes the road to Mateur. (T8)" in play(game, script)
    assert boxes(game) == {"X1": "Protville"}


def test_t8_switch_third_poor_day():
    script = "weather 6 | move | end day |" * 3
    assert tunis(script=script).view().step == "finished"
    refused(tunis(script=script), "add day", "third poor day")
    assert tunis(script=script, third_poor_day="plays-on").view().day == 4


def test_t10_french_foot_walks_on_day_one():
    game = tunis(unit("A1", None, "foot", nation="french"), script="draw A1 | enter A1 at Bone")
    assert game.view().units["A1"].mobility == "foot"


def test_t10_t18_semi_motorised_reaches_the_table_in_travel_march_then_walks():
    units = unit("A1", "Bone", "semi-motorised"), unit("X1", "Mateur")
    view = tunis(*units, script="weather 1 | order A1 to Mateur via Tabarka, Djefna | move").view()
    assert view.battles["Mateur"].arrivals["A1"].manner == "travel march"
    assert view.units["A1"].mobility == "foot"


def test_t11_a_change_of_plan_restores_the_parachutes():
    game = tunis(unit("X1", None, "airborne"), script="draw X1 | enter X1 at Tunis")
    assert game.view().units["X1"].mobility == "semi-motorised"
    refused(game, "commandeer X1", "listed as foot")
    refused(game, "drop X1 on Tebessa", "may not drop")
    refused(game, "land X1 at Tabarka", "not amphibious")
    play(game, "drop X1 on Beja | weather 1")
    assert (game.view().units["X1"].mobility, boxes(game)) == ("airborne", {"X1": None})
    refused(game, "order X1 to Testour", "no further")


@pytest.mark.parametrize(("day", "best"), [(1, 4), (2, 3), (3, 2), (4, 1)])
def test_t12_the_odds_fall_each_day(day, best):
    game = tunis(unit("X1", None, "foot"), unit("X2", None, "foot"))
    play(game, "weather 1 | move | end day |" * (day - 1) + "draw X1 X2 | enter X1 X2 at Tunis")
    play(game, f"commandeer X1 {best} | commandeer X2 {best + 1}")
    refused(game, "enter X2 at Sfax", "entry is fixed")
    play(game, "weather 1 | move | end day")
    assert [seen.mobility for seen in game.view().units.values()] == ["motorised", "foot"]


def test_t12_no_vehicles_on_day_five_or_after_the_day_of_entry():
    game = tunis(unit("X1", None, "foot"), unit("X2", None, "foot"), script="draw X1 X2")
    play(game, "enter X1 at Tunis | weather 1 | move | end day")
    refused(game, "commandeer X1", "entering today")
    play(game, "weather 1 | move | end day |" * 3 + "enter X2 at Tunis")
    refused(game, "commandeer X2", "after day 4")


def test_t14_pulse_runs_one_phase():
    game = tunis(unit("A1", "Bone"), script="weather 1 | order A1 to Djefna via Tabarka")
    seen = []
    for _ in range(11):
        game.do("pulse")
        seen.append(boxes(game)["A1"])
    assert seen[:5] == ["La Calle", "Tabarka", "Tabarka", "Djebel Abiod", "Djefna"]
    assert game.view().step == "battles"


def test_t15_an_unfinished_route_is_offered_for_one_day():
    game = tunis(unit("A1", "Bone", "foot"), script="weather 1")
    assert "Warning" in game.do("order A1 to Djebel Abiod")
    assert "short of Djebel Abiod" in game.do("move")
    play(game, "end day | weather 1 | resume | move")
    assert boxes(game) == {"A1": "Tabarka"}
    play(game, "end day | weather 1 | move | end day | weather 1")
    refused(game, "resume A1", "no unfinished route")


def test_t16_a_halt_explains_itself():
    game = tunis(
        unit("A1", "Bone"), unit("X1", "La Calle"), script="weather 1 | order A1 to Tabarka"
    )
    assert "A1 halts at La Calle, short of Tabarka: the box is contested. (T16)" in game.do("move")


def two_contests(seed=1):
    units = unit("A1", "Beja"), unit("X1", "Testour"), unit("A2", "Faid"), unit("X2", "Sfax")
    orders = "order A1 to Testour | order X1 to Beja | order A2 to Sfax | order X2 to Faid"
    return tunis(*units, script=f"weather 1 | {orders} | move", seed=seed)


def test_t17_a_choice_can_change_until_the_last_one():
    game = two_contests()
    refused(game, "move", "head-on")
    refused(game, "attack A1", "Nobody has won")
    play(game, "rolloff A1 6 1 | rolloff X2 1 6 | attack A1")
    refused(game, "rolloff A1", "have won")
    refused(game, "attack X2", "belongs to the Axis", by="allies")
    assert boxes(game)["A1"] == "Beja"
    play(game, "receive A1 | attack X2")
    assert boxes(game) == {"A1": "Beja", "X1": "Beja", "A2": "Faid", "X2": "Faid"}
    assert (game.view().step, game.view().phase) == ("movement", "A")


def test_t17_the_app_rolls_ties_again():
    contests = []
    for seed in range(20):
        game = two_contests(seed)
        game.do("rolloff A1")
        contests.append(game.view().contests[0])
    assert {contest.winner for contest in contests} == {"allies", "axis"}
    assert any(len(contest.rolls) > 1 for contest in contests)


def test_t17_only_crossing_units_bring_their_recon():
    scouts = unit("A2", "Beja", stands={"recon": 9})
    units = unit("A1", "Beja"), scouts, unit("X1", "Testour", stands={"recon": 1})
    game = tunis(*units, script="weather 1 | order A1 to Testour | order X1 to Beja | move")
    assert game.view().contests[0].bonus == "axis"


def test_t17_a_unit_paying_for_mud_is_not_crossing():
    units = unit("A1", "Beja"), unit("X1", "Medjez el Bab")
    game = tunis(
        *units, script=TWO_POOR_DAYS + "| order A1 to Testour | order X1 to Beja via Testour"
    )
    game.do("move")
    assert boxes(game) == {"A1": "Testour", "X1": "Testour"}


@pytest.mark.parametrize(
    ("switch", "minutes"), [("printed", [15, 45, 0]), ("from-contact", [0, 30, 0])]
)
def test_t18_switch_minutes(switch, minutes):
    units = unit("A1", "Bone"), unit("X1", "Bizerte", "foot"), unit("X2", "Mateur")
    script = "weather 1 | order A1 to Mateur via Tabarka, Djefna | order X1 to Mateur | move"
    fight = tunis(*units, script=script, arrival_minutes=switch).view().battles["Mateur"]
    assert [arrival.minute for arrival in fight.arrivals.values()] == minutes
    assert fight.defender == "axis"


def test_t18_arriving_together_is_a_meeting_engagement():
    units = unit("A1", "Beja"), unit("X1", "Tebourba")
    game = tunis(*units, script="weather 1 | order A1, X1 to Medjez | move")
    assert game.view().battles["Medjez el Bab"].defender is None


def test_t19_proposed_exits_are_remembered_next_day():
    game = battle(unit("A2", "Mateur"))
    for _ in range(2):
        exits = game.view().battles["Tebourba"].exits
        assert [e.box for e in exits["allies"] if e.proposed] == ["Medjez el Bab"]
        free = [e.box for e in exits["axis"] if e.proposed and not e.blocked]
        assert free == ["Protville", "Sidi Nsir", "Tunis"]
        play(game, "result Tebourba continues | end day | weather 1 | move")


def test_t19_the_report_spells_out_the_result():
    assert "Allies win at Tebourba; Axis retreat to Sidi Nsir" in battle().do(
        "result tebourb allies win retreat sidi n"
    )


def test_t19_a_new_result_cancels_withdrawals():
    game = battle()
    refused(game, "withdraw axis from Tebourba to Tunis", "no result yet")
    play(game, "result Tebourba continues | withdraw axis from Tebourba to Tunis")
    play(game, "result Tebourba continues | end battles")
    assert boxes(game) == {"A1": "Tebourba", "X1": "Tebourba"}
    refused(game, "result Tebourba axis win surrender", "T19")


def test_t19_enemies_that_retreat_into_one_box_fight_there_next_day():
    game = battle(unit("A2", "Beja"), unit("X2", "Beja"))
    play(
        game,
        "result Tebourba allies win retreat Sidi Nsir | result Beja axis win retreat Sidi Nsir",
    )
    play(game, "end day | weather 1 | move")
    view = game.view()
    assert list(view.battles) == ["Sidi Nsir"]
    assert view.battles["Sidi Nsir"].defender is None
    assert view.battles["Sidi Nsir"].arrivals["X1"].phase is None
    assert (view.control["Tebourba"], view.control["Beja"]) == ("allies", "axis")


def test_t19_surrender_takes_units_off_the_map_when_the_battles_end():
    game = battle()
    game.do("result Tebourba allies win surrender")
    assert boxes(game)["X1"] == "Tebourba"
    game.do("end battles")
    assert (boxes(game)["X1"], having(game, "surrendered")) == (None, ["X1"])


@pytest.mark.parametrize(("switch", "points"), [("all", 17), ("supplied", 9)])
def test_t28_switch_scoring(switch, points):
    ring = [unit(f"X{n}", box) for n, box in enumerate(["Tabarka", "Djefna", "Beja"])]
    game = tunis(unit("A1", "Djebel Abiod"), *ring, script="weather 1 | move", scoring=switch)
    assert game.view().score.allies == points


@pytest.mark.parametrize(
    ("allies", "axis", "expected"),
    [
        (200, 100, "major-allied"),
        (199, 100, "minor-allied"),
        (150, 100, "minor-allied"),
        (149, 100, "draw"),
        (126, 100, "draw"),
        (125, 100, "minor-axis"),
        (100, 100, "minor-axis"),
        (99, 100, "major-axis"),
        (1, 0, "major-allied"),
        (0, 0, "draw"),
    ],
)
def test_t30_each_edge_of_the_table(allies, axis, expected):
    assert verdict(allies, axis) == expected


def test_overrides_alter_anything_and_say_so():
    game = battle(unit("A2", None, "airborne"))
    lines = [
        "override place X1 at Sfax",
        "override place A2 at Tunis",
        "override mobility X1 motorised",
        "override stands X1 tank 2",
        "override control Bone axis",
        "override poor days 2",
        "override remove A1",
    ]
    assert all(game.do(line).startswith("Staff override: ") for line in lines)
    view = game.view()
    assert boxes(game) == {"A1": None, "X1": "Sfax", "A2": "Tunis"}
    assert (view.battles, view.poor_days, view.control["Bone"]) == ({}, 2, "axis")
    assert (view.units["X1"].mobility, view.units["X1"].stands) == (
        "motorised",
        {"rifle": 6, "tank": 2},
    )
    assert view.units["A2"].mobility == "foot"


def test_an_override_inside_a_roll_off_reruns_the_phase():
    game = two_contests()
    play(game, "override remove X1 | move")
    assert [contest.boxes for contest in game.view().contests] == [("Faid", "Sfax")]


def test_a_deliberate_reroll_is_logged_and_changes_the_dice():
    game = Campaign.new("race-for-tunis", 1)
    first = game.do("draw")
    game.undo()
    game.do("override reroll")
    assert game.do("draw") != first
    assert "dice are shaken" in game.log("public")[0]


def test_t17_the_bonus_follows_a_change_of_stands():
    game = two_contests()
    game.do("override stands X1 recon 1")
    assert game.view().contests[0].bonus == "axis"


def test_settings_may_be_spelt_as_in_a_file():
    game = Campaign.new("race-for-tunis", settings={"Visibility": "Hidden", "mud-roads": "closed"})
    assert game.view("public").score.published_on == 1
