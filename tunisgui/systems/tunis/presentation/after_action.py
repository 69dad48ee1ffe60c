"""The pages of the after-action report."""

from tunisgui.presentation.paper import Block, Drawing, Heading, Tabular
from tunisgui.presentation.templates import render
from tunisgui.scenario.sides import SIDES
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.view import TunisView
from tunisgui.systems.tunis.rules import amounts
from tunisgui.systems.tunis.rules.victory import verdict_explained, verdict_name


def summing_up(compiled: CompiledScenario, view: TunisView) -> list[Block]:
    score, names = view.score, [compiled.side(side).name for side in SIDES]
    state = "The verdict" if view.step == "finished" else f"As it stands on day {view.day}"
    rows = tuple(
        (f"Day {t.day}", str(t.allies), str(t.axis), verdict_name(compiled, t.verdict))
        for t in score.days
    )
    blocks: list[Block] = [
        Heading(f"{state}: a {verdict_name(compiled, score.verdict)}"),
        f"{names[0]} {score.allies}, {names[1]} {score.axis}. "
        + verdict_explained(compiled, score.allies, score.axis),
    ]
    if rows:
        blocks += [
            Drawing(_graph(compiled, view), "The score by day", 0.8),
            Tabular(("", *names, "Verdict"), rows),
        ]
    return blocks


def chronicle(compiled: CompiledScenario, then: TunisView, final: TunisView) -> list[Block]:
    """Losses come from the final view, since they may have been entered late."""
    roll = then.weather_today
    blocks: list[Block] = [
        then.date + (f". Weather: {compiled.weather.sky(roll.poor)}." if roll else ".")
    ]
    for fight in (fight for fight in final.fights if fight.day == then.day):
        outcome = compiled.side(fight.winner).does("win") if fight.winner else "undecided"
        rows = []
        for unit in (final.units[name] for name in fight.units):
            slip = next((slip for slip in unit.casualties if slip.day == fight.day), None)
            figures = (slip.lost, slip.regrouped or {}, slip.spent) if slip else ({}, {}, {})
            cells = (amounts.words(figure) if figure else "–" for figure in figures)
            last = all(later.day <= fight.day for later in final.fights if unit.id in later.units)
            fate = f" ({unit.status})" * (last and unit.status in ("surrendered", "destroyed"))
            rows.append((compiled.side(unit.side).name, f"{unit.id} {unit.name}{fate}", *cells))
        head = ("Side", "Unit", "Lost", "Regrouped", "Spent")
        blocks += [
            Heading(f"{fight.box}: {outcome}"),
            Tabular(head, tuple(rows), (10, 33, 21, 18, 18)),
        ]
    return blocks


def _graph(compiled: CompiledScenario, view: TunisView) -> str:
    days = view.score.days
    most = max(1, *(max(tally.allies, tally.axis) for tally in days))
    sides = {side: compiled.side(side) for side in SIDES}
    return render("paper/score_by_day.svg", days=days, most=most, **sides)
