"""Files saved by a release open whole in every later one. Never remake a sample.

To freeze the samples of a new format, run: python -m tests.test_formats FOLDER [SCENARIO...]
"""

import json
import shutil
import sys
from itertools import islice
from pathlib import Path

import pytest

from tests.helpers import DATA, journal_of, play, random_game
from tunisgui import Campaign
from tunisgui.campaign import bundled_scenarios, host_of, load_scenario
from tunisgui.engine.roles import Role
from tunisgui.hall.clocks import Clock, Timetable
from tunisgui.host.journal import Journal
from tunisgui.host.seat import Seat
from tunisgui.storage.campaign_file import CampaignFile

SAMPLES = sorted(DATA.glob("format-*/*.campaign"))
every_sample = pytest.mark.parametrize("sample", SAMPLES, ids=lambda p: f"{p.parent.name}/{p.stem}")


def seen(game):
    return {
        "view": game.view().model_dump(mode="json"),
        "logs": {who: list(map(str, game.log(who))) for who in ("staff", "public")},
    }


def as_far_as(old, new):
    """`new`, without the keys that have been added since `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: as_far_as(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(as_far_as, old, new))
    return new


def test_every_system_has_a_sample():
    systems = {load_scenario(name).name for name in bundled_scenarios()}
    assert {load_scenario(sample.with_suffix(".toml")).name for sample in SAMPLES} == systems


@every_sample
def test_a_saved_campaign_opens_whole_and_plays_on(sample, tmp_path):
    frozen = json.loads(sample.with_suffix(".json").read_text("utf-8"))
    with Campaign.open(shutil.copy(sample, tmp_path)) as game:
        assert as_far_as(frozen, seen(game)) == frozen
        # Staff cannot undo past a slip that came from a referee's phone.
        back = 1 if sample.parts[-2:] == ("format-2", "club-evening.campaign") else 20
        for _ in range(back):
            game.undo()
        assert as_far_as(frozen, seen(game)) != frozen
        for _ in range(back):
            game.redo()
        assert as_far_as(frozen, seen(game)) == frozen
        game.redo()  # the step that was undone before the file was closed
        assert len(list(islice(random_game(game, 1), 10))) == 10
    assert seen(Campaign.open(game.path, copy=True)) == seen(game)


def test_a_file_made_before_the_state_had_a_table_takes_changes_to_it(tmp_path):
    system = load_scenario("club-evening")
    record = Journal.opening(system, 1).record
    older = json.loads(record.steps[0].checkpoint)
    del older["players"]
    record = record._replace(steps=(record.steps[0]._replace(checkpoint=json.dumps(older)),))
    CampaignFile.create(tmp_path / "old.campaign", record).close()
    with Campaign.open(tmp_path / "old.campaign") as game:
        play(game, "join allies commander Player 1 | draw A1")
    assert Campaign.open(game.path, copy=True).view().hall.players == {"A1": "Player 1"}


@every_sample
def test_a_saved_scenario_reads_as_its_campaign_keeps_it(sample):
    kept = journal_of(Campaign.open(sample, copy=True)).system.scenario
    assert load_scenario(sample.with_suffix(".toml")).scenario == kept


HALL = (
    "join referee Referee 1 | join allies high command Player 1 | join allies commander Player 2 |"
    "join axis commander Player 3 | join axis commander Player 4 | tables 2 | draw A1 X1 |"
    "enter A1 at Bone | enter X1 at Tunis | weather 1 | override place X1 at Djefna |"
    "order A1 to Djefna | lock allies | note The doors open at eight | move | leave Player 4 |"
    "result Djefna continues | losses A1 1 tank | end day |" + "note Nothing new |" * 4
)


def hall_evening(game):
    """What random play never makes: a roster, and all that is kept outside the steps."""
    play(game, HALL + "weather 1 | move")
    referee = Seat(host_of(game), Role("referee", table=1), remote=True)
    referee.do(["result Djefna continues"], id="a slip")
    play(game, "return Djefna because it was a win | note undone")
    [sitting] = host_of(game).system.presenter.sittings(game.view())
    host_of(game).remember("clocks", {sitting.key: Clock(banked=754).model_dump()})
    host_of(game).remember("notice", "Supper at nine")
    host_of(game).remember("page", "Battles")
    host_of(game).remember("computer", {"axis": "strong"})
    host_of(game).remember("timetable", Timetable(slip=15, kept=True).model_dump())


def freeze(folder, names):
    folder.mkdir(exist_ok=True)
    for name in names:
        scenario = shutil.copy(bundled_scenarios()[name], folder)
        with Campaign.new(scenario, 1, path=folder / f"{name}.campaign") as game:
            if name == "club-evening":
                hall_evening(game)
            else:
                list(islice(random_game(game, 1), 50 if name == "tunisian-wargame" else 100))
            game.undo()
            text = json.dumps(seen(game), ensure_ascii=False, separators=(",", ":"))
        (folder / f"{name}.json").write_text(text + "\n", "utf-8")


if __name__ == "__main__":
    freeze(Path(sys.argv[1]), sys.argv[2:] or bundled_scenarios())
