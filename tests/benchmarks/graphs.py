"""Our own two searches beside networkx. Run: python -m tests.benchmarks.graphs"""

import subprocess
import sys
import time
from functools import cache
from math import inf
from unittest import mock

import networkx

from tunisgui.campaign import load_scenario
from tunisgui.lab.batch import Experiment, Runner

CAMPAIGNS = 200
TIMED_IMPORT = (
    "import time; t = time.process_time(); import networkx; print(time.process_time() - t)"
)
TUNIS = load_scenario("race-for-tunis")
ROADS = networkx.DiGraph({box: list(near) for box, near in TUNIS.compiled.board.links.items()})


def through_networkx(cost, starts, limit, stops):
    """The graph is built only once, which favours networkx."""
    if not (starts := dict.fromkeys(starts)):
        return {}, {}

    def weight(a, b, _):
        return None if a in stops and a not in starts else cost(a, b)

    costs, paths = networkx.multi_source_dijkstra(ROADS, starts, cutoff=limit, weight=weight)
    return costs, {place: path[-2] for place, path in paths.items() if path[1:]}


def search(links, starts, limit=inf, stops=()):
    near = cache(lambda place: dict(links(place)))
    return through_networkx(lambda a, b: near(a).get(b), starts, limit, stops)


def spread(links, starts, limit=inf, stops=()):
    return through_networkx(lambda a, b: 1 if b in links[a] else None, starts, limit, stops)


def main():
    child = subprocess.run([sys.executable, "-c", TIMED_IMPORT], capture_output=True, check=True)
    print(f"Importing networkx: {float(child.stdout) * 1000:.0f} ms")
    runner = Runner(Experiment(TUNIS.scenario))

    def timed(index):
        began = time.process_time()
        runner.run(index)
        return time.process_time() - began

    ours = theirs = 0
    for index in range(CAMPAIGNS):
        ours += timed(index)
        with (
            mock.patch("tunisgui.geometry.graph.spread", spread),
            mock.patch.multiple(
                "tunisgui.systems.tunis.ai.planning_map", search=search, spread=spread
            ),
        ):
            theirs += timed(index)
    print(f"{CAMPAIGNS} campaigns: {ours:.1f} s, and {theirs:.1f} s with networkx's searches")


if __name__ == "__main__":
    main()
