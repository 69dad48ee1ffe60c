"""The graphics scene: a picture, laid out in a frame, as sprites."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain

from PySide6.QtCore import QObject, QPointF, QRect, QRectF, QSizeF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsPixmapItem, QGraphicsScene

from tunisgui.presentation.picture import Arrow, BaseMap, Counter, Picture, Shape, Side
from tunisgui.ui.map import arrow_art, fan
from tunisgui.ui.map.backdrop import Backdrop
from tunisgui.ui.map.canvas import Label, grown
from tunisgui.ui.map.counter_art import face, pile_sprite
from tunisgui.ui.map.frame import Frame, Pile
from tunisgui.ui.map.layers import Depth, Layers, Stamp, stamp
from tunisgui.ui.map.markers import Markers
from tunisgui.ui.map.place_art import PlaceArt
from tunisgui.ui.map.shape_art import caption_rect, caption_sprite, shape_sprite

_ORIGIN = QPointF()  # for sprites that are painted in scene coordinates


def _weather(picture: Picture) -> object:
    """All of a picture that alters the backdrop."""
    return picture.rain, picture.darkness, picture.minor_links


class MapScene(QGraphicsScene):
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
        self._marked_in: Frame | None = None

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
        self.invalidate(self.sceneRect(), QGraphicsScene.SceneLayer.BackgroundLayer)
        self.show_picture(self.picture, self.selection)

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        self._backdrop.paint(painter, QRectF(rect), self.frame, self.picture)

    def show_picture(self, picture: Picture, selection: Collection[str]) -> None:
        old, self.picture, self.selection = self.picture, picture, frozenset(selection)
        if _weather(old) != _weather(picture):
            self.invalidate(self.sceneRect(), QGraphicsScene.SceneLayer.BackgroundLayer)
        by_place: dict[str, list[Counter]] = {}
        for counter in picture.counters:
            by_place.setdefault(str(counter.place), []).append(counter)
        if self.base_map.shape == "free":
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
            self.layers.set("places", self._places(by_place))
        if picture is not old or self._marked_in is not self.frame:  # not just a new selection
            self._marked_in = self.frame
            markers = Markers(self.frame, self._art, self.sides, self._ratio)
            self.layers.set("markers", markers.stamps(picture, self.piles))
        self.layers.set("shapes", self._shapes(picture.shapes, Depth.DASHES, False))
        rects, tint = self.frame.rects, self._art.tint
        second = [side.colour for side in self.sides.values()][1:]
        washes = (
            stamp(Depth.TINT, rects[place].topLeft(), tint, wash, wash.colour in second)
            for place, wash in picture.tints.items()
        )
        self.layers.set("tints", washes)
        self.layers.set("piles", (self._pile(Depth.COUNTER, pile) for pile in self.piles))
        bold = [arrow for arrow in picture.arrows if self.selection & set(arrow.counters)]
        self.layers.set(
            "arrows", chain(self._arrows(picture.arrows, False), self._arrows(bold, True))
        )
        self.layers.set("fanned", (self._pile(Depth.FANNED, pile) for pile in self.fanned))

    def show_reach(self, lit: Mapping[str, str] | None, home: str | None = None) -> None:
        """Light these places and dim the rest; None puts the lights out."""
        stamps = []
        for place, rect in self.frame.rects.items() if lit is not None else ():
            if lit and place in lit:
                stamps.append(stamp(Depth.GLOW, rect.topLeft(), self._art.glow, False))
                if lit[place] and (self.frame.named or not self.frame.tiled):
                    corner = (
                        rect.center() if self.frame.tiled else rect.bottomRight() - QPointF(3, 2)
                    )
                    stamps.append(stamp(Depth.MARKER, corner, self._art.tag, lit[place], "lit"))
            elif place != home and not self.frame.tiled:
                stamps.append(stamp(Depth.VEIL, rect.topLeft(), self._art.veil))
        self.layers.set("reach", stamps)

    def show_route(
        self,
        arrows: Sequence[Arrow],
        target: str | None,
        via: Sequence[str],
        shapes: Sequence[Shape] = (),
    ) -> None:
        stamps = [*self._arrows(arrows, True), *self._shapes(shapes, Depth.MARKER, True)]
        if target:
            stamps.append(
                stamp(Depth.GLOW, self.frame.rects[target].topLeft(), self._art.glow, True)
            )
        for number, place in enumerate(via, 1):
            corner = self.frame.rects[place].bottomLeft() + QPointF(14, -1)
            stamps.append(stamp(Depth.MARKER, corner, self._art.tag, f"via {number}", "strip"))
        self.layers.set("route", stamps)

    def show_focus(self, place: str | None) -> None:
        rects = [self.frame.rects[place]] if place else []
        self.layers.set(
            "focus", [stamp(Depth.GLOW, r.topLeft(), self._art.glow, False) for r in rects]
        )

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

    def _places(self, occupied: Collection[str]) -> Iterator[Stamp]:
        picture, art = self.picture, self._art
        middle = self.frame.size.width() / 2
        for place in () if self.frame.tiled else self.base_map.places:
            name, rect = place.name, self.frame.rects[place.name]
            at, owner = rect.topLeft(), self.sides.get(picture.owners.get(name, ""))
            yield stamp(
                Depth.GROUND, at, art.ground, place.ground, place.code, name not in occupied
            )
            rain = picture.rain * ("airstrip" in place.facilities)
            yield stamp(Depth.PLATE, at, art.plate, place, owner, name in picture.battles, rain)
            if place.gate:
                side, closed = self.sides[place.gate.side], name in picture.closed_gates
                eastward = rect.center().x() < middle
                yield stamp(Depth.PLATE, at, art.gate, side, place.gate.label, eastward, closed)

    def _pile(self, depth: Depth, pile: Pile) -> Stamp:
        chosen = depth != Depth.FLYING and not self.selection.isdisjoint(pile.ids)
        faces, size = tuple(map(face, pile.counters)), int(pile.rect.width())
        look = (faces, size, chosen, self._ratio, self.frame.least_px)
        return stamp(depth, pile.rect.topLeft(), pile_sprite, *look)

    def _arrows(self, arrows: Iterable[Arrow], bold: bool) -> Iterator[Stamp]:
        lanes = {side: 1 if index else -1 for index, side in enumerate(self.sides)}
        for side, piece in dict.fromkeys((a.side, p) for a in arrows for p in arrow_art.pieces(a)):
            dashed, headed = piece[2:]
            depth = Depth.DASHES if dashed else Depth.ARROWHEAD if headed else Depth.ARROW
            look = (self.sides[side].colour, lanes[side], bold, self._ratio)
            paint = (arrow_art.piece_sprite, self.frame, piece, *look)
            yield stamp(Depth.BOLD_ARROW if bold else depth, _ORIGIN, *paint)
            if headed and self.frame.tiled:
                # Counters on neighbouring tiles leave no road between them to show it on.
                yield stamp(Depth.VEIL, _ORIGIN, *paint, False)

    def _shapes(self, shapes: Iterable[Shape], depth: Depth, captioned: bool) -> Iterator[Stamp]:
        for shape in shapes:
            yield stamp(depth, _ORIGIN, shape_sprite, self.frame, shape, self._ratio)
            if captioned and shape.text:
                at = caption_rect(self.frame, shape).topLeft()
                yield stamp(depth, at, caption_sprite, self.frame, shape, self._ratio)
