"""The sheets of a print pack, and the pages of the after-action report, from a view."""

from collections.abc import Iterator
from html import escape

from tunisgui.engine.report import STAFF
from tunisgui.engine.text import listing
from tunisgui.presentation.paper import Block, Cards, Drawing, Heading, Paper, Tabular
from tunisgui.presentation.picture import Card
from tunisgui.scenario.sides import ALLIES, AXIS, SIDES, SideId
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.state import Fight
from tunisgui.systems.tunis.model.view import TunisView, UnitView
from tunisgui.systems.tunis.presentation import cards
from tunisgui.systems.tunis.presentation.schedule import timetable
from tunisgui.systems.tunis.presentation.table_sketch import ground, sketch
from tunisgui.systems.tunis.rules import amounts
from tunisgui.systems.tunis.rules.engineers import ENGINEER_STORES
from tunisgui.systems.tunis.rules.victory import verdict_explained, verdict_name
from tunisgui.systems.tunis.rules.weather import effects
from tunisgui.systems.tunis.views.hall import compass

_CARD_ROWS = (
    "Moves", "Stands", "Losses due", "Stores", "In vehicles", "Fire calls", "No ammo", "Cut off",
)  # fmt: skip
_BLANK = "____"

RULINGS = (
    "An order is a route, followed from phase A with no waits. No order is hold (T14).",
    "A route too long for the day stops at the last box reached, and part-paid pulses "
    "are lost (T15).",
    "A unit in a contested box takes no orders. Movement elsewhere goes on (T16).",
    "In a head-on contest only the units crossing that road count their recon stands (T17).",
    "The side that was in the box first defends; otherwise it is a meeting engagement (T18).",
    "A side retreats whole, by an exit that it holds, never to a box with only the enemy "
    "in it (T19).",
    "One stand regroups for each two lost; support stands only in matching pairs (T22).",
    "A command moves as its slowest part. French and British never command one another (T23).",
    "A unit is cut off after two day-ends with no path to an open entry (T26).",
    "A box belongs to the last side alone in it. A contested box scores for nobody (T28).",
)


def papers(compiled: CompiledScenario, view: TunisView) -> Iterator[Paper]:
    if view.audience == STAFF and view.step == "battles":
        for fight in view.fights:
            if fight.day == view.day:
                yield _brief(compiled, view, fight)
    if view.hall.table_of:
        yield _seating(compiled, view)
    if view.audience in SIDES:
        yield _situation(compiled, view, view.audience)
        if view.squadrons:
            yield _air_orders(view)
    for side in SIDES:
        units = [
            u
            for u in view.own_units()
            if u.side == side and (u.box or u.status in ("pool", "waiting"))
        ]
        name = compiled.side(side).adjective
        if units:
            made = tuple(_unit_card(compiled, view, unit) for unit in units)
            yield Paper(f"{name} unit cards", (Cards(made, 2),))
        if undrawn := tuple(Card(unit.id, name) for unit in units if unit.status == "pool"):
            yield Paper(f"{name} cigar-box labels", (Cards(undrawn, 4, large=True),))


def summing_up(compiled: CompiledScenario, view: TunisView) -> list[Block]:
    score, names = view.score, [compiled.side(side).name for side in SIDES]
    state = "The verdict" if view.step == "finished" else f"As it stands on day {view.day}"
    rows = tuple(
        (f"Day {t.day}", str(t.allies), str(t.axis), verdict_name(compiled, t.verdict))
        for t in score.days
    )
    blocks: list[Block] = [
        Heading(f"{state}: a {verdict_name(compiled, score.verdict)}"),
        f"{names[0]} {score.allies}, {names[1]} {score.axis}. "
        + verdict_explained(compiled, score.allies, score.axis),
    ]
    if rows:
        blocks += [
            Drawing(_graph(compiled, view), "The score by day", 0.8),
            Tabular(("", *names, "Verdict"), rows),
        ]
    return blocks


def chronicle(compiled: CompiledScenario, then: TunisView, final: TunisView) -> list[Block]:
    """Losses come from the final view, since they may have been entered late."""
    roll = then.weather_today
    blocks: list[Block] = [
        then.date + (f". Weather: {compiled.weather.sky(roll.poor)}." if roll else ".")
    ]
    for fight in (fight for fight in final.fights if fight.day == then.day):
        outcome = compiled.side(fight.winner).does("win") if fight.winner else "undecided"
        rows = []
        for unit in (final.units[name] for name in fight.units):
            slip = next((slip for slip in unit.casualties if slip.day == fight.day), None)
            figures = (slip.lost, slip.regrouped or {}, slip.spent) if slip else ({}, {}, {})
            cells = (amounts.words(figure) if figure else "–" for figure in figures)
            last = all(later.day <= fight.day for later in final.fights if unit.id in later.units)
            fate = f" ({unit.status})" * (last and unit.status in ("surrendered", "destroyed"))
            rows.append((compiled.side(unit.side).name, f"{unit.id} {unit.name}{fate}", *cells))
        head = ("Side", "Unit", "Lost", "Regrouped", "Spent")
        blocks += [
            Heading(f"{fight.box}: {outcome}"),
            Tabular(head, tuple(rows), (10, 33, 21, 18, 18)),
        ]
    return blocks


def _unit_card(compiled: CompiledScenario, view: TunisView, unit: UnitView) -> Card:
    card = cards.unit_card(compiled, view, unit)
    rows = [row for row in card.rows if row[0] in _CARD_ROWS]
    rows += [("Stands", _BLANK * 6)] * (unit.stands is None)
    return card._replace(rows=(*rows, ("Player", view.hall.players.get(unit.id, _BLANK * 4))))


def _weather(compiled: CompiledScenario, view: TunisView) -> str:
    return " ".join(effects(compiled)[: view.poor_days]) or "No poor day yet."


def _situation(compiled: CompiledScenario, view: TunisView, side: SideId) -> Paper:
    rows = []
    for unit in view.own_units():
        if unit.box or unit.status == "waiting":
            written = ", ".join(unit.route) or f"Unfinished: {', '.join(unit.unfinished)}" * bool(
                unit.unfinished
            )
            order = "In battle: no orders" if unit.box in view.battles else written
            pace: str = unit.mobility if unit.rides or not unit.box else "foot"
            pace += f", under {unit.attached_to}" * bool(unit.attached_to)
            strength = str(sum(unit.stands.values())) if unit.stands is not None else ""
            strength = "up to " * bool(unit.losses_due) + strength
            where = unit.box or cards.whereabouts(view, unit)
            rows.append((f"{unit.id} {unit.short}", where, pace, strength, order))
    enemy: dict[str, list[str]] = {}
    for unit in view.units.values():
        if unit.side != side and unit.box:
            enemy.setdefault(unit.box, []).append(unit.id)
    entries = [
        box + " (closed)" * (box in view.closed_entries) for box in compiled.entries_of[side]
    ]
    blocks: list[Block] = [
        f"{view.date}. {_weather(compiled, view)} Entries: {listing(entries) or 'none'}.",
        "Enemy known: "
        f"{'; '.join(f'{box} {len(ids)}' for box, ids in sorted(enemy.items())) or 'none'}.",
        Tabular(
            ("Unit", "Where", "Moves", "Stands", "Order: destination, and via"),
            tuple(rows),
            (16, 19, 16, 9, 40),
            True,
        ),
    ]
    return Paper("Situation and order sheet", tuple(blocks), one_page=True)


def _air_orders(view: TunisView) -> Paper:
    rows = tuple(
        (name, squadron.aircraft, squadron.base or "none", squadron.mission or "")
        for name, squadron in view.squadrons.items()
    )
    head = ("Squadron", "Aircraft", "Base", "Mission: one box")
    return Paper("Air orders", (Tabular(head, rows, (16, 19, 25, 40), True),))


def _seating(compiled: CompiledScenario, view: TunisView) -> Paper:
    def names(box: str | None, side: str | None) -> str:
        return ", ".join(s.name for s in view.hall.seats if (s.battle, s.side) == (box, side))

    tables = sorted(view.hall.table_of.items(), key=lambda item: item[1] or 10**6)
    rows = [(str(n or "none"), box, *(names(box, s) for s in (None, *SIDES))) for box, n in tables]
    if any(seat.battle is None for seat in view.hall.seats):
        unseated = "Not seated" if view.audience == STAFF else "Ask staff"
        rows.append(("", unseated, *(names(None, side) for side in (None, *SIDES))))
    head = ("Table", "Battle", "Referees", *(compiled.side(side).name for side in SIDES))
    return Paper(
        "Seating",
        (*timetable(compiled, view)[:1], Tabular(head, tuple(rows), (8, 18, 20, 27, 27), True)),
    )


def _brief(compiled: CompiledScenario, view: TunisView, fight: Fight) -> Paper:
    box, battle = fight.box, view.battles[fight.box]
    blocks: list[Block] = [f"{cards.stance_words(compiled, view, battle)}."]
    if dice := view.hall.terrain.get(box):
        words = ground(compiled, box, dice).words
        blocks += [
            f"{words} The table is 8 by 5 ft (T21).",
            Drawing(sketch(compiled, box, dice), words, 0.5),
        ]
    forces, slip = [], []
    units = sorted((view.units[name] for name in fight.units), key=lambda unit: unit.side)
    for unit in units:
        arrival = battle.arrivals[unit.id]
        when = cards.arrival_words(compiled, arrival)
        if arrival.start:
            when = when.replace(
                f"from {arrival.start}", f"by the {compass(compiled, box, arrival.start)} road"
            )
        who = f"{unit.id} {unit.short}" + f" ({view.hall.players.get(unit.id)})" * (
            unit.id in view.hall.players
        )
        notes = "; ".join(f"{what}: {text}" for what, text in cards.troubles(unit))
        strength = amounts.words(unit.stands) if unit.stands is not None else "See its card"
        strength = "At most " * bool(unit.losses_due) + strength
        for day, back in unit.regrouping.items():
            strength += f", and {amounts.words(back)} yet to regroup from day {day}"
        forces.append((who, f"{strength}. {notes}".strip(". "), when))
        lines = cards.slip_lines(view, unit, fight)
        blanks = (
            f"{amounts.spoken(n)}{' laid' * (n in ENGINEER_STORES)}\xa0{_BLANK} of {most}"
            for n, most in lines.items()
        )
        slip.append(
            (
                f"{unit.id} {unit.short}",
                "  |  ".join(blank.replace(" ", "\xa0") for blank in blanks),
            )
        )
    blocks.append(Tabular(("Unit", "Stands", "Arrives (T18)"), tuple(forces), (22, 42, 36)))
    for side in SIDES:
        exits = [
            exit.box + " (proposed)" * exit.proposed
            for exit in battle.exits[side]
            if not exit.blocked
        ]
        facts = [f"exits {listing(exits, 'or') or 'none'}"]
        facts += [f"air {listing(battle.air[side])}"] if side in battle.air else []
        if laid := cards.works_by_box(view).get((box, side)):
            facts.append(f"laid {amounts.words(laid)}")
        blocks.append(f"{compiled.side(side).name}: {'; '.join(facts)}.")
    ticks = "   ".join(f"[\xa0\xa0\xa0] {compiled.side(side).does('win')}" for side in SIDES)
    blocks += [
        Heading(f"Result slip: {box}, day {view.day}"),
        f"{ticks}   [\xa0\xa0\xa0] Continues.   The loser retreats to {_BLANK * 4} or "
        "[\xa0\xa0\xa0] "
        "surrenders.",
    ]
    if compiled.counting:
        blocks.append(Tabular(("Unit", "Lost and spent"), tuple(slip), (16, 84), True))
    table = view.hall.table_of.get(box)
    return Paper(
        f"Referee's brief: {box}" + f", table {table}" * bool(table),
        tuple(blocks),
        one_page=True,
        needed=True,
    )


def _graph(compiled: CompiledScenario, view: TunisView) -> str:
    days = view.score.days
    most = max(1, *(max(tally.allies, tally.axis) for tally in days))
    wide = 640 / len(days)
    font = 'font-family="Fira Sans Condensed" font-size="17" text-anchor="middle"'
    parts = []
    for index, tally in enumerate(days):
        parts.append(f'<text x="{(index + 0.5) * wide}" y="252" {font}>Day {tally.day}</text>')
        for shift, side, points in ((0.14, ALLIES, tally.allies), (0.51, AXIS, tally.axis)):
            x, high = (index + shift) * wide, 170 * points / most
            spec = compiled.side(side)
            parts.append(
                f'<rect x="{x}" y="{230 - high}" width="{wide * 0.35}" height="{high}" '
                f'fill="{spec.colour}"/>'
            )
            for rise, text in ((6, str(points)), (25, escape(spec.name) * (len(days) <= 6))):
                parts.append(
                    f'<text x="{x + wide * 0.175}" y="{230 - high - rise}" {font}>{text}</text>'
                )
    return f'<svg viewBox="0 0 640 260">{"".join(parts)}<path d="M0 230H640" stroke="#000"/></svg>'
