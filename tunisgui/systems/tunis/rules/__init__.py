"""The rules. Importing each module enters it in the rulebook."""

from tunisgui.systems.tunis.rules import (  # noqa: F401
    air,
    battles,
    day,
    draw,
    engineers,
    entry,
    hall,
    head_on,
    losses,
    messages,
    movement,
    orders,
    overrides,
    reorganise,
    stand_in,
    supply,
    upkeep,
    weather,
)
