"""`tunisgui print`"""

import argparse
from pathlib import Path

from tunisgui.cli.common import add_source, add_view, copy_of, need_qt


def configure(parser: argparse.ArgumentParser) -> None:
    add_source(parser)
    parser.add_argument("-o", "--output", metavar="PDF", type=Path, required=True)
    parser.add_argument("--paper", type=str.title, choices=("A4", "Letter"), default="A4")
    add_view(parser)


def run(options: argparse.Namespace) -> None:
    game = copy_of(options.source)
    audience = game.view(options.view).audience
    need_qt(display=False)
    from tunisgui.ui.app import print_pdf

    print_pdf(game, audience, options.paper, options.output)
