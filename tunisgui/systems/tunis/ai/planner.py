"""The planner's day: garrisons, pins, raids, a line across the map, attacks and reserves."""

from collections.abc import Iterable
from dataclasses import dataclass
from heapq import heappop, heappush
from math import ceil, inf
from random import Random

from tunisgui.geometry.search import path_to
from tunisgui.systems.base.computer import Advice
from tunisgui.systems.tunis.ai import orders
from tunisgui.systems.tunis.ai.pieces import Piece, Purpose, Task, free_pieces, open_entries
from tunisgui.systems.tunis.ai.planning_map import Lure, Raid
from tunisgui.systems.tunis.ai.style import Style
from tunisgui.systems.tunis.ai.survey import Survey
from tunisgui.systems.tunis.rules import odds

_MOST_IN_A_GROUP = 4
# Raids are sought a sector at a time, or a large map would be slow.
_STARTS_A_SECTOR, _BOXES_A_SECTOR = 16, 60


@dataclass(slots=True)
class _Sector:
    starts: dict[str, list[Piece]]
    raids_left: int
    best: float = inf  # no raid that is left can gain more


class Planner:
    def __init__(self, survey: Survey, style: Style, rng: Random) -> None:
        self._survey, self._style, self._rng = survey, style, rng
        self._brief, self._ground = brief, _ = survey.brief, survey.ground
        low, spread, random = 1 - style.whim, 2 * style.whim, rng.random
        self._whims = whims = {box: low + spread * random() for box in survey.mine}
        self._gains = {b: gain * style.passing * whims[b] for b, gain in survey.gains().items()}
        self._free = dict.fromkeys(free_pieces(survey))
        self._tasks: list[Task] = []
        self._there = {box: survey.own.get(box, 0) for box in brief.contested}  # by nightfall
        self._boldness = style.boldness + random() - 0.5  # so that its line cannot be foretold
        self._day = survey.ground.day
        mine, theirs, sweep = survey.mine, survey.theirs, style.sweep
        self._sweeps = {box: (mine[box] + theirs[box]) * sweep for box in (mine if sweep else ())}
        self._sectors = self._divide()
        self._watch({u.box for u in brief.units if u.box and u.entered_on != brief.day})

    def plan(self) -> list[Advice]:
        style = self._style
        self._garrison_prizes()
        self._pin_intruders()
        self._guard(style.urgent_guard)
        self._step_forward()
        self._raid(style.urgent_raid)
        self._resupply(style.urgent_resupply)
        self._hold_the_line()
        if self._free:
            self._watch(set(self._there))
        self._guard(style.least_guard)
        self._raid(style.least_raid)
        self._resupply(style.least_resupply)
        self._mass()
        self._close_up()
        return [
            *orders.marches(self._survey, self._tasks),
            *orders.assaults(self._survey, self._gains, style),
            *orders.missions(self._survey, self._tasks, self._threat),
        ]

    def _watch(self, standing: set[str]) -> None:
        """Work out where the enemy can get to, and so what a unit is worth in each empty box."""
        survey, style, compiled = self._survey, self._style, self._ground.compiled
        self._threat = threat = survey.threat(standing)
        mine, theirs, whims = survey.mine, survey.theirs, self._whims
        quiet = style.quiet
        if self._brief.drops_possible:
            quiet += style.drop_zone
        threatened, holding, holding_quiet = style.threatened, style.holding, style.holding_quiet
        self._needs = needs = {
            box: whim * (theirs[box] * threatened + mine[box] * holding)
            if box in threat
            else whim * (theirs[box] * quiet + mine[box] * holding_quiet)
            for box, whim in whims.items()
        }
        for box in compiled.entries_of[survey.side]:
            needs[box] += style.own_entry if box in threat else 0
        for box in compiled.entries_of[survey.foe]:
            needs[box] += style.enemy_entry
        for box in (*self._there, *survey.enemy):
            needs[box] = 0

    def _send(
        self, piece: Piece, box: str, purpose: Purpose, path: tuple[str, ...] = (), time: float = 0
    ) -> None:
        """By the quickest way, unless a `path` and its `time` are given."""
        if not path:
            path, time = path_to(box, piece.before), piece.times[box]
        del self._free[piece]
        self._tasks.append(Task(piece, path, purpose, box))
        self._there[box] = self._there.get(box, 0) + piece.strength * self._ground.presence[time]
        self._needs[box] = 0
        gains, sweeps, retaking = self._gains, self._sweeps, self._style.retaking
        for passed in path:
            if gains[passed] and passed not in self._survey.enemy:
                gains[passed] *= retaking if self._threat.get(passed, inf) <= time else 0
            if sweeps:
                sweeps[passed] *= retaking

    def _nearest(
        self, box: str, by: float, sturdiness: float = 0, strong: float = 0
    ) -> Piece | None:
        """Who can best be spared to be alone in a box in time: first foot, then who is near."""
        best, least, rider = None, inf, self._style.rider
        risky = box in self._ground.rich or box in self._survey.enemy
        for piece in self._free:
            if box in piece.times and (time := piece.times[box]) <= by:
                cost = rider + time if piece.rides else time / self._day
                cost -= sturdiness * piece.strength / self._survey.usual
                if cost < least and piece.strength >= strong and not (piece.guns and risky):
                    best, least = piece, cost
        return best

    def _garrison_prizes(self) -> None:
        """The enemy's best boxes are never left empty while he can reach them."""
        for box in self._ground.prizes[self._survey.foe]:
            if box in self._threat and self._needs[box] > self._style.least_prize:
                self._man(box)

    def _guard(self, least: float) -> None:
        """Its own rear, and the ground of value that it has taken."""
        needs, survey = self._needs, self._survey
        wanted = [box for box, need in needs.items() if need >= least]
        for box in sorted(wanted, key=needs.__getitem__, reverse=True):
            if box in survey.own or survey.theirs[box] > survey.mine[box]:
                self._man(box)

    def _man(self, box: str) -> None:
        survey, sturdiness = self._survey, self._style.sturdiness
        due = self._threat.get(box, self._day) + self._boldness
        if piece := self._nearest(box, due, sturdiness):
            self._send(piece, box, "garrison" if survey.theirs[box] > survey.mine[box] else "keep")

    def _pin_intruders(self) -> None:
        """An enemy in the valuable rear scores nothing while it is fought."""
        survey, style = self._survey, self._style
        for box in sorted(survey.enemy, key=survey.theirs.__getitem__, reverse=True):
            least = style.riding_intruder if box in survey.riders else style.intruder
            if survey.theirs[box] >= max(least, survey.mine[box]) and box not in self._there:
                strong = survey.enemy[box] * style.pin_odds
                for due in (self._ground.foot_time - 1, self._day):
                    if piece := self._nearest(box, due, style.sturdiness, strong):
                        self._send(piece, box, "pin")
                        break

    def _step_forward(self) -> None:
        """Foot takes the next box, where that is worth more than the one that it leaves."""
        gains, needs, enemy = self._gains, self._needs, self._survey.enemy
        for piece in [piece for piece in self._free if not (piece.rides or piece.guns)]:
            best, least = "", self._style.urgent_step + needs.get(piece.unit.box or "", 0)
            for box in piece.before:
                if gains[box] and gains[box] + needs[box] > least and box not in enemy:
                    best, least = box, gains[box] + needs[box]
            if best:
                self._send(piece, best, "raid")

    def _divide(self) -> list[_Sector]:
        """The boxes that riders may start from, in lanes side by side."""
        survey, boxes, entries = (
            self._survey,
            self._ground.compiled.boxes,
            open_entries(self._survey),
        )
        starts: dict[str, list[Piece]] = {}
        for piece in self._free:
            if piece.rides and not piece.guns:
                for box in [piece.unit.box] if piece.unit.box else entries:
                    if box not in survey.enemy:
                        starts.setdefault(box, []).append(piece)
        number = max(ceil(len(starts) / _STARTS_A_SECTOR), len(boxes) // _BOXES_A_SECTOR)
        if number <= 1:
            return [_Sector(starts, round(self._style.raids))]
        ranked = sorted(starts, key=lambda box: boxes[box].lane)
        size = max(1, ceil(len(ranked) / number))
        return [
            _Sector({box: starts[box] for box in ranked[n : n + size]}, round(self._style.raids))
            for n in range(0, len(ranked), size)
        ]

    def _raid(self, least: float) -> None:
        """Riders take the richest ground that nobody defends."""
        for sector in self._sectors:
            while sector.raids_left and sector.best >= least:
                starts = {
                    box: piece
                    for box, pieces in sector.starts.items()
                    if (piece := next(filter(self._free.__contains__, pieces), None))
                }
                if not starts:
                    break
                sector.best, time, path = self._ride(starts, self._day)
                if sector.best < least or not path:
                    break
                sector.raids_left -= 1
                self._send(starts[path[0]], path[-1], "raid", path, time)

    def _ride(self, starts: Iterable[str], pulses: int) -> Raid:
        luck, breadth = self._style.luck, max(1, round(self._style.breadth))
        lure = Lure(self._gains, self._sweeps, self._needs, self._threat, luck, breadth)
        return self._ground.raid(starts, pulses, self._survey.enemy, lure)

    def _hold_the_line(self) -> None:
        """Claim what the side can reach first, and man its edge; where it cannot, fall back."""
        survey, style, threat, there = self._survey, self._style, self._threat, self._there
        links, boldness = self._ground.links, self._boldness
        # The boxes that the enemy can get to without crossing the claim.
        outside = {box: None for box in threat if box not in there}
        open_ = outside.keys() - survey.enemy.keys()
        for times in {id(piece.times): piece.times for piece in self._free}.values():
            for box in open_.intersection(times):
                if times[box] <= threat[box] + boldness:
                    del outside[box]
                    open_.remove(box)
        edge = {to: None for box in outside for to in links[box] if to not in outside}
        while edge and self._free:
            box = max(edge, key=survey.theirs.__getitem__)
            del edge[box]
            if box in there or box in survey.enemy:
                continue
            behind = [to for to in links[box] if not (to in outside or to in edge or to in there)]
            worth = (survey.mine[box] + survey.theirs[box]) * self._whims[box]
            wanted = (behind or worth >= style.salient) and self._rng.random() >= style.gaps
            if wanted and (piece := self._nearest(box, threat.get(box, self._day) + boldness)):
                self._send(piece, box, "line")
            else:
                outside[box] = None
                edge |= dict.fromkeys(behind)

    def _resupply(self, least: float) -> None:
        """T24: a supply column goes to where it would give most strength back."""
        columns = [piece for piece in self._free if piece.unit.stores.get("tons")]
        if not columns or self._brief.last_day:
            return
        compiled, strengths = self._ground.compiled, self._survey.strengths
        ends = {task.piece.unit.id: task.goal for task in self._tasks}
        served = {task.goal for task in self._tasks if task.piece.unit.stores.get("tons")}
        wants: dict[str, float] = {}
        for unit in self._brief.units:
            box = ends.get(unit.id, unit.box)
            if unit.casualties and unit.stores and box and box in self._there and box not in served:
                full = odds.strength(compiled, unit.replace(stores={}))
                wants[box] = wants.get(box, 0) + full - strengths[unit.id]
        for box in sorted(wants, key=wants.__getitem__, reverse=True):
            able = [piece for piece in columns if box in piece.times]
            if able and wants[box] >= least * self._survey.usual:
                columns.remove(able[0])
                self._send(able[0], box, "resupply")

    def _expected(self) -> dict[str, tuple[float, float]]:
        """Each battle that may come: the enemy's strength, and the ground's edge."""
        survey, style, links = self._survey, self._style, self._ground.links
        enemy, contested, expected = survey.enemy, self._brief.defenders, {}
        for box, strength in enemy.items():
            if box not in contested:
                riders = survey.riders.get(box, 0)
                strength = riders * style.riders_stay + (strength - riders) * style.walkers_stay
            expected[box] = strength, survey.edge(box, survey.defends(box))
        for box in self._there:
            if box in self._threat and box not in enemy:
                near = sum([enemy[to] for to in links[box] if to in enemy and to not in contested])
                siege = style.prize_siege if box in self._ground.rich else style.siege
                strength = near * style.pressure + siege * survey.usual
                expected[box] = strength, survey.edge(box, True)
        return expected

    def _mass(self) -> None:
        """Again and again, the group and the battle that gain most for the strength spent."""
        if not self._free:
            return
        survey, expected = self._survey, self._expected()
        least = self._style.least_attack / max(1, survey.usual)
        near: dict[str, list[Piece]] = {}
        for piece in self._free:
            for box in expected.keys() & piece.times.keys():
                near.setdefault(box, []).append(piece)
        found = {box: self._best_group(box, near[box], *expected[box]) for box in near}
        queue = sorted((-rate, box) for box, (rate, _) in found.items() if rate > least)
        while self._free and queue:
            promised, box = heappop(queue)
            # A rate may be stale, since its units may have gone elsewhere.
            if not all(map(self._free.__contains__, found[box][1])):
                found[box] = self._best_group(box, near[box], *expected[box])
            rate, group = found[box]
            if rate >= -promised:
                purpose: Purpose = "join" if box in self._brief.defenders else "attack"
                for piece in group:
                    self._send(piece, box, purpose if box in survey.enemy else "strengthen")
                rate, _ = found[box] = self._best_group(box, near[box], *expected[box])
                self._pursue(box, group[-1])
            if rate > least:
                heappush(queue, (-rate, box))

    def _best_group(
        self, box: str, near: list[Piece], enemy: float, edge: float
    ) -> tuple[float, list[Piece]]:
        own = self._there.get(box, 0)
        able = list(filter(self._free.__contains__, near))
        if not own and able and able[0].guns:
            able.sort(key=lambda piece: piece.guns)
        if not able or (not own and able[0].guns):
            return 0, []
        survey, style, presence = self._survey, self._style, self._ground.presence
        chances, least = self._ground.chances, survey.usual / 12
        prize, loss = survey.mine[box] + style.stake, survey.theirs[box] + style.stake
        before = survey.battle(box, own * edge, enemy, style.stake) if own else -survey.theirs[box]
        best, size, spent = 0.0, 0, 0.0
        for number, piece in enumerate(able[:_MOST_IN_A_GROUP], 1):
            own += piece.strength * presence[piece.times[box]]
            spent += (piece.strength + least) * (1 if piece.rides else style.walker_price)
            win, _, lose = chances(own * edge, enemy)
            if (rate := (win * prize - lose * loss - before) / spent) > best:
                best, size = rate, number
        return best * self._whims[box] * (1 if box in survey.enemy else style.wariness), able[:size]

    def _pursue(self, box: str, piece: Piece) -> None:
        """If the enemy may have ridden off, the last attacker's route runs on into his rear."""
        survey = self._survey
        all_ride = box in survey.riders and survey.riders[box] == survey.enemy[box]
        if not all_ride or not piece.rides or piece.guns:
            return
        gain, _, path = self._ride([box], self._day - int(piece.times[box]))
        if gain >= self._style.least_pursuit:
            task = self._tasks.pop()
            self._tasks.append(task._replace(path=task.path + path[1:]))

    def _close_up(self) -> None:
        """Whoever is left takes or guards what it can, or moves up behind the front."""
        if not self._free:
            return
        survey, style, threat, ground = self._survey, self._style, self._threat, self._ground
        gains, needs, enemy = self._gains, self._needs, survey.enemy
        front = [*enemy] or [box for box in self._there if box in threat]
        far = ground.compiled.board.links_from([*front, max(gains, key=gains.__getitem__)])
        for piece in sorted(self._free, key=lambda piece: piece.guns):
            marching = style.reserve_marching if piece.rides else style.marching
            best, most = next(iter(piece.times)), -inf
            for box, time in piece.times.items():
                merit = gains[box] + needs[box] - marching * far[box] - time / 100
                if piece.guns and box not in self._there:
                    if box in ground.rich and box != piece.unit.box and time:
                        continue
                    merit -= gains[box] + needs[box] + 1
                if merit > most and box not in enemy:
                    best, most = box, merit
            self._send(piece, best, "raid" if gains[best] and best not in enemy else "reserve")
