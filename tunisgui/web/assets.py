"""The page's own files, which are the same for everyone and hold nothing of the campaign."""

import hashlib
from functools import cache
from typing import NamedTuple

from tunisgui.presentation.symbols import drawings
from tunisgui.presentation.templates import render
from tunisgui.storage.bundled import bundled, bundled_toml

_KINDS = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".woff2": "font/woff2",
    ".svg": "image/svg+xml",
}


class Asset(NamedTuple):
    data: bytes
    kind: str

    @property
    def tag(self) -> str:
        return f'"{hashlib.blake2b(self.data, digest_size=8).hexdigest()}"'


@cache
def assets() -> dict[str, Asset]:
    """By the name that a browser asks for. No other name reaches the disk."""
    files = [*bundled("resources", "web").iterdir(), bundled("resources", "icon.svg")]
    found = {f.name: Asset(f.read_bytes(), _KINDS[f.suffix]) for f in files if f.suffix in _KINDS}
    themes = {
        name: bundled_toml("resources", "themes", f"{name}.toml") for name in ("light", "dark")
    }
    return found | {
        "theme.css": Asset(render("web/theme.css", **themes).encode(), "text/css"),
        "": Asset(render("web/index.html", symbols=drawings()).encode(), "text/html"),
    }
