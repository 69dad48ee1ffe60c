"""`tunisgui check`"""

import argparse

from tunisgui.campaign import (
    is_campaign,
    journal_of,
)
from tunisgui.cli.common import add_source, copy_of


def configure(parser: argparse.ArgumentParser) -> None:
    add_source(parser, "FILE")


def run(options: argparse.Namespace) -> None:
    journal = journal_of(copy_of(options.source))
    system = journal.system
    kind = (
        f"campaign at {system.turn(journal.state)}" if is_campaign(options.source) else "scenario"
    )
    print(f"{options.source}: a valid {kind}: {system.scenario.title}, {system.summary()}.")
