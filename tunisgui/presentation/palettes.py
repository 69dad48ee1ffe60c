"""The colours of the land, and the look of each kind of terrain, as they are by daylight.

A theme shades them: see `shade` in `resources/themes`.
"""

from typing import NamedTuple


class Look(NamedTuple):
    ground: str  # what a place or a shape calls it
    colour: str
    motif: str  # one of the symbols, or none
    height: int = 0  # layers of relief round a box, up to 4; below 0, a green hollow


class Palette(NamedTuple):
    land: str
    relief: str
    green: str
    looks: tuple[Look, ...]

    def look(self, ground: str) -> Look:
        """Terrain that has none looks like the open land."""
        found = (look for look in self.looks if look.ground == ground)
        return next(found, Look(ground, self.land, ""))

    def with_looks(self, *looks: Look) -> "Palette":
        """Each is added, or replaces the one for the same ground."""
        return self._replace(looks=tuple({x.ground: x for x in (*self.looks, *looks)}.values()))


# Each ground's height, then its colour in the desert, in green country and in winter.
_GROUNDS: dict[str, tuple[int, str, str, str]] = {
    "coast": (0, "#d3e6e8", "#d3e6e8", "#dbe8ee"),
    "coast-hills": (1, "#d3dcc5", "#c9dac0", "#d5dfe0"),
    "hills": (4, "#e2c79c", "#d3cfa0", "#d9d8d6"),
    "plain": (0, "#f5ecc9", "#eaf0cd", "#fbfcfc"),
    "valley": (-1, "#d2e0ac", "#c5dfa6", "#dde7dd"),
    "forest": (-1, "#b5cf96", "#9fc48c", "#b4c9bb"),
    "mountain": (4, "#c9ae8d", "#bdb298", "#bfc0c6"),
    "rough": (1, "#dccba4", "#d0d0a6", "#dcdad2"),
    "marsh": (-1, "#c6d8c0", "#b9d6c2", "#cddddd"),
    "town": (0, "#d9bfa6", "#d9c3ad", "#d8c9bf"),
    "city": (0, "#d3a590", "#d3a590", "#cdaea3"),
    "orchard": (-1, "#cddba6", "#c2d99c", "#d0dccb"),
    "beach": (0, "#f7e9b4", "#f5eabd", "#efebda"),
}


def _looks(season: int) -> tuple[Look, ...]:
    return tuple(Look(ground, row[1:][season], ground, row[0]) for ground, row in _GROUNDS.items())


DESERT = Palette("#f6edd2", "#b07f35", "#7d9c4c", _looks(0))
GREEN = Palette("#e4edc9", "#77803f", "#4f8f4a", _looks(1))
WINTER = Palette("#f1f3f3", "#707f92", "#5d8570", _looks(2))
PALETTES = {"desert": DESERT, "green": GREEN, "winter": WINTER}


def paled(colour: str) -> str:
    """A "#rrggbb" colour, two thirds of the way to white."""
    return "#" + bytes((part + 2 * 255) // 3 for part in bytes.fromhex(colour[1:])).hex()
