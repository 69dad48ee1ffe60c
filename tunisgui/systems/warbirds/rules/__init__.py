"""The rules, in the order of a frame. Importing each module enters it in the rulebook."""

from tunisgui.systems.warbirds.rules import (  # noqa: F401
    air,
    bases,
    combat,
    frame,
    overrides,
    stand_in,
)
