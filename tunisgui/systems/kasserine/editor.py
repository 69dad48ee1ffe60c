"""The desk in the editor, where an owner lays hexes over a scan and enters the printed values."""

from tunisgui.scenario.editing.document import Doc
from tunisgui.scenario.editing.grid_support import Feature, GridEditorSupport
from tunisgui.scenario.sides import ALLIES
from tunisgui.systems.kasserine.model.compiled import side_of_nation
from tunisgui.systems.kasserine.model.scenario import TERRAIN, KasserineScenario
from tunisgui.systems.kasserine.presentation.presenter import SYMBOLS


class KasserineEditorSupport(GridEditorSupport):
    model, shape, key, symbols = KasserineScenario, "hexagon", TERRAIN, SYMBOLS
    features = (
        Feature("wadi", "Wadi", stroke="wadi"),
        Feature("road", "Road", {"kind": "road"}, stroke="road"),
        Feature("road", "Dirt road", {"kind": "dirt-road"}, stroke="track"),
        Feature("bridge", "Bridge", stroke="bridge"),
        Feature("place", "Town", ground="town"),
        Feature("entry", "Entry", symbol="supply"),
        Feature("unit", "Unit"),
    )

    def blank(self) -> Doc:
        goings = ("clear", "town", "road", "dirt-road", "wadi")
        return super().blank() | {"cost": [{"terrain": g, "foot": 1, "vehicle": 1} for g in goings]}

    def side_of(self, row: Doc) -> str:
        unit = "id" in row
        return side_of_nation(row.get("nation", "german")) if unit else str(row.get("side", ALLIES))
