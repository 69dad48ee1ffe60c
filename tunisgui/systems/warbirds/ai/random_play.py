"""Legal commands chosen at random."""

from collections.abc import Iterator
from random import Random

from tunisgui.engine.report import STAFF
from tunisgui.engine.value import Command
from tunisgui.presentation.controls import commands_in
from tunisgui.scenario.sides import AXIS, ENEMY, SideId
from tunisgui.systems.warbirds import language as c
from tunisgui.systems.warbirds.model.compiled import CompiledScenario
from tunisgui.systems.warbirds.model.state import State, WargameView
from tunisgui.systems.warbirds.presentation import offers, panels, prompts
from tunisgui.systems.warbirds.rules import odds
from tunisgui.systems.warbirds.rules.movement import Going

_MOVE_ON = 0.3
_BOLDNESS = 0.7
_ROMMEL = 0.3
_LOOKS = 4


def random_command(compiled: CompiledScenario, view: WargameView, rng: Random) -> Command | None:
    """One of those that the window would offer."""
    state = view.position
    moving = state.step == "move" and view.commands(state.side) and rng.random() > _MOVE_ON
    if moving and (move := next(moves(compiled, state, rng), None)):
        return move
    if (state.step, view.audience) == ("air", STAFF) and rng.random() > _BOLDNESS:
        section = rng.choice(panels.sections(compiled, view, rng.choice(("air", "squads"))))
        offered = [*section.actions, *(action for row in section.rows for action in row.actions)]
        if commands := list(commands_in(offered)):
            return rng.choice(commands)
    choices = [list(commands_in([action])) for action in prompts.prompt(compiled, view).actions]
    choices = [each for each in choices if each]
    return rng.choice(rng.choice(choices)) if choices else None


def moves(compiled: CompiledScenario, state: State, rng: Random) -> Iterator[c.Move]:
    """Each division looks at a few squares, and one that may attack takes that nearest the enemy.

    With no such drift the armies would seldom meet.
    """
    going, enemies = Going(compiled, state, state.side), state.on_map(ENEMY[state.side])
    taken: set[str] = set()
    for division in state.on_map(state.side).values():
        if squares := sorted(going.moves(division).keys() - taken):
            square = min(
                rng.choices(squares, k=_LOOKS if division.committed else 1),
                key=lambda at: min((compiled.grid.distance(at, e) for e in enemies), default=0),
            )
            taken.add(square)
            yield c.Move(division.id, square)


def decisions(
    compiled: CompiledScenario, view: WargameView, side: SideId, rng: Random
) -> list[Command]:
    """All that a side does at this step."""
    state = view.position
    if state.step == "air":
        return [c.Rebase(side)]
    if state.step == "declare":
        bold = tuple(d.id for d in state.on_map(side).values() if rng.random() < _BOLDNESS)
        rommel = side == AXIS and state.rommel is None and rng.random() < _ROMMEL
        return [*[c.Commit(bold, True)] * bool(bold), *[c.Rommel()] * rommel, c.Ready(side)]
    if state.step == "move":
        return [*moves(compiled, state, rng), c.Next()]
    if state.step == "attack":
        openings = odds.openings(compiled, state)
        rng.shuffle(openings)
        busy = {a.id: c.Engage(d.id, (a.id,)) for a, d in openings if rng.random() < _BOLDNESS}
        return [*busy.values(), c.Next()]
    return [rng.choice(list(commands_in(offers.aftermath(compiled, view))))]
