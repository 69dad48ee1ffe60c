"""A theatre is data: its terrain, weather, arrivals, points, pace and verdict."""

import re

import pytest

from tests.helpers import campaign_of, play, scenario_text, table, tunis, unit
from tunisgui import CommandError, FileError, simulate
from tunisgui.campaign import host_of
from tunisgui.scenario.sides import Sides
from tunisgui.systems.tunis.model.state import Terrain
from tunisgui.systems.tunis.presentation.table_sketch import ground
from tunisgui.systems.tunis.rules import odds, victory

POOLS = [unit(f"{letter}{n}") for letter in "AX" for n in (1, 2, 3)]
BEJA = 'name = "Beja"\nterrain = "V"'


def theatre(*units, beja=BEJA, **tables):
    text = scenario_text(*units).replace(BEJA, beja)
    return campaign_of(text + "".join(table(f"[{key}]", values) for key, values in tables.items()))


def compiled(game):
    return host_of(game).system.compiled


def waiting(game, letter=""):
    units = game.view().units.values()
    return [u.id for u in units if u.status == "waiting" and u.id.startswith(letter)]


@pytest.mark.parametrize("seed", range(4))
def test_a_unit_with_a_day_joins_that_draw_on_top_and_no_other(seed):
    game = tunis(*POOLS, unit("A9", arrives=2), tables={"draws": [1]}, seed=seed, script="draw")
    assert "A9" not in waiting(game)
    play(game, "weather 1 | move | end day")
    due = game.view().reinforcements["allies"]
    assert (due.due, due.arriving, due.pool) == (2, ("A9",), 2)
    assert game.view("axis").reinforcements["allies"].arriving == ()
    report = game.do("draw")
    assert "2 Allied units and 1 Axis unit" in report and "unequal" not in report
    assert "A9" in waiting(game)


def test_an_arrival_joins_a_typed_draw_without_using_up_the_number():
    game = tunis(*POOLS, unit("A9", arrives=1), tables={"draws": [2]}, script="draw A1 X1")
    assert waiting(game) == ["A1", "X1", "A9"]
    game.do("draw")
    assert (len(waiting(game, "A")), len(waiting(game, "X"))) == (3, 2)


def test_an_arrival_whose_day_had_no_draw_joins_the_next():
    game = tunis(unit("A9", arrives=1), script="weather 1 | move | end day | draw")
    assert waiting(game) == ["A9"]


def test_an_arrival_has_first_call_on_a_free_player():
    game = tunis(*POOLS, unit("A9", arrives=1), script="players 2 | draw")
    assert (len(waiting(game, "A")), len(waiting(game, "X"))) == (2, 1)


def test_in_an_unequal_draw_neither_side_caps_the_other():
    game = tunis(*POOLS, tables={"draws": [1], "axis_draws": [5]})
    assert "unequal" not in game.do("draw")
    assert (len(waiting(game, "A")), len(waiting(game, "X"))) == (1, 3)


def test_a_box_with_points_is_worth_just_those():
    game = theatre(beja=BEJA + '\npoints = [10, 40]\nport = true\nairfield = "all-weather"')
    assert [victory.worth(compiled(game), "Beja", side) for side in ("allies", "axis")] == [10, 40]
    game.do("override control Beja axis")
    assert game.view().score.boxes["Beja"].points == 40


@pytest.mark.parametrize(
    "allies, axis, expected",
    [
        (10, 30, "major-axis"),
        (10, 29, "minor-axis"),
        (10, 11, "minor-axis"),
        (10, 10, "draw"),
        (10, 9, "minor-allied"),
        (10, 5, "minor-allied"),
        (10, 4, "major-allied"),
        (0, 1, "major-axis"),
        (0, 0, "draw"),
    ],
)
def test_the_burden_and_the_thresholds_decide_the_verdict(allies, axis, expected):
    figures = {"major_victory": 3, "minor_victory": 1.1, "draw": 0.9, "minor_defeat": 0.5}
    assert (
        victory.verdict(compiled(theatre(verdict={"burden": "axis", **figures})), allies, axis)
        == expected
    )


def test_fewer_pulses_are_spread_over_the_day():
    game = tunis(unit("A1", "Bone"), tables={"pulses": 2}, script="weather 1 | order A1 to Tunis")
    report = game.do("move")
    assert [leg.phase for leg in game.view().units["A1"].legs] == ["A", "G"]
    assert [line[6] for line in report.splitlines() if line.startswith("Phase")] == [*"ACFGI"]
    assert game.view().step == "battles"


def test_a_slow_road_never_costs_more_than_the_day():
    rules = compiled(tunis(tables={"pulses": 3}))
    a, b = next(ends for ends, surface in rules.roads.items() if surface == "fair-weather")
    assert rules.timing(a, [b], True, 2) == [rules.pulses[-1]]


def test_the_weather_has_its_own_names_and_effects():
    weather = {"poor": "snow", "going": "ice", "on_the_tables": ["drifts"], "no_drops_from": 0}
    game = theatre(weather=weather | {"bad_going_from": 1, "ends_from": 2})
    report = game.do("weather 6")
    assert "snow, poor day 1. Drifts on the tables. Fair-weather airfields close." in report
    assert game.view().drops_possible and not game.view().last_day
    assert "The second poor day ends the campaign" in play(
        game, "move | end day | weather 6 | move | end day"
    )


def test_a_kind_of_terrain_has_its_look_defence_and_table():
    kind = {"name": "deep forest", "look": "forest", "colour": "#204020", "defence": 2}
    kind |= {"town": "d3", "farms": "2D6 + 1", "woods": 5, "notes": "Add firebreaks."}
    game = theatre(beja='name = "Beja"\nterrain = "Deep Forest"', **{"terrains.DF": kind})
    base_map = host_of(game).system.presenter.base_map
    look = base_map.palette.look(next(p for p in base_map.places if p.name == "Beja").ground)
    assert (look.colour, look.motif) == ("#204020", "forest")
    assert game.graph.nodes["Beja"]["terrain"] == "DF"
    assert odds.defence(compiled(game), "Beja", 0) == 2
    assert ground(compiled(game), "Beja", Terrain(5, (2, 4))).words == (
        "Deep forest: 5 woods, a village of 3 squares and 7 farms. Add firebreaks."
    )


def test_the_older_list_of_defences_still_counts():
    assert odds.defence(compiled(theatre(stand_in={"defence": [1, 1, 1, 1, 3]})), "Beja", 0) == 3


def test_either_side_may_be_let_land_or_commandeer():
    tables = {"may_land": ["axis"], "may_commandeer": ["allies"]}
    text = scenario_text(
        unit("X1", None, "amphibious"),
        unit("X2", None, "foot"),
        unit("A1", None, "foot"),
        tables=tables,
    )
    game = campaign_of(text.replace('name = "Bone"\n', 'name = "Bone"\nvehicles = true\n'))
    play(game, "draw A1 X1 X2 | land X1 at Tabarka | enter A1 at Bone | enter X2 at Tunis")
    assert "motorised for good" in game.do("commandeer A1 1")
    with pytest.raises(CommandError, match="only Allied units"):
        game.do("commandeer X2 1")


def test_a_brigade_attaches_to_a_division_and_not_the_other_way():
    game = tunis(unit("A1", "Bone", size="division"), unit("A2", "Bone", size="brigade"))
    with pytest.raises(CommandError, match="only to a larger"):
        game.do("attach A1 to A2")
    game.do("attach A2 to A1")
    assert game.view().units["A2"].attached_to == "A1"


@pytest.mark.parametrize(
    "side, words",
    [
        ({"name": "Axis"}, "the Axis have"),
        ({"name": "British"}, "the British have"),
        ({"name": "Army Group B"}, "Army Group B has"),
        ({"name": "Eighth Army"}, "the Eighth Army has"),
        ({"name": "The Red Army"}, "The Red Army has"),
        ({"name": "Germany"}, "Germany has"),
        ({"name": "Commonwealth"}, "the Commonwealth has"),
        ({"name": "Sioux", "reads_as": "the-plural"}, "the Sioux have"),
    ],
)
def test_a_sentence_agrees_with_a_sides_name(side, words):
    assert Sides.model_validate({"axis": side}).axis.the_side_does("have") == words


@pytest.mark.parametrize(
    "units, more, cause",
    [
        ([unit("A1", "Bone", arrives=2)], {}, "starts in a box or arrives on a day"),
        ([unit("A1", arrives=0)], {}, "arrives"),
        ([unit("X1", None, "amphibious")], {}, "may_land"),
        (
            [],
            {"beja": 'name = "Beja"\nterrain = "valey"'},
            "unknown terrain .valey.. Did you mean V",
        ),
        ([], {"beja": BEJA + "\npoints = [10]"}, "points"),
        ([], {"terrains.F": {"name": "forest", "town": "2D6"}}, "is not a roll"),
        ([], {"verdict": {"draw": 1.6}}, "lower than the one before"),
        ([], {"tables": {"pulses": 9}}, "pulses"),
    ],
)
def test_a_wrong_key_is_named(units, more, cause):
    with pytest.raises(FileError, match=cause):
        theatre(*units, **more)


def test_a_briefing_stays_text_in_the_help():
    briefing = "briefing = '''# <img src=x> [a](b)\n\n- *two*'''"
    game = campaign_of(re.sub('briefing = """.*?"""', briefing, scenario_text(), flags=re.S))
    text = host_of(game).system.help_text("<!-- scenario: briefing -->\n<!-- end -->")
    assert "\n\\# \\<img src=x\\> \\[a\\](b)\n\n\\- \\*two\\*\n" in text


@pytest.mark.parametrize(
    "side, foe, word", [("allies", "axis", "allied"), ("axis", "allies", "axis")]
)
def test_the_planner_beats_random_play_in_the_ardennes(side, foe, word):
    found = simulate("ardennes", 12, jobs=1, players={side: "planner", foe: "random"})
    assert found["verdicts"][f"major-{word}"] + found["verdicts"][f"minor-{word}"] >= 8
    assert found["refused"] == 0
