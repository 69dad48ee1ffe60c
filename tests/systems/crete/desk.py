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

UNWARNED = (
    "override place D5 at 129 115 | override place E3 at 146 40"
    "| override add allies tank at 159 50 | override stores 1 | next"
    "| fly F1 interdiction at 140 115 | next | land G4 rolling 1 | fire A2 rolling 10"
)
WARNED_ONLY = "next | fly F1 interdiction at 122 54 | next"
GERMAN_ON_THE_EXIT = (
    "override cancel G1, G2, G3, G4, J1, J2, J3, J4, K1, K2, K3, L1, L2, L3, L4, M1, M2, M3"
    "| override add axis machine-gun at 232 53 | next"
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
