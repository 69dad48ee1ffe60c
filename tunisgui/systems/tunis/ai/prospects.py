"""How well a side stands at the end of a day, for the strong player to rank its plans by."""

from math import sqrt, tanh

from tunisgui.scenario.sides import ALLIES, AXIS, ENEMY, SideId
from tunisgui.systems.tunis.ai.planning_map import PlanningMap
from tunisgui.systems.tunis.model.state import State
from tunisgui.systems.tunis.model.words import rides
from tunisgui.systems.tunis.rules import odds, victory

# Chosen between two least-squares fits, to 12,000 campaigns among planners and scripted bots.
# The points count for little until the end, since a raider's gains are soon taken back.
_STRENGTH, _ADVANCE, _REACH, _HOLD, _POINTS = 1.5, 0.8, 0.3, 1.0, 0.5
_ON_FOOT, _IN_BATTLE = 0.55, 0.6  # of the same strength, riding and free
_SAFE_LEAD = 0.2  # of the points; it risks little for more


def prospects(ground: PlanningMap, state: State, side: SideId) -> float:
    """Above 0 if the side is ahead. Once the campaign is over, only the points count."""
    compiled, tally = ground.compiled, state.tallies[-1]
    weight = victory.weights(compiled)
    share = tally.allies / max(1, tally.allies + tally.axis) - weight[AXIS] / sum(weight.values())
    lead = tanh(share / _SAFE_LEAD) * (1 if side == ALLIES else -1)
    if state.step == "finished":
        return lead
    own, position = _standing(ground, state, side)
    enemy, opposed = _standing(ground, state, ENEMY[side])
    balance = (own - enemy) / max(1, own + enemy)
    return _STRENGTH * balance + position - opposed + _POINTS * lead / (state.days - tally.day)


def _standing(ground: PlanningMap, state: State, side: SideId) -> tuple[float, float]:
    """A side's useful strength, and the merit of its position.

    That is how far its units have come, what its riders can reach, and what it holds in force.
    """
    compiled, enemy = ground.compiled, state.held()[ENEMY[side]]
    depth, value = compiled.depth[side], ground.value[side]
    useful, depths, starts, garrisons = 0.0, [], [], dict[str, float]()
    for unit in state.units.values():
        if unit.side != side or not (box := unit.box):
            continue
        strength, riding = odds.strength(compiled, unit), rides(unit.mobility)
        useful += strength * (1 if riding else _ON_FOOT) * (_IN_BATTLE if box in enemy else 1)
        depths.append(depth[box])
        if box not in enemy:
            garrisons[box] = garrisons.get(box, 0) + strength
            starts += [box] * riding
    reached, _ = ground.reach(starts, True, enemy)
    reach = sum(sqrt(value[box]) for box in reached if box not in enemy)
    hold = sum(value[box] * n / (n + ground.usual["regiment"]) for box, n in garrisons.items())
    return useful, (
        _ADVANCE * sum(depths) / max(1, len(depths) * max(depth.values()))
        + _REACH * reach / max(1, sum(map(sqrt, value.values())))
        + _HOLD * hold / max(1, sum(value.values()))
    )
