"""C7: the referee's ticks, the night's count, and ammunition."""

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.text import count, listing
from tunisgui.scenario.sides import AXIS
from tunisgui.systems.crete.language import commands as c
from tunisgui.systems.crete.model.calendar import HOUR, span
from tunisgui.systems.crete.rules import supply
from tunisgui.systems.crete.rules.context import IN_PLAY, RULES, UNFINISHED, RuleContext


def judge_night(ctx: RuleContext) -> None:
    state, need = ctx.state, ctx.tables.road_hours
    state.supplied = state.road_turns >= need * HOUR
    ctx.headline(
        f"The coast road was open for {span(state.road_turns)} of the night, and {need} "
        "are needed: "
        f"the Commonwealth is {'in' if state.supplied else 'out of'} supply.",
        "C7",
    )
    state.road_turns = 0


@RULES.rule(c.Road, *UNFINISHED)
def road(ctx: RuleContext, command: c.Road) -> None:
    ctx.state.road_open = command.open
    ctx.say(f"The coast road east is {'open' if command.open else 'cut'}.", "C7")


@RULES.rule(c.Path, *UNFINISHED)
def path(ctx: RuleContext, command: c.Path) -> None:
    state, stand = ctx.state, ctx.stand(command.stand)
    if not supply.traces(stand):
        raise IllegalError(f"{stand.id} traces no path of its own: Commonwealth HQs do.", "C7")
    state.cut = tuple(sorted({*state.cut} - {stand.id} if command.open else {*state.cut, stand.id}))
    out = sorted(s.id for s in state.on_table() if supply.why_out(state, s))
    ctx.say(
        f"The path from {stand.id} to {stand.hq or 'the coast road'} is "
        f"{'open' if command.open else 'cut'}. Out of supply: {listing(out, most=12) or 'nobody'}.",
        "C7",
    )


@RULES.rule(c.Rearm, *IN_PLAY)
def rearm(ctx: RuleContext, command: c.Rearm) -> None:
    state, stand = ctx.state, ctx.stand(command.stand)
    if "no-ammunition" not in stand.marks:
        raise IllegalError(f"{stand.id} has ammunition.", "C7")
    if why := supply.why_out(state, stand):
        raise IllegalError(f"{stand.id} is out of supply: {why}.", "C7")
    ctx.mark(stand, clear=["no-ammunition"])
    ctx.say(f"{stand.id} draws ammunition.", "C7")
    if stand.side == AXIS:
        cost = count(ctx.charts.rearm_tons, "ton")
        if state.stores < ctx.charts.rearm_tons:
            raise IllegalError(f"That takes {cost} of stores, and there are {state.stores}.", "C3")
        state.stores -= ctx.charts.rearm_tons
        ctx.tell(AXIS, f"It takes {cost}, and leaves {state.stores}.", "C3")
