"""C5: missions, loiter and spotting; and C3's notice of general support."""

import math

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.value import Command
from tunisgui.geometry import plane as geometry
from tunisgui.scenario.sides import ALLIES, AXIS
from tunisgui.systems.crete.language import commands as c
from tunisgui.systems.crete.model.calendar import HOUR
from tunisgui.systems.crete.model.compiled import CompiledScenario
from tunisgui.systems.crete.model.state import HQS, MISSIONS, Aircraft, Readiness, Stand, State
from tunisgui.systems.crete.rules.context import IN_PLAY, RULES, RuleContext
from tunisgui.systems.crete.rules.interdiction import interdicted


def absent(state: State) -> list[Aircraft]:
    return [p for p in state.aircraft.values() if (p.type, p.status) == ("stuka", "away")]


def on_call(state: State) -> list[Aircraft]:
    return [p for p in state.aircraft.values() if p.status == "on-call" and not p.arrives]


def leaves(compiled: CompiledScenario, plane: Aircraft) -> int:
    """The turn in which a loitering Stuka is gone."""
    return plane.since + compiled.tables.loiter_hours * HOUR


def take_off_map(ctx: RuleContext, plane: Aircraft, status: Readiness) -> None:
    ctx.alter_aircraft(plane, status=status, mission=None, at=None, road=(), arrives=None)


def begin_turn(ctx: RuleContext) -> None:
    for plane in ctx.state.aircraft.values():
        if plane.mission == "general":
            take_off_map(ctx, plane, "ready")
        elif plane.mission == "direct" and (
            ctx.state.turn >= leaves(ctx.compiled, plane) or not ctx.compiled.flying(ctx.state.turn)
        ):
            take_off_map(ctx, plane, "away")
            ctx.say(f"{plane.id} can loiter no longer, and leaves play.", "C5")
        elif plane.arrives and plane.arrives <= ctx.state.turn:
            take_off_map(ctx, plane, "ready")
            ctx.tell(AXIS, f"{plane.id} {plane.name} arrives, ready for a mission.", "C3")


def _check_light(ctx: RuleContext) -> None:
    if not ctx.compiled.flying(ctx.state.turn):
        raise IllegalError("Nothing flies at night.", "C5")


def _free(ctx: RuleContext, name: str) -> Aircraft:
    if ctx.by == ALLIES:
        raise IllegalError("Only the Germans fly.", "C5")
    plane = ctx.state.aircraft[name]
    if plane.status != "ready":
        why = "is out of play" if plane.status == "away" else "has not arrived"
        raise IllegalError(f"{name} {why}.", "C5")
    if plane.mission == "direct" and plane.since < ctx.state.turn:
        until = ctx.clock.time(leaves(ctx.compiled, plane))
        raise IllegalError(f"{name} loiters in direct support until {until}.", "C5")
    return plane


@RULES.rule(c.Fly, "command")
def fly(ctx: RuleContext, command: c.Fly) -> None:
    plane, at, mission = _free(ctx, command.aircraft), c.point(command), command.mission
    _check_light(ctx)
    if mission == "interdiction" and plane.type == "spotter":
        raise IllegalError("Only fighters, fighter-bombers and Stukas interdict.", "C5")
    if mission == "direct" and plane.type != "stuka":
        raise IllegalError("Only Stukas fly direct support.", "C5")
    road: geometry.Path = ()
    text = f"{plane.id} flies {MISSIONS[mission]} at {ctx.ground.where(at)}"
    if command.along_road:
        if (way := ctx.ground.way_near(at)) is None:
            raise IllegalError(f"{ctx.ground.where(at)} is not on a road or track.", "C5")
        long, whole = ctx.tables.interdiction_road, geometry.length(way.points)
        start = max(0, min(whole - long, geometry.nearest(at, way.points)[1] - long / 2))
        # The zone reaches a little beyond this line, at its ends as at its sides.
        trim = min(ctx.ground.reach, long / 2, whole / 2)
        road = geometry.stretch(way.points, start + trim, min(whole, start + long) - trim)
        text += f", along {min(long, whole):.0f} cm of {way.kind}"
    elif mission == "interdiction":
        text += f", for {ctx.tables.interdiction_radius:g} cm around"
    elif mission == "direct":
        text += f", until {ctx.clock.time(ctx.state.turn + ctx.tables.loiter_hours * HOUR)}"
    ctx.alter_aircraft(plane, mission=mission, at=at, road=road, since=ctx.state.turn)
    ctx.say(f"{text}.", "C5")
    for stand, allowed in interdicted(ctx.compiled, ctx.state):
        if plane.id in allowed.zones:
            ctx.say(f"{stand.id} may move {allowed}.", "C5")


@RULES.rule(c.Recall, "command")
def recall(ctx: RuleContext, command: c.Recall) -> None:
    plane = _free(ctx, command.aircraft)
    if not plane.mission:
        raise IllegalError(f"{plane.id} has no mission.", "C5")
    take_off_map(ctx, plane, "ready")
    ctx.say(f"{plane.id} is taken off {MISSIONS[plane.mission]}.", "C5")


@RULES.rule(c.Dismiss, *IN_PLAY)
def dismiss(ctx: RuleContext, command: c.Dismiss) -> None:
    plane = ctx.state.aircraft[command.aircraft]
    if plane.mission == "interdiction":
        raise IllegalError(f"{plane.id} is interdicting, and is safe from ground fire.", "C5")
    if not plane.mission:
        raise IllegalError(f"{plane.id} is not over the table.", "C5")
    take_off_map(ctx, plane, "away" if plane.type == "stuka" else "on-call")
    ctx.say(f"{plane.id} leaves play.", "C5")


@RULES.rule(c.Call, "table")
def call(ctx: RuleContext, command: c.Call) -> None:
    ctx.check_side(AXIS, "Calling a Stuka")
    state = ctx.state
    stuka, target = state.aircraft[command.stuka], state.stands[command.target]
    if stuka.mission != "direct":
        raise IllegalError(f"{stuka.id} is not loitering in direct support.", "C5")
    if target.side != ALLIES or not target.at:
        raise IllegalError(f"{target.id} is not an enemy stand on the table.", "C5")
    if spotter := state.aircraft.get(command.caller):
        _check_sight(ctx, spotter, target)
    elif (hq := ctx.stand(command.caller)).type not in HQS or hq.side != AXIS:
        raise IllegalError("Only a German command stand or a spotter calls a Stuka.", "C5")
    ctx.alter_aircraft(stuka, at=target.at)
    ctx.say(f"{command.caller} calls {stuka.id} on to {target.id}. Attack on the table.", "C5")


def _check_sight(ctx: RuleContext, spotter: Aircraft, target: Stand) -> None:
    if spotter.type != "spotter" or spotter.at is None:
        raise IllegalError(f"{spotter.id} is not a spotter over the table.", "C5")
    if "spotted" in target.marks:
        return
    if math.dist(spotter.at, target.spot) > (sight := ctx.charts.air_sight):
        raise IllegalError(f"{target.id} is more than {sight:g} cm from {spotter.id}.", "C5")
    if len(target.route) == 1 and ctx.ground.find(target.spot, ("orchard",)):
        raise IllegalError(
            f"{target.id} is still, in an olive grove, and unseen from the air.", "C5"
        )


@RULES.rule(c.RollStukas, "command")
def roll_stukas(ctx: RuleContext, _: Command) -> None:
    _check_light(ctx)
    ctx.once("stukas", "The Stukas have had their roll this turn.", "C5")
    if not (stukas := absent(ctx.state)):
        raise IllegalError("No Stuka is out of play.", "C5")
    for stuka in stukas:
        die, need = ctx.die("return", stuka.id), ctx.tables.stuka_returns
        if die <= need:
            take_off_map(ctx, stuka, "ready")
        result = "it returns" if die <= need else "it stays away"
        ctx.tell(AXIS, f"{stuka.id} rolls {die} against {need}: {result}.", "C5")


@RULES.rule(c.Notice, *IN_PLAY)
def notice(ctx: RuleContext, command: c.Notice) -> None:
    plane = ctx.state.aircraft[command.aircraft]
    if plane not in on_call(ctx.state):
        raise IllegalError(f"{plane.id} is not waiting on call.", "C3")
    turn = ctx.state.turn + ctx.tables.notice_hours * HOUR
    ctx.alter_aircraft(plane, arrives=turn)
    ctx.tell(AXIS, f"Notice: {plane.id} {plane.name} arrives at {ctx.clock.time(turn)}.", "C3")


@RULES.rule(c.RollSupport, *IN_PLAY)
def roll_support(ctx: RuleContext, _: Command) -> None:
    ctx.once("support", "Air support has had its roll this turn.", "C3")
    if not (planes := on_call(ctx.state)):
        raise IllegalError("No aircraft is waiting on call.", "C3")
    die, need = ctx.die("support"), ctx.charts.support_chance
    result = "it is coming" if die <= need else "none comes"
    ctx.tell(AXIS, f"General air support rolls {die} against {need}: {result}.", "C3")
    if die <= need:
        notice(ctx, c.Notice(planes[0].id))
