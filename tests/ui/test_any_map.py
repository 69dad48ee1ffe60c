"""Any map reads at fit zoom, in the editor and on paper."""

from itertools import product
from pathlib import Path

import pytest
from PySide6.QtGui import QImage, QPainter

from tests.helpers import journal_of, tunis, unit
from tests.positions import crowded, lattice
from tests.ui.author import Author
from tests.ui.test_map import assert_legible, texts
from tunisgui import Campaign
from tunisgui.presentation.atlas import map_pages
from tunisgui.presentation.picture import Arrow, Picture
from tunisgui.ui.map.arrow_art import bundled

MAPS = Path(__file__).parent.parent / "data" / "maps"
LAPTOP = (1366, 768)


def names(user):
    return {place.name for place in user.board.map.base_map.places}


@pytest.mark.parametrize("name", ["one-close-pair", "small-scale", "tall-blank-counters"])
def test_an_awkward_map_names_every_box(launch, name):
    user = launch(MAPS / f"{name}.toml", LAPTOP)
    assert names(user) <= set(texts(user))
    assert_legible(user.board.map.labels(), user.board.visible_area())


def test_a_stack_on_a_tall_map_shows_its_id_and_count(launch):
    scene = launch(MAPS / "tall-blank-counters.toml", LAPTOP).board.map
    [pile] = scene.piles
    shown = [label.text for label in scene.labels() if pile.rect.intersects(label.rect)]
    assert shown == ["A1", "6"]


@pytest.mark.parametrize(("lanes", "bands"), [(15, 20), (20, 3), (2, 20)])
def test_a_large_tall_or_wide_map_names_every_box(seat, lanes, bands):
    user = seat(lattice(lanes, bands, 12), (1920, 1080))
    assert names(user) <= set(texts(user))
    assert_legible(user.board.map.labels(), user.board.visible_area())


def test_the_editor_draws_a_small_scale_map_as_play_does(launch):
    user = launch(MAPS / "small-scale.toml")
    author = Author(user)
    assert author.board.map.base_map.place_size == user.board.map.base_map.place_size
    assert len(names(author)) == 12 and names(author) <= set(texts(author))
    assert not [check for check in author.checks() if "overlap" in check]


def test_twelve_close_towns_are_traced_from_a_scan_that_can_be_turned(launch, pick_file, tmp_path):
    dots = list(product((300, 335, 370, 405), (250, 280, 310)))
    scan = QImage(1000, 650, QImage.Format.Format_RGB32)
    scan.fill("white")
    with QPainter(scan) as painter:
        painter.fillRect(0, 0, 200, 200, "#00ff00")
    scan.save(str(tmp_path / "scan.png"))
    author = Author(launch())
    author.keys("Ctrl+N")
    pick_file(tmp_path / "scan.png")
    author.press("Choose a picture")
    author.press("Add a box")
    scale = author.doc["scan"]["width"] / 1000
    for x, y in dots:
        author.click(author.at(x * scale, y * scale))
    traced = [figure for box in author.doc["box"] for figure in (box["x"], box["y"])]
    assert traced == pytest.approx([figure * scale for dot in dots for figure in dot], abs=4)

    def green(x, y):
        at = author.board.mapFromScene(author.board.map.frame.at((x * scale, y * scale)))
        return author.board.viewport().grab().toImage().pixelColor(at).red() < 100

    assert green(100, 100) and not green(900, 550)
    author.set("Turn the picture", 180)
    assert green(900, 550) and not green(100, 100)


def test_only_a_large_map_prints_in_parts_and_each_box_is_whole_on_one():
    def parts(game):
        base_map = journal_of(game).system.presenter.base_map
        return base_map, [figure.part for _, figure in map_pages(base_map, Picture())[1:]]

    assert parts(tunis())[1] == []
    base_map, found = parts(lattice(15, 20, 1))
    across, down = (side / 2 for side in base_map.place_size)
    assert len(found) == 4
    for place in base_map.places:
        assert any(
            left + across <= place.x <= right - across and top + down <= place.y <= bottom - down
            for left, top, right, bottom in found
        )


def test_each_battle_shows_its_table(seat):
    user = seat(crowded("battles"), LAPTOP)
    scene, tables = user.board.map, user.view.hall.table_of
    assert any(tables.values())
    for box, table in tables.items():
        near = scene.plate(box).adjusted(-30, -30, 30, 30)
        large = [e.text for e in scene.labels() if e.pixels >= 20 and near.intersects(e.rect)]
        assert table is None or str(table) in large


def test_a_units_strength_shows_under_the_pointer_and_while_it_is_selected(seat):
    user = seat(tunis(unit("A1", "Beja"), script="weather 1"))
    user.carry(user.counter("A1"))
    assert "A1: 6 stands" in texts(user)
    user.carry(user.place("Sfax"))
    assert "A1: 6 stands" not in texts(user)
    user.click(user.counter("A1"))
    user.carry(user.place("Sfax"))
    assert "A1: 6 stands" in texts(user)


def test_routes_on_one_road_make_one_heavier_arrow():
    routes = [Arrow("allies", ("a", "b", end), 2, (f"A{n}",)) for n, end in enumerate("cccd")]
    assert [(piece.end, piece.weight, piece.headed) for piece in bundled(routes)] == [
        ("b", 3, False),
        ("c", 2, True),
        ("d", 1, True),
    ]


@pytest.mark.parametrize("scenario", ["tunisian-wargame", "kasserine-practice", "island-war"])
def test_a_counter_shows_its_id_and_factors_at_fit_zoom(seat, scenario):
    scene = seat(Campaign.new(scenario, 1), LAPTOP).board.map
    assert scene.piles
    for pile in scene.piles:
        top = pile.counters[0]
        shown = {label.text for label in scene.labels() if pile.rect.intersects(label.rect)}
        assert {top.id, top.figure} - {""} <= shown


def test_small_squares_are_named_from_the_margins(seat):
    scene = seat(Campaign.new("tunisian-wargame", 1), LAPTOP).board.map
    at, labels = scene.frame.centre("1409"), scene.labels()
    above = {e.text for e in labels if abs(e.rect.center().x() - at.x()) < 2 and e.text.isdigit()}
    beside = {e.text for e in labels if abs(e.rect.center().y() - at.y()) < 2 and e.text.isdigit()}
    assert (above, beside) == ({"14"}, {"09"})


def test_the_figures_of_cretes_grid_are_the_centimetres_that_commands_use(seat):
    scene = seat(Campaign.new("crete", 1), LAPTOP).board.map
    for edge in ((120, 0), (0, 120)):
        at = scene.frame.at(edge)
        found = [e.text for e in scene.labels() if e.rect.adjusted(-4, -4, 4, 4).contains(at)]
        assert found == ["120"]
