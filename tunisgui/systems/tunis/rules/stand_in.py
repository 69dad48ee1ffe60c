"""T20: settling a battle without a table. The model is ours, and is not CD3."""

import math

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.report import STAFF
from tunisgui.scenario.sides import ALLIES, AXIS, ENEMY, SIDES, SideId
from tunisgui.systems.tunis.language.commands import Continues, Settle, Win
from tunisgui.systems.tunis.model.state import Settlement, Unit
from tunisgui.systems.tunis.rules import battles, estimates, losses, odds, when
from tunisgui.systems.tunis.rules.amounts import positive, shared_out, words
from tunisgui.systems.tunis.rules.context import RULES, RuleContext

PERCENTILE = 100


@RULES.rule(Settle, when=when.BATTLES)
def settle(ctx: RuleContext, command: Settle) -> None:
    state = ctx.state
    waiting = (b for b in ctx.compiled.boxes if b in state.battles and not state.battles[b].result)
    if not (boxes := [command.box] if command.box else list(waiting)):
        raise IllegalError("No battle awaits a result.", "T19")
    held = state.held()  # nobody moves until the battles end
    for box, units in state.in_boxes(boxes).items():
        _settle(ctx, box, units, held, command.die if command.box else None)


def _settle(
    ctx: RuleContext, box: str, units: list[Unit], held: dict[SideId, set[str]], typed: int | None
) -> None:
    compiled, state, battle = ctx.compiled, ctx.state, battles.battle_at(ctx, box)
    if battle.result or state.day in [u.casualties[-1].day for u in units if u.casualties]:
        raise IllegalError(
            f"{box} already has a result or losses. Type its result, or take those back first.",
            "T20",
        )
    minutes = battles.minutes(compiled, state, units)
    present: dict[SideId, list[Unit]] = {ALLIES: [], AXIS: []}
    for unit in units:
        present[unit.side].append(unit)
    flying = [compiled.squadrons[name].side for name, to in state.missions.items() if to == box]
    laid = dict.fromkeys(SIDES, 0)
    for works in state.works:
        laid[works.side] += sum(works.stores.values()) * (works.box == box)
    forces = {
        side: odds.force(
            compiled,
            [(odds.strength(compiled, unit), minutes[unit.id]) for unit in present[side]],
            flying.count(side),
            laid[side],
        )
        for side in SIDES
    }
    chances = odds.odds(compiled, box, battle.defender, state.poor_days, forces)
    allied, undecided, _ = chances.percentages()
    die = ctx.roll("stand-in", box, typed=typed, sides=PERCENTILE)
    winner = ALLIES if die <= allied else None if die <= allied + undecided else AXIS
    if not ctx.quiet:
        text = f"Stand-in (not CD3) at {box}: {odds.in_words(compiled, chances)}. D100: {die}."
        ctx.say(text, "T20", to=(STAFF,))
    if winner:
        battles.record_win(ctx, Win(box, winner, _retreat(ctx, box, ENEMY[winner], held[winner])))
    else:
        battles.continues(ctx, Continues(box))
    if not ctx.quiet:
        weighed = {
            side: estimates.weigh(
                compiled,
                [(u, minutes[u.id]) for u in present[side]],
                flying.count(side),
                laid[side],
            )
            for side in SIDES
        }
        settlement = Settlement(weighed, state.poor_days, chances.percentages(), die)
        state.battles[box] = state.battles[box].replace(settlement=settlement)
    table = compiled.scenario.stand_in
    for side in SIDES:
        fortune = table.winner_losses if side == winner else table.loser_losses if winner else 1
        # The second die rounds the fraction of a stand up or down.
        odd = ctx.roll("stand-in losses", box, side, sides=PERCENTILE) - 1
        hits = int(forces[ENEMY[side]] * table.loss_rate * fortune + odd / PERCENTILE)
        _suffer(ctx, present[side], hits, side == winner or winner is None)


def _retreat(ctx: RuleContext, box: str, side: SideId, blocked: set[str]) -> str | None:
    """To its own ground if it can, and never deeper into ground that the enemy controls."""
    compiled, state, foe = ctx.compiled, ctx.state, ENEMY[side]
    battle, advance = state.battles[box], compiled.advance[side]
    held = battles.held_exits(compiled, box, battle, side)

    def is_open(to: str) -> bool:
        owner = state.control.get(to)
        if to in blocked or (owner == foe and advance[to] > advance[box]):
            return False
        return to in held or (owner == side and side not in battle.granted)

    def danger(to: str) -> tuple[bool, bool, bool, bool, tuple[int, int]]:
        owner = state.control.get(to)
        return owner != side, owner == foe, to in state.battles, to not in held, advance[to]

    return min(filter(is_open, compiled.board.links[box]), key=danger, default=None)


def _suffer(ctx: RuleContext, units: list[Unit], hits: int, stays: bool) -> None:
    """A side that stays on the field keeps at least one stand."""
    compiled = ctx.compiled
    stands = {unit.id: sum(unit.stands.values()) for unit in units if unit.stands}
    shares = shared_out(min(hits, sum(stands.values()) - stays), stands) if stands else {}
    for unit in units:
        lost = shared_out(shares[unit.id], unit.stands) if shares.get(unit.id) else {}
        if compiled.counting:
            losses.enter_slip(ctx, unit, lost, _spent(ctx, unit))
        elif lost:
            ctx.tell(unit.side, f"{unit.id} loses {words(lost)}: mark its card.", "T22")


def _spent(ctx: RuleContext, unit: Unit) -> dict[str, int]:
    ammo_of, used = ctx.compiled.ammo_of, ctx.compiled.scenario.stand_in.ammunition_used
    stores, spent, short = unit.stores, {}, 0
    for kind, number in unit.stands.items():
        if ammo := ammo_of.get(kind):
            wanted = math.ceil(number * used)
            own = spent[ammo] = min(wanted, stores.get(ammo, 0))
            short += wanted - own
    spent["ammo"] = min(short, stores.get("ammo", 0))
    return positive(spent)
