"""The morning summary: what has changed since yesterday, and what needs attention."""

import math
from collections.abc import Iterable, Iterator, Sequence

from tunisgui.engine.report import STAFF
from tunisgui.engine.text import capital, count, listing
from tunisgui.presentation.controls import Action, Select
from tunisgui.presentation.panels import Row, Section
from tunisgui.scenario.sides import ALLIES, AXIS, ENEMY, SIDES, SideId
from tunisgui.systems.tunis.language import commands as c
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.view import TunisView, UnitView
from tunisgui.systems.tunis.presentation.questions import road_units
from tunisgui.systems.tunis.rules import supply, victory, weather, when

_MOST_NAMED = 5


def sections(compiled: CompiledScenario, then: TunisView, now: TunisView) -> Iterator[Section]:
    sides = [side for side in SIDES if now.commands(side)]
    yield Section("Since yesterday morning", list(_changes(compiled, then, now, sides)), boxed=True)
    for side in sides:
        rows = list(_cares(compiled, now, side)) or [Row("Nothing.", tone="muted")]
        whose = f"{compiled.side(side).name}: " * (now.audience == STAFF)
        yield Section(f"{whose}Needs attention", rows, boxed=True)


def _changes(
    compiled: CompiledScenario, then: TunisView, now: TunisView, sides: Sequence[SideId]
) -> Iterator[Row]:
    old, new = then.score, now.score
    yield Row(
        f"{compiled.side(ALLIES).name} {new.allies} ({new.allies - old.allies:+}), "
        f"{compiled.side(AXIS).name} {new.axis} ({new.axis - old.axis:+})",
        f"As it stands, a {victory.verdict_name(compiled, new.verdict)}."
        + " Today is the last day." * now.last_day,
        tone="strong",
    )
    fought = [outcome for outcome in now.outcomes if outcome.day >= then.day]
    for side in SIDES:
        if won := [outcome.box for outcome in fought if outcome.winner == side]:
            yield Row(
                f"{capital(compiled.side(side).the)} won at {listing(won, most=_MOST_NAMED)}."
            )
        boxes = [b for b, owner in now.control.items() if owner == side != then.control.get(b)]
        if boxes:
            boxes.sort(key=lambda box: -victory.worth(compiled, box, side))
            yield Row(
                f"{capital(compiled.side(side).the)} took {listing(boxes, most=_MOST_NAMED)}."
            )
    for side in sides:
        yield from _casualties(compiled, then, now, side)
    if now.poor_days > then.poor_days and (today := now.weather_today) and today.poor:
        effect = "".join(weather.effects(compiled)[now.poor_days - 1 : now.poor_days])
        yield Row(f"Poor weather: {count(now.poor_days, 'poor day')} so far.", effect)


def _casualties(
    compiled: CompiledScenario, then: TunisView, now: TunisView, side: SideId
) -> Iterator[Row]:
    units, name = [u for u in now.units.values() if u.side == side], compiled.side(side).the
    slips = [slip for unit in units for slip in unit.casualties if slip.day >= then.day]
    if lost := sum(sum(slip.lost.values()) for slip in slips):
        back = sum(sum((slip.regrouped or {}).values()) for slip in slips)
        yield Row(f"{capital(name)} lost {count(lost, 'stand')} in battle; {back} regrouped.")
    for status in ("destroyed", "surrendered"):
        gone = [
            unit
            for unit in units
            if unit.status == status
            and (unit.id not in then.units or then.units[unit.id].status != status)
        ]
        if gone:
            yield Row(f"{status.capitalize()}: {_named(gone)}.", tone="danger")


def _cares(compiled: CompiledScenario, view: TunisView, side: SideId) -> Iterator[Row]:
    units = [unit for unit in view.units.values() if unit.side == side and unit.box]
    short = [unit for unit in units if _short_of_ammunition(compiled, unit)]
    at_rest = view.step in when.AT_REST.steps
    if carrying := [unit for unit in short if unit.load and at_rest]:
        refills = tuple(Action(f"{u.id} {u.short}", c.Refill(u.id)) for u in carrying)
        row = _about(carrying, "Short of ammunition", "There is more in their own vehicles (T24).")
        yield row._replace(actions=(*row.actions, Action("Refill", menu=refills)))
    columns = listing(
        (f"{unit.id} at {unit.box}" for unit in units if (unit.stores or {}).get("tons")), most=3
    )
    source = f"Supply columns: {columns}" if columns else "No supply column is on the map"
    rest = [unit for unit in short if unit not in carrying]
    troubles = {
        ("Out of ammunition", f"{source} (T24)."): [u for u in rest if u.dry],
        ("Too little ammunition for a battle", f"{source} (T24)."): [u for u in rest if not u.dry],
        ("Cut off", "Open a path to an entry (T26)."): [u for u in units if u.cut_off],
        ("No path to an entry", "One more night and they are cut off (T26)."): [
            unit for unit in units if unit.cut_off_days and not unit.cut_off
        ],
    }
    yield from (_about(some, *words) for words, some in troubles.items() if some)
    if view.battles:
        boxes = listing(view.battles, most=_MOST_NAMED)
        yield Row(f"In battle at {boxes}.", "The units there cannot move (T16).")
    if open_boxes := _unguarded(compiled, view, side):
        boxes = listing(open_boxes, most=_MOST_NAMED)
        yield Row(f"Empty, with the enemy one road away: {boxes}.", place=open_boxes[0])
    if closed := [box for box in compiled.entries_of[side] if box in view.closed_entries]:
        yield Row(f"Closed entries: {listing(closed)}.", "Only the enemy is there (T7).")
    if waiting := [unit for unit in road_units(compiled, view) if unit.side == side]:
        yield Row(f"{count(len(waiting), 'unit')} to bring on.")


def _short_of_ammunition(compiled: CompiledScenario, unit: UnitView) -> bool:
    """Whether its stores would not last through one of the stand-in's battles."""
    stores, rate = unit.stores or {}, compiled.scenario.stand_in.ammunition_used
    wanting = sum(
        max(0, math.ceil(number * rate) - stores.get(f"{kind}-ammo", 0))
        for kind, number in supply.weapons(compiled, unit.stands or {}).items()
    )
    counted = any(name in stores for name in compiled.ammunition)
    return bool(unit.dry) or (counted and wanting > stores.get("ammo", 0))


def _unguarded(compiled: CompiledScenario, view: TunisView, side: SideId) -> list[str]:
    """Those worth most to the enemy first."""
    occupied = {unit.box for unit in view.units.values()}
    free = {u.box for u in view.units.values() if u.side != side and not u.entering}
    free -= view.battles.keys()
    boxes = [
        box
        for box, owner in view.control.items()
        if owner == side and box not in occupied and not free.isdisjoint(compiled.board.links[box])
    ]
    return sorted(boxes, key=lambda box: -victory.worth(compiled, box, ENEMY[side]))


def _about(units: Sequence[UnitView], trouble: str, detail: str) -> Row:
    show = Action("Select on the map", Select(counters=tuple(unit.id for unit in units)))
    return Row(f"{trouble}: {_named(units)}.", detail, (show,), "warning")


def _named(units: Iterable[UnitView]) -> str:
    return listing((f"{unit.id} {unit.short}" for unit in units), most=_MOST_NAMED)
