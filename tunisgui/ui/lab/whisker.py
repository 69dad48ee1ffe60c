"""One estimate and its interval, drawn to a scale, for a cell of a table."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from tunisgui.ui.theme import colour

_DOT = 4


class Whisker(QWidget):
    def __init__(self, figures: Sequence[float], scale: tuple[float, float], ink: QColor) -> None:
        """`figures` are the value and the interval's ends. A scale that crosses nought marks it."""
        super().__init__()
        self._figures, self._scale, self._ink = figures, scale, ink
        self.setMinimumSize(60, 2 * _DOT + 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        least, most = self._scale

        def across(figure: float) -> float:
            return _DOT + (self.width() - 2 * _DOT) * (min(figure, most) - least) / (most - least)

        y = self.height() / 2
        at, low, high = map(across, self._figures)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(colour("line"), 1))
            painter.drawLine(QLineF(across(least), y, across(most), y))
            if least < 0:
                painter.setPen(QPen(colour("muted"), 1))
                painter.drawLine(QLineF(across(0), 0, across(0), self.height()))
            painter.setPen(QPen(self._ink, 2.5))
            painter.drawLine(QLineF(low, y, high, y))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(self._ink)
            painter.drawEllipse(QPointF(at, y), _DOT, _DOT)
