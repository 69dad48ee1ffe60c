import tomllib

import pytest

from tests.helpers import DATA, everything, tunis
from tunisgui import CommandError

CASES = tomllib.loads((DATA / "tunis-cases.toml").read_text(encoding="utf-8"))["case"]


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_worked_case(case):
    game = tunis(*case["unit"])
    for line in case["script"].splitlines():
        if line.startswith("!"):
            before = everything(game)
            with pytest.raises(CommandError, match=r"\(T\d+\)"):
                game.do(line[1:])
            assert everything(game) == before
        else:
            game.do(line)

    view = game.view("staff").model_dump(mode="json")
    units, score = view["units"], view["score"]
    arrivals = {u: a for battle in view["battles"].values() for u, a in battle["arrivals"].items()}
    read = {
        "at": lambda wanted: {unit: units[unit]["box"] for unit in wanted},
        "mobility": lambda wanted: {unit: units[unit]["mobility"] for unit in wanted},
        "arrives": lambda wanted: {
            u: [arrivals[u]["phase"], arrivals[u]["minute"]] for u in wanted
        },
        "score": lambda _: [score["allies"], score["axis"], score["verdict"]],
        "step": lambda _: view["step"],
    }
    expected = {key: case[key] for key in case.keys() - {"name", "unit", "script"}}
    assert expected
    assert {key: read[key](wanted) for key, wanted in expected.items()} == expected
