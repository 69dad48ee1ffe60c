"""Run in a process of its own, on two screens that overlap, by test_projector.py."""

from contextlib import nullcontext

from PySide6.QtWidgets import QApplication

from tunisgui.ui.app import open_window
from tunisgui.ui.projector import projection

projection.keep_awake = nullcontext
app = QApplication([])
assert len(app.screens()) == 2
window = open_window("race-for-tunis")
window.menus.actions["project"].trigger()
app.processEvents()
assert window.projection.window is None and "mirrored" in window.projection.status()
window.close()
print("all seen")
