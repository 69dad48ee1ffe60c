"""Campaigns that differ only in somebody's secrets export the same bytes to everyone else."""

import uuid
from functools import partial
from itertools import count

import pytest

from tests.helpers import journal_of
from tests.test_conformance_secrets import FACE_UP, every_game, played, twins
from tunisgui import Campaign
from tunisgui.campaign import host_of
from tunisgui.host import side_copy
from tunisgui.host.cover import PIN, set_pin
from tunisgui.host.receipts import with_receipt
from tunisgui.reports.export import KINDS, export
from tunisgui.ui.failures.startup import application
from tunisgui.ui.paper.figures import paint_figure
from tunisgui.ui.theme import apply_theme

TOKEN = "a-phone-token"


@pytest.fixture
def exported(qapp, tmp_path):
    application()
    apply_theme("light")
    numbers = count()

    def exported(game, who, kind, paint=None):
        path, host = tmp_path / f"{next(numbers)}{kind}", host_of(game)
        if kind == ".campaign" and side_copy.obstacle(host, who):
            return b""
        export(host, who, path, paint or partial(paint_figure, host.system, False))
        return path.read_bytes()

    return exported


@pytest.fixture
def no_chance(monkeypatch):
    """A copy's seed, identity and revision are drawn afresh, and all else must match."""
    monkeypatch.setattr(side_copy, "new_seed", lambda: 7)
    monkeypatch.setattr(uuid, "uuid4", lambda: uuid.UUID(int=7))
    monkeypatch.setattr("tunisgui.storage.campaign_file._new_revision", lambda: "7")


def described(figure):
    """Painting is slow, so most pairs are compared by all that the painter is given."""
    return repr(figure).encode()


def with_keys(game):
    """With a PIN, a token and a phone's receipt."""
    host = host_of(game)
    set_pin(host, "4711")
    host.remember("seats", {"axis": TOKEN})
    host.journal = with_receipt(host.journal, TOKEN, game.log()[-1])
    return game


def differing(name, exported, painted=1):
    """The kinds of export that tell twins apart, and the owners of the secrets that were tried."""
    found, owners = set(), []
    for owner, game, twin, outsiders in twins(name):
        owners.append(owner)
        paint = None if owners.count(owner) <= painted else described
        with_keys(twin)
        for who in outsiders:
            for kind in KINDS:
                how = paint if who != "public" and kind == ".png" else described
                if exported(game, who, kind, how) != exported(twin, who, kind, how):
                    found.add(kind)
    return found, set(owners)


@every_game
def test_every_export_is_the_same_to_the_byte(name, exported, no_chance):
    owners = {"staff"} if name in FACE_UP else {"staff", "allies", "axis"}
    assert differing(name, exported) == (set(), owners)


def test_a_planted_leak_shows_in_every_export(exported, no_chance, monkeypatch):
    system = played("warbirds").system
    honest = system.view
    monkeypatch.setattr(
        system,
        "view",
        lambda state, who: honest(state, "staff").model_copy(update={"audience": who}),
    )
    assert differing("warbirds", exported, painted=0)[0] == set(KINDS)


@pytest.mark.parametrize("scenario", ["race-for-tunis", "tunisian-wargame"])
def test_not_even_staffs_exports_carry_the_seed_a_pin_or_a_token(scenario, exported):
    game = Campaign.new(scenario)
    game.do("note The bridge is mined")
    with_keys(game)
    keys = (game.seed, TOKEN, host_of(game).identity, *host_of(game).metadata(PIN).split())
    for who in ("staff", "axis"):
        for kind in KINDS:
            data = exported(game, who, kind, described)
            assert not [key for key in keys if str(key).encode() in data]
            assert (b"mined" in data) == (who == "staff" and kind in (".html", ".txt"))


def test_a_copy_of_the_wargame_holds_nothing_of_the_enemys_squads(exported):
    game = Campaign.new("tunisian-wargame")
    data = exported(game, "allies", ".campaign")
    for squad in journal_of(game).system.scenario.squad:
        assert (f'"{squad.id}"'.encode() in data) == (squad.side == "allies")
