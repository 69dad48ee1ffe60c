"""Island War in the editor."""

from collections.abc import Iterator

from tunisgui.scenario.editing.document import Doc
from tunisgui.scenario.editing.grid_support import Feature, GridEditorSupport
from tunisgui.scenario.editing.support import sides_of
from tunisgui.scenario.model import Fault
from tunisgui.scenario.sides import ALLIES, AXIS, SIDES
from tunisgui.systems.island.model.scenario import DIVISIONS, TERRAIN, IslandScenario
from tunisgui.systems.island.presentation.presenter import SYMBOLS


class IslandEditorSupport(GridEditorSupport):
    model, shape, key, symbols = IslandScenario, "hexagon", TERRAIN, SYMBOLS
    features = (
        Feature("road", "Road", stroke="road"),
        Feature("place", "Town", {"kind": "town"}, ground="town"),
        Feature("place", "City", {"kind": "city"}, ground="city"),
        Feature("place", "Capital 1", {"kind": "capital", "side": ALLIES}, ground="city"),
        Feature("place", "Capital 2", {"kind": "capital", "side": AXIS}, ground="city"),
        Feature("unit", "Unit"),
    )

    def doubts(self, doc: Doc) -> Iterator[Fault]:
        units, names = doc.get("unit", ()), {side.id: side.the for side in sides_of(doc)}
        for side in SIDES:
            if not any(
                u.get("side") == side and u.get("type", "infantry") in DIVISIONS for u in units
            ):
                yield Fault(f"there is no division for {names[side]}", "unit")
