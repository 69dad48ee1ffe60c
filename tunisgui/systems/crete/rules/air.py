"""C5: missions, loiter and spotting; and C3's notice of general support."""

import math

from tunisgui.core import geometry
from tunisgui.core.errors import IllegalError
from tunisgui.core.sides import ALLIES, AXIS
from tunisgui.systems.crete import commands as c
from tunisgui.systems.crete.clock import HOUR
from tunisgui.systems.crete.interdiction import interdicted
from tunisgui.systems.crete.rules.play import IN_PLAY, RULES, Play
from tunisgui.systems.crete.state import HQS, MISSIONS, Aircraft, Readiness, Stand, State
from tunisgui.systems.crete.theatre import Theatre


def absent(state: State) -> list[Aircraft]:
    return [p for p in state.aircraft.values() if (p.type, p.status) == ("stuka", "away")]


def on_call(state: State) -> list[Aircraft]:
    return [p for p in state.aircraft.values() if p.status == "on-call" and not p.arrives]


def leaves(theatre: Theatre, plane: Aircraft) -> int:
    """The turn in which a loitering Stuka is gone."""
    return plane.since + theatre.tables.loiter_hours * HOUR


def take_off_map(play: Play, plane: Aircraft, status: Readiness) -> None:
    play.alter_aircraft(plane, status=status, mission=None, at=None, road=(), arrives=None)


def begin_turn(play: Play) -> None:
    for plane in play.state.aircraft.values():
        if plane.mission == "general":
            take_off_map(play, plane, "ready")
        elif plane.mission == "direct" and (
            play.state.turn >= leaves(play.theatre, plane)
            or not play.theatre.flying(play.state.turn)
        ):
            take_off_map(play, plane, "away")
            play.say(f"{plane.id} can loiter no longer, and leaves play.", "C5")
        elif plane.arrives and plane.arrives <= play.state.turn:
            take_off_map(play, plane, "ready")
            play.tell(AXIS, f"{plane.id} {plane.name} arrives, ready for a mission.", "C3")


def _check_light(play: Play) -> None:
    if not play.theatre.flying(play.state.turn):
        raise IllegalError("Nothing flies at night.", "C5")


def _free(play: Play, name: str) -> Aircraft:
    if play.by == ALLIES:
        raise IllegalError("Only the Germans fly.", "C5")
    plane = play.state.aircraft[name]
    if plane.status != "ready":
        why = "is out of play" if plane.status == "away" else "has not arrived"
        raise IllegalError(f"{name} {why}.", "C5")
    if plane.mission == "direct" and plane.since < play.state.turn:
        until = play.clock.time(leaves(play.theatre, plane))
        raise IllegalError(f"{name} loiters in direct support until {until}.", "C5")
    return plane


@RULES.rule(c.Fly, "command")
def fly(play: Play, command: c.Fly) -> None:
    plane, at, mission = _free(play, command.aircraft), c.point(command), command.mission
    _check_light(play)
    if mission == "interdiction" and plane.type == "spotter":
        raise IllegalError("Only fighters, fighter-bombers and Stukas interdict.", "C5")
    if mission == "direct" and plane.type != "stuka":
        raise IllegalError("Only Stukas fly direct support.", "C5")
    road: geometry.Path = ()
    text = f"{plane.id} flies {MISSIONS[mission]} at {play.ground.where(at)}"
    if command.along_road:
        if (way := play.ground.way_near(at)) is None:
            raise IllegalError(f"{play.ground.where(at)} is not on a road or track.", "C5")
        long, whole = play.tables.interdiction_road, geometry.length(way.points)
        start = max(0, min(whole - long, geometry.nearest(at, way.points)[1] - long / 2))
        # The zone reaches a little beyond this line, at its ends as at its sides.
        trim = min(play.ground.reach, long / 2, whole / 2)
        road = geometry.stretch(way.points, start + trim, min(whole, start + long) - trim)
        text += f", along {min(long, whole):.0f} cm of {way.kind}"
    elif mission == "interdiction":
        text += f", for {play.tables.interdiction_radius:g} cm around"
    elif mission == "direct":
        text += f", until {play.clock.time(play.state.turn + play.tables.loiter_hours * HOUR)}"
    play.alter_aircraft(plane, mission=mission, at=at, road=road, since=play.state.turn)
    play.say(f"{text}.", "C5")
    for stand, allowed in interdicted(play.theatre, play.state):
        if plane.id in allowed.zones:
            play.say(f"{stand.id} may move {allowed}.", "C5")


@RULES.rule(c.Recall, "command")
def recall(play: Play, command: c.Recall) -> None:
    plane = _free(play, command.aircraft)
    if not plane.mission:
        raise IllegalError(f"{plane.id} has no mission.", "C5")
    take_off_map(play, plane, "ready")
    play.say(f"{plane.id} is taken off {MISSIONS[plane.mission]}.", "C5")


@RULES.rule(c.Dismiss, *IN_PLAY)
def dismiss(play: Play, command: c.Dismiss) -> None:
    plane = play.state.aircraft[command.aircraft]
    if plane.mission == "interdiction":
        raise IllegalError(f"{plane.id} is interdicting, and is safe from ground fire.", "C5")
    if not plane.mission:
        raise IllegalError(f"{plane.id} is not over the table.", "C5")
    take_off_map(play, plane, "away" if plane.type == "stuka" else "on-call")
    play.say(f"{plane.id} leaves play.", "C5")


@RULES.rule(c.Call, "table")
def call(play: Play, command: c.Call) -> None:
    play.check_side(AXIS, "Calling a Stuka")
    state = play.state
    stuka, target = state.aircraft[command.stuka], state.stands[command.target]
    if stuka.mission != "direct":
        raise IllegalError(f"{stuka.id} is not loitering in direct support.", "C5")
    if target.side != ALLIES or not target.at:
        raise IllegalError(f"{target.id} is not an enemy stand on the table.", "C5")
    if spotter := state.aircraft.get(command.caller):
        _check_sight(play, spotter, target)
    elif (hq := play.stand(command.caller)).type not in HQS or hq.side != AXIS:
        raise IllegalError("Only a German command stand or a spotter calls a Stuka.", "C5")
    play.alter_aircraft(stuka, at=target.at)
    play.say(f"{command.caller} calls {stuka.id} on to {target.id}. Attack on the table.", "C5")


def _check_sight(play: Play, spotter: Aircraft, target: Stand) -> None:
    if spotter.type != "spotter" or spotter.at is None:
        raise IllegalError(f"{spotter.id} is not a spotter over the table.", "C5")
    if "spotted" in target.marks:
        return
    if math.dist(spotter.at, target.spot) > (sight := play.charts.air_sight):
        raise IllegalError(f"{target.id} is more than {sight:g} cm from {spotter.id}.", "C5")
    if target.at == target.start and play.ground.find(target.spot, ("orchard",)):
        raise IllegalError(
            f"{target.id} is still, in an olive grove, and unseen from the air.", "C5"
        )


@RULES.rule(c.RollStukas, "command")
def roll_stukas(play: Play, _: object) -> None:
    _check_light(play)
    play.once("stukas", "The Stukas have had their roll this turn.", "C5")
    if not (stukas := absent(play.state)):
        raise IllegalError("No Stuka is out of play.", "C5")
    for stuka in stukas:
        die, need = play.die("return", stuka.id), play.tables.stuka_returns
        if die <= need:
            take_off_map(play, stuka, "ready")
        result = "it returns" if die <= need else "it stays away"
        play.tell(AXIS, f"{stuka.id} rolls {die} against {need}: {result}.", "C5")


@RULES.rule(c.Notice, *IN_PLAY)
def notice(play: Play, command: c.Notice) -> None:
    plane = play.state.aircraft[command.aircraft]
    if plane not in on_call(play.state):
        raise IllegalError(f"{plane.id} is not waiting on call.", "C3")
    turn = play.state.turn + play.tables.notice_hours * HOUR
    play.alter_aircraft(plane, arrives=turn)
    play.tell(AXIS, f"Notice: {plane.id} {plane.name} arrives at {play.clock.time(turn)}.", "C3")


@RULES.rule(c.RollSupport, *IN_PLAY)
def roll_support(play: Play, _: object) -> None:
    play.once("support", "Air support has had its roll this turn.", "C3")
    if not (planes := on_call(play.state)):
        raise IllegalError("No aircraft is waiting on call.", "C3")
    die, need = play.die("support"), play.charts.support_chance
    result = "it is coming" if die <= need else "none comes"
    play.tell(AXIS, f"General air support rolls {die} against {need}: {result}.", "C3")
    if die <= need:
        notice(play, c.Notice(planes[0].id))
