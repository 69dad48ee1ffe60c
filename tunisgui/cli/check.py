"""`tunisgui check`"""

import argparse
import sys

from tunisgui.campaign import host_of, is_campaign
from tunisgui.cli.common import add_source, copy_of
from tunisgui.engine.errors import FileError
from tunisgui.engine.text import quoted
from tunisgui.scenario.editing.document import doc_of
from tunisgui.scenario.loading import described


def configure(parser: argparse.ArgumentParser) -> None:
    add_source(parser, "FILE")


def run(options: argparse.Namespace) -> None:
    host = host_of(copy_of(options.source))
    system = host.system
    if scan := system.scenario.scan:
        from tunisgui.ui.map.scan import read_picture

        try:
            read_picture(scan.backing().data)
        except ValueError as error:
            raise FileError(f"{options.source}: its picture {quoted(scan.file)} {error}.") from None
    kind = f"campaign at {host.turn}" if is_campaign(options.source) else "scenario"
    print(f"{options.source}: a valid {kind}: {system.scenario.title}, {system.summary()}.")
    if not is_campaign(options.source):
        doc = doc_of(system)
        for doubt in system.support().doubts(doc):
            print(f"tunisgui: warning: {options.source}{described(doubt, doc)}", file=sys.stderr)
