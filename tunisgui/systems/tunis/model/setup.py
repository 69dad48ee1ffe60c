"""The choices offered when a campaign starts: lanes, days and switches."""

from tunisgui.engine.text import count, ordinal
from tunisgui.presentation.controls import Setting
from tunisgui.systems.tunis.model.compiled import CompiledScenario

_MOST_LANES_LISTED = 12

SWITCHES: dict[str, tuple[str, dict[object, str]]] = {
    "visibility": (
        "Who sees what (T32)",
        {"open": "Open: all see the counters", "hidden": "Hidden: each sees its own"},
    ),
    "counting": (
        "Stands and stores (T22)",
        {"on": "Counted by the app", "off": "Kept on the unit cards"},
    ),
    "air": ("Air support (T27)", {"off": "Off", "on": "On"}),
    "drops_after_rain": (
        "Drops after a poor day (T8)",
        {"never-again": "Never again", "on-fair-days": "Again on fair days"},
    ),
    "mud_roads": (
        "Fair-weather roads in {going} (T8)",
        {"slow": "Slow for motorised units", "closed": "Closed to motorised units"},
    ),
    "third_poor_day": (
        "The {last} poor day (T8)",
        {"ends": "Ends the campaign", "plays-on": "Play out the timetable"},
    ),
    "arrival_minutes": (
        "Arrival minutes (T18)",
        {"printed": "As printed", "from-contact": "From when both sides are present"},
    ),
    "scoring": (
        "Boxes that score (T28)",
        {"all": "Every controlled box", "supplied": "Only those with a supply path"},
    ),
}


def settings(compiled: CompiledScenario) -> list[Setting]:
    chosen = compiled.settings
    lanes = sorted({box.lane for box in compiled.scenario.box})
    spans: dict[object, str] = {None: f"All {len(lanes)}"}
    for width in range(len(lanes) - 1 if len(lanes) <= _MOST_LANES_LISTED else 0, 0, -1):
        for first, last in zip(lanes, lanes[width - 1 :], strict=False):
            spans[first, last] = f"{first} to {last}" if width > 1 else f"Only {first}"
    spans.setdefault(chosen.lanes, " to ".join(map(str, chosen.lanes or ())))
    days = sorted({*range(1, 11), chosen.days})
    weather = compiled.weather
    words = {"going": weather.going, "last": ordinal(weather.ends_from)}
    # A switch that could change nothing here is not offered.
    matters = {
        "air": compiled.scenario.squadron,
        "drops_after_rain": weather.no_drops_from,
        "mud_roads": weather.bad_going_from,
        "third_poor_day": weather.ends_from,
    }
    return [
        Setting("lanes", "Lanes, about one a table (T3)", tuple(spans.items()), chosen.lanes),
        Setting("days", "Length (T5)", tuple((n, count(n, "day")) for n in days), chosen.days),
        *(
            Setting(key, label.format(**words), tuple(choices.items()), getattr(chosen, key))
            for key, (label, choices) in SWITCHES.items()
            if matters.get(key, True)
        ),
    ]
