"""Small positions on the practice map, or on an open plain."""

import tomllib
from functools import cache

import pytest

from tests.helpers import campaign_of, journal_of, play, toml
from tunisgui import CommandError
from tunisgui.campaign import bundled_scenarios

NATIONS = {"G": "german", "I": "italian", "A": "american", "B": "british", "F": "french"}
ROW_FIVE = [f"{column:02}05" for column in range(1, 13)]
# One road from west to east, and supply that reaches everywhere.
PLAIN = {
    "terrain": ["." * 12] * 10,
    "road": [{"path": ROW_FIVE}],
    "entry": [{"at": "0105", "side": "allies"}, {"at": "1205", "side": "axis"}],
    "place": [],
    "wadi": [],
    "bridge": [],
    "combined": {},
}


@cache
def practice():
    return tomllib.loads(bundled_scenarios()["kasserine-practice"].read_text("utf-8"))


def unit(id, at=None, type="infantry", **more):
    """A 4-4-6 on foot, whose nation follows from its id."""
    spec = {"id": id, "nation": NATIONS[id[0]], "type": type, "attack": 4, "defence": 4}
    return spec | {"movement": 6} | ({"at": at} if at else {}) | more


def game_of(data, seed=1, **settings):
    text = "\n".join(f"{key} = {toml(value)}" for key, value in data.items())
    return campaign_of(text, seed, **settings)


def on_map(*units, script="weather 1", stand_in=None, settings=None, **tables):
    """The practice map with only these units, and no first-turn limit, after `script`."""
    rules = {"first_turn_nations": [], "supply_range": 99} | (stand_in or {})
    data = practice() | {"unit": list(units), "stand_in": rules} | tables
    game = game_of(data, **settings or {})
    play(game, script)
    return game


def on_plain(*units, **more):
    return on_map(*units, **PLAIN | more)


def painted(**cells):
    """The plain's rows, with cells such as `m=["0605"]`."""
    letters = {cell: letter for letter, some in cells.items() for cell in some}
    return ["".join(letters.get(f"{c:02}{r:02}", ".") for c in range(1, 13)) for r in range(1, 11)]


def refused(game, line, rule, by="staff"):
    with pytest.raises(CommandError) as caught:
        game.do(line, by)
    assert caught.value.rule == rule, str(caught.value)
    return str(caught.value)


def state(game):
    return game.view().position


def counter(game, name):
    return state(game).units[name]


def system(game):
    return journal_of(game).system


def card(game, name):
    return dict(system(game).presenter.counter_card(game.view(), name).rows)
