"""Carries a TOML file's comments over to its next version.

tomlkit counts a comment above a heading as the end of the table before, and drops a comment with
whatever holds it. So comments are taken out before an edit, and put back beside their lines.
"""

import re
from collections import Counter
from difflib import SequenceMatcher
from typing import NamedTuple

_STRING = r'''"""(?:\\[\s\S]|[^\\])*?"{3,5}|\'\'\'[\s\S]*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*\''''
_LINE = re.compile(rf"""((?:{_STRING}|[^#\n"'])*+)(#.*)?\n""")


class _Line(NamedTuple):
    above: str  # whole lines of comment
    code: str
    beside: str


def without_comments(text: str) -> str:
    return "".join(f"{line.code}\n" for line in _lines(text)[:-1])


def with_comments(bare: str, source: str) -> str:
    """`bare` with every comment of `source`. One whose line has gone stays where that line was."""
    old, new = _lines(source), _lines(bare)
    above, beside = [""] * len(new), [""] * len(new)
    for line, (place, found) in zip(old, _places(_labels(old), _labels(new)), strict=True):
        above[place] += line.above
        if found and not beside[place]:
            beside[place] = line.beside
        elif line.beside:
            above[place] += f"{line.beside.lstrip()}\n"
    return "\n".join(a + line.code + b for a, line, b in zip(above, new, beside, strict=True))


def _lines(text: str) -> list[_Line]:
    """A string of several lines counts as one. The last line is empty, for the closing comments."""
    lines, above = [], ""
    for code, comment in _LINE.findall(text.removesuffix("\n") + "\n"):
        if not code.strip() and (comment or above):
            above += f"{code}{comment}\n"
        else:
            bare = code.rstrip() if comment else code
            lines.append(_Line(above, bare, code[len(bare) :] + comment))
            above = ""
    return [*lines, _Line(above, "", "")]


def _labels(lines: list[_Line]) -> list[str]:
    """Every row has the same heading, so a heading is known by the line after it too."""
    codes = [line.code.strip() for line in lines[:-1]]
    return [
        f"{code}={after}" if code.startswith("[[") else code
        for code, after in zip(codes, [*codes[1:], ""], strict=True)
    ]


def _places(old: list[str], new: list[str]) -> list[tuple[int, bool]]:
    """For each old line and the end: its new place, and whether it is still there."""
    counts = Counter(old), Counter(new)
    unique = {label: n for n, label in enumerate(new) if counts[0][label] == counts[1][label] == 1}
    places = []
    for _, first, last, start, end in SequenceMatcher(None, old, new).get_opcodes():
        same_size = last - first == end - start
        for label in old[first:last]:
            key = label.partition("=")[0]
            near = range(start, min(end, start + (1 if same_size else 30)))
            match = next((n for n in near if same_size or new[n].partition("=")[0] == key), None)
            if label in unique:
                places.append((unique[label], True))
            else:
                places.append((start, False) if match is None else (match, True))
            start = start if match is None else match + 1
    return [*places, (len(new), False)]
