"""The rules. Importing each module enters it in the rulebook."""

from tunisgui.systems.crete.rules import (
    air,  # noqa: F401
    caches,  # noqa: F401
    commitments,  # noqa: F401
    landings,  # noqa: F401
    overrides,  # noqa: F401
    partisans,  # noqa: F401
    paths,  # noqa: F401
    sea,  # noqa: F401
    small_rolls,  # noqa: F401
    stands,  # noqa: F401
    turn,  # noqa: F401
    works,  # noqa: F401
)
