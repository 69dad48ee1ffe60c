"""T14 to T16: the eleven phases."""

from collections.abc import Iterable

from tunisgui.core.errors import IllegalError
from tunisgui.core.text import count, listing
from tunisgui.systems.tunis.commands import Choose, Move, Pulse
from tunisgui.systems.tunis.rules import air, chain, hall, head_on
from tunisgui.systems.tunis.rules.contact import settle_boxes
from tunisgui.systems.tunis.rules.play import Play
from tunisgui.systems.tunis.state import Leg, Order, Unit
from tunisgui.systems.tunis.words import (
    DROP_PHASE,
    FOOT_PHASE,
    LANDING_PHASE,
    PHASE_NAMES,
    PHASES,
    PULSES,
    next_phase,
    rides,
)


def pulse(play: Play, _: Pulse) -> None:
    _run_phase(play)


def move(play: Play, _: Move) -> None:
    _run_phase(play)
    while play.state.step == "movement" and not play.state.contests:
        _run_phase(play)


def choose(play: Play, command: Choose) -> None:
    """T17: the phase's last choice completes it, and all its choices apply together."""
    head_on.record_choice(play, command)
    if all(contest.choice for contest in play.state.contests):
        phase = next_phase(play.state.phase)
        staying = head_on.apply_choices(play)
        crossing, paying = _movers(play, phase)
        _complete(play, phase, [unit for unit in crossing if unit.id not in staying], paying)


def _run_phase(play: Play) -> None:
    state = play.state
    if state.contests:
        roads = listing((" and ".join(contest.boxes) for contest in state.contests), most=4)
        raise IllegalError(
            f"Movement waits on the head-on contest between {roads}. "
            "Roll off, then let the winner attack or receive.",
            "T17",
        )
    if state.step == "orders":
        _start(play)
    phase = next_phase(state.phase)
    play.say(f"Phase {phase}: {PHASE_NAMES[phase]}.", tone="headline")
    crossing, paying = _movers(play, phase)
    head_on.find_contests(play, crossing)
    if not state.contests:
        _complete(play, phase, crossing, paying)


def _start(play: Play) -> None:
    state = play.state
    entering = [unit for unit in state.units.values() if state.entering(unit)]
    state.step = "movement"
    state.lapsed, state.locked = {}, ()
    for (side, box), units in _grouped((u, (u.side, str(u.box))) for u in entering).items():
        play.show(side, f"{_do(units, 'enter')} at {box}.", "T7")
        for unit in units:
            play.record(unit.id, f"entered at {box}")
    settle_boxes(play)


def _movers(play: Play, phase: str) -> tuple[list[Unit], list[Unit]]:
    """The units that cross a road in this phase, and those that only pay towards one."""
    state = play.state
    crossing: list[Unit] = []
    paying: list[Unit] = []
    if not state.orders or (phase not in PULSES and phase != FOOT_PHASE):
        return crossing, paying
    riding, commands = phase in PULSES, chain.commands(state.units)
    for unit in [state.units[name] for name in state.units if name in state.orders]:
        order, whole = state.orders[unit.id], commands.get(unit.id)
        if unit.box is None or (chain.all_ride(whole) if whole else rides(unit.mobility)) != riding:
            continue
        cost = play.theatre.cost(unit.box, order.route[0], riding, state.poor_days)
        if cost is None:
            # It was ordered on foot and then found vehicles, or staff changed the weather.
            del state.orders[unit.id]
            why = f"{unit.id} halts at {unit.box}: mud closes the road to {order.route[0]}."
            play.tell(unit.side, why, "T8", "warning")
        else:
            (crossing if order.paid + 1 >= cost else paying).append(unit)
    return crossing, paying


def _complete(play: Play, phase: str, crossing: list[Unit], paying: list[Unit]) -> None:
    state = play.state
    for unit in paying:
        order = state.orders[unit.id]
        state.orders[unit.id] = order.but(paid=order.paid + 1)
        if order.paid == 0:
            cost = play.theatre.tables.mud_cost
            text = f"{unit.id} starts paying {cost} pulses for the mud to {order.route[0]}."
            play.tell(unit.side, text, "T15")
    moves = _grouped((u, (u.side, str(u.box), state.orders[u.id].route[0])) for u in crossing)
    for (side, start, end), units in moves.items():
        if not play.quiet:
            play.show(side, f"{_do(units, 'move')} from {start} to {end}.")
        leg = Leg(phase, start, end)
        for unit in units:
            _arrive(play, unit, leg)
            if ahead := state.orders.pop(unit.id).route[1:]:
                state.orders[unit.id] = Order(ahead)
    arrived = _assault(play, phase) if phase in (LANDING_PHASE, DROP_PHASE) else False
    state.phase = phase
    if crossing or arrived:
        settle_boxes(play, None if arrived else [end for _, _, end in moves])
    if phase == PHASES[-1]:
        _finish(play)


def _arrive(play: Play, unit: Unit, leg: Leg, **changes: object) -> None:
    play.state.legs[unit.id] = (*play.state.legs.get(unit.id, ()), leg)
    play.alter(unit, box=leg.end, **changes)


def _assault(play: Play, phase: str) -> bool:
    """T11: run the landings or the drops."""
    state = play.state
    kind, verb, word = ("drop", "drop", "on") if phase == DROP_PHASE else ("landing", "land", "at")
    due = [
        unit
        for unit in state.units.values()
        if unit.id in state.assaults and state.assaults[unit.id].kind == kind
    ]
    for (side, box), units in _grouped(
        (u, (u.side, state.assaults[u.id].box)) for u in due
    ).items():
        play.show(side, f"{_do(units, verb)} {word} {box}.", "T11")
        for unit in units:
            del state.assaults[unit.id]
            _arrive(play, unit, Leg(phase, None, box), status="on-map", mobility="foot")
            play.record(unit.id, f"{kind} at {box}")
    return bool(due)


def _finish(play: Play) -> None:
    state = play.state
    for unit in list(state.units.values()):
        if unit.box is None:
            continue
        if order := state.orders.pop(unit.id, None):
            state.lapsed[unit.id] = (unit.box, *order.route)
            lost = f", losing {count(order.paid, 'part-paid pulse')}" if order.paid else ""
            play.tell(
                unit.side,
                f"{unit.id} ends the day at {unit.box}, short of {order.route[-1]}{lost}. "
                "The rest of its route is offered tomorrow.",
                "T15",
            )
        if unit.mobility == "semi-motorised":
            play.alter(unit, mobility="foot")
            play.tell(unit.side, f"{unit.id} gives up its vehicles, and is foot from now.", "T10")
    state.step = "battles"
    boxes = [box for box in play.theatre.boxes if box in state.battles]
    fought = f"{count(len(boxes), 'battle')}: {listing(boxes, most=12)}" if boxes else "no battles"
    play.say(f"Movement ends, with {fought}.", tone="headline")
    air.report_missions(play)
    hall.lay_tables(play)


def _grouped(
    keyed: Iterable[tuple[Unit, tuple[str, ...]]],
) -> dict[tuple[str, ...], list[Unit]]:
    groups: dict[tuple[str, ...], list[Unit]] = {}
    for unit, key in keyed:
        groups.setdefault(key, []).append(unit)
    return groups


def _do(units: list[Unit], verb: str) -> str:
    return f"{listing(unit.id for unit in units)} {verb}{'s' if len(units) == 1 else ''}"
