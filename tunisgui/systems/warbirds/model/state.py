"""The Wargame at one moment. The map is open; squads and unused declarations are secret."""

from dataclasses import dataclass
from typing import Literal

from tunisgui.engine.rulebook import BaseState
from tunisgui.engine.value import Value
from tunisgui.engine.view import View
from tunisgui.scenario.sides import ALLIES, AXIS, SIDES, SideId

Step = Literal["air", "declare", "move", "attack", "combat", "finished"]
STEPS: dict[str, str] = {
    "air": "the air results",
    "declare": "declarations",
    "move": "movement",
    "attack": "naming attacks",
    "combat": "combat",
    "finished": "the end of the series",
}
LAUNCHES = ("T+0", "T+90")  # W1
LOSSES = ("aircraft", "pilots", "veterans", "drivers")


class Division(Value):
    id: str
    side: SideId
    cp: int
    square: str | None = None
    since: int | None = None  # its first frame on the map
    vehicles: int = 0  # lost this frame
    carried: int = 0  # lost, and not yet paid for in CP
    slowed: int = 0  # MP lost this frame under W4
    mp: int = 0  # left, while its side moves
    path: tuple[str, ...] = ()  # its last move
    committed: bool = False  # it may attack this frame
    attacked: int | None = None  # the last frame in which it did
    secret: bool = False  # its declaration has not been used yet
    unknown: bool = False  # only in a view or a side's copy: `committed` is kept from it
    route: tuple[str, ...] = ()  # fixed before the flying; its own square alone if it had none
    excess: int = 0  # CP losses that it was spared at 1 CP


class Squad(Value):
    id: str
    side: SideId
    bases: tuple[tuple[str, int], ...] = ()  # each field, with the steps there
    flying: tuple[str, ...] = ()  # this frame, one type for each rotation
    flown: tuple[str, ...] = ()  # in earlier frames


class Flight(Value):
    """What one transport did in frame 1: a drop, or its loss."""

    side: SideId
    launch: str
    lost: bool


class Tally(Value):
    """What one side did to the other in one frame."""

    aircraft: int = 0
    pilots: int = 0
    veterans: int = 0
    drivers: int = 0
    locations: int = 0
    vehicles: int = 0
    combats: int = 0
    awarded: int = 0  # points from staff


class Taking(Value):
    field: str
    side: SideId
    retaken: bool  # from the enemy, so it was closed first


class Entry(Value):
    """A division in a frame's record."""

    id: str
    cp: int
    square: str | None
    vehicles: int
    slowed: int
    route: tuple[str, ...]


class FrameRecord(Value):
    """What a bulletin needs, besides the tallies and the combats."""

    frame: int
    closed: tuple[str, ...]
    takings: tuple[Taking, ...]
    owners: tuple[tuple[str, SideId], ...]
    divisions: tuple[Entry, ...]


class Odds(Value):
    attack: int
    defence: int
    column: int
    modifiers: tuple[tuple[str, int], ...]
    partial: bool = False  # the defender's stance is still secret, and is left out

    @property
    def shift(self) -> int:
        return sum(shift for _, shift in self.modifiers)


class Attack(Value):
    defender: str
    attackers: tuple[str, ...]
    odds: Odds | None = None  # fixed once all attacks are named


class Combat(Value):
    frame: int
    side: SideId
    square: str
    attack: Attack
    roll: int
    result: str
    winner: SideId | None


class Aftermath(Value):
    """What the last combat still owes: retreats, and then perhaps a free move."""

    winner: SideId
    squares: int
    retreating: tuple[str, ...]
    free: int = 0


@dataclass(repr=False, match_args=False)
class State(BaseState):
    divisions: dict[str, Division]
    squads: dict[str, Squad]
    owners: dict[str, SideId | None]
    tallies: tuple[tuple[Tally, Tally], ...]  # by frame: the Allies' and the Axis's
    frame: int = 1
    step: Step = "air"
    side: SideId = ALLIES
    reported: bool = False  # some of this frame's air results are in
    closed: tuple[str, ...] = ()
    flights: tuple[Flight, ...] = ()
    ready: tuple[SideId, ...] = ()  # have made their declarations
    rommel: int | None = None  # his frame
    first: SideId = ALLIES
    attacks: tuple[Attack, ...] = ()  # still to be fought
    aftermath: Aftermath | None = None
    combats: tuple[Combat, ...] = ()
    takings: tuple[Taking, ...] = ()  # this frame
    records: tuple[FrameRecord, ...] = ()  # of earlier frames
    amended: tuple[int, ...] = ()  # frames whose figures were corrected afterwards

    def on_map(self, side: str) -> dict[str, Division]:
        """By square."""
        return {d.square: d for d in self.divisions.values() if d.square and d.side == side}

    def occupant(self, square: str) -> Division | None:
        return next((d for d in self.divisions.values() if d.square == square), None)

    def attack_on(self, defender: str) -> Attack | None:
        return next((attack for attack in self.attacks if attack.defender == defender), None)

    def tally(self, side: SideId, frame: int = 0) -> Tally:
        """Of this frame, unless another is given."""
        return self.tallies[frame - 1][SIDES.index(side)]

    def record(self, frame: int) -> FrameRecord | None:
        """This frame's is as things stand. A file from an early version lacks its older ones."""
        if frame != self.frame:
            return next((record for record in self.records if record.frame == frame), None)
        return FrameRecord(
            frame,
            self.closed,
            self.takings,
            tuple(sorted((name, side) for name, side in self.owners.items() if side)),
            tuple(
                Entry(d.id, d.cp, d.square, d.vehicles, d.slowed, d.route)
                for d in self.divisions.values()
                if d.square or d.vehicles
            ),
        )

    @property
    def rommel_is_secret(self) -> bool:
        return (self.step, self.rommel) == ("declare", self.frame) and AXIS not in self.ready

    @property
    def leader(self) -> SideId:
        """The side that moves first, with a Rommel that is not yet announced."""
        return AXIS if self.rommel_is_secret else self.first

    @property
    def declarer(self) -> SideId:
        """Whom the declarations wait for. The Allies declare only once Rommel is announced."""
        return ALLIES if AXIS in self.ready else AXIS


class WargameView(View, frozen=True):
    position: State  # holding only what the audience may know
