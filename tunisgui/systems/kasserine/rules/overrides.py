"""The staff's last word, which is also how rules that stay on the table take effect."""

from tunisgui.core.errors import IllegalError
from tunisgui.core.sides import AXIS
from tunisgui.core.text import count, listing
from tunisgui.systems.kasserine import commands as c
from tunisgui.systems.kasserine.rules import air, combat, turn
from tunisgui.systems.kasserine.rules.play import RULES, Play
from tunisgui.systems.kasserine.state import Air, Engagement, Unit, first_half
from tunisgui.systems.kasserine.words import spoken


def _say(play: Play, text: str) -> None:
    play.say(text, tone="override")


def _on_map(play: Play, name: str) -> Unit:
    if (unit := play.state.units[name]).hex is None:
        raise IllegalError(f"{name} is not on the map.")
    return unit


@RULES.rule(c.Put)
def put(play: Play, command: c.Put) -> None:
    theatre, state, cell = play.theatre, play.state, command.hex
    for unit in state.named(command.units):
        if unit.status in ("split", "joined"):
            raise IllegalError(f"{unit.id} is {unit.status}. Name the counters that replaced it.")
        if cell is None:
            play.remove(unit)
        elif cell not in theatre.ground or any(u.side != unit.side for u in state.stack(cell)):
            raise IllegalError(f"{cell} is impassable, or the enemy is there.")
        else:
            play.walk(unit, [cell])
            play.alter(unit, path=())
    moved = set(command.units)
    _say(play, f"{listing(command.units)}: {f'placed at {cell}' if cell else 'eliminated'}.")
    if cell and theatre.overstacked(state.stack(cell)):
        play.say(f"{theatre.name(cell)} is overstacked.", "K2", "warning")
    for attack in state.attacks:
        joined = state.step == "attack" and cell in attack.hexes
        if not attack.result and (joined or moved & {*attack.attackers, *attack.defenders}):
            combat.call_off(play, attack)
            _say(play, f"Attack {attack.number} is void.")
    if after := state.aftermath:
        state.aftermath = after.but(
            retreating=tuple(name for name in after.retreating if name not in moved),
            advancing=tuple(name for name in after.advancing if name not in moved),
        )
        combat.tidy(play)


@RULES.rule(c.SetStrength)
def set_strength(play: Play, command: c.SetStrength) -> None:
    unit = _on_map(play, command.unit)
    if unit.id != unit.spec or play.theatre.spec(unit).steps == 1:
        raise IllegalError(f"{unit.id} has only one step.")
    play.alter(unit, reduced=command.reduced)
    _say(play, f"{unit.id} is {'reduced' if command.reduced else 'at full strength'}.")


@RULES.rule(c.Refresh)
def refresh(play: Play, command: c.Refresh) -> None:
    play.alter(_on_map(play, command.unit), spent=0, path=(), unsupplied=False)
    _say(play, f"{command.unit} has its movement points back.")


@RULES.rule(c.SetEngaged)
def set_engaged(play: Play, command: c.SetEngaged) -> None:
    state, unit = play.state, _on_map(play, command.unit)
    if command.enemy is None:
        play.disengage(unit.id)
        _say(play, f"{unit.id} is not engaged.")
        return
    if _on_map(play, command.enemy).side == unit.side or command.enemy in state.foes(unit.id):
        raise IllegalError(f"{unit.id} and {command.enemy} are friends, or already engaged.")
    until = state.half + play.theatre.stand_in.engaged_for
    state.engaged += (Engagement(unit.id, command.enemy, until),)
    _say(play, f"{unit.id} is engaged with {command.enemy}.")


@RULES.rule(c.SetBridge)
def set_bridge(play: Play, command: c.SetBridge) -> None:
    if command.hex not in play.theatre.bridges:
        raise IllegalError(f"There is no bridge at {command.hex}.")
    others = [cell for cell in play.state.blown if cell != command.hex]
    play.state.blown = tuple(sorted(others + [command.hex] * command.blown))
    _say(play, f"The bridge at {command.hex} is {'blown' if command.blown else 'standing'}.")
    combat.tidy(play)


@RULES.rule(c.SetWeather)
def set_weather(play: Play, command: c.SetWeather) -> None:
    _say(play, f"The weather is {spoken(command.weather)}.")
    play.state.weather = command.weather
    if play.state.step == "weather":
        turn.begin_turn(play, command.weather)
    combat.tidy(play)


@RULES.rule(c.SetAir)
def set_air(play: Play, command: c.SetAir) -> None:
    state, name = play.state, command.air_unit
    air.recall(state, name)
    last = "" if command.to == "ready" else command.to
    state.air[name] = Air(name, state.air[name].side, state.half).but(last=last)
    _say(play, f"{name} is {command.to}.")


@RULES.rule(c.SetControl)
def set_control(play: Play, command: c.SetControl) -> None:
    theatre = play.theatre
    if command.hex not in theatre.places:
        raise IllegalError(f"{command.hex} is not a named place, so nobody holds it.")
    play.state.control[command.hex] = command.side
    _say(play, f"{theatre.name(command.hex)} belongs to the {theatre.side_name(command.side)}.")


@RULES.rule(c.SetReplacements)
def set_replacements(play: Play, command: c.SetReplacements) -> None:
    play.state.replacements[command.side] = command.points
    _say(
        play,
        f"{play.theatre.side_name(command.side)}: {count(command.points, 'replacement point')}.",
    )


@RULES.rule(c.SetTurn)
def set_turn(play: Play, command: c.SetTurn) -> None:
    state = play.state
    turn.clear_the_turn(play)
    state.turn, state.side, state.step, state.engaged = command.turn, AXIS, "weather", ()
    for unit in state.units.values():
        play.alter(unit, demolishing=0)
    for name, each in state.air.items():
        if each.last != "withdrawn":
            state.air[name] = Air(name, each.side, first_half(play.theatre.air[name].turn))
    _say(
        play,
        f"Turn {command.turn} begins, with no engagement, air mission or bridge work under way.",
    )
