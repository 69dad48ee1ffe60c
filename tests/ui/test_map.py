from itertools import combinations

import pytest
from PySide6.QtCore import QEvent, QPoint, QRectF
from PySide6.QtGui import QHelpEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from tests.helpers import journal_of, tunis, unit
from tests.positions import crowded
from tests.ui.user import CTRL, RIGHT, SHIFT
from tunisgui.ui.forms.dialog import FormDialog
from tunisgui.ui.map.counter_art import pile_sprite
from tunisgui.ui.map.frame import FULL_COUNTER
from tunisgui.ui.paper.dialog import PaperDialog
from tunisgui.ui.theme import apply_theme


@pytest.fixture
def user(seat):
    stack = [unit(f"A{n}", "Le Kef") for n in (3, 4, 5)]
    units = (
        unit("A1", "Bone", name="<b>Blade</b>"),
        unit("A2", "Tebessa", "foot"),
        *stack,
        unit("X1", "Tunis"),
    )
    return seat(tunis(*units, script="weather 1"))


def routes(user):
    return {name: seen.route for name, seen in user.view.units.items() if seen.route}


def texts(user):
    return [label.text for label in user.board.map.labels()]


def test_a_drag_previews_the_route_and_the_drop_leaves_an_arrow(user):
    user.hold(user.counter("A1"), user.place("Mateur"))
    assert (
        user.board.drag.callout.text() == "A1 to Mateur · 5 of 8 pulses · phase G · table minute 15"
    )
    assert routes(user) == {}
    user.let_go(user.place("Mateur"))
    assert routes(user) == {"A1": ("La Calle", "Tabarka", "Djebel Abiod", "Djefna", "Mateur")}
    assert [arrow.path[-1] for arrow in user.board.map.picture.arrows] == ["Mateur"]
    user.drag(user.counter("A1"), user.place("Bone"))
    assert routes(user) == {}


def test_only_boxes_in_reach_light_up(user):
    user.hold(user.counter("A2"), user.place("Sbeitla"))
    assert texts(user).count("I") == 3
    assert "too far: stops at Thelepte" in user.board.drag.callout.text()
    user.keys("Esc")
    user.let_go(user.place("Sbeitla"))
    assert "I" not in texts(user)
    assert routes(user) == {}


def test_shift_adds_waypoints_and_backspace_takes_one_back(user):
    user.hold(user.counter("A1"))
    user.carry(
        user.place("Duzerville"), user.place("Le Tarf"), user.place("Sakiet"), modifier=SHIFT
    )
    user.carry(user.place("Tabarka"))
    user.keys("Backspace")
    user.let_go(user.place("Tabarka"))
    assert routes(user) == {"A1": ("Duzerville", "Le Tarf", "Ain Draham", "Tabarka")}


def test_a_stack_drags_whole_and_fans_out_for_one(user):
    user.drag(user.counter("A3"), user.place("Sakiet"))
    assert list(routes(user)) == ["A3", "A4", "A5"]
    user.click(user.counter("A3"))
    assert len(user.board.map.fanned) == 3
    user.drag(user.counter("A4"), user.place("Souk el Arba"))
    assert [route[-1] for route in routes(user).values()] == ["Sakiet", "Souk el Arba", "Sakiet"]


def test_a_selection_drags_together(user):
    user.click(user.counter("A1"))
    user.click(user.counter("A2"), CTRL)
    user.drag(user.counter("A2"), user.place("Montesquieu"))
    assert {name: route[-1] for name, route in routes(user).items()} == dict.fromkeys(
        ["A1", "A2"], "Montesquieu"
    )
    user.press("Hold", user.desk.dock_manager.panels["selection"])
    assert routes(user) == {}
    user.drag(user.place("Testour"), user.place("Tadjerouine"), SHIFT)
    assert user.desk.session.selection == ("A3", "A4", "A5")


def test_a_right_click_sends_the_selection(user):
    user.click(user.counter("A1"))
    user.click(user.place("Tabarka"), button=RIGHT)
    user.choose("A1 to Tabarka")
    assert routes(user) == {"A1": ("La Calle", "Tabarka")}


def test_an_illegal_drop_springs_back_and_says_why(seat, qtbot):
    user = seat(tunis(unit("A1", None, "airborne"), unit("A2"), script="draw A1 A2"))
    before = len(user.board.map.items())
    user.drag(user.in_tray("A1"), user.place("Tunis"))
    assert user.board.drag.callout.isVisible()
    assert "may not drop on Tunis" in user.board.drag.callout.text()
    qtbot.waitUntil(lambda: len(user.board.map.items()) == before)
    user.command("drop a1 on tunis")
    user.press("Read T11", user.desk.fittings.command_bar.refusal)
    assert user.window.tool_windows.help.page.toPlainText().startswith("T11 Drops")
    assert user.view.units["A1"].assault is None


def test_the_tray_feeds_entries_drop_zones_and_beaches(seat):
    units = unit("A1", None, "airborne"), unit("A2", None, "amphibious"), unit("A3"), unit("A4")
    user = seat(tunis(*units, script="draw A1 A2 A3 A4"))
    user.drag(user.in_tray("A1"), user.place("Beja"))
    user.drag(user.in_tray("A2"), user.place("Tabarka"))
    user.click(user.in_tray("A3"))
    user.click(user.in_tray("A4"), CTRL)
    user.drag(user.in_tray("A4"), user.place("Bone"))
    assert [(pin.place, pin.glyph) for pin in user.board.map.picture.pins] == [
        ("Beja", "airborne"),
        ("Tabarka", "amphibious"),
    ]
    assert [user.view.units[name].box for name in ("A3", "A4")] == ["Bone", "Bone"]
    user.click(user.in_tray("A2"), button=RIGHT)
    user.choose("Land at", "Bone")
    assert user.view.units["A2"].assault.box == "Bone"


def test_dragging_out_of_a_battle_retreats_or_withdraws(seat):
    user = seat(tunis(unit("A1", "Beja"), unit("X1", "Beja"), script="weather 1 | move"))
    user.drag(user.counter("X1"), user.place("Testour"))
    assert user.view.battles["Beja"].result.retreat == "Testour"
    user.press("Continues", user.panel("battles"))
    user.drag(user.counter("A1"), user.place("Ain Draham"))
    assert user.view.battles["Beja"].withdrawals == {"allies": "Ain Draham"}


def test_counters_travel_along_the_roads_while_the_ladder_follows(seat, qtbot):
    user = seat(tunis(unit("A1", "Bone"), unit("X1", "Djebel Abiod"), script="weather 1"))
    ticks = []
    user.desk.session.ticked.connect(
        lambda tick: ticks.append((tick, user.desk.dock_manager.panels["pulses"].in_front))
    )
    user.drag(user.counter("A1"), user.place("Djebel Abiod"))
    user.press("Run the movement")
    qtbot.waitUntil(lambda: not user.board.motion.running, timeout=20_000)
    assert ticks == [(0, True), (1, True), (3, True), (None, False)]
    assert user.pile("A1").counters[0].place == "Djebel Abiod"


def test_counters_land_before_the_panels_are_drawn_again(seat, qtbot):
    user = seat(tunis(unit("A1", "Bone"), script="weather 1 | order A1 to La Calle"))
    motion, seen = user.board.motion, []
    motion.clock.finished.connect(lambda: seen.append((motion.running, user.board.map.picture)))
    user.press("Run the movement")
    qtbot.waitUntil(lambda: not motion.running, timeout=20_000)
    assert seen[-1] == (True, motion.goal)


def test_the_ground_looks_the_same_once_it_is_kept(user):
    board = user.window.desk.board
    # Smoothing differs by a shade where a line leaves the picture.
    inside = board.viewport().rect().adjusted(30, 30, -30, -30)
    board.lay_out(afresh=True)
    painted = board.viewport().grab().toImage().copy(inside)
    board.resetCachedContent()  # as when the front moves
    assert board.viewport().grab().toImage().copy(inside) == painted


def test_zoom_pan_and_fit(user):
    home = user.place("Le Kef")
    for _ in range(4):
        QTest.wheelEvent(user.window.windowHandle(), home, QPoint(0, 120))
    user.settle()
    zoomed = user.place("Le Kef")
    assert user.board.zoom > 2 and (zoomed - home).manhattanLength() < 20
    assert user.pile("A4").ids == ("A4",)
    user.drag(zoomed, zoomed + QPoint(60, -40))
    assert user.place("Le Kef") == zoomed + QPoint(60, -40)
    user.keys("Ctrl+0")
    assert user.place("Le Kef") == home


def test_tooltips_explain_and_keep_names_as_text(user):
    def tooltip(point):
        viewport = user.board.viewport()
        point = viewport.mapFrom(user.window, point)
        QApplication.sendEvent(
            viewport, QHelpEvent(QEvent.Type.ToolTip, point, viewport.mapToGlobal(point))
        )
        return QToolTip.text()

    assert "256: band value 64 × port 2 × airfield 2 (T29)" in tooltip(user.place("Bone"))
    assert "&lt;b&gt;Blade" in tooltip(user.counter("A1"))
    QToolTip.hideText()


def test_override_dragging_puts_a_counter_anywhere(user):
    user.keys("Ctrl+E")
    assert "override" in user.desk.fittings.banner.title.text()
    user.drag(user.counter("A2"), user.place("Sfax"))
    assert user.view.units["A2"].box == "Sfax"
    assert user.board.map.picture.closed_gates == {"Sfax"}


def assert_legible(labels, area):
    assert [label.text for label in labels if label.clipped or not area.contains(label.rect)] == []
    assert min(label.pixels for label in labels) >= 11
    assert [(a.text, b.text) for a, b in combinations(labels, 2) if a.rect.intersects(b.rect)] == []


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
@pytest.mark.parametrize("step", ["orders", "battles"])
def test_no_label_is_clipped_or_overlapped_on_a_crowded_day_five(seat, size, step):
    user = seat(crowded(step), size)
    scene, area = user.board.map, user.board.visible_area()
    assert (user.view.day, len(scene.picture.counters), user.window.size().toTuple()) == (
        5,
        72,
        size,
    )
    labels = scene.labels()
    assert {place.name for place in scene.base_map.places} <= {label.text for label in labels}
    assert_legible(labels, area)
    for pile in scene.piles:
        assert scene.frame.rects[pile.counters[0].place].contains(pile.rect)
        covered = [label.text for label in labels if pile.rect.intersects(label.rect)]
        count = [str(len(pile.ids))] if len(pile.ids) > 1 else []
        assert covered[: 1 + len(count)] == [pile.ids[0], *count]
        assert len(covered) == 1 + len(count) + (pile.rect.width() >= FULL_COUNTER), covered

    user.click(user.counter("A1"))
    user.carry(user.on_map(scene.fan_rect.topLeft()))  # off the counters, or a strength shows
    assert len(scene.fanned) >= 20 and area.contains(scene.fan_rect)
    assert_legible(
        [label for label in scene.labels() if label not in labels], QRectF(scene.fan_rect)
    )


def test_every_bundled_name_fits_its_counter_in_the_tray(qapp):
    apply_theme("light")
    counters = journal_of(game := crowded()).system.presenter.picture(game.view()).counters
    labels = [label for c in counters for label in pile_sprite([c], FULL_COUNTER, False, 1).labels]
    assert len(labels) == 144
    assert [label.text for label in labels if label.clipped] == []


def test_one_drag_never_orders_both_sides(user):
    user.click(user.counter("A1"))
    user.click(user.counter("X1"), CTRL)
    user.drag(user.counter("A1"), user.place("Beja"))
    assert "both sides" in user.board.drag.callout.text()
    assert routes(user) == {}


def test_counters_keep_their_colours_after_a_look_at_the_paper(user):
    def painted():
        return pile_sprite(user.pile("A1").counters, 60, False, 1).pixmap.toImage()

    before = painted()
    user.keys("Ctrl+P")
    user.opened(PaperDialog)
    user.keys("Esc")
    assert painted() == before


def test_the_keyboard_alone_gives_an_order(user):
    user.keys("Ctrl+J", "PgDown", "Return")
    user.choose("Order to")
    user.opened(FormDialog)
    user.keys("Ctrl+A")
    user.type("la calle")
    user.keys("Return")
    assert routes(user) == {"A1": ("La Calle",)}
