"""Why the planner gives each order, in plain words."""

from collections.abc import Sequence

from tunisgui.engine.text import capital, count, listing
from tunisgui.systems.tunis.ai.pieces import Task
from tunisgui.systems.tunis.ai.survey import Survey


def marching(survey: Survey, group: Sequence[Task]) -> str:
    task = group[0]
    passes = task.purpose == "attack" and task.path[-1] != task.goal
    onward = f" If the enemy has gone, on to {task.path[-1]}." * passes
    return f"{capital(_purpose(survey, task))}.{onward}"


def entering(survey: Survey, group: Sequence[Task]) -> str:
    entry = group[0].path[0]
    if goals := dict.fromkeys(task.goal for task in group if task.goal != entry):
        return f"It is the best start for {listing(goals, most=4)}."
    return f"{capital(_purpose(survey, group[0]))}."


def assault(survey: Survey, box: str) -> str:
    points = count(survey.ground.points[survey.side][box], "point")
    return f"To seize it while the weather allows ({points})."


def _purpose(survey: Survey, task: Task) -> str:
    ours, theirs = (
        count(survey.ground.points[side][task.goal], "point") for side in (survey.side, survey.foe)
    )
    enemy = survey.enemy.get(task.goal, 0)
    return {
        "garrison": f"to guard {task.goal}, which is worth {theirs} to the enemy",
        "keep": f"to keep hold of {task.goal} ({ours})",
        "pin": f"to pin the enemy at {task.goal}, who would score {theirs} there",
        "line": "to close a gap in the line",
        "raid": _takings(survey, task),
        "attack": f"to attack {task.goal}, where the enemy's strength is about {enemy:.0f}",
        "join": f"to join the battle at {task.goal}",
        "strengthen": f"to strengthen {task.goal} against attack",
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
    worth = count(won, "point") + (f" for us, and {denied} fewer for the enemy" if denied else "")
    return f"to take {listing(taken, most=3)}, where no enemy is in sight ({worth})"
