"""Comparing words as people type them, and joining words as people read them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

_US_SPELLINGS = re.compile(r"iz(?=e|ing|ation)|(?<=arm|col)or(?!ur)|(?<=gr)ay")
_NEGATION = re.compile(r"(?:non|not|un|de|dis|no|self) ?")
_CLOSE = 0.72
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_IRREGULAR = {"have": "has", "are": "is", "do": "does", "go": "goes"}
_BRITISH = {"iz": "is", "or": "our", "ay": "ey"}


@lru_cache(maxsize=32768)
def fold(text: str) -> str:
    """`text` without case, accents or punctuation: "Medjez-el-Bâb" is "medjez el bab"."""
    bare = unicodedata.normalize("NFKD", text).casefold()
    if not bare.isascii():
        bare = "".join(c for c in bare if unicodedata.category(c) not in ("Mn", "Cf"))
    return " ".join(re.findall(r"[^\W_]+", bare))


@lru_cache(maxsize=4096)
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


def runs(ids: Iterable[str]) -> list[str]:
    """Numbered names with each run of three or more closed up: "A1–A4", "A7"."""
    groups: list[list[str]] = []
    expected = ""
    for name in ids:
        if name == expected:
            groups[-1].append(name)
        else:
            groups.append([name])
        expected = re.sub(r"[0-9]+$", lambda digits: str(int(digits[0]) + 1), name)
    return [name for g in groups for name in ([f"{g[0]}–{g[-1]}"] if len(g) > 2 else g)]


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def quoted(text: object) -> str:
    """Somebody's words inside a message: on one line, and never very long."""
    shown = "".join(c if c.isprintable() else " " for c in str(text)[:61])
    return f'"{shown[:57]}..."' if len(shown) > 60 else f'"{shown}"'


def _alike(one: str, other: str) -> bool:
    return len(one) > 3 and keyword(one) in keyword(other)


def did_you_mean(typed: str, known: Mapping[str, str]) -> str:
    """A question offering the nearest of `known` (folded key to name), or nothing."""
    import difflib

    key = fold(typed[:80])
    matcher, negation = difflib.SequenceMatcher(None, "", key), _NEGATION.match(key)

    def likeness(name: str) -> float:
        if negation and not name.startswith(negation[0]) and _alike(key[negation.end() :], name):
            return 0  # "non motorised" is close to "motorised" only in its letters
        matcher.set_seq1(name)
        whole = matcher.ratio() if matcher.quick_ratio() >= _CLOSE else 0
        if len(key) < 4:
            return whole
        # It may also be a mistyped start of a long name, or a later word of it.
        matcher.set_seq1(name[: len(key)])
        start = matcher.ratio() if matcher.quick_ratio() >= 0.75 else 0
        return max(whole, start * 0.97 * (start >= 0.75), 0.8 * (f" {key}" in name))

    scores = {name: likeness(name) for name in known}
    least = max(_CLOSE, max(scores.values(), default=0) - 0.08)
    close = sorted((name for name in known if scores[name] >= least), key=lambda n: -scores[n])[:3]
    names = dict.fromkeys(known[name] for name in close)
    return f" Did you mean {listing(names, 'or')}?" if names else ""


def capital(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]


def ordinal(number: int) -> str:
    if 1 <= number <= len(_ORDINALS):
        return _ORDINALS[number - 1]
    last = 0 if number % 100 in (11, 12, 13) else number % 10
    return str(number) + {1: "st", 2: "nd", 3: "rd"}.get(last, "th")


def agreeing(verb: str, plural: bool) -> str:
    """`verb` is given in the plural: "win", or "have"."""
    return verb if plural else _IRREGULAR.get(verb, verb + "s")


def as_markdown(text: str) -> str:
    """Somebody's words, which must show as they are."""
    return re.sub(r"[\\`*_\[\]<>#|&~]|^[-+=]", r"\\\g<0>", text, flags=re.M)
