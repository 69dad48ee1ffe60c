"""Air results from dice, for when nobody flies. They are ours, and no part of the event's rules."""

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.vocabulary import Amount
from tunisgui.scenario.sides import ALLIES, AXIS, SIDES, SideId
from tunisgui.systems.warbirds import language as c
from tunisgui.systems.warbirds.rules import air
from tunisgui.systems.warbirds.rules.context import RULES, RuleContext


@RULES.rule(c.Settle, "air")
def settle(ctx: RuleContext, _: c.Settle) -> None:
    state, figures = ctx.state, ctx.compiled.scenario.stand_in
    if state.reported:
        raise IllegalError("Some air results are in already. The stand-in makes a whole frame's.")
    ctx.say(f"Nobody flies frame {state.frame}: the stand-in makes up its results.")
    state.reported = True
    for field in air.takeable(ctx.compiled, state, ALLIES):
        allied = ctx.roll("race", field, sides=2) == 1
        air.capture(ctx, c.Capture(field, ALLIES if allied else AXIS))
    for side in SIDES:
        _losses(ctx, side)
        held = [name for name, owner in state.owners.items() if owner == side]
        raided = ctx.dice.pick(state.frame, "raids", state.shakes, among=held, number=figures.raids)
        hit = (n for n in raided if ctx.roll("raid", n, sides=100) <= figures.closed_percent)
        air.close(ctx, c.Close(tuple(hit)))
    lost = tuple(
        Amount(ctx.roll("vehicles", each.id, sides=figures.most_vehicles + 1) - 1, each.id)
        for each in state.divisions.values()
        if each.square
    )
    if lost:
        air.vehicles(ctx, c.Vehicles(lost))


def _losses(ctx: RuleContext, side: SideId) -> None:
    figures = ctx.compiled.scenario.stand_in
    downed = sum(ctx.roll("aircraft", side, die) for die in range(figures.aircraft_dice))
    fates = [ctx.roll("pilot", side, number, sides=100) for number in range(downed)]
    dead = [fate for fate in fates if fate <= figures.killed_percent]
    veterans = sum(fate <= figures.veteran_percent for fate in dead)
    lost = {"aircraft": downed, "pilots": len(dead) - veterans, "veterans": veterans}
    air.losses(ctx, c.Losses(side, tuple(Amount(n, name) for name, n in lost.items())))
