"""Divides the plane among labelled points, each taking the ground that is nearest to it."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from operator import add, sub
from random import Random
from typing import NamedTuple

from tunisgui.geometry.plane import Path, Point, length

_EASINGS = 6
_NEAR_A_CORNER = 2 * _EASINGS + 1  # points
_Corner = tuple[Point, int]  # with the site beyond the edge that starts there; below 0 is the rim


class Border(NamedTuple):
    """A stretch of an outline, with its own ground on the right hand."""

    beyond: str | None  # the label on the other side; None at the rim
    points: tuple[Point, ...]


def outlines(
    sites: Sequence[Point], labels: Sequence[str], margin: float
) -> Iterator[tuple[str, list[Border]]]:
    """Each closed outline of each label's ground, which reaches `margin` past the outer sites."""
    # Four sites on one circle, as on any regular map, would leave it unsure which cells touch.
    rng, shake = Random(0), margin * 1e-6
    sites = [(x + rng.random() * shake, y + rng.random() * shake) for x, y in sites]
    xs, ys = zip(*sites, strict=True)
    left, right, top, bottom = (
        min(xs) - margin,
        max(xs) + margin,
        min(ys) - margin,
        max(ys) + margin,
    )
    rim = [((left, top), -1), ((right, top), -2), ((right, bottom), -3), ((left, bottom), -4)]
    # A corner is known by the three cells that meet at it.
    edges: dict[tuple[str, frozenset[int]], tuple[str | None, Point, Point, frozenset[int]]] = {}
    for own, label in enumerate(labels):
        cell = _cell(sites, own, rim)
        for index, (start, other) in enumerate(cell):
            beyond = labels[other] if other >= 0 else None
            if beyond != label:
                before, (end, after) = cell[index - 1][1], cell[(index + 1) % len(cell)]
                corner = frozenset((own, other, after))
                edges[label, frozenset((own, other, before))] = beyond, start, end, corner
    while edges:
        label, corner = next(iter(edges))
        loop = []
        while edge := edges.pop((label, corner), None):
            loop.append(edge)
            corner = edge[3]
        first = next((n for n in range(len(loop)) if loop[n][0] != loop[n - 1][0]), 0)
        runs = [list(run) for _, run in groupby(loop[first:] + loop[:first], lambda e: e[0])]
        yield label, [Border(run[0][0], (run[0][1], *(e[2] for e in run))) for run in runs]


def _cell(sites: Sequence[Point], own: int, cell: list[_Corner]) -> list[_Corner]:
    x, y = site = sites[own]
    gaps = [math.dist(site, other) for other in sites]
    reach = math.inf
    for other in sorted(range(len(sites)), key=gaps.__getitem__)[1:]:
        if gaps[other] > 2 * reach:
            break
        dx, dy, half = sites[other][0] - x, sites[other][1] - y, gaps[other] ** 2 / 2
        past = [(px - x) * dx + (py - y) * dy - half for (px, py), _ in cell]
        if max(past) > 0:
            cell = list(_cut(cell, past, other))
            reach = max(math.dist(site, point) for point, _ in cell)
    return cell


def _cut(cell: Sequence[_Corner], past: Sequence[float], other: int) -> Iterator[_Corner]:
    for index, ((ax, ay), beyond) in enumerate(cell):
        following = (index + 1) % len(cell)
        here, there, (bx, by) = past[index], past[following], cell[following][0]
        if here <= 0:
            yield cell[index]
        if (here <= 0) != (there <= 0):
            share = here / (here - there)
            yield (ax + (bx - ax) * share, ay + (by - ay) * share), other if here <= 0 else beyond


def smoothed(path: Path, radius: float) -> tuple[Point, ...]:
    """With its corners rounded. The ends stay put, unless they meet."""
    closed = math.dist(path[0], path[-1]) < radius / 1000
    points = _evenly(path, max(4, min(4000, round(length(path) / radius * 2))))
    for _ in range(_EASINGS):  # each point becomes a + 2b + c, which is four times too far out
        ring = [points[-2], *points, points[1]] if closed else points
        sums = list(map(add, ring, ring[1:]))
        eased = list(map(add, sums, sums[1:]))
        points = eased if closed else [4 * points[0], *eased, 4 * points[-1]]
    points = [point / 4**_EASINGS for point in points]
    kept = points[:1]
    for here, following in pairwise(points[1:]):
        if abs(((here - kept[-1]).conjugate() * (following - here)).imag) > radius**2 / 200:
            kept.append(here)
    return tuple((point.real, point.imag) for point in (*kept, points[-1]))


def _evenly(path: Path, steps: int) -> list[complex]:
    """It leaves out the middle of a long leg, which easing would not bend."""
    corners = [complex(*point) for point in path]
    points, step, run, first = corners[:1], length(path) / steps, 0.0, 1
    for a, b in pairwise(corners):
        if leg := abs(b - a):
            marks: Sequence[int] = range(first, min(steps, math.ceil((run + leg) / step)))
            first += len(marks)
            if len(marks) > 2 * _NEAR_A_CORNER:
                marks = [*marks[:_NEAR_A_CORNER], *marks[-_NEAR_A_CORNER:]]
            points += [a + (b - a) * (mark * step - run) / leg for mark in marks]
            run += leg
    return [*points, corners[-1]]


def rightwards(path: Path) -> list[tuple[float, float, float, float]]:
    """Each point of a smooth path, with a step of one towards its right hand."""
    points = [complex(x, y) for x, y in path]
    ways = [way / (abs(way) or 1) for way in map(sub, points[1:], points)]
    ahead = (way / (abs(way) or 1) for way in map(add, ways[:1] + ways, ways + ways[-1:]))
    return [(x, y, -way.imag, way.real) for (x, y), way in zip(path, ahead, strict=True)]
