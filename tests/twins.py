"""Twin campaigns differ only in somebody's secrets, so they must look alike to everyone else."""

from contextlib import suppress

from tests.helpers import journal_of, seat_of
from tunisgui import Campaign, CommandError
from tunisgui.campaign import host_of
from tunisgui.hall.clocks import Clock, calls, summons
from tunisgui.host.host import Host
from tunisgui.presentation.drag import Grab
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


def _drags(presenter, view, picture):
    """What a drag lights up, and the route or the odds that it then previews."""
    found = []
    for counter in picture.counters[:: len(picture.counters) // _SAMPLED + 1]:
        reach = presenter.reach(view, grab := Grab((counter.id,), False))
        previews = [presenter.preview(view, grab, place) for place in sorted(reach)[:_SAMPLED]]
        found.append((reach, previews, presenter.actions(view, grab.counters)))
    return found


def _advice(journal, who):
    computer = journal.system.computer()
    if computer is None or who == "public":
        return None
    brief, beat = computer.brief(journal.state, who), computer.beat(journal.state, None)
    asked = beat and who in beat.sides
    return brief, asked and computer.player(next(iter(computer.levels)))(brief, 1)


def _summons(journal):
    """The projector's call for referees, long after every clock was started."""
    staff, public = (
        journal.system.presenter.sittings(journal.view(w)) for w in ("staff", "public")
    )
    return summons(calls(staff, {s.key: Clock(banked=10**5) for s in staff}, 0), public)


def _undo(game, who):
    copy = twin_of(game)
    offered = seat_of(game, who).snapshot().undo, seat_of(game, who).snapshot().redo
    return offered, attempt(copy, "undo", who), copy.view(who), attempt(copy, "redo", who)


def knowledge(game, who):
    """Everything that reaches an audience, by the way that it comes."""
    system, view = host_of(game).system, journal_of(game).view(who)
    presenter = system.presenter
    picture = presenter.picture(view)
    counters = (*picture.counters, *picture.tray)
    return {
        "view": view.model_dump_json(),
        "picture": [
            picture,
            *(presenter.overlaid(picture, view, each) for each in presenter.overlays),
        ],
        "prompt": system.prompt(view),
        "panels": (
            [presenter.sections(view, page.key) for page in presenter.pages],
            [presenter.counter_card(view, counter.id) for counter in counters],
            [presenter.place_card(view, counter.place) for counter in picture.counters],
            (presenter.strip(view), presenter.ladder(view), presenter.situation(view)),
        ),
        "log": [(report, report.lines) for report in game.log(who)],
        "show": presenter.programme(view),
        "seating": (
            presenter.schedule(view),
            presenter.sittings(view),
            _summons(journal_of(game)),
        ),
        "odds": _drags(presenter, view, picture),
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
