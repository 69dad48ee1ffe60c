"""The map as something to play on: clicks, drags, menus and tooltips."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QToolTip

from tunisgui.presentation.controls import Action
from tunisgui.presentation.drag import Grab
from tunisgui.presentation.picture import Card, Picture, Shape
from tunisgui.ui.map.frame import Pile, length
from tunisgui.ui.map.view import ZOOM_STEP, MapView
from tunisgui.ui.session import Session
from tunisgui.ui.widgets import action_menu, card_html, holder, row

if TYPE_CHECKING:
    from tunisgui.ui.map.drag import Drag

_SHIFT = Qt.KeyboardModifier.ShiftModifier
_ADDING = _SHIFT | Qt.KeyboardModifier.ControlModifier
_MOST_LISTED = 10


class Board(MapView):
    def __init__(self, session: Session) -> None:
        super().__init__(session.presenter.base_map, session.system.sides)
        self._session = session
        self._band = holder(row(), "band")
        self._band.setParent(self.viewport())
        self._band.hide()
        self._pressed: QPoint | None = None
        self._last = QPoint()
        self._pile: Pile | None = None
        self._gesture = ""  # drag, band, ruler or pan, once the pointer has really moved
        self.measuring = False
        self.viewport().setMouseTracking(True)
        session.changed.connect(self._refresh)
        session.selected.connect(self._reselect)
        self.laid_out.connect(self._show_focus)
        self.motion.ticked.connect(session.ticked)
        self._refresh()

    @cached_property
    def drag(self) -> "Drag":
        from tunisgui.ui.map.drag import Drag

        return Drag(self, self._session)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.drag.grab:
            self.drag.cancel()
        elif event.button() != Qt.MouseButton.RightButton:
            self.motion.finish()
            self.touched.emit()
            self._pressed = self._last = event.position().toPoint()
            left = event.button() == Qt.MouseButton.LeftButton
            self._pile = self.map.pile_at(self.mapToScene(self._pressed)) if left else None
            self._gesture = "pan" if not left else "ruler" * self.measuring

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._pressed is None:
            over = self.map.pile_at(self.mapToScene(point))
            self.map.hover(over)
            shape = Qt.CursorShape.OpenHandCursor if over else Qt.CursorShape.ArrowCursor
            self.viewport().setCursor(shape)
            return
        if not self._gesture:
            if (point - self._pressed).manhattanLength() < QApplication.startDragDistance():
                return
            self._begin(self._pressed, bool(event.modifiers() & _ADDING))
        if self._gesture == "drag":
            self.drag.move(point, bool(event.modifiers() & _SHIFT))
        elif self._gesture == "ruler":
            self._measure(self._pressed, point)
        elif self._gesture == "band":
            self._band.setGeometry(QRect(self._pressed, point).normalized())
            self._band.show()
        else:
            self.pan(QPointF(point - self._last))
        self._last = point

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None or event.button() == Qt.MouseButton.RightButton:
            return
        point, self._pressed = event.position().toPoint(), None
        self.viewport().unsetCursor()
        if self._gesture == "drag":
            self.drag.drop(point)
        elif self._gesture == "band":
            self._band.hide()
            area = QRectF(self._band.geometry()).translated(self.mapToScene(0, 0))
            piles = [p for p in self.map.fanned or self.map.piles if area.intersects(p.rect)]
            self._session.select([name for pile in piles for name in pile.ids])
        elif not self._gesture:
            self._click(self.mapToScene(point), bool(event.modifiers() & _ADDING))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        """The selection's commands, led by sending it to the place under the pointer."""
        if self._pressed is not None:
            return
        session, spot = self._session, self.mapToScene(event.pos())
        pile = self.map.pile_at(spot)
        if pile and (not session.selection or self.map.fan_rect.contains(spot)):
            session.select(self._in_hand(pile))
        if not session.selection:
            return
        actions = list(session.presenter.actions(session.view, session.selection))
        place = None if self.map.fan_rect.contains(spot) else self.map.frame.place_at(spot)
        homes = {session.counters[name].place for name in session.selection}
        if pile and self.map.base_map.shape == "free" and set(pile.ids) <= set(session.selection):
            place = None  # a counter covers many points, and none of them is meant
        if place and homes != {place}:
            grab = Grab(session.selection, None in homes, override=session.overriding)
            preview = session.presenter.preview(session.view, grab, place)
            if not preview.commands:
                session.refuse(preview.text, preview.rule)
            texts = preview.text.split("\n")
            actions[:0] = map(Action, texts, preview.commands)
        self._pop_up(actions, event.globalPos())

    def _pop_up(self, actions: Sequence[Action], at: QPoint) -> None:
        if actions:
            menu = action_menu(actions, self._session.give, self)
            menu.aboutToHide.connect(menu.deleteLater)
            menu.popup(at)

    def _step_selection(self, step: int) -> None:
        """The keyboard's way to each counter in turn."""
        counters, selection = self._session.picture.counters, self._session.selection
        names = [counter.id for counter in counters]
        if names:
            here = (
                names.index(selection[0]) if selection and selection[0] in names else min(0, -step)
            )
            chosen = counters[(here + step) % len(names)]
            self._session.select([chosen.id])
            self.reveal(str(chosen.place))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.motion.finish()
            self.touched.emit()
            self.map.close_fan()
            self._session.select(())
        elif event.key() in (Qt.Key.Key_PageDown, Qt.Key.Key_PageUp):
            self._step_selection(1 if event.key() == Qt.Key.Key_PageDown else -1)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self._session.selection:
            session = self._session
            actions = session.presenter.actions(session.view, session.selection)
            self._pop_up(actions, self.mapToGlobal(self.rect().center()))
            if not actions:
                session.refuse("It has nothing to do at this step. Page Down goes to the next.")
        elif event.text() in ("+", "=", "-"):
            self.zoom_by(1 / ZOOM_STEP if event.text() == "-" else ZOOM_STEP)
        else:
            super().keyPressEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self.map.hover(None)
        if not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        card = None if self.motion.running else self._card_at(self.mapToScene(event.pos()))
        QToolTip.showText(event.globalPos(), card_html(card) if card else "", self.viewport())
        return True

    def show_instead(self, picture: Picture | None) -> None:
        """Until the game changes. With none, the game's own picture is back."""
        self.motion.finish()
        self.map.show_picture(picture or self._session.picture, self._session.selection)
        self._show_focus()

    def set_measuring(self, measuring: bool) -> None:
        self.measuring = measuring
        self.map.show_route((), None, ())

    def _measure(self, *ends: QPoint) -> None:
        ruler, back = self.map.base_map.ruler, self.map.frame.transform.inverted()[0]
        assert ruler is not None
        a, b = (back.map(self.mapToScene(end)) for end in ends)
        far = length(b - a)
        text = f"{far:.1f} {ruler.unit}" + f", {far * ruler.real:,.0f} {ruler.real_unit}" * bool(
            ruler.real
        )
        line = Shape("line", ((a.x(), a.y()), (b.x(), b.y())), "arrow", text)
        self.map.show_route((), None, (), [line])

    def _card_at(self, spot: QPointF) -> Card | None:
        presenter, view = self._session.presenter, self._session.view
        if pile := self.map.pile_at(spot):
            cards = [presenter.counter_card(view, name) for name in pile.ids[:_MOST_LISTED]]
            if len(cards) == 1:
                return cards[0]
            rows = tuple((card.title, card.subtitle) for card in cards)
            return Card(f"Stack of {len(pile.ids)}", "Click to fan it out, or drag it whole", rows)
        place = None if self.map.fan_rect.contains(spot) else self.map.frame.place_at(spot)
        return presenter.place_card(view, place) if place else None

    def _in_hand(self, pile: Pile) -> tuple[str, ...]:
        """A pile that shows as selected brings the whole selection with it."""
        selection = self._session.selection
        on_map = tuple(name for name in selection if self._session.counters[name].place)
        return on_map if set(pile.ids) <= set(selection) else pile.ids

    def _begin(self, point: QPoint, adding: bool) -> None:
        self._gesture = "drag" if self._pile else "band" if adding else "pan"
        self.map.hover(None)
        if self._gesture != "band":
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
        if self._pile:
            self.drag.lift(self._in_hand(self._pile), point)

    def _click(self, spot: QPointF, adding: bool) -> None:
        session, pile = self._session, self._pile
        in_fan = self.map.fan_rect.contains(spot)
        was_open = [each.ids[0] for each in self.map.fanned]
        if not in_fan:
            self.map.close_fan()
        if pile and adding:
            session.toggle(pile.ids)
        elif pile and len(pile.ids) == 1:
            session.select(pile.ids)
        elif pile:
            session.select((), pile.counters[0].place)
            if list(pile.ids) != was_open:
                self.map.open_fan(pile, self.visible_area())
        elif not in_fan:
            session.select((), self.map.frame.place_at(spot))

    def _refresh(self) -> None:
        self._pressed = None
        self.map.close_fan()
        self.map.selection = frozenset(self._session.selection)
        self.motion.go_to(self._session.picture, self._session.advanced)
        self._show_focus()

    def _reselect(self) -> None:
        self.map.show_picture(self.map.picture, self._session.selection)
        self._show_focus()
        if self._session.place and self._pressed is None and not self.underMouse():
            self.reveal(self._session.place)

    def _show_focus(self) -> None:
        self.map.show_focus(self._session.place or self._session.prompt.focus or None)
