"""Legal commands chosen at random from what the window would offer."""

from random import Random

from tunisgui.engine.value import Command
from tunisgui.presentation.controls import Request, as_command
from tunisgui.presentation.drag import Grab
from tunisgui.systems.island.model.compiled import CompiledScenario
from tunisgui.systems.island.model.state import IslandView
from tunisgui.systems.island.presentation import dragging, prompts

_MOVE_ON = 0.12


def random_command(compiled: CompiledScenario, view: IslandView, rng: Random) -> Command | None:
    state = view.position
    units = [u for u in state.units.values() if u.side == state.side and u.status != "destroyed"]
    units = [u for u in units if (u.hex is None) == (state.step == "place")]
    if state.step in ("place", "move", "attack") and rng.random() > _MOVE_ON:
        for unit in rng.sample(units, min(len(units), 4)):
            grab = Grab((unit.id,), unit.hex is None)
            if cells := sorted(dragging.reach(compiled, view, grab)):
                return as_command(
                    dragging.preview(compiled, view, grab, rng.choice(cells)).commands[0]
                )
    offered = prompts.prompt(compiled, view).actions
    if not (actions := [a for a in offered if not isinstance(a.command, Request)]):
        return None
    action = rng.choice(actions)
    return as_command((rng.choice(action.menu) if action.menu else action).command)
