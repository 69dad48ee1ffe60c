"""The projected picture. It is handed public views and has no way to reach anything else."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPolygonF, QResizeEvent
from PySide6.QtWidgets import QWidget

from tunisgui.engine.report import PUBLIC
from tunisgui.engine.text import listing
from tunisgui.engine.view import View
from tunisgui.presentation import show
from tunisgui.presentation.picture import Badge, Listing, Rung, Side
from tunisgui.presentation.presenter import Presenter
from tunisgui.presentation.running_order import CLOCK, MAP, NOTICE, REPLAY
from tunisgui.presentation.show import Programme, Table
from tunisgui.ui.map.canvas import RIGHT, Label, grown
from tunisgui.ui.map.motion import with_old_score
from tunisgui.ui.map.view import MapView
from tunisgui.ui.projector import day_pages, score_pages, surround, table_pages
from tunisgui.ui.projector.brush import (
    CREAM,
    GOLD,
    GROUND,
    LEAST_PX,
    NIGHT,
    Brush,
    off_bottom,
    off_right,
    off_top,
)
from tunisgui.ui.projector.timekeeper import Time
from tunisgui.ui.theme import mixed

_CLOSE_UP = 2.6
_HEAD, _FOOT = 80, 52
_FEW = 4  # battles, which leave room beside the map for the weather
_LEAF_MS, _NEWS_MS = 9000, 4000
_WIDE = 1.55  # of width to height, from which there is room beside the map


class Stage(QWidget):
    def __init__(self, presenter: Presenter[View], sides: Sequence[Side], view: View) -> None:
        super().__init__()
        self._presenter = presenter
        self._sides = {side.id: side for side in sides}
        self.page, self.notice, self.close_up, self.blank = MAP, "", "", False
        self.labels: list[Label] = []
        self.leaf, self.leaves = 0, 1
        self._time = Time()
        self.programme = self._settled = Programme((), "")
        self._badges: Sequence[Badge] = ()
        self._coming: Sequence[Badge] = ()
        self._rungs: Sequence[Rung] = ()
        self._formed: list[str] = []  # the battles on the map, in the order that they formed
        self._fresh: list[str] = []  # those that the last moves made
        self._fading = QTimer(self, singleShot=True, interval=_NEWS_MS)
        self._fading.timeout.connect(lambda: self._announce([]))
        self._playing: int | None = None
        self.map = MapView(presenter.base_map, sides, self)
        self.map.setEnabled(False)
        self.map.setMinimumSize(1, 1)
        self.map.motion.ticked.connect(self._follow)
        leaves = QTimer(self, interval=_LEAF_MS)
        leaves.timeout.connect(self.turn_leaf)
        leaves.start()
        self.setCursor(Qt.CursorShape.BlankCursor)
        self.setAccessibleName("Projector")
        self.show_view(view, animate=False)

    @property
    def pages(self) -> list[str]:
        return self.programme.pages

    def show_view(self, view: View, animate: bool, afresh: bool = False) -> None:
        """`afresh` plays all of its turn's moves, whatever was shown before."""
        if view.audience != PUBLIC:
            raise ValueError("The projector takes only the public view.")
        presenter, motion = self._presenter, self.map.motion
        self.programme = presenter.programme(view)
        self._coming, self._rungs = presenter.strip(view), presenter.ladder(view)
        picture = presenter.picture(view)
        if afresh:
            motion.goal = motion.goal.replace(counters=())
        motion.go_to(picture, animate and self.map.isVisible())
        if not motion.running:
            self._follow(None)

    def turn_to(self, page: str, notice: str, close_up: str, blank: bool) -> None:
        page = page if page in self.pages else MAP
        self.leaf = self.leaf if page == self.page else 0
        self.page, self.notice, self.close_up, self.blank = page, notice, close_up, blank
        self._arrange()
        self.update()

    def turn_leaf(self) -> None:
        if self.leaves > 1:
            self.leaf += 1
            self.update()

    def show_time(self, time: Time) -> None:
        if time != self._time:
            self._time = time
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()
        if self.map.isHidden():
            # Or its first painting would hold up the first move.
            QTimer.singleShot(0, self.map, self.map.grab)

    def paintEvent(self, event: QPaintEvent) -> None:
        self.labels = []
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor("black") if self.blank else NIGHT)
            if self.blank:
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            b, area = Brush(painter, self._scale, self._sides, self.leaf), QRectF(self.rect())
            self._paint_head(b, off_top(area, b(_HEAD)))
            notice = "" if self.page == NOTICE else " ".join(self.notice.split())
            call = self._time.summons or notice
            if self._on_map:
                if self._has_rail:
                    self._paint_rail(b, off_right(area, b(surround.RAIL)))
                foot = off_bottom(area, b(_FOOT))
                if call and (self._playing is None or self._time.summons):
                    surround.call(b, foot, call)
                else:
                    self._paint_foot(b, foot.adjusted(b(14), b(3), -b(14), -b(3)))
            else:
                self._paint_ground(b, area)
                if call:
                    surround.call(b, off_bottom(area, b(_FOOT)), call)
                self._paint_page(b, area.adjusted(b(26), b(16), -b(26), -b(18)))
            self.labels, self.leaves = b.labels, b.leaves

    @property
    def _scale(self) -> float:
        return max(0.1, min(self.height() / 768, self.width() / 1024))

    @property
    def _on_map(self) -> bool:
        return self.page in (MAP, REPLAY)

    @property
    def _has_rail(self) -> bool:
        return self.programme.masthead is not None and self.width() > _WIDE * self.height()

    def _arrange(self) -> None:
        view, scale = self.map, self._scale
        rail = surround.RAIL * scale if self._has_rail else 0
        view.least_px = max(round(LEAST_PX * min(1, scale)), round(LEAST_PX * scale * 0.9))
        body = QRectF(self.rect()).adjusted(0, _HEAD * scale, -rail, -_FOOT * scale)
        view.setGeometry(body.toRect())
        view.setVisible(self._on_map and not self.blank)
        view.fit()
        if self.close_up in view.map.frame.rects:
            view.zoom_by(_CLOSE_UP)
            view.centerOn(view.map.frame.centre(self.close_up))

    def _follow(self, tick: int | None) -> None:
        """While counters move, nothing may give away where they end."""
        moved, self._playing = (tick, self._playing) != (None, None), tick
        battles = self.map.map.picture.battles
        new = [place for place in battles if place not in self._formed]
        self._formed = [place for place in self._formed if place in battles] + new
        self._fresh = [place for place in self._fresh if place in battles]
        if new or not moved:
            self._announce(new if moved else [])
        if tick is None:
            self._badges, self._settled = self._coming, self.programme
        else:
            self._badges = with_old_score(self._coming, self._badges)
        self.update()

    def _announce(self, places: list[str]) -> None:
        self._fresh = places
        if places:
            self._fading.start()
        self.update()

    def _battles(self) -> list[Table]:
        """While counters move: those that have formed so far, and not yet who is in them."""
        if self._playing is None:
            return list(self.programme.battles)
        numbers = {table.place: table.number for table in self.programme.battles}
        return [Table(numbers.get(place), place) for place in self._formed]

    def _paint_head(self, b: Brush, area: QRectF) -> None:
        head, old = self.programme.masthead, self._settled.masthead
        if self._time.countdown and self.page not in (CLOCK, REPLAY):
            surround.clock(b, off_right(area, b(surround.RAIL)), self._time)
        elif head:
            surround.title(b, off_right(area, b(surround.RAIL)), self._presenter.base_map.title)
        if head and old:
            surround.masthead(b, area, old._replace(day=head.day, date=head.date))
        else:
            surround.badges(b, area, self._badges)

    def _paint_rail(self, b: Brush, area: QRectF) -> None:
        b.painter.fillRect(area, GROUND)
        dawn = next((s for s in self.programme.slides if isinstance(s, show.Dawn)), None)
        area, battles = grown(area, -b(10)), self._battles()
        if dawn and len(battles) <= _FEW:
            surround.weather(b, off_bottom(area, b(100 + 30 * len(dawn.effects))), dawn)
        surround.rail(b, area, battles, self._fresh)

    def _paint_foot(self, b: Brush, area: QRectF) -> None:
        rungs, tick = self._rungs, self._playing
        if tick is not None and tick < len(rungs):
            rungs = [r._replace(done=n < tick, now=n == tick) for n, r in enumerate(rungs)]
        caption = next((f"{rung.mark}: {rung.name}" for rung in rungs if rung.now), "")
        seated = self.page == MAP and any(table.number for table in self._battles())
        if caption or self.programme.masthead is None:
            surround.ladder(b, area, rungs)
        elif seated and not (self._has_rail or self._fresh):
            surround.chips(b, area, self._battles())
            return
        if self._fresh:
            news = f"Battle at {listing(self._fresh, most=2)}"
            b.text(off_right(area, area.width() * 0.55), news, 30, GOLD, True, RIGHT)
        rest = "The campaign, day by day" if self.page == REPLAY else self.programme.caption
        b.text(area, caption or rest, 28, CREAM, True)

    def _paint_ground(self, b: Brush, area: QRectF) -> None:
        """The map's own coast, faint, behind every page."""
        painter, base = b.painter, self._presenter.base_map
        painter.fillRect(area, mixed(GROUND, NIGHT, 0.3) if base.land else GROUND)
        zoom = max(area.width() / base.size[0], area.height() / base.size[1])
        coast = [area.topLeft() + QPointF(*point) * zoom for point in base.land]
        painter.save()
        painter.setClipRect(area)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(GROUND)
        painter.drawPolygon(QPolygonF(coast))
        painter.restore()

    def _paint_page(self, b: Brush, area: QRectF) -> None:
        match next((slide for slide in self.programme.slides if slide.title == self.page), None):
            case Listing() as slide:
                table_pages.listing(b, area, slide)
            case show.Seating() as slide:
                table_pages.seating(b, area, slide)
            case show.Dawn() as slide:
                day_pages.dawn(b, area, slide)
            case show.Muster() as slide:
                day_pages.muster(b, area, slide)
            case show.RollOff() as slide:
                day_pages.roll_off(b, area, slide)
            case show.Results() as slide:
                score_pages.results(b, area, slide)
            case show.Chart() as slide:
                score_pages.chart(b, area, slide)
            case _ if self.page == CLOCK:
                day_pages.time_left(b, area, self._time)
            case _:
                b.paragraph(area, self.notice or self._presenter.base_map.title, 110, bold=True)
