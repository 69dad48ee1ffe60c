"""What a campaign between Planners costs. Run: python -m tests.benchmarks.speed [PART ...]

`release` sets it beside version 0.1.0, which it takes from git. `size` sets it beside a game ten
times as large. Both are in CPU time, and take turns, so that any other load falls on each alike.
"""

import gc
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.positions import generated
from tunisgui.campaign import host_of
from tunisgui.lab.batch import Experiment, Runner
from tunisgui.systems.base.computer import Hall

RELEASE = "a2b3577"
ROOT = Path(__file__).parents[2]


def simulate(folder, runs, seed):
    """Seconds of CPU, with the program's start."""
    options = ["--runs", str(runs), "--seed", str(seed), "--jobs", "1"]
    command = [sys.executable, "-m", "tunisgui", "simulate", "race-for-tunis", *options]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def release():
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, check=True, capture_output=True)
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        simulate(folder, 1, 1)  # compiles it
        turns = [[simulate(f, 200, seed) for f in (folder, ROOT)] for seed in range(1, 1000, 200)]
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
        for turn in range(10):
            for which, (runner, runs) in enumerate(((small, 10), (large, 1))):
                began = time.process_time()
                for index in range(runs):
                    runner.run(1 + turn * runs + index)
                took[which] += (time.process_time() - began) / runs * 100
        print(f"Units {kind}: {took[0]:.0f} ms, then {took[1]:.0f}: {took[1] / took[0]:.1f} times")


SIZES = (((6, 7, 36), Hall(18, 6)), ((20, 21, 360), Hall(180, 60)))
PARTS = {"release": release, "size": size}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
