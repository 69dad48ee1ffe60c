"""The rules. Importing each module enters it in the rulebook."""

from tunisgui.systems.kasserine.rules import (
    air,  # noqa: F401
    combat,  # noqa: F401
    engineers,  # noqa: F401
    movement,  # noqa: F401
    overrides,  # noqa: F401
    turn,  # noqa: F401
)
