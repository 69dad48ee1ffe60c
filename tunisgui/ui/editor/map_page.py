"""The editor's map page: tools, the map, and a form for what is selected."""

import binascii
import math
from functools import partial

from PySide6.QtCore import QBuffer, QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QIcon, QImage, QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QButtonGroup,
    QCheckBox,
    QDoubleSpinBox,
    QGridLayout,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from tunisgui.engine.text import count
from tunisgui.scenario.editing.document import Doc, get, put
from tunisgui.scenario.editing.support import PICTURE_TOOLS, Figure, Tool
from tunisgui.scenario.model import Fault
from tunisgui.storage.textfile import cause
from tunisgui.ui.editor.canvas import Canvas
from tunisgui.ui.editor.draft import EditedScenario
from tunisgui.ui.editor.fields import Fields
from tunisgui.ui.inputs import form, scrolling
from tunisgui.ui.map.canvas import canvas
from tunisgui.ui.map.legend import draw_glyph
from tunisgui.ui.map.scan import read_picture
from tunisgui.ui.saving import files
from tunisgui.ui.widgets import Item, Shelf, button, column, heading, holder, label, row, tip

_MOST_FILE_BYTES = 300_000_000
_MOST_IN_A_COLUMN = 8
_HELP = (
    "The wheel zooms, and the right button pans. Arrow keys move what is selected, and "
    "Delete removes it. Otherwise they steer a pointer: Enter clicks, and Shift drags."
)


class MapPage(QWidget):
    def __init__(self, draft: EditedScenario) -> None:
        super().__init__()
        self._draft, support = draft, draft.support
        self.canvas = Canvas(draft)
        self.canvas.named.connect(self._name_it)
        self.fields: Fields | None = None
        self.hint = label(support.tools[0].hint, "strong")
        self._tools, self._inspector = QButtonGroup(self), Shelf()
        self._shown: object = None
        across, palette = 1 + (len(support.tools) > _MOST_IN_A_COLUMN), QGridLayout()
        palette.setSpacing(2)
        for number, tool in enumerate(support.tools):
            palette.addWidget(self._tool(tool), *divmod(number, across))
        items: list[Item] = [palette]
        self._figures = {figure.name: self._figure(figure) for figure in support.figures(draft.doc)}
        items.append(form(self._figures.items()))
        if support.snaps:
            snap = QCheckBox("Snap into line")
            snap.setChecked(support.snap)
            snap.toggled.connect(partial(setattr, support, "snap"))
            items += [heading("Arrange"), snap]
        items += [
            button(name, partial(self._arrange, name), "row") for name in support.arrangements
        ]
        self.turn = QDoubleSpinBox(minimum=-180, maximum=180, decimals=1, suffix="°")
        self.turn.setAccessibleName("Turn the picture")
        self.turn.setToolTip(tip("Degrees clockwise, about its middle."))
        self.turn.setWrapping(True)
        self.turn.setKeyboardTracking(False)
        self.turn.valueChanged.connect(self._turn_picture)
        self._with_picture = [
            *map(self._tool, PICTURE_TOOLS),
            holder(form([("Turn", self.turn)])),
            button("Remove the picture", self._remove_picture, "row"),
        ]
        items += [
            heading("A scan behind the map"),
            button("Choose a picture…", self._choose_picture, "row"),
            *self._with_picture,
        ]
        tools = scrolling(holder(column(*items, None, spacing=2, margin=6), "panel"))
        tools.setFixedWidth(236 if across > 1 else 196)
        side = scrolling(holder(column(self.hint, self._inspector, None, margin=8), "panel"))
        side.setFixedWidth(264)
        self.setLayout(row(tools, self.canvas, side, spacing=0))
        self._tools.buttons()[0].setChecked(True)
        draft.changed.connect(self._refresh)
        draft.selected.connect(self._refresh)
        self._refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Escape goes back to the map, and so does Enter once what was typed is accepted."""
        field = self.focusWidget()
        accepted = (
            isinstance(field, QLineEdit | QAbstractSpinBox) and field.property("role") != "danger"
        )
        entered = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if event.key() == Qt.Key.Key_Escape or (entered and accepted):
            self.canvas.setFocus()
        else:
            super().keyPressEvent(event)

    def _tool(self, tool: Tool) -> QWidget:
        made = button(tool.label, partial(self._take_up, tool), "row")
        made.setCheckable(True)
        made.setToolTip(tip(tool.hint))
        with canvas(QRectF(0, 0, 18, 18), 2) as (painter, sprite):
            draw_glyph(painter, tool.glyph, QRectF(1, 1, 16, 16), {})
        made.setIcon(QIcon(sprite.pixmap))
        made.setIconSize(QSize(18, 18))
        self._tools.addButton(made)
        return made

    def _take_up(self, tool: Tool) -> None:
        self.canvas.tool = tool
        self.hint.setText(tool.hint)

    def _figure(self, figure: Figure) -> QSpinBox:
        draft, spin = self._draft, QSpinBox()
        spin.setAccessibleName(figure.name)
        spin.setKeyboardTracking(False)
        spin.valueChanged.connect(
            lambda n: draft.set(draft.support.set_figure(draft.doc, figure.name, n))
        )
        return spin

    def _arrange(self, name: str) -> None:
        draft = self._draft
        draft.attempt(lambda: draft.support.arrange(draft.doc, name, draft.picked))

    def _refresh(self) -> None:
        draft = self._draft
        for figure in draft.support.figures(draft.doc):
            spin = self._figures[figure.name]
            spin.blockSignals(True)
            spin.setRange(1, figure.most)
            spin.setValue(figure.value)
            spin.blockSignals(False)
        with QSignalBlocker(self.turn):
            turn = get(draft.doc, ("scan", "turn"), 0)
            self.turn.setValue(
                math.remainder(turn, 360)
                if isinstance(turn, int | float) and math.isfinite(turn)
                else 0
            )
        for widget in self._with_picture:
            widget.setEnabled("scan" in draft.doc)
        if draft.picked == self._shown:
            return
        self._shown, self.fields = list(draft.picked), None
        items: list[Item] = [label(_HELP, "muted")]
        if len(draft.picked) == 1:
            part = draft.parts[draft.picked[0][0]]
            self.fields = Fields(draft, draft.picked, part.columns, roomy=False)
            items = [heading(part.key), self.fields]
        elif len({table for table, _ in draft.picked}) == 1:
            part = draft.parts[draft.picked[0][0]]
            shared = [field for field in part.columns if field.shareable]
            self.fields = Fields(draft, draft.picked, shared, roomy=False)
            items = [heading(f"{len(draft.picked)} {part.title.lower()} selected"), self.fields]
        elif draft.picked:
            items = [heading(f"{count(len(draft.picked), 'thing')} selected")]
        if draft.picked:
            items.append(button("Delete", self.canvas.delete_picked))
        self._inspector.hold(column(*items))

    def _name_it(self) -> None:
        if self.fields:
            self.fields.focus("name")

    def _turn_picture(self, degrees: float) -> None:
        self._draft.set(put(self._draft.doc, ("scan", "turn"), degrees or None))

    def _remove_picture(self) -> None:
        self._draft.set(put(self._draft.doc, ("scan",), None))

    def _choose_picture(self) -> None:
        if (path := files.ask_picture(self)) is None:
            return

        def change() -> Doc:
            try:
                with path.open("rb") as stream:
                    if len(data := stream.read(_MOST_FILE_BYTES + 1)) > _MOST_FILE_BYTES:
                        raise ValueError(f"is over the limit of {_MOST_FILE_BYTES // 10**6} MB")
                image = read_picture(data)
            except (OSError, ValueError) as error:
                why = f"cannot be read: {cause(error)}" if isinstance(error, OSError) else error
                raise Fault(f"{path.name} {why}") from None
            size = image.size().toSizeF()
            scale = min(
                a / b for a, b in zip(self.canvas.map.base_map.size, size.toTuple(), strict=True)
            )
            scan = {
                "file": "picture",
                "width": round(size.width() * scale, 2),
                "height": round(size.height() * scale, 2),
            }
            return self._draft.doc | {"scan": scan | {"data": _stored(image)}}

        self._draft.attempt(change)


def _stored(image: QImage) -> str:
    """As a JPEG on white, whatever it was: every campaign will carry a copy."""
    flat, buffer = QImage(image.size(), QImage.Format.Format_RGB32), QBuffer()
    flat.fill("white")
    with QPainter(flat) as painter:
        painter.drawImage(flat.rect(), image)
    flat.save(buffer, "JPEG", 85)  # type: ignore[call-overload]
    return binascii.b2a_base64(bytes(buffer.data().data()), newline=False).decode()
