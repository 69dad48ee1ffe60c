"""Combat results, as a table holds them and as a referee types them."""

import re
from typing import NamedTuple

from tunisgui.engine.text import count, listing, quoted

CODES = "NE, ENG, EX, AE, DE, AR1, DR2, AL1 or DL1, or several joined by +"


class Result(NamedTuple):
    code: str
    attacker_loses: int  # steps
    defender_loses: int
    attacker_retreats: int  # hexes
    defender_retreats: int
    eliminated: str  # "attacker", "defender" or nobody
    engaged: bool

    def in_words(self) -> str:
        parts = []
        for who, steps, hexes in (
            ("attacker", self.attacker_loses, self.attacker_retreats),
            ("defender", self.defender_loses, self.defender_retreats),
        ):
            fate = ["is eliminated"] * (self.eliminated == who)
            fate += [f"loses {count(steps, 'step')}"] * bool(steps)
            fate += [f"retreats {count(hexes, 'hex', 'hexes')}"] * bool(hexes)
            parts += [f"the {who} {listing(fate)}"] * bool(fate)
        return "; ".join(parts + ["both sides are engaged"] * self.engaged) or "no effect"


def read_result(text: str) -> Result:
    """A `ValueError` says what is wrong with it."""
    words = re.findall(r"[^\s+/,]+", re.sub(r"(?<=[RL]) (?=[0-9])", "", text.upper()))
    found: dict[str, int] = {}
    for word in words or [""]:
        if not re.fullmatch("NE|ENG|EX|AE|DE|[AD][RL][1-9]", word):
            raise ValueError(f"{quoted(text)} is not a combat result. Write {CODES}")
        numbered = {word[:2]: int(word[2])} if word[-1].isdigit() else {word: 1}
        for key, number in ({"AL": 1, "DL": 1} if word == "EX" else numbered).items():
            if key in found:
                raise ValueError(f"{quoted(text)} gives {key} twice")
            found[key] = number
    if len(ends := [key for key in found if key not in ("AL", "DL")]) > 1:
        raise ValueError(f"{quoted(text)} cannot be both {listing(ends)}")
    return Result(
        "+".join(words),
        found.get("AL", 0),
        found.get("DL", 0),
        found.get("AR", 0),
        found.get("DR", 0),
        "attacker" if "AE" in found else "defender" if "DE" in found else "",
        "ENG" in found,
    )
