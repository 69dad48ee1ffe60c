"""Twin campaigns differ only in somebody's secrets, so they must look alike to everyone else."""

from contextlib import suppress

from tests.helpers import journal_of, seat_of
from tunisgui import Campaign, CommandError
from tunisgui.campaign import host_of
from tunisgui.core.picture import Grab
from tunisgui.hall.clocks import Clock, calls, summons
from tunisgui.host.host import Host
from tunisgui.reports.packs import print_pack

_SAMPLED = 3  # counters dragged, and places tried for each


def twin_of(game):
    return Campaign(Host(journal_of(game).fork(journal_of(game).line()[-1].id)))


def attempt(game, line, by):
    try:
        return game.do(line, by)
    except CommandError as error:
        return f"refused: {error}"


def give(game, lines):
    """Gives those that are legal, and counts them."""
    given = 0
    for by, line in lines:
        with suppress(CommandError):
            game.do(line, by)
            given += 1
    return given


def _drags(chart, view, picture):
    """What a drag lights up, and the route or the odds that it then previews."""
    found = []
    for counter in picture.counters[:: len(picture.counters) // _SAMPLED + 1]:
        reach = chart.reach(view, grab := Grab((counter.id,), False))
        previews = [chart.preview(view, grab, place) for place in sorted(reach)[:_SAMPLED]]
        found.append((reach, previews, chart.actions(view, grab.counters)))
    return found


def _advice(journal, who):
    bench = journal.system.bench()
    if bench is None or who == "public":
        return None
    brief, beat = bench.brief(journal.state, who), bench.beat(journal.state, None)
    asked = beat and who in beat.sides
    return brief, asked and bench.player(next(iter(bench.levels)))(brief, 1)


def _summons(journal):
    """The projector's call for referees, long after every clock was started."""
    staff, public = (journal.system.chart.sittings(journal.view(w)) for w in ("staff", "public"))
    return summons(calls(staff, {s.key: Clock(banked=10**5) for s in staff}, 0), public)


def _undo(game, who):
    copy = twin_of(game)
    offered = seat_of(game, who).snapshot().undo, seat_of(game, who).snapshot().redo
    return offered, attempt(copy, "undo", who), copy.view(who), attempt(copy, "redo", who)


def knowledge(game, who):
    """Everything that reaches an audience, by the way that it comes."""
    system, view = host_of(game).system, journal_of(game).view(who)
    chart = system.chart
    picture = chart.picture(view)
    counters = (*picture.counters, *picture.tray)
    return {
        "view": view.model_dump_json(),
        "picture": [picture, *(chart.overlaid(picture, view, each) for each in chart.overlays)],
        "prompt": system.prompt(view),
        "panels": (
            [chart.sections(view, page.key) for page in chart.pages],
            [chart.counter_card(view, counter.id) for counter in counters],
            [chart.place_card(view, counter.place) for counter in picture.counters],
            (chart.strip(view), chart.ladder(view), chart.situation(view)),
        ),
        "log": [(report, report.lines) for report in game.log(who)],
        "seating": (chart.listings(view), chart.sittings(view), _summons(journal_of(game))),
        "odds": _drags(chart, view, picture),
        "advice": _advice(journal_of(game), who),
        "undo": _undo(game, who),
        "print": print_pack(system, view),
        "completion": [game.complete(f"{o.strip()} ", who) for o in game.complete("", who)],
    }


def leaks(one, other, audiences):
    """The ways by which any of the audiences can tell the twins apart."""
    found = set()
    for who in audiences:
        first, second = knowledge(one, who), knowledge(other, who)
        found |= {way for way in first if first[way] != second[way]}
    return found
