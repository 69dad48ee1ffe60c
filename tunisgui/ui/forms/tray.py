"""Counters waiting to be dragged on to the map."""

import math

from PySide6.QtCore import QEvent, QPoint, QRectF, QSize, Qt
from PySide6.QtGui import (
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QSizePolicy, QToolTip, QWidget

from tunisgui.presentation.picture import Counter
from tunisgui.ui.map.board import Board
from tunisgui.ui.map.canvas import Sprite, grown, write
from tunisgui.ui.map.counter_art import face, pile_sprite
from tunisgui.ui.map.frame import FULL_COUNTER
from tunisgui.ui.session import Session
from tunisgui.ui.theme import SMALLEST_PX, colour
from tunisgui.ui.widgets import action_menu, card_html

_SIZE = FULL_COUNTER
_GAP = 4
_NOTE = 14


class Tray(QWidget):
    """One side's tray. A counter that has been placed stays, faded, with where it is going."""

    def __init__(self, session: Session, board: Board, side: str, name: str = "") -> None:
        super().__init__()
        self._name = name
        self.setAccessibleName(f"{session.system.audience_names[side]}: {name or 'tray'}")
        self._session, self._board, self._side = session, board, side
        self.counters: list[Counter] = []
        self._sprites: dict[tuple[Counter, bool, float], Sprite] = {}
        self._pressed: tuple[QPoint, str] | None = None
        self._dragging = False
        self._cursor = 0
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        session.selected.connect(self.update)

    def refresh(self) -> None:
        before, whose = self.counters, (self._side, self._name)
        self.counters = [c for c in self._session.picture.tray if (c.side, c.tray) == whose]
        self._cursor = max(0, min(self._cursor, len(self.counters) - 1))
        self.setVisible(bool(self.counters))
        if self.counters != before:
            self.updateGeometry()
            self.update()

    def rect_of(self, index: int) -> QRectF:
        columns = self._columns(self.width())
        row, column = divmod(index, columns)
        pitch = self.width() / columns
        x = round(column * pitch + (pitch - _SIZE) / 2)
        return QRectF(x, 3 + row * (_SIZE + _GAP), _SIZE, _SIZE)

    def heightForWidth(self, width: int) -> int:
        return math.ceil(len(self.counters) / self._columns(width)) * (_SIZE + _GAP) + 3

    def sizeHint(self) -> QSize:
        return QSize(_SIZE + _GAP, self.heightForWidth(self.width()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        # Its hint is also its greatest height, and was given for another width.
        if self.height() != self.heightForWidth(self.width()):
            self.updateGeometry()

    def paintEvent(self, event: QPaintEvent) -> None:
        ratio = self.devicePixelRatioF()
        with QPainter(self) as painter:
            for index, counter in enumerate(self.counters):
                rect = self.rect_of(index)
                key = (face(counter), counter.id in self._session.selection, ratio)
                if key not in self._sprites:
                    self._sprites[key] = pile_sprite([counter], _SIZE, key[1], ratio)
                painter.setOpacity(0.6 if counter.note and not key[1] else 1)
                painter.drawPixmap(
                    rect.topLeft() + self._sprites[key].offset, self._sprites[key].pixmap
                )
                painter.setOpacity(1)
                if counter.note:
                    band = QRectF(rect.left() - 1, rect.bottom() - _NOTE, _SIZE + 2, _NOTE)
                    painter.fillRect(band, colour("strip"))
                    write(painter, band, counter.note, SMALLEST_PX, colour("on_strip"))
                if self.hasFocus() and index == self._cursor:
                    painter.setPen(QPen(colour("accent"), 2))
                    painter.drawRect(grown(rect, 1))

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().event(event)
        name, session = self._at(event.pos()), self._session
        text = card_html(session.presenter.counter_card(session.view, name)) if name else ""
        QToolTip.showText(event.globalPos(), text, self)
        return True

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._dragging:
            self._board.drag.cancel()
        elif name := self._at(point):
            if event.button() == Qt.MouseButton.RightButton:
                self._offer(name, point)
            else:
                self._pressed = point, name

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None:
            return
        (start, name), point = self._pressed, event.position().toPoint()
        if not self._dragging:
            if (point - start).manhattanLength() < QApplication.startDragDistance():
                return
            self._dragging = True
            self._board.drag.lift(self._in_hand(name), self._on_map(start), from_tray=True)
        self._board.drag.move(self._on_map(point), False)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, dragging = self._pressed, self._dragging
        self._pressed, self._dragging = None, False
        adding = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
        if dragging:
            self._board.drag.drop(self._on_map(event.position().toPoint()))
        elif pressed and event.modifiers() & adding:
            self._session.toggle([pressed[1]])
        elif pressed:
            self._session.select([pressed[1]])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, columns = event.key(), self._columns(self.width())
        steps: dict[int, int] = {
            Qt.Key.Key_Left: -1,
            Qt.Key.Key_Right: 1,
            Qt.Key.Key_Up: -columns,
            Qt.Key.Key_Down: columns,
        }
        if key in steps:
            self._cursor = max(0, min(len(self.counters) - 1, self._cursor + steps[key]))
            self.update()
        elif key == Qt.Key.Key_Space:
            self._session.toggle([self.counters[self._cursor].id])
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._offer(
                self.counters[self._cursor].id, self.rect_of(self._cursor).center().toPoint()
            )
        else:
            super().keyPressEvent(event)

    def _offer(self, name: str, point: QPoint) -> None:
        session = self._session
        if actions := session.presenter.actions(session.view, self._in_hand(name)):
            menu = action_menu(actions, session.give, self)
            menu.aboutToHide.connect(menu.deleteLater)
            menu.popup(self.mapToGlobal(point))

    def _in_hand(self, name: str) -> tuple[str, ...]:
        chosen = tuple(c.id for c in self.counters if c.id in self._session.selection)
        return chosen if name in chosen else (name,)

    def _at(self, point: QPoint) -> str | None:
        hits = (c.id for n, c in enumerate(self.counters) if self.rect_of(n).contains(point))
        return next(hits, None)

    def _on_map(self, point: QPoint) -> QPoint:
        return self._board.viewport().mapFromGlobal(self.mapToGlobal(point))

    @staticmethod
    def _columns(width: int) -> int:
        return max(1, width // (_SIZE + _GAP))
