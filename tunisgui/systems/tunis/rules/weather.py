"""T8: the weather."""

from tunisgui.systems.tunis.language.commands import Weather
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.state import State, WeatherRoll
from tunisgui.systems.tunis.model.tables import for_day
from tunisgui.systems.tunis.model.words import WINTER
from tunisgui.systems.tunis.rules import when
from tunisgui.systems.tunis.rules.context import RULES, RuleContext


def effects(compiled: CompiledScenario) -> tuple[str, str, str]:
    """What the first, second and third poor days add, under this campaign's switches."""
    settings = compiled.settings
    drops = "ever again" if settings.drops_after_rain == "never-again" else "on a poor day"
    roads = (
        f"A fair-weather road costs a motorised unit {compiled.tables.mud_cost} pulses."
        if settings.mud_roads == "slow"
        else "Fair-weather roads close to motorised units."
    )
    end = " The campaign ends with this day." if settings.third_poor_day == "ends" else ""
    return (
        f"Light mud on the tables. No drops or landings {drops}.",
        f"Fair-weather airfields close. {roads}",
        f"Medium mud on the tables. No air support.{end}",
    )


def today(state: State) -> WeatherRoll | None:
    return state.weather[-1] if state.weather and state.weather[-1].day == state.day else None


def assaults_possible(compiled: CompiledScenario, state: State) -> bool:
    if compiled.settings.drops_after_rain == "never-again":
        return state.poor_days == 0
    roll = today(state)
    return roll is None or not roll.poor


def winter_ends_it(compiled: CompiledScenario, state: State) -> bool:
    return state.poor_days >= WINTER and compiled.settings.third_poor_day == "ends"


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
    outlook = f"poor day {state.poor_days}" if poor else "fair"
    added = effects(ctx.compiled)[state.poor_days - 1 :][:1] if poor else ()
    ctx.say(" ".join([f"Weather die {die}: {outlook}.", *added]), "T8", "headline")
    cancel_assaults(ctx)


def cancel_assaults(ctx: RuleContext) -> None:
    """T11: poor weather cancels a drop or landing already ordered."""
    state = ctx.state
    if assaults_possible(ctx.compiled, state):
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
