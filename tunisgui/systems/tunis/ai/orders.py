"""A plan as commands, each with its reason."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import cycle

from tunisgui.systems.base.computer import Advice
from tunisgui.systems.tunis.ai import reasons
from tunisgui.systems.tunis.ai.pieces import Task, jumps
from tunisgui.systems.tunis.ai.style import Style
from tunisgui.systems.tunis.ai.survey import Survey
from tunisgui.systems.tunis.language import commands as c
from tunisgui.systems.tunis.rules.entry import ASSAULT_KIND, assault_boxes

_SECOND_DROP = 0.2  # of a box's value, once a unit is bound for it


def marches(survey: Survey, tasks: Sequence[Task]) -> list[Advice]:
    entering: dict[str, list[Task]] = {}
    routes: dict[tuple[object, ...], list[Task]] = {}
    for task in tasks:
        unit = task.piece.unit
        if unit.box is None:
            entering.setdefault(task.path[0], []).append(task)
        if len(task.path) > 1 or unit.id in survey.brief.ordered:
            routes.setdefault(task[1:], []).append(task)
    advice = [
        Advice(c.Enter(_ids(group), box), partial(reasons.entering, survey, group))
        for box, group in entering.items()
    ]
    for group in routes.values():
        ids, path = _ids(group), group[0].path
        order = c.OrderTo(ids, path[-1], path[1:-1]) if path[1:] else c.Hold(ids)
        advice.append(Advice(order, partial(reasons.marching, survey, group)))
    return advice


def assaults(survey: Survey, gains: Mapping[str, float], style: Style) -> list[Advice]:
    """On empty ground of value, best of all beside more; tomorrow's weather may forbid it."""
    if not (jumpers := [unit for unit in survey.brief.units if jumps(survey, unit)]):
        return []
    links, advice = survey.ground.links, []
    empty = {box: 0 if box in survey.enemy else gain for box, gain in gains.items()}
    for unit in jumpers:
        kind = ASSAULT_KIND[unit.listed]
        merits = {
            box: empty[box]
            + style.landing_room * max(map(empty.__getitem__, links[box]), default=0)
            for box in assault_boxes(survey.ground.compiled, survey.side, kind)
            if box not in survey.enemy
        }
        if merits:
            box = max(merits, key=merits.__getitem__)
            command = (c.Drop if kind == "drop" else c.Land)((unit.id,), box)
            advice.append(Advice(command, reasons.assault(survey, box)))
            empty[box] *= _SECOND_DROP
    return advice


def missions(survey: Survey, tasks: Sequence[Task], threat: Mapping[str, float]) -> list[Advice]:
    brief = survey.brief
    if not brief.squadrons or survey.ground.compiled.weather.stops_air(brief.poor_days):
        return []
    goals = dict.fromkeys([*(task.goal for task in tasks), *brief.contested])
    if not (fights := [box for box in goals if box in survey.enemy]):
        # With no enemy in sight, as in hidden play, where it could meet one soonest.
        fights = sorted((box for box in goals if box in threat), key=threat.__getitem__)[:2]
    flights: dict[str, list[str]] = {}
    for name, box in zip(brief.squadrons, cycle(fights), strict=False):
        flights.setdefault(box, []).append(name)
    return [
        Advice(c.Fly(tuple(names), box), "To support any battle there.")
        for box, names in flights.items()
    ]


def _ids(tasks: Sequence[Task]) -> tuple[str, ...]:
    return tuple([task.piece.unit.id for task in tasks])
