"""The rulebook's fixed words."""

from typing import Literal

Mobility = Literal["motorised", "semi-motorised", "foot", "airborne", "amphibious"]
Size = Literal["company", "battalion", "regiment"]
UnitType = Literal[
    "infantry",
    "armour",
    "armoured-infantry",
    "recon",
    "artillery",
    "anti-tank",
    "anti-aircraft",
    "engineer",
    "parachute",
    "marine",
    "cavalry",
    "supply",
]
Terrain = Literal["C", "CH", "H", "P", "V"]
Surface = Literal["all-weather", "fair-weather"]
Step = Literal["draw", "orders", "movement", "battles", "reorganise", "finished"]
Verdict = Literal["major-allied", "minor-allied", "draw", "minor-axis", "major-axis"]

TERRAIN_NAMES: dict[Terrain, str] = {
    "C": "coastal",
    "CH": "coastal hills",
    "H": "hills",
    "P": "plains",
    "V": "valley",
}

# T14
PHASES = "ABCDEFGHIJK"
PULSES = "ABDEGHJK"
LANDING_PHASE, DROP_PHASE, FOOT_PHASE = "C", "F", "I"
PHASE_NAMES = {phase: f"motorised pulse {n}" for n, phase in enumerate(PULSES, 1)} | {
    LANDING_PHASE: "landings",
    DROP_PHASE: "air drops",
    FOOT_PHASE: "foot",
}

STORES = ("ammo", "tons", "mines", "wire")

# T8: the poor days at which the roads and grass strips turn to mud, and at which winter sets in.
MUD, WINTER = 2, 3

BEFORE_MOVEMENT: tuple[Step, ...] = ("draw", "orders")


def rides(mobility: Mobility) -> bool:
    """T9, T10: whether a unit on the map moves in the pulses."""
    return mobility in ("motorised", "semi-motorised")


def phases_done(last: str | None) -> int:
    """How many of the day's phases have run, given the last one completed."""
    return PHASES.index(last) + 1 if last else 0


def next_phase(last: str | None) -> str:
    return PHASES[phases_done(last)]


SUPPLY_PATHS = "Supply paths"
