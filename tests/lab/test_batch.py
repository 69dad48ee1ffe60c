import json
import multiprocessing

import pytest

from tests.helpers import play
from tunisgui import Campaign
from tunisgui.campaign import load_scenario
from tunisgui.cli import main
from tunisgui.lab.batch import Experiment, Runner, run_batch
from tunisgui.lab.intervals import Share, paired_difference
from tunisgui.storage.csv_text import csv_bytes
from tunisgui.systems.base.computer import Hall


def experiment(settings=None, **more):
    return Experiment(load_scenario("race-for-tunis", settings).scenario, **more)


def simulate(capsys, line):
    status = main(["simulate", *line.split()])
    out, err = capsys.readouterr()
    return json.loads(out) if status == 0 and "--json" in line else (status, out + err)


def test_a_seed_gives_one_answer_on_any_number_of_cores(capsys):
    line = "race-for-tunis --runs 7 --seed 5 --json --jobs "
    one, three = simulate(capsys, line + "1"), simulate(capsys, line + "3")
    assert one == three
    assert one["runs"] == sum(one["verdicts"].values()) == 7
    assert list(one["verdicts"]) == [
        "major-allied",
        "minor-allied",
        "draw",
        "minor-axis",
        "major-axis",
    ]
    assert one != simulate(capsys, line.replace("5", "6") + "1")


def test_a_run_replays_through_the_journal_to_the_same_score():
    outcomes, wanted = [], experiment(seed=40)
    run_batch(wanted, 3, 1, outcomes.append)
    journal = Runner(wanted).replay(2).journal
    assert journal.seed == 42
    score = journal.view("staff").score
    assert [(day.allies, day.axis) for day in score.days] == outcomes[2].scores
    assert "Stand-in (not CD3)" in "".join(entry.report for entry in journal.log("staff"))


def test_the_halls_limits_cap_the_units_and_hold_battles_over():
    def last(binding):
        return Runner(experiment(hall=Hall(8, 2, binding))).play(0)

    def drawn(game):
        return sum(unit.drawn_on == 1 for unit in game.state.units.values())

    def held_over(game):
        return any(type(command).__name__ == "Continues" for _, command in game.given)

    assert (drawn(last(True)), held_over(last(True))) == (16, True)
    assert (drawn(last(False)), held_over(last(False))) == (24, False)


def test_the_figures_follow_from_the_game():
    runner = Runner(experiment({"tables.poor_weather_from": [1]}, hall=Hall(30, 1, False)))
    state = runner.play(0).state
    outcome = runner.computer.outcome(state, runner.experiment.hall)
    assert len(outcome.scores) == 3 and outcome.events["Winter ends it early"]
    assert sum(outcome.series["Battles"]) == sum(outcome.fighting.values()) == len(state.fights)
    assert outcome.series["More battles than tables, %"][0] == 100
    assert 40 < outcome.series["Idle players"][0] <= 54  # 60, less those at the one table


def test_stopping_keeps_what_was_played_and_leaves_no_process():
    done = []
    summary = run_batch(experiment(), 10_000, 2, done.append, lambda: len(done) >= 3)
    assert summary.runs == 3
    assert not multiprocessing.active_children()


def test_a_campaign_is_played_on_from_where_it_stands(capsys, tmp_path):
    with Campaign.new("race-for-tunis", 1, tmp_path / "a.campaign") as game:
        play(game, "weather 1 | move | end day")
    figures = simulate(capsys, f"{game.path} --runs 2 --jobs 1 --players random,planner --json")
    assert figures["players"] == {"allies": "random", "axis": "planner"}
    assert [scores[0] for scores in figures["scores"].values()] == [9, 13]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--runs 0", "from 1 to 1,000,000"),
        ("--runs 1 --players clever", "Choose random, planner or strong"),
        ("--runs 1 --set scorng=all", "Did you mean scoring"),
        ("--runs 1 --set title.x=1", "not a table"),
        ("--runs 1 --hall 18", "whole number"),
    ],
)
def test_bad_options_name_their_cause(capsys, words, cause):
    status, text = simulate(capsys, f"race-for-tunis {words}")
    assert status == 2 and cause in text


def test_the_text_says_what_it_measures(capsys):
    status, text = simulate(capsys, "race-for-tunis --runs 1 --no-limits --set days=1")
    assert status == 0 and "No limits" in text and "not people playing CD3" in text


def test_intervals_match_published_values():
    assert Share.of(50, 100) == pytest.approx((0.5, 0.4038, 0.5962), abs=1e-4)
    assert Share.of(0, 10) == pytest.approx((0, 0, 0.2775), abs=1e-4)


def test_a_few_runs_prove_no_difference():
    assert paired_difference([0, 0, 1, 1], [1, 1, 1, 1]) == pytest.approx((0.5, 0.9430), abs=1e-4)
    # By the exact sign test, five changes one way may be chance (6%), and six may not (3%).
    found = [paired_difference([0] * 10, [1] * n + [0] * (10 - n)) for n in (1, 5, 6)]
    assert [change > margin for change, margin in found] == [False, False, True]


def test_exported_text_is_never_a_formula():
    assert csv_bytes([["=1+1", "-", -3, "é"]]).decode("utf-8-sig") == "'=1+1,'-,-3,é\r\n"
