"""What the editor says about each key of a scenario."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from tunisgui.storage.bundled import bundled


@cache
def hints_of(system: str) -> Mapping[str, str]:
    """By "table.key"."""
    paths = (bundled("resources", "hints", f"{name}.toml") for name in ("common", system))
    return dict(pair for path in paths for pair in _flat(tomllib.loads(path.read_text("utf-8"))))


def _flat(table: Mapping[str, Any], above: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{above}{key}.")
        else:
            yield above + key, value
