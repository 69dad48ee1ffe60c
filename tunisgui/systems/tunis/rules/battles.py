"""T18 and T19: arrivals at the table, results, retreats and withdrawals."""

from collections.abc import Collection

from tunisgui.core.errors import IllegalError
from tunisgui.core.report import PUBLIC, STAFF
from tunisgui.core.sides import ENEMY, SIDES, SideId
from tunisgui.core.text import listing
from tunisgui.systems.tunis.commands import Continues, EndBattles, Win, Withdraw
from tunisgui.systems.tunis.rules.contact import arrival, settle_boxes
from tunisgui.systems.tunis.rules.losses import brought, remove_doomed
from tunisgui.systems.tunis.rules.play import Play
from tunisgui.systems.tunis.state import Battle, Fight, Leg, Result, Sighting, State, Unit
from tunisgui.systems.tunis.theatre import Theatre


def minutes(theatre: Theatre, state: State, units: list[Unit]) -> dict[str, int]:
    """T18: when each of one battle's units reaches the table."""
    printed = {}
    for unit in units:
        leg = arrival(state, unit)
        printed[unit.id] = theatre.table_minute(leg.phase if leg else None)
    if theatre.settings.arrival_minutes == "printed":
        return printed
    contact = max(min(printed[u.id] for u in units if u.side == side) for side in SIDES)
    return {unit: max(0, minute - contact) for unit, minute in printed.items()}


def proposed_exits(theatre: Theatre, box: str, battle: Battle, side: SideId) -> list[str]:
    """The roads that the side came by and, for the defender, those that nobody used."""
    own = list(battle.came_by.get(side, ()))
    if battle.defender != side:
        return own
    used = {*own, *battle.came_by.get(ENEMY[side], ())}
    return own + [other for other in theatre.board.links[box] if other not in used]


def check_exit(theatre: Theatre, box: str, to: str, enemy_held: Collection[str]) -> None:
    near = theatre.board.links[box]
    if to in near and to not in enemy_held:
        return
    others = [other for other in near if other not in enemy_held]
    way = f"Go to {listing(others, 'or', most=8)}." if others else "There is no way out."
    why = f"Only the enemy is in {to}." if to in near else f"No road joins {box} to {to}."
    raise IllegalError(f"{why} {way}", "T19")


def win(play: Play, command: Win) -> None:
    box, loser = command.box, play.name(ENEMY[command.side])
    battle_at(play, box)
    won = f"{play.name(command.side)} win at {box}"
    if command.retreat is None:
        play.say(f"{won}; {loser} surrender.", "T19", "headline")
    else:
        check_exit(play.theatre, box, command.retreat, play.state.held_by(command.side))
        play.show_both(f"{won}; {loser} retreat to {command.retreat}.", "T19", "headline")
        if play.theatre.hidden:
            play.say(f"{won}; {loser} retreat.", "T19", "headline", (PUBLIC,))
    _record(play, box, Result(command.side, command.retreat))


def continues(play: Play, command: Continues) -> None:
    battle_at(play, command.box)
    play.say(f"The battle at {command.box} continues.", "T19", "headline")
    _record(play, command.box, Result())


def withdraw(play: Play, command: Withdraw) -> None:
    side, box, to = command.side, command.box, command.to
    if play.by not in (STAFF, side):
        raise IllegalError("A side withdraws only its own units.", "T31")
    battle = battle_at(play, box)
    if battle.result != Result():
        why = "has been decided" if battle.result else "has no result yet"
        raise IllegalError(
            f"The battle at {box} {why}. A side withdraws only from one that continues.", "T19"
        )
    withdrawals = {other: exit for other, exit in battle.withdrawals.items() if other != side}
    if to is None:
        play.tell(side, f"{play.name(side)} stay at {box}.", "T19")
    else:
        enemy_held = play.state.held_by(ENEMY[side])
        # In hidden play a refusal would let a side scout its neighbours for nothing.
        blind = play.theatre.hidden and play.by != STAFF
        check_exit(play.theatre, box, to, () if blind else enemy_held)
        withdrawals[side] = to
        play.tell(side, f"{play.name(side)} will withdraw from {box} to {to}.", "T19")
        if to in enemy_held:
            play.say(f"Only the enemy is in {to}, so this will fail.", "T19", "warning", (STAFF,))
    play.state.battles[box] = battle.but(withdrawals=withdrawals)


def end_battles(play: Play, _: EndBattles) -> None:
    state = play.state
    battles = {box: state.battles[box] for box in play.theatre.boxes if box in state.battles}
    if missing := [box for box, battle in battles.items() if battle.result is None]:
        raise IllegalError(
            f"No result yet for {listing(missing, most=8)}. "
            f'Enter a win, or "result {missing[0]} continues".',
            "T19",
        )
    play.say("The battles end.", tone="headline")
    # Everything leaves together, so every exit is judged before anything moves.
    held = {side: state.held_by(side) for side in SIDES}
    present = state.in_boxes(battles)
    for box, battle in battles.items():
        for unit in present[box]:
            state.fought[unit.id] = Sighting(state.day, unit.name, unit.stands)
            play.record(unit.id, f"fought at {box}{_fortune(battle, unit.side)}")
        winner = battle.result.winner if battle.result else None
        strength = {unit.id: brought(unit, state.day) for unit in present[box]}
        state.fights += (Fight(state.day, box, strength, winner),)
        leaving = _leaving(play, box, battle, held)
        for unit in present[box]:
            if unit.side in leaving:
                _leave(play, state.units[unit.id], leaving[unit.side])
        if leaving:
            del state.battles[box]
        else:
            state.battles[box] = battle.but(result=None, withdrawals={})
    state.step = "reorganise"
    remove_doomed(play)
    settle_boxes(play)
    state.seats = {box: table for box, table in state.seats.items() if box in state.battles}
    referees = {person.name for person in state.people if person.role == "referee"}
    state.sitting = {n: b for n, b in state.sitting.items() if n in referees and b in state.seats}
    state.sent = {}


def _fortune(battle: Battle, side: SideId) -> str:
    if battle.result is None or battle.result.winner is None:
        return ""
    if battle.result.winner == side:
        return " and won"
    return (
        f" and retreated to {battle.result.retreat}"
        if battle.result.retreat
        else " and surrendered"
    )


def _leaving(
    play: Play, box: str, battle: Battle, held: dict[SideId, set[str]]
) -> dict[SideId, str | None]:
    """Each side that leaves the battle, and where to; None is surrender."""
    if battle.result and battle.result.winner:
        loser, to = ENEMY[battle.result.winner], battle.result.retreat
        if to is None:
            play.say(f"{play.name(loser)} surrender at {box}.", "T19")
        else:
            play.show_both(f"{play.name(loser)} retreat from {box} to {to}.", "T19")
        return {loser: to}
    leaving: dict[SideId, str | None] = {}
    for side in SIDES:
        if (to := battle.withdrawals.get(side)) is None:
            continue
        name = play.name(side)
        if to in held[ENEMY[side]]:
            why = f"{name} cannot withdraw from {box}: only the enemy is in {to}. They stay."
            play.tell(side, why, "T19", "warning")
            continue
        leaving[side] = to
        play.show(side, f"{name} withdraw from {box} to {to}.", "T19")
        if play.theatre.hidden:
            play.tell_others(side, f"{name} withdraw from {box}.", "T19")
    return leaving


def _leave(play: Play, unit: Unit, to: str | None) -> None:
    if to is None:
        play.take_off_map(unit.id, status="surrendered")
    else:
        play.state.legs[unit.id] = (*play.state.legs.get(unit.id, ()), Leg(None, unit.box, to))
        play.alter(unit, box=to)


def battle_at(play: Play, box: str) -> Battle:
    if box not in play.state.battles:
        others = listing(sorted(play.state.battles), most=8)
        way = f"Today's are at {others}." if others else "There are none today."
        raise IllegalError(f"There is no battle at {box}. {way}", "T19")
    return play.state.battles[box]


def _record(play: Play, box: str, result: Result) -> None:
    battle = play.state.battles[box]
    for side in SIDES:
        if side in battle.withdrawals:
            play.tell(
                side, f"The {play.adjective(side)} withdrawal from {box} is cancelled.", "T19"
            )
    play.state.battles[box] = battle.but(result=result, withdrawals={})
