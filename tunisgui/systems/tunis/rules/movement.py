"""T14 to T16: the day's phases."""

from collections.abc import Iterable

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.text import count, listing
from tunisgui.systems.tunis.language.commands import Choose, Move, Pulse
from tunisgui.systems.tunis.model.state import Leg, Order, Unit
from tunisgui.systems.tunis.model.words import DROP_PHASE, FOOT_PHASE, LANDING_PHASE, PULSES, rides
from tunisgui.systems.tunis.rules import air, chain, hall, head_on, when
from tunisgui.systems.tunis.rules.contact import settle_arrivals, settle_boxes
from tunisgui.systems.tunis.rules.context import RULES, RuleContext


@RULES.rule(Pulse, when=when.MOVEMENT)
def pulse(ctx: RuleContext, _: Pulse) -> None:
    _run_phase(ctx)


@RULES.rule(Move, when=when.MOVEMENT)
def move(ctx: RuleContext, _: Move) -> None:
    _run_phase(ctx)
    while ctx.state.step == "movement" and not ctx.state.contests:
        _run_phase(ctx)


@RULES.rule(Choose, when=when.CONTEST)
def choose(ctx: RuleContext, command: Choose) -> None:
    """T17: the phase's last choice completes it, and all its choices apply together."""
    head_on.record_choice(ctx, command)
    if all(contest.choice for contest in ctx.state.contests):
        phase = ctx.compiled.next_phase(ctx.state.phase)
        staying = head_on.apply_choices(ctx)
        crossing, paying = _movers(ctx, phase)
        _complete(ctx, phase, [unit for unit in crossing if unit.id not in staying], paying)


def _run_phase(ctx: RuleContext) -> None:
    state = ctx.state
    if state.contests:
        roads = listing((" and ".join(contest.boxes) for contest in state.contests), most=4)
        raise IllegalError(
            f"Movement waits on the head-on contest between {roads}. "
            "Roll off, then let the winner attack or receive.",
            "T17",
        )
    if state.step == "orders":
        _start(ctx)
    phase = ctx.compiled.next_phase(state.phase)
    ctx.say(f"Phase {phase}: {ctx.compiled.phase_names[phase]}.", tone="headline")
    crossing, paying = _movers(ctx, phase)
    if len(crossing) > 1:
        head_on.find_contests(ctx, crossing)
    if not state.contests:
        _complete(ctx, phase, crossing, paying)


def _start(ctx: RuleContext) -> None:
    state = ctx.state
    entering = [] if ctx.quiet else [u for u in state.units.values() if state.entering(u)]
    state.step = "movement"
    state.lapsed, state.locked = {}, ()
    for (side, box), units in _grouped((u, (u.side, str(u.box))) for u in entering).items():
        ctx.show(side, f"{_do(units, 'enter')} at {box}.", "T7")
        for unit in units:
            ctx.record(unit.id, f"entered at {box}")
    settle_boxes(ctx)


def _movers(ctx: RuleContext, phase: str) -> tuple[list[Unit], list[Unit]]:
    """The units that cross a road in this phase, and those that only pay towards one."""
    state = ctx.state
    crossing: list[Unit] = []
    paying: list[Unit] = []
    if not state.orders or (phase not in PULSES and phase != FOOT_PHASE):
        return crossing, paying
    riding, commands = phase in PULSES, chain.commands(state.linked())
    for unit in [state.units[name] for name in filter(state.orders.__contains__, state.units)]:
        order, whole = state.orders[unit.id], commands.get(unit.id)
        if unit.box is None or (chain.all_ride(whole) if whole else rides(unit.mobility)) != riding:
            continue
        cost = ctx.compiled.cost(unit.box, order.route[0], riding, state.poor_days)
        if cost is None:
            # It was ordered on foot and then found vehicles, or staff changed the weather.
            del state.orders[unit.id]
            going = ctx.compiled.weather.going
            why = f"{unit.id} halts at {unit.box}: {going} closes the road to {order.route[0]}."
            ctx.tell(unit.side, why, "T8", "warning")
        else:
            (crossing if order.paid + 1 >= cost else paying).append(unit)
    return crossing, paying


def _complete(ctx: RuleContext, phase: str, crossing: list[Unit], paying: list[Unit]) -> None:
    state = ctx.state
    for unit in paying:
        order = state.orders[unit.id]
        state.orders[unit.id] = order.replace(paid=order.paid + 1)
        if order.paid == 0:
            cost, going = ctx.compiled.mud_cost, ctx.compiled.weather.going
            text = f"{unit.id} starts paying {cost} pulses for the {going} to {order.route[0]}."
            ctx.tell(unit.side, text, "T15")
    moves = _grouped([(u, (u.side, str(u.box), state.orders[u.id].route[0])) for u in crossing])
    for (side, start, end), units in moves.items():
        if not ctx.quiet:
            ctx.show(side, f"{_do(units, 'move')} from {start} to {end}.")
        leg = Leg(phase, start, end)
        for unit in units:
            state.legs[unit.id] = (*state.legs.get(unit.id, ()), leg)
            ctx.alter(unit, box=end)
            if ahead := state.orders.pop(unit.id).route[1:]:
                state.orders[unit.id] = Order(ahead)
    arrived = _assault(ctx, phase) if phase in (LANDING_PHASE, DROP_PHASE) else False
    state.phase = phase
    if arrived:
        settle_boxes(ctx)
    elif moves:
        settle_arrivals(ctx, [end for _, _, end in moves])
    if phase == ctx.compiled.phases[-1]:
        _finish(ctx)


def _assault(ctx: RuleContext, phase: str) -> bool:
    """T11: run the landings or the drops."""
    state = ctx.state
    if not state.assaults:
        return False
    kind, verb, word = ("drop", "drop", "on") if phase == DROP_PHASE else ("landing", "land", "at")
    due = [
        unit
        for unit in state.units.values()
        if unit.id in state.assaults and state.assaults[unit.id].kind == kind
    ]
    for (side, box), units in _grouped(
        (u, (u.side, state.assaults[u.id].box)) for u in due
    ).items():
        ctx.show(side, f"{_do(units, verb)} {word} {box}.", "T11")
        for unit in units:
            del state.assaults[unit.id]
            state.legs[unit.id] = (*state.legs.get(unit.id, ()), Leg(phase, None, box))
            ctx.alter(unit, box=box, status="on-map", mobility="foot")
            ctx.record(unit.id, f"{kind} at {box}")
    return bool(due)


def _finish(ctx: RuleContext) -> None:
    state = ctx.state
    for unit in list(state.units.values()):
        if unit.box is None:
            continue
        if order := state.orders.pop(unit.id, None):
            state.lapsed[unit.id] = (unit.box, *order.route)
            lost = f", losing {count(order.paid, 'part-paid pulse')}" if order.paid else ""
            ctx.tell(
                unit.side,
                f"{unit.id} ends the day at {unit.box}, short of {order.route[-1]}{lost}. "
                "The rest of its route is offered tomorrow.",
                "T15",
            )
        if unit.mobility == "semi-motorised":
            ctx.alter(unit, mobility="foot")
            ctx.tell(unit.side, f"{unit.id} gives up its vehicles, and is foot from now.", "T10")
    state.step = "battles"
    if not ctx.quiet:
        boxes = [box for box in ctx.compiled.boxes if box in state.battles]
        fought = f"{count(len(boxes), 'battle')}: {listing(boxes, most=12)}"
        ctx.say(f"Movement ends, with {fought if boxes else 'no battles'}.", tone="headline")
    air.report_missions(ctx)
    hall.lay_tables(ctx)


def _grouped(
    keyed: Iterable[tuple[Unit, tuple[str, ...]]],
) -> dict[tuple[str, ...], list[Unit]]:
    groups: dict[tuple[str, ...], list[Unit]] = {}
    for unit, key in keyed:
        groups.setdefault(key, []).append(unit)
    return groups


def _do(units: list[Unit], verb: str) -> str:
    return f"{listing(unit.id for unit in units)} {verb}{'s' if len(units) == 1 else ''}"
