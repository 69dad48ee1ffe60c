"""The staff's controls for the projector, with a live thumbnail."""

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtWidgets import QComboBox, QLabel, QLayout, QLineEdit, QPushButton

from tunisgui.presentation.running_order import MAP
from tunisgui.ui.docks.panel import Panel
from tunisgui.ui.inputs import choice, widened
from tunisgui.ui.map.board import Board
from tunisgui.ui.projector.projection import Projection
from tunisgui.ui.projector.show import PACES
from tunisgui.ui.projector.stage import Stage
from tunisgui.ui.session import Session
from tunisgui.ui.widgets import button, column, label, row, tip

_THUMBNAIL = QSize(136, 102)
_MOST_NOTICE = 240


class ProjectorPanel(Panel):
    key, title, leads = "projector", "Projector", False

    def __init__(self, session: Session, board: Board, projection: Projection) -> None:
        super().__init__(session, board)
        self._projection = projection
        self._stand_in: Stage | None = None

    def wanted(self) -> bool:
        return self.session.is_staff

    def set_in_front(self, in_front: bool) -> None:
        if self._stand_in is not None and not in_front:
            self._shutter.stop()
            self._stand_in.deleteLater()
            self._stand_in = None
            self._stale = True
        super().set_in_front(in_front)

    def build(self) -> QLayout:
        projection = self._projection
        self._pages: list[tuple[str, str]] = []
        self.thumbnail = QLabel()
        self.thumbnail.setAccessibleName("What the projector shows")
        self.thumbnail.setFixedSize(_THUMBNAIL)
        self.thumbnail.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.on = self._toggle("Project (F5)", "Full screen, on the other display")
        self.on.clicked.connect(lambda: projection.switch(self.on.isChecked()))
        self.hold = self._toggle("Hold", "Keep showing this moment while you work ahead (F7)")
        self.hold.clicked.connect(lambda: projection.hold(self.hold.isChecked()))
        self.blank = self._toggle("Blank", "F8")
        self.blank.clicked.connect(lambda: projection.set_blank(self.blank.isChecked()))
        self.page = QComboBox()
        self.page.setAccessibleName("Projector page")
        self.page.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.page.activated.connect(lambda index: projection.turn_to(*self._pages[index]))
        self.pace = choice("Pace of the moves", ((p, f"{p} moves") for p in PACES), projection.pace)
        widened(self.pace)
        self.pace.activated.connect(lambda: projection.set_pace(self.pace.currentData()))
        self.notice = QLineEdit(projection.notice)
        self.notice.setAccessibleName("Notice")
        self.notice.setPlaceholderText("A notice; Enter posts it")
        self.notice.setMaxLength(_MOST_NOTICE)
        self.notice.returnPressed.connect(lambda: projection.post(self.notice.text().strip()))
        self.status = label("", "small")
        self._shutter = QTimer(self, singleShot=True, interval=120)
        self._shutter.timeout.connect(self._photograph)
        projection.changed.connect(self.catch_up)
        controls = column(self.on, self.page, row(self.hold, self.blank, spacing=3), spacing=3)
        words = row(self.notice, self.pace, spacing=3)
        return column(self.status, row(self.thumbnail, controls), words, None, margin=6, spacing=4)

    def refresh(self) -> None:
        projection, stage = self._projection, self._stage()
        for toggle, state in (
            (self.on, projection.on),
            (self.hold, projection.held),
            (self.blank, projection.blank),
        ):
            toggle.setChecked(state)
        if not self.page.view().isVisible():  # or the day would turn the list under the pointer
            self._list_pages(stage)
        self.status.setText(
            projection.status() + " Held: the hall sees an earlier moment." * projection.held
        )
        self.status.setVisible(bool(self.status.text()))
        self._shutter.start()

    def _list_pages(self, stage: Stage) -> None:
        projection = self._projection
        names = {
            ("", ""): "Follow the day",
            **{(page, ""): page for page in stage.pages},
            **{(MAP, place): f"Close-up: {place}" for place in stage.map.motion.goal.battles},
        }
        self._pages = list(names)
        self.page.clear()
        self.page.addItems(list(names.values()))
        shown = (projection.chosen, projection.close_up)
        self.page.setCurrentIndex(self._pages.index(shown) if shown in names else 0)

    def _stage(self) -> Stage:
        """The real picture, or while there is none, one like it that is never shown."""
        if self._projection.window is not None:
            return self._projection.window
        if self._stand_in is None:
            self._stand_in = stage = self._projection.new_stage()
            stage.setParent(self, Qt.WindowType.Window)
            stage.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
            stage.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
            stage.map.motion.enabled = False
            stage.resize(1024, 768)
            stage.show()
        return self._stand_in

    def _photograph(self) -> None:
        stage, ratio = self._stage(), self.devicePixelRatioF()
        picture = stage.grab().scaled(
            _THUMBNAIL * ratio,
            Qt.AspectRatioMode.KeepAspectRatio,
            Qt.TransformationMode.SmoothTransformation,
        )
        picture.setDevicePixelRatio(ratio)
        self.thumbnail.setPixmap(picture)
        if stage.map.motion.running:
            self._shutter.start()

    @staticmethod
    def _toggle(text: str, hint: str) -> QPushButton:
        made = button(text, lambda: None)
        made.setCheckable(True)
        made.setToolTip(tip(hint))
        return made
