"""T1 to T12: worked cases for what tests/data/tunis-cases.toml leaves out, and each switch."""

import pytest

from tests.helpers import journal_of, play, tunis, unit
from tests.systems.tunis.worked import TWO_POOR_DAYS, boxes, having, refused
from tunisgui import Campaign, FileError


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
    compiled = journal_of(tunis(lanes=lanes)).system.compiled
    assert {box: entry.label for box, entry in compiled.entries.items()} == entries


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
