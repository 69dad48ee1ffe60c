"""What decides the game: the facts that go most with the verdict. It is association only."""

import math
from collections import Counter
from collections.abc import Mapping
from statistics import NormalDist
from typing import NamedTuple

from tunisgui.lab.intervals import Share, difference
from tunisgui.systems.base.computer import AnyComputer, Fact, Outcome
from tunisgui.systems.base.system import AnySystem

CAVEAT = (
    "This is association, not cause: a side that is winning anyway also holds more ground. "
    "To test a cause, change it and compare. Among so many facts some stand out by luck, so one "
    "is called clear only if it still does when their number is allowed for."
)
FEWEST = 5  # games with a fact, and games without it
TOO_FEW = f"Too few campaigns: a fact needs {FEWEST} with it and {FEWEST} without. Play more."
_SHOWN = 5  # of each kind
_TURNS_APART = 5  # in a long game


class Factor(NamedTuple):
    """How often the first side wins, with a fact and without it."""

    fact: Fact
    games_with: int
    games_without: int
    won_with: Share
    won_without: Share
    clear: bool

    @property
    def change(self) -> tuple[float, float, float]:
        return difference(self.won_with, self.won_without)

    @property
    def change_words(self) -> str:
        return "{:+.0f} ({:+.0f} to {:+.0f})".format(*(100 * part for part in self.change))

    @property
    def weight(self) -> str:
        return "clear" if self.clear else "may be chance"


class Factors:
    def __init__(self) -> None:
        self._games: Counter[tuple[Fact, bool]] = Counter()
        self._wins: Counter[tuple[Fact, bool]] = Counter()

    def add(self, facts: Mapping[Fact, bool], won: bool) -> None:
        self._games.update(facts.items())
        if won:
            self._wins.update(facts.items())

    def ranked(self) -> dict[str, list[Factor]]:
        """By kind, with the most telling first."""
        games, wins = self._games, self._wins
        facts = dict.fromkeys(fact for fact, _ in games)
        scores = {
            f: self._score(f) for f in facts if min(games[f, True], games[f, False]) >= FEWEST
        }
        bar = NormalDist().inv_cdf(1 - 0.025 / max(1, len(scores)))  # Bonferroni's
        kinds: dict[str, dict[str, Factor]] = {fact.kind: {} for fact in scores}
        for fact in sorted(scores, key=lambda fact: -scores[fact]):
            has, lacks = (fact, True), (fact, False)
            shares = Share.of(wins[has], games[has]), Share.of(wins[lacks], games[lacks])
            factor = Factor(fact, games[has], games[lacks], *shares, scores[fact] > bar)
            kinds[fact.kind].setdefault(fact.subject, factor)
        return {kind: list(factors.values())[:_SHOWN] for kind, factors in kinds.items()}

    def _score(self, fact: Fact) -> float:
        """The z of two proportions, corrected for continuity."""
        has, lacks = self._games[fact, True], self._games[fact, False]
        won_with, won_without = self._wins[fact, True], self._wins[fact, False]
        share, spread = (won_with + won_without) / (has + lacks), 1 / has + 1 / lacks
        if share in (0, 1):
            return 0
        gap = abs(won_with / has - won_without / lacks) - spread / 2
        return gap / math.sqrt(share * (1 - share) * spread)


def usual_facts(system: AnySystem, computer: AnyComputer, outcome: Outcome) -> dict[Fact, bool]:
    """For a game that names no facts of its own."""
    first, word = system.sides[0], computer.turn_word
    facts = {
        Fact("Places", p.name, f"Fighting at {p.title or p.name}"): p.name in outcome.fighting
        for p in system.presenter.base_map.places
    }
    for turn, (own, other) in enumerate(outcome.scores[:-1], 1):
        if turn < _TURNS_APART or turn % _TURNS_APART == 0:
            text = f"{first.name} ahead after {word} {turn}"
            facts[Fact(f"{word.capitalize()}s", str(turn), text)] = own > other
    return facts | {Fact("Events", name, name): seen for name, seen in outcome.events.items()}
