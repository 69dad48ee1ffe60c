"""T6: drawing cigar boxes."""

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.report import STAFF
from tunisgui.engine.text import count, listing
from tunisgui.scenario.sides import ALLIES, AXIS, SIDES, SideId
from tunisgui.systems.tunis.language.commands import Draw
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.state import State, Unit
from tunisgui.systems.tunis.model.tables import for_day
from tunisgui.systems.tunis.rules import when
from tunisgui.systems.tunis.rules.context import RULES, RuleContext
from tunisgui.systems.tunis.rules.hall import deal, free_players


def quota(compiled: CompiledScenario, day: int) -> int:
    """Units a side that the table gives for the day."""
    lost = compiled.lanes_left_out * for_day(compiled.tables.draws_lost_per_lane, day)
    return max(0, for_day(compiled.tables.draws, day) - lost)


def pool(state: State, side: SideId) -> list[str]:
    return [u.id for u in state.units.values() if u.side == side and u.status == "pool"]


def drawn_today(state: State, side: SideId) -> int:
    return sum(u.side == side and u.drawn_on == state.day for u in state.units.values())


def due(compiled: CompiledScenario, state: State) -> dict[SideId, int]:
    """What the random draw would give each side: enough to bring both to the same number."""
    if state.random_draw_made or state.step != "draw":
        return dict.fromkeys(SIDES, 0)
    drawn = {side: drawn_today(state, side) for side in SIDES}
    target = min(quota(compiled, state.day), *(drawn[s] + len(pool(state, s)) for s in SIDES))
    for side in SIDES:
        if (free := free_players(state, side)) is not None:
            target = min(target, drawn[side] + free)
    return {side: max(0, target - drawn[side]) for side in SIDES}


@RULES.rule(Draw, when=when.DRAW)
def draw(ctx: RuleContext, command: Draw) -> None:
    state = ctx.state
    units = _named(ctx, command) if command.units else _at_random(ctx)
    for unit in units:
        ctx.alter(unit, status="waiting", drawn_on=state.day)
    drawn = {side: drawn_today(state, side) for side in SIDES}
    ctx.say(
        f"Drawn today: {count(drawn[ALLIES], ctx.adjective(ALLIES) + ' unit')} and "
        f"{count(drawn[AXIS], ctx.adjective(AXIS) + ' unit')}.",
        "T6",
        "headline",
    )
    for side in SIDES:
        if names := [f"{unit.id} {unit.name}" for unit in units if unit.side == side]:
            ctx.tell(side, f"{ctx.name(side)} draw {listing(names)}.")
    deal(ctx, units)
    if drawn[ALLIES] != drawn[AXIS]:
        ctx.say("The sides have drawn unequal numbers today.", "T6", "warning", (STAFF,))
    elif not command.units and drawn[ALLIES] < quota(ctx.compiled, state.day):
        empty = not all(pool(state, side) for side in SIDES)
        cap = "The smaller pool has run out" if empty else "No more players are free"
        ctx.say(f"{cap}, which caps the draw.", "T6", to=(STAFF,))


def _named(ctx: RuleContext, command: Draw) -> list[Unit]:
    units = ctx.all_own(command.units)
    if taken := [unit.id for unit in units if unit.status != "pool"]:
        raise IllegalError(
            f"Not in the pool: {listing(taken, most=8)}. Name only undrawn units.", "T6"
        )
    return units


def _at_random(ctx: RuleContext) -> list[Unit]:
    state = ctx.state
    if state.random_draw_made:
        raise IllegalError(
            'Today\'s random draw has been made. To add units, name them after "draw".', "T6"
        )
    picked = {
        unit
        for side, number in due(ctx.compiled, state).items()
        for unit in ctx.dice.pick(
            state.day, "draw", state.shakes, among=pool(state, side), number=number
        )
    }
    state.random_draw_made = True
    return [unit for unit in state.units.values() if unit.id in picked]
