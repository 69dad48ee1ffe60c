"""T16 and T28: what follows from who is in each box."""

from collections.abc import Iterable

from tunisgui.engine.report import STAFF
from tunisgui.engine.text import listing
from tunisgui.scenario.sides import ALLIES, AXIS, SIDES, SideId
from tunisgui.systems.tunis.model.state import Battle, Leg, State, Unit
from tunisgui.systems.tunis.model.words import PHASES
from tunisgui.systems.tunis.rules.context import RuleContext


def arrival(state: State, unit: Unit) -> Leg | None:
    """The move that brought the unit to its box today, if it was not there at the start."""
    legs = state.legs.get(unit.id)
    return legs[-1] if legs else None


def settle_boxes(ctx: RuleContext) -> None:
    """Start, join and clear battles, halt the units in them, and check control."""
    state = ctx.state
    occupied = state.occupied()
    contested = occupied[ALLIES] & occupied[AXIS]
    for box in state.battles.keys() - contested:
        del state.battles[box]
    for box, units in state.in_boxes(sorted(contested)).items():
        _engage(ctx, box, units)
    for side in SIDES:
        _take(ctx, side, [b for b in occupied[side] - contested if state.control.get(b) != side])


def settle_arrivals(ctx: RuleContext, boxes: Iterable[str]) -> None:
    """The same, when nothing has happened but that units have come to these boxes."""
    taken: dict[SideId, list[str]] = {ALLIES: [], AXIS: []}
    for box, units in ctx.state.in_boxes(sorted(boxes)).items():
        side = units[0].side
        if len(units) > 1 and any(unit.side != side for unit in units):
            _engage(ctx, box, units)
        elif ctx.state.control.get(box) != side:
            taken[side].append(box)
    for side, won in taken.items():
        _take(ctx, side, won)


def _take(ctx: RuleContext, side: SideId, boxes: list[str]) -> None:
    if not boxes:
        return
    boxes.sort()
    ctx.state.control.update(dict.fromkeys(boxes, side))
    if not ctx.quiet:
        # In hidden play even the taker learns of control only when staff publish it.
        to = (STAFF,) if ctx.compiled.hidden else None
        ctx.say(f"{ctx.does(side, 'take')} {listing(boxes)}.", "T28", to=to)


def resettle(ctx: RuleContext) -> None:
    """After units have appeared or vanished outside the run of play."""
    rerun_phase(ctx)
    settle_boxes(ctx)


def rerun_phase(ctx: RuleContext) -> None:
    """Open contests may be stale. Nothing of their phase has happened, so run it anew."""
    if ctx.state.contests:
        ctx.state.contests = ()
        ctx.show_both("The open phase will be run again from its start.", "T17")


def _engage(ctx: RuleContext, box: str, units: list[Unit]) -> None:
    state = ctx.state
    battle = state.battles.get(box)
    if battle is None:
        battle = Battle(state.day, _defender(state, units), {})
        if not ctx.quiet:
            _report_contact(ctx, box, battle.defender)
    came_by = dict(battle.came_by)
    for unit in units:
        leg = arrival(state, unit)
        if leg and leg.start and leg.start not in came_by.get(unit.side, ()):
            came_by[unit.side] = tuple(sorted((*came_by.get(unit.side, ()), leg.start)))
        if order := state.orders.pop(unit.id, None):
            state.lapsed[unit.id] = (box, *order.route)
            why = f"{unit.id} halts at {box}, short of {order.route[-1]}: the box is contested."
            ctx.tell(unit.side, why, "T16")
    state.battles[box] = battle if came_by == battle.came_by else battle.replace(came_by=came_by)


def _report_contact(ctx: RuleContext, box: str, defender: SideId | None) -> None:
    stance = ctx.does(defender, "defend") if defender else "a meeting engagement"
    if ctx.compiled.hidden:
        ctx.say(f"Contact at {box}.", "T16", "headline")
        ctx.show_both(f"At {box}: {stance}.", "T18")
    else:
        ctx.say(f"Contact at {box}: {stance}.", "T16", "headline")


def _defender(state: State, units: list[Unit]) -> SideId | None:
    """T18: the side that was in the box first."""
    first = dict.fromkeys(SIDES, len(PHASES))
    for unit in units:
        first[unit.side] = min(first[unit.side], _when(state, unit))
    if first[ALLIES] == first[AXIS]:
        return None
    return ALLIES if first[ALLIES] < first[AXIS] else AXIS


def _when(state: State, unit: Unit) -> int:
    if (leg := arrival(state, unit)) is None:
        return -1
    return PHASES.index(leg.phase) if leg.phase else len(PHASES)
