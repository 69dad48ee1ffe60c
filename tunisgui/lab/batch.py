"""Plays an experiment's campaigns on every core, with one answer however many there are."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, contextmanager
from itertools import islice
from multiprocessing.synchronize import Event
from types import ModuleType
from typing import NamedTuple

from tunisgui.engine.errors import FileError
from tunisgui.engine.rulebook import BaseState
from tunisgui.engine.text import fold, listing, quoted
from tunisgui.host.host import Host
from tunisgui.lab.factors import usual_facts
from tunisgui.lab.own_player import OwnPlayer, Seated
from tunisgui.lab.summary import Run, Summary
from tunisgui.scenario.model import Scenario
from tunisgui.systems import find_system
from tunisgui.systems.base.computer import AnyAutoplay, Autoplay, Fact, Hall, Outcome

MAX_JOBS = 61  # the most that Windows can wait on
MAX_RUNS = 1_000_000
_QUEUED = 8  # runs for each process
_SPAWNING = threading.Lock()

Stopped = Callable[[], bool]


class Experiment(NamedTuple):
    """Run 1 has the dice seed `seed`, run 2 the next, and so on."""

    scenario: Scenario
    seed: int = 1
    levels: Mapping[str, str | OwnPlayer] | None = None  # by side; the usual level if left out
    hall: Hall = Hall()
    position: BaseState | None = None  # a state to play on from, in place of the start
    explain: bool = False  # whether to gather what decides the game


class Runner:
    def __init__(self, experiment: Experiment) -> None:
        self.experiment = experiment
        self.system = system = find_system(experiment.scenario.system)(experiment.scenario)
        if (computer := system.computer()) is None:
            raise FileError(f"{system.scenario.title} has no computer players.")
        self.computer = computer
        self.levels = {side.id: computer.usual_level for side in system.sides}
        self.functions: dict[str, OwnPlayer] = {}
        for side, level in (experiment.levels or {}).items():
            self._seat(fold(str(side)), level)
        self._players = {
            side: computer.player(level)
            for side, level in self.levels.items()
            if side not in self.functions
        }
        self._start = experiment.position or system.start()

    def summary(self) -> Summary:
        return Summary(
            self.system, self.computer, self.levels, self.experiment.hall, self.experiment.seed
        )

    def play(self, index: int, stopped: Stopped = bool) -> AnyAutoplay | None:
        played = self._play(index, stopped)
        return played.game if played else None

    def run(self, index: int, stopped: Stopped = bool) -> Run | None:
        if (played := self._play(index, stopped)) is None:
            return None
        outcome = self.computer.outcome(played.game.state, self.experiment.hall)
        facts: Mapping[Fact, bool] = {}
        if self.experiment.explain:
            facts = self.computer.facts(played.turns) or usual_facts(
                self.system, self.computer, outcome
            )
        return Run(outcome, facts, played.refusals)

    def replay(self, index: int, stopped: Stopped = bool) -> Host | None:
        """One run again, this time with every report."""
        if (game := self.play(index, stopped)) is None:
            return None
        return Host.replaying(self.system, self.experiment.seed + index, self._start, game.given)

    def _seat(self, side: str, level: str | OwnPlayer) -> None:
        if side not in self.levels:
            raise FileError(f"{quoted(side)} is not a side. Choose {listing(self.levels, 'or')}.")
        if callable(level):
            self.functions[side], self.levels[side] = level, "function"
        elif (name := fold(str(level))) in self.computer.levels:
            self.levels[side] = name
        else:
            known = listing(self.computer.levels, "or")
            raise FileError(f"{quoted(level)} is not a computer player. Choose {known}.")

    def _play(self, index: int, stopped: Stopped) -> "_Played | None":
        system, hall, seed = self.system, self.experiment.hall, self.experiment.seed + index
        game = Autoplay(system.apply, self.computer, self._start, seed, self._players, hall)
        own = {s: Seated(f, s, system, self.computer, game) for s, f in self.functions.items()}
        for command in self.computer.opening(hall):
            game.give(command)
        turns, turn = [], system.turn(game.state)
        while beat := game.beat():
            if stopped():
                return None
            for side in beat.sides:
                if side in own:
                    own[side].decide(beat)
            game.play(beat)
            if self.experiment.explain and system.turn(game.state) != turn:
                turns.append(game.state)
                turn = system.turn(game.state)
        refusals = [why for seated in own.values() for why in seated.refusals]
        return _Played(game, [*turns, game.state], refusals)


class _Played(NamedTuple):
    game: AnyAutoplay
    turns: Sequence[BaseState]  # the state after each
    refusals: Sequence[str]


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MAX_JOBS)


def run_batch(
    experiment: Experiment,
    runs: int,
    jobs: int | None = None,
    each: Callable[[Outcome], object] | None = None,
    stopped: Stopped = bool,
) -> Summary:
    """`each` hears of the runs in order. If `stopped`, the summary is of those finished."""
    runner = Runner(experiment)
    summary = runner.summary()
    with closing(rounds([runner], runs, jobs, stopped)) as played:
        for [run] in played:
            summary.add(run)
            if each:
                each(run.outcome)
    return summary


def rounds(
    runners: Sequence[Runner], runs: int, jobs: int | None, stopped: Stopped = bool
) -> Generator[list[Run], None, None]:
    """One seed at a time, as every runner plays it: what is stopped early still compares."""
    tasks = ((which, index) for index in range(runs) for which in range(len(runners)))
    jobs = min(jobs or cores(), runs * len(runners))
    # A function may be a closure, whose variables no other process could share.
    if jobs == 1 or any(runner.functions for runner in runners):
        results = (runners[which].run(index, stopped) for which, index in tasks)
    else:
        results = _in_processes([runner.experiment for runner in runners], tasks, jobs, stopped)
    with closing(results):
        played: list[Run] = []
        for run in results:
            if run is None:
                return
            played.append(run)
            if len(played) == len(runners):
                yield played
                played = []


def _in_processes(
    experiments: Sequence[Experiment], tasks: Iterator[tuple[int, int]], jobs: int, stopped: Stopped
) -> Generator[Run | None, None, None]:
    # Not fork, which is unsafe beside Qt's threads and missing on Windows.
    context = multiprocessing.get_context("spawn")
    stop = context.Event()
    pool = ProcessPoolExecutor(jobs, context, _start_worker, (experiments, stop))
    try:
        with _without_main():
            queue = deque(pool.submit(_work, *task) for task in islice(tasks, jobs * _QUEUED))
        while queue:
            while not wait([queue[0]], 0.1).done and not stopped():
                pass
            yield None if stopped() else queue.popleft().result()
            with _without_main():
                queue.extend(pool.submit(_work, *task) for task in islice(tasks, 1))
    except BrokenProcessPool:
        raise FileError("One of the lab's processes was stopped from outside. Try again.") from None
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


@contextmanager
def _without_main() -> Iterator[None]:
    """A new process would run the caller's script again, and the workers need nothing of it."""
    with _SPAWNING:
        main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        try:
            yield
        finally:
            sys.modules["__main__"] = main


_worker: tuple[list[Runner], Event]


def _start_worker(experiments: Sequence[Experiment], stop: Event) -> None:
    global _worker
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    _worker = [Runner(experiment) for experiment in experiments], stop
    gc.freeze()
    gc.set_threshold(50_000)  # a game makes many objects and few cycles


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _work(which: int, index: int) -> Run | None:
    runners, stop = _worker
    return runners[which].run(index, stop.is_set)
