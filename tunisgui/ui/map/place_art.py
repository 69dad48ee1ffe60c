"""How places look: their ground, name plates, badges and entry arrows."""

from PySide6.QtCore import QPoint, QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

from tunisgui.presentation.picture import Place, Side, Tint
from tunisgui.ui.map.canvas import LEFT, Label, Sprite, around, canvas, grown, text_width, write
from tunisgui.ui.map.frame import Frame, length, outline
from tunisgui.ui.symbols import draw_disc, draw_emblem, draw_symbol
from tunisgui.ui.theme import colour, counter_colour, ink_on, mixed, monochrome, readable, shaded


def draw_table(painter: QPainter, disc: QRectF, number: int) -> Label:
    """A battle's table: the darkest and brightest thing on the map, so that it is found first."""
    rim = max(1.4, disc.width() / 13)
    painter.setPen(QPen(colour("lit" if monochrome() else "battle"), rim))
    painter.setBrush(QColor("#1b1913"))
    painter.drawEllipse(grown(disc, -rim / 2))
    pixels = round(disc.width() * (0.76 if number < 10 else 0.6))
    return write(painter, grown(disc, -rim), str(number), pixels, QColor("#fff6d8"), True)


class PlaceArt:
    """Each sprite's origin is the top left corner of its place's plate, whose `size` is given."""

    def __init__(self, frame: Frame, ratio: float) -> None:
        self._frame = frame
        self._ratio = ratio
        self._rect = QRectF(QPointF(), frame.place)
        self._square = frame.base_map.shape == "rectangle"

    def plate(
        self,
        size: QSize,
        place: Place,
        piles: int,
        owner: Side | None,
        evident: bool,
        battle: bool,
        rain: int,
    ) -> Sprite:
        frame, rect = self._frame, QRectF(QPointF(), size)
        beside = frame.name_width if piles else 0
        named = frame.named and (frame.header or beside or not piles)
        lines = frame.name_lines(place.name) if named else []
        line_height = frame.small_px + 1
        rise = line_height * (len(lines) > 1)
        look, paper = frame.base_map.palette.look(place.ground), colour("paper")
        hot = battle and not monochrome()
        marked = place.facilities or (owner and not evident)  # with discs that stick out
        bounds = grown(rect, frame.badge if marked else 5).adjusted(0, -rise, 0, 0)
        with canvas(bounds, self._ratio) as (painter, sprite):
            edge = self._outline(size, rise=rise)
            painter.fillPath(edge.translated(0.8, 1.6), QColor(30, 22, 8, 60))
            painter.fillPath(edge, mixed(paper, colour("lit"), 0.3) if hot else paper)
            head = QRectF(0, -rise, rect.width(), frame.name_height * bool(lines) + rise)
            body = rect.adjusted(1, head.bottom(), -1, -1)
            if beside:
                head = QRectF(2, -rise, beside, rect.height() + rise)
                body = rect.adjusted(beside + 1, 1, -1, -1)
            if body.height() > 4:
                if not battle:
                    painter.fillRect(body, mixed(paper, shaded(look.colour), 0.6))
                sprite.labels.extend(self._terrain(painter, body, place, piles))
            border = readable(owner.colour) if owner else colour("ink", 170)
            heavy = max(2.4, frame.name_px / 5)
            painter.strokePath(edge, QPen(colour("battle"), heavy) if battle else QPen(border, 1))
            for index, line in enumerate(lines):
                row = head.adjusted(1, 1, -1, 0)
                if rise:
                    row = QRectF(1, 2 - rise + index * line_height, row.width(), line_height + 1)
                pixels = frame.small_px if rise else frame.name_px
                sprite.labels.append(
                    write(painter, row, line, pixels, colour("ink"), True, least=frame.least_px)
                )
            self._badges(painter, place, rect.adjusted(0, -rise, 0, 0), rain)
            if owner and not evident:
                self._emblem(painter, body, owner, piles)
        return sprite

    def _terrain(self, painter: QPainter, body: QRectF, place: Place, piles: int) -> list[Label]:
        """Its motif and its letter, or beside counters the motif alone."""
        frame, ink = self._frame, colour("ink", 185)
        motif = frame.base_map.palette.look(place.ground).motif
        size = min(frame.small_px + 3, body.height())
        if piles or not frame.named:
            if (body.width() - piles * frame.counter * 1.12) / 2 >= size:
                spot = around(body.bottomRight() - QPointF(size / 2 + 2, size / 2 + 1), size)
                draw_symbol(painter, motif, spot, ink, 1)
            return []
        wide = text_width(place.code, frame.small_px) + 1
        left = max(body.center().x() - (size + 3 + wide) / 2, body.left() + size + 3)
        draw_symbol(painter, motif, QRectF(left, body.center().y() - size / 2, size, size), ink, 1)
        room = QRectF(left + size + 3, body.top(), wide, body.height())
        return (
            [write(painter, room, place.code, frame.small_px, ink, align=LEFT)]
            if place.code
            else []
        )

    def _emblem(self, painter: QPainter, body: QRectF, owner: Side, piles: int) -> None:
        """Inside the plate's corner where there is room, or else on it."""
        size = self._frame.small_px + 1
        free = (body.width() - piles * self._frame.counter * 1.12) / 2
        inside = free >= size + 2 and body.height() >= size
        at = body.bottomLeft() + (QPointF(size / 2 + 2, -size / 2 - 1) if inside else QPointF(0, 1))
        draw_emblem(painter, owner, around(at, size))

    def table(self, number: int, settled: bool, battle: QPoint) -> Sprite:
        """About its origin, with a tail towards `battle`. It is ticked once its result is in."""
        disc = around(QPointF(), self.table_size)
        with canvas(grown(disc, disc.width() / 2), self._ratio) as (painter, sprite):
            painter.setPen(Qt.PenStyle.NoPen)
            way = battle.toPointF() / max(1, length(battle.toPointF())) * disc.width()
            across = QPointF(-way.y(), way.x()) * 0.36
            painter.setBrush(colour("battle"))
            painter.drawPolygon(QPolygonF([way * 0.74, way * 0.3 + across, way * 0.3 - across]))
            sprite.labels.append(draw_table(painter, disc, number))
            if settled:
                tick = around(
                    disc.bottomLeft() + QPointF(0.1, -0.1) * disc.width(), disc.width() * 0.44
                )
                draw_disc(painter, "done", tick, colour("#3f6a33"), QColor("#fcf8ec"))
        return sprite

    @property
    def table_size(self) -> int:
        frame = self._frame
        return round(
            max(
                frame.least_px * 2,
                min(frame.least_px + frame.name_px * 1.9, frame.place.height() * 0.62),
            )
        )

    def note(self, lines: tuple[str, ...]) -> Sprite:
        """A few words on a dark slip. The origin is its corner."""
        slip, pixels = QRectF(QPointF(), self.note_size(lines)), self._frame.small_px + 1
        with canvas(grown(slip, 2), self._ratio) as (painter, sprite):
            painter.setPen(QPen(colour("lit"), 1))
            painter.setBrush(colour("strip"))
            painter.drawRoundedRect(slip, 4, 4)
            for index, line in enumerate(lines):
                row = QRectF(6, 2 + index * (pixels + 3), slip.width() - 8, pixels + 3)
                sprite.labels.append(
                    write(painter, row, line, pixels, colour("on_strip"), True, LEFT)
                )
        return sprite

    def note_size(self, lines: tuple[str, ...]) -> QSizeF:
        pixels = self._frame.small_px + 1
        wide = max(text_width(line, pixels, True) for line in lines)
        return QSizeF(wide + 12, len(lines) * (pixels + 3) + 4)

    def title_size(self, place: Place, owner: Side | None) -> QSizeF:
        text, marks = self._title_parts(place, owner)
        pixels = self._frame.small_px
        high = pixels + 2
        return QSizeF(text_width(text, pixels, True) + 6 * bool(text) + high * len(marks), high)

    def _title_parts(self, place: Place, owner: Side | None) -> tuple[str, list[Side | str]]:
        named = self._frame.named
        return place.title * named, [*([owner] if owner else []), *place.facilities[:named]]

    def title(self, place: Place, owner: Side | None, tile: QPoint | None) -> Sprite:
        """A named tile's label, with the emblem of whoever holds it. The origin is its corner.

        It points towards `tile`, if that is given.
        """
        text, marks = self._title_parts(place, owner)
        pill, pixels = QRectF(QPointF(), self.title_size(place, owner)), self._frame.small_px
        high = pill.height()
        with canvas(grown(pill, high), self._ratio) as (painter, sprite):
            if tile is not None:
                root = QPointF(max(high / 2, min(tile.x(), pill.right() - high / 2)), high / 2)
                way = (tile.toPointF() - root) / max(1, length(tile.toPointF() - root)) * high
                across = QPointF(-way.y(), way.x()) * 0.5
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(colour("ink"))
                painter.drawPolygon(QPolygonF([root + way * 1.05, root + across, root - across]))
            painter.setPen(QPen(colour("ink", 120), 0.8))
            painter.setBrush(colour("paper"))
            painter.drawRoundedRect(pill, high / 2, high / 2)
            for index, mark in enumerate(marks):
                disc = QRectF(pill.left() + index * high, pill.top(), high, high)
                if isinstance(mark, Side):
                    draw_emblem(painter, mark, disc)
                else:
                    draw_symbol(painter, mark, grown(disc, -1.5), colour("ink"), 1.1)
            room = pill.adjusted(high * len(marks), 0, 0, 0)
            sprite.labels.append(write(painter, room, text, pixels, colour("ink"), True))
        return sprite

    def gate(self, size: QSize, side: Side, label: str, eastward: bool, closed: bool) -> Sprite:
        """An entry arrow, pointing into the place from outside."""
        frame, rect = self._frame, QRectF(QPointF(), size)
        long, high = frame.place.width() * 0.28, frame.badge * 1.55
        tip, way = (-2.0, -1) if eastward else (rect.width() + 2, 1)
        y, neck = rect.center().y(), high * 0.42
        shape = ((0, 0), (neck, -0.5), (neck, -0.33), (long, -0.33), (long - 3, 0))
        half = [QPointF(tip + way * dx, y + dy * high) for dx, dy in shape]
        arrow = QPolygonF(half + [QPointF(p.x(), 2 * y - p.y()) for p in half[-2:0:-1]])
        with canvas(grown(arrow.boundingRect(), frame.badge), self._ratio) as (painter, sprite):
            painter.setPen(QPen(colour("ink" if monochrome() else "#fcf8ec"), 1.2))
            painter.setBrush(QColor("#77736a") if closed else counter_colour(side.id, side.colour))
            painter.drawPolygon(arrow)
            middle = QPointF(tip + way * long * 0.52, y)
            if long * 0.8 >= text_width(label, frame.least_px, True):
                ink = ink_on(painter.brush().color())
                room = around(middle, long * 0.8)
                sprite.labels.append(
                    write(painter, room, label, frame.name_px, ink, True, least=frame.least_px)
                )
            if closed:
                under = around(middle + QPointF(0, high * 0.33 + frame.badge * 0.45), frame.badge)
                draw_disc(painter, "closed", under, colour("alarm"))
        return sprite

    def glow(self, size: QSize, strong: bool) -> Sprite:
        with canvas(grown(QRectF(QPointF(), size), 11), self._ratio) as (painter, sprite):
            if not self._square:
                painter.fillPath(self._outline(size, -1), colour("lit", 150 if strong else 80))
                painter.strokePath(
                    self._outline(size, -1), QPen(colour("lit"), 3 if strong else 1.4)
                )
                return sprite
            rings = ((9, 60), (7, 110), (4.5, 255)) if strong else ((6, 70), (3.2, 235))
            for spread, alpha in rings:
                painter.fillPath(self._outline(size, spread), colour("lit", alpha))
        return sprite

    def tint(self, size: QSize, tint: Tint, second: bool) -> Sprite:
        """The `second` side's hatching leans the other way."""
        frame, rect = self._frame, QRectF(QPointF(), size)
        with canvas(grown(rect, 2), self._ratio) as (painter, sprite):
            wash = mixed(colour("paper"), colour(tint.colour), tint.strength)
            edge, text = self._outline(size, 0.5), tint.text * frame.named
            body, pixels = rect.adjusted(1, frame.header, -1, -1), frame.name_px + 2
            if self._square:
                painter.fillRect(body, wash)
            else:
                # A tile's terrain must show through.
                painter.fillPath(edge, colour(tint.colour, round(200 * tint.strength)))
                if text:
                    body = QRectF(
                        0, 0, min(body.width(), text_width(text, pixels, True) + 4), pixels + 1
                    )
                    body.moveCenter(self._rect.center())
                    painter.fillRect(body, wash)
                elif not tint.text:
                    self._hatch(painter, edge, readable(colour(tint.colour).name()), second)
            sprite.labels.append(write(painter, body, text, pixels, ink_on(wash), True))
        return sprite

    def veil(self, size: QSize) -> Sprite:
        with canvas(grown(QRectF(QPointF(), size), 2), self._ratio) as (painter, sprite):
            painter.fillPath(self._outline(size, 1), colour("land", 135))
        return sprite

    def marker(self, symbol: str, ground: str) -> Sprite:
        """A round badge about its origin."""
        disc = around(QPointF(), self._frame.badge + 2)
        with canvas(grown(disc, 2), self._ratio) as (painter, sprite):
            draw_disc(painter, symbol, disc, colour(ground), ink_on(colour(ground)))
        return sprite

    def tag_size(self, text: str, symbol: str) -> QSizeF:
        pixels = self._frame.small_px
        high = pixels + 5
        wide = text_width(text, pixels, True) + 9 * bool(text) + (high - 2) * bool(symbol)
        return QSizeF(max(high, wide), high)

    def tag(self, text: str, ground: str, symbol: str = "") -> Sprite:
        """A short word on a pill about its origin."""
        pill, pixels = QRectF(QPointF(), self.tag_size(text, symbol)), self._frame.small_px
        pill.moveCenter(QPointF())
        high = pill.height()
        lead = (high - 2) * bool(symbol)
        ink = ink_on(colour(ground))
        with canvas(grown(pill, 2), self._ratio) as (painter, sprite):
            painter.setPen(QPen(ink, 1))
            painter.setBrush(colour(ground))
            painter.drawRoundedRect(pill, high / 2, high / 2)
            if symbol:
                at = QPointF(pill.left() + high / 2 + 1, 0)
                draw_symbol(painter, symbol, around(at, high - 5), ink, 1.1)
            sprite.labels.append(
                write(painter, pill.adjusted(lead, 0, 0, 0), text, pixels, ink, True)
            )
        return sprite

    def _hatch(self, painter: QPainter, edge: QPainterPath, ink: QColor, mirrored: bool) -> None:
        """So that a wash cannot be taken for a kind of ground, with or without colour."""
        rect = self._rect
        right, left = (rect.height(), 0.0) if mirrored else (0.0, rect.height())
        painter.setClipPath(edge)
        painter.setOpacity(0.3)
        painter.setPen(QPen(ink, 1))
        for x in range(0, round(rect.width() + rect.height()), max(6, round(rect.width() / 7))):
            painter.drawLine(QPointF(x, right), QPointF(x - rect.height(), left))

    def _badges(self, painter: QPainter, place: Place, rect: QRectF, rain: int) -> None:
        size = self._frame.badge
        corner = rect.topRight() - QPointF(size * 0.25, size * 0.32)
        for index, facility in enumerate(reversed(place.facilities)):
            disc = around(corner - QPointF(index * (size + 1), 0), size)
            draw_disc(painter, facility, disc, colour("paper"), colour("ink"))
            if facility == "airstrip" and rain >= 2:
                painter.setPen(QPen(colour("alarm"), 2, c=Qt.PenCapStyle.RoundCap))
                painter.drawLine(disc.topRight(), disc.bottomLeft())

    def _outline(self, size: QSize, spread: float = 0, rise: float = 0) -> QPainterPath:
        rect = grown(QRectF(QPointF(), size), spread - 0.5).adjusted(0, -rise, 0, 0)
        return outline(self._frame.base_map.shape, rect, (2.5 + spread) * self._square)
