"""420 boxes, 720 units and 5,000 commands. Run: python -m tests.benchmarks.scale"""

import os
import statistics
import tempfile
from pathlib import Path

from tests.benchmarks.window import drag_frames, opened, show, timed
from tests.positions import lattice
from tunisgui import Campaign
from tunisgui.campaign import journal_of
from tunisgui.systems.tunis import commands as c


def campaign(folder, lanes, bands, units, commands):
    """Each day every unit marches three lanes. Returns the times of `move`, and the file's size."""
    game = lattice(lanes, bands, units)
    journal, moves = journal_of(game), []
    while len(journal.line()) < commands:
        game.do("weather")
        orders = []
        for each in journal.state.units.values():
            lane, band = map(int, each.box[1:].split("B"))
            orders.append(
                (
                    "staff",
                    c.OrderTo((each.id,), f"L{lane + (3 if lane + 3 < lanes else -3)}B{band}"),
                )
            )
        journal.carry_out(journal.prepare(orders))
        moves += timed(game.do, ["move"])
        game.do("end day")
    with game:
        game.save_as(Path(folder, f"{units}.campaign"))
    return game.path, statistics.median(moves), game.path.stat().st_size / len(journal.line())


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TUNISGUI_HOME"] = folder
        _, move, size = campaign(folder, 6, 7, 36, 500)
        path, big_move, big_size = campaign(folder, 20, 21, 360, 5000)
        print(
            f"A day's movement: {move:.0f} ms, then {big_move:.0f} ms: {big_move / move:.1f} times"
        )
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
        show("Drag frame with a new route", drag_frames(app, window), 16)
        window.close()


if __name__ == "__main__":
    main()
