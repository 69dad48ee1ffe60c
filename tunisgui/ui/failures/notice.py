"""Shows the command line's last words to someone who started the program with no terminal."""

from tunisgui.ui.failures.display import obstacle

_MOST_LINES = 30


def show_notice(text: str, failed: bool) -> None:
    if obstacle(display=True):
        return
    from PySide6.QtCore import Qt
    from PySide6.QtWidgets import QMessageBox

    from tunisgui.ui.emblem import emblem
    from tunisgui.ui.failures.startup import application
    from tunisgui.ui.theme import apply_theme

    app = application()
    if app.platformName() == "offscreen":  # after a screenshot: nobody could close the box
        return
    app.setWindowIcon(emblem())
    apply_theme("light")
    box = QMessageBox(QMessageBox.Icon.Warning, "tunisgui", "")
    if not failed:
        box.setIconPixmap(emblem().pixmap(64))
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    lines = text.splitlines()
    box.setText("\n".join(lines[-_MOST_LINES:]))
    if len(lines) > _MOST_LINES:
        box.setDetailedText(text)
    box.exec()
