"""The strip that always shows the turn, the weather, the score and the time left."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QAction, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolButton, QWidget

from tunisgui.presentation.picture import Badge
from tunisgui.ui.docks.cue_bar import CueBar
from tunisgui.ui.map.canvas import LEFT, around, text_width, write
from tunisgui.ui.map.motion import with_old_score
from tunisgui.ui.projector.timekeeper import Timekeeper
from tunisgui.ui.session import Session
from tunisgui.ui.symbols import draw_emblem, draw_symbol
from tunisgui.ui.theme import STRIP_PX, colour
from tunisgui.ui.widgets import holder, row

_GLYPH = 22


class Badges(QWidget):
    clicked = Signal(str)  # the panel behind the badge

    def __init__(self, session: Session, timekeeper: Timekeeper) -> None:
        super().__init__()
        self._session, self._timekeeper = session, timekeeper
        self._sides = {side.id: side for side in session.system.sides}
        self.badges: list[Badge] = []
        self.setFixedHeight(STRIP_PX)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._moving = False
        session.ticked.connect(self._follow_motion)
        session.changed.connect(self._refresh)
        timekeeper.ticked.connect(self._refresh)
        self._refresh()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for badge, cell in self._cells():
                if badge.glyph:
                    glyph = around(QPointF(cell.left() + _GLYPH / 2, STRIP_PX / 2), _GLYPH)
                    if side := self._sides.get(badge.glyph.removeprefix("side:")):
                        draw_emblem(painter, side, glyph)
                    else:
                        draw_symbol(painter, badge.glyph, glyph, colour("on_strip"), 1.5)
                    cell.setLeft(glyph.right() + 6)
                top = QRectF(cell.left(), 3, cell.width() + 2, 13)
                write(painter, top, badge.label, 12, colour("strip_muted"), align=LEFT)
                write(
                    painter, top.translated(0, 16), badge.value, 16, colour("on_strip"), True, LEFT
                )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for badge, cell in self._cells():
            if badge.panel and cell.contains(event.position()):
                self.clicked.emit(badge.panel)

    def _cells(self) -> Iterator[tuple[Badge, QRectF]]:
        widths = [
            max(text_width(badge.label, 12), text_width(badge.value, 16, True))
            + (_GLYPH + 6) * bool(badge.glyph)
            for badge in self.badges
        ]
        spare = (self.width() - 10 - sum(widths)) / max(1, len(widths))
        gap = max(8.0, min(34, spare))
        squeeze = min(1.0, (self.width() - 10 - gap * len(widths)) / max(1, sum(widths)))
        x = 10.0
        for badge, width in zip(self.badges, widths, strict=True):
            yield badge, QRectF(x, 0, width * squeeze, STRIP_PX)
            x += width * squeeze + gap

    def _follow_motion(self, tick: int | None) -> None:
        self._moving = tick is not None
        if tick is None:
            self._refresh()

    def _refresh(self) -> None:
        session = self._session
        before, self.badges = self.badges, list(session.snapshot.badges)
        if left := self._timekeeper.countdown:
            self.badges.append(Badge(left.label, left.left, "clock", "clocks"))
        if not session.is_staff:
            side = self._sides.get(session.audience)
            self.badges.append(Badge("Shown as", side.name if side else "Public"))
        if self._moving:
            self.badges = with_old_score(self.badges, before)
        self.setAccessibleName("; ".join(f"{b.label}: {b.value}" for b in self.badges))
        if self.badges != before:
            self.update()


def strip(badges: Badges, actions: Sequence[QAction], cues: Timekeeper | None) -> QWidget:
    """A cue takes the badges' place, so that the map does not move."""
    buttons = []
    for action in actions:
        tool = QToolButton()
        tool.setDefaultAction(action)
        tool.setIconSize(QSize(20, 20))
        tool.setFixedSize(tool.sizeHint())  # or Undo's new words would lay out every dock
        tool.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        buttons.append(tool)
    layout = row(badges, *buttons, spacing=2)
    layout.setContentsMargins(0, 0, 6, 0)
    made = holder(layout, "strip")
    if cues:
        bar = CueBar(cues, made)
        layout.insertWidget(0, bar, 1)
        bar.raised.connect(badges.setHidden)
        bar.refresh()
    return made
