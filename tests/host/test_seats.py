"""Several people at one campaign."""

from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest

from tests.helpers import everything, journal_of, play, random_game, tunis, unit
from tunisgui import Campaign, CommandError, SaveError
from tunisgui.campaign import bundled_scenarios, host_of
from tunisgui.engine.errors import StaleError
from tunisgui.engine.roles import Role
from tunisgui.host.seat import Seat
from tunisgui.storage.store import Store


@pytest.fixture
def game(tmp_path):
    units = [unit("A1", "Beja"), unit("A2", "Beja"), unit("X1", "Tunis")]
    with tunis(*units, script="weather 1") as game:
        game.save_as(tmp_path / "hall.campaign")
        yield game


def phone(game, audience):
    return Seat(host_of(game), Role.of(audience), remote=True)


def ordered(game):
    return [name for name, each in game.view().units.items() if each.route]


def test_forty_threads_lose_nothing(game):
    def send(number):
        seat = phone(game, "staff")
        for each in range(3):
            for _ in range(2):
                seat.submit([f"note {number} {each}"], id=f"{number}/{each}").result()
            assert seat.snapshot().revision

    with ThreadPoolExecutor(40) as threads:
        list(threads.map(send, range(40)))
    notes = Campaign.open(game.path, copy=True).view().notes
    assert len(notes) == len(set(notes)) == 120


def test_a_request_is_all_or_none_and_one_undo_takes_it_back(game):
    allies, before = phone(game, "allies"), everything(game)
    with pytest.raises(CommandError, match="not yours"):
        allies.do(["order A1 to Testour", "order X1 to Tebourba"])
    assert everything(game) == before
    allies.do(["order A1 to Testour", "# a comment", "order a2 to testour"])
    assert allies.snapshot().undo == "order A1 to Testour, and 1 more command"
    allies.do(["undo"])
    Seat(host_of(game), Role("staff")).do(["note a", "note b"])
    game.undo()
    assert everything(game) == before
    allies.do(["redo"])
    assert ordered(game) == ["A1", "A2"]


def test_a_repeated_id_gets_the_first_answer_even_after_a_restart(game):
    first = phone(game, "allies").do(["order A1 to Testour"], id="7")
    with pytest.raises(CommandError) as refusal:
        phone(game, "allies").do(["attack A1"], id="8")
    game.do("hold A1")
    game.close()
    with Campaign.open(game.path) as again:
        assert phone(again, "allies").do(["order A2 to Testour"], id="7") == first
        with pytest.raises(CommandError) as repeated:
            phone(again, "allies").do(["order A2 to Testour"], id="8")
        assert (str(repeated.value), repeated.value.rule) == (
            str(refusal.value),
            refusal.value.rule,
        )
        assert not ordered(again)
        phone(again, "axis").do(["order X1 to Tebourba"], id="7")
        assert ordered(again) == ["X1"]


def test_a_request_that_could_not_be_saved_may_be_sent_again(game, monkeypatch):
    def fail(*_):
        raise SaveError("the disk is full")

    with monkeypatch.context() as patch, pytest.raises(SaveError):
        patch.setattr(Store, "save", fail)
        phone(game, "allies").do(["order A1 to Testour"], id="1")
    assert not ordered(game)
    phone(game, "allies").do(["order A1 to Testour"], id="1")
    assert ordered(game) == ["A1"]


def test_an_order_from_a_step_that_has_passed_is_refused(game):
    allies = phone(game, "allies")
    seen = allies.snapshot().revision
    allies.do(["order A2 to Testour"], seen=seen)
    allies.do(["hold A2"], seen=seen)
    play(game, "move | end day | weather 1")
    with pytest.raises(StaleError):
        allies.do(["order A1 to Testour"], seen=seen)


def test_a_secret_act_moves_no_outsiders_revision(game):
    seats = [phone(game, who) for who in ("axis", "public", "allies")]
    before = [seat.snapshot().as_json() for seat in seats]
    seats[2].do(["order A1 to Testour"], id="1")
    game.do("note for staff")
    after = [seat.snapshot().as_json() for seat in seats]
    assert after[:2] == before[:2]
    assert after[2]["revision"] != before[2]["revision"]


def test_staff_undo_their_own_command_from_under_a_phones(game):
    game.do("order X1 to Tebourba")
    phone(game, "allies").do(["order A1 to Testour"])
    assert game.undo() == "Undone: order X1 to Tebourba"
    assert ordered(game) == ["A1"]
    with pytest.raises(CommandError, match=r'"order A1 to Testour".*stands in the way'):
        game.undo()
    game.redo()
    assert ordered(game) == ["A1", "X1"]


def test_an_undo_that_names_its_target_takes_nothing_else(game):
    one, other = phone(game, "allies"), phone(game, "allies")
    one.do(["order A1 to Testour"])
    shown = one.snapshot().undo
    other.do(["order A2 to Testour"])
    with pytest.raises(CommandError, match='Next comes "order A2 to Testour"'):
        one.do([f"undo {shown}"])
    one.do([f"undo {one.snapshot().undo}"])
    assert ordered(game) == ["A1"]


@pytest.mark.parametrize("scenario", bundled_scenarios())
def test_what_is_stored_is_what_was_played_however_it_was_sent(scenario):
    game = Campaign.new(scenario, 3)
    for by, line in islice(random_game(game, 3), 40):
        journal = journal_of(game)
        assert journal.state_at(journal.record.head) == journal.state
        # The second may name what the first has taken away.
        assert Seat(host_of(game), Role.of(by)).rehearse([line, line])[0] is None
        assert journal_of(game) is journal
