"""One table of command forms gives parsing, spelling, completion and help.

A pattern reads `order {units:UNIT+} to {place:PLACE} [via {via:PLACE+}]`: plain words, blanks
that name a command field and a kind in the vocabulary, `+` for a list, and `[` wherever the
command may end.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from tunisgui.engine.errors import CommandError, UnreadableError
from tunisgui.engine.text import did_you_mean, fold, keyword, listing, quoted
from tunisgui.engine.value import Command
from tunisgui.engine.vocabulary import Amount, Counted, Measure, Names, Number, Prose, Vocabulary

MAX_COMMAND_LENGTH = 20_000

_PART = re.compile(r"(\[?)(?:\{(\w+):(\w+)(\+?)\}|([a-z-]+))")
_TOKEN = re.compile(r"[,;]|[^\s,;]+")
_COMMAS = (",", ";")


class Part(NamedTuple):
    optional: bool
    field: str
    kind: str
    many: bool
    word: str


@dataclass(frozen=True)
class Form:
    pattern: str
    command: type[Command]
    help: str
    staff_only: bool = False
    fixed: Mapping[str, object] = field(default_factory=dict)

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        return tuple(
            Part(bool(optional), name, kind, bool(many), word)
            for optional, name, kind, many, word in _PART.findall(self.pattern)
        )

    @property
    def verb(self) -> str:
        return self.pattern.partition(" ")[0]

    @property
    def usage(self) -> str:
        """The pattern for people. A kind `PLACE_ENTRY` shows as `PLACE`."""
        return re.sub(
            r"\{\w+:([A-Z]+)\w*(\+?)\}", lambda m: m[1] + (", ..." if m[2] else ""), self.pattern
        )

    def spell(self, values: Mapping[str, object]) -> str:
        words = []
        for index, part in enumerate(self.parts):
            blank = next((p for p in self.parts[index:] if p.field), None)
            if part.optional and blank and values.get(blank.field) in (None, (), ""):
                break
            value = part.word or values[part.field]
            words.append(", ".join(map(str, value)) if isinstance(value, tuple) else str(value))
        return " ".join(words)


def for_staff(pattern: str, command: type[Command], help: str, **fixed: object) -> Form:
    return Form(pattern, command, help, staff_only=True, fixed=fixed)


def for_either(pattern: str, command: type[Command], help: str, **fixed: object) -> Form:
    """For staff or a side."""
    return Form(pattern, command, help, fixed=fixed)


class Suggestion(NamedTuple):
    line: str  # the whole command line once it is accepted
    label: str
    note: str


class Grammar:
    def __init__(self, *forms: Form) -> None:
        self.forms = forms
        self._verbs: dict[str, list[Form]] = {}
        self._commands: dict[type[Command], list[Form]] = {}
        for form in forms:
            self._verbs.setdefault(form.verb, []).append(form)
            self._commands.setdefault(form.command, []).append(form)

    def parse(self, text: str, vocabulary: Vocabulary) -> Command:
        """The typed command that `text` spells."""
        words = _TOKEN.findall(text) or [""]
        forms = self._verbs.get(keyword(words[0]))
        if keyword(words[0]) in ("undo", "redo"):
            raise UnreadableError(f'Write "{keyword(words[0])}" alone, once for each step.')
        if forms is None:
            hint = did_you_mean(words[0], {verb: verb for verb in [*self._verbs, "undo", "redo"]})
            raise UnreadableError(f"{quoted(words[0])} is not a command.{hint}")
        reader = _Reader(text, forms, vocabulary)
        for form in forms:
            if (values := reader.read(form)) is not None:
                return form.command(**form.fixed, **values)
        raise reader.refusal()

    def uncommented(self, text: str) -> str:
        """A typed line without its comment. Free text, as in a note, keeps its # signs."""
        if len(text) > MAX_COMMAND_LENGTH:
            raise UnreadableError(f"A command is limited to {MAX_COMMAND_LENGTH:,} characters.")
        if "\n" in text.strip():
            raise UnreadableError("Give one command at a time.")
        # Drops zero-width marks from pasted text, and what cannot be stored as UTF-8.
        line = "".join(c if c.isprintable() else " " * c.isspace() for c in text).strip()
        prose = any(form.parts[-1].kind == "TEXT" for form in self.forms_for(line))
        return line if prose else line.partition("#")[0].strip()

    def forms_for(self, line: str) -> Sequence[Form]:
        """Those that begin with the line's first word."""
        return self._verbs.get(keyword(line.partition(" ")[0]), ())

    def form_of(self, command: Command) -> Form:
        forms = self._commands[type(command)]
        if len(forms) == 1:
            return forms[0]
        return next(
            form
            for form in forms
            if all(getattr(command, name) == value for name, value in form.fixed.items())
        )

    def spell(self, command: Command) -> str:
        """The text that parses back to `command`."""
        form = self.form_of(command)
        return form.spell({p.field: getattr(command, p.field) for p in form.parts if p.field})

    def explain(self, command: Command) -> str:
        """The command, and what it is for."""
        line = self.spell(command)
        return f"{line[:1].upper()}{line[1:]}. {self.form_of(command).help}."

    def complete(
        self, text: str, vocabulary: Vocabulary, forms: Sequence[Form]
    ) -> list[Suggestion]:
        """Ways to carry on from `text`, using only `forms`."""
        if "#" in text or len(text) > MAX_COMMAND_LENGTH:
            return []
        tokens = list(_TOKEN.finditer(text))
        starts = [t.start() for t in tokens[-6:] if t[0] not in _COMMAS]
        if not tokens or text[-1].isspace() or text[-1] in _COMMAS:
            starts.append(len(text))
        found: dict[str, Suggestion] = {}
        for start in starts:
            head, fragment = text[:start], text[start:]
            if any(comma in fragment for comma in _COMMAS):
                continue
            gap = " " if head and not head[-1].isspace() else ""
            for label, note in _offers(head, fragment, vocabulary, forms):
                found.setdefault(label, Suggestion(f"{head}{gap}{label} ", label, note))
        return list(found.values())


def _wanted(head: str, vocabulary: Vocabulary, forms: Sequence[Form]) -> list[tuple[Form, Part]]:
    reader = _Reader(head, forms, vocabulary)
    for form in forms:
        reader.read(form)
    return reader.wanted


def _offers(
    head: str, fragment: str, vocabulary: Vocabulary, forms: Sequence[Form]
) -> Iterator[tuple[str, str]]:
    key = fold(fragment)
    finished_word = fragment[-1:].isspace()
    # After a number, an amount wants its name.
    number = re.search(r"(?<=[\s,])\d+\s+$", head)
    wanted = [(form, part, False) for form, part in _wanted(head, vocabulary, forms)]
    if number:
        wanted += [
            (f, part, True) for f, part in _wanted(head[: number.start()], vocabulary, forms)
        ]
    for form, part, counted in wanted:
        kind = vocabulary.get(part.kind)
        offered: Iterable[tuple[str, str]] = ()
        if counted:
            offered = kind.names.offered.items() if isinstance(kind, Counted) else ()
        elif part.word:
            offered = [(part.word, form.help)]
        elif isinstance(kind, Names):
            named = {fold(word) for word in _TOKEN.findall(head)} if part.many else set()
            offered = [item for item in kind.offered.items() if fold(item[0]) not in named]
        for label, note in offered:
            by_name = fold(label).startswith(key + " " * finished_word)
            by_note = not part.word and len(key) > 2 and f" {key}" in f" {fold(note)}"
            if by_name or (by_note and not finished_word):
                yield label, note


class _Reader:
    """Matches one line against forms, remembering how far the best attempt got."""

    def __init__(self, text: str, forms: Sequence[Form], vocabulary: Vocabulary) -> None:
        self._text = text
        self._tokens = list(_TOKEN.finditer(text))
        self._words = [token[0] for token in self._tokens]
        self._vocabulary = vocabulary
        self._reserved = {part.word for form in forms for part in form.parts[1:] if part.word}
        self._farthest = -1
        self._failures: list[tuple[Form, Part | None, CommandError | None]] = []
        self.wanted: list[tuple[Form, Part]] = []  # what could come after the last word

    def read(self, form: Form) -> dict[str, object] | None:
        values: dict[str, object] = {}
        at, end = 0, len(self._words)
        for index, part in enumerate(form.parts):
            at = self._after_commas(at)
            if at == end:
                self.wanted.append((form, part))
                if part.optional:
                    return values
                self._fail(at, form, part)
                return None
            if part.word:
                if keyword(self._words[at]) != keyword(part.word):
                    self._fail(at, form, part)
                    return None
                at += 1
                continue
            following = form.parts[index + 1] if index + 1 < len(form.parts) else None
            items = []
            try:
                while True:
                    item, after = self._item(part, following, at)
                    items.append(item)
                    at = self._after_commas(after)
                    if not part.many or self._list_ends(at, form, part, following):
                        break
            except CommandError as error:
                # After "drop A1", the word "at" is a slip for "on", not another unit.
                due = following is not None and following.word and not following.optional
                if items and due and self._words[at].isalpha():
                    self._fail(at, form, following)
                else:
                    self._fail(at, form, part, error)
                return None
            values[part.field] = tuple(items) if part.many else items[0]
        if (at := self._after_commas(at)) < end:
            self._fail(at, form, None)
            return None
        return values

    def refusal(self) -> CommandError:
        at = self._farthest
        errors = [error for _, _, error in self._failures if error]
        words = {part.word: part.word for _, part, _ in self._failures if part and part.word}
        hint = did_you_mean(self._words[at], words) if at < len(self._words) else ""
        if errors and not hint:
            return errors[0]
        usage = listing(dict.fromkeys(f'"{form.usage}"' for form, _, _ in self._failures), "or")
        if at == len(self._words):
            return UnreadableError(f"The command is unfinished. Write {usage}.")
        return UnreadableError(f"{quoted(self._words[at])} does not fit here.{hint} Write {usage}.")

    def _fail(
        self, at: int, form: Form, part: Part | None, error: CommandError | None = None
    ) -> None:
        if at > self._farthest:
            self._farthest, self._failures = at, []
        if at == self._farthest:
            self._failures.append((form, part, error))

    def _after_commas(self, at: int) -> int:
        while at < len(self._words) and self._words[at] in _COMMAS:
            at += 1
        return at

    def _list_ends(self, at: int, form: Form, part: Part, following: Part | None) -> bool:
        if at < len(self._words):
            return following is not None and keyword(self._words[at]) == following.word
        kind = self._vocabulary[part.kind]
        # After "via Souk" the next word may be the rest of that name, so wait for a comma.
        if self._words[-1] in _COMMAS or not (isinstance(kind, Names) and kind.shorten):
            self.wanted.append((form, part))
        return True

    def _item(self, part: Part, following: Part | None, at: int) -> tuple[object, int]:
        kind = self._vocabulary[part.kind]
        if isinstance(kind, Prose):
            return self._text[self._tokens[at].start() :].strip(), len(self._words)
        if isinstance(kind, Number | Measure):
            return kind.read(self._words[at]), at + 1
        if isinstance(kind, Counted):
            return self._amount(kind, at)
        return self._name(kind, following, at)

    def _amount(self, kind: Counted, at: int) -> tuple[Amount, int]:
        number_first = not self._words[at][0].isalpha()
        if number_first and at + 1 < len(self._words):
            number = kind.number.read(self._words[at])
            name, end = self._name(kind.names, None, at + 1)
            return Amount(number, name), end
        if not number_first:
            name, end = self._name(kind.names, None, at)
            if end < len(self._words) and self._words[end] not in _COMMAS:
                return Amount(kind.number.read(self._words[end]), name), end + 1
        example = next(iter(kind.names.offered))
        raise UnreadableError(f'Give each amount a number and a name, such as "2 {example}".')

    def _name(self, kind: Names, following: Part | None, at: int) -> tuple[str, int]:
        last = at + 1
        while last < min(len(self._words), at + kind.most_words + 1):
            if self._words[last] in _COMMAS:
                break
            last += 1
        # Longest first, so that a name may contain a command word.
        for end in range(last, at, -1):
            text = " ".join(self._words[at:end])
            name = kind.find(text) if self._stops(end, following) else kind.exact(text)
            if name:
                return name, end
        ends = (end for end in range(at + 1, last) if self._stops(end, following))
        end = next(ends, last) if kind.shorten else at + 1
        raise kind.refusal(" ".join(self._words[at:end]))

    def _stops(self, at: int, following: Part | None) -> bool:
        """Whether a shortened name may end just before word `at`."""
        if at == len(self._words):
            return True
        word = self._words[at]
        if word in _COMMAS or word.isdecimal() or keyword(word) in self._reserved:
            return True
        kind = self._vocabulary.get(following.kind) if following else None
        return isinstance(kind, Names) and kind.exact(word) is not None
