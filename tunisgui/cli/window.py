"""`tunisgui [SOURCE]`, which opens the window."""

import argparse
from pathlib import Path

from tunisgui.campaign import Campaign, is_campaign
from tunisgui.cli.common import need_qt
from tunisgui.engine.errors import FileError, InUseError
from tunisgui.storage.recovery import survivors


def run(options: argparse.Namespace) -> int:
    source = options.source
    if source is not None:
        # Bad input is reported here, where it was typed. For a file in use, or one that can be
        # recovered, the window has a way on.
        try:
            source = Campaign.open(source) if is_campaign(source) else Campaign.new(source)
        except InUseError:
            pass
        except FileError:
            if not is_campaign(source) or not survivors(Path(source)):
                raise
    need_qt(display=True)
    from tunisgui.ui.app import run

    return run(source)
