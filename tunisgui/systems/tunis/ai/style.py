"""The planner's temperament. Values are in middling boxes, and times in pulses."""

from random import Random
from typing import NamedTuple


class Style(NamedTuple):
    # What a unit is worth in a box, as shares of the box's value.
    threatened: float = 0.5  # of the enemy's value, where he can reach it today
    quiet: float = 0.05  # the same, where he cannot
    drop_zone: float = 0.1  # more, while he may drop on it
    holding: float = 0.5  # of its own value, where he can reach it today
    holding_quiet: float = 0.2
    own_entry: float = 1  # in middling boxes, for keeping it open
    enemy_entry: float = 3  # the same, for closing it
    passing: float = 1  # of a change of control, which the enemy may undo
    sweep: float = 0.03  # of both values, for passing late where the enemy may have passed
    retaking: float = 0.3  # what is left for a second unit, where the enemy may stop the first
    raids: float = 4  # the most in one sector
    # The least for which a unit is sent, before the line is manned and after.
    urgent_guard: float = 8
    least_guard: float = 2
    urgent_raid: float = 6
    least_raid: float = 1.5
    urgent_step: float = 3
    intruder: float = 4  # to pin an enemy on foot before all else
    riding_intruder: float = 4
    least_attack: float = 0.15  # for each usual battalion
    least_pursuit: float = 5  # to ride on, if the enemy has left the box attacked
    least_resupply: float = 3  # in strength regained
    # The line.
    boldness: float = 2  # by which it risks being beaten to a post
    salient: float = 1  # the least value of a post that shields no other box
    gaps: float = 0.01  # the chance that it leaves a post empty
    # What it costs to use a unit, in choosing among them.
    rider: float = 4  # for one that rides
    sturdiness: float = 0.1  # less, for each point of a guard's strength
    # What it expects of the enemy.
    luck: float = 0.85  # of a raid, in each box that the enemy could reach first
    walkers_stay: float = 1  # the share of them that it expects to meet
    riders_stay: float = 1
    pressure: float = 0.3  # the share of neighbouring enemies that it expects at a post
    siege: float = 1  # the usual battalions that it expects at a garrison
    prize_siege: float = 1.3  # the same, at one of the richest boxes
    stake: float = 1  # what winning a battle is worth, besides its box
    walker_price: float = 0.6  # of strength on foot, beside strength that rides
    marching: float = 1  # for each road nearer the front
    reserve_marching: float = 1  # the same, for those that ride
    landing_room: float = 0.3  # the share of the best neighbour's value that a drop counts
    whim: float = 0.15  # how far it misjudges values on purpose, so that its plans vary

    def varied(self, rng: Random, spread: float) -> "Style":
        """Every figure is multiplied by a random factor near 1."""
        style = Style(*(figure * rng.lognormvariate(0, spread) for figure in self))
        return style._replace(luck=self.luck ** rng.lognormvariate(0, spread))


USUAL = Style()
LAST_DAY = Style(
    sweep=0.15,
    raids=6,
    own_entry=0,
    enemy_entry=0,
    least_raid=0.4,
    least_attack=0.02,
    least_pursuit=1,
    least_resupply=999,
    stake=0,
    marching=0,
    reserve_marching=0,
    landing_room=0,
)
