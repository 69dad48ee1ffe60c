"""The program's icon."""

from PySide6.QtGui import QIcon

from tunisgui.storage.bundled import bundled


def emblem() -> QIcon:
    """Drawn at the usual sizes, since a window manager asks only for those that an icon lists."""
    drawing, icon = QIcon(str(bundled("resources", "icon.svg"))), QIcon()
    for size in (16, 32, 48, 64, 128):
        icon.addPixmap(drawing.pixmap(size))
    return icon
