"""T23 and T24: the sheet on which a side says how it reorganises."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.text import listing
from tunisgui.presentation.paper import Block, Field, Form, Heading, Note, Paper, Tabular
from tunisgui.scenario.sides import SideId
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.view import TunisView, UnitView
from tunisgui.systems.tunis.rules import amounts, chain

_MOST_TO_TICK = 8  # in a larger stack, the other unit's id is written in
_SPARE_LINES = 3


def sheets(compiled: CompiledScenario, view: TunisView, side: SideId) -> Iterator[Paper]:
    stacks: dict[str, list[UnitView]] = {}
    for unit in view.own_units():
        if unit.box and not unit.entering:
            stacks.setdefault(unit.box, []).append(unit)
    if not stacks or view.step not in ("reorganise", "draw"):
        return
    rows = tuple(
        _line(compiled, view, unit, stack)
        for _, stack in sorted(stacks.items())
        if len(stack) > 1
        for unit in stack
    )
    head = ("Box", "Unit", "Stands", "Merge into", "Attach to")
    blocks: list[Block] = [
        Tabular(head, rows, (13, 23, 26, 19, 19)) if rows else "No two units share a box.",
        Note(
            "A blank line changes nothing. A merger is for good, and frees a player for the next "
            "draw. A unit attaches only to a larger one, and a command moves as its slowest "
            "part (T23)."
        ),
    ]
    if alone := [
        f"{stack[0].id} ({box})" for box, stack in sorted(stacks.items()) if not stack[1:]
    ]:
        blocks.append(Note(f"Alone in their boxes: {listing(alone)}."))
    head_of_splits = ("From unit", "Stands and stores that leave it", "Then attach to")
    blocks += [Heading("Splits"), _blank(head_of_splits)]
    columns = [u for stack in stacks.values() for u in stack if "tons" in (u.stores or {})]
    if columns:
        loads = (f"{u.id} at {u.box} has {(u.stores or {})['tons']}" for u in columns)
        blocks += [
            Heading("Supply"),
            _blank(("For unit", "Ammunition wanted, or empty trucks to ride in", "From column")),
            Note(f"Tons: {listing(loads)}. A column serves only its own box (T24)."),
        ]
    blocks.append(Form(((Field("Signed, for High Command"),),)))
    yield Paper(
        f"{compiled.side(side).adjective} reorganisation sheet",
        tuple(blocks),
        subtitle=view.date,
        needed=view.step == "reorganise" and not view.last_day,
    )


def _blank(head: tuple[str, str, str]) -> Tabular:
    return Tabular(head, (("", "", ""),) * _SPARE_LINES, (18, 63, 19), True)


def _line(
    compiled: CompiledScenario, view: TunisView, unit: UnitView, stack: list[UnitView]
) -> tuple[str | Field, ...]:
    def choices(check: Callable[..., None], *more: str) -> Field:
        if len(stack) > _MOST_TO_TICK:
            return Field("", options=more)
        allowed = []
        for other in stack:
            with suppress(IllegalError):
                check(compiled, view.units, unit, other)
                allowed.append(other.id)
        return Field("", options=(*allowed, *more), shaded=not (allowed or more))

    size = f"{unit.nation.title()} {unit.size}"
    about = "; ".join(filter(None, (size, view.hall.players.get(unit.id))))
    stands = "See its card" if unit.stands is None else amounts.words(unit.stands)
    leave = [f"Leave {unit.attached_to}"] if unit.attached_to and not unit.must_stay else []
    return (
        Field("", str(unit.box)) if unit is stack[0] else "",
        Field(about, f"{unit.id} · {unit.short}"),
        f"At most {stands}" if unit.losses_due else stands,
        choices(chain.check_merge),
        choices(chain.check_attach, *leave),
    )
