"""Who is let in, who is there now, and who was turned away."""

import secrets
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from tunisgui.engine.roles import Role
from tunisgui.web import limits
from tunisgui.web.cards import Card, Cards
from tunisgui.web.limits import RefusedError

_PRESENT_S = limits.WAIT_S + 10
_GIVEN_UP_S = 30
_NO_SUCH_CARD = "That card is not in use. It may have been replaced: ask staff for a new one."


class Knock(NamedTuple):
    """A device beyond its card's number. Its `number` shows on it, for staff to check."""

    card: Card
    token: str
    number: int
    address: str
    at: float


class Door:
    def __init__(self, cards: Cards, seat_name: Callable[[Role], str | None]) -> None:
        """`seat_name` gives none for a seat that the hall no longer has."""
        self._cards, self._seat_name = cards, seat_name
        self._lock = threading.RLock()
        self._requests = limits.requests()
        self._guesses, self._all_guesses = limits.guesses(), limits.guesses_in_all()
        self._heard: dict[str, float] = {}
        self._knocks: dict[str, Knock] = {}
        self._declined: deque[str] = deque(maxlen=100)
        self.turned_away: deque[str] = deque(maxlen=4)  # the latest first
        self.reached = False  # whether any other device has got through to the laptop

    def role_of(self, token: str, address: str) -> Role:
        """For every request but those for the page's own files."""
        card = self._cards.by_token(token)
        if card is None or self._seat_name(card.role) is None:
            self._wrong(address, "has a card that is no longer in use")
            raise RefusedError(401, _NO_SUCH_CARD)
        self._requests.take(token)
        self._heard[token] = time.monotonic()
        return card.role

    def charge(self, key: str, amount: float = 1) -> None:
        self._requests.take(key, amount)

    def still_valid(self, token: str) -> None:
        """After a wait, in which its card may have been revoked."""
        if (card := self._cards.by_token(token)) is None or self._seat_name(card.role) is None:
            raise RefusedError(401, _NO_SUCH_CARD)

    def join(self, secret: str, code: str, device: str, address: str) -> tuple[Card, str | Knock]:
        """The device's token, or else its place in the wait for staff's consent."""
        if code and not (self._guesses.has(address) and self._all_guesses.has("")):
            raise RefusedError(429, "Too many wrong codes. Wait a minute, or scan the card.")
        card = self._cards.by_code(code) if code else self._cards.by_secret(secret)
        if card is None or (name := self._seat_name(card.role)) is None:
            self._wrong(address, "typed a wrong code" if code else "scanned an old card")
            if code:
                self._all_guesses.spend("")
            raise RefusedError(401, "No card has that code." if code else _NO_SUCH_CARD)
        with self._lock:
            token = card.token_for(device)
            if token in card.devices or len(card.devices) < limits.DEVICES[card.role.kind]:
                self._cards.admit(card, token)
                self._knocks.pop(token, None)
                return card, token
            if token in self._declined:
                raise RefusedError(403, "Staff have not let this device in.")
            others = [k for k in self.knocks() if k.card.role == card.role and k.token != token]
            if len(others) >= limits.WAITING_DEVICES:
                self.note(address, f"is one too many waiting for {name}")
                raise RefusedError(429, "Too many devices are waiting for this seat. Ask staff.")
            number = (
                old.number if (old := self._knocks.get(token)) else 100 + secrets.randbelow(900)
            )
            knock = self._knocks[token] = Knock(card, token, number, address, time.monotonic())
            return card, knock

    def knocks(self) -> list[Knock]:
        with self._lock:
            since = time.monotonic() - _GIVEN_UP_S
            self._knocks = {
                token: knock
                for token, knock in self._knocks.items()
                if knock.at > since and self._cards.by_token(knock.card.token)
            }
            return list(self._knocks.values())

    def answer(self, knock: Knock, let_in: bool) -> None:
        with self._lock:
            if let_in:
                self._cards.admit(knock.card, knock.token)
            else:
                self._declined.append(knock.token)
            self._knocks.pop(knock.token, None)

    def present(self, card: Card) -> int:
        since = time.monotonic() - _PRESENT_S
        return sum(self._heard.get(token, since) > since for token in (card.token, *card.devices))

    def note(self, address: str, why: str) -> None:
        line = f"{time.strftime('%H:%M')} {address} {why}."
        with self._lock:
            if line not in self.turned_away:
                self.turned_away.appendleft(line)

    def _wrong(self, address: str, why: str) -> None:
        self.note(address, why)
        self._guesses.take(address)
