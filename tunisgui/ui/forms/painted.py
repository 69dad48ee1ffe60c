"""Figures that are painted: the days' dice, the ladder, the gauge and the ledger."""

from functools import lru_cache
from typing import Generic, TypeVar

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from tunisgui.presentation.panels import Days, Gauge, Ladder, Ledger, Phase
from tunisgui.ui.map.canvas import LEFT, RIGHT, Sprite, around, canvas, grown, write
from tunisgui.ui.session import Session
from tunisgui.ui.symbols import draw_emblem, draw_symbol
from tunisgui.ui.theme import SMALLEST_PX, colour, ink_on, mixed, readable

FigureT = TypeVar("FigureT")
_RUNG, _LINE = 21, 18


class Painted(QWidget, Generic[FigureT]):
    figure: FigureT

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._kept: tuple[object, Sprite] | None = None

    def show_figure(self, figure: FigureT) -> None:
        self.figure, self._kept = figure, None
        self.setFixedHeight(self._height())
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        """What is in sight is kept, since the docks repaint whenever any of them is laid out."""
        seen = QRectF(self.visibleRegion().boundingRect() | event.rect())
        key = seen, self.width(), self.devicePixelRatioF(), colour("panel")
        if self._kept is None or self._kept[0] != key:
            with canvas(seen, self.devicePixelRatioF()) as (painter, sprite):
                self._paint(painter, seen)
            self._kept = key, sprite
        with QPainter(self) as painter:
            painter.drawPixmap(self._kept[1].offset, self._kept[1].pixmap)

    def _height(self) -> int:
        raise NotImplementedError

    def _paint(self, painter: QPainter, exposed: QRectF) -> None:
        raise NotImplementedError


class Disc(Painted[tuple[str, bool]]):
    """One space on a track, and whether it has been reached."""

    def _height(self) -> int:
        self.setFixedWidth(24)
        return 24

    def _paint(self, painter: QPainter, exposed: QRectF) -> None:
        (mark, reached), disc = self.figure, grown(QRectF(self.rect()), -1.5)
        style = Qt.PenStyle.SolidLine if reached else Qt.PenStyle.DotLine
        painter.setPen(QPen(colour("muted"), 1.2, style))
        painter.setBrush(colour("accent" if reached else "panel"))
        painter.drawEllipse(disc)
        write(painter, disc, mark, 14, colour("on_accent" if reached else "muted"), bold=True)


class DaysView(Painted[Days]):
    def _height(self) -> int:
        return 62

    def _paint(self, painter: QPainter, exposed: QRectF) -> None:
        width = min(64, self.width() / len(self.figure.days))
        for index, (name, glyph, words) in enumerate(self.figure.days):
            today = index == self.figure.today
            cell = grown(QRectF(round(index * width), 0, round(width), self.height()), -1.5)
            painter.setPen(QPen(colour("accent" if today else "line"), 1))
            painter.setBrush(colour("chosen" if today else "field"))
            painter.drawRoundedRect(cell, 4, 4)
            top = QRectF(cell.left(), 4, cell.width(), 13)
            write(painter, top, name, 12, colour("muted"))
            if glyph:
                ink = colour("warning" if glyph == "sun" else "text")
                draw_symbol(painter, glyph, around(QPointF(cell.center().x(), 31), 22), ink, 1.4)
                write(painter, top.translated(0, 41), words, 12, colour("text"))


class LadderView(Painted[Ladder]):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._playing: int | None = None
        self.setAccessibleName("The day's phases")
        session.ticked.connect(self._follow)

    def _follow(self, tick: int | None) -> None:
        """Keep pace with the counters that the map is still moving."""
        self._playing, self._kept = tick, None
        self.update()

    def _height(self) -> int:
        return _RUNG * len(self.figure.phases) + 2

    def _paint(self, painter: QPainter, exposed: QRectF) -> None:
        phases, done, current, alert = self.figure
        if self._playing is not None and self._playing < len(phases):
            done, current, alert = self._playing, self._playing, ""
        painter.setPen(QPen(colour("line"), 2))
        painter.drawLine(14, _RUNG // 2, 14, self.height() - _RUNG // 2)
        look = self.width(), self.devicePixelRatioF(), colour("panel").name()
        for index, phase in enumerate(phases):
            now, past = index == current, index < done
            note = alert if now and alert else phase.when_done if past else phase.when_due
            sprite = _rung(phase, note, now, past, *look)
            painter.drawPixmap(QPointF(0, index * _RUNG + 1), sprite.pixmap)


@lru_cache(maxsize=64)
def _rung(
    phase: Phase, note: str, now: bool, past: bool, width: int, ratio: float, theme: str
) -> Sprite:
    """Kept for each `theme`, since a pulse changes only two of them."""
    rung = QRectF(0, 0, width, _RUNG)
    with canvas(rung, ratio) as (painter, sprite):
        if now:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour("chosen"))
            painter.drawRoundedRect(rung, 4, 4)
        disc = around(QPointF(14, rung.center().y()), 17)
        painter.setPen(QPen(colour("accent" if past or now else "muted"), 2 if now else 1))
        painter.setBrush(colour("accent" if past else "field"))
        painter.drawEllipse(disc)
        write(painter, disc, phase.mark, 12, colour("on_accent" if past else "text"), True)
        ink = colour("text" if past or now else "muted")
        draw_symbol(painter, phase.glyph, around(QPointF(38, rung.center().y()), 14), ink)
        write(painter, rung.adjusted(52, 0, 0, 0), phase.name, 14, ink, now, LEFT)
        write(painter, rung.adjusted(0, 0, -6, 0), note, 12, colour("muted"), align=RIGHT)
    return sprite


class LedgerView(Painted[Ledger]):
    """There may be hundreds of rows, so only those in sight are painted."""

    def _height(self) -> int:
        rows = self.figure.rows
        self.setAccessibleName("; ".join(f"{name} {figure}" for name, _, figure, _ in rows))
        return _LINE * len(rows)

    def _paint(self, painter: QPainter, exposed: QRectF) -> None:
        first, last = int(exposed.top()) // _LINE, int(exposed.bottom()) // _LINE
        for index, (name, why, figure, total) in enumerate(
            self.figure.rows[first : last + 1], first
        ):
            line, ink = QRectF(0, index * _LINE, self.width(), _LINE), colour("text")
            if total:
                painter.fillRect(line, colour("chosen"))
            write(painter, QRectF(3, line.top(), 84, _LINE), name, 13, ink, total, LEFT)
            write(painter, line.adjusted(90, 0, -26, 0), why, 12, colour("muted"), align=LEFT)
            write(painter, line.adjusted(0, 0, -3, 0), figure, 13, ink, total, RIGHT)


class GaugeView(Painted[Gauge]):
    def _height(self) -> int:
        return 78

    def _paint(self, painter: QPainter, exposed: QRectF) -> None:
        (points, bands, needle), (left, right) = self.figure, self._session.system.sides
        width, pitch = self.width(), self.width() / len(bands)
        draw_emblem(painter, left, around(QPointF(12, 14), 24))
        draw_emblem(painter, right, around(QPointF(width - 12, 14), 24))
        half = QRectF(30, 0, width / 2 - 32, 28)
        write(painter, half, f"{left.name} {points[0]}", 21, readable(left.colour), True, LEFT)
        half.moveRight(width - 30)
        write(painter, half, f"{points[1]} {right.name}", 21, readable(right.colour), True, RIGHT)
        colours = {left.id: left.colour, right.id: right.colour, None: "muted"}
        for index, band in enumerate(bands):
            cell, now = QRectF(index * pitch + 1, 42, pitch - 2, 34), index == int(needle)
            tint = colour(colours[band.side])
            fill = tint if now else mixed(colour("panel"), tint, 0.12 + 0.07 * band.weight)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(fill)
            painter.drawRoundedRect(cell, 3, 3)
            for number, word in enumerate(band.words):
                line = cell.translated(0, (number - (len(band.words) - 1) / 2) * 14)
                write(painter, line, word, SMALLEST_PX + 1, ink_on(fill), now)
        x = needle * pitch
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour("text"))
        painter.drawPolygon(QPolygonF([QPointF(x - 6, 32), QPointF(x + 6, 32), QPointF(x, 42)]))
