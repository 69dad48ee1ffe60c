"""Turns resources/icon.svg into the forms that each system wants."""

import struct
from pathlib import Path

from common import ROOT
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

_WINDOWS_SIZES = (16, 24, 32, 48, 64, 256)
_MACOS_KINDS = {128: b"ic07", 256: b"ic08", 512: b"ic09"}


def draw_all(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    pngs = {size: _draw(size, folder / f"{size}.png") for size in (*_WINDOWS_SIZES, *_MACOS_KINDS)}
    (folder / "tunisgui.ico").write_bytes(_ico({size: pngs[size] for size in _WINDOWS_SIZES}))
    body = b"".join(_chunk(kind, pngs[size]) for size, kind in _MACOS_KINDS.items())
    (folder / "tunisgui.icns").write_bytes(_chunk(b"icns", body))
    return folder


def _draw(size: int, path: Path) -> bytes:
    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(ROOT / "resources/icon.svg")).render(painter)
    image.save(str(path))
    return path.read_bytes()


def _ico(pngs: dict[int, bytes]) -> bytes:
    """Qt writes only one size to a file."""
    head, offset = struct.pack("<3H", 0, 1, len(pngs)), 6 + 16 * len(pngs)
    for size, png in pngs.items():
        head += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(png), offset)
        offset += len(png)
    return head + b"".join(pngs.values())


def _chunk(kind: bytes, data: bytes) -> bytes:
    return kind + struct.pack(">I", 8 + len(data)) + data
