"""Running totals of many campaigns. Their size does not grow with the number of runs."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from tunisgui.engine.text import count
from tunisgui.systems.base.computer import ComputerPlayers, Hall, Outcome
from tunisgui.systems.base.system import AnySystem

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


class Summary:
    def __init__(
        self,
        system: AnySystem,
        computer: ComputerPlayers[Any],
        levels: Mapping[str, str],
        hall: Hall,
        seed: int,
    ) -> None:
        self.system, self.computer = system, computer
        self.levels, self.hall, self.seed = levels, hall, seed
        self.runs = 0
        self.verdicts = {verdict.id: 0 for verdict in computer.verdicts}
        self.events: dict[str, int] = {}
        self.fighting: Counter[str] = Counter()
        self.control: Counter[tuple[str, str]] = Counter()  # by place and side
        self._reached: Counter[int] = Counter()
        self._scores: tuple[dict[int, float], ...] = (defaultdict(float), defaultdict(float))
        self._series: dict[str, dict[int, float]] = {}

    def add(self, outcome: Outcome) -> None:
        self.runs += 1
        self.verdicts[outcome.verdict] += 1
        self.fighting.update(outcome.fighting)
        self.control.update(outcome.control.items())
        for name, happened in outcome.events.items():
            self.events[name] = self.events.get(name, 0) + happened
        for turn, scores in enumerate(outcome.scores):
            self._reached[turn] += 1
            for totals, score in zip(self._scores, scores, strict=True):
                totals[turn] += score
        for name, figures in outcome.series.items():
            totals = self._series.setdefault(name, defaultdict(float))
            for turn, figure in enumerate(figures):
                totals[turn] += figure

    def share(self, hits: int) -> Share:
        return Share.of(hits, self.runs)

    def wins(self, side: str) -> int:
        return sum(self.verdicts[v.id] for v in self.computer.verdicts if v.winner == side)

    def headlines(self) -> dict[str, Share]:
        wins = {f"Won by the {side.name}": self.wins(side.id) for side in self.system.sides}
        return {name: self.share(hits) for name, hits in (wins | self.events).items()}

    def scores(self) -> dict[str, list[float]]:
        """Like `series`, each turn's mean is over the games that reached that turn."""
        sides = (side.id for side in self.system.sides)
        return dict(zip(sides, map(self._means, self._scores), strict=True))

    def series(self) -> dict[str, list[float]]:
        return {name: self._means(totals) for name, totals in self._series.items()}

    def conditions(self) -> str:
        players = ", ".join(f"{side.name}: {self.levels[side.id]}" for side in self.system.sides)
        text = f"{self.runs:,} campaign{'s' * (self.runs != 1)} from seed {self.seed}. {players}."
        if not self.computer.has_hall:
            return text
        limits = "Limited to" if self.hall.binding else "No limits; measured against"
        hall = f"{count(self.hall.players, 'player')} a side and {count(self.hall.tables, 'table')}"
        return f"{text} {limits} {hall}."

    def _means(self, totals: Mapping[int, float]) -> list[float]:
        return [round(totals[turn] / games, 3) for turn, games in sorted(self._reached.items())]
