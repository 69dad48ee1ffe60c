"""Finds clear spots on a crowded map."""

from collections.abc import Iterable
from itertools import product

from PySide6.QtCore import QRectF

from tunisgui.ui.map.canvas import grown

_CELL = 96  # pixels; what is taken is filed by cells, so that a large map costs no more a name
_GRAZE = 2  # an edge may be covered this far, since no letter reaches it


class Room:
    """What is already covered on the map."""

    def __init__(self, taken: Iterable[QRectF], base_map: QRectF) -> None:
        self._base_map = base_map
        self._cells: dict[tuple[int, int], list[QRectF]] = {}
        for rect in taken:
            self.take(rect)

    def take(self, rect: QRectF) -> None:
        for cell in _cells(rect):
            self._cells.setdefault(cell, []).append(rect)

    def find(self, spots: Iterable[QRectF]) -> QRectF:
        """Takes the first spot that is clear, or else the least covered."""
        best, least = QRectF(), float("inf")
        for spot in spots:
            inner = grown(spot, -_GRAZE)
            near = {id(r): r for cell in _cells(inner) for r in self._cells.get(cell, ())}
            lost = _area(inner) - _area(inner & self._base_map)
            if (covered := lost + sum(_area(inner & r) for r in near.values())) < least:
                best, least = spot, covered
            if not covered:
                break
        self.take(best)
        return best


def _cells(rect: QRectF) -> Iterable[tuple[int, int]]:
    left, top, right, bottom = (
        int(edge // _CELL) for edge in (rect.left(), rect.top(), rect.right(), rect.bottom())
    )
    return product(range(left, right + 1), range(top, bottom + 1))


def _area(rect: QRectF) -> int:
    return round(rect.width() * rect.height())
