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
    hints = {
        "location.field": "Its number, such as F7. A town has none.",
        "location.side": "Left empty, it is neutral.",
        "location.supply": "Its side's supply starts here (W1).",
        "division.after_frame": "It comes on after this frame; 0 is at the start.",
        "squad.base": "The number of its field.",
        "column.results": "For rolls of 2 to 12, such as DR2 DL1, or - for no effect.",
    }

    def blank(self) -> Doc:
        return super().blank() | {"column": [{"results": ["-"] * (HIGHEST_ROLL - LOWEST_ROLL + 1)}]}
