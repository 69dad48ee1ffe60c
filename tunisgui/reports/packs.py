"""What goes into a print pack and into the after-action report."""

from tunisgui.engine.view import View
from tunisgui.host.history import History
from tunisgui.presentation.paper import Block, MapFigure, Paper, Tabular
from tunisgui.systems.base.system import AnySystem


def print_pack(system: AnySystem, view: View) -> list[Paper]:
    """From one audience's view and nothing else."""
    strip = "   ·   ".join(
        f"{badge.label}: {badge.value}" for badge in system.presenter.strip(view)
    )
    figure = MapFigure(system.presenter.picture(view))
    papers = [Paper("Map", (strip, figure), landscape=True, one_page=True)]
    papers += system.presenter.papers(view)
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
