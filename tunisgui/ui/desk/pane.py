"""Keeps a change of words from laying out the whole window again."""

from PySide6.QtCore import QEvent, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget


class Pane(QWidget):
    """One widget fills it. Unlike a layout, it asks for room only when the least size changes."""

    def __init__(self, inside: QWidget) -> None:
        super().__init__()
        self._inside, self._least = inside, QSize()
        inside.setParent(self)

    def sizeHint(self) -> QSize:
        return self._inside.sizeHint()

    def minimumSizeHint(self) -> QSize:
        self._least = self._inside.minimumSizeHint()
        return self._least

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._inside.resize(event.size())

    def event(self, event: QEvent) -> bool:
        asked = event.type() == QEvent.Type.LayoutRequest
        if asked and self._least != self._inside.minimumSizeHint():
            self.updateGeometry()
        return super().event(event)
