"""Markers, tags and names: where each goes, clear of the counters and of one another."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product

from PySide6.QtCore import QPoint, QPointF, QRectF, QSizeF

from tunisgui.presentation.picture import Picture, Pin, Shape, Side
from tunisgui.ui.map.canvas import around, grown, text_width
from tunisgui.ui.map.frame import Frame, Pile
from tunisgui.ui.map.layers import Depth, Stamp, stamp
from tunisgui.ui.map.place_art import PlaceArt
from tunisgui.ui.map.room import Room
from tunisgui.ui.map.shape_art import MARKS, caption_rect, caption_sprite

# How far a caption may stray, nearest first: in its own width, and in lines.
_NUDGES = sorted(
    product((0, -0.3, 0.3, -0.6, 0.6), (0, -1, 1, -2, 2, -3, 3, -4, 4)),
    key=lambda nudge: abs(nudge[0]) * 4 + abs(nudge[1]),
)


class Markers:
    def __init__(
        self,
        frame: Frame,
        art: PlaceArt,
        sides: Mapping[str, Side],
        ratio: float,
        plate: Callable[[str], QRectF],
    ) -> None:
        self._plate = plate
        self._frame, self._art, self._sides, self._ratio = frame, art, sides, ratio
        places = frame.base_map.places if frame.tiled else ()
        self._titled = [place for place in places if place.title or place.facilities]

    def stamps(self, picture: Picture, piles: Sequence[Pile]) -> Iterator[Stamp]:
        frame, boxes = self._frame, self._frame.base_map.shape == "rectangle"
        whole = frame.table if frame.base_map.shape == "free" else QRectF(QPointF(), frame.size)
        # A box has a place of its own for everything.
        room = Room(() if boxes else (grown(pile.rect, 1) for pile in piles), whole)
        shapes = [shape for shape in (*picture.shapes, *frame.base_map.shapes) if shape.points]
        for mark in (shape for shape in shapes if shape.style in MARKS):
            room.take(around(frame.at(mark.points[0]), frame.badge))
        if boxes and picture.tables:
            self._take_boxes(room, piles)
        yield from self._fights(picture, room)
        if boxes:
            yield from self._pins_under_boxes(picture.pins)
        elif frame.tiled:
            yield from self._pins_on_tiles(picture, room)
            yield from self._titles(picture, room)
        else:
            yield from self._pins_by_piles(picture.pins, piles, room)
        yield from self._captions([shape for shape in shapes if shape.text], room)

    def _take_boxes(self, room: Room, piles: Sequence[Pile]) -> None:
        """What a table's number must not cover: names, counters, ports, airfields and entries."""
        frame = self._frame
        for pile in piles:
            room.take(pile.rect)
        for place in frame.base_map.places:
            plate, lines = self._plate(place.name), frame.name_lines(place.name)
            wide = min(plate.width(), max(text_width(s, frame.name_px, True) for s in lines) + 4)
            rise = (frame.small_px + 1) * (len(lines) - 1)
            name = QRectF(plate.center().x() - wide / 2, plate.top(), wide, frame.name_height)
            room.take(name.adjusted(0, -rise, 0, 0))
            if place.facilities:
                room.take(around(plate.topRight(), frame.badge * 1.5))
            if place.gate:
                x = plate.left() if plate.center().x() < frame.size.width() / 2 else plate.right()
                room.take(
                    _about(
                        QPointF(x, plate.center().y()),
                        QSizeF(frame.place.width() * 0.56, frame.badge),
                    )
                )

    def _fights(self, picture: Picture, room: Room) -> Iterator[Stamp]:
        frame, art = self._frame, self._art
        for place, settled in picture.battles.items():
            rect = self._plate(place)
            if table := picture.tables.get(place):
                size = art.table_size
                corners = (grown(rect, size * out) for out in (0.02, 0.14, 0.28, 0.4))
                spots = [
                    around(corner, size)
                    for r in corners
                    for corner in (r.topLeft(), r.topRight(), r.bottomLeft(), r.bottomRight())
                ]
                # Upper corners first, but none where it could pass for another battle's.
                rivals = [self._plate(other) for other in picture.battles if other != place]
                spots.sort(
                    key=lambda spot: (
                        any(map(spot.intersects, rivals)),
                        spot.center().y() > rect.center().y(),
                    )
                )
                at = room.find(spots).center()
                towards = (rect.center() - at).toPoint()
                if grown(rect, size * 0.36).contains(at):  # it touches, and a tail would hide names
                    towards = QPoint()
                yield stamp(Depth.MARKER, at, art.table, table, settled, towards)
                continue
            at = QPointF(rect.center().x(), rect.bottom() + frame.badge * 0.22)
            if frame.tiled:
                at.setY(rect.top() + frame.badge * 0.2)  # its title may be at the foot
            room.take(around(at, frame.badge))
            look = ("done", "#3f4a33") if settled else ("battle", "battle")
            yield stamp(Depth.MARKER, at, art.marker, *look)
        for a, b in picture.standoffs:
            at = (frame.centre(a) + frame.centre(b)) / 2
            yield stamp(Depth.MARKER, at, art.marker, "head-on", "battle")

    def _pins_under_boxes(self, pins: Sequence[Pin]) -> Iterator[Stamp]:
        """Either side of the battle marker; with more than two, only their symbols fit."""
        frame = self._frame
        for place, here in _by_place(pins).items():
            rect = self._plate(place)
            foot = QPointF(rect.center().x(), rect.bottom() + frame.badge * 0.3)
            for index, pin in enumerate(here):
                way = QPointF(-1 if index % 2 else 1, 0)
                if len(here) <= 2:
                    yield self._tag(pin, foot + way * frame.place.width() * 0.32)
                else:
                    at = foot + way * (frame.badge + 3) * (index // 2 + 1)
                    yield stamp(Depth.MARKER, at, self._art.marker, pin.glyph, self._ground(pin))

    def _pins_on_tiles(self, picture: Picture, room: Room) -> Iterator[Stamp]:
        occupied = {counter.place for counter in picture.counters}
        for place, here in _by_place(picture.pins).items():
            rect = self._frame.rects[place]
            for index, pin in enumerate(here):
                size = self._art.tag_size(pin.text, pin.glyph)
                at = rect.center() + QPointF(0, size.height() * index - rect.height() * 0.42)
                if place in occupied and not pin.text:  # at the corner, off the counter's id
                    at -= QPointF(self._frame.counter * 0.62, 2)
                elif not pin.text:  # below the tile's number
                    at += QPointF(0, rect.height() * 0.42)
                room.take(_about(at, size))
                yield self._tag(pin, at)

    def _pins_by_piles(
        self, pins: Sequence[Pin], piles: Sequence[Pile], room: Room
    ) -> Iterator[Stamp]:
        """Each goes beside the stack that holds its point, once for the whole stack."""
        held = {counter.place: pile for pile in piles for counter in pile.counters}
        said: set[object] = set()
        for pin in pins:
            pile = held.get(pin.place)
            if (key := (pile.ids if pile else pin.place, pin[1:])) not in said:
                said.add(key)
                home = pile.rect if pile else self._frame.rects[pin.place]
                size = self._art.tag_size(pin.text, pin.glyph)
                below, above, *beside = _round(grown(home, -1), size)
                yield self._tag(pin, room.find([above, *beside, below]).center())

    def _titles(self, picture: Picture, room: Room) -> Iterator[Stamp]:
        """Across the tile's foot, or along another of its edges if a counter is in the way."""
        frame, occupied = self._frame, {counter.place for counter in picture.counters}
        for place in self._titled:
            owner = self._sides.get(picture.owners.get(place.name, ""))
            size = self._art.title_size(place, owner)
            counter = around(frame.centre(place.name) + QPointF(0, frame.header / 2), frame.counter)
            if place.name not in occupied:  # it keeps to its own tile, off the next one's number
                inner = max(frame.place.height() - 2 * size.height(), frame.place.height() * 0.36)
                counter = around(frame.centre(place.name), inner)
            spots = _round(counter, size)
            if frame.numbered and place.name in occupied:
                # Below the counter it would hide the next tile's number. This tile has its name.
                spots[:2] = spots[1], spots[0]
            slide = max(0, size.width() - counter.width()) / 2
            spots[2:2] = [spot.translated(dx, 0) for spot in spots[:2] for dx in (slide, -slide)]
            spot = room.find(spots)
            # Anywhere else, it might be taken for a neighbour's.
            tile = None if spot == spots[0] else (counter.center() - spot.topLeft()).toPoint()
            yield stamp(Depth.TITLE, spot.topLeft(), self._art.title, place, owner, tile)

    def _captions(self, shapes: Sequence[Shape], room: Room) -> Iterator[Stamp]:
        frame = self._frame
        for shape in shapes:
            home = caption_rect(frame, shape)
            spot = room.find(
                home.translated(across * home.width(), lines * home.height() * 0.75)
                for across, lines in _NUDGES
            )
            yield stamp(Depth.TITLE, spot.topLeft(), caption_sprite, frame, shape, self._ratio)

    def _tag(self, pin: Pin, at: QPointF) -> Stamp:
        return stamp(Depth.MARKER, at, self._art.tag, pin.text, self._ground(pin), pin.glyph)

    def _ground(self, pin: Pin) -> str:
        return self._sides[pin.side].colour if pin.side else "alarm"


def _by_place(pins: Sequence[Pin]) -> dict[str, list[Pin]]:
    found: dict[str, list[Pin]] = {}
    for pin in pins:
        found.setdefault(pin.place, []).append(pin)
    return found


def _about(centre: QPointF, size: QSizeF) -> QRectF:
    return QRectF(centre - QPointF(size.width(), size.height()) / 2, size)


def _round(home: QRectF, size: QSizeF) -> list[QRectF]:
    """The spots that touch `home`: below, above, right and left."""
    dx, dy = (home.width() + size.width()) / 2, (home.height() + size.height()) / 2
    middle = _about(home.center(), size)
    return [middle.translated(*step) for step in ((0, dy), (0, -dy), (dx, 0), (-dx, 0))]
