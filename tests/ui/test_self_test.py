"""The self-test passes on a sound program, and says what is wrong with an unsound one."""

import os
import sys

import pytest

from tunisgui import cli
from tunisgui.storage.store import Store
from tunisgui.ui.desk.banner import Banner
from tunisgui.ui.desk.command_bar import CommandBar
from tunisgui.ui.paper.pages import Pack
from tunisgui.ui.self_test import trial


@pytest.fixture(autouse=True)
def _application(qapp):
    pass


def only(monkeypatch, *names):
    steps = trial._Trial.steps
    monkeypatch.setattr(
        trial._Trial, "steps", lambda trial: [s for s in steps(trial) if s[0] in names]
    )


def failure(capsys):
    assert cli.main(["self-test"]) == 1
    said = capsys.readouterr()
    assert "Passed" not in said.out
    return said.err


def test_it_passes_and_leaves_the_users_things_alone(home, capsys, monkeypatch):
    # With room to spare, since another machine's type is drawn in fewer shades.
    monkeypatch.setattr("tunisgui.ui.self_test.autopilot._FEWEST_COLOURS", 60)
    hook = sys.excepthook
    assert cli.main(["self-test"]) == 0, capsys.readouterr().err
    said = capsys.readouterr().out
    assert all(f"ok  {step}" in said for step in ("Campaign", "Save and reopen", "Print", "Lab"))
    assert list(home.iterdir()) == []
    assert (os.environ["TUNISGUI_HOME"], sys.excepthook) == (str(home), hook)


def test_a_scenario_whose_system_is_missing_fails(monkeypatch, tmp_path, home, capsys):
    (stray := tmp_path / "stray.toml").write_text('system = "chess"')
    scenarios = {"stray": stray} | trial.bundled_scenarios()
    for module in ("self_test.trial", "start"):
        monkeypatch.setattr(f"tunisgui.ui.{module}.bundled_scenarios", lambda: scenarios)
    only(monkeypatch, "Scenarios")
    said = failure(capsys)
    assert said.startswith("FAILED  Scenarios:") and 'unknown system "chess"' in said
    assert "chess" in (home / "logs/errors.log").read_text("utf-8")


def test_a_missing_library_fails(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    assert failure(capsys).startswith("FAILED  Program: ModuleNotFoundError")


def test_an_error_that_qt_swallows_fails(monkeypatch, capsys):
    monkeypatch.setattr(Banner, "paintEvent", lambda self, event: 1 / 0, raising=False)
    only(monkeypatch, "Campaign")
    assert failure(capsys).startswith("FAILED  Campaign: ZeroDivisionError")


def test_a_dead_command_bar_fails(monkeypatch, capsys):
    monkeypatch.setattr(CommandBar, "_submit", lambda self: None)
    only(monkeypatch, "Campaign")
    assert "was not carried out" in failure(capsys)


def test_a_file_that_loses_the_game_fails(monkeypatch, capsys):
    monkeypatch.setattr(Store, "save", lambda *_, **__: None)
    only(monkeypatch, "Campaign", "Save and reopen")
    assert failure(capsys).startswith("FAILED  Save and reopen: the campaign came back different")


def test_a_pdf_that_lacks_pages_fails(monkeypatch, capsys):
    print_on = Pack.print_on
    monkeypatch.setattr(Pack, "print_on", lambda pack, to, papers: print_on(pack, to, papers[:1]))
    only(monkeypatch, "Scenarios", "Print")
    assert failure(capsys).startswith("FAILED  Print: a PDF has 1 of")


def test_a_lab_that_never_answers_fails(monkeypatch, capsys):
    monkeypatch.setattr(trial, "_LAB_SECONDS", 0)
    only(monkeypatch, "Lab")
    assert failure(capsys).startswith("FAILED  Lab: no answer")
