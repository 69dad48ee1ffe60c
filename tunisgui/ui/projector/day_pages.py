"""Paints the pages that open a day: the weather, the draw, a roll-off, and the time left."""

from collections.abc import Sequence
from itertools import product

from PySide6.QtCore import QRectF

from tunisgui.presentation.show import Dawn, Muster, RollOff, Team, Throw
from tunisgui.ui.map.canvas import CENTRE, RIGHT, around, grown
from tunisgui.ui.projector.brush import (
    ALARM,
    CREAM,
    GOLD,
    INK,
    LEAST_PX,
    NIGHT,
    PAPER,
    QUIET,
    RAISED,
    Brush,
    across,
    off_bottom,
    off_left,
    off_right,
    off_top,
)
from tunisgui.ui.projector.timekeeper import Time


def dawn(b: Brush, area: QRectF, page: Dawn) -> None:
    b.text(off_top(area, b(50)), page.day.upper(), 32, GOLD, True, CENTRE)
    b.text(off_top(area, b(110)), page.date, 100, CREAM, True, CENTRE)
    days = off_bottom(area, b(104))
    inset = max(0, (days.width() - b(176) * len(page.days)) / 2)
    cells = across(days.adjusted(inset, 0, -inset, 0), len(page.days), b(12))
    for sky, cell in zip(page.days, cells, strict=True):
        today = sky == page.today
        b.plate(cell, RAISED if sky.die else NIGHT, GOLD if today else None)
        b.text(off_top(cell, b(42)), sky.day, 24, CREAM if today else QUIET, today, CENTRE)
        if sky.die:
            spot = around(cell.center(), b(42)).translated(0, -b(5))
            b.die(spot.translated(-b(27), 0), sky.die)
            b.symbol(sky.glyph, spot.translated(b(27), 0), GOLD if sky.glyph == "sun" else CREAM)
    inset = max(0, (area.width() - b(880)) / 2)
    area.adjust(inset, 0, -inset, 0)
    b.die(around(off_left(area, b(300)).center(), b(216)), page.today.die, tilt=-8)
    off_left(area, b(30))
    off_top(area, (area.height() - b(90 + 42 * len(page.effects))) / 2)
    line = off_top(area, b(90))
    if glyph := page.today.glyph:
        ink = GOLD if glyph == "sun" else CREAM
        b.symbol(glyph, around(off_left(line, b(84)).center(), b(84)), ink)
        off_left(line, b(16))
    b.text(line, page.headline, 70, bold=True)
    for effect in page.effects:
        b.text(off_top(area, b(42)), effect, 31, QUIET)


def muster(b: Brush, area: QRectF, page: Muster) -> None:
    b.heading(area, page.title, page.text if page.teams else "")
    if not page.teams:
        b.nothing(area, page.text)
    for team, card in zip(page.teams, across(area, len(page.teams), b(24)), strict=True):
        b.plate(card, PAPER)
        top = off_top(card, b(72))
        b.plate(top, b.strong(team.side))
        b.emblem(team.side, grown(off_left(top, b(76)), -b(11)))
        off_right(top, b(18))
        if team.names:
            b.text(off_right(top, b(170)), team.text, 28, align=RIGHT)
            _names(b, grown(card, -b(18)), team, page.teams)
        else:
            b.paragraph(grown(card, -b(30)), team.text, 84, b.strong(team.side), True)
        b.text(top, b.sides[team.side].name, 42, bold=True)


def _names(b: Brush, area: QRectF, team: Team, teams: Sequence[Team]) -> None:
    """Set alike for all of `teams`."""
    most = max(len(each.names) for each in teams)
    widest = max(b.width(name, 40, True) for each in teams for name in each.names) + b(16)

    def size(columns: int) -> float:
        by_height = area.height() / -(-most // columns) / b(1.5)
        return min(46, by_height, 40 * area.width() / columns / widest)

    columns = max((1, 2, 3), key=size)
    rows, best = -(-most // columns), max(LEAST_PX, size(columns))
    high, wide = min(area.height() / rows, b(best * 2.6)), area.width() / columns
    for name, (column, row) in zip(team.names, product(range(columns), range(rows)), strict=False):
        cell = QRectF(area.left() + column * wide, area.top() + row * high, wide - b(6), high)
        b.text(cell, name, best, INK, True)


def roll_off(b: Brush, area: QRectF, page: RollOff) -> None:
    b.heading(area, page.heading, page.text if page.throws else "")
    if not page.throws:
        b.nothing(area, page.text)
        return
    won = any(throw.won for throw in page.throws)
    b.text(off_bottom(area, b(56)), page.outcome, 42, GOLD if won else CREAM, True, CENTRE)
    off_bottom(area, b(14))
    b.symbol("head-on", around(area.center(), b(72)), QUIET)
    for throw, card, tilt in zip(page.throws, across(area, 2, b(110)), (-9, 7), strict=True):
        _throw(b, card, throw, tilt)


def _throw(b: Brush, card: QRectF, throw: Throw, tilt: float) -> None:
    if throw.won:
        b.plate(grown(card, b(7)), GOLD, bend=16)
    b.plate(card, b.strong(throw.side), bend=10)
    card = grown(card, -b(18))
    name, top = b.sides[throw.side].name, off_top(card, b(52))
    off_left(top, max(0, (top.width() - b(64) - b.width(name, 46, True)) / 2))
    b.emblem(throw.side, off_left(top, b(52)))
    b.text(top.adjusted(b(12), 0, 0, 0), name, 46, bold=True)
    b.text(off_top(card, b(42)), f"{throw.units} from {throw.place}", 26, align=CENTRE)
    foot = off_bottom(card, b(62))
    b.die(around(card.center(), card.height() * 0.7), throw.die, b.strong(throw.side), tilt)
    if throw.die:
        bonus = f"{throw.die} + {throw.bonus} for recon = " if throw.bonus else ""
        b.text(foot, f"{bonus}{throw.die + throw.bonus}", 56, CREAM, True, CENTRE)


def time_left(b: Brush, area: QRectF, time: Time) -> None:
    if time.hours:
        _hours(b, off_bottom(area, b(104)), time.hours[:5])
        off_bottom(area, b(24))
    countdown = time.countdown
    if countdown and countdown.urgent:
        b.plate(area, ALARM, bend=12)
    area = grown(area, -b(20))
    off_top(area, (area.height() - b(390)) / 2)
    b.text(
        off_top(area, b(80)), countdown.label if countdown else "The time", 60, GOLD, True, CENTRE
    )
    b.text(
        off_top(area, b(250)), countdown.left if countdown else time.now, 220, CREAM, True, CENTRE
    )
    if countdown:
        b.text(off_top(area, b(60)), f"It is now {time.now}", 36, align=CENTRE)


def _hours(b: Brush, area: QRectF, hours: Sequence[tuple[str, str]]) -> None:
    inset = max(0, (area.width() - b(270) * len(hours)) / 2)
    cells = across(area.adjusted(inset, 0, -inset, 0), len(hours), b(12))
    for (name, text), cell in zip(hours, cells, strict=True):
        b.plate(cell, RAISED)
        cell = grown(cell, -b(8))
        b.text(off_top(cell, b(34)), name, 24, QUIET, align=CENTRE)
        b.paragraph(cell, text, 27, bold=True)
