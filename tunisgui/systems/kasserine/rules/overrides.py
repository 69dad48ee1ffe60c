"""The staff's last word, which is also how rules that stay on the table take effect."""

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.text import count, listing
from tunisgui.scenario.sides import AXIS
from tunisgui.systems.kasserine import language as c
from tunisgui.systems.kasserine.model.state import Air, Engagement, Unit, first_half
from tunisgui.systems.kasserine.model.words import spoken
from tunisgui.systems.kasserine.rules import air, combat, turn
from tunisgui.systems.kasserine.rules.context import RULES, RuleContext


def _say(ctx: RuleContext, text: str) -> None:
    ctx.say(text, tone="override")


def _on_map(ctx: RuleContext, name: str) -> Unit:
    if (unit := ctx.state.units[name]).hex is None:
        raise IllegalError(f"{name} is not on the map.")
    return unit


@RULES.rule(c.Put)
def put(ctx: RuleContext, command: c.Put) -> None:
    compiled, state, cell = ctx.compiled, ctx.state, command.hex
    for unit in state.named(command.units):
        if unit.status in ("split", "joined"):
            raise IllegalError(f"{unit.id} is {unit.status}. Name the counters that replaced it.")
        if cell is None:
            ctx.remove(unit)
        elif cell not in compiled.ground or any(u.side != unit.side for u in state.stack(cell)):
            raise IllegalError(f"{cell} is impassable, or the enemy is there.")
        else:
            ctx.walk(unit, [cell])
            ctx.alter(unit, path=())
    moved = set(command.units)
    _say(ctx, f"{listing(command.units)}: {f'placed at {cell}' if cell else 'eliminated'}.")
    if cell and compiled.overstacked(state.stack(cell)):
        ctx.say(f"{compiled.name(cell)} is overstacked.", "K2", "warning")
    for attack in state.attacks:
        joined = state.step == "attack" and cell in attack.hexes
        if not attack.result and (joined or moved & {*attack.attackers, *attack.defenders}):
            combat.call_off(ctx, attack)
            _say(ctx, f"Attack {attack.number} is void.")
    if after := state.aftermath:
        state.aftermath = after.replace(
            retreating=tuple(name for name in after.retreating if name not in moved),
            advancing=tuple(name for name in after.advancing if name not in moved),
        )
        combat.tidy(ctx)


@RULES.rule(c.SetStrength)
def set_strength(ctx: RuleContext, command: c.SetStrength) -> None:
    unit = _on_map(ctx, command.unit)
    if unit.id != unit.spec or ctx.compiled.spec(unit).steps == 1:
        raise IllegalError(f"{unit.id} has only one step.")
    ctx.alter(unit, reduced=command.reduced)
    _say(ctx, f"{unit.id} is {'reduced' if command.reduced else 'at full strength'}.")


@RULES.rule(c.Refresh)
def refresh(ctx: RuleContext, command: c.Refresh) -> None:
    ctx.alter(_on_map(ctx, command.unit), spent=0, path=(), unsupplied=False)
    _say(ctx, f"{command.unit} has its movement points back.")


@RULES.rule(c.SetEngaged)
def set_engaged(ctx: RuleContext, command: c.SetEngaged) -> None:
    state, unit = ctx.state, _on_map(ctx, command.unit)
    if command.enemy is None:
        ctx.disengage(unit.id)
        _say(ctx, f"{unit.id} is not engaged.")
        return
    if _on_map(ctx, command.enemy).side == unit.side or command.enemy in state.foes(unit.id):
        raise IllegalError(f"{unit.id} and {command.enemy} are friends, or already engaged.")
    until = state.half + ctx.compiled.stand_in.engaged_for
    state.engaged += (Engagement(unit.id, command.enemy, until),)
    _say(ctx, f"{unit.id} is engaged with {command.enemy}.")


@RULES.rule(c.SetBridge)
def set_bridge(ctx: RuleContext, command: c.SetBridge) -> None:
    if command.hex not in ctx.compiled.bridges:
        raise IllegalError(f"There is no bridge at {command.hex}.")
    others = [cell for cell in ctx.state.blown if cell != command.hex]
    ctx.state.blown = tuple(sorted(others + [command.hex] * command.blown))
    _say(ctx, f"The bridge at {command.hex} is {'blown' if command.blown else 'standing'}.")
    combat.tidy(ctx)


@RULES.rule(c.SetWeather)
def set_weather(ctx: RuleContext, command: c.SetWeather) -> None:
    _say(ctx, f"The weather is {spoken(command.weather)}.")
    ctx.state.weather = command.weather
    if ctx.state.step == "weather":
        turn.begin_turn(ctx, command.weather)
    combat.tidy(ctx)


@RULES.rule(c.SetAir)
def set_air(ctx: RuleContext, command: c.SetAir) -> None:
    state, name = ctx.state, command.air_unit
    air.recall(state, name)
    last = "" if command.to == "ready" else command.to
    state.air[name] = Air(name, state.air[name].side, state.half).replace(last=last)
    _say(ctx, f"{name} is {command.to}.")


@RULES.rule(c.SetControl)
def set_control(ctx: RuleContext, command: c.SetControl) -> None:
    compiled = ctx.compiled
    if command.hex not in compiled.places:
        raise IllegalError(f"{command.hex} is not a named place, so nobody holds it.")
    ctx.state.control[command.hex] = command.side
    _say(ctx, f"{compiled.name(command.hex)} belongs to {compiled.sides.of(command.side).the}.")


@RULES.rule(c.SetReplacements)
def set_replacements(ctx: RuleContext, command: c.SetReplacements) -> None:
    ctx.state.replacements[command.side] = command.points
    _say(
        ctx,
        f"{ctx.compiled.side_name(command.side)}: {count(command.points, 'replacement point')}.",
    )


@RULES.rule(c.SetTurn)
def set_turn(ctx: RuleContext, command: c.SetTurn) -> None:
    state = ctx.state
    turn.clear_the_turn(ctx)
    state.turn, state.side, state.step, state.engaged = command.turn, AXIS, "weather", ()
    for unit in state.units.values():
        ctx.alter(unit, demolishing=0)
    for name, each in state.air.items():
        if each.last != "withdrawn":
            state.air[name] = Air(name, each.side, first_half(ctx.compiled.air[name].turn))
    _say(
        ctx,
        f"Turn {command.turn} begins, with no engagement, air mission or bridge work under way.",
    )
