"""Opens the window, or photographs or prints a campaign without showing one."""

import signal
import sys
from functools import partial
from pathlib import Path

from PySide6.QtCore import (
    QTimer,
)
from PySide6.QtWidgets import QApplication

from tunisgui.campaign import Campaign, host_of
from tunisgui.engine.report import PUBLIC
from tunisgui.geometry.graph import load_routing
from tunisgui.host.host import Host
from tunisgui.presentation.running_order import MAP
from tunisgui.storage.textfile import write_file
from tunisgui.ui.failures import error_reporter
from tunisgui.ui.failures.startup import application
from tunisgui.ui.menu_entries import main_window
from tunisgui.ui.preferences import Preferences
from tunisgui.ui.theme import apply_theme
from tunisgui.ui.threads import Job
from tunisgui.ui.window import Window


def open_window(source: Campaign | str | None, watched: bool = False) -> Window:
    window = main_window(Preferences())
    if watched:
        error_reporter.ErrorReporter(window)
    if isinstance(source, Campaign):
        window.campaign_files.take(source)
    elif source is not None:
        window.campaign_files.load(source)
    else:
        window.recover()
    if window.game is None:
        window.show_start()
    try:
        window.show()
    except Exception:
        window.campaign_files.close()  # or every later start would reopen it, and fail
        raise
    return window


def run(source: Campaign | str | None) -> int:
    app = application()
    # Every command is already on disk, so Ctrl+C in the terminal may simply end the process.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform == "win32":
        _set_icon()  # at once: under Wine, a window that is already up does not always take it
    window = open_window(source, watched=True)
    QTimer.singleShot(0, lambda: QTimer.singleShot(500, window, lambda: _warm_up(window)))
    return app.exec()


def _warm_up(window: Window) -> None:
    """After the first paint."""
    if QApplication.windowIcon().isNull():
        _set_icon()
    Job(window, lambda _: load_routing(), lambda done: done.result())


def _set_icon() -> None:
    from tunisgui.ui.emblem import emblem

    QApplication.setWindowIcon(emblem())


def screenshot(game: Campaign, audience: str, size: tuple[int, int], output: Path) -> None:
    from tunisgui.ui.paper.figures import png

    app = application("-platform", "offscreen")
    window = main_window(Preferences(kept=False))
    window.resize(*size)
    window.show_campaign(game, audience)
    if audience == PUBLIC:
        # The map, unless staff have chosen a page: a still picture cannot wait for it.
        stage, show = window.show_stage(), window.projection
        assert show is not None
        stage.turn_to(show.chosen or MAP, show.notice, "", blank=False)
    window.show()
    # Layouts settle over a few turns of the event loop.
    for _ in range(4):
        app.processEvents()
    picture = window.grab().toImage().scaled(*size)
    window.close()
    write_file(output, png(picture), b"\x89PNG")


def print_pdf(game: Campaign, audience: str, size: str, output: Path) -> None:
    from tunisgui.ui.paper.pages import Pack

    application("-platform", "offscreen")
    apply_theme("light")
    Pack(host_of(game), audience, size).save_pdf(output)


def export_painted(host: Host, audience: str, output: Path) -> None:
    from tunisgui.reports.export import export
    from tunisgui.ui.paper.figures import paint_figure

    application("-platform", "offscreen")
    apply_theme("light")
    export(host, audience, output, partial(paint_figure, host.system, False))
