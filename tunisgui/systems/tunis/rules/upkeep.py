"""What comes before and after every command: the switches, the locks and the tidying up."""

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.value import Command
from tunisgui.systems.tunis.language import commands as c
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.words import BEFORE_MOVEMENT, Step
from tunisgui.systems.tunis.rules import air, hall, head_on, when
from tunisgui.systems.tunis.rules.context import RULES, RuleContext

_COUNTED = {c.Losses, c.Regroup, c.Load, c.Refill, c.Supply, c.Lay, c.Lift, c.SetStands}
_NO_CONTACT = {c.OrderTo, c.Hold, c.Enter, c.Drop, c.Land, c.Commandeer, c.Fly, c.RollOff}
_MAY_CHANGE_BASES = {
    *(c.Weather, c.EndDay, c.AddDay, c.Losses, c.Destroyed),
    *(c.Place, c.TakeOff, c.SetControl, c.SetPoorDays),
}


def timely(compiled: CompiledScenario, command: type[Command], step: Step) -> bool:
    """Whether the switches and the step of the day allow a command at all."""
    switched_off = (
        (command in _COUNTED and not compiled.counting)
        or (command in (c.Fly, c.Ground, c.Base) and not compiled.air)
        or (command is c.Publish and not compiled.hidden)
    )
    return not switched_off and RULES.timely(command, step)


@RULES.wrap
def _with_upkeep(ctx: RuleContext, command: Command) -> None:
    kind = type(command)
    if kind in _COUNTED and not ctx.compiled.counting:
        raise IllegalError("This campaign keeps stands and stores on the unit cards.", "T22")
    if ctx.state.locked:
        ctx.minds_locks = RULES.steps_of(kind) in (BEFORE_MOVEMENT, when.ORDERS.steps)
    RULES.carry_out(ctx, command)
    if ctx.state.people:
        hall.tidy(ctx)
    if kind not in _NO_CONTACT and ctx.state.tables and ctx.state.step in ("orders", "movement"):
        hall.lay_early(ctx)
    if kind in _COUNTED:
        head_on.recount_recon(ctx)
    if ctx.compiled.air and kind in _MAY_CHANGE_BASES and ctx.state.step in BEFORE_MOVEMENT:
        air.rebase(ctx)
