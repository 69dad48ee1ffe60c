"""T28 to T30: control, points and the verdict."""

from fractions import Fraction
from typing import Literal

from tunisgui.scenario.sides import ALLIES, AXIS, ENEMY, SIDES, SideId
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.state import Standing, State, Tally
from tunisgui.systems.tunis.model.words import Verdict

VERDICTS: tuple[Verdict, ...] = ("major-allied", "minor-allied", "draw", "minor-axis", "major-axis")


def worth(compiled: CompiledScenario, name: str, side: SideId) -> int:
    return compiled.points[side][name]


def worth_explained(compiled: CompiledScenario, name: str, side: SideId) -> str:
    box = compiled.boxes[name]
    if box.points:
        return "its own value"
    terms = [f"band value {compiled.tables.band_values[box.band - 1][SIDES.index(side)]}"]
    terms += ["port 2"] * box.port + ["airfield 2"] * (box.airfield == "all-weather")
    return " × ".join(terms)


def weights(compiled: CompiledScenario) -> dict[SideId, float]:
    """T30: what one point of each side's counts for, in the middle of the draw."""
    table = compiled.scenario.verdict
    return {table.burden: 1, ENEMY[table.burden]: (table.minor_victory + table.draw) / 2}


def verdict(compiled: CompiledScenario, allies: int, axis: int) -> Verdict:
    """T30."""
    order = VERDICTS if compiled.scenario.verdict.burden == ALLIES else VERDICTS[::-1]
    return order[_rank(compiled, allies, axis)]


def _rank(compiled: CompiledScenario, allies: int, axis: int) -> int:
    """For the side with the burden: 0 is a major victory, and 4 a major defeat."""
    table = compiled.scenario.verdict
    own, other = (allies, axis) if table.burden == ALLIES else (axis, allies)
    major, minor, draw, defeat = [own * under - other * over for over, under in compiled.ratios]
    if own == other == 0:
        return VERDICTS.index("draw")
    return (major >= 0, minor >= 0, draw > 0, defeat >= 0, True).index(True)


def verdict_name(compiled: CompiledScenario, outcome: Verdict) -> str:
    if outcome == "draw":
        return "draw"
    side = compiled.side(ALLIES if outcome.endswith("allied") else AXIS)
    return f"{outcome[:5]} {side.adjective} victory"


def verdict_explained(compiled: CompiledScenario, allies: int, axis: int) -> str:
    if allies == axis == 0:
        return "Neither side has a point."
    table = compiled.scenario.verdict
    major, minor, draw, defeat = map(_as_many, table.ratios)
    other = f"points as {compiled.side(ENEMY[table.burden]).the}"
    standing = (
        f"at least {major} {other}",
        f"at least {minor} {other}, but not {major}",
        f"more than {draw} {other}, but not {minor}",
        f"at least {defeat} {other}, but no more than {draw}",
        f"not got {defeat} {other}",
    )[_rank(compiled, allies, axis)]
    return f"{compiled.side(table.burden).opening('have')} {standing}."


def _as_many(ratio: Fraction) -> str:
    words = {Fraction(1): "as many", Fraction(2): "twice as many"}
    return words.get(ratio, f"{float(ratio):g} times as many")


def supplied_boxes(compiled: CompiledScenario, state: State) -> dict[SideId, set[str]]:
    """T26: boxes with a path to an open entry, clear of boxes that only the enemy occupies."""
    held = state.held()
    return {s: compiled.board.connected(compiled.entries_of[s], held[ENEMY[s]]) for s in SIDES}


def standing(compiled: CompiledScenario, state: State) -> Standing:
    control = {box: state.control[box] for box in compiled.boxes if box in state.control}
    unscored: dict[str, Literal["contested", "cut off"]] = {}
    if compiled.settings.scoring == "supplied":
        supplied = supplied_boxes(compiled, state)
        unscored = {box: "cut off" for box, side in control.items() if box not in supplied[side]}
    unscored |= {box: "contested" for box in control if box in state.battles}
    return Standing(state.day, control, unscored, state.tallies)


def tally(compiled: CompiledScenario, position: Standing) -> Tally:
    points = dict.fromkeys(SIDES, 0)
    for box, side in position.control.items():
        if box not in position.unscored:
            points[side] += compiled.points[side][box]
    allies, axis = points[ALLIES], points[AXIS]
    return Tally(position.day, allies, axis, verdict(compiled, allies, axis))
