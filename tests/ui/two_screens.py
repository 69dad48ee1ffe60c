"""Run in a process of its own, on a platform with two screens, by test_projector.py."""

from contextlib import nullcontext

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from tunisgui.ui.app import open_window
from tunisgui.ui.projector import projection as module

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
window.close()
assert projection.window is None
print("all seen")
