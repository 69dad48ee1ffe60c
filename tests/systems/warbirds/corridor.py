"""A small map for worked cases.

     01   02   03   04   05   06   07   08   09
01   F2                  F5                  F8
02   F1 - .  - Ain - . - Mid - . -  Est - .  - F7      one road, from F1 to F7
03   F3                  F6
04
05                                           sea
"""

from tests.helpers import campaign_of, play, table

ROAD = [f"{column:02}02" for column in range(1, 10)]
# Each roll has a result of its own, so a test can tell which row was read.
RESULTS = ["AR3", "AR2 AL3", "AR1", "AL1", "AL1 DL1", "-", "DL1", "DR1", "DR2 DL1", "DR3", "DL9"]
LOCATIONS = [
    {
        "name": "West",
        "field": "F1",
        "at": "0102",
        "kind": "large",
        "side": "allies",
        "supply": True,
    },
    {"name": "North", "field": "F2", "at": "0101", "kind": "small", "side": "allies"},
    {"name": "South", "field": "F3", "at": "0103", "kind": "grass", "side": "allies"},
    {"name": "Ain", "at": "0302", "side": "allies"},
    {"name": "Mid", "at": "0502", "side": "allies"},
    {"name": "Upper", "field": "F5", "at": "0501", "kind": "grass"},
    {"name": "Lower", "field": "F6", "at": "0503", "kind": "grass"},
    {"name": "Est", "at": "0702", "side": "axis"},
    {"name": "East", "field": "F7", "at": "0902", "kind": "large", "side": "axis", "supply": True},
    {"name": "Cape", "field": "F8", "at": "0901", "kind": "small", "side": "axis"},
]
QUIET_FRAME = "next|ready allies|ready axis|next|next"


def division(id, at, cp=6, mp=4, **more):
    return {
        "id": id,
        "side": "allies" if id[0] == "A" else "axis",
        "at": at,
        "cp": cp,
        "mp": mp,
    } | more


def squad(id, base, steps=2, fighters=("Spitfire",), side="allies", **more):
    return {"id": id, "side": side, "base": base, "steps": steps, "fighters": fighters} | more


def text(*divisions, routes=(ROAD,), squads=(), terrain=None, locations=LOCATIONS, **tables):
    terrain = terrain or ["." * 9] * 4 + ["." * 8 + "~"]
    parts = [table("", {"system": "warbirds", "terrain": terrain}), table("[tables]", tables)]
    for attack, defence in ((1, 2), (1, 1), (2, 1), (3, 1)):
        parts.append(
            table("[[column]]", {"attack": attack, "defence": defence, "results": RESULTS})
        )
    parts += [table("[[route]]", {"path": path}) for path in routes]
    for name, rows in (("location", locations), ("division", divisions), ("squad", squads)):
        parts += [table(f"[[{name}]]", row) for row in rows]
    return "".join(parts)


def corridor(*divisions, script="", **more):
    game = campaign_of(text(*divisions, **more))
    play(game, script)
    return game


def state(game, audience="staff"):
    return game.view(audience).position
