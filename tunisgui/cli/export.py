"""`tunisgui export`"""

import argparse
from pathlib import Path

from tunisgui.campaign import host_of
from tunisgui.cli.common import UsageError, add_source, copy_of, need_qt
from tunisgui.engine.text import listing


def configure(parser: argparse.ArgumentParser) -> None:
    add_source(parser)
    # No default: what is exported is sent to someone, and staff's view holds every secret.
    parser.add_argument("--view", metavar="WHO", required=True, help="staff, public or a side")
    kinds = ".png the map, .html or .txt the turn pack, .campaign a side's copy"
    parser.add_argument("-o", "--output", metavar="FILE", type=Path, required=True, help=kinds)


def run(options: argparse.Namespace) -> None:
    from tunisgui.reports.export import KINDS, PAINTED, export

    if (kind := options.output.suffix.lower()) not in KINDS:
        raise UsageError(f"{options.output}: the name must end in {listing(KINDS, 'or')}.")
    game = copy_of(options.source)
    host, audience = host_of(game), game.view(options.view).audience
    if kind in PAINTED:
        need_qt(display=False)
        from tunisgui.ui.app import export_painted

        export_painted(host, audience, options.output)
    else:
        export(host, audience, options.output)
