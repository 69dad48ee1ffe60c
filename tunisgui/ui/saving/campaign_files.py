"""Starting, opening and saving campaigns from the window, with a way on when a file fails."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QDialog, QWidget

from tunisgui.campaign import Campaign, PathLike, example, host_of, is_campaign
from tunisgui.engine.errors import FileError, InUseError
from tunisgui.host.host import Host
from tunisgui.host.solo import COMPUTER
from tunisgui.storage.folders import fresh_path
from tunisgui.storage.recovery import Survivor, survivors
from tunisgui.ui.preferences import Preferences
from tunisgui.ui.widgets import message

Then = Callable[[], object]


class CampaignFiles(QObject):
    """The window always plays in a file. A campaign is announced only once it has one."""

    opened = Signal(object)
    moved = Signal()
    recovered = Signal(object)  # the path of the file that the open campaign stands in for
    doubted = Signal()  # staff are being asked whether to carry on from a later copy
    kept = Signal(object)  # the path of the file, if they would rather not

    def __init__(self, window: QWidget, preferences: Preferences) -> None:
        super().__init__(window)
        self._window = window
        self._preferences = preferences
        self.game: Campaign | None = None

    def load(self, source: PathLike) -> None:
        """A campaign is carried on; a scenario starts a new one."""
        if not is_campaign(source):
            self.start(source)
        elif self.game and self.game.path and self.game.path.resolve() == Path(source).resolve():
            self.opened.emit(self.game)
        else:
            self._attempt(
                lambda: self.take(Campaign(Host.open(Path(source), self._stick()))), Path(source)
            )

    def take(self, game: Campaign) -> None:
        """Play a campaign that is already open, giving it a file if it has none."""
        if game.path is None:
            self._file(game)
            return
        self._adopt(game)
        if later := host_of(game).later_copy:
            reason = f"{game.path.name} is older than its latest copy, which has {later.progress}."
            if offer := self._offer_copies(game.path, f"{reason} Cancel keeps the older one."):
                # Covering the laptop is no answer, and nobody may play until there is one.
                offer.setProperty("stays", True)
                offer.setProperty("in view", True)
                self.doubted.emit()
                offer.rejected.connect(partial(self.kept.emit, game.path))

    def browse(self, path: Path | None = None) -> None:
        from tunisgui.ui.saving import files

        if path := path or files.ask_campaign(self._window):
            self.load(path)

    def start(
        self,
        source: PathLike,
        seed: int | None = None,
        settings: Mapping[str, object] | None = None,
        computer: Mapping[str, str] | None = None,
    ) -> None:
        def begin() -> None:
            game = Campaign.new(source, seed, settings=settings)
            if computer:
                host_of(game).remember(COMPUTER, computer)
            self._file(game)

        self._attempt(begin)

    def branch(self, host: Host) -> None:
        """Play on from an earlier moment in a new file, leaving the old one as it is."""
        self._file(Campaign(host), f"{host.system.scenario.title} branch")

    def start_example(self, scenario: PathLike) -> None:
        self._attempt(lambda: self._file(example(scenario), "example"))

    def recover(self) -> bool:
        """Reopen the campaign that was on screen if the program was last killed."""
        if last := self._preferences.get("playing", ""):
            try:
                self.take(Campaign(Host.open(Path(last), self._stick())))
            except InUseError:
                pass
            except FileError as error:
                self._offer_copies(Path(last), str(error))
        return self.game is not None

    def show_copies(self) -> None:
        if self.game and self.game.path:
            self._offer_copies(self.game.path, "These are kept without being asked for.")

    def set_second_folder(self, folder: str) -> None:
        self._preferences.set("second folder", folder)
        if self.game:
            host = host_of(self.game)
            host.later(partial(host.use_stick, self._stick()))

    def save_as(self) -> None:
        if self.game:
            self._save_elsewhere(self.game, self._note_path)

    def rescue(self, reason: str, retry: Then | None) -> None:
        """A command could not be saved, so it was not carried out."""
        game = self.game
        assert game is not None

        def carry_on() -> None:
            self._note_path()
            if retry:
                retry()

        text = f"{reason}\n\nThe last command was not carried out. Everything before it is safe."
        ways: dict[str, Then] = {"Save elsewhere…": lambda: self._save_elsewhere(game, carry_on)}
        if retry:
            ways["Try again"] = retry
        self._offer("The campaign cannot be saved", text, ways)

    def close(self) -> None:
        if self.game:
            self.game.close()
            self.game = None
            self._preferences.set("playing", "")

    def _attempt(self, action: Then, campaign: Path | None = None) -> None:
        try:
            action()
        except FileError as error:
            ways: dict[str, Then] = {}
            if campaign and isinstance(error, InUseError):
                ways["Work on a copy…"] = lambda: self._attempt(lambda: self._copy(campaign))
            elif campaign and self._offer_copies(campaign, str(error)):
                return
            self._offer("That cannot be opened", str(error), ways)

    def _stick(self) -> Path | None:
        return Path(folder) if (folder := self._preferences.get("second folder", "")) else None

    def _offer_copies(self, path: Path, reason: str) -> QDialog | None:
        from tunisgui.host.recovery import revive
        from tunisgui.ui.saving.copies_dialog import CopiesDialog

        def take(chosen: Survivor) -> None:
            name = f"{path.stem.partition('-recovered-')[0][:28]} recovered"
            self._attempt(lambda: self._file(Campaign(revive(path, chosen, found)), name))
            self.recovered.emit(path)

        if not (found := survivors(path, self._stick())):
            return None
        offer = CopiesDialog(reason, found, take, self._window)
        offer.open()
        return offer

    def _copy(self, path: Path) -> None:
        game = Campaign.open(path, copy=True)
        self._save_elsewhere(game, lambda: self._adopt(game))

    def _file(self, game: Campaign, name: str = "") -> None:
        try:
            path = fresh_path(name or host_of(game).system.scenario.title)
            path.parent.mkdir(parents=True, exist_ok=True)
            game.save_as(path)
        except (OSError, FileError) as error:
            self._offer_elsewhere(error, game, lambda: self._adopt(game))
        else:
            self._adopt(game)

    def _save_elsewhere(self, game: Campaign, then: Then) -> None:
        from tunisgui.ui.saving import files

        if path := files.ask_new_path(self._window, host_of(game).system.scenario.title):
            try:
                game.save_as(path)
            except FileError as error:
                self._offer_elsewhere(error, game, then)
            else:
                then()

    def _offer_elsewhere(self, error: Exception, game: Campaign, then: Then) -> None:
        ways: dict[str, Then] = {"Save elsewhere…": lambda: self._save_elsewhere(game, then)}
        self._offer("The campaign cannot be saved there", str(error), ways)

    def _adopt(self, game: Campaign) -> None:
        self.close()
        self.game = game
        host_of(game).use_stick(self._stick())
        self.opened.emit(game)
        self._note_path()

    def _note_path(self) -> None:
        if self.game and self.game.path:
            self._preferences.remember(self.game.path)
            self._preferences.set("playing", str(self.game.path))
            self.moved.emit()

    def _offer(self, title: str, text: str, ways: Mapping[str, Then]) -> None:
        box = message(self._window, title, text)
        for name, way in ways.items():
            made = box.addButton(name, box.ButtonRole.AcceptRole)
            made.clicked.connect(lambda _=False, way=way: way())
        box.addButton(box.StandardButton.Cancel if ways else box.StandardButton.Ok)
        box.open()
