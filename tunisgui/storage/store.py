"""Where a live campaign is saved: its file, and the places that keep copies of it."""

import logging
from collections.abc import Callable
from pathlib import Path

from tunisgui.storage.campaign_file import CampaignFile
from tunisgui.storage.copies import Copies
from tunisgui.storage.folders import copies_folder
from tunisgui.storage.record import Record
from tunisgui.storage.recovery import later_copies

_log = logging.getLogger("tunisgui")


class Store:
    def __init__(self, file: CampaignFile, stick: Path | None = None, new: bool = False) -> None:
        self._file = file
        self.path = file.path
        self.on_problems: Callable[[], object] = bool  # hears when they change, on any thread
        # There are some only if the file has been put back to an earlier state.
        self.later = [] if new else later_copies(self.path, file.record, stick)
        if self.later:
            best = self.later[0]
            _log.warning(
                "tunisgui: %s has a later copy, with %s: %s", self.path, best.progress, best.copy
            )
        self._saves = max([file.record.saves, *(each.record.saves for each in self.later)])
        self._local = self._copies(copies_folder(), stick=False)
        self._stick = self._copies(stick, stick=True) if stick else None
        for copies in self._places():
            (copies.follow if new else copies.resume)(file.record)

    @property
    def record(self) -> Record:
        return self._file.record

    @property
    def stick(self) -> Path | None:
        return self._stick.place if self._stick else None

    @property
    def problems(self) -> list[str]:
        return [copies.problem for copies in self._places() if copies.problem]

    def save(self, record: Record, new_turn: str = "") -> None:
        """On return it is in the file, and in this machine's latest copy unless that has a problem.

        A slow stick must not hold up the game, so it follows on a thread.
        """
        self._saves += 1
        self._file.save(record := record._replace(saves=self._saves))
        for copies in self._places():
            copies.follow(record, new_turn, wait=copies is self._local)

    def use_stick(self, folder: Path | None) -> None:
        old, self._stick = self._stick, self._copies(folder, stick=True) if folder else None
        if old:
            old.close()
        if self._stick:
            self._stick.follow(self.record)
        self.on_problems()

    def finish_copies(self) -> None:
        for copies in self._places():
            copies.finish()

    def close(self) -> None:
        for copies in self._places():
            copies.close()
        self._file.close()

    def _places(self) -> list[Copies]:
        return [self._local, self._stick] if self._stick else [self._local]

    def _copies(self, place: Path, stick: bool) -> Copies:
        return Copies(place, self.path, self.record.identity, self._tell, stick)

    def _tell(self, problem: str) -> None:
        if problem:
            _log.warning("tunisgui: %s", problem)  # a script finds it on standard error
        self.on_problems()
