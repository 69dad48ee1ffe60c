"""T28 to T30: control, points and the verdict."""

from typing import Literal

from tunisgui.scenario.sides import ALLIES, AXIS, ENEMY, SIDES, SideId
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.state import Standing, State, Tally
from tunisgui.systems.tunis.model.words import Verdict

VERDICTS: tuple[Verdict, ...] = ("major-allied", "minor-allied", "draw", "minor-axis", "major-axis")
EVEN_RATIO = 11 / 8  # T30: of Allied points to Axis, in the middle of the draw


def worth(compiled: CompiledScenario, name: str, side: SideId) -> int:
    """T29."""
    box = compiled.boxes[name]
    value = compiled.tables.band_values[box.band - 1][SIDES.index(side)]
    return value << (box.port + (box.airfield == "all-weather"))


def worth_explained(compiled: CompiledScenario, name: str, side: SideId) -> str:
    box = compiled.boxes[name]
    terms = [f"band value {compiled.tables.band_values[box.band - 1][SIDES.index(side)]}"]
    terms += ["port 2"] * box.port + ["airfield 2"] * (box.airfield == "all-weather")
    return " × ".join(terms)


def verdict(allies: int, axis: int) -> Verdict:
    """T30."""
    if allies == axis == 0:
        return "draw"
    if allies >= 2 * axis:
        return "major-allied"
    if 2 * allies >= 3 * axis:
        return "minor-allied"
    if 4 * allies > 5 * axis:
        return "draw"
    return "minor-axis" if allies >= axis else "major-axis"


def verdict_name(compiled: CompiledScenario, outcome: Verdict) -> str:
    if outcome == "draw":
        return "draw"
    side = compiled.side(ALLIES if outcome.endswith("allied") else AXIS)
    return f"{outcome[:5]} {side.adjective} victory"


def verdict_explained(compiled: CompiledScenario, allies: int, axis: int) -> str:
    a, x = compiled.side(ALLIES).name, compiled.side(AXIS).name
    if allies == axis == 0:
        return "Neither side has a point."
    return {
        "major-allied": f"The {a} have at least twice the points of the {x}.",
        "minor-allied": f"The {a} lead by at least a half, but have not doubled the {x}.",
        "draw": f"The {a} lead by more than a quarter, but by less than a half.",
        "minor-axis": f"The {a} are level, or lead by no more than a quarter.",
        "major-axis": f"The {x} have more points than the {a}.",
    }[verdict(allies, axis)]


def supplied_boxes(compiled: CompiledScenario, state: State, side: SideId) -> set[str]:
    """T26: boxes with a path to an open entry, clear of boxes that only the enemy occupies."""
    return compiled.board.connected(compiled.entries_of[side], state.held_by(ENEMY[side]))


def standing(compiled: CompiledScenario, state: State) -> Standing:
    control = {box: state.control[box] for box in compiled.boxes if box in state.control}
    unscored: dict[str, Literal["contested", "cut off"]] = {}
    if compiled.settings.scoring == "supplied":
        supplied = {side: supplied_boxes(compiled, state, side) for side in SIDES}
        unscored = {box: "cut off" for box, side in control.items() if box not in supplied[side]}
    unscored |= {box: "contested" for box in control if box in state.battles}
    return Standing(state.day, control, unscored, state.tallies)


def tally(compiled: CompiledScenario, position: Standing) -> Tally:
    points = dict.fromkeys(SIDES, 0)
    for box, side in position.control.items():
        if box not in position.unscored:
            points[side] += worth(compiled, box, side)
    allies, axis = points[ALLIES], points[AXIS]
    return Tally(position.day, allies, axis, verdict(allies, axis))
