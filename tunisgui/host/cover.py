"""Whether the laptop is covered, and the PIN that lifts the cover. Both stay with the campaign.

The PIN keeps players from the laptop's screen. It does not lock the file.
"""

import hashlib
import hmac
import os

from tunisgui.host.host import Host

COVERED_FOR, PIN = "covered for", "pin"  # in the metadata
_ROUNDS = 20_000


def covered_for(host: Host) -> str:
    """The audience that is expected at the laptop, if it must open covered."""
    audience = host.metadata(COVERED_FOR)
    if audience in host.system.audiences:
        return str(audience)
    return host.system.audiences[0] if has_pin(host) else ""


def has_pin(host: Host) -> bool:
    return isinstance(host.metadata(PIN), str)


def set_pin(host: Host, pin: str) -> None:
    """An empty one removes it."""
    host.remember(PIN, _sealed(pin, os.urandom(8).hex()) if pin else None)


def pin_fits(host: Host, pin: str) -> bool:
    if not has_pin(host):
        return True
    sealed: str = host.metadata(PIN)
    return hmac.compare_digest(ascii(sealed), ascii(_sealed(pin, sealed.partition(" ")[0])))


def _sealed(pin: str, salt: str) -> str:
    digest = hashlib.pbkdf2_hmac("sha256", ascii(pin).encode(), ascii(salt).encode(), _ROUNDS)
    return f"{salt} {digest.hex()}"
