"""Saving a scenario loses nothing: no picture, no comment, and no unsaved draft."""

import base64
import re
import tomllib
import zipfile
from random import Random

import pytest

from tunisgui.campaign import bundled_scenarios
from tunisgui.scenario.editing import saving
from tunisgui.scenario.editing.document import Opened, open_doc, put, with_rows, without_rows
from tunisgui.scenario.editing.recovery import Backup, Unsaved, abandoned
from tunisgui.scenario.editing.writer import updated
from tunisgui.systems import find_system

BUNDLED = bundled_scenarios()
ISLAND = BUNDLED["island-war"].read_text("utf-8")
ORIGINAL, REDUCED = b"\xff\xd8\xff the original", b"\xff\xd8\xff a reduced copy"
BY_HAND = """\
# My scenario
Title = "Number #1"  # a working title
note = '''
# not a comment'''
land = [
  [0, 0],  # the cape
  # the bay
  [5, 5],
]

[Settings]  # as agreed
# Three is too short
Days = 4  # or five

# The port
[[box]]
name = "Bone"
x = 1  # measured

# The pass
[[box]]
name = "Kef"
x = 2

# Roads

[[road]]
a = "Bone"
# The end
"""
MEANT = {key.lower(): value for key, value in tomllib.loads(BY_HAND).items()} | {
    "settings": {"days": 4}
}


def with_picture(doc, picture):
    return doc | {"scan": {"file": "picture", "data": base64.b64encode(picture).decode()}}


def picture_of(path):
    return base64.b64decode(open_doc(path, find_system).doc["scan"]["data"])


@pytest.fixture
def path(tmp_path):
    (tmp_path / "tunis-map.jpg").write_bytes(ORIGINAL)
    (tmp_path / "tunis.toml").write_text(ISLAND + '\n[scan]\nfile = "tunis-map.jpg"\n', "utf-8")
    return tmp_path / "tunis.toml"


@pytest.mark.parametrize("in_place", [True, False])
def test_a_picture_is_never_replaced_nor_written_twice(path, in_place):
    opened = open_doc(path, find_system)
    for _ in range(2):
        saving.save(path, with_picture(opened.doc, REDUCED), opened, in_place)
    pictures = {file.name: file.read_bytes() for file in path.parent.glob("*.jpg")}
    assert pictures == {"tunis-map.jpg": ORIGINAL, "tunis-map-2.jpg": REDUCED}
    assert picture_of(path) == REDUCED


def test_a_picture_that_was_retouched_meanwhile_stays_the_scenarios(path):
    opened = open_doc(path, find_system)
    path.with_name("tunis-map.jpg").write_bytes(ORIGINAL + b", retouched")
    saving.save(path, opened.doc | {"title": "New"}, opened, in_place=True)
    assert picture_of(path) == ORIGINAL + b", retouched"


def test_a_copy_in_another_folder_leaves_that_folders_picture(path, tmp_path_factory):
    opened, there = open_doc(path, find_system), tmp_path_factory.mktemp("there")
    (there / "tunis-map.jpg").write_bytes(REDUCED)
    saving.save(there / "tunis.toml", opened.doc, opened)
    assert (there / "tunis-map.jpg").read_bytes() == REDUCED
    assert picture_of(there / "tunis.toml") == ORIGINAL


def test_a_zip_keeps_what_else_was_packed_in_it(path):
    others = {"mine/": b"", "mine/notes.txt": b"notes", "mine/tunis-map.jpg": ORIGINAL}
    with zipfile.ZipFile(packed := path.with_suffix(".zip"), "w") as archive:
        archive.write(path, "mine/first.toml")
        for name, data in others.items():
            archive.writestr(name, data)
    opened = open_doc(packed, find_system)
    saving.save(packed, with_picture(opened.doc, REDUCED), opened, in_place=True)
    with zipfile.ZipFile(packed) as archive:
        assert {name: archive.read(name) for name in others} == others
        assert "mine/first.toml" in archive.namelist()
    assert picture_of(packed) == REDUCED


def test_an_outside_change_is_noticed_and_a_missing_file_is_none(path):
    text = open_doc(path, find_system).text
    assert not saving.changed_outside(path, text)
    for other in (text.encode() + b"# more\n", b"PK\x03\x04 half a zip"):
        path.write_bytes(other)
        assert saving.changed_outside(path, text)
    path.unlink()
    assert not saving.changed_outside(path, text)


@pytest.mark.parametrize(
    ("where", "value", "old", "new"),
    [
        (("title",), "Two", '"Number #1"', '"Two"'),
        (("settings", "days"), 6, "Days = 4", "Days = 6"),
        (("land", 0), [1, 0], "[0, 0]", "[1, 0]"),
        (("box", 0, "x"), 9, "x = 1", "x = 9"),
        (("box", 1, "name"), "Le Kef", '"Kef"', '"Le Kef"'),
        (("box", 0, "port"), True, "# measured\n", "# measured\nport = true\n"),
        (("box", 0, "x"), None, "x = 1  # measured", "# measured"),
    ],
)
def test_an_edit_changes_its_own_line_alone(where, value, old, new):
    assert updated(BY_HAND, MEANT, put(MEANT, where, value)) == BY_HAND.replace(old, new)


def test_a_comment_stays_above_its_row_as_others_come_and_go():
    doc = with_rows(without_rows(MEANT, "box", [0]), "box", [{"name": "Sfax"}])
    text = updated(BY_HAND, MEANT, doc)
    assert '# The pass\n[[box]]\nname = "Kef"' in text and "# Roads\n\n[[road]]" in text
    assert "# The port" in text and tomllib.loads(text)["box"] == doc["box"]


@pytest.mark.parametrize(
    "text",
    [
        '# 1\n[[box]]\nname = "A"\n# 2\n[[road]]\na = "A"\n# 3\n[[box]]\nname = "B" # 4\n',
        '# 1\nbox = [ # 2\n  {name = "A"}, # 3\n  {name = "B"}\n]\nsides.axis.name = "X" # 4',
        '[sides.axis] # 1\nname = "X" # 2\n[[box]]\nname = "A"\n[box.entry] # 3\n[sides.b]\n# 4',
    ],
)
def test_any_layout_keeps_its_comments(text):
    before = tomllib.loads(text)
    doc = put(before, ("sides", "axis", "colour"), "#102030") | {"title": "T"}
    doc = with_rows(put(doc, ("box", 0, "entry"), {"side": "axis"}), "box", [{"name": "C"}])
    saved = updated(text, before, doc)
    assert tomllib.loads(saved) == doc and sorted(re.findall(r"# (\d)", saved)) == list("1234")


@pytest.mark.parametrize("name", BUNDLED)
def test_random_edits_are_all_saved_and_lose_no_comment(name):
    rng, source = Random(1), BUNDLED[name].read_text("utf-8")
    # A string of several lines takes its comment at the end.
    lines = re.findall(r'^(?:.*"""(?s:.*?)""")?.*(?=\n)', source, re.M)
    text = "".join(f"{line}  # <{n}>\n" for n, line in enumerate(lines))
    doc = before = tomllib.loads(text)
    tables = [k for k, rows in doc.items() if isinstance(rows, list) and len(rows) > 4]
    for _ in range(12):
        rows = doc[table := rng.choice(tables)]
        n, other = rng.randrange(len(rows)), rng.choice(rows)
        changes = [[*rows, other], rows[:n] + rows[n + 1 :], put(rows, (n,), other)]
        doc = doc | {table: rng.choice(changes)}
    saved = updated(text, before, doc)
    assert tomllib.loads(saved) == doc
    assert sorted(map(int, re.findall(r"# <(\d+)>", saved))) == list(range(len(lines)))


@pytest.mark.parametrize("name", BUNDLED)
def test_a_draft_comes_back_whole_but_only_once_its_editor_has_gone(name):
    kind, doc, text = open_doc(BUNDLED[name], find_system)
    changed = with_picture(doc, REDUCED) | tomllib.loads("start = 09:30:00")
    unsaved = Unsaved(Opened(kind, with_picture(doc, ORIGINAL), text), BUNDLED[name], changed)
    backup = Backup()
    backup.keep(unsaved)
    assert not list(abandoned(find_system))
    backup.release()
    [(found, back)] = abandoned(find_system)
    assert back == unsaved
    found.discard()
    assert not list(abandoned(find_system))


def test_a_damaged_draft_is_passed_over_and_left(home):
    (file := home / "settings/drafts/a/draft.json").parent.mkdir(parents=True)
    file.write_text('{"system": "tun')
    assert not list(abandoned(find_system)) and file.exists()
