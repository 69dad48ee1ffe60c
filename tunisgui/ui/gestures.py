"""Keeps a double click, a held or bounced key and the wheel from doing more than was meant.

PySide builds each class as it is imported, so those that the first map lacks are imported late.
"""

from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QAbstractEventDispatcher, QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent, QWindow
from PySide6.QtWidgets import QApplication, QMenu, QPushButton, QWidget

_TYPE = QEvent.Type
_PRESSES = (_TYPE.MouseButtonPress, _TYPE.MouseButtonDblClick)
_KEYS = (_TYPE.ShortcutOverride, _TYPE.KeyPress)
_WATCHED = frozenset({*_PRESSES, *_KEYS, _TYPE.MouseButtonRelease, _TYPE.Wheel})
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_MODIFIERS = (Qt.Key.Key_Control, Qt.Key.Key_Shift, Qt.Key.Key_Alt, Qt.Key.Key_Meta)
BOUNCE_MS = 250  # nobody reads a new button and presses its key again in less


class _Press(NamedTuple):
    time: int  # the event's own, so that a slow command does not split a gesture
    point: QPoint
    button: Qt.MouseButton


class _Stroke(NamedTuple):
    time: int
    key: int


class _Gesture:
    """Presses in quick succession, which all belong to what the first of them hit."""

    def __init__(self) -> None:
        self._first_hit: tuple[QWidget | None, str] = (None, "")
        self.strayed = False

    def note(self, widget: QWidget | None, goes_on: bool) -> None:
        # A tool button, such as Undo, does one job whatever its words say.
        hit = (widget, widget.text() if isinstance(widget, QPushButton) else "")
        if not goes_on:
            self._first_hit = hit
        self.strayed = hit != self._first_hit


class GestureFilter(QObject):
    """Drops stray presses at the window, before Qt would move the focus or run a shortcut."""

    def __init__(self, app: QApplication) -> None:
        super().__init__(app)
        self._press = _Press(0, QPoint(), Qt.MouseButton.NoButton)
        self._stroke = _Stroke(0, 0)
        self._clicks, self._strokes = _Gesture(), _Gesture()
        self._spare_key = False
        # A filter on the whole application would see every paint, and slow the start by a third.
        loop = QAbstractEventDispatcher.instance()
        loop.awake.connect(self._watch_windows)
        loop.aboutToBlock.connect(self._watch_windows)

    def _watch_windows(self) -> None:
        for window in QApplication.topLevelWindows():
            window.installEventFilter(self)  # Qt keeps one however often it is given

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() not in _WATCHED:
            return False
        if not isinstance(watched, QWindow):
            return isinstance(event, QWheelEvent) and _passes_wheel_on(watched, event)
        if isinstance(event, QMouseEvent):
            if event.type() in _PRESSES:
                self._note_press(watched, event)
            return self._clicks.strayed and event.button() == self._press.button
        if isinstance(event, QKeyEvent) and event.key() not in _MODIFIERS:
            self._note_stroke(event)
            if self._spare_key:
                event.accept()  # so that it is no shortcut either
            return self._spare_key
        if isinstance(event, QWheelEvent):
            self._guard_fields(_widget_at(watched, event.position().toPoint()))
        return False

    def _guard_fields(self, widget: QWidget | None) -> None:
        from PySide6.QtWidgets import QAbstractSpinBox, QComboBox, QSlider, QTabBar

        while widget:
            if isinstance(widget, QComboBox | QAbstractSpinBox | QSlider | QTabBar):
                widget.installEventFilter(self)
                # Qt would give it the focus for the very turn of the wheel that must pass it by.
                if widget.focusPolicy() == Qt.FocusPolicy.WheelFocus:
                    widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            widget = widget.parentWidget()

    def _note_press(self, window: QWindow, event: QMouseEvent) -> None:
        press = _Press(event.timestamp(), event.globalPosition().toPoint(), event.button())
        last, self._press = self._press, press
        if press != last:  # Qt sends a double click twice, and a press to a popup as well
            widget = _widget_at(window, event.position().toPoint())
            self._clicks.note(widget, _one_gesture(last, press))

    def _note_stroke(self, event: QKeyEvent) -> None:
        stroke = _Stroke(event.timestamp(), event.key())
        last, self._stroke = self._stroke, stroke
        if stroke == last:  # each comes first as a possible shortcut
            return
        held = event.isAutoRepeat()
        again = held or (stroke.key == last.key and 0 <= stroke.time - last.time < BOUNCE_MS)
        focus = QApplication.activePopupWidget() or QApplication.focusWidget()
        self._strokes.note(focus, again)
        if stroke.key not in _ENTER:
            self._spare_key = stroke.key == Qt.Key.Key_Space and self._strokes.strayed
        elif event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            # It means "the next step" wherever the focus is, and never an item of a menu.
            self._spare_key = again or isinstance(focus, QMenu)
        else:
            from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

            typing = isinstance(focus, QPlainTextEdit | QTextEdit)
            self._spare_key = self._strokes.strayed or (held and not typing)


@cache
def install(app: QApplication) -> GestureFilter:
    return GestureFilter(app)


def _one_gesture(last: _Press, press: _Press) -> bool:
    return (
        press.button == last.button
        and 0 <= press.time - last.time < QApplication.doubleClickInterval()
        and (press.point - last.point).manhattanLength() <= QApplication.startDragDistance()
    )


def _widget_at(window: QWindow, point: QPoint) -> QWidget | None:
    top = QWidget.find(window.winId())
    return top and (top.childAt(point) or top)


def _passes_wheel_on(watched: QObject, event: QWheelEvent) -> bool:
    if isinstance(watched, QWidget) and not watched.hasFocus():
        event.ignore()  # so that it goes on to the page
        return True
    return False
