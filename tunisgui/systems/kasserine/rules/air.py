"""Air missions, and when an air unit may fly again (HR1, HR2, HR17)."""

from tunisgui.engine.errors import IllegalError
from tunisgui.scenario.sides import ALLIES, AXIS
from tunisgui.systems.kasserine import language as c
from tunisgui.systems.kasserine.model.compiled import CompiledScenario
from tunisgui.systems.kasserine.model.state import Air, State
from tunisgui.systems.kasserine.model.words import figure, spoken
from tunisgui.systems.kasserine.rules.attacks import numbered, odds
from tunisgui.systems.kasserine.rules.context import RULES, RuleContext


def grounded(compiled: CompiledScenario, state: State, air: Air) -> tuple[str, str] | None:
    """Why it cannot fly now, with the rule."""
    if air.last == "withdrawn":
        return "is out of the game", ""
    if air.ready > state.half:
        if not air.last:
            when = f"arrives as turn {compiled.air[air.id].turn} begins"
            return when, "HR2" if air.side == ALLIES else "K1"
        rule = "HR1" if air.last == "interception" else "K1"
        return f"flew {air.last}, and is ready in {_half(compiled, air.ready)}", rule
    if state.step != "weather" and state.weather not in compiled.stand_in.flying_weather:
        return f"is grounded by {spoken(state.weather)}", "K1"
    return None


def targets(state: State) -> list[Air]:
    """The missions that could still be intercepted."""
    waiting = {name for attack in state.attacks if not attack.result for name in attack.air}
    return [a for a in state.air.values() if a.id in waiting or (a.over and a.flown == state.half)]


def recall(state: State, name: str) -> None:
    state.air[name] = state.air[name].replace(over=None)
    state.attacks = tuple(
        a.replace(air=tuple(n for n in a.air if n != name)) for a in state.attacks
    )


def _half(compiled: CompiledScenario, half: int) -> str:
    side = compiled.sides.of(ALLIES if half % 2 else AXIS)
    return f"the {side.adjective} half of turn {half // 2 + 1}"


def _take_off(ctx: RuleContext, name: str, mission: str, rest: int = 2) -> None:
    state, air = ctx.state, ctx.state.air[name]
    ctx.check_side(air.side, "That air unit")
    if (air.side == state.side) == (mission == "interception"):
        whose = "the enemy's" if air.side == state.side else "its own side's"
        raise IllegalError(f"{name} flies {mission} only in {whose} half of a turn.", "K1")
    if why := grounded(ctx.compiled, state, air):
        raise IllegalError(f"{name} {why[0]}.", why[1])
    state.air[name] = air.replace(ready=state.half + rest, last=mission, flown=state.half)


@RULES.rule(c.Interdict, "move")
def interdict(ctx: RuleContext, command: c.Interdict) -> None:
    compiled, state, name = ctx.compiled, ctx.state, command.air_unit
    _take_off(ctx, name, "interdiction")
    if any(air.over == command.hex and air.side == state.side for air in state.air.values()):
        raise IllegalError(f"{compiled.name(command.hex)} is already interdicted.", "K1")
    state.air[name] = state.air[name].replace(over=command.hex)
    ctx.say(
        f"{name} interdicts {compiled.name(command.hex)}, which costs the enemy "
        f"{figure(compiled.stand_in.interdiction)} MP more in its next movement.",
        "K1",
    )


@RULES.rule(c.Fly, "attack")
def fly(ctx: RuleContext, command: c.Fly) -> None:
    state, old = ctx.state, numbered(ctx.state, command.attack)
    _take_off(ctx, command.air_unit, "support")
    new = old.replace(air=(*old.air, command.air_unit))
    state.attacks = tuple(new if attack is old else attack for attack in state.attacks)
    now = odds(ctx.compiled, state, new)
    ctx.say(f"{command.air_unit} supports attack {new.number}: {now}.", "K1")


@RULES.rule(c.Intercept, "move", "attack", "combat")
def intercept(ctx: RuleContext, command: c.Intercept) -> None:
    compiled, state, name = ctx.compiled, ctx.state, command.air_unit
    printed = compiled.scenario.settings.interceptors == "as-printed"
    _take_off(ctx, name, "interception", 2 if printed else 1)
    if state.air[command.target] not in targets(state):
        raise IllegalError(f"{command.target} is on no mission that can be intercepted.", "K1")
    if state.side == AXIS and compiled.air[name].turn == state.turn > 1:
        ctx.say(f"{name} arrived this turn, and may already fly in its Axis half.", "HR2")
    die, need = ctx.roll("interception", name, typed=command.die), compiled.stand_in.interception
    fate = "turns back" if die <= need else "gets through"
    ctx.say(f"{name} rolls {die}, needing {need} or less: {command.target} {fate}.", "K1")
    if die <= need:
        recall(state, command.target)
    ctx.say(f"{name} is ready again in {_half(compiled, state.air[name].ready)}.", "HR1")
