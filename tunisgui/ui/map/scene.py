"""The graphics scene: a picture, laid out in a frame, as sprites."""

import math
import time
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from enum import IntEnum, auto
from itertools import chain
from typing import NamedTuple

from PySide6.QtCore import QObject, QPointF, QRect, QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QGraphicsPixmapItem, QGraphicsScene

from tunisgui.core.picture import Arrow, Counter, Picture, Pin, Shape, Sheet, Side
from tunisgui.ui.map import arrow_art
from tunisgui.ui.map.backdrop import Backdrop
from tunisgui.ui.map.canvas import LEFT, Label, Sprite, canvas, grown, write
from tunisgui.ui.map.counter_art import face, pile_sprite
from tunisgui.ui.map.frame import FULL_COUNTER, Frame, Pile
from tunisgui.ui.map.place_art import PlaceArt
from tunisgui.ui.theme import colour

_MOST_SPRITES = 6000


class Depth(IntEnum):
    GLOW = auto()
    GROUND = auto()
    TINT = auto()
    DASHES = auto()
    ARROW = auto()
    ARROWHEAD = auto()
    BOLD_ARROW = auto()
    PLATE = auto()
    TITLE = auto()
    COUNTER = auto()
    VEIL = auto()
    MARKER = auto()
    FAN = auto()
    FANNED = auto()
    FLYING = auto()


class Stamp(NamedTuple):
    """A sprite at a point. `paint` is a function and its arguments, and is the cache's key too."""

    depth: Depth
    x: float
    y: float
    paint: tuple[Hashable, ...]


def _stamp(depth: Depth, at: QPointF, paint: Callable[..., Sprite], *arguments: Hashable) -> Stamp:
    return Stamp(depth, round(at.x()), round(at.y()), (paint, *arguments))


def _weather(picture: Picture) -> object:
    """All of a picture that alters the backdrop."""
    return picture.rain, picture.darkness, picture.minor_links


class MapScene(QGraphicsScene):
    def __init__(self, sheet: Sheet, sides: Sequence[Side], parent: QObject) -> None:
        super().__init__(parent)
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.sheet = sheet
        self.sides = {side.id: side for side in sides}
        self.picture = Picture()
        self.selection: frozenset[str] = frozenset()
        self.piles: list[Pile] = []
        self.fanned: list[Pile] = []
        self.fan_rect = QRectF()
        self.frame = Frame(sheet, QSizeF(960, 540))
        self._ratio = 1.0
        self._art = PlaceArt(self.frame, self._ratio)
        self._backdrop = Backdrop(sheet, self.sides)
        self._sprites: dict[Hashable, Sprite] = {}
        self._layers: dict[str, dict[Stamp, tuple[QGraphicsPixmapItem, Sprite]]] = {}
        self._place_looks: object = None
        self._put_off: dict[str, Iterable[Stamp]] | None = {}

    def replace_sheet(self, sheet: Sheet, sides: Sequence[Side], picture: Picture) -> None:
        """For the editor. A new layout must follow."""
        self.sheet, self.sides, self.picture = sheet, {side.id: side for side in sides}, picture
        self._backdrop = Backdrop(sheet, self.sides)

    def lay_out(self, frame: Frame, ratio: float) -> None:
        self.frame, self._ratio, self._art = frame, ratio, PlaceArt(frame, ratio)
        # A window settles through several sizes; only the one that gets painted needs sprites.
        self._put_off = dict.fromkeys(self._layers, ())
        self.close_fan()
        self._sprites.clear()
        self.setSceneRect(QRectF(QPointF(), frame.size))
        self.invalidate(self.sceneRect(), QGraphicsScene.SceneLayer.BackgroundLayer)
        self.show_picture(self.picture, self.selection)

    def warm_up(self, seconds: float) -> bool:
        """Paint some of a new layout's sprites ahead of time. Returns whether all are ready."""
        deadline, layers = time.perf_counter() + seconds, self._put_off or {}
        for name in layers:
            layers[name] = stamps = list(layers[name])
            for stamp in stamps:
                if stamp.paint not in self._sprites:
                    self._sprite(stamp.paint)
                    if time.perf_counter() > deadline:
                        return False
        return True

    def catch_up(self) -> None:
        """Paint the sprites of a new layout. The view calls this just before it paints."""
        layers, self._put_off = self._put_off or {}, None
        for name, stamps in layers.items():
            self._set(name, ())
            self._set(name, stamps)

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        self._backdrop.paint(painter, QRectF(rect), self.frame, self.picture)

    def show_picture(self, picture: Picture, selection: Collection[str]) -> None:
        old, self.picture, self.selection = self.picture, picture, frozenset(selection)
        if _weather(old) != _weather(picture):
            self.invalidate(self.sceneRect(), QGraphicsScene.SceneLayer.BackgroundLayer)
        by_place: dict[str, list[Counter]] = {}
        for counter in picture.counters:
            by_place.setdefault(str(counter.place), []).append(counter)
        if self.sheet.shape == "free":
            self.piles = self.frame.gather(picture.counters)
        else:
            self.piles = [
                pile
                for place, counters in by_place.items()
                for pile in self.frame.arrange(place, counters, list(self.sides))
            ]
        looks = (
            self.frame,
            set(by_place),
            picture.owners,
            picture.battles,
            picture.closed_gates,
            picture.rain,
        )
        if looks != self._place_looks:
            self._place_looks = looks
            self._set("places", self._places(by_place))
        self._set("markers", self._markers())
        self._set("shapes", self._shapes(picture.shapes, Depth.DASHES))
        rects, tint = self.frame.rects, self._art.tint
        washes = (_stamp(Depth.TINT, rects[p].topLeft(), tint, t) for p, t in picture.tints.items())
        self._set("tints", washes)
        self._set("piles", (self._pile(Depth.COUNTER, pile) for pile in self.piles))
        bold = [arrow for arrow in picture.arrows if self.selection & set(arrow.counters)]
        self._set("arrows", chain(self._arrows(picture.arrows, False), self._arrows(bold, True)))
        self._set("fanned", (self._pile(Depth.FANNED, pile) for pile in self.fanned))

    def show_reach(self, lit: Mapping[str, str] | None, home: str | None = None) -> None:
        """Light these places and dim the rest; None puts the lights out."""
        stamps = []
        for place, rect in self.frame.rects.items() if lit is not None else ():
            if lit and place in lit:
                stamps.append(_stamp(Depth.GLOW, rect.topLeft(), self._art.glow, False))
                if lit[place] and (self.frame.named or not self.frame.tiled):
                    corner = (
                        rect.center() if self.frame.tiled else rect.bottomRight() - QPointF(3, 2)
                    )
                    stamps.append(_stamp(Depth.MARKER, corner, self._art.tag, lit[place], "lit"))
            elif place != home and not self.frame.tiled:
                stamps.append(_stamp(Depth.VEIL, rect.topLeft(), self._art.veil))
        self._set("reach", stamps)

    def show_route(
        self,
        arrows: Sequence[Arrow],
        target: str | None,
        via: Sequence[str],
        shapes: Sequence[Shape] = (),
    ) -> None:
        stamps = [*self._arrows(arrows, True), *self._shapes(shapes, Depth.MARKER)]
        if target:
            stamps.append(
                _stamp(Depth.GLOW, self.frame.rects[target].topLeft(), self._art.glow, True)
            )
        for number, place in enumerate(via, 1):
            corner = self.frame.rects[place].bottomLeft() + QPointF(14, -1)
            stamps.append(_stamp(Depth.MARKER, corner, self._art.tag, f"via {number}", "strip"))
        self._set("route", stamps)

    def show_focus(self, place: str | None) -> None:
        rects = [self.frame.rects[place]] if place else []
        self._set("focus", [_stamp(Depth.GLOW, r.topLeft(), self._art.glow, False) for r in rects])

    def open_fan(self, pile: Pile, visible: QRectF) -> None:
        """Spread a stack out on a card beside its place, inside the visible part of the map."""
        number, room = len(pile.counters), grown(visible, -8)
        for size in range(max(FULL_COUNTER + 4, self.frame.counter), 12, -2):
            pitch = size + 8
            widest = max(1, int((room.width() - 12) // pitch))
            tallest = max(1, int((room.height() - 34) // pitch))
            if widest * tallest >= number:
                break
        columns = min(
            widest, number, max(math.ceil(math.sqrt(number * 2.2)), -(-number // tallest))
        )
        card = QRectF(0, 0, columns * pitch + 12, math.ceil(number / columns) * pitch + 34)
        place = str(pile.counters[0].place)
        home = self.frame.rects[place]
        below = home.bottom() + 8 + card.height() <= room.bottom()
        y = home.bottom() + 8 if below else home.top() - 10 - card.height()
        x = min(home.center().x() - card.width() / 2, room.right() - card.width())
        card.moveTo(round(max(room.left(), x)), round(max(room.top(), y)))
        self.fan_rect = card
        first = QRectF(card.left() + 10, card.top() + 31, size, size)
        self.fanned = [
            Pile((counter,), first.translated(index % columns * pitch, index // columns * pitch))
            for index, counter in enumerate(pile.counters)
        ]
        title = f"{place} ×{number}" if self.sheet.places else f"×{number}"
        paint = (self._fan_card, title, card.width(), card.height())
        self._set("fan", [_stamp(Depth.FAN, card.topLeft(), *paint)])
        self._set("fanned", (self._pile(Depth.FANNED, each) for each in self.fanned))

    def close_fan(self) -> None:
        self.fanned, self.fan_rect = [], QRectF()
        self._set("fan", ())
        self._set("fanned", ())

    def pile_at(self, point: QPointF) -> Pile | None:
        piles = self.fanned if self.fan_rect.contains(point) else self.piles
        return next((pile for pile in reversed(piles) if grown(pile.rect, 2).contains(point)), None)

    def fly(self, counters: Sequence[Counter]) -> QGraphicsPixmapItem:
        """Counters above everything, positioned by their centre. The caller removes the item."""
        size = max(30, self.frame.counter)
        sprite = self._sprite(
            (pile_sprite, tuple(map(face, counters)), size, False, self._ratio, self.frame.least_px)
        )
        item = self._item(sprite, Depth.FLYING)
        item.setOffset(sprite.offset - QPointF(size // 2, size // 2))
        return item

    def labels(self) -> list[Label]:
        """All the text now on the map, in scene coordinates."""
        return self._backdrop.labels + [
            label._replace(rect=label.rect.translated(stamp.x, stamp.y))
            for layer in self._layers.values()
            for stamp, (_, sprite) in layer.items()
            for label in sprite.labels
        ]

    def _places(self, occupied: Collection[str]) -> Iterator[Stamp]:
        picture, art = self.picture, self._art
        middle = self.frame.size.width() / 2
        for place in self.sheet.places:
            name, rect = place.name, self.frame.rects[place.name]
            at, owner = rect.topLeft(), self.sides.get(picture.owners.get(name, ""))
            if self.frame.tiled:
                if place.title or place.facilities:
                    yield _stamp(Depth.TITLE, at, art.title, place, owner)
                continue
            yield _stamp(
                Depth.GROUND, at, art.ground, place.ground, place.code, name not in occupied
            )
            rain = picture.rain * ("airstrip" in place.facilities)
            yield _stamp(Depth.PLATE, at, art.plate, place, owner, name in picture.battles, rain)
            if place.gate:
                side, closed = self.sides[place.gate.side], name in picture.closed_gates
                eastward = rect.center().x() < middle
                yield _stamp(Depth.PLATE, at, art.gate, side, place.gate.label, eastward, closed)

    def _markers(self) -> Iterator[Stamp]:
        frame, art = self.frame, self._art
        for place, settled in self.picture.battles.items():
            rect = frame.rects[place]
            at = QPointF(rect.center().x(), rect.bottom() + frame.badge * 0.22)
            if frame.tiled:
                at.setY(rect.top() + frame.badge * 0.2)  # its title may be at the foot
            look = ("done", "#3f4a33") if settled else ("battle", "battle")
            yield _stamp(Depth.MARKER, at, art.marker, *look)
        for a, b in self.picture.standoffs:
            at = (frame.centre(a) + frame.centre(b)) / 2
            yield _stamp(Depth.MARKER, at, art.marker, "head-on", "battle")
        if self.sheet.shape == "free":
            for pin, at in frame.tag_spots(self.picture.pins, self.piles):
                ground = self.sides[pin.side].colour if pin.side else "alarm"
                yield _stamp(Depth.MARKER, at, art.tag, pin.text, ground, pin.glyph)
            return
        by_place: dict[str, list[Pin]] = {}
        for pin in self.picture.pins:
            by_place.setdefault(pin.place, []).append(pin)
        for place, pins in by_place.items():
            rect = frame.rects[place]
            for index, pin in enumerate(pins):
                # Either side of the battle marker; with more than two, only their symbols fit.
                side, out = index % 2 * -2 + 1, index // 2
                ground = self.sides[pin.side].colour if pin.side else "alarm"
                at = QPointF(rect.center().x(), rect.bottom() + frame.badge * 0.3)
                if frame.sheet.shape != "rectangle":
                    at = rect.center() + QPointF(
                        0, (frame.small_px + 5) * index - rect.height() * 0.42
                    )
                    yield _stamp(Depth.MARKER, at, art.tag, pin.text, ground, pin.glyph)
                elif len(pins) <= 2:
                    at += QPointF(side * rect.width() * 0.32, 0)
                    yield _stamp(Depth.MARKER, at, art.tag, pin.text, ground, pin.glyph)
                else:
                    at += QPointF(side * (frame.badge + 3) * (out + 1), 0)
                    yield _stamp(Depth.MARKER, at, art.marker, pin.glyph, ground)

    def _pile(self, depth: Depth, pile: Pile) -> Stamp:
        chosen = not self.selection.isdisjoint(pile.ids)
        faces, size = tuple(map(face, pile.counters)), int(pile.rect.width())
        return _stamp(
            depth,
            pile.rect.topLeft(),
            pile_sprite,
            faces,
            size,
            chosen,
            self._ratio,
            self.frame.least_px,
        )

    def _arrows(self, arrows: Iterable[Arrow], bold: bool) -> Iterator[Stamp]:
        lanes = {side: 1 if index else -1 for index, side in enumerate(self.sides)}
        for side, piece in dict.fromkeys((a.side, p) for a in arrows for p in arrow_art.pieces(a)):
            dashed, headed = piece[2:]
            depth = Depth.DASHES if dashed else Depth.ARROWHEAD if headed else Depth.ARROW
            look = (self.sides[side].colour, lanes[side], bold, self._ratio)
            paint = (arrow_art.piece_sprite, self.frame, piece, *look)
            yield Stamp(Depth.BOLD_ARROW if bold else depth, 0, 0, paint)

    def _shapes(self, shapes: Iterable[Shape], depth: Depth) -> Iterator[Stamp]:
        for shape in shapes:
            from tunisgui.ui.map.shape_art import shape_sprite

            yield Stamp(depth, 0, 0, (shape_sprite, self.frame, shape, self._ratio))

    def _fan_card(self, title: str, width: float, height: float) -> Sprite:
        card = QRectF(0.5, 0.5, width - 1, height - 1)
        with canvas(grown(card, 10), self._ratio) as (painter, sprite):
            for spread in (7, 4, 2):
                painter.setPen(QPen(QColor(0, 0, 0, 0)))
                painter.setBrush(QColor(10, 8, 0, 26))
                painter.drawRoundedRect(grown(card, spread).translated(0, 2), 9, 9)
            painter.setPen(QPen(colour("ink"), 1))
            painter.setBrush(colour("paper"))
            painter.drawRoundedRect(card, 5, 5)
            row = QRectF(10, 5, width - 20, 20)
            sprite.labels.append(write(painter, row, title, 14, colour("ink"), True, LEFT))
        return sprite

    def _sprite(self, key: tuple[Hashable, ...]) -> Sprite:
        if key not in self._sprites:
            if len(self._sprites) > _MOST_SPRITES and self._put_off is None:
                self._sprites.clear()
            paint, *arguments = key
            assert callable(paint)
            self._sprites[key] = paint(*arguments)
        return self._sprites[key]

    def _item(self, sprite: Sprite, depth: Depth) -> QGraphicsPixmapItem:
        item = QGraphicsPixmapItem(sprite.pixmap)
        item.setShapeMode(QGraphicsPixmapItem.ShapeMode.BoundingRectShape)
        item.setOffset(sprite.offset)
        item.setZValue(depth)
        self.addItem(item)
        return item

    def _set(self, name: str, stamps: Iterable[Stamp]) -> None:
        """Make a layer show exactly these stamps, touching only those that changed."""
        if self._put_off is not None:
            self._put_off[name] = stamps
            return
        layer = self._layers.setdefault(name, {})
        wanted = dict.fromkeys(stamps)
        for stamp in [stamp for stamp in layer if stamp not in wanted]:
            self.removeItem(layer.pop(stamp)[0])
        for stamp in wanted:
            if stamp not in layer:
                sprite = self._sprite(stamp.paint)
                item = self._item(sprite, stamp.depth)
                item.setPos(stamp.x, stamp.y)
                layer[stamp] = item, sprite
