"""Two games that differ only in one side's secrets must look the same to everyone else."""

import pytest

from tests.helpers import journal_of, play, random_game
from tunisgui import Campaign, CommandError
from tunisgui.campaign import host_of
from tunisgui.reports.packs import print_pack

OPENING = "next | next | land G1, G2, G3, G4 | land J1, J2, J3, J4 | next"
PARTISANS = (
    "hide H1 at 67 42 | hide H2 at 84 80 | hide H3 at 210 40 | hide H4 at 82 39"
    "| override partisan | override place H5 at 11 35"
)
COMMITMENTS = (
    "commit T1, T2 by transport at 44 31 on day 1 15:00 | cancel M1, M2"
    "| resupply 5 tons by parachute at 130 90 on day 2 09:00 | override stores 3"
    "| override remove W3 | override stand T3 green 2 | override schedule M3 on day 2 12:00"
)


def seen(game, audience):
    system, view = host_of(game).system, journal_of(game).view(audience)
    presenter = system.presenter
    return (
        view.model_dump_json(),
        game.log(audience),
        presenter.picture(view),
        system.prompt(view),
        [presenter.sections(view, page.key) for page in presenter.pages],
        presenter.programme(view),
        print_pack(system, view),
        [
            game.complete(start, audience)
            for start in ("", "move ", "reveal ", "commit ", "cancel ")
        ],
        [answer(game, line, audience) for line in ("reveal H5", "cancel R1", "move T1 to 9 99")],
    )


def answer(game, line, audience):
    with pytest.raises(CommandError) as refusal:
        game.do(line, audience)
    return str(refusal.value)


@pytest.mark.parametrize(
    ("secret", "outsiders", "owner"),
    [(PARTISANS, ("axis", "public"), "allies"), (COMMITMENTS, ("allies", "public"), "axis")],
)
def test_a_secret_changes_nothing_that_outsiders_see(secret, outsiders, owner):
    plain, other = Campaign.new("crete", 1), Campaign.new("crete", 1)
    play(other, secret)
    for script in ("", OPENING):
        play(plain, script), play(other, script)
        for audience in outsiders:
            assert seen(plain, audience) == seen(other, audience)
        assert plain.view(owner) != other.view(owner)


def test_an_overruled_minefield_and_a_march_into_it_are_known_only_to_those_who_may_know():
    plain, other = Campaign.new("crete", 1), Campaign.new("crete", 1)
    for game in (plain, other):
        play(game, "override add axis engineer at 9 130 | next")
    play(other, "override stores 1 | override mine 216 62 with N1")
    for game in (plain, other):
        assert "minefield" not in game.do("move E1 to 216 64", "allies")
    assert "E1 runs into the minefield at 216 62" in other.log()[-1]
    assert "The referee allows it" in other.log("axis")[-2]
    for audience in ("allies", "public"):
        assert seen(plain, audience) == seen(other, audience)


def test_a_side_takes_back_its_own_secret():
    game = Campaign.new("crete", 1)
    game.do("commit T1 by glider at 130 90 on day 2 09:00", "axis")
    game.do("hide H1 at 67 42", "allies")
    game.undo("axis")
    position = game.view().position
    assert (position.stands["T1"].plan, position.hidden["H1"]) == (None, (67, 42))


@pytest.mark.parametrize("seed", range(2))
def test_random_play_keeps_secrets_and_every_panel_has_something_to_say(seed):
    game = Campaign.new("crete", seed, settings={"last_turn": 5, "arrivals": "chance"})
    presenter = host_of(game).system.presenter
    for by, _ in random_game(game, seed):
        whole = journal_of(game).state
        for audience in ("allies", "public"):
            known = journal_of(game).view(audience).position
            assert not (known.flights() or known.airlifts or known.mines or known.offshore)
        assert not (
            journal_of(game).view("axis").position.hidden
            or journal_of(game).view("public").position.hidden
        )
        assert all(not (s.at and s.plan) and s.pin >= 0 for s in whole.stands.values())
        assert all(
            presenter.sections(journal_of(game).view(by), page.key) for page in presenter.pages
        )
