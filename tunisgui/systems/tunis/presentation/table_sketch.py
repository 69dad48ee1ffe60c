"""T21: a battle's table, in words and as a sketch."""

import math
from html import escape
from random import Random
from typing import NamedTuple

from tunisgui.engine.text import capital, count, listing
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.state import Terrain
from tunisgui.systems.tunis.model.theatre import REBUILT_TERRAINS, TERRAINS, rolled
from tunisgui.systems.tunis.views.hall import bearing, compass

_WIDE, _DEEP, _MARGIN = 640, 400, 34  # 8 by 5 ft
_CITY_SQUARES, _VILLAGE_SQUARES = 20, 3
_LETTER = 10  # a generous average width


class TableLayout(NamedTuple):
    words: str
    town: int
    farms: int
    hills: int = 0
    sea: bool = False
    river: bool = False
    woods: int = 0


def ground(compiled: CompiledScenario, name: str, dice: Terrain) -> TableLayout:
    box, kind = compiled.boxes[name], compiled.terrain(name)
    if kind.city and box.port and box.airfield == "all-weather":
        words = f"{capital(kind.name)} city: a large stone town, a port and an airfield."
        return TableLayout(words, _CITY_SQUARES, 0, sea=kind.sea)
    town = rolled(kind.town, [dice.town]) + 2 * (box.port and kind.sea)
    farms = rolled(kind.farms, dice.farms)
    place = "village" if rolled(kind.town, [6]) <= _VILLAGE_SQUARES else "town"
    features = {
        "the sea along one edge": kind.sea,
        "a river": kind.river,
        count(kind.woods, "wood"): kind.woods,
        f"a {place} of {count(town, 'square')}": town,
        count(farms, "farm"): farms,
    }
    rebuilt = box.terrain in REBUILT_TERRAINS and kind == TERRAINS[box.terrain]
    there = listing(words for words, present in features.items() if present) or "open ground"
    words = f"{capital(kind.name)}{' (reconstructed)' * rebuilt}: {there}. {kind.notes}"
    return TableLayout(words.strip(), town, farms, kind.hills, kind.sea, kind.river, kind.woods)


def sketch(compiled: CompiledScenario, name: str, dice: Terrain) -> str:
    """SVG in black and white, north up. Where features lie is only a suggestion."""
    land, rng = ground(compiled, name, dice), Random(name)
    roads = {other: bearing(compiled, name, other) for other in compiled.board.links[name]}
    parts, names = [], []
    taken = [(0.0, 0.0), (40.0, 0.0), (-40.0, 0.0)]
    shore = (0.0, 0.0)
    if land.sea:
        # The edge that lies farthest from every road.
        turn = max(
            range(-1, 3),
            key=lambda t: min((-math.cos(a - t * math.pi / 2) for a in roads.values()), default=0),
        )
        shore = round(math.cos(turn * math.pi / 2)), round(math.sin(turn * math.pi / 2))
        w, h = (46, _DEEP) if shore[0] else (_WIDE, 46)
        x, y = shore[0] * (_WIDE - w) / 2, shore[1] * (_DEEP - h) / 2
        parts.append(
            f'<rect x="{x - w / 2}" y="{y - h / 2}" width="{w}" height="{h}" fill="#ddd"/>'
        )
        parts.append(_text(x, y + 6, "Sea", "none"))
    if land.river:
        parts.append(
            '<path d="M-320 120C-150 60 -60 190 90 110S250 150 320 90" stroke="#bbb" '
            'stroke-width="9"/>'
        )
    for other, angle in roads.items():
        dx, dy = math.cos(angle), math.sin(angle)
        reach = min(_WIDE / 2 / max(abs(dx), 0.01), _DEEP / 2 / max(abs(dy), 0.01))
        x, y = dx * reach, dy * reach
        paved = compiled.surface(name, other) == "all-weather"
        parts.append(f'<path d="M0 0L{x} {y}" stroke-width="{9 if paved else 4}"/>')
        parts += [f'<path d="M0 0L{x} {y}" stroke="#fff" stroke-width="5"/>'] * paved
        taken += [(x * n / 8, y * n / 8) for n in range(1, 9)]
        point = "".join(word[0] for word in compass(compiled, name, other).split("-")).upper()
        words = f"{point}: {other}"
        inset = _WIDE / 2 - 6 - len(words) * _LETTER / 2
        if abs(y) > _DEEP / 2 - 45:  # at the top or the foot, or too near a corner to fit inside
            level = _DEEP / 2 + 26 if y > 0 else -_DEEP / 2 - 12
            names.append(_text(max(-inset, min(inset, x)), level, words))
        else:
            # On the side of the road that it leaves clear.
            level = y + (30 if y > 0 else -16)
            names.append(_text(math.copysign(inset, x), level, words))
            taken += [(x - math.copysign(n, x), level) for n in (30, 80, 130)]

    def spot(clear: float) -> tuple[float, float]:
        tries = [(rng.uniform(-255, 255), rng.uniform(-135, 135)) for _ in range(40)]
        fits = (p for p in tries if all(math.dist(p, other) > clear for other in taken))
        taken.append(next(fits, tries[0]))
        return taken[-1]

    for x, y in (spot(62) for _ in range(land.hills)):
        parts += [
            f'<ellipse cx="{x}" cy="{y}" rx="{r}" ry="{r * 0.55}" stroke="#777"/>' for r in (42, 24)
        ]
    for x, y in (spot(62) for _ in range(land.woods)):
        parts += [
            f'<circle cx="{x + dx}" cy="{y + dy}" r="15" fill="#ccc" stroke="#777"/>'
            for dx, dy in ((-20, -4), (0, -10), (20, -2), (-9, 10), (11, 11))
        ]
    for x, y in (spot(34) for _ in range(land.farms)):
        parts.append(f'<path d="M{x - 7} {y + 6}v-8l7 -6l7 6v8z" fill="#000"/>')
    across = math.ceil(math.sqrt(land.town))
    for index in range(land.town):
        x, y = ((n - across / 2) * 17 for n in divmod(index, across)[::-1])
        parts.append(f'<rect x="{x}" y="{y}" width="15" height="15" fill="#999"/>')
    frame = f'x="{-_WIDE / 2}" y="{-_DEEP / 2}" width="{_WIDE}" height="{_DEEP}"'
    view = f"{-_WIDE / 2 - 4} {-_DEEP / 2 - _MARGIN} {_WIDE + 8} {_DEEP + 2 * _MARGIN}"
    return (
        f'<svg viewBox="{view}"><g fill="none" stroke="#000">{"".join(parts + names)}'
        f'<rect {frame} stroke-width="2.5"/></g></svg>'
    )


def _text(x: float, y: float, words: str, ground: str = "#fff") -> str:
    wide = len(words) * _LETTER
    style = 'font-family="Fira Sans Condensed" font-size="21" fill="#000" text-anchor="middle"'
    return (
        f'<g stroke="none"><rect x="{x - wide / 2}" y="{y - 18}" width="{wide}" height="24" '
        f'fill="{ground}"/><text x="{x}" y="{y}" {style}>{escape(words)}</text></g>'
    )
