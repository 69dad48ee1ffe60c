import importlib.util
import io
import json
import os
import struct
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.helpers import scenario_text, unit
from tunisgui import Campaign
from tunisgui.cli import main
from tunisgui.ui.failures import display

SCRIPT = "# day 1\r\ndraw A1 X1\r\nenter A1 at Bone\r\nweather 1\r\norder A1 to Beja\r\n"


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "day.txt").write_bytes(SCRIPT.encode("utf-8-sig"))

    def cli(line, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        return main(line.split()), *capsys.readouterr()

    return cli


def process(*arguments, **changes):
    gone = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    env = {key: value for key, value in os.environ.items() if key not in gone} | changes
    return subprocess.run(
        [sys.executable, *arguments], env=env, capture_output=True, text=True, timeout=60
    )


def test_importing_the_package_imports_neither_qt_nor_networkx():
    code = (
        "import sys, tunisgui; tunisgui.Campaign.new('race-for-tunis').view(); print(*sys.modules)"
    )
    modules = process("-c", code).stdout.split()
    assert "pydantic" in modules
    assert not {"PySide6", "networkx"} & set(modules)


def test_the_first_map_waits_for_nothing_that_it_does_not_show():
    code = (
        "import sys; from tunisgui import Campaign, cli; from tunisgui.ui import app\n"
        "app.application('-platform', 'offscreen')\n"
        "app.Preferences().set('layout/tunis/staff/margins', [0, 50, 330, 56])\n"
        "window = app.open_window(Campaign.new('race-for-tunis'))\n"
        "print(*sys.modules, flush=True); import os; os._exit(0)"
    )
    modules = {name.removeprefix("tunisgui.") for name in process("-c", code).stdout.split()}
    assert "ui.map.board" in modules
    assert not modules & {
        *("networkx", "jinja2", "web", "lab", "reports", "cli.check", "scenario.editing"),
        *("ui.forms", "ui.inputs", "ui.projector.stage", "systems.tunis.presentation.papers"),
        *("presentation.posts", "systems.base.computer", "systems.tunis.model.role_views"),
        *("storage.salvage", "ui.saving.files", "ui.dialogs", "ui.desk.fittings", "ui.map.drag"),
        *("presentation.panels", "presentation.forms", "presentation.paper", "presentation.show"),
        *("host.side_copy", "host.posted_orders", "engine.reading"),
    }


def test_run_prints_the_situation(cli):
    status, out, _ = cli("run race-for-tunis day.txt")
    assert status == 0
    assert "Allies, Entering at Bone: A1 (to Beja)" in out
    assert "A1" not in cli("run race-for-tunis day.txt --view axis")[1]


def test_run_prints_the_view_alone_as_json(cli):
    view = json.loads(cli("run race-for-tunis - --json --seed 3", SCRIPT + "move")[1])
    assert (view["day"], view["poor_days"], view["step"]) == (1, 0, "battles")
    assert (view["units"]["A1"]["box"], view["control"]["Beja"]) == ("Beja", "allies")
    assert (view["contests"], view["battles"]) == ([], {})


def test_run_saves_a_copy_and_never_changes_its_source(cli, tmp_path):
    assert cli("run race-for-tunis day.txt --save a.campaign")[0] == 0
    before = (tmp_path / "a.campaign").read_bytes()
    assert cli("run a.campaign - --save b.campaign", "move")[0] == 0
    assert cli("run a.campaign - --save a.campaign", "move")[0] == 2
    assert (tmp_path / "a.campaign").read_bytes() == before
    with Campaign.open("b.campaign") as game:
        assert game.view().step == "battles"
        assert "valid campaign at Day 1" in cli("check b.campaign")[1]


def test_check_gives_the_editors_warnings(cli, tmp_path):
    (tmp_path / "late.toml").write_text(scenario_text(unit("A1", arrives=9)), "utf-8")
    code, out, err = cli("check late.toml")
    assert code == 0 and "a valid scenario" in out
    assert 'warning: late.toml, unit 1 ("A1"), arrives: it will never be drawn' in err
    assert cli("check ardennes")[2] == ""


def test_check_describes_a_scenario(cli):
    assert "42 boxes, 75 roads, 72 units" in cli("check race-for-tunis")[1]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("run race-for-tunis - --save x.campaign", "standard input, line 2: "),
        ("run race-for-tunis nothing.txt", "nothing.txt: cannot be read"),
        ("run race-for-tunis day.txt --view romans", "not an audience"),
        ("run race-for-tunis day.txt --seed x", "--seed"),
        ("run race-for-tunis day.txt --save no/folder.campaign", "folder is missing"),
        ("check day.txt", "day.txt, line 2"),
        ("screenshot race-for-tunis -o day.txt", "another kind of file"),
        ("run race-for-tunis day.txt --save " + "x" * 300, "cannot be saved"),
        ("simulate club-evening --runs 1 --set dais=2", "as changed, settings, dais: unknown key"),
        ("check .", "cannot be read"),
        ("check " + "x" * 300, "no such file"),
        ("chekc day.txt", "Did you mean check?"),
        ("nothing.campaign", "cannot be read"),
        ("screenshot race-for-tunis -o a.png --size 99999x5", "--size"),
    ],
    ids=lambda value: value[:40],
)
def test_bad_input_gives_status_two_and_one_message(cli, tmp_path, line, cause):
    status, out, err = cli(line, "weather 1\nweather 2")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert [path.name for path in tmp_path.iterdir()] == ["day.txt"]


def test_screenshot_needs_no_display(tmp_path):
    png = tmp_path / "map.png"
    done = process(
        "-m", "tunisgui", "screenshot", "race-for-tunis", "-o", png, "--size", "1280x720"
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert struct.unpack(">II", png.read_bytes()[16:24]) == (1280, 720)
    assert png.stat().st_size > 100_000


@pytest.mark.skipif(sys.platform != "linux", reason="X11")
@pytest.mark.parametrize("changes", [{}, {"QT_QPA_PLATFORM": "no-such-platform"}])
def test_no_display_gives_a_plain_message(changes):
    done = process("-m", "tunisgui", **changes)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "desktop session" in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="X11")
def test_a_missing_x_library_is_named_with_its_cure(monkeypatch, tmp_path):
    plugin = Path("Qt/plugins/platforms/libqxcb.so")
    sound = (Path(importlib.util.find_spec("PySide6").origin).parent / plugin).read_bytes()
    (tmp_path / plugin).parent.mkdir(parents=True)
    (tmp_path / plugin).write_bytes(sound.replace(b"libQt6XcbQpa.so.6", b"libxcb-icccm.so.0"))
    elsewhere = SimpleNamespace(origin=str(tmp_path / "__init__.py"))
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setenv("DISPLAY", "unused")
    monkeypatch.setattr(importlib.util, "find_spec", lambda _: elsewhere)
    assert "libxcb-icccm.so.0, which is not installed" in display.obstacle(display=True)
    assert "apt install" in display.obstacle(display=True)
