"""The editor's map: the same scene as play, with a tool in the hand."""

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QShowEvent
from PySide6.QtWidgets import QApplication

from tunisgui.geometry.grid import cell_name, column_and_row
from tunisgui.geometry.plane import Point
from tunisgui.presentation.picture import Shape
from tunisgui.scenario.editing.document import Doc
from tunisgui.scenario.editing.support import PICTURE_TOOLS, SELECT, Spot, Tool, sides_of, visited
from tunisgui.ui.editor.draft import EditedScenario
from tunisgui.ui.map.view import MapView

_ARROWS: dict[int, Point] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class Canvas(MapView):
    named = Signal()  # a new thing wants its name typed

    def __init__(self, draft: EditedScenario) -> None:
        self._draft = draft
        self._spots: list[Spot] = []
        self._cursor: Spot | None = None  # the keyboard's pointer
        super().__init__(draft.support.sketch(draft.doc)[0], sides_of(draft.doc))
        self.tool: Tool = draft.support.tools[0]
        self._pressed = self._last = QPoint()
        self._drawn: Doc | None = None
        self.viewport().setCursor(Qt.CursorShape.CrossCursor)
        draft.changed.connect(self.redraw)
        draft.selected.connect(self._mark)
        self.laid_out.connect(self._mark)

    def redraw(self) -> None:
        draft = self._draft
        if self.isVisible() and self._drawn is not draft.doc:
            self._drawn = draft.doc
            base_map, picture = draft.support.sketch(draft.doc)
            margin = base_map.size[0] / 40
            self.bounds = (
                -margin,
                -margin / 2,
                base_map.size[0] + margin,
                base_map.size[1] + margin / 2,
            )
            self.map.replace_sheet(base_map, sides_of(draft.doc), picture)
            self.lay_out(afresh=True)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.redraw()

    def show_picked(self) -> None:
        for shape in self._marks()[:1]:
            self.centerOn(self.map.frame.at(shape.points[0]))

    def delete_picked(self) -> None:
        draft = self._draft
        draft.set(draft.support.delete(draft.doc, draft.picked))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setFocus()  # first, since a field that loses the focus may change the map
        self._pressed = self._last = event.position().toPoint()
        self._spots = [self._spot(self._pressed)] * (event.button() == Qt.MouseButton.LeftButton)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        moved = (point - self._pressed).manhattanLength() >= QApplication.startDragDistance()
        if event.buttons() & (Qt.MouseButton.RightButton | Qt.MouseButton.MiddleButton):
            self.pan(QPointF(point - self._last))
        elif self._spots and (moved or self._spots[1:]):
            self._spots.append(self._spot(point))
            self._mark()
        self._last = point

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._cursor = None
        self._use_tool(bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier))

    def _use_tool(self, adding: bool = False) -> None:
        draft, spots, self._spots = self._draft, self._spots, []
        if not spots:
            return
        adding = adding and self.tool.key == SELECT
        changes = []

        def change() -> Doc:
            if self.tool in PICTURE_TOOLS:
                return draft.support.fit_picture(draft.doc, self.tool.key, spots)
            changes.append(draft.support.stroke(draft.doc, self.tool.key, spots, draft.picked))
            return changes[0].doc

        draft.attempt(change)
        for _, picked, naming in changes:
            both = [
                pick
                for pick in (*draft.picked, *picked)
                if (pick in picked) != (pick in draft.picked)
            ]
            draft.pick(both if adding else picked)
            if naming:
                self.named.emit()
        self._mark()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        draft, dragging = self._draft, bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.delete_picked()
        elif event.key() in _ARROWS and draft.picked and self.tool.key == SELECT and not dragging:
            draft.set(draft.support.nudge(draft.doc, draft.picked, _ARROWS[event.key()]))
        elif event.key() in _ARROWS:
            self._steer(_ARROWS[event.key()], dragging)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self._cursor:
            self._spots = self._spots or [self._cursor]
            self._use_tool()
        elif event.key() == Qt.Key.Key_Escape:
            self._spots = []
            draft.pick(())
        else:
            super().keyPressEvent(event)

    def _steer(self, way: Point, dragging: bool) -> None:
        base_map, frame = self.map.base_map, self.map.frame
        old = self._cursor or self._spot(self.viewport().rect().center())
        point = (
            old.x + way[0] * base_map.place_size[0] / 2,
            old.y + way[1] * base_map.place_size[1] / 2,
        )
        if base_map.shape in ("hexagon", "square") and old.place:
            column, row = column_and_row(old.place)
            wanted = cell_name(column + int(way[0]), row + int(way[1]))
            point = next(((p.x, p.y) for p in base_map.places if p.name == wanted), old[:2])
        at = frame.at(point)
        self.ensureVisible(QRectF(at, at), 30, 30)
        self._cursor = self._spot(self.mapFromScene(at))
        self._spots = [*(self._spots or [old]), self._cursor] * dragging
        self._mark()

    def _spot(self, point: QPoint) -> Spot:
        frame, at = self.map.frame, self.mapToScene(point)
        on_sheet = frame.transform.inverted()[0].map(at)
        return Spot(on_sheet.x(), on_sheet.y(), frame.place_at(at))

    def _marks(self) -> list[Shape]:
        draft = self._draft
        return [
            shape for pick in draft.picked[:200] for shape in draft.support.locate(draft.doc, pick)
        ]

    def _mark(self) -> None:
        """What is selected, and the drag under way."""
        shapes, spots = self._marks(), self._spots
        if self._cursor:
            for share in (0.08, 0.25, 0.45):  # rings, since one alone is lost among the terrain
                radius = self.map.base_map.place_size[1] * share
                shapes.append(Shape("circle", (self._cursor[:2],), radius=radius, colour="alarm"))
        if spots[1:]:
            start, end = spots[0][:2], spots[-1][:2]
            centres = {place.name: (place.x, place.y) for place in self.map.base_map.places}
            points = {
                "straight": [start],
                "track": [spot[:2] for spot in spots[:-1]],
                "places": [centres[name] for name in visited(spots) if name in centres],
            }[self.tool.trail]
            if self.tool.key == SELECT and not spots[0].place:
                shapes.append(
                    Shape(
                        "area", (start, (start[0], end[1]), end, (end[0], start[1])), colour="alarm"
                    )
                )
            else:
                shapes.append(Shape("line", (*points, end), "arrow", colour="alarm"))
        self.map.show_route((), None, (), shapes)
