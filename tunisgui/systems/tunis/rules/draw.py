"""T6: drawing cigar boxes."""

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.report import STAFF
from tunisgui.engine.text import count, listing
from tunisgui.scenario.sides import ALLIES, AXIS, SIDES, SideId
from tunisgui.systems.tunis.language.commands import Draw
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.state import State, Unit
from tunisgui.systems.tunis.rules import when
from tunisgui.systems.tunis.rules.context import RULES, RuleContext
from tunisgui.systems.tunis.rules.hall import deal, free_players


def quota(compiled: CompiledScenario, day: int, side: SideId) -> int:
    """The units that the table gives a side for the day."""
    return compiled.tables.quota(day, side, compiled.lanes_left_out)


def pool(compiled: CompiledScenario, state: State, side: SideId) -> list[str]:
    """The units that a random draw picks from."""
    undrawn = [u.id for u in state.units.values() if u.status == "pool" and u.side == side]
    return [name for name in undrawn if name not in compiled.arrivals]


def arriving(compiled: CompiledScenario, state: State, side: SideId) -> list[str]:
    """The units whose day has come. If a day had no draw, its units join the next."""
    units = (state.units.get(name) for name, day in compiled.arrivals.items() if day <= state.day)
    due = [unit.id for unit in units if unit and unit.side == side and unit.status == "pool"]
    return due if state.step == "draw" and not state.random_draw_made else []


def drawn_today(state: State, side: SideId) -> int:
    return len([u for u in state.units.values() if u.drawn_on == state.day and u.side == side])


def due(compiled: CompiledScenario, state: State) -> dict[SideId, int]:
    """What a bare `draw` would give each side."""
    picks = _picks(compiled, state)
    return {side: picks[side] + len(arriving(compiled, state, side)) for side in SIDES}


def _from_the_pool(compiled: CompiledScenario, state: State) -> dict[SideId, int]:
    today = [u for u in state.units.values() if u.drawn_on == state.day]
    return {s: sum(u.side == s and u.id not in compiled.arrivals for u in today) for s in SIDES}


def _picks(compiled: CompiledScenario, state: State) -> dict[SideId, int]:
    """How many each side has yet to draw at random. In an equal draw, either caps both."""
    if state.random_draw_made or state.step != "draw":
        return dict.fromkeys(SIDES, 0)
    drawn, targets = _from_the_pool(compiled, state), {}
    for side in SIDES:
        most = len(pool(compiled, state, side))
        if (free := free_players(state, side)) is not None:
            most = min(most, max(0, free - len(arriving(compiled, state, side))))
        targets[side] = min(quota(compiled, state.day, side), drawn[side] + most)
    if not compiled.tables.axis_draws:
        targets = dict.fromkeys(SIDES, min(targets.values()))
    return {side: max(0, targets[side] - drawn[side]) for side in SIDES}


@RULES.rule(Draw, when=when.DRAW)
def draw(ctx: RuleContext, command: Draw) -> None:
    compiled, state = ctx.compiled, ctx.state
    scheduled = [state.units[name] for side in SIDES for name in arriving(compiled, state, side)]
    units = _named(ctx, command) if command.units else _at_random(ctx)
    units += [unit for unit in scheduled if unit not in units]
    for unit in units:
        ctx.alter(unit, status="waiting", drawn_on=state.day)
    if not ctx.quiet:
        _report(ctx, units)
    deal(ctx, units)
    if not ctx.quiet:
        _warn(ctx, command)


def _report(ctx: RuleContext, units: list[Unit]) -> None:
    state = ctx.state
    numbers = (count(drawn_today(state, side), f"{ctx.adjective(side)} unit") for side in SIDES)
    ctx.say(f"Drawn today: {listing(numbers)}.", "T6", "headline")
    for side in SIDES:
        if names := [f"{unit.id} {unit.name}" for unit in units if unit.side == side]:
            ctx.tell(side, f"{ctx.does(side, 'draw')} {listing(names)}.")


def _warn(ctx: RuleContext, command: Draw) -> None:
    compiled, state = ctx.compiled, ctx.state
    drawn = _from_the_pool(compiled, state)
    short = [side for side in SIDES if drawn[side] < quota(compiled, state.day, side)]
    if drawn[ALLIES] != drawn[AXIS] and not compiled.tables.axis_draws:
        ctx.say("The sides have drawn unequal numbers today.", "T6", "warning", (STAFF,))
    elif short and not command.units:
        empty = not all(pool(compiled, state, side) for side in short)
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
        for side, number in _picks(ctx.compiled, state).items()
        for unit in ctx.dice.pick(
            state.day, "draw", state.shakes, among=pool(ctx.compiled, state, side), number=number
        )
    }
    state.random_draw_made = True
    return [unit for unit in state.units.values() if unit.id in picked]
