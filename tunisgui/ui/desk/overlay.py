"""A card that lies over a corner of the map."""

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtWidgets import QLayout, QWidget

from tunisgui.ui.inputs import scrolling
from tunisgui.ui.map.board import Board
from tunisgui.ui.map.canvas import grown
from tunisgui.ui.widgets import column

_MARGIN, _CLEARANCE = 8, 16
_WIDTH = 390


class Overlay(QWidget):
    def __init__(self, board: Board, name: str, head: QLayout, body: QWidget) -> None:
        """The body scrolls if the map is too low for it."""
        super().__init__(board)
        self._board, self._head, self._body = board, head, body
        self._clear_of: tuple[str, ...] = ()
        self._size = QSize()
        self.setObjectName("overlay")
        self.setAccessibleName(name)
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        body.setObjectName("overlay-body")
        body.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        scroll = scrolling(body)
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayout(column(head, scroll, margin=_MARGIN, spacing=0))
        board.laid_out.connect(self._place)

    def keep_clear_of(self, *places: str) -> None:
        """It takes the size of what it now holds, and the corner that covers least of these."""
        self._clear_of = tuple(filter(None, places))
        inside = _WIDTH - 2 * _MARGIN
        height = self._head.totalHeightForWidth(inside) + self._body.heightForWidth(inside)
        self._size = QSize(_WIDTH, height + 2 * _MARGIN + 2)
        self._place()

    def _place(self) -> None:
        board = self._board
        room = board.rect().adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        size = self._size.boundedTo(room.size())
        corners = (
            QRect(QPoint(x, y), size)
            for y in (room.top(), room.bottom() + 1 - size.height())
            for x in (room.left(), room.right() + 1 - size.width())
        )
        rects = (grown(board.map.frame.rects[place], _CLEARANCE) for place in self._clear_of)
        kept = [board.mapFromScene(rect).boundingRect() for rect in rects]

        def covered(corner: QRect) -> list[int]:
            return [(both := corner & rect).width() * both.height() for rect in kept]

        self.setGeometry(min(corners, key=covered))
