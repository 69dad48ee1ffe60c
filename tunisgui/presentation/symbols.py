"""The line symbols of `resources/symbols.toml`, as SVG."""

from functools import cache

from tunisgui.presentation.templates import render
from tunisgui.storage.bundled import bundled_toml


@cache
def drawings() -> dict[str, dict[str, str]]:
    return bundled_toml("resources", "symbols.toml")


def strokes(family: str, name: str, ink: str) -> str:
    """The elements of one symbol. They are the program's own, and hold nobody's text."""
    return drawings()[family].get(name, "").replace("INK", ink)


@cache
def unit_svg(name: str, bars: int) -> str:
    """In its frame, under the bars of its size."""
    return render("paper/unit.svg", strokes=strokes("unit", name, "#000"), bars=bars)
