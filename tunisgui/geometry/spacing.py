"""How large equal boxes can be about given points, and how to part the few that are too close."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache

from tunisgui.geometry.plane import Point

_NEAR = 120  # points compared with each, from west to east
_ROUNDS = 24


def _pairs(points: Sequence[Point], reach: float = math.inf) -> Iterator[tuple[int, int]]:
    order = sorted(range(len(points)), key=points.__getitem__)
    for rank, a in enumerate(order):
        for b in order[rank + 1 : rank + _NEAR]:
            if points[b][0] - points[a][0] >= reach:
                break
            yield a, b


@lru_cache(maxsize=8)
def spread(points: tuple[Point, ...], room: Point) -> tuple[float, tuple[Point, ...]]:
    """The share of `room` that each point can have, and where each stands to have it.

    The usual gap sets the share, so that one close pair steps apart and shrinks nothing.
    """
    spots = [(x / room[0], y / room[1]) for x, y in points]
    gaps = [1.0] * len(spots)
    for a, b in _pairs(spots, 1):
        if gap := max(abs(spots[a][0] - spots[b][0]), abs(spots[a][1] - spots[b][1])):
            gaps[a], gaps[b] = min(gaps[a], gap), min(gaps[b], gap)
    if not spots:
        return 1, ()
    wide, high = (max(axis) - min(axis) for axis in zip(*spots, strict=True))
    evenly = math.sqrt(wide * high / len(spots)) / 2
    share = max(0.01, min(1, max(sorted(gaps)[(len(gaps) - 1) // 2], evenly)))
    if min(gaps) > share * 0.8:
        share = min(gaps)  # better a little smaller than out of place
    for _ in range(6):
        moved = list(spots)
        if any(not _part(moved, share) for _ in range(_ROUNDS)):
            break
        share *= 0.8
    return share, tuple(
        point if new == old else (new[0] * room[0], new[1] * room[1])
        for point, old, new in zip(points, spots, moved, strict=True)
    )


def _part(spots: list[Point], size: float) -> bool:
    """Pushes each overlapping pair apart by the shorter way. Returns whether there was any."""
    pushed = False
    for a, b in list(_pairs(spots, size)):
        (ax, ay), (bx, by) = spots[a], spots[b]
        across, down = size - abs(bx - ax), size - abs(by - ay)
        if min(across, down) > size * 0.02:
            dx = math.copysign(across * 0.52, bx - ax) if across <= down else 0
            dy = math.copysign(down * 0.52, by - ay) if across > down else 0
            spots[a], spots[b], pushed = (ax - dx, ay - dy), (bx + dx, by + dy), True
    return pushed


def largest(points: tuple[Point, ...], size: Point, wanted: Point) -> Point:
    """`size`, grown towards `wanted` as far as the neighbours allow: in height, then in width."""
    gaps = _tightest(points)
    high = min([wanted[1], *(dy * 0.86 for dx, dy in gaps if dx < size[0] * 1.06)])
    high = max(high, size[1])
    wide = min([wanted[0], *(dx * 0.92 for dx, dy in gaps if dy < high * 1.1)])
    return max(wide, size[0]), high


@lru_cache(maxsize=4)
def _tightest(points: tuple[Point, ...]) -> list[Point]:
    """The gaps, across and down, of each pair than which no other is closer both ways."""
    gaps = {
        (points[b][0] - points[a][0], abs(points[b][1] - points[a][1])) for a, b in _pairs(points)
    }
    kept: list[Point] = []
    for gap in sorted(gaps):
        if not kept or gap[1] < kept[-1][1]:
            kept.append(gap)
    return kept
