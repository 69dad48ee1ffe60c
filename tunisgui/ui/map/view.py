"""The map as something to look at: fit, zoom and pan."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QFrame, QGraphicsView, QWidget

from tunisgui.core.picture import Sheet, Side
from tunisgui.ui.map.frame import Bounds, Frame
from tunisgui.ui.map.motion import Motion
from tunisgui.ui.map.scene import MapScene
from tunisgui.ui.theme import SMALLEST_PX

ZOOM_STEP = 1.25


class MapView(QGraphicsView):
    laid_out = Signal()

    def __init__(self, sheet: Sheet, sides: Sequence[Side], parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.map = MapScene(sheet, sides, self)
        self.motion = Motion(self.map)
        self.zoom = 1.0
        self.least_px = SMALLEST_PX
        self.bounds: Bounds | None = None
        self._laid_out_for: object = None
        # Handed a widget that Qt made, PySide loads every widget class to find out what it is.
        self.setViewport(QWidget())
        self.setScene(self.map)
        self.setAccessibleName("Map")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheBackground)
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
        self.zoom = max(1.0, min(self.map.frame.most_zoom, self.zoom * factor))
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
        self.map.catch_up()
        super().paintEvent(event)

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
            frame = Frame(self.map.sheet, QSizeF(size), self.zoom, self.least_px, self.bounds)
            self.map.lay_out(frame, ratio)
            self.resetCachedContent()
            self.viewport().update()
            self.laid_out.emit()
