"""The editor's checks: all that is wrong with the map at once, and what would play badly."""

from collections.abc import Iterator

from tunisgui.engine.text import count, quoted
from tunisgui.geometry.graph import RoadGraph
from tunisgui.scenario.editing.document import Doc, rows
from tunisgui.scenario.model import Fault
from tunisgui.scenario.sides import SIDES
from tunisgui.systems.tunis.model.scenario import Box, Road, TunisScenario, UnitSpec, unreachable
from tunisgui.systems.tunis.model.tables import for_day
from tunisgui.systems.tunis.presentation.base_map import laid_out

_LEAST_GAP = 0.65  # boxes closer than this share of their size are drawn well out of place


def doubts(doc: Doc, frame: TunisScenario) -> Iterator[Fault]:
    boxes, roads = rows(doc, "box", Box), rows(doc, "road", Road)
    number = {box.name: index for index, box in boxes.items()}
    joined: set[frozenset[str]] = set()
    for index, road in roads.items():
        if (ends := frozenset(road.between)) in joined:
            a, b = map(quoted, road.between)
            yield Fault(f"duplicate road between {a} and {b}", "road", index, "between")
        joined.add(ends)
    board = RoadGraph(
        number, {r.between: 1 for r in roads.values() if {*r.between} <= number.keys()}
    )
    for name in unreachable(board):
        yield Fault(
            f"unreachable box: no roads join {quoted(name)} to the rest of the map",
            "box",
            number[name],
        )
    yield from _overlaps(boxes)
    units = rows(doc, "unit", UnitSpec).values()
    days = range(1, frame.settings.days + 1)
    wanted = sum(for_day(frame.tables.draws, day) for day in days)
    for side in SIDES:
        name = frame.sides.of(side).name
        if not any(box.entry and box.entry.side == side for box in boxes.values()):
            yield Fault(f"the {name} have no entry. Give a box an entry side and label", "box")
        if (pool := sum(unit.side == side and not unit.at for unit in units)) < wanted:
            why = (
                f"the {name} have {count(pool, 'unit')} to draw, and "
                f"{count(len(days), 'day')} of draws ask for {wanted}"
            )
            yield Fault(why, "tables", "draws")


def _overlaps(boxes: dict[int, Box]) -> Iterator[Fault]:
    wide, high = (size * _LEAST_GAP for size in laid_out(boxes.values())[0])
    ordered = sorted(boxes, key=lambda index: boxes[index].x)
    for position, index in enumerate(ordered):
        box = boxes[index]
        for other in (boxes[later] for later in ordered[position + 1 : position + 200]):
            if other.x - box.x >= wide:
                break
            if abs(other.y - box.y) < high:
                yield Fault(f"overlaps {quoted(other.name)}", "box", index)
