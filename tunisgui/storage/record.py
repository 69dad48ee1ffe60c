"""All that is kept of a campaign, as plain values."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple


class Step(NamedTuple):
    """One command and what came of it. `dice` to `checkpoint` are JSON."""

    id: int
    parent: int | None
    by: str
    command: str
    turn: str
    dice: str
    report: str
    change: str
    checkpoint: str | None
    origin: str = ""  # the seat that gave it, if that was on another device
    joined: bool = False  # undo takes it back together with its parent
    automatic: bool = False  # no person asked for it


class Receipt(NamedTuple):
    """The answer to a request that may be sent again."""

    key: str
    report: str  # JSON


class Record(NamedTuple):
    """Steps and receipts are only ever added. Redo leads from `head` towards `tip`."""

    identity: str
    scenario: str
    seed: int
    steps: tuple[Step, ...]
    head: int
    tip: int
    metadata: Mapping[str, str]  # JSON values that undo does not touch
    receipts: tuple[Receipt, ...] = ()
    saves: int = 0  # rises with every write, so that the later of two files can be told

    def back_from(self, step_id: int) -> Iterator[Step]:
        step = self.steps[step_id]
        yield step
        while step.parent is not None:
            step = self.steps[step.parent]
            yield step

    def grew_from(self, earlier: "Record") -> bool:
        """Whether nothing is lost if this takes the place of `earlier`."""
        return (
            self.identity == earlier.identity
            and self.saves >= earlier.saves
            and self.steps[: len(earlier.steps)] == earlier.steps
        )
