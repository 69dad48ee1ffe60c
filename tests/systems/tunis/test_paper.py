"""What the printed forms say, and to whom."""

import math
from itertools import combinations
from random import Random
from xml.etree import ElementTree

import pytest

from tests.helpers import journal_of, play, tunis, unit
from tunisgui import Campaign
from tunisgui.geometry.plane import away, inside
from tunisgui.presentation.paper import Cards, Drawing, Field, Form, Tabular
from tunisgui.reports.html import paper_html
from tunisgui.reports.packs import needed_now, print_pack
from tunisgui.systems.tunis.model.state import Terrain
from tunisgui.systems.tunis.presentation.pages.result import result_form
from tunisgui.systems.tunis.presentation.table_plan import DEEP, WIDE
from tunisgui.systems.tunis.presentation.table_sketch import ground, layout, sketch


def sheet(game, title, who="staff"):
    pack = print_pack(journal_of(game).system, game.view(who))
    return next(paper for paper in pack if paper.title.startswith(title))


def rows(paper):
    return [row for b in paper.blocks if isinstance(b, Form | Tabular) for row in b.rows]


def fields(paper):
    return [cell for row in rows(paper) for cell in row if isinstance(cell, Field)]


def boxed(paper, label):
    return [field.value or field.options for field in fields(paper) if field.label == label]


def line(paper, id):
    """A unit's row of a table, after its name."""
    for row in rows(paper):
        for index, cell in enumerate(row):
            if isinstance(cell, Field) and cell.value.startswith(f"{id} ·"):
                return row[index + 1 :]
    return None


def needed(game):
    views = [game.view(who) for who in game.audiences]
    return [f"{who}: {paper.title}" for who, paper in needed_now(journal_of(game).system, views)]


def attack(*more, **settings):
    """A1 comes from Testour at the start, and A2 on foot from Beja at minute 45."""
    units = unit("A1", "Testour"), unit("A2", "Beja", "foot"), unit("X1", "Medjez el Bab")
    script = "weather 1 | order A1 A2 to Medjez el Bab | move"
    return tunis(*units, *more, script=script, **settings)


def test_a_sides_brief_has_its_edge_arrivals_exits_and_forces():
    game = attack()
    ours, theirs = sheet(game, "Allied brief", "allies"), sheet(game, "Axis brief", "axis")
    assert (ours.table, boxed(ours, "Your part")) == (1, ["You attack"])
    assert boxed(ours, "Your edge") == ["West, from Testour; west, from Beja"]
    assert boxed(ours, "If it continues, we") == [
        ("stay", "withdraw to Beja", "withdraw to Testour")
    ]
    assert [cell.value for cell in line(ours, "A2")] == ["6 rifle", "Minute 45"]
    assert line(ours, "X1")[0] == line(theirs, "A1")[0] == "Not known"
    assert boxed(theirs, "Your edge") == ["Already on the table"]


def test_in_hidden_play_a_brief_is_the_same_whoever_is_still_to_come():
    def briefs(order, rifles):
        late = unit("A3", "Bou Arada", "foot", stands={"rifle": rifles})
        units = unit("A1", "Testour", stands={"rifle": rifles}), late, unit("X1", "Medjez el Bab")
        script = f"weather 1 | order A1 to Medjez el Bab | {order} | move"
        game = tunis(*units, script=script, visibility="hidden")
        return [sheet(game, *s) for s in (("Axis brief", "axis"), ("Allied brief", "allies"))]

    one, other = briefs("hold A3", 4), briefs("order A3 to Medjez el Bab", 9)
    assert one[0] == other[0] and line(one[0], "A1") and not line(other[0], "A3")
    assert "withdraw to Bou Arada" in boxed(one[0], "If it continues, we")[0]
    assert line(other[1], "A3") and "Allies come on" in repr(one[0])


@pytest.mark.parametrize("kinds", [0, 1, 5, 6, 7])
def test_the_slips_boxes_are_the_result_forms_in_order(kinds):
    names = ("tank", "rifle", "recon", "mortar", "artillery", "anti-tank", "engineer")[:kinds]
    stands = {name: n for n, name in enumerate(names, 1)} or {"rifle": 1}
    big = unit("A3", "Medjez el Bab", stands=stands, stores={"ammo": 2} if kinds else {})
    game = attack(big | {"supply_vehicles": 4 * bool(kinds)})
    form = result_form(journal_of(game).system.compiled, game.view(), ("Medjez el Bab", "1"), {})
    asked = [(f.label, f.most) for group in form.groups for f in group.fields if f.kind == "count"]
    slip = sheet(game, "Result slip")
    assert [(f.label, f.most) for f in fields(slip) if f.most is not None] == asked
    assert (
        len(boxed(slip, "Regrouped")) == 4 and boxed(slip, "If it continues") == [("withdraw",)] * 2
    )
    assert boxed(slip, "Vehicles") == ["Has its own", ("captured",), "Has its own", "Has its own"]
    assert all(sum(field.share for field in row) < 100 for row in rows(slip))


def test_the_slip_counts_the_ammunition_in_vehicles():
    tanks = unit("A1", "Beja", stands={"tank": 3}, stores={"tank-ammo": 2}, supply_vehicles=4)
    brief = sheet(tunis(tanks, unit("X1", "Beja"), script="weather 1 | move"), "Referee's brief")
    assert [f.most for f in fields(brief) if f.label == "tank ammo"] == [6]
    assert line(brief, "A1")[0].label == "2 tank ammo. In its vehicles: 4 tank ammo"


def test_the_order_sheet_offers_only_what_the_rules_allow_today():
    italian = unit("X2", mobility="foot", nation="italian")
    units = (
        unit("X1", mobility="foot"),
        italian,
        unit("X3", mobility="airborne"),
        unit("X4", "Tunis"),
    )
    game = tunis(*units, unit("A1", "Sfax"), script="draw X1 X2 X3 | weather 1")
    orders = sheet(game, "Axis order sheet", "axis")
    assert line(orders, "X1")[0].options == ("Bizerte", "Tunis")
    assert [line(orders, id)[1].label for id in ("X1", "X2", "X3")] == [
        "On a roll of 4 or less", "On a roll of 3 or less", "Or drop on",
    ]  # fmt: skip
    assert line(orders, "X4")[-2:] == ("", "") and "blank: it holds" in repr(orders)
    play(game, "order X4 to Mateur via Tebourba")
    assert line(sheet(game, "Axis order sheet", "axis"), "X4")[-2:] == ("Mateur", "Tebourba")
    play(game, "move | end day | weather 6")
    orders = sheet(game, "Axis order sheet", "axis")
    assert line(orders, "X3")[1].label == "Not in this weather"
    assert line(orders, "X1")[1].label == "On a roll of 3 or less"


def test_the_reorganisation_sheet_offers_only_legal_mergers_and_attachments():
    units = (
        unit("A1", "Beja", size="regiment"),
        unit("A2", "Beja"),
        unit("A3", "Beja", nation="french"),
    )
    game = tunis(*units, unit("A4", "Bone"), script="weather 1 | move | end battles")
    paper = sheet(game, "Allied reorganisation", "allies")
    ticks = {id: [cell.options for cell in line(paper, id)[1:]] for id in ("A1", "A2", "A3")}
    assert ticks == {"A1": [(), ()], "A2": [("A1",), ("A1",)], "A3": [(), ()]}
    assert "Alone in their boxes: A4 (Bone)" in repr(paper)


@pytest.mark.parametrize("counting", ["on", "off"])
def test_a_unit_card_has_a_tick_for_each_stand_and_round(counting):
    more = {"stores": {"tank-ammo": 2}, "supply_vehicles": 4, "quality": "veteran", "morale": 9}
    game = tunis(unit("A1", "Beja", stands={"tank": 3}, **more), unit("A2"), counting=counting)
    [made] = sheet(game, "Allied unit cards").blocks
    assert isinstance(made, Cards)
    rated, plain = made.cards
    assert [(f.label, f.ticks) for f in rated.lines] == [
        ("Tank", 3), ("Tank ammo", 2), ("Tank ammo in vehicles", 4),
    ]  # fmt: skip
    assert [[f.value for f in card.heading[1:]] for card in (rated, plain)] == [
        ["veteran", "9"],
        ["", ""],
    ]


def test_a_split_part_keeps_its_quality_and_has_blank_lines_if_stands_are_not_counted():
    game = tunis(unit("A1", "Beja", quality="green"), script="split A1", counting="off")
    part = sheet(game, "Allied unit cards", "allies").blocks[0].cards[1]
    assert part.heading[1].value == "green" and {f.label for f in part.lines} == {""}


def test_each_step_needs_its_own_sheets():
    game = tunis(unit("A1", "Testour"), unit("A2"), unit("X1", "Medjez el Bab"))
    assert needed(game) == ["staff: Allied unit cards", "staff: Allied cigar-box labels"]
    play(game, "draw | weather 1 | order A1 to Medjez el Bab | lock axis")
    assert needed(game) == ["allies: Map", "allies: Allied order sheet"]
    play(game, "pulse")
    assert needed(game) == ["staff: Table plan: Medjez el Bab"]
    play(game, "join referee Di | move")
    briefs = ("staff: Referee's", "allies: Allied", "axis: Axis")
    assert needed(game) == ["public: Seating", *(f"{b} brief: Medjez el Bab" for b in briefs)]
    play(game, "result Medjez el Bab continues")
    assert needed(game) == []
    play(game, "end battles")
    assert needed(game) == [
        "allies: Allied reorganisation sheet",
        "axis: Axis reorganisation sheet",
    ]


def test_peoples_words_stay_text_and_no_blank_is_underscores():
    game = attack(unit("A3", "Medjez el Bab", name="<i>&", short="<i>", quality="<i>"))
    for who in game.audiences:
        for paper in print_pack(journal_of(game).system, game.view(who)):
            html = paper_html(paper, lambda _: b"", 700)
            assert "<i>" not in html and "__" not in html
            for drawing in (block for block in paper.blocks if isinstance(block, Drawing)):
                assert ElementTree.fromstring(drawing.svg).tag.endswith("}svg")
    assert "&lt;i&gt;" in paper_html(sheet(game, "Allied unit cards"), lambda _: b"", 700)


def test_t21_every_table_has_what_its_words_say_and_nothing_lies_on_anything_else():
    compiled, rng = journal_of(Campaign.new("race-for-tunis", 1)).system.compiled, Random(1)
    for name, box in compiled.boxes.items():
        dice = rng.choice([Terrain(6, (6, 6)), Terrain(rng.randint(1, 6), (rng.randint(1, 6), 1))])
        wanted, plan = ground(compiled, name, dice), layout(compiled, name, dice)
        assert (len(plan.town), len(plan.farms), len(plan.hills)) == wanted[1:4], name
        assert (bool(plan.airfield), bool(plan.shore)) == (bool(box.airfield), wanted.sea)
        assert [road.to for road in plan.roads] == list(compiled.board.links[name])
        spots = [spot[:3] for spot in (*plan.hills, *plan.farms, *plan.woods, *plan.fields)]
        spots += [(*square, 8) for square in plan.town]
        spots += [plan.airfield[:3]] if plan.airfield else []
        lines = [(plan.centre, road.end) for road in plan.roads] + [plan.water, plan.shore]
        for x, y, radius in spots:
            assert abs(x) + radius < WIDE / 2 and abs(y) + radius < DEEP / 2
            assert all(away((x, y), each) > radius for each in lines if each), name
        assert all(math.dist(a[:2], b[:2]) > a[2] + b[2] for a, b in combinations(spots, 2)), name
        dry = [spot[:2] for spot in spots] + [(x * 0.99, y * 0.99) for *_, (x, y) in plan.roads]
        assert not (plan.shore and any(inside(point, plan.shore) for point in dry)), name
    assert ">1 ft<" in sketch(compiled, name, dice)
