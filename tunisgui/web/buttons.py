"""A snapshot's actions as a page's buttons, and the keys by which a page asks for a form."""

import base64
import json
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from pydantic import TypeAdapter

from tunisgui.presentation.controls import (
    Action,
    Ask,
    Blanks,
    Copy,
    Export,
    FormRequest,
    Open,
    Paste,
    Select,
    Show,
    Toggle,
)
from tunisgui.storage.csv_text import csv_bytes
from tunisgui.web.limits import RefusedError
from tunisgui.web.look import Look

_FORMS: dict[str, TypeAdapter[FormRequest | Paste]] = {
    kind.__name__: TypeAdapter(kind) for kind in (Ask, Blanks, Open, Paste)
}
_KEY = TypeAdapter(tuple[str, list[object]])


class Button(NamedTuple):
    action: Action
    kind: Literal["button", "menu", "link", "copy"]
    attributes: Mapping[str, str]
    menu: tuple["Button", ...] = ()


def form_key(request: FormRequest | Paste) -> str:
    return compact([type(request).__name__, request])


def form_request(key: str) -> FormRequest | Paste:
    try:
        kind, fields = _KEY.validate_json(key)
        return _FORMS[kind].validate_python(fields)
    except (ValueError, KeyError):
        raise RefusedError(400, "There is no such form.") from None


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def buttons(actions: Iterable[Action], look: Look) -> tuple[Button, ...]:
    """Those that need the laptop, such as for reading a file, are left out."""
    return tuple(filter(None, (_button(action, look) for action in actions)))


def _button(action: Action, look: Look) -> Button | None:
    def looking(**change: object) -> Button:
        return Button(action, "button", {"data-look": compact(change)})

    if action.menu:
        menu = buttons(action.menu, look)
        return Button(action, "menu", {}, menu) if menu else None
    match request := action.command:
        case str():
            attributes = {"data-give": compact([request])}
            if action.question and not action.question.keys_only:
                attributes["data-question"] = compact(action.question._asdict())
            return Button(action, "button", attributes)
        case Ask() | Blanks() | Open() | Paste():
            return looking(dialog=form_key(request))
        case Select(place, counters):
            return looking(place=place, counters=counters, tray=False, target="", via=())
        case Toggle(overlay):
            return looking(overlays=sorted({*look.overlays} ^ {overlay}))
        case Show(page):
            return looking(tab=page)
        case Export(name, rows):
            link = data_link("text/csv", csv_bytes(rows))
            return Button(action, "link", {"href": link, "download": f"{name}.csv"})
        case Copy(text):
            return Button(action, "copy", {"text": text})
    return None


def data_link(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"
