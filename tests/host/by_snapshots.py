"""A whole Tunis campaign, in which each person knows only their seat's JSON. It is run alone."""

import itertools
import json
import sys

from tunisgui import Campaign
from tunisgui.campaign import host_of
from tunisgui.engine.roles import Role
from tunisgui.host.seat import Seat
from tunisgui.presentation.controls import Open

SIDES, COMMANDERS, TABLES = ("allies", "axis"), 8, 2
_IDS = map(str, itertools.count())


def every(kind, data):
    if isinstance(data, dict) and data.get("type") == kind:
        yield data
    if isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            yield from every(kind, part)


class Person:
    def __init__(self, host, role):
        self._seat = Seat(host, role, remote=True)

    def look(self):
        return json.loads(json.dumps(self._seat.snapshot().as_json()))

    def press(self, label, part="prompt"):
        """The first button whose label starts so, or its menu's first item, if there is one."""
        shown = self.look()
        for button in every("action", shown[part]):
            if button["label"].startswith(label):
                command = (button["menu"] or [button])[0]["command"]
                self._seat.do([command], next(_IDS), shown["revision"])
                return True
        return False

    def forms(self, name):
        return [form for form in self.look()["forms"] if form["pinned"]["name"] == name]

    def fill(self, form, typed):
        fields = {field["key"]: field for field in every("field", form)}
        for key, value in typed.items():
            assert fields[key]["kind"] != "choice" or value in dict(fields[key]["choices"])
        request = Open(form["pinned"]["name"], tuple(form["pinned"]["about"]))
        self._seat.fill(request, typed, next(_IDS), self.look()["revision"])


def sign_in(staff):
    duties = [f"{side} commander" for side in SIDES] * COMMANDERS
    duties += [f"{side} high command" for side in SIDES] + ["referee"] * TABLES
    [join], [tables] = staff.forms("join"), staff.forms("tables")
    for number, duty in enumerate(duties, 1):
        staff.fill(join, {"duty": duty, "name": f"Player {number}"})
    staff.fill(tables, {"tables": str(TABLES)})


def give_orders(chief, side):
    """Each unit makes for an enemy's counter."""
    chief.press("Enter them all")
    shown, [form] = chief.look(), chief.forms("order")
    enemies = [each["place"] for each in shown["picture"]["counters"] if each["side"] != side]
    rows = [row["key"] for row in every("tablerow", shown) if row["key"]]
    for unit, place in zip(rows, itertools.cycle(enemies)):
        chief.fill(form, {"line": f"{unit} {place}"})
    assert chief.press("Read back, then lock", "pages")


def report(referee):
    """The first outcome on offer, and two stands of each unit that can spare them."""
    for form in referee.forms("result"):
        outcome, *slips, _ = (group["fields"] for group in form["groups"])
        losses = {first["key"]: "2" for first, *_ in slips if first["most"] > 2}
        referee.fill(form, {"outcome": outcome[0]["choices"][1][0]} | losses)


def play(host):
    staff = Person(host, Role("staff"))
    sign_in(staff)
    chiefs = {side: Person(host, Role.of(side)) for side in SIDES}
    referees = [Person(host, Role("referee", table=n + 1)) for n in range(TABLES)]
    commanders = [
        Person(host, Role("commander", person["side"], person=person["name"]))
        for person in staff.look()["view"]["hall"]["people"]
        if person["role"] == "commander"
    ]
    for _ in range(100):
        if (shown := staff.look())["prompt"]["final"]:
            return
        match shown["view"]["step"]:
            case "draw":
                staff.press("Draw units")
                assert staff.press("Roll the weather")
            case "orders":
                for side, chief in chiefs.items():
                    give_orders(chief, side)
                assert staff.press("Run the movement")
            case "movement":
                chosen = any(chief.press("Attack") for chief in chiefs.values())
                assert chosen or staff.press("Roll off") or staff.press("Run the rest")
            case "battles":
                for referee in referees:
                    report(referee)
                while staff.look()["prompt"]["title"].startswith("Result at"):  # it has no table
                    assert staff.press("Continues")
                assert any(map(staff.press, ("End the battles", "Reorganise first", "End the")))
            case "reorganise":
                if any(each.press("Propose a merger into", "pages") for each in commanders):
                    assert any(chief.press("Merge them", "pages") for chief in chiefs.values())
                assert staff.press("End the")
    raise AssertionError("The campaign did not end.")


if __name__ == "__main__":
    with Campaign.new("race-for-tunis", 1) as game:
        game.save_as(sys.argv[1])
        play(host_of(game))
    print(*sorted({name.partition(".")[0] for name in sys.modules}))
