"""One campaign shared with the hall: its seats, their cards, and how things stand for staff."""

import threading
from collections.abc import Sequence
from typing import NamedTuple

from tunisgui.engine.roles import Role
from tunisgui.engine.text import count, listing
from tunisgui.host.host import Host
from tunisgui.host.seat import Seat
from tunisgui.host.solo import Solo
from tunisgui.presentation.posts import Post
from tunisgui.web.cards import Card, Cards
from tunisgui.web.door import Door
from tunisgui.web.networks import is_loopback, networks

STAFF_ROLE = Role("staff")
_UNREACHED = (
    "No phone has reached this laptop yet. If one has tried: it must be on the same Wi-Fi with "
    "mobile data off, the firewall must allow tunisgui, and the Wi-Fi must let its devices see "
    "each other, which a venue's often does not."
)


class Standing(NamedTuple):
    """One seat, as staff see it."""

    post: Post
    card: Card | None
    present: int

    @property
    def presence(self) -> str:
        if self.card is None:
            return "No card"
        if self.present:
            return f"{self.present} here"
        return "Away" if self.card.devices else "Not joined"


class Sharing:
    def __init__(self, host: Host, solo: Solo | None = None) -> None:
        self.host, self._solo = host, solo
        self.cards = Cards(host.identity)
        self.door = Door(self.cards, self.seat_name)
        self._seats: dict[Role, Seat] = {}
        self._posts: tuple[object, dict[Role, Post]] = None, {}
        self._lock = threading.RLock()

    @property
    def url(self) -> str:
        address = self.cards.address
        if address == "0.0.0.0":
            address = networks()[0].address
        return f"http://{f'[{address}]' if ':' in address else address}:{self.cards.port}"

    def link(self, card: Card) -> str:
        return f"{self.url}/#{card.secret}"

    def seat(self, role: Role) -> Seat:
        if role not in self._seats:
            solo = self._solo if role == STAFF_ROLE else None
            self._seats[role] = Seat(self.host, role, remote=True, solo=solo)
        return self._seats[role]

    def posts(self) -> dict[Role, Post]:
        """Whoever joins the roster has a card from then on. The computer's sides have none."""
        snapshot = self.seat(STAFF_ROLE).snapshot()
        with self._lock:
            if self._posts[0] is not snapshot:
                computer = self._solo.levels if self._solo else {}
                posts = {p.role: p for p in snapshot.posts if p.role.side not in computer}
                self.cards.provide(role for role in posts if role != STAFF_ROLE)
                self._posts = snapshot, posts
            return self._posts[1]

    def seat_name(self, role: Role) -> str | None:
        return post.name if (post := self.posts().get(role)) else None

    def standings(self) -> list[Standing]:
        cards = ((post, self.cards.of(role)) for role, post in self.posts().items())
        return [Standing(p, card, self.door.present(card) if card else 0) for p, card in cards]

    def troubles(self) -> list[str]:
        """Why a phone may not be getting through."""
        address = self.cards.address
        if is_loopback(address):
            lines = ["Only this laptop can connect. For phones, share on the hall's network."]
        elif address != "0.0.0.0" and all(n.address != address for n in networks()):
            lines = [f"This laptop has left the network on which it was {address}."]
        else:
            lines = [] if self.door.reached else [_UNREACHED]
        return [*lines, *self.door.turned_away.copy()]


def summary(standings: Sequence[Standing]) -> str:
    return f"{count(sum(each.present for each in standings), 'device')} connected"


def awaited(standings: Sequence[Standing]) -> str:
    names = [each.post.name for each in standings if each.post.awaited]
    return f"Waiting for {listing(names, most=8)}." if names else "Nobody is holding up the hall."
