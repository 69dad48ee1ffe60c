"""A grouped bar chart. QtCharts is not in the part of Qt that we ship."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from tunisgui.ui.map.canvas import LEFT, RIGHT, text_width, write
from tunisgui.ui.theme import colour, mixed

_ALL_NAMED = 6


class Series(NamedTuple):
    name: str
    colours: Sequence[QColor]  # one for all the bars, or one for each
    values: Sequence[float]
    striped: bool = False  # the second of two set-ups
    intervals: Sequence[tuple[float, float]] = ()


class Bars(QWidget):
    def __init__(
        self, title: str, groups: Sequence[str], series: Sequence[Series], unit: str = ""
    ) -> None:
        super().__init__()
        self._title, self._groups, self.series, self._unit = title, groups, series, unit
        self.setAccessibleName(title)
        self.setAccessibleDescription(
            "; ".join(f"{s.name}: {', '.join(map(self._figure, s.values))}" for s in series)
        )
        self.setMinimumSize(300, 170)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def paintEvent(self, event: QPaintEvent) -> None:
        plot = QRectF(self.rect()).adjusted(42, 60 if len(self.series) > 1 else 42, -8, -24)
        tops = [top for s in self.series for top in (*s.values, *(high for _, high in s.intervals))]
        step = _round_step(max([*tops, 1]) / 4)
        most = step * math.ceil(max([*tops, 1]) / step)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            write(
                painter, QRectF(4, 0, self.width(), 22), self._title, 15, colour("text"), True, LEFT
            )
            for tick in range(round(most / step) + 1):
                y = round(plot.bottom() - plot.height() * tick * step / most) + 0.5
                painter.setPen(QPen(colour("line" if tick else "muted"), 1))
                painter.drawLine(QLineF(plot.left(), y, plot.right(), y))
                text = f"{tick * step:g}{self._unit}"
                write(painter, QRectF(0, y - 8, 37, 16), text, 12, colour("muted"), align=RIGHT)
            self._bars(painter, plot, most)
            if len(self.series) > 1:
                self._key(painter)

    def _bars(self, painter: QPainter, plot: QRectF, most: float) -> None:
        pitch = plot.width() / max(1, len(self._groups))
        wide = min(70, pitch * 0.8 / len(self.series))
        widest = max((text_width(name, 13) for name in self._groups), default=0)
        every = math.ceil((widest + 12) / pitch) if len(self._groups) > _ALL_NAMED else 1
        figures = (self._figure(value) for series in self.series for value in series.values)
        figured = all(text_width(figure, 11) <= wide - 2 for figure in figures)

        def level(value: float) -> float:
            return plot.bottom() - plot.height() * value / most

        for group, name in enumerate(self._groups):
            middle = plot.left() + pitch * (group + 0.5)
            if group % every == 0:
                room = QRectF(middle - pitch * every / 2, plot.bottom() + 3, pitch * every, 18)
                write(painter, room, name, 13, colour("text"))
            for index, series in enumerate(self.series):
                if group >= len(series.values):
                    continue
                value, left = series.values[group], middle + (index - len(self.series) / 2) * wide
                bar = QRectF(left + 1, level(value), wide - 2, plot.bottom() - level(value))
                _fill(painter, bar, series.colours[group % len(series.colours)], series.striped)
                top = bar.top()
                if series.intervals:
                    bottom, top = map(level, series.intervals[group])
                    x = bar.center().x()
                    ends = [QLineF(x - 5, y, x + 5, y) for y in (top, bottom)]
                    for ink, thickness in (("panel", 3.4), ("text", 1.4)):
                        painter.setPen(QPen(colour(ink), thickness))
                        painter.drawLines([QLineF(x, top, x, bottom), *ends])
                if figured:
                    write(
                        painter,
                        QRectF(left + 1, top - 17, wide - 2, 14),
                        self._figure(value),
                        13,
                        colour("text"),
                    )

    def _key(self, painter: QPainter) -> None:
        x = 6.0
        for series in self.series:
            tint = series.colours[0] if len(series.colours) == 1 else colour("muted")
            _fill(painter, QRectF(x, 26, 14, 12), tint, series.striped)
            width = text_width(series.name, 12) + 1
            write(
                painter, QRectF(x + 18, 24, width, 16), series.name, 12, colour("text"), align=LEFT
            )
            x += width + 30

    def _figure(self, value: float) -> str:
        return f"{value:.{int(value < 10 and not self._unit)}f}{self._unit}"


def _fill(painter: QPainter, rect: QRectF, tint: QColor, striped: bool) -> None:
    painter.fillRect(rect, mixed(colour("panel"), tint, 0.3) if striped else tint)
    painter.setPen(QPen(tint, 1))
    painter.setBrush(QBrush(tint, Qt.BrushStyle.BDiagPattern if striped else Qt.BrushStyle.NoBrush))
    painter.drawRect(rect)


def _round_step(least: float) -> float:
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * times for times in (1, 2, 5, 10) if power * times >= least)
