"""What macOS would make of our keys and menus. Qt's Ctrl is Cmd there, and its Meta is Control."""

import ast
import re
from pathlib import Path

from PySide6.QtGui import QAction, QKeySequence

import tunisgui
from tests.ui.author import Author

RESERVED = {
    QKeySequence(keys).toString()
    for keys in (
        *("Ctrl+H", "Ctrl+Alt+H", "Ctrl+Alt+M", "Ctrl+Alt+D", "Ctrl+Alt+Esc", "Ctrl+,"),
        *("Ctrl+Tab", "Ctrl+Shift+Tab", "Ctrl+`", "Ctrl+Shift+`", "Ctrl+?", "Ctrl+Shift+/"),
        *("Ctrl+Space", "Ctrl+Alt+Space", "Meta+Space", "Ctrl+Meta+Space"),
        *("Ctrl+Shift+Q", "Ctrl+Meta+Q", "Ctrl+Meta+F", "Ctrl+F5", "Ctrl+Alt+F5", "F11"),
        *(f"Ctrl+Shift+{digit}" for digit in "3456"),
        *(f"Meta+{key}" for key in ("Up", "Down", "Left", "Right")),
        *(f"Meta+F{number}" for number in range(1, 9)),
    )
}
CHORD = re.compile(r"(?:(?:Ctrl|Shift|Alt|Meta)\+)+(?:\w+|\S)|^F\d+$")
GUESSED = re.compile("about|config|preference|options|setting|setup|quit|exit", re.I)


def test_no_shortcut_that_we_bind_or_mention_is_one_that_macos_keeps():
    ours = {
        QKeySequence(chord).toString(): path.name
        for path in Path(tunisgui.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
        for chord in CHORD.findall(node.value)
    }
    assert {"Ctrl+K", "Ctrl+Shift+H", "F10"} <= ours.keys()
    assert {keys: name for keys, name in ours.items() if keys in RESERVED} == {}


def test_only_about_and_quit_move_to_the_application_menu(launch):
    role, moved = QAction.MenuRole, {}
    for menu in launch("race-for-tunis").window.menus.menus.values():
        for action in menu.actions():
            guessed = action.menuRole() == role.TextHeuristicRole
            if GUESSED.match(action.iconText()) if guessed else action.menuRole() != role.NoRole:
                moved[action.iconText()] = action.menuRole()
    assert moved == {"About tunisgui": role.AboutRole, "Quit": role.QuitRole}


def test_the_editors_pages_turn_without_ctrl_tab(launch):
    author = Author(launch())
    author.keys("Ctrl+T", "Ctrl+T", "Ctrl+Shift+T")
    assert author.window.tabs.currentIndex() == 1
