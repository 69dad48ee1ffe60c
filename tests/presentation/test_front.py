from random import Random

import pytest

from tunisgui.geometry.plane import away, inside
from tunisgui.geometry.regions import rightwards
from tunisgui.presentation.front import Front, front
from tunisgui.presentation.picture import BaseMap, Link, Picture, Place

SIDES = ("allies", "axis")


def grid(columns, rows):
    places = [
        Place(f"{x} {y}", x * 240, y * 160, "plain") for x in range(columns) for y in range(rows)
    ]
    links = [
        Link(f"{x} {y}", f"{x + 1} {y}", True) for x in range(columns - 1) for y in range(rows)
    ]
    return BaseMap("", tuple(places), (176, 104), links=tuple(links))


def holders(found, point):
    return [r.side for r in found.regions if sum(inside(point, o) for o in r.outlines) % 2]


@pytest.mark.parametrize("seed", range(8))
def test_every_box_lies_in_its_holders_ground_alone(seed):
    base_map, rng = grid(6, 5), Random(seed)
    owners = {p.name: side for p in base_map.places if (side := rng.choice([*SIDES, None]))}
    found = front(base_map, Picture(owners=owners), SIDES)
    for place in base_map.places:
        expected = [owners[place.name]] if place.name in owners else []
        assert holders(found, (place.x, place.y)) == expected


def test_the_line_runs_between_the_sides_with_each_on_its_own_right():
    found = front(grid(2, 1), Picture(owners={"0 0": "allies", "1 0": "axis"}), SIDES)
    moved = {
        line.side: away(
            (0, 0), [(x + 10 * dx, y + 10 * dy) for x, y, dx, dy in rightwards(line.points)]
        )
        for line in found.lines
    }
    assert moved == pytest.approx({"allies": 110, "axis": 130}, abs=0.1)
    assert [line.facing_enemy for line in found.lines] == [True, True]


def test_the_line_runs_through_a_battle():
    owners = {"0 0": "allies", "1 0": "axis", "2 0": "axis"}
    found = front(grid(3, 1), Picture(owners=owners, battles={"1 0": False}), SIDES)
    assert [away((240, 0), line.points) for line in found.lines] == pytest.approx([0, 0], abs=0.1)
    assert (holders(found, (200, 0)), holders(found, (280, 0))) == (["allies"], ["axis"])


def test_ground_that_nobody_holds_has_no_front():
    assert front(grid(2, 1), Picture(), SIDES) == Front()
    [line] = front(grid(2, 1), Picture(owners={"0 0": "allies"}), SIDES).lines
    assert (line.side, line.facing_enemy) == ("allies", False)
