"""T8: the weather."""

from tunisgui.engine.text import capital, count
from tunisgui.systems.tunis.language.commands import Weather
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.state import State, WeatherRoll
from tunisgui.systems.tunis.model.tables import for_day
from tunisgui.systems.tunis.rules import when
from tunisgui.systems.tunis.rules.context import RULES, RuleContext


def effects(compiled: CompiledScenario) -> list[str]:
    """What each poor day adds, from the first, under this campaign's switches."""
    settings, weather = compiled.settings, compiled.weather
    boxes, units = compiled.boxes.values(), compiled.scenario.unit
    assaults = "drops or landings" if any(u.mobility == "amphibious" for u in units) else "drops"
    until = "ever again" if settings.drops_after_rain == "never-again" else "on a poor day"
    fields = "Fair-weather airfields close. " * any(b.airfield == "fair-weather" for b in boxes)
    roads = (
        f"A fair-weather road costs a motorised unit {count(compiled.mud_cost, 'pulse')}."
        if settings.mud_roads == "slow"
        else "Fair-weather roads close to motorised units."
    )
    end = weather.ends_from if settings.third_poor_day == "ends" else 0
    stages = (
        (weather.no_drops_from, f"No {assaults} {until}."),
        (weather.bad_going_from, fields + roads),
        (weather.no_air_from, "No air support."),
        (end, "The campaign ends with this day."),
    )
    found = []
    for day in range(1, weather.worst + 1):
        changed = weather.table(day) != weather.table(day - 1)
        added = [f"{capital(weather.table(day))} on the tables."] if changed else []
        added += [text for stage, text in stages if stage == day]
        found.append(" ".join(added) or "No change.")
    return found


def today(state: State) -> WeatherRoll | None:
    return state.weather[-1] if state.weather and state.weather[-1].day == state.day else None


def assaults_possible(compiled: CompiledScenario, state: State) -> bool:
    if not compiled.weather.stops_drops(state.poor_days):
        return True
    if compiled.settings.drops_after_rain == "never-again":
        return False
    roll = today(state)
    return roll is None or not roll.poor


def winter_ends_it(compiled: CompiledScenario, state: State) -> bool:
    return compiled.weather.ends_it(state.poor_days) and compiled.settings.third_poor_day == "ends"


def is_last_day(compiled: CompiledScenario, state: State) -> bool:
    return state.day == state.days or winter_ends_it(compiled, state)


@RULES.rule(Weather, when=when.WEATHER)
def roll_weather(ctx: RuleContext, command: Weather) -> None:
    state = ctx.state
    die = ctx.roll("weather", typed=command.die)
    poor = die >= for_day(ctx.compiled.tables.poor_weather_from, state.day)
    state.weather += (WeatherRoll(state.day, die, poor),)
    state.poor_days += poor
    state.step = "orders"
    outlook = ctx.compiled.weather.sky(poor)
    if poor:
        outlook = f"{outlook}, " * (outlook != "poor") + f"poor day {state.poor_days}"
    added = effects(ctx.compiled)[state.poor_days - 1 :][:1] if poor and not ctx.quiet else ()
    ctx.say(" ".join([f"Weather die {die}: {outlook}.", *added]), "T8", "headline")
    cancel_assaults(ctx)


def cancel_assaults(ctx: RuleContext) -> None:
    """T11: poor weather cancels a drop or landing already ordered."""
    state = ctx.state
    if not state.assaults or assaults_possible(ctx.compiled, state):
        return
    for unit in state.units.values():
        if assault := state.assaults.pop(unit.id, None):
            ctx.tell(
                unit.side,
                f"The weather cancels the {assault.kind} of {unit.id} at {assault.box}. "
                "It may enter by road, semi-motorised.",
                "T11",
                "warning",
            )
