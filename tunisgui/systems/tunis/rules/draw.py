"""T6: drawing cigar boxes."""

from tunisgui.core.errors import IllegalError
from tunisgui.core.report import STAFF
from tunisgui.core.sides import ALLIES, AXIS, SIDES, SideId
from tunisgui.core.text import count, listing
from tunisgui.systems.tunis.commands import Draw
from tunisgui.systems.tunis.rules.hall import free_players
from tunisgui.systems.tunis.rules.play import Play
from tunisgui.systems.tunis.state import State, Unit
from tunisgui.systems.tunis.tables import for_day
from tunisgui.systems.tunis.theatre import Theatre


def quota(theatre: Theatre, day: int) -> int:
    """Units a side that the table gives for the day."""
    lost = theatre.lanes_left_out * for_day(theatre.tables.draws_lost_per_lane, day)
    return max(0, for_day(theatre.tables.draws, day) - lost)


def pool(state: State, side: SideId) -> list[str]:
    return [u.id for u in state.units.values() if u.side == side and u.status == "pool"]


def drawn_today(state: State, side: SideId) -> int:
    return sum(u.side == side and u.drawn_on == state.day for u in state.units.values())


def due(theatre: Theatre, state: State) -> dict[SideId, int]:
    """What the random draw would give each side: enough to bring both to the same number."""
    if state.random_draw_made or state.step != "draw":
        return dict.fromkeys(SIDES, 0)
    drawn = {side: drawn_today(state, side) for side in SIDES}
    target = min(quota(theatre, state.day), *(drawn[s] + len(pool(state, s)) for s in SIDES))
    for side in SIDES:
        if (free := free_players(state, side)) is not None:
            target = min(target, drawn[side] + free)
    return {side: max(0, target - drawn[side]) for side in SIDES}


def draw(play: Play, command: Draw) -> None:
    state = play.state
    units = _named(play, command) if command.units else _at_random(play)
    for unit in units:
        play.alter(unit, status="waiting", drawn_on=state.day)
    drawn = {side: drawn_today(state, side) for side in SIDES}
    play.say(
        f"Drawn today: {count(drawn[ALLIES], play.adjective(ALLIES) + ' unit')} and "
        f"{count(drawn[AXIS], play.adjective(AXIS) + ' unit')}.",
        "T6",
        "headline",
    )
    for side in SIDES:
        if names := [f"{unit.id} {unit.name}" for unit in units if unit.side == side]:
            play.tell(side, f"{play.name(side)} draw {listing(names)}.")
    if drawn[ALLIES] != drawn[AXIS]:
        play.say("The sides have drawn unequal numbers today.", "T6", "warning", (STAFF,))
    elif not command.units and drawn[ALLIES] < quota(play.theatre, state.day):
        empty = not all(pool(state, side) for side in SIDES)
        cap = "The smaller pool has run out" if empty else "No more players are free"
        play.say(f"{cap}, which caps the draw.", "T6", to=(STAFF,))


def _named(play: Play, command: Draw) -> list[Unit]:
    units = play.all_own(command.units)
    if taken := [unit.id for unit in units if unit.status != "pool"]:
        raise IllegalError(
            f"Not in the pool: {listing(taken, most=8)}. Name only undrawn units.", "T6"
        )
    return units


def _at_random(play: Play) -> list[Unit]:
    state = play.state
    if state.random_draw_made:
        raise IllegalError(
            'Today\'s random draw has been made. To add units, name them after "draw".', "T6"
        )
    picked = {
        unit
        for side, number in due(play.theatre, state).items()
        for unit in play.dice.pick(
            state.day, "draw", state.shakes, among=pool(state, side), number=number
        )
    }
    state.random_draw_made = True
    return [unit for unit in state.units.values() if unit.id in picked]
