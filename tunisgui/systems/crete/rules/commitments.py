"""C3: what the Germans fix a day ahead, and what their stores are spent on."""

import math

from tunisgui.core.errors import IllegalError
from tunisgui.core.sides import AXIS
from tunisgui.core.text import count, listing
from tunisgui.systems.crete import commands as c
from tunisgui.systems.crete.clock import HOUR
from tunisgui.systems.crete.rules.play import IN_PLAY, RULES, UNFINISHED, Play
from tunisgui.systems.crete.state import Airlift, State
from tunisgui.systems.crete.theatre import Theatre


def earliest(theatre: Theatre, state: State) -> int:
    """The set-up stands for the days of planning before the invasion."""
    return 1 if state.step == "setup" else state.turn + theatre.tables.commitment_hours * HOUR


def open_turns(theatre: Theatre, state: State) -> list[int]:
    return [t for t in range(earliest(theatre, state), state.last_turn + 1) if theatre.flying(t)]


def _turn_ahead(play: Play, when: str) -> int:
    play.check_side(AXIS, "An airlift")
    turn, first = play.theatre.turns[when], earliest(play.theatre, play.state)
    if turn < first:
        raise IllegalError(
            f"A commitment is made {play.tables.commitment_hours} hours ahead, so the earliest is "
            f"{play.clock.when(first)}.",
            "C3",
        )
    if turn > play.state.last_turn:
        raise IllegalError(f"The last turn is {play.clock.when(play.state.last_turn)}.", "C10")
    return turn


@RULES.rule(c.Commit, *UNFINISHED)
def commit(play: Play, command: c.Commit) -> None:
    turn, at = _turn_ahead(play, command.when), c.point(command)
    stands = [play.state.stands[name] for name in dict.fromkeys(command.stands)]
    plans = play.theatre.plans(stands, command.method, turn, at, command.heading or "east")
    for stand, plan in zip(stands, plans, strict=True):
        if stand.plan:
            _check_open(play, stand.id, stand.plan.turn)
        play.alter(stand, plan=plan)
    play.tell(
        AXIS,
        f"Committed: {listing(s.id for s in stands)} by {command.method} at "
        f"{play.ground.where(at)}, {command.when}.",
        "C3",
    )


@RULES.rule(c.Resupply, *UNFINISHED)
def resupply(play: Play, command: c.Resupply) -> None:
    turn, at, name = _turn_ahead(play, command.when), c.point(command), play.new_id("R")
    play.theatre.check_flight(turn, at, command.method == "transport")
    play.state.airlifts[name] = Airlift(command.tons, turn, at, command.method != "transport")
    play.tell(
        AXIS,
        f"Committed: {name}, {count(command.tons, 'ton')} by {command.method} at "
        f"{play.ground.where(at)}, {command.when}.",
        "C3",
    )


def _check_open(play: Play, name: str, turn: int) -> None:
    if turn < earliest(play.theatre, play.state):
        raise IllegalError(
            f"{name} is due within {play.tables.commitment_hours} hours, so it is fixed.", "C3"
        )


def turn_of(state: State, name: str) -> int:
    """When a committed stand or an airlift is due."""
    if commitment := state.airlifts.get(name) or state.stands[name].plan:
        return commitment.turn
    raise IllegalError(f"{name} is not committed.", "C3")


def withdraw(play: Play, name: str) -> None:
    if not play.state.airlifts.pop(name, None):
        play.alter(play.state.stands[name], plan=None)


@RULES.rule(c.Cancel, *UNFINISHED)
def cancel(play: Play, command: c.Cancel) -> None:
    play.check_side(AXIS, "An airlift")
    for name in dict.fromkeys(command.commitments):
        _check_open(play, name, turn_of(play.state, name))
        withdraw(play, name)
    play.tell(AXIS, f"No longer committed: {listing(command.commitments)}.", "C3")


@RULES.rule(c.Deliver, "table")
def deliver(play: Play, command: c.Deliver) -> None:
    state, lift = play.state, play.state.airlifts[command.airlift]
    if lift.turn > state.turn:
        raise IllegalError(
            f"{command.airlift} is not due until {play.clock.when(lift.turn)}.", "C3"
        )
    del state.airlifts[command.airlift]
    field = None if lift.dropped else play.ground.find(lift.at, ("airfield",))
    if field and play.theatre.destroyed(state, field.name):
        play.headline(f"Transports with stores turn back: {field} is destroyed.", "C3")
        return
    state.stores += lift.tons
    how = "dropped" if lift.dropped else "landed"
    play.headline(f"German stores are {how} at {play.ground.where(lift.at)}.", "C3")
    play.tell(AXIS, f"{count(lift.tons, 'ton')} more makes {state.stores}.", "C3")


@RULES.rule(c.Mine, *IN_PLAY)
def mine(play: Play, command: c.Mine) -> None:
    play.check_side(AXIS, "Laying mines")
    state, stand, at = play.state, play.stand(command.engineer), c.point(command)
    if (stand.side, stand.type) != (AXIS, "engineer"):
        raise IllegalError(f"Only German engineers lay mines, and {stand.id} is not one.", "C3")
    play.ground.check_land(at)
    if any(math.dist(at, other) < 1 for other in state.mines):
        raise IllegalError("A minefield is 1 cm square, and there is one there already.", "C3")
    if not state.spare_mines:
        each = play.tables.minefields_per_ton
        if not state.stores:
            raise IllegalError(
                f"There are no stores. An airlifted ton makes {each} minefields.", "C3"
            )
        state.stores, state.spare_mines = state.stores - 1, each
    state.spare_mines -= 1
    state.mines += (at,)
    play.tell(
        AXIS,
        f"{stand.id} lays a minefield at {play.ground.where(at)}. Left: mines for "
        f"{state.spare_mines} more, and {count(state.stores, 'ton')}.",
        "C3",
    )
