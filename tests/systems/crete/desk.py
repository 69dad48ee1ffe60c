"""The bundled table with only the stands that a case needs."""

from functools import cache

import pytest

from tests.helpers import campaign_of, play, table
from tunisgui import CommandError
from tunisgui.campaign import bundled_scenarios

PLANES = (
    {"id": "F1", "type": "fighter"},
    {"id": "F2", "type": "fighter"},
    {"id": "S1", "type": "stuka"},
    {"id": "O1", "type": "spotter"},
    {"id": "Z1", "type": "fighter-bomber", "on_call": True},
)


@cache
def bare_table():
    return bundled_scenarios()["crete"].read_text("utf-8").partition("[[stand]]")[0]


def stand(id, type="infantry", at=None, **more):
    """G1 is German, and any other letter Commonwealth."""
    spec = {"id": id, "side": "axis" if id[0] == "G" else "allies", "type": type}
    return spec | ({"x": at[0], "y": at[1]} if at else {}) | more


def desk(*stands, script="", seed=1, start="08:00", **settings):
    text = bare_table().replace('start = "08:00"', f'start = "{start}"')
    text += "".join(table("[[stand]]", spec) for spec in stands)
    text += "".join(table("[[aircraft]]", spec) for spec in PLANES)
    game = campaign_of(text, seed, **settings)
    play(game, script)
    return game


def state(game, audience="staff"):
    return game.view(audience).position


def refused(game, line, why, by="staff"):
    with pytest.raises(CommandError, match=why):
        game.do(line, by)
