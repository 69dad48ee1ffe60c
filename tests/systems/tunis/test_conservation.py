"""Whatever is merged, split, lost or undone, nothing comes from nowhere and T23 holds."""

from collections import Counter
from contextlib import suppress
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from tests.helpers import random_line, tunis, unit
from tunisgui import CommandError

SIZES = ["company", "battalion", "regiment"]
NATIONS = ["british", "american", "french"]
THINGS = ["rifle", "tank", "mortar", "ammo", "tank ammo", "tons", "mines", "wire"]


def crowd(rng):
    def kit():
        return {
            "stands": {kind: rng.randint(1, 7) for kind in ("rifle", "tank", "mortar")},
            "stores": {store: rng.randint(0, 5) for store in ("ammo", "tons", "mines", "wire")},
            "supply_vehicles": rng.randint(0, 3),
            "size": rng.choice(SIZES),
        }

    allies = [
        unit(
            f"A{n}", "Beja", rng.choice(["foot", "motorised"]), nation=rng.choice(NATIONS), **kit()
        )
        for n in range(1, 10)
    ]
    return tunis(*allies, unit("X1", "Testour", **kit()), unit("X2", "Beja", **kit()), days=20)


def any_line(view, rng):
    """Bookkeeping with no regard for whether it is legal."""
    a, b = (rng.choice(list(view.units)) for _ in "ab")
    some = ", ".join(f"{rng.randint(0, 3)} {rng.choice(THINGS)}" for _ in range(rng.randint(1, 2)))
    return rng.choice(
        [
            *[f"attach {a} to {b}"] * 4,
            *(
                f"{verb} {a} {some}"
                for verb in ("losses", "losses", "split", "split", "lay", "refill")
            ),
            f"merge {a} into {b}",
            f"supply {a} from {b} with {some}",
            f"regroup {a} as {some}",
            f"losses {a} {some} on day 1",
            f"motorise {a} with trucks from {b}",
            f"override place {a} at {rng.choice(['Beja', 'Testour'])}",
            f"detach {a}",
            f"lift {a}",
            "regroup",
            "undo",
            "redo",
        ]
    )


def ledger(view):
    """Everything there is or has been: held, in the ground, lost and not regrouped, or fired."""
    found = Counter()
    for seen in view.units.values():
        held = [seen.stands, seen.stores, seen.load]
        for slip in seen.casualties:
            back = slip.regrouped or {}
            assert sum(back.values()) <= sum(slip.lost.values())
            assert all(n <= slip.lost.get(kind, 0) for kind, n in back.items() if kind != "rifle")
            found["stands"] += sum(slip.lost.values()) - sum(back.values())
            held.append(slip.spent)
        for amounts in held:
            for name, number in amounts.items():
                assert number >= 0
                supply = name == "tons" or name.endswith("ammo")
                found["stands" if amounts is seen.stands else "supply" if supply else name] += (
                    number
                )
    for works in view.works:
        found.update(works.stores)
    return +found


def assert_chains_hold(view):
    for seen in view.units.values():
        nations, above = {seen.nation, *seen.mixed}, seen
        while True:
            assert (
                not {"british", "french"} & nations - {above.nation} or above.nation == "american"
            )
            if above.attached_to is None:
                break
            below, above = above, view.units[above.attached_to]
            assert SIZES.index(below.size) < SIZES.index(above.size)
            assert below.box and (below.box, below.side) == (above.box, above.side)


@given(seed=st.integers(0, 10**6))
def test_stands_tons_and_mines_are_conserved_and_chains_of_command_hold(seed):
    rng = Random(seed)
    game = crowd(rng)
    view = game.view()
    start, tons, accepted = (
        ledger(view),
        sum(u.stores.get("tons", 0) for u in view.units.values()),
        0,
    )
    for _ in range(250):
        line = any_line(view, rng) if rng.random() < 0.8 else random_line(game, rng)
        with suppress(CommandError):
            game.do(line or "undo")
            accepted += 1
            view = game.view()
            assert ledger(view) == start, line
            assert sum(u.stores.get("tons", 0) for u in view.units.values()) <= tons
            assert_chains_hold(view)
    assert accepted > 50
