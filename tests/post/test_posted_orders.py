"""A side's copy, the order sheet that comes back from it, and the turn pack."""

import re
from itertools import islice

import pytest

from tests.helpers import journal_of, play, random_game, seat_of
from tests.test_conformance_secrets import stops
from tunisgui import Campaign, CommandError
from tunisgui.campaign import bundled_scenarios, host_of
from tunisgui.cli import main
from tunisgui.host.posted_orders import read_orders
from tunisgui.host.side_copy import order_sheet, orders_in, write_copy
from tunisgui.reports.turn_pack import TurnPack

CONTACT = "override place E2 at 0506"


def game_of(scenario, script=""):
    game = Campaign.new(scenario, 1)
    play(game, script)
    return game


@pytest.fixture
def copy_of(tmp_path):
    def copy_of(game, side, script=""):
        write_copy(host_of(game), side, path := tmp_path / f"{side}.campaign")
        copy = Campaign.open(path, copy=True)
        for line in script.split("|"):
            copy.do(line, side)
        return copy

    return copy_of


def sheet(game, side, *orders):
    heading, *_, end = order_sheet(journal_of(game), side)
    return "\n".join((heading, *orders, end))


def test_a_commander_undoes_freely_but_not_into_the_past(copy_of):
    copy = copy_of(game_of("island-war", CONTACT), "allies", "move W1 to 0503 | undo | next")
    assert orders_in(journal_of(copy)) == (["next"], True)
    copy.undo("allies")
    with pytest.raises(CommandError, match="nothing to undo"):
        copy.undo("allies")
    assert "E2 is placed" in copy.log("allies")[0]


def test_what_is_tried_out_with_the_copys_dice_is_not_sent(copy_of):
    script = "next | note Risky | attack 0506 with W7 | next | result 0506 allies major | follow W7"
    copy = copy_of(game_of("island-war", CONTACT), "allies", script)
    assert orders_in(journal_of(copy)) == (["next", "attack 0506 with W7", "next"], False)
    prompt = seat_of(copy, "allies").snapshot().prompt
    assert "nothing is sent" in prompt.text and prompt.actions[-1].label == "Copy 3 orders"


def test_a_script_in_a_copy_gives_the_sides_orders_and_not_the_enemys(copy_of):
    copy = copy_of(game_of("island-war"), "allies")
    play(copy, "next | next | next | move E1 to 1510")
    assert orders_in(journal_of(copy)) == (["next"] * 3, False)


def test_a_copy_never_guesses_at_a_secret_declaration(copy_of):
    game = game_of("tunisian-wargame", "override place X2 at 1205 | next | ready axis")
    copy = copy_of(game, "allies", "next | attack X2 with A2")
    assert "X2: staff will show it" in copy.do("next", "allies")
    assert all(copy.view(who).position.divisions["X2"].unknown for who in ("allies", "staff"))


def test_a_public_pack_from_a_copy_keeps_the_sides_own_secrets(copy_of):
    copy = copy_of(game_of("tunisian-wargame", "next | commit X2"), "axis")
    assert "X2 may attack" in TurnPack(host_of(copy), "axis").text()
    text = TurnPack(host_of(copy), "public").text()
    assert "X2 may attack" not in text and "not the real game" in text


def test_an_order_may_name_a_unit_that_an_earlier_one_made(copy_of):
    game = game_of("kasserine-practice", "weather 1")
    copy = copy_of(game, "axis", "split G5 | join G5a")
    assert game.read_orders("\n".join(order_sheet(journal_of(copy), "axis")), "axis") == [
        "split G5",
        "join G5a",
    ]


@pytest.mark.parametrize(
    "dress",
    [
        "Here you are, next week is tight.\n{}\nCheers".format,
        "[quote=Ann][code]{}[/code][/quote]".format,
        "```\n{}\n```".format,
        lambda text: re.sub("(?m)^", "> > ", text).replace("\n", "\r\n"),
        lambda text: text.replace("# ", "").replace(" ", "\xa0"),
    ],
)
def test_orders_survive_a_forum_or_a_mail(dress):
    game = game_of("island-war")
    text = dress(sheet(game, "allies", "move W1 to 0503", "next"))
    assert game.read_orders(text, "allies") == ["move W1 to 0503", "next"]


@pytest.mark.parametrize(
    ("since", "side", "why"),
    [
        ("next", "allies", '"Turn 1, Western Republic, move", but it is now .*, attack'),
        ("next|next|next|next|next|next", "allies", 'it is now "Turn 2, Western Republic, move"'),
        ("", "axis", "orders of the Western Republic"),
        ("", "staff", "orders of the Western Republic"),
    ],
)
def test_orders_for_another_step_or_side_are_refused(since, side, why):
    game = game_of("island-war")
    text = sheet(game, "allies", "move W1 to 0503")
    play(game, since)
    with pytest.raises(CommandError, match=why):
        game.read_orders(text, side)


def test_the_same_sheet_is_not_taken_twice_unless_it_was_undone():
    game = game_of("island-war", "next | next")
    text = sheet(game, "allies", "build infantry")
    game.do(*game.read_orders(text, "allies"), "allies")
    with pytest.raises(CommandError, match="taken already"):
        game.read_orders(text, "allies")
    game.undo()
    assert game.read_orders(text, "allies") == ["build infantry"]
    with pytest.raises(CommandError, match="2 order sheets"):
        game.read_orders(f"{text}\n{text}", "allies")


def test_staff_are_told_of_a_changed_position_and_of_a_sheet_cut_short():
    game = game_of("island-war")
    text = sheet(game, "allies", "next")
    game.do("note Nothing that shows")
    assert len(read_orders(journal_of(game), text, "allies").notes) == 1
    game.do(CONTACT)
    notes = " ".join(read_orders(journal_of(game), text.rpartition("\n")[0], "allies").notes)
    assert "position has changed" in notes and "cut short" in notes


def test_the_command_line_warns_of_a_changed_position(tmp_path, capsys):
    (letter := tmp_path / "letter.txt").write_text(
        sheet(game_of("island-war", CONTACT), "allies", "next")
    )
    assert main(["run", "island-war", str(letter)]) == 0
    assert "position has changed" in capsys.readouterr().err


def test_a_letter_cannot_give_staffs_commands(tmp_path, capsys):
    letter = tmp_path / "letter.txt"
    letter.write_text(sheet(game_of("island-war"), "allies", "next", "override points allies 99"))
    assert main(["run", "island-war", str(letter)]) == 2
    assert "line 3: Only staff give" in capsys.readouterr().err


def test_a_tunis_order_sheet_is_read_as_people_write_it_and_goes_stale():
    game = game_of("race-for-tunis", "draw A1 X1 | enter A1 at Bone | weather 1")
    text = TurnPack(host_of(game), "allies").text().replace("\n\n# End", "\n1 beja\n# End")
    assert game.read_orders(text, "allies") == ["order A1 to Beja"]
    assert game.view().units["A1"].name in text.partition("Your forces")[2]
    play(game, "move | end day | weather 1")
    with pytest.raises(CommandError, match=r"Day 1.*now.*Day 2"):
        game.read_orders(text, "allies")


def test_a_pack_tells_all_since_the_sides_last_order_and_what_is_asked():
    game = game_of(
        "island-war", f"move W1 to 0503 | next | next | next | next | next | next | {CONTACT}"
    )
    for line in ("next", "attack 0506 with W7", "next"):
        game.do(line, "allies")
    assert "Combat Mission" in TurnPack(host_of(game), "axis").text()
    play(game, "result 0506 allies minor")
    text = TurnPack(host_of(game), "axis").text()
    assert "W7 will attack E2" in text and "W1 moves" not in text
    assert re.search(r"Retreat to: \d+ \| retreat E2 to \d+", text) and "drag" not in text.lower()


def test_the_web_page_needs_nothing_else_and_keeps_names_as_text():
    game = game_of("island-war", "join allies player <script>Ann</script>")
    page = TurnPack(host_of(game), "allies").html(lambda figure: b"map")
    assert "&lt;script&gt;Ann" in page and "<script" not in page
    assert re.findall(r'(?:src|href)="(.{5})', page) == ["data:"]


@pytest.mark.parametrize("scenario", bundled_scenarios())
def test_every_scenario_exports_its_map_and_its_pack(scenario, tmp_path, qapp):
    for name, mark in (("a.png", b"\x89PNG"), ("a.HTML", b"<!doctype"), ("a.txt", b"Turn pack")):
        assert main(["export", scenario, "--view", "axis", "-o", str(tmp_path / name)]) == 0
        assert (tmp_path / name).read_bytes().startswith(mark)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("island-war -o new.txt", "required: --view"),
        ("island-war --view axis -o new.pdf", "must end in .png, .html, .txt or .campaign"),
        ("island-war --view staff -o new.campaign", "for one side"),
        ("race-for-tunis --view axis -o new.campaign", "Send the turn pack"),
        ("island-war --view axis -o mine.campaign", "never overwritten"),
        ("island-war --view axis -o mine.txt", "left alone"),
        ("island-war --view axis -o nowhere/new.txt", "cannot be written"),
    ],
)
def test_a_bad_export_says_why_and_writes_nothing(line, why, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name in ("mine.campaign", "mine.txt"):
        (tmp_path / name).write_text("Mine")
    assert main(["export", *line.split()]) == 2
    assert why in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["Mine"] * 2


@pytest.mark.parametrize("name", ["island", "warbirds", "kasserine"])
def test_a_copy_from_any_step_shows_the_same_and_can_be_played_on(name, tmp_path):
    for number, game in enumerate(stops(name)):
        side = ("allies", "axis")[number % 2]
        write_copy(host_of(game), side, path := tmp_path / f"{number}.campaign")
        copy = Campaign.open(path, copy=True)
        assert (copy.view(side), copy.log(side)) == (game.view(side), game.log(side))
        list(islice(random_game(copy, number), 25))
