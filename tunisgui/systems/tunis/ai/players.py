"""The Race for Tunis without people: the staff's work, the three levels, and a game's figures."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, partial
from random import Random
from zlib import crc32

from tunisgui.engine.value import Command
from tunisgui.hall.roster import MOST_A_SIDE
from tunisgui.presentation.controls import Question, Setting
from tunisgui.scenario.sides import ALLIES, AXIS, SIDES
from tunisgui.systems.base.computer import (
    ComputerPlayers,
    Decision,
    Fact,
    Hall,
    NextDecision,
    Outcome,
    Player,
    SetUp,
    Verdict,
)
from tunisgui.systems.base.system import System
from tunisgui.systems.tunis.ai import chance, design, parts, replies
from tunisgui.systems.tunis.ai.briefing import Briefing, brief
from tunisgui.systems.tunis.ai.planner import Planner
from tunisgui.systems.tunis.ai.planning_map import PlanningMap
from tunisgui.systems.tunis.ai.strong import Trials
from tunisgui.systems.tunis.ai.style import Style, style_for
from tunisgui.systems.tunis.ai.survey import Survey
from tunisgui.systems.tunis.language import commands as c
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.scenario import TunisScenario
from tunisgui.systems.tunis.model.state import Fight, State
from tunisgui.systems.tunis.model.view import TunisView
from tunisgui.systems.tunis.presentation import questions
from tunisgui.systems.tunis.rules import losses, victory, weather
from tunisgui.systems.tunis.rules.hall import stakes

_WINNERS = (ALLIES, ALLIES, None, AXIS, AXIS)
_ORDERS = NextDecision(SIDES, c.Move(), "Run the movement", typed=(c.Pulse,))
_FIGHT = NextDecision(
    (),
    c.Settle(),
    "Fight the battles",
    "Fight the battles",
    "The app rolls for each, at the odds in the panel. Or type in a table's result (F2).",
)


class TunisPlayers(ComputerPlayers[State, TunisView, Briefing]):
    levels = {"random": "Random", "planner": "Planner (quick)", "strong": "Strong (slower)"}
    usual_level = "planner"
    turn_word = "day"
    score_word = "Victory points"
    caveat = "This measures the computer players and the stand-in, not people playing CD3."
    has_hall = True

    def __init__(self, system: System[TunisScenario, CompiledScenario, State, TunisView]) -> None:
        compiled: CompiledScenario = system.compiled
        self.system = system
        self._compiled = compiled
        self.ground = cache(partial(PlanningMap, compiled))
        self.verdicts = [
            Verdict(verdict, victory.verdict_name(compiled, verdict), winner, "major" in verdict)
            for verdict, winner in zip(victory.VERDICTS, _WINNERS, strict=True)
        ]

    def beat(self, state: State, hall: Hall | None) -> NextDecision | None:
        if state.step == "draw":
            if state.published and state.published.day < state.day:
                return NextDecision((), c.Publish())
            return NextDecision((), c.Weather() if state.random_draw_made else c.Draw())
        if state.step == "orders":
            return _ORDERS._replace(sides=tuple(side for side in SIDES if side not in state.locked))
        if state.step == "movement":
            for contest in state.contests:
                if contest.winner is None:
                    return NextDecision((), c.RollOff(contest.units[0][0]))
            choosing = {contest.winner for contest in state.contests if not contest.choice}
            sides = tuple(side for side in SIDES if side in choosing)
            return NextDecision(sides[:1]) if sides else NextDecision((), c.Move())
        if state.step == "battles":
            return self._battles(state, hall)
        if state.step == "reorganise":
            hurt = [unit for unit in state.units.values() if unit.casualties]
            slips = [unit for unit in hurt for slip in unit.casualties if slip.regrouped is None]
            if any(losses.unregrouped(self._compiled, state, unit) for unit in slips):
                return NextDecision((), c.Regroup())
            if weather.is_last_day(self._compiled, state):
                return NextDecision((), c.EndDay())
            return NextDecision(SIDES, c.EndDay(), "End the day")
        return None

    def question(self, view: TunisView, command: Command) -> Question | None:
        return questions.question(self._compiled, view, command) if view.audience in SIDES else None

    def _battles(self, state: State, hall: Hall | None) -> NextDecision:
        missing = [box for box, battle in state.battles.items() if battle.result is None]
        for box in missing:
            if hall and hall.binding and box not in state.seats:
                return NextDecision((), c.Continues(box))  # held over for want of a table
        if missing:
            return _FIGHT
        if not state.battles:
            return NextDecision((), c.EndBattles())
        if any(battle.result and not battle.result.winner for battle in state.battles.values()):
            return NextDecision(SIDES, c.EndBattles(), "End the battles", typed=(c.EndDay,))
        text = "The retreats apply together (T19)."
        return NextDecision(
            (), c.EndBattles(), "End the battles", "The results are in", text, (c.EndDay,)
        )

    def brief(self, state: State, side: str) -> Briefing:
        return brief(self._compiled, state, ALLIES if side == ALLIES else AXIS)

    def player(self, level: str) -> Player[Briefing]:
        return partial(self.decide, level, None)

    def _styled(self, style: Style) -> Player[Briefing]:
        return partial(self.decide, "planner", style)

    def decide(self, level: str, style: Style | None, brief: Briefing, seed: int) -> Decision:
        ground = self.ground(brief.poor_days)
        if level == "random":
            return chance.decide(ground, brief, _dice(brief, seed))
        if brief.step == "reorganise":
            return Decision(replies.reorganise(self._compiled, brief, eager=level == "strong"))
        if brief.step == "orders" and (rolls := replies.find_vehicles(self._compiled, brief)):
            return Decision(rolls, more=True)
        if brief.step == "orders" and (loosed := parts.set_loose(brief)):
            return Decision(loosed, more=True)
        survey = Survey(ground, brief)
        if brief.step != "orders":
            held_over = level == "strong" and brief.tables and not brief.last_day
            leave = replies.break_off if held_over else replies.withdraw
            return Decision(replies.choose(survey) + leave(survey))
        if level == "strong":
            trials = Trials(self, self._styled, self.system.apply, survey, _dice(brief, seed))
            return Decision(trials.best_plan())
        return Decision(Planner(survey, style or style_for(survey), _dice(brief, seed)).plan())

    def variables(self) -> list[Setting]:
        return design.variables(self._compiled)

    def facts(self, turns: Sequence[State]) -> dict[Fact, bool]:
        return design.facts(self._compiled, turns)

    def set_ups(self, hall: Hall, hours: float) -> list[SetUp]:
        return design.set_ups(self._compiled, hall, hours)

    def opening(self, hall: Hall) -> list[Command]:
        return [c.SetPlayers(hall.players), c.SetTables(hall.tables)] if hall.binding else []

    def outcome(self, state: State, hall: Hall) -> Outcome:
        days = [[f for f in state.fights if f.day == tally.day] for tally in state.tallies]
        winners = [_WINNERS[victory.VERDICTS.index(tally.verdict)] for tally in state.tallies]
        idle = [self._idle(state, fights, hall) for fights in days]
        return Outcome(
            verdict=state.tallies[-1].verdict,
            scores=[(tally.allies, tally.axis) for tally in state.tallies],
            series={
                "Battles": [len(fights) for fights in days],
                "More battles than tables, %": [100 * (len(f) > hall.tables) for f in days],
                "Idle players": idle,
            },
            events={
                "Some day needs more tables": any(len(fights) > hall.tables for fights in days),
                **design.cut_short(self._compiled, state),
                "The last day changes the winner": winners[-1] not in winners[-2:][:1],
            },
            fighting=Counter(fight.box for fight in state.fights),
            control=state.control,
            tables=max(map(len, days)),
            idle=sum(idle) / (len(days) * len(SIDES) * hall.players),
        )

    def _idle(self, state: State, fights: list[Fight], hall: Hall) -> int:
        """T20: of both sides, once spare players have filled each table up to three a side."""
        seated = sorted(fights, key=lambda f: (-stakes(self._compiled, f.box), f.box))[
            : hall.tables
        ]
        idle = 0
        for side in SIDES:
            units = (sum(state.units[name].side == side for name in f.units) for f in seated)
            idle += max(0, hall.players - sum(max(MOST_A_SIDE, number) for number in units))
        return idle


def _dice(brief: Briefing, seed: int) -> Random:
    return Random(seed << 32 | crc32(f"{brief.day} {brief.step} {brief.phase}".encode()))
