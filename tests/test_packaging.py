"""What can be known about the bundle without building it. `.ci/run` builds and tries it."""

import re
import tomllib
from pathlib import Path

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
