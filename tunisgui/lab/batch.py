"""Plays an experiment's campaigns on every core, with one answer however many there are."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Mapping
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from multiprocessing.synchronize import Event
from typing import Any, NamedTuple

from tunisgui.engine.errors import FileError
from tunisgui.engine.text import listing, quoted
from tunisgui.host.host import Host
from tunisgui.lab.summary import Summary
from tunisgui.scenario.model import Scenario
from tunisgui.systems import find_system
from tunisgui.systems.base.computer import Autoplay, Hall, Outcome

MAX_JOBS = 61  # the most that Windows can wait on
_QUEUED = 8  # runs for each process

Stopped = Callable[[], bool]


class Experiment(NamedTuple):
    """Run 1 has the dice seed `seed`, run 2 the next, and so on."""

    scenario: Scenario
    seed: int = 1
    levels: Mapping[str, str] | None = None  # by side; the usual level if left out
    hall: Hall = Hall()
    position: Any = None  # a state to play on from, in place of the start


class Runner:
    def __init__(self, experiment: Experiment) -> None:
        self.experiment = experiment
        self.system = system = find_system(experiment.scenario.system)(experiment.scenario)
        if (computer := system.computer()) is None:
            raise FileError(f"{system.scenario.title} has no computer players.")
        self.computer = computer
        chosen = experiment.levels or {}
        self.levels = {side.id: chosen.get(side.id, computer.usual_level) for side in system.sides}
        for level in self.levels.values():
            if level not in computer.levels:
                known = listing(computer.levels, "or")
                raise FileError(f"{quoted(level)} is not a computer player. Choose {known}.")
        self._players = {side: computer.player(level) for side, level in self.levels.items()}
        self._start = experiment.position or system.start()

    def summary(self) -> Summary:
        return Summary(
            self.system, self.computer, self.levels, self.experiment.hall, self.experiment.seed
        )

    def play(self, index: int, stopped: Stopped = bool) -> Autoplay[Any] | None:
        hall, seed = self.experiment.hall, self.experiment.seed + index
        game = Autoplay(self.system.apply, self.computer, self._start, seed, self._players, hall)
        for command in self.computer.opening(hall):
            game.give(command)
        while beat := game.beat():
            if stopped():
                return None
            game.play(beat)
        return game

    def outcome(self, index: int, stopped: Stopped) -> Outcome | None:
        game = self.play(index, stopped)
        return self.computer.outcome(game.state, self.experiment.hall) if game else None

    def replay(self, index: int, stopped: Stopped = bool) -> Host | None:
        """One run again, this time with every report."""
        if (game := self.play(index, stopped)) is None:
            return None
        return Host.replaying(self.system, self.experiment.seed + index, self._start, game.given)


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
    with closing(_outcomes(runner, runs, min(jobs or cores(), runs), stopped)) as outcomes:
        for outcome in outcomes:
            if outcome is None:
                break
            summary.add(outcome)
            if each:
                each(outcome)
    return summary


def _outcomes(
    runner: Runner, runs: int, jobs: int, stopped: Stopped
) -> Generator[Outcome | None, None, None]:
    if jobs == 1:
        yield from (runner.outcome(index, stopped) for index in range(runs))
        return
    # Not fork, which is unsafe beside Qt's threads and missing on Windows.
    context = multiprocessing.get_context("spawn")
    stop = context.Event()
    pool = ProcessPoolExecutor(jobs, context, _start_worker, (runner.experiment, stop))
    queue: deque[Future[Outcome | None]] = deque()
    try:
        for index in range(runs):
            ahead = range(index + len(queue), min(runs, index + jobs * _QUEUED))
            queue.extend(pool.submit(_work, number) for number in ahead)
            while not wait([queue[0]], 0.1).done and not stopped():
                pass
            yield None if stopped() else queue.popleft().result()
    except BrokenProcessPool:
        raise FileError("One of the lab's processes was stopped from outside. Try again.") from None
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


_worker: tuple[Runner, Event]


def _start_worker(experiment: Experiment, stop: Event) -> None:
    global _worker
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    _worker = Runner(experiment), stop
    gc.freeze()
    gc.set_threshold(50_000)  # a game makes many objects and few cycles


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _work(index: int) -> Outcome | None:
    runner, stop = _worker
    return runner.outcome(index, stop.is_set)
