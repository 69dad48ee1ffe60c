"""Writes one audience's export. The ending of the file's name says which."""

from pathlib import Path

from tunisgui.host.host import Host
from tunisgui.host.side_copy import write_copy
from tunisgui.reports.html import Paint
from tunisgui.reports.turn_pack import TEXT_MARK, TurnPack
from tunisgui.storage.file_kinds import SUFFIX
from tunisgui.storage.textfile import write_file

PAINTED = (".png", ".html")
KINDS = (*PAINTED, ".txt", SUFFIX)


def export(host: Host, audience: str, path: Path, paint: Paint | None = None) -> None:
    """Those that are `PAINTED` need `paint`."""
    kind, pack = path.suffix.lower(), TurnPack(host, audience)
    if kind == SUFFIX:
        write_copy(host, audience, path)
    elif kind == ".txt":
        write_file(path, pack.text().encode(), TEXT_MARK)
    else:
        assert paint is not None
        if kind == ".png":
            write_file(path, paint(pack.map._replace(caption=pack.caption)), b"\x89PNG")
        else:
            write_file(path, pack.html(paint).encode(), b"<!doctype html>")
