"""The map: a neutral picture drawn in a graphics scene."""
