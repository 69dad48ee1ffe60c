"""What can be known about the bundle without building it. `.ci/run` builds and tries it."""

import importlib
import json
import re
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parent.parent


def test_every_library_is_pinned_to_a_version_that_the_project_allows():
    lines = re.findall(r"^[^#\n].*", (ROOT / "packaging/pins.txt").read_text("utf-8"), re.M)
    pins = {canonicalize_name(pin.name): pin for pin in map(Requirement, lines)}
    assert all(re.fullmatch(r"==[\d.]+", str(pin.specifier)) for pin in pins.values())
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    for wanted in map(Requirement, project["dependencies"]):
        assert (name := canonicalize_name(wanted.name)) in pins, f"pin {name} in packaging/pins.txt"
        assert str(pins[name].specifier)[2:] in wanted.specifier


@pytest.fixture
def recipe(monkeypatch):
    """Imports a packaging script. Their names are common ones, so none stays imported."""
    monkeypatch.syspath_prepend(ROOT / "packaging")
    yield importlib.import_module
    for script in (ROOT / "packaging").glob("*.py"):
        sys.modules.pop(script.stem, None)


def test_a_rust_crate_without_a_notice_stops_the_build(recipe, tmp_path):
    def check(wheel, **scopes):
        crates = [{"name": n, "purl": f"pkg:cargo/{n}@1", "scope": s} for n, s in scopes.items()]
        (bill := tmp_path / "bill.json").write_text(json.dumps({"components": crates}))
        recipe("notices").check_crates(wheel, [bill])

    check("pydantic-core", jiter="required", builder="excluded")
    with pytest.raises(recipe("common").BuildError, match=r"notices of newcomer\."):
        check("pydantic-core", jiter="required", newcomer="required")
    with pytest.raises(recipe("common").BuildError, match=r"other-embedded\.txt lacks .* jiter"):
        check("other", jiter="required")


def test_a_licence_that_debian_only_points_to_is_carried_too(recipe, tmp_path):
    (notice := tmp_path / "copyright").write_text("See /usr/share/common-licenses/Apache-2.0.\n")
    cited = Path("/usr/share/common-licenses/Apache-2.0")
    assert recipe("notices").with_cited(notice) == [notice, cited]


def test_qts_notices_give_each_owner_and_each_licence_once(recipe, tmp_path, monkeypatch):
    def entry(name, module="qtgui", **more):
        owner = f"Copyright {name}'s author"
        return {"Name": name, "QDocModule": module, "LicenseId": "MIT", "Copyright": owner, **more}

    entries = [entry("Shaper"), entry("Hasher"), entry("Packer", LicenseFile="OWN")]
    entries += [entry("Cookies", "qtnetwork"), entry("Builder", QtParts=["tools"])]
    (tmp_path / "qt_attribution.json").write_text(json.dumps(entries))
    (tmp_path / "OWN").write_text("Its own terms")
    (tmp_path / "LICENSES").mkdir()
    (tmp_path / "LICENSES/MIT.txt").write_text("The usual terms")
    embedded, file = recipe("embedded"), tmp_path / "notices.txt"
    monkeypatch.setattr(embedded, "file_for", lambda library: file)
    monkeypatch.setattr(sys, "argv", ["embedded.py", "Qt", str(tmp_path)])
    embedded.main()
    assert embedded.names_in(file) == {"Shaper", "Hasher", "Packer"}
    text = file.read_text("utf-8")
    assert "Copyright Hasher's author\n\nThe usual terms" in text and text.count("usual terms") == 1
    assert "Copyright Packer's author\n\nIts own terms" in text
