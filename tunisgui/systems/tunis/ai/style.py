"""The planner's temperament. Values are in middling boxes, and times in pulses."""

from math import inf
from random import Random
from typing import NamedTuple

from tunisgui.systems.tunis.ai.survey import Survey


class Style(NamedTuple):
    # What a unit is worth in a box, as shares of the box's value.
    threatened: float = 0.13  # of the enemy's value, where he can reach it today
    quiet: float = 0.009  # the same, where he cannot
    drop_zone: float = 0.052  # more, while he may drop on it
    holding: float = 0.34  # of its own value, where he can reach it today
    holding_quiet: float = 0.17
    own_entry: float = 0.46  # in middling boxes, for keeping it open
    enemy_entry: float = 6.6  # the same, for closing it
    passing: float = 3.8  # of a change of control, which the enemy may undo
    sweep: float = 0  # of both values, for passing late where the enemy may have passed
    retaking: float = 0.13  # what is left for a second unit, where the enemy may stop the first
    raids: float = 6  # the most in one sector
    breadth: float = 3  # of the search for each
    # The least for which a unit is sent, before the line is manned and after.
    least_prize: float = 0
    urgent_guard: float = 11
    least_guard: float = 2.8
    urgent_raid: float = 6.1
    least_raid: float = 1.2
    urgent_step: float = 3.3
    intruder: float = 1.6  # to pin an enemy on foot before all else
    riding_intruder: float = 18
    pin_odds: float = 0.21  # the least strength for that, as a share of his
    least_attack: float = 0.14  # for each unit of the usual strength
    least_pursuit: float = 3.3  # to ride on, if the enemy has left the box attacked
    urgent_resupply: float = 0.6  # of the usual strength, regained
    least_resupply: float = 0.25
    # The line.
    boldness: float = 0  # by which it risks being beaten to a post
    salient: float = 0.79  # the least value of a post that shields no other box
    gaps: float = 0.01  # the chance that it leaves a post empty
    # What it costs to use a unit, in choosing among them.
    rider: float = 4.9  # for one that rides
    sturdiness: float = 1.4  # less, for a guard of the usual strength
    # What it expects of the enemy.
    luck: float = 0.88  # of a raid, in each box that the enemy could reach first
    walkers_stay: float = 1.1  # the share of them that it expects to meet
    riders_stay: float = 0.74
    pressure: float = 0.15  # the share of neighbouring enemies that it expects at a post
    wariness: float = 0.38  # the chance that a post is attacked at all
    siege: float = 0.42  # the usual units that it expects at a garrison
    prize_siege: float = 0.58  # the same, at one of the richest boxes
    stake: float = 1.1  # what winning a battle is worth, besides its box
    walker_price: float = 0.36  # of strength on foot, beside strength that rides
    marching: float = 1  # for each road nearer the front
    reserve_marching: float = 0.68  # the same, for those that ride
    landing_room: float = 0.28  # the share of the best neighbour's value that a drop counts
    whim: float = 0.15  # how far it misjudges values on purpose, so that its plans vary

    def varied(self, rng: Random, spread: float) -> "Style":
        """Every figure is multiplied by a random factor near 1."""
        style = Style(*(figure * rng.lognormvariate(0, spread) for figure in self))
        return style._replace(luck=self.luck ** rng.lognormvariate(0, spread))

    def rash(self) -> "Style":
        """It mans no line and guards only its prizes, and attacks whatever it can reach."""
        return self._replace(
            urgent_guard=inf,
            least_guard=inf,
            threatened=0,
            quiet=0,
            drop_zone=0,
            gaps=1,
            wariness=0,
            riders_stay=1,
            least_attack=0,
        )

    def careless(self) -> "Style":
        """Rash, and it leaves its prizes open too."""
        return self.rash()._replace(least_prize=inf)


USUAL = Style()  # for the side that bears the burden (T30)
SPOILING = Style(  # for the other
    quiet=0.011,
    drop_zone=0.028,
    holding=0.46,
    passing=4.8,
    holding_quiet=0.13,
    raids=5,
    breadth=2,
    urgent_guard=6.5,
    least_guard=4.7,
    least_raid=3.2,
    urgent_step=3,
    intruder=2.1,
    least_attack=0.054,
    boldness=4,
    sturdiness=1.1,
    walkers_stay=0.85,
    riders_stay=0.47,
    wariness=0.13,
    siege=0.45,
    stake=1.5,
    marching=0.88,
)
LAST_DAY = Style(
    breadth=4,
    threatened=0.18,
    quiet=0.059,
    drop_zone=0.066,
    holding=0.34,
    holding_quiet=0.13,
    passing=1.4,
    sweep=0.18,
    retaking=0.36,
    raids=3,
    least_guard=2.3,
    urgent_raid=2,
    least_raid=1.1,
    urgent_step=1.4,
    intruder=1.7,
    riding_intruder=2.3,
    pin_odds=0.19,
    least_attack=0.019,
    least_pursuit=1.1,
    urgent_resupply=0.59,
    boldness=2.5,
    salient=0.55,
    rider=4.9,
    sturdiness=1.6,
    luck=0.92,
    walkers_stay=0.98,
    riders_stay=0.37,
    pressure=0.32,
    wariness=0.12,
    siege=1.6,
    prize_siege=0.85,
    walker_price=1,
    own_entry=0,
    enemy_entry=0,
    stake=0,
    marching=0,
    reserve_marching=0,
    landing_room=0,
)


def style_for(survey: Survey) -> Style:
    if survey.brief.last_day:
        return LAST_DAY
    return USUAL if survey.side == survey.ground.compiled.scenario.verdict.burden else SPOILING
