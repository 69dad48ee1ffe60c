"""Asking for files and folders."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from tunisgui.engine.errors import FileError
from tunisgui.storage.file_kinds import SUFFIX
from tunisgui.storage.folders import campaigns_folder, fresh_path
from tunisgui.storage.textfile import write_file

_CAMPAIGNS = f"Campaigns (*{SUFFIX})"


def _ask(parent: QWidget, title: str, kinds: str) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, title, str(_folder()), f"{kinds};;All files (*)")
    return Path(name) if name else None


def ask_scenario(parent: QWidget) -> Path | None:
    return _ask(parent, "Choose a scenario", "Scenarios (*.toml *.zip)")


def ask_campaign(parent: QWidget) -> Path | None:
    return _ask(parent, "Open a campaign", _CAMPAIGNS)


def ask_spreadsheet(parent: QWidget) -> Path | None:
    return _ask(parent, "Choose a spreadsheet", "Spreadsheets (*.csv *.xlsx *.tsv *.txt)")


def ask_picture(parent: QWidget) -> Path | None:
    return _ask(parent, "Choose a picture", "Pictures (*.png *.jpg *.jpeg)")


def ask_new_path(parent: QWidget, title: str) -> Path | None:
    # A campaign never replaces a file, so the dialog must not offer to.
    name, _ = QFileDialog.getSaveFileName(
        parent,
        "Save the campaign as",
        str(_folder() / fresh_path(title).name),
        _CAMPAIGNS,
        options=QFileDialog.Option.DontConfirmOverwrite,
    )
    return Path(name if name.lower().endswith(SUFFIX) else name + SUFFIX) if name else None


def ask_export(parent: QWidget, name: str, kind: str) -> Path | None:
    start, kinds = str(_folder() / f"{name}.{kind}"), f"{kind.upper()} (*.{kind})"
    while chosen := QFileDialog.getSaveFileName(parent, f"Save as {kind.upper()}", start, kinds)[0]:
        if chosen.lower().endswith(f".{kind}"):
            return Path(chosen)
        # The dialog asked about the name as typed, so it must be shown the whole one.
        if not Path(start := f"{chosen}.{kind}").exists():
            return Path(start)
    return None


def export(parent: QWidget, name: str, kind: str, data: bytes, mark: bytes = b"") -> str:
    """Asks where, and writes it. Returns what to tell the user."""
    if (path := ask_export(parent, name, kind)) is None:
        return ""
    try:
        write_file(path, data, mark)
    except FileError as error:
        return str(error)
    return f"Saved as {path}."


def ask_folder(parent: QWidget) -> str:
    return QFileDialog.getExistingDirectory(parent, "Keep a second copy in", str(Path.home()))


def _folder() -> Path:
    return campaigns_folder() if campaigns_folder().is_dir() else Path.home()
