"""The lab's set-up and messages. Its charts and replays are tested with solo play."""

import pytest
from PySide6.QtWidgets import QApplication, QTabBar

from tests.ui.user import words
from tunisgui.campaign import load_scenario
from tunisgui.ui.lab.window import Lab


@pytest.fixture
def user(launch):
    user = launch()
    user.press("Balance lab")
    return user


def test_tab_goes_through_a_comparison_before_it_reaches_run(user):
    lab = user.opened(Lab)
    user.pick("What differs", "Who sees what", lab)
    reached = []
    for _ in range(2):
        user.keys("Tab")
        reached.append(QApplication.focusWidget().currentText().partition(":")[0])
    user.keys("Tab")
    assert reached == ["Open", "Hidden"] and lab.run.hasFocus()
    assert lab.setup.findings()[0].name.startswith("A: Who sees what (T32) – Open")


def test_one_run_with_a_force_list_says_what_was_left_out(user, pick_file, tmp_path):
    (tmp_path / "a.csv").write_text("id,name,nation,mobility,Painter\nA1,Buffs,UK,foot,Ann")
    pick_file(tmp_path / "a.csv")
    lab = user.opened(Lab)
    user.fill("Campaigns", 1, lab)
    user.pick("What differs", "force list", lab)
    user.press("Choose", lab)
    user.click(lab.run)
    user.qtbot.waitUntil(lambda: not lab.running, timeout=60_000)
    assert 'The column "Painter" is left out.' in lab.status.text()
    assert lab.findings[1].summary.conditions().startswith("1 campaign from")
    tabs = lab.findChild(QTabBar)
    user.click(tabs, at=tabs.tabRect(2).center())
    assert "0.00" in [label.text for label in user.named("Map", lab).map.labels()]


def run(user, lab):
    user.click(lab.run)
    user.qtbot.waitUntil(lambda: not lab.running, timeout=120_000)
    user.settle()


@pytest.fixture
def lab(user, monkeypatch):
    monkeypatch.setattr("tunisgui.lab.batch.cores", lambda: 1)
    return user.opened(Lab)


def test_a_sweep_is_charted_and_each_value_can_be_looked_at(user, lab):
    user.fill("Campaigns", 2, lab)
    user.pick("Question", "Sweep", lab)
    user.fill("What to sweep", "days", lab)
    user.fill("Values", "1, 0", lab)
    run(user, lab)
    assert "days" in lab.status.text() and not lab.findings
    user.fill("Values", "1, 2", lab)
    run(user, lab)
    assert [len(series.intervals) for series in user.named("Fairness", lab).series] == [2, 2]
    tabs = lab.findChild(QTabBar)
    user.click(tabs, at=tabs.tabRect(4).center())
    user.pick("Set-up shown", "2 days", lab)
    assert lab.table.model().index(0, 2).data() == "2"
    user.click(tabs, at=tabs.tabRect(5).center())
    assert "association, not cause" in words(lab) and "Too few campaigns" in words(lab)


def test_a_number_is_listed_in_words_and_swept_by_its_key(user, lab):
    user.pick("Question", "Sweep", lab)
    user.pick("What to sweep", "Stand-in › loss rate", lab)
    rates = [f.experiment.scenario.stand_in.loss_rate for f in lab.setup.findings()]
    assert len(set(rates)) == 3


def test_compare_offers_the_band_values(user, lab):
    user.pick("What differs", "Band values", lab)
    user.pick("B", "Rising by one", lab)
    first, second = (f.experiment.scenario.tables.band_values for f in lab.setup.findings())
    assert (first[0], second[0]) == ((1, 64), (1, 7))


def test_the_set_up_for_a_hall_is_saved_as_a_scenario(user, lab, pick_file, tmp_path):
    user.fill("Campaigns", 1, lab)
    user.pick("Question", "Fit my hall", lab)
    user.fill("Tables in the hall", 2, lab)
    user.fill("Hours", 2, lab)
    run(user, lab)
    assert "For 36 players, 2 tables and 2 hours" in words(lab)
    pick_file(tmp_path / "mine.toml")
    user.press("Save it as a scenario", lab)
    saved = load_scenario(tmp_path / "mine.toml").scenario
    assert saved.model_dump() == lab.findings[0].experiment.scenario.model_dump()
    assert saved.settings.days == 1
