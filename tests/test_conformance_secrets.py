"""What every system must keep secret. Each names its sides' secrets in its `games.py`."""

import copy
import dataclasses
import importlib
import pickle
from functools import cache
from random import Random

import pytest

from tests.helpers import journal_of, play, random_game
from tests.test_conformance import FOLDERS, GAMES
from tests.twins import give, leaks, twin_of
from tunisgui import Campaign, CommandError
from tunisgui.campaign import host_of
from tunisgui.engine.report import CommandContext
from tunisgui.host.host import Host
from tunisgui.host.journal import Journal
from tunisgui.host.undo import Actor, Undo
from tunisgui.presentation.paper import Paper

MODULES = {
    name: module
    for module in (importlib.import_module(f"tests.systems.{f}.games") for f in FOLDERS)
    for name in module.GAMES
}
FACE_UP = ("island", "kasserine")
SEED = 4
every_game = pytest.mark.parametrize("name", GAMES)


@cache
def played(name, seed=SEED):
    game = GAMES[name](seed)
    play(game, getattr(MODULES[name], "OPENING", ""))
    list(random_game(game, seed))
    return journal_of(game)


@cache
def moments(name):
    """The first and a middle moment of each step of a turn."""
    by_step = {}
    for step, state in played(name).states():
        by_step.setdefault(state.step, []).append(step.id)
    return sorted({ids[at] for ids in by_step.values() for at in (0, len(ids) // 2)})


def stops(name):
    return (Campaign(Host(played(name).fork(step))) for step in moments(name))


def twins(name):
    """Each pair, with the owner of the secrets and those who must not learn them."""
    rng = Random(SEED)
    for game in stops(name):
        twin = twin_of(game)
        twin.do("note The bridge is mined")
        host_of(twin).journal = journal_of(twin).replace(seed=twin.seed + 1)
        yield "staff", game, twin, game.audiences[1:]
        for side in game.audiences[1:-1]:
            twin = twin_of(game)
            if give(twin, MODULES[name].secrets(twin, side, rng)) and twin.view() != game.view():
                yield side, game, twin, set(game.audiences) - {"staff", side}


@every_game
def test_twins_that_differ_only_in_secrets_look_alike_to_outsiders(name):
    owners = set()
    for owner, game, twin, outsiders in twins(name):
        assert not leaks(game, twin, outsiders), (owner, twin.log()[len(game.log()) :])
        owners.add(owner)
    assert owners == ({"staff"} if name in FACE_UP else {"staff", "allies", "axis"})


def caught(name, way):
    return any(way in leaks(game, twin, outsiders) for _, game, twin, outsiders in twins(name))


@every_game
def test_a_leak_planted_in_a_view_is_caught(name, monkeypatch):
    system = played(name).system
    honest = system.view

    def view(state, audience):
        return honest(state, "staff").model_copy(update={"audience": audience})

    monkeypatch.setattr(system, "view", view)
    assert caught(name, "view")


@every_game
def test_a_leak_planted_in_the_log_or_in_undo_is_caught(name, monkeypatch):
    played(name)
    say, next_undo = CommandContext.say, Undo.next_undo
    monkeypatch.setattr(
        Undo, "next_undo", lambda self, j, _: next_undo(self, j, Actor("staff", "", True))
    )
    assert caught(name, "undo")
    monkeypatch.setattr(CommandContext, "say", lambda self, text, *_, **__: say(self, text))
    assert caught(name, "log")


@pytest.mark.parametrize("name", ["tunis", "island", "warbirds"])
def test_an_adviser_who_peeks_is_caught(name, monkeypatch):
    computer = type(played(name).system.computer())
    monkeypatch.setattr(computer, "brief", lambda _, state, side: state)
    monkeypatch.setattr(computer, "beat", lambda *_: None)
    assert caught(name, "advice")


@pytest.mark.parametrize(
    ("way", "method"),
    [
        ("picture", "overlaid"),
        ("prompt", "prompt"),
        ("panels", "situation"),
        ("show", "programme"),
        ("seating", "schedule"),
        ("odds", "preview"),
        ("print", "papers"),
    ],
)
def test_a_leak_that_goes_round_the_view_is_caught(way, method, monkeypatch):
    """Such as a cache that was filled while another audience was looking."""
    system, seen = played("kasserine").system, []
    view = Journal.view
    monkeypatch.setattr(Journal, "view", lambda j, who: seen.append(j.state.notes) or view(j, who))

    def leak(*_):
        return [Paper("Leak", notes) for notes in seen[-1:]] if way == "print" else seen[-1:]

    monkeypatch.setattr(system if way == "prompt" else system.presenter, method, leak)
    assert caught("kasserine", way)


def planted(value):
    """A copy with a field that no view has been told of."""
    value = copy.copy(value)
    object.__setattr__(value, "new_field", "a planted secret")
    return value


@every_game
def test_a_new_field_of_the_state_or_of_a_piece_is_secret(name):
    system = played(name).system
    for game in stops(name):
        state = planted(journal_of(game).state)
        for field in dataclasses.fields(state):
            if isinstance(table := getattr(state, field.name), dict):
                pieces = {key: planted(v) for key, v in table.items() if hasattr(v, "id")}
                setattr(state, field.name, table | pieces)
        assert b"a planted secret" in pickle.dumps(state)
        for who in game.audiences[1:]:
            assert b"a planted secret" not in pickle.dumps(system.view(state, who))


def rolls(name):
    """Each moment of a random game at which dice are rolled that could be typed in."""
    for seed in range(SEED, SEED + 20):
        journal, found = played(name, seed), []
        for step in (step for step in journal.line() if step.dice != "[]"):
            game = Campaign(Host(journal.fork(step.parent)))
            command = journal_of(game).parse(step.command, step.by)
            form = journal.system.grammar.form_of(command)
            values = {p.field: getattr(command, p.field) for p in form.parts if p.field}
            dice = [p for p in form.parts if p.kind.startswith(("DIE", "PERCENTILE"))]
            rolled = form.spell(values | {p.field: None for p in dice})
            typed = form.spell(values | {p.field: (1,) if p.many else 1 for p in dice})
            found += [(game, rolled, typed)] * bool(dice)
        if found:
            return found
    raise AssertionError("no game came to a roll")


@every_game
def test_only_staff_type_dice_and_the_log_says_so(name):
    for game, rolled, typed in rolls(name):
        assert "Typed" not in twin_of(game).do(rolled)
        for side in game.audiences[1:]:
            with pytest.raises(CommandError):
                game.do(typed, side)
        assert "Typed di" in game.do(typed), typed
