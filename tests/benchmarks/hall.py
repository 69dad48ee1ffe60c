"""Fifty phones on loopback. Run: python -m tests.benchmarks.hall [KILLS]

First they follow the real window while a High Command gives orders, with and without a phone that
floods it. Then `tunisgui serve` is killed under their load.
"""

import gzip
import http.client
import itertools
import multiprocessing
import os
import re
import statistics
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random

from tests.benchmarks.window import opened
from tests.web.hall import ALLIES, STAFF, Client, advance, convention
from tests.web.test_serve import served
from tunisgui import Campaign
from tunisgui.storage.bundled import bundled

SEATS, ORDERS = 50, 60
_CUT_OFF = (OSError, http.client.HTTPException)


def saved(folder):
    """Day 3's orders, with the computer's play behind it."""
    with convention() as game:
        advance(game, 3, "orders")
        game.do("override place A1 at Bone")
        game.save_as(folder / "hall.campaign")
    return folder / "hall.campaign"


def follow(client, shown, stop):
    """What a page's script does."""
    look, have = {}, {}
    with suppress(*_CUT_OFF, KeyError):  # the flooding phone's own page is refused too
        while not stop.is_set():
            page = client.ask("/page", {"look": look, "have": have}).body
            shown.append(time.monotonic())
            look, have = page["look"], have | {name: p[0] for name, p in page["parts"].items()}
            while client.ask(f"/wait?since={page['stamp']}").body["stamp"] == page["stamp"]:
                pass


def flood(client, stop):
    with suppress(*_CUT_OFF):
        while not stop.is_set():
            client.page(wide=True)
            client.give(*["hold A1"] * 200)


def in_background(work, *arguments):
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread


def phones(port, tokens, flooding, results):
    """In a process of its own. The first three tokens are one High Command's."""
    stop, shown = threading.Event(), [[] for _ in tokens]
    for token, times in zip(tokens, shown, strict=True):
        in_background(follow, Client(port, token), times, stop)
    while not all(shown):
        time.sleep(0.05)
    for _ in range(4 * flooding):
        in_background(flood, Client(port, tokens[3]), stop)
    results.put("ready")
    sent, giver = [], Client(port, tokens[0])
    for box in itertools.islice(itertools.cycle(("La Calle", "Duzerville")), ORDERS):
        sent.append(time.monotonic())
        assert giver.give(f"order A1 to {box}").status == 200
        time.sleep(0.5)
    results.put((sent, shown[1:3]))


def delays(sent, shown):
    return [(min(at for at in shown if at > when) - when) * 1000 for when in sent]


def report(name, times, target):
    worst = statistics.quantiles(times, n=20, method="inclusive")[-1]
    verdict = "met" if worst <= target else "MISSED"
    print(f"{name:34} median {statistics.median(times):5.0f} ms   95th {worst:5.0f} ms   {verdict}")


def first_page(client):
    """As sent, with every file that it loads."""

    def size(path, body=None):
        return len(client.ask(path, body, {"Accept-Encoding": "gzip"}).raw)

    index = gzip.decompress(client.ask("/", headers={"Accept-Encoding": "gzip"}).raw).decode()
    files = {
        *re.findall(r'/files/([^"]+)', index),
        *(f.name for f in bundled("resources", "web").iterdir()),
    }
    return size("/") + sum(size(f"/files/{name}") for name in files) + size("/page", {"look": {}})


def beside_the_window(path):
    from PySide6.QtCore import QEventLoop, QTimer

    _, window = opened(path)
    window.phones.start("127.0.0.1", 0)
    sharing = window.phones.sharing
    cards = [each.card for each in sharing.standings() if each.card]
    allies, public = sharing.cards.of(ALLIES), cards[-1]
    seats = [*[allies] * 3, *cards[1:], *[public] * SEATS][:SEATS]
    tokens = [sharing.door.join(c.secret, "", f"{n:016}", "")[1] for n, c in enumerate(seats)]
    print(f"First page: {first_page(Client(sharing.cards.port, allies.token)) / 1000:.0f} KB")
    spawn, drawn = multiprocessing.get_context("spawn"), []
    window.desk.session.changed.connect(
        lambda: QTimer.singleShot(0, lambda: drawn.append(time.monotonic()))
    )
    for flooding in (False, True):
        results, beats, said, loop = spawn.Queue(), [], [], QEventLoop()
        load = spawn.Process(target=phones, args=(sharing.cards.port, tokens, flooding, results))
        load.start()

        def beat(results=results, beats=beats, said=said, loop=loop):
            beats.append(time.monotonic())
            if not results.empty():
                said.append(results.get())
            if len(said) == 2:
                loop.quit()

        timer = QTimer(interval=5)
        timer.timeout.connect(beat)
        timer.start()
        loop.exec()
        timer.stop()
        load.kill()
        sent, others = said[1]
        print(f"{SEATS} phones{', and one of them flooding' * flooding}:")
        report("  an order reaches the laptop", delays(sent, drawn), 200)
        report(
            "  and its side's other phones", [d for each in others for d in delays(sent, each)], 200
        )
        stall = max(b - a for a, b in itertools.pairwise(beats)) * 1000
        verdict = "met" if stall <= 100 else "MISSED"
        print(f"  the window's longest stall       {stall:.0f} ms   {verdict}")
    window.close()


def write_notes(client, name, unanswered, answered):
    """A note that got no answer is sent again under the same id, as a page does."""
    with suppress(*_CUT_OFF):
        while True:
            note = unanswered.setdefault(name, f"{name}/{len(answered)}/{time.monotonic_ns()}")
            if client.give(f"note {note}", id=note).status == 200:
                answered.append(unanswered.pop(name))
            time.sleep(0.02)


def kill_it(path, kills):
    rng, unanswered, answered = Random(1), {}, []
    for _ in range(kills):
        with served(path) as (process, said):
            port, stop = int(said["url"].rpartition(":")[2]), threading.Event()
            staff, *others = (Client(port, seat["token"]) for seat in said["seats"])
            assert said["seats"][0]["role"] == STAFF.kind
            readers = itertools.islice(itertools.cycle(others), SEATS)
            threads = [in_background(follow, client, [], stop) for client in readers]
            threads += [
                in_background(write_notes, staff, n, unanswered, answered) for n in range(4)
            ]
            time.sleep(rng.uniform(0.3, 1.0))
            process.kill()
            for thread in threads:
                thread.join()
    with Campaign.open(path) as game:
        stored = Counter(note.partition(": ")[2] for note in game.view().notes)
    lost, twice = sum(note not in stored for note in answered), sum(n > 1 for n in stored.values())
    print(f"{kills} kills: {len(answered)} commands acknowledged, {lost} lost, {twice} done twice")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["TUNISGUI_HOME"] = home
        campaign = saved(Path(home))
        beside_the_window(campaign)
        kill_it(campaign, int(sys.argv[1]) if sys.argv[1:] else 100)
