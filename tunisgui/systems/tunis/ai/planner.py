"""The planner's day: rich pickings, a line across the lanes, rear guards, raids and attacks."""

import math
from itertools import cycle
from random import Random
from typing import NamedTuple

from tunisgui.systems.base.computer import Advice
from tunisgui.systems.tunis.ai.planning_map import DAY, Approach
from tunisgui.systems.tunis.ai.survey import Piece, Survey
from tunisgui.systems.tunis.language import commands as c
from tunisgui.systems.tunis.model.words import WINTER, rides
from tunisgui.systems.tunis.rules import chain
from tunisgui.systems.tunis.rules.entry import ASSAULT_KIND, assault_boxes, entering_mobility


class Style(NamedTuple):
    """The planner's temperament. The strong player tries many."""

    boldness: float = 2  # pulses by which it risks being beaten to a post
    luck: float = 0.85  # of a raid, in each box that the enemy could reach first
    raids: int = 5
    least_raid: float = 1.5  # in middling boxes
    urgent_raid: float = 4  # the same, for one that comes before the line
    holding: float = 0.5  # the share of a box's worth that it adds for ending the day there
    least_attack: float = 0.15  # the same, for each usual battalion sent
    rear_guards: int = 3
    intruder: float = 4  # the worth, in middling boxes, at which it pins an enemy before all else
    marching: float = 1  # in middling boxes, for each road nearer the front
    abandon: float = 0  # the chance that it leaves a post of the line empty
    enemy_stays: float = 1.0  # the share of a seen enemy that it expects to meet
    reserve: float = 0.3  # the share of nearby enemies that it expects to attack a post
    whim: float = 0.1
    jumps: bool = True  # whether it drops and lands today


class Planner:
    def __init__(self, survey: Survey, style: Style, rng: Random) -> None:
        self._survey, self._style, self._rng = survey, style, rng
        self._brief, self._ground = survey.brief, survey.ground
        self._gains = survey.gains()
        today = self._brief.day
        self._threat = survey.threat(
            {u.box for u in self._brief.units if u.box and u.entered_on != today}
        )
        self._entries = [
            box
            for box in self._ground.compiled.entries_of[survey.side]
            if box not in self._brief.closed_entries
        ]
        self._jumpers = [
            unit
            for unit in self._brief.units
            if unit.status == "waiting"
            and unit.listed in ASSAULT_KIND
            and self._brief.drops_possible
        ]
        self._free = self._pieces()
        self._tasks: list[tuple[Piece, tuple[str, ...], str]] = []
        self._there = {box: survey.own.get(box, 0) for box in self._brief.contested}
        self._targets: list[str] = []
        self._raids_left, self._best_raid = style.raids, math.inf

    def plan(self) -> list[Advice]:
        self._meet_intruders()
        self._raid(self._style.urgent_raid)
        posts = self._hold_the_line()
        self._threat = self._survey.threat(self._there)
        self._guard_the_rear()
        self._raid(0.3 if self._brief.last_day else self._style.least_raid)
        self._mass(posts)
        self._close_up(posts)
        return [*self._orders(), *self._assaults(), *self._missions()]

    def _pieces(self) -> list[Piece]:
        brief, survey, ground = self._brief, self._survey, self._ground
        commands = chain.commands({unit.id: unit for unit in brief.units})
        known: dict[tuple[str | None, bool], dict[str, Approach]] = {}
        pieces = []
        for unit in brief.units:
            jumping = unit.box is None and (unit in self._jumpers or not self._entries)
            if unit.attached_to or unit.box in brief.contested or jumping:
                continue
            if whole := commands.get(unit.id):
                riding = chain.all_ride(whole)
            elif unit.box:
                riding = rides(unit.mobility)
            else:
                riding = rides(
                    entering_mobility(ground.compiled, unit.nation, unit.listed, brief.day)
                )
            if (key := (unit.box, riding)) not in known:
                starts = [unit.box] if unit.box else self._entries
                known[key] = (
                    ground.ride(starts, survey.enemy, self._gains)
                    if riding
                    else ground.walk(starts, survey.enemy)
                )
            strength = sum(survey.strengths[member.id] for member in whole or (unit,))
            pieces.append(Piece(unit.id, unit.box, riding, strength, known[key]))
        return pieces

    def _send(self, piece: Piece, way: Approach, reason: str) -> None:
        self._free.remove(piece)
        self._tasks.append((piece, way.path, reason))
        end = way.path[-1]
        self._there[end] = (
            self._there.get(end, 0) + piece.strength * self._ground.presence[way.time]
        )
        for box in way.path:
            if box in self._gains and box not in self._survey.enemy:
                self._gains[box] *= 0.3 if self._threat.get(box, DAY + 1) <= way.time else 0

    def _nearest(self, box: str, by: float) -> Piece | None:
        """Who can best be spared to be in a box in time: first foot, then whoever is near."""
        able = [p for p in self._free if box in p.ways and p.ways[box].time <= by]
        return min(
            able,
            key=lambda p: 4 * p.rides + p.ways[box].time * p.rides - 0.02 * p.ways[box].gain,
            default=None,
        )

    def _meet_intruders(self) -> None:
        """An enemy in the valuable rear scores nothing while it is fought, so that comes first."""
        survey = self._survey
        for box in sorted(survey.enemy, key=lambda box: -survey.theirs[box]):
            if survey.theirs[box] < self._style.intruder * self._ground.middling:
                break
            if box not in self._there and (piece := self._nearest(box, DAY)):
                self._send(piece, piece.ways[box], f"Pins the enemy who holds {box}, in the rear.")

    def _hold_the_line(self) -> list[str]:
        """Claim what the side can reach first, and man its edge; where it cannot, fall back."""
        survey, links, never = self._survey, self._ground.links, DAY + 1
        first: dict[str, float] = {}
        for ways in {id(piece.ways): piece.ways for piece in self._free}.values():
            for box, way in ways.items():
                if way.time < first.get(box, never):
                    first[box] = way.time
        due = {box: self._threat.get(box, never) + self._style.boldness for box in links}
        own, their = (self._ground.depth[side] for side in (survey.side, survey.foe))
        claimed = {
            box
            for box in links
            if box in self._there
            or (box not in survey.enemy and first.get(box, never) <= min(due[box], DAY))
            or (box not in self._threat and own.get(box, 0) < their.get(box, 0))
        }
        # The boxes that the enemy can get to without crossing the claim.
        outside = [box for box in links if box not in claimed and box in self._threat]
        edge = list(dict.fromkeys(to for box in outside for to in links[box] if to in claimed))
        posts = []
        while edge:
            box = max(edge, key=lambda box: (survey.theirs[box], -due[box]))
            edge.remove(box)
            if box in self._there:
                posts += [box] * (box not in survey.enemy)
            elif self._style.abandon and self._rng.random() < self._style.abandon:
                continue
            elif piece := self._nearest(box, max(0, due[box])):
                posts.append(box)
                self._send(piece, piece.ways[box], f"Holds {box}, so that the line has no gap.")
            elif self._free:
                claimed.remove(box)
                edge += [to for to in links[box] if to in claimed and to not in (*edge, *posts)]
        return posts

    def _guard_the_rear(self) -> None:
        survey, brief = self._survey, self._brief
        rich = sorted(survey.theirs, key=lambda box: -survey.theirs[box])
        for box in rich[: self._style.rear_guards]:
            if box in self._there or box in survey.enemy:
                continue
            if box in self._threat:
                danger, piece = "raids", self._nearest(box, self._threat[box])
            elif brief.drops_possible and brief.enemy_drawn:
                danger, piece = "drops", self._nearest(box, 0)
                piece = None if piece and piece.rides else piece
            else:
                continue
            if piece:
                reason = f"Guards {box}, worth {survey.theirs[box]} to the enemy, from {danger}."
                self._send(piece, piece.ways[box], reason)

    def _raid(self, least: float) -> None:
        """Take the richest ground that nobody defends: foot the next box, riders a whole route."""
        survey, style = self._survey, self._style
        least *= self._ground.middling
        for piece in [piece for piece in self._free if not piece.rides]:
            steps = [box for box, way in piece.ways.items() if way.time and box not in survey.enemy]
            box = max(steps, key=self._gains.__getitem__, default="")
            # It leaves its own box open, but a walker has little better to do.
            if box and self._gains[box] - survey.mine.get(piece.box or "", 0) / 2 >= least * 0.6:
                self._send(
                    piece, piece.ways[box], f"Takes {box}, for {self._gains[box]:.0f} points."
                )
        held = {box: style.holding * worth for box, worth in survey.mine.items()}
        while self._raids_left and self._best_raid >= least:
            if not (
                riders := sorted((p for p in self._free if p.rides), key=lambda p: -p.strength)
            ):
                return
            starts = {box: p for p in riders for box in ([p.box] if p.box else self._entries)}
            held |= dict.fromkeys(self._there, 0)
            way = self._ground.sweep(
                starts, survey.enemy, self._gains, held, self._threat, style.luck
            )
            self._best_raid = way.gain
            if way.gain < least:
                return
            self._raids_left -= 1
            richest = max(way.path, key=self._gains.__getitem__)
            reason = f"Takes open ground by way of {richest}, for about {way.gain:.0f} points."
            self._send(starts[way.path[0]], way, reason)

    def _mass(self, posts: list[str]) -> None:
        """Again and again, the group and the battle that gain most for the strength spent."""
        survey, style, ground = self._survey, self._style, self._ground
        expected: dict[str, tuple[float, bool | None]] = {}
        for box, strength in survey.enemy.items():
            defender = self._brief.defenders.get(box, survey.foe)
            stays = 1 if box in self._brief.contested else style.enemy_stays
            expected[box] = strength * stays, None if defender is None else defender == survey.side
        for box in posts:
            near = sum(survey.enemy.get(to, 0) for to in ground.links[box] if to not in self._there)
            if near:
                expected[box] = near * style.reserve, True
        whims = {box: 1 + style.whim * self._rng.uniform(-1, 1) for box in expected}
        groups = {box: self._best_group(box, *expected[box]) for box in expected}
        least = style.least_attack * ground.middling / survey.usual * (not self._brief.last_day)
        while self._free and groups:
            box = max(groups, key=lambda box: groups[box][0] * whims[box])
            rate, group = groups[box]
            if rate <= least:
                return
            verb = "Joins the battle at" if box in self._brief.contested else "Attacks"
            reason = f"{verb} {box}, where about {survey.enemy.get(box, 0):.0f} strength stands."
            for piece in group:
                self._send(
                    piece, piece.ways[box], f"Strengthens {box}." if box in posts else reason
                )
            self._targets.append(box)
            for other, (_, wanted) in groups.items():
                if not set(group).isdisjoint(wanted):
                    groups[other] = self._best_group(other, *expected[other])

    def _best_group(
        self, box: str, enemy: float, defends: bool | None
    ) -> tuple[float, list[Piece]]:
        survey, presence = self._survey, self._ground.presence
        if not (able := [piece for piece in self._free if box in piece.ways]):
            return 0, []
        own = self._there.get(box, 0)
        before = survey.battle(box, own, enemy, defends) if own else -survey.theirs[box]
        able.sort(key=lambda piece: (piece.rides, piece.ways[box].time))
        best, size, spent = 0.0, 0, 0.0
        for number, piece in enumerate(able[:5], 1):
            own += piece.strength * presence[piece.ways[box].time]
            spent += max(piece.strength, 1) * (1 if piece.rides else 0.6)
            if (rate := (survey.battle(box, own, enemy, defends) - before) / spent) > best:
                best, size = rate, number
        return best, able[:size]

    def _close_up(self, posts: list[str]) -> None:
        """Whoever is left takes what is safe to take, or moves up behind the front."""
        survey, ground = self._survey, self._ground
        front = [*posts, *self._brief.contested] or ground.compiled.entries_of[survey.foe]
        far = ground.roads_from(front, survey.enemy)[0]
        marching = 0 if self._brief.last_day else ground.middling * self._style.marching

        def merit(way: Approach) -> float:
            box = way.path[-1]
            if way.time and self._threat.get(box, DAY + 1) < way.time:
                return -1e9
            guarding = survey.theirs[box] * (box not in self._there) * (0.02 if marching else 0.2)
            taken = sum(self._gains[passed] for passed in way.path)
            return taken + guarding - marching * far.get(box, DAY) - 0.01 * way.time

        for piece in list(self._free):
            way = max(piece.ways.values(), key=merit)
            self._send(piece, way, f"Waits in reserve at {way.path[-1]}.")

    def _orders(self) -> list[Advice]:
        entering: dict[str, list[str]] = {}
        routes: dict[tuple[tuple[str, ...], str], list[str]] = {}
        for piece, path, reason in self._tasks:
            if piece.box is None:
                entering.setdefault(path[0], []).append(piece.id)
            if len(path) > 1 or piece.id in self._brief.ordered:
                routes.setdefault((path, reason), []).append(piece.id)
        advice = [
            Advice(c.Enter(tuple(ids), box), f"{box} is the entry nearest the day's work.")
            for box, ids in entering.items()
        ]
        for (path, reason), ids in routes.items():
            order = c.OrderTo(tuple(ids), path[-1], path[1:-1]) if path[1:] else c.Hold(tuple(ids))
            advice.append(Advice(order, reason))
        return advice

    def _assaults(self) -> list[Advice]:
        """On empty ground of value, best of all beside more; tomorrow's weather may forbid it."""
        survey, links, advice = self._survey, self._ground.links, []
        empty = {box: 0 if box in survey.enemy else gain for box, gain in self._gains.items()}
        later = 0 if self._brief.last_day else 0.3
        for unit in self._jumpers if self._style.jumps or not later else ():
            kind = ASSAULT_KIND[unit.listed]
            merits = {
                box: (empty[box] + later * max((empty[to] for to in links[box]), default=0))
                * (1 + 3 * self._style.whim * self._rng.random())
                for box in assault_boxes(self._ground.compiled, survey.side, kind)
                if box not in survey.enemy
            }
            if merits:
                box = max(merits, key=merits.__getitem__)
                reason = f"Seizes {box}, worth {survey.mine[box]}, while the weather allows."
                advice.append(
                    Advice((c.Drop if kind == "drop" else c.Land)((unit.id,), box), reason)
                )
                empty[box] *= 0.2
        return advice

    def _missions(self) -> list[Advice]:
        fights = [
            box for box in (*self._targets, *self._brief.contested) if box in self._survey.enemy
        ]
        if not fights:
            # With no enemy in sight, as in hidden play, where it could meet one soonest.
            exposed = (box for box in self._there if box in self._threat)
            fights = sorted(exposed, key=self._threat.__getitem__)[:2]
        flights: dict[str, list[str]] = {}
        for name, box in zip(self._brief.squadrons, cycle(fights), strict=False):
            flights.setdefault(box, []).append(name)
        return [
            Advice(c.Fly(tuple(names), box), f"Supports any battle at {box}.")
            for box, names in flights.items()
            if self._brief.poor_days < WINTER
        ]
