"""The kinds of thing that can fill a command's blanks: names, numbers and free text."""

import copy
import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple, Self

from tunisgui.engine.errors import AmbiguousError, UnreadableError
from tunisgui.engine.text import did_you_mean, fold, keyword, listing, quoted
from tunisgui.engine.value import Value


class Names:
    """A set of names, found without regard to case or accents."""

    def __init__(
        self,
        noun: str,
        names: Iterable[str],
        *,
        shorten: bool = False,
        aliases: Mapping[str, str] | None = None,
    ) -> None:
        self.noun = noun
        self.shorten = shorten
        self._names = {fold(name): name for name in names}
        self.offered = dict.fromkeys(self._names.values(), "")
        for alias, name in (aliases or {}).items():
            self._names.setdefault(fold(alias), name)
        self.most_words = max((key.count(" ") + 1 for key in self._names), default=1)

    def offering(self, offered: Mapping[str, str]) -> Self:
        """The same names, but completion offers only these, each with a note."""
        narrowed = copy.copy(self)
        narrowed.offered = dict(offered)
        return narrowed

    def exact(self, text: str) -> str | None:
        return self._names.get(fold(text)) or self._names.get(keyword(text))

    def starting(self, text: str) -> list[str]:
        key = fold(text)
        if not key or not self.shorten:
            return []
        return list(dict.fromkeys(n for k, n in self._names.items() if k.startswith(key)))

    def find(self, text: str) -> str | None:
        """The one name that `text` is, or starts."""
        if name := self.exact(text):
            return name
        fits = self.starting(text)
        return fits[0] if len(fits) == 1 else None

    def refusal(self, text: str) -> UnreadableError | AmbiguousError:
        """Why `find` found nothing."""
        if fits := self.starting(text):
            return AmbiguousError(
                f"{quoted(text)} could be {listing(fits, 'or', most=6)}. Type more of the name."
            )
        hint = did_you_mean(text, self._names)
        if not hint and 0 < len(self.offered) <= 8:
            hint = f" Try {listing(self.offered, 'or')}."
        return UnreadableError(f"No {self.noun} is known as {quoted(text)}.{hint}")


class Number(Value):
    noun: str
    low: int
    high: int

    def read(self, text: str) -> int:
        digits = text.removesuffix(".")
        if digits.isdecimal() and len(digits) < 10 and self.low <= int(digits) <= self.high:
            return int(digits)
        raise UnreadableError(
            f"The {self.noun} must be a whole number from {self.low} to {self.high}, "
            f"not {quoted(text)}."
        )


class Measure(Value):
    """A number with one decimal place, such as a coordinate of a free map."""

    noun: str
    low: float
    high: float

    def read(self, text: str) -> float:
        if re.fullmatch(r"[0-9]{1,9}(\.[0-9]*)?", text) and self.low <= float(text) <= self.high:
            return round(float(text), 1)
        raise UnreadableError(
            f"The {self.noun} must be a number from {self.low:g} to {self.high:g}, "
            f"not {quoted(text)}."
        )


class Prose(Value):
    """The rest of the line, as typed."""

    noun: str


class Amount(NamedTuple):
    number: int
    name: str

    def __str__(self) -> str:
        return f"{self.number} {self.name}"


class Counted(Value):
    """A number of some named thing, either way round: "2 rifle" or "rifle 2"."""

    names: Names
    number: Number


Kind = Names | Number | Measure | Prose | Counted
Vocabulary = Mapping[str, Kind]
