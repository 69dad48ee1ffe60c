"""The words for the editor's choices, and the words that a force list may use."""

from collections.abc import Mapping
from typing import Any

from tunisgui.engine.text import fold, keyword
from tunisgui.scenario.model import known_name
from tunisgui.scenario.sides import ALLIES, SIDES
from tunisgui.systems.tunis.model.scenario import TunisScenario, UnitSpec, check_unit
from tunisgui.systems.tunis.model.setup import SWITCHES
from tunisgui.systems.tunis.model.words import STORES

CHOICES: dict[str, Mapping[Any, str]] = {
    f"settings.{key}": ways for key, (_, ways) in SWITCHES.items()
}

WORKED_OUT = {
    "box.lane": "With no column for lane, each box's follows from its y.",
    "box.band": "With no column for band, each box's follows from its x.",
}

# Each word, then the others that mean it.
_WORDS = {
    "": {
        "id": "box, box number, cigar box",
        "mobility": "movement, move, moves, motorisation",
        "arrives": "day, arrival, arrival day, arrives on",
        "stands.rifle": "riflemen, infantry, inf",
        "stands.recon": "recce, reconnaissance",
        "stands.machine-gun": "mg, mmg, hmg, machinegun",
        "stands.anti-tank": "antitank, atg",
        "stands.anti-aircraft": "aa, antiaircraft, flak",
        "stands.artillery": "art, arty",
        "stores.ammo": "ammunition",
        "stores.tons": "ton, tonnage, supply column",
        "stores.mines": "mine, minefields",
    },
    "box.": {"name": "box, town, place, location", "terrain": "ground"},
    "road.": {"surface": "type, road, road type, weather"},
    "nation": {
        "british": "britain, br, uk, gb, great britain",
        "american": "us, usa, u s, u s a, united states, americans",
        "french": "france, fr, free french",
        "german": "germany, germans, de, ge",
        "italian": "italy, italians, it",
    },
    "type": {
        "infantry": "inf",
        "armour": "armoured, armd, tk, tank, tanks, panzer",
        "armoured-infantry": "armour infantry, mechanised infantry, panzergrenadier",
        "recon": "recce, reconnaissance",
        "artillery": "arty",
        "anti-tank": "at, atk",
        "anti-aircraft": "aa, flak",
        "engineer": "engineers, engr",
        "parachute": "paratroops, para, airborne",
        "marine": "marines, commando",
        "supply": "supply column",
    },
    "mobility": {
        "foot": "foot mobile, on foot, leg, non motorised, nonmotorised, not motorised, "
        "unmotorised, self motorised",
        "motorised": "motor, mtr, lorried, trucked, tracked, wheeled, mechanised",
        "semi-motorised": "semi, semimotorised",
    },
    "size": {
        "company": "coy, co, i",
        "battalion": "bn, btn, ii, abt, abteilung",
        "regiment": "regt, rgt, iii",
        "brigade": "bde, x",
        "division": "div, xx",
    },
}


def spread(frame: TunisScenario) -> dict[str, list[str]]:
    return {
        "stands": list(frame.stands),
        "stores": list(dict.fromkeys([*STORES, *frame.ammunition])),
    }


def aliases(frame: TunisScenario) -> dict[str, Mapping[str, str]]:
    found: dict[str, Mapping[str, str]] = {
        column: {other: word for word, others in words.items() for other in others.split(", ")}
        for column, words in _WORDS.items()
    }
    found["side"] = {"ally": ALLIES, "allied": ALLIES} | {
        keyword(frame.sides.of(side).adjective): side for side in SIDES
    }
    found["nation"] = {
        word: name for word, name in found["nation"].items() if name in frame.nations
    } | {keyword(name): name for name in frame.nations}
    return found


def complete(frame: TunisScenario, row: dict[str, object], table: str) -> dict[str, object]:
    """A unit's side follows from its nation."""
    if "nation" in row:
        known = {fold(name): name for name in frame.nations}
        nation = known_name(str(row["nation"]), known, "nation", "nation")
        row = {**row, "nation": nation, "side": row.get("side") or frame.nations[nation].side}
    if table == "unit":
        check_unit(UnitSpec.model_validate(row), frame)
    return row
