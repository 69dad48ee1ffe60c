"""C3: what the Germans fix a day ahead, and what their stores are spent on."""

import math

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.text import count, listing
from tunisgui.geometry import plane as geometry
from tunisgui.scenario.sides import AXIS
from tunisgui.systems.crete.language import commands as c
from tunisgui.systems.crete.model.calendar import HOUR
from tunisgui.systems.crete.model.compiled import CompiledScenario
from tunisgui.systems.crete.model.state import Airlift, State
from tunisgui.systems.crete.rules.context import IN_PLAY, RULES, UNFINISHED, RuleContext


def earliest(compiled: CompiledScenario, state: State) -> int:
    """The set-up stands for the days of planning before the invasion."""
    return 1 if state.step == "setup" else state.turn + compiled.tables.commitment_hours * HOUR


def open_turns(compiled: CompiledScenario, state: State) -> list[int]:
    return [t for t in range(earliest(compiled, state), state.last_turn + 1) if compiled.flying(t)]


def _turn_ahead(ctx: RuleContext, when: str) -> int:
    ctx.check_side(AXIS, "An airlift")
    turn, first = ctx.compiled.turns[when], earliest(ctx.compiled, ctx.state)
    if turn < first:
        raise IllegalError(
            f"A commitment is made {ctx.tables.commitment_hours} hours ahead, so the earliest is "
            f"{ctx.clock.when(first)}.",
            "C3",
        )
    if turn > ctx.state.last_turn:
        raise IllegalError(f"The last turn is {ctx.clock.when(ctx.state.last_turn)}.", "C10")
    return turn


@RULES.rule(c.Commit, *UNFINISHED)
def commit(ctx: RuleContext, command: c.Commit) -> None:
    turn, at = _turn_ahead(ctx, command.when), c.point(command)
    stands = [ctx.state.stands[name] for name in dict.fromkeys(command.stands)]
    plans = ctx.compiled.plans(stands, command.method, turn, at, command.heading or "east")
    for stand, plan in zip(stands, plans, strict=True):
        if stand.plan:
            _check_open(ctx, stand.id, stand.plan.turn)
        ctx.alter(stand, plan=plan)
    ctx.tell(
        AXIS,
        f"Committed: {listing(s.id for s in stands)} by {command.method} at "
        f"{ctx.ground.where(at)}, {command.when}.",
        "C3",
    )


@RULES.rule(c.Resupply, *UNFINISHED)
def resupply(ctx: RuleContext, command: c.Resupply) -> None:
    turn, at, name = _turn_ahead(ctx, command.when), c.point(command), ctx.new_id("R")
    ctx.compiled.check_flight(turn, at, command.method == "transport")
    ctx.state.airlifts[name] = Airlift(command.tons, turn, at, command.method != "transport")
    ctx.tell(
        AXIS,
        f"Committed: {name}, {count(command.tons, 'ton')} by {command.method} at "
        f"{ctx.ground.where(at)}, {command.when}.",
        "C3",
    )


def _check_open(ctx: RuleContext, name: str, turn: int) -> None:
    if turn < earliest(ctx.compiled, ctx.state):
        raise IllegalError(
            f"{name} is due within {ctx.tables.commitment_hours} hours, so it is fixed.", "C3"
        )


def turn_of(state: State, name: str) -> int:
    """When a committed stand or an airlift is due."""
    if commitment := state.airlifts.get(name) or state.stands[name].plan:
        return commitment.turn
    raise IllegalError(f"{name} is not committed.", "C3")


def withdraw(ctx: RuleContext, name: str) -> None:
    if not ctx.state.airlifts.pop(name, None):
        ctx.alter(ctx.state.stands[name], plan=None)


@RULES.rule(c.Cancel, *UNFINISHED)
def cancel(ctx: RuleContext, command: c.Cancel) -> None:
    ctx.check_side(AXIS, "An airlift")
    for name in dict.fromkeys(command.commitments):
        _check_open(ctx, name, turn_of(ctx.state, name))
        withdraw(ctx, name)
    ctx.tell(AXIS, f"No longer committed: {listing(command.commitments)}.", "C3")


@RULES.rule(c.Deliver, "table")
def deliver(ctx: RuleContext, command: c.Deliver) -> None:
    state, lift = ctx.state, ctx.state.airlifts[command.airlift]
    if lift.turn > state.turn:
        raise IllegalError(f"{command.airlift} is not due until {ctx.clock.when(lift.turn)}.", "C3")
    del state.airlifts[command.airlift]
    field = None if lift.dropped else ctx.ground.find(lift.at, ("airfield",))
    if field and ctx.compiled.destroyed(state, field.name):
        ctx.headline(f"Transports with stores turn back: {field} is destroyed.", "C3")
        return
    state.stores += lift.tons
    how = "dropped" if lift.dropped else "landed"
    ctx.headline(f"German stores are {how} at {ctx.ground.where(lift.at)}.", "C3")
    ctx.tell(AXIS, f"{count(lift.tons, 'ton')} more makes {state.stores}.", "C3")


@RULES.rule(c.Mine, *IN_PLAY)
def mine(ctx: RuleContext, command: c.Mine) -> None:
    ctx.check_side(AXIS, "Laying mines")
    state, stand, at = ctx.state, ctx.stand(command.engineer), c.point(command)
    if (stand.side, stand.type) != (AXIS, "engineer"):
        raise IllegalError(f"Only German engineers lay mines, and {stand.id} is not one.", "C3")
    ctx.ground.check_land(at)
    if any(math.dist(at, other) < 1 for other in state.mines):
        raise IllegalError("A minefield is 1 cm square, and there is one there already.", "C3")
    ctx.check_free(stand, AXIS)
    if (far := round(geometry.away(at, stand.route), 1)) > ctx.charts.contact:
        reach = f"an engineer lays mines within {ctx.charts.contact:g} cm"
        ctx.forbid(f"{stand.id} is {far:g} cm from there, and {reach}.", "C3", AXIS)
    if not state.spare_mines:
        each = ctx.tables.minefields_per_ton
        if not state.stores:
            raise IllegalError(
                f"There are no stores. An airlifted ton makes {each} minefields.", "C3"
            )
        state.stores, state.spare_mines = state.stores - 1, each
    state.spare_mines -= 1
    state.mines += (at,)
    ctx.tell(
        AXIS,
        f"{stand.id} lays a minefield at {ctx.ground.where(at)}. Left: mines for "
        f"{state.spare_mines} more, and {count(state.stores, 'ton')}.",
        "C3",
    )
