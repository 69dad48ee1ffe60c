"""`tunisgui self-test`: a whole day's work in the real window, in a folder that is thrown away."""

import importlib
import io
import json
import multiprocessing
import os
import pkgutil
import re
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from random import Random

from PySide6.QtGui import QFontInfo, QImage
from PySide6.QtWidgets import QApplication

import tunisgui
from tunisgui import error_log
from tunisgui.campaign import Campaign, bundled_scenarios, load_scenario
from tunisgui.engine.errors import FileError
from tunisgui.engine.text import count
from tunisgui.lab.batch import Experiment, run_batch
from tunisgui.lab.export import as_json
from tunisgui.storage.folders import HOME_VARIABLE
from tunisgui.ui.dialogs.help import Help
from tunisgui.ui.emblem import emblem
from tunisgui.ui.failures.startup import application
from tunisgui.ui.paper.dialog import PaperDialog
from tunisgui.ui.projector.stage import Stage
from tunisgui.ui.self_test.autopilot import Autopilot, TrialError, require
from tunisgui.ui.start import StartScreen
from tunisgui.ui.theme import FAMILY, TEXT_PX, font
from tunisgui.web.card_sheet import card_sheets
from tunisgui.web.networks import LOOPBACK

SCENARIO = "race-for-tunis"
_SEED = 1942
_OPENING_COMMANDS = 8
_MOST_COMMANDS = 5000
_LAB_RUNS, _LAB_SECONDS = 4, 240


def self_test() -> int:
    """Prints a line for each step, and stops at the first that fails. Returns the exit status."""
    print(f"tunisgui {tunisgui.__version__} self-test", flush=True)
    app = application()
    app.setApplicationDisplayName("Self-test running: please leave this window alone")
    began = time.monotonic()
    with _apart() as (folder, errors):
        trial = _Trial(folder, errors)
        try:
            for name, step in trial.steps():
                print(f"ok  {name}: {step()}", flush=True)
        except Exception as error:
            failure = error
        else:
            print(f"Passed in {time.monotonic() - began:.0f} s. This machine is ready.")
            return 0
        finally:
            trial.close()
            app.setApplicationDisplayName("")
    # Back in the user's own folders, so that the log outlives the test.
    known = isinstance(failure, TrialError | FileError)
    why = str(failure) if known else f"{type(failure).__name__}: {failure}"
    print(f"FAILED  {name}: {why}\n{error_log.record(failure)}", file=sys.stderr)
    return 1


@contextmanager
def _apart() -> Iterator[tuple[Path, list[BaseException]]]:
    """A home of its own, and a list of the errors raised where no caller could catch them."""
    errors: list[BaseException] = []
    home, hooks = os.environ.get(HOME_VARIABLE), (sys.excepthook, threading.excepthook)
    with tempfile.TemporaryDirectory(prefix="tunisgui-", ignore_cleanup_errors=True) as folder:
        os.environ[HOME_VARIABLE] = folder
        sys.excepthook = lambda kind, error, trace: errors.append(error)
        threading.excepthook = lambda met: errors.append(met.exc_value or met.exc_type())
        try:
            yield Path(folder), errors
        finally:
            sys.excepthook, threading.excepthook = hooks
            del os.environ[HOME_VARIABLE]
            os.environ.update({HOME_VARIABLE: home} if home else {})


def _everything(game: Campaign) -> list[object]:
    return [(game.view(who).model_dump_json(), game.log(who)) for who in game.audiences]


class _Trial:
    """Each step returns what it saw, or raises."""

    def __init__(self, folder: Path, errors: list[BaseException]) -> None:
        self._folder, self._errors = folder, errors
        self._pilot: Autopilot | None = None

    def steps(self) -> list[tuple[str, Callable[[], str]]]:
        return [
            ("Program", self._program),
            ("Window", self._window),
            ("Scenarios", self._scenarios),
            ("Campaign", self._campaign),
            ("Save and reopen", self._reopen),
            ("Print", self._print),
            ("Projector", self._projector),
            ("Phones", self._phones),
            ("Lab", self._lab),
        ]

    @property
    def pilot(self) -> Autopilot:
        self._pilot = self._pilot or Autopilot(self._errors)
        return self._pilot

    def close(self) -> None:
        if self._pilot:
            self._pilot.close()
            self._pilot = None

    def _program(self) -> str:
        """What is loaded only on demand would otherwise be found missing on the day."""
        import openpyxl
        import tomlkit

        names = [each.name for each in pkgutil.walk_packages(tunisgui.__path__, "tunisgui.")]
        for name in (*names, "networkx", "wakepy"):
            importlib.import_module(name)
        words = "Bône, Béja et Aïn Draham sont à l'ouest de Tébourba"
        book, file = openpyxl.Workbook(), io.BytesIO()
        book.worksheets[0].append([words])
        book.save(file)
        cell = openpyxl.load_workbook(file).worksheets[0]["A1"]
        require(cell.value == words, "a spreadsheet cannot be read back")
        require(tomlkit.loads(tomlkit.dumps({"a": words}))["a"] == words, "TOML cannot be written")
        for encoding in ("cp1252", "mac_roman", "cp850"):
            require(words.encode(encoding).decode(encoding) == words, f"{encoding} is missing")
        require(not emblem().isNull(), "the icon cannot be drawn")
        for kind in ("png", "jpg"):
            path = str(self._folder / f"scan.{kind}")
            emblem().pixmap(64).save(path)
            require(not QImage(path).isNull(), f"a {kind.upper()} picture cannot be read")
        return f"{count(len(names), 'module')}, spreadsheets and pictures load"

    def _window(self) -> str:
        pilot = self.pilot
        pilot.look_at(pilot.find(StartScreen), "the start screen")
        require(QFontInfo(font(TEXT_PX)).family().startswith(FAMILY), f"{FAMILY} is missing")
        sizes = (f"{s.size().width()} x {s.size().height()}" for s in QApplication.screens())
        return f"opens on {count(len(QApplication.screens()), 'screen')} ({', '.join(sizes)})"

    def _scenarios(self) -> str:
        pilot, scenarios = self.pilot, bundled_scenarios()
        require(SCENARIO in scenarios, f"{SCENARIO} is missing")
        for name, path in scenarios.items():
            pilot.start(str(path), _SEED)
            require(pilot.play(Random(_SEED), _OPENING_COMMANDS), f"{name} allows no command")
            pilot.menu("help")
            help_ = pilot.find(Help)
            require(help_.titles.count() > 1, "the help pages are missing")
            help_.close()
        return ", ".join(scenarios)

    def _campaign(self) -> str:
        pilot = self.pilot
        pilot.start(str(bundled_scenarios()[SCENARIO]), _SEED)
        given = pilot.play(Random(_SEED), _MOST_COMMANDS)
        require(pilot.desk.session.prompt.final, f"no verdict after {given} commands")
        pilot.look_at(pilot.desk.board, "the map")
        return f"{count(given, 'command')}. {pilot.desk.fittings.banner.title.text()}"

    def _reopen(self) -> str:
        game = self.pilot.desk.session.game
        played = _everything(game)
        self.close()
        screen = self.pilot.find(StartScreen)
        require(screen.resume, "a new window does not offer the campaign")
        self.pilot.click(screen.resume[0])
        reopened = self.pilot.desk.session.game
        require(_everything(reopened) == played, "the campaign came back different")
        self.pilot.menu("undo")
        require(not self.pilot.desk.session.prompt.final, "undo does nothing")
        self.pilot.menu("redo")
        require(self.pilot.desk.session.prompt.final, "redo does nothing")
        return "the same in a new window, with undo and redo"

    def _print(self) -> str:
        self.pilot.menu("paper")
        dialog, pages = self.pilot.find(PaperDialog), 0
        for index in range(dialog.audience.count()):
            dialog.audience.setCurrentIndex(index)
            if not dialog.pack.sheets:
                continue  # after the verdict, nothing is needed now
            self.pilot.look_at(dialog, "the print preview")
            pack, path = dialog.pack, self._folder / f"{index}.pdf"
            pack.save_pdf(path)
            wanted = len(pack.all_pages())
            found = len(re.findall(rb"/Type /Page\b", path.read_bytes()))
            require(0 < found == wanted, f"a PDF has {found} of its {wanted} pages")
            pages += found
        dialog.close()
        require(pages, "there is nothing to print")
        return f"{count(pages, 'page')} as PDF. No printer was tried"

    def _projector(self) -> str:
        self.pilot.window.show_stage()
        self.pilot.settle()
        self.pilot.look_at(self.pilot.find(Stage), "the projector's picture")
        return "its picture is drawn"

    def _phones(self) -> str:
        """On this machine's own address, which no other can reach."""
        self.pilot.window.show_campaign(self.pilot.window.game or Campaign.new(SCENARIO))
        phones = self.pilot.window.phones
        assert phones is not None
        phones.start(LOOPBACK, 0)
        sharing = phones.sharing

        def fetch(path: str, body: object = None, token: str = "") -> bytes:
            with closing(HTTPConnection(LOOPBACK, sharing.cards.port, timeout=30)) as connection:
                method, data = ("POST", json.dumps(body)) if body else ("GET", None)
                connection.request(method, path, data, {"Authorization": f"Bearer {token}"})
                answer = connection.getresponse()
                require(answer.status == 200, f"{path} is answered with {answer.status}")
                return answer.read()

        try:
            files = re.findall(r'"(/files/[^"]+)"', fetch("/").decode())
            require(all(map(fetch, files)) and files, "a page's files are missing")
            seats = [seat for seat in sharing.standings() if seat.card]
            for card in (seat.card for seat in seats if seat.card):
                token = json.loads(fetch("/join", {"device": "0" * 16, "code": card.code}))["token"]
                require(json.loads(fetch("/page", {"look": {}}, token))["parts"], "a page is empty")
            require(card_sheets(sharing, seats), "no card can be printed")
        finally:
            phones.stop()
        return f"{count(len(seats), 'seat')} served, to this machine alone. No network was tried"

    def _lab(self) -> str:
        experiment = Experiment(load_scenario(SCENARIO).scenario)
        deadline = time.monotonic() + _LAB_SECONDS
        workers: set[int | None] = set()

        def too_late() -> bool:
            self.pilot.settle()
            workers.update(child.pid for child in multiprocessing.active_children())
            return time.monotonic() > deadline

        shared = run_batch(experiment, _LAB_RUNS, jobs=2, stopped=too_late)
        require(shared.runs == _LAB_RUNS, f"no answer in {_LAB_SECONDS} seconds")
        require(len(workers) == 2, f"it started {len(workers)} of its 2 processes")
        alone = run_batch(experiment, _LAB_RUNS, jobs=1)
        require(as_json(shared) == as_json(alone), "two processes do not agree with one")
        return f"{count(shared.runs, 'campaign')} on two processes agree with one process"
