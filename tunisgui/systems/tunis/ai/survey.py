"""What a briefing means for the map: who is where, what each box is worth, what is threatened."""

from collections.abc import Container
from dataclasses import dataclass

from tunisgui.scenario.sides import ENEMY
from tunisgui.systems.tunis.ai.briefing import Briefing
from tunisgui.systems.tunis.ai.planning_map import FOOT_TIME, Approach, PlanningMap
from tunisgui.systems.tunis.model.words import rides
from tunisgui.systems.tunis.rules import odds


@dataclass(eq=False, slots=True)
class Piece:
    """A unit or a whole command that is free to move."""

    id: str
    box: str | None  # None until it is given an entry
    rides: bool
    strength: float
    ways: dict[str, Approach]


class Survey:
    def __init__(self, ground: PlanningMap, brief: Briefing) -> None:
        compiled = ground.compiled
        self.ground, self.brief = ground, brief
        self.side, self.foe = side, foe = brief.side, ENEMY[brief.side]
        self.mine, self.theirs = ground.worth[side], ground.worth[foe]
        self.strengths = {unit.id: odds.strength(compiled, unit) for unit in brief.units}
        self.own: dict[str, float] = {}
        for unit in brief.units:
            if unit.box:
                self.own[unit.box] = self.own.get(unit.box, 0) + self.strengths[unit.id]
        self.enemy: dict[str, float] = {}
        for seen in brief.enemy:
            self.enemy[seen.box] = self.enemy.get(seen.box, 0) + seen.strength
        self.usual = odds.usual_strength(compiled, "battalion")
        for box in brief.contested:
            self.enemy.setdefault(box, self.usual)

    def gains(self) -> dict[str, float]:
        """What passing through each box would add to the side's lead."""
        control, foe = self.brief.control, self.foe
        # In hidden play the control on record is old, so its own boxes are worth a second look.
        stale = 0.3 * self.ground.compiled.hidden
        return {
            box: (
                stale * self.theirs[box] * (box not in self.own)
                if control.get(box) == self.side
                else worth + self.theirs[box] * (control.get(box) == foe)
            )
            for box, worth in self.mine.items()
        }

    def threat(self, standing: Container[str]) -> dict[str, float]:
        """The earliest pulse at which the enemy could be in each box, with those ones manned."""
        brief, ground = self.brief, self.ground
        free = [seen for seen in brief.enemy if seen.box not in brief.contested]
        riders = [seen.box for seen in free if rides(seen.mobility)]
        if brief.enemy_drawn or ground.compiled.hidden:
            riders += [box for box in ground.compiled.entries_of[self.foe] if box not in standing]
        if ground.compiled.hidden and brief.day > 1:
            own, their = ground.depth[self.side], ground.depth[self.foe]
            riders += [b for b in own if their.get(b, own[b]) < own[b] and b not in standing]
        threat = {to: FOOT_TIME for seen in free for to in ground.links[seen.box]}
        for box, way in ground.ride(riders, standing, self.theirs).items():
            threat[box] = min(way.time, threat.get(box, way.time))
        return threat | dict.fromkeys(self.enemy, 0)

    def battle(self, box: str, own: float, enemy: float, defends: bool | None) -> float:
        """The lead that a battle here should leave, counting the men lost as well as the box."""
        edge = self.ground.defence[box]
        own, enemy = own * edge if defends else own, enemy * edge if defends is False else enemy
        win, _, lose = odds.chances(self.ground.compiled, own, enemy)
        stake = 0 if self.brief.last_day else self.ground.middling
        return win * (self.mine[box] + stake) - lose * (self.theirs[box] + stake)
