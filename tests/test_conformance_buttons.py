"""No seat of any game is offered a button that the rules would refuse."""

import importlib
from collections import defaultdict
from itertools import chain, combinations

import pytest

from tests.helpers import play, random_game
from tests.host.test_rights import MOMENTS, journal_at
from tests.test_conformance import FOLDERS
from tunisgui.campaign import host_of
from tunisgui.engine.roles import Role
from tunisgui.host.host import Host
from tunisgui.host.seat import Seat
from tunisgui.presentation.controls import Action, Ask, Blanks, Focus, FormRequest, Open, Select
from tunisgui.presentation.drag import Grab

MODULES = [importlib.import_module(f"tests.systems.{folder}.games") for folder in FOLDERS]
GAMES = {name: module for module in MODULES for name in module.GAMES}


def intents(controls):
    """What each button gives, in menus and table rows too, and each form shown on the spot."""
    if isinstance(controls, Action):
        assert controls.command or controls.menu, f"{controls.label} does nothing"
        yield from intents(controls.menu)
        yield from filter(None, [controls.command])
    elif isinstance(controls, Open):
        yield controls
    elif isinstance(controls, list | tuple):
        for part in controls:
            yield from intents(part)


def offered(snapshot):
    counters = (*snapshot.picture.counters, *snapshot.picture.tray)
    controls = [
        snapshot.prompt,
        snapshot.morning,
        *(snapshot.sections(page.key) for page in snapshot.pages),
        *(snapshot.actions([counter.id]) for counter in counters),
    ]
    found = dict.fromkeys(intents(controls))
    for look in [each for each in found if isinstance(each, Select)]:
        focus = Focus(look.counters, (look.place,))
        pages = [snapshot.sections(page.key, focus) for page in snapshot.pages if page.follows]
        found |= dict.fromkeys(intents(pages))
    return found


def refusal(seat, lines):
    return next(filter(None, seat.rehearse(lines)), None)


def form_refusal(seat, request):
    """It must serve as shown or after a change or two, unless it leaves more than that open."""

    def said(typed):
        form = seat.snapshot().form(request, typed)
        if form.problem or not form.commands:
            return form.problem or "It gives nothing."
        return refusal(seat.speaking_for(form.by), form.commands)

    given = dict(request.given) if isinstance(request, Blanks) else {}
    fields = [f for f in seat.snapshot().form(request, {}).fields if f.key not in given]
    to_write = any(field.kind == "text" and not field.value for field in fields)
    to_choose = sum(field.kind == "name" and bool(field.value) for field in fields)
    if to_write or to_choose > 1 or not (first := said({})):
        return None
    lit = reach(seat, given.get("units"))  # a name need not be one of those suggested
    changes = [{f.key: value} for f in fields for value in (*lit[:1], *other_values(f))]
    pairs = (one | other for one, other in combinations(changes, 2))
    return first if all(map(said, chain(changes, pairs))) else None


def reach(seat, units):
    grab = Grab(tuple(units.split(", "))) if units else None
    return list(seat.system.presenter.reach(seat.snapshot().view, grab)) if grab else []


def other_values(field):
    if field.kind == "tick":
        return ["" if field.value else "yes"]
    return [value for value, _ in field.choices] or [str(n + 1) for n in range(field.most or 1)]


def verb_of(intent):
    line = intent.line if isinstance(intent, Ask) else intent
    return (line if isinstance(line, str) else line[0]).split()[0]


def dead_buttons(host, pressed):
    """Each seat presses all that is new to it, and again the first and last with each verb."""
    for post in Seat(host, Role("staff")).snapshot().posts:
        seat, by_verb = Seat(host, post.role), defaultdict(list)
        for intent in offered(seat.snapshot()):
            if isinstance(intent, str | FormRequest):
                by_verb[verb_of(intent)].append(intent)
        for alike in by_verb.values():
            for intent in alike:
                if intent in (alike[0], alike[-1]) or (post.role, intent) not in pressed:
                    pressed.add((post.role, intent))
                    typed = isinstance(intent, str)
                    if why := refusal(seat, [intent]) if typed else form_refusal(seat, intent):
                        yield f"{post.role.key}: {intent}: {why}"


def moments(game, seed):
    """Stops after the first use of each verb in each step of the turn."""
    system, seen, verb = host_of(game).system, set(), ""
    for _, line in random_game(game, seed):
        if (moment := (system.step(game.view()), verb)) not in seen:
            seen.add(moment)
            yield
        verb = line.split()[0]
    yield


@pytest.mark.parametrize("name", GAMES)
def test_every_button_is_accepted(name):
    game, pressed = GAMES[name].GAMES[name](6), set()
    play(game, getattr(GAMES[name], "OPENING", ""))
    for _ in moments(game, 6):
        assert list(dead_buttons(host_of(game), pressed)) == []
    kinds = {role.kind for role, _ in pressed}
    assert {"staff", "high-command"} <= kinds and "public" not in kinds


@pytest.mark.parametrize("visibility", ["open", "hidden"])
def test_so_is_every_button_in_the_tunis_positions_that_random_play_misses(visibility):
    pressed = set()
    hosts = {moment: Host(journal_at(moment, visibility)) for moment in MOMENTS}
    assert [(m, dead) for m, host in hosts.items() for dead in dead_buttons(host, pressed)] == []
    assert {"referee", "commander"} <= {role.kind for role, _ in pressed}
