"""The staff's last word. Each is reported only to those who may know of the thing changed."""

import math

from tunisgui.core.errors import IllegalError
from tunisgui.core.sides import ALLIES, AXIS
from tunisgui.core.text import count, listing
from tunisgui.systems.crete import commands as c
from tunisgui.systems.crete.rules import air, commitments, partisans
from tunisgui.systems.crete.rules.play import RULES, Play
from tunisgui.systems.crete.state import Stand
from tunisgui.systems.crete.theatre import type_name


def _log(play: Play, text: str, secret_of: str = "") -> None:
    if secret_of:
        play.tell(secret_of, text, tone="override")
    else:
        play.say(text, tone="override")


@RULES.rule(c.Put)
def put(play: Play, command: c.Put) -> None:
    state, name, at = play.state, command.counter, c.point(command)
    if name in state.hidden:
        state.hidden[name] = at
    elif plane := state.aircraft.get(name):
        since = plane.since if plane.mission else state.turn
        air.take_off_map(play, plane, "ready")
        play.alter_aircraft(plane, at=at, mission=plane.mission or "general", since=since)
    else:
        play.alter(state.stands[name], at=at, start=at, aim=None, plan=None, eliminated=False)
    _log(play, f"{name} is placed at {play.ground.where(at)}.", ALLIES * (name in state.hidden))


@RULES.rule(c.Remove)
def remove(play: Play, command: c.Remove) -> None:
    state, name = play.state, command.counter
    if name in state.hidden:
        del state.hidden[name]
        secret = str(ALLIES)
    elif plane := state.aircraft.get(name):
        air.take_off_map(play, plane, "away")
        secret = AXIS * (plane.at is None)
    elif state.stands[name].in_reserve:
        # An eliminated stand is public, and nobody but the Germans ever knew of this one.
        del state.stands[name]
        secret = AXIS
    else:
        play.lose(state.stands[name])
        secret = ""
    _log(play, f"{name} is out of play.", secret)


@RULES.rule(c.Add)
def add(play: Play, command: c.Add) -> None:
    name, at = play.new_id("N"), (command.x, command.y)
    title = command.name[:120] or type_name(command.type)
    play.state.stands[name] = Stand(
        name, title, command.side, command.type, "regular", 8, at=at, start=at
    ).fresh()
    _log(play, f"{name} {title} is added at {play.ground.where(at)}: regular, morale 8.")


@RULES.rule(c.AddPartisan)
def add_partisan(play: Play, _: object) -> None:
    _log(play, f"{partisans.recruit(play)} joins the partisans.", ALLIES)


@RULES.rule(c.SetMark)
def set_mark(play: Play, command: c.SetMark) -> None:
    stand = play.stand(command.stand)
    if command.on:
        play.mark(stand, command.mark)
    else:
        play.mark(stand, clear=[command.mark])
    _log(play, f"{stand.id} is {'now' if command.on else 'no longer'} marked {command.mark}.")


@RULES.rule(c.SetStand)
def set_stand(play: Play, command: c.SetStand) -> None:
    stand = play.state.stands[command.stand]
    play.alter(stand, quality=command.quality, morale=command.morale)
    _log(
        play, f"{stand.id} is {command.quality}, morale {command.morale}.", AXIS * stand.in_reserve
    )


@RULES.rule(c.SetHits)
def set_hits(play: Play, command: c.SetHits) -> None:
    stand = play.alter(play.stand(command.stand), hits=command.hits)
    _log(play, f"{stand.id} has {count(stand.hits, 'hit')}.")


@RULES.rule(c.SetAircraft)
def set_aircraft(play: Play, command: c.SetAircraft) -> None:
    plane = play.state.aircraft[command.aircraft]
    air.take_off_map(play, plane, command.status)
    _log(play, f"{plane.id} is {command.status}.", AXIS * (plane.at is None))


@RULES.rule(c.SetDamage)
def set_damage(play: Play, command: c.SetDamage) -> None:
    if (structure := play.ground.structures.get(command.structure)) is None:
        raise IllegalError(f"{command.structure} is not a structure.", "C1")
    points = play.state.damage[structure.name] = min(command.points, structure.strength)
    _log(play, f"The damage to {structure} is {points} of {structure.strength}.")


@RULES.rule(c.SetStores)
def set_stores(play: Play, command: c.SetStores) -> None:
    play.state.stores = command.tons
    _log(play, f"The German stores are {count(command.tons, 'ton')}.", AXIS)


@RULES.rule(c.SetSupply)
def set_supply(play: Play, command: c.SetSupply) -> None:
    play.state.supplied = command.supplied
    _log(play, f"The Commonwealth is {'in' if command.supplied else 'out of'} supply until dawn.")


def _not_past(play: Play, when: str) -> int:
    if (turn := play.theatre.turns[when]) < play.state.turn:
        raise IllegalError(f"{when} is past. Undo goes back in time.")
    return turn


@RULES.rule(c.Reschedule)
def reschedule(play: Play, command: c.Reschedule) -> None:
    state = play.state
    for name in dict.fromkeys(command.commitments):
        commitments.turn_of(state, name)
        if command.when is None:
            commitments.withdraw(play, name)
        elif lift := state.airlifts.get(name):
            state.airlifts[name] = lift.but(turn=_not_past(play, command.when))
        elif plan := state.stands[name].plan:
            play.alter(state.stands[name], plan=plan.but(turn=_not_past(play, command.when)))
    _log(play, f"{listing(command.commitments)}: {command.when or 'no longer committed'}.", AXIS)


@RULES.rule(c.Sweep)
def sweep(play: Play, command: c.Sweep) -> None:
    mines = play.state.mines
    play.state.mines = tuple(at for at in mines if math.dist(at, (command.x, command.y)) >= 1)
    if play.state.mines == mines:
        raise IllegalError("There is no minefield within 1 cm of that point.")
    _log(play, f"The minefield at {command.x:g} {command.y:g} is gone.", AXIS)


@RULES.rule(c.SendHome)
def send_home(play: Play, _: object) -> None:
    _log(play, "No destroyers are here or on their way.", ALLIES * (not play.state.ships()))
    play.state.raid = None


@RULES.rule(c.SetLast)
def set_last(play: Play, command: c.SetLast) -> None:
    state = play.state
    state.last_turn = _not_past(play, command.when)
    if state.step == "finished":
        state.step, state.winner, state.verdict = "table", None, ""
    _log(play, f"The last turn is {command.when}.")
