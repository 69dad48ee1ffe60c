"""Colours and type, from `resources/themes` and `resources/fonts`."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from string import Template

from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication

from tunisgui.storage.bundled import bundled, bundled_toml

# The themes are drawn for this style. Asking the application for it would load all of QStyle.
os.environ["QT_STYLE_OVERRIDE"] = "Fusion"

FAMILY = "Fira Sans Condensed"
TEXT_PX = 14
SMALLEST_PX = 11
STRIP_PX = 38  # the height of the dark strip under the menus

_Role = QPalette.ColorRole
_PALETTE = {
    "window": (_Role.Window,),
    "text": (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText),
    "field": (_Role.Base, _Role.Button),
    "panel": (_Role.AlternateBase, _Role.ToolTipBase),
    "accent": (_Role.Highlight, _Role.Link, _Role.Accent),
    "on_accent": (_Role.HighlightedText,),
    "muted": (_Role.PlaceholderText,),
    "line": (_Role.Mid,),
}
_colours: dict[str, str] = {}


def _read(name: str) -> dict[str, str]:
    return bundled_toml("resources", "themes", f"{name}.toml")


@contextmanager
def borrowed(name: str) -> Iterator[None]:
    """Paint in another theme's colours for a moment, leaving the widgets alone."""
    own = dict(_colours)
    _colours.update(_read("light") | _read(name))
    try:
        yield
    finally:
        _colours.clear()
        _colours.update(own)


def apply_theme(name: str) -> None:
    """Widgets and sprites made from now on use this theme."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    wanted = _read(name)
    if wanted == _colours:
        return
    if not _colours:
        for file in bundled("resources", "fonts").glob("*.ttf"):
            QFontDatabase.addApplicationFont(str(file))
    _colours.update(wanted)
    palette = QPalette(colour("field"), colour("window"))
    for key, roles in _PALETTE.items():
        for role in roles:
            palette.setColor(role, colour(key))
    for role in _PALETTE["text"]:
        palette.setColor(QPalette.ColorGroup.Disabled, role, colour("muted", 170))
    app.setPalette(palette)
    style = bundled("resources", "themes", "style.qss").read_text("utf-8")
    app.setStyleSheet(Template(style).safe_substitute(_colours))
    app.setFont(font(TEXT_PX))  # last, or Windows puts its own back on menus and lists


def colour(name: str, alpha: int = 255) -> QColor:
    """A theme colour by its name, or any "#rrggbb". It is shared: copy it to alter it."""
    return _colour(_colours.get(name, name), alpha)


def counter_colour(side: str, own: str) -> QColor:
    """Its own, unless the theme has one for all of its side, as a printer's must."""
    return colour(_colours.get(f"{side}_counter", own))


def monochrome() -> bool:
    """Whether the sides must be told apart by pattern alone."""
    return "allies_counter" in _colours


def shaded(daylight: str) -> QColor:
    """One of a land palette's colours, as this theme shows it."""
    shade = QColor(_colours["shade"])
    return mixed(colour(daylight), shade, shade.alphaF())


@cache
def _colour(text: str, alpha: int) -> QColor:
    found = QColor(text)
    found.setAlpha(alpha)
    return found


def readable(name: str) -> QColor:
    """A side's colour, made fit for text and lines on this theme's ground."""
    found = colour(name)
    if colour("panel").lightness() < 128:
        return QColor.fromHsl(found.hslHue(), found.hslSaturation(), max(found.lightness(), 182))
    return found


def ink_on(ground: QColor) -> QColor:
    brightness = 0.299 * ground.red() + 0.587 * ground.green() + 0.114 * ground.blue()
    return QColor("#17140f" if brightness > 135 else "#fffaf0")


def mixed(a: QColor, b: QColor, share: float) -> QColor:
    """`a` with this share of `b`."""
    pairs = ((a.red(), b.red()), (a.green(), b.green()), (a.blue(), b.blue()))
    red, green, blue = (round(x + (y - x) * share) for x, y in pairs)
    return QColor(red, green, blue)


@cache
def font(pixels: int, bold: bool = False) -> QFont:
    made = QFont(FAMILY)
    made.setPixelSize(pixels)
    made.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    # Coloured fringes would show on sprites, which are painted over nothing.
    made.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return made
