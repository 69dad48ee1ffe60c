"""A battle that dice have settled, as it is shown afterwards. Each pair is in the sides' order."""

from typing import NamedTuple


class Share(NamedTuple):
    """A run of the die's faces, and the side that wins on them, if any."""

    name: str
    side: str | None
    faces: int


class Recap(NamedTuple):
    place: str
    setting: str
    units: tuple[tuple[str, ...], tuple[str, ...]]
    factors: tuple[tuple[str, str, str], ...]  # what made the odds; the last is the total
    shares: tuple[Share, ...]  # from the lowest face
    die: int
    winner: str | None
    result: str
    losses: tuple[str, str]
    retreat: str | None = None
