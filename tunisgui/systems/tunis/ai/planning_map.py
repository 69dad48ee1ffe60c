"""The map in the form that planning needs: values, odds, and rides along the roads."""

from collections.abc import Container, Iterable, Mapping
from operator import itemgetter
from typing import NamedTuple

from tunisgui.geometry.search import search, spread
from tunisgui.scenario.sides import SIDES
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.words import FOOT_PHASE
from tunisgui.systems.tunis.rules import odds
from tunisgui.systems.tunis.rules.chain import SIZES
from tunisgui.systems.tunis.rules.victory import weights

_SHARES = 60  # of the strength in a battle, at which the odds are tabled
_MIDDLING = 1 / 6  # of the mean of what changes hands with a box
# The least value of a prize and of a rich box: of the side's best box, and of its mean.
_PRIZE, _RICH = (0.4, 3), (0.2, 2)
_PROMISE = itemgetter(0)

# When each box can be reached today, in pulses, and the box before it on the way.
Reach = tuple[Mapping[str, float], dict[str, str]]


class Raid(NamedTuple):
    gain: float
    time: float
    path: tuple[str, ...]  # from the start


class Lure(NamedTuple):
    """What draws a raid to each box."""

    gains: Mapping[str, float]  # for passing through
    sweeps: Mapping[str, float]  # more, if any, for passing last where the enemy may have been
    ends: Mapping[str, float]  # for ending there
    threat: Mapping[str, float]  # the earliest pulse at which the enemy could be there
    luck: float  # the chance of getting through a box that he could have reached first
    breadth: int  # the rides that are followed up after each pulse


class PlanningMap:
    def __init__(self, compiled: CompiledScenario, poor_days: int) -> None:
        self.compiled = compiled
        self.day = len(compiled.pulses)
        self.foot_time = sum(pulse < FOOT_PHASE for pulse in compiled.pulses) + 0.5  # in pulses
        self.links = links = compiled.board.links
        self.points = compiled.points
        weight = weights(compiled)
        total = sum(weight[side] * sum(self.points[side].values()) for side in SIDES)
        middling = max(1, total) / len(links) * _MIDDLING
        self.value = {
            side: {box: weight[side] * n / middling for box, n in self.points[side].items()}
            for side in SIDES
        }
        self.prizes = {side: _best(values, *_PRIZE) for side, values in self.value.items()}
        self.rich = {box for values in self.value.values() for box in _best(values, *_RICH)}
        self.usual = {size: max(1, odds.usual_strength(compiled, size)) for size in SIZES}
        self.defence = {box: odds.defence(compiled, box, poor_days) for box in links}
        self._roads: dict[str, list[tuple[str, int]]] = {
            box: [(to, cost) for to in near if (cost := compiled.cost(box, to, True, poor_days))]
            for box, near in links.items()
        }
        self._mud = any(cost > 1 for roads in self._roads.values() for _, cost in roads)
        self._open = {box: [to for to, _ in roads] for box, roads in self._roads.items()}
        self._walks = {box: self._walk([box]) for box in links}
        self.presence: dict[float, float] = {
            time: odds.presence(compiled, compiled.table_minute(phase))
            for time, phase in (
                (0, None),
                (self.foot_time, FOOT_PHASE),
                *enumerate(compiled.pulses, 1),
            )
        }
        self._odds = [odds.chances(compiled, n, _SHARES - n) for n in range(_SHARES + 1)]

    def chances(self, own: float, enemy: float) -> tuple[float, float, float]:
        """Of winning, of neither, and of losing."""
        return self._odds[round(_SHARES * own / (own + enemy or 1))]

    def reach(self, starts: list[str], riding: bool, stops: Container[str]) -> Reach:
        if riding and not self._mud:
            return spread(self._open, starts, self.day, stops)
        if riding:
            return search(self._roads.__getitem__, starts, self.day, stops)
        return self._walks[starts[0]] if len(starts) == 1 else self._walk(starts)

    def _walk(self, starts: list[str]) -> Reach:
        return search(
            lambda box: [(to, self.foot_time) for to in self.links[box]], starts, self.foot_time
        )

    def raid(self, starts: Iterable[str], pulses: int, stops: Container[str], lure: Lure) -> Raid:
        """A ride in the day's last `pulses` that takes much. It may double back: it is no path."""
        gains, sweeps, ends, threat, luck, breadth = lure
        day = self.day
        best: tuple[str, ...] = ()
        most, arrival = 0.0, 0
        # For each pulse, the best ride to each box: its promise, gain, chance, way there and end.
        reached: list[dict[str, tuple[float, float, float, tuple[str, ...], str]]]
        reached = [{} for _ in range(day + 1)]
        first, roads = day - pulses, self._roads
        reached[first] = {box: (ends[box], 0.0, 1.0, (), box) for box in starts}
        for time in range(first, day + 1):
            if not reached[time]:
                continue
            rides = sorted(reached[time].values(), key=_PROMISE, reverse=True)
            if rides[0][0] > most:
                most, arrival, best = rides[0][0], time, (*rides[0][3], rides[0][4])
            if time > first:
                del rides[0 if time == day else breadth if time > first + 1 else 2 * breadth :]
            for _, gain, chance, path, box in rides:
                path += (box,)
                for to, cost in roads[box]:
                    if to in stops or (then := time + cost) > day:
                        continue
                    left, taken = chance, gains[to]
                    if to in threat and threat[to] <= then:
                        left *= luck
                        if sweeps:
                            taken += sweeps[to] * then / day
                    more = gain if not taken or to in path else gain + left * taken
                    promise, rivals = more + left * ends[to], reached[then]
                    if to not in rivals or promise > rivals[to][0]:
                        rivals[to] = (promise, more, left, path, to)
        return Raid(most, arrival, best)


def _best(values: Mapping[str, float], of_best: float, of_mean: float) -> list[str]:
    ranked = sorted(values, key=values.__getitem__, reverse=True)
    least = max(of_best * values[ranked[0]], of_mean * sum(values.values()) / len(values))
    return [box for box in ranked if values[box] >= least and values[box]]
