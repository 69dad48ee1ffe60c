"""Comparing words as people type them, and joining words as people read them."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

_US_SPELLINGS = re.compile(r"iz(?=e|ing|ation)|(?<=arm|col)or(?!ur)|(?<=gr)ay")
_BRITISH = {"iz": "is", "or": "our", "ay": "ey"}


@lru_cache(maxsize=32768)
def fold(text: str) -> str:
    """`text` without case, accents or punctuation: "Medjez-el-Bâb" is "medjez el bab"."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    bare = "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))
    return " ".join(re.findall(r"[^\W_]+", bare))


def keyword(text: str) -> str:
    """A rulebook word, folded and in the rulebook's spelling."""
    return _US_SPELLINGS.sub(lambda found: _BRITISH[found[0]], fold(text))


def listing(items: Iterable[str], last: str = "and", most: int = 0) -> str:
    """ "A, B and C". With `most`, a longer list ends in a count."""
    words = list(items)
    if most and len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def quoted(text: object) -> str:
    """Somebody's words inside a message: on one line, and never very long."""
    shown = "".join(c if c.isprintable() else " " for c in str(text)[:61])
    return f'"{shown[:57]}..."' if len(shown) > 60 else f'"{shown}"'


def did_you_mean(typed: str, known: Mapping[str, str]) -> str:
    """A question offering the nearest of `known` (folded key to name), or nothing."""
    key = fold(typed[:80])
    close = difflib.get_close_matches(key, known, n=3, cutoff=0.6)
    if close:
        best = difflib.SequenceMatcher(None, close[0], key).ratio()
        close = [c for c in close if difflib.SequenceMatcher(None, c, key).ratio() > best - 0.1]
    elif len(key) > 2:
        # A mistyped start of a long name, or a later word of it.
        close = [
            name
            for name in known
            if key in name or difflib.SequenceMatcher(None, name[: len(key)], key).ratio() >= 0.75
        ][:3]
    names = dict.fromkeys(known[name] for name in close)
    return f" Did you mean {listing(names, 'or')}?" if names else ""
