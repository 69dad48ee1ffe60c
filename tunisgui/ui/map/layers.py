"""Named layers of sprites in a scene. A change touches only the sprites that differ."""

import time
from collections.abc import Callable, Hashable, Iterable
from enum import IntEnum, auto
from typing import NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QGraphicsPixmapItem, QGraphicsScene

from tunisgui.ui.map.canvas import Label, Sprite

_MOST_SPRITES = 6000


class Depth(IntEnum):
    GLOW = auto()
    TINT = auto()
    DASHES = auto()
    ARROW = auto()
    ARROWHEAD = auto()
    BOLD_ARROW = auto()
    PLATE = auto()
    BOX_TINT = auto()
    TITLE = auto()
    COUNTER = auto()
    VEIL = auto()
    MARKER = auto()
    FAN = auto()
    FANNED = auto()
    NOTE = auto()
    FLYING = auto()


class Stamp(NamedTuple):
    """A sprite at a point. `paint` is a function and its arguments, and is the cache's key too."""

    depth: Depth
    x: float
    y: float
    paint: tuple[Hashable, ...]


def stamp(depth: Depth, at: QPointF, paint: Callable[..., Sprite], *arguments: Hashable) -> Stamp:
    return Stamp(depth, round(at.x()), round(at.y()), (paint, *arguments))


class Layers:
    def __init__(self, scene: QGraphicsScene) -> None:
        self._scene = scene
        self._sprites: dict[Hashable, Sprite] = {}
        self._shown: dict[str, dict[Stamp, tuple[QGraphicsPixmapItem, Sprite]]] = {}
        self._put_off: dict[str, Iterable[Stamp]] | None = {}

    def start_afresh(self) -> None:
        """For a new layout. Nothing is painted until `catch_up`, because a window settles through
        several sizes and only the last needs sprites.
        """
        self._put_off = dict.fromkeys(self._shown, ())
        self._sprites.clear()

    def warm_up(self, seconds: float) -> bool:
        """Paint some of a new layout's sprites ahead of time. Returns whether all are ready."""
        deadline, layers = time.perf_counter() + seconds, self._put_off or {}
        for name in layers:
            layers[name] = stamps = list(layers[name])
            for each in stamps:
                if each.paint not in self._sprites:
                    self._sprite(each.paint)
                    if time.perf_counter() > deadline:
                        return False
        return True

    def catch_up(self) -> None:
        """Paint the sprites of a new layout. The view calls this just before it paints."""
        layers, self._put_off = self._put_off or {}, None
        for name, stamps in layers.items():
            self.set(name, ())
            self.set(name, stamps)

    def set(self, name: str, stamps: Iterable[Stamp]) -> None:
        """Make a layer show exactly these stamps."""
        if self._put_off is not None:
            self._put_off[name] = stamps
            return
        layer = self._shown.setdefault(name, {})
        wanted = dict.fromkeys(stamps)
        for old in [each for each in layer if each not in wanted]:
            self._scene.removeItem(layer.pop(old)[0])
        for new in wanted:
            if new not in layer:
                layer[new] = self.add(new), self._sprite(new.paint)

    def add(self, stamp: Stamp) -> QGraphicsPixmapItem:
        """An item in no layer, which the caller removes."""
        sprite = self._sprite(stamp.paint)
        item = QGraphicsPixmapItem(sprite.pixmap)
        item.setShapeMode(QGraphicsPixmapItem.ShapeMode.BoundingRectShape)
        item.setOffset(sprite.offset)
        item.setZValue(stamp.depth)
        item.setPos(stamp.x, stamp.y)
        self._scene.addItem(item)
        return item

    def labels(self) -> list[Label]:
        return [
            label._replace(rect=label.rect.translated(each.x, each.y))
            for layer in self._shown.values()
            for each, (_, sprite) in layer.items()
            for label in sprite.labels
        ]

    def _sprite(self, key: tuple[Hashable, ...]) -> Sprite:
        if key not in self._sprites:
            if len(self._sprites) > _MOST_SPRITES and self._put_off is None:
                self._sprites.clear()
            paint, *arguments = key
            assert callable(paint)
            self._sprites[key] = paint(*arguments)
        return self._sprites[key]
