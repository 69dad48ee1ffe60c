"""The two "about" boxes."""

from PySide6.QtCore import Qt, qVersion
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QWidget

from tunisgui import __version__
from tunisgui.storage.bundled import program_folder
from tunisgui.storage.folders import campaigns_folder, log_file, portable_folder
from tunisgui.ui.session import Session
from tunisgui.ui.widgets import message


def about_campaign(session: Session, parent: QWidget) -> None:
    game, system = session.game, session.system
    lines = [system.scenario.title, f"Every command is saved at once, in {game.path}", ""]
    lines += [f"{s.label}: {dict(s.choices)[s.value]}" for s in system.settings()]
    if session.is_staff:
        lines.append(f"Dice seed: {game.seed}")
    if system.rebuilt():
        lines += ["", system.rebuilt_note()]
    _inform(parent, "About this campaign", "\n".join(lines))


def about_program(parent: QWidget) -> None:
    from tunisgui.ui.emblem import emblem

    lines = [
        f"tunisgui {__version__}",
        "A map for umpired wargame campaigns. It never calls out, "
        "and listens only while staff share a campaign with phones.",
        "",
        "Each game's authors are credited in its rules (F1). The type is Fira Sans Condensed, "
        f"under the SIL Open Font License. Built on Qt {qVersion()} and PySide6, © The Qt Company "
        "and others, under the GNU LGPL version 3.",
        "",
    ]
    if folder := program_folder():
        lines.append(f"Licences: {folder / 'licences'}")
    portable = " (portable)" * (campaigns_folder().parent == portable_folder())
    lines += [f"New campaigns{portable}: {campaigns_folder()}", f"Error log: {log_file()}"]
    _inform(parent, "About tunisgui", "\n".join(lines), emblem().pixmap(96))


def _inform(parent: QWidget, title: str, text: str, picture: QPixmap | None = None) -> None:
    box = message(parent, title, text)
    box.setIconPixmap(picture or QPixmap())
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    box.open()
