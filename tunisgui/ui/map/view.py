"""The map as something to look at: fit, zoom and pan."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, QSize, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QFrame, QGraphicsView, QWidget

from tunisgui.presentation.picture import BaseMap, Side
from tunisgui.ui.map.frame import Bounds, Frame
from tunisgui.ui.map.motion import Motion
from tunisgui.ui.map.scene import MapScene
from tunisgui.ui.theme import SMALLEST_PX, colour

ZOOM_STEP = 1.25
_SLICE_S = 0.015


class MapView(QGraphicsView):
    laid_out = Signal()
    first_painted = Signal()
    touched = Signal()  # by a press, a drag or Esc, which ends whatever is being shown on it

    def __init__(
        self, base_map: BaseMap, sides: Sequence[Side], parent: QWidget | None = None
    ) -> None:
        super().__init__(parent)
        self.map = MapScene(base_map, sides, self)
        self.motion = Motion(self.map)
        self.zoom = 1.0
        self.least_px = SMALLEST_PX
        self.bounds: Bounds | None = None
        self._laid_out_for: object = None
        self._painted = False
        self._stand_in: tuple[QPixmap, QRectF] | None = None
        self._sharpener = QTimer(self)
        self._sharpener.timeout.connect(self._sharpen)
        # Handed a widget that Qt made, PySide loads every widget class to find out what it is.
        self.setViewport(QWidget())
        self.setScene(self.map)
        self.setAccessibleName("Map")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheBackground)
        self.map.backdrop_changed.connect(self.resetCachedContent)
        self.setInteractive(False)
        self.setMinimumSize(320, 200)

    def sizeHint(self) -> QSize:
        return QSize(960, 540)

    def visible_area(self) -> QRectF:
        return QRectF(self.mapToScene(0, 0), QSizeF(self.viewport().size()))

    def fit(self) -> None:
        self.zoom_by(1 / self.zoom)

    def zoom_by(self, factor: float, about: QPoint | None = None) -> None:
        """The spot of the map at `about`, or at the middle, stays where it is."""
        about = self.viewport().rect().center() if about is None else about
        spot = self.map.frame.transform.inverted()[0].map(self.mapToScene(about))
        zoom = max(1.0, min(self.map.frame.most_zoom, self.zoom * factor))
        if zoom != self.zoom and self._painted and self._stand_in is None:
            on_sheet = self.map.frame.transform.inverted()[0].mapRect(self.visible_area())
            self._stand_in = self.viewport().grab(), on_sheet
        self.zoom = zoom
        self.lay_out()
        self.pan(self.mapToScene(about) - self.map.frame.transform.map(spot))

    def pan(self, step: QPointF) -> None:
        """Slide the map by this many pixels."""
        for bar, pixels in (
            (self.horizontalScrollBar(), step.x()),
            (self.verticalScrollBar(), step.y()),
        ):
            bar.setValue(bar.value() - round(pixels))

    def reveal(self, place: str) -> None:
        self.ensureVisible(self.map.frame.rects[place], 40, 40)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._stand_in is None:
            self.map.layers.catch_up()
            super().paintEvent(event)
            if not self._painted:
                self._painted = True
                self.first_painted.emit()
            return
        # A zoom repaints every sprite. Meanwhile the old picture, scaled, keeps the window alive.
        old, on_sheet = self._stand_in
        target = self.map.frame.transform.mapRect(on_sheet).translated(-self.mapToScene(0, 0))
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), colour("land"))
            painter.drawPixmap(target, old, QRectF(old.rect()))
        self._sharpener.start()

    def _sharpen(self) -> None:
        if self.map.layers.warm_up(_SLICE_S):
            self._stand_in = None
            self._sharpener.stop()
            self.viewport().update()

    @property
    def sharp(self) -> bool:
        return self._stand_in is None

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DevicePixelRatioChange:
            self.lay_out()
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_by(ZOOM_STEP ** (event.angleDelta().y() / 120), event.position().toPoint())

    def lay_out(self, afresh: bool = False) -> None:
        size, ratio = self.viewport().size(), self.devicePixelRatioF()
        if (wanted := (size, self.zoom, ratio, self.least_px)) != self._laid_out_for or afresh:
            self._laid_out_for = wanted
            self.motion.finish()
            frame = Frame(self.map.base_map, QSizeF(size), self.zoom, self.least_px, self.bounds)
            self.map.lay_out(frame, ratio)
            self.laid_out.emit()
