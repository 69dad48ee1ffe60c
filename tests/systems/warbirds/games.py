"""Short campaigns for the conformance suite."""

from tests.helpers import campaign_of
from tunisgui.campaign import bundled_scenarios


def three_frames(seed):
    text = bundled_scenarios()["tunisian-wargame"].read_text(encoding="utf-8")
    return campaign_of(text + "\n[tables]\nframes = 3\n", seed)


GAMES = {"warbirds": three_frames}


def secrets(game, side, rng):
    """W8 and W10: squads, and declarations that are not yet used."""
    state = game.view().position
    squad = rng.choice([s.id for s in state.squads.values() if s.side == side])
    field = rng.choice([name for name, owner in state.owners.items() if owner == side])
    division = rng.choice(list(state.on_map(side).values()))
    lines = [
        f"base {squad} at {field}",
        f"{'hold' if division.committed else 'commit'} {division.id}",
    ]
    given = [(side, line) for line in lines + ["rommel"] * (side == "axis")]
    if division.secret:  # final, so only staff can change it
        given.append(("staff", f"override {lines[1]}"))
    return given
