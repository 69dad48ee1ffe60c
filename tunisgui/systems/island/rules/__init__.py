"""The rules, in the order of a turn. Importing each module enters it in the rulebook."""

from tunisgui.systems.island.rules import (
    battles,  # noqa: F401
    overrides,  # noqa: F401
    turn,  # noqa: F401
)
