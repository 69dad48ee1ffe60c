"""Keyed dice: a roll depends on the seed and on what it is for, never on when it is asked for.

So undo never re-rolls, and the order of typing changes nothing.
"""

import hashlib
from collections.abc import Iterable
from typing import NamedTuple

from tunisgui.engine.errors import IllegalError


class TypedDieError(IllegalError):
    """A side has named its own die."""


class Roll(NamedTuple):
    key: str
    value: int
    typed: bool


class Dice:
    """The dice of one command, with a record of what they showed."""

    def __init__(self, seed: int, may_type: bool = True) -> None:
        self._seed, self._may_type = seed, may_type
        self.rolls: list[Roll] = []

    def roll(self, *key: object, sides: int = 6, typed: int | None = None) -> int:
        """One die. `key` is turn, purpose, subject and attempt; `typed` is a real die's score."""
        if typed is not None and not self._may_type:
            raise TypedDieError("Only staff type in real dice. Leave it to the app to roll.")
        name = "/".join(map(str, key))
        value = int.from_bytes(self._digest(name)) % sides + 1 if typed is None else typed
        self.rolls.append(Roll(name, value, typed is not None))
        return value

    def pick(self, *key: object, among: Iterable[str], number: int) -> list[str]:
        """`number` of `among` at random, whatever order they come in."""
        if not number:
            return []
        name = "/".join(map(str, key))
        picked = sorted(among, key=lambda item: self._digest(f"{name}/{item}"))[:number]
        self.rolls += [Roll(f"{name}/{item}", i + 1, False) for i, item in enumerate(picked)]
        return picked

    def _digest(self, name: str) -> bytes:
        return hashlib.blake2b(f"{self._seed}/{name}".encode(), digest_size=8).digest()
