"""The start, the weather, the order of a turn, and the score."""

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.text import count, listing
from tunisgui.scenario.sides import ALLIES, AXIS, ENEMY, SIDES, SideId
from tunisgui.systems.kasserine import language as c
from tunisgui.systems.kasserine.model.compiled import CompiledScenario, side_of
from tunisgui.systems.kasserine.model.scenario import Weather
from tunisgui.systems.kasserine.model.state import Air, State, Unit, first_half
from tunisgui.systems.kasserine.model.words import spoken
from tunisgui.systems.kasserine.rules import aftermath, supply
from tunisgui.systems.kasserine.rules.attacks import Front
from tunisgui.systems.kasserine.rules.context import RULES, RuleContext


def opening(compiled: CompiledScenario) -> State:
    scenario = compiled.scenario
    units = {
        s.id: Unit(s.id, s.id, side_of(s), "on-map" if s.at else "due", s.at) for s in scenario.unit
    }
    # HR2: either side's air arrives with the turn, not with its own half of it.
    air = {spec.id: Air(spec.id, spec.side, first_half(spec.turn)) for spec in scenario.air}
    control = {place.at: place.side for place in scenario.place}
    control |= {unit.at: unit.side for unit in units.values() if unit.hex in control}
    blown = tuple(sorted(bridge.at for bridge in scenario.bridge if bridge.blown))
    return State(units, air, control, dict.fromkeys(SIDES, 0), blown)


@RULES.rule(c.RollWeather, "weather")
def roll_weather(ctx: RuleContext, command: c.RollWeather) -> None:
    compiled, state = ctx.compiled, ctx.state
    weather: Weather = "clear"
    how = "the scenario has no table for it"
    if row := compiled.forecast(state.turn):
        die = ctx.roll("weather", typed=command.die)
        weather = "heavy-rain" if die >= row.heavy_rain else "rain" if die >= row.rain else "clear"
        how = f"a {die}" + " on Race for Tunis's table, which takes precedence" * compiled.combined
    rule = "CG3" if compiled.combined else "K1"
    ctx.say(f"Turn {state.turn}, {spoken(weather)}: {how}.", rule, "headline")
    begin_turn(ctx, weather)


def begin_turn(ctx: RuleContext, weather: Weather) -> None:
    compiled, state = ctx.compiled, ctx.state
    state.weather = weather
    if weather not in compiled.stand_in.flying_weather:
        ctx.say("No new air mission flies this turn.", "K1")
    for air in state.air.values():
        if air.over and air.side == ALLIES and weather != "clear":
            where = compiled.name(air.over)
            ctx.say(f"{air.id} goes on interdicting {where}: it began last turn.", "HR17")
        if compiled.air[air.id].turn == state.turn > 1 and not air.last:
            if air.side == ALLIES:
                ctx.say(f"{air.id} arrives, and may fly in the Axis half of this turn.", "HR2")
            else:
                ctx.say(f"{air.id} arrives.", "K1")
    _begin_movement(ctx)


def _begin_movement(ctx: RuleContext) -> None:
    compiled, state = ctx.compiled, ctx.state
    state.step = "move"
    ctx.say(
        f"Turn {state.turn}: {compiled.sides.of(state.side).adjective} movement.", "K2", "headline"
    )
    for air in state.air.values():
        if air.over and air.side == state.side:
            state.air[air.id] = air.replace(over=None)
    for unit in supply.out_of_supply(compiled, state, state.side):
        ctx.alter(unit, unsupplied=True)
        text, rule = supply.trace(compiled, state, unit)
        ctx.say(f"{unit.id} is {text}.", rule, "warning")
    if due := arrivals(compiled, state, state.side):
        ctx.say(f"{listing(unit.id for unit in due)} may enter by road.", "HR16")
    stand_in = compiled.stand_in
    points = stand_in.axis_replacements if state.side == AXIS else stand_in.allied_replacements
    if points and state.turn >= stand_in.replacements_from:
        if compiled.combined and state.side == ALLIES:
            ctx.say("The Allies get no replacement points in the combined game.", "CG1")
        else:
            state.replacements[state.side] += points
            ctx.say(f"{count(points, 'replacement point')} received.", "K1")


def arrivals(compiled: CompiledScenario, state: State, side: str) -> list[Unit]:
    due = (unit for unit in state.units.values() if (unit.side, unit.status) == (side, "due"))
    return [unit for unit in due if compiled.spec(unit).turn <= state.turn]


def debts(compiled: CompiledScenario, state: State) -> str:
    """K2: the compulsory attacks that can still be declared, in words."""
    front = Front(compiled, state)
    if front.completed(state.attacks) == state.attacks:
        return ""
    idle, unmet = front.owed(state.attacks)
    parts = [f"{listing(idle, most=8)} must attack"] * bool(idle)
    parts += [f"{listing(map(compiled.name, unmet), most=8)} must be attacked"] * bool(unmet)
    return "; ".join(parts) + "."


@RULES.rule(c.Next, "move", "attack", "combat")
def next_step(ctx: RuleContext, _: c.Next) -> None:
    compiled, state = ctx.compiled, ctx.state
    ctx.check_turn()
    if state.step == "move":
        state.step = "attack"
        ctx.say("Movement ends.", "K2")
        for unit in state.on_map(state.side):
            if 0 < unit.demolishing < state.turn:
                ctx.alter(unit, demolishing=0)
                ctx.say(f"{unit.id}'s demolition lapses: the turns must be consecutive.", "HR15")
        return
    if state.step == "attack" and (owed := debts(compiled, state)):
        raise IllegalError(f"Combat is compulsory in an enemy zone of control: {owed}", "K2")
    aftermath.check_done(state)
    if state.step == "attack" and state.attacks:
        state.step = "combat"
        ctx.say(f"Combat: {count(len(state.attacks), 'attack')}.", "K2", "headline")
    elif not all(attack.result for attack in state.attacks):
        raise IllegalError("Every attack must be fought first.", "K2")
    else:
        _hand_over(ctx)


def clear_the_turn(ctx: RuleContext) -> None:
    state = ctx.state
    state.attacks, state.aftermath = (), None
    for unit in state.units.values():
        if unit.path or unit.spent or unit.unsupplied:
            ctx.alter(unit, path=(), spent=0, unsupplied=False)


def _hand_over(ctx: RuleContext) -> None:
    compiled, state = ctx.compiled, ctx.state
    clear_the_turn(ctx)
    state.engaged = tuple(each for each in state.engaged if each.until > state.half)
    if state.side == AXIS:
        state.side = ALLIES
        _begin_movement(ctx)
    elif state.turn < compiled.scenario.settings.turns:
        ctx.say(f"Turn {state.turn} ends.", "K2")
        state.turn, state.side, state.step = state.turn + 1, AXIS, "weather"
    else:
        state.step = "finished"
        ctx.say(f"Turn {state.turn} was the last. {verdict(compiled, state)}.", "K1", "headline")


def score(compiled: CompiledScenario, state: State, side: SideId) -> int:
    """Places held, and enemy units eliminated. A split battalion counts once all of it is gone."""
    places = sum(p.points for cell, p in compiled.places.items() if state.control[cell] == side)
    enemies = [unit for unit in state.units.values() if unit.side == ENEMY[side]]
    alive = {unit.spec for unit in enemies if unit.status in ("on-map", "due")}
    return places + len({u.spec for u in enemies} - alive) * compiled.stand_in.points_for_a_unit


def verdict(compiled: CompiledScenario, state: State) -> str:
    (low, _), (high, side) = sorted((score(compiled, state, side), side) for side in SIDES)
    if low == high:
        return f"A draw, {count(low, 'point')} each"
    return f"{compiled.sides.of(side).adjective} victory, {count(high, 'point')} to {low}"
