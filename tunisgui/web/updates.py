"""Tells each waiting page when something that its seat sees has changed, and at no other time."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from tunisgui.engine.roles import Role
from tunisgui.host.host import Host
from tunisgui.web import limits

T = TypeVar("T")
_TICK_S = 2  # clocks and staff's list of seats change with no command


class Updates:
    def __init__(self, stamp: Callable[[Role], str]) -> None:
        """`stamp` is a digest of all that a seat's page shows."""
        self._stamp = stamp
        # One thread draws every page in turn, so the window never competes with more.
        self._worker = ThreadPoolExecutor(1, "pages")
        self._waiting: dict[Role, dict[asyncio.Future[str], str]] = {}
        # Two rounds, so that those who give orders never wait behind forty who only read.
        self._stirred = {True: asyncio.Event(), False: asyncio.Event()}

    async def work(self, job: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._worker, job)

    async def wait(self, role: Role, since: str) -> str:
        """The seat's stamp, once it is not `since`, or after a fixed time."""
        answer: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        waiting = self._waiting.setdefault(role, {})
        waiting[answer] = since
        try:
            async with asyncio.timeout(limits.WAIT_S):
                await self._check(role)
                return await answer
        except TimeoutError:
            return since
        finally:
            del waiting[answer]

    @contextlib.asynccontextmanager
    async def running(self, host: Host) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()

        def stir() -> None:
            with contextlib.suppress(RuntimeError):  # the loop has just closed
                for stirred in self._stirred.values():
                    loop.call_soon_threadsafe(stirred.set)

        unsubscribe = host.subscribe(stir)
        tasks = [loop.create_task(self._follow(audiences)) for audiences in self._stirred]
        yield
        unsubscribe()
        for task in tasks:
            task.cancel()
        self._worker.shutdown(wait=False)

    async def _follow(self, audiences: bool) -> None:
        stirred = self._stirred[audiences]
        while True:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(stirred.wait(), _TICK_S)
            stirred.clear()
            for role in [role for role in self._waiting if role.is_audience == audiences]:
                # The page that asks for itself is told what is wrong; the others must go on.
                with contextlib.suppress(Exception):
                    await self._check(role)

    async def _check(self, role: Role) -> None:
        if waiting := dict(self._waiting[role]):
            stamp = await self.work(lambda: self._stamp(role))
            for answer, since in waiting.items():
                if since != stamp and not answer.done():
                    answer.set_result(stamp)
