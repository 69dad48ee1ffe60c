"""The strong player: many plans, each played out by the real rules in guessed states."""

from collections.abc import Callable, Sequence
from math import sqrt
from random import Random

from tunisgui.scenario.sides import SIDES
from tunisgui.systems.base.computer import (
    Advice,
    Apply,
    Autoplay,
    ComputerPlayers,
    Decision,
    Hall,
    Player,
)
from tunisgui.systems.tunis.ai.briefing import Briefing
from tunisgui.systems.tunis.ai.guess import guess
from tunisgui.systems.tunis.ai.planner import Planner
from tunisgui.systems.tunis.ai.prospects import prospects
from tunisgui.systems.tunis.ai.style import Style, style_for
from tunisgui.systems.tunis.ai.survey import Survey
from tunisgui.systems.tunis.language.commands import Fly
from tunisgui.systems.tunis.model.state import State
from tunisgui.systems.tunis.model.view import TunisView

# Plans still in the running, and the further trials that each gets. Counted, not timed, so that
# a seed gives the same game on any machine.
ROUNDS = ((40, 3), (10, 6), (3, 12))
_FULL_EFFORT = 66  # in boxes and units; a larger game gets fewer trials, to take no longer
_SPREAD = 0.6  # of its plans' styles, and of the enemy's
_BREADTH, _WHIM = 8, 0.3  # it can afford a wider search for raids, and it needs unlike plans
# The share of trials in which the enemy throws everything forward: before it has been seen to
# play, if it has manned its prizes, and if it has left them all open.
_RASH_UNSEEN, _RASH_GUARDED, _RASH_OPEN = 0.4, 0.3, 0.8


class Trials:
    def __init__(
        self,
        computer: ComputerPlayers[State, TunisView, Briefing],
        styled: Callable[[Style], Player[Briefing]],
        apply: Apply[State],
        survey: Survey,
        rng: Random,
    ) -> None:
        self._computer, self._survey, self._rng = computer, survey, rng
        self._apply, self._styled = apply, styled
        self._style = style_for(survey)
        self._hall = Hall(tables=survey.brief.tables) if survey.brief.tables else None
        self._planners: dict[str, Player[Briefing]] = dict.fromkeys(
            SIDES, computer.player("planner")
        )

    def best_plan(self) -> Sequence[Advice]:
        survey, rng = self._survey, self._rng
        usual, rounds = self._style, self._rounds()
        others = (usual.varied(rng, _SPREAD) for _ in range(rounds[0][0] - 1))
        styles = [usual, *(style._replace(breadth=_BREADTH, whim=_WHIM) for style in others)]
        plans = [Planner(survey, style, rng).plan() for style in styles]
        totals = dict.fromkeys(range(len(plans)), 0.0)
        for kept, trials in rounds:
            totals = {n: totals[n] for n in sorted(totals, key=lambda n: -totals[n])[:kept]}
            for _ in range(trials):
                # Every plan meets the same enemy and the same dice, so that luck cancels out.
                world, seed = self._world()
                for number in totals:
                    totals[number] += self._play_out(plans[number], world, seed)
        return plans[max(totals, key=totals.__getitem__)]

    def _rounds(self) -> list[tuple[int, int]]:
        brief = self._survey.brief
        size = len(self._survey.mine) + len(brief.units) + len(brief.enemy)
        effort = min(1, _FULL_EFFORT / size)
        rounds = [(round(kept * sqrt(effort)), round(n * sqrt(effort))) for kept, n in ROUNDS]
        return [(kept, max(1, trials)) for kept, trials in rounds if kept > 1] or [(1, 0)]

    def _game(self, state: State, seed: int) -> Autoplay[State, TunisView, Briefing]:
        return Autoplay(self._apply, self._computer, state, seed, self._planners, self._hall)

    def _world(self) -> tuple[State, int]:
        """A guessed state in which the enemy has given its orders."""
        seed = self._rng.getrandbits(48)
        game = self._game(guess(self._survey, self._rng), seed)
        style = enemy_style(self._survey, self._style.varied(self._rng, _SPREAD), self._rng)
        game.consult(self._survey.foe, self._styled(style))
        return game.state, seed

    def _play_out(self, plan: Sequence[Advice], world: State, seed: int) -> float:
        game, side = self._game(world, seed), self._survey.side
        # The guess may have based squadrons elsewhere.
        marches = [advice for advice in plan if not isinstance(advice.command, Fly)]
        game.consult(side, lambda *_: Decision(marches))
        beat = game.beat()
        assert beat is not None and beat.command is not None
        game.give(beat.command)
        while not game.state.tallies and (beat := game.beat()):
            game.play(beat)
        return prospects(self._survey.ground, game.state, side)


def enemy_style(survey: Survey, careful: Style, rng: Random) -> Style:
    """For one trial. An enemy who has left its best boxes empty is likely to go on so."""
    if survey.brief.day == 1:
        return careful.rash() if rng.random() < _RASH_UNSEEN else careful
    prizes = survey.ground.prizes[survey.side]
    empty = sum(box not in survey.enemy for box in prizes) / max(1, len(prizes))
    if rng.random() >= _RASH_GUARDED + (_RASH_OPEN - _RASH_GUARDED) * empty:
        return careful
    return careful.careless() if rng.random() < empty else careful.rash()
