"""C3's convoys and C6's destroyers."""

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.text import count, listing
from tunisgui.engine.value import Command
from tunisgui.scenario.sides import ALLIES, AXIS
from tunisgui.systems.crete.language import commands as c
from tunisgui.systems.crete.model.state import HEAVY, Raid, Stand, State
from tunisgui.systems.crete.rules.context import IN_PLAY, RULES, UNFINISHED, RuleContext

_FROM, _MIDNIGHT = 20, 24


def aboard(state: State, convoy: str) -> list[Stand]:
    return [s for s in state.stands.values() if s.convoy == convoy and s.in_reserve]


def at_sea(state: State) -> list[str]:
    convoys = dict.fromkeys(s.convoy for s in state.stands.values() if s.convoy and s.in_reserve)
    return [name for name in convoys if name not in state.offshore]


def missions_left(state: State) -> int:
    return state.ships() - state.tries.get("bombard", 0)


def begin_turn(ctx: RuleContext) -> None:
    raid, turn = ctx.state.raid, ctx.state.turn
    if raid and turn == raid.first:
        ctx.headline(f"Off the coast: {count(raid.ships, 'destroyer')}.", "C6")
    elif raid and turn > raid.last:
        ctx.state.raid = None
        ctx.say("The destroyers have gone.", "C6")


@RULES.rule(c.Convoy, *IN_PLAY)
def convoy(ctx: RuleContext, command: c.Convoy) -> None:
    if command.convoy not in at_sea(ctx.state):
        raise IllegalError(f"{command.convoy} is no longer at sea.", "C3")
    ctx.state.offshore += (command.convoy,)
    names = listing(stand.id for stand in aboard(ctx.state, command.convoy))
    ctx.tell(AXIS, f"{command.convoy} is off the coast, with {names}.", "C3", "headline")


@RULES.rule(c.RollConvoy, *IN_PLAY)
def roll_convoy(ctx: RuleContext, _: Command) -> None:
    ctx.once("convoy", "The convoys have had their roll this turn.", "C3")
    if not (convoys := at_sea(ctx.state)):
        raise IllegalError("No convoy is at sea.", "C3")
    die, need = ctx.die("convoy"), ctx.charts.convoy_chance
    result = "it arrives" if die <= need else "not yet"
    ctx.tell(AXIS, f"{convoys[0]} rolls {die} against {need}: {result}.", "C3")
    if die <= need:
        convoy(ctx, c.Convoy(convoys[0]))


@RULES.rule(c.Unload, "table")
def unload(ctx: RuleContext, command: c.Unload) -> None:
    ctx.check_side(AXIS, "A convoy")
    state, at = ctx.state, c.point(command)
    stands = [state.stands[name] for name in dict.fromkeys(command.stands)]
    shore = ctx.ground.find(at, ("port",)) or ctx.ground.find(at, ("beach",))
    for stand in stands:
        if not stand.in_reserve or stand.convoy not in state.offshore:
            raise IllegalError(f"{stand.id} is not in a convoy that has arrived.", "C3")
        if shore is None:
            shores = listing(map(str, ctx.ground.all("port", "beach")), "or")
            raise IllegalError(f"A convoy lands only at {shores or 'a port or beach'}.", "C3")
        if stand.type in HEAVY and shore.name not in state.german_ports:
            raise IllegalError(
                f"{stand.id} is a gun or a vehicle, and needs a port in German hands.", "C3"
            )
    points = ctx.compiled.line_up(len(stands), at, within=shore)
    for stand, point in zip(stands, points, strict=True):
        ctx.alter(stand, at=point, start=point)
    ctx.headline(f"Landing from the sea at {shore}: {listing(s.id for s in stands)}.", "C3")


@RULES.rule(c.Hold, *UNFINISHED)
def hold(ctx: RuleContext, command: c.Hold) -> None:
    others = tuple(port for port in ctx.state.german_ports if port != command.port)
    ctx.state.german_ports = others + (command.port,) * (command.side == AXIS)
    ctx.headline(
        f"{command.port} is in {ctx.compiled.sides.of(command.side).adjective} hands.", "C3"
    )


@RULES.rule(c.Destroyers, *IN_PLAY)
def destroyers(ctx: RuleContext, _: Command) -> None:
    state, clock = ctx.state, ctx.clock
    if state.raid:
        raise IllegalError("Destroyers have already been sent for this night.", "C6")
    if state.turn > clock.at_hour(state.turn, _FROM):
        raise IllegalError("It is too late for tonight: send for destroyers by 20:00.", "C6")
    # Keyed by the night, so that asking a turn later brings the same ships.
    ctx.turn = f"night {clock.day(state.turn)}"
    die, hours = ctx.die("ships"), ctx.die("hour", sides=4)
    first = clock.at_hour(state.turn, _FROM + hours)
    last = max(first, clock.at_hour(state.turn, _MIDNIGHT) - 1)
    state.raid = raid = Raid(1 if die <= 5 else 2, first, last)
    ctx.tell(
        ALLIES,
        f"The D10 shows {die} and the D4 {hours}: {count(raid.ships, 'destroyer')} at "
        f"{clock.time(first)}, for {count(last - first + 1, 'turn')}.",
        "C6",
    )


@RULES.rule(c.Bombard, "table")
def bombard(ctx: RuleContext, command: c.Bombard) -> None:
    ctx.check_side(ALLIES, "A bombardment")
    if not ctx.state.ships():
        raise IllegalError("No destroyer is off the coast.", "C6")
    targets = [name for name, each in ctx.ground.structures.items() if each.naval_target]
    if command.target not in targets:
        raise IllegalError(
            f"Destroyers fire only at {listing(targets, 'or') or 'naval targets'}.", "C6"
        )
    if not missions_left(ctx.state):
        raise IllegalError("Each ship has fired its one mission this turn.", "C6")
    ctx.say(
        f"Destroyer {ctx.attempt('bombard')} shells {command.target}. Resolve it on the table as "
        "unspotted map fire, and record any damage.",
        "C6",
    )
