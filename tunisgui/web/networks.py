"""The networks that this machine is on."""

from ipaddress import ip_address
from typing import NamedTuple

import ifaddr

LOOPBACK = "127.0.0.1"


class Network(NamedTuple):
    address: str
    name: str

    @property
    def is_private(self) -> bool:
        return ip_address(self.address).is_private

    @property
    def label(self) -> str:
        if is_loopback(self.address):
            return f"This laptop only ({self.address})"
        return f"{self.name} ({self.address}){'' if self.is_private else ': open to the internet'}"


def networks() -> list[Network]:
    """The likeliest first: a router's network, and last the laptop alone."""
    found = [
        Network(each.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and not ip_address(each.ip).is_link_local
    ]
    return sorted(
        found,
        key=lambda n: (not n.is_private, is_loopback(n.address), not n.address.startswith("192.")),
    )


def is_loopback(address: str) -> bool:
    return address.startswith("127.") or address in ("::1", "localhost")
