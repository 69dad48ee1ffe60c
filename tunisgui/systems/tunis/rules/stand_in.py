"""T20: settling a battle without a table. The model is ours, and is not CD3."""

import math

from tunisgui.core.errors import IllegalError
from tunisgui.core.report import STAFF
from tunisgui.core.sides import ALLIES, AXIS, ENEMY, SIDES, SideId
from tunisgui.systems.tunis import odds
from tunisgui.systems.tunis.commands import Continues, Settle, Win
from tunisgui.systems.tunis.rules import battles, losses
from tunisgui.systems.tunis.rules.amounts import shared_out, words
from tunisgui.systems.tunis.rules.play import Play
from tunisgui.systems.tunis.rules.victory import worth
from tunisgui.systems.tunis.state import Unit

PERCENTILE = 100


def settle(play: Play, command: Settle) -> None:
    state = play.state
    if command.box is not None:
        _settle(play, command.box, command.die)
        return
    boxes = [b for b in play.theatre.boxes if b in state.battles and not state.battles[b].result]
    if not boxes:
        raise IllegalError("No battle awaits a result.", "T19")
    for box in boxes:
        _settle(play, box, None)


def _settle(play: Play, box: str, typed: int | None) -> None:
    theatre, state = play.theatre, play.state
    battle, units = battles.battle_at(play, box), state.in_box(box)
    if battle.result or any(u.casualties and u.casualties[-1].day == state.day for u in units):
        raise IllegalError(
            f"{box} already has a result or losses. Type its result, or take those back first.",
            "T20",
        )
    minutes = battles.minutes(theatre, state, units)
    present = {side: [unit for unit in units if unit.side == side] for side in SIDES}
    flying = [theatre.squadrons[name].side for name, to in state.missions.items() if to == box]
    forces = {
        side: odds.force(
            theatre,
            [(odds.strength(theatre, unit), minutes[unit.id]) for unit in present[side]],
            flying.count(side),
            sum(sum(w.stores.values()) for w in state.works if (w.box, w.side) == (box, side)),
        )
        for side in SIDES
    }
    chances = odds.odds(theatre, box, battle.defender, state.poor_days, forces)
    allied, undecided, _ = chances.percentages()
    die = play.roll("stand-in", box, typed=typed, sides=PERCENTILE)
    winner = ALLIES if die <= allied else None if die <= allied + undecided else AXIS
    if not play.quiet:
        text = f"Stand-in (not CD3) at {box}: {odds.in_words(theatre, chances)}. D100: {die}."
        play.say(text, "T20", to=(STAFF,))
    if winner:
        battles.win(play, Win(box, winner, _retreat(play, box, ENEMY[winner])))
    else:
        battles.continues(play, Continues(box))
    table = theatre.scenario.stand_in
    for side in SIDES:
        fortune = table.winner_losses if side == winner else table.loser_losses if winner else 1
        # The second die rounds the fraction of a stand up or down.
        odd = play.roll("stand-in losses", box, side, sides=PERCENTILE) - 1
        hits = int(forces[ENEMY[side]] * table.loss_rate * fortune + odd / PERCENTILE)
        _suffer(play, present[side], hits, side == winner or winner is None)


def _retreat(play: Play, box: str, side: SideId) -> str | None:
    """By a proposed exit if there is one, else any open road; towards its own rear."""
    theatre, state = play.theatre, play.state
    proposed = battles.proposed_exits(theatre, box, state.battles[box], side)
    enemy = state.boxes_of(ENEMY[side])
    exits = [to for to in theatre.board.links[box] if to not in enemy or to in state.battles]
    exits = [to for to in exits if to in proposed or state.control.get(to) == side]

    def safety(to: str) -> tuple[bool, bool, bool, int]:
        own = state.control.get(to) == side
        return to not in state.battles, own, to in proposed, worth(theatre, to, ENEMY[side])

    return max(exits, key=safety, default=None)


def _suffer(play: Play, units: list[Unit], hits: int, stays: bool) -> None:
    """A side that stays on the field keeps at least one stand."""
    theatre = play.theatre
    stands = {unit.id: sum(unit.stands.values()) for unit in units if unit.stands}
    shares = shared_out(min(hits, sum(stands.values()) - stays), stands) if stands else {}
    for unit in units:
        lost = shared_out(shares[unit.id], unit.stands) if shares.get(unit.id) else {}
        if theatre.counting:
            losses.enter_slip(play, unit, lost, _spent(play, unit))
        elif lost:
            play.tell(unit.side, f"{unit.id} loses {words(lost)}: mark its card.", "T22")


def _spent(play: Play, unit: Unit) -> dict[str, int]:
    scenario, spent = play.theatre.scenario, {"ammo": 0}
    for kind, number in unit.stands.items():
        if scenario.stands[kind].weapon:
            wanted = math.ceil(number * scenario.stand_in.ammunition_used)
            own = spent[f"{kind}-ammo"] = min(wanted, unit.stores.get(f"{kind}-ammo", 0))
            spent["ammo"] = min(spent["ammo"] + wanted - own, unit.stores.get("ammo", 0))
    return {name: number for name, number in sorted(spent.items()) if number}
