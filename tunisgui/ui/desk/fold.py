"""A dock that folds away to one line, which still says how things stand."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QAbstractButton, QDockWidget

from tunisgui.ui.map.canvas import LEFT, RIGHT, write
from tunisgui.ui.theme import colour

_HEIGHT, _LEAST_OPEN, _ANY_HEIGHT = 25, 70, 16_777_215


class Fold(QAbstractButton):
    """The dock's title bar."""

    def __init__(self, dock: QDockWidget) -> None:
        super().__init__(dock)
        self._dock, self._summary = dock, ""
        self.opened = self._foldable = True
        self.setAccessibleName(dock.windowTitle())
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def sizeHint(self) -> QSize:
        return QSize(100, _HEIGHT)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def set_summary(self, summary: str) -> None:
        if summary != self._summary:
            self._summary = summary
            self.setAccessibleDescription(summary)
            self.update()

    def set_open(self, opened: bool, foldable: bool) -> None:
        self.opened, self._foldable = opened, foldable
        if inside := self._dock.widget():
            inside.setVisible(opened)
        self._dock.setMinimumHeight(_HEIGHT + _LEAST_OPEN if opened else _HEIGHT)
        self._dock.setMaximumHeight(_ANY_HEIGHT if opened else _HEIGHT)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), colour("chosen" if self.opened else "window"))
            left = 8
            if self._foldable:
                down, right = ((8, 10), (16, 10), (12, 16)), ((10, 8), (10, 17), (15, 12.5))
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(colour("muted"))
                painter.drawPolygon(
                    QPolygonF([QPointF(*p) for p in (down if self.opened else right)])
                )
                left = 22
            name, title = QRectF(left, 0, 104, _HEIGHT), self._dock.windowTitle()
            write(painter, name, title, 14, colour("text"), True, LEFT)
            rest = QRectF(name.right(), 0, self.width() - name.right() - 8, _HEIGHT)
            write(painter, rest, self._summary, 13, colour("text"), align=RIGHT)
