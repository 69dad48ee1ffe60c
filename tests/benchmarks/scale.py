"""420 boxes, 720 units and 5,000 commands. Run: python -m tests.benchmarks.scale"""

import cProfile
import gc
import os
import pstats
import statistics
import tempfile
from itertools import product
from pathlib import Path

from tests.benchmarks.window import drag_frames, opened, show, timed
from tests.helpers import journal_of, seat_of
from tests.positions import lattice
from tunisgui import Campaign
from tunisgui.campaign import host_of
from tunisgui.systems.tunis.language import commands as c


def campaign(folder, lanes, bands, units, commands):
    """Each day every unit marches three lanes. Returns the file, and its size a command."""
    game = lattice(lanes, bands, units)
    while len(journal_of(game).line()) < commands:
        game.do("weather")
        orders = []
        for each in journal_of(game).state.units.values():
            lane, band = map(int, each.box[1:].split("B"))
            orders.append(
                (
                    "staff",
                    c.OrderTo((each.id,), f"L{lane + (3 if lane + 3 < lanes else -3)}B{band}"),
                )
            )
        seat_of(game).do([host_of(game).system.grammar.spell(order) for _, order in orders])
        game.do("move")
        game.do("end day")
    with game:
        game.save_as(Path(folder, f"{units}.campaign"))
    return game.path, game.path.stat().st_size / len(journal_of(game).line())


def before_movement(path):
    """The campaign in memory, just before its last `move`."""
    game = Campaign.open(path, copy=True)
    game.undo()
    game.undo()
    return game


def movement(paths):
    """The two sizes take turns, so that the machine's moods fall on both alike."""
    games = [before_movement(path) for path in paths]
    gc.freeze()  # as the running program does
    times, calls = [[], []], []
    for _, (game, took) in product(range(25), zip(games, times, strict=True)):
        took += timed(game.do, ["move"])
        game.undo()
    for game in games:
        with cProfile.Profile() as profile:
            game.do("move")
        calls.append(pstats.Stats(profile).total_calls)
    small, big = map(statistics.median, times)
    print(f"A day's movement: {small:.1f} ms, then {big:.1f} ms: {big / small:.1f} times", end="")
    print(f"   target 10: {'met' if big <= 10 * small else 'MISSED'}")
    print(f"  Its function calls: {calls[1] / calls[0]:.1f} times")


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TUNISGUI_HOME"] = folder
        small, size = campaign(folder, 6, 7, 36, 500)
        path, big_size = campaign(folder, 20, 21, 360, 5000)
        movement([small, path])
        print(f"The file: {size:.0f} bytes a command, then {big_size:.0f}")
        with lattice(20, 21, 360) as fresh:
            fresh.save_as(Path(folder, "new.campaign"))
        new, old = (
            timed(lambda p: Campaign.open(p).close(), [each] * 5) for each in (fresh.path, path)
        )
        show("Opening a new game", new)
        show("Reopening after 5,000 commands", old, statistics.median(new) + 1000)
        app, window = opened(path)
        window.desk.session.enter("weather")
        while window.desk.session.busy:
            app.processEvents()
        app.processEvents()
        show("Drag frame with a new route", drag_frames(app, window), 16)
        window.close()


if __name__ == "__main__":
    main()
