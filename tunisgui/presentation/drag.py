"""Counters being dragged, and what dropping them would do."""

from typing import NamedTuple

from tunisgui.presentation.controls import Intent
from tunisgui.presentation.picture import Arrow, Shape


class Grab(NamedTuple):
    """Counters in the hand."""

    counters: tuple[str, ...]
    from_tray: bool = False
    via: tuple[str, ...] = ()
    override: bool = False


class Preview(NamedTuple):
    """What a drop would do. With no commands it is refused, and `text` says why."""

    text: str
    commands: tuple[Intent, ...] = ()
    arrows: tuple[Arrow, ...] = ()
    rule: str = ""
    warning: bool = False
    shapes: tuple[Shape, ...] = ()
