"""The projector's pages for a Tunis view, and the order in which the day turns them."""

from collections.abc import Iterable

from tunisgui.engine.text import capital, count, listing
from tunisgui.presentation.running_order import MAP, REPLAY, Showing
from tunisgui.presentation.show import (
    Chart,
    Dawn,
    Grade,
    Masthead,
    Muster,
    Points,
    Programme,
    Results,
    RollOff,
    Seating,
    Sky,
    Table,
    Tally,
    Team,
    Throw,
)
from tunisgui.scenario.sides import ALLIES, AXIS, SIDES
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.state import Standing
from tunisgui.systems.tunis.model.view import ContestView, TunisView
from tunisgui.systems.tunis.model.words import BEFORE_MOVEMENT, Verdict
from tunisgui.systems.tunis.presentation import cards
from tunisgui.systems.tunis.rules import victory

DAWN, BOXES, ROLL_OFF = "Date and weather", "Collect your box", "Roll-off"
SEATING, RESULTS, CHART = "Find your table", "Battles", "Score by day"
_CAPTIONS = {
    "draw": "Morning: reinforcements and the weather",
    "orders": "The High Commands are giving their orders",
    "reorganise": "Evening: units regroup and reorganise",
}


def programme(compiled: CompiledScenario, view: TunisView) -> Programme:
    dawn, results = _dawn(compiled, view), _results(compiled, view)
    roll_off, chart = _roll_off(compiled, view), _chart(compiled, view)
    order = _order(view)
    dice = [contest.rolls for contest in view.contests]
    battles = _battles(compiled, view)
    caption = _CAPTIONS.get(view.step, chart.heading if chart.final else "")
    if view.step == "battles":
        left = sum(not battle.decided for battle in battles)
        caption = f"{count(left, 'battle')} being fought" if left else "Every result is in"
    return Programme(
        (dawn, _muster(view), roll_off, _seating(view), results, chart),
        f"{view.day} {view.step} {view.phase} {dice} {order}",
        order,
        _masthead(compiled, view, dawn),
        battles,
        caption if battles or view.step != "battles" else "Nobody met today",
        linger=any(throw.die for throw in roll_off.throws),
    )


def _order(view: TunisView) -> tuple[Showing, ...]:
    drawn = any(part.drawn_today for part in view.reinforcements.values())
    if view.step == "draw":
        if drawn:
            return (Showing(BOXES),)
        if view.day > 1:
            return Showing(RESULTS, 20), Showing(CHART, 10), Showing(MAP, 20), Showing(DAWN, 8)
        return (Showing(DAWN),)
    if view.step == "orders":
        return Showing(DAWN, 12), *([Showing(BOXES, 40)] if drawn else ()), Showing(MAP)
    if view.step == "finished":
        return Showing(CHART, 20), Showing(REPLAY)
    if view.step == "movement":
        return (Showing(MAP, 1), Showing(ROLL_OFF)) if _unrolled(view) else (_pulse_page(view),)
    if view.step == "battles" and any(b.result is None for b in view.battles.values()):
        return (Showing(MAP, 6), Showing(SEATING)) if view.hall.seats else (Showing(MAP),)
    return Showing(MAP, 6), Showing(RESULTS, 20)


def _unrolled(view: TunisView) -> bool:
    """The moves that led to a head-on are shown before it."""
    return bool(view.contests) and not any(contest.rolls for contest in view.contests)


def _pulse_page(view: TunisView) -> Showing:
    return Showing(ROLL_OFF if view.contests else MAP)


def _favoured(verdict: Verdict) -> str:
    return "" if verdict == "draw" else ALLIES if verdict.endswith("allied") else AXIS


def _masthead(compiled: CompiledScenario, view: TunisView, dawn: Dawn) -> Masthead:
    score = view.score
    grades = tuple(
        Grade(v.split("-")[0].title(), _favoured(v), v.startswith("major"), v == score.verdict)
        for v in victory.VERDICTS
    )
    today, weather = view.weather_today, compiled.weather
    sky = filter(None, (weather.sky(today.poor) if today else "", weather.table(view.poor_days)))
    stale = score.published_on is not None and view.step != "finished"
    return Masthead(
        " · ".join(filter(None, (dawn.day, ", ".join(sky)))),
        view.date,
        (Points(ALLIES, score.allies), Points(AXIS, score.axis)),
        grades,
        f"As published on day {score.published_on}" if stale else "",
    )


def _dawn(compiled: CompiledScenario, view: TunisView) -> Dawn:
    weather, poor = compiled.weather, view.poor_days
    last = view.day if view.last_day else view.days
    days = {day: Sky(f"Day {day}") for day in range(max(1, view.day - 4), last + 1)[:7]}
    for roll in view.weather:
        if roll.day in days:
            days[roll.day] = Sky(f"Day {roll.day}", roll.die, weather.glyph(roll.poor))
    effects = [f"{capital(weather.table(poor))} on the tables"] if poor else []
    if weather.spoils_going(poor):
        closed = compiled.settings.mud_roads == "closed"
        effects.append(f"Fair-weather roads are {'closed' if closed else 'slow'}")
    if weather.stops_air(poor):
        effects.append("No air support")
    elif not view.drops_possible:
        effects.append("No drops or landings")
    if view.last_day:
        effects.append("This is the last day")
    today = view.weather_today
    if today and not view.poor_days:
        effects.insert(0, "Every road is open")
    return Dawn(
        DAWN,
        f"Day {view.day} of {last}",
        view.date,
        days[view.day],
        _sky_words(compiled, today.poor) if today else "Weather to come",
        tuple(effects) or ("One die decides the day",),
        tuple(days.values()),
    )


def _sky_words(compiled: CompiledScenario, poor: bool) -> str:
    """A scenario's own word, such as "snow", stands alone."""
    word = compiled.weather.sky(poor)
    return capital(word) + " weather" * (word in ("fair", "poor"))


def _muster(view: TunisView) -> Muster:
    parts = view.reinforcements
    if view.step not in BEFORE_MOVEMENT or not any(part.drawn_today for part in parts.values()):
        return Muster(BOXES, "No box is waiting. The next ones come with the draw.", ())
    named = all(part.collectors for part in parts.values())
    return Muster(
        BOXES,
        "Please come to the staff table"
        if named
        else "Commanders with no unit: come to the staff table",
        tuple(
            Team(side, count(parts[side].drawn_today, "new unit"), parts[side].collectors)
            for side in SIDES
        ),
    )


def _roll_off(compiled: CompiledScenario, view: TunisView) -> RollOff:
    if not view.contests:
        return RollOff(ROLL_OFF, "Roll-off", "No enemies are meeting head-on.")
    # The public cannot see a choice being made, so the last one rolled stays until the next is.
    rolled = [contest for contest in view.contests if contest.rolls]
    contest = rolled[-1] if rolled else view.contests[0]
    notes = [f"Phase {compiled.next_phase(view.phase)}"]
    if len(view.contests) > 1:
        notes.append(f"{view.contests.index(contest) + 1} of {len(view.contests)} on the roads")
    if ties := contest.rolls[:-1]:
        notes.append(f"after {count(len(ties), 'tie')}")
    outcome = "A tie: roll again" if contest.rolls else "One die a side. The winner chooses."
    if contest.winner:
        won = compiled.side(contest.winner)
        outcome = f"{won.does('win')}, and {won.verb('choose')}: attack or receive"
    heading = f"Head-on between {listing(contest.boxes)}"
    return RollOff(ROLL_OFF, heading, " · ".join(notes), _throws(compiled, contest), outcome)


def _throws(compiled: CompiledScenario, contest: ContestView) -> tuple[Throw, ...]:
    return tuple(
        Throw(
            side,
            contest.boxes[n],
            listing(contest.units[n], most=4),
            contest.rolls[-1][n] if contest.rolls else None,
            compiled.tables.recon_bonus if contest.bonus == side else 0,
            contest.winner == side,
        )
        for n, side in enumerate(SIDES)
    )


def _by_number(tables: Iterable[Table]) -> tuple[Table, ...]:
    return tuple(sorted(tables, key=lambda table: (table.number is None, table.number or 0)))


def _battles(compiled: CompiledScenario, view: TunisView) -> tuple[Table, ...]:
    tables = []
    for box, battle in view.battles.items():
        teams = tuple(
            Team(side, names=tuple(u for u in battle.arrivals if view.units[u].side == side))
            for side in SIDES
        )
        winner = battle.result.winner if battle.result else None
        words = cards.result_words(compiled, view, box)
        number = view.hall.table_of.get(box)
        tables.append(Table(number, box, words, teams, winner or "", battle.result is not None))
    return _by_number(tables)


def _seating(view: TunisView) -> Seating:
    seats = sorted(view.hall.seats, key=lambda seat: seat.name.casefold())

    def teams(box: str | None) -> tuple[Team, ...]:
        return tuple(
            Team(side, names=tuple(s.name for s in seats if (s.battle, s.side) == (box, side)))
            for side in SIDES
        )

    tables = []
    for box, number in view.hall.table_of.items():
        referees = [seat.name for seat in seats if seat.battle == box and seat.side is None]
        if number:
            words = f"Referee: {', '.join(referees)}" if referees else ""
            tables.append(Table(number, box, words, teams(box)))
    if any(team.names for team in teams(None)):
        tables.append(Table(None, "", "Ask your High Command", teams(None)))
    return Seating(SEATING, _by_number(tables), "Tables are given out when movement ends.")


def _results(compiled: CompiledScenario, view: TunisView) -> Results:
    """Today's once the battles are on, and until then yesterday's."""
    day = view.day - 1 if view.step in (*BEFORE_MOVEMENT, "movement") else view.day
    if view.step == "battles":
        tables = _battles(compiled, view)
    else:
        tables = _by_number(
            Table(
                o.table,
                o.box,
                compiled.side(o.winner).does("win") if o.winner else "Neither side gave way",
                winner=o.winner or "",
                decided=True,
            )
            for o in view.outcomes
            if o.day == day
        )
    if not day:
        return Results(RESULTS, "The results", (), "No day has been fought yet.", (), "")
    points, text = _swing(compiled, view, day)
    return Results(RESULTS, f"Day {day}: the results", tables, "Nobody met.", points, text)


def _swing(compiled: CompiledScenario, view: TunisView, day: int) -> tuple[tuple[Points, ...], str]:
    score = view.score
    control = {box.name: box.held_by for box in compiled.boxes.values() if box.held_by}
    opening = victory.tally(compiled, Standing(0, control, {}, ()))
    ends = {tally.day: (tally.allies, tally.axis) for tally in (opening, *score.days)}
    if day not in ends and score.published_on not in (None, day):
        return (), "Staff have not published this day's score."
    now, before = ends.get(day, (score.allies, score.axis)), ends.get(day - 1)
    points = tuple(
        Points(side, now[n], now[n] - before[n] if before else None) for n, side in enumerate(SIDES)
    )
    if view.step == "battles" and view.battles:
        return points, "So far today. A box scores once its battle has ended."
    return points, f"The swing in points on day {day}"


def _chart(compiled: CompiledScenario, view: TunisView) -> Chart:
    score = view.score
    days = tuple(
        Tally(
            f"Day {tally.day}",
            (Points(ALLIES, tally.allies), Points(AXIS, tally.axis)),
            capital(victory.verdict_name(compiled, tally.verdict).removesuffix(" victory")),
        )
        for tally in score.days[-8:]
    )
    if view.step != "finished":
        return Chart(CHART, CHART, "" if days else "No day's score is out yet.", days)
    name = victory.verdict_name(compiled, score.verdict)
    why = victory.verdict_explained(compiled, score.allies, score.axis)
    return Chart(CHART, f"A {name}", why, days, True, _favoured(score.verdict))
