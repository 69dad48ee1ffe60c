"""`tunisgui serve`, as a script runs it."""

import json
import socket
import subprocess
import sys
from contextlib import contextmanager

from tests.web.hall import Client, convention
from tunisgui.cli import main


@contextmanager
def served(path):
    command = [sys.executable, "-m", "tunisgui", "serve", str(path), "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            yield process, json.loads(process.stdout.readline())
        finally:
            process.kill()


def client(said, role):
    token = next(seat["token"] for seat in said["seats"] if seat["role"] == role)
    return Client(int(said["url"].rpartition(":")[2]), token)


def saved(tmp_path):
    with convention(commanders=1) as game:
        game.save_as(tmp_path / "a.campaign")
    return tmp_path / "a.campaign"


def test_it_lists_the_seats_and_keeps_them_and_its_answers_through_a_kill(tmp_path):
    with served(saved(tmp_path)) as (_, first):
        assert first["url"].startswith("http://127.0.0.1:")
        assert [(s["role"], s["side"], s["table"]) for s in first["seats"]] == [
            ("staff", None, None),
            *(("high-command", side, None) for side in ("allies", "axis")),
            *(("referee", None, table) for table in range(1, 7)),
            *(("commander", side, None) for side in ("allies", "axis")),
            ("public", None, None),
        ]
        assert all(seat["link"].startswith(first["url"] + "/#") for seat in first["seats"])
        drawn = client(first, "staff").give("draw", id="draw")
    with served(tmp_path / "a.campaign") as (process, second):
        assert [s["token"] for s in second["seats"]] == [s["token"] for s in first["seats"]]
        assert client(second, "staff").give("draw", id="draw").raw == drawn.raw
        if sys.platform != "win32":
            process.terminate()
            assert (process.wait(30), process.stderr.read()) == (0, b"")


def test_it_says_why_it_cannot_start(tmp_path, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", str(saved(tmp_path)), "--port", str(taken.getsockname()[1])]) == 2
    assert "another program is using that port" in capsys.readouterr().err
    assert main(["serve", str(tmp_path / "none.campaign")]) == 2
    assert "none.campaign" in capsys.readouterr().err
    assert main(["serve", str(tmp_path / "a.campaign"), "--port", "70000"]) == 2
