"""A sweep, a hall's fit and what decides the game, as text and as JSON."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from tunisgui.engine.text import agreeing
from tunisgui.lab import factors, fit
from tunisgui.lab.export import as_json
from tunisgui.lab.summary import Summary
from tunisgui.lab.sweep import Finding, Measure, by_question, measures
from tunisgui.lab.variables import written

_CHART_WIDTH = 40


def finding_json(finding: Finding) -> dict[str, Any]:
    figures = {
        measure.name: dict(zip(("value", "low", "high"), measure.figures, strict=True))
        for measure in measures(finding.summary)
    }
    found = {"name": finding.name, "settings": finding.settings, "measures": figures}
    return found | as_json(finding.summary) | factors_json(finding)


def factors_json(finding: Finding) -> dict[str, Any]:
    if not finding.experiment.explain:
        return {}
    found = [
        {
            "kind": kind,
            "fact": factor.fact.text,
            "with": {"runs": factor.games_with, "won": round(factor.won_with.value, 4)},
            "without": {"runs": factor.games_without, "won": round(factor.won_without.value, 4)},
            "interval": [round(end, 4) for end in factor.change[1:]],
            "clear": factor.clear,
        }
        for kind, ranked in finding.summary.factors.ranked().items()
        for factor in ranked
    ]
    return {"associations": found}


def fit_json(found: fit.Fit) -> dict[str, Any]:
    return {
        "recommended": finding_json(found.checked[0]),
        "reasons": found.reasons(),
        "tried": [finding_json(finding) for finding in found.tried],
    }


def table(findings: Sequence[Finding]) -> list[list[str]]:
    """Headings, then a row for each set-up."""
    head = ["Set-up", *(measure.name for measure in measures(findings[0].summary))]
    return [head, *([f.name, *map(str, measures(f.summary))] for f in findings)]


def chart_lines(findings: Sequence[Finding]) -> Iterator[str]:
    width = max(len(finding.name) for finding in findings)
    for question, chart in by_question(findings).items():
        for series in chart:
            most = 100 if series[0].unit else math.ceil(max(1, *(m.figures[2] for m in series)))
            yield f"{question}: {series[0].name} (0 to {most}{series[0].unit})"
            for finding, measure in zip(findings, series, strict=True):
                yield f"  {finding.name:{width}} |{_whisker(measure, most)}| {measure}"
            yield ""


def _whisker(measure: Measure, most: float) -> str:
    at, low, high = (round(min(1, n / most) * _CHART_WIDTH) for n in measure.figures)
    return f"{'':{low}}{'-' * (at - low)}o{'-' * (high - at)}".ljust(_CHART_WIDTH + 1)


def sweep_lines(key: str, findings: Sequence[Finding]) -> Iterator[str]:
    first = findings[0].summary
    yield f"{first.system.scenario.title}: a sweep of {key}, on the same seeds."
    yield f"For the first value: {first.conditions()}"
    yield ""
    yield from chart_lines(findings)
    yield f"Dashes and brackets show 95% intervals. {first.computer.caveat}"


def fit_lines(found: fit.Fit) -> Iterator[str]:
    first = found.tried[0].summary
    yield found.headline()
    yield from found.reasons()
    settings = found.chosen.settings.items()
    yield "Its settings: " + " ".join(f'--set "{key}={written(value)}"' for key, value in settings)
    yield from ("", "The check, on fresh seeds")
    yield from _aligned(table(found.evidence))
    yield from ("", f"The trial. {first.conditions()}")
    yield from _aligned(table(found.tried))
    yield from ("", fit.RULE, f"Brackets hold 95% intervals. {first.computer.caveat}")


def factor_lines(summary: Summary) -> Iterator[str]:
    first = summary.system.sides[0]
    yield f"What decides the game: how often {first.the} {agreeing('win', first.plural)}"
    rows: list[list[str]] = []
    for kind, ranked in summary.factors.ranked().items():
        rows.append([kind, "With", "Without", "Difference", ""])
        rows += [[f"  {factor.fact.text}", *factor_cells(factor)] for factor in ranked]
    yield from _aligned(rows) if rows else [factors.TOO_FEW]
    yield factors.CAVEAT


def factor_cells(factor: factors.Factor) -> list[str]:
    return [
        f"{factor.won_with.value:.0%} of {factor.games_with}",
        f"{factor.won_without.value:.0%} of {factor.games_without}",
        factor.change_words,
        factor.weight,
    ]


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, cells)) for cells in zip(*rows, strict=True)]
    return ("  ".join(map(str.ljust, cells, widths)).rstrip() for cells in rows)
