"""The start, the weather, the order of a turn, and the score."""

from tunisgui.core.errors import IllegalError
from tunisgui.core.sides import ALLIES, AXIS, ENEMY, SIDES, SideId
from tunisgui.core.text import count, listing
from tunisgui.systems.kasserine import aftermath, supply
from tunisgui.systems.kasserine import commands as c
from tunisgui.systems.kasserine.attacks import Front
from tunisgui.systems.kasserine.rules.play import RULES, Play
from tunisgui.systems.kasserine.scenario import Weather
from tunisgui.systems.kasserine.state import Air, State, Unit, first_half
from tunisgui.systems.kasserine.theatre import Theatre, side_of
from tunisgui.systems.kasserine.words import spoken


def opening(theatre: Theatre) -> State:
    scenario = theatre.scenario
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
def roll_weather(play: Play, command: c.RollWeather) -> None:
    theatre, state = play.theatre, play.state
    weather: Weather = "clear"
    how = "the scenario has no table for it"
    if row := theatre.forecast(state.turn):
        die = play.roll("weather", typed=command.die)
        weather = "heavy-rain" if die >= row.heavy_rain else "rain" if die >= row.rain else "clear"
        how = f"a {die}" + " on Race for Tunis's table, which takes precedence" * theatre.combined
    rule = "CG3" if theatre.combined else "K1"
    play.say(f"Turn {state.turn}, {spoken(weather)}: {how}.", rule, "headline")
    begin_turn(play, weather)


def begin_turn(play: Play, weather: Weather) -> None:
    theatre, state = play.theatre, play.state
    state.weather = weather
    if weather not in theatre.stand_in.flying_weather:
        play.say("No new air mission flies this turn.", "K1")
    for air in state.air.values():
        if air.over and air.side == ALLIES and weather != "clear":
            where = theatre.name(air.over)
            play.say(f"{air.id} goes on interdicting {where}: it began last turn.", "HR17")
        if theatre.air[air.id].turn == state.turn > 1 and not air.last:
            if air.side == ALLIES:
                play.say(f"{air.id} arrives, and may fly in the Axis half of this turn.", "HR2")
            else:
                play.say(f"{air.id} arrives.", "K1")
    _begin_movement(play)


def _begin_movement(play: Play) -> None:
    theatre, state = play.theatre, play.state
    state.step = "move"
    play.say(
        f"Turn {state.turn}: {theatre.sides.of(state.side).adjective} movement.", "K2", "headline"
    )
    for air in state.air.values():
        if air.over and air.side == state.side:
            state.air[air.id] = air.but(over=None)
    for unit in supply.out_of_supply(theatre, state, state.side):
        play.alter(unit, unsupplied=True)
        text, rule = supply.trace(theatre, state, unit)
        play.say(f"{unit.id} is {text}.", rule, "warning")
    if due := arrivals(theatre, state, state.side):
        play.say(f"{listing(unit.id for unit in due)} may enter by road.", "HR16")
    stand_in = theatre.stand_in
    points = stand_in.axis_replacements if state.side == AXIS else stand_in.allied_replacements
    if points and state.turn >= stand_in.replacements_from:
        if theatre.combined and state.side == ALLIES:
            play.say("The Allies get no replacement points in the combined game.", "CG1")
        else:
            state.replacements[state.side] += points
            play.say(f"{count(points, 'replacement point')} received.", "K1")


def arrivals(theatre: Theatre, state: State, side: str) -> list[Unit]:
    due = (unit for unit in state.units.values() if (unit.side, unit.status) == (side, "due"))
    return [unit for unit in due if theatre.spec(unit).turn <= state.turn]


def debts(theatre: Theatre, state: State) -> str:
    """K2: the compulsory attacks that can still be declared, in words."""
    front = Front(theatre, state)
    if front.completed(state.attacks) == state.attacks:
        return ""
    idle, unmet = front.owed(state.attacks)
    parts = [f"{listing(idle, most=8)} must attack"] * bool(idle)
    parts += [f"{listing(map(theatre.name, unmet), most=8)} must be attacked"] * bool(unmet)
    return "; ".join(parts) + "."


@RULES.rule(c.Next, "move", "attack", "combat")
def next_step(play: Play, _: c.Next) -> None:
    theatre, state = play.theatre, play.state
    play.check_turn()
    if state.step == "move":
        state.step = "attack"
        play.say("Movement ends.", "K2")
        for unit in state.on_map(state.side):
            if 0 < unit.demolishing < state.turn:
                play.alter(unit, demolishing=0)
                play.say(f"{unit.id}'s demolition lapses: the turns must be consecutive.", "HR15")
        return
    if state.step == "attack" and (owed := debts(theatre, state)):
        raise IllegalError(f"Combat is compulsory in an enemy zone of control: {owed}", "K2")
    aftermath.check_done(state)
    if state.step == "attack" and state.attacks:
        state.step = "combat"
        play.say(f"Combat: {count(len(state.attacks), 'attack')}.", "K2", "headline")
    elif not all(attack.result for attack in state.attacks):
        raise IllegalError("Every attack must be fought first.", "K2")
    else:
        _hand_over(play)


def clear_the_turn(play: Play) -> None:
    state = play.state
    state.attacks, state.aftermath = (), None
    for unit in state.units.values():
        if unit.path or unit.spent or unit.unsupplied:
            play.alter(unit, path=(), spent=0, unsupplied=False)


def _hand_over(play: Play) -> None:
    theatre, state = play.theatre, play.state
    clear_the_turn(play)
    state.engaged = tuple(each for each in state.engaged if each.until > state.half)
    if state.side == AXIS:
        state.side = ALLIES
        _begin_movement(play)
    elif state.turn < theatre.scenario.settings.turns:
        play.say(f"Turn {state.turn} ends.", "K2")
        state.turn, state.side, state.step = state.turn + 1, AXIS, "weather"
    else:
        state.step = "finished"
        play.say(f"Turn {state.turn} was the last. {verdict(theatre, state)}.", "K1", "headline")


def score(theatre: Theatre, state: State, side: SideId) -> int:
    """Places held, and enemy units eliminated. A split battalion counts once all of it is gone."""
    places = sum(p.points for cell, p in theatre.places.items() if state.control[cell] == side)
    enemies = [unit for unit in state.units.values() if unit.side == ENEMY[side]]
    alive = {unit.spec for unit in enemies if unit.status in ("on-map", "due")}
    return places + len({u.spec for u in enemies} - alive) * theatre.stand_in.points_for_a_unit


def verdict(theatre: Theatre, state: State) -> str:
    (low, _), (high, side) = sorted((score(theatre, state, side), side) for side in SIDES)
    if low == high:
        return f"A draw, {count(low, 'point')} each"
    return f"{theatre.sides.of(side).adjective} victory, {count(high, 'point')} to {low}"
