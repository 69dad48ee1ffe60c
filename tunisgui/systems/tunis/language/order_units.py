"""The units that a jotted order begins with: `7`, `#7`, `A1-A3`, `A1 & A3`, `Blade Force`."""

import re
from typing import NamedTuple

from tunisgui.engine.errors import AmbiguousError, UnreadableError
from tunisgui.engine.text import fold, listing, quoted
from tunisgui.engine.vocabulary import Names
from tunisgui.systems.tunis.model.view import TunisView

_WORD = re.compile(r"(?:#|no\.? ?(?=\d)|units? +(?=\w*\d))?([^\W_]+)", re.I)
_RANGE = re.compile(r" *(?:[-–—]|\.{2,3}|…|(?:to|thru|through)\b) *", re.I)
_JOINT = re.compile(r"(?:[\s,;&+/()]|(?:and|with)\b)*", re.I)
_LONGEST_NAME = 12  # words


class Named(NamedTuple):
    units: list[str]
    rest: str


class OwnUnits:
    """One side's units, by every word that may name them."""

    def __init__(self, view: TunisView, side: str, boxes: Names | None = None) -> None:
        own = [unit for unit in view.units.values() if unit.side == side]
        self._boxes = boxes
        self._ids = {fold(unit.id): unit.id for unit in own}
        self._others = {fold(unit.id) for unit in view.units.values()} - self._ids.keys()
        self._numbers: dict[str, list[str]] = {}
        self._names: dict[str, set[str]] = {}
        for unit in own:
            if found := re.fullmatch(r"(\D*?)0*(\d+\w*)", fold(unit.id)):
                self._numbers.setdefault(found[2], []).append(unit.id)
                self._ids.setdefault(found[1] + found[2], unit.id)
            for name in map(fold, (unit.name, unit.short)):
                if name and not name.isdecimal():
                    self._names.setdefault(name, set()).add(unit.id)

    def find(self, word: str) -> str | None:
        """By its id, or by its number alone."""
        bare = re.sub(r"(?<!\d)0+(?=\d)", "", fold(word))
        fits = self._numbers.get(bare, [])
        return (
            self._ids.get(fold(word))
            or self._ids.get(bare)
            or (fits[0] if len(fits) == 1 else None)
        )

    def leading(self, text: str) -> Named:
        """Those that `text` begins with, and what follows them."""
        units: list[str] = []
        at = 0
        while True:
            start = _after(_JOINT, text, at)
            beside = bool(units) and not re.search(r"[&+,]|and|with", text[at:start], re.I)
            if not (
                found := self._by_name(text, start, units[-1:] * beside) or self._by_id(text, start)
            ):
                return Named(list(dict.fromkeys(units)), text[at:])
            units += found[0]
            at = found[1]

    def begins_with_name(self, text: str) -> bool:
        """As "5 Buffs to Beja" does."""
        words = fold(text[:130]).split()[:_LONGEST_NAME]
        return any(" ".join(words[:n]) in self._names for n in range(2, len(words) + 1))

    def _by_name(self, text: str, at: int, after: list[str]) -> tuple[list[str], int] | None:
        """A name just `after` an id must be that unit's own."""
        words = re.finditer(r"[^\W_]+", text[at : at + 130].partition("\t")[0])
        for end in reversed([at + word.end() for word in words][:_LONGEST_NAME]):
            name = text[at:end]
            if not (fits := self._names.get(fold(name))) or self.find(name):
                continue
            if self._boxes and self._boxes.exact(name):
                return None
            if after and after[0] not in fits:
                raise AmbiguousError(
                    f"{quoted(name)} is {listing(sorted(fits), 'or')}, not {after[0]}."
                )
            if not after and len(fits) > 1:
                raise AmbiguousError(f"{quoted(name)} could be {listing(sorted(fits), 'or')}.")
            return after or [*fits], end
        return None

    def _by_id(self, text: str, at: int) -> tuple[list[str], int] | None:
        # An id may hold punctuation, as "1/6" does.
        whole = re.compile(r"[^\s,;:]+").match(text, at)
        if whole and " " in fold(whole[0]) and (name := self._ids.get(fold(whole[0]))):
            return [name], whole.end()
        if not (word := _WORD.match(text, at)) or not (first := self._unit(word)):
            return None
        dash = _RANGE.match(text, word.end())
        other = dash and _WORD.match(text, dash.end())
        if not other or not (last := self._unit(other)):
            return [first], word.end()
        if not text[other.end() :].strip() and "to" in text[word.end() : other.start()].lower():
            raise UnreadableError(f"Say where {first} to {last} are to go.")
        return self._range(first, last), other.end()

    def _unit(self, word: re.Match[str]) -> str | None:
        if name := self.find(word[1]):
            return name
        numbered = fold(word[1]) in self._others or re.fullmatch(r"\D{0,3}\d+\w?", word[1])
        if numbered and not (self._boxes and self._boxes.starting(word[1])):
            raise UnreadableError(f"{quoted(word[1])} is not one of this side's units.")
        return None

    def _range(self, first: str, last: str) -> list[str]:
        low, high = (re.fullmatch(r"(\D*)(\d{1,4})", name) for name in (first, last))
        if not low or not high or low[1] != high[1] or int(low[2]) >= int(high[2]):
            raise AmbiguousError(f"{first}-{last} is not a rising run of units. Name each one.")
        names = [f"{low[1]}{n}" for n in range(int(low[2]), int(high[2]) + 1)]
        if gaps := [name for name in names if not self.find(name)]:
            raise UnreadableError(
                f"{first}-{last} takes in {listing(gaps, most=4)}, which this side does not have."
            )
        return [self.find(name) or name for name in names]


def _after(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at
