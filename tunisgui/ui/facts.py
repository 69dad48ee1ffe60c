"""The two "about" boxes."""

from PySide6.QtWidgets import QMessageBox, QWidget

from tunisgui import __version__
from tunisgui.core.text import listing
from tunisgui.ui.session import Session
from tunisgui.ui.widgets import message


def about_campaign(session: Session, parent: QWidget) -> None:
    game, system = session.game, session.system
    lines = [system.scenario.title, f"Every command is saved at once, in {game.path}", ""]
    lines += [f"{s.label}: {dict(s.choices)[s.value]}" for s in system.settings()]
    if session.is_staff:
        lines.append(f"Dice seed: {game.seed}")
    if rebuilt := system.rebuilt():
        lines += ["", f"Reconstructed, because the originals are lost: {listing(rebuilt)}."]
    _inform(parent, "About this campaign", "\n".join(lines))


def about_program(parent: QWidget) -> None:
    _inform(
        parent,
        "About tunisgui",
        f"tunisgui {__version__}\nA map for umpired wargame campaigns.\n\n"
        "Each game's authors are credited in its rules (F1). The type is Fira Sans Condensed, "
        "under the SIL Open Font License. Built on Qt through PySide6, under the LGPL.",
    )


def _inform(parent: QWidget, title: str, text: str) -> None:
    box = message(parent, title, text)
    box.setIcon(QMessageBox.Icon.NoIcon)
    box.open()
