"""The staff's last word."""

from tunisgui.engine.errors import IllegalError
from tunisgui.scenario.sides import ENEMY
from tunisgui.systems.island import language as c
from tunisgui.systems.island.rules import position
from tunisgui.systems.island.rules.battles import tidy
from tunisgui.systems.island.rules.context import RULES, RuleContext
from tunisgui.systems.island.rules.turn import begin


@RULES.rule(c.Put)
def put(ctx: RuleContext, command: c.Put) -> None:
    state, unit, cell = ctx.state, ctx.state.units[command.unit], command.hex
    if cell is not None:
        if cell not in ctx.compiled.land or any(
            u.hex == cell for u in state.on_map(ENEMY[unit.side])
        ):
            raise IllegalError(f"{cell} is sea, or the enemy is there.")
        position.check_room(state, unit, cell)
    ctx.alter(unit, hex=cell, status="on-map" if cell else "destroyed", path=())
    ctx.say(f"{unit.id} is {f'placed at {cell}' if cell else 'destroyed'}.", tone="override")
    state.stranded = tuple(name for name in state.stranded if name != unit.id)
    for attack in list(state.attacks.values()):
        if unit.id in (*attack.members(), attack.defender):
            del state.attacks[attack.hex]
            ctx.say(f"The battle at {attack.hex} is void.", tone="override")
    if cell and state.step != "finished":
        ctx.occupy(unit, [cell])
    tidy(ctx)
    if state.step == "place":
        begin(ctx.compiled, state)


@RULES.rule(c.SetPoints)
def set_points(ctx: RuleContext, command: c.SetPoints) -> None:
    ctx.state.points[command.side] = command.points
    ctx.say(f"{ctx.names[command.side]}: {command.points} PP.", tone="override")


@RULES.rule(c.SetControl)
def set_control(ctx: RuleContext, command: c.SetControl) -> None:
    if command.hex not in ctx.compiled.land:
        raise IllegalError(f"{command.hex} is sea.")
    ctx.state.control[command.hex] = command.side
    ctx.say(
        f"{ctx.compiled.name(command.hex)} belongs to {ctx.compiled.side(command.side).the}.",
        tone="override",
    )
