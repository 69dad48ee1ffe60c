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
    hints = {
        "place.town": "If not, the hex keeps its painted terrain.",
        "entry.supply": "Its side's supply starts here.",
        "unit.at": "Left empty, it is a reinforcement.",
        "unit.entries": "Left empty, any entry of its side.",
        "unit.reduced_attack": "Left empty, half.",
        "unit.reduced_defence": "Left empty, half.",
        "cost.foot": "Left empty, it is barred.",
        "cost.vehicle": "Left empty, it is barred.",
        "cost.rain": "Added to the cost.",
        "cost.heavy_rain": "Added to the cost.",
        "cost.attack": "The share that is left of an attack into it.",
        "cost.shift": "Columns to the left, for an attack into it.",
        "combined.north_column_offset": "With 20, N2311 is hex 0311. With 0, it is hex 2311.",
        "column.results": "One for each face of the die. With no columns, results are typed in.",
        "weather.rain": "The lowest die for it. A 7 is never.",
        "weather.heavy_rain": "The lowest die for it. A 7 is never.",
    }

    def blank(self) -> Doc:
        goings = ("clear", "town", "road", "dirt-road", "wadi")
        return super().blank() | {"cost": [{"terrain": g, "foot": 1, "vehicle": 1} for g in goings]}

    def side_of(self, row: Doc) -> str:
        unit = "id" in row
        return side_of_nation(row.get("nation", "german")) if unit else str(row.get("side", ALLIES))
