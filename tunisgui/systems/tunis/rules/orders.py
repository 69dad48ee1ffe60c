"""T14 and T15: orders."""

from collections.abc import Collection, Sequence

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.report import STAFF
from tunisgui.engine.text import listing
from tunisgui.scenario.sides import SIDES
from tunisgui.systems.tunis.language.commands import Hold, Lock, OrderTo, Resume
from tunisgui.systems.tunis.model.state import Order, State, Unit
from tunisgui.systems.tunis.rules import chain, parts, when
from tunisgui.systems.tunis.rules.context import RULES, RuleContext


def check_free(unit: str, box: str | None, battles: Collection[str]) -> None:
    if box in battles:
        raise IllegalError(
            f"{unit} is in the battle at {box} and takes no orders. "
            "Its side may withdraw after today's fighting.",
            "T16",
        )


@RULES.rule(OrderTo, when=when.ORDERS)
def order(ctx: RuleContext, command: OrderTo) -> None:
    units = ctx.all_own(command.units)
    for unit in units:
        # T23: an order to a part, without the unit that it came from, sends it its own way.
        parent = unit.split_from
        if parent and unit.attached_to == parent and parent not in command.units:
            parts.detach(ctx, unit)
    for whole in _commands_of(ctx, [ctx.state.units[unit.id] for unit in units]):
        _give(ctx, whole, (*command.via, command.box))


@RULES.rule(Hold, when=when.ORDERS)
def hold(ctx: RuleContext, command: Hold) -> None:
    for whole in _commands_of(ctx, ctx.all_own(command.units)):
        _give(ctx, whole, ())


@RULES.rule(Lock, when=when.ORDERS)
def lock(ctx: RuleContext, command: Lock) -> None:
    state, side = ctx.state, command.side
    if ctx.by not in (STAFF, side):
        raise IllegalError("A side locks only its own orders.", "T31")
    state.locked = tuple(s for s in SIDES if (command.locked if s == side else s in state.locked))
    # Said aloud, which also puts it beyond the side's own undo.
    ctx.say(f"The {ctx.adjective(side)} orders are {'locked' if command.locked else 'open'}.")


def halt_command(ctx: RuleContext, unit: Unit) -> None:
    [whole] = _commands_of(ctx, [unit])
    if unit.id in ctx.state.orders:
        _give(ctx, whole, ())


def resumable(state: State, unit: Unit) -> tuple[str, ...]:
    """The rest of yesterday's route, if the unit is still where it stopped and free to go."""
    lapsed = state.lapsed.get(unit.id, ())
    busy = unit.id in state.orders or unit.attached_to or unit.lifting
    free = unit.box not in state.battles and not busy
    return lapsed[1:] if lapsed and lapsed[0] == unit.box and free else ()


@RULES.rule(Resume, when=when.ORDERS)
def resume(ctx: RuleContext, command: Resume) -> None:
    state = ctx.state
    units = ctx.all_own(command.units) or [
        unit for unit in state.units.values() if ctx.may_sweep(unit.side) and resumable(state, unit)
    ]
    if not units:
        raise IllegalError("No unit has an unfinished route from yesterday.", "T15")
    for unit in units:
        if not (route := resumable(state, unit)):
            raise IllegalError(f"{unit.id} has no unfinished route. Give it an order.", "T15")
        try:
            _give(ctx, _commands_of(ctx, [unit])[0], route)
        except IllegalError as error:
            if command.units:
                raise
            del state.lapsed[unit.id]
            ctx.tell(unit.side, f"{unit.id} cannot resume. {error}", tone="warning")


def _commands_of(ctx: RuleContext, units: list[Unit]) -> list[list[Unit]]:
    """T23: an order to any part of a command is an order to the whole of it."""
    if not (linked := ctx.state.linked()):
        return [[unit] for unit in units]
    commands = chain.commands(linked)
    wholes = (commands.get(unit.id, [unit]) for unit in units)
    return list({whole[0].id: whole for whole in wholes}.values())


def _give(ctx: RuleContext, whole: list[Unit], stops: Sequence[str]) -> None:
    compiled, state, unit = ctx.compiled, ctx.state, whole[0]
    if assault := state.assaults.get(unit.id):
        raise IllegalError(f"{unit.id} moves no further on the day of its {assault.kind}.", "T11")
    if unit.box is None:
        verb = {"airborne": "drop {} on", "amphibious": "land {} at"}.get(
            unit.listed, "enter {} at"
        )
        way = f' Give it an entry first, such as "{verb.format(unit.id)} BOX".'
        way *= unit.status in ("pool", "waiting")
        raise IllegalError(f"{unit.id} is not on the map.{way}", "T7")
    check_free(unit.id, unit.box, state.battles)
    riding = chain.all_ride(whole)
    route = compiled.route((unit.box, *stops), riding, state.poor_days)
    for member in whole:
        if member.lifting:
            ctx.alter(member, lifting=False)
            ctx.tell(unit.side, f"{member.id} will not lift its mines and wire today.", "T25")
        if route:
            state.orders[member.id] = Order(route)
        else:
            state.orders.pop(member.id, None)
            state.lapsed.pop(member.id, None)
    if ctx.quiet:
        return
    who = unit.id + f" (with {listing(member.id for member in whole[1:])})" * (len(whole) > 1)
    if not route:
        ctx.tell(unit.side, f"{who} holds at {unit.box}.", "T14")
        return
    phases = compiled.timing(unit.box, route, riding, state.poor_days)
    way = f"{who} to {route[-1]}: {', '.join((unit.box, *route))}"
    if len(phases) == len(route):
        ctx.tell(unit.side, f"{way}; arriving in phase {phases[-1]}.", "T14")
        return
    ctx.tell(unit.side, f"{way}.", "T14")
    ctx.tell(
        unit.side,
        f"{unit.id}'s route is too long for one day: it will stop at {route[len(phases) - 1]}.",
        "T15" if riding else "T9",
        "warning",
    )
