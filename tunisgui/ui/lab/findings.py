"""The lab's pages of charts, for one set-up or two side by side."""

from collections.abc import Sequence

from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from tunisgui.lab.intervals import paired_difference
from tunisgui.lab.summary import Summary
from tunisgui.lab.sweep import Finding
from tunisgui.presentation.picture import Picture, Tint
from tunisgui.ui.inputs import choice
from tunisgui.ui.lab.bars import Bars, Series
from tunisgui.ui.map.view import MapView
from tunisgui.ui.theme import colour, readable
from tunisgui.ui.widgets import column, holder, label, row


def verdicts_page(findings: Sequence[Finding]) -> QLayout:
    first = findings[0].summary
    tints = {side.id: readable(side.colour) for side in first.system.sides}
    verdicts, series = first.computer.verdicts, []
    colours = [tints.get(verdict.winner or "", colour("muted")) for verdict in verdicts]
    for index, finding in enumerate(findings):
        shares = [finding.summary.share(hits) for hits in finding.summary.verdicts.values()]
        intervals = [(100 * share.low, 100 * share.high) for share in shares]
        values = [100 * share.value for share in shares]
        series.append(Series(finding.name, colours, values, bool(index), intervals))
    names = [verdict.name[0].upper() + verdict.name[1:] for verdict in verdicts]
    table = QGridLayout()
    table.setHorizontalSpacing(24)
    table.setVerticalSpacing(3)
    rows = [["", *(finding.name[0] for finding in findings), "B less A, in points"]] * (
        len(findings) > 1
    )
    headlines = [finding.summary.headlines() for finding in findings]
    for number, shares_ in enumerate(zip(*(lines.items() for lines in headlines), strict=False)):
        rows.append([shares_[0][0], *(str(share) for _, share in shares_)])
        if len(findings) > 1 and number < len(tints):
            side = first.system.sides[number].id
            change, margin = paired_difference(*(finding.won(side) for finding in findings))
            sure = "" if abs(change) > margin else ": may be chance"
            rows[-1].append(f"{change * 100:+.1f} ± {margin * 100:.1f}{sure}")
    for line, cells in enumerate(rows):
        for place, text in enumerate(cells):
            table.addWidget(label(text, "strong" * (not cells[0] or not place), False), line, place)
    table.setColumnStretch(4, 1)
    return column(Bars("Verdicts, with 95% intervals", names, series, "%"), table, spacing=10)


def turns_page(findings: Sequence[Finding]) -> QLayout:
    first = findings[0].summary
    sides, word = first.system.sides, first.computer.turn_word
    scores = [finding.summary.scores() for finding in findings]
    groups = [
        f"{word.capitalize()} {n + 1}" for n in range(max(len(s[sides[0].id]) for s in scores))
    ]
    letters = [f" {finding.name[0]}" * (len(findings) > 1) for finding in findings]
    points = [
        Series(side.name + letter, [readable(side.colour)], score[side.id], bool(index))
        for side in sides
        for index, (letter, score) in enumerate(zip(letters, scores, strict=True))
    ]
    charts = [Bars(f"{first.computer.score_word} at the {word}'s end, on average", groups, points)]
    for name in first.series():
        series = [
            Series(f.name[0], [colour("accent")], f.summary.series()[name], bool(index))
            for index, f in enumerate(findings)
        ]
        title, _, unit = name.partition(", ")
        charts.append(Bars(title + ", on average" * (not unit), groups, series, unit))
    grid = QGridLayout()
    for index, chart in enumerate(charts):
        grid.addWidget(chart, *divmod(index, 2))
    return grid


def map_page(findings: Sequence[Finding]) -> QLayout:
    shown = choice(
        "Heat map",
        (
            ("", "Fighting: battles in a campaign, on average"),
            ("control", "Control: who holds it at the end, and how often"),
        ),
    )
    shown.setMinimumWidth(340)
    maps = [MapView(f.summary.system.presenter.base_map, f.summary.system.sides) for f in findings]
    which = choice("Set-up", enumerate(finding.name for finding in findings))
    which.setMinimumWidth(400)
    hottest = max(
        n / f.summary.runs for f in findings for n in (*f.summary.fighting.values(), 0.01)
    )

    def paint() -> None:
        for index, (view, finding) in enumerate(zip(maps, findings, strict=True)):
            summary = finding.summary
            picture = _control(summary) if shown.currentData() else _fighting(summary, hottest)
            view.motion.go_to(picture, animate=False)
            view.setHidden(index != which.currentIndex())

    # One at a time, in the same spot: a map at half the width could not be read.
    page: QWidget = holder(column(row(shown, which, None), *maps))
    which.setVisible(len(findings) > 1)
    for box in (shown, which):
        box.currentIndexChanged.connect(paint)
    paint()
    return column(page)


def _fighting(summary: Summary, hottest: float) -> Picture:
    sheet = summary.system.presenter.base_map
    # A quiet box shows its nought, or its terrain would pass for a heat. Quiet hexes are too many.
    places = [p.name for p in sheet.places] if sheet.shape == "rectangle" else summary.fighting
    means = {place: summary.fighting[place] / summary.runs for place in places}
    return Picture(tints={p: Tint("#c4401a", n / hottest, f"{n:.2f}") for p, n in means.items()})


def _control(summary: Summary) -> Picture:
    owners, tints = {}, {}
    for place in (place.name for place in summary.system.presenter.base_map.places):
        side = max(summary.system.sides, key=lambda side: summary.control[place, side.id])
        if share := summary.control[place, side.id] / summary.runs:
            owners[place] = side.id
            tints[place] = Tint(side.colour, max(0, share - 0.4) * 1.3, f"{share:.0%}")
    return Picture(owners=owners, tints=tints)
