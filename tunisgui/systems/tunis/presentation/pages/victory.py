"""T28 to T30: the totals, the verdict gauge, and the score by day and box by box."""

from collections.abc import Iterator

from tunisgui.presentation.controls import Focus
from tunisgui.presentation.panels import Band, Gauge, Ledger, Row, Section
from tunisgui.scenario.sides import ALLIES, AXIS, SIDES
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.view import TunisView
from tunisgui.systems.tunis.presentation import cards
from tunisgui.systems.tunis.rules.victory import (
    VERDICTS,
    verdict_explained,
    verdict_name,
    worth_explained,
)


def summary(compiled: CompiledScenario, view: TunisView) -> str:
    score = view.score
    return f"{score.allies} : {score.axis} · {verdict_name(compiled, score.verdict)}"


def sections(compiled: CompiledScenario, view: TunisView, _: Focus) -> Iterator[Section]:
    score = view.score
    reason = verdict_explained(compiled, score.allies, score.axis)
    if score.published_on:
        reason = f"As published on day {score.published_on}. {reason}"
    yield Section("", [Row(reason, tone="muted")], figure=gauge(compiled, view))
    if score.days:
        days = tuple(
            (f"Day {t.day}", verdict_name(compiled, t.verdict), f"{t.allies} : {t.axis}", False)
            for t in score.days
        )
        yield Section("By day", figure=Ledger(days))
    rows = []
    for side, total in zip(SIDES, (score.allies, score.axis), strict=True):
        held = [(box, entry) for box, entry in score.boxes.items() if entry.side == side]
        rows.append((compiled.side(side).name, "", str(total), True))
        for box, entry in sorted(held, key=lambda item: -item[1].points):
            why = entry.unscored or worth_explained(compiled, box, side)
            rows.append((box, why, str(entry.points), False))
    title = f"Box by box{cards.rebuilt(compiled, 'band_values')}"
    yield Section(title, figure=Ledger(tuple(rows)))


def gauge(compiled: CompiledScenario, view: TunisView) -> Gauge:
    score, bands = view.score, []
    for index, verdict in enumerate(VERDICTS):
        side = ALLIES if verdict.endswith("allied") else AXIS
        words = (verdict[:5].title(), compiled.side(side).adjective)
        bands.append(
            Band(("Draw",), None, 0) if verdict == "draw" else Band(words, side, abs(index - 2))
        )
    index = VERDICTS.index(score.verdict)
    # The edges of the five bands, as the side with the burden sees them.
    table = compiled.scenario.verdict
    ratios = [float(ratio) for ratio in table.ratios]
    edges = (ratios[0] * 2, *ratios, ratios[-1] / 4)
    mirrored = table.burden == AXIS
    own, other = (score.axis, score.allies) if mirrored else (score.allies, score.axis)
    rank = len(VERDICTS) - 1 - index if mirrored else index
    high, low = edges[rank : rank + 2]
    ratio = own / other if other else high if own else (high + low) / 2
    within = max(0.12, min(0.88, (high - ratio) / (high - low)))
    within = 1 - within if mirrored else within
    return Gauge((score.allies, score.axis), tuple(bands), index + within)
