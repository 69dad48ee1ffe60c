"""Several set-ups on the same seeds, and the measures that tell them apart."""

from array import array
from collections.abc import Mapping, Sequence
from contextlib import closing
from typing import NamedTuple

from tunisgui.engine.errors import FileError
from tunisgui.engine.text import agreeing, quoted
from tunisgui.lab.batch import Experiment, Runner, Stopped, rounds
from tunisgui.lab.intervals import Mean, Share
from tunisgui.lab.summary import Run, Summary
from tunisgui.lab.variables import variables, varied, written

MOST_VALUES = 12


class Finding:
    """One set-up, and what has come of it so far."""

    def __init__(
        self, name: str, experiment: Experiment, settings: Mapping[str, object] | None = None
    ) -> None:
        self.name, self.settings = name, settings or {}
        self.experiment = varied(experiment, self.settings)
        self.runner = Runner(self.experiment)
        self.summary = self.runner.summary()
        self._finals = array("q")  # each run's verdict, turns and two scores

    def add(self, run: Run) -> None:
        outcome = run.outcome
        verdict = list(self.summary.verdicts).index(outcome.verdict)
        self._finals.extend((verdict, len(outcome.scores), *outcome.scores[-1]))
        self.summary.add(run)

    def run(self, index: int) -> tuple[str, int, int, int]:
        verdict, turns, first, second = self._finals[index * 4 : index * 4 + 4]
        name = self.summary.computer.verdicts[verdict].name
        return name[0].upper() + name[1:], turns, first, second

    def won(self, side: str) -> list[bool]:
        return [self.summary.computer.verdicts[n].winner == side for n in self._finals[::4]]


def play(findings: Sequence[Finding], runs: int, jobs: int | None, stopped: Stopped = bool) -> None:
    with closing(rounds([finding.runner for finding in findings], runs, jobs, stopped)) as played:
        for one_seed in played:
            for finding, run in zip(findings, one_seed, strict=True):
                finding.add(run)


def sweep(experiment: Experiment, key: str, values: Sequence[object] | None) -> list[Finding]:
    """A set-up for each value, all checked before any is played. With none, the usual values."""
    runner = Runner(experiment)
    known = variables(runner.system, runner.computer).get(key)
    choices = known.choices if known else ()
    if values is None:
        if len(choices) < 2:
            raise FileError(f"{quoted(key)} has no usual values. Give some: {key}=1,2,3")
        values = [value for value, _ in choices][:MOST_VALUES]
    distinct = {written(value): value for value in values}
    if not 2 <= len(distinct) <= MOST_VALUES:
        raise FileError(f"A sweep takes 2 to {MOST_VALUES} different values, not {len(distinct)}.")
    names = {written(value): name for value, name in choices}
    return [Finding(names.get(text, text), experiment, {key: v}) for text, v in distinct.items()]


class Measure(NamedTuple):
    question: str
    name: str
    estimate: Share | Mean
    unit: str = "%"
    side: str = ""  # whose colour it has

    @property
    def figures(self) -> tuple[float, ...]:
        """The value and its interval, in `unit`."""
        scale = 100 if isinstance(self.estimate, Share) else 1
        figures = (round(part * scale, 2) for part in self.estimate)
        return tuple(min(figure, 100) if self.unit else figure for figure in figures)

    def __str__(self) -> str:
        digits = 0 if self.unit else 1
        value, low, high = (f"{figure:.{digits}f}" for figure in self.figures)
        return f"{value}{self.unit} ({low} to {high})"


def measures(summary: Summary) -> list[Measure]:
    """Fairness, closeness, and for a game with a hall, tables and seats."""
    found = [
        Measure(
            "Fairness",
            f"{side.name} {agreeing('win', side.plural)}",
            summary.share(summary.wins(side.id)),
            side=side.id,
        )
        for side in summary.system.sides
    ]
    if any(verdict.major for verdict in summary.computer.verdicts):
        found.append(Measure("Closeness", "Major verdicts", summary.share(summary.majors())))
    else:
        found.append(Measure("Closeness", "Final gap in score", Mean.of(summary.gaps)))
    if summary.computer.has_hall:
        found += [
            Measure("Tables needed", "Busiest day", Mean.of(summary.tables), ""),
            Measure("The hall", "Short of tables", summary.share(summary.short_of_tables())),
            Measure("The hall", "Players idle", Mean.of(summary.idle)),
        ]
    return found


def by_question(findings: Sequence[Finding]) -> dict[str, list[Sequence[Measure]]]:
    """For each chart its series, each with a measure of every set-up."""
    charts: dict[str, list[Sequence[Measure]]] = {}
    for series in zip(*(measures(finding.summary) for finding in findings), strict=True):
        charts.setdefault(series[0].question, []).append(series)
    return charts
