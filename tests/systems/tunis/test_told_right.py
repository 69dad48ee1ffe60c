"""What the hall is told: hidden arrivals, seats after a correction, briefs and typed dice."""

import pytest

from tests.helpers import journal_of, play, seat_of, tunis, unit
from tests.twins import leaks
from tunisgui import CommandError
from tunisgui.campaign import host_of
from tunisgui.engine import report
from tunisgui.engine.dice import Dice
from tunisgui.host import correction
from tunisgui.reports.packs import print_pack

CROWD = "".join(f"join {s} commander {s[:2]}{n} |" for s in ("allies", "axis") for n in range(1, 6))
CROWD += "".join(f"join referee ref{n} |" for n in range(4))


def seats(game, who="staff"):
    return {seat.name: seat.battle for seat in game.view(who).hall.seats}


def late_arrival(order, visibility="hidden"):
    units = [unit("A1", "Mateur"), unit("X1", "Mateur"), unit("A2", "Sfax"), unit("X2", "Sfax")]
    script = f"{CROWD} weather 1 | {order} | move"
    return tunis(*units, unit("A3", "Bone"), script=script, visibility=visibility)


def test_a_late_arrival_shows_in_no_seat_and_no_call_until_its_battle_is_fought():
    coming, staying = late_arrival("order A3 to Mateur"), late_arrival("hold A3")
    assert coming.view().battles["Mateur"].arrivals["A3"].minute == 15
    assert not leaks(coming, staying, ("axis", "public"))
    shown = {name for name, box in seats(coming, "public").items() if box}
    assert shown == {"al1", "al2", "ax1", "ax2", "ref0", "ref1", "ref2", "ref3"}
    assert seats(coming)["al3"] == seats(coming, "allies")["al3"] == "Mateur"
    for who in coming.audiences:
        assert all(box in (None, seats(coming)[name]) for name, box in seats(coming, who).items())
    coming.do("result Mateur continues")
    assert seats(coming, "public")["al3"] == "Mateur"


def test_in_open_play_the_same_arrival_shows():
    coming, staying = (late_arrival(order, "open") for order in ("order A3 to Mateur", "hold A3"))
    assert "seating" in leaks(coming, staying, ("public",))
    assert seats(coming, "public") == seats(coming)


def correct(game, wrong, right):
    step = next(step for step in journal_of(game).line() if step.command == wrong)
    correction.apply(host_of(game), correction.plan(host_of(game), step.id, right))


def two_battles_and(order, *more):
    units = [unit(f"{s}{n}", box) for s in "AX" for n, box in ((1, "Beja"), (2, "Sfax"))]
    units += [unit("A3", "Protville"), unit("X3", "Tunis"), *more]
    return tunis(*units, script=f"{CROWD} tables 3 | weather 1 | {order} | move")


def in_play(game):
    """The tables, referees and commanders of the two battles that no correction touches."""
    tables = game.view().hall.table_of
    people = {name: box for name, box in seats(game).items() if name not in ("al3", "ax3")}
    return {b: (tables[b], {n for n in people if people[n] == b}) for b in ("Beja", "Sfax")}


def assert_kept(before, game):
    for box, (table, people) in in_play(game).items():
        assert table == before[box][0] and people >= before[box][1]


@pytest.mark.parametrize(
    ("wrong", "right"), [("hold A3", "order A3 to Tunis"), ("order A3 to Tunis", "hold A3")]
)
def test_a_correction_that_adds_or_removes_a_battle_moves_no_other(wrong, right):
    game = two_battles_and(wrong)
    play(game, "seat Sfax at table 1 | send ref3 to Sfax | result Beja continues")
    before = in_play(game)
    for old, new in ((wrong, right), (right, wrong), (wrong, right)):
        correct(game, old, new)
        assert bool(game.view().hall.table_of.get("Tunis")) == (new != "hold A3")
        assert_kept(before, game)
    assert game.view().battles["Beja"].result


def test_one_undo_takes_back_a_corrected_movement_with_the_seats_kept_for_it():
    game = two_battles_and("hold A3")
    correct(game, "hold A3", "order A3 to Tunis")
    game.undo()
    assert seat_of(game).snapshot().undo == "order A3 to Tunis"


def test_tables_are_kept_through_a_roll_off_that_the_correction_brings_on():
    game = two_battles_and("order X3 to Protville | hold A3")
    before = in_play(game)
    correct(game, "hold A3", "order A3 to Tunis")
    play(game, "rolloff A3 6 1 | attack A3 | move")
    assert_kept(before, game)


def test_a_correction_adds_no_step_where_nothing_would_move_and_may_change_a_seat():
    game = two_battles_and("hold A3")
    game.do("seat Beja at table 3")
    length = len(journal_of(game).line())
    correct(game, "hold A3", "order A3 to Bizerte")
    correct(game, "seat Beja at table 3", "seat Sfax at table 3")
    assert (len(journal_of(game).line()), game.view().hall.table_of["Sfax"]) == (length, 3)


def printed(game, title, who="staff"):
    pack = print_pack(journal_of(game).system, game.view(who))
    return repr(next(paper for paper in pack if paper.title.startswith(title)))


def test_strengths_are_not_printed_as_fact_while_losses_are_to_come():
    game = tunis(unit("A1", "Beja"), unit("X1", "Beja"), script="weather 1 | move")
    assert "At most" not in printed(game, "Referee")
    play(game, "result Beja continues | end day | weather 1 | move")
    assert printed(game, "Referee").count("'At most 6 rifle'") == 2
    assert printed(game, "Referee").count("Losses due: Its losses of day 1") == 2
    assert "Losses due" in printed(game, "Axis unit cards")
    game.do("losses A1 2 rifle on day 1")
    assert "'4 rifle, and 1 rifle yet to regroup from day 1'" in printed(game, "Referee")
    assert printed(game, "Referee").count("At most") == 1
    play(game, "regroup A1 | losses X1 none on day 1")
    assert "'5 rifle'" in printed(game, "Referee") and "'6 rifle'" in printed(game, "Referee")


def test_losses_due_follow_the_stands_into_a_merger():
    script = (
        "weather 1 | move | result Beja axis win retreat Testour | end battles | merge A1 into A2"
    )
    game = tunis(unit("A1", "Beja"), unit("A2", "Testour"), unit("X1", "Beja"), script=script)
    assert game.view("allies").units["A2"].losses_due == (1,)
    assert game.view("allies").units["X1"].losses_due == ()
    assert "up to 12" in printed(game, "Allied order sheet", "allies")


def entering():
    return tunis(unit("X1", None, "foot"), script="draw X1 | enter X1 at Tunis")


def test_a_side_may_not_name_its_own_die():
    game = entering()
    with pytest.raises(CommandError, match="Only staff type"):
        game.do("commandeer X1 1", "axis")
    game.do("commandeer X1 1")
    assert game.log("axis")[-1].endswith("it is motorised for good. Typed die. (T12)")


def test_a_correction_keeps_a_die_that_a_side_typed_in_an_older_campaign(monkeypatch):
    game = entering()
    with monkeypatch.context() as older:
        older.setattr(report, "Dice", lambda seed, may_type: Dice(seed))
        game.do("commandeer X1 6", "axis")
    correct(game, "enter X1 at Tunis", "enter X1 at Bizerte")
    assert game.view().units["X1"].commandeer_die == 6
