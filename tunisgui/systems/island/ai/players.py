"""Island War without people: the staff's work, the two levels, and a game's figures."""

from collections import Counter
from functools import partial
from random import Random

from tunisgui.engine.value import Command
from tunisgui.presentation.controls import Action
from tunisgui.scenario.sides import ALLIES, AXIS, SIDES, SideId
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
from tunisgui.systems.island import language as c
from tunisgui.systems.island.ai.planner import Planner
from tunisgui.systems.island.ai.random_play import random_command
from tunisgui.systems.island.model.compiled import CompiledScenario
from tunisgui.systems.island.model.scenario import IslandScenario
from tunisgui.systems.island.model.state import Attack, IslandView, State
from tunisgui.systems.island.presentation import prompts
from tunisgui.systems.island.rules import position
from tunisgui.systems.island.views import known_to

LAB_TURNS = 40  # for a scenario with no limit of its own


class IslandPlayers(ComputerPlayers[State, IslandView, tuple[State, SideId]]):
    levels = {"random": "Random", "planner": "Planner"}
    usual_level = "planner"
    score_word = "Income"
    caveat = (
        "This measures the computer players and the stand-in, not Combat Mission. "
        f"With no turn limit, a war is drawn after {LAB_TURNS} turns."
    )

    def __init__(self, system: System[IslandScenario, CompiledScenario, State, IslandView]) -> None:
        compiled: CompiledScenario = system.compiled
        self._system, self._compiled = system, compiled
        west, east = system.sides
        self.verdicts = [
            Verdict(ALLIES, f"{west.name} wins", ALLIES),
            Verdict("draw", "draw", None),
            Verdict(AXIS, f"{east.name} wins", AXIS),
        ]
        ways = {
            s: compiled.grid.reach([compiled.capitals[s]], lambda a, b: compiled.steps.get((b, a)))
            for s in SIDES
        }
        self._to_capital = {s: {cell: way.cost for cell, way in ways[s].items()} for s in SIDES}

    def beat(self, state: State, hall: Hall | None) -> NextDecision | None:
        if state.step == "finished":
            return None
        if state.step != "battle":
            return NextDecision((state.side,))
        for attack in state.attacks.values():
            if attack.pending:
                winner, loser, _ = position.parties(state, attack)
                return NextDecision(((loser if attack.pending == "retreat" else winner).side,))
        for attack in state.attacks.values():
            if position.interceptor(state, attack):
                return NextDecision((), c.Duel(attack.hex))
            if attack.level is None:
                return self._fight(state, attack)
        # A pause, or the next turn would sweep the last result away unseen.
        compiled, attacks = self._compiled, state.attacks.values()
        text = " ".join(f"{compiled.name(a.hex)}: {prompts.result(compiled, a)}" for a in attacks)
        return NextDecision((), c.Next(), "Go on", "The battles are over", text)

    def _fight(self, state: State, attack: Attack) -> NextDecision:
        compiled, cell = self._compiled, attack.hex
        text = f"By our stand-in, not Combat Mission, {prompts.odds(compiled, state, attack)}."
        others = [prompts.result_menu(compiled, state, cell)]
        others += [Action("Fight them all", c.SettleAll())] * (len(position.ready(state)) > 1)
        title = f"Battle at {compiled.name(cell)}"
        return NextDecision((), c.Settle(cell), "Fight it", title, text, others=tuple(others))

    def brief(self, state: State, side: str) -> tuple[State, SideId]:
        return known_to(state, side), ALLIES if side == ALLIES else AXIS

    def player(self, level: str) -> Player[tuple[State, SideId]]:
        return partial(self._decide, level)

    def _decide(self, level: str, brief: tuple[State, SideId], seed: int) -> Decision:
        state, side = brief
        if level == "random":
            rng = Random(
                f"{seed} {state.turn} {state.step} {state.points} {state.attacks} "
                f"{[u.hex for u in state.units.values()]}"
            )
            command = random_command(self._compiled, self._system.view(state, side), rng)
            return Decision([Advice(command, "Chosen at random.")] if command else [])
        planner = Planner(
            self._compiled,
            self._to_capital,
            state,
            side,
            Random(f"{seed} {state.turn} {state.step}"),
        )
        steps = {
            "place": planner.place,
            "move": planner.move,
            "attack": planner.attack,
            "build": planner.build,
        }
        return Decision(steps.get(state.step, planner.choices)())

    def opening(self, hall: Hall) -> list[Command]:
        return [] if self._system.scenario.settings.turn_limit else [c.Limit(LAB_TURNS)]

    def outcome(self, state: State, hall: Hall) -> Outcome:
        last = (
            position.income(self._compiled, state, ALLIES),
            position.income(self._compiled, state, AXIS),
        )
        turns = Counter(battle.turn for battle in state.battles)
        return Outcome(
            verdict=state.winner or "draw",
            scores=[*state.incomes, last][: state.turn],
            series={"Battles": [turns[turn] for turn in range(1, state.turn + 1)]},
            events={"Over within 20 turns": state.winner is not None and state.turn <= 20},
            fighting=Counter(battle.hex for battle in state.battles),
            control=state.control,
        )
