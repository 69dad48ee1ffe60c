"""What a briefing means for the map: who is where, what each box is worth, what is threatened."""

from collections.abc import Collection

from tunisgui.scenario.sides import ENEMY
from tunisgui.systems.tunis.ai.briefing import Briefing
from tunisgui.systems.tunis.ai.planning_map import PlanningMap
from tunisgui.systems.tunis.rules import odds

_CUT_OFF = 0.3  # of the value of a box that would score only if a supply path were opened
_STALE = 0.3  # in hidden play, the chance that a box on record as its own has been lost


class Survey:
    def __init__(self, ground: PlanningMap, brief: Briefing) -> None:
        compiled = ground.compiled
        self.ground, self.brief = ground, brief
        self.side, self.foe = side, foe = brief.side, ENEMY[brief.side]
        self.mine, self.theirs = ground.value[side], ground.value[foe]
        # The scale of the campaign, and so of an enemy that it has not seen.
        sizes = sorted([ground.usual[unit.size] for unit in brief.units]) or [1]
        self.usual = sizes[len(sizes) // 2]
        self.strengths: dict[str, float] = {}
        self.own: dict[str, float] = {}
        for unit in brief.units:
            strength = self.strengths[unit.id] = odds.strength(compiled, unit)
            if unit.box:
                self.own[unit.box] = self.own.get(unit.box, 0) + strength
        self.enemy: dict[str, float] = {}
        self.riders: dict[str, float] = {}  # the part of the enemy that is free, and rides
        for _, box, _, riding, strength in brief.enemy:
            self.enemy[box] = self.enemy.get(box, 0) + strength
            if riding and box not in brief.defenders:
                self.riders[box] = self.riders.get(box, 0) + strength
        for box in brief.contested:
            self.enemy.setdefault(box, self.usual)
        if compiled.settings.scoring == "supplied":
            self._mind_supply()

    def _mind_supply(self) -> None:
        """T28: ground behind the other side's line scores nothing, so it is worth little."""
        compiled, control, links = self.ground.compiled, self.brief.control, self.ground.links
        ours = compiled.board.links_from(
            (box for box in compiled.entries_of[self.side] if box not in self.brief.closed_entries),
            self.enemy.keys() - self.own,
        )
        theirs = compiled.board.connected(
            compiled.entries_of[self.foe], self.own.keys() - self.enemy
        )
        self.mine = {b: self.mine[b] * (1 if b in ours else _CUT_OFF) for b in links}
        self.theirs = {
            box: value * (_CUT_OFF if box not in theirs and control.get(box) == self.foe else 1)
            for box, value in self.theirs.items()
        }

    def gains(self) -> dict[str, float]:
        """What passing through each box would add to the side's lead."""
        gains, hidden = dict(self.mine), self.ground.compiled.hidden
        for box, owner in self.brief.control.items():
            if owner != self.side:
                gains[box] += self.theirs[box]
            else:
                gains[box] = _STALE * self.theirs[box] if hidden and box not in self.own else 0
        return gains

    def threat(self, standing: Collection[str]) -> dict[str, float]:
        """The earliest pulse at which the enemy could be in each box, with those ones manned."""
        brief, ground, compiled = self.brief, self.ground, self.ground.compiled
        starts = list(self.riders)
        # Even on a day with no draw, since units may have been kept waiting off the map.
        starts += [box for box in compiled.entries_of[self.foe] if box not in standing]
        if compiled.hidden and brief.day > 1:
            own, their = compiled.depth[self.side], compiled.depth[self.foe]
            starts += [box for box in own if their[box] < own[box] and box not in standing]
        threat = dict(ground.reach(starts, True, standing)[0])
        for box in self.enemy:
            threat[box] = 0
            if box not in brief.defenders and box not in standing:
                for to in ground.links[box]:
                    if to not in threat or threat[to] > ground.foot_time:
                        threat[to] = ground.foot_time
        return threat

    def edge(self, box: str, defends: bool | None) -> float:
        """What the ground multiplies the side's strength by. None is a meeting engagement."""
        if defends is None:
            return 1
        return self.ground.defence[box] if defends else 1 / max(0.01, self.ground.defence[box])

    def defends(self, box: str) -> bool | None:
        """In a battle there with the enemy who is there now."""
        defender = self.brief.defenders.get(box, self.foe)
        return None if defender is None else defender == self.side

    def battle(self, box: str, own: float, enemy: float, stake: float) -> float:
        """The lead that a battle here should leave. `own` has the ground's edge in it."""
        win, _, lose = self.ground.chances(own, enemy)
        return win * (self.mine[box] + stake) - lose * (self.theirs[box] + stake)
