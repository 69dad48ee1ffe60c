"""T5: the start of the campaign, the order of a day, and its end."""

import datetime

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.report import STAFF
from tunisgui.engine.text import ordinal
from tunisgui.scenario.sides import ALLIES, AXIS
from tunisgui.systems.tunis.language.commands import AddDay, EndBattles, EndDay, Publish
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.scenario import UnitSpec
from tunisgui.systems.tunis.model.state import Battle, State, Tally, Unit
from tunisgui.systems.tunis.model.tables import MAX_DAYS
from tunisgui.systems.tunis.rules import air, engineers, supply, victory, when
from tunisgui.systems.tunis.rules.amounts import is_ammo, positive
from tunisgui.systems.tunis.rules.battles import end_battles
from tunisgui.systems.tunis.rules.context import RULES, RuleContext
from tunisgui.systems.tunis.rules.weather import winter_ends_it

_SHORT_LENGTH = 9
_MONTHS = (  # not strftime, whose words follow the machine's language
    "January February March April May June July August September October November December"
)


def opening(compiled: CompiledScenario) -> State:
    state = State(
        days=compiled.settings.days,
        tables=len({box.lane for box in compiled.boxes.values()}),  # T2
        # Scans are quickest when every unit is laid out alike, as `replace` leaves it.
        units={spec.id: _unit(compiled, spec).replace() for spec in compiled.scenario.unit},
        control={box.name: box.held_by for box in compiled.boxes.values() if box.held_by},
    )
    state.battles = {box: Battle(1, None, {}) for box in state.contested()}
    state.bases = dict.fromkeys(compiled.squadrons)
    air.settle_squadrons(compiled, state)
    if compiled.hidden:
        state.published = victory.standing(compiled, state)
    return state


def date_of(compiled: CompiledScenario, day: int) -> str:
    date = compiled.tables.start_date + datetime.timedelta(days=day - 1)
    return f"{date.day} {_MONTHS.split()[date.month - 1]} {date.year}"


@RULES.rule(EndDay, when=when.DAY_END)
def end_day(ctx: RuleContext, _: EndDay) -> None:
    compiled, state = ctx.compiled, ctx.state
    if state.step == "battles":
        end_battles(ctx, EndBattles())
    engineers.end_of_day(ctx)
    supply.end_of_day(ctx)
    today = victory.tally(compiled, victory.standing(compiled, state))
    state.tallies += (today,)
    state.legs, state.missions = {}, {}
    winter = winter_ends_it(compiled, state)
    if not winter and state.day < state.days:
        to = (STAFF,) if compiled.hidden else None
        ctx.say(f"Day {state.day} ends: {_score(ctx, today)}.", "T29", to=to)
        _next_day(ctx)
        return
    state.step = "finished"
    if compiled.hidden:
        state.published = victory.standing(compiled, state)
    ctx.say(
        _weather_ends(compiled) if winter else f"Day {state.day} was the last.",
        "T8" if winter else "T5",
    )
    ctx.say(
        f"{_score(ctx, today)}: a {victory.verdict_name(compiled, today.verdict)}. "
        + victory.verdict_explained(compiled, today.allies, today.axis),
        "T30",
        "headline",
    )


@RULES.rule(AddDay)
def add_day(ctx: RuleContext, _: AddDay) -> None:
    state = ctx.state
    if winter_ends_it(ctx.compiled, state):
        way = f'To play on, first "override poor days {ctx.compiled.weather.ends_from - 1}".'
        raise IllegalError(f"{_weather_ends(ctx.compiled)} {way}", "T8")
    if state.days >= MAX_DAYS:
        raise IllegalError(f"A campaign is limited to {MAX_DAYS} days.")
    # A campaign that winter cut short still has days in its timetable.
    if state.step != "finished" or state.day == state.days:
        state.days += 1
    ctx.say(f"The campaign now runs to day {state.days}.", "T5")
    if state.step == "finished":
        _next_day(ctx)


@RULES.rule(Publish)
def publish(ctx: RuleContext, _: Publish) -> None:
    if not ctx.compiled.hidden:
        raise IllegalError("In open play everyone already sees control and the score.", "T32")
    ctx.state.published = victory.standing(ctx.compiled, ctx.state)
    score = _score(ctx, victory.tally(ctx.compiled, ctx.state.published))
    ctx.say(f"Staff publish control and the score: {score}.", "T32", "headline")


def _weather_ends(compiled: CompiledScenario) -> str:
    return f"The {ordinal(compiled.weather.ends_from)} poor day ends the campaign."


def _next_day(ctx: RuleContext) -> None:
    state = ctx.state
    state.day += 1
    state.step, state.phase, state.random_draw_made = "draw", None, False
    ctx.say(f"Day {state.day} begins: {date_of(ctx.compiled, state.day)}.", tone="headline")


def _score(ctx: RuleContext, score: Tally) -> str:
    return f"{ctx.name(ALLIES)} {score.allies}, {ctx.name(AXIS)} {score.axis}"


def _unit(compiled: CompiledScenario, spec: UnitSpec) -> Unit:
    # T3: a unit whose box is in a lane left out goes into the pool.
    box = spec.at if spec.at in compiled.boxes else None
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
        load=supply.usual_load(compiled, spec.stands, spec.supply_vehicles),
        status="on-map" if box else "pool",
        box=box,
    )


def _shortened(name: str) -> str:
    if len(name) <= _SHORT_LENGTH:
        return name
    whole_words = name[: _SHORT_LENGTH + 1].rpartition(" ")[0]
    return whole_words if len(whole_words) > 3 else name[:_SHORT_LENGTH].strip()
