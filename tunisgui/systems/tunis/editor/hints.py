"""What the editor says about each table, and the words that a force list may use."""

from collections.abc import Mapping
from typing import Any

from tunisgui.engine.text import fold, keyword
from tunisgui.scenario.model import known_name
from tunisgui.scenario.sides import ALLIES, SIDES
from tunisgui.systems.tunis.model.scenario import TunisScenario, UnitSpec, check_unit
from tunisgui.systems.tunis.model.setup import SWITCHES
from tunisgui.systems.tunis.model.words import STORES

_BY_DAY = "One figure a day; the last serves for all later days."
HINTS = {
    "sheet": "The width and height of the room to draw in.",
    "box.lane": "West to east; about one table for each (T2).",
    "box.band": "North to south; it sets the points (T2).",
    "box.entry.side": "Whose units come on here (T4).",
    "box.entry.label": "The letter or number on its arrow.",
    "box.held_by": "Who controls it at the start.",
    "box.no_drop": "The sides that may not drop here (T11).",
    "box.vehicles": "Axis foot entering here may commandeer (T12).",
    "unit.short": "The name on its counter.",
    "unit.stands": "Such as: tank 9, recon 3",
    "unit.stores": "Such as: tank-ammo 12, tons 9, mines 4",
    "unit.supply_vehicles": "The ammunition that vehicles of its own can carry (T24).",
    "unit.at": "It starts in this box, and not in the pool.",
    "squadron.all_weather": "It needs an all-weather field (T27).",
    "settings.lanes": "The first and last lane kept; empty for all (T3).",
    "settings.days": "The length of the campaign (T5).",
    **{f"settings.{key}": f"{name}." for key, (name, _) in SWITCHES.items()},
    "tables.day_minutes": "How long a day's battles are played on the tables.",
    "tables.recon_bonus": "Added in a roll-off by the side with more recon stands.",
    "tables.deploy_minutes": "How much later a unit arrives if it comes on deployed (T18).",
    "tables.timetable": "When each day starts in the hall.",
    "tables.draws": f"Units a side (T6). {_BY_DAY}",
    "tables.draws_lost_per_lane": f"For each lane left out. {_BY_DAY}",
    "tables.poor_weather_from": f"The lowest poor die; 7 is never (T8). {_BY_DAY}",
    "tables.commandeer_at_most": "The highest die that finds vehicles, by day (T12).",
    "tables.mud_cost": "Pulses for a fair-weather road after two poor days (T8).",
    "tables.table_minutes": "When a unit reaches the table, for phases A to K (T18).",
    "tables.airfield_capacity": "Squadrons on an all-weather field, then a fair-weather one (T27).",
    "tables.band_values": "Allied then Axis points for each band, west to east (T29).",
    "stand_in.usual_strength": "Of a company, battalion and regiment whose stands are unknown.",
    "stand_in.defence": "The defender's multiplier in C, CH, H, P and V, if Terrains has none.",
    "stand_in.dry_weapon": "The share of its strength that a weapon keeps with no ammunition.",
    "stand_in.cut_off": "The share of its strength that a unit keeps when it is cut off.",
    "stand_in.squadron": "The strength that each squadron overhead adds.",
    "stand_in.laid_store": "The strength that each laid mine or wire adds.",
    "stand_in.attack_in_mud": "The attacker's multiplier by poor days, from none.",
    "stand_in.steepness": "The higher it is, the more surely the stronger side wins.",
    "stand_in.continues": "The chance of no result between equal sides.",
    "stand_in.loss_rate": "Stands lost for each point of enemy strength.",
    "stand_in.winner_losses": "The winner's losses are multiplied by this.",
    "stand_in.loser_losses": "The loser's losses are multiplied by this.",
    "stand_in.ammunition_used": "By each weapon stand in a battle.",
    "nations.commandeer_modifier": "Added to its die for commandeering (T12).",
    "nations.foot_rides_in": "Its foot is semi-motorised after day 1 (T10).",
    "nations.never_with": "The nations that it neither commands nor serves under (T23).",
    "stands.support": "Lost stands of this kind do not regroup as rifles (T22).",
    "stands.recon": "It counts towards the bonus in a roll-off.",
    "stands.weapon": "It uses ammunition.",
    "stands.strength": "In the stand-in; a rifle stand is 1.",
}

CHOICES: dict[str, Mapping[Any, str]] = {
    **{f"settings.{key}": ways for key, (_, ways) in SWITCHES.items()},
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
        "motorised": "motor, mtr",
        "semi-motorised": "semi, semimotorised",
    },
    "size": {"company": "coy, co, i", "battalion": "bn, btn, ii", "regiment": "regt, rgt, iii"},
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
