import doctest
import re

from docs.remake import DOCS, commands_page
from tests.helpers import campaign_of, tunis_text
from tunisgui.systems.tunis.scenario import Box, UnitSpec
from tunisgui.systems.tunis.tables import Settings, StandIn, Tables


def page(name):
    return (DOCS / name).read_text("utf-8")


def test_the_python_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = doctest.testfile(str(DOCS / "commands.md"), module_relative=False, encoding="utf-8")
    assert (result.attempted, result.failed) == (3, 0)


def test_the_table_of_commands_is_current():
    assert page("commands.md") == commands_page(), "run: python -m docs.remake"


def test_the_scenario_page_names_every_key_and_its_example_loads():
    text = page("files.md")
    keys = [
        key for model in (Box, UnitSpec, Settings, Tables, StandIn) for key in model.model_fields
    ]
    assert [key for key in keys if f"`{key}`" not in text] == []
    example = "".join(re.findall(r"```toml\n(.*?)```", text, re.S))
    game = campaign_of(tunis_text() + example)
    assert "German units" in game.do("draw")
