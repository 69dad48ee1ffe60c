"""The requests that the server answers. Only those under /api are offered to scripts."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Annotated, Literal, NamedTuple, TypeVar

from pydantic import BaseModel, Field
from pydantic_core import to_json
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from tunisgui.engine.errors import CommandError, FileError, IllegalError
from tunisgui.engine.report import Report
from tunisgui.engine.roles import Role
from tunisgui.host.seat import Seat
from tunisgui.web import limits
from tunisgui.web.assets import assets
from tunisgui.web.buttons import form_request
from tunisgui.web.door import Knock
from tunisgui.web.guard import Guard, body_of, refusal
from tunisgui.web.limits import RefusedError
from tunisgui.web.look import Draft, Look, Name
from tunisgui.web.page import Pages
from tunisgui.web.sharing import Sharing
from tunisgui.web.updates import Updates

T = TypeVar("T")
_Id = Annotated[str, Field(min_length=1, max_length=limits.ID_LENGTH)]


class _Commands(BaseModel):
    id: _Id
    lines: list[Annotated[str, Field(max_length=limits.LINE_LENGTH)]] = Field(
        min_length=1, max_length=limits.LINES
    )
    seen: Name | None = None


class _Filled(BaseModel):
    id: _Id
    form: str
    typed: Draft
    seen: Name


class _Join(BaseModel):
    device: Name = Field(min_length=16)
    secret: Name = ""
    code: Name = ""


class _Looking(BaseModel):
    look: Look
    drafts: dict[str, Draft] = {}
    have: dict[Name, Name] = {}
    wide: bool = False


class _Clock(BaseModel):
    do: Literal["start", "pause", "arrived", "waiting"]
    key: str = ""
    cue: str = ""


class _Manage(BaseModel):
    do: Literal["issue", "revoke", "let in", "decline"]
    who: str


class _Caller(NamedTuple):
    token: str
    role: Role
    seat: Seat


def _address(request: Request) -> str:
    return request.client.host if request.client else ""


class _Routes:
    def __init__(self, sharing: Sharing) -> None:
        self._sharing, self._door = sharing, sharing.door
        self._pages = Pages(sharing)
        self.updates = Updates(self._pages.stamp)
        # A device has one job at a time in each queue, so it cannot crowd the others out.
        self._turns = defaultdict[tuple[str, str], asyncio.Lock](asyncio.Lock)
        self._waits = Counter[str]()

    async def asset(self, request: Request) -> Response:
        self._door.charge(_address(request), limits.FILE_COST)
        if (asset := assets().get(request.path_params.get("name", ""))) is None:
            raise HTTPException(404)
        headers = {"etag": asset.tag, "cache-control": "no-cache"}
        if request.headers.get("if-none-match") == asset.tag:
            return Response(status_code=304, headers=headers)
        return Response(asset.data, media_type=asset.kind, headers=headers)

    async def join(self, request: Request) -> Response:
        self._door.charge(address := _address(request), limits.FILE_COST)
        asked = await body_of(request, _Join)
        card, answer = await self.updates.work(
            lambda: self._door.join(asked.secret, asked.code, asked.device, address)
        )
        if isinstance(answer, Knock):
            return JSONResponse({"number": answer.number})
        return JSONResponse({"token": answer, "name": self._sharing.seat_name(card.role)})

    async def seat(self, request: Request) -> Response:
        caller = self._caller(request)
        data = await self._read(caller, lambda: self._pages.for_script(caller.role))
        return Response(data, media_type="application/json")

    async def commands(self, request: Request) -> Response:
        caller, asked = self._caller(request), await body_of(request, _Commands)
        self._door.charge(caller.token, (len(asked.lines) - 1) * limits.LINE_COST)
        seen = asked.seen or ""
        return await self._give(caller, lambda: caller.seat.do(asked.lines, asked.id, seen))

    async def form(self, request: Request) -> Response:
        caller, asked = self._caller(request), await body_of(request, _Filled)
        if why := limits.too_long(asked.typed.values()):
            raise RefusedError(413, why)
        lines = sum(text.count("\n") for text in asked.typed.values())
        self._door.charge(caller.token, lines * limits.LINE_COST)
        form = form_request(asked.form)
        return await self._give(
            caller, lambda: caller.seat.fill(form, asked.typed, asked.id, asked.seen)
        )

    async def page(self, request: Request) -> Response:
        caller, asked = self._caller(request), await body_of(request, _Looking)
        answer = await self._read(
            caller,
            lambda: to_json(
                self._pages.answer(caller.role, asked.look, asked.drafts, asked.have, asked.wide)
            ),
        )
        return Response(answer, media_type="application/json")

    async def wait(self, request: Request) -> Response:
        token, role, _ = self._caller(request)
        if self._waits[token] >= limits.WAITS:
            raise RefusedError(429, "This device has too many pages open.")
        self._waits[token] += 1
        news = asyncio.ensure_future(self.updates.wait(role, request.query_params.get("since", "")))
        gone = asyncio.ensure_future(_disconnection(request))
        try:
            while not (news.done() or gone.done()):
                await asyncio.wait((news, gone), timeout=1, return_when=asyncio.FIRST_COMPLETED)
                self._door.still_valid(token)
            return JSONResponse({"stamp": news.result() if news.done() else ""})
        finally:
            self._waits[token] -= 1
            news.cancel()
            gone.cancel()

    async def backing(self, request: Request) -> Response:
        self._door.charge(self._caller(request).token, limits.SCAN_COST)
        if (backing := self._pages.map.base_map.backing) is None:
            raise HTTPException(404)
        return Response(
            backing.data, media_type="image/jpeg", headers={"content-encoding": "identity"}
        )

    async def clock(self, request: Request) -> Response:
        caller, asked = self._caller(request), await body_of(request, _Clock)

        def keep() -> Report:
            if asked.do == "arrived" or asked.do == "waiting":
                caller.seat.answer_cue(asked.key, asked.cue, asked.do)
            else:
                caller.seat.run_clock(asked.key, asked.do == "start")
            return Report()

        return await self._give(caller, keep)

    async def manage(self, request: Request) -> Response:
        caller, asked = self._caller(request), await body_of(request, _Manage)
        if caller.role.kind != "staff":
            raise IllegalError("Only staff give out cards.")
        sharing, door = self._sharing, self._door

        def manage() -> None:
            if asked.do in ("let in", "decline"):
                for knock in (knock for knock in door.knocks() if str(knock.number) == asked.who):
                    door.answer(knock, asked.do == "let in")
            else:
                for role in (role for role in sharing.posts() if role.key == asked.who):
                    (sharing.cards.issue if asked.do == "issue" else sharing.cards.revoke)(role)

        await self._read(caller, manage)
        return JSONResponse({"report": ""})

    def _caller(self, request: Request) -> _Caller:
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        token = token.strip() if scheme.lower() == "bearer" else ""
        role = self._door.role_of(token, _address(request))
        return _Caller(token, role, self._sharing.seat(role))

    async def _read(self, caller: _Caller, job: Callable[[], T]) -> T:
        async with self._turns[caller.token, "pages"]:
            self._door.still_valid(caller.token)
            return await self.updates.work(job)

    async def _give(self, caller: _Caller, job: Callable[[], Report]) -> Response:
        async with self._turns[caller.token, "host"]:
            self._door.still_valid(caller.token)
            if self._sharing.host.closed:
                raise FileError
            report = await asyncio.wrap_future(self._sharing.host.later(job))
        return JSONResponse({"report": str(report)})


async def _disconnection(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


async def _refuse(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        error = RefusedError(error.status_code, f"{error.detail}.")
    elif not isinstance(error, CommandError | FileError | RefusedError):
        error = RefusedError(500, "The laptop met a fault of its own. Tell staff.")
    if isinstance(error, RefusedError) and error.status == 429:
        await asyncio.sleep(limits.TOO_MANY_S)
    return refusal(error)


def application(sharing: Sharing, address: str) -> ASGIApp:
    routes = _Routes(sharing)
    posted = {
        "/api/commands": routes.commands,
        "/join": routes.join,
        "/page": routes.page,
        "/form": routes.form,
        "/clock": routes.clock,
        "/manage": routes.manage,
    }
    app = Starlette(
        routes=[
            *(Route(path, answer, methods=["POST"]) for path, answer in posted.items()),
            Route("/api/seat", routes.seat),
            Route("/wait", routes.wait),
            Route("/backing", routes.backing),
            Route("/", routes.asset),
            Route("/files/{name}", routes.asset),
        ],
        middleware=[Middleware(GZipMiddleware, compresslevel=4)],
        exception_handlers=dict.fromkeys(
            (CommandError, FileError, RefusedError, HTTPException, Exception), _refuse
        ),
        lifespan=lambda _: routes.updates.running(sharing.host),
    )
    app.router.redirect_slashes = False
    return Guard(app, address)
