"""I2 to I5: the start, placing, moving, building, and the order of a turn."""

from itertools import count

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.text import fold, listing
from tunisgui.scenario.model import MAX_UNITS
from tunisgui.scenario.sides import ALLIES, AXIS, ENEMY, SIDES, SideId
from tunisgui.systems.island import language as c
from tunisgui.systems.island.model.compiled import CompiledScenario
from tunisgui.systems.island.model.scenario import TYPE_NAMES
from tunisgui.systems.island.model.state import State, Unit
from tunisgui.systems.island.rules import position
from tunisgui.systems.island.rules.context import RULES, RuleContext


def opening(compiled: CompiledScenario) -> State:
    """Each side starts with the ground that is nearer its own capital."""
    control: dict[str, SideId] = {}
    for cell in sorted(compiled.land):
        west, east = (compiled.grid.distance(cell, compiled.capitals[side]) for side in SIDES)
        control |= {cell: ALLIES if west < east else AXIS} if west != east else {}
    units = {
        u.id: Unit(
            u.id, u.name or TYPE_NAMES[u.type], u.side, u.type, "on-map" if u.at else "bought", u.at
        )
        for u in compiled.scenario.unit
    }
    control |= {unit.hex: unit.side for unit in units.values() if unit.hex}
    control |= {cell: place.side for cell, place in compiled.places.items()}
    points = dict.fromkeys(SIDES, compiled.tables.starting_points)
    state = State(units, control, points, compiled.scenario.settings.turn_limit)
    begin(compiled, state)
    return state


@RULES.rule(c.Place, "place")
def place(ctx: RuleContext, command: c.Place) -> None:
    unit = ctx.mover(command.unit)
    position.check_placement(ctx.compiled, ctx.state, unit, command.hex)
    ctx.alter(unit, status="on-map", hex=command.hex, placed=True)
    ctx.say(f"{unit.id} {unit.name} is placed at {ctx.compiled.name(command.hex)}.", "I5")
    begin(ctx.compiled, ctx.state)


@RULES.rule(c.Move, "move")
def move(ctx: RuleContext, command: c.Move) -> None:
    unit = ctx.mover(command.unit)
    way = position.Marches(ctx.compiled, ctx.state, unit.side).route(
        unit, (*command.via, command.hex)
    )
    ctx.alter(unit, hex=command.hex, path=way.path)
    spent = f"{way.cost:g} of {ctx.compiled.tables.movement_points:g} points"
    ctx.say(f"{unit.id} moves {', '.join(way.path)}, for {spent}.", "I4")
    ctx.occupy(unit, way.path[1:])


@RULES.rule(c.Ship, "move")
def ship(ctx: RuleContext, command: c.Ship) -> None:
    unit = ctx.mover(command.unit)
    position.check_voyage(ctx.compiled, ctx.state, unit, command.hex)
    ctx.pay(ctx.compiled.tables.sea_transport_cost, "Sea transport")
    ctx.alter(unit, hex=command.hex, path=(unit.hex, command.hex))
    ctx.say(f"{unit.id} sails to {ctx.compiled.name(command.hex)}.", "I9")
    ctx.occupy(unit, [command.hex])


@RULES.rule(c.Build, "build")
def build(ctx: RuleContext, command: c.Build) -> None:
    state = ctx.state
    ctx.check_turn()
    if len(state.units) >= MAX_UNITS:
        raise IllegalError(f"A campaign is limited to {MAX_UNITS:,} units. Rebuild one instead.")
    letter, taken = "WE"[SIDES.index(state.side)], set(map(fold, state.units))
    name = next(f"{letter}{n}" for n in count(1) if f"{letter.lower()}{n}" not in taken)
    state.units[name] = Unit(name, TYPE_NAMES[command.type], state.side, command.type, "destroyed")
    rebuild(ctx, c.Rebuild(name))


@RULES.rule(c.Rebuild, "build")
def rebuild(ctx: RuleContext, command: c.Rebuild) -> None:
    unit = ctx.mover(command.unit)
    if unit.status != "destroyed":
        raise IllegalError(f"{unit.id} has not been destroyed.", "I5")
    ctx.pay(cost := ctx.compiled.tables.cost(unit.type), TYPE_NAMES[unit.type])
    ctx.alter(unit, status="bought")
    ctx.say(f"{unit.id} {unit.name} is bought for {cost} PP, and is placed next turn.", "I3")


@RULES.rule(c.Next, "place", "move", "attack", "battle", "build")
def next_step(ctx: RuleContext, _: c.Next) -> None:
    state = ctx.state
    ctx.check_turn()
    if state.step == "place":
        left = listing(unit.id for unit in state.waiting(state.side))
        ctx.say(f"{left} will wait for a later turn.", "I5")
        _begin_movement(ctx.compiled, state)
    elif state.step == "move":
        state.step = "attack"
        ctx.say("Movement ends.", "I5")
    elif state.step == "attack" and state.attacks:
        state.step = "battle"
        ctx.say(
            f"The attacks are on: {listing(map(ctx.compiled.name, state.attacks))}.",
            "I5",
            "headline",
        )
    elif state.step == "build":
        _hand_over(ctx)
    else:
        _end_battles(ctx)


def _end_battles(ctx: RuleContext) -> None:
    compiled, state = ctx.compiled, ctx.state
    if open_ones := [a.hex for a in state.attacks.values() if a.level is None or a.pending]:
        raise IllegalError(f"The battle at {listing(open_ones)} is not over.", "I8")
    for unit in position.doomed(compiled, state):
        ctx.destroy(unit, "it is cut off", "I5")
    state.points[state.side] += (paid := position.income(compiled, state, state.side))
    state.retaken = tuple(
        cell for cell in state.retaken if compiled.places[cell].side != state.side
    )
    state.step, state.attacks = "build", {}
    side = ctx.compiled.side(state.side)
    text = f"Income for {side.the}: {paid} PP, making {state.points[state.side]}."
    ctx.say(text, "I3", "headline")


def _hand_over(ctx: RuleContext) -> None:
    compiled, state = ctx.compiled, ctx.state
    for unit in state.units.values():
        if unit.spent:
            ctx.alter(unit, placed=False, path=())
    if state.side == AXIS:
        state.incomes += (
            (position.income(compiled, state, ALLIES), position.income(compiled, state, AXIS)),
        )
        if state.limit and state.turn >= state.limit:
            state.step = "finished"
            ctx.say(f"Turn {state.turn} was the last. The war is a draw.", "I9", "headline")
            return
        state.turn += 1
    state.side = ENEMY[state.side]
    begin(compiled, state)
    ctx.say(f"Turn {state.turn}: {ctx.compiled.side(state.side).the}.", "I5", "headline")


def begin(compiled: CompiledScenario, state: State) -> None:
    """A side places its new units for as long as it has any, and then moves."""
    state.step = "place"
    if not state.waiting(state.side):
        _begin_movement(compiled, state)


def _begin_movement(compiled: CompiledScenario, state: State) -> None:
    state.step = "move"
    state.stranded = tuple(
        sorted(unit.id for unit in position.cut_off(compiled, state, state.side))
    )


@RULES.rule(c.Limit, "place", "move", "attack", "battle", "build")
def limit(ctx: RuleContext, command: c.Limit) -> None:
    if command.turns and command.turns < ctx.state.turn:
        raise IllegalError(f"Turn {command.turns} is past. This is turn {ctx.state.turn}.", "I9")
    ctx.state.limit = command.turns
    end = (
        f"is a draw after turn {command.turns}"
        if command.turns
        else "goes on until a capital falls"
    )
    ctx.say(f"The war {end}.", "I9")
