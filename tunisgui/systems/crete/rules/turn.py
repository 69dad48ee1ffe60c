"""C2 and C10: the clock, and the end of the game."""

from tunisgui.core.errors import IllegalError
from tunisgui.core.report import STAFF, Act
from tunisgui.core.sides import AXIS
from tunisgui.core.text import listing
from tunisgui.systems.crete import commands as c
from tunisgui.systems.crete.rules import air, partisans, paths, sea, stands
from tunisgui.systems.crete.rules.play import IN_PLAY, RULES, UNFINISHED, Play
from tunisgui.systems.crete.state import FLEETING, Aircraft, State
from tunisgui.systems.crete.theatre import Theatre, type_name

_LIGHT = {
    "dawn": "Dawn: two turns of twilight.",
    "day": "Full daylight.",
    "dusk": "Dusk: two turns of twilight.",
    "night": "Night falls. Only New Zealanders keep their quality and morale, and shake off pins.",
}


def opening(theatre: Theatre) -> State:
    scenario = theatre.scenario
    aircraft = {
        p.id: Aircraft(
            p.id, p.name or type_name(p.type), p.type, "on-call" if p.on_call else "ready"
        )
        for p in scenario.aircraft
    }
    state = State(
        scenario.settings.last_turn,
        stands=dict(theatre.stands),
        aircraft=aircraft,
        road_turns=theatre.clock.night_so_far(1),
    )
    play = Play(theatre, state, Act(STAFF, 0, quiet=True), ())
    partisans.top_up(play)
    return play.state


def dice_due(theatre: Theatre, state: State) -> list[object]:
    """The Command Phase's rolls that have still to be made."""
    chance = theatre.scenario.settings.arrivals == "chance"
    flying = theatre.flying(state.turn)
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
def next_step(play: Play, _: object) -> None:
    state = play.state
    if state.step == "setup":
        _begin_turn(play)
    elif state.step == "command":
        for roll in dice_due(play.theatre, state):
            RULES.carry_out(play, roll, state.step)
        state.step = "table"
        fixed = " Air missions are fixed." * play.theatre.flying(state.turn)
        play.say(f"Play goes to the table.{fixed}", "C2")
    elif due := landings_due(state):
        raise IllegalError(f"{listing(due, most=8)} must come in before the turn ends.", "C3")
    elif state.turn >= state.last_turn:
        end(play, None)  # with the turn left as it is, in case the referee plays on
    else:
        _end_turn(play)
        state.turn += 1
        _begin_turn(play)


@RULES.rule(c.Wait, *IN_PLAY)
def wait(play: Play, command: c.Wait) -> None:
    """It stops early for whatever would be missed."""
    state, goal = play.state, play.theatre.turns[command.until]
    if goal <= state.turn:
        raise IllegalError(f"It is already {play.clock.when(state.turn)}.", "C2")
    while True:
        next_step(play, command)
        if state.step == "finished" or state.turn == goal:
            return
        if state.step == "command" and (landings_due(state) or state.ships()):
            play.say("The clock stops here.", "C2", to=(STAFF,))
            return


def _begin_turn(play: Play) -> None:
    state, clock = play.state, play.clock
    first, light = state.step == "setup", clock.light(state.turn)
    state.step, state.tries, play.turn = "command", {}, state.turn
    play.say(f"{clock.when(state.turn)}, turn {state.turn}: {light}.", "C2")
    if not first and light != clock.light(state.turn - 1):
        play.say(_LIGHT[light], "C2", "headline")
        if light == "dawn":
            paths.judge_night(play)
    air.begin_turn(play)
    sea.begin_turn(play)
    partisans.top_up(play)
    if due := landings_due(state):
        play.tell(AXIS, f"Due this turn: {listing(due)}.", "C3")


def _end_turn(play: Play) -> None:
    state = play.state
    state.road_turns += state.road_open and play.clock.light(state.turn) == "night"
    freed = []
    for stand in state.stands.values():
        if stand.aim or stand.at != stand.start:
            play.alter(stand, start=stand.at, aim=None)
        if stand.marks:
            play.mark(stand, clear=FLEETING)
        # The turn spent getting out of a wreck comes before its pin starts to lift.
        if "trapped" in stand.marks:
            play.mark(stand, clear=["trapped"])
        elif stand.pin and not play.theatre.benighted(stand, state.turn):
            play.alter(stand, pin=stand.pin - 1)
            freed += [stand.id] * (stand.pin == 1)
    if freed:
        play.say(f"No longer pinned: {listing(freed)}.", "C4")
    stands.recover_arms(play)


@RULES.rule(c.End, *UNFINISHED)
def end(play: Play, _: object) -> None:
    play.state.step = "finished"
    play.headline("The game is over. The referee records the outcome.", "C10")


def verdict(theatre: Theatre, state: State) -> str:
    if state.winner is None:
        return "The game is over"
    side = state.winner
    return "A draw" if side == "draw" else f"{theatre.sides.of(side).adjective} victory"


@RULES.rule(c.Outcome, "finished")
def outcome(play: Play, command: c.Outcome) -> None:
    play.state.winner, play.state.verdict = command.winner, command.remarks
    play.headline(f"{verdict(play.theatre, play.state)}. {command.remarks}".strip(), "C10")
