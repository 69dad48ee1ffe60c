"""Legal commands chosen at random from what the window would offer."""

from random import Random

from tunisgui.engine.value import Command
from tunisgui.presentation.controls import Action, as_command
from tunisgui.presentation.drag import Grab
from tunisgui.systems.kasserine import language as c
from tunisgui.systems.kasserine.presentation import dragging, prompts
from tunisgui.systems.kasserine.presentation.offers import Offers
from tunisgui.systems.kasserine.rules.costs import enemy_hexes
from tunisgui.systems.kasserine.rules.turn import arrivals

_MOVE_ON = 0.2
_ODD_JOB = 0.25


def random_command(offers: Offers, rng: Random) -> Command | None:
    state = offers.state
    busy = state.step in ("move", "attack") and offers.view.commands(state.side)
    if busy and rng.random() > _MOVE_ON and (command := _errand(offers, rng)):
        return command
    return _any_of(list(prompts.prompt(offers.compiled, offers.view).actions), rng)


def _errand(offers: Offers, rng: Random) -> Command | None:
    """Units make for the enemy, or a random game would have no combat."""
    compiled, state = offers.compiled, offers.state
    units = state.on_map(state.side) + arrivals(compiled, state, state.side)
    enemies = sorted(enemy_hexes(state, state.side))
    for unit in rng.sample(units, min(len(units), 3)):
        if rng.random() < _ODD_JOB:
            jobs = offers.for_unit(unit)
            for plane in state.air.values():
                jobs += offers.for_air(plane)
                jobs += offers.legal([Action("", c.Interdict(at, plane.id)) for at in enemies[:1]])
            if command := _any_of(jobs, rng):
                return command
        grab = Grab((unit.id,), unit.hex is None)
        if cells := sorted(dragging.reach(offers, grab)):
            rng.shuffle(cells)
            cell = min(
                cells, key=lambda a: min((compiled.grid.distance(a, b) for b in enemies), default=0)
            )
            return as_command(dragging.preview(offers, grab, cell).commands[0])
    return None


def _any_of(actions: list[Action], rng: Random) -> Command | None:
    picks = (rng.choice(action.menu or [action]).command for action in actions)
    commands = [command for command in picks if isinstance(command, Command)]
    if not commands and (items := [item for action in actions for item in action.menu]):
        return as_command(items[0].command)
    return rng.choice(commands) if commands else None
