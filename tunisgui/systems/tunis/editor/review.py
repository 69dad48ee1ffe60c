"""The editor's checks: all that is wrong with the map at once, and what would play badly."""

from collections.abc import Collection, Iterator

from tunisgui.engine.text import count, listing, quoted
from tunisgui.geometry.graph import RoadGraph
from tunisgui.scenario.editing.document import Doc, rows
from tunisgui.scenario.model import Fault
from tunisgui.scenario.sides import AXIS, ENEMY, SIDES
from tunisgui.systems.tunis.model.scenario import Box, Road, TunisScenario, UnitSpec, unreachable
from tunisgui.systems.tunis.presentation.base_map import laid_out

_LOPSIDED = 2  # times the other side's points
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
    for side in SIDES:
        if not any(box.entry and box.entry.side == side for box in boxes.values()):
            has = frame.sides.of(side).the_side_does("have")
            yield Fault(f"{has} no entry. Give a box an entry side and label", "box")
    lanes = {box.lane for box in boxes.values()}
    first, last = frame.settings.lanes or (1, max(lanes, default=1))
    kept = [box for box in boxes.values() if first <= box.lane <= last]
    yield from _points(frame, kept)
    left_out = {box.name for box in boxes.values()} - {box.name for box in kept}
    lost_lanes = len(lanes - {box.lane for box in kept})
    yield from _draws(frame, rows(doc, "unit", UnitSpec), left_out, lost_lanes)


def _points(frame: TunisScenario, boxes: Collection[Box]) -> Iterator[Fault]:
    valued = [box for box in boxes if box.points or box.band <= len(frame.tables.band_values)]
    totals = {side: sum(box.worth(frame.tables, side) for box in valued) for side in SIDES}
    poorer, richer = sorted(SIDES, key=totals.__getitem__)
    if totals[richer] >= _LOPSIDED * max(1, totals[poorer]):
        shares = (f"{totals[side]} to {frame.sides.of(side).the}" for side in SIDES)
        why = f"the points are lopsided: the whole map is worth {listing(shares)}"
        yield Fault(why, "tables", "band_values")


def _draws(
    frame: TunisScenario, units: dict[int, UnitSpec], left_out: Collection[str], lost_lanes: int
) -> Iterator[Fault]:
    days = frame.settings.days
    for index, unit in units.items():
        if unit.arrives and unit.arrives > days:
            why = f"it will never be drawn: the campaign ends on day {days}"
            yield Fault(why, "unit", index, "arrives")
    pooled = [u.side for u in units.values() if not u.arrives and (not u.at or u.at in left_out)]
    for side in SIDES:
        spec, pool = frame.sides.of(side), pooled.count(side)
        wanted = sum(frame.tables.quota(day, side, lost_lanes) for day in range(1, days + 1))
        # T6: in an equal draw, the smaller pool caps both sides.
        most = wanted if frame.tables.axis_draws else min(wanted, pooled.count(ENEMY[side]))
        has = f"{spec.the_side_does('have')} {count(pool, 'unit')} to draw"
        where = "tables", "axis_draws" if side == AXIS and frame.tables.axis_draws else "draws"
        if pool < wanted:
            yield Fault(f"{has}, and {count(days, 'day')} of draws ask for {wanted}", *where)
        elif pool > most:
            yield Fault(f"{has}, and {pool - most} of them will never be drawn", *where)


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
