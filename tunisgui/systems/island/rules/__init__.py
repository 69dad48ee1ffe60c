"""The rules, in the order of a turn. Importing each module enters it in the rulebook."""

from tunisgui.systems.island.rules import battles, overrides, turn  # noqa: F401
