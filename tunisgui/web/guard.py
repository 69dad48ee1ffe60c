"""What every request must pass, and what every answer says to the browser."""

import asyncio
from ipaddress import ip_address
from typing import TypeVar
from urllib.parse import urlsplit

from pydantic import BaseModel, ValidationError
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tunisgui.engine.errors import CommandError, IllegalError, StaleError
from tunisgui.web import limits
from tunisgui.web.limits import RefusedError

Body = TypeVar("Body", bound=BaseModel)
_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; "
        "img-src 'self' data: blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp, own_name: str) -> None:
        self._app, self._names = app, {"localhost", own_name.lower()}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        app = self._app
        if scope["type"] == "http" and not self._is_ours(Headers(scope=scope)):
            app = refusal(RefusedError(403, "Open the address that is printed on the card."))
        await app(scope, receive, guarded)

    def _is_ours(self, headers: Headers) -> bool:
        """Another site's page could otherwise reach the laptop under a name of its own."""
        host = headers.get("host", "")
        try:
            if (name := urlsplit(f"//{host}").hostname or "") not in self._names:
                ip_address(name)
        except ValueError:
            return False
        return headers.get("origin", f"http://{host}") == f"http://{host}"


def refusal(error: Exception) -> Response:
    if isinstance(error, CommandError):
        status = (
            409
            if isinstance(error, StaleError)
            else 422
            if isinstance(error, IllegalError)
            else 400
        )
        return JSONResponse({"error": error.reason, "rule": error.rule}, status)
    if isinstance(error, RefusedError):
        wait = {"retry-after": "5"} if error.status == 429 else {}
        return JSONResponse({"error": str(error), "rule": ""}, error.status, wait)
    # A file's error names its path, which is the laptop's own affair.
    reason = "The laptop cannot save just now, so nothing was done. Tell staff."
    return JSONResponse({"error": reason, "rule": ""}, 503)


async def body_of(request: Request, model: type[Body]) -> Body:
    too_large = RefusedError(413, f"That is over the limit of {limits.BODY_BYTES // 1024} KB.")
    if int(request.headers.get("content-length", 0)) > limits.BODY_BYTES:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(limits.REQUEST_S):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limits.BODY_BYTES:
                    raise too_large
        return model.model_validate_json(body)
    except (TimeoutError, ClientDisconnect):
        raise RefusedError(400, "The request did not arrive whole.") from None
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, fault["loc"]))[:60] or "The request"
        status = 413 if fault["type"] in ("too_long", "string_too_long") else 400
        raise RefusedError(status, f"{where}: {fault['msg']}.") from None
