"""The rulebook's fixed words."""

from typing import Literal

Mobility = Literal["motorised", "semi-motorised", "foot", "airborne", "amphibious"]
Size = Literal["company", "battalion", "regiment", "brigade", "division"]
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
Surface = Literal["all-weather", "fair-weather"]
Step = Literal["draw", "orders", "movement", "battles", "reorganise", "finished"]
Verdict = Literal["major-allied", "minor-allied", "draw", "minor-axis", "major-axis"]

# T14. A scenario with fewer pulses leaves some of these out.
PHASES = "ABCDEFGHIJK"
PULSES = "ABDEGHJK"
LANDING_PHASE, DROP_PHASE, FOOT_PHASE = "C", "F", "I"

STORES = ("ammo", "tons", "mines", "wire")

BEFORE_MOVEMENT: tuple[Step, ...] = ("draw", "orders")


def rides(mobility: Mobility) -> bool:
    """T9, T10: whether a unit on the map moves in the pulses."""
    return mobility in ("motorised", "semi-motorised")


SUPPLY_PATHS = "Supply paths"
