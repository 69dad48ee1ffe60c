"""The staff's last word: commands that follow no rule, and are logged as such."""

from collections.abc import Callable

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.report import STAFF
from tunisgui.engine.text import capital
from tunisgui.scenario.sides import SIDES
from tunisgui.systems.tunis.language import commands
from tunisgui.systems.tunis.model.state import Unit
from tunisgui.systems.tunis.rules.amounts import positive, spoken
from tunisgui.systems.tunis.rules.contact import rerun_phase, resettle
from tunisgui.systems.tunis.rules.context import RULES, RuleContext
from tunisgui.systems.tunis.rules.entry import ASSAULT_KIND
from tunisgui.systems.tunis.rules.weather import cancel_assaults

_TAKEN_OFF = {
    "pool": "goes back in the pool",
    "waiting": "waits off the map",
    "removed": "is taken out of play",
}


@RULES.rule(commands.Place)
def place(ctx: RuleContext, command: commands.Place) -> None:
    units = ctx.all_own(command.units)
    for unit in units:
        mobility = "foot" if unit.mobility in ASSAULT_KIND else unit.mobility
        ctx.take_off_map(unit.id, entered_on=None, merged_into=None, mobility=mobility)
        ctx.alter(ctx.state.units[unit.id], box=command.box, status="on-map")
        ctx.show(unit.side, f"{unit.id} is placed at {command.box}.", tone="override")
    for other in ctx.state.in_box(command.box):
        if ctx.state.entering(other) and any(unit.side != other.side for unit in units):
            text = f'{other.id} is entering at {command.box}. If that closes it, "wait {other.id}".'
            ctx.say(text, "T7", "warning", (STAFF,))
    # A command that is placed whole stays a command.
    for unit in units:
        if unit.attached_to in command.units:
            ctx.alter(ctx.state.units[unit.id], attached_to=unit.attached_to)
    resettle(ctx)


@RULES.rule(commands.TakeOff)
def take_off(ctx: RuleContext, command: commands.TakeOff) -> None:
    for unit in ctx.all_own(command.units):
        seen = unit.box is not None and not ctx.state.entering(unit)
        _reporter(ctx, unit, seen)(f"{unit.id} {_TAKEN_OFF[command.status]}.")
        ctx.take_off_map(
            unit.id,
            merged_into=None,
            status=command.status,
            entered_on=None,
            commandeer_die=None,
            drawn_on=None if command.status == "pool" else unit.drawn_on,
            mobility=unit.listed,
        )
    resettle(ctx)


@RULES.rule(commands.SetMobility)
def set_mobility(ctx: RuleContext, command: commands.SetMobility) -> None:
    unit = ctx.own(command.unit)
    if unit.box is not None and command.mobility in ASSAULT_KIND:
        raise IllegalError(
            f'Only a unit off the map can be {command.mobility}. First "override wait {unit.id}".',
            "T11",
        )
    ctx.state.assaults.pop(unit.id, None)
    ctx.alter(unit, mobility=command.mobility, listed=command.mobility)
    _reporter(ctx, unit)(f"{unit.id} is {command.mobility}.")
    rerun_phase(ctx)


@RULES.rule(commands.SetStands)
def set_stands(ctx: RuleContext, command: commands.SetStands) -> None:
    unit = ctx.own(command.unit)
    if command.kind in ctx.compiled.scenario.stands:
        ctx.alter(unit, stands=positive(unit.stands | {command.kind: command.number}), doomed=False)
    else:
        ctx.alter(unit, stores=unit.stores | {command.kind: command.number})
    _reporter(ctx, unit)(f"{unit.id} has {command.number} {spoken(command.kind)}.")


@RULES.rule(commands.SetControl)
def set_control(ctx: RuleContext, command: commands.SetControl) -> None:
    state = ctx.state
    if command.side is None:
        state.control.pop(command.box, None)
    else:
        state.control[command.box] = command.side
    owner = ctx.the(command.side) if command.side else "nobody"
    to = (STAFF,) if ctx.compiled.hidden else None
    ctx.say(f"{command.box} is controlled by {owner}.", tone="override", to=to)
    for side in SIDES:
        if side != command.side and command.box in state.held()[side]:
            who = capital(ctx.the(side, "are"))
            why = f"{who} alone in {command.box}, and will take it back."
            ctx.say(why, "T28", "warning", (STAFF,))


@RULES.rule(commands.SetPoorDays)
def set_poor_days(ctx: RuleContext, command: commands.SetPoorDays) -> None:
    ctx.state.poor_days = command.number
    ctx.say(f"The count of poor days is {command.number}.", tone="override")
    cancel_assaults(ctx)
    rerun_phase(ctx)


def _reporter(ctx: RuleContext, unit: Unit, seen: bool = False) -> Callable[[str], None]:
    """Tells of an override only those who could know of the unit."""
    if unit.status == "pool":
        return lambda text: ctx.say(text, tone="override", to=(STAFF,))
    return lambda text: (ctx.show if seen else ctx.tell)(unit.side, text, tone="override")
