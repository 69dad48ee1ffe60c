"""The rules, in the order of a frame. Importing each module enters it in the rulebook."""

from tunisgui.systems.warbirds.rules import (
    air,  # noqa: F401
    amendments,  # noqa: F401
    bases,  # noqa: F401
    combat,  # noqa: F401
    frame,  # noqa: F401
    overrides,  # noqa: F401
    stand_in,  # noqa: F401
)
