"""The lab's set-up and messages. Its charts and replays are tested with solo play."""

import pytest
from PySide6.QtWidgets import QApplication, QTabBar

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
    assert next(iter(lab.setup.experiments())).startswith("A: Who sees what (T32) – Open")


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
