"""Whole games, by mouse."""

from random import Random

from tests.helpers import everything
from tunisgui import Campaign
from tunisgui.ui.forms.painted import LedgerView


def bring_on(user, rng):
    for name, unit in user.view.units.items():
        if unit.status == "waiting":
            start = user.in_tray(name)
            user.hold(start, user.place("Beja"))
            lit = sorted(user.desk.session.presenter.reach(user.view, user.board.drag.grab))
            end = user.place(rng.choice(lit)) if lit else start
            user.carry(end)
            user.let_go(end)
            seen = user.view.units[name]
            assert seen.box or seen.assault or not lit


def give_orders(user):
    """Everybody marches on the far side's base along the same road, so they must meet."""
    for pile in list(user.board.map.piles):
        first = pile.counters[0]
        goal = "Tunis" if first.side == "allies" else "Souk Ahras"
        if first.place not in (*user.view.battles, goal):
            user.drag(user.counter(first.id), user.place(goal))
            assert user.view.units[first.id].route[-1] == goal


def test_five_days_from_the_start_screen_to_the_verdict(launch, home):
    user, rng = launch(), Random(1)
    user.menu("View", "Animate moves")
    user.click(user.named("Dice seed"))
    user.type("11")
    user.press("Start the campaign")
    contests = battles = 0
    for day, die in enumerate([1, 2, 6, 5, 3], 1):
        assert user.desk.fittings.badges.badges[0].label == f"Day {day} of 5"
        user.press("Draw units")
        bring_on(user, rng)
        user.click(user.named(f"A real die showed {die}", user.panel("weather")))
        give_orders(user)
        user.press("Run the movement")
        while user.view.step == "movement":
            if not user.view.contests:
                user.press("Run all", user.panel("pulses"))
            elif "Roll off" in [button.text() for button in user.desk.fittings.banner.buttons]:
                user.press("Roll off")
                contests += 1
            else:
                user.press(rng.choice(["Attack", "Receive"]))
        for _ in user.view.battles:
            assert user.desk.dock_manager.panels["battles"].in_front
            battles += 1
            user.press(
                *rng.choice(
                    [("Allies win", None, "Axis"), ("Axis win", None, "Allies"), ("Continues",)]
                )
            )
        if user.view.battles:
            user.press("End the battles")
        user.press("End the")

    assert contests >= 1 and battles >= 5
    assert (user.view.step, user.view.day, user.view.poor_days) == ("finished", 5, 2)
    assert all(unit.status != "pool" for unit in user.view.units.values())
    assert user.desk.fittings.banner.title.text().startswith("The verdict")
    assert len(user.figure("victory", LedgerView).figure.rows) == 5
    [file] = (home / "campaigns").iterdir()
    assert everything(Campaign.open(file, copy=True)) == everything(user.desk.session.game)


def test_a_newcomer_reaches_the_first_move_with_the_banners_button_alone(launch):
    user = launch()
    user.keys("Space")
    for _ in range(3):
        user.next_step()
    assert user.view.step == "orders"
    assert len(user.board.map.picture.counters) >= 15
