"""The projected picture. It is handed public views and has no way to reach anything else."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from tunisgui.engine.report import PUBLIC
from tunisgui.engine.view import View
from tunisgui.presentation.picture import Badge, Listing, Rung, Side
from tunisgui.presentation.presenter import Presenter
from tunisgui.ui.map.canvas import LEFT, Label, around, grown, text_width, write
from tunisgui.ui.map.motion import with_old_score
from tunisgui.ui.map.view import MapView
from tunisgui.ui.projector.timekeeper import CLOCK
from tunisgui.ui.symbols import draw_emblem, draw_symbol
from tunisgui.ui.theme import colour, font

MAP, NOTICE = "Map", "Notice"
LEAST_PX = 16  # on a 1024 x 768 projector; larger screens scale it up
_CLOSE_UP = 2.6


class Stage(QWidget):
    def __init__(self, presenter: Presenter[View], sides: Sequence[Side], view: View) -> None:
        super().__init__()
        self._presenter = presenter
        self._sides = {side.id: side for side in sides}
        self.page, self.notice, self.close_up, self.blank = MAP, "", "", False
        self._clock, self._summons = Listing(CLOCK, ()), ""
        self.labels: list[Label] = []
        self._badges: Sequence[Badge] = ()
        self._coming: Sequence[Badge] = ()
        self._rungs: Sequence[Rung] = ()
        self._listings: dict[str, Listing] = {}
        self._playing: int | None = None
        self.map = MapView(presenter.base_map, sides, self)
        self.map.setEnabled(False)
        self.map.setMinimumSize(1, 1)
        self.map.motion.ticked.connect(self._follow)
        self.setCursor(Qt.CursorShape.BlankCursor)
        self.setAccessibleName("Projector")
        self.show_view(view, animate=False)

    @property
    def pages(self) -> list[str]:
        return [MAP, *self._listings, CLOCK, NOTICE]

    def show_view(self, view: View, animate: bool) -> None:
        if view.audience != PUBLIC:
            raise ValueError("The projector takes only the public view.")
        self._coming, self._rungs = self._presenter.strip(view), self._presenter.ladder(view)
        self._listings = {listing.title: listing for listing in self._presenter.listings(view)}
        self.map.motion.go_to(self._presenter.picture(view), animate and self.map.isVisible())
        self._follow(self._playing)

    def turn_to(self, page: str, notice: str, close_up: str, blank: bool) -> None:
        self.page = page if page in self.pages else MAP
        self.notice, self.close_up, self.blank = notice, close_up, blank
        self._arrange()
        self.update()

    def show_time(self, clock: Listing, summons: str) -> None:
        changed = summons != self._summons or (self.page == CLOCK and clock != self._clock)
        self._clock, self._summons = clock, summons
        if changed:
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        self.labels = []
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), QColor("black") if self.blank else colour("strip"))
            if self.blank:
                return
            self._paint_badges(painter)
            self._paint_foot(painter)
            if self.page == MAP:
                return
            painter.fillRect(self._body(), colour("panel"))
            area = grown(self._body(), -self._unit * 1.5)
            if self.page == NOTICE:
                self._paint_notice(painter, area)
            else:
                self._paint_listing(painter, area, self._listings.get(self.page, self._clock))

    @property
    def _unit(self) -> int:
        """The smallest text on this screen."""
        return max(LEAST_PX, round(LEAST_PX * min(self.height() / 768, self.width() / 1024) * 0.9))

    def _body(self) -> QRectF:
        foot = 2.4 * self._unit
        return QRectF(self.rect()).adjusted(0, round(3.4 * self._unit), 0, -round(foot))

    def _arrange(self) -> None:
        view = self.map
        view.least_px = self._unit
        view.setGeometry(self._body().toRect())
        view.setVisible(self.page == MAP and not self.blank)
        view.fit()
        if self.close_up in view.map.frame.rects:
            view.zoom_by(_CLOSE_UP)
            view.centerOn(view.map.frame.centre(self.close_up))

    def _follow(self, tick: int | None) -> None:
        self._playing = tick
        self._badges = self._coming if tick is None else with_old_score(self._coming, self._badges)
        self.update()

    def _write(
        self, painter: QPainter, rect: QRectF, text: str, pixels: float, ink: str, **style: Any
    ) -> None:
        made = write(painter, rect, text, round(pixels), colour(ink), least=self._unit, **style)
        self.labels.append(made)

    def _paint_badges(self, painter: QPainter) -> None:
        unit = self._unit
        big, glyph = round(unit * 1.4), unit * 1.9
        widths = [
            max(text_width(badge.label, unit), text_width(badge.value, big, True))
            + (glyph + unit / 3) * bool(badge.glyph)
            for badge in self._badges
        ]
        room = self.width() - unit * (len(widths) + 1)
        squeeze = min(1.0, room / max(1, sum(widths)))
        gap = unit + max(0, room - sum(widths)) / max(1, len(widths) - 1)
        x = float(unit)
        for badge, width in zip(self._badges, widths, strict=True):
            cell = QRectF(x, unit * 0.3, width * squeeze + 2, unit * 1.2)
            x += width * squeeze + gap
            if badge.glyph:
                spot = around(QPointF(cell.left() + glyph / 2, unit * 1.7), glyph)
                if side := self._sides.get(badge.glyph.removeprefix("side:")):
                    draw_emblem(painter, side, spot)
                else:
                    draw_symbol(painter, badge.glyph, spot, colour("on_strip"), unit / 9)
                cell.setLeft(spot.right() + unit / 3)
            self._write(painter, cell, badge.label, unit, "strip_muted", align=LEFT)
            value = cell.adjusted(0, unit * 1.2, 0, unit * 1.6)
            self._write(painter, value, badge.value, big, "on_strip", bold=True, align=LEFT)

    def _paint_foot(self, painter: QPainter) -> None:
        """The ladder, and beside it the notice or else what the ladder is doing."""
        unit, y = self._unit, (self._body().bottom() + self.height()) / 2
        x, caption = unit * 1.6, ""
        for index, rung in enumerate(self._rungs):
            if self._playing is not None and self._playing < len(self._rungs):
                rung = rung._replace(done=index < self._playing, now=index == self._playing)
            disc = around(QPointF(x, y), unit * 1.65)
            painter.setPen(colour("strip_muted"))
            painter.setBrush(colour("lit" if rung.now else "on_strip" if rung.done else "strip"))
            painter.drawEllipse(disc)
            ink = "strip" if rung.now or rung.done else "on_strip"
            self._write(painter, disc, rung.mark, unit * 1.1, ink, bold=True)
            caption = f"{rung.mark}: {rung.name}" if rung.now else caption
            x += unit * 1.9
        rest = QRectF(x, y - unit, self.width() - x - unit, unit * 2)
        call = self._summons or " ".join(self.notice.split()) * (self.page != NOTICE)
        self._write(
            painter, rest, call or caption, unit * 1.3, "lit" if call else "on_strip", align=LEFT
        )

    def _paint_notice(self, painter: QPainter, area: QRectF) -> None:
        flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
        text = self.notice or self._presenter.base_map.title
        for pixels in range(self._unit * 5, self._unit - 1, -2):
            painter.setFont(font(pixels, True))
            if area.contains(painter.boundingRect(area, flags, text)):
                break
        painter.setPen(colour("text"))
        painter.drawText(area, flags, text)

    def _paint_listing(self, painter: QPainter, area: QRectF, listing: Listing) -> None:
        unit = self._unit
        title = QRectF(area.left(), area.top(), area.width(), unit * 2.8)
        self._write(painter, title, listing.title, unit * 2.4, "text", bold=True, align=LEFT)
        area.setTop(title.bottom() + unit / 2)
        rows = listing.rows or ((listing.empty,),)
        cells = range(max(map(len, rows)))
        needs = [max(text_width(r[n], 20, n == 0) for r in rows if n < len(r)) + 24 for n in cells]

        gutter = unit * 2.5

        def fit(columns: int) -> tuple[float, int, float, float]:
            per_column = -(-len(rows) // columns)
            high = min(unit * 5, area.height() / per_column)
            wide = (area.width() - gutter * (columns - 1)) / columns
            return min(high * 0.62, 20 * wide / sum(needs)), per_column, high, wide

        # As many columns as let the type be largest.
        pixels, per_column, high, wide = max(map(fit, (1, 2, 3, 4)))
        pixels = max(unit, pixels)
        for index, row in enumerate(rows):
            column, line = divmod(index, per_column)
            strip = QRectF(
                area.left() + column * (wide + gutter), area.top() + line * high, wide, high
            )
            if line % 2 == 0:
                painter.fillRect(strip, colour("chosen"))
            if column:
                rule = strip.left() - gutter / 2
                painter.fillRect(QRectF(rule - 1, strip.top(), 2, high), colour("muted"))
            x = strip.left() + unit / 2
            for cell, text in enumerate(row):
                width = wide * needs[cell] / sum(needs)
                room = QRectF(x, strip.top(), width - unit / 2, high)
                self._write(painter, room, text, pixels, "text", bold=cell == 0, align=LEFT)
                x += width
