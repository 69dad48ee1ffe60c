"""Counters in the hand: from the lift, through the preview, to the drop."""

from PySide6.QtCore import (
    QEasingCurve,
    QEvent,
    QObject,
    QPoint,
    QPointF,
    Qt,
    QTimer,
    QVariantAnimation,
)
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QGraphicsPixmapItem

from tunisgui.presentation.drag import Grab, Preview
from tunisgui.ui.map.view import MapView
from tunisgui.ui.session import Session
from tunisgui.ui.widgets import label, set_role

_EDGE = 28  # pixels from the edge at which a zoomed map starts to slide
_REFUSAL_MS = 6000


class Drag(QObject):
    """Points are in the map's viewport, wherever the drag began."""

    def __init__(self, view: MapView, session: Session) -> None:
        super().__init__(view)
        self._view, self._scene, self._session = view, view.map, session
        self.grab: Grab | None = None
        self._ghost: QGraphicsPixmapItem | None = None
        self._home = QPointF()
        self._point = QPoint()
        self._place: str | None = None
        self._tracing = False
        self._preview: Preview | None = None
        self.callout = label("", wrap=False)
        self.callout.setParent(view)
        self.callout.setObjectName("callout")
        self.callout.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.callout.hide()
        self._fade = QTimer(self, singleShot=True, interval=_REFUSAL_MS)
        self._fade.timeout.connect(self.callout.hide)
        self._slide = QTimer(self, interval=30)
        self._slide.timeout.connect(self._slide_at_edge)
        self._spring = QVariantAnimation(self)
        self._spring.setDuration(280)
        self._spring.setEasingCurve(QEasingCurve.Type.OutBack)
        self._spring.valueChanged.connect(self._spring_to)
        self._spring.finished.connect(self._put_down)
        view.laid_out.connect(self._relight)
        session.changed.connect(self._abandon)

    def lift(self, counters: tuple[str, ...], point: QPoint, from_tray: bool = False) -> None:
        self._abandon()
        self._view.motion.finish()
        self._view.touched.emit()
        self._scene.close_fan()
        self.grab = Grab(counters, from_tray, override=self._session.overriding)
        self._ghost = self._scene.fly([self._session.counters[name] for name in counters])
        self._ghost.setOpacity(0.92)
        self._home = self._view.mapToScene(point)
        self._point = point
        self._relight()
        self._slide.start()
        # Keys go to whichever widget has the focus, which may be the command bar.
        if app := QApplication.instance():
            app.installEventFilter(self)

    def move(self, point: QPoint, tracing: bool) -> None:
        if self.grab is None or self._ghost is None:
            return
        self._point = point
        spot = self._view.mapToScene(point)
        # Held by its corner, the counter hides neither the pointer's place nor its name.
        self._ghost.setPos(spot + QPointF(0.55, 0.6) * self._scene.frame.counter)
        inside = self._view.viewport().rect().contains(point)
        slack = 0 if tracing or self._scene.frame.tiled else self._scene.frame.badge
        place = self._scene.frame.place_at(spot, slack) if inside else None
        if (place, tracing) != (self._place, self._tracing):
            self._place, self._tracing = place, tracing
            if tracing and place:
                self._trace(place)
            self._show_preview()
        self._place_callout()

    def drop(self, point: QPoint) -> None:
        self.move(point, False)
        grab, preview, place = self.grab, self._preview, self._place
        if grab is None:
            return
        self._end()
        if preview and preview.commands:
            # Kept in the hand until the rules agree, so that a late refusal springs back too.
            self._session.give(*preview.commands).then(self._view, self._let_go)
            return
        if not grab.from_tray and place and place == self._origin(grab):
            refusal = ""
        elif preview:
            refusal = preview.text
        else:
            on_map = self._view.viewport().rect().contains(point)
            refusal = "Let go over a place on the map." if on_map else ""
        self._let_go(refusal)

    def _let_go(self, refusal: str) -> None:
        if self.grab is None:  # or another drag has begun while a slow disk saved this one
            self._spring_back()
        if refusal:
            self._say(refusal, "refused")
            self._fade.start()

    def cancel(self) -> None:
        self._end()
        self._spring_back()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if self.grab is None or not isinstance(event, QKeyEvent):
            return False
        if event.type() == QEvent.Type.KeyPress:
            if event.key() == Qt.Key.Key_Escape:
                self.cancel()
            elif event.key() == Qt.Key.Key_Shift:
                self.move(self._point, True)
            elif event.key() == Qt.Key.Key_Backspace:
                self.grab = self.grab._replace(via=self.grab.via[:-1])
                self._relight()
        event.accept()
        return True

    def _origin(self, grab: Grab) -> str | None:
        return self._session.counters[grab.counters[0]].place

    def _trace(self, place: str) -> None:
        """Add a waypoint, or take back those after a place already passed."""
        assert self.grab is not None
        if self.grab.from_tray or self.grab.override or not self._scene.base_map.places:
            return
        via = self.grab.via
        if place in via:
            via = via[: via.index(place) + 1]
        else:
            via = () if place == self._origin(self.grab) else (*via, place)
        self.grab = self.grab._replace(via=via)
        self._light(self.grab)

    def _light(self, grab: Grab) -> None:
        lit = self._session.presenter.reach(self._session.view, grab)
        self._scene.show_reach(lit, self._origin(grab))

    def _relight(self) -> None:
        if self.grab is not None:
            self._light(self.grab)
            self._show_preview()

    def _show_preview(self) -> None:
        assert self.grab is not None
        grab, place, self._preview = self.grab, self._place, None
        if place is None:
            self._scene.show_route((), None, grab.via)
            self.callout.hide()
            return
        if grab.via[-1:] == (place,):
            grab = grab._replace(via=grab.via[:-1])
        preview = self._preview = self._session.presenter.preview(self._session.view, grab, place)
        self._scene.show_route(
            preview.arrows, place if preview.commands else None, grab.via, preview.shapes
        )
        self._say(preview.text, "refused" if not preview.commands else "caution" * preview.warning)

    def _say(self, text: str, role: str) -> None:
        callout = self.callout
        set_role(callout, role)
        callout.setText(text)
        widest = min(self._view.width() - 16, 380 if role == "refused" else 640)
        callout.setWordWrap(False)
        width = min(callout.sizeHint().width(), widest)
        callout.setWordWrap(width == widest)
        callout.resize(width, callout.heightForWidth(width))
        callout.show()
        self._place_callout()

    def _place_callout(self) -> None:
        size, room, frame = self.callout.size(), self._view.size(), self._scene.frame
        # Ahead of the pointer, where the route is not.
        ahead = self._view.mapToScene(self._point) - self._home
        below = self._point.y() + int(frame.counter * 1.25) + 8
        above = self._point.y() - size.height() - int(frame.place.height() * 0.8)
        fits = below + size.height() <= room.height()
        y = above if not fits or (ahead.y() < -frame.place.height() / 2 and above > 0) else below
        x = self._point.x() - (40 if ahead.x() > 0 else size.width() - 40)
        x = min(x, room.width() - size.width() - 6)
        self.callout.move(max(6, x), max(6, y))

    def _slide_at_edge(self) -> None:
        room, x, y = self._view.viewport().rect(), self._point.x(), self._point.y()
        east = (x < _EDGE) - (x > room.width() - _EDGE)
        south = (y < _EDGE) - (y > room.height() - _EDGE)
        if self._view.zoom > 1 and room.contains(self._point) and (east or south):
            self._view.pan(QPointF(east, south) * 18)
            self.move(self._point, self._tracing)

    def _end(self) -> None:
        self.grab, self._place, self._preview, self._tracing = None, None, None, False
        self._slide.stop()
        self._fade.stop()
        self._scene.show_reach(None)
        self._scene.show_route((), None, ())
        self.callout.hide()
        if app := QApplication.instance():
            app.removeEventFilter(self)

    def _spring_back(self) -> None:
        if self._ghost is not None:
            self._spring.setStartValue(self._ghost.pos())
            self._spring.setEndValue(self._home)
            self._spring.start()

    def _spring_to(self, point: QPointF) -> None:
        if self._ghost is not None and self.grab is None:
            self._ghost.setPos(point)

    def _put_down(self) -> None:
        if self._ghost is not None:
            self._scene.removeItem(self._ghost)
            self._ghost = None

    def _abandon(self) -> None:
        self._spring.stop()
        self._end()
        self._put_down()
