"""The lab's answers: a sweep, the set-up that fits a hall, and what decides the game."""

from collections.abc import Sequence
from pathlib import Path
from string import ascii_uppercase

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from tunisgui.lab import factors, fit
from tunisgui.lab.answers import factor_cells, table
from tunisgui.lab.summary import Summary
from tunisgui.lab.sweep import Finding, Measure, by_question, measures
from tunisgui.storage.textfile import write_file
from tunisgui.ui.failures.startup import application
from tunisgui.ui.inputs import scrolling
from tunisgui.ui.lab.bars import Bars, Series
from tunisgui.ui.lab.whisker import Whisker
from tunisgui.ui.paper.figures import png
from tunisgui.ui.theme import apply_theme, colour, readable
from tunisgui.ui.widgets import Item, column, heading, holder, label

_AXIS_LETTERS = 60  # of all the names under one chart; past this they are lettered
_NAME, _FIGURE = 110, 70  # the least widths of a table's columns
_PICTURE = (1280, 800)


def sweep_page(findings: Sequence[Finding]) -> QLayout:
    names = [finding.name for finding in findings]
    lettered = max(map(len, names)) * len(names) > _AXIS_LETTERS
    groups = list(ascii_uppercase[: len(names)]) if lettered else names
    charts = QGridLayout()
    for index, (question, chart) in enumerate(by_question(findings).items()):
        series = [
            Series(
                each[0].name,
                [_ink(findings[0].summary, each[0])],
                [measure.figures[0] for measure in each],
                bool(number) and not each[0].side,
                [(measure.figures[1], measure.figures[2]) for measure in each],
            )
            for number, each in enumerate(chart)
        ]
        title = question if len(chart) > 1 else f"{question}: {chart[0][0].name.lower()}"
        charts.addWidget(Bars(title, groups, series, chart[0][0].unit), *divmod(index, 2))
    figures = _grid()
    for line, cells in enumerate(table(findings)):
        if lettered and line:
            cells[0] = f"{groups[line - 1]}: {cells[0]}"
        for place, text in enumerate(cells):
            role = "" if line and place else "strong"
            figures.addWidget(_wrapping(text, role, _FIGURE if place else _NAME), line, place)
            figures.setColumnStretch(place, 1 if place else 2)
    page = column(charts, figures, label("Whiskers and brackets show 95% intervals.", "small"))
    page.setStretch(0, 1)
    return _scrolled(page)


def fit_page(found: fit.Fit, save: QWidget) -> QLayout:
    grid = _grid()
    heads = measures(found.tried[0].summary)
    busiest = max(1, *(max(finding.summary.tables) for finding in found.tried))
    for place, head in enumerate(heads, 1):
        grid.addWidget(_wrapping(head.name, "strong", _FIGURE), 0, place)
        grid.setColumnStretch(place, 1)
    grid.setColumnStretch(0, 2)
    parts = {"The check, on fresh seeds": found.evidence, "Every set-up tried": found.tried}
    for title, findings in parts.items():
        if findings:
            grid.addWidget(heading(title), grid.rowCount(), 0)
        for finding in findings:
            line, role = grid.rowCount(), "strong" if finding.name == found.chosen.name else ""
            grid.addWidget(_wrapping(finding.name, role, _NAME), line, 0)
            for place, measure in enumerate(measures(finding.summary), 1):
                scale = (0, 100 if measure.unit else busiest)
                whisker = Whisker(measure.figures, scale, _ink(finding.summary, measure))
                words = _wrapping(str(measure), role or "small", _FIGURE)
                grid.addLayout(column(words, whisker, spacing=0), line, place)
    words_: list[Item] = [label(found.headline(), "title"), *map(label, found.reasons())]
    return _scrolled(column(*words_, save, grid, label(fit.RULE, "small"), None))


def factors_page(summary: Summary) -> QLayout:
    side = summary.system.sides[0]
    title = label(f"What goes with a win for {side.the}: association, not cause", "title")
    if not (kinds := summary.factors.ranked()):
        return column(title, label(factors.TOO_FEW), None)
    grid = _grid()
    grid.setVerticalSpacing(1)
    for place, text in enumerate(("Wins with it", "Without it", "Difference, in points"), 1):
        grid.addWidget(label(text, "strong", False), 0, place)
    for kind, ranked in kinds.items():
        grid.addWidget(heading(kind), grid.rowCount(), 0)
        for factor in ranked:
            line = grid.rowCount()
            *cells, weight = factor_cells(factor)
            for place, text in enumerate((factor.fact.text, *cells)):
                grid.addWidget(label(text, "", wrap=not place), line, place)
            favoured = summary.system.sides[factor.change[0] < 0]
            ink = readable(favoured.colour) if factor.clear else colour("muted")
            grid.addWidget(Whisker(factor.change, (-1, 1), ink), line, 4)
            grid.addWidget(label(weight, "strong" if factor.clear else "muted", False), line, 5)
    grid.setColumnStretch(0, 2)
    grid.setColumnStretch(4, 1)
    return _scrolled(column(title, label(factors.CAVEAT, "muted"), grid, None))


def save_charts(findings: Sequence[Finding], path: Path) -> None:
    """For the command line, which has no window."""
    application("-platform", "offscreen")
    apply_theme("light")
    summary = findings[0].summary
    title = ", ".join((summary.system.scenario.title, *findings[0].settings))
    note = label(f"{summary.conditions()} {summary.computer.caveat}", "small")
    page = holder(column(label(title, "title"), sweep_page(findings), note, margin=12), "panel")
    page.resize(*_PICTURE)
    write_file(path, png(page.grab().toImage()), b"\x89PNG")


def _ink(summary: Summary, measure: Measure) -> QColor:
    sides = {side.id: readable(side.colour) for side in summary.system.sides}
    return sides.get(measure.side, colour("accent"))


def _wrapping(text: str, role: str, least: int) -> QWidget:
    """A cell that gives way on a small screen, and keeps an interval on one line."""
    made = label(text.replace(" to ", "\N{NO-BREAK SPACE}to\N{NO-BREAK SPACE}"), role)
    made.setMinimumWidth(least)
    return made


def _grid() -> QGridLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(10)
    grid.setVerticalSpacing(3)
    return grid


def _scrolled(page: QLayout) -> QLayout:
    page.setContentsMargins(0, 0, 8, 0)
    return column(scrolling(holder(page, "panel")))
