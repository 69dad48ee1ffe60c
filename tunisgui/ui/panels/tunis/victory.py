"""T28 to T30: the totals, the verdict gauge, and the score by day and box by box."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QLayout, QWidget

from tunisgui.scenario.sides import ALLIES, AXIS, SIDES
from tunisgui.systems.tunis.model.view import Score
from tunisgui.systems.tunis.rules.victory import (
    VERDICTS,
    verdict_explained,
    verdict_name,
    worth_explained,
)
from tunisgui.ui.map.canvas import LEFT, RIGHT, around, write
from tunisgui.ui.panels.tunis.base import TunisPanel
from tunisgui.ui.symbols import draw_emblem
from tunisgui.ui.theme import SMALLEST_PX, colour, ink_on, mixed, readable
from tunisgui.ui.widgets import column, heading, label

_LINE = 18
# The Allied share of Axis points at each edge of the gauge's five bands, from left to right.
_EDGES = (4.0, 2.0, 1.5, 1.25, 1.0, 0.25)


class VictoryPanel(TunisPanel):
    key, title, leads = "victory", "Victory points", False

    def build(self) -> QLayout:
        self.shown: Score | None = None  # it waits for counters that are still moving
        self._gauge = _Gauge(self)
        self.reason = label("", "muted")
        self.days, self.boxes = _Figures(), _Figures()
        self._by_day = heading("By day")
        by_box = heading(f"Box by box, T29{self.rebuilt('band_values')}")
        items = (self._gauge, self.reason, self._by_day, self.days, by_box, self.boxes)
        return column(*items, None, margin=10, spacing=3)

    def refresh(self) -> None:
        compiled, score = self.compiled, self.view.score
        if score == self.shown:
            return
        self.shown = score
        as_of = f"As published on day {score.published_on}. " if score.published_on else ""
        self.reason.setText(f"{as_of}{verdict_explained(compiled, score.allies, score.axis)} (T30)")
        self._by_day.setVisible(bool(score.days))
        self.days.show_rows(
            [
                (f"Day {t.day}", verdict_name(compiled, t.verdict), f"{t.allies} : {t.axis}", False)
                for t in score.days
            ]
        )
        rows = []
        for side in SIDES:
            held = [(box, entry) for box, entry in score.boxes.items() if entry.side == side]
            total = score.allies if side == ALLIES else score.axis
            rows.append((compiled.side(side).name, "", str(total), True))
            for box, entry in sorted(held, key=lambda item: -item[1].points):
                why = (
                    f"{entry.unscored} (T28)"
                    if entry.unscored
                    else worth_explained(compiled, box, side)
                )
                rows.append((box, why, str(entry.points), False))
        self.boxes.show_rows(rows)
        self._gauge.update()


class _Figures(QWidget):
    """Rows of name, reason and figure. Painted, because there may be hundreds."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[tuple[str, str, str, bool]] = []

    def show_rows(self, rows: list[tuple[str, str, str, bool]]) -> None:
        self.rows = rows
        self.setFixedHeight(_LINE * len(rows))
        self.setAccessibleName("; ".join(f"{name} {figure}" for name, _, figure, _ in rows))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        first, last = event.rect().top() // _LINE, event.rect().bottom() // _LINE
        with QPainter(self) as painter:
            for index, (name, why, figure, total) in enumerate(self.rows[first : last + 1], first):
                line = QRectF(0, index * _LINE, self.width(), _LINE)
                if total:
                    painter.fillRect(line, colour("chosen"))
                write(
                    painter, QRectF(3, line.top(), 84, _LINE), name, 13, colour("text"), total, LEFT
                )
                write(painter, line.adjusted(90, 0, -26, 0), why, 12, colour("muted"), align=LEFT)
                write(painter, line.adjusted(0, 0, -3, 0), figure, 13, colour("text"), total, RIGHT)


class _Gauge(QWidget):
    def __init__(self, panel: VictoryPanel) -> None:
        super().__init__()
        self._panel = panel
        self.setFixedHeight(78)

    def paintEvent(self, event: QPaintEvent) -> None:
        compiled, score = self._panel.compiled, self._panel.shown or self._panel.view.score
        allies, axis = self._panel.session.system.sides
        width, band = self.width(), self.width() / len(VERDICTS)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            draw_emblem(painter, allies, around(QPointF(12, 14), 24))
            draw_emblem(painter, axis, around(QPointF(width - 12, 14), 24))
            half = QRectF(30, 0, width / 2 - 32, 28)
            write(
                painter,
                half,
                f"{allies.name} {score.allies}",
                21,
                readable(allies.colour),
                True,
                LEFT,
            )
            half.moveRight(width - 30)
            write(
                painter, half, f"{score.axis} {axis.name}", 21, readable(axis.colour), True, RIGHT
            )
            for index, verdict in enumerate(VERDICTS):
                cell = QRectF(index * band + 1, 42, band - 2, 34)
                side = compiled.side(ALLIES if index < 2 else AXIS)
                tint = colour("muted" if verdict == "draw" else side.colour)
                now = verdict == score.verdict
                fill = tint if now else mixed(colour("panel"), tint, 0.12 + 0.07 * abs(index - 2))
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(fill)
                painter.drawRoundedRect(cell, 3, 3)
                words = ["Draw"] if verdict == "draw" else [verdict[:5].title(), side.adjective]
                for number, word in enumerate(words):
                    line = cell.translated(0, (number - (len(words) - 1) / 2) * 14)
                    write(painter, line, word, SMALLEST_PX + 1, ink_on(fill), now)
            index = VERDICTS.index(score.verdict)
            ratio = (
                score.allies / score.axis if score.axis else _EDGES[0] if score.allies else 1.375
            )
            within = (_EDGES[index] - ratio) / (_EDGES[index] - _EDGES[index + 1])
            x = (index + max(0.12, min(0.88, within))) * band
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour("text"))
            painter.drawPolygon(QPolygonF([QPointF(x - 6, 32), QPointF(x + 6, 32), QPointF(x, 42)]))
