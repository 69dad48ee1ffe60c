"""The order of a frame (W3): declarations, movement, and the turn of the week."""

from tunisgui.core.errors import IllegalError
from tunisgui.core.report import STAFF
from tunisgui.core.sides import ALLIES, AXIS, ENEMY, SIDES, SideId
from tunisgui.core.text import listing
from tunisgui.systems.warbirds import commands as c
from tunisgui.systems.warbirds import odds, score, squads, supply
from tunisgui.systems.warbirds.movement import Going, square_of
from tunisgui.systems.warbirds.rules import air
from tunisgui.systems.warbirds.rules.play import RULES, Play
from tunisgui.systems.warbirds.state import Division, Squad, State, Tally
from tunisgui.systems.warbirds.theatre import Theatre


def opening(theatre: Theatre) -> State:
    state = State(
        divisions={
            d.id: Division(d.id, d.side, d.cp, *(() if d.after_frame else (d.at, 1)))
            for d in theatre.divisions.values()
        },
        squads={},
        owners={name: location.side for name, location in theatre.locations.items()},
        tallies=((Tally(), Tally()),),
    )
    for spec in theatre.squads.values():
        home = theatre.homes.get(spec.id)
        squad = Squad(spec.id, spec.side, ((home, spec.steps),) if home else ())
        state.squads[spec.id] = squad.but(flying=squads.due(theatre, squad))
    return state


def _check_undeclared(play: Play, side: SideId) -> None:
    play.check_side(side, "That declaration")
    if side in play.state.ready:
        raise IllegalError(f"The declarations of the {play.names[side]} are final.", "W10")


@RULES.rule(c.Commit, "declare")
def commit(play: Play, command: c.Commit) -> None:
    for name in command.divisions:
        division = play.own(name)
        _check_undeclared(play, division.side)
        square_of(division)
        play.alter(name, committed=command.committed)
        posture = odds.stance(play.state, play.state.divisions[name])
        what = posture if command.committed else f"will not attack, and is {posture}"
        play.tell(division.side, f"{name} {what} this frame.", "W10")


@RULES.rule(c.Rommel, "declare")
def rommel(play: Play, _: c.Rommel) -> None:
    _check_undeclared(play, AXIS)
    if play.state.rommel:
        raise IllegalError(
            f"Rommel comes once a game, and was declared in frame {play.state.rommel}.", "W3"
        )
    play.state.rommel = play.state.frame
    play.tell(AXIS, f"The {play.names[AXIS]} declare Rommel for this frame.", "W3")


@RULES.rule(c.Ready, "declare")
def ready(play: Play, command: c.Ready) -> None:
    state = play.state
    _check_undeclared(play, command.side)
    state.ready += (command.side,)
    play.say(f"The {play.names[command.side]} have declared.", "W10")
    if len(state.ready) < len(SIDES):
        return
    for side in SIDES:
        names = listing(d.id for d in state.on_map(side).values() if d.committed)
        play.say(f"{play.names[side]}: {names or 'no division'} may attack.", "W10")
    state.first = AXIS if state.rommel == state.frame else ALLIES
    if state.first == AXIS:
        shift = odds.signed(play.tables.rommel)
        text = f"Rommel! The {play.names[AXIS]} go first, and attack at {shift}."
        play.say(text, "W3", "headline")
    _begin_movement(play, state.first)


def _begin_movement(play: Play, side: SideId) -> None:
    state = play.state
    state.step, state.side = "move", side
    play.say(f"The {play.names[side]} move.", "W3", "headline")
    for name, line in supply.trace(play.theatre, state, side).items():
        mp, words = supply.allowance(play.theatre, state, state.divisions[name], line)
        play.alter(name, mp=mp, path=())
        play.say(f"{name} has {words}.", "W5" if not line.path else "W4")


@RULES.rule(c.Move, "move")
def move(play: Play, command: c.Move) -> None:
    division, square = play.mover(command.division), command.square
    going = Going(play.theatre, play.state, division.side)
    cost, path = going.move(division, square)
    play.alter(division.id, square=square, mp=division.mp - int(cost), path=path)
    play.say(
        f"{division.id} moves to {play.theatre.name(square)} for {cost:g} of its {division.mp} MP: "
        f"{going.itemised(path)}.",
        "W6",
    )


@RULES.rule(c.Next, "air", "move", "attack", "combat")
def next_step(play: Play, _: c.Next) -> None:
    theatre, state = play.theatre, play.state
    if state.step == "air":
        if play.by != STAFF:
            raise IllegalError("Staff say when the air results are all in.", "W3")
        air.add_up(play)
        state.step = "declare"
        return
    play.check_side(state.side, "This turn")
    if state.step == "move" and odds.openings(theatre, state):
        state.step = "attack"
        play.say(f"The {play.names[state.side]} name their attacks.", "W7")
    elif state.step == "attack" and state.attacks:
        lines = supply.trace_all(theatre, state)
        state.attacks = tuple(
            attack.but(odds=odds.reckon(theatre, state, attack, lines)) for attack in state.attacks
        )
        state.step = "combat"
        play.say("The attacks are named, and their odds are fixed.", "W7")
    elif state.attacks or state.aftermath:
        raise IllegalError("First finish every combat, with its retreats and free move.", "W7")
    else:
        if state.step != "combat":
            why = "" if state.step == "attack" else ": no declared attacker is next to an enemy"
            play.say(f"The {play.names[state.side]} make no attack{why}.", "W7")
        if state.side == state.first:
            _begin_movement(play, ENEMY[state.side])
        else:
            _end_frame(play)


def _end_frame(play: Play) -> None:
    theatre, state = play.theatre, play.state
    play.say(f"Frame {state.frame} is over. {score.summary(theatre, state)}.", "W9", "headline")
    if state.frame == play.tables.frames:
        state.step = "finished"
        play.say(f"{score.verdict(theatre, state)}.", "W9", "headline")
        for squad in state.squads.values():
            if left := squads.unflown(theatre, squad):
                play.tell(
                    squad.side, f"{squad.id} never flew the {listing(left)}.", "W8", "warning"
                )
        return
    if state.closed:
        play.say(f"Open again: {listing(map(theatre.title, state.closed))}.", "W10")
    state.frame += 1
    state.step, state.side, state.first = "air", ALLIES, ALLIES
    state.closed, state.ready, state.reported = (), (), False
    state.tallies += ((Tally(), Tally()),)
    for squad in state.squads.values():
        state.squads[squad.id] = squad.but(flying=squads.due(theatre, squad))
    for division in state.divisions.values():
        play.alter(division.id, vehicles=0, slowed=0, mp=0, committed=False)
        if division.since is None and theatre.divisions[division.id].after_frame < state.frame:
            _arrive(play, division)


def _arrive(play: Play, division: Division) -> None:
    """W2. With its square taken, it uses the nearest empty one."""
    theatre, state, spec = play.theatre, play.state, play.theatre.divisions[division.id]
    square: str | None = spec.at
    if state.occupant(spec.at):
        zone = theatre.grid.zone(state.on_map(ENEMY[division.side]))
        square = min(
            (at for at in theatre.land if not state.occupant(at)),
            key=lambda at: (theatre.grid.distance(spec.at, at), at in zone, at),
            default=None,
        )
    if square:
        play.alter(division.id, square=square, since=state.frame)
        play.say(f"{spec.id} {spec.name} comes on at {theatre.name(square)}.", "W2")
