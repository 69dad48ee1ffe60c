"""The command line."""

import argparse
import contextlib
import gc
import io
import os
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from types import ModuleType
from typing import NoReturn

from tunisgui import __version__
from tunisgui.campaign import (
    MAIN_SCENARIO,
    Campaign,
    is_campaign,
    journal_of,
    load_scenario,
    play_script,
)
from tunisgui.core.errors import CommandError, FileError, InUseError
from tunisgui.core.report import STAFF, Report
from tunisgui.core.text import did_you_mean, fold, listing
from tunisgui.core.textfile import cause, read_stream, read_text

_SOURCE = "a bundled name, a scenario file or a campaign file"
_SIZES = ((640, 480), (7680, 4320))


class UsageError(Exception):
    pass


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f'{message}. See "{self.prog} --help".')


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    _spare_plugins()
    try:
        options = _parse(list(sys.argv[1:] if argv is None else argv))
        if options.action is not _window:  # which collects again once the map is painted
            gc.enable()
        status = int(options.action(options) or 0)
        if sys.stdout:
            sys.stdout.flush()
    except (UsageError, CommandError, FileError) as error:
        print(f"tunisgui: {error}", file=sys.stderr)
        return 2
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough; keep Python's last flush quiet too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        print(f"tunisgui: the output cannot be written: {cause(error)}.", file=sys.stderr)
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 2
    except KeyboardInterrupt:
        return 130
    return status


def _spare_plugins() -> None:
    """We use no pydantic plugins, and its finder imports email and zipfile even when told so."""
    finder = ModuleType("pydantic.plugin._loader")
    vars(finder)["get_plugins"] = tuple
    sys.modules.setdefault(finder.__name__, finder)


def _parse(words: list[str]) -> argparse.Namespace:
    parser = _Parser(
        prog="tunisgui",
        usage="tunisgui [SOURCE] | tunisgui COMMAND ...",
        description=f"A map for umpired wargame campaigns. With no command it opens the window, "
        f"on SOURCE if given: {_SOURCE}.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"tunisgui {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", prog="tunisgui")

    def command(
        name: str, action: object, help: str, source: str = "SOURCE", kind: str = _SOURCE
    ) -> _Parser:
        sub = commands.add_parser(name, help=help, description=help, allow_abbrev=False)
        sub.add_argument("source", metavar=source, help=kind)
        sub.set_defaults(action=action)
        return sub

    def audience(sub: _Parser) -> None:
        sub.add_argument("--view", metavar="WHO", default=STAFF, help="staff, public or a side")

    command("check", _check, "validate a scenario or campaign", "FILE")

    run = command("run", _run, "play a file of commands and print the situation")
    run.add_argument("script", metavar="SCRIPT", help="one command a line; - is standard input")
    run.add_argument("--seed", metavar="N", type=int, help="the dice seed of a new campaign")
    run.add_argument("--save", metavar="FILE", type=Path, help="save the result as a new campaign")
    run.add_argument("--json", action="store_true", help="print the view alone, as JSON")
    audience(run)

    shot = command("screenshot", _screenshot, "paint the window into a PNG file")
    shot.add_argument("-o", "--output", metavar="PNG", type=Path, required=True)
    shot.add_argument("--size", metavar="WIDTHxHEIGHT", type=_size, default=(1920, 1080))
    audience(shot)

    pack = command("print", _print, "save an audience's print pack as a PDF")
    pack.add_argument("-o", "--output", metavar="PDF", type=Path, required=True)
    pack.add_argument("--paper", type=str.title, choices=("A4", "Letter"), default="A4")
    audience(pack)

    lab = command("simulate", _simulate, "let the computer play many campaigns")
    lab.add_argument("--runs", metavar="N", type=_whole(1, 1_000_000), required=True)
    lab.add_argument("--seed", metavar="N", type=int, default=1, help="the first run's dice seed")
    lab.add_argument("--jobs", metavar="N", type=_whole(1, 61), help="processes; one for each core")
    lab.add_argument("--players", metavar="LEVEL[,LEVEL]", help="for both sides, or for each")
    lab.add_argument("--hall", metavar="PLAYERS,TABLES", type=_hall, default=(), help="18,6")
    lab.add_argument("--no-limits", action="store_true", help="the hall limits nothing")
    lab.add_argument(
        "--set",
        metavar="KEY=VALUE",
        type=_setting,
        action="append",
        default=[],
        help="replace a setting, such as scoring=supplied or tables.draws=[10,5]",
    )
    lab.add_argument("--json", action="store_true", help="print the figures as JSON")

    trial = "play a campaign in the window, to show that this machine is ready"
    commands.add_parser("self-test", help=trial, description=trial).set_defaults(action=_self_test)

    forces = command(
        "forces", _forces, "print a force list as scenario TOML", "FILE", "CSV or XLSX"
    )
    forces.add_argument("--scenario", default=MAIN_SCENARIO, help="whose nations and stands to use")
    forces.add_argument("--json", action="store_true", help="print JSON instead")
    if words and (words[0] in commands.choices or words[0].startswith("-")):
        options = parser.parse_args(words)
        if not hasattr(options, "action"):
            parser.error("a command is missing")
        return options
    if len(words) > 1:
        hint = did_you_mean(words[0], {name: name for name in commands.choices})
        raise UsageError(f'"{words[0]}" is not a command.{hint} See "tunisgui --help".')
    return argparse.Namespace(action=_window, source=words[0] if words else None)


def _size(text: str) -> tuple[int, int]:
    least, most = _SIZES
    if found := re.fullmatch(r"\s*(\d{1,5})\s*[x×]\s*(\d{1,5})\s*", text.lower()):
        size = int(found[1]), int(found[2])
        if all(low <= n <= high for low, n, high in zip(least, size, most, strict=True)):
            return size
    raise argparse.ArgumentTypeError("must be from {}x{} to {}x{}".format(*least, *most))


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


def _copy_of(source: str, seed: int | None = None) -> Campaign:
    """A campaign in memory, so that `source` is never changed."""
    if not is_campaign(source):
        return Campaign.new(source, seed)
    game = Campaign.open(source, copy=True)
    if seed not in (None, game.seed):
        raise UsageError(f"{source}: a campaign keeps its own seed. Leave out --seed.")
    return game


def _check(options: argparse.Namespace) -> None:
    journal = journal_of(_copy_of(options.source))
    system = journal.system
    kind = (
        f"campaign at {system.turn(journal.state)}" if is_campaign(options.source) else "scenario"
    )
    print(f"{options.source}: a valid {kind}: {system.scenario.title}, {system.summary()}.")


def _run(options: argparse.Namespace) -> None:
    game = _copy_of(options.source, options.seed)
    audience = game.view(options.view).audience
    if options.script == "-":
        if sys.stdin is None:
            raise UsageError("standard input is closed. Name a script file instead.")
        name, text = "standard input", read_stream(sys.stdin.buffer, "standard input")
    else:
        name, text = options.script, read_text(Path(options.script))
    earlier = game.log(audience)
    play_script(game, text, name)
    if options.save:
        with game:
            game.save_as(options.save)
    view = game.view(audience)
    if options.json:
        print(view.model_dump_json(indent=2, ensure_ascii=True))
        return
    system = journal_of(game).system
    prompt = system.prompt(view)
    heard = _after(earlier, game.log(audience))
    print(*heard, *[""] * bool(heard), system.scenario.title, sep="\n")
    print(*system.chart.situation(view), f"Now: {prompt.title}", sep="\n")


def _after(earlier: list[Report], now: list[Report]) -> list[Report]:
    """The reports that a script added. It may also have undone some earlier ones."""
    shared = 0
    while shared < min(len(earlier), len(now)) and earlier[shared] is now[shared]:
        shared += 1
    return now[shared:]


def _simulate(options: argparse.Namespace) -> None:
    import json

    from tunisgui.core.computer import Hall
    from tunisgui.playtest import export
    from tunisgui.playtest.batch import Experiment, run_batch

    if not is_campaign(options.source):
        game = Campaign.new(options.source, settings=dict(options.set))
    elif options.set:
        raise UsageError(f"{options.source}: a campaign keeps its own settings. Leave out --set.")
    else:
        game = _copy_of(options.source)
    journal = journal_of(game)
    sides = [side.id for side in journal.system.sides]
    levels = [fold(level) for level in options.players.split(",")] if options.players else []
    if len(levels) > len(sides):
        raise UsageError(f"--players takes one level, or one for each of {listing(sides)}.")
    experiment = Experiment(
        journal.system.scenario,
        options.seed,
        dict(zip(sides, levels * len(sides), strict=False)),
        Hall(*options.hall)._replace(binding=not options.no_limits),
        journal.state,
    )
    summary = run_batch(experiment, options.runs, options.jobs)
    if options.json:
        print(json.dumps(export.as_json(summary), indent=2))
    else:
        print(*export.as_lines(summary), sep="\n")
        if is_campaign(options.source):
            print(f"Each was played on from {journal.system.turn(journal.state)} of the campaign.")


def _forces(options: argparse.Namespace) -> None:
    import json

    from tunisgui.core.editing.forces import read_forces
    from tunisgui.core.editing.writer import as_toml

    found = read_forces(load_scenario(options.scenario), Path(options.source))
    for note in found.notes:
        print(f"tunisgui: {note}", file=sys.stderr)
    units = {"unit": found.rows}
    text = json.dumps(units, indent=2) + "\n" if options.json else as_toml(units)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # which TOML always is
    print(text, end="")


def _screenshot(options: argparse.Namespace) -> None:
    game = _copy_of(options.source)
    audience = game.view(options.view).audience
    _need_qt(display=False)
    from tunisgui.ui.app import screenshot

    screenshot(game, audience, options.size, options.output)


def _print(options: argparse.Namespace) -> None:
    game = _copy_of(options.source)
    audience = game.view(options.view).audience
    _need_qt(display=False)
    from tunisgui.ui.app import print_pdf

    print_pdf(game, audience, options.paper, options.output)


def _self_test(options: argparse.Namespace) -> int:
    _need_qt(display=True)
    from tunisgui.ui.self_test.trial import self_test

    return self_test()


def _window(options: argparse.Namespace) -> int:
    source = options.source
    if source is not None:
        # Bad input is reported here, where it was typed. For a file in use the window has a way on.
        with contextlib.suppress(InUseError):
            source = Campaign.open(source) if is_campaign(source) else Campaign.new(source)
    _need_qt(display=True)
    from tunisgui.ui.app import run

    return run(source)


def _need_qt(display: bool) -> None:
    from tunisgui.ui.failures.display import obstacle

    if message := obstacle(display):
        raise UsageError(message)
