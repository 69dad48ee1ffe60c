"""How places look: their ground, name plates, badges and entry arrows."""

from PySide6.QtCore import QPoint, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

from tunisgui.presentation.picture import Place, Side, Tint
from tunisgui.ui.map.canvas import LEFT, Sprite, around, canvas, grown, text_width, write
from tunisgui.ui.map.frame import Frame, length, outline
from tunisgui.ui.symbols import draw_disc, draw_emblem, draw_symbol
from tunisgui.ui.theme import colour, ink_on, mixed, readable


class PlaceArt:
    """Each sprite's origin is its place's top left corner."""

    def __init__(self, frame: Frame, ratio: float) -> None:
        self._frame = frame
        self._ratio = ratio
        self._rect = QRectF(QPointF(), frame.place)
        self._square = frame.base_map.shape == "rectangle"

    def ground(self, ground: str, code: str, empty: bool) -> Sprite:
        frame, rect = self._frame, self._rect
        with canvas(grown(rect, 5), self._ratio) as (painter, sprite):
            for spread in (2.2, 1.0):
                painter.fillPath(self._outline(spread).translated(0.6, 1.6), QColor(30, 22, 8, 34))
            painter.fillPath(self._outline(), colour(ground))
            body = rect.adjusted(0, frame.header, 0, 0)
            size = min(body.height() * 0.62, 46)
            for share in (0.25, 0.5, 0.75):
                at = QPointF(body.width() * share, body.center().y() + (share != 0.5) * size * 0.1)
                motif = around(at, size * (1 if share == 0.5 else 0.62))
                draw_symbol(painter, ground, motif, colour("ink", 62 if empty else 26), 1.1)
            if empty and code and frame.named:
                corner = QRectF(4, rect.bottom() - frame.small_px - 4, 30, frame.small_px + 2)
                ink = colour("ink", 190)
                sprite.labels.append(write(painter, corner, code, frame.small_px, ink, align=LEFT))
        return sprite

    def plate(self, place: Place, owner: Side | None, battle: bool, rain: int) -> Sprite:
        """The border, the name and the badges: all that is drawn over arrows."""
        frame, rect = self._frame, self._rect
        lines = frame.name_lines(place.name) if frame.named else []
        line_height = frame.small_px + 1
        rise = line_height * (len(lines) > 1)
        fill = colour("battle" if battle else "paper")
        if owner and not battle:
            fill = mixed(fill, colour(owner.colour), 0.36 if fill.lightness() > 128 else 0.72)
        with canvas(grown(rect, frame.badge + rise), self._ratio) as (painter, sprite):
            edge = self._outline(rise=rise)
            head = QRectF(0, -rise, rect.width(), frame.header + rise)
            painter.save()
            painter.setClipRect(head)
            painter.fillPath(edge, fill)
            painter.restore()
            painter.fillRect(QRectF(0, head.bottom(), rect.width(), 1), colour("casing", 70))
            border = readable(owner.colour) if owner else colour("ink", 190)
            pen = QPen(colour("battle").darker(125), 2.6) if battle else QPen(border, 1.1)
            painter.strokePath(edge, pen)
            ink = ink_on(fill)
            for index, line in enumerate(lines):
                row = head.adjusted(2, 0, -2, 0)
                if rise:
                    row = QRectF(2, 2 - rise + index * line_height, row.width(), line_height + 1)
                pixels = frame.small_px if rise else frame.name_px
                sprite.labels.append(
                    write(painter, row, line, pixels, ink, bold=True, least=frame.least_px)
                )
            self._badges(painter, place, owner, -rise, rain)
        return sprite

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

    def gate(self, side: Side, label: str, eastward: bool, closed: bool) -> Sprite:
        """An entry arrow, pointing into the place from outside."""
        frame, rect = self._frame, self._rect
        long, high = rect.width() * 0.28, frame.badge * 1.55
        tip, way = (-2.0, -1) if eastward else (rect.width() + 2, 1)
        y, neck = rect.center().y(), high * 0.42
        shape = ((0, 0), (neck, -0.5), (neck, -0.33), (long, -0.33), (long - 3, 0))
        half = [QPointF(tip + way * dx, y + dy * high) for dx, dy in shape]
        arrow = QPolygonF(half + [QPointF(p.x(), 2 * y - p.y()) for p in half[-2:0:-1]])
        with canvas(grown(arrow.boundingRect(), frame.badge), self._ratio) as (painter, sprite):
            painter.setPen(QPen(QColor("#fcf8ec"), 1.2))
            painter.setBrush(QColor("#77736a") if closed else colour(side.colour))
            painter.drawPolygon(arrow)
            middle = QPointF(tip + way * long * 0.52, y)
            if frame.named:
                ink = ink_on(painter.brush().color())
                room = around(middle, long * 0.8)
                sprite.labels.append(write(painter, room, label, frame.name_px, ink, bold=True))
            if closed:
                under = around(middle + QPointF(0, high * 0.33 + frame.badge * 0.45), frame.badge)
                draw_disc(painter, "closed", under, colour("alarm"))
        return sprite

    def glow(self, strong: bool) -> Sprite:
        with canvas(grown(self._rect, 11), self._ratio) as (painter, sprite):
            if not self._square:
                painter.fillPath(self._outline(-1), colour("lit", 150 if strong else 80))
                painter.strokePath(self._outline(-1), QPen(colour("lit"), 3 if strong else 1.4))
                return sprite
            rings = ((9, 60), (7, 110), (4.5, 255)) if strong else ((6, 70), (3.2, 235))
            for spread, alpha in rings:
                painter.fillPath(self._outline(spread), colour("lit", alpha))
        return sprite

    def tint(self, tint: Tint, second: bool) -> Sprite:
        """The `second` side's hatching leans the other way."""
        frame = self._frame
        with canvas(grown(self._rect, 2), self._ratio) as (painter, sprite):
            wash = mixed(colour("paper"), colour(tint.colour), tint.strength)
            edge, text = self._outline(0.5), tint.text * frame.named
            body, pixels = self._rect.adjusted(2, frame.header, -2, 0), frame.name_px + 2
            if self._square:
                painter.fillPath(edge, wash)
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

    def veil(self) -> Sprite:
        with canvas(grown(self._rect, 2), self._ratio) as (painter, sprite):
            painter.fillPath(self._outline(1), colour("land", 135))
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

    def _badges(
        self, painter: QPainter, place: Place, owner: Side | None, top: float, rain: int
    ) -> None:
        size = self._frame.badge
        y = top - size * 0.3
        inset = size * 0.35
        if owner:
            draw_emblem(painter, owner, around(QPointF(inset, y), size))
        for index, facility in enumerate(reversed(place.facilities)):
            disc = around(QPointF(self._rect.right() - inset - index * (size + 1), y), size)
            draw_disc(painter, facility, disc, colour("paper"), colour("ink"))
            if facility == "airstrip" and rain >= 2:
                painter.setPen(QPen(colour("alarm"), 2, c=Qt.PenCapStyle.RoundCap))
                painter.drawLine(disc.topRight(), disc.bottomLeft())

    def _outline(self, spread: float = 0, rise: float = 0) -> QPainterPath:
        rect = grown(self._rect, spread - 0.5).adjusted(0, -rise, 0, 0)
        return outline(self._frame.base_map.shape, rect, (3 + spread) * self._square)
