"""Short campaigns for the conformance suite."""

from tests.helpers import campaign_of, random_line, tunis_text
from tunisgui import Campaign

OTHER_SWITCHES = {
    "lanes": (2, 4),
    "visibility": "hidden",
    "mud_roads": "closed",
    "drops_after_rain": "on-fair-days",
    "third_poor_day": "plays-on",
    "arrival_minutes": "from-contact",
    "scoring": "supplied",
    "air": "on",
}


# Given before the tests of secrets, so that there is a seating to keep them from.
OPENING = "|".join(f"join {s} commander {s} {n}" for s in ("allies", "axis") for n in range(14))
GAMES = {
    "tunis": lambda seed: campaign_of(tunis_text(), seed, days=3),
    "tunis-switched": lambda seed: campaign_of(tunis_text(), seed, **OTHER_SWITCHES),
    "tunis-ardennes": lambda seed: Campaign.new("ardennes", seed, settings={"days": 3}),
    "tunis-on-cards": lambda seed: campaign_of(tunis_text(), seed, lanes=(1, 2), counting="off"),
}


def secrets(game, side, rng):
    """T31: entries, orders, choices and strengths."""
    view = game.view()
    lines = [(side, random_line(game, rng, side)) for _ in range(6)]
    # A counter that comes or goes is on show, and the last choice of a phase applies them all.
    on_show = ("merge", "split", "lock", "attack", "receive")
    lines = [(by, line) for by, line in lines if line and not line.startswith(on_show)]
    if view.step != "movement":  # where a roll-off shows who has more recon stands
        name = rng.choice([unit.id for unit in view.units.values() if unit.side == side])
        lines += [("staff", f"override stands {name} {thing} 17") for thing in ("rifle", "mines")]
    return lines
