"""Small scenarios and random games for the tests."""

import json
import tempfile
from functools import cache
from pathlib import Path
from random import Random

from tunisgui import Campaign
from tunisgui.campaign import bundled_scenarios, host_of
from tunisgui.engine.roles import Role
from tunisgui.host.seat import Seat

DATA = Path(__file__).parent / "data"


def journal_of(game):
    """As it stands now."""
    return host_of(game).journal


def seat_of(game, audience="staff"):
    return Seat(host_of(game), Role.of(audience))


@cache
def tunis_text():
    return bundled_scenarios()["race-for-tunis"].read_text(encoding="utf-8")


def bare_map():
    return tunis_text().partition("[[unit]]")[0]


def toml(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{json.dumps(k)} = {toml(v)}" for k, v in value.items()) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def table(header, values):
    return f"\n{header}\n" + "".join(f"{key} = {toml(value)}\n" for key, value in values.items())


def unit(id, at=None, mobility="motorised", **more):
    """A unit whose side follows from its id: A1 is British, X1 German."""
    side, nation = ("allies", "british") if id.startswith("A") else ("axis", "german")
    spec = {"id": id, "name": id, "side": side, "nation": nation, "mobility": mobility}
    return spec | {"stands": {"rifle": 6}} | ({"at": at} if at else {}) | more


def scenario_text(*units, tables=None):
    extra = table("[tables]", tables) if tables else ""
    return bare_map() + extra + "".join(table("[[unit]]", spec) for spec in units)


def campaign_of(text, seed=1, **settings):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "case.toml")
        path.write_text(text, encoding="utf-8")
        return Campaign.new(path, seed, settings=settings)


def tunis(*units, script="", seed=1, tables=None, **settings):
    """The bundled map with only these units, after `script`."""
    game = campaign_of(scenario_text(*units, tables=tables), seed, **settings)
    play(game, script)
    return game


def play(game, script):
    """Gives commands that are separated by `|`, and returns all their reports."""
    return "\n".join(game.do(line) for line in script.split("|"))


def everything(game):
    """All that anybody can see, in the order they would see it."""
    return [(game.view(who).model_dump_json(), game.log(who)) for who in game.audiences]


def random_line(game, rng, by="staff"):
    command = host_of(game).system.random_command(journal_of(game).view(by), rng)
    return None if command is None else host_of(game).system.grammar.spell(command)


def random_game(game, seed, limit=3000):
    """Plays to the end, sides and staff in turn, yielding each command before it is given."""
    rng = Random(seed)
    for _ in range(limit):
        by = rng.choice(game.audiences[:-1])
        line = random_line(game, rng, by)
        if line is not None:
            yield by, line
            game.do(line, by)
        elif by == "staff":
            return
    raise AssertionError(f"the game did not end within {limit} commands")
