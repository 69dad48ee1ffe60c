"""W9: pilots' results, one row a sortie, added up into a frame's losses and vehicles."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from tunisgui.engine.text import count, did_you_mean, keyword, listing, quoted
from tunisgui.engine.value import Command
from tunisgui.engine.vocabulary import Amount
from tunisgui.scenario.importing.layouts import CommandSheet, Layout, Row, is_nothing, read_count
from tunisgui.scenario.model import Fault
from tunisgui.scenario.sides import ENEMY, SIDES, SideId
from tunisgui.systems.warbirds import language as c
from tunisgui.systems.warbirds.model.compiled import CompiledScenario
from tunisgui.systems.warbirds.model.state import LOSSES, State

_FATES = {
    "landed": "Landed or ditched",
    "bailed": "Shot down, and lived",
    "killed": "Killed",
    "killed driving": "Killed while driving",
}


def _meanings(words: Mapping[str, str]) -> dict[str, str]:
    return {keyword(word): key for key, all_ in words.items() for word in (key, *all_.split(", "))}


_FATE_WORDS = _meanings(
    {
        "landed": "ditched, ditch, rtb, returned, safe, ok",
        "bailed": "bail, bailed out, baled, baled out, captured, pow",
        "killed": "kia, dead, died, killed in action",
        "killed driving": "killed while driving, driver killed, gv kia, kia gv",
    }
)
_VETERAN_WORDS = _meanings(
    {
        "yes": "y, x, 1, true, experten, experte, expert, veteran",
        "no": "n, 0, false, new, rookie, novice",
    }
)
_HEADINGS = _meanings(
    {
        "pilot": "name, player, callsign, call sign, handle, pilot name",
        "side": "team, country, colour, color",
        "squad": "squadron, unit",
        "fate": "result, outcome, status",
        "experten": "experte, expert, veteran, ace",
        "kills": "air kills, claims, victories",
        "vehicles": "gv, gvs, gv kills, vehicle kills, vehicles destroyed, gvs destroyed, tanks",
        "division": "target, target division, division hit",
        "frame": "week",
    }
)


def _one_of(text: str, words: Mapping[str, str], wanted: str) -> str:
    if (meant := words.get(keyword(text))) is None:
        hint = did_you_mean(text, {word: word for word in words})
        raise Fault(f"{quoted(text)} is not {wanted}.{hint}")
    return meant


class PilotSheet:
    def __init__(self, compiled: CompiledScenario, state: State, name: str) -> None:
        """`name` is "set", "add" or "amend", and then the frame."""
        self._compiled = compiled
        self._way, frame = name.split()
        self._frame = int(frame)
        record = state.record(self._frame)
        self._divisions = [entry.id for entry in record.divisions if entry.square] if record else []
        self._sides: dict[str, str] = {"green": "allies", "gold": "axis"}  # the event's colours
        for side in SIDES:
            spec = compiled.scenario.sides.of(side)
            self._sides |= {
                keyword(word): side for word in (side, spec.name, spec.adjective) if word
            }
        self._squads = {
            keyword(word): squad.side
            for squad in compiled.squads.values()
            for word in (squad.id, squad.name, squad.title)
            if word
        }

    def sheet(self) -> CommandSheet:
        compiled = self._compiled
        layout = Layout(
            columns=tuple(dict.fromkeys(_HEADINGS.values())),
            needed=("pilot", "side", "fate"),
            headings=_HEADINGS,
            read_cell=self._read_cell,
            make_row=self._make_row,
            describe=self._describe,
            unique="",  # a pilot may fly more than one sortie
            choices={
                "side": compiled.names,
                "fate": _FATES,
                "division": {n: f"{n} {compiled.divisions[n].name}" for n in self._divisions},
            },
            instead={"squad": ("side",)},
            absent={
                "experten": "With no column for experten, no pilot counts as a veteran.",
                "vehicles": "With no column for vehicles, the divisions' figures stay as they are.",
            },
        )
        return CommandSheet(layout, self._commands, self._objections)

    def _read_cell(self, column: str, text: str) -> Any:
        if column in ("vehicles", "kills"):
            return read_count(text) or 0
        if is_nothing(text) and column != "pilot":
            return None
        if column == "side":
            return _one_of(text, self._sides, listing(self._compiled.names.values(), "or"))
        if column == "fate":
            return _one_of(text, _FATE_WORDS, "landed, ditched, bailed, captured or killed")
        if column == "experten":
            return _one_of(text, _VETERAN_WORDS, "yes or no") == "yes"
        if column == "division":
            specs = [self._compiled.divisions[name] for name in self._divisions]
            words = {
                keyword(w): d.id for d in specs for w in (d.id, d.name, f"{d.id} {d.name}") if w
            }
            return _one_of(text, words, f"a division on the map in frame {self._frame}")
        if column == "frame" and read_count(text.casefold().removeprefix("frame ")) != self._frame:
            raise Fault(f"{quoted(text)} is not frame {self._frame}. Leave such rows out")
        return text

    def _make_row(self, values: Row) -> Row:
        squads_side = self._squads.get(keyword(values.get("squad", "")))
        if (side := values.get("side", squads_side)) is None:
            raise Fault("is not one of the scenario's squads, so give the side too", "squad")
        if squads_side not in (None, side):
            raise Fault(f"does not fly for {self._compiled.side(side).the}", "squad")
        if values["fate"] == "killed driving" and self._frame != 1:
            raise Fault("pilots drive only in frame 1 (W3)", "fate")
        if values.get("vehicles"):
            if "division" not in values:
                raise Fault("is missing", "division")
            if self._compiled.divisions[values["division"]].side == side:
                raise Fault("is on the pilot's own side", "division")
        return values | {"side": side}

    def _describe(self, row: Row) -> str:
        facts = [_FATES[row["fate"]].lower()]
        if vehicles := row.get("vehicles"):
            facts.append(f"destroyed {count(vehicles, 'vehicle')} of {row['division']}")
        if kills := row.get("kills"):
            facts.append(f"claims {count(kills, 'kill')}, scored from the enemy's own fates")
        veteran = ", experten" if row.get("experten") else ""
        return f"{row['pilot']} ({self._compiled.names[row['side']]}{veteran}): {'; '.join(facts)}."

    def _objections(self, rows: list[Row]) -> list[str]:
        seen, found = set(), []
        for row in rows:
            life = (row["side"], row["pilot"].casefold(), row["fate"])
            twice = row["fate"].startswith("killed") and life in seen
            found.append(f"{row['pilot']} has one life, and is killed twice (W3)." if twice else "")
            seen.add(life)
        return found

    def _commands(self, rows: list[Row]) -> list[str]:
        """Only the sides that the sheet lists are touched, so each may send its own."""
        adding, amending = self._way == "add", self._way == "amend"
        commands: list[Command] = []
        targets: Counter[str] = Counter()
        for side in SIDES:
            if not (own := [row for row in rows if row["side"] == side]):
                continue
            lost = self._losses(own)
            commands.append(
                c.AmendLosses(self._frame, side, lost) if amending else c.Losses(side, lost, adding)
            )
            if any("vehicles" in row for row in own):
                targets.update(self._vehicles(own, ENEMY[side]))
        if hit := tuple(Amount(number, name) for name, number in targets.items()):
            commands.append(
                c.AmendVehicles(self._frame, hit) if amending else c.Vehicles(hit, adding)
            )
        return [c.GRAMMAR.spell(command) for command in commands]

    def _losses(self, rows: list[Row]) -> tuple[Amount, ...]:
        lost: Counter[str] = Counter()
        for row in rows:
            if row["fate"] in ("bailed", "killed"):
                lost["aircraft"] += 1
            if row["fate"] == "killed":
                lost["veterans" if row.get("experten") else "pilots"] += 1
            if row["fate"] == "killed driving":
                lost["drivers"] += 1
        return tuple(Amount(lost[item], item) for item in LOSSES)

    def _vehicles(self, rows: list[Row], enemy: SideId) -> dict[str, int]:
        return {
            name: sum(row.get("vehicles", 0) for row in rows if row.get("division") == name)
            for name in self._divisions
            if self._compiled.divisions[name].side == enemy
        }
