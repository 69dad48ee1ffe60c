"""Scenarios through the editor's hands: nothing changes that was not changed."""

import shutil
import zipfile
from contextlib import suppress
from random import Random

import pytest
from pydantic import ValidationError

from tunisgui import FileError
from tunisgui.campaign import bundled_scenarios, load_scenario
from tunisgui.scenario.editing import saving
from tunisgui.scenario.editing.document import (
    Opened,
    get,
    new_row,
    open_doc,
    put,
    put_cell,
    with_rows,
)
from tunisgui.scenario.editing.schema import as_text, parts_of
from tunisgui.scenario.editing.support import Spot
from tunisgui.scenario.model import Fault
from tunisgui.systems import find_system

BUNDLED = bundled_scenarios()
every_scenario = pytest.mark.parametrize("name", BUNDLED)


def opened(name):
    return open_doc(BUNDLED.get(name, name), find_system)


def cells(kind, doc):
    for part in parts_of(kind.scenario_model).values():
        table = doc.get(part.key, ())
        keys = list(table) if isinstance(table, dict) else range(len(table))
        rows = (
            [(part.key,)[: bool(part.key)]]
            if part.kind == "values"
            else [(part.key, k) for k in keys]
        )
        yield from ((row, column) for row in rows for column in part.columns)


@every_scenario
def test_a_bundled_scenario_survives_load_and_save(name, tmp_path):
    kind, doc, text = opened(name)
    saving.save(tmp_path / "same.toml", doc, Opened(kind, doc, text))
    assert (tmp_path / "same.toml").read_text("utf-8") == BUNDLED[name].read_text("utf-8")
    for fresh in ("fresh.toml", "fresh.zip"):
        saving.save(tmp_path / fresh, doc, Opened(kind, {}, ""))
        assert load_scenario(tmp_path / fresh).scenario == load_scenario(name).scenario


@every_scenario
def test_every_cell_reads_back_as_it_is_shown(name):
    kind, doc, _ = opened(name)
    for row, column in cells(kind, doc):
        value = column.value(get(doc, row))
        assert column.read(as_text(value)) == (value if as_text(value) else column.read("")), (
            row,
            column.key,
        )


@every_scenario
def test_any_typing_or_drawing_gives_a_map_or_a_plain_fault(name, tmp_path):
    kind, doc, text = opened(name)
    start, support, rng = doc, kind.support(), Random(1)
    junk = ["", "0", "-1", "1e99", "9999", "é<b>", "1, 2", "a 1; b 2", "0101", "axis", "nan", "yes"]
    for _ in range(40):
        sheet, _ = support.sketch(doc)
        spots = (
            [Spot(p.x, p.y, p.name) for p in rng.choices(sheet.places, k=2)] if sheet.places else []
        )
        spots = spots * rng.randrange(2) or [
            Spot(rng.uniform(0, 90), rng.uniform(0, 90), None) for _ in "abc"
        ]
        row, column = rng.choice(list(cells(kind, doc)))
        part = rng.choice([p for p in parts_of(kind.scenario_model).values() if p.kind == "rows"])
        try:
            doc, picked, _ = support.stroke(doc, rng.choice(support.tools).key, spots, [])
            assert all(support.locate(doc, pick) for pick in picked)
            doc = put_cell(doc, row, column, column.read(rng.choice(junk)))
            doc = with_rows(doc, part.key, [new_row(part, doc.get(part.key, ()), {})])
            doc = support.delete(doc, picked * rng.randrange(2))
        except Fault as fault:
            assert str(fault) and "\n" not in str(fault)
        list(support.doubts(doc))
    saving.save(tmp_path / "rough.toml", doc, Opened(kind, start, text))
    assert opened(tmp_path / "rough.toml").doc.keys() >= {"system", "title"}


@every_scenario
def test_what_is_typed_is_what_reopens(name, tmp_path):
    kind, doc, text = first = opened(name)
    rng, every = Random(1), list(cells(kind, doc))
    for row, column in rng.sample(every, 60):
        like = rng.choice([other for other, its in every if its is column])
        with suppress(ValidationError, Fault):
            typed = put_cell(doc, row, column, column.value(get(doc, like)))
            wanted, doc = kind(kind.scenario_model.model_validate(typed)).scenario, typed
    saved = saving.save(tmp_path / "a.toml", doc, first)
    assert saved != text and load_scenario(tmp_path / "a.toml").scenario == wanted


@every_scenario
def test_a_new_scenario_can_be_drawn_at_once(name):
    support = opened(name).kind.support()
    assert support.sketch(support.blank())[0].size > (0, 0)


def test_an_edit_keeps_the_comments_and_the_other_rows(tmp_path):
    kind, doc, text = opened("race-for-tunis")
    changed = put(put(doc, ("unit", 0, "name"), 'A "new" name'), ("settings", "days"), 3)
    saved = saving.save(tmp_path / "a.toml", changed, Opened(kind, doc, text))
    assert {*text.split("\n")} - {*saved.split("\n")} == {'name = "Blade Force"'}
    scenario = load_scenario(tmp_path / "a.toml").scenario
    assert (scenario.unit[0].name, scenario.settings.days) == ('A "new" name', 3)


def test_unfinished_work_reopens(tmp_path):
    kind, doc, text = opened("race-for-tunis")
    saving.save(tmp_path / "a.toml", doc | {"road": doc["road"][:3]}, Opened(kind, doc, text))
    with pytest.raises(FileError, match="unreachable"):
        load_scenario(tmp_path / "a.toml")
    again = opened(tmp_path / "a.toml").doc
    assert (again["road"], again["unit"]) == (doc["road"][:3], doc["unit"])


@pytest.mark.parametrize(
    ("picture", "cause"),
    [
        ("../secret.png", "must lie beside it"),
        ("gone.png", "cannot be read"),
        ("a.toml", "PNG or JPEG"),
    ],
)
def test_a_scan_must_be_a_picture_beside_the_scenario(tmp_path, picture, cause):
    path = shutil.copy(BUNDLED["island-war"], tmp_path / "a.toml")
    path.write_text(path.read_text("utf-8") + f'\n[scan]\nfile = "{picture}"\n', "utf-8")
    with pytest.raises(FileError, match=cause):
        load_scenario(path)


def test_a_zip_must_hold_one_scenario(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("notes.txt", "")
    with pytest.raises(FileError, match=r"one \.toml scenario; it has 0"):
        load_scenario(tmp_path / "a.zip")
    with zipfile.ZipFile(tmp_path / "a.zip", "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("folder/big.toml", "#" * 30_000_000)
    with pytest.raises(FileError, match="limit of 10 MB"):
        load_scenario(tmp_path / "a.zip")
