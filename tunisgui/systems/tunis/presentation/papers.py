"""Which sheets an audience's print pack has, from its view alone."""

from collections.abc import Iterator

from tunisgui.engine.report import PUBLIC, STAFF
from tunisgui.presentation.paper import Block, Field, Paper, Tabular
from tunisgui.scenario.sides import SIDES
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.view import TunisView
from tunisgui.systems.tunis.presentation.rules_text import barred_nations
from tunisgui.systems.tunis.presentation.schedule import before_play, timetable
from tunisgui.systems.tunis.presentation.sheets import briefs, orders, reorganisation, unit_cards

_RULINGS = (
    "An order is a route, followed from phase A with no waits. No order is hold (T14).",
    "A route too long for the day stops at the last box reached, and part-paid pulses "
    "are lost (T15).",
    "A unit in a contested box takes no orders. Movement elsewhere goes on (T16).",
    "In a head-on contest only the units crossing that road count their recon stands (T17).",
    "The side that was in the box first defends; otherwise it is a meeting engagement (T18).",
    "A side retreats whole, by an exit that it holds, never to a box with only the enemy "
    "in it (T19).",
    "One stand regroups for each two lost; support stands only in matching pairs (T22).",
    "A command moves as its slowest part (T23).",
    "A unit is cut off after two day-ends with no path to an open entry (T26).",
    "A box belongs to the last side alone in it. A contested box scores for nobody (T28).",
)


def rulings(compiled: CompiledScenario) -> list[Block]:
    bars = [f"{a} and {b} never command one another (T23)." for a, b in barred_nations(compiled)]
    return [*_RULINGS, *bars]


def papers(compiled: CompiledScenario, view: TunisView) -> Iterator[Paper]:
    if view.audience == STAFF:
        yield from briefs.for_referees(compiled, view)
    if view.audience in SIDES:
        yield from briefs.for_side(compiled, view, view.audience)
    if briefing := compiled.scenario.briefing:
        yield Paper("Briefing", tuple(briefing.split("\n\n")))
    if view.hall.table_of:
        yield _seating(compiled, view)
    if view.audience in SIDES:
        yield orders.order_sheet(compiled, view, view.audience)
        if view.squadrons:
            yield orders.air_orders(compiled, view, view.audience)
        yield from reorganisation.sheets(compiled, view, view.audience)
    for side in SIDES:
        yield from unit_cards.sheets(compiled, view, side)


def _seating(compiled: CompiledScenario, view: TunisView) -> Paper:
    seats = view.hall.seats

    def names(box: str | None, side: str | None) -> str:
        return ", ".join(s.name for s in seats if (s.battle, s.side) == (box, side))

    tables = sorted(view.hall.table_of.items(), key=lambda item: item[1] or 10**6)
    rows: list[tuple[str | Field, ...]] = [
        (Field("", str(n or "none")), Field("", box), *(names(box, s) for s in (None, *SIDES)))
        for box, n in tables
    ]
    for where in dict.fromkeys(seat.elsewhere for seat in seats if seat.battle is None):
        there = [seat for seat in seats if seat.battle is None and seat.elsewhere == where]
        cells = (", ".join(s.name for s in there if s.side == side) for side in (None, *SIDES))
        rows.append(("", where, *cells))
    head = ("Table", "Battle", "Referees", *(compiled.side(side).name for side in SIDES))
    # Only in hidden play does a side know of seats that the public's sheet lacks.
    readers = (PUBLIC, *SIDES) if compiled.hidden else (PUBLIC,)
    return Paper(
        "Seating",
        (Tabular(head, tuple(rows), (8, 18, 20, 27, 27), True),),
        subtitle="".join(timetable(compiled, view)[:1]),
        needed=bool(seats) and before_play(view) and view.audience in readers,
    )
