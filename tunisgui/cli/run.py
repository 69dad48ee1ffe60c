"""`tunisgui run`"""

import argparse
import sys
from pathlib import Path

from tunisgui.campaign import host_of, play_script
from tunisgui.cli.common import UsageError, add_source, add_view, copy_of
from tunisgui.engine.report import Report
from tunisgui.storage.textfile import read_stream, read_text


def configure(parser: argparse.ArgumentParser) -> None:
    add_source(parser)
    parser.add_argument("script", metavar="SCRIPT", help="one command a line; - is standard input")
    parser.add_argument("--seed", metavar="N", type=int, help="the dice seed of a new campaign")
    parser.add_argument(
        "--save", metavar="FILE", type=Path, help="save the result as a new campaign"
    )
    parser.add_argument("--json", action="store_true", help="print the view alone, as JSON")
    add_view(parser)


def run(options: argparse.Namespace) -> None:
    game = copy_of(options.source, options.seed)
    audience = game.view(options.view).audience
    if options.script == "-":
        if sys.stdin is None:
            raise UsageError("standard input is closed. Name a script file instead.")
        name, text = "standard input", read_stream(sys.stdin.buffer, "standard input")
    else:
        name, text = options.script, read_text(Path(options.script))
    earlier = game.log(audience)
    for note in play_script(game, text, name):
        print(f"tunisgui: {note}", file=sys.stderr)
    if options.save:
        with game:
            game.save_as(options.save)
    view = game.view(audience)
    if options.json:
        print(view.model_dump_json(indent=2, ensure_ascii=True))
        return
    system = host_of(game).system
    prompt = system.prompt(view)
    heard = _after(earlier, game.log(audience))
    print(*heard, *[""] * bool(heard), system.scenario.title, sep="\n")
    print(*system.presenter.situation(view), f"Now: {prompt.title}", sep="\n")


def _after(earlier: list[Report], now: list[Report]) -> list[Report]:
    """The reports that a script added. It may also have undone some earlier ones."""
    shared = 0
    while shared < min(len(earlier), len(now)) and earlier[shared] is now[shared]:
        shared += 1
    return now[shared:]
