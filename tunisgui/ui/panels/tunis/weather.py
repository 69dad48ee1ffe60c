"""T8: the day's die, the track of poor days, and their effects."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QLayout, QWidget

from tunisgui.systems.tunis.language.commands import Weather
from tunisgui.systems.tunis.model.tables import for_day
from tunisgui.systems.tunis.rules.weather import effects
from tunisgui.ui.map.canvas import around, grown, write
from tunisgui.ui.panels.tunis.base import TunisPanel
from tunisgui.ui.symbols import draw_symbol, icon
from tunisgui.ui.theme import colour
from tunisgui.ui.widgets import Item, button, column, heading, holder, label, row, set_role

_MOST_DAYS_SHOWN = 7


class WeatherPanel(TunisPanel):
    key, title = "weather", "Weather"

    def build(self) -> QLayout:
        self._shown: object = None
        self.outlook = label("", "title")
        self.odds = label("", "muted")
        self.roll = button("Roll", partial(self.take_step, Weather()), "primary")
        self.faces = [button("", partial(self.take_step, Weather(n)), "tight") for n in range(1, 7)]
        for number, face in enumerate(self.faces, 1):
            face.setIcon(icon(f"die-{number}"))
            face.setIconSize(QSize(20, 20))
            face.setAccessibleName(f"A real die showed {number}")
            face.setToolTip(face.accessibleName())
        self._dice = holder(
            row(self.roll, label("or", "muted", False), *self.faces, None, spacing=4)
        )
        self._days = _Days(self)
        self._stops = [_Stop(number) for number in (1, 2, 3)]
        self._effects = [label(text) for text in effects(self.compiled)]
        track = [row(*pair, spacing=8) for pair in zip(self._stops, self._effects, strict=True)]
        items: list[Item] = [
            self.outlook,
            self.odds,
            self._dice,
            self._days,
            heading("Poor days (T8)"),
            *track,
        ]
        return column(*items, None, margin=10)

    def refresh(self) -> None:
        view, today = self.view, self.view.weather_today
        facts = (view.day, view.days, view.step, view.weather, view.poor_days)
        if facts == self._shown:
            return
        self._shown = facts
        sky = "not rolled yet" if today is None else "poor" if today.poor else "fair"
        self.outlook.setText(f"Day {view.day}: {sky}")
        least = for_day(self.compiled.tables.poor_weather_from, view.day)
        odds = "No roll" if least > 6 else "A 6" if least == 6 else f"{max(1, least)} or more"
        self.odds.setText(f"{odds} is poor today{self.rebuilt('poor_weather_from')}.")
        self._dice.setVisible(self.session.is_staff and view.step == "draw")
        for number, (stop, effect) in enumerate(zip(self._stops, self._effects, strict=True), 1):
            stop.reached = view.poor_days >= number
            set_role(effect, "strong" if stop.reached else "muted")
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._dice.isVisible() and event.text() in tuple("123456"):
            self.take_step(Weather(int(event.text())))
        else:
            super().keyPressEvent(event)


class _Stop(QWidget):
    """One space on the track."""

    def __init__(self, number: int) -> None:
        super().__init__()
        self._number = number
        self.reached = False
        self.setFixedSize(28, 28)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            disc = grown(QRectF(self.rect()), -1.5)
            style = Qt.PenStyle.SolidLine if self.reached else Qt.PenStyle.DotLine
            painter.setPen(QPen(colour("muted"), 1.2, style))
            painter.setBrush(colour("accent" if self.reached else "panel"))
            painter.drawEllipse(disc)
            ink = colour("on_accent" if self.reached else "muted")
            write(painter, disc, str(self._number), 15, ink, bold=True)


class _Days(QWidget):
    """Each day's die and sky."""

    def __init__(self, panel: WeatherPanel) -> None:
        super().__init__()
        self._panel = panel
        self.setFixedHeight(62)

    def paintEvent(self, event: QPaintEvent) -> None:
        view = self._panel.view
        rolls = {roll.day: roll for roll in view.weather}
        last = min(view.days, max(_MOST_DAYS_SHOWN, view.day + 1))
        days = range(max(1, last - _MOST_DAYS_SHOWN + 1), last + 1)
        width = min(64, self.width() / len(days))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, day in enumerate(days):
                cell = grown(QRectF(round(index * width), 0, round(width), self.height()), -1.5)
                painter.setPen(QPen(colour("accent" if day == view.day else "line"), 1))
                painter.setBrush(colour("chosen" if day == view.day else "field"))
                painter.drawRoundedRect(cell, 4, 4)
                top = QRectF(cell.left(), 4, cell.width(), 13)
                write(painter, top, f"Day {day}", 12, colour("muted"))
                if roll := rolls.get(day):
                    sky = around(QPointF(cell.center().x(), 31), 22)
                    ink = colour("text" if roll.poor else "warning")
                    draw_symbol(painter, "rain" if roll.poor else "sun", sky, ink, 1.4)
                    write(painter, top.translated(0, 41), f"die {roll.die}", 12, colour("text"))
