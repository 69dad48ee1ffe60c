"""The planner's smaller decisions: vehicles, roll-offs, withdrawals, and the evening's work."""

from contextlib import suppress
from itertools import cycle
from math import ceil

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.vocabulary import Amount
from tunisgui.scenario.sides import SIDES
from tunisgui.systems.base.computer import Advice
from tunisgui.systems.tunis.ai import parts
from tunisgui.systems.tunis.ai.briefing import Briefing
from tunisgui.systems.tunis.ai.style import USUAL
from tunisgui.systems.tunis.ai.survey import Survey
from tunisgui.systems.tunis.language import commands as c
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.state import Unit
from tunisgui.systems.tunis.model.words import rides
from tunisgui.systems.tunis.rules import chain, draw, entry, supply

_PARTNERS = 4  # that it considers for each unit in a stack
_ON_TRUST = 1 / 3  # the share of a draw that it makes room for before the enemy has
_HOPELESS = 0.8  # the chance of losing tomorrow at which it leaves
_WALKER, _WORTH_FREEING = 0.3, 0.6  # in units that ride
_WORTH_HOLDING = 6.4  # in middling boxes


def find_vehicles(compiled: CompiledScenario, brief: Briefing) -> list[Advice]:
    """T12: this comes before the plan, which depends on the dice."""
    most = compiled.tables.commandeer_at_most
    if brief.side not in compiled.tables.may_commandeer or brief.day > len(most):
        return []
    entries = [box for box in compiled.entries_of[brief.side] if box not in brief.closed_entries]
    depots = [box for box in entries if compiled.boxes[box].vehicles]
    walkers = [
        unit.id
        for unit in brief.units
        if unit.status == "waiting"
        and unit.listed == "foot"
        and entry.commandeer_needs(compiled, brief.day, unit.nation) > 0
    ]
    entering = list(zip(walkers, cycle(depots), strict=False))
    rolling = (*brief.may_commandeer, *(name for name, _ in entering))
    return [
        *(Advice(c.Enter((name,), box), f"{box} has vehicles to take.") for name, box in entering),
        *(Advice(c.Commandeer(name), "Vehicles would motorise it for good.") for name in rolling),
    ]


def choose(survey: Survey) -> list[Advice]:
    """T17: the battle is in one box or the other, and whoever stays defends it."""
    advice, index = [], SIDES.index(survey.side)
    for contest in survey.brief.contests:
        if contest.winner != survey.side or contest.choice:
            continue
        here, there = contest.boxes[index], contest.boxes[1 - index]
        crossing = contest.units[index]
        enemy = survey.enemy.get(there, survey.usual)
        strength = sum(survey.strengths[name] for name in crossing)
        stake = 0 if survey.brief.last_day else USUAL.stake
        receiving = survey.battle(here, survey.own[here] * survey.edge(here, True), enemy, stake)
        attacking = survey.battle(there, strength * survey.edge(there, False), enemy, stake)
        if attacking + survey.mine[here] > receiving - survey.theirs[there]:
            reason = f"To carry the fight to {there} and keep {here} clear."
            advice.append(Advice(c.Choose(crossing[0], "attack"), reason))
        else:
            reason = f"To fight at {here} as the defender."
            advice.append(Advice(c.Choose(crossing[0], "receive"), reason))
    return advice


def withdraw(survey: Survey) -> list[Advice]:
    """T19: from a hopeless battle, or at the very end to ground that is worth more."""
    brief, ground, side = survey.brief, survey.ground, survey.side
    advice = []
    for box in brief.continuing:
        if not (exits := _exits(survey, box)):
            continue
        if brief.last_day:
            gains = survey.gains()
            # A contested box scores for nobody, so leaving gives the enemy its points.
            if gains[to := max(exits, key=gains.__getitem__)] > survey.theirs[box]:
                reason = f"{to} is worth more than denying the enemy {box}."
                advice.append(Advice(c.Withdraw(side, box, to), reason))
            continue
        own = survey.own[box] * survey.edge(box, survey.defends(box))
        _, _, losing = ground.chances(own, survey.enemy[box])
        if losing > _HOPELESS and survey.theirs[box] < USUAL.intruder:
            to = max(exits, key=survey.theirs.__getitem__)
            reason = f"Staying would lose {box} {losing:.0%} of the time."
            advice.append(Advice(c.Withdraw(side, box, to), reason))
    return advice


def break_off(survey: Survey) -> list[Advice]:
    """T19, T20: a battle that is held over only ties units down, so it frees the more mobile."""
    brief, advice = survey.brief, []
    for box in brief.continuing:
        if survey.theirs[box] >= USUAL.intruder or survey.mine[box] >= _WORTH_HOLDING:
            continue
        own = [rides(u.mobility) for u in brief.units if u.box == box and not u.attached_to]
        enemy = [seen.rides for seen in brief.enemy if seen.box == box]
        if (exits := _exits(survey, box)) and _mobility(own) - _mobility(enemy) >= _WORTH_FREEING:
            to = max(exits, key=survey.mine.__getitem__)
            reason = f"{box} ties down more of its mobile units than of the enemy's."
            advice.append(Advice(c.Withdraw(survey.side, box, to), reason))
    return advice


def _mobility(riding: list[bool]) -> float:
    return sum(1 if each else _WALKER for each in riding)


def _exits(survey: Survey, box: str) -> list[str]:
    ways = survey.brief.continuing[box]
    return [e.box for e in ways if e.held and not e.blocked and e.box not in survey.enemy]


def reorganise(compiled: CompiledScenario, brief: Briefing, eager: bool = False) -> list[Advice]:
    """If `eager`, it has a part ready for every commander whom tomorrow's draw may leave idle."""
    by_box: dict[str, list[Unit]] = {}
    short: dict[str, list[Unit]] = {}
    for unit in brief.units:
        if unit.box:
            by_box.setdefault(unit.box, []).append(unit)
            if unit.casualties and unit.casualties[-1].spent and compiled.counting:
                short.setdefault(unit.box, []).append(unit)
    advice = [each for box in short for each in _resupply(compiled, short[box], by_box[box])]
    wanted = certain = quota = draw.quota(compiled, brief.day + 1, brief.side)
    room, mergers = parts.room(brief), list[c.Merge]()
    spare = room
    if (free := brief.free_players) is not None:
        if not compiled.tables.axis_draws:
            # T6: the enemy's free players cap the draw too, and a merger in vain thins the line.
            certain = min(quota, max(0, free + len(brief.units) - len(brief.enemy)))
            wanted = max(certain, ceil(quota * _ON_TRUST))
        if (spare := free - wanted) < 0:
            mergers = _merge(compiled, brief, by_box, -spare)
            advice += [Advice(merger, "Frees a player for the draw.") for merger in mergers]
        room += len(mergers) - certain
    if eager:
        merged = {name for merger in mergers for name in (*merger.units, merger.into)}
        others = tuple(unit for unit in brief.units if unit.id not in merged)
        advice += parts.split(compiled, brief._replace(units=others), room)
    elif wanted < quota or brief.day + 1 == brief.days:
        advice += parts.split(compiled, brief, spare)
    return advice


def _resupply(compiled: CompiledScenario, units: list[Unit], near: list[Unit]) -> list[Advice]:
    """T24: up to one round for each weapon, which is more than a battle uses."""
    advice = []
    tons = {unit.id: unit.stores.get("tons", 0) for unit in near}
    for unit in units:
        if unit.load:
            advice.append(Advice(c.Refill(unit.id), "It has used ammunition, and carries more."))
            continue
        for kind, number in supply.weapons(compiled, unit.stands).items():
            column = max(tons, key=tons.__getitem__)
            if (taken := min(tons[column], number - unit.stores.get(f"{kind}-ammo", 0))) > 0:
                tons[column] -= taken
                order = c.Supply(unit.id, column, (Amount(taken, f"{kind}-ammo"),))
                advice.append(Advice(order, f"Its {kind} stands are short of ammunition."))
    return advice


def _merge(
    compiled: CompiledScenario, brief: Briefing, by_box: dict[str, list[Unit]], short: int
) -> list[c.Merge]:
    """T20: a merger frees a player for tomorrow's draw. Foot goes first, the weakest pairs."""
    pairs = []
    for present in [units for units in by_box.values() if len(units) > 1]:
        loose = [unit for unit in present if not unit.attached_to]
        ranked = sorted((rides(u.mobility), sum(u.stands.values()), u.id) for u in loose)
        for number, (riding, stands, name) in enumerate(ranked, 1):
            near = ranked[number : number + _PARTNERS]
            pairs += [((riding, stands + n), name, to) for like, n, to in near if like == riding]
    units, mergers = {unit.id: unit for unit in brief.units}, list[c.Merge]()
    used = {unit.attached_to for unit in brief.units}
    for _, *names in sorted(pairs):
        if len(mergers) < short and used.isdisjoint(names):
            unit, into = sorted(
                (units[name] for name in names), key=lambda u: chain.SIZES.index(u.size)
            )
            with suppress(IllegalError):
                chain.check_merge(compiled, {}, unit, into)  # neither is in a command
                used.update(names)
                mergers.append(c.Merge((unit.id,), into.id))
    return mergers
