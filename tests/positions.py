"""Positions that the tests and the benchmark share."""

from itertools import cycle, product

from tests.helpers import campaign_of, journal_of, play, table, unit
from tunisgui import Campaign


def crowded(step="orders"):
    """Day 5, in mud: all 72 units on the map, a stack of 20, battles, a closed entry and orders."""
    game = Campaign.new("race-for-tunis", 1)
    play(game, "weather 6 | move | end day |" * 2 + "weather 1 | move | end day |" * 2)
    boxes = journal_of(game).system.compiled.boxes
    west = [name for name, box in boxes.items() if box.band <= 5 and name != "Medjez el Bab"]
    east = [name for name, box in boxes.items() if box.band >= 5 and name != "Sfax"]
    places = {f"A{n}": "Medjez el Bab" for n in range(1, 21)} | {"A21": "Sfax"}
    places |= dict(zip((f"A{n}" for n in range(22, 37)), west[::2], strict=False))
    places |= dict(zip((f"X{n}" for n in range(1, 37)), cycle(east), strict=False))
    for name, box in places.items():
        game.do(f"override place {name} at {box}")
    game.do("weather 1")
    view = game.view()
    targets = cycle(["Beja", "Le Kef", "Tebourba", "Sbeitla", "Tabarka", "Pont du Fahs"])
    for each in view.units.values():
        if each.box not in view.battles:
            game.do(f"order {each.id} to {next(targets)}")
    while step != "orders" and game.view().step != step:
        game.do("move")
        for contest in game.view().contests:
            play(game, f"rolloff {contest.units[0][0]} | attack {contest.units[0][0]}")
    return game


def _lattice_map(lanes, bands, tables, entries=False):
    text = f'system = "tunis"\nsheet = [{bands * 240}, {lanes * 160}]\n'
    values = [[band + 1, bands - band] for band in range(bands)]
    text += table("[tables]", {"band_values": values} | tables)
    for lane, band in product(range(lanes), range(bands)):
        box = {
            "name": f"L{lane}B{band}",
            "terrain": "PHV"[(lane + band) % 3],
            "lane": lane + 1,
            "band": band + 1,
        }
        if entries and lane % 2 == 0 and band in (0, bands - 1):
            box["entry"] = {"side": "axis" if band else "allies", "label": f"E{lane}B{band}"}
        text += table("[[box]]", box | {"x": 120 + band * 240, "y": 80 + lane * 160})
        for other in [f"L{lane}B{band - 1}"] * bool(band) + [f"L{lane - 1}B{band}"] * bool(lane):
            surface = "all-weather" if other.startswith(f"L{lane}B") else "fair-weather"
            text += table("[[road]]", {"between": [box["name"], other], "surface": surface})
    return text


def lattice(lanes, bands, units):
    """A scenario of any size, with as many units a side, all on the map in two facing armies."""
    text = _lattice_map(lanes, bands, {"poor_weather_from": [7]})
    text += table("[settings]", {"days": 99})
    depth = bands // 2
    for number in range(units):
        lane, band = number % lanes, number // lanes % depth
        text += table("[[unit]]", unit(f"A{number}", f"L{lane}B{band}"))
        text += table("[[unit]]", unit(f"X{number}", f"L{lane}B{bands - 1 - band}"))
    return campaign_of(text)


def generated(lanes, bands, units, arriving=True):
    """Five days on a lattice. The armies are drawn as in Tunisia, or else start on the map."""
    text = _lattice_map(lanes, bands, {"draws": [units // 3, units // 6]}, entries=True)
    mobilities = cycle(["motorised", "foot", "motorised", "semi-motorised", "foot"])
    for number, mobility in zip(range(units), mobilities, strict=False):
        lane, band = number % lanes, number // lanes % (bands // 2)
        stands = {"rifle": 8 + number % 9}
        for name, at in (("A", band), ("X", bands - 1 - band)):
            box = None if arriving else f"L{lane}B{at}"
            text += table("[[unit]]", unit(f"{name}{number}", box, mobility, stands=stands))
    return campaign_of(text)
