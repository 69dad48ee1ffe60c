"""C2: half-hour turns, and the light in each. Turn 1 begins at the scenario's starting hour."""

from typing import Literal

from tunisgui.systems.crete.model.scenario import Hours

Light = Literal["dawn", "day", "dusk", "night"]
HOUR = 2  # turns
DAY = 24 * HOUR
_TWILIGHT = 2


def _slot(time: str) -> int:
    return int(time[:2]) * HOUR + int(time[3:]) // 30


def span(turns: int) -> str:
    """Such as "3½ hours"."""
    whole, half = divmod(turns, HOUR)
    if turns == 1:
        return "half an hour"
    return f"{whole}{'½' * half} hour{'s' * (turns != HOUR)}"


class Calendar:
    def __init__(self, hours: Hours) -> None:
        self._start, self._dawn, self._dusk = map(_slot, (hours.start, hours.dawn, hours.dusk))

    def slot(self, turn: int) -> int:
        """Half hours since midnight."""
        return (self._start + turn - 1) % DAY

    def day(self, turn: int) -> int:
        return (self._start + turn - 1) // DAY + 1

    def time(self, turn: int) -> str:
        hour, half = divmod(self.slot(turn), HOUR)
        return f"{hour:02}:{half * 30:02}"

    def when(self, turn: int) -> str:
        return f"Day {self.day(turn)} {self.time(turn)}"

    def light(self, turn: int) -> Light:
        slot = self.slot(turn)
        if not self._dawn <= slot < self._dusk + _TWILIGHT:
            return "night"
        return "dawn" if slot < self._dawn + _TWILIGHT else "day" if slot < self._dusk else "dusk"

    def changes(self, after: int, last: int) -> list[int]:
        """The turns in which the light changes."""
        return [t for t in range(after + 1, last + 1) if self.light(t) != self.light(t - 1)]

    def night_so_far(self, turn: int) -> int:
        """The turns of this night that came before this one."""
        night = self.light(turn) == "night"
        return (self.slot(turn) - self._dusk - _TWILIGHT) % DAY if night else 0

    def next_dawn(self, after: int) -> int:
        return after + 1 + (self._dawn - self.slot(after + 1)) % DAY

    def at_hour(self, turn: int, hour: int) -> int:
        """The turn that begins at that hour of this turn's day. 24 is the midnight that ends it."""
        return turn - self.slot(turn) + hour * HOUR
