"""C2 and C10: the clock, and the end of the game."""

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.report import STAFF, CommandContext
from tunisgui.engine.text import listing
from tunisgui.engine.value import Command
from tunisgui.scenario.sides import AXIS
from tunisgui.systems.crete.language import commands as c
from tunisgui.systems.crete.model.compiled import CompiledScenario, type_name
from tunisgui.systems.crete.model.state import FLEETING, Aircraft, State
from tunisgui.systems.crete.rules import air, caches, partisans, paths, sea, stands, works
from tunisgui.systems.crete.rules.context import IN_PLAY, RULES, UNFINISHED, RuleContext

_LIGHT = {
    "dawn": "Dawn: two turns of twilight.",
    "day": "Full daylight.",
    "dusk": "Dusk: two turns of twilight.",
    "night": "Night falls. Only New Zealanders keep their quality and morale, and shake off pins.",
}


def opening(compiled: CompiledScenario) -> State:
    scenario = compiled.scenario
    aircraft = {
        p.id: Aircraft(
            p.id, p.name or type_name(p.type), p.type, "on-call" if p.on_call else "ready"
        )
        for p in scenario.aircraft
    }
    state = State(
        scenario.settings.last_turn,
        stands=dict(compiled.stands),
        aircraft=aircraft,
        road_turns=compiled.clock.night_so_far(1),
    )
    ctx = RuleContext(compiled, state, CommandContext(STAFF, 0, quiet=True))
    partisans.top_up(ctx)
    return ctx.state


def dice_due(compiled: CompiledScenario, state: State) -> list[Command]:
    """The Command Phase's rolls that have still to be made."""
    chance = compiled.scenario.settings.arrivals == "chance"
    flying = compiled.flying(state.turn)
    rolls = (
        ("stukas", c.RollStukas(), flying and air.absent(state)),
        ("support", c.RollSupport(), chance and flying and air.on_call(state)),
        ("convoy", c.RollConvoy(), chance and sea.at_sea(state)),
        ("partisans", c.RollPartisans(), partisans.may_roll(state)),
    )
    return [roll for name, roll, wanted in rolls if wanted and name not in state.tries]


def landings_due(state: State) -> list[str]:
    return [
        *(s.id for s in state.stands.values() if s.plan and s.plan.turn <= state.turn),
        *(name for name, lift in sorted(state.airlifts.items()) if lift.turn <= state.turn),
    ]


@RULES.rule(c.Next, *UNFINISHED)
def next_step(ctx: RuleContext, _: Command) -> None:
    state = ctx.state
    if state.step == "setup":
        works.dig_bofors_pits(ctx)
        _begin_turn(ctx)
    elif state.step == "command":
        for roll in dice_due(ctx.compiled, state):
            RULES.carry_out(ctx, roll)
        state.step = "table"
        fixed = " Air missions are fixed." * ctx.compiled.flying(state.turn)
        ctx.say(f"Play goes to the table.{fixed}", "C2")
    elif due := landings_due(state):
        raise IllegalError(f"{listing(due, most=8)} must come in before the turn ends.", "C3")
    elif state.turn >= state.last_turn:
        end(ctx, c.End())  # with the turn left as it is, in case the referee plays on
    else:
        _end_turn(ctx)
        state.turn += 1
        _begin_turn(ctx)


@RULES.rule(c.Wait, *IN_PLAY)
def wait(ctx: RuleContext, command: c.Wait) -> None:
    """It stops early for whatever would be missed."""
    state, goal = ctx.state, ctx.compiled.turns[command.until]
    if goal <= state.turn:
        raise IllegalError(f"It is already {ctx.clock.when(state.turn)}.", "C2")
    while True:
        next_step(ctx, c.Next())
        if state.step == "finished" or state.turn == goal:
            return
        if state.step == "command" and (landings_due(state) or state.ships()):
            ctx.say("The clock stops here.", "C2", to=(STAFF,))
            return


def _begin_turn(ctx: RuleContext) -> None:
    state, clock = ctx.state, ctx.clock
    first, light = state.step == "setup", clock.light(state.turn)
    state.step, state.tries, ctx.turn = "command", {}, state.turn
    ctx.say(f"{clock.when(state.turn)}, turn {state.turn}: {light}.", "C2")
    if not first and light != clock.light(state.turn - 1):
        ctx.say(_LIGHT[light], "C2", "headline")
        if light == "dawn":
            paths.judge_night(ctx)
    air.begin_turn(ctx)
    sea.begin_turn(ctx)
    partisans.top_up(ctx)
    if due := landings_due(state):
        ctx.tell(AXIS, f"Due this turn: {listing(due)}.", "C3")


def _end_turn(ctx: RuleContext) -> None:
    state = ctx.state
    if ctx.clock.light(state.turn) == "night":
        paths.count_turn(ctx)
    works.end_turn(ctx)
    caches.end_turn(ctx)
    freed = []
    for stand in state.stands.values():
        if stand.aim or stand.at != stand.start or stand.via or stand.rolled:
            ctx.alter(stand, start=stand.at, aim=None, via=(), rolled="")
        if stand.marks:
            ctx.mark(stand, clear=FLEETING)
        # The turn spent getting out of a wreck comes before its pin starts to lift.
        if "trapped" in stand.marks:
            ctx.mark(stand, clear=["trapped"])
        elif stand.pin and not ctx.compiled.benighted(stand, state.turn):
            ctx.alter(stand, pin=stand.pin - 1)
            freed += [stand.id] * (stand.pin == 1)
    if freed:
        ctx.say(f"No longer pinned: {listing(freed)}.", "C4")
    stands.recover_arms(ctx)


@RULES.rule(c.End, *UNFINISHED)
def end(ctx: RuleContext, _: Command) -> None:
    ctx.state.step = "finished"
    ctx.headline("The game is over. The referee records the outcome.", "C10")


def verdict(compiled: CompiledScenario, state: State) -> str:
    if state.winner is None:
        return "The game is over"
    side = state.winner
    return "A draw" if side == "draw" else f"{compiled.sides.of(side).adjective} victory"


@RULES.rule(c.Outcome, "finished")
def outcome(ctx: RuleContext, command: c.Outcome) -> None:
    ctx.state.winner, ctx.state.verdict = command.winner, command.remarks
    ctx.headline(f"{verdict(ctx.compiled, ctx.state)}. {command.remarks}".strip(), "C10")
