"""What the commands share."""

import argparse
import sys

from tunisgui.campaign import Campaign, host_of, is_campaign
from tunisgui.engine.report import STAFF

SOURCE = "a bundled name, a scenario file or a campaign file"


class UsageError(Exception):
    pass


def add_source(parser: argparse.ArgumentParser, name: str = "SOURCE", kind: str = SOURCE) -> None:
    parser.add_argument("source", metavar=name, help=kind)


def add_view(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--view", metavar="WHO", default=STAFF, help="staff, public or a side")


def copy_of(source: str, seed: int | None = None) -> Campaign:
    """A campaign in memory, so that `source` is never changed."""
    if not is_campaign(source):
        game = Campaign.new(source, seed)
        for note in host_of(game).system.file_notes:
            print(f"tunisgui: {note}", file=sys.stderr)
        return game
    game = Campaign.open(source, copy=True)
    if seed not in (None, game.seed):
        raise UsageError(f"{source}: a campaign keeps its own seed. Leave out --seed.")
    return game


def need_qt(display: bool) -> None:
    from tunisgui.ui.failures.display import obstacle

    if message := obstacle(display):
        raise UsageError(message)
