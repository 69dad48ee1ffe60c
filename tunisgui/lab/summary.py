"""Running totals of many campaigns. Their size does not grow with the number of runs."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tunisgui.engine.text import count
from tunisgui.lab.factors import Factors
from tunisgui.lab.intervals import Share
from tunisgui.systems.base.computer import AnyComputer, Fact, Hall, Outcome
from tunisgui.systems.base.system import AnySystem

_MOST_REASONS = 20


class Run(NamedTuple):
    outcome: Outcome
    facts: Mapping[Fact, bool]
    refusals: Sequence[str]  # of the lines that a script's function gave


class Summary:
    def __init__(
        self,
        system: AnySystem,
        computer: AnyComputer,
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
        self.refused = 0
        self.refusals: Counter[str] = Counter()  # by reason, for the first few reasons
        self.factors = Factors()
        # How many games had each figure. The last two are in whole percentages.
        self.tables: Counter[float] = Counter()
        self.idle: Counter[float] = Counter()
        self.gaps: Counter[float] = Counter()
        self._winners = {verdict.id: verdict.winner for verdict in computer.verdicts}
        self._reached: Counter[int] = Counter()
        self._scores: tuple[dict[int, float], ...] = (defaultdict(float), defaultdict(float))
        self._series: dict[str, dict[int, float]] = {}

    def add(self, run: Run) -> None:
        outcome = run.outcome
        self.runs += 1
        self.refused += len(run.refusals)
        for reason in run.refusals:
            if reason in self.refusals or len(self.refusals) < _MOST_REASONS:
                self.refusals[reason] += 1
        self.factors.add(run.facts, self._winners[outcome.verdict] == self.system.sides[0].id)
        self.tables[outcome.tables] += 1
        self.idle[round(100 * outcome.idle)] += 1
        first, second = outcome.scores[-1]
        self.gaps[round(100 * abs(first - second) / max(1, abs(first) + abs(second)))] += 1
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

    def majors(self) -> int:
        return sum(self.verdicts[v.id] for v in self.computer.verdicts if v.major)

    def short_of_tables(self) -> int:
        return sum(games for needed, games in self.tables.items() if needed > self.hall.tables)

    def headlines(self) -> dict[str, Share]:
        wins = {f"Won by {side.the}": self.wins(side.id) for side in self.system.sides}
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
