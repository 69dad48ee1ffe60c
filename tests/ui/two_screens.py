"""Run in a process of its own, on a platform with two screens, by test_projector.py."""

from contextlib import nullcontext

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from tunisgui.ui.app import open_window
from tunisgui.ui.projector import projection as module
from tunisgui.ui.projector import strays

module.keep_awake = nullcontext
app = QApplication([])
laptop, projector = screens = app.screens()
window = open_window("race-for-tunis")
projection = window.projection


def press(key):
    window.activateWindow()
    QTest.qWait(30)
    QTest.keyClick(window.windowHandle(), key)
    QTest.qWait(30)


def on_laptop(widget):
    return laptop.geometry().contains(widget.frameGeometry().center())


press(Qt.Key.Key_F5)
assert projection.window.geometry() == projector.geometry() and projection.window.isFullScreen()
press(Qt.Key.Key_F10)
assert on_laptop(window) and on_laptop(window.findChild(QDialog))

# The offscreen platform cannot lose a screen, so the list of them is stood in for.
module.QGuiApplication = type(
    "Screens",
    (),
    {
        "screens": lambda: screens,
        "screenAt": QGuiApplication.screenAt,
        "platformName": app.platformName,
    },
)
screens = [laptop]
app.screenRemoved.emit(projector)
assert projection.window is None
QTest.qWait(30)
assert projection.window is None and "Waiting" in projection.status()

# Plugged back in, the desktop makes it the first screen and throws the staff window on to it.
screens = [projector, laptop]
window.move(projector.geometry().topLeft())
window.findChild(QDialog).move(projector.geometry().topLeft())
app.screenAdded.emit(projector)
QTest.qWait(30)
assert on_laptop(window) and projection.window.geometry() == projector.geometry()
assert on_laptop(window.findChild(QDialog))

# The editor has no parent, and is fetched back all the same.
window.tool_windows.show_editor()
editor = window.tool_windows.editor
editor.move(projector.geometry().topLeft())
QTest.qWait(1500)
assert on_laptop(editor)

# Wayland tells only the screen, and moves a window only as it goes full screen.
strays._on_wayland = lambda: True
editor.screen, window.screen = lambda: projector, lambda: laptop
strays.bring_back(laptop, projecting=True)
del editor.screen, window.screen
assert editor.isFullScreen() and on_laptop(editor) and not window.isFullScreen()
module.QGuiApplication = QGuiApplication
projection.switch(False)  # the stage may have been hiding any of them
assert window.isFullScreen()
QTest.qWait(1000)
assert not window.isFullScreen()
projection.switch(True)
window.close()
assert projection.window is None
print("all seen")
