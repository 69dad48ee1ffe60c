"""The commands that the computer suggests, as a person would say them."""

from collections.abc import Iterable

from tunisgui.engine.text import listing
from tunisgui.systems.tunis.language import commands as c
from tunisgui.systems.tunis.model.view import TunisView
from tunisgui.systems.tunis.rules import amounts


def in_words(view: TunisView, command: object) -> str:
    def who(names: Iterable[str]) -> str:
        return listing(f"{view.units[name].short} ({name})" for name in names)

    match command:
        case c.Enter(units=units, box=box):
            return f"Bring {who(units)} on at {box}."
        case c.OrderTo(units=(part,), box=box, via=()) if view.units[part].box == box:
            return f"Detach {who([part])} at {box}."
        case c.OrderTo(units=units, box=box, via=via):
            return f"Send {who(units)} to {box}{f', by way of {listing(via)}' * bool(via)}."
        case c.Hold(units=units):
            return f"Keep {who(units)} in place."
        case c.Drop(units=units, box=box):
            return f"Drop {who(units)} on {box}."
        case c.Land(units=units, box=box):
            return f"Land {who(units)} at {box}."
        case c.Commandeer(unit=unit):
            return f"Roll for vehicles for {who([unit])}."
        case c.Choose(choice=choice):
            return "Attack." if choice == "attack" else "Stand, and receive the attack."
        case c.Withdraw(box=box, to=to):
            return f"Withdraw from {box} to {to}." if to else f"Stay at {box}."
        case c.Fly(squadrons=names, box=box):
            squadrons = listing(f"{view.squadrons[name].name} ({name})" for name in names)
            return f"Fly {squadrons} to {box}."
        case c.Refill(unit=unit):
            return f"Refill {who([unit])} from its own vehicles."
        case c.Supply(unit=unit, column=column, amounts=taken):
            what = amounts.words(amounts.totals(taken))
            return f"Give {who([unit])} {what} from the column of {who([column])}."
        case c.Split(unit=unit, amounts=taken):
            return f"Split {amounts.words(amounts.totals(taken))} off {who([unit])}."
        case c.Merge(units=units, into=into):
            return f"Merge {who(units)} into {who([into])}."
    return ""
