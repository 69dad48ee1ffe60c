"""Short campaigns for the conformance suite."""

from tests.helpers import campaign_of, tunis_text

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


GAMES = {
    "tunis": lambda seed: campaign_of(tunis_text(), seed, days=3),
    "tunis-switched": lambda seed: campaign_of(tunis_text(), seed, **OTHER_SWITCHES),
    "tunis-on-cards": lambda seed: campaign_of(tunis_text(), seed, lanes=(1, 2), counting="off"),
}
