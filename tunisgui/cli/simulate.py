"""`tunisgui simulate`"""

import argparse
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tunisgui.campaign import is_campaign
from tunisgui.cli.common import UsageError, add_source, need_qt
from tunisgui.engine.text import listing

if TYPE_CHECKING:
    from tunisgui.lab.batch import Experiment
    from tunisgui.lab.sweep import Finding

    Answer = tuple[list[Finding], dict[str, Any], Iterable[str]]  # with its JSON and its text


def configure(parser: argparse.ArgumentParser) -> None:
    add_source(parser)
    parser.add_argument("--runs", metavar="N", type=_whole(1, 1_000_000), required=True)
    parser.add_argument(
        "--seed", metavar="N", type=int, default=1, help="the first run's dice seed"
    )
    parser.add_argument(
        "--jobs", metavar="N", type=_whole(1, 61), help="processes; one for each core"
    )
    parser.add_argument("--players", metavar="LEVEL[,LEVEL]", help="for both sides, or for each")
    parser.add_argument("--hall", metavar="PLAYERS,TABLES", type=_hall, default=(), help="18,6")
    parser.add_argument("--no-limits", action="store_true", help="the hall limits nothing")
    parser.add_argument(
        "--set",
        metavar="KEY=VALUE",
        type=_setting,
        action="append",
        default=[],
        help="replace a setting, such as scoring=supplied or tables.draws=[10,5]",
    )
    question = parser.add_mutually_exclusive_group()
    question.add_argument(
        "--sweep",
        metavar="KEY[=VALUES]",
        help="play each value on the same seeds, such as days=3,4,5 or tables.band_values",
    )
    question.add_argument(
        "--fit-hall",
        metavar="PLAYERS,TABLES,HOURS",
        type=_hall_to_fit,
        help="recommend a set-up, such as for 36,6,14; the players are those of both sides",
    )
    parser.add_argument("--why", action="store_true", help="list what goes with the verdict")
    parser.add_argument("--chart", metavar="PNG", type=Path, help="also save the charts")
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")


def run(options: argparse.Namespace) -> None:
    import json

    from tunisgui.lab import answers

    if options.chart:
        need_qt(display=False)
    ask = _fit if options.fit_hall else _sweep if options.sweep is not None else _batch
    findings, figures, lines = ask(_experiment(options), options)
    if options.json:
        print(json.dumps(figures, indent=2, default=str))
    else:
        print(*lines, sep="\n")
        for finding in findings if options.why else ():
            print("", finding.name, *answers.factor_lines(finding.summary), sep="\n")
        if (position := findings[0].experiment.position) is not None:
            turn = findings[0].summary.system.turn(position)
            print(f"Each was played on from {turn} of the campaign.")
    if options.chart:
        from tunisgui.ui.lab.answers import save_charts

        save_charts(findings, options.chart)


def _experiment(options: argparse.Namespace) -> "Experiment":
    from tunisgui.lab.variables import read_value, varied
    from tunisgui.scenario.sides import SIDES
    from tunisgui.simulation import experiment_on
    from tunisgui.systems.base.computer import Hall

    if options.set and is_campaign(options.source):
        raise UsageError(f"{options.source}: a campaign keeps its own settings. Leave out --set.")
    if options.fit_hall and (options.hall or options.no_limits):
        raise UsageError("--fit-hall names its own hall. Leave out --hall and --no-limits.")
    levels = options.players.split(",") if options.players else []
    if len(levels) > len(SIDES):
        raise UsageError(f"--players takes one level, or one for each of {listing(SIDES)}.")
    experiment = experiment_on(options.source, None)._replace(
        seed=options.seed,
        levels=dict(zip(SIDES, levels * len(SIDES), strict=False)),
        hall=Hall(*options.hall)._replace(binding=not options.no_limits),
        explain=options.why,
    )
    return varied(experiment, {key: read_value(text) for key, text in options.set})


def _batch(experiment: "Experiment", options: argparse.Namespace) -> "Answer":
    from tunisgui.lab import answers, export, sweep

    finding = sweep.Finding(experiment.scenario.title, experiment)
    sweep.play([finding], options.runs, options.jobs)
    figures = export.as_json(finding.summary) | answers.factors_json(finding)
    return [finding], figures, export.as_lines(finding.summary)


def _sweep(experiment: "Experiment", options: argparse.Namespace) -> "Answer":
    from tunisgui.lab import answers, sweep
    from tunisgui.lab.variables import read_values

    key, equals, values = options.sweep.partition("=")
    findings = sweep.sweep(experiment, key, read_values(values) if equals else None)
    sweep.play(findings, options.runs, options.jobs)
    figures = {"key": key, "sweep": [answers.finding_json(finding) for finding in findings]}
    return findings, figures, answers.sweep_lines(key, findings)


def _fit(experiment: "Experiment", options: argparse.Namespace) -> "Answer":
    from tunisgui.lab import answers
    from tunisgui.lab.fit import Fit

    fit = Fit(experiment, *options.fit_hall)
    fit.play(options.runs, options.jobs)
    return fit.evidence, answers.fit_json(fit), answers.fit_lines(fit)


def _whole(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if re.fullmatch("[0-9]{1,9}", text.strip()) and least <= int(text) <= most:
            return int(text)
        raise argparse.ArgumentTypeError(f"must be a whole number from {least} to {most:,}")

    return read


def _hall(text: str) -> tuple[int, int]:
    players, _, tables = text.partition(",")
    return _whole(1, 999)(players), _whole(1, 99)(tables)


def _hall_to_fit(text: str) -> tuple[int, int, float]:
    found = re.fullmatch(r"([^,]*),([^,]*),\s*([0-9]{1,3}(?:\.[0-9]{1,2})?)\s*", text)
    if not found:
        raise argparse.ArgumentTypeError("must be players, tables and hours, such as 36,6,14")
    return _whole(2, 1998)(found[1]), _whole(1, 99)(found[2]), float(found[3])


def _setting(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError("must be such as scoring=supplied")
    return key, value
