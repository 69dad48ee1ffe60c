"""Order sheets as people write them: each line is read rightly, or refused with its cause."""

from random import Random

import pytest

from tests.helpers import journal_of, tunis, unit
from tunisgui import CommandError
from tunisgui.systems.tunis.language.order_sheet import OrderSheet

MEDJEZ = "order A7 to Medjez el Bab"
BY_BEJA = f"{MEDJEZ} via Beja"
THREE = "order A1, A2, A3 to Beja"


@pytest.fixture(scope="module")
def game():
    names = {1: "Blade Force", 2: "5 Buffs"}
    own = [unit(f"A{n}", "Bone", name=names.get(n, "Rifles")) for n in (1, 2, 3, 7)]
    return tunis(*own, unit("A9"), unit("X1"), unit("X7", "Tunis"), script="draw A9, X1")


def read(game, text, side="allies"):
    return game.read_orders(text, side)


@pytest.mark.parametrize(
    ("lines", "command"),
    [
        ("A1-A3 Beja|1-3 Beja|A1–3: Beja|A1 - A3 - Beja|A1..A3 Beja|A1 to A3 to Beja", THREE),
        ("order 1-3 to Beja|move A1, A2 and A3 to Beja|1 2 3 beja|#1-#3 Beja|4. A1-A3 Beja", THREE),
        (
            "A1 & A3 Beja|A1 and A3 to Beja|A1+A3 Beja|1/3 Beja|A1, 3 -> Beja",
            "order A1, A3 to Beja",
        ),
        (
            "1\tA7\tBeja|1. A7 Beja|2) 7 Beja|A7\tBone\tBeja|A7,Bone,Beja|A07 Béja.",
            "order A7 to Beja",
        ),
        ("A7 from Bone to Beja|A7 Bone-Beja|A7 (Bone) Beja|A7 Bone → Beja", "order A7 to Beja"),
        ("#7 Medjez|7. Medjez|Unit 7 moves to Medjez-el-Bab|• a7 medj # soon|No. 7 medj", MEDJEZ),
        ("A7 → Beja → Medjez|7 medj/beja|A7 via Beja to Medjez|A7 to Beja then Medjez", BY_BEJA),
        (
            "A7\tMedjez\tBeja\t|A7 Bone > Beja > Medjez|A7 Medjez (via Beja)|A7 Beja - Medjez",
            BY_BEJA,
        ),
        (
            "Allied orders\nNo\tUnit\tVia\tTo\tNotes\n1\t7\tBeja\tMedjez\tfast|"
            'Unit,Route\nA7,"Beja, Medj"',
            BY_BEJA,
        ),
        ("Blade Force to Beja|A1\tBlade Force\tBone\tBeja|3. Blade Force Beja", "order A1 to Beja"),
        ("5 Buffs to Beja|1. 5 Buffs Beja", "order A2 to Beja"),
        ("07 HOLD|hold A7|7 h|A7 holds at Bone|A7", "hold A7"),
        ("7 r|resume 7", "resume A7"),
        ("enter A9 at B|9 enters at b|enter 9 Souk Ahras", "enter A9 at Souk Ahras"),
        ("order A7 to Bone via Beja", "order A7 to Bone via Beja"),
        ("attach a1 to a2|No,Unit,To\nattach a1 to a2", "attach A1 to A2"),
        ("Via,To,Unit\n,hold,A7|Unit,Order,Destination\nA7,hold,", "hold A7"),
        (
            "Unit,Notes,To\nA7,see #b,Medjez|Notes,Unit,To\nnote this,A7,Medjez|> A7 Medjez|"
            "Unit\tOrder\tDestination\nA7\tmove\tMedjez|```text\nA7 Medjez\n-----\n```|"
            "Unit,To\nA7,Medjez # soon, please",
            MEDJEZ,
        ),
    ],
)
def test_each_way_to_write_an_order(game, lines, command):
    assert {line: read(game, line) for line in lines.split("|")} == {
        line: [command] for line in lines.split("|")
    }


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("X7 Beja", "not one of this side's"),
        ("order X7 to Beja", "not one of this side's"),
        ("A1, A5 Beja", '"A5" is not one'),
        ("A1-A7 Beja", "takes in A4, A5 and A6"),
        ("A3-A1 Beja", "not a rising run"),
        ("1 A7 Beja", "row's number, or a unit's"),
        ("1,A7,Beja", "row's number, or a unit's"),
        ("1\t7\tBeja", "row's number, or a unit's"),
        ("1 7 Beja\n2 3 Beja", "row's number, or a unit's"),
        ("1. A7 Beja\n2. Mateur", "Line 2: Is 2 the row's number"),
        ("A7 from Mateur to Beja", "A7 is at Bone, not Mateur"),
        ("A7 Beja to Medjez", "A7 is at Bone, not Beja"),
        ("A7\tBeja\tMedjez", "Which of Beja and Medjez el Bab"),
        ("A7 Bone/Beja", "Which of"),
        ("A7 hold Beja", "A7 is at Bone, not Beja"),
        ("A2 Blade Force Beja", "is A1, not A2"),
        ("Rifles to Beja", "could be A3 or A7"),
        ("A7 Beja at dawn", '"dawn"'),
        ("A7 Beja via", "unfinished"),
        ("A7 Souk", "could be Souk Ahras or Souk el Arba"),
        ("#A7 Beja", "a comment or an order"),
        ("A1 Beja\n\nBeja", "Line 3"),
        ("undo", "alone"),
        ("A7\t#REF!", "spreadsheet's error #REF!"),
        ("Unit,To\nA7,#N/A", "spreadsheet's error #N/A"),
        ("Unit,Order,To\nA7,hold,Beja", "A7 is at Bone, not Beja"),
        ("A7 Beja\n" * 2001, "limit of 2,000 lines"),
    ],
    ids=lambda value: value[:20],
)
def test_a_doubtful_line_is_refused(game, line, cause):
    with pytest.raises(CommandError) as caught:
        read(game, line)
    assert cause in str(caught.value)


def test_a_table_from_a_forum_is_read(game):
    assert read(game, "| Unit | To |\n|:--|---|\n| A7 | Medjez |") == [MEDJEZ]


def test_an_entry_goes_by_its_label(game):
    assert read(game, "enter X1 at 2", "axis") == ["enter X1 at Tunis"]
    assert read(game, "enter 9 at B\nA9\tSouk Ahras\tBeja")[1] == "order A9 to Beja"


@pytest.mark.parametrize(("line", "command"), [("beja", "order A1 to Beja"), ("r", "resume A1")])
def test_a_typed_line_with_no_unit_is_for_the_marked_one(game, line, command):
    system, view = journal_of(game).system, game.view()
    sheet = OrderSheet(system.compiled, view, system.vocabulary(view), "allies")
    assert sheet.command(line, "A1") == command


def written(rng, numbers, box, via):
    """One order in a style picked at random."""
    ids = [f"{prefix}{n}" for prefix in [rng.choice(["A", "a", "", "#"])] for n in numbers]
    who = rng.choice([", ", " ", " & ", " and ", "+", ","]).join(ids)
    if numbers == [1, 2, 3] and rng.random() < 0.7:
        who = ids[0] + rng.choice(["-", " - ", "–", ".."]) + ids[-1]
    box, via = (rng.choice([str, str.lower, str.upper])(name) for name in (box, via))
    ways = [
        " {b}",
        " to {b}",
        ": {b}",
        "\t{b}",
        " -> {b}",
        "\tBone\t{b}",
        " from Bone to {b}",
        ",{b}",
    ]
    if via:
        ways = [" {b} via {v}", " {b}/{v}", " → {v} → {b}", " via {v} to {b}", " Bone > {v} > {b}"]
    return who + rng.choice(ways).format(b=box, v=via) + rng.choice(["", "", " ", "\t", " # go"])


def test_random_sheets_are_read_rightly_or_refused(game):
    rng, refused = Random(16), 0
    boxes = [name for name in journal_of(game).system.compiled.boxes if name != "Bone"]
    for _ in range(400):
        mark = rng.choice(["", "", "- ", "{}. ", "{}) ", "{}\t", "{} ", "{},"])
        lines, meant = [], []
        for row in range(1, rng.randint(2, 5)):
            numbers = rng.choice([[1, 2, 3], [7], [3], [2, 7], [1, 3]])
            box, via = rng.sample(boxes, 2)
            via *= rng.random() < 0.4
            line = written(rng, numbers, box, via)
            # Nobody could tell a lone "1 7 Beja" from an order to two units.
            alike = mark in ("{} ", "{},") and not line[0].isalpha()
            lines.append((f"{row}. " if alike else mark.format(row)) + line)
            meant.append(
                f"order {', '.join(f'A{n}' for n in numbers)} to {box}" + f" via {via}" * bool(via)
            )
        text = rng.choice(["\n", "\r\n", "\n\n"]).join(lines)
        try:
            assert read(game, text) == meant, text
        except CommandError:
            refused += 1
    assert refused < 60
