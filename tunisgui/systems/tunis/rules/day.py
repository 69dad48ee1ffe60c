"""T5: the start of the campaign, the order of a day, and its end."""

import datetime

from tunisgui.core.errors import IllegalError
from tunisgui.core.report import STAFF
from tunisgui.core.sides import ALLIES, AXIS
from tunisgui.systems.tunis.commands import AddDay, EndBattles, EndDay, Publish
from tunisgui.systems.tunis.rules import air, engineers, supply, victory
from tunisgui.systems.tunis.rules.amounts import is_ammo, positive
from tunisgui.systems.tunis.rules.battles import end_battles
from tunisgui.systems.tunis.rules.play import Play
from tunisgui.systems.tunis.rules.weather import winter_ends_it
from tunisgui.systems.tunis.scenario import UnitSpec
from tunisgui.systems.tunis.state import Battle, State, Unit
from tunisgui.systems.tunis.tables import MAX_DAYS
from tunisgui.systems.tunis.theatre import Theatre

_SHORT_LENGTH = 9
_MONTHS = (  # not strftime, whose words follow the machine's language
    "January February March April May June July August September October November December"
)


def opening(theatre: Theatre) -> State:
    state = State(
        days=theatre.settings.days,
        tables=len({box.lane for box in theatre.boxes.values()}),  # T2
        units={spec.id: _unit(theatre, spec) for spec in theatre.scenario.unit},
        control={box.name: box.held_by for box in theatre.boxes.values() if box.held_by},
    )
    state.battles = {box: Battle(1, None, {}) for box in state.contested()}
    state.bases = dict.fromkeys(theatre.squadrons)
    air.settle_squadrons(theatre, state)
    if theatre.hidden:
        state.published = victory.standing(theatre, state)
    return state


def date_of(theatre: Theatre, day: int) -> str:
    date = theatre.tables.start_date + datetime.timedelta(days=day - 1)
    return f"{date.day} {_MONTHS.split()[date.month - 1]} {date.year}"


def end_day(play: Play, _: EndDay) -> None:
    theatre, state = play.theatre, play.state
    if state.step == "battles":
        end_battles(play, EndBattles())
    engineers.end_of_day(play)
    supply.end_of_day(play)
    state.tallies += (victory.tally(theatre, victory.standing(theatre, state)),)
    state.legs, state.missions = {}, {}
    winter = winter_ends_it(theatre, state)
    if not winter and state.day < state.days:
        to = (STAFF,) if theatre.hidden else None
        play.say(f"Day {state.day} ends: {_score(play)}.", "T29", to=to)
        _next_day(play)
        return
    state.step = "finished"
    if theatre.hidden:
        state.published = victory.standing(theatre, state)
    last = state.tallies[-1]
    play.say(
        "The third poor day ends the campaign." if winter else f"Day {state.day} was the last.",
        "T8" if winter else "T5",
    )
    play.say(
        f"{_score(play)}: a {victory.verdict_name(theatre, last.verdict)}. "
        + victory.verdict_explained(theatre, last.allies, last.axis),
        "T30",
        "headline",
    )


def add_day(play: Play, _: AddDay) -> None:
    state = play.state
    if winter_ends_it(play.theatre, state):
        raise IllegalError(
            'The third poor day ends the campaign. To play on, first "override poor days 2".', "T8"
        )
    if state.days >= MAX_DAYS:
        raise IllegalError(f"A campaign is limited to {MAX_DAYS} days.")
    # A campaign that winter cut short still has days in its timetable.
    if state.step != "finished" or state.day == state.days:
        state.days += 1
    play.say(f"The campaign now runs to day {state.days}.", "T5")
    if state.step == "finished":
        _next_day(play)


def publish(play: Play, _: Publish) -> None:
    if not play.theatre.hidden:
        raise IllegalError("In open play everyone already sees control and the score.", "T32")
    play.state.published = victory.standing(play.theatre, play.state)
    play.say(f"Staff publish control and the score: {_score(play)}.", "T32", "headline")


def _next_day(play: Play) -> None:
    state = play.state
    state.day += 1
    state.step, state.phase, state.random_draw_made = "draw", None, False
    play.say(f"Day {state.day} begins: {date_of(play.theatre, state.day)}.", tone="headline")


def _score(play: Play) -> str:
    score = victory.tally(play.theatre, victory.standing(play.theatre, play.state))
    return f"{play.name(ALLIES)} {score.allies}, {play.name(AXIS)} {score.axis}"


def _unit(theatre: Theatre, spec: UnitSpec) -> Unit:
    # T3: a unit whose box is in a lane left out goes into the pool.
    box = spec.at if spec.at in theatre.boxes else None
    grounded = box is not None and spec.mobility in ("airborne", "amphibious")
    return Unit(
        id=spec.id,
        name=spec.name,
        short=spec.short or _shortened(spec.name),
        side=spec.side,
        nation=spec.nation,
        size=spec.size,
        type=spec.type,
        listed=spec.mobility,
        mobility="foot" if grounded else spec.mobility,
        stands=positive(spec.stands),
        stores={name: n for name, n in sorted(spec.stores.items()) if n or is_ammo(name)},
        capacity=spec.supply_vehicles,
        load=supply.usual_load(theatre, spec.stands, spec.supply_vehicles),
        status="on-map" if box else "pool",
        box=box,
    )


def _shortened(name: str) -> str:
    if len(name) <= _SHORT_LENGTH:
        return name
    whole_words = name[: _SHORT_LENGTH + 1].rpartition(" ")[0]
    return whole_words if len(whole_words) > 3 else name[:_SHORT_LENGTH].strip()
