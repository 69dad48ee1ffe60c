"""Measures the computer players and the lab. Run: python -m tests.benchmarks.lab [PART ...]

The parts are memory, planner, strong, random and balance. All of them take about
twenty minutes on two cores.
"""

import sys
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial

from tunisgui.campaign import load_scenario
from tunisgui.lab.batch import Experiment, run_batch
from tunisgui.systems.base.computer import Autoplay, Hall

UNUSED_SEED = 1_000_001  # the forces were tuned on seeds below this


def verdict(met):
    return "met" if met else "MISSED"


def memory():
    """The collecting process's Python objects, and the largest worker's resident size."""
    import resource

    experiment = Experiment(load_scenario("race-for-tunis").scenario)
    run_batch(experiment, 2, 2)
    for runs in (100, 1000):
        tracemalloc.start()
        run_batch(experiment, runs, 2)
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        worker = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1e3
        print(f"{runs:,} runs: {peak:.2f} MB to collect them, {worker:.0f} MB a worker")


@cache
def tunis():
    system = load_scenario("race-for-tunis")
    return system, system.computer()


def pair(first, second, seed):
    """The first player's mean share of the points, once as each side, and the seconds a day."""
    system, computer = tunis()
    one, two = computer.player(first), computer.player(second)
    share, days, began = 0, 0, time.process_time()
    for side, other in (("allies", "axis"), ("axis", "allies")):
        game = Autoplay(
            system.apply, computer, system.start(), seed, {side: one, other: two}, Hall()
        )
        for command in computer.opening(Hall()):
            game.give(command)
        last = game.finish().tallies[-1]
        share += getattr(last, side) / max(1, last.allies + last.axis) / 2
        days += last.day
    return share, (time.process_time() - began) / days


def duel(first, second, target):
    with ProcessPoolExecutor() as pool:
        seeds = range(UNUSED_SEED, UNUSED_SEED + 100)
        shares, seconds = zip(*pool.map(partial(pair, first, second), seeds), strict=True)
    won = sum(share > 0.5 for share in shares)
    print(
        f"{first} against {second}: the larger share in {won} of 100 pairs, target {target}: "
        f"{verdict(won >= target)}. Mean share {sum(shares):.0f}%; {sum(seconds) / 100:.2f} s a day"
    )


def random():
    scenario = load_scenario("race-for-tunis").scenario
    summary = run_batch(Experiment(scenario, 1, {"allies": "random", "axis": "random"}), 10_000)
    print(f"{summary.runs:,} random campaigns reached a verdict: {summary.verdicts}")


def balance():
    for scoring in ("all", "supplied"):
        scenario = load_scenario("race-for-tunis", {"scoring": scoring}).scenario
        for binding in (True, False):
            summary = run_batch(Experiment(scenario, UNUSED_SEED, hall=Hall(binding=binding)), 1000)
            figures = [*summary.verdicts.values(), summary.wins("allies"), summary.wins("axis")]
            cells = " | ".join(f"{n / 10:.1f}" for n in (*figures, *summary.events.values()))
            print(f"| {scoring} | {'With' if binding else 'Without'} | {cells} |")


PARTS = {
    "memory": memory,
    "planner": partial(duel, "planner", "random", 95),
    "strong": partial(duel, "strong", "planner", 65),
    "random": random,
    "balance": balance,
}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
