"""Which of the projector's pages is up, and for how long."""

from typing import NamedTuple

# The pages that every game has.
MAP, CLOCK, REPLAY, NOTICE = "Map", "Time left", "Replay", "Notice"


class Showing(NamedTuple):
    page: str
    seconds: float = 0  # with none, it stays; the replay lasts as long as it takes
