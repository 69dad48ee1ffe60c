"""Times the window at 1080p on a crowded day 5. Run: python -m tests.benchmarks.window

It uses the display if there is one, and paints offscreen otherwise.
"""

import compileall
import os
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from itertools import count, pairwise
from pathlib import Path
from random import Random
from unittest import mock

SIZE = (1920, 1080)
# Each child prints a line once its first frame is on screen.
BARE = """
from PySide6.QtWidgets import QApplication, QMainWindow
app = QApplication([])
window = watched = QMainWindow()
window.resize(1920, 1080)
window.show()
"""
OURS = """
import sys

def exec_():
    global app, watched
    app = sys.modules["PySide6.QtWidgets"].QApplication.instance()
    [window] = [w for w in app.topLevelWidgets() if hasattr(w, "desk")]
    assert window.width() >= 1900 and window.height() >= 1040, window.size()
    watched = window.desk.board.viewport()
    return 0

class WhenQtIsWanted:
    # Qt slows every import after its own, so it must load no sooner than it really does.
    def find_spec(self, name, *_):
        if name == "tunisgui.ui.app":
            from PySide6.QtWidgets import QApplication
            QApplication.exec = staticmethod(exec_)

sys.meta_path.insert(0, WhenQtIsWanted())
from tunisgui.__main__ import main
main()
"""
UNTIL_PAINTED = """
import os
from PySide6.QtCore import QEvent, QObject

class Watcher(QObject):
    painted = False
    def eventFilter(self, _, event):
        self.painted |= event.type() == QEvent.Type.Paint
        return False

watcher = Watcher()
watched.installEventFilter(watcher)
while not watcher.painted:
    app.processEvents()
print("painted", flush=True)
"""
UNTIL_FURNISHED = """
desk = watched.window().desk
while not desk.has_docks:
    app.processEvents()
app.processEvents()
app.processEvents()
print("furnished", flush=True)
"""


def start_up(code, *arguments):
    """Milliseconds to each line that the child prints."""
    began = time.perf_counter()
    command = [sys.executable, "-c", code + "os._exit(0)", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        heard = {line: (time.perf_counter() - began) * 1000 for line in child.stdout}
    assert list(heard) in (["painted\n"], ["painted\n", "furnished\n"])
    return list(heard.values())


def timed(action, arguments):
    times = []
    for argument in arguments:
        began = time.perf_counter()
        action(argument)
        times.append((time.perf_counter() - began) * 1000)
    return times


def show(name, times, target=None):
    median, worst = (
        statistics.median(times),
        statistics.quantiles(times, n=20, method="inclusive")[-1],
    )
    verdict = (
        "" if target is None else f"target {target:.0f}: {'met' if median <= target else 'MISSED'}"
    )
    print(f"{name:36} median {median:6.1f} ms   95th {worst:6.1f} ms   {verdict}")


def opened(path, size=SIZE):
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from tunisgui.geometry.graph import load_routing
    from tunisgui.ui.app import open_window

    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    app = QApplication.instance() or QApplication([])
    window = open_window(str(path))
    window.resize(*size)
    while not (window.desk.has_docks and window.desk.board.sharp):
        app.processEvents()
    QTest.qWait(500)
    load_routing()
    print(f"Window {window.width()} x {window.height()} on {app.platformName()}")
    return app, window


def shown(app, action):
    def run(argument):
        action(argument)
        app.processEvents()
        app.processEvents()  # layouts asked for by the first round paint in the second

    return run


def repaints(app, window, target):
    """A window's own `repaint` leaves out its opaque children, such as the map."""
    viewport, picture = window.desk.board.viewport(), window.grab()
    on_screen = timed(shown(app, lambda _: viewport.update()), range(60))
    show("Full repaint of the map, on screen", on_screen, target)
    show(
        "Every widget, painted off screen",
        timed(lambda _: window.render(picture), range(60)),
        target,
    )


def mover(window):
    battles = window.desk.session.view.battles
    piles = window.desk.board.map.piles
    return next(
        p
        for p in piles
        if p.counters[0].mobility == "motorised" and p.counters[0].place not in battles
    )


def drag_frames(app, window):
    """The worst case: every frame is over another box, so every frame has a new route."""
    from PySide6.QtCore import QPoint, Qt
    from PySide6.QtTest import QTest

    board, handle = window.desk.board, window.windowHandle()

    def at(point):
        return board.viewport().mapTo(window, board.mapFromScene(point))

    start, move = (
        at(mover(window).rect.center()),
        shown(app, lambda point: QTest.mouseMove(handle, point)),
    )
    QTest.mousePress(handle, Qt.MouseButton.LeftButton, pos=start)
    [lift] = timed(move, [start + QPoint(20, 0)])
    assert board.drag.grab
    print(f"{'Lifting a counter':36} once   {lift:6.1f} ms")
    frames = timed(move, [at(rect.center()) for rect in board.map.frame.rects.values()] * 3)
    board.drag.cancel()
    QTest.mouseRelease(handle, Qt.MouseButton.LeftButton, pos=start)
    return frames


def stalls(app, window, title):
    """Gaps in the event loop through a projected campaign, with zooms and pasted sheets."""
    from PySide6.QtCore import Qt, QTimer
    from PySide6.QtTest import QTest

    window.campaign_files.start("race-for-tunis", 1)
    stage = window.projection.new_stage()
    stage.resize(*SIZE)
    stage.move(SIZE[0], 0)
    stage.show()
    QTest.qWait(1000)  # opening a campaign is measured with the start
    session, board, rng = window.desk.session, window.desk.board, Random(1)
    beats, waits, doing = [], [], ""
    heart = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    heart.timeout.connect(lambda: beats.append((time.perf_counter(), doing)))
    heart.start()

    def run(name, action):
        nonlocal doing
        doing = name
        waits.append((*timed(lambda _: action(), [0]), name))
        for _ in range(3):
            app.processEvents()
        while session.busy or not board.sharp or board.motion.running or window.projection.lagging:
            app.processEvents()
        QTest.qWait(3)

    def finish(*arguments):
        """Drawing a command's result holds the keys up too."""
        waits.append((*timed(lambda _: type(session)._finish(session, *arguments), [0]), doing))

    session._finish = finish
    while command := session.system.random_command(session.view, rng):
        run(type(command).__name__, partial(session.give, command))
        if type(command).__name__ == "Weather":
            sheet = [f"order {unit.id} to Beja" for unit in session.view.units.values() if unit.box]
            run("a sheet of orders", partial(session.enter, *sheet))
        if rng.random() < 0.1:
            run("zoom", partial(board.zoom_by, rng.choice([1.25, 0.8])))
    stage.deleteLater()
    worst, name = max(((b[0] - a[0]) * 1000, b[1]) for a, b in pairwise(beats))
    met = "met" if worst <= 100 else "MISSED"
    print(f"{title:36} {worst:6.1f} ms, after {name}   target 100: {met}")
    longest, name = max(waits)
    met = "met" if longest <= 50 else "MISSED"
    print(
        f"{'  Longest that keys had to queue':36} {longest:6.1f} ms, for {name}   target 50: {met}"
    )


def stalls_on_a_slow_disk(app, window):
    from tunisgui.storage.store import Store

    write, writes = Store.save, count()

    def slowly(*arguments):
        time.sleep(0.5 * (next(writes) % 20 == 0))
        write(*arguments)

    with mock.patch.object(Store, "save", slowly):
        stalls(app, window, "The same, if the disk pauses 0.5 s")


def in_play(path):
    app, window = opened(path)
    board, session = window.desk.board, window.desk.session
    assert len(board.map.picture.counters) == 72
    repaints(app, window, 16)
    show("Drag frame with a new route", drag_frames(app, window), 8)

    def give(line):
        refusals = []
        session.enter(line).then(window, refusals.append)
        while not refusals:
            app.processEvents()
        assert refusals == [""]

    orders = [f"order {mover(window).ids[0]} to {box}" for box in board.map.frame.rects]
    show("An order, saved and shown", timed(shown(app, give), orders), 50)
    for pair in (["pulse", "undo"], ["move", "undo"]):
        show(f'"{pair[0]}", saved and shown', timed(shown(app, give), pair * 12)[::2], 50)
    if (status := Path("/proc/self/status")).exists():
        peak = int(status.read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6
        print(
            f"{'Peak memory':36} {peak:.0f} MB   target 200: {'met' if peak <= 200 else 'MISSED'}"
        )
    stalls(app, window, "Longest stall in a whole campaign")
    stalls_on_a_slow_disk(app, window)
    window.close()


def at_4k(path):
    app, window = opened(path, (3840, 2160))
    repaints(app, window, 33)
    window.resize(*SIZE)
    window.close()


def main():
    import tunisgui
    from tests.positions import crowded

    compileall.compile_dir(Path(tunisgui.__file__).parent, quiet=1)  # as an install does
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TUNISGUI_HOME"] = folder
        with crowded() as game:
            game.save_as(Path(folder, "crowded.campaign"))
        # In play first: closing the window remembers its size for the starts.
        in_play(game.path)
        at_4k(game.path)
        whole = OURS + UNTIL_PAINTED + UNTIL_FURNISHED
        starts = [start_up(BARE + UNTIL_PAINTED) + start_up(whole, game.path) for _ in range(41)]
        bare, ours, furnished = zip(*starts, strict=True)
        show("Start: a bare Qt window", bare)
        usual = statistics.median(bare)
        show("Start: to the painted map", ours, 3.5 * usual)
        print(f"{'  Times the bare window':36} {statistics.median(ours) / usual:.2f}")
        show("Start: to the whole desk", furnished)


if __name__ == "__main__":
    main()
