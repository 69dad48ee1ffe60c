"""What a campaign between Planners costs. Run: python -m tests.benchmarks.speed [PART ...]

`release` sets it beside version 0.1.0, which it takes from git. `size` sets it beside a game ten
times as large. Both are in CPU time, and take turns, so that any other load falls on each alike.
"""

import gc
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from subprocess import PIPE

from tests.positions import generated
from tunisgui.campaign import host_of
from tunisgui.lab.batch import Experiment, Runner
from tunisgui.systems.base.computer import Hall

RELEASE = "a2b3577"
RUNS_A_TURN = 5
ROOT = Path(__file__).parents[2]


# Run in each version's folder. It collects garbage as seldom as the lab's processes do.
WORKER = """
import gc, sys, time
from tunisgui.campaign import load_scenario
from tunisgui.{}.batch import Experiment, Runner
runner = Runner(Experiment(load_scenario("race-for-tunis").scenario))
gc.freeze()
gc.set_threshold(50_000)
for line in sys.stdin:
    began = time.process_time()
    for index in range(int(line), int(line) + {}):
        runner.{}(index, bool)
    print(time.process_time() - began, flush=True)
"""


def worker(folder, package, method):
    command = [sys.executable, "-c", WORKER.format(package, RUNS_A_TURN, method)]
    return subprocess.Popen(command, cwd=folder, stdin=PIPE, stdout=PIPE, text=True)


def turn(process, first):
    print(first, file=process.stdin, flush=True)
    return float(process.stdout.readline())


def release():
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, check=True, capture_output=True)
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        with worker(folder, "playtest", "outcome") as then, worker(ROOT, "lab", "run") as now:
            turns = [(turn(then, n), turn(now, n)) for n in range(0, 1000, RUNS_A_TURN)]
    old, new = map(sum, zip(*turns, strict=True))
    print(f"1,000 campaigns: {old:.1f} s in 0.1.0, {new:.1f} s now: {old / new:.2f} times as fast")


def size():
    for arriving, kind in ((True, "drawn day by day"), (False, "all on the map")):
        small, large = (
            Runner(Experiment(host_of(generated(*shape, arriving)).system.scenario, hall=hall))
            for shape, hall in SIZES
        )
        small.run(0), large.run(0)
        gc.freeze()  # as the lab's processes do
        gc.set_threshold(50_000)
        took = [0, 0]
        for number in range(10):
            for which, (runner, runs) in enumerate(((small, 10), (large, 1))):
                began = time.process_time()
                for index in range(runs):
                    runner.run(1 + number * runs + index)
                took[which] += (time.process_time() - began) / runs * 100
        print(f"Units {kind}: {took[0]:.0f} ms, then {took[1]:.0f}: {took[1] / took[0]:.1f} times")


SIZES = (((6, 7, 36), Hall(18, 6)), ((20, 21, 360), Hall(180, 60)))
PARTS = {"release": release, "size": size}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
