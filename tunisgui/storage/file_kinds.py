"""Tells a campaign's file from others, without opening it."""

from pathlib import Path

from tunisgui.storage.textfile import starts_with

SUFFIX = ".campaign"
MAGIC = b"SQLite format 3\0"


def is_database(path: Path) -> bool:
    return starts_with(path, MAGIC)
