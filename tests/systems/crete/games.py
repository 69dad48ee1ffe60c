"""Short campaigns for the conformance suite."""

from tunisgui import Campaign

_EVENING = {"last_turn": 4, "arrivals": "chance", "night_flying": True, "hours.start": "19:00"}
GAMES = {"crete": lambda seed: Campaign.new("crete", seed, settings=_EVENING)}


def secrets(game, side, rng):
    """Hidden partisans; the German reserve, its commitments, stores and minefields."""
    state, at = game.view().position, f"{rng.randrange(20, 200)} {rng.randrange(40, 90)}"
    if side == "allies":
        spots = rng.sample(("67 42", "84 80", "210 40", "82 39"), 4)
        return [(side, f"hide {h} at {spot}") for h, spot in zip(state.hidden, spots, strict=False)]
    engineers = [s for s in state.on_table(side) if s.type == "engineer"]
    name = rng.choice([s.id for s in state.stands.values() if s.in_reserve and s.side == side])
    return [
        (side, f"cancel {name}"),
        (side, f"commit {name} by parachute at {at} on day 2 09:00"),
        (side, f"resupply 5 tons by parachute at {at} on day 2 09:00"),
        ("staff", f"override stores {rng.randrange(50)}"),
        *(("staff", f"override mine {at} with {s.id}") for s in engineers),
    ]
