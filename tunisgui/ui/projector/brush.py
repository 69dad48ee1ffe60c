"""The projector's colours, type and recurring shapes. Sizes are pixels on a 1024 x 768 screen."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from tunisgui.presentation.picture import Side
from tunisgui.ui.map.canvas import CENTRE, LEFT, Label, around, text_width, write
from tunisgui.ui.symbols import draw_emblem, draw_symbol
from tunisgui.ui.theme import mixed

LEAST_PX = 16
# A hall is lit the same whatever the laptop's theme.
NIGHT, GROUND, RAISED, RULE = map(QColor, ("#1d2118", "#2b3025", "#3a4131", "#59614a"))
CREAM, QUIET, GOLD, ALARM = map(QColor, ("#f7f1de", "#c3c0a8", "#ffc94a", "#b92a17"))
PAPER, INK, FADED = map(QColor, ("#f8f2df", "#221f18", "#5f5847"))
_PIPS = {1: (4,), 2: (2, 6), 3: (2, 4, 6), 4: (0, 2, 6, 8), 5: (0, 2, 4, 6, 8)}
_PIPS[6] = (0, 2, 3, 5, 6, 8)


def across(area: QRectF, parts: int, gap: float) -> list[QRectF]:
    wide = (area.width() - gap * (parts - 1)) / max(1, parts)
    return [
        QRectF(area.left() + n * (wide + gap), area.top(), wide, area.height())
        for n in range(parts)
    ]


def down(area: QRectF, parts: int, gap: float, most: float) -> list[QRectF]:
    high = min(most, (area.height() - gap * (parts - 1)) / max(1, parts))
    return [
        QRectF(area.left(), area.top() + n * (high + gap), area.width(), high) for n in range(parts)
    ]


def off_top(area: QRectF, height: float) -> QRectF:
    """Cuts a strip from `area`, which keeps the rest. So do the next three."""
    strip = QRectF(area.left(), area.top(), area.width(), height)
    area.setTop(strip.bottom())
    return strip


def off_bottom(area: QRectF, height: float) -> QRectF:
    area.setBottom(area.bottom() - height)
    return QRectF(area.left(), area.bottom(), area.width(), height)


def off_left(area: QRectF, width: float) -> QRectF:
    strip = QRectF(area.left(), area.top(), width, area.height())
    area.setLeft(strip.right())
    return strip


def off_right(area: QRectF, width: float) -> QRectF:
    area.setRight(area.right() - width)
    return QRectF(area.right(), area.top(), width, area.height())


class Brush:
    def __init__(
        self, painter: QPainter, scale: float, sides: Mapping[str, Side], leaf: int = 0
    ) -> None:
        """A page that is too long for the screen shows its `leaf`, and sets `leaves`."""
        self.painter, self.scale, self.sides = painter, scale, sides
        self.leaf, self.leaves = leaf, 1
        self.least = max(1, round(LEAST_PX * scale))
        self.labels: list[Label] = []

    def __call__(self, size: float) -> float:
        """That size on this screen."""
        return size * self.scale

    def width(self, text: str, size: float, bold: bool = False) -> float:
        return text_width(text, self._pixels(size), bold)

    def text(
        self,
        rect: QRectF,
        text: str,
        size: float,
        ink: QColor = CREAM,
        bold: bool = False,
        align: float = LEFT,
    ) -> None:
        if text:
            pixels = self._pixels(size)
            self.labels.append(
                write(self.painter, rect, text, pixels, ink, bold, align, self.least)
            )

    def wrap(self, text: str, size: float, room: float, bold: bool = False) -> list[str]:
        lines: list[str] = []
        for word in text.split():
            if lines and self.width(f"{lines[-1]} {word}", size, bold) <= room:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return lines

    def paragraph(
        self,
        rect: QRectF,
        text: str,
        size: float,
        ink: QColor = CREAM,
        bold: bool = False,
        align: float = CENTRE,
    ) -> None:
        """As large as fits, up to `size`, in the middle of the height."""
        while True:
            lines, high = self.wrap(text, size, rect.width(), bold), self(size * 1.22)
            if len(lines) * high <= rect.height() or size <= LEAST_PX:
                break
            size = max(LEAST_PX, size - 2)
        room = rect.width()
        while 1 < len(lines) == len(evened := self.wrap(text, size, room := room * 0.95, bold)):
            if max(self.width(line, size, bold) for line in evened) > room:
                break
            lines = evened  # so that no word is left alone on the last line
        rest = rect.translated(0, (rect.height() - len(lines) * high) / 2)
        for line in lines:
            self.text(off_top(rest, high), line, size, ink, bold, align)

    def some(self, names: Sequence[str], size: float, room: float) -> str:
        """As many as fit, and the number of the rest."""
        for kept in range(len(names), 0, -1):
            text = " ".join(names[:kept]) + (f" +{len(names) - kept}" if kept < len(names) else "")
            if self.width(text, size, True) <= room:
                return text
        return f"+{len(names)}" if names else ""

    def plate(self, rect: QRectF, fill: QColor, rim: QColor | None = None, bend: float = 6) -> None:
        self.painter.setPen(QPen(rim, self(3)) if rim else Qt.PenStyle.NoPen)
        self.painter.setBrush(fill)
        self.painter.drawRoundedRect(rect, self(bend), self(bend))

    def disc(self, cell: QRectF, number: int | None) -> None:
        """A table's number, or for a battle that has none, crossed swords."""
        side = min(cell.width(), cell.height())
        rect = around(cell.center(), side)
        self.painter.setPen(QPen(GOLD, side / 18))
        self.painter.setBrush(NIGHT)
        self.painter.drawEllipse(around(cell.center(), side * 0.94))
        if number is None:
            self.symbol("battle", around(cell.center(), side * 0.56), GOLD)
        else:
            self.text(rect, str(number), side / self.scale * 0.72, GOLD, True, CENTRE)

    def symbol(self, name: str, rect: QRectF, ink: QColor) -> None:
        draw_symbol(self.painter, name, rect, ink, rect.height() / 13)

    def emblem(self, side: str, cell: QRectF) -> None:
        spot = around(cell.center(), min(cell.width(), cell.height()))
        draw_emblem(self.painter, self.sides[side], spot)

    def die(self, rect: QRectF, face: int | None, pip: QColor = INK, tilt: float = 0) -> None:
        """With no face, it is still to be rolled."""
        painter, side = self.painter, rect.width()
        bend = side * 0.17 / self.scale
        if face is None:
            self.plate(rect, RAISED, RULE, bend)
            self.text(rect, "?", side / self.scale * 0.6, QUIET, True, CENTRE)
            return
        painter.save()
        painter.translate(rect.center())
        painter.rotate(tilt)
        cube = around(QPointF(), side)
        self.plate(cube.translated(side * 0.04, side * 0.07), QColor(0, 0, 0, 90), bend=bend)
        self.plate(cube.translated(0, side * 0.035), QColor("#c9bf9f"), bend=bend)
        self.plate(cube, PAPER, bend=bend)
        painter.setBrush(pip)
        for spot in _PIPS[face]:
            centre = QPointF(spot % 3 - 1, spot // 3 - 1) * (side * 0.26)
            painter.drawEllipse(around(centre, side * 0.19))
        painter.restore()

    def strong(self, side: str) -> QColor:
        """A side's colour, for a ground or for text on paper."""
        return QColor(self.sides[side].colour) if side else RULE

    def light(self, side: str) -> QColor:
        """The same, for text on the dark."""
        own = self.strong(side)
        return QColor.fromHsl(own.hslHue(), min(255, own.hslSaturation() + 40), 200)

    def wash(self, side: str) -> QColor:
        return mixed(PAPER, self.strong(side), 0.13)

    def heading(self, area: QRectF, title: str, text: str = "") -> None:
        """Takes its room from the top of `area`."""
        self.text(off_top(area, self(56)), title, 48, bold=True)
        self.painter.fillRect(QRectF(area.left(), area.top() + self(2), self(72), self(4)), GOLD)
        off_top(area, self(14))
        if text:
            self.text(off_top(area, self(36)), text, 27, QUIET)
        off_top(area, self(6))

    def nothing(self, area: QRectF, text: str) -> None:
        self.paragraph(area, text, 36, QUIET)

    def turn_leaf(self, leaves: int) -> int:
        """The leaf to show, of so many."""
        self.leaves = max(1, leaves)
        return self.leaf % self.leaves

    def _pixels(self, size: float) -> int:
        return max(self.least, round(self(size)))
