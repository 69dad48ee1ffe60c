"""Air results from dice, for when nobody flies. They are ours, and no part of the event's rules."""

from tunisgui.core.errors import IllegalError
from tunisgui.core.sides import ALLIES, AXIS, SIDES, SideId
from tunisgui.core.vocabulary import Amount
from tunisgui.systems.warbirds import commands as c
from tunisgui.systems.warbirds.rules import air
from tunisgui.systems.warbirds.rules.play import RULES, Play


@RULES.rule(c.Settle, "air")
def settle(play: Play, _: c.Settle) -> None:
    state, figures = play.state, play.theatre.scenario.stand_in
    if state.reported:
        raise IllegalError("Some air results are in already. The stand-in makes a whole frame's.")
    play.say(f"Nobody flies frame {state.frame}: the stand-in makes up its results.")
    state.reported = True
    for field in air.takeable(play.theatre, state, ALLIES):
        allied = play.roll("race", field, sides=2) == 1
        air.capture(play, c.Capture(field, ALLIES if allied else AXIS))
    for side in SIDES:
        _losses(play, side)
        held = [name for name, owner in state.owners.items() if owner == side]
        raided = play.dice.pick(
            state.frame, "raids", state.shakes, among=held, number=figures.raids
        )
        hit = (n for n in raided if play.roll("raid", n, sides=100) <= figures.closed_percent)
        air.close(play, c.Close(tuple(hit)))
    lost = tuple(
        Amount(play.roll("vehicles", each.id, sides=figures.most_vehicles + 1) - 1, each.id)
        for each in state.divisions.values()
        if each.square
    )
    if lost:
        air.vehicles(play, c.Vehicles(lost))


def _losses(play: Play, side: SideId) -> None:
    figures = play.theatre.scenario.stand_in
    downed = sum(play.roll("aircraft", side, die) for die in range(figures.aircraft_dice))
    fates = [play.roll("pilot", side, number, sides=100) for number in range(downed)]
    dead = [fate for fate in fates if fate <= figures.killed_percent]
    veterans = sum(fate <= figures.veteran_percent for fate in dead)
    lost = {"aircraft": downed, "pilots": len(dead) - veterans, "veterans": veterans}
    air.losses(play, c.Losses(side, tuple(Amount(n, name) for name, n in lost.items())))
