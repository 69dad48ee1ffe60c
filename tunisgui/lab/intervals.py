"""Estimates, each with its 95% interval."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

_Z = 1.96  # for 95%


class Share(NamedTuple):
    """A proportion with its 95% Wilson interval."""

    value: float
    low: float
    high: float

    @classmethod
    def of(cls, hits: int, runs: int) -> "Share":
        if not runs:
            return cls(0, 0, 1)
        share, pull = hits / runs, _Z * _Z / runs
        middle = (share + pull / 2) / (1 + pull)
        spread = _Z * math.sqrt(share * (1 - share) / runs + pull / (4 * runs)) / (1 + pull)
        return cls(share, max(0, middle - spread), min(1, middle + spread))

    def __str__(self) -> str:
        return f"{self.value:.1%} ({self.low * 100:.1f} to {self.high * 100:.1f})"


def paired_difference(first: Sequence[bool], second: Sequence[bool]) -> tuple[float, float]:
    """How much more often the second holds on the same seeds, and the 95% margin of that.

    The margin is McNemar's, corrected for continuity, so that a few runs never look like proof.
    """
    changes = [b - a for a, b in zip(first, second, strict=False)]
    return sum(changes) / len(changes), (_Z * math.sqrt(sum(map(abs, changes))) + 1) / len(changes)


class Mean(NamedTuple):
    """The mean of a figure that is never negative, with Student's 95% interval."""

    value: float
    low: float
    high: float

    @classmethod
    def of(cls, figures: Counter[float]) -> "Mean":
        runs = figures.total()
        mean = sum(figure * times for figure, times in figures.items()) / max(1, runs)
        if runs < 2:
            return cls(mean, mean, mean)
        variance = sum((figure - mean) ** 2 * n for figure, n in figures.items()) / (runs - 1)
        margin = _student(runs - 1) * math.sqrt(variance / runs)
        return cls(mean, max(0, mean - margin), mean + margin)

    def __str__(self) -> str:
        return f"{self.value:.1f} ({self.low:.1f} to {self.high:.1f})"


def _student(freedom: int) -> float:
    """Past the small cases, two terms of Fisher's expansion are within 0.01."""
    small = (12.706, 4.303, 3.182, 2.776, 2.571, 2.447)
    return (
        small[freedom - 1] if freedom <= len(small) else _Z + 2.372 / freedom + 2.823 / freedom**2
    )


def difference(first: Share, second: Share) -> tuple[float, float, float]:
    """The first less the second, of separate games, with Newcombe's interval."""
    change = first.value - second.value
    below = math.hypot(first.value - first.low, second.high - second.value)
    above = math.hypot(first.high - first.value, second.value - second.low)
    return change, change - below, change + above
