"""`tunisgui [SOURCE]`, which opens the window."""

import argparse
import contextlib

from tunisgui.campaign import (
    Campaign,
    is_campaign,
)
from tunisgui.cli.common import need_qt
from tunisgui.core.errors import InUseError


def run(options: argparse.Namespace) -> int:
    source = options.source
    if source is not None:
        # Bad input is reported here, where it was typed. For a file in use the window has a way on.
        with contextlib.suppress(InUseError):
            source = Campaign.open(source) if is_campaign(source) else Campaign.new(source)
    need_qt(display=True)
    from tunisgui.ui.app import run

    return run(source)
