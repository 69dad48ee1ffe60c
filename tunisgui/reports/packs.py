"""What goes into a print pack and into the after-action report."""

from collections.abc import Iterable
from typing import NamedTuple

from tunisgui.engine.report import PUBLIC
from tunisgui.engine.view import View
from tunisgui.host.history import History
from tunisgui.presentation.atlas import map_pages
from tunisgui.presentation.paper import Block, MapFigure, Paper, Tabular
from tunisgui.systems.base.system import AnySystem


class Sheet(NamedTuple):
    audience: str  # who may see it
    paper: Paper


def needed_now(system: AnySystem, views: Iterable[View]) -> list[Sheet]:
    """What this step of the turn needs, each sheet made from its own reader's view.

    A sheet that the public may see comes once. Those for one table come together.
    """
    sheets = [
        Sheet(view.audience, paper)
        for view in views
        for paper in print_pack(system, view)
        if paper.needed
    ]
    public = [sheet.paper for sheet in sheets if sheet.audience == PUBLIC]
    sheets = [sheet for sheet in sheets if sheet.audience == PUBLIC or sheet.paper not in public]
    return sorted(sheets, key=lambda sheet: sheet.paper.table)


def print_pack(system: AnySystem, view: View) -> list[Paper]:
    """From one audience's view and nothing else."""
    strip = "   ·   ".join(
        f"{badge.label}: {badge.value}" for badge in system.presenter.strip(view)
    )
    own = system.presenter.papers(view)
    needed = any(paper.needed and paper.with_map for paper in own)
    papers = [
        Paper(title, (figure,), landscape=True, one_page=True, subtitle=strip, needed=needed)
        for title, figure in map_pages(system.presenter.base_map, system.presenter.picture(view))
    ]
    papers += own
    rows = tuple((s.label, dict(s.choices)[s.value]) for s in system.settings())
    blocks: list[Block] = [Tabular(("Question", "In this campaign"), rows)] * bool(rows)
    blocks += [*filter(None, [system.rebuilt_note()]), *system.presenter.rulings()]
    papers += [Paper("Rulings in force", tuple(blocks))] * bool(blocks)
    return papers


def after_action(history: History) -> list[Paper]:
    """The summing-up, then each turn as it ended, with every secret shown."""
    system, final = history.system, history.view_at(history.moments[-1])
    papers = [
        Paper(f"{system.scenario.title}: after action", tuple(system.presenter.summing_up(final)))
    ]
    for turn, view in history.turn_ends():
        figure = MapFigure(system.presenter.picture(view))
        blocks = (figure, *system.presenter.chronicle(view, final))
        # A game of many short turns has some in which nothing happens.
        if blocks != papers[-1].blocks[:1]:
            papers.append(Paper(turn, blocks))
    return papers
