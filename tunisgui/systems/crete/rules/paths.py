"""C7: the night's count, the referee's word on a path, and ammunition."""

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.text import count, listing
from tunisgui.scenario.sides import AXIS
from tunisgui.systems.crete.language import commands as c
from tunisgui.systems.crete.model.calendar import HOUR, span
from tunisgui.systems.crete.model.state import ROAD, Stand
from tunisgui.systems.crete.rules import supply
from tunisgui.systems.crete.rules.context import IN_PLAY, RULES, UNFINISHED, RuleContext


def _title(ctx: RuleContext, name: str) -> str:
    if name == ROAD:
        return "The coast road east"
    return f"The path from {name} to {ctx.state.stands[name].hq or 'the coast road'}"


def count_turn(ctx: RuleContext) -> None:
    """As a night turn ends. A path is reported the first time that it is found cut."""
    state = ctx.state
    for name in (ROAD, *(s.id for s in state.on_table() if supply.traces(s))):
        why = supply.line(ctx.compiled, state, name).why_cut
        if name == ROAD:
            first = state.road_turns == ctx.clock.night_so_far(state.turn)
            state.road_turns += 0 if why else 1
        else:
            first = name not in state.closed_turns
            if why:
                state.closed_turns[name] = state.closed_turns.get(name, 0) + 1
        if why and first:
            ctx.say(f"{_title(ctx, name)} is cut: {why}.", "C7", "warning")


def judge_night(ctx: RuleContext) -> None:
    state, need = ctx.state, ctx.tables.road_hours
    state.supplied = state.road_turns >= need * HOUR
    ctx.headline(
        f"The coast road was open for {span(state.road_turns)} of the night, and {need} "
        "are needed: "
        f"the Commonwealth is {'in' if state.supplied else 'out of'} supply.",
        "C7",
    )
    night = ctx.clock.night_so_far(state.turn - 1) + 1
    open_for = {name: night - turns for name, turns in sorted(state.closed_turns.items())}
    state.cut_off = tuple(name for name, turns in open_for.items() if turns < need * HOUR)
    for name in state.cut_off:
        text = f"{_title(ctx, name)} was open for {span(open_for[name])}: it is out of supply."
        ctx.say(text, "C7", "warning")
    state.road_turns, state.closed_turns = 0, {}


def _rule_on(ctx: RuleContext, name: str, is_open: bool) -> None:
    """Ruled open, a path ignores the Germans who now cut it, for as long as they keep still."""
    state, despite = ctx.state, ""
    state.disregarded.pop(name, None)
    if is_open and supply.line(ctx.compiled, state, name).why_cut:
        way = supply.straight(ctx.compiled, state, name)
        germans = supply.threats(ctx.compiled, state.on_table(AXIS), way)
        state.disregarded[name] = tuple(german.spot for german in germans)
        despite = f", in spite of {listing(g.id for g in germans)} as now placed"
    ctx.say(
        f"{_title(ctx, name)} is {'open' if is_open else 'cut'}{despite}. Its open hours of the "
        "night are counted at dawn.",
        "C7",
    )


@RULES.rule(c.Road, *UNFINISHED)
def road(ctx: RuleContext, command: c.Road) -> None:
    ctx.state.road_open = command.open
    _rule_on(ctx, ROAD, command.open)


def tracer(ctx: RuleContext, name: str) -> Stand:
    if not supply.traces(stand := ctx.stand(name)):
        raise IllegalError(f"{stand.id} traces no path of its own: Commonwealth HQs do.", "C7")
    return stand


@RULES.rule(c.Path, *UNFINISHED)
def path(ctx: RuleContext, command: c.Path) -> None:
    state, stand = ctx.state, tracer(ctx, command.stand)
    state.cut = tuple(sorted({*state.cut} - {stand.id} if command.open else {*state.cut, stand.id}))
    _rule_on(ctx, stand.id, command.open)


@RULES.rule(c.Rearm, *IN_PLAY)
def rearm(ctx: RuleContext, command: c.Rearm) -> None:
    state, stand = ctx.state, ctx.stand(command.stand)
    if "no-ammunition" not in stand.marks:
        raise IllegalError(f"{stand.id} has ammunition.", "C7")
    if why := supply.why_out(state, stand):
        ctx.forbid(f"{stand.id} is out of supply: {why}.", "C7")
    if stand.side == AXIS:
        _draw_stores(ctx, stand)
    elif stand.dry_since and state.turn < (dawn := ctx.clock.next_dawn(stand.dry_since)):
        ctx.forbid(
            f"Supply comes by night: {stand.id} may rearm from {ctx.clock.when(dawn)}.", "C7"
        )
    ctx.mark(stand, clear=["no-ammunition"])
    ctx.alter(stand, dry_since=0)
    ctx.say(f"{stand.id} draws ammunition.", "C7")


def _draw_stores(ctx: RuleContext, stand: Stand) -> None:
    state, tons = ctx.state, ctx.charts.rearm_tons
    ctx.check_free(stand)
    if stand.dry_since == state.turn:
        ctx.forbid(f"{stand.id} cannot rearm in the turn in which it lost its ammunition.", "C7")
    if state.stores < tons:
        why = f"That takes {count(tons, 'ton')} of stores, and there are {state.stores}."
        ctx.forbid(why, "C3", AXIS)
    state.stores = max(0, state.stores - tons)
    ctx.tell(AXIS, f"Rearming {stand.id} leaves {count(state.stores, 'ton')} of stores.", "C3")
