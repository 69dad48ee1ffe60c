"""Air missions, and when an air unit may fly again (HR1, HR2, HR17)."""

from tunisgui.core.errors import IllegalError
from tunisgui.core.sides import ALLIES, AXIS
from tunisgui.systems.kasserine import commands as c
from tunisgui.systems.kasserine.attacks import numbered, odds
from tunisgui.systems.kasserine.rules.play import RULES, Play
from tunisgui.systems.kasserine.state import Air, State
from tunisgui.systems.kasserine.theatre import Theatre
from tunisgui.systems.kasserine.words import figure, spoken


def grounded(theatre: Theatre, state: State, air: Air) -> tuple[str, str] | None:
    """Why it cannot fly now, with the rule."""
    if air.last == "withdrawn":
        return "is out of the game", ""
    if air.ready > state.half:
        if not air.last:
            when = f"arrives as turn {theatre.air[air.id].turn} begins"
            return when, "HR2" if air.side == ALLIES else "K1"
        rule = "HR1" if air.last == "interception" else "K1"
        return f"flew {air.last}, and is ready in {_half(theatre, air.ready)}", rule
    if state.step != "weather" and state.weather not in theatre.stand_in.flying_weather:
        return f"is grounded by {spoken(state.weather)}", "K1"
    return None


def targets(state: State) -> list[Air]:
    """The missions that could still be intercepted."""
    waiting = {name for attack in state.attacks if not attack.result for name in attack.air}
    return [a for a in state.air.values() if a.id in waiting or (a.over and a.flown == state.half)]


def recall(state: State, name: str) -> None:
    state.air[name] = state.air[name].but(over=None)
    state.attacks = tuple(a.but(air=tuple(n for n in a.air if n != name)) for a in state.attacks)


def _half(theatre: Theatre, half: int) -> str:
    side = theatre.sides.of(ALLIES if half % 2 else AXIS)
    return f"the {side.adjective} half of turn {half // 2 + 1}"


def _take_off(play: Play, name: str, mission: str, rest: int = 2) -> None:
    state, air = play.state, play.state.air[name]
    play.check_side(air.side, "That air unit")
    if (air.side == state.side) == (mission == "interception"):
        whose = "the enemy's" if air.side == state.side else "its own side's"
        raise IllegalError(f"{name} flies {mission} only in {whose} half of a turn.", "K1")
    if why := grounded(play.theatre, state, air):
        raise IllegalError(f"{name} {why[0]}.", why[1])
    state.air[name] = air.but(ready=state.half + rest, last=mission, flown=state.half)


@RULES.rule(c.Interdict, "move")
def interdict(play: Play, command: c.Interdict) -> None:
    theatre, state, name = play.theatre, play.state, command.air_unit
    _take_off(play, name, "interdiction")
    if any(air.over == command.hex and air.side == state.side for air in state.air.values()):
        raise IllegalError(f"{theatre.name(command.hex)} is already interdicted.", "K1")
    state.air[name] = state.air[name].but(over=command.hex)
    play.say(
        f"{name} interdicts {theatre.name(command.hex)}, which costs the enemy "
        f"{figure(theatre.stand_in.interdiction)} MP more in its next movement.",
        "K1",
    )


@RULES.rule(c.Fly, "attack")
def fly(play: Play, command: c.Fly) -> None:
    state, old = play.state, numbered(play.state, command.attack)
    _take_off(play, command.air_unit, "support")
    new = old.but(air=(*old.air, command.air_unit))
    state.attacks = tuple(new if attack is old else attack for attack in state.attacks)
    now = odds(play.theatre, state, new)
    play.say(f"{command.air_unit} supports attack {new.number}: {now}.", "K1")


@RULES.rule(c.Intercept, "move", "attack", "combat")
def intercept(play: Play, command: c.Intercept) -> None:
    theatre, state, name = play.theatre, play.state, command.air_unit
    printed = theatre.scenario.settings.interceptors == "as-printed"
    _take_off(play, name, "interception", 2 if printed else 1)
    if state.air[command.target] not in targets(state):
        raise IllegalError(f"{command.target} is on no mission that can be intercepted.", "K1")
    if state.side == AXIS and theatre.air[name].turn == state.turn > 1:
        play.say(f"{name} arrived this turn, and may already fly in its Axis half.", "HR2")
    die, need = play.roll("interception", name, typed=command.die), theatre.stand_in.interception
    fate = "turns back" if die <= need else "gets through"
    play.say(f"{name} rolls {die}, needing {need} or less: {command.target} {fate}.", "K1")
    if die <= need:
        recall(state, command.target)
    play.say(f"{name} is ready again in {_half(theatre, state.air[name].ready)}.", "HR1")
