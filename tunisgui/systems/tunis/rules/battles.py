"""T18 and T19: arrivals at the table, results, retreats and withdrawals."""

from collections.abc import Collection, Sequence

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.report import PUBLIC, STAFF
from tunisgui.engine.text import capital, listing
from tunisgui.scenario.sides import ENEMY, SIDES, SideId
from tunisgui.systems.tunis.language.commands import (
    Continues,
    EndBattles,
    GrantExits,
    Win,
    Withdraw,
)
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.state import Battle, Fight, Leg, Result, Sighting, State, Unit
from tunisgui.systems.tunis.rules import when
from tunisgui.systems.tunis.rules.contact import arrival, settle_boxes
from tunisgui.systems.tunis.rules.context import RULES, RuleContext
from tunisgui.systems.tunis.rules.losses import brought, remove_doomed


def minutes(compiled: CompiledScenario, state: State, units: list[Unit]) -> dict[str, int]:
    """T18: when each of one battle's units reaches the table."""
    printed = {}
    for unit in units:
        leg = arrival(state, unit)
        printed[unit.id] = compiled.table_minute(leg.phase) if leg else 0
    if compiled.settings.arrival_minutes == "printed":
        return printed
    contact = max(min(printed[u.id] for u in units if u.side == side) for side in SIDES)
    return {unit: max(0, minute - contact) for unit, minute in printed.items()}


def proposed_exits(compiled: CompiledScenario, box: str, battle: Battle, side: SideId) -> list[str]:
    """The roads that the side came by and, for the defender, those that nobody used."""
    own = list(battle.came_by.get(side, ()))
    if battle.defender != side:
        return own
    used = {*own, *battle.came_by.get(ENEMY[side], ())}
    return own + [other for other in compiled.board.links[box] if other not in used]


def held_exits(compiled: CompiledScenario, box: str, battle: Battle, side: SideId) -> Sequence[str]:
    """VII.3: those that the referee has granted, or else those proposed."""
    granted = battle.granted.get(side)
    return proposed_exits(compiled, box, battle, side) if granted is None else granted


def check_held(box: str, to: str, usable: Sequence[str]) -> None:
    if to not in usable:
        way = f"Go to {listing(usable, 'or', most=8)}" if usable else "Stay"
        raise IllegalError(
            f"Your side does not hold the exit from {box} to {to}. {way}, or ask the referee.",
            "T19",
        )


def check_exit(compiled: CompiledScenario, box: str, to: str, enemy_held: Collection[str]) -> None:
    near = compiled.board.links[box]
    if to in near and to not in enemy_held:
        return
    others = [other for other in near if other not in enemy_held]
    way = f"Go to {listing(others, 'or', most=8)}." if others else "There is no way out."
    why = f"Only the enemy is in {to}." if to in near else f"No road joins {box} to {to}."
    raise IllegalError(f"{why} {way}", "T19")


@RULES.rule(Win, when=when.BATTLES)
def win(ctx: RuleContext, command: Win) -> None:
    battle_at(ctx, command.box)
    if command.retreat is not None:
        check_exit(ctx.compiled, command.box, command.retreat, ctx.state.held()[command.side])
    record_win(ctx, command)


def record_win(ctx: RuleContext, command: Win) -> None:
    if not ctx.quiet:
        _report_win(ctx, command)
    _record(ctx, command.box, Result(command.side, command.retreat))


def _report_win(ctx: RuleContext, command: Win) -> None:
    box, loser = command.box, ENEMY[command.side]
    won = f"{ctx.does(command.side, 'win')} at {box}"
    if command.retreat is None:
        ctx.say(f"{won}; {ctx.does(loser, 'surrender')}.", "T19", "headline")
    else:
        ctx.show_both(
            f"{won}; {ctx.does(loser, 'retreat')} to {command.retreat}.", "T19", "headline"
        )
        if ctx.compiled.hidden:
            ctx.say(f"{won}; {ctx.does(loser, 'retreat')}.", "T19", "headline", (PUBLIC,))


@RULES.rule(Continues, when=when.BATTLES)
def continues(ctx: RuleContext, command: Continues) -> None:
    battle_at(ctx, command.box)
    ctx.say(f"The battle at {command.box} continues.", "T19", "headline")
    _record(ctx, command.box, Result())


@RULES.rule(Withdraw, when=when.BATTLES)
def withdraw(ctx: RuleContext, command: Withdraw) -> None:
    side, box, to = command.side, command.box, command.to
    if ctx.by not in (STAFF, side):
        raise IllegalError("A side withdraws only its own units.", "T31")
    battle = battle_at(ctx, box)
    if battle.result != Result():
        why = "has been decided" if battle.result else "has no result yet"
        raise IllegalError(
            f"The battle at {box} {why}. A side withdraws only from one that continues.", "T19"
        )
    withdrawals = {other: exit for other, exit in battle.withdrawals.items() if other != side}
    if to is None:
        ctx.tell(side, f"{ctx.does(side, 'stay')} at {box}.", "T19")
    else:
        enemy_held = ctx.state.held()[ENEMY[side]]
        # In hidden play a refusal would let a side scout its neighbours for nothing.
        blind = ctx.compiled.hidden and ctx.by != STAFF
        blocked = () if blind else enemy_held
        held = held_exits(ctx.compiled, box, battle, side)
        if ctx.by != STAFF and to not in held:
            check_held(box, to, [exit for exit in held if exit not in blocked])
        check_exit(ctx.compiled, box, to, blocked)
        withdrawals[side] = to
        ctx.tell(side, f"{ctx.name(side)} will withdraw from {box} to {to}.", "T19")
        if to not in held:
            text = f"{capital(ctx.the(side, 'do'))} not hold that exit: it stands on staff's word."
            ctx.say(text, "T19", "warning", (STAFF,))
        if to in enemy_held:
            ctx.say(f"Only the enemy is in {to}, so this will fail.", "T19", "warning", (STAFF,))
    ctx.state.battles[box] = battle.replace(withdrawals=withdrawals)


@RULES.rule(GrantExits, when=when.BATTLES)
def grant_exits(ctx: RuleContext, command: GrantExits) -> None:
    side, box, holds = command.side, command.box, ctx.the(command.side, "hold")
    battle = battle_at(ctx, box)
    granted = {other: exits for other, exits in battle.granted.items() if other != side}
    if command.exits is None:
        text = f"At {box} {holds} the exits that the app proposes."
    else:
        for to in command.exits:
            check_exit(ctx.compiled, box, to, ())
        granted[side] = exits = tuple(dict.fromkeys(command.exits))
        held = f"the way to {listing(exits)}" if exits else "no exit"
        text = f"At {box} {holds} {held}."
    ctx.tell(side, text, "T19")
    battle = battle.replace(granted=granted)
    chosen = battle.withdrawals.get(side)
    if chosen and chosen not in held_exits(ctx.compiled, box, battle, side):
        text = f"The {ctx.adjective(side)} withdrawal to {chosen} is cancelled."
        ctx.tell(side, text, "T19", "warning")
        others = {other: to for other, to in battle.withdrawals.items() if other != side}
        battle = battle.replace(withdrawals=others)
    ctx.state.battles[box] = battle


@RULES.rule(EndBattles, when=when.BATTLES)
def end_battles(ctx: RuleContext, _: EndBattles) -> None:
    state = ctx.state
    battles = {box: state.battles[box] for box in ctx.compiled.boxes if box in state.battles}
    if missing := [box for box, battle in battles.items() if battle.result is None]:
        raise IllegalError(
            f"No result yet for {listing(missing, most=8)}. "
            f'Enter a win, or "result {missing[0]} continues".',
            "T19",
        )
    ctx.say("The battles end.", tone="headline")
    # Everything leaves together, so every exit is judged before anything moves.
    held = state.held()
    present = state.in_boxes(battles)
    for box, battle in battles.items():
        for unit in present[box]:
            state.fought[unit.id] = Sighting(state.day, unit.name, unit.stands)
            if not ctx.quiet:
                ctx.record(unit.id, f"fought at {box}{_fortune(battle, unit.side)}")
        winner = battle.result.winner if battle.result else None
        # For checking a late slip, which the lab never has.
        strength = {u.id: {} if ctx.quiet else brought(u, state.day) for u in present[box]}
        state.fights += (Fight(state.day, box, strength, winner, state.seats.get(box)),)
        leaving = _leaving(ctx, box, battle, held)
        for unit in present[box]:
            if unit.side in leaving:
                _leave(ctx, state.units[unit.id], leaving[unit.side])
        if leaving:
            del state.battles[box]
        else:
            state.battles[box] = battle.replace(
                result=None, withdrawals={}, granted={}, settlement=None
            )
    state.step = "reorganise"
    remove_doomed(ctx)
    settle_boxes(ctx)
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
    ctx: RuleContext, box: str, battle: Battle, held: dict[SideId, set[str]]
) -> dict[SideId, str | None]:
    """Each side that leaves the battle, and where to; None is surrender."""
    if battle.result and battle.result.winner:
        loser, to = ENEMY[battle.result.winner], battle.result.retreat
        if to is None:
            ctx.say(f"{ctx.does(loser, 'surrender')} at {box}.", "T19")
        elif not ctx.quiet:
            ctx.show_both(f"{ctx.does(loser, 'retreat')} from {box} to {to}.", "T19")
        return {loser: to}
    leaving: dict[SideId, str | None] = {}
    for side in SIDES:
        if (to := battle.withdrawals.get(side)) is None:
            continue
        name = ctx.name(side)
        if to in held[ENEMY[side]]:
            why = f"{name} cannot withdraw from {box}: only the enemy is in {to}. Its units stay."
            ctx.tell(side, why, "T19", "warning")
            continue
        leaving[side] = to
        ctx.show(side, f"{ctx.does(side, 'withdraw')} from {box} to {to}.", "T19")
        if ctx.compiled.hidden:
            ctx.tell_others(side, f"{ctx.does(side, 'withdraw')} from {box}.", "T19")
    return leaving


def _leave(ctx: RuleContext, unit: Unit, to: str | None) -> None:
    if to is None:
        ctx.take_off_map(unit.id, status="surrendered")
    else:
        ctx.state.legs[unit.id] = (*ctx.state.legs.get(unit.id, ()), Leg(None, unit.box, to))
        ctx.alter(unit, box=to)


def battle_at(ctx: RuleContext, box: str) -> Battle:
    if box not in ctx.state.battles:
        others = listing(sorted(ctx.state.battles), most=8)
        way = f"Today's are at {others}." if others else "There are none today."
        raise IllegalError(f"There is no battle at {box}. {way}", "T19")
    return ctx.state.battles[box]


def _record(ctx: RuleContext, box: str, result: Result) -> None:
    battle = ctx.state.battles[box]
    for side in SIDES:
        if side in battle.withdrawals:
            ctx.tell(side, f"The {ctx.adjective(side)} withdrawal from {box} is cancelled.", "T19")
    ctx.state.battles[box] = battle.replace(result=result, withdrawals={}, settlement=None)
