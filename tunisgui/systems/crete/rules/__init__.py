"""The rules. Importing each module enters it in the rulebook."""

from tunisgui.systems.crete.rules import (  # noqa: F401
    air,
    commitments,
    landings,
    overrides,
    partisans,
    paths,
    sea,
    small_rolls,
    stands,
    turn,
)
