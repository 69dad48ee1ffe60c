"""The rules. Importing each module enters it in the rulebook."""

from tunisgui.systems.kasserine.rules import air, combat, engineers, movement, overrides, turn  # noqa: F401
