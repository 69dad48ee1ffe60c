"""Positions that the tests and the benchmark share."""

from itertools import cycle

from tests.helpers import play
from tunisgui import Campaign
from tunisgui.campaign import journal_of


def crowded(step="orders"):
    """Day 5, in mud: all 72 units on the map, a stack of 20, battles, a closed entry and orders."""
    game = Campaign.new("race-for-tunis", 1)
    play(game, "weather 6 | move | end day |" * 2 + "weather 1 | move | end day |" * 2)
    boxes = journal_of(game).system.theatre.boxes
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
    for unit in view.units.values():
        if unit.box not in view.battles:
            game.do(f"order {unit.id} to {next(targets)}")
    while step != "orders" and game.view().step != step:
        game.do("move")
        for contest in game.view().contests:
            play(game, f"rolloff {contest.units[0][0]} | attack {contest.units[0][0]}")
    return game
