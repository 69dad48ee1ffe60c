"""The seats that a hall has, and what a page says differently on a phone."""

import re
from typing import NamedTuple

from tunisgui.engine.roles import Role

# A bare F7 is left alone: it may be an airfield.
_KEY = r"(?:Ctrl\+\w+|Shift (?:adds|picks)|F\d+ opens|with F\d+)"
_KEYS = re.compile(
    rf" \((?:{_KEY}[^)]*|F3|F10)\)|(?:;|, or) [^.;]*{_KEY}[^.;]*|(?:^|(?<=\.) ){_KEY}[^.]*\."
)
_HOW = " (tap it, then the place)"


class Post(NamedTuple):
    """A seat that can be given a card. Only staff may know its `status`."""

    role: Role
    name: str
    status: str = ""
    awaited: bool = False  # whether the hall is waiting for it


def by_touch(text: str) -> str:
    """Without what it says of keys, and with two taps for a drag."""
    text = _KEYS.sub("", text).replace("Let go, and", "Go on, and")
    text = re.sub(r"\b[Dd]rag\b[^.]*", rf"\g<0>{_HOW}", text, count=1)
    return re.sub(r"\bdrag\b", "move", re.sub(r"\bDrag\b", "Move", text))
