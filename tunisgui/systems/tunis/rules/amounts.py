"""Sums of stands and stores."""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.text import listing
from tunisgui.engine.vocabulary import Amount

Amounts = Mapping[str, int]


def totals(amounts: Iterable[Amount]) -> dict[str, int]:
    found: dict[str, int] = {}
    for number, name in amounts:
        found[name] = found.get(name, 0) + number
    return positive(found)


def positive(amounts: Amounts) -> dict[str, int]:
    found = {}
    for name in sorted(amounts):
        if number := amounts[name]:
            found[name] = number
    return found


def plus(a: Amounts, b: Amounts, sign: int = 1) -> dict[str, int]:
    total = {}
    for name in sorted({**a, **b}):
        total[name] = a.get(name, 0) + sign * b[name] if name in b else a[name]
    return total


def minus(has: Amounts, taken: Amounts, holder: str, rule: str) -> dict[str, int]:
    """What is left, zeros included. Nothing may go below zero."""
    for name, number in taken.items():
        if number > has.get(name, 0):
            held = words({name: has[name]}, zeros=True) if name in has else f"no {spoken(name)}"
            raise IllegalError(f"{holder} has {held}, not {number}.", rule)
    return plus(has, taken, -1)


def only(amounts: Amounts, names: Collection[str], what: str, rule: str) -> None:
    if strays := [spoken(name) for name in amounts if name not in names]:
        raise IllegalError(f"Name only {what} here, not {listing(strays, 'or')}.", rule)


@lru_cache
def is_ammo(name: str) -> bool:
    return name == "ammo" or name.endswith("-ammo")


def spoken(name: str) -> str:
    return name.replace("-ammo", " ammo")


def words(amounts: Amounts, zeros: bool = False) -> str:
    ranked = sorted(amounts.items(), key=lambda item: (-item[1], item[0]))
    return ", ".join(f"{n} {spoken(name)}" for name, n in ranked if n or zeros) or "none"


def shared_out(number: int, weights: Amounts) -> dict[str, int]:
    """`number` in proportion to the weights, the odd ones going to the heaviest."""
    if len(weights) == 1:
        return dict.fromkeys(weights, number) if number else {}
    whole = sum(weights.values())
    shares = {name: number * weight // whole for name, weight in weights.items()}
    for name in sorted(weights, key=weights.__getitem__, reverse=True)[
        : number - sum(shares.values())
    ]:
        shares[name] += 1
    return positive(shares)
