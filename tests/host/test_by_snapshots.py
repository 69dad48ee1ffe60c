import subprocess
import sys
from pathlib import Path

from tests.helpers import journal_of
from tunisgui import Campaign


def test_a_whole_campaign_is_played_from_the_seats_json_with_no_qt(tmp_path):
    path = tmp_path / "hall.campaign"
    run = subprocess.run(
        [sys.executable, "-m", "tests.host.by_snapshots", path],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert run.returncode == 0, run.stderr
    imported = run.stdout.split()
    assert "tunisgui" in imported and not {"PySide6", "shiboken6"} & {*imported}

    game = Campaign.open(path, copy=True)
    view, steps = game.view(), journal_of(game).line()[1:]
    assert (view.step, len(view.hall.people)) == ("finished", 20)
    assert any(slip.lost and slip.regrouped for u in view.units.values() for slip in u.casualties)
    assert any(unit.status == "merged" for unit in view.units.values())
    given = {(step.origin.split()[0], step.command.split()[0]) for step in steps}
    assert given >= {
        *(("staff", verb) for verb in ("join", "tables", "draw", "weather", "move", "end")),
        *(("high-command", verb) for verb in ("enter", "order", "lock", "merge")),
        *(("referee", verb) for verb in ("result", "losses", "regroup")),
        ("commander", "propose"),
    }
    assert {step.by for step in steps if step.command.startswith("order")} == {"allies", "axis"}
