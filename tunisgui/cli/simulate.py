"""`tunisgui simulate`"""

import argparse
import re
from collections.abc import Callable

from tunisgui.campaign import Campaign, host_of, is_campaign
from tunisgui.cli.common import UsageError, add_source, copy_of
from tunisgui.engine.text import fold, listing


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
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")


def run(options: argparse.Namespace) -> None:
    import json

    from tunisgui.lab import export
    from tunisgui.lab.batch import Experiment, run_batch
    from tunisgui.systems.base.computer import Hall

    if not is_campaign(options.source):
        game = Campaign.new(options.source, settings=dict(options.set))
    elif options.set:
        raise UsageError(f"{options.source}: a campaign keeps its own settings. Leave out --set.")
    else:
        game = copy_of(options.source)
    host = host_of(game)
    sides = [side.id for side in host.system.sides]
    levels = [fold(level) for level in options.players.split(",")] if options.players else []
    if len(levels) > len(sides):
        raise UsageError(f"--players takes one level, or one for each of {listing(sides)}.")
    experiment = Experiment(
        host.system.scenario,
        options.seed,
        dict(zip(sides, levels * len(sides), strict=False)),
        Hall(*options.hall)._replace(binding=not options.no_limits),
        host.journal.state,
    )
    summary = run_batch(experiment, options.runs, options.jobs)
    if options.json:
        print(json.dumps(export.as_json(summary), indent=2))
    else:
        print(*export.as_lines(summary), sep="\n")
        if is_campaign(options.source):
            print(f"Each was played on from {host.turn} of the campaign.")


def _whole(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if re.fullmatch("[0-9]{1,9}", text.strip()) and least <= int(text) <= most:
            return int(text)
        raise argparse.ArgumentTypeError(f"must be a whole number from {least} to {most:,}")

    return read


def _hall(text: str) -> tuple[int, int]:
    players, _, tables = text.partition(",")
    return _whole(1, 999)(players), _whole(1, 99)(tables)


def _setting(text: str) -> tuple[str, object]:
    import tomllib

    key, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError("must be such as scoring=supplied")
    try:
        return key, tomllib.loads(f"value = {value}")["value"]
    except (ValueError, RecursionError):
        return key, value
