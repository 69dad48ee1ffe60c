"""Short campaigns for the conformance suite."""

from tunisgui import Campaign

_EVENING = {"last_turn": 4, "arrivals": "chance", "night_flying": True, "hours.start": "19:00"}
GAMES = {"crete": lambda seed: Campaign.new("crete", seed, settings=_EVENING)}
