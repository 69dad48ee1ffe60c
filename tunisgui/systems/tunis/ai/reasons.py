"""Why the planner gives each order, in plain words."""

from collections.abc import Sequence

from tunisgui.engine.text import count, listing
from tunisgui.systems.tunis.ai.pieces import Task
from tunisgui.systems.tunis.ai.survey import Survey
from tunisgui.systems.tunis.model.state import Unit

_ROADS = {"coastal": "coast", "coastal hills": "coast", "hills": "hill", "valley": "valley"}


def marching(survey: Survey, group: Sequence[Task]) -> str:
    task = group[0]
    if len(task.path) == 1:
        return f"{_who(group)} to stay at {task.goal}, {_purpose(survey, task)}."
    there = task.path.index(task.goal) + 1 if task.purpose == "attack" else len(task.path)
    onward = f" If he has gone, ride on to {task.path[-1]}." if task.path[there:] else ""
    way = _road(survey, task.path[:there])
    return f"{_who(group)} to {task.goal}, {way}, {_purpose(survey, task)}.{onward}"


def entering(survey: Survey, group: Sequence[Task]) -> str:
    entry = group[0].path[0]
    if goals := dict.fromkeys(task.goal for task in group if task.goal != entry):
        why = f"the best start for {listing(goals, most=4)}"
    else:
        why = _purpose(survey, group[0])
    return f"{_who(group)} to come on at {entry}, {why}."


def assault(survey: Survey, unit: Unit, box: str) -> str:
    how = "by air" if unit.listed == "airborne" else "from the sea"
    points = count(survey.ground.points[survey.side][box], "point")
    return f"{unit.name} to {box}, {how}, to seize it while the weather allows ({points})."


def _who(group: Sequence[Task]) -> str:
    return listing((task.piece.unit.name for task in group), most=4)


def _road(survey: Survey, path: Sequence[str]) -> str:
    if not (between := list(dict.fromkeys(path[1:-1]))):
        return "by the direct road"
    kinds = {_ROADS.get(survey.ground.compiled.terrain(box).name) for box in between}
    if len(kinds) == 1 and (kind := kinds.pop()):
        return f"by the {kind} road through {between[len(between) // 2]}"
    landmarks = between if len(between) < 3 else [between[0], between[len(between) // 2]]
    return f"by way of {listing(landmarks)}"


def _purpose(survey: Survey, task: Task) -> str:
    ours, theirs = (
        count(survey.ground.points[side][task.goal], "point") for side in (survey.side, survey.foe)
    )
    return {
        "garrison": f"to garrison it: it is worth {theirs} to the enemy",
        "keep": f"to keep hold of it ({ours})",
        "pin": f"to pin the enemy in our rear and deny him its {theirs}",
        "line": "to close a gap in the line",
        "raid": _takings(survey, task),
        "attack": f"to attack an enemy of about {survey.enemy.get(task.goal, 0):.0f} strength",
        "join": "to tip the battle there",
        "strengthen": "to strengthen it against attack",
        "resupply": "to bring ammunition to the guns there",
        "reserve": "to wait in reserve",
    }[task.purpose]


def _takings(survey: Survey, task: Task) -> str:
    control, points = survey.brief.control, survey.ground.points
    if not (taken := [box for box in dict.fromkeys(task.path) if control.get(box) != survey.side]):
        return "to make sure that the ground is still ours"
    won = sum(points[survey.side][box] for box in taken)
    denied = sum(points[survey.foe][box] for box in taken if box in control)
    taken.sort(key=lambda box: -survey.mine[box] - (survey.theirs[box] if box in control else 0))
    worth = count(won, "point") + (f", and {denied} off the enemy" if denied else "")
    return f"to take {listing(taken, most=3)}, where no enemy is in sight ({worth})"
