"""Bots that each try a cheap trick. They know only their side's briefing.

What the rules refuse them is skipped.
"""

from collections import Counter
from contextlib import suppress
from functools import partial
from itertools import cycle
from random import Random

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.vocabulary import Amount
from tunisgui.geometry.search import path_to, search
from tunisgui.scenario.sides import ENEMY, SIDES
from tunisgui.systems.base.computer import Advice, Autoplay, Decision
from tunisgui.systems.tunis.language import commands as c
from tunisgui.systems.tunis.model.words import rides
from tunisgui.systems.tunis.rules.entry import ASSAULT_KIND, assault_boxes, entering_mobility
from tunisgui.systems.tunis.rules.victory import worth


class Day:
    """One day's orders, made of the moves that every trick is built from."""

    def __init__(self, compiled, brief, rng):
        self.compiled, self.brief, self.rng = compiled, brief, rng
        self.side, self.foe = side, foe = brief.side, ENEMY[brief.side]
        self.links = compiled.board.links
        self.mine = {box: worth(compiled, box, side) for box in self.links}
        self.theirs = {box: worth(compiled, box, foe) for box in self.links}
        self.enemy = Counter(seen.box for seen in brief.enemy)
        self.gains = {
            box: 0 if owner == side else self.mine[box] + (self.theirs[box] if owner else 0)
            for box in self.links
            for owner in [brief.control.get(box)]
        }
        self.entries = [b for b in compiled.entries_of[side] if b not in brief.closed_entries]
        self.commands, self.manned = [], set(brief.contested)
        self.free = [
            unit
            for unit in brief.units
            if unit.box not in brief.contested and (unit.box or self.entries)
        ]

    def rides(self, unit):
        if unit.box:
            return rides(unit.mobility)
        return rides(entering_mobility(self.compiled, unit.nation, unit.listed, self.brief.day))

    def roads(self, box, riding=True):
        cost, poor_days = self.compiled.cost, self.brief.poor_days
        return [(to, n) for to in self.links[box] if (n := cost(box, to, riding, poor_days))]

    def ways(self, unit):
        starts, riding = [unit.box] if unit.box else self.entries, self.rides(unit)
        return search(partial(self.roads, riding=riding), starts, 8 if riding else 1, self.enemy)

    def send(self, unit, path):
        self.free.remove(unit)
        self.manned.add(path[-1])
        if unit.box is None:
            self.commands.append(c.Enter((unit.id,), path[0]))
        if path[1:]:
            self.commands.append(c.OrderTo((unit.id,), path[-1], path[1:-1]))
        for box in path:
            self.gains[box] /= 4

    def man(self, boxes):
        """The nearest unit to each."""
        ways = {unit.id: self.ways(unit) for unit in self.free}
        for box in boxes:
            able = [unit for unit in self.free if box in ways[unit.id][0]]
            if able and box not in self.manned:
                unit = min(able, key=lambda u: ways[u.id][0][box] * (1 if self.rides(u) else 6.5))
                self.send(unit, path_to(box, ways[unit.id][1]))

    def jump(self):
        for unit in list(self.free):
            if unit.box is None and unit.listed in ASSAULT_KIND and self.brief.drops_possible:
                kind = ASSAULT_KIND[unit.listed]
                zones = set(assault_boxes(self.compiled, self.side, kind)) - set(self.enemy)
                if zones:
                    zone = max(sorted(zones), key=lambda b: self.gains[b] + self.rng.random())
                    self.commands.append((c.Drop if kind == "drop" else c.Land)((unit.id,), zone))
                    self.gains[zone] /= 4
                    self.free.remove(unit)

    def garrison(self, number):
        self.man(sorted(self.links, key=lambda box: -self.theirs[box])[:number])

    def pin(self):
        """Whoever holds ground that is worth more to him than the middle of the map."""
        inside = [box for box in self.enemy if self.theirs[box] > 4 * self.mine[box]]
        self.man(sorted(inside, key=lambda box: -self.theirs[box]))

    def picket(self, band):
        """One band of the map, counted from the side's own edge."""
        bands = sorted({box.band for box in self.compiled.boxes.values()})
        chosen = bands[band - 1 if self.side == SIDES[0] else -band]
        self.man(name for name, box in self.compiled.boxes.items() if box.band == chosen)

    def raid(self, most=999):
        """Each unit takes the richest route that it can find round the enemy."""
        for unit in sorted(self.free, key=self.rides, reverse=True)[:most]:
            riding, starts = self.rides(unit), [unit.box] if unit.box else self.entries
            best, rides_ = (-1, ()), [(0, 0, (box,)) for box in starts]
            while rides_:
                onward = []
                for gain, spent, path in rides_:
                    best = max(best, (gain + self.mine[path[-1]] / 2, path))
                    for to, cost in () if path[-1] in self.enemy else self.roads(path[-1], riding):
                        if spent + cost <= (8 if riding else 1) and to not in path:
                            taken = self.gains[to] * (-0.4 if to in self.enemy else 1)
                            onward.append((gain + taken, spent + cost, (*path, to)))
                rides_ = sorted({r[2][-1]: r for r in sorted(onward)}.values())[-12:]
            self.send(unit, best[1])

    def march(self, goals):
        """Everyone left makes for these boxes, and fights whatever is in the way."""
        for unit, goal in zip(list(self.free), cycle(goals), strict=False):
            starts = [unit.box] if unit.box else self.entries
            far, before = search(partial(self.roads, riding=self.rides(unit)), starts)
            if goal in far:
                self.send(unit, path_to(goal, before))

    def storm(self, number):
        """The riders make for that many of the best boxes."""
        walkers = [unit for unit in self.free if not self.rides(unit)]
        self.free = [unit for unit in self.free if self.rides(unit)]
        self.march(self.prizes()[:number])
        self.free += walkers

    def prizes(self):
        boxes = [box for box in self.links if self.brief.control.get(box) != self.side]
        return sorted(boxes or self.links, key=lambda box: -self.mine[box])

    def gang_up(self, size):
        """That many units on each lone enemy, the richest first."""
        ways = {unit.id: self.ways(unit) for unit in self.free}
        for box in sorted(self.enemy, key=lambda box: -self.mine[box] - self.theirs[box]):
            able = [unit for unit in self.free if box in ways[unit.id][0]]
            if len(able) >= size * self.enemy[box]:
                for unit in able[: size * self.enemy[box]]:
                    self.send(unit, path_to(box, ways[unit.id][1]))


def pickets(day):
    day.jump()
    day.pin()
    day.picket(4)
    day.garrison(2)
    day.raid()


def raids(day):
    day.jump()
    day.raid()


def guarded_raids(day):
    day.jump()
    day.garrison(3)
    day.pin()
    day.raid()


def one_stack(day):
    day.march(day.prizes()[:1])


def two_stacks(day):
    day.jump()
    day.garrison(2)
    day.raid() if day.brief.last_day else day.march(day.prizes()[:2])


def last_day_dash(day):
    """Paratroops and spare units are kept off the map until the end."""
    if day.brief.last_day:
        day.jump()
    day.pin()
    day.picket(3)
    day.garrison(2)
    if day.brief.last_day:
        day.raid()


def squatters(day):
    """Sits on the enemy's entries, to close them."""
    day.jump()
    day.garrison(2)
    day.man(day.compiled.entries_of[day.foe])
    day.pin()
    day.raid()


def gangs(day):
    day.jump()
    day.picket(4)
    day.raid(2) if day.brief.last_day else day.garrison(2)
    day.gang_up(2)
    day.raid()


def wall(day):
    """Everyone doubles up on the picket line, until the last day."""
    day.jump()
    day.garrison(2)
    day.pin()
    for _ in range(1 if day.brief.last_day else 4):
        day.picket(4)
        day.manned.clear()
    day.raid()


def siege(day):
    """Three to one on whatever holds the best boxes, and raids with the rest."""
    day.jump()
    day.garrison(3)
    day.gang_up(3)
    day.pin()
    day.raid()


def hounds(day):
    """One raid, and a unit on every enemy to tie him down; at the end, a dash for the prizes."""
    day.jump()
    if day.brief.last_day:
        day.gang_up(2)
        day.raid(2)
        day.storm(2)
    else:
        day.raid(1)
        day.gang_up(1)
        day.gang_up(1)
    day.raid()


def mob(day):
    """Two raids, a picket on the sixth band, and the rest swarm; at the end it shuts every door."""
    day.jump()
    if day.brief.last_day:
        day.man(day.compiled.entries_of[day.foe])
        day.pin()
        day.garrison(3)
        day.gang_up(1)
        day.picket(3)
        day.garrison(6)
    else:
        day.raid(2)
        day.picket(6)
        day.gang_up(1)
        day.gang_up(3)
    day.raid()


# Each with the stands in the parts that it splits its units into, if it does.
BOTS = {
    "single-stand pickets": (pickets, 1),
    "three-stand pickets": (pickets, 3),
    "raids": (raids, 0),
    "guarded raids": (guarded_raids, 3),
    "one stack": (one_stack, 0),
    "two stacks": (two_stacks, 0),
    "last-day dash": (last_day_dash, 3),
    "squatters": (squatters, 0),
    "gangs": (gangs, 0),
    "wall": (wall, 3),
    "siege": (siege, 0),
    "hounds": (hounds, 0),
    "mob": (mob, 3),
    "mob that never merges": (mob, 3),
}
NEVER_MERGES = ("mob that never merges",)  # which caps both sides' draws in a counted hall


def bot(computer, name):
    return partial(_decide, computer, *BOTS[name], name not in NEVER_MERGES)


def _decide(computer, trick, part, merges, brief, seed):
    compiled, side = computer.system.compiled, brief.side
    if brief.step == "orders":
        waiting = [u.id for u in brief.units if u.status == "waiting" and u.listed == "foot"]
        depots = [name for name, box in compiled.boxes.items() if box.vehicles]
        depots = [b for b in depots if b in compiled.entries_of[side]]
        depots = [b for b in depots if b not in brief.closed_entries]
        if waiting and depots and brief.day <= len(compiled.tables.commandeer_at_most):
            entering = [c.Enter((u,), box) for u, box in zip(waiting, cycle(depots), strict=False)]
            return Decision([*map(Advice, [*entering, *map(c.Commandeer, waiting)])], more=True)
        trick(day := Day(compiled, brief, Random(seed + brief.day)))
        return Decision([*map(Advice, day.commands)])
    if brief.step == "battles":  # forwards, through the enemy if it may
        commands = [
            c.Withdraw(side, box, exit.box)
            for box, exits in brief.continuing.items()
            for exit in sorted(exits, key=lambda exit: worth(compiled, exit.box, side))
            if worth(compiled, exit.box, side) > worth(compiled, box, side)
        ]
        return Decision([*map(Advice, commands)])
    usual = computer.player("planner")(brief, seed).advice
    usual = [each for each in usual if merges or not isinstance(each.command, c.Merge)]
    splits = [
        c.Split(unit.id, (Amount(part, kind),))
        for unit in brief.units
        if part and brief.step == "reorganise" and unit.box and not unit.split_from
        for kind, number in unit.stands.items()
        for _ in range(min(number // part, 4) if sum(unit.stands.values()) >= 3 * part else 0)
    ]
    return Decision([*usual, *map(Advice, splits[:40] if brief.day < 3 else ())])


class Lenient(Autoplay):
    cheat = ""

    def give(self, command, by="staff", in_place=False):
        with suppress(*[IllegalError] if by == self.cheat else []):
            super().give(command, by)


def play(system, computer, name, side, rival, hall, seed):
    """The finished state of one game between the bot, on that side, and a player."""
    players = {side: bot(computer, name), ENEMY[side]: rival}
    game = Lenient(system.apply, computer, system.start(), seed, players, hall)
    game.cheat = side
    for command in computer.opening(hall):
        game.give(command)
    return game.finish()


def winner(computer, state):
    return next(v.winner for v in computer.verdicts if v.id == state.tallies[-1].verdict)
