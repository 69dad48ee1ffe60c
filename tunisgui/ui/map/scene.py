"""The graphics scene: a picture, laid out in a frame, as sprites."""

from collections import Counter as Tally
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Literal

from PySide6.QtCore import QObject, QPointF, QRect, QRectF, QSize, QSizeF, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsPixmapItem, QGraphicsScene

from tunisgui.presentation.front import Front, front
from tunisgui.presentation.picture import Arrow, BaseMap, Counter, Picture, Shape, Side
from tunisgui.ui.map import arrow_art, fan
from tunisgui.ui.map.backdrop import Backdrop
from tunisgui.ui.map.canvas import Label, Sprite, grown
from tunisgui.ui.map.counter_art import face, pile_sprite
from tunisgui.ui.map.frame import Frame, Pile
from tunisgui.ui.map.layers import Depth, Layers, Stamp, stamp
from tunisgui.ui.map.markers import Markers
from tunisgui.ui.map.place_art import PlaceArt
from tunisgui.ui.map.room import Room
from tunisgui.ui.map.shape_art import caption_rect, caption_sprite, shape_sprite

_MOST_NOTES = 4  # piles that show their strength at once, and lines on each
_ORIGIN = QPointF()  # for sprites that are painted in scene coordinates


def _weather(picture: Picture) -> object:
    """All of a picture that alters the backdrop."""
    return picture.rain, picture.darkness, picture.minor_links


class MapScene(QGraphicsScene):
    # Qt's own `invalidate` would have the whole sheet painted, however little of it is in view.
    backdrop_changed = Signal()

    def __init__(self, base_map: BaseMap, sides: Sequence[Side], parent: QObject) -> None:
        super().__init__(parent)
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.base_map = base_map
        self.sides = {side.id: side for side in sides}
        self.picture = Picture()
        self.selection: frozenset[str] = frozenset()
        self.piles: list[Pile] = []
        self.fanned: list[Pile] = []
        self.fan_rect = QRectF()
        self.frame = Frame(base_map, QSizeF(960, 540))
        self._ratio = 1.0
        self._art = PlaceArt(self.frame, self._ratio)
        self._backdrop = Backdrop(base_map, self.sides)
        self.layers = Layers(self)
        self._place_looks: object = None
        self._piled: object = None
        self._marked_in: Frame | None = None
        self._front = Front()
        self._focus: str | None = None
        self._filled: Mapping[str, int] = {}  # how many piles each plate has room for
        self._present: Mapping[str, set[str]] = {}  # the sides in each place
        self._hovered: tuple[str, ...] = ()

    def replace_sheet(self, base_map: BaseMap, sides: Sequence[Side], picture: Picture) -> None:
        """For the editor. A new layout must follow."""
        self.base_map, self.sides, self.picture = (
            base_map,
            {side.id: side for side in sides},
            picture,
        )
        self._backdrop = Backdrop(base_map, self.sides)

    def lay_out(self, frame: Frame, ratio: float) -> None:
        self.frame, self._ratio, self._art = frame, ratio, PlaceArt(frame, ratio)
        self.layers.start_afresh()
        self.close_fan()
        self.setSceneRect(QRectF(QPointF(), frame.size))
        self.backdrop_changed.emit()
        self.show_picture(self.picture, self.selection)

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        self._backdrop.paint(painter, QRectF(rect), self.frame, self.picture, self._front)

    def show_picture(self, picture: Picture, selection: Collection[str]) -> None:
        old, self.picture, self.selection = self.picture, picture, frozenset(selection)
        was, self._front = self._front, front(self.base_map, picture, list(self.sides))
        if _weather(old) != _weather(picture) or was != self._front:
            self.backdrop_changed.emit()
        was_piled, self._piled = self._piled, (self.frame, picture.counters, self.selection)
        if self._piled != was_piled:
            self._pile_up(picture.counters)
        piled = Tally(str(pile.counters[0].place) for pile in self.piles)
        self._filled = dict.fromkeys(picture.tints, 1) | dict.fromkeys(picture.battles, 2) | piled
        looks = (
            self.frame,
            self._present,
            self._filled,
            picture.owners,
            picture.battles,
            picture.closed_gates,
            picture.rain,
        )
        if looks != self._place_looks:
            self._place_looks = looks
            self.layers.set("places", self._places())
            self.show_focus(self._focus)  # its plate may have grown
        if picture is not old or self._marked_in is not self.frame:  # not just a new selection
            self._marked_in = self.frame
            markers = Markers(self.frame, self._art, self.sides, self._ratio, self.plate)
            self.layers.set("markers", markers.stamps(picture, self.piles))
        self.layers.set("shapes", self._shapes(picture.shapes, Depth.DASHES, False))
        depth = Depth.TINT if self.frame.tiled else Depth.BOX_TINT
        second = [side.colour for side in self.sides.values()][1:]
        washes = (
            self._on_plate(depth, place, self._art.tint, wash, wash.colour in second)
            for place, wash in picture.tints.items()
        )
        self.layers.set("tints", washes)
        if self._piled != was_piled:
            self.layers.set("piles", (self._pile(Depth.COUNTER, pile) for pile in self.piles))
        bold = [arrow for arrow in picture.arrows if self.selection & set(arrow.counters)]
        others = self._arrows(picture.arrows, "faded" if bold else "plain")
        self.layers.set("arrows", chain(others, self._arrows(bold, "bold")))
        self.layers.set("fanned", (self._pile(Depth.FANNED, pile) for pile in self.fanned))
        self.layers.set("strengths", self._strengths())

    def _pile_up(self, counters: Sequence[Counter]) -> None:
        by_place: dict[str, list[Counter]] = {}
        for counter in counters:
            by_place.setdefault(str(counter.place), []).append(counter)
        self._present = {name: {c.side for c in here} for name, here in by_place.items()}
        if self.base_map.shape == "free":
            self.piles = self.frame.gather(counters)
        else:
            self.piles = [
                pile
                for place, here in by_place.items()
                for pile in self.frame.arrange(place, here, list(self.sides))
            ]

    def plate(self, place: str) -> QRectF:
        """What is drawn of a place. It lies about the middle of the place's rect in the frame."""
        if self.base_map.shape != "rectangle":
            return self.frame.rects[place]
        return self.frame.plate(place, self._filled.get(place, 0))

    def hover(self, pile: Pile | None) -> None:
        if (ids := pile.ids if pile else ()) != self._hovered:
            self._hovered = ids
            self.layers.set("strengths", self._strengths())

    def show_reach(self, lit: Mapping[str, str] | None, home: str | None = None) -> None:
        """Light these places and dim the rest; None puts the lights out."""
        stamps = []
        for place in self.frame.rects if lit is not None else ():
            rect = self.plate(place)
            if lit and place in lit:
                stamps.append(self._on_plate(Depth.GLOW, place, self._art.glow, False))
                if lit[place] and (self.frame.named or not self.frame.tiled):
                    corner = (
                        rect.center() if self.frame.tiled else rect.bottomRight() - QPointF(3, 2)
                    )
                    stamps.append(stamp(Depth.MARKER, corner, self._art.tag, lit[place], "lit"))
            elif place != home and not self.frame.tiled:
                stamps.append(self._on_plate(Depth.VEIL, place, self._art.veil))
        self.layers.set("reach", stamps)

    def show_route(
        self,
        arrows: Sequence[Arrow],
        target: str | None,
        via: Sequence[str],
        shapes: Sequence[Shape] = (),
    ) -> None:
        stamps = [*self._arrows(arrows, "bold"), *self._shapes(shapes, Depth.MARKER, True)]
        if target:
            stamps.append(self._on_plate(Depth.GLOW, target, self._art.glow, True))
        for number, place in enumerate(via, 1):
            corner = self.plate(place).bottomLeft() + QPointF(14, -1)
            stamps.append(stamp(Depth.MARKER, corner, self._art.tag, f"via {number}", "strip"))
        self.layers.set("route", stamps)

    def show_focus(self, place: str | None) -> None:
        self._focus = place
        glow = [self._on_plate(Depth.GLOW, place, self._art.glow, False)] if place else []
        self.layers.set("focus", glow)

    def open_fan(self, pile: Pile, visible: QRectF) -> None:
        card, self.fanned = fan.spread(self.frame, pile, visible)
        self.fan_rect = card
        title = f"{pile.counters[0].place} " * bool(self.base_map.places) + f"×{len(pile.counters)}"
        paint = (fan.card_sprite, title, card.width(), card.height(), self._ratio)
        self.layers.set("fan", [stamp(Depth.FAN, card.topLeft(), *paint)])
        self.layers.set("fanned", (self._pile(Depth.FANNED, each) for each in self.fanned))

    def close_fan(self) -> None:
        self.fanned, self.fan_rect = [], QRectF()
        self.layers.set("fan", ())
        self.layers.set("fanned", ())
        self.layers.set("strengths", self._strengths())

    def pile_at(self, point: QPointF) -> Pile | None:
        piles = self.fanned if self.fan_rect.contains(point) else self.piles
        return next((pile for pile in reversed(piles) if grown(pile.rect, 2).contains(point)), None)

    def fly(self, counters: Sequence[Counter]) -> QGraphicsPixmapItem:
        """Counters above everything, positioned by their centre. The caller removes the item."""
        size = max(30, self.frame.counter)
        item = self.layers.add(
            self._pile(Depth.FLYING, Pile(tuple(counters), QRectF(0, 0, size, size)))
        )
        item.setOffset(item.offset() - QPointF(size // 2, size // 2))
        return item

    def labels(self) -> list[Label]:
        """All the text now on the map, in scene coordinates."""
        return self._backdrop.labels + self.layers.labels()

    def _on_plate(
        self, depth: Depth, place: str, paint: Callable[..., Sprite], *arguments: Hashable
    ) -> Stamp:
        rect = self.plate(place)
        return stamp(depth, rect.topLeft(), paint, rect.size().toSize(), *arguments)

    def _places(self) -> Iterator[Stamp]:
        picture, art = self.picture, self._art
        middle, present = self.frame.size.width() / 2, self._present
        for place in () if self.frame.tiled else self.base_map.places:
            name, piles = place.name, self._filled.get(place.name, 0)
            owner = self.sides.get(picture.owners.get(name, ""))
            # Its own counters say who holds a box, without an emblem.
            evident = owner is not None and present.get(name) == {owner.id}
            rain = picture.rain * ("airstrip" in place.facilities)
            look = (place, piles, owner, evident, name in picture.battles, rain)
            yield self._on_plate(Depth.PLATE, name, art.plate, *look)
            if place.gate:
                side, closed = self.sides[place.gate.side], name in picture.closed_gates
                eastward = self.frame.centre(name).x() < middle
                gate = (side, place.gate.label, eastward, closed)
                yield self._on_plate(Depth.PLATE, name, art.gate, *gate)

    def _strengths(self) -> Iterator[Stamp]:
        """Under the pile at the pointer, and under those selected unless they are many."""
        piles = self.fanned or self.piles
        chosen = [pile for pile in piles if not self.selection.isdisjoint(pile.ids)]
        hovered = [pile for pile in piles if self._hovered and pile.ids == self._hovered]
        few = chosen if len(chosen) <= _MOST_NOTES and not self.fanned else []  # or they hide it
        room = Room((), QRectF(QPointF(), self.frame.size))
        for pile in (*hovered, *(pile for pile in few if pile not in hovered)):
            known = [
                counter
                for counter in pile.counters
                if counter.strength and (pile in hovered or counter.id in self.selection)
            ]
            if not known:
                continue
            lines = tuple(f"{c.id}: {c.strength}" for c in known[:_MOST_NOTES])
            if len(known) > _MOST_NOTES:
                lines += (f"and {len(known) - _MOST_NOTES} more",)
            slip = QRectF(QPointF(), self._art.note_size(lines))
            slip.moveLeft(max(1, pile.rect.center().x() - slip.width() / 2))
            below, above = pile.rect.bottom() + 6, pile.rect.top() - 6 - slip.height()
            spot = room.find(slip.translated(0, y) for y in (below, above, below + slip.height()))
            yield stamp(Depth.NOTE, spot.topLeft(), self._art.note, lines)

    def _pile(self, depth: Depth, pile: Pile) -> Stamp:
        chosen = depth != Depth.FLYING and not self.selection.isdisjoint(pile.ids)
        faces, size = tuple(map(face, pile.counters)), int(pile.rect.width())
        look = (faces, size, chosen, self._ratio, self.frame.least_px)
        return stamp(depth, pile.rect.topLeft(), pile_sprite, *look)

    def _arrows(
        self, arrows: Iterable[Arrow], stress: Literal["bold", "plain", "faded"]
    ) -> Iterator[Stamp]:
        lanes = {side: 1 if index else -1 for index, side in enumerate(self.sides)}
        for piece in arrow_art.bundled(arrows):
            depth = (
                Depth.DASHES if piece.dashed else Depth.ARROWHEAD if piece.headed else Depth.ARROW
            )
            plate = self.plate(piece.end).size().toSize() if piece.headed else QSize()
            look = (self.sides[piece.side].colour, lanes[piece.side], stress, self._ratio)
            paint = (arrow_art.piece_sprite, self.frame, piece, plate, *look)
            yield stamp(Depth.BOLD_ARROW if stress == "bold" else depth, _ORIGIN, *paint)
            if piece.headed and self.frame.tiled:
                # Counters on neighbouring tiles leave no road between them to show it on.
                yield stamp(Depth.VEIL, _ORIGIN, *paint, False)

    def _shapes(self, shapes: Iterable[Shape], depth: Depth, captioned: bool) -> Iterator[Stamp]:
        for shape in shapes:
            yield stamp(depth, _ORIGIN, shape_sprite, self.frame, shape, self._ratio)
            if captioned and shape.text:
                at = caption_rect(self.frame, shape).topLeft()
                yield stamp(depth, at, caption_sprite, self.frame, shape, self._ratio)
