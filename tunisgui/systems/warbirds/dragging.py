"""What it means to drag a division to a square, at each step of a frame."""

from tunisgui.core.errors import IllegalError
from tunisgui.core.picture import Arrow, Grab, Preview
from tunisgui.core.text import count
from tunisgui.systems.warbirds import commands as c
from tunisgui.systems.warbirds import movement, odds, supply
from tunisgui.systems.warbirds.rules.play import RULES, check_turn
from tunisgui.systems.warbirds.state import Division, State, WargameView
from tunisgui.systems.warbirds.theatre import Theatre


def reach(theatre: Theatre, view: WargameView, grab: Grab) -> dict[str, str]:
    state = view.position
    division = state.divisions[grab.counters[0]]
    if len(grab.counters) > 1 or not view.commands(division.side):
        return {}
    if grab.override:
        return {square: "" for square in theatre.land if not state.occupant(square)}
    if state.step == "move" and division.square and division.side == state.side:
        ways = movement.Going(theatre, state, division.side).moves(division)
        return {square: f"{way.cost:g}" for square, way in ways.items()}
    if state.step == "attack":
        return {str(d.square): "" for a, d in odds.openings(theatre, state) if a == division}
    return dict.fromkeys(movement.owed(theatre, state, division), "")


def preview(theatre: Theatre, view: WargameView, grab: Grab, square: str) -> Preview:
    state = view.position
    division = state.divisions[grab.counters[0]]
    try:
        if not view.commands(division.side):
            raise IllegalError("A side moves only its own divisions.")
        if len(grab.counters) > 1:
            raise IllegalError("A square holds one division. Drag them one at a time.", "W2")
        if grab.override:
            movement.check_room(theatre, state, division, square)
            text = f"Staff override: place at {square}"
            return Preview(text, (c.Put(division.id, square),), warning=True)
        if division.since is None:
            frame = theatre.divisions[division.id].after_frame
            raise IllegalError(f"{division.id} comes on by itself after frame {frame}.", "W2")
        if state.aftermath:
            return _after_combat(theatre, state, division, square)
        if state.step == "attack":
            return _attack(theatre, state, division, square)
        RULES.check_step(c.Move, state.step)
        return _move(theatre, state, division, square)
    except IllegalError as error:
        return Preview(str(error), rule=error.rule)


def _arrows(division: Division, path: tuple[str, ...], retreat: bool = False) -> tuple[Arrow]:
    return (Arrow(division.side, path, len(path) - 1, retreat=retreat),)


def _move(theatre: Theatre, state: State, division: Division, square: str) -> Preview:
    check_turn(theatre, state, division)
    going = movement.Going(theatre, state, division.side)
    cost, path = going.move(division, square)
    moved = state.draft()
    moved.divisions[division.id] = division.but(square=square)
    cut_off = not supply.trace(theatre, moved, division.side)[division.id].path
    text = (
        f"{division.id} to {theatre.name(square)} · {cost:g} of {division.mp} MP: "
        f"{going.itemised(path)}"
    ) + " · unsupplied there" * cut_off
    return Preview(text, (c.Move(division.id, square),), _arrows(division, path), warning=cut_off)


def _attack(theatre: Theatre, state: State, division: Division, square: str) -> Preview:
    check_turn(theatre, state, division)
    if (defender := state.occupant(square)) is None:
        raise IllegalError("Movement is over. Drag it on to an enemy beside it.", "W7")
    reckoning = odds.reckon(theatre, state, odds.joined(theatre, state, division, defender))
    return Preview(
        f"{division.id} attacks {defender.id} · {odds.itemised(theatre, reckoning)}",
        (c.Engage(defender.id, (division.id,)),),
        _arrows(division, (str(division.square), square)),
    )


def _after_combat(theatre: Theatre, state: State, division: Division, square: str) -> Preview:
    if state.aftermath and state.aftermath.retreating:
        path = movement.retreat_path(theatre, state, division, square)
        text = f"{division.id} retreats {count(len(path) - 1, 'square')}, to {theatre.name(square)}"
        return Preview(text, (c.Retreat(division.id, square),), _arrows(division, path, True))
    path = movement.advance_path(theatre, state, division, square)
    text = f"{division.id} makes the free move, to {theatre.name(square)}"
    return Preview(text, (c.Advance(division.id, square),), _arrows(division, path))
