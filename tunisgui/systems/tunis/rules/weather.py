"""T8: the weather."""

from tunisgui.systems.tunis.commands import Weather
from tunisgui.systems.tunis.rules.play import Play
from tunisgui.systems.tunis.state import State, WeatherRoll
from tunisgui.systems.tunis.tables import for_day
from tunisgui.systems.tunis.theatre import Theatre
from tunisgui.systems.tunis.words import WINTER


def effects(theatre: Theatre) -> tuple[str, str, str]:
    """What the first, second and third poor days add, under this campaign's switches."""
    settings = theatre.settings
    drops = "ever again" if settings.drops_after_rain == "never-again" else "on a poor day"
    roads = (
        f"A fair-weather road costs a motorised unit {theatre.tables.mud_cost} pulses."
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


def assaults_possible(theatre: Theatre, state: State) -> bool:
    if theatre.settings.drops_after_rain == "never-again":
        return state.poor_days == 0
    roll = today(state)
    return roll is None or not roll.poor


def winter_ends_it(theatre: Theatre, state: State) -> bool:
    return state.poor_days >= WINTER and theatre.settings.third_poor_day == "ends"


def is_last_day(theatre: Theatre, state: State) -> bool:
    return state.day == state.days or winter_ends_it(theatre, state)


def roll_weather(play: Play, command: Weather) -> None:
    state = play.state
    die = play.roll("weather", typed=command.die)
    poor = die >= for_day(play.theatre.tables.poor_weather_from, state.day)
    state.weather += (WeatherRoll(state.day, die, poor),)
    state.poor_days += poor
    state.step = "orders"
    outlook = f"poor day {state.poor_days}" if poor else "fair"
    added = effects(play.theatre)[state.poor_days - 1 :][:1] if poor else ()
    play.say(" ".join([f"Weather die {die}: {outlook}.", *added]), "T8", "headline")
    cancel_assaults(play)


def cancel_assaults(play: Play) -> None:
    """T11: poor weather cancels a drop or landing already ordered."""
    state = play.state
    if assaults_possible(play.theatre, state):
        return
    for unit in state.units.values():
        if assault := state.assaults.pop(unit.id, None):
            play.tell(
                unit.side,
                f"The weather cancels the {assault.kind} of {unit.id} at {assault.box}. "
                "It may enter by road, semi-motorised.",
                "T11",
                "warning",
            )
