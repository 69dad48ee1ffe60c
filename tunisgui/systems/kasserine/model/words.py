"""Figures with their fractions kept (HR10), and the names that the desk uses."""

from fractions import Fraction

# Thirds are not exact in binary, so comparisons allow this much.
SLACK = 1e-6
_GLYPHS = {
    "1/2": "½", "1/3": "⅓", "2/3": "⅔", "1/4": "¼", "3/4": "¾",
    "1/8": "⅛", "3/8": "⅜", "5/8": "⅝", "7/8": "⅞",
}  # fmt: skip

ON_THE_TABLE = (
    ("The published game", "Its maps, counters and charts are not included. You need the box."),
    (
        "The boxes' rulebooks",
        "The app enforces the house rules and a few basics (K2). Special units, special rules "
        "and the published victory conditions are yours to apply, by staff override.",
    ),
    (
        "The real combat table",
        "Roll on it and type the result, or enter it in the scenario and use Shift columns.",
    ),
    (
        "Rules that we stand in for",
        "Weather, air missions, supply, engagement, zone-to-zone moves, bridge work, replacements "
        "and first-turn limits follow the scenario's figures, not the rulebook's text (K1).",
    ),
)


def figure(number: float) -> str:
    """3.5 is "3½"."""
    near = Fraction(number).limit_denominator(8)
    whole, part = divmod(near, 1)
    if abs(near - number) < SLACK and str(part) in _GLYPHS:
        return f"{whole or ''}{_GLYPHS[str(part)]}"
    return f"{round(number, 4) + 0:g}"


def spoken(word: str) -> str:
    return word if word.startswith("anti") else word.replace("-", " ")


def cited(text: str, rule: str) -> str:
    return f"{text} ({rule})" if rule else text
