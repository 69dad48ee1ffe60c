"""The Wargame without people: the staff's work, a random player, and a game's figures."""

from collections import Counter
from random import Random

from tunisgui.scenario.sides import ALLIES, AXIS, ENEMY, SIDES
from tunisgui.systems.base.computer import (
    Advice,
    ComputerPlayers,
    Decision,
    Hall,
    NextDecision,
    Outcome,
    Player,
    Verdict,
)
from tunisgui.systems.base.system import System
from tunisgui.systems.warbirds import language as c
from tunisgui.systems.warbirds import views as secrets
from tunisgui.systems.warbirds.ai import random_play
from tunisgui.systems.warbirds.model.compiled import CompiledScenario
from tunisgui.systems.warbirds.model.scenario import WargameScenario
from tunisgui.systems.warbirds.model.state import State, WargameView
from tunisgui.systems.warbirds.presentation import bulletin
from tunisgui.systems.warbirds.rules import score, squads

_FLY = "Choose your squads' bases and aircraft. The stand-in's air results are dice, not WarBirds."


class WargamePlayers(ComputerPlayers[State, WargameView, WargameView]):
    levels = {"random": "Random"}
    usual_level = "random"
    turn_word = "frame"
    score_word = "Points"
    caveat = "This measures random play and the stand-in's air results, not people or WarBirds."

    def __init__(
        self, system: System[WargameScenario, CompiledScenario, State, WargameView]
    ) -> None:
        self._compiled: CompiledScenario = system.compiled
        names = self._compiled.names
        self.verdicts = [
            Verdict("allies-major", f"{names[ALLIES]}, major", ALLIES, major=True),
            Verdict("allies-minor", f"{names[ALLIES]}, minor", ALLIES),
            Verdict("draw", "draw", None),
            Verdict("axis-minor", f"{names[AXIS]}, minor", AXIS),
            Verdict("axis-major", f"{names[AXIS]}, major", AXIS, major=True),
        ]

    def beat(self, state: State, hall: Hall | None) -> NextDecision | None:
        if state.step == "finished":
            return None
        if state.step == "air":
            for side in SIDES:
                if squads.to_rebase(self._compiled, state, side):
                    return NextDecision((side,))
            if state.reported:
                text = "Look at the Air panel, and at what is closed on the supply routes."
                return NextDecision((), c.Next(), "Go on", f"Frame {state.frame} is flown", text)
            return NextDecision((), c.Settle(), "Fly it", f"Frame {state.frame}: the flying", _FLY)
        if state.step == "declare":
            return NextDecision((state.declarer,))
        if state.step != "combat":
            return NextDecision((state.side,))
        if after := state.aftermath:
            return NextDecision((ENEMY[after.winner] if after.retreating else after.winner,))
        if state.attacks:
            return NextDecision((), c.Roll(state.attacks[0].defender), "Roll")
        # A pause, or the next turn would sweep the last result away unseen.
        last = (". ".join(bulletin.fought(self._compiled, combat)) for combat in state.combats[-1:])
        return NextDecision((), c.Next(), "Go on", "The combats are over", "".join(last))

    def brief(self, state: State, side: str) -> WargameView:
        return secrets.view(state, side)

    def player(self, level: str) -> Player[WargameView]:
        return self._decide

    def _decide(self, view: WargameView, seed: int) -> Decision:
        state, side = view.position, ALLIES if view.audience == ALLIES else AXIS
        rng = Random(f"{seed} {state.frame} {state.step} {len(state.combats)} {state.aftermath}")
        commands = random_play.decisions(self._compiled, view, side, rng)
        return Decision([Advice(command, "Chosen at random.") for command in commands])

    def outcome(self, state: State, hall: Hall) -> Outcome:
        compiled, frames = self._compiled, range(1, state.frame + 1)
        winner, level, _ = score.standing(compiled, state)
        fought = Counter(combat.frame for combat in state.combats)
        return Outcome(
            verdict=f"{winner}-{level}" if winner else level,
            scores=[score.totals(compiled, state, frame) for frame in frames],
            series={"Combats": [fought[frame] for frame in frames]},
            events={"Rommel is declared": state.rommel is not None},
            fighting=Counter(combat.square for combat in state.combats),
            control={compiled.locations[n].at: side for n, side in state.owners.items() if side},
        )
