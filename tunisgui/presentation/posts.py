"""The seats that a hall has, and what a page says differently on a phone."""

import re
from typing import NamedTuple

from tunisgui.engine.roles import Role

_KEYS = re.compile(r"\b(F\d{1,2}|Ctrl|Shift|Alt)\b|\b[Rr]ight-click")
_DRAG = re.compile(r"\b[Dd]rag\b")
_TAP = "Tap a counter, then tap where it is to go."


class Post(NamedTuple):
    """A seat that can be given a card. Only staff may know its `status`."""

    role: Role
    name: str
    status: str = ""
    awaited: bool = False  # whether the hall is waiting for it


def by_touch(text: str, label: bool = False) -> str:
    """Without what it says of keys, and with a tap for a drag. A `label` keeps its own words."""
    text = re.sub(r" \((F\d{1,2}|Ctrl|Shift)[^)]*\)", "", text)
    if label or not (_KEYS.search(text) or _DRAG.search(text)):
        return text
    sentences = re.split(r"(?<=[.!?])\s+", text)
    kept = (_TAP if _DRAG.search(s) else "" if _KEYS.search(s) else s for s in sentences)
    return " ".join(filter(None, dict.fromkeys(kept)))
