"""The boxes of a jotted order: `medj/beja`, `from Bone to Beja`, `Beja → Medjez`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tunisgui.engine.errors import AmbiguousError, UnreadableError
from tunisgui.engine.text import listing
from tunisgui.engine.vocabulary import Names
from tunisgui.systems.tunis.model.compiled import CompiledScenario

# What may stand before a box, with the weakest last. A hyphen may also be part of a name.
_MARKS = {
    "from": r"\b(?:from|at|in)\b",
    "via": r"\b(?:via|by|through|thru)\b",
    "to": r"\b(?:to|towards?)\b",
    "then": r"[-=–—]{0,3}>+|[→⇒➔➜⟶»]|\bthen\b",
    "dash": r"(?<!\w)[-–—]+|[-–—]+(?!\w)|[–—]",
    "slash": r"/",
    "list": r"[\t,;|&+():]|\band\b",
}
_MARK = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _MARKS.items()), re.I)


class Stop(NamedTuple):
    mark: str  # a key of `_MARKS`, or nothing
    box: str


class Routes:
    def __init__(self, compiled: CompiledScenario, boxes: Names) -> None:
        self._compiled, self._boxes = compiled, boxes

    def read(self, text: str, standing: dict[str, str | None]) -> tuple[str, tuple[str, ...]]:
        """The destination and the boxes on the way, for units `standing` at those boxes."""
        stops = self._without_start(list(self._stops(text)), standing)
        main: list[Stop] = []
        via: list[str] = []
        part = "to"
        for stop in stops:
            if stop.mark == "from":
                raise AmbiguousError(f'Where does {stop.box} come? Write "to BOX via BOX".')
            if stop.mark == "via" or (stop.mark == "to" and not main):
                part = stop.mark
            elif stop.mark in ("to", "then") and part == "via" and main:
                raise AmbiguousError(f"Is {main[-1].box} the destination, or {stop.box}?")
            if part == "via":
                via.append(stop.box)
            else:
                main.append(stop)
        if not main:
            raise UnreadableError("The order has no destination.")
        boxes, marks = [stop.box for stop in main], {stop.mark for stop in main[1:]}
        if not marks:
            return boxes[0], tuple(via)
        if not via and marks <= {"to", "then", "dash"}:
            return boxes[-1], tuple(boxes[:-1])
        # Otherwise the destination comes first. With no slash to say so, the map must agree.
        slashed = main[1].mark == "slash" and boxes[0] not in standing.values()
        if (
            not via
            and marks <= {"slash", "list"}
            and (slashed or self._on_the_way(boxes, standing))
        ):
            return boxes[0], tuple(boxes[1:])
        raise AmbiguousError(
            f'Which of {listing(boxes)} is the destination? Write "to BOX via BOX".'
        )

    def check_start(self, text: str, standing: dict[str, str | None]) -> None:
        """A sheet that puts a unit elsewhere is out of date, or means another unit."""
        if (start := self._boxes.find(text)) is None:
            raise self._boxes.refusal(text.strip())
        for unit, box in standing.items():
            if box and box != start:
                raise AmbiguousError(f"{unit} is at {box}, not {start}.")

    def _without_start(self, stops: list[Stop], standing: dict[str, str | None]) -> list[Stop]:
        """The first box may only say where the units are."""
        start = next((stop for stop in stops if stop.mark == "from"), None)
        if start is None and len(stops) > 1 and stops[1].mark not in ("via", "slash"):
            here = all(box == stops[0].box for box in standing.values())
            if here or (stops[1].mark == "to" and stops[0].mark not in ("to", "then", "via")):
                start = stops[0]
        if start:
            self.check_start(start.box, standing)
        return [stop for stop in stops if stop is not start]

    def _on_the_way(self, boxes: list[str], standing: dict[str, str | None]) -> bool:
        """Whether the others are all nearer to the units than the first is."""

        def far(start: str, box: str) -> int:
            return len(self._compiled.board.route(start, box) or ()) if start != box else 0

        starts = {*standing.values()}
        return all(
            start and 0 < far(start, box) < far(start, boxes[0])
            for start in starts
            for box in boxes[1:]
        )

    def _stops(self, text: str) -> Iterator[Stop]:
        marks: list[str] = []
        found = [*_MARK.finditer(text), None]
        at = index = 0
        while index < len(found):
            # A box's own name may hold a mark, as "Wells by the Sea" does.
            spans = [text[at : mark.start() if mark else None] for mark in found[index : index + 4]]
            reach = max(n for n, span in enumerate(spans) if not n or self._is_name(span, spans[0]))
            mark = found[index + reach]
            if words := spans[reach].strip(" .!'"):
                first, *others = self._named(words)
                yield Stop(min(marks, key=list(_MARKS).index, default=""), first[1])
                yield from (Stop(*other) for other in others)
                marks = []
            if mark:
                marks.append(str(mark.lastgroup))
                at = mark.end()
            index += reach + 1
        if marks and marks[-1] in ("via", "to", "then", "from"):
            raise UnreadableError("The order is unfinished: a box is missing at its end.")

    def _is_name(self, words: str, head: str) -> bool:
        name = self._boxes.exact(words) if head.strip() and "\t" not in words else None
        return name is not None and name != self._boxes.exact(head)

    def _named(self, words: str) -> list[tuple[str, str]]:
        """One box, or several that hyphens alone part."""
        if name := self._boxes.find(words):
            return [("", name)]
        parts = [self._boxes.exact(part) for part in words.split("-")]
        if all(parts):
            return [("dash", str(part)) for part in parts]
        raise self._boxes.refusal(words)
