"""What a release offered, every later one offers. Lines may be added to the list, never removed.

To add what is new, run: python -m tests.test_interface
"""

import contextlib
import inspect
import io
import re

import tunisgui
from tests.helpers import DATA
from tunisgui import Campaign, cli, systems
from tunisgui.campaign import bundled_scenarios

RELEASED = DATA / "interface.txt"


def helped(*words):
    with contextlib.redirect_stdout(io.StringIO()) as output, contextlib.suppress(SystemExit):
        cli.main([*words, "--help"])
    return output.getvalue()


def offered():
    yield from (f"name {name}" for name in tunisgui.__all__)
    yield from (f"scenario {name}" for name in bundled_scenarios())
    for name, member in inspect.getmembers(Campaign):
        if not name.startswith("_"):
            yield f"Campaign.{name}"
            parameters = inspect.signature(member).parameters if callable(member) else {}
            for place, each in enumerate(p for p in parameters.values() if p.name != "self"):
                position = "by name" if each.kind is each.KEYWORD_ONLY else place + 1
                default = "" if each.default is each.empty else f"={each.default!r}"
                yield f"Campaign.{name} {position}: {each.name}{default}"
    for command in re.findall(r"^ {4}([a-z-]+)", helped(), re.M):
        yield from (
            f"tunisgui {command} {f}" for f in re.findall(r"(?<![\w-])--?[a-z-]+", helped(command))
        )
    for name in systems.system_names():
        for form in systems.find_system(name).grammar.forms:
            yield f"{name}: {form.usage}"


def released():
    return set(RELEASED.read_text("utf-8").splitlines())


def test_all_that_was_released_is_still_offered():
    assert {"tunisgui run --save", "Campaign.do 2: by='staff'", "tunis: pulse"} <= released()
    assert released() - set(offered()) == set()


if __name__ == "__main__":
    RELEASED.write_text("\n".join(sorted(released() | set(offered()))) + "\n", "utf-8")
