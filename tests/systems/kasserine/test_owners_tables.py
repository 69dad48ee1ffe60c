"""What an owner of the boxes brings: the North map's names, and column shifts."""

import pytest

from tests.helpers import play
from tests.systems.kasserine.cases import counter, on_plain, practice, refused, state, system, unit
from tunisgui import Campaign, CommandError
from tunisgui.engine.errors import FileError

FIGHT = "weather 1 | next | attack 0605 with G1 | next"


def test_kasserine_north_hex():
    game = Campaign.new("kasserine-practice", 1)
    game.do("weather 1")
    assert refused(game, "move G1 to N2311", "K2") == refused(game, "move G1 to 0311", "K2")
    play(game, "move G1 to n3209 | override place G2 at N2311")
    assert (counter(game, "G1").hex, counter(game, "G2").hex) == ("1209", "0311")
    with pytest.raises(CommandError, match="No hex is known"):
        game.do("move G1 to N2319")


def test_a_scenario_numbers_the_north_map_its_own_way_and_lists_free_units_by_it():
    combined = {"north_column_offset": 18, "north_row_offset": 6, "free_americans": ["N2311"]}
    game = on_plain(unit("A1", "0505"), combined=combined, settings={"game": "combined"})
    assert system(game).compiled.free["american"] == {"0505"}
    assert ("North map name", "N2311") in system(game).presenter.place_card(
        game.view(), "0505"
    ).rows
    with pytest.raises(FileError, match="N0101 is off the map"):
        on_plain(unit("A1", "0505"), combined={"free_italians": ["N0101"]})


def two_to_one(**more):
    return on_plain(unit("G1", "0705", attack=8), unit("A1", "0605"), script=FIGHT, **more)


@pytest.mark.parametrize(
    ("shift", "column"),
    [("0 left", 2), ("1 right", 3), ("1 left", 1), ("9 right", 4), ("9 left", 1)],
)
def test_a_shift_moves_the_roll_along_the_table_as_far_as_its_ends(shift, column):
    game = two_to_one(column=[{"attack": n, "results": [f"DR{n}", "NE"]} for n in (1, 2, 3, 4)])
    refused(game, "shift 1 by 1 right", "", "axis")
    play(game, f"shift 1 by 2 right | shift 1 by {shift} | resolve 1 1")
    [fought] = state(game).fought
    assert (fought.odds, fought.result) == (f"{column}:1", f"DR{column}")
    assert "has its result" in refused(game, "shift 1 by 1 left", "K2")


def test_the_terrain_charts_shift_and_the_referees_are_added():
    game = two_to_one(cost=[row | {"shift": 1} for row in practice()["cost"]])
    report = game.do("shift 1 by 2 right")
    assert "on 3:1" in report
    assert "from 2:1: 1 column left for clear and 2 columns right by the referee" in report
