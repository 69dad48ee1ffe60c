"""The planner's temperament. Values are in middling boxes, and times in pulses."""

from random import Random
from typing import NamedTuple


class Style(NamedTuple):
    # What a unit is worth in a box, as shares of the box's value.
    threatened: float = 0.17  # of the enemy's value, where he can reach it today
    quiet: float = 0.017  # the same, where he cannot
    drop_zone: float = 0.046  # more, while he may drop on it
    holding: float = 0.39  # of its own value, where he can reach it today
    holding_quiet: float = 0.23
    own_entry: float = 0.53  # in middling boxes, for keeping it open
    enemy_entry: float = 5.9  # the same, for closing it
    passing: float = 1  # of a change of control, which the enemy may undo
    sweep: float = 0.021  # of both values, for passing late where the enemy may have passed
    retaking: float = 0.16  # what is left for a second unit, where the enemy may stop the first
    raids: float = 4  # the most in one sector
    # The least for which a unit is sent, before the line is manned and after.
    urgent_guard: float = 10
    least_guard: float = 2.6
    urgent_raid: float = 7.1
    least_raid: float = 2.4
    urgent_step: float = 2.7
    intruder: float = 2.6  # to pin an enemy on foot before all else
    riding_intruder: float = 12
    pin_odds: float = 0.3  # the least strength for that, as a share of his
    least_attack: float = 0.14  # for each unit of the usual strength
    least_pursuit: float = 4.2  # to ride on, if the enemy has left the box attacked
    urgent_resupply: float = 0.6  # of the usual strength, regained
    least_resupply: float = 0.25
    # The line.
    boldness: float = 2.1  # by which it risks being beaten to a post
    salient: float = 0.92  # the least value of a post that shields no other box
    gaps: float = 0.01  # the chance that it leaves a post empty
    # What it costs to use a unit, in choosing among them.
    rider: float = 3.9  # for one that rides
    sturdiness: float = 1.3  # less, for a guard of the usual strength
    # What it expects of the enemy.
    luck: float = 0.8  # of a raid, in each box that the enemy could reach first
    walkers_stay: float = 0.77  # the share of them that it expects to meet
    riders_stay: float = 0.86
    pressure: float = 0.31  # the share of neighbouring enemies that it expects at a post
    wariness: float = 0.35  # the chance that a post is attacked at all
    siege: float = 0.69  # the usual units that it expects at a garrison
    prize_siege: float = 1  # the same, at one of the richest boxes
    stake: float = 0.96  # what winning a battle is worth, besides its box
    walker_price: float = 0.33  # of strength on foot, beside strength that rides
    marching: float = 0.72  # for each road nearer the front
    reserve_marching: float = 0.69  # the same, for those that ride
    landing_room: float = 0.42  # the share of the best neighbour's value that a drop counts
    whim: float = 0.15  # how far it misjudges values on purpose, so that its plans vary

    def varied(self, rng: Random, spread: float) -> "Style":
        """Every figure is multiplied by a random factor near 1."""
        style = Style(*(figure * rng.lognormvariate(0, spread) for figure in self))
        return style._replace(luck=self.luck ** rng.lognormvariate(0, spread))


USUAL = Style()
LAST_DAY = Style(
    threatened=0.26,
    quiet=0.056,
    drop_zone=0.064,
    holding=0.4,
    holding_quiet=0.12,
    passing=1.4,
    sweep=0.24,
    retaking=0.42,
    raids=3,
    least_guard=3,
    urgent_raid=2.1,
    least_raid=0.94,
    urgent_step=1.3,
    intruder=1.4,
    riding_intruder=2.1,
    least_attack=0.019,
    least_pursuit=1.2,
    boldness=2.7,
    salient=0.76,
    rider=5.3,
    sturdiness=2,
    luck=0.92,
    walkers_stay=0.97,
    riders_stay=0.39,
    pressure=0.32,
    wariness=0.12,
    siege=2,
    prize_siege=1.1,
    walker_price=1.1,
    own_entry=0,
    enemy_entry=0,
    stake=0,
    marching=0,
    reserve_marching=0,
    landing_room=0,
)
