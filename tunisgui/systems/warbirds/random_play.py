"""Legal commands chosen at random."""

from collections.abc import Iterator, Sequence
from random import Random

from tunisgui.core.controls import REQUESTS, Action
from tunisgui.core.report import STAFF
from tunisgui.core.sides import AXIS, ENEMY, SideId
from tunisgui.systems.warbirds import commands as c
from tunisgui.systems.warbirds import odds, offers, panels, prompts
from tunisgui.systems.warbirds.movement import Going
from tunisgui.systems.warbirds.state import State, WargameView
from tunisgui.systems.warbirds.theatre import Theatre

_MOVE_ON = 0.3
_BOLDNESS = 0.7
_ROMMEL = 0.3
_LOOKS = 4


def _commands(actions: Sequence[Action]) -> Iterator[object]:
    for action in actions:
        yield from _commands(action.menu)
        if action.command and not isinstance(action.command, REQUESTS):
            yield action.command


def random_command(theatre: Theatre, view: WargameView, rng: Random) -> object | None:
    """One of those that the window would offer."""
    state = view.position
    moving = state.step == "move" and view.commands(state.side) and rng.random() > _MOVE_ON
    if moving and (move := next(moves(theatre, state, rng), None)):
        return move
    if (state.step, view.audience) == ("air", STAFF) and rng.random() > _BOLDNESS:
        section = rng.choice(panels.sections(theatre, view, rng.choice(("air", "squads"))))
        offered = [*section.actions, *(action for row in section.rows for action in row.actions)]
        if commands := list(_commands(offered)):
            return rng.choice(commands)
    choices = [list(_commands([action])) for action in prompts.prompt(theatre, view).actions]
    choices = [each for each in choices if each]
    return rng.choice(rng.choice(choices)) if choices else None


def moves(theatre: Theatre, state: State, rng: Random) -> Iterator[c.Move]:
    """Each division looks at a few squares, and one that may attack takes that nearest the enemy.

    With no such drift the armies would seldom meet.
    """
    going, enemies = Going(theatre, state, state.side), state.on_map(ENEMY[state.side])
    taken: set[str] = set()
    for division in state.on_map(state.side).values():
        if squares := sorted(going.moves(division).keys() - taken):
            square = min(
                rng.choices(squares, k=_LOOKS if division.committed else 1),
                key=lambda at: min((theatre.grid.distance(at, e) for e in enemies), default=0),
            )
            taken.add(square)
            yield c.Move(division.id, square)


def decisions(theatre: Theatre, view: WargameView, side: SideId, rng: Random) -> list[object]:
    """All that a side does at this step."""
    state = view.position
    if state.step == "air":
        return [c.Rebase(side)]
    if state.step == "declare":
        bold = tuple(d.id for d in state.on_map(side).values() if rng.random() < _BOLDNESS)
        rommel = side == AXIS and state.rommel is None and rng.random() < _ROMMEL
        return [*[c.Commit(bold, True)] * bool(bold), *[c.Rommel()] * rommel, c.Ready(side)]
    if state.step == "move":
        return [*moves(theatre, state, rng), c.Next()]
    if state.step == "attack":
        openings = odds.openings(theatre, state)
        rng.shuffle(openings)
        busy = {a.id: c.Engage(d.id, (a.id,)) for a, d in openings if rng.random() < _BOLDNESS}
        return [*busy.values(), c.Next()]
    return [rng.choice(list(_commands(offers.aftermath(theatre, view))))]
