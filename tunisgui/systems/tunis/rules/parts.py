"""T23: when a part that was split off may go its own way."""

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.report import STAFF
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.state import State, Unit
from tunisgui.systems.tunis.rules.context import RuleContext
from tunisgui.systems.tunis.rules.hall import free_players
from tunisgui.systems.tunis.rules.losses import heir

LEAST_STANDS = 3
MOST_PARTS = 3  # on their own, where commanders are not counted


def must_stay(compiled: CompiledScenario, state: State, part: Unit) -> str:
    """Why an attached part may not go its own way now, or nothing if it may."""
    if not _draw_is_made(state):
        return f"{part.id} may go its own way only after the day's draw, until movement."
    parent = heir(state, state.units[str(part.split_from)])
    for unit in (part, parent) if compiled.counting else ():
        if unit.box == part.box and (stands := sum(unit.stands.values())) < LEAST_STANDS:
            return (
                f"{part.id} goes its own way only with {LEAST_STANDS} stands in each part, "
                f"and {unit.id} has {stands}."
            )
    free = free_players(state, part.side)
    if free == 0:
        return f"No commander is free to lead {part.id} on its own. A merger would free one."
    if free is None:
        units = (unit for unit in state.units.values() if unit.side == part.side and unit.box)
        if sum(1 for unit in units if unit.split_from and not unit.attached_to) >= MOST_PARTS:
            return f"{part.id} must stay: a side has at most {MOST_PARTS} parts on their own."
    return ""


def detach(ctx: RuleContext, unit: Unit) -> None:
    """Any unit leaves its command. Staff are only warned of what binds a side."""
    if not unit.needs_commander and (why := must_stay(ctx.compiled, ctx.state, unit)):
        if ctx.by != STAFF:
            raise IllegalError(why, "T23")
        ctx.say(f"On staff's word. For a side: {why}", "T23", "warning", (STAFF,))
    ctx.alter(unit, attached_to=None)
    ctx.record(unit.id, f"detached from {unit.attached_to}")
    ctx.tell(unit.side, f"{unit.id} is detached from {unit.attached_to}.", "T23")


def _draw_is_made(state: State) -> bool:
    if state.step != "draw":
        return state.step == "orders"
    return state.random_draw_made or any(u.drawn_on == state.day for u in state.units.values())
