"""HR15 and HR21: destroying and rebuilding bridges."""

from tunisgui.engine.errors import IllegalError
from tunisgui.systems.kasserine import language as c
from tunisgui.systems.kasserine.model.state import Unit
from tunisgui.systems.kasserine.model.words import SLACK, figure
from tunisgui.systems.kasserine.rules import supply
from tunisgui.systems.kasserine.rules.context import RULES, RuleContext
from tunisgui.systems.kasserine.rules.marches import check_free, points_left


@RULES.rule(c.Blow, "move")
def blow(ctx: RuleContext, command: c.Blow) -> None:
    compiled, state, unit = ctx.compiled, ctx.state, _engineer(ctx, command.unit)
    spec, cost = compiled.spec(unit), compiled.tables.demolition
    if unit.at in state.blown:
        raise IllegalError(f"The bridge at {unit.at} is already blown.", "K1")
    if unit.demolishing == state.turn:
        raise IllegalError(f"{unit.id} finishes the demolition next turn.", "HR15")
    if unit.demolishing:
        _work(ctx, unit, cost - spec.movement, "finish destroying", "HR15")
    elif spec.nation == "italian" and spec.movement < cost:
        _begin_demolition(ctx, unit)
        return
    else:
        _work(ctx, unit, cost, "destroy", "K1")
    state.blown = tuple(sorted((*state.blown, unit.at)))


def _begin_demolition(ctx: RuleContext, unit: Unit) -> None:
    points = ctx.compiled.spec(unit).movement
    left = points_left(ctx.compiled, ctx.state, unit)
    if unit.path or left < points:
        raise IllegalError(
            f"{unit.id} must start the turn in the bridge's hex, with all {figure(points)} of its "
            f"MP to spend. It has {figure(left)}.",
            "HR15",
        )
    ctx.alter(unit, spent=points, demolishing=ctx.state.turn)
    rest = figure(ctx.compiled.tables.demolition - points)
    ctx.say(
        f"{unit.id} spends {figure(points)} MP on the bridge at {unit.at}. Next turn {rest} more "
        "will destroy it.",
        "HR15",
    )


@RULES.rule(c.Rebuild, "move")
def rebuild(ctx: RuleContext, command: c.Rebuild) -> None:
    state, unit = ctx.state, _engineer(ctx, command.unit)
    if unit.at not in state.blown:
        raise IllegalError(f"The bridge at {unit.at} is standing.", "K1")
    _work(ctx, unit, ctx.compiled.stand_in.rebuilding, "rebuild", "K1")
    state.blown = tuple(cell for cell in state.blown if cell != unit.at)


def _engineer(ctx: RuleContext, name: str) -> Unit:
    compiled, state = ctx.compiled, ctx.state
    [unit] = ctx.movers([name])
    check_free(state, unit)
    if compiled.spec(unit).type != "engineer" or unit.at not in compiled.bridges:
        raise IllegalError("Bridge work needs engineers in the bridge's hex.", "K1")
    if not supply.in_supply(compiled, state, unit):
        why = f"{unit.id} is out of supply, so it neither destroys nor rebuilds a bridge."
        raise IllegalError(why, "HR21")
    return unit


def _work(ctx: RuleContext, unit: Unit, cost: float, verb: str, rule: str) -> None:
    left = points_left(ctx.compiled, ctx.state, unit)
    if cost > left + SLACK:
        why = f"It costs {figure(cost)} MP to {verb} a bridge, and {unit.id} has {figure(left)}."
        raise IllegalError(why, rule)
    ctx.alter(unit, spent=unit.spent + cost, demolishing=0)
    ctx.say(
        f"{unit.id} spends {figure(cost)} MP to {verb} the bridge at {unit.at}, and has "
        f"{figure(left - cost)} left.",
        rule,
        "headline",
    )
