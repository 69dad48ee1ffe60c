"""The help says only what is true of the scenario in play.

To write the pages' marked passages afresh, run: python -m tests.systems.tunis.test_rules_text
"""

import pytest

from tunisgui.campaign import load_scenario
from tunisgui.storage.bundled import bundled

PAGES = [bundled("resources", "help", f"{name}.md") for name in ("tunis", "solo")]


def help_for(name, **settings):
    system = load_scenario(name, settings)
    return " ".join(" ".join(system.help_text(page.read_text("utf-8")) for page in PAGES).split())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_the_pages_read_as_they_do_for_the_bundled_campaign(page):
    text = page.read_text("utf-8")
    assert load_scenario("race-for-tunis").help_text(text) == text


def test_a_switch_or_a_narrower_map_changes_the_help():
    usual, other = (
        help_for("race-for-tunis"),
        help_for("race-for-tunis", lanes=(1, 2), mud_roads="closed"),
    )
    assert "costs a motorised unit 4 pulses" in usual and "costs a motorised unit" not in other
    assert "Tebessa" in usual and "Tebessa" not in other


@pytest.mark.parametrize(
    "words",
    [
        "Army Group B enters at Losheim (1), Prüm (2), Dasburg (3) or Vianden (4).",
        "A motorised unit has 4 pulses a day.",
        "This campaign has no landings.",
        "This campaign has no commandeering.",
        "| Bastogne | 20 | 40 |",
        "| At least 2.2 | Major German victory |",
        "| 3 | Deep snow on the tables. |",
    ],
)
def test_another_theatre_has_its_own_help(words):
    assert words in help_for("ardennes")


if __name__ == "__main__":
    for page in PAGES:
        page.write_text(load_scenario("race-for-tunis").help_text(page.read_text("utf-8")), "utf-8")
