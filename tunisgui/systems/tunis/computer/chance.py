"""The random player: legal commands and no plan."""

from random import Random

from tunisgui.core.computer import Advice, Decision
from tunisgui.core.sides import SIDES
from tunisgui.systems.tunis import commands as c
from tunisgui.systems.tunis.computer import replies
from tunisgui.systems.tunis.computer.briefing import Briefing
from tunisgui.systems.tunis.computer.ground import Ground
from tunisgui.systems.tunis.rules import chain
from tunisgui.systems.tunis.rules.entry import ASSAULT_KIND, assault_boxes, entering_mobility
from tunisgui.systems.tunis.words import WINTER, rides


def decide(ground: Ground, brief: Briefing, rng: Random) -> Decision:
    commands: list[object] = []
    side = brief.side
    if brief.step == "orders":
        commands = _orders(ground, brief, rng)
    elif brief.step == "reorganise":
        found = replies.reorganise(ground.theatre, brief)
        commands = [advice.command for advice in found if rng.random() < 0.7]
    for contest in brief.contests:
        if contest.winner == side and not contest.choice:
            unit = contest.units[SIDES.index(side)][0]
            commands.append(c.Choose(unit, "attack" if rng.random() < 0.5 else "receive"))
    for box, ways in brief.continuing.items():
        if (exits := [e.box for e in ways if not e.blocked]) and rng.random() < 0.3:
            commands.append(c.Withdraw(side, box, rng.choice(exits)))
    return Decision([Advice(command, "Chosen at random.") for command in commands])


def _orders(ground: Ground, brief: Briefing, rng: Random) -> list[object]:
    theatre, commands = ground.theatre, list[object]()
    entries = [box for box in theatre.entries_of[brief.side] if box not in brief.closed_entries]
    chains = chain.commands({unit.id: unit for unit in brief.units})
    for unit in brief.units:
        box, riding = unit.box, chain.all_ride(chains.get(unit.id, [unit]))
        if box is None:
            kind = ASSAULT_KIND.get(unit.listed) if brief.drops_possible else None
            if kind and (zones := assault_boxes(theatre, brief.side, kind)) and rng.random() < 0.8:
                commands.append(
                    (c.Drop if kind == "drop" else c.Land)((unit.id,), rng.choice(zones))
                )
                continue
            if not entries:
                continue
            commands.append(c.Enter((unit.id,), box := rng.choice(entries)))
            riding = rides(entering_mobility(theatre, unit.nation, unit.listed, brief.day))
            walker = unit.listed == "foot" and brief.side == SIDES[1]
            if (
                walker
                and theatre.boxes[box].vehicles
                and brief.day <= len(theatre.tables.commandeer_at_most)
            ):
                commands.append(c.Commandeer(unit.id))
                riding = True  # if it finds vehicles; a rider's route suits foot too
        if box not in brief.contested and not unit.attached_to and rng.random() < 0.8:
            goal = rng.choice(theatre.within_a_day(box, riding, brief.poor_days))
            commands.append(c.OrderTo((unit.id,), goal))
    for name in brief.squadrons if brief.poor_days < WINTER else ():
        commands.append(c.Fly((name,), rng.choice(brief.contested or tuple(theatre.boxes))))
    return commands
