"""Short campaigns for the conformance suite."""

from tests.helpers import campaign_of
from tunisgui.campaign import bundled_scenarios


def three_frames(seed):
    text = bundled_scenarios()["tunisian-wargame"].read_text(encoding="utf-8")
    return campaign_of(text + "\n[tables]\nframes = 3\n", seed)


GAMES = {"warbirds": three_frames}
