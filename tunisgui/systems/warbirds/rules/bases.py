"""Where squads are based, and what they fly (W8)."""

from tunisgui.core.errors import IllegalError
from tunisgui.core.report import STAFF, Tone
from tunisgui.core.text import count, listing
from tunisgui.systems.warbirds import commands as c
from tunisgui.systems.warbirds import squads
from tunisgui.systems.warbirds.rules.air import by_name
from tunisgui.systems.warbirds.rules.play import RULES, Play
from tunisgui.systems.warbirds.state import Squad


def _own(play: Play, name: str) -> Squad:
    squad = play.state.squads[name]
    if play.by not in (STAFF, squad.side):
        raise IllegalError("A side gives orders only to its own squads.")
    return squad


@RULES.rule(c.Base, "air")
def base(play: Play, command: c.Base) -> None:
    squad = _own(play, command.squad)
    _check_and_base(play, squad, ((command.field, play.theatre.squads[squad.id].steps),))


@RULES.rule(c.Split, "air")
def split(play: Play, command: c.Split) -> None:
    squad, shares = _own(play, command.squad), by_name(command.steps)
    if (given := sum(shares.values())) != (steps := play.theatre.squads[squad.id].steps):
        raise IllegalError(f"{squad.id} has {count(steps, 'step')}, not {given}.", "W8")
    _check_and_base(play, squad, tuple((field, n) for field, n in shares.items() if n))


def _check_and_base(play: Play, squad: Squad, bases: squads.Bases) -> None:
    theatre, state = play.theatre, play.state
    free = squads.room(theatre, state, squad)
    for field, steps in bases:
        if not squads.usable(state, field, squad.side):
            why = "closed" if field in state.closed else f"not held by the {play.names[squad.side]}"
            raise IllegalError(f"{theatre.title(field)} is {why}.", "W8")
        if steps > free.get(field, 0):
            raise IllegalError(
                f"{theatre.title(field)} is a {theatre.locations[field].kind} field for "
                f"{count(theatre.capacity[field], 'step')}, and has room for "
                f"{free.get(field, 0)}, not {steps}.",
                "W8",
            )
    put(play, squad, bases)


def put(play: Play, squad: Squad, bases: squads.Bases, tone: Tone = "plain") -> None:
    play.state.squads[squad.id] = squad = squad.but(bases=bases)
    play.tell(
        squad.side, f"{squad.id} is based at {squads.where(play.theatre, squad)}.", "W8", tone
    )


@RULES.rule(c.Rebase, "air")
def rebase(play: Play, command: c.Rebase) -> None:
    theatre, state = play.theatre, play.state
    play.check_side(command.side, "That")
    if not squads.to_rebase(theatre, state, command.side):
        raise IllegalError("No squad both needs another base and has room to go to.", "W8")
    while waiting := squads.to_rebase(theatre, state, command.side):
        put(play, waiting[0], squads.nearest_room(theatre, state, waiting[0]))


@RULES.rule(c.Fly, "air")
def fly(play: Play, command: c.Fly) -> None:
    squad = _own(play, command.squad)
    equip(play, squad, command.aircraft)
    if left := squads.crowded_out(play.theatre, play.state, squad, command.aircraft):
        later = count(play.tables.frames - play.state.frame, "frame")
        raise IllegalError(
            f"{squad.id} has yet to fly the {listing(left)}, with {later} after this one.", "W8"
        )


def equip(play: Play, squad: Squad, aircraft: str, tone: Tone = "plain") -> None:
    spec = play.theatre.squads[squad.id]
    if aircraft not in spec.types:
        raise IllegalError(f"{squad.id} flies the {listing(spec.types, 'or')}.", "W8")
    flying = tuple(
        aircraft if aircraft in types else before
        for types, before in zip(spec.rotations, squad.flying, strict=True)
    )
    play.state.squads[squad.id] = squad.but(flying=flying)
    play.tell(squad.side, f"{squad.id} flies the {listing(flying)} this frame.", "W8", tone)
