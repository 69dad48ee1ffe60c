"""Short campaigns for the conformance suite."""

from tunisgui import Campaign

GAMES = {
    "island": lambda seed: Campaign.new("island-war", seed, settings={"turn_limit": 3}),
}


def secrets(game, side, rng):
    """Every counter lies face up, so only staff have secrets."""
    return []
