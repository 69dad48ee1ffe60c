"""The map in the form that planning needs: values, and searches along the roads."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass

from tunisgui.scenario.sides import SIDES
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.words import FOOT_PHASE, PULSES
from tunisgui.systems.tunis.rules import odds
from tunisgui.systems.tunis.rules.victory import worth

DAY = len(PULSES)
FOOT_TIME = sum(pulse < FOOT_PHASE for pulse in PULSES) + 0.5  # in pulses
_RIDES_KEPT = 8

_Ride = tuple[float, float, tuple[str, ...]]


@dataclass(slots=True)
class Approach:
    time: float  # in pulses
    path: tuple[str, ...]  # from the start
    gain: float  # of the boxes passed


class PlanningMap:
    def __init__(self, compiled: CompiledScenario, poor_days: int) -> None:
        self.compiled = compiled
        self.links = links = compiled.board.links
        self.worth = {side: {box: worth(compiled, box, side) for box in links} for side in SIDES}
        swings = sorted(sum(values[box] for values in self.worth.values()) for box in links)
        self.middling = max(1, swings[len(swings) // 8]) / 2  # a box near the middle of the map
        self.defence = {box: odds.defence(compiled, box, poor_days) for box in links}
        self.roads = {
            box: [(to, cost) for to in near if (cost := compiled.cost(box, to, True, poor_days))]
            for box, near in links.items()
        }
        self.presence: dict[float, float] = {
            time: odds.presence(compiled, compiled.table_minute(phase))
            for time, phase in ((0, None), (FOOT_TIME, FOOT_PHASE), *enumerate(PULSES, 1))
        }
        # Roads from each side's entries, which says what lies to its rear.
        self.depth = {side: self.roads_from(compiled.entries_of[side])[0] for side in SIDES}

    def roads_from(
        self, starts: Iterable[str], stops: Container[str] = ()
    ) -> tuple[dict[str, int], dict[str, str]]:
        """How many roads each box is from the nearest start, and the next box towards it."""
        frontier = list(starts)
        far, back = dict.fromkeys(frontier, 0), {}
        for box in frontier:
            for to in self.links[box]:
                if to not in far:
                    far[to], back[to] = far[box] + 1, box
                    if to not in stops:
                        frontier.append(to)
        return far, back

    def ride(
        self, starts: Iterable[str], stops: Container[str], gains: Mapping[str, float]
    ) -> dict[str, Approach]:
        """The quickest way to each box today; of equal ways, the one that takes the most."""
        best: dict[str, tuple[int, float, tuple[str, ...]]] = {
            box: (0, 0, (box,)) for box in starts
        }
        due: list[list[str]] = [list(best), *([] for _ in range(DAY))]
        for time, boxes in enumerate(due):
            for box in boxes:
                when, gain, path = best[box]
                if when != time or box in stops:
                    continue
                for to, cost in self.roads[box]:
                    then, rival = time + cost, best.get(to)
                    if then > DAY or (rival and rival[0] < then):
                        continue
                    if not rival or then < rival[0]:
                        due[then].append(to)
                    elif gain + gains[to] <= rival[1]:
                        continue
                    best[to] = (then, gain + gains[to], (*path, to))
        return {box: Approach(time, path, gain) for box, (time, gain, path) in best.items()}

    def walk(self, starts: Iterable[str], stops: Container[str]) -> dict[str, Approach]:
        ways = {box: Approach(0, (box,), 0) for box in starts}
        for box in [box for box in ways if box not in stops]:
            for to in self.links[box]:
                if to not in ways:
                    ways[to] = Approach(FOOT_TIME, (box, to), 0)
        return ways

    def sweep(
        self,
        starts: Iterable[str],
        stops: Container[str],
        gains: Mapping[str, float],
        held: Mapping[str, float],
        threat: Mapping[str, float],
        luck: float,
    ) -> Approach:
        """The day's ride that takes the most.

        `held` is what ending in a box adds. `luck` is the chance of getting through a box that
        the enemy could have reached first.
        """
        best = Approach(0, (), 0)
        # For each pulse, the best ride that ends in each box: its gain, chance and path.
        reached: list[dict[str, _Ride]] = [{} for _ in range(DAY + 1)]
        reached[0] = {box: (0, 1, (box,)) for box in starts if box not in stops}
        roads, never = self.roads, DAY + 1
        for time, ends in enumerate(reached):
            rides = sorted(ends.values(), reverse=True)[:_RIDES_KEPT] if time else ends.values()
            for gain, chance, path in rides:
                if (total := gain + chance * held[path[-1]]) > best.gain:
                    best = Approach(time, path, total)
                for to, cost in roads[path[-1]]:
                    if (then := time + cost) > DAY or to in stops:
                        continue
                    left = chance * luck if threat.get(to, never) <= then else chance
                    more = gain if to in path else gain + left * gains[to]
                    if (rival := reached[then].get(to)) is None or more > rival[0]:
                        reached[then][to] = (more, left, (*path, to))
        return best
