"""The staff's last word."""

from tunisgui.core.errors import IllegalError
from tunisgui.core.sides import AXIS, SIDES
from tunisgui.core.text import count
from tunisgui.systems.warbirds import commands as c
from tunisgui.systems.warbirds import score
from tunisgui.systems.warbirds.movement import check_room
from tunisgui.systems.warbirds.rules import bases
from tunisgui.systems.warbirds.rules.combat import tidy
from tunisgui.systems.warbirds.rules.play import RULES, Play

_VALUES = {"cp": "{} CP", "mp": "{} MP left", "slowed": "lost {} MP to closures"}


def _void_attacks(play: Play, name: str, defending_too: bool) -> None:
    for attack in play.state.attacks:
        if name in attack.attackers or (defending_too and name == attack.defender):
            play.state.attacks = tuple(other for other in play.state.attacks if other != attack)
            play.say(f"The attack on {attack.defender} is void.", tone="override")


def _reckon_again(play: Play, name: str) -> None:
    play.state.attacks = tuple(
        a.but(odds=None) if name in (a.defender, *a.attackers) else a for a in play.state.attacks
    )


@RULES.rule(c.Put)
def put(play: Play, command: c.Put) -> None:
    state, name, square = play.state, command.division, command.square
    division = state.divisions[name]
    if square:
        check_room(play.theatre, state, division, square)
    play.alter(name, square=square, since=division.since or state.frame, path=())
    play.say(f"{name} is {f'placed at {square}' if square else 'taken off'}.", tone="override")
    _void_attacks(play, name, defending_too=True)
    if after := state.aftermath:
        state.aftermath = after.but(retreating=tuple(n for n in after.retreating if n != name))
        tidy(play)


@RULES.rule(c.SetValue)
def set_value(play: Play, command: c.SetValue) -> None:
    state, name = play.state, command.division
    if command.what == "mp" and (state.step, state.side) != ("move", state.divisions[name].side):
        raise IllegalError(f"{name} has MP to set only while its side is moving.", "W3")
    if command.what == "slowed" and state.step == "air":
        raise IllegalError("Closures are counted when the air results are all in.", "W4")
    play.alter(name, **{command.what: command.value})
    play.say(f"{name} has {_VALUES[command.what].format(command.value)}.", tone="override")
    _reckon_again(play, name)


@RULES.rule(c.SetCommitted, "declare", "move", "attack", "combat")
def set_committed(play: Play, command: c.SetCommitted) -> None:
    name = command.division
    play.alter(name, committed=command.committed)
    text = f"{name} {'may' if command.committed else 'will not'} attack this frame."
    if play.state.step == "declare":
        play.tell(play.state.divisions[name].side, text, tone="override")
    else:
        play.say(text, tone="override")
    if not command.committed:
        _void_attacks(play, name, defending_too=False)
    _reckon_again(play, name)


@RULES.rule(c.SetOwner)
def set_owner(play: Play, command: c.SetOwner) -> None:
    state, name, side = play.state, command.location, command.side
    state.owners[name] = side
    state.closed = tuple(other for other in state.closed if other != name)
    held = f"held by the {play.names[side]}" if side else "neutral"
    play.say(f"{play.theatre.title(name)} is open, and {held}.", tone="override")


@RULES.rule(c.SetPoints)
def set_points(play: Play, command: c.SetPoints) -> None:
    now = score.totals(play.theatre, play.state)[SIDES.index(command.side)]
    play.credit(command.side, "awarded", command.points - now)
    points = count(command.points, "point")
    play.say(f"The {play.names[command.side]} have {points}.", tone="override")


@RULES.rule(c.SetBase)
def set_base(play: Play, command: c.SetBase) -> None:
    steps = play.theatre.squads[command.squad].steps
    bases.put(play, play.state.squads[command.squad], ((command.field, steps),), "override")


@RULES.rule(c.SetFlying, "air")
def set_flying(play: Play, command: c.SetFlying) -> None:
    bases.equip(play, play.state.squads[command.squad], command.aircraft, "override")


@RULES.rule(c.RestoreRommel)
def restore_rommel(play: Play, _: c.RestoreRommel) -> None:
    state, text = play.state, "Rommel is taken back, and may be declared again."
    if state.rommel is None:
        raise IllegalError("Rommel has not been declared.", "W3")
    if (state.step, state.rommel) == ("declare", state.frame):
        play.tell(AXIS, text, tone="override")
    else:
        play.say(text, tone="override")
    state.rommel = None
    state.attacks = tuple(attack.but(odds=None) for attack in state.attacks)
