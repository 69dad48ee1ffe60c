"""Naming campaign files, and asking for them."""

import datetime
import itertools
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from tunisgui.campaign import SUFFIX
from tunisgui.core.folders import campaigns_folder
from tunisgui.core.text import fold

_CAMPAIGNS = f"Campaigns (*{SUFFIX});;All files (*)"


def fresh_path(title: str) -> Path:
    """A name in the campaigns folder that no file has yet."""
    stem = f"{fold(title).replace(' ', '-')[:40] or 'campaign'}-{datetime.date.today()}"
    names = (f"{stem}{f'-{n}' * (n > 1)}{SUFFIX}" for n in itertools.count(1))
    return next(path for name in names if not (path := campaigns_folder() / name).exists())


def ask_scenario(parent: QWidget) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(
        parent, "Choose a scenario", str(Path.home()), "Scenarios (*.toml);;All files (*)"
    )
    return Path(name) if name else None


def ask_campaign(parent: QWidget) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, "Open a campaign", str(_folder()), _CAMPAIGNS)
    return Path(name) if name else None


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
    chosen, _ = QFileDialog.getSaveFileName(parent, f"Save as {kind.upper()}", start, kinds)
    return (
        Path(chosen if chosen.lower().endswith(f".{kind}") else f"{chosen}.{kind}")
        if chosen
        else None
    )


def ask_folder(parent: QWidget) -> str:
    return QFileDialog.getExistingDirectory(parent, "Keep a second copy in", str(Path.home()))


def _folder() -> Path:
    return campaigns_folder() if campaigns_folder().is_dir() else Path.home()
