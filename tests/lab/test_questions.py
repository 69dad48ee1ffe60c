"""Sweeps, the fit to a hall, and what decides the game."""

from collections import Counter
from random import Random

import pytest

from tests.lab.test_batch import experiment, simulate
from tunisgui.lab.batch import Runner
from tunisgui.lab.factors import Factors
from tunisgui.lab.fit import Fit
from tunisgui.lab.intervals import Mean, Share, difference
from tunisgui.lab.sweep import Finding, Measure
from tunisgui.lab.variables import read_values, variables, varied
from tunisgui.systems.base.computer import Fact, Hall


def test_each_value_of_a_sweep_is_the_plain_batch_on_the_same_seeds(capsys):
    line = "race-for-tunis --runs 3 --seed 9 --jobs 1 --json --set days=2 "
    swept = simulate(capsys, line + "--sweep tables.draws=[12,6],[2,1]")["sweep"]
    plain = simulate(capsys, line + "--set tables.draws=[2,1]")
    assert plain.items() <= swept[1].items() and swept[0]["scores"] != plain["scores"]
    many, few = (each["measures"]["Busiest day"] for each in swept)
    assert few["low"] <= few["value"] < many["value"] <= many["high"]
    majors = plain["verdicts"]["major-allied"] + plain["verdicts"]["major-axis"]
    assert swept[1]["measures"]["Major verdicts"]["value"] == round(100 * majors / 3, 2)


def test_the_text_and_the_picture_chart_the_band_values(capsys, tmp_path):
    line = "race-for-tunis --runs 2 --jobs 1 --set days=1 --sweep tables.band_values --why"
    status, text = simulate(capsys, f"{line} --chart {tmp_path / 'a.png'}")
    assert status == 0 and (tmp_path / "a.png").stat().st_size > 20_000
    for words in ("Fairness", "Closeness", "Tables needed", "Rising by one", "association, not"):
        assert words in text


def test_any_number_can_be_reached_by_its_key():
    changes = {"box.tunis.band": 6, "unit.A1.stands.tank": 9, "tables.draws.2": 1, "hall.tables": 2}
    changed = varied(experiment(), changes)
    scenario = changed.scenario
    assert next(box.band for box in scenario.box if box.name == "Tunis") == 6
    assert (scenario.unit[0].stands["tank"], scenario.tables.draws) == (9, (12, 1))
    assert changed.hall == Hall(18, 2)


@pytest.mark.parametrize("name", ["race-for-tunis", "island-war", "tunisian-wargame"])
def test_every_listed_key_takes_its_own_value(name):
    from tunisgui.simulation import experiment_on

    runner = Runner(usual := experiment_on(name, None))
    own = {key: each.value for key, each in variables(runner.system, runner.computer).items()}
    assert len(own) > 15 and varied(usual, own).scenario.model_dump() == usual.scenario.model_dump()


def test_values_are_read_as_people_write_them():
    assert read_values("1, 2.5\n[3,4], supplied\n\n[[1, 2],\n[3, 4]]") == [
        *(1, 2.5, [3, 4], "supplied"),
        [[1, 2], [3, 4]],
    ]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--sweep days=3", "2 to 12 different values"),
        ("--sweep days=3,0", "days"),
        ("--sweep dayz=3,4", "Did you mean days"),
        ("--sweep box.Tunus.band=3,4", "Did you mean Tunis"),
        ("--sweep box.Tunis.band", "no usual values"),
        ("--sweep tables.draws=[1,2", "brackets"),
        ("--sweep hall.tables=0,1", "from 1 to 99"),
        ("--fit-hall 36,6", "such as 36,6,14"),
        ("--fit-hall 36,6,1", "Allow more hours"),
    ],
)
def test_bad_questions_are_refused_before_any_play(capsys, words, cause):
    status, text = simulate(capsys, f"race-for-tunis --runs 1000000 {words}")
    assert status == 2 and cause in text


@pytest.mark.parametrize(("hours", "days"), [(2, 1), (7.9, 2), (8, 3), (14, 5), (40, 5)])
def test_the_hours_set_the_days(hours, days):
    set_ups = Runner(experiment()).computer.set_ups(Hall(), hours)
    assert {each.settings["days"] for each in set_ups} == {days}


def test_a_small_hall_gets_a_set_up_that_is_checked_on_fresh_seeds():
    fit = Fit(experiment(), 12, 2, 2)
    fit.play(4, 1)
    short = [finding.summary.short_of_tables() for finding in fit.tried]
    assert fit.chosen.summary.short_of_tables() == min(short) < short[0]
    assert [finding.summary.seed for finding in fit.checked] == [5, 5]
    assert fit.checked[0].experiment.scenario == fit.chosen.experiment.scenario
    assert "4 fresh seeds" in fit.reasons()[0]


def test_a_real_tie_is_clear_and_noise_is_not():
    factors, rng = Factors(), Random(1)
    for _ in range(300):
        real = rng.random() < 0.5
        facts = {Fact("Any", str(n), f"noise {n}"): rng.random() < 0.5 for n in range(100)}
        facts |= {Fact("Any", "real", "real"): real, Fact("Any", "always", "always"): True}
        factors.add(facts, rng.random() < (0.7 if real else 0.3))
    ranked = factors.ranked()["Any"]
    assert [factor.fact.text for factor in ranked if factor.clear] == ["real"]
    assert ranked[0].change[1] < 0.4 < ranked[0].change[2]


def test_the_facts_are_those_of_the_game():
    runner = Finding("", experiment({"tables.poor_weather_from": [7, 1, 7]}, explain=True)).runner
    facts = {fact.text for fact, happened in runner.run(0).facts.items() if happened}
    assert "Day 2 is poor" in facts and "Day 1 is poor" not in facts
    journal = runner.replay(0).journal
    then = next(state for _, state in journal.states() if state.day == 3)
    assert {text for text in facts if " hold " in text} == {
        f"The {side.title()} hold {box} after day 2" for box, side in then.control.items()
    }


def test_intervals_match_published_values():
    # Newcombe (1998), example (a); and t = 2.262 for nine degrees of freedom.
    found = difference(Share.of(56, 70), Share.of(48, 80))
    assert found == pytest.approx((0.2, 0.0524, 0.3339), abs=1e-4)
    assert Mean.of(Counter({4: 5, 6: 5})) == pytest.approx((5, 4.246, 5.754), abs=0.005)


def test_the_interval_of_a_percentage_stops_at_a_hundred():
    wide = Mean.of(Counter([10.0, 50.0]))
    assert str(Measure("The hall", "Players idle", wide)) == "30% (0 to 100)"
    assert Measure("Tables needed", "Busiest day", wide, "").figures[2] > 100
