"""A player that throws every fast unit and paratrooper at the enemy's richest rear boxes."""

from itertools import cycle

from tunisgui.systems.base.computer import Advice, Decision
from tunisgui.systems.tunis.ai import replies
from tunisgui.systems.tunis.ai.survey import Survey
from tunisgui.systems.tunis.language import commands as c
from tunisgui.systems.tunis.model.words import rides
from tunisgui.systems.tunis.rules.entry import ASSAULT_KIND, assault_boxes, entering_mobility


def rush(computer, brief, seed):
    ground = computer.ground(min(brief.poor_days, 3))
    compiled, side = ground.compiled, brief.side
    if brief.step != "orders":
        return computer.player("planner")(brief, seed)
    if rolls := replies.find_vehicles(compiled, brief):
        return Decision(rolls, more=True)
    survey = Survey(ground, brief)
    gains = survey.gains()
    entries = [box for box in compiled.entries_of[side] if box not in brief.closed_entries]
    spread, commands = cycle(entries), []
    for unit in brief.units:
        box, riding = unit.box, rides(unit.mobility)
        if box is None and unit.listed in ASSAULT_KIND and brief.drops_possible:
            kind = ASSAULT_KIND[unit.listed]
            zones = assault_boxes(compiled, side, kind)
            zone = max(zones, key=lambda zone: gains[zone] * (zone not in survey.enemy))
            commands.append((c.Drop if kind == "drop" else c.Land)((unit.id,), zone))
            gains[zone] /= 4
            continue
        if box is None and entries:
            commands.append(c.Enter((unit.id,), box := next(spread)))
            riding = rides(entering_mobility(compiled, unit.nation, unit.listed, brief.day))
        if box is None or box in brief.contested:
            continue
        # Round the enemy where there is a way, and at him where there is none.
        ways = ground.ride([box], survey.enemy, gains) if riding else ground.walk([box], ())
        way = max(ways.values(), key=lambda way: way.gain + survey.mine[way.path[-1]])
        for passed in way.path:
            gains[passed] /= 4
        if way.time:
            commands.append(c.OrderTo((unit.id,), way.path[-1], way.path[1:-1]))
    return Decision([Advice(command) for command in commands])
