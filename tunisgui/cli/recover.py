"""`tunisgui recover`"""

import argparse
from contextlib import closing
from pathlib import Path

from tunisgui.cli.common import add_source
from tunisgui.engine.errors import FileError
from tunisgui.host.cover import PIN
from tunisgui.host.host import Host
from tunisgui.host.recovery import check_readable
from tunisgui.storage.recovery import survivors


def configure(parser: argparse.ArgumentParser) -> None:
    add_source(parser, "FILE", "a damaged campaign, which is left as it is")
    parser.add_argument("-o", "--output", metavar="NEW", type=Path, required=True)
    parser.add_argument("--no-pin", action="store_true", help="leave out the cover's PIN")


def run(options: argparse.Namespace) -> None:
    path = Path(options.source)
    found = survivors(path)
    own = next((each for each in found if each.copy is None), None)
    better = ""
    if found and found[0].copy and (own is None or own.lost):
        better = f" An automatic copy has {found[0].progress}: {found[0].copy}"
    if own is None:
        if not found:
            check_readable(path)
        raise FileError(f"{path}: has no sound scenario and opening position.{better}")
    metadata = {k: v for k, v in own.record.metadata.items() if k != PIN or not options.no_pin}
    with closing(Host.copy_of(path, own.record._replace(metadata=metadata))) as host:
        host.save_as(options.output)
    print(f"{options.output}: recovered with {own.progress}.")
    print(*own.lost or ["No command is lost."], sep="\n")
    if better:
        print(better.strip())
