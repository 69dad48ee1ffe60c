"""The staff's last word: commands that follow no rule, and are logged as such."""

from collections.abc import Callable

from tunisgui.core.errors import IllegalError
from tunisgui.core.report import STAFF
from tunisgui.core.sides import SIDES
from tunisgui.systems.tunis import commands
from tunisgui.systems.tunis.rules.amounts import positive, spoken
from tunisgui.systems.tunis.rules.contact import rerun_phase, resettle
from tunisgui.systems.tunis.rules.entry import ASSAULT_KIND
from tunisgui.systems.tunis.rules.play import Play
from tunisgui.systems.tunis.rules.weather import cancel_assaults
from tunisgui.systems.tunis.state import Unit

_TAKEN_OFF = {
    "pool": "goes back in the pool",
    "waiting": "waits off the map",
    "removed": "is taken out of play",
}


def place(play: Play, command: commands.Place) -> None:
    units = play.all_own(command.units)
    for unit in units:
        mobility = "foot" if unit.mobility in ASSAULT_KIND else unit.mobility
        play.take_off_map(unit.id, entered_on=None, merged_into=None, mobility=mobility)
        play.alter(play.state.units[unit.id], box=command.box, status="on-map")
        play.show(unit.side, f"{unit.id} is placed at {command.box}.", tone="override")
    for other in play.state.in_box(command.box):
        if play.state.entering(other) and any(unit.side != other.side for unit in units):
            text = f'{other.id} is entering at {command.box}. If that closes it, "wait {other.id}".'
            play.say(text, "T7", "warning", (STAFF,))
    # A command that is placed whole stays a command.
    for unit in units:
        if unit.attached_to in command.units:
            play.alter(play.state.units[unit.id], attached_to=unit.attached_to)
    resettle(play)


def take_off(play: Play, command: commands.TakeOff) -> None:
    for unit in play.all_own(command.units):
        seen = unit.box is not None and not play.state.entering(unit)
        _reporter(play, unit, seen)(f"{unit.id} {_TAKEN_OFF[command.status]}.")
        play.take_off_map(
            unit.id,
            merged_into=None,
            status=command.status,
            entered_on=None,
            commandeer_die=None,
            drawn_on=None if command.status == "pool" else unit.drawn_on,
            mobility=unit.listed,
        )
    resettle(play)


def set_mobility(play: Play, command: commands.SetMobility) -> None:
    unit = play.own(command.unit)
    if unit.box is not None and command.mobility in ASSAULT_KIND:
        raise IllegalError(
            f'Only a unit off the map can be {command.mobility}. First "override wait {unit.id}".',
            "T11",
        )
    play.state.assaults.pop(unit.id, None)
    play.alter(unit, mobility=command.mobility, listed=command.mobility)
    _reporter(play, unit)(f"{unit.id} is {command.mobility}.")
    rerun_phase(play)


def set_stands(play: Play, command: commands.SetStands) -> None:
    unit = play.own(command.unit)
    if command.kind in play.theatre.scenario.stands:
        play.alter(
            unit, stands=positive(unit.stands | {command.kind: command.number}), doomed=False
        )
    else:
        play.alter(unit, stores=unit.stores | {command.kind: command.number})
    _reporter(play, unit)(f"{unit.id} has {command.number} {spoken(command.kind)}.")


def set_control(play: Play, command: commands.SetControl) -> None:
    state = play.state
    if command.side is None:
        state.control.pop(command.box, None)
    else:
        state.control[command.box] = command.side
    owner = f"the {play.name(command.side)}" if command.side else "nobody"
    to = (STAFF,) if play.theatre.hidden else None
    play.say(f"{command.box} is controlled by {owner}.", tone="override", to=to)
    for side in SIDES:
        if side != command.side and command.box in state.held_by(side):
            why = f"The {play.name(side)} are alone in {command.box}, and will take it back."
            play.say(why, "T28", "warning", (STAFF,))


def set_poor_days(play: Play, command: commands.SetPoorDays) -> None:
    play.state.poor_days = command.number
    play.say(f"The count of poor days is {command.number}.", tone="override")
    cancel_assaults(play)
    rerun_phase(play)


def _reporter(play: Play, unit: Unit, seen: bool = False) -> Callable[[str], None]:
    """Tells of an override only those who could know of the unit."""
    if unit.status == "pool":
        return lambda text: play.say(text, tone="override", to=(STAFF,))
    return lambda text: (play.show if seen else play.tell)(unit.side, text, tone="override")
