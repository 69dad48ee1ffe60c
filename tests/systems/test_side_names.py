"""A side's name may be singular, or take no article."""

import re

import pytest

from tests.helpers import random_game
from tunisgui import Campaign
from tunisgui.campaign import host_of


@pytest.mark.parametrize("scenario", ["island-war", "tunisian-wargame", "kasserine-practice"])
def test_a_country_takes_no_article_and_a_singular_verb(scenario):
    names = {"sides.allies": {"name": "France"}, "sides.axis": {"name": "Italy"}}
    game = Campaign.new(scenario, 1, settings=names)
    shown = []
    for _ in zip(range(120), random_game(game, 1), strict=False):
        shown += [host_of(game).system.prompt(game.view(who)) for who in ("staff", "axis")]
    text = repr([*shown, *map(str, game.log())])
    assert "France" in text
    wrong = r"[Tt]he (?:France|Italy)|(?:France|Italy) (?:have|win|take|lose|make|name|choose)\b"
    assert re.findall(wrong, text) == []
