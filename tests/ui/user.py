"""A person at the window. Everything goes through mouse and key events to the top-level window."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QLabel,
    QMenu,
    QMessageBox,
    QScrollArea,
    QTabBar,
    QWidget,
)

from tunisgui.ui.failures.startup import application
from tunisgui.ui.map.view import MapView
from tunisgui.ui.widgets import QuestionDialog

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN = Qt.KeyboardModifier.NoModifier
SHIFT, CTRL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier


class User:
    def __init__(self, window, qtbot):
        application()
        self.window, self.qtbot = window, qtbot
        self.settle()

    @property
    def desk(self):
        return self.window.desk

    @property
    def board(self):
        return self.desk.board

    @property
    def view(self):
        return self.desk.session.game.view()

    def settle(self):
        QApplication.processEvents()
        self.qtbot.waitUntil(lambda: not self._busy(), timeout=30_000)
        for _ in range(3):
            QApplication.processEvents()
        self.qtbot.waitUntil(
            lambda: all(
                view.sharp or not view.isVisible() for view in self.window.findChildren(MapView)
            )
        )
        if projection := getattr(self.window, "projection", None):
            self.qtbot.waitUntil(lambda: not projection.lagging)
        QApplication.processEvents()

    def _busy(self):
        desk = getattr(self.window, "desk", None)
        return desk is not None and desk.session.busy

    # Finding things

    def spot(self, widget, point=None):
        """A point of a widget, scrolled into sight, in its window's coordinates."""
        point = widget.rect().center() if point is None else point
        for scroll in widget.window().findChildren(QScrollArea):
            if scroll.widget().isAncestorOf(widget):
                inside = widget.mapTo(scroll.widget(), point)
                scroll.ensureVisible(inside.x(), inside.y(), 10, 30)
        return widget.mapTo(widget.window(), point)

    def on_map(self, point):
        return self.spot(self.board.viewport(), self.board.mapFromScene(point))

    def place(self, name):
        rect = self.board.map.frame.rects[name]
        if self.board.map.base_map.shape != "rectangle":
            return self.on_map(rect.center())
        return self.on_map(rect.topLeft() + QPoint(int(rect.width() / 2), 8))

    def pile(self, name):
        scene = self.board.map
        return next(pile for pile in (*scene.fanned, *scene.piles) if name in pile.ids)

    def counter(self, name):
        self.qtbot.waitUntil(lambda: not self.board.motion.running, timeout=20_000)
        return self.on_map(self.pile(name).rect.center())

    def in_tray(self, name, panel="reinforcements"):
        for tray in self.panel(panel).trays.values():
            for index, counter in enumerate(tray.counters):
                if counter.id == name:
                    return self.spot(tray, tray.rect_of(index).center().toPoint())
        raise AssertionError(f"{name} is in no tray")

    def panel(self, key):
        """Clicks the panel's tab if it is not in front."""
        panel = self.desk.dock_manager.panels[key]
        if not panel.in_front and (fold := self.desk.dock_manager.folds.get(key)):
            self.click(fold)
        for tabs in self.desk.findChildren(QTabBar) if not panel.in_front else ():
            for index in range(tabs.count() if tabs.isVisible() else 0):
                if tabs.tabText(index) == panel.title:
                    self.click(self.spot(tabs, tabs.tabRect(index).center()))
        assert panel.in_front
        return panel

    def named(self, name, within=None):
        widgets = (within or self.window).findChildren(QWidget)
        return next(w for w in widgets if w.accessibleName() == name and w.isVisible())

    def figure(self, key, kind, index=0):
        """A figure's widget in a panel or a window."""
        within = self.panel(key) if isinstance(key, str) else key
        return [w for w in within.findChildren(kind) if w.isVisible()][index]

    def dialog(self):
        [box] = [box for box in self.window.findChildren(QMessageBox) if box.isVisible()]
        return box

    # Doing things

    def click(self, target, modifier=PLAIN, button=LEFT, at=None):
        window = target.window() if isinstance(target, QWidget) else self.window
        point = self.spot(target, at) if isinstance(target, QWidget) else target
        QTest.mouseClick(window.windowHandle(), button, modifier, point, 500)
        self.settle()

    def click_again(self, point, window=None):
        """The next click of a double or triple click."""
        usual = QApplication.doubleClickInterval()
        QApplication.setDoubleClickInterval(usual + 500)  # QTest stamps its clicks that far apart
        QTest.mouseClick((window or self.window).windowHandle(), LEFT, PLAIN, point, 60)
        QApplication.setDoubleClickInterval(usual)
        self.settle()

    def double_click(self, widget, at=None):
        window, point = widget.window(), self.spot(widget, at)
        self.click(widget, at=at)
        self.click_again(point, window)

    @property
    def question(self):
        return next((q for q in self.window.findChildren(QuestionDialog) if q.isVisible()), None)

    def agree(self):
        self.click(self.opened(QuestionDialog).yes)
        self.window.activateWindow()
        self.qtbot.waitUntil(self.window.isActiveWindow)

    def next_step(self):
        """The banner's first button, with yes to any question."""
        self.click(self.desk.fittings.banner.buttons[0])
        if self.question:
            self.agree()

    def button(self, text, within=None):
        buttons = (within or (self.desk and self.desk.fittings.banner) or self.window).findChildren(
            QAbstractButton
        )
        found = [b for b in buttons if b.text().replace("&", "").startswith(text) and b.isVisible()]
        assert found, f"no button {text!r} among {[b.text() for b in buttons if b.isVisible()]}"
        return found[0]

    def press(self, text, within=None, then=None):
        """Clicks the button that starts with `text`, an item of its menu, and yes to a question."""
        self.click(self.button(text, within))
        if then is not None:
            self.choose(then)
        if self.question:
            self.agree()

    def choose(self, *texts):
        for text in texts:
            menu = QApplication.activePopupWidget()
            assert isinstance(menu, QMenu)
            item = next(a for a in menu.actions() if text in a.text().replace("&", ""))
            point = menu.actionGeometry(item).center()
            QTest.mouseMove(menu.windowHandle(), point)
            QTest.mouseClick(menu.windowHandle(), LEFT, PLAIN, point)
            self.settle()

    def menu(self, title, *items):
        bar = self.window.menuBar()
        action = next(a for a in bar.actions() if a.text().replace("&", "") == title)
        self.click(self.spot(bar, bar.actionGeometry(action).center()))
        self.choose(*items)

    def hold(self, start, *points, modifier=PLAIN):
        QTest.mousePress(self.window.windowHandle(), LEFT, modifier, start, 500)
        self.carry(start + QPoint(12, 0), *points, modifier=modifier)

    def carry(self, *points, modifier=PLAIN):
        for point in points:
            QTest.mouseEvent(
                QTest.MouseAction.MouseMove,
                self.window.windowHandle(),
                Qt.MouseButton.NoButton,
                modifier,
                point,
            )
            self.settle()

    def let_go(self, point, modifier=PLAIN):
        QTest.mouseRelease(self.window.windowHandle(), LEFT, modifier, point)
        self.settle()

    def drag(self, start, end, modifier=PLAIN):
        self.hold(start, end, modifier=modifier)
        self.let_go(end)

    def keys(self, *chords, hurried=False):
        """Each is meant, unless `hurried`: then a repeat may be taken for a bounce."""
        for chord in chords:
            target = QApplication.activePopupWidget() or QApplication.activeWindow() or self.window
            combination = QKeySequence(chord)[0]
            if not hurried and chord.endswith(("Return", "Enter", "Space")):
                # Any other key ends a gesture, and is quicker than a pause.
                QTest.keyClick(target.windowHandle(), Qt.Key.Key_F35)
            QTest.keyClick(
                target.windowHandle(), combination.key(), combination.keyboardModifiers()
            )
            self.settle()

    def type(self, text):
        for letter in text:
            QTest.keyClicks(QApplication.focusWidget(), letter)
        self.settle()

    def pick(self, name, text, within=None):
        """Chooses from a drop-down list with the keyboard."""
        box = self.named(name, within)
        self.click(box)
        index = next(n for n in range(box.count()) if text in box.itemText(n))
        self.keys("Home", *["Down"] * index, "Return")
        assert box.currentIndex() == index

    def fill(self, name, text, within=None):
        self.click(self.named(name, within))
        self.keys("Ctrl+A")
        self.type(str(text))

    def opened(self, kind):
        """The dialog of that class, once it has the keyboard."""
        self.qtbot.waitUntil(lambda: any(w.isVisible() for w in self.window.findChildren(kind)))
        dialog = [w for w in self.window.findChildren(kind) if w.isVisible()][-1]
        dialog.activateWindow()
        self.qtbot.waitUntil(dialog.isActiveWindow)
        return dialog

    def wait_for_the_computer(self):
        self.settle()
        self.qtbot.waitUntil(lambda: not self.desk.session.solo.thinking, timeout=60_000)
        self.board.motion.finish()
        self.settle()

    def command(self, text):
        self.keys("Ctrl+L")
        self.type(text)
        self.keys("Return")


def words(widget):
    return "\n".join(label.text() for label in widget.findChildren(QLabel) if label.isVisible())
