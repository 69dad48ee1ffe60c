"""Every role against every form of the Tunis grammar, at a moment when staff may give it."""

import re
from functools import cache

import pytest

from tests.helpers import campaign_of, journal_of, play, scenario_text, table, unit
from tunisgui import CommandError
from tunisgui.engine.roles import Role
from tunisgui.host.host import Host
from tunisgui.host.seat import Seat
from tunisgui.systems.tunis.language.grammar import GRAMMAR

STAFF = {"staff"}
ALLIES, AXIS = STAFF | {"allies"}, STAFF | {"axis"}
REFEREE = STAFF | {"referee"}

# A1 and A2 are cut off at Djefna, and fight X1 on table 1. A3 fights X2 on table 2.
UNITS = (
    unit(
        "A1",
        "Djefna",
        "foot",
        stands={"rifle": 8, "mortar": 1},
        stores={"mines": 4},
        supply_vehicles=2,
    ),
    unit("A2", "Djefna", size="regiment", stores={"tons": 3}),
    unit("A3", "Pichon"),
    unit("A4", "Le Kef", "foot", stores={"mines": 2}),
    unit("A5", supply_vehicles=2),
    unit("A6", mobility="airborne"),
    unit("A7", mobility="amphibious"),
    unit("A8"),
    unit("A9", "Sbeitla"),
    unit("X1", "Djefna"),
    unit("X2", "Pichon"),
    unit("X3", "Mateur"),
    unit("X4", "Djebel Abiod"),
    unit("X5", "Tunis"),
    unit("X6", mobility="foot"),
)
SQUADRON = {"id": "AS1", "name": "Hurricanes", "side": "allies", "nation": "british"}
PEOPLE = [
    *(f"join allies commander Ally {n}" for n in range(1, 11)),
    *(f"join axis commander Foe {n}" for n in range(1, 8)),
]
HELD_OVER = "result Djefna continues | result Pichon continues"
# Each moment follows from an earlier one.
MOMENTS = {
    "dawn": (
        "",
        f"{'|'.join(PEOPLE)} | weather 1 | move | seat Djefna at table 1 | seat Pichon at table 2 |"
        f"{HELD_OVER} | end day | lay A4 1 mines | weather 1 | order A4 to Sfax | move |"
        f"{HELD_OVER} | end day",
    ),
    "drawn": ("dawn", "draw A5 A6 A7 X6 | enter X6 at Tunis | fly AS1 to Djefna"),
    "orders": ("drawn", "weather 1"),
    "mined": ("orders", "lay A4 1 mines"),
    "head-on": (
        "orders",
        "override place A9 at Tebourba | order A9 to Tunis | order X5 to Tebourba | move",
    ),
    "rolled off": ("head-on", "rolloff A9 6 1"),
    "locked": ("mined", "order A9 to Pichon | lock allies | lock axis"),
    "contact": ("orders", "move"),
    "battles": ("contact", "losses A1 4 rifle"),
    "results": ("battles", HELD_OVER),
    "granted": ("results", "exits axis at Djefna Mateur"),
    "old slip": ("battles", "losses A2 2 rifle on day 1"),
    "evening": ("results", "end battles | propose A1 into A2"),
    "attached": ("evening", "attach A1 to A2"),
    "next day": ("evening", "end day | weather 1"),
    "next battles": ("next day", "move"),
}
RIGHTS = [
    ("dawn", "draw A8", STAFF),
    ("drawn", "enter A5 at Bone", ALLIES),
    ("drawn", "enter all", ALLIES),
    ("drawn", "drop A6 on Beja", ALLIES),
    ("drawn", "land A7 at Tabarka", ALLIES),
    ("drawn", "wait X6", AXIS),
    ("drawn", "load A5 2 ammo", ALLIES),
    ("drawn", "commandeer X6", AXIS),
    ("drawn", "commandeer X6 1", STAFF),
    ("drawn", "fly AS1 to Pichon", ALLIES),
    ("drawn", "ground AS1", ALLIES),
    ("drawn", "reserve AS1", ALLIES),
    ("drawn", "base AS1 at Bone", ALLIES),
    ("drawn", "weather", STAFF),
    ("orders", "order A4 to Beja", ALLIES),
    ("orders", "order X5 to Tebourba", AXIS),
    ("orders", "order A4, X5 to Beja", STAFF),
    ("orders", "hold A4", ALLIES),
    ("orders", "resume", ALLIES),
    ("orders", "resume A4", ALLIES),
    ("mined", "lift A4", ALLIES),
    ("orders", "lock allies", ALLIES),
    ("orders", "lock axis", AXIS),
    ("locked", "unlock allies", STAFF),
    ("orders", "pulse", STAFF),
    ("orders", "move", STAFF),
    ("head-on", "recon A9 nobody", STAFF),
    ("head-on", "recon A9 allies", STAFF),
    ("head-on", "rolloff A9", STAFF),
    ("rolled off", "attack A9", ALLIES),
    ("rolled off", "receive A9", ALLIES),
    ("battles", "result Djefna continues", REFEREE),
    ("battles", "result Djefna axis win surrender", REFEREE),
    ("battles", "result Djefna allies win retreat Mateur", REFEREE),
    ("contact", "settle all", STAFF),
    ("contact", "settle Djefna", STAFF),
    ("battles", "exits allies at Djefna none", REFEREE),
    ("battles", "exits allies at Djefna as proposed", REFEREE),
    ("battles", "exits axis at Djefna Mateur", REFEREE),
    ("battles", "losses A1 none", REFEREE),
    ("battles", "losses A1 2 rifle on day 3", REFEREE),
    ("battles", "losses A1 2 rifle on day 1", STAFF),
    ("battles", "losses A4 1 rifle", STAFF),
    ("battles", "destroyed A1", REFEREE),
    ("battles", "destroyed A1, A3", STAFF),
    ("battles", "regroup", STAFF),
    ("battles", "regroup A1", REFEREE),
    ("battles", "regroup A1 as none", REFEREE),
    ("battles", "regroup A1 as 1 rifle", REFEREE),
    ("battles", "motorise A1", REFEREE),
    ("battles", "effect A1 Morale -1", REFEREE),
    ("battles", "lay A1 1 mines", ALLIES | REFEREE),
    ("battles", "refill A1", ALLIES),
    ("battles", "supply A1 from A2 with 1 ammo", ALLIES),
    ("battles", "unseat Djefna", STAFF),
    ("battles", "seat Djefna at table 3", STAFF),
    ("battles", "send Ally 1 to Pichon", STAFF),
    ("granted", "withdraw axis from Djefna to Mateur", AXIS | REFEREE),
    ("results", "stay allies at Djefna", ALLIES | REFEREE),
    ("results", "return Djefna because no losses", STAFF),
    ("results", "end battles", STAFF),
    ("evening", "losses A1 2 rifle", REFEREE),
    ("evening", "attach A1 to A2", ALLIES),
    ("attached", "detach A1", ALLIES),
    ("evening", "merge A1 into A2", ALLIES),
    ("evening", "split A1 3 rifle", ALLIES),
    ("evening", "propose A1 into A2", ALLIES | {"commander"}),
    ("evening", "decline A1", ALLIES | {"commander"}),
    ("evening", "end day", STAFF),
    ("evening", "add day", STAFF),
    ("evening", "publish", STAFF),
    ("battles", "assign A1 to Ally 10", ALLIES),
    ("battles", "leave Ally 1", STAFF),
    ("battles", "join referee Ray", STAFF),
    ("battles", "join staff Sam", STAFF),
    ("battles", "join allies commander Cy", STAFF),
    ("battles", "join allies high command Hal", STAFF),
    ("battles", "join allies playing high command Pat", STAFF),
    ("battles", "players 12", STAFF),
    ("battles", "players unlimited", STAFF),
    ("battles", "tables 4", STAFF),
    ("battles", "override place A1 at Beja", STAFF),
    ("battles", "override remove A1", STAFF),
    ("battles", "override wait A1", STAFF),
    ("battles", "override pool A1", STAFF),
    ("battles", "override mobility A1 motorised", STAFF),
    ("battles", "override stands A1 rifle 9", STAFF),
    ("battles", "override control Beja nobody", STAFF),
    ("battles", "override control Beja allies", STAFF),
    ("battles", "override poor days 1", STAFF),
    ("battles", "override reroll", STAFF),
    ("battles", "note Lunch at one", STAFF),
    # A table keeps its battle's slips until the next movement, and has no say in any other's.
    ("next day", "losses A1 1 rifle", REFEREE),
    ("next day", "lay A1 1 mines", ALLIES),
    ("next day", "effect A1 Morale -1", STAFF),
    ("next battles", "losses A1 1 rifle on day 3", STAFF),
    ("old slip", "regroup A2", STAFF),
    ("old slip", "regroup A2 as 1 rifle", STAFF),
    ("old slip", "regroup A2 on day 1", STAFF),
]


@cache
def journal_at(moment, visibility):
    earlier, script = MOMENTS[moment]
    if earlier:
        host = Host(journal_at(earlier, visibility))
        Seat(host, Role("staff")).do(script.split("|"))
        return host.journal
    text = scenario_text(*UNITS) + table("[[squadron]]", SQUADRON)
    game = campaign_of(text, visibility=visibility, air="on")
    play(game, script)
    return journal_of(game)


def roles(journal, line):
    """The commander is that of the first unit named, and the other is on the same side."""
    view = journal.view("staff")
    players = view.hall.players
    named = next((name for name in re.findall(r"\b[AX]\d\b", line) if name in players), "A1")
    side = view.units[named].side
    other = next(
        person
        for name, person in players.items()
        if view.units[name].side == side and person != players[named]
    )
    return {
        "staff": Role("staff"),
        "allies": Role.of("allies"),
        "axis": Role.of("axis"),
        "referee": Role("referee", table=1),
        "other referee": Role("referee", table=2),
        "commander": Role("commander", side, person=players[named]),
        "other commander": Role("commander", side, person=other),
        "enemy commander": Role("commander", "axis", person=players["X1"]),
        "public": Role("public"),
    }


def accepts(journal, role, *lines):
    host = Host(journal)
    try:
        Seat(host, role, remote=True).do(lines)
    except CommandError:
        assert host.journal is journal
        return False
    assert host.journal is not journal
    return True


def test_every_form_has_a_row():
    commands = (journal_at(moment, "hidden").parse(line, "staff") for moment, line, _ in RIGHTS)
    covered = {GRAMMAR.form_of(command).pattern for command in commands}
    assert [form.pattern for form in GRAMMAR.forms if form.pattern not in covered] == []


@pytest.mark.parametrize(
    ("moment", "line", "allowed"), RIGHTS, ids=[f"{m}: {line}" for m, line, _ in RIGHTS]
)
def test_only_those_with_the_right_may_give_it(moment, line, allowed):
    for visibility in ("hidden",) if line == "publish" else ("open", "hidden"):
        journal = journal_at(moment, visibility)
        cast = roles(journal, line)
        assert {name for name, role in cast.items() if accepts(journal, role, line)} == allowed


def test_a_line_of_ones_own_carries_no_other_with_it():
    journal = journal_at("battles", "open")
    cast = roles(journal, "A1")
    for name, own, other in (
        ("referee", "result Djefna continues", "result Pichon continues"),
        ("commander", "propose A1 into A2", "refill A1"),
        ("allies", "refill A1", "losses X1 1 rifle"),
    ):
        assert accepts(journal, cast[name], own)
        assert not accepts(journal, cast[name], own, other)


def test_a_sides_order_is_undone_by_that_side_alone():
    host = Host(journal_at("orders", "open"))
    cast = roles(host.journal, "A4")
    Seat(host, cast["allies"], remote=True).do(["order A4 to Beja"])
    del cast["staff"]
    assert [name for name, role in cast.items() if accepts(host.journal, role, "undo")] == [
        "allies"
    ]


def test_a_referee_is_shown_no_other_battles_slip():
    journal = journal_at("old slip", "open")
    units = Seat(Host(journal), Role("referee", table=1)).snapshot().view.units
    assert journal.view("staff").units["A2"].regrouping and list(units["A1"].regrouping) == [3]
    assert (units["A2"].casualties, units["A2"].regrouping) == ((), {})
