"""The Tunisian Wargame in the editor."""

from tunisgui.scenario.editing.document import Doc
from tunisgui.scenario.editing.grid_support import Feature, GridEditorSupport
from tunisgui.systems.warbirds.model.scenario import (
    HIGHEST_ROLL,
    LOWEST_ROLL,
    TERRAIN,
    WargameScenario,
)


class WargameEditorSupport(GridEditorSupport):
    model, shape, key = WargameScenario, "square", TERRAIN
    drawn = ("terrain", "land")
    features = (
        Feature("route", "Road", {"kind": "road"}, stroke="road"),
        Feature("route", "Railway", {"kind": "rail"}, stroke="rail"),
        Feature("route", "Track", {"kind": "track"}, stroke="track"),
        Feature("location", "Field", {"kind": "small"}, ground="plain"),
        Feature("location", "Town", {"kind": "town", "field": None}, ground="town"),
        Feature("division", "Division"),
    )

    def blank(self) -> Doc:
        return super().blank() | {"column": [{"results": ["-"] * (HIGHEST_ROLL - LOWEST_ROLL + 1)}]}
