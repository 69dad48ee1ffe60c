"""`tunisgui forces`"""

import argparse
import io
import sys
from pathlib import Path

from tunisgui.campaign import MAIN_SCENARIO, load_scenario
from tunisgui.cli.common import add_source
from tunisgui.storage.textfile import ALPHABETS


def configure(parser: argparse.ArgumentParser) -> None:
    add_source(parser, "FILE", "CSV or XLSX")
    parser.add_argument("--scenario", default=MAIN_SCENARIO, help="whose nations and stands to use")
    parser.add_argument("--json", action="store_true", help="print JSON instead")
    for flag, shape, meaning in (
        ("--column", "HEADING=COLUMN", "take a column for one of ours; HEADING= leaves it out"),
        ("--set", "COLUMN[:WORD]=VALUE", "the value for rows that have none, or that have WORD"),
    ):
        parser.add_argument(
            flag, metavar=shape, action="append", default=[], type=_pair, help=meaning
        )
    parser.add_argument("--alphabet", choices=ALPHABETS, help="for a file that is not Unicode")


def _pair(text: str) -> tuple[str, str]:
    key, equals, value = text.rpartition("=")
    if not equals:
        raise argparse.ArgumentTypeError("needs an = sign")
    return key, value


def run(options: argparse.Namespace) -> None:
    import json

    from tunisgui.scenario.editing.writer import as_toml
    from tunisgui.scenario.importing.forces import read_forces

    system, path = load_scenario(options.scenario), Path(options.source)
    rows, notes = read_forces(system, path, options.column, options.set, options.alphabet or "")
    for note in notes:
        print(f"tunisgui: {note}", file=sys.stderr)
    units = {"unit": rows}
    text = json.dumps(units, indent=2) + "\n" if options.json else as_toml(units)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # which TOML always is
    print(text, end="")
