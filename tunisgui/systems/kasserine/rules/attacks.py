"""Who may attack whom, who must, and at what odds. Nothing here alters a position."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.text import count, listing
from tunisgui.systems.kasserine.model.compiled import CompiledScenario
from tunisgui.systems.kasserine.model.scenario import Column, Cost
from tunisgui.systems.kasserine.model.state import Attack, State, Unit
from tunisgui.systems.kasserine.model.words import SLACK, cited, figure
from tunisgui.systems.kasserine.rules import supply
from tunisgui.systems.kasserine.rules.costs import Charge, enemy_hexes, enemy_zones, total

Attacks = tuple[Attack, ...]


def numbered(state: State, number: int) -> Attack:
    for attack in state.attacks:
        if attack.number == number:
            return attack
    raise IllegalError(f"There is no attack {number}.", "K2")


def in_contact(compiled: CompiledScenario, unit: Unit, attack: Attack) -> bool:
    return all(cell in compiled.grid.near[unit.at] for cell in attack.hexes)


class Front:
    """The attacks open to the side whose turn it is."""

    def __init__(self, compiled: CompiledScenario, state: State) -> None:
        self._compiled, self._state = compiled, state
        self._zones = enemy_zones(compiled, state, state.side)
        self._enemies = enemy_hexes(state, state.side)
        # K2: each unit in an enemy zone, with each hex that the zone comes from.
        self._contacts = list(
            dict.fromkeys(
                (unit.id, enemy.at)
                for unit in state.on_map(state.side)
                for enemy in self._zones.get(unit.at, ())
                if not self._tied(unit, [other.id for other in state.stack(enemy.at)])
            )
        )

    def declare(
        self,
        attacks: Attacks,
        hexes: Sequence[str],
        units: Sequence[str],
        single_out: str | None = None,
    ) -> Attacks:
        """The new attack comes last. It takes in any that shares a unit of either side with it."""
        rest = [self._less_guns(attack, hexes, units) for attack in attacks]
        number = max((attack.number for attack in attacks), default=0) + 1
        new = self._aimed(Attack(number, _once(hexes), _once(units), single_out=single_out))
        while shared := [a for a in rest if {*a.attackers} & {*new.attackers}] or [
            a for a in rest if {*a.defenders} & {*new.defenders}
        ]:
            rest.remove(old := shared[0])
            new = self._aimed(
                Attack(
                    min(old.number, new.number),
                    _once((*old.hexes, *new.hexes)),
                    _once((*old.attackers, *new.attackers)),
                    single_out=new.single_out or old.single_out,
                    air=(*old.air, *new.air),
                )
            )
        self._check(new)
        return *rest, new

    def _less_guns(self, attack: Attack, hexes: Sequence[str], units: Sequence[str]) -> Attack:
        """Distant artillery that is given another target leaves the attack that it supported."""
        if {*hexes} & {*attack.hexes}:
            return attack
        kept = (
            unit.id
            for unit in self._state.named(attack.attackers)
            if unit.id not in units or in_contact(self._compiled, unit, attack)
        )
        return attack.replace(attackers=tuple(kept))

    def owed(self, attacks: Attacks) -> tuple[list[str], list[str]]:
        """K2: the units that must still attack, and the hexes that must still be attacked."""
        busy = {name for attack in attacks for name in attack.attackers}
        struck = {cell for attack in attacks for cell in attack.hexes}
        # HR13 spares part of a stack from one attack, not from the units engaged with it.
        state = self._state
        met = {name for attack in attacks for name in attack.defenders}
        met |= {
            u.id for a in attacks if a.single_out for u in state.stack(state.units[a.single_out].at)
        }
        struck -= {
            cell
            for name, cell in self._contacts
            for foe in state.named(state.foes(name))
            if foe.hex == cell and foe.id not in met
        }
        return (
            list(_once([name for name, _ in self._contacts if name not in busy])),
            list(_once([cell for _, cell in self._contacts if cell not in struck])),
        )

    def completed(self, attacks: Attacks) -> Attacks:
        """With every attack that is owed, and as little change as will do to those declared."""
        while debt := sum(map(len, self.owed(attacks))):
            better = (
                each for each in self._tries(attacks) if sum(map(len, self.owed(each))) < debt
            )
            if (found := next(better, None)) is None:
                break
            attacks = found
        return attacks

    def _tries(self, attacks: Attacks) -> Iterator[Attacks]:
        idle, unmet = self.owed(attacks)
        state = self._state

        def urgency(contact: tuple[str, str]) -> tuple[bool, bool, bool]:
            name, cell = contact
            engaged = any(foe.hex == cell for foe in state.named(state.foes(name)))
            return name not in idle, not engaged, cell not in unmet

        due = sorted((c for c in self._contacts if c[0] in idle or c[1] in unmet), key=urgency)
        for change in ("none", "unit", "hex", "single"):
            for name, cell in due:
                try:
                    rest = tuple(self._without(a, change, name, cell) for a in attacks)
                    yield self.declare(rest, [cell], [name])
                except IllegalError:
                    continue

    def _without(self, attack: Attack, change: str, name: str, cell: str) -> Attack:
        """The attack, less what may be keeping this unit from attacking this hex."""
        if change == "unit" and name in attack.attackers:
            attack = attack.replace(attackers=tuple(n for n in attack.attackers if n != name))
        elif change == "hex" and attack.hexes == (cell,):
            attack = attack.replace(single_out=None)
        elif change == "hex" and cell in attack.hexes:
            hexes = tuple(other for other in attack.hexes if other != cell)
            kept = attack.single_out and self._state.units[attack.single_out].hex != cell
            attack = attack.replace(hexes=hexes, single_out=attack.single_out if kept else None)
        elif change == "single" and (cell in attack.hexes or name in attack.attackers):
            attack = attack.replace(single_out=None)
        else:
            return attack
        self._check(attack := self._aimed(attack))
        return attack

    def _aimed(self, attack: Attack) -> Attack:
        state, defenders = self._state, []
        for unit in state.named(attack.attackers):
            if unit.hex is None:
                raise IllegalError(f"{unit.id} is not on the map.", "K2")
        for cell in attack.hexes:
            if cell not in self._enemies:
                raise IllegalError(f"There is no enemy at {self._compiled.name(cell)}.", "K2")
            stack = [unit.id for unit in state.stack(cell)]
            singled = [name for name in stack if name == attack.single_out]
            defenders += singled or self._engaged_part(stack, attack) or stack
        return attack.replace(defenders=tuple(defenders))

    def _engaged_part(self, stack: list[str], attack: Attack) -> list[str]:
        """HR13: of a stack engaged with different enemies, the foes of these attackers."""
        state = self._state
        engaged = [name for name in stack if state.foes(name)]
        mates = [mate.id for unit in state.named(attack.attackers) for mate in state.stack(unit.at)]
        for ours in (attack.attackers, mates):
            if part := [name for name in engaged if {*state.foes(name)} & {*ours}]:
                return part if part != engaged else []
        return []

    def _tied(self, unit: Unit, defenders: Sequence[str]) -> list[str]:
        """HR12: the foes that keep this artillery from firing on these defenders."""
        foes = self._state.foes(unit.id) if self._compiled.spec(unit).type == "artillery" else []
        return [] if {*foes} & {*defenders} else foes

    def _check(self, attack: Attack) -> None:
        compiled, units = self._compiled, self._state.named(attack.attackers)
        where = listing(map(compiled.name, attack.hexes))
        close = [unit for unit in units if in_contact(compiled, unit, attack)]
        for unit in units:
            if foes := self._tied(unit, attack.defenders):
                why = f"{unit.id} is engaged with {listing(foes)}, and supports no other attack."
                raise IllegalError(why, "HR12")
            if unit in close:
                continue
            if (reach := compiled.spec(unit).range) < 2:
                every = ", as each unit of one attack must be" * (len(attack.hexes) > 1)
                raise IllegalError(f"{unit.id} is not next to {where}{every}.", "K2")
            if any(name == unit.id for name, _ in self._contacts):
                raise IllegalError(f"{unit.id} is in an enemy zone, and must fight there.", "K2")
            if all(compiled.grid.distance(unit.at, cell) > reach for cell in attack.hexes):
                raise IllegalError(f"{where} is beyond {unit.id}'s range of {reach}.", "K1")
        if not (close and attack.hexes):
            raise IllegalError(
                "Distant artillery only supports an attack. Declare one first.", "K1"
            )
        if attack.single_out and attack.single_out not in attack.defenders:
            raise IllegalError(f"{attack.single_out} is not an enemy at {where}.", "K2")
        if attack.single_out and any(compiled.spec(unit).nation != "german" for unit in close):
            raise IllegalError("Only Germans may single out one unit of a stack.", "K2")


def _once(names: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))


def _spared(state: State, attack: Attack) -> str:
    """Why part of a stack is left out, if it is."""
    stacks = (unit for cell in attack.hexes for unit in state.stack(cell))
    if not (left := listing(unit.id for unit in stacks if unit.id not in attack.defenders)):
        return ""
    if attack.single_out:
        return f"{attack.single_out} is singled out from {left} (K2)."
    return f"It ignores {left}, with which it is not engaged (HR13)."


class Odds(NamedTuple):
    attack: tuple[Charge, ...]
    defence: tuple[Charge, ...]
    column: Column | None
    spared: str
    shifts: tuple[str, ...]  # each in words
    unshifted: Column | None

    @property
    def ratio(self) -> str:
        return f"{self.column.attack}:{self.column.defence}" if self.column else ""

    def __str__(self) -> str:
        attack, defence = total(self.attack), total(self.defence)
        text = f"{figure(attack)} to {figure(defence)}" + f", on {self.ratio}" * bool(self.column)
        return cited(text + ", fractions kept", "HR10") if attack % 1 or defence % 1 else text

    def items(self) -> str:
        ours, theirs = (" + ".join(map(str, side)) for side in (self.attack, self.defence))
        text = f"Attack: {ours}. Defence: {theirs}."
        if self.shifts:
            start = self.unshifted
            origin = f" from {start.attack}:{start.defence}" if start else ""
            text += f" Shifted{origin}: {listing(self.shifts)}."
        return f"{text} {self.spared}".strip()


def odds(compiled: CompiledScenario, state: State, attack: Attack) -> Odds:
    """Odds round down to a column, are shifted, and go no further than the table's ends."""
    ours = [_attacking(compiled, state, unit, attack) for unit in state.named(attack.attackers)]
    ours += [Charge(compiled.air[name].strength, f"from {name} in the air") for name in attack.air]
    theirs = []
    for unit in state.named(attack.defenders):
        share = (
            1 if supply.in_supply(compiled, state, unit) else compiled.stand_in.unsupplied_defence
        )
        theirs.append(_cut(unit, compiled.factors(unit)[1], [(share, "out of supply", "K1")]))
    reached = [
        column
        for column in compiled.columns
        if total(ours) * column.defence + SLACK >= total(theirs) * column.attack
    ]
    cover = max(_ground_rows(compiled, attack), key=lambda row: row.shift)
    causes = ((-cover.shift, f"for {cover.terrain}"), (attack.shift, "by the referee"))
    shifts = tuple(f"{shift_in_words(columns)} {why}" for columns, why in causes if columns)
    column = unshifted = None
    if columns := compiled.columns:
        index = max(0, len(reached) - 1)
        unshifted = columns[index]
        column = columns[max(0, min(len(columns) - 1, index + attack.shift - cover.shift))]
    return Odds(tuple(ours), tuple(theirs), column, _spared(state, attack), shifts, unshifted)


def shift_in_words(columns: int) -> str:
    return f"{count(abs(columns), 'column')} {'left' if columns < 0 else 'right'}"


def _ground_rows(compiled: CompiledScenario, attack: Attack) -> list[Cost]:
    """The terrain chart's rows for the hexes under attack."""
    rows = [compiled.costs[compiled.ground[cell]] for cell in attack.hexes]
    return rows + [compiled.costs["wadi"] for cell in attack.hexes if cell in compiled.wadis]


def _attacking(compiled: CompiledScenario, state: State, unit: Unit, attack: Attack) -> Charge:
    cuts = []
    if in_contact(compiled, unit, attack):
        worst = min(_ground_rows(compiled, attack), key=lambda row: row.attack)
        cuts.append((worst.attack, f"into {worst.terrain}", "K2"))
    from_wadi = compiled.spec(unit).type == "artillery" and unit.at in compiled.wadis
    if from_wadi and not compiled.wadis.issuperset(attack.hexes):
        cuts.append((0.5, "firing out of a wadi", "HR11"))
    if not supply.in_supply(compiled, state, unit):
        cuts.append((compiled.stand_in.unsupplied_attack, "out of supply", "K1"))
    return _cut(unit, compiled.factors(unit)[0], cuts)


def _cut(unit: Unit, factor: float, cuts: Sequence[tuple[float, str, str]]) -> Charge:
    points, notes = factor, ""
    for share, why, rule in cuts:
        if share != 1:
            points *= share
            notes += f" ×{figure(share)} {cited(why, rule)}"
    return Charge(points, f"from {unit.id}" + f" [{figure(factor)}{notes}]" * bool(notes))
