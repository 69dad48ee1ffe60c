"""T28 to T30: control, points and the verdict."""

from typing import Literal

from tunisgui.core.sides import ALLIES, AXIS, ENEMY, SIDES, SideId
from tunisgui.systems.tunis.state import Standing, State, Tally
from tunisgui.systems.tunis.theatre import Theatre
from tunisgui.systems.tunis.words import Verdict

VERDICTS: tuple[Verdict, ...] = ("major-allied", "minor-allied", "draw", "minor-axis", "major-axis")


def worth(theatre: Theatre, name: str, side: SideId) -> int:
    """T29."""
    box = theatre.boxes[name]
    value = theatre.tables.band_values[box.band - 1][SIDES.index(side)]
    return value << (box.port + (box.airfield == "all-weather"))


def worth_explained(theatre: Theatre, name: str, side: SideId) -> str:
    box = theatre.boxes[name]
    terms = [f"band value {theatre.tables.band_values[box.band - 1][SIDES.index(side)]}"]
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


def verdict_name(theatre: Theatre, outcome: Verdict) -> str:
    if outcome == "draw":
        return "draw"
    side = theatre.side(ALLIES if outcome.endswith("allied") else AXIS)
    return f"{outcome[:5]} {side.adjective} victory"


def verdict_explained(theatre: Theatre, allies: int, axis: int) -> str:
    a, x = theatre.side(ALLIES).name, theatre.side(AXIS).name
    if allies == axis == 0:
        return "Neither side has a point."
    return {
        "major-allied": f"The {a} have at least twice the points of the {x}.",
        "minor-allied": f"The {a} lead by at least a half, but have not doubled the {x}.",
        "draw": f"The {a} lead by more than a quarter, but by less than a half.",
        "minor-axis": f"The {a} are level, or lead by no more than a quarter.",
        "major-axis": f"The {x} have more points than the {a}.",
    }[verdict(allies, axis)]


def supplied_boxes(theatre: Theatre, state: State, side: SideId) -> set[str]:
    """T26: boxes with a path to an open entry, clear of boxes that only the enemy occupies."""
    return theatre.board.connected(theatre.entries_of[side], state.held_by(ENEMY[side]))


def standing(theatre: Theatre, state: State) -> Standing:
    control = {box: state.control[box] for box in theatre.boxes if box in state.control}
    unscored: dict[str, Literal["contested", "cut off"]] = {}
    if theatre.settings.scoring == "supplied":
        supplied = {side: supplied_boxes(theatre, state, side) for side in SIDES}
        unscored = {box: "cut off" for box, side in control.items() if box not in supplied[side]}
    unscored |= {box: "contested" for box in control if box in state.battles}
    return Standing(state.day, control, unscored, state.tallies)


def tally(theatre: Theatre, position: Standing) -> Tally:
    points = dict.fromkeys(SIDES, 0)
    for box, side in position.control.items():
        if box not in position.unscored:
            points[side] += worth(theatre, box, side)
    allies, axis = points[ALLIES], points[AXIS]
    return Tally(position.day, allies, axis, verdict(allies, axis))
