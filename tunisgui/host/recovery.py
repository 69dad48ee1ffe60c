"""Carrying on from a copy, or from the sound steps of a damaged file."""

from collections.abc import Sequence
from pathlib import Path

from tunisgui.host.cover import COVERED_FOR, PIN
from tunisgui.host.host import Host
from tunisgui.storage.campaign_file import read_bytes
from tunisgui.storage.recovery import Survivor


def revive(path: Path, chosen: Survivor, among: Sequence[Survivor]) -> Host:
    """In memory. An early copy must be no way round the cover, so it takes the latest one's."""
    kin = (each.record for each in among if each.record.identity == chosen.record.identity)
    latest = max(kin, key=lambda record: record.saves).metadata
    cover = {name: latest[name] for name in (COVERED_FOR, PIN) if name in latest}
    return Host.copy_of(path, chosen.record._replace(metadata={**chosen.record.metadata, **cover}))


def check_readable(path: Path) -> None:
    """Says so if the file is simply not there."""
    read_bytes(path)
