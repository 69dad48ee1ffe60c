"""The searches of our own, for the maps' reach and the computer players' routes.

networkx does the rest of the graph work. It is too slow for this: scenarios are checked before the
first paint, which importing it would put off, and the lab would miss its target for speed.
tests/benchmarks/graphs.py measures both.
"""

from collections.abc import Callable, Container, Iterable, Mapping
from math import inf
from typing import TypeVar

CostT = TypeVar("CostT", int, float)


def search(
    links: Callable[[str], Iterable[tuple[str, CostT]]],
    starts: Iterable[str],
    limit: float = inf,
    stops: Container[str] = (),
) -> tuple[dict[str, CostT], dict[str, str]]:
    """The least cost of each place within the limit, and the place before it on that way.

    `links` gives a place's neighbours, each with its cost. A way may end in one of the `stops`,
    but leaves it only if it starts there. Of equal ways, the first found is kept.
    """
    costs: dict[str, CostT] = dict.fromkeys(starts, 0)
    before: dict[str, str] = {}
    # Maps have few different costs, so a list for each is quicker than a heap.
    due: dict[CostT, list[str]] = {0: list(costs)}
    while due:
        spent = min(due)
        for place in due.pop(spent):
            if costs[place] < spent:
                continue
            for to, cost in links(place):
                total = spent + cost
                if (to not in costs or total < costs[to]) and total <= limit:
                    costs[to] = total
                    before[to] = place
                    if to in stops:
                        continue
                    if total in due:
                        due[total].append(to)
                    else:
                        due[total] = [to]
    return costs, before


def spread(
    links: Mapping[str, Iterable[str]],
    starts: Iterable[str],
    limit: float = inf,
    stops: Container[str] = (),
) -> tuple[dict[str, int], dict[str, str]]:
    """The same as `search` where every link costs 1, in half the time."""
    costs = dict.fromkeys(starts, 0)
    before: dict[str, str] = {}
    edge, total = list(costs), 0
    while edge and (total := total + 1) <= limit:
        places, edge = edge, []
        for place in places:
            for to in links[place]:
                if to not in costs:
                    costs[to] = total
                    before[to] = place
                    if to not in stops:
                        edge.append(to)
    return costs, before


def path_to(end: str, before: dict[str, str]) -> tuple[str, ...]:
    """The way that a search found, from its start."""
    path = [end]
    while end in before:
        end = before[end]
        path.append(end)
    return tuple(reversed(path))
