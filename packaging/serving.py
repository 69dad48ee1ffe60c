"""Tries an installed program's `serve` on this machine's own address, as a phone would."""

import json
import subprocess
import threading
from collections.abc import Sequence
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from common import ROOT, BuildError, files_in, require

_PATIENCE_S = 300


def try_serving(program: Sequence[str | Path], campaign: str | Path, **options: Any) -> None:
    """`options` are those of `subprocess.Popen`."""
    words = [*program, "serve", campaign, "--host", "127.0.0.1", "--port", "0", "--json"]
    options |= {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(words, encoding="utf-8", errors="replace", **options) as server:
        alarm = threading.Timer(_PATIENCE_S, server.kill)
        alarm.start()
        try:
            said = ""
            for line in server.stdout or ():
                if line.startswith("{"):
                    return _visit(**json.loads(line))
                said += line
            raise BuildError(f"{said}serve did not start.")
        finally:
            alarm.cancel()
            server.terminate()


def _visit(url: str, seats: list[dict[str, Any]]) -> None:
    def fetch(path: str, token: str = "", body: object = None) -> bytes:
        with closing(HTTPConnection(urlsplit(url).netloc, timeout=_PATIENCE_S)) as connection:
            method, data = ("POST", json.dumps(body)) if body else ("GET", None)
            connection.request(method, path, data, {"Authorization": f"Bearer {token}"})
            answer = connection.getresponse()
            require(answer.status == 200, f"{path} is answered with {answer.status}")
            return answer.read()

    require(b"/files/main.js" in fetch("/"), "the first page loads no script")
    # The self-test knows only the files that the program has, not those that it should have.
    files = files_in(ROOT / "resources/web")
    for file in files:
        require(fetch(f"/files/{file.name}") == file.read_bytes(), f"{file.name} differs")
    for seat in seats:
        require(json.loads(fetch("/api/seat", seat["token"]))["view"], "a seat sees nothing")
    [staff] = (seat["token"] for seat in seats if seat["role"] == "staff")
    before = fetch("/api/seat", staff)
    fetch("/api/commands", staff, {"id": "trial", "lines": ["note Served"]})
    require(fetch("/api/seat", staff) != before, "a command changed nothing")
    print(f"It serves {len(files)} files and {len(seats)} seats, and takes a command.", flush=True)
