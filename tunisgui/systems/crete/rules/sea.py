"""C3's convoys and C6's destroyers."""

from tunisgui.core.errors import IllegalError
from tunisgui.core.sides import ALLIES, AXIS
from tunisgui.core.text import count, listing
from tunisgui.systems.crete import commands as c
from tunisgui.systems.crete.rules.play import IN_PLAY, RULES, UNFINISHED, Play
from tunisgui.systems.crete.state import HEAVY, Raid, Stand, State

_FROM, _MIDNIGHT = 20, 24


def aboard(state: State, convoy: str) -> list[Stand]:
    return [s for s in state.stands.values() if s.convoy == convoy and s.in_reserve]


def at_sea(state: State) -> list[str]:
    convoys = dict.fromkeys(s.convoy for s in state.stands.values() if s.convoy and s.in_reserve)
    return [name for name in convoys if name not in state.offshore]


def missions_left(state: State) -> int:
    return state.ships() - state.tries.get("bombard", 0)


def begin_turn(play: Play) -> None:
    raid, turn = play.state.raid, play.state.turn
    if raid and turn == raid.first:
        play.headline(f"Off the coast: {count(raid.ships, 'destroyer')}.", "C6")
    elif raid and turn > raid.last:
        play.state.raid = None
        play.say("The destroyers have gone.", "C6")


@RULES.rule(c.Convoy, *IN_PLAY)
def convoy(play: Play, command: c.Convoy) -> None:
    if command.convoy not in at_sea(play.state):
        raise IllegalError(f"{command.convoy} is no longer at sea.", "C3")
    play.state.offshore += (command.convoy,)
    names = listing(stand.id for stand in aboard(play.state, command.convoy))
    play.tell(AXIS, f"{command.convoy} is off the coast, with {names}.", "C3", "headline")


@RULES.rule(c.RollConvoy, *IN_PLAY)
def roll_convoy(play: Play, _: object) -> None:
    play.once("convoy", "The convoys have had their roll this turn.", "C3")
    if not (convoys := at_sea(play.state)):
        raise IllegalError("No convoy is at sea.", "C3")
    die, need = play.die("convoy"), play.charts.convoy_chance
    result = "it arrives" if die <= need else "not yet"
    play.tell(AXIS, f"{convoys[0]} rolls {die} against {need}: {result}.", "C3")
    if die <= need:
        convoy(play, c.Convoy(convoys[0]))


@RULES.rule(c.Unload, "table")
def unload(play: Play, command: c.Unload) -> None:
    play.check_side(AXIS, "A convoy")
    state, at = play.state, c.point(command)
    stands = [state.stands[name] for name in dict.fromkeys(command.stands)]
    shore = play.ground.find(at, ("port",)) or play.ground.find(at, ("beach",))
    for stand in stands:
        if not stand.in_reserve or stand.convoy not in state.offshore:
            raise IllegalError(f"{stand.id} is not in a convoy that has arrived.", "C3")
        if shore is None:
            shores = listing(map(str, play.ground.all("port", "beach")), "or")
            raise IllegalError(f"A convoy lands only at {shores or 'a port or beach'}.", "C3")
        if stand.type in HEAVY and shore.name not in state.german_ports:
            raise IllegalError(
                f"{stand.id} is a gun or a vehicle, and needs a port in German hands.", "C3"
            )
    points = play.theatre.line_up(len(stands), at, within=shore)
    for stand, point in zip(stands, points, strict=True):
        play.alter(stand, at=point, start=point)
    play.headline(f"Landing from the sea at {shore}: {listing(s.id for s in stands)}.", "C3")


@RULES.rule(c.Hold, *UNFINISHED)
def hold(play: Play, command: c.Hold) -> None:
    others = tuple(port for port in play.state.german_ports if port != command.port)
    play.state.german_ports = others + (command.port,) * (command.side == AXIS)
    play.headline(
        f"{command.port} is in {play.theatre.sides.of(command.side).adjective} hands.", "C3"
    )


@RULES.rule(c.Destroyers, *IN_PLAY)
def destroyers(play: Play, _: object) -> None:
    state, clock = play.state, play.clock
    if state.raid:
        raise IllegalError("Destroyers have already been sent for this night.", "C6")
    if state.turn > clock.at_hour(state.turn, _FROM):
        raise IllegalError("It is too late for tonight: send for destroyers by 20:00.", "C6")
    # Keyed by the night, so that asking a turn later brings the same ships.
    play.turn = f"night {clock.day(state.turn)}"
    die, hours = play.die("ships"), play.die("hour", sides=4)
    first = clock.at_hour(state.turn, _FROM + hours)
    last = max(first, clock.at_hour(state.turn, _MIDNIGHT) - 1)
    state.raid = raid = Raid(1 if die <= 5 else 2, first, last)
    play.tell(
        ALLIES,
        f"The D10 shows {die} and the D4 {hours}: {count(raid.ships, 'destroyer')} at "
        f"{clock.time(first)}, for {count(last - first + 1, 'turn')}.",
        "C6",
    )


@RULES.rule(c.Bombard, "table")
def bombard(play: Play, command: c.Bombard) -> None:
    play.check_side(ALLIES, "A bombardment")
    if not play.state.ships():
        raise IllegalError("No destroyer is off the coast.", "C6")
    targets = [name for name, each in play.ground.structures.items() if each.naval_target]
    if command.target not in targets:
        raise IllegalError(
            f"Destroyers fire only at {listing(targets, 'or') or 'naval targets'}.", "C6"
        )
    if not missions_left(play.state):
        raise IllegalError("Each ship has fired its one mission this turn.", "C6")
    play.say(
        f"Destroyer {play.attempt('bombard')} shells {command.target}. Resolve it on the table as "
        "unspotted map fire, and record any damage.",
        "C6",
    )
