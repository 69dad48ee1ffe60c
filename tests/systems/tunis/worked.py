"""What the worked cases share."""

import pytest

from tests.helpers import tunis, unit
from tunisgui import CommandError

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
