"""T31 and T32, and the property that the order of typing changes nothing."""

from itertools import islice
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers import (
    everything,
    journal_of,
    play,
    random_game,
    random_line,
    seat_of,
    tunis,
    unit,
)
from tunisgui import Campaign, CommandError
from tunisgui.campaign import host_of
from tunisgui.reports.packs import print_pack

seeds = st.integers(0, 10**6)
ENEMY = {"allies": "axis", "axis": "allies"}
PROBES = [
    "order ",
    "enter ",
    "hold A",
    "hold X",
    "withdraw allies from ",
    "attack ",
    "fly ",
    "detach ",
    "base ",
    "",
]


def twins(seed, until, **settings):
    """Two campaigns with the same past, played at random until the staff view fits."""
    a, b = (
        Campaign.new("race-for-tunis", seed, settings={"lanes": (1, 3), **settings}) for _ in "ab"
    )
    for number in range(seed % 2 * 16):
        for game in (a, b):
            game.do(f"join {list(ENEMY)[number % 2]} commander Player {number}")
    for by, line in random_game(a, seed):
        if until(journal_of(a).view("staff")):
            break
        b.do(line, by)
    return a, b


def attempt(game, line, by):
    try:
        return game.do(line, by)
    except CommandError as error:
        return f"refused: {error}"


def knowledge(game, who):
    """Everything that reaches an audience."""
    view = journal_of(game).view(who)
    return (
        view.model_dump_json(),
        [(report, report.lines) for report in game.log(who)],
        host_of(game).system.prompt(view),
        print_pack(host_of(game).system, view),
        [game.complete(partial, who) for partial in PROBES],
        (seat_of(game, who).snapshot().undo, seat_of(game, who).snapshot().redo),
    )


def scheme(game, side, seed):
    """The side gives some secret commands of its own, and staff alter its secret strength."""
    rng = Random(seed)
    for _ in range(rng.randrange(25)):
        line = random_line(game, rng, side)
        # Counters that come or go are on show in open play.
        if line and not line.startswith(("merge", "split")):
            game.do(line, side)
    name = rng.choice([u.id for u in game.view().units.values() if u.side == side])
    for thing in ("rifle", "tank ammo", "tons", "mines"):
        game.do(f"override stands {name} {thing} {rng.randrange(9, 30)}")
    for line in (
        f"losses {name} {rng.randrange(9)} rifle",
        f"regroup {name}",
        f"lay {name} 2 mines",
    ):
        attempt(game, line, "staff")
    game.do(f"note {seed}")


def on_show(game, hidden):
    """What the rules reveal, worked out from the staff view alone."""
    view = game.view()
    met = {u for battle in view.battles.values() for u in battle.arrivals}
    air = [(box, battle.air) for box, battle in view.battles.items() if view.step == "battles"]
    met |= {u for contest in view.contests for units in contest.units for u in units}
    units = [(u.id, u.box, u.mobility, u.legs) for u in view.units.values() if u.box]
    return [seen for seen in units if not hidden or seen[0] in met], view.contests, air


@pytest.mark.parametrize("visibility", ["open", "hidden"])
@given(seed=seeds, side=st.sampled_from(list(ENEMY)), day=st.integers(1, 3))
def test_secret_plans_stay_secret_until_a_rule_reveals_them(visibility, seed, side, day):
    settings = {"visibility": visibility, "scoring": ["all", "supplied"][seed % 2], "air": "on"}
    a, b = games = twins(seed, lambda view: view.day == day, **settings)
    other, rng = ENEMY[side], Random(seed)

    def assert_alike():
        for who in (other, "public"):
            assert knowledge(a, who) == knowledge(b, who)

    for staff_line in ("draw", "weather"):
        for number, game in enumerate(games):
            game.do(staff_line)
            scheme(game, side, seed * 2 + number)
        assert everything(a) != everything(b)
        for _ in range(6):
            probe = rng.choice(["undo", "redo", f"hold {rng.choice('AX')}{rng.randrange(1, 37)}"])
            for line in filter(None, [random_line(a, rng, other), probe]):
                assert attempt(a, line, other) == attempt(b, line, other)
        assert_alike()
    while a.view().step != "battles" and not a.view().contests:
        a.do("pulse"), b.do("pulse")
        if on_show(a, visibility == "hidden") != on_show(b, visibility == "hidden"):
            break
        assert_alike()


@pytest.mark.parametrize("visibility", ["open", "hidden"])
def test_withdrawals_are_secret_until_they_apply(visibility):
    script = "weather 1 | order A1 to Tebourba | move | result Tebourba continues"
    units = unit("A1", "Medjez el Bab"), unit("X1", "Tebourba")
    a, b = (tunis(*units, script=script, visibility=visibility) for _ in "ab")
    b.do("withdraw axis from Tebourba to Tunis", "axis")
    for who in ("allies", "public"):
        assert knowledge(a, who) == knowledge(b, who)
    assert "Axis withdraw from Tebourba" in b.do("end battles")
    assert ("to Tunis" in b.log("allies")[-1]) == (visibility == "open")


def test_a_secret_entry_does_not_cut_the_enemys_supply_on_the_scoreboard():
    units = unit("A1", "Protville"), unit("X1"), unit("X2", "Mateur"), unit("X3", "Tebourba")
    a, b = (
        tunis(*units, scoring="supplied", script="weather 1 | move | end day | draw X1")
        for _ in "ab"
    )
    b.do("enter X1 at Tunis")
    assert a.view("public").score.boxes["Protville"].points == 64
    assert knowledge(a, "public") == knowledge(b, "public")


def test_hidden_moves_that_meet_nobody_show_nothing_until_published():
    units = unit("A1", "Bone"), unit("X1", "Tunis")
    a, b = (tunis(*units, visibility="hidden", script="weather 1") for _ in "ab")
    play(a, "order X1 to Beja | move | end day"), play(b, "order X1 to Faid | move | end day")
    for who in ("allies", "public"):
        assert knowledge(a, who) == knowledge(b, who)
    assert (list(a.view("allies").units), a.view("public").units) == (["A1"], {})
    assert a.view("axis").score.axis == 13 < a.view().score.axis
    a.do("publish")
    assert a.view("public").score.axis == a.view().score.axis
    assert a.view("public").control["Beja"] == "axis"


def test_hidden_late_arrivals_are_seen_once_the_battle_is_fought():
    units = unit("A1", "Djefna"), unit("X1", "Mateur"), unit("X2", "Bizerte", "foot")
    game = tunis(*units, visibility="hidden", script="weather 1 | order A1, X2 to Mateur | move")
    assert list(game.view("allies").units) == ["A1", "X1"]
    assert game.view("public").battles["Mateur"].arrivals == {}
    game.do("result Mateur axis win retreat Djefna")
    assert list(game.view("allies").units) == ["A1", "X1", "X2"]
    assert "Djefna" not in repr(game.view("public").battles["Mateur"])
    assert "Djefna" not in game.log("public")[-1]


def test_a_hidden_withdrawal_into_unseen_enemies_fails_only_when_it_applies():
    units = unit("A1", "Beja"), unit("X1", "Beja"), unit("X2", "Testour")
    game = tunis(*units, visibility="hidden", script="weather 1 | move | result Beja continues")
    assert "enemy" not in game.do("exits allies at Beja Testour")
    assert "enemy" not in game.do("withdraw allies from Beja to Testour", "allies")
    assert "will fail" in game.log()[-1]
    game.do("end battles")
    assert game.view().units["A1"].box == "Beja"
    assert "cannot withdraw" in game.log("allies")[-1]


def test_strength_is_secret_until_fought_and_then_remembered_as_it_was():
    game = tunis(
        unit("A1", "Beja"), unit("X1", "Beja", stores={"ammo": 77}), script="weather 1 | move"
    )
    assert game.view("allies").units["X1"].stands is None
    play(game, "result Beja continues | end day | override stands X1 rifle 2")
    assert game.view("allies").fought["X1"].stands == {"rifle": 6}
    assert "77" not in game.view("allies").model_dump_json()
    assert game.view("public").fought == {}


def test_the_recon_bonus_shows_with_the_roll_and_the_choice_when_it_applies():
    units = [
        unit("A1", "Beja", stands={"recon": 1}),
        unit("X1", "Testour"),
        unit("A2", "Faid"),
        unit("X2", "Sfax"),
    ]
    orders = "order A1 to Testour | order X1 to Beja | order A2 to Sfax | order X2 to Faid"
    game = tunis(*units, script=f"weather 1 | {orders} | move")
    assert game.view("axis").contests[0].bonus is None
    game.do("rolloff A1 3 3")
    before = knowledge(game, "axis")
    assert game.view("axis").contests[0].bonus == "allies"
    game.do("attack A1", "allies")
    assert knowledge(game, "axis") == before


def test_undrawn_units_notes_and_the_seed_are_for_staff():
    game = Campaign.new("race-for-tunis", 987654321)
    play(game, "draw A1 X1 | note the bridge is mined")
    assert [list(game.view(who).units) for who in ("allies", "axis", "public")] == [
        ["A1"],
        ["X1"],
        [],
    ]
    assert "mined" in game.view().model_dump_json()
    for who in ("allies", "public"):
        assert "mined" not in str(knowledge(game, who))
        assert "987654321" not in str(knowledge(game, who))


@pytest.mark.parametrize(
    "line", ["order X1 to Beja", "hold X1", "move", "override remove A1", "note x"]
)
def test_a_side_commands_only_its_own(line):
    game = tunis(unit("A1", "Bone"), unit("X1", "Tunis"), script="weather 1")
    for who in ("allies", "public"):
        with pytest.raises(CommandError):
            game.do(line, who)


def test_a_side_undoes_only_its_own_unrevealed_orders():
    game = tunis(unit("A1", "Bone"), unit("X1", "Tunis"), script="weather 1")
    game.do("order A1 to La Calle", "allies")
    game.do("order X1 to Protville", "axis")
    game.undo("allies")
    assert [seen.route for seen in game.view().units.values()] == [(), ("Protville",)]
    with pytest.raises(CommandError, match="nothing to undo"):
        game.undo("allies")
    game.redo("allies")
    assert game.view().units["A1"].route == ("La Calle",)
    game.do("pulse")
    with pytest.raises(CommandError, match="unrevealed"):
        game.undo("allies")


def test_a_side_cannot_undo_a_roll():
    game = tunis(unit("X1", None, "foot"), script="draw X1 | enter X1 at Tunis")
    game.do("commandeer X1", "axis")
    with pytest.raises(CommandError):
        game.undo("axis")


@given(seed=seeds, day=st.integers(1, 3))
def test_the_order_of_typing_changes_nothing(seed, day):
    a, b = twins(seed, lambda view: view.day == day)
    rng = Random(seed)

    def both(lines):
        for game, typed in ((a, lines), (b, rng.sample(lines, len(lines)))):
            for line in typed:
                game.do(line)
        assert a.view().model_dump_json() == b.view().model_dump_json()

    for line in ("draw", "weather 1"):
        both([line])
    attempt(a, "enter all", "staff"), attempt(b, "enter all", "staff")
    view = a.view()
    both([f"commandeer {u.id}" for u in view.units.values() if u.commandeer_needs is not None])
    boxes = list(journal_of(a).system.compiled.boxes)
    free = [u.id for u in view.units.values() if u.box and u.box not in view.battles]
    free = [name for name in free if not view.units[name].attached_to]
    both([f"order {name} to {rng.choice(boxes)}" for name in free])
    while a.view().step != "battles":
        both(["move"])
        named = [contest.units[0][0] for contest in a.view().contests]
        both([f"rolloff {name}" for name in named])
        both([f"{rng.choice(['attack', 'receive'])} {name}" for name in named])
    results = []
    for box, battle in a.view().battles.items():
        exits = islice((e.box for e in battle.exits["axis"] if not e.blocked), 2)
        fates = ["continues", "axis win surrender", *(f"allies win retreat {to}" for to in exits)]
        results.append(f"result {box} {rng.choice(fates)}")
    both(results)
    both(["end day"])
    assert a.log("public")[-1] == b.log("public")[-1]


def test_a_sides_undo_does_not_hand_its_unit_to_a_sweeping_staff_command():
    game = tunis(unit("A1"), unit("X1"), script="draw A1 X1")
    game.do("enter A1 at Tebessa", "allies")
    game.do("enter all")
    game.undo("allies")
    assert [seen.box for seen in game.view().units.values()] == [None, "Bizerte"]
    play(game, "enter X1 at Tunis | undo")
    game.redo("allies")
    assert [seen.box for seen in game.view().units.values()] == ["Tebessa", "Bizerte"]


def test_an_empty_pool_is_for_staff_to_know():
    game = tunis(unit("A1"), script="draw")
    assert "pool" in game.log()[0] and "pool" not in game.log("public")[0]
