"""Remakes the tables of commands and the pictures. Run: python -m docs.remake

The pictures need Chromium, and: pip install -e ".[docs,test]"
"""

import io
import os
import tempfile
from pathlib import Path

from tunisgui import Campaign, systems
from tunisgui.campaign import MAIN_SCENARIO, bundled_scenarios, load_scenario
from tunisgui.host.host import Host
from tunisgui.lab.batch import Experiment, Runner
from tunisgui.presentation.running_order import MAP
from tunisgui.ui.menu_entries import main_window

DOCS = Path(__file__).parent
SYSTEMS = systems.system_names()
GALLERY = ("island-war", "tunisian-wargame", "crete", "kasserine-practice")


def commands_page(name: str) -> str:
    rows = [
        f"| `{form.usage}` | {'Staff' if form.staff_only else 'Either'} | {form.help} |"
        for form in systems.find_system(name).grammar.forms
    ]
    head = f'# Commands for `system = "{name}"`\n\n[How to write them](../commands.md).\n'
    return "\n".join([head, "| Command | Staff or side | Does |", "|---|---|---|", *rows, ""])


def picture_of(widget):
    from PIL import Image
    from PySide6.QtWidgets import QApplication

    from tunisgui.ui.paper.figures import png

    for _ in range(3):  # each round may ask for another layout
        QApplication.processEvents()
    return Image.open(io.BytesIO(png(widget.grab().toImage()))).convert("RGB")


def animation(window) -> None:
    """The second day's movement of a game between two planners, in the real window."""
    from PIL import Image
    from PySide6.QtTest import QTest

    journal = Runner(Experiment(load_scenario(MAIN_SCENARIO).scenario, seed=14)).replay(0).journal
    line = journal.line()
    first = next(n for n, s in enumerate(line) if (s.turn, s.command) == ("Day 2", "move"))
    window.show_campaign(Campaign(Host(journal.fork(line[first].parent))))
    QTest.qWait(300)
    frames, motion = [picture_of(window)], window.desk.board.motion
    commands = [s.command for s in line[first:] if s.turn == "Day 2"]
    window.desk.session.enter(*commands[: commands.index("settle all")])
    while window.desk.session.busy:
        QTest.qWait(1)
    while motion.clock.state() == motion.clock.State.Running:
        motion.clock.pause()
        for share in (0.25, 0.5, 0.75):
            motion.clock.setCurrentTime(round(motion.clock.duration() * share))
            frames.append(picture_of(window))
        motion.clock.resume()
        motion.clock.setCurrentTime(motion.clock.duration())
    QTest.qWait(100)
    frames.append(picture_of(window))
    both = Image.new("RGB", (1280, 2 * 720))
    both.paste(frames[0])
    both.paste(frames[-1], (0, 720))
    palette = both.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first_frame, *rest = (frame.quantize(palette=palette, dither=0) for frame in frames)
    times = [2000, *[130] * (len(rest) - 1), 3000]
    first_frame.save(
        DOCS / "images" / "movement.gif", save_all=True, append_images=rest, duration=times, loop=0
    )


def gallery(window) -> None:
    from PIL import Image
    from PySide6.QtTest import QTest

    sheet = Image.new("RGB", (2 * 1280 + 12, 2 * 720 + 12), "white")
    for number, name in enumerate(GALLERY):
        window.show_campaign(Campaign.new(bundled_scenarios()[name], 1))
        QTest.qWait(300)
        sheet.paste(picture_of(window), (number % 2 * 1292, number // 2 * 732))
    sheet.resize((1720, 971), Image.Resampling.LANCZOS).save(
        DOCS / "images" / "systems.jpg", quality=88
    )


def hall(window) -> None:
    """One game on the laptop, the projector and a High Command's phone. It needs Chromium."""
    from PIL import Image, ImageOps
    from playwright.sync_api import sync_playwright
    from PySide6.QtTest import QTest

    from tests.web.hall import ALLIES, Hall, advance, convention
    from tests.web.phone import CHROMIUM, Phone

    game = convention(14, commanders=18)
    advance(game, 2, "orders")
    shared = Hall(game)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        phone = Phone(browser, shared.link(ALLIES), device_scale_factor=2).settle()
        unit = max(game.view("allies").own_units(), key=lambda unit: len(unit.route))
        if phone.tap_box(unit.box).page.locator("#selection .chip").count():
            phone.tap(f"{unit.id} {unit.short}", "#selection")
        phone.tap_box(unit.route[-1])
        small = Image.open(io.BytesIO(phone.page.screenshot()))
    shared.server.stop()
    window.show_campaign(game)
    QTest.qWait(500)
    laptop = picture_of(window)
    advance(game, 2, "battles")
    window.projection.timekeeper.tick()
    QTest.qWait(300)
    window.projection.timekeeper.run(window.projection.timekeeper.sittings, True)
    window.show_stage().turn_to(MAP, "", "", blank=False)
    QTest.qWait(500)
    parts = [
        ImageOps.contain(part, (9999, 540), Image.Resampling.LANCZOS)
        for part in (laptop, picture_of(window), small)
    ]
    sheet, left = Image.new("RGB", (sum(part.width + 14 for part in parts) - 14, 540), "white"), 0
    for part in parts:
        sheet.paste(part, (left, 0))
        left += part.width + 14
    sheet.save(DOCS / "images" / "hall.jpg", quality=90)


def main() -> None:
    from tunisgui.ui.failures.startup import application
    from tunisgui.ui.preferences import Preferences

    for name in SYSTEMS:
        (DOCS / "commands" / f"{name}.md").write_text(commands_page(name), "utf-8")
    application("-platform", "offscreen")
    window = main_window(Preferences(kept=False))
    window.resize(1280, 720)
    window.show()
    animation(window)
    gallery(window)
    hall(window)
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["TUNISGUI_HOME"] = home
        main()
