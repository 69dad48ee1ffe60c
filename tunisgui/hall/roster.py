"""Who is in the hall, and who sits where."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Literal

from tunisgui.engine.text import count, listing
from tunisgui.engine.value import Value

Duty = Literal["commander", "high command", "referee", "staff"]
MAX_PEOPLE = 500
MOST_A_SIDE = 3  # commanders at one table
MOST_REFEREES = 2


class Person(Value):
    name: str
    role: Duty
    side: str | None
    present: bool = True
    idle_since: int = 0  # the turn on which a commander was last freed
    plays: bool = False  # a High Command who also draws a unit, and takes it to a table

    @property
    def commands(self) -> bool:
        return self.role == "commander" or self.plays


class Placing(Value):
    name: str
    role: Duty
    side: str | None
    battle: str | None  # None is at no table
    units: tuple[str, ...] = ()  # what they command there, for those who may know
    sharing: bool = False  # whether that is someone else's unit

    @property
    def elsewhere(self) -> str:
        """What to tell someone at no table, or at one that the room may not know of."""
        return "Report to High Command" if self.side else "Relief referee"


def commanders(people: Sequence[Person], side: str) -> list[Person]:
    return [p for p in people if p.present and p.commands and p.side == side]


def free(people: Sequence[Person], side: str, busy: Collection[str]) -> list[Person]:
    """The side's commanders who have no unit, the longest idle first."""
    idle = (person for person in commanders(people, side) if person.name not in busy)
    return sorted(idle, key=lambda person: person.idle_since)


def allot_tables(ranked: Sequence[str], earlier: Mapping[str, int], tables: int) -> dict[str, int]:
    """A battle keeps the table it had; the free tables go to the rest in order of rank."""
    seats = {name: earlier[name] for name in ranked if earlier.get(name, tables + 1) <= tables}
    spare = sorted(set(range(1, tables + 1)).difference(seats.values()))
    return seats | dict(zip([name for name in ranked if name not in seats], spare, strict=False))


def seat_people(
    people: Sequence[Person],
    battles: Sequence[str],
    placed: Mapping[str, str],
    sides: Sequence[str],
    most_ahead: int = 1,
) -> list[Placing]:
    """Everyone's battle. Those not `placed` even up the sides, then fill the thinnest tables.

    A spare player never puts a side more than `most_ahead` players ahead at a table.
    """
    present = [
        p for p in people if p.present and (p.commands or p.role == "referee" or p.name in placed)
    ]
    where = {p.name: placed[p.name] for p in present if placed.get(p.name) in battles}
    crowd = Counter((where[p.name], p.side) for p in present if p.name in where)
    waiting = [p for p in present if p.name not in where and (p.commands or p.role == "referee")]
    waiting.sort(key=lambda person: (person.plays, person.idle_since))
    spare = {side: [p for p in waiting if p.side == side] for side in (None, *sides)}

    def lead(battle: str, side: str | None) -> int:
        if side is None:
            return 0
        return crowd[battle, side] - max(crowd[battle, other] for other in sides if other != side)

    def need(place: tuple[str, str | None]) -> tuple[int, int]:
        # A player whom the enemy cannot match upsets a full table least.
        unmatched = place[1] and most_ahead == 1 and not all(spare[side] for side in sides)
        return lead(*place), -crowd[place] if unmatched and lead(*place) == 0 else crowd[place]

    while places := [
        (battle, side)
        for side in spare
        for battle in (battles if spare[side] else ())
        if crowd[battle, side] < (MOST_A_SIDE if side else MOST_REFEREES)
        and lead(battle, side) < most_ahead
    ]:
        battle, side = min(places, key=need)
        where[spare[side].pop(0).name] = battle
        crowd[battle, side] += 1
    return [Placing(p.name, p.role, p.side, where.get(p.name)) for p in present]


def share_units(
    seats: Sequence[Placing], units: Sequence[str], players: Mapping[str, str]
) -> list[Placing]:
    """One side of one table, given its `units`, largest first.

    Whoever has no unit there takes one that nobody present commands, or else shares one.
    """
    present = {seat.name for seat in seats}
    hands = {unit: int(players.get(unit) in present) for unit in units}
    found = []
    for seat in seats:
        own = tuple(unit for unit in units if players.get(unit) == seat.name)
        if own or not units:
            found.append(seat.replace(units=own))
        else:
            unit = min(units, key=hands.__getitem__)
            hands[unit] += 1
            found.append(seat.replace(units=(unit,), sharing=True))
    return found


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
        found.append(f"{count(len(idle), 'player')} at no table: {listing(idle, most=8)}.")
    return found


def _score(numbers: Mapping[str, int], sides: Mapping[str, str]) -> str:
    return ", ".join(f"{sides[side]} {number}" for side, number in numbers.items())
