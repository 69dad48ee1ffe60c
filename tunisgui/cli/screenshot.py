"""`tunisgui screenshot`"""

import argparse
import re
from pathlib import Path

from tunisgui.cli.common import add_source, add_view, copy_of, need_qt

_SIZES = ((640, 480), (7680, 4320))


def configure(parser: argparse.ArgumentParser) -> None:
    add_source(parser)
    parser.add_argument("-o", "--output", metavar="PNG", type=Path, required=True)
    parser.add_argument("--size", metavar="WIDTHxHEIGHT", type=_size, default=(1920, 1080))
    add_view(parser)


def run(options: argparse.Namespace) -> None:
    game = copy_of(options.source)
    audience = game.view(options.view).audience
    need_qt(display=False)
    from tunisgui.ui.app import screenshot

    screenshot(game, audience, options.size, options.output)


def _size(text: str) -> tuple[int, int]:
    least, most = _SIZES
    if found := re.fullmatch(r"\s*(\d{1,5})\s*[x×]\s*(\d{1,5})\s*", text.lower()):
        size = int(found[1]), int(found[2])
        if all(low <= n <= high for low, n, high in zip(least, size, most, strict=True)):
            return size
    raise argparse.ArgumentTypeError("must be from {}x{} to {}x{}".format(*least, *most))
