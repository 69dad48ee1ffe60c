"""The card for each seat, and the devices that it has let in."""

import hashlib
import hmac
import secrets
import threading
from collections.abc import Iterable
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from tunisgui.engine.errors import FileError
from tunisgui.engine.roles import Role
from tunisgui.storage.folders import sharing_file
from tunisgui.storage.textfile import cause, write_file

PORT = 1942
_LETTERS = "23456789ABCDEFGHJKMNPQRSTVWXYZ"  # none that is easily read as another


def _code() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(8))


class Card(BaseModel, frozen=True):
    """The secret and the code are printed, and only let a device in. The token is for scripts."""

    role: Role
    secret: str = Field(default_factory=lambda: secrets.token_urlsafe(16))
    code: str = Field(default_factory=_code)
    token: str = Field(default_factory=lambda: secrets.token_urlsafe(24))
    devices: tuple[str, ...] = ()  # the token of each

    @property
    def printed_code(self) -> str:
        return f"{self.code[:4]}-{self.code[4:]}"

    def token_for(self, device: str) -> str:
        """The same for the same device, so that asking twice takes up no second place."""
        return hmac.new(self.token.encode(), device.encode(), hashlib.sha256).hexdigest()[:40]


class _Saved(BaseModel, frozen=True):
    address: str = ""
    port: int = PORT
    resume: str = ""  # the campaign's path, while the window is to share it on opening
    cards: tuple[Card, ...] = ()
    revoked: tuple[Role, ...] = ()  # seats that get no card until staff issue one


def _same(a: str, b: str) -> bool:
    return hmac.compare_digest(a.encode(errors="replace"), b.encode())


def _digest(token: str) -> bytes:
    return hashlib.sha256(token.encode(errors="replace")).digest()


class Cards:
    """Every change is on disk before it takes effect."""

    def __init__(self, identity: str) -> None:
        self._path = sharing_file(identity)
        self._lock = threading.RLock()
        try:
            self._use(_Saved.model_validate_json(self._path.read_bytes()))
        except (OSError, ValidationError):
            self._use(_Saved())

    @property
    def address(self) -> str:
        return self._saved.address

    @property
    def port(self) -> int:
        return self._saved.port

    def resumes(self, campaign: Path | None) -> bool:
        return campaign is not None and self._saved.resume == str(campaign.resolve())

    def remember_place(self, address: str, port: int) -> None:
        self._change(address=address, port=port)

    def resume_with(self, campaign: Path | None) -> None:
        self._change(resume=str(campaign.resolve()) if campaign else "")

    def of(self, role: Role) -> Card | None:
        return self._by_role.get(role)

    def by_token(self, token: str) -> Card | None:
        """Looked up by its digest, so the time taken says nothing of any real token."""
        return self._by_digest.get(_digest(token))

    def by_secret(self, secret: str) -> Card | None:
        return next(iter([c for c in self._saved.cards if _same(secret, c.secret)]), None)

    def by_code(self, typed: str) -> Card | None:
        code = "".join(filter(str.isalnum, typed)).upper()
        return next(iter([c for c in self._saved.cards if _same(code, c.code)]), None)

    def provide(self, roles: Iterable[Role]) -> None:
        """A card for each that has none, unless it was revoked."""
        with self._lock:
            lacking = (r for r in roles if r not in self._by_role and r not in self._saved.revoked)
            self._change(cards=(*self._saved.cards, *(Card(role=role) for role in lacking)))

    def issue(self, role: Role) -> None:
        """The seat's old card, and every device that it let in, stop working."""
        with self._lock:
            revoked = tuple(each for each in self._saved.revoked if each != role)
            self._change(cards=(*self._others(role), Card(role=role)), revoked=revoked)

    def revoke(self, role: Role) -> None:
        with self._lock:
            revoked = tuple(dict.fromkeys((*self._saved.revoked, role)))
            self._change(cards=self._others(role), revoked=revoked)

    def admit(self, card: Card, token: str) -> None:
        with self._lock:
            now = self.of(card.role)
            if now and now.token == card.token and token not in now.devices:
                wider = now.model_copy(update={"devices": (*now.devices, token)})
                self._change(cards=(*self._others(card.role), wider))

    def _others(self, role: Role) -> tuple[Card, ...]:
        return tuple(card for card in self._saved.cards if card.role != role)

    def _change(self, **fields: object) -> None:
        with self._lock:
            if (saved := self._saved.model_copy(update=fields)) == self._saved:
                return
            try:
                self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            except OSError as error:
                raise FileError(f"{self._path}: cannot be written: {cause(error)}.") from None
            write_file(self._path, saved.model_dump_json().encode(), b"")
            self._use(saved)

    def _use(self, saved: _Saved) -> None:
        self._saved = saved
        self._by_role = {card.role: card for card in saved.cards}
        self._by_digest = {
            _digest(token): card for card in saved.cards for token in (card.token, *card.devices)
        }
