"""Plane geometry, for free maps and the editor. East is +x and south is +y."""

import math
from collections.abc import Sequence
from itertools import pairwise

Point = tuple[float, float]
Path = Sequence[Point]


def rounded(point: Point) -> Point:
    """To one decimal place, which is as fine as a command can say."""
    return round(float(point[0]), 1), round(float(point[1]), 1)


def toward(start: Point, degrees: float, far: float) -> Point:
    """`degrees` is a compass bearing."""
    angle = math.radians(degrees)
    return start[0] + far * math.sin(angle), start[1] - far * math.cos(angle)


def inside(point: Point, polygon: Path) -> bool:
    x, y = point
    crossings = sum(
        (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay)
        for (ax, ay), (bx, by) in pairwise((*polygon, polygon[0]))
    )
    return crossings % 2 == 1


def middle(polygon: Path) -> Point:
    """A point well inside, even where the polygon bends round its own centre."""
    xs, ys = zip(*polygon, strict=True)
    x = (min(xs) + max(xs)) / 2
    cuts = sorted(
        ay + (x - ax) * (by - ay) / (bx - ax)
        for (ax, ay), (bx, by) in pairwise((*polygon, polygon[0]))
        if (ax > x) != (bx > x)
    )
    spans = zip(cuts[::2], cuts[1::2], strict=False)
    top, bottom = max(spans, key=lambda span: span[1] - span[0], default=(min(ys), max(ys)))
    return rounded((x, (top + bottom) / 2))


def length(path: Path) -> float:
    return sum(math.dist(a, b) for a, b in pairwise(path))


def nearest(point: Point, path: Path) -> tuple[float, float]:
    """How far the point is from the path, and how far along the path it comes closest."""
    best, run = (math.dist(point, path[0]), 0.0), 0.0
    for (ax, ay), (bx, by) in pairwise(path):
        dx, dy = bx - ax, by - ay
        if leg := math.hypot(dx, dy):
            along = max(0.0, min(leg, ((point[0] - ax) * dx + (point[1] - ay) * dy) / leg))
            foot = ax + dx * along / leg, ay + dy * along / leg
            best = min(best, (math.dist(point, foot), run + along))
            run += leg
    return best


def away(point: Point, path: Path) -> float:
    return nearest(point, path)[0]


def point_along(path: Path, far: float) -> Point:
    for a, b in pairwise(path):
        if (leg := math.dist(a, b)) and far <= leg:
            return a[0] + (b[0] - a[0]) * far / leg, a[1] + (b[1] - a[1]) * far / leg
        far -= leg
    return path[-1]


def stretch(path: Path, start: float, end: float) -> tuple[Point, ...]:
    """The part of a path between two distances along it."""
    corners = (path[n] for n in range(len(path)) if start < length(path[: n + 1]) < end)
    return tuple(map(rounded, (point_along(path, start), *corners, point_along(path, end))))
