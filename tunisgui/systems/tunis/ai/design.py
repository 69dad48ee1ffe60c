"""What the lab asks of Tunis: tables to vary, set-ups for a hall, and the facts of a game."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from tunisgui.engine.errors import FileError
from tunisgui.engine.text import capital, count
from tunisgui.presentation.controls import Setting
from tunisgui.scenario.model import Fault
from tunisgui.scenario.sides import ALLIES, AXIS, SIDES
from tunisgui.systems.base.computer import Fact, Hall, SetUp
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.state import State
from tunisgui.systems.tunis.model.theatre import Climate
from tunisgui.systems.tunis.rules.draw import quota
from tunisgui.systems.tunis.rules.victory import worth

_STAFF_MINUTES = 60  # between game days, where the timetable does not say
_WIDTHS = 4  # of the map, that are tried
_FIRST_DRAWS = (2 / 3, 1 / 2, 1 / 3)  # as shares of a side's players


def variables(compiled: CompiledScenario) -> list[Setting]:
    tables = compiled.tables
    weather: dict[object, str] = {(die,): f"Poor on {die} or more" for die in range(2, 7)}
    weather |= {(7,): "Never poor", (7, 6, 5, 4): "Never, then 6, 5 and 4 or more"}
    scaled = (tuple(round(n * sixths / 6) for n in tables.draws) for sixths in (3, 4, 5, 6, 8))
    draws: dict[object, str] = {each: ", then ".join(map(str, each)) for each in scaled}
    found = []
    for key, label, choices in (
        ("band_values", "Band values (T29)", _band_values(len(tables.band_values))),
        ("draws", "Draw table (T6)", draws),
        ("poor_weather_from", "Weather table (T8)", weather),
    ):
        choices.setdefault(own := getattr(tables, key), "The scenario's own")
        found.append(Setting(f"tables.{key}", label, tuple(choices.items()), own))
    return found


def _band_values(bands: int) -> dict[object, str]:
    """From the steepest to the flattest."""
    slopes = {
        "Doubling": [2**band for band in range(min(bands, 19))],
        "Rising by half": [round(4 * 1.5**band) for band in range(min(bands, 30))],
        "Rising by one": list(range(1, bands + 1)),
        "All alike": [1] * bands,
    }
    return {
        tuple(zip(slope, reversed(slope), strict=True)): f"{name}: {slope[0]} to {slope[-1]}"
        for name, slope in slopes.items()
        if len(slope) == bands
    }


def set_ups(compiled: CompiledScenario, hall: Hall, hours: float) -> list[SetUp]:
    """As many days as the hours hold, on narrower maps, with other draws or flatter values."""
    days = _days(compiled, hours)
    length = count(days, "day")
    found = [SetUp(f"As it is, {length}", {"days": days})]
    # Flatter values give less reason to raid the rear, so there are fewer battles.
    for values, name in list(_band_values(len(compiled.tables.band_values)).items())[1:3]:
        if values != compiled.tables.band_values:
            name = f"Band values {name.partition(':')[0].lower()}, {length}"
            found.append(SetUp(name, {"days": days, "tables.band_values": values}))
    kept = {box.lane for box in compiled.boxes.values()}
    own = (quota(compiled, 1, ALLIES), quota(compiled, 2, ALLIES))
    firsts = dict.fromkeys(max(1, round(hall.players * share)) for share in _FIRST_DRAWS)
    for first_lane, last_lane in _spans(compiled, hall.tables):
        whole = (first_lane, last_lane) == (min(kept), max(kept))
        lanes = f"Lanes {first_lane} to {last_lane}" if first_lane < last_lane else "One lane"
        for draws in ((first, max(1, first // 2)) for first in firsts):
            if not (whole and draws == own):
                settings = {
                    "days": days,
                    "lanes": [first_lane, last_lane],
                    "tables.draws": list(draws),
                    "tables.draws_lost_per_lane": [0],
                }
                found.append(SetUp(f"{lanes}, draw {draws[0]} then {draws[1]}, {length}", settings))
    return found


def _days(compiled: CompiledScenario, hours: float) -> int:
    tables = compiled.tables
    starts = [60 * time.hour + time.minute for time in tables.timetable]
    gaps = [later - start for start, later in pairwise(starts) if later > start]
    every = max(1, tables.day_minutes, min(gaps, default=tables.day_minutes + _STAFF_MINUTES))
    if hours * 60 < tables.day_minutes:
        raise FileError(f"One game day takes {tables.day_minutes} minutes. Allow more hours.")
    return min(compiled.settings.days, 1 + int((hours * 60 - tables.day_minutes) // every))


def _spans(compiled: CompiledScenario, tables: int) -> Iterator[tuple[int, int]]:
    """For each width, the playable run of lanes with the most points on it."""
    scenario = compiled.scenario
    points: Counter[int] = Counter()
    for name, box in compiled.boxes.items():
        points[box.lane] += sum(worth(compiled, name, side) for side in SIDES)
    lanes = sorted(points)
    widest = min(len(lanes), tables + 1)
    for width in range(widest, max(0, widest - _WIDTHS), -1):
        runs = [lanes[start : start + width] for start in range(len(lanes) - width + 1)]
        for run in sorted(runs, key=lambda run: -sum(points[lane] for lane in run)):
            settings = scenario.settings.model_copy(update={"lanes": (run[0], run[-1])})
            with suppress(Fault):  # roads may not join these lanes up
                CompiledScenario(scenario.model_copy(update={"settings": settings}))
                yield run[0], run[-1]
                break


def cut_short(compiled: CompiledScenario, last: State) -> dict[str, bool]:
    """Whether the weather ended the campaign, in a theatre where it can."""
    cause = "Winter" if compiled.weather == Climate() else "The weather"
    return {f"{cause} ends it early": last.day < last.days} if compiled.weather.ends_from else {}


def facts(compiled: CompiledScenario, days: Sequence[State]) -> dict[Fact, bool]:
    """Boxes and units are judged early, since the last day's control simply is the verdict."""
    last, found = days[-1], {}
    early = max(1, last.days // 2)
    names = {side: compiled.side(side) for side in SIDES}
    if then := next((state for state in days if len(state.tallies) == early), None):
        for box in compiled.boxes:
            for side in SIDES:
                text = f"{names[side].opening('hold')} {box} after day {early}"
                found[Fact("Boxes", box, text)] = then.control.get(box) == side
    for unit in compiled.scenario.unit:
        text = f"{unit.id} {unit.name} is drawn by day {early}"
        drawn = last.units[unit.id].drawn_on
        found[Fact("Units", unit.id, text)] = drawn is not None and drawn <= early
    for roll in last.weather:
        found[Fact("Weather", str(roll.day), f"Day {roll.day} is poor")] = roll.poor
    for text, happened in cut_short(compiled, last).items():
        found[Fact("Weather", "winter", text)] = happened
    for tally in last.tallies:
        wins = Counter(fight.winner for fight in last.fights if fight.day == tally.day)
        text = f"{names[ALLIES].adjective} wins outnumber defeats on day {tally.day}"
        found[Fact("Days", f"battles {tally.day}", text)] = wins[ALLIES] > wins[AXIS]
    for tally in last.tallies[:-1]:
        text = f"{capital(names[ALLIES].the)} would win after day {tally.day}"
        found[Fact("Days", f"score {tally.day}", text)] = tally.verdict.endswith("allied")
    return found
