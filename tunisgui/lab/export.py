"""A summary as text, as JSON and as the rows of a spreadsheet."""

import math
from collections.abc import Iterator
from typing import Any

from tunisgui.lab.summary import Summary
from tunisgui.lab.sweep import measures

_MOST_COLUMNS = 8


def as_json(summary: Summary) -> dict[str, Any]:
    sides = [side.id for side in summary.system.sides]
    places = [place.name for place in summary.system.presenter.base_map.places]
    return {
        "runs": summary.runs,
        "seed": summary.seed,
        "players": dict(summary.levels),
        "hall": summary.hall._asdict() if summary.computer.has_hall else None,
        "verdicts": summary.verdicts,
        "wins": {side: summary.wins(side) for side in sides},
        "events": summary.events,
        "scores": summary.scores(),
        "series": summary.series(),
        "fighting": {place: summary.fighting[place] for place in places},
        "control": {place: {s: summary.control[place, s] for s in sides} for place in places},
        "refused": summary.refused,
        "refusals": dict(summary.refusals.most_common()),
    }


def _by_turn(summary: Summary) -> dict[str, list[float]]:
    scores, word = summary.scores(), summary.computer.score_word
    return {f"{word}: {s.name}": scores[s.id] for s in summary.system.sides} | summary.series()


def as_lines(summary: Summary) -> Iterator[str]:
    yield f"{summary.system.scenario.title}: {summary.conditions()}"
    yield ""
    shares = {v.name: summary.share(summary.verdicts[v.id]) for v in summary.computer.verdicts}
    for table in (shares, summary.headlines()):
        yield from (f"{name[0].upper() + name[1:]:34}{share}" for name, share in table.items())
        yield ""
    by_turn = _by_turn(summary)
    last = max(map(len, by_turn.values()))
    every = math.ceil(last / _MOST_COLUMNS)
    turns = range(every, last + 1, every)
    yield f"{'Mean by ' + summary.computer.turn_word:32}" + "".join(f"{turn:7}" for turn in turns)
    for name, figures in by_turn.items():
        yield f"{name:32}" + "".join(f"{figure:7.1f}" for figure in figures[every - 1 :: every])
    yield ""
    yield f"Brackets hold 95% intervals. {summary.computer.caveat}"


def as_rows(summary: Summary) -> Iterator[tuple[object, ...]]:
    """Figure, item, value, and for a share the ends of its interval."""
    for verdict in summary.computer.verdicts:
        share = summary.share(summary.verdicts[verdict.id])
        yield "Verdict", verdict.name, *(round(part, 4) for part in share)
    for name, share in summary.headlines().items():
        yield "Share", name, *(round(part, 4) for part in share)
    for measure in measures(summary):
        name = f"{measure.name}, {measure.unit}" if measure.unit else measure.name
        yield measure.question, name, *measure.figures
    for kind, factors in summary.factors.ranked().items():
        for factor in factors:
            name = f"Association with {summary.system.sides[0].name} wins: {kind}"
            yield name, factor.fact.text, *(round(part, 4) for part in factor.change)
    for name, figures in _by_turn(summary).items():
        for turn, figure in enumerate(figures, 1):
            yield name, f"{summary.computer.turn_word.capitalize()} {turn}", figure
    for place in summary.system.presenter.base_map.places:
        yield (
            "Battles in a campaign",
            place.name,
            round(summary.fighting[place.name] / summary.runs, 3),
        )
        for side in summary.system.sides:
            held = summary.control[place.name, side.id] / summary.runs
            yield f"Held at the end: {side.name}", place.name, round(held, 4)
