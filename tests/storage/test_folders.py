"""Portable mode."""

import os
import sys

import pytest

from tunisgui.storage import folders


def places():
    return [
        folders.campaigns_folder(),
        folders.settings_folder(),
        folders.cache_folder(),
        folders.log_file().parent,
    ]


@pytest.fixture
def stick(tmp_path, monkeypatch):
    monkeypatch.delenv("TUNISGUI_HOME")
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "tunisgui"))
    (tmp_path / "portable.txt").touch()
    return tmp_path.resolve()


def test_a_marked_program_keeps_everything_beside_itself(stick):
    assert {place.parent for place in places()} == {stick}


@pytest.mark.parametrize("case", ["unmarked", "locked", "not packaged", "home given"])
def test_otherwise_it_keeps_nothing_there(stick, home, monkeypatch, case):
    if case == "unmarked":
        (stick / "portable.txt").unlink()
    elif case == "locked":
        monkeypatch.setattr(os, "access", lambda *_: False)  # root may write anywhere
    elif case == "not packaged":
        monkeypatch.delattr(sys, "frozen")
    else:
        monkeypatch.setenv("TUNISGUI_HOME", str(home))
    assert not any(place.is_relative_to(stick) for place in places())
