"""T8: the day's die, the track of poor days, and their effects."""

from collections.abc import Iterator

from tunisgui.engine.report import STAFF
from tunisgui.engine.text import capital, count
from tunisgui.presentation.controls import Focus
from tunisgui.presentation.panels import Days, Row, Section
from tunisgui.systems.tunis.language import commands as c
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.tables import for_day
from tunisgui.systems.tunis.model.view import TunisView
from tunisgui.systems.tunis.presentation import cards
from tunisgui.systems.tunis.presentation.questions import step
from tunisgui.systems.tunis.rules.weather import effects

_MOST_DAYS_SHOWN = 7


def summary(compiled: CompiledScenario, view: TunisView) -> str:
    today = view.weather_today
    sky = "Not rolled yet" if today is None else capital(compiled.weather.sky(today.poor))
    return f"{sky} · {count(view.poor_days, 'poor day')}" if view.poor_days else sky


def sections(compiled: CompiledScenario, view: TunisView, _: Focus) -> Iterator[Section]:
    if view.audience == STAFF and view.step == "draw":
        dice = [step(compiled, view, "Roll", c.Weather())._replace(style="primary")]
        for die in range(1, 7):
            face = step(compiled, view, f"A real die showed {die}", c.Weather(die))
            dice.append(face._replace(style="tight", glyph=f"die-{die}", key=str(die)))
        yield Section("", actions=dice, across=len(dice))
    least = for_day(compiled.tables.poor_weather_from, view.day)
    odds = "No roll" if least > 6 else "A 6" if least == 6 else f"{max(1, least)} or more"
    label = cards.rebuilt(compiled, "poor_weather_from")
    yield Section(
        "",
        [Row(f"{odds} is {compiled.weather.poor} today{label}.", tone="muted")],
        figure=_days(compiled, view),
    )
    track = [
        Row(text, tone="strong" if view.poor_days >= stop else "muted", mark=str(stop))
        for stop, text in enumerate(effects(compiled), 1)
    ]
    yield Section("Poor days", track)


def _days(compiled: CompiledScenario, view: TunisView) -> Days:
    rolls = {
        roll.day: (compiled.weather.glyph(roll.poor), f"die {roll.die}") for roll in view.weather
    }
    last = min(view.days, max(_MOST_DAYS_SHOWN, view.day + 1))
    days = range(max(1, last - _MOST_DAYS_SHOWN + 1), last + 1)
    return Days(
        tuple((f"Day {day}", *rolls.get(day, ("", ""))) for day in days), view.day - days[0]
    )
