"""HR15 and HR21: destroying and rebuilding bridges."""

from tunisgui.core.errors import IllegalError
from tunisgui.systems.kasserine import commands as c
from tunisgui.systems.kasserine import supply
from tunisgui.systems.kasserine.marches import check_free, points_left
from tunisgui.systems.kasserine.rules.play import RULES, Play
from tunisgui.systems.kasserine.state import Unit
from tunisgui.systems.kasserine.words import SLACK, figure


@RULES.rule(c.Blow, "move")
def blow(play: Play, command: c.Blow) -> None:
    theatre, state, unit = play.theatre, play.state, _engineer(play, command.unit)
    spec, cost = theatre.spec(unit), theatre.tables.demolition
    if unit.at in state.blown:
        raise IllegalError(f"The bridge at {unit.at} is already blown.", "K1")
    if unit.demolishing == state.turn:
        raise IllegalError(f"{unit.id} finishes the demolition next turn.", "HR15")
    if unit.demolishing:
        _work(play, unit, cost - spec.movement, "finish destroying", "HR15")
    elif spec.nation == "italian" and spec.movement < cost:
        _begin_demolition(play, unit)
        return
    else:
        _work(play, unit, cost, "destroy", "K1")
    state.blown = tuple(sorted((*state.blown, unit.at)))


def _begin_demolition(play: Play, unit: Unit) -> None:
    points = play.theatre.spec(unit).movement
    left = points_left(play.theatre, play.state, unit)
    if unit.path or left < points:
        raise IllegalError(
            f"{unit.id} must start the turn in the bridge's hex, with all {figure(points)} of its "
            f"MP to spend. It has {figure(left)}.",
            "HR15",
        )
    play.alter(unit, spent=points, demolishing=play.state.turn)
    rest = figure(play.theatre.tables.demolition - points)
    play.say(
        f"{unit.id} spends {figure(points)} MP on the bridge at {unit.at}. Next turn {rest} more "
        "will destroy it.",
        "HR15",
    )


@RULES.rule(c.Rebuild, "move")
def rebuild(play: Play, command: c.Rebuild) -> None:
    state, unit = play.state, _engineer(play, command.unit)
    if unit.at not in state.blown:
        raise IllegalError(f"The bridge at {unit.at} is standing.", "K1")
    _work(play, unit, play.theatre.stand_in.rebuilding, "rebuild", "K1")
    state.blown = tuple(cell for cell in state.blown if cell != unit.at)


def _engineer(play: Play, name: str) -> Unit:
    theatre, state = play.theatre, play.state
    [unit] = play.movers([name])
    check_free(state, unit)
    if theatre.spec(unit).type != "engineer" or unit.at not in theatre.bridges:
        raise IllegalError("Bridge work needs engineers in the bridge's hex.", "K1")
    if not supply.in_supply(theatre, state, unit):
        why = f"{unit.id} is out of supply, so it neither destroys nor rebuilds a bridge."
        raise IllegalError(why, "HR21")
    return unit


def _work(play: Play, unit: Unit, cost: float, verb: str, rule: str) -> None:
    left = points_left(play.theatre, play.state, unit)
    if cost > left + SLACK:
        why = f"It costs {figure(cost)} MP to {verb} a bridge, and {unit.id} has {figure(left)}."
        raise IllegalError(why, rule)
    play.alter(unit, spent=unit.spent + cost, demolishing=0)
    play.say(
        f"{unit.id} spends {figure(cost)} MP to {verb} the bridge at {unit.at}, and has "
        f"{figure(left - cost)} left.",
        rule,
        "headline",
    )
