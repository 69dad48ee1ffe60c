"""Who is in the hall, and who sits where."""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal

from tunisgui.engine.text import count, listing
from tunisgui.engine.value import Value

Duty = Literal["commander", "high command", "referee"]
MAX_PEOPLE = 500
MOST_A_SIDE = 3  # commanders at one table
MOST_REFEREES = 2


class Person(Value):
    name: str
    role: Duty
    side: str | None
    present: bool = True
    idle_since: int = 0  # the turn on which a commander was last freed


class Placing(Value):
    name: str
    role: Duty
    side: str | None
    battle: str | None  # None is idle


def commanders(people: Sequence[Person], side: str) -> list[Person]:
    return [p for p in people if p.present and p.role == "commander" and p.side == side]


def free(people: Sequence[Person], side: str, busy: Collection[str]) -> list[Person]:
    """The side's commanders who have no unit, the longest idle first."""
    idle = (person for person in commanders(people, side) if person.name not in busy)
    return sorted(idle, key=lambda person: person.idle_since)


def allot_tables(ranked: Sequence[str], earlier: Mapping[str, int], tables: int) -> dict[str, int]:
    """A battle keeps the table it had; the free tables go to the rest in order of rank."""
    seats = {name: earlier[name] for name in ranked if earlier.get(name, tables + 1) <= tables}
    spare = (number for number in range(1, tables + 1) if number not in seats.values())
    return seats | dict(
        zip((name for name in ranked if name not in seats), list(spare), strict=False)
    )


def seat_people(
    people: Sequence[Person],
    battles: Sequence[str],
    placed: Mapping[str, str],
    sides: Sequence[str],
) -> list[Placing]:
    """Everyone's battle. Those not `placed` even up the sides, then fill the thinnest tables."""
    present = [p for p in people if p.present and (p.role != "high command" or p.name in placed)]
    where = {p.name: placed[p.name] for p in present if placed.get(p.name) in battles}

    def crowd(battle: str, side: str | None) -> int:
        return sum(where.get(other.name) == battle and other.side == side for other in present)

    def lead(battle: str, side: str | None) -> int:
        others = [crowd(battle, other) for other in sides if other != side]
        return crowd(battle, side) - max(others, default=0) if side else 0

    for person in sorted(present, key=lambda person: person.idle_since):
        most = MOST_A_SIDE if person.side else MOST_REFEREES
        room = [battle for battle in battles if crowd(battle, person.side) < most]
        if person.name not in where and room:
            where[person.name] = min(
                room, key=lambda b: (lead(b, person.side), crowd(b, person.side))
            )
    return [Placing(p.name, p.role, p.side, where.get(p.name)) for p in present]


def staying(seats: Sequence[Placing]) -> dict[str, str]:
    """Who keeps a seat when others come and go. A second referee is free to fill a gap."""
    referees = {s.battle: s.name for s in reversed(seats) if s.role == "referee"}
    return {
        seat.name: seat.battle
        for seat in seats
        if seat.battle and (seat.role != "referee" or referees[seat.battle] == seat.name)
    }


def warnings(
    people: Sequence[Person],
    seats: Sequence[Placing],
    battles: Sequence[str],
    sides: Mapping[str, str],
) -> list[str]:
    """`sides` gives each side's name."""
    found = []
    totals = {side: len(commanders(people, side)) for side in sides}
    if len(set(totals.values())) > 1:
        found.append(f"The sides are unequal: {_score(totals, sides)} commanders.")
    for battle in battles if people else ():
        here = {side: sum((s.battle, s.side) == (battle, side) for s in seats) for side in sides}
        if max(here.values()) > MOST_A_SIDE:
            found.append(f"{battle} has more than {MOST_A_SIDE} a side: {_score(here, sides)}.")
        elif len(set(here.values())) > 1:
            found.append(f"{battle} has unequal sides: {_score(here, sides)}.")
        if not any((seat.battle, seat.role) == (battle, "referee") for seat in seats):
            found.append(f"{battle} has no referee.")
    if battles and (idle := [s.name for s in seats if s.battle is None and s.role == "commander"]):
        found.append(f"{count(len(idle), 'player')} idle: {listing(idle, most=8)}.")
    return found


def _score(numbers: Mapping[str, int], sides: Mapping[str, str]) -> str:
    return ", ".join(f"{sides[side]} {number}" for side, number in numbers.items())
