"""One settled battle: the forces, what made the odds, the die, and what came of it."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPalette, QPolygonF
from PySide6.QtWidgets import QGridLayout, QLabel

from tunisgui.presentation.recap import Recap
from tunisgui.ui.desk.overlay import Overlay
from tunisgui.ui.forms.painted import Painted
from tunisgui.ui.map.board import Board
from tunisgui.ui.map.canvas import text_width, write
from tunisgui.ui.session import Session
from tunisgui.ui.theme import colour, ink_on, mixed, readable
from tunisgui.ui.widgets import Item, Shelf, column, holder, label, row

_TAG = 62


class OddsBar(Painted[tuple[Recap, int | None, bool]]):
    """The die's faces by result, the face that shows, and whether the die has stopped."""

    def _height(self) -> int:
        return 62

    def _paint(self, painter: QPainter, exposed: QRectF) -> None:
        recap, face, stopped = self.figure
        colours = {side.id: side.colour for side in self._session.system.sides}
        pitch, before = self.width() / sum(share.faces for share in recap.shares), 0
        for share in recap.shares:
            cell = QRectF(before * pitch, 32, share.faces * pitch, 28)
            fill = colour(colours.get(share.side or "", "muted"))
            if stopped and share.side != recap.winner:
                fill = mixed(colour("panel"), fill, 0.35)
            painter.fillRect(cell, fill)
            for text in (f"{share.name} {share.faces}%", f"{share.faces}%"):
                if text_width(text, 14, True) < cell.width() - 4:
                    write(painter, cell, text, 14, ink_on(fill), True)
                    break
            before += share.faces
        if face is not None:
            x = (face - 0.5) * pitch
            tag = QRectF(max(0, min(self.width() - _TAG, x - _TAG / 2)), 1, _TAG, 23)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour("text"))
            painter.drawRoundedRect(tag, 4, 4)
            painter.drawPolygon(QPolygonF([QPointF(x - 6, 23), QPointF(x + 6, 23), QPointF(x, 36)]))
            write(painter, tag, f"Die: {face}", 16, colour("panel"), True)


class RecapCard(Overlay):
    def __init__(self, session: Session, board: Board) -> None:
        self._session = session
        self._title, self._setting = label("", "title"), label("", "muted")
        self._forces, self._outcome, self.bar = Shelf(), Shelf(), OddsBar(session)
        body = holder(column(self._forces, self.bar, self._outcome, None))
        super().__init__(board, "The battle", column(self._title, self._setting, spacing=0), body)

    def show_recap(self, recap: Recap) -> None:
        sides = self._session.system.sides
        self._title.setText(recap.place)
        self._setting.setText(recap.setting)
        units: list[Item] = [
            column(
                _inked(side.name, side.colour, "title"), _centred("\n".join(names)), None, spacing=0
            )
            for side, names in zip(sides, recap.units, strict=True)
        ]
        self._forces.hold(column(_halves(units), _sums(recap)))
        ink = next((side.colour for side in sides if side.id == recap.winner), "text")
        losses: list[Item] = [column(_centred(text), None) for text in recap.losses]
        self._outcome.hold(column(_inked(recap.result, ink, "title"), _halves(losses), spacing=2))
        self.bar.setAccessibleName(", ".join(f"{s.name} {s.faces}%" for s in recap.shares))
        # Sized with the outcome in it, so that it does not jump as the die stops.
        self.show_die(recap, recap.die, True)
        self.show()
        self.keep_clear_of(recap.place, recap.retreat or "")
        self.show_die(recap, None, False)

    def show_die(self, recap: Recap, face: int | None, stopped: bool) -> None:
        self.bar.show_figure((recap, face, stopped))
        self._outcome.setVisible(stopped)


def _centred(text: str, role: str = "") -> QLabel:
    made = label(text, role)
    made.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return made


def _inked(text: str, ink: str, role: str) -> QLabel:
    made = _centred(text, role)
    palette = made.palette()
    palette.setColor(QPalette.ColorRole.WindowText, readable(ink))
    made.setPalette(palette)
    return made


def _halves(items: list[Item]) -> Item:
    made = row(*items, spacing=10)
    for index in range(len(items)):
        made.setStretch(index, 1)
    return made


def _sums(recap: Recap) -> QGridLayout:
    """Each side's figures lie under its units, with their names between."""
    grid = QGridLayout()
    grid.setVerticalSpacing(1)
    for line, (name, first, second) in enumerate(recap.factors):
        total = line == len(recap.factors) - 1
        for index, text in enumerate((first, name, second)):
            made = _centred(text, "strong" if total else "muted" * (index == 1))
            made.setWordWrap(False)
            grid.addWidget(made, line, index, 1, 2)
    for index in range(4):
        grid.setColumnStretch(index, 1)
    return grid
