"""Cases on the bundled map, each checked against the authors' text; corrections and bulletins."""

import shutil

import pytest

from tests.helpers import DATA, journal_of, play
from tests.systems.warbirds.corridor import QUIET_FRAME, corridor, division, state
from tests.systems.warbirds.test_wargame_rules import refused
from tests.twins import leaks
from tunisgui import Campaign
from tunisgui.reports.packs import print_pack
from tunisgui.systems.warbirds.presentation import bulletin
from tunisgui.systems.warbirds.rules import score, supply

CONTACT = "override place X2 at 1205|next"


def wargame(script=""):
    game = Campaign.new("tunisian-wargame", 1)
    play(game, script)
    return game


def compiled(game):
    return journal_of(game).system.compiled


def post(game, frame):
    return bulletin.as_post(compiled(game), state(game, "public"), frame)


def test_closures_cost_mp_on_the_published_routes():
    game = wargame()
    published = supply.target_list(compiled(game), state(game, "public"))
    closed = {"F1", "La Calle", "Guelma", "Souk Ahras", "Kasserine"}
    play(game, f"close {', '.join(sorted(closed))}|rebase allies")
    assert supply.target_list(compiled(game), state(game, "public")) == published
    play(game, "next|ready axis")
    divisions = [state(game).divisions[name] for name in ("A1", "A2", "A3")]
    assert [d.slowed for d in divisions] == [len(closed & {*published[d.id]}) for d in divisions]
    assert [d.mp for d in divisions] == [4 - 2, 6 - 2, 6 - 1]


def test_the_next_frames_routes_start_from_where_the_divisions_ended():
    game = corridor(division("A1", "0202"), script="next|ready axis|move A1 to Mid|next|next")
    assert supply.target_list(compiled(game), state(game)) == {"A1": ["F1", "Ain", "Mid"]}


@pytest.mark.parametrize(
    "declared",
    ["ready axis", "commit A2|ready allies|ready axis", "ready axis|hold A3|ready allies"],
)
def test_the_side_that_moves_first_attacks_undeclared(declared):
    game = wargame(f"override place X3 at 1209|{CONTACT}|{declared}|next")
    assert "A3 will attack X3" in game.do("attack X3 with A3")


@pytest.mark.parametrize(
    ("allied_attack", "modifiers"),
    [("next", "defending −1"), ("attack X2 with A2|next|roll X2 4 5|next", "no modifiers")],
)
def test_a_first_mover_that_did_not_attack_is_defending(allied_attack, modifiers):
    game = wargame(
        f"{CONTACT}|commit A2|commit X2|ready allies|ready axis|next|{allied_attack}|next"
    )
    assert f"; {modifiers}." in game.do("attack A2 with X2")


@pytest.mark.parametrize(
    ("declaring", "attacker", "defender", "outsider"),
    [("", "A2", "X2", "allies"), ("rommel|ready axis|", "X2", "A2", "axis")],
)
def test_will_not_attack_is_secret_until_the_attacks_are_final(
    declaring, attacker, defender, outsider
):
    ready = f"ready {'axis' if outsider == 'allies' else 'allies'}"
    held, bold = (
        wargame(f"{CONTACT}|{declaring}{verb} {defender}|{ready}") for verb in ("hold", "commit")
    )
    for line in ("next", f"attack {defender} with {attacker}"):
        assert not leaks(held, bold, (outsider, "public"))
        assert str(held.do(line, outsider)) == str(bold.do(line, outsider))
    assert not leaks(held, bold, (outsider, "public"))
    assert f"{defender}: defending" in held.do("next", outsider)
    assert f"{defender}: may attack" in bold.do("next", outsider)
    assert ("defending", -1) in state(held, "public").attacks[0].odds.modifiers
    others = [d for d in state(held, outsider).divisions.values() if d.side != outsider]
    assert [d.id for d in others if not d.unknown] == [defender]


def test_rommel_taken_back_once_announced_makes_the_axis_declare():
    game = wargame("next|rommel|ready axis|override rommel|commit X1|ready axis")
    assert (state(game).step, state(game).side) == ("move", "allies")


def test_three_transports_fly_until_three_are_lost():
    drops = "|".join(f"drop on {field} for allies at T+90" for field in ("F20", "F21", "F35"))
    game = wargame(f"transport lost allies at T+0|{drops}")
    assert state(game).owners["F35"] == "allies"
    field = next(name for name, owner in state(game).owners.items() if not owner)
    refused(game, f"drop on {field} for allies at T+90", "no transport")


def test_kills_from_both_unloads_add_up_and_experten_is_understood():
    game = wargame("vehicles X1 2")
    assert "X1 5 (in place of the 2" in game.do("vehicles X1 5")
    play(
        game, "add vehicles X1 4|losses axis 2 aircraft, 1 experten|add losses axis 1 Experte|next"
    )
    tally, x1 = state(game).tally("allies"), state(game).divisions["X1"]
    assert (tally.vehicles, tally.aircraft, tally.veterans, x1.cp, x1.carried) == (9, 2, 2, 5, 1)


@pytest.mark.parametrize(("wrong", "right"), [(4, 9), (9, 4), (90, 9), (9, 90), (16, 0)])
@pytest.mark.parametrize("later", ["next", f"{QUIET_FRAME}|vehicles X1 7|{QUIET_FRAME}"])
def test_a_correction_ends_where_the_right_figures_would_have(wrong, right, later):
    corrected = wargame(f"vehicles X1 {wrong}|losses axis 3 pilots|close Sousse|{later}")
    play(corrected, f"amend frame 1 vehicles X1 {right}|amend frame 1 losses axis 1 pilots")
    play(corrected, "amend frame 1 reopen Sousse|amend frame 1 close La Calle")
    true = wargame(f"vehicles X1 {right}|losses axis 1 pilots|close La Calle|{later}")
    assert state(corrected).divisions == state(true).divisions
    assert state(corrected).tallies == state(true).tallies
    assert "corrected" in post(corrected, 1) and "They closed: La Calle" in post(corrected, 1)


def test_a_correction_can_change_the_verdict_and_bad_ones_are_refused():
    game = corridor(division("X1", "0802"), division("X2", "0902", after_frame=1), frames=2)
    refused(game, "amend frame 1 losses axis 1 aircraft", "not in yet")
    play(game, f"{QUIET_FRAME}|{QUIET_FRAME}")
    assert "A minor victory for the Allies" in game.do("amend frame 1 losses axis 11 aircraft")
    refused(game, "amend frame 1 vehicles X2 1", "not on the map in frame 1")
    refused(game, "amend frame 1 close F5", "neutral")
    refused(game, "amend frame 1 reopen F7", "not closed")
    refused(game, "amend frame 2 losses axis 1 drivers", "only in frame 1")
    refused(game, "amend frame 2 close F7", "other side|Only staff", by="allies")


def test_each_frames_bulletin_is_kept_whole_and_printed_with_the_rulings():
    game = wargame("close La Calle|capture F20 for axis|vehicles A1 9|next|ready axis")
    play(game, "move A2 to Medjez|next|attack X1 with A2|next|roll X1 4 4|next|next")
    first = post(game, 1)
    assert "They closed: La Calle\nThey took: F20" in first and "A2 against X1 (7 CP to 6" in first
    assert "A1: 5 CP at " in first and "9 vehicles lost; 1 MP lost to closures" in first
    play(game, "close F20|capture F20 for allies|vehicles A1 8|next|ready axis|move A1 to La Calle")
    assert post(game, 1) == first and "They closed: F20" in post(game, 2)
    papers = {
        paper.title: paper for paper in print_pack(journal_of(game).system, game.view("public"))
    }
    assert {"Frame 1: bulletin", "Frame 2 so far: bulletin"} <= papers.keys()
    assert "moves first declares nothing" in str(papers["Rulings in force"])


def test_a_format_1_campaign_has_bulletins_and_takes_the_corrections_that_it_can(tmp_path):
    with Campaign.open(shutil.copy(DATA / "format-1/tunisian-wargame.campaign", tmp_path)) as game:
        assert "Aircraft downed 7" in post(game, 2)
        before = score.totals(compiled(game), state(game))[0]
        game.do("amend frame 2 losses axis 9 aircraft")
        assert score.totals(compiled(game), state(game))[0] == before + 2
        refused(game, "amend frame 2 vehicles X1 1", "kept only its totals")
