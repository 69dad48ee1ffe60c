"""Listens on one address, on a thread of its own."""

import asyncio
import contextlib
import errno
import socket
import threading
from collections import Counter
from typing import Any

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from tunisgui.engine.errors import FileError
from tunisgui.storage.textfile import cause
from tunisgui.web import limits
from tunisgui.web.door import Door
from tunisgui.web.networks import is_loopback
from tunisgui.web.routes import application
from tunisgui.web.sharing import Sharing

_IDLE_S = limits.REQUEST_S + limits.WAIT_S  # from one answer to the next
_WHY = {
    errno.EADDRINUSE: "another program is using that port",
    errno.EADDRNOTAVAIL: "this machine is not on that network now",
}


def _listen(address: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        listener = socket.create_server((address, port), family=family, backlog=limits.CONNECTIONS)
    except OSError as error:
        why = _WHY.get(error.errno or 0) or cause(error)
        raise FileError(f"Cannot share on {address}, port {port}: {why}.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _protocol(door: Door) -> type[asyncio.Protocol]:
    """uvicorn's own limit is for all addresses together, and it waits for ever for a request."""
    open_from = Counter[str]()

    class Limited(H11Protocol):
        def connection_made(self, transport: Any) -> None:
            super().connection_made(transport)
            self._address = address = self.client[0] if self.client else ""
            self._timer = self.loop.call_later(_IDLE_S, transport.abort)
            open_from[address] += 1
            door.reached |= address != (self.server or ("",))[0]
            greedy = open_from[address] > limits.CONNECTIONS_PER_ADDRESS
            if len(self.connections) > limits.CONNECTIONS or (greedy and not is_loopback(address)):
                door.note(address, "has too many connections open")
                transport.abort()

        def on_response_complete(self) -> None:
            self._timer.cancel()
            self._timer = self.loop.call_later(_IDLE_S, self.transport.abort)
            super().on_response_complete()

        def connection_lost(self, exc: Exception | None) -> None:
            self._timer.cancel()
            open_from.subtract([self._address])
            super().connection_lost(exc)

        def shutdown(self) -> None:
            """At once. A command that was on its way is sent again, and is done only once."""
            self.transport.abort()

    return Limited


class Server:
    def __init__(self, sharing: Sharing, address: str, port: int) -> None:
        """It is listening on return. A `FileError` says why it cannot."""
        sharing.posts()
        app, door = application(sharing, address), sharing.door
        with contextlib.ExitStack() as unless_started:
            listener = unless_started.enter_context(_listen(address, port))
            sharing.cards.remember_place(address, listener.getsockname()[1])
            unless_started.pop_all()
        config = uvicorn.Config(
            app,
            http=_protocol(door),
            loop="none",
            ws="none",
            lifespan="on",
            log_config=None,
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=limits.REQUEST_S,
            backlog=limits.CONNECTIONS,
        )
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(
            target=self._server.run, args=([listener],), name="sharing", daemon=True
        )
        self._thread.start()

    def stop(self) -> None:
        self._server.should_exit = True
        self._thread.join(limits.REQUEST_S)
