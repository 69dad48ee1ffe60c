"""Who sits at a campaign. A role settles what a seat may know and do."""

from typing import Literal, NamedTuple

from tunisgui.engine.report import PUBLIC, STAFF

Kind = Literal["staff", "high-command", "referee", "commander", "public"]


class Role(NamedTuple):
    kind: Kind
    side: str | None = None  # of a High Command or a commander
    table: int | None = None  # of a referee
    person: str | None = None  # a commander's name on the roster

    @classmethod
    def of(cls, audience: str) -> "Role":
        """The role that knows and may do all that an audience may."""
        if audience == STAFF:
            return cls("staff")
        return cls("public") if audience == PUBLIC else cls("high-command", audience)

    @property
    def audience(self) -> str:
        """A referee or a commander is one of the public until the game system grants more."""
        if self.kind == "high-command" and self.side:
            return self.side
        return STAFF if self.kind == "staff" else PUBLIC

    @property
    def is_audience(self) -> bool:
        return self.kind not in ("referee", "commander")

    @property
    def key(self) -> str:
        return " ".join(str(part) for part in self if part is not None)
