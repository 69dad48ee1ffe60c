"""Short games for the conformance suite."""

from tunisgui import Campaign

GAMES = {
    "kasserine": lambda seed: Campaign.new(
        "kasserine-practice", seed, settings={"turns": 2, "game": ("single", "combined")[seed % 2]}
    ),
}


def secrets(game, side, rng):
    """Every counter lies face up, so only staff have secrets."""
    return []
