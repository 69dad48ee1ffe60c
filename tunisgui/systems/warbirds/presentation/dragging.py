"""What it means to drag a division to a square, at each step of a frame."""

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.text import count
from tunisgui.presentation.drag import Grab, Preview
from tunisgui.presentation.picture import Arrow
from tunisgui.systems.warbirds import language as c
from tunisgui.systems.warbirds.model.compiled import CompiledScenario
from tunisgui.systems.warbirds.model.state import Division, State, WargameView
from tunisgui.systems.warbirds.rules import movement, odds, supply
from tunisgui.systems.warbirds.rules.context import RULES, check_turn


def reach(compiled: CompiledScenario, view: WargameView, grab: Grab) -> dict[str, str]:
    state = view.position
    division = state.divisions[grab.counters[0]]
    if len(grab.counters) > 1 or not view.commands(division.side):
        return {}
    if grab.override:
        return {square: "" for square in compiled.land if not state.occupant(square)}
    if state.step == "move" and division.square and division.side == state.side:
        ways = movement.Going(compiled, state, division.side).moves(division)
        return {square: f"{way.cost:g}" for square, way in ways.items()}
    if state.step == "attack":
        return {str(d.square): "" for a, d in odds.openings(compiled, state) if a == division}
    return dict.fromkeys(movement.owed(compiled, state, division), "")


def preview(compiled: CompiledScenario, view: WargameView, grab: Grab, square: str) -> Preview:
    state = view.position
    division = state.divisions[grab.counters[0]]
    try:
        if not view.commands(division.side):
            raise IllegalError("A side moves only its own divisions.")
        if len(grab.counters) > 1:
            raise IllegalError("A square holds one division. Drag them one at a time.", "W2")
        if grab.override:
            movement.check_room(compiled, state, division, square)
            text = f"Staff override: place at {square}"
            return Preview(text, (c.Put(division.id, square),), warning=True)
        if division.since is None:
            frame = compiled.divisions[division.id].after_frame
            raise IllegalError(f"{division.id} comes on by itself after frame {frame}.", "W2")
        if state.aftermath:
            return _after_combat(compiled, state, division, square)
        if state.step == "attack":
            return _attack(compiled, state, division, square)
        RULES.check_step(c.Move, state.step)
        return _move(compiled, state, division, square)
    except IllegalError as error:
        return Preview(str(error), rule=error.rule)


def _arrows(division: Division, path: tuple[str, ...], retreat: bool = False) -> tuple[Arrow]:
    return (Arrow(division.side, path, len(path) - 1, retreat=retreat),)


def _move(compiled: CompiledScenario, state: State, division: Division, square: str) -> Preview:
    check_turn(compiled, state, division)
    going = movement.Going(compiled, state, division.side)
    cost, path = going.move(division, square)
    moved = state.draft()
    moved.divisions[division.id] = division.replace(square=square)
    cut_off = not supply.trace(compiled, moved, division.side)[division.id].path
    text = (
        f"{division.id} to {compiled.name(square)} · {cost:g} of {division.mp} MP: "
        f"{going.itemised(path)}"
    ) + " · unsupplied there" * cut_off
    return Preview(text, (c.Move(division.id, square),), _arrows(division, path), warning=cut_off)


def _attack(compiled: CompiledScenario, state: State, division: Division, square: str) -> Preview:
    check_turn(compiled, state, division)
    if (defender := state.occupant(square)) is None:
        raise IllegalError("Movement is over. Drag it on to an enemy beside it.", "W7")
    reckoning = odds.reckon(compiled, state, odds.joined(compiled, state, division, defender))
    return Preview(
        f"{division.id} attacks {defender.id} · {odds.itemised(compiled, reckoning)}",
        (c.Engage(defender.id, (division.id,)),),
        _arrows(division, (str(division.square), square)),
    )


def _after_combat(
    compiled: CompiledScenario, state: State, division: Division, square: str
) -> Preview:
    if state.aftermath and state.aftermath.retreating:
        path = movement.retreat_path(compiled, state, division, square)
        text = (
            f"{division.id} retreats {count(len(path) - 1, 'square')}, to {compiled.name(square)}"
        )
        return Preview(text, (c.Retreat(division.id, square),), _arrows(division, path, True))
    path = movement.advance_path(compiled, state, division, square)
    text = f"{division.id} makes the free move, to {compiled.name(square)}"
    return Preview(text, (c.Advance(division.id, square),), _arrows(division, path))
