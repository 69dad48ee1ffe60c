"""`tunisgui forces`"""

import argparse
import io
import sys
from pathlib import Path

from tunisgui.campaign import (
    MAIN_SCENARIO,
    load_scenario,
)
from tunisgui.cli.common import add_source


def configure(parser: argparse.ArgumentParser) -> None:
    add_source(parser, "FILE", "CSV or XLSX")
    parser.add_argument("--scenario", default=MAIN_SCENARIO, help="whose nations and stands to use")
    parser.add_argument("--json", action="store_true", help="print JSON instead")


def run(options: argparse.Namespace) -> None:
    import json

    from tunisgui.core.editing.forces import read_forces
    from tunisgui.core.editing.writer import as_toml

    found = read_forces(load_scenario(options.scenario), Path(options.source))
    for note in found.notes:
        print(f"tunisgui: {note}", file=sys.stderr)
    units = {"unit": found.rows}
    text = json.dumps(units, indent=2) + "\n" if options.json else as_toml(units)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # which TOML always is
    print(text, end="")
