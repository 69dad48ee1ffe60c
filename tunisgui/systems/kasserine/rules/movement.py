"""Moving, entering, splitting and joining, and replacements."""

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.text import fold, listing
from tunisgui.scenario.sides import ALLIES
from tunisgui.systems.kasserine import language as c
from tunisgui.systems.kasserine.model.state import Unit
from tunisgui.systems.kasserine.model.words import figure
from tunisgui.systems.kasserine.rules import supply
from tunisgui.systems.kasserine.rules.context import RULES, RuleContext
from tunisgui.systems.kasserine.rules.costs import check_room, enemy_zones
from tunisgui.systems.kasserine.rules.marches import March, Route, allowance, check_free


@RULES.rule(c.Move, "move")
def move(ctx: RuleContext, command: c.Move) -> None:
    compiled, state, units = ctx.compiled, ctx.state, ctx.movers(command.units)
    for unit in units:
        if unit.status == "due":
            raise IllegalError(f"{unit.id} must first enter by road.", "HR16")
        route = March(compiled, state, unit).route((*command.via, command.hex))
        if not route.legs:
            raise IllegalError(f"{unit.id} is already at {compiled.name(command.hex)}.", "K2")
        _go(ctx, unit, route, f"moves from {unit.hex}", route.rule)
    check_room(compiled, state, [], command.hex)


@RULES.rule(c.Enter, "move")
def enter(ctx: RuleContext, command: c.Enter) -> None:
    compiled, state, end = ctx.compiled, ctx.state, command.hex or command.entry
    for unit in ctx.movers(command.units):
        route = March(compiled, state, unit, command.entry).route((end,))
        _go(ctx, unit, route, "enters by road and goes", "HR16")
        spec = compiled.spec(unit)
        if compiled.together(spec) and fold(spec.formation) not in state.gates:
            state.gates[fold(spec.formation)] = command.entry
            ctx.say(f"The rest of {spec.formation} must enter at {command.entry} too.", "HR14")
    check_room(compiled, state, [], end)


def _go(ctx: RuleContext, unit: Unit, route: Route, how: str, rule: str) -> None:
    whole = allowance(ctx.compiled, ctx.state, unit)
    spent = unit.spent + route.cost
    ctx.say(
        f"{unit.id} {how} to {ctx.compiled.name(route.hexes[-1])}: {route.sum()} MP. "
        f"{'; '.join(route.items())}. It has {figure(max(0, whole.points - spent))} left "
        f"of {whole}.",
        rule,
    )
    ctx.walk(unit, route.hexes)
    ctx.alter(unit, spent=spent)


@RULES.rule(c.Split, "move")
def split(ctx: RuleContext, command: c.Split) -> None:
    [unit] = ctx.movers([command.unit])
    check_free(ctx.state, unit)
    names = ctx.compiled.companies(ctx.compiled.spec(unit))
    if not names or unit.id != unit.spec or unit.reduced:
        raise IllegalError("Only a German mechanised battalion at full strength splits.", "K2")
    for name in names:
        ctx.state.units[name] = unit.replace(id=name)
    ctx.remove(unit, "split")
    ctx.say(f"{unit.id} splits into the companies {listing(names)}.", "K2")


@RULES.rule(c.Join, "move")
def join(ctx: RuleContext, command: c.Join) -> None:
    compiled, state = ctx.compiled, ctx.state
    [unit] = ctx.movers([command.unit])
    check_free(state, unit)
    if unit.id == unit.spec:
        raise IllegalError(f"{unit.id} is not a company of a split battalion.", "K2")
    names = compiled.companies(compiled.spec(unit))
    companies = state.named(names)
    if any(company.hex != unit.hex for company in companies):
        raise IllegalError(f"{listing(names)} must all be in one hex to join.", "K2")
    for company in companies:
        check_free(state, company)
        ctx.remove(company, "joined")
    state.units[unit.spec] = max(companies, key=lambda company: company.spent).replace(
        id=unit.spec, unsupplied=any(company.unsupplied for company in companies)
    )
    ctx.say(f"{listing(names)} join as {unit.spec}.", "K2")


@RULES.rule(c.Replace, "move")
def replace(ctx: RuleContext, command: c.Replace) -> None:
    compiled, state = ctx.compiled, ctx.state
    [unit] = ctx.movers([command.unit])
    if compiled.combined and unit.side == ALLIES:
        raise IllegalError("The Allies have no replacement points in the combined game.", "CG1")
    check_free(state, unit)
    if not unit.reduced:
        raise IllegalError(f"{unit.id} is at full strength.", "K1")
    if not state.replacements[unit.side]:
        raise IllegalError("The side has no replacement point.", "K1")
    if unit.hex in enemy_zones(compiled, state, unit.side) or not supply.in_supply(
        compiled, state, unit
    ):
        raise IllegalError("Replacements need supply, and a hex outside enemy zones.", "K1")
    state.replacements[unit.side] -= 1
    ctx.alter(unit, reduced=False)
    ctx.say(f"{unit.id} returns to full strength, for one replacement point.", "K1")
