"""Decides which page is up. It has no clock: it is told how much time has passed."""

from collections.abc import Sequence

from tunisgui.presentation.running_order import NOTICE, Showing


class Director:
    def __init__(self, chosen: str = "") -> None:
        self.chosen = chosen  # by staff; it stays until the day moves on, and a notice beyond that
        self.waited = 0.0
        self._moment: object = None
        self._order: Sequence[Showing] = ()
        self._index = 0

    @property
    def page(self) -> str:
        return self.chosen or self._order[self._index].page

    def follow(self, moment: object, order: Sequence[Showing]) -> None:
        if moment == self._moment:
            return
        if self._moment is not None and self.chosen != NOTICE:
            self.chosen = ""
        self._moment, self._order, self._index, self.waited = moment, order, 0, 0

    def wait(self, seconds: float) -> None:
        self.waited += seconds
        if not self.chosen and 0 < self._order[self._index].seconds <= self.waited:
            self.go_on()

    def go_on(self) -> None:
        self._index, self.waited = (self._index + 1) % len(self._order), 0
