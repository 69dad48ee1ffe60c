"""How much one device may ask of the laptop. docs/commands.md states the figures."""

import time
from collections.abc import Callable, Iterable

BODY_BYTES = 64 * 1024
LINES = 200  # in one request
LINE_LENGTH = 2000
SHEET_LETTERS = 12000  # in one field of a form
ID_LENGTH = 200
# As shares of one request. A first page is a dozen files, and one router may hide many phones.
LINE_COST, FILE_COST, SCAN_COST = 0.5, 0.25, 40
CONNECTIONS = 400
CONNECTIONS_PER_ADDRESS = 24  # besides the laptop's own
REQUEST_S = 10  # to send a whole request
TOO_MANY_S = 0.1  # before that refusal, or answering a flood would itself slow the window
WAIT_S = 20  # for which a page's question "anything new?" is held open
WAITS = 6  # held open at once, for one device
WAITING_DEVICES = 3  # for one card, until staff answer
DEVICES = {"staff": 1, "high-command": 3, "referee": 2, "commander": 2, "public": 100}
_MOST_TRACKED = 4096


class RefusedError(Exception):
    """A request that gets no further. `status` is the HTTP one."""

    def __init__(self, status: int, reason: str) -> None:
        super().__init__(reason)
        self.status = status


def too_long(texts: Iterable[str]) -> str:
    """Why a form with this typed in it is not read, if it is not."""
    if any(len(text) > SHEET_LETTERS or len(text.strip().splitlines()) > LINES for text in texts):
        return (
            f"That is over the limit of {LINES} lines or {SHEET_LETTERS} letters. Give it in parts."
        )
    return ""


class Allowance:
    """Each key may spend `burst` at once, and gets `rate` back every second."""

    def __init__(self, burst: int, rate: float, now: Callable[[], float] = time.monotonic) -> None:
        self._burst, self._rate, self._now = burst, rate, now
        self._full_at: dict[str, float] = {}

    def has(self, key: str) -> bool:
        return (self._full_at.get(key, 0) - self._now()) * self._rate <= self._burst - 1

    def spend(self, key: str, amount: float = 1) -> None:
        now = self._now()
        self._full_at[key] = max(now, self._full_at.pop(key, 0)) + amount / self._rate
        if len(self._full_at) > _MOST_TRACKED:
            del self._full_at[next(iter(self._full_at))]

    def take(self, key: str, amount: float = 1) -> None:
        if not self.has(key):
            raise RefusedError(429, "Too many requests. Wait a moment, then try again.")
        self.spend(key, amount)


def requests() -> Allowance:
    """For each token, and for each address that has none."""
    return Allowance(400, 40)


def guesses() -> Allowance:
    """Wrong codes and tokens, for each address."""
    return Allowance(10, 1 / 6)


def guesses_in_all() -> Allowance:
    return Allowance(100, 1)
