import doctest
import re

import pytest

from docs.remake import DOCS, SYSTEMS, commands_page
from tests.helpers import campaign_of, tunis_text
from tunisgui.scenario.editing.schema import parts_of
from tunisgui.systems import find_system

ROOT = DOCS.parent


def page(name):
    return (DOCS / name).read_text("utf-8")


def test_the_python_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = doctest.testfile(str(DOCS / "commands.md"), module_relative=False, encoding="utf-8")
    assert (result.attempted, result.failed) == (3, 0)


@pytest.mark.parametrize("name", SYSTEMS)
def test_the_table_of_commands_is_current(name):
    assert page(f"commands/{name}.md") == commands_page(name), "run: python -m docs.remake"


@pytest.mark.parametrize("name", SYSTEMS)
def test_the_scenario_page_names_every_key(name):
    text = page("files.md" if name == "tunis" else f"scenarios/{name}.md")
    parts = [p for p in parts_of(find_system(name).scenario_model).values() if p.key != "sides"]
    keys = {column.path[0] for part in parts for column in part.columns}
    assert [key for key in sorted(keys) if not re.search(rf"[`\n]{key}[` ]", text)] == []


@pytest.mark.parametrize("name", SYSTEMS)
def test_the_help_has_every_rule_that_the_code_cites(name):
    source = "".join(
        path.read_text("utf-8") for path in (ROOT / "tunisgui/systems" / name).rglob("*.py")
    )
    cited = set(re.findall(r'"([TIWCK][0-9]{1,2})"[,)]', source))
    titles = re.findall(
        r"^## (\S+)", (ROOT / "resources/help" / f"{name}.md").read_text("utf-8"), re.M
    )
    assert cited and cited <= set(titles)


def test_the_scenario_example_loads():
    example = "".join(re.findall(r"```toml\n(.*?)```", page("files.md"), re.S))
    assert "German units" in campaign_of(tunis_text() + example).do("draw")


def test_every_link_leads_somewhere():
    pages = [ROOT / "README.md", *DOCS.rglob("*.md"), *(ROOT / "resources/help").glob("*.md")]
    links = [
        (path, link)
        for path in pages
        for link in re.findall(r"]\(([^)#:]+)[)#]", path.read_text("utf-8"))
    ]
    assert [link for path, link in links if not (path.parent / link).exists()] == []


def test_the_example_player_runs_and_beats_random_play():
    [code] = re.findall(r"```python\n(import networkx.*?)```", page("commands.md"), re.S)
    exec(code, names := {})
    result = names["result"]
    assert len([line for line in code.splitlines() if line]) <= 30
    assert result["refused"] == 0 and result["wins"]["allies"] > result["wins"]["axis"]
