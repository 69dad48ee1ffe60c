"""The editor's hints and warnings, and band values that follow the map."""

import pytest

from tests.helpers import campaign_of, scenario_text, unit
from tunisgui.campaign import bundled_scenarios, host_of, load_scenario
from tunisgui.scenario.editing.document import doc_of
from tunisgui.scenario.editing.hints import hints_of
from tunisgui.scenario.editing.schema import parts_of


@pytest.mark.parametrize("name", bundled_scenarios())
def test_every_key_has_a_hint_and_no_bundled_scenario_has_a_warning(name):
    system = load_scenario(name)
    parts = parts_of(system.scenario_model).values()
    keys = {f"{part.key}.{column.key}".lstrip(".") for part in parts for column in part.columns}
    assert keys ^ hints_of(system.name).keys() <= {"land", "terrain"} - keys
    assert list(map(str, system.support().doubts(doc_of(system)))) == []


def warnings(*units, **tables):
    system = host_of(campaign_of(scenario_text(*units, tables=tables), days=2)).system
    return list(map(str, system.support().doubts(doc_of(system))))


def test_lopsided_points_get_a_warning():
    [found] = warnings(draws=[0], band_values=[[1, 2]] * 7)
    assert found.startswith("the points are lopsided")
    assert not warnings(draws=[0], band_values=[[2, 3]] * 7)


def test_units_that_will_never_be_drawn_get_a_warning():
    units = unit("A1"), unit("A2"), unit("A3"), unit("X1"), unit("X2"), unit("X3", arrives=3)
    assert warnings(*units, draws=[1]) == [
        "it will never be drawn: the campaign ends on day 2",
        "the Allies have 3 units to draw, and 1 of them will never be drawn",
    ]
    assert not warnings(*units[:5], draws=[2, 1], axis_draws=[1])


def with_bands(*bands, **more):
    return {"box": [{"band": band} for band in bands], **more}


def test_band_values_stay_even_until_the_author_types_any():
    settled = load_scenario("club-evening").support().settled
    five = settled({}, with_bands(1, 5))
    assert five["tables"]["band_values"] == [[1, 16], [2, 8], [4, 4], [8, 2], [16, 1]]
    assert "tables" not in settled(five, five | with_bands(1, 7))
    many = settled(five, five | with_bands(1, 40))["tables"]["band_values"]
    assert (len(many), many[0], many[-1]) == (40, [1, 64], [64, 1])
    own = with_bands(1, 2, tables={"band_values": [[1, 3], [3, 1]]})
    assert settled(own, own | with_bands(1))["tables"] == own["tables"]
    older = with_bands(1, 5)  # saved with the seven usual values, and played by them
    assert settled(older, older | {"title": "Renamed"}).keys() == {"box", "title"}
