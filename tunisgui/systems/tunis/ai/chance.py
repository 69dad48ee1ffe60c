"""The random player: legal commands and no plan."""

from random import Random

from tunisgui.engine.value import Command
from tunisgui.scenario.sides import SIDES
from tunisgui.systems.base.computer import Advice, Decision
from tunisgui.systems.tunis.ai import replies
from tunisgui.systems.tunis.ai.briefing import Briefing
from tunisgui.systems.tunis.ai.planning_map import PlanningMap
from tunisgui.systems.tunis.language import commands as c
from tunisgui.systems.tunis.model.words import rides
from tunisgui.systems.tunis.rules import chain
from tunisgui.systems.tunis.rules.entry import ASSAULT_KIND, assault_boxes, entering_mobility


def decide(ground: PlanningMap, brief: Briefing, rng: Random) -> Decision:
    commands: list[Command] = []
    side = brief.side
    if brief.step == "orders":
        commands = _orders(ground, brief, rng)
    elif brief.step == "reorganise":
        found = replies.reorganise(ground.compiled, brief)
        commands = [advice.command for advice in found if rng.random() < 0.7]
    for contest in brief.contests:
        if contest.winner == side and not contest.choice:
            unit = contest.units[SIDES.index(side)][0]
            commands.append(c.Choose(unit, "attack" if rng.random() < 0.5 else "receive"))
    for box, ways in brief.continuing.items():
        if (exits := [e.box for e in ways if e.held and not e.blocked]) and rng.random() < 0.3:
            commands.append(c.Withdraw(side, box, rng.choice(exits)))
    return Decision([Advice(command, "Chosen at random.") for command in commands])


def _orders(ground: PlanningMap, brief: Briefing, rng: Random) -> list[Command]:
    compiled, commands = ground.compiled, list[Command]()
    entries = [box for box in compiled.entries_of[brief.side] if box not in brief.closed_entries]
    chains = chain.commands({unit.id: unit for unit in brief.units})
    for unit in brief.units:
        box, riding = unit.box, chain.all_ride(chains.get(unit.id, [unit]))
        if box is None:
            kind = ASSAULT_KIND.get(unit.listed) if brief.drops_possible else None
            if kind and (zones := assault_boxes(compiled, brief.side, kind)) and rng.random() < 0.8:
                commands.append(
                    (c.Drop if kind == "drop" else c.Land)((unit.id,), rng.choice(zones))
                )
                continue
            if not entries:
                continue
            commands.append(c.Enter((unit.id,), box := rng.choice(entries)))
            riding = rides(entering_mobility(compiled, unit.nation, unit.listed, brief.day))
            walker = unit.listed == "foot" and brief.side == SIDES[1]
            if (
                walker
                and compiled.boxes[box].vehicles
                and brief.day <= len(compiled.tables.commandeer_at_most)
            ):
                commands.append(c.Commandeer(unit.id))
                riding = True  # if it finds vehicles; a rider's route suits foot too
        if box not in brief.contested and not unit.attached_to and rng.random() < 0.8:
            goal = rng.choice(compiled.within_a_day(box, riding, brief.poor_days))
            commands.append(c.OrderTo((unit.id,), goal))
    for name in () if ground.compiled.weather.stops_air(brief.poor_days) else brief.squadrons:
        commands.append(c.Fly((name,), rng.choice(brief.contested or tuple(compiled.boxes))))
    return commands
