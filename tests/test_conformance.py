"""What every system must do. Each lists short games of its own in `tests/systems/*/games.py`."""

import importlib
from random import Random

import pytest

from tests.helpers import everything, journal_of, random_game, random_line
from tunisgui import Campaign, CommandError, systems
from tunisgui.campaign import host_of
from tunisgui.presentation.controls import Request
from tunisgui.presentation.drag import Grab
from tunisgui.presentation.picture import spot_name, spot_point

FOLDERS = systems.system_names()
GAMES = {
    name: make
    for folder in FOLDERS
    for name, make in importlib.import_module(f"tests.systems.{folder}.games").GAMES.items()
}


@pytest.fixture(params=GAMES)
def new_game(request):
    return GAMES[request.param]


def test_undo_restores_everything_and_redo_brings_it_back(new_game):
    game = new_game(1)
    history = [everything(game) for _ in random_game(game, 1)]
    end = everything(game)
    assert end != history[0]
    for earlier in reversed(history):
        game.undo()
        assert everything(game) == earlier
    with pytest.raises(CommandError, match="nothing to undo"):
        game.undo()
    for later in [*history[1:], end]:
        game.redo()
        assert everything(game) == later
    with pytest.raises(CommandError, match="nothing to redo"):
        game.redo()


def test_undo_never_rerolls(new_game):
    game = new_game(2)
    for by, line in random_game(game, 2):
        first = game.do(line, by), game.view()
        game.undo()
        assert (game.do(line, by), game.view()) == first
        game.undo()


def test_reopening_equals_the_live_game(new_game, tmp_path):
    path = tmp_path / "game.campaign"
    with new_game(3) as game:
        game.save_as(path)
        for number, _ in enumerate(random_game(game, 3)):
            if number % 7 == 0:
                assert everything(Campaign.open(path, copy=True)) == everything(game)
        game.undo()
        assert [file.name for file in tmp_path.iterdir()] == [path.name]
        before_redo = everything(game)
    with Campaign.open(path) as reopened:
        assert everything(reopened) == before_redo
        reopened.redo()
        assert random_line(reopened, Random(0)) is None


def test_a_refused_command_changes_nothing(new_game):
    game, rng = new_game(4), Random(4)
    lines = [line for _, line in random_game(new_game(5), 5)]
    refused = 0
    for _ in random_game(game, 4):
        words = rng.choice(lines).split()
        if rng.random() < 0.3:
            words[rng.randrange(len(words))] = rng.choice(["", "7", "-1", "to", ",", "é", "<b>"])
        before = everything(game)
        try:
            if game.do(" ".join(words), rng.choice(game.audiences)) or everything(game) != before:
                game.undo()
        except CommandError:
            refused += 1
        assert everything(game) == before
    assert refused


@pytest.mark.parametrize("seed", range(3))
def test_random_legal_play_ends(new_game, seed):
    game = new_game(seed)
    assert list(random_game(game, seed))
    assert not journal_of(game).system.prompt(game.view()).actions


def test_every_offer_is_legal_and_every_view_can_be_drawn(new_game):
    """The banner's buttons and the lit places are promises that the rules must keep."""
    game, rng = new_game(6), Random(6)
    system, presenter = host_of(game).system, host_of(game).system.presenter
    places = {place.name for place in presenter.base_map.places}
    tried = 0
    for by, line in random_game(game, 6):
        view = journal_of(game).view(by)
        assert system.grammar.spell(journal_of(game).parse(line, by)) == line
        picture = presenter.picture(view)
        if presenter.base_map.shape == "free":
            places = {spot_name(spot_point(counter.place)) for counter in picture.counters}
        assert {counter.place for counter in picture.counters} <= places
        assert presenter.strip(view) and presenter.situation(view)
        actions = list(system.prompt(view).actions)
        offers = []
        for counters, from_tray in ((picture.counters, False), (picture.tray, True)):
            if counters:
                grab = Grab((rng.choice(counters).id,), from_tray)
                assert presenter.counter_card(view, grab.counters[0]).title
                actions += presenter.actions(view, grab.counters)
                if lit := sorted(presenter.reach(view, grab)):
                    offers += presenter.preview(view, grab, rng.choice(lit)).commands
        offers += [rng.choice(action.menu or [action]).command for action in actions]
        for command in (offer for offer in offers if offer and not isinstance(offer, Request)):
            game.do(host_of(game).system.grammar.spell(command), by)
            game.undo()
            tried += 1
    assert tried
