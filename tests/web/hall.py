"""A campaign shared on loopback, and a script's way into it."""

import http.client
import json
import uuid
from typing import NamedTuple

from tests.helpers import play
from tunisgui import Campaign
from tunisgui.campaign import host_of
from tunisgui.engine.roles import Role
from tunisgui.web.server import Server
from tunisgui.web.sharing import Sharing

STAFF, PUBLIC = Role("staff"), Role("public")
ALLIES, AXIS = Role.of("allies"), Role.of("axis")
FRONT = ["Djefna", "Sidi Nsir", "Medjez el Bab", "Bou Arada", "Pichon", "Sidi Bou Zid"]


def referee(table):
    return Role("referee", table=table)


def convention(seed=1, commanders=13, **settings):
    """The authors' hall: 36 people and six tables."""
    game = Campaign.new("race-for-tunis", seed, settings=settings)
    for side in ("allies", "axis"):
        play(
            game,
            " | ".join(f"join {side} commander {side.title()} {n + 1}" for n in range(commanders)),
        )
        play(game, f"join {side} high command {side} chief | join {side} high command {side} aide")
    play(game, " | ".join(f"join referee Referee {n + 1}" for n in range(6)))
    return game


def six_battles(**settings):
    game = convention(**settings)
    for n, box in enumerate(FRONT, 1):
        game.do(f"override place A{n} X{n} at {box}")
        play(game, f"assign A{n} to Allies {n} | assign X{n} to Axis {n}")
    play(game, "weather 1 | move")
    return game


def advance(game, day, step):
    """The computer plays both sides up to that step, and gives its orders there."""
    while True:
        for side in ("allies", "axis"):
            lines = ["commandeer"]
            while lines and lines[-1].startswith("commandeer"):  # more follows the dice
                for line in (lines := game.advise(side)):
                    game.do(line, side)
        if ((view := game.view()).day, view.step) == (day, step):
            return
        if contest := next((each for each in view.contests if not each.winner), None):
            game.do(f"rolloff {contest.units[0][0]}")
        elif view.step == "draw":
            game.do(
                "draw" if any(part.due for part in view.reinforcements.values()) else "weather 1"
            )
        elif view.step == "battles":
            play(game, "settle all | " * bool(view.battles) + "end day")
        else:
            game.do("move")


class Answer(NamedTuple):
    status: int
    raw: bytes
    headers: dict

    @property
    def body(self):
        return json.loads(self.raw)


class Client:
    def __init__(self, port, token=""):
        self.port, self.token = port, token

    def ask(self, path, body=None, headers=None, timeout=30):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=timeout)
        data = body if body is None or isinstance(body, bytes) else json.dumps(body)
        sent = {"Authorization": f"Bearer {self.token}"} | (headers or {})
        try:
            connection.request("GET" if body is None else "POST", path, data, sent)
            answer = connection.getresponse()
            return Answer(answer.status, answer.read(), dict(answer.getheaders()))
        finally:
            connection.close()

    def seat(self):
        return self.ask("/api/seat").body

    def give(self, *lines, id=None, **more):
        return self.ask("/api/commands", {"id": id or uuid.uuid4().hex, "lines": lines, **more})

    def page(self, wide=False, drafts=None, **look):
        return self.ask("/page", {"look": look, "wide": wide, "drafts": drafts or {}})


class Hall:
    def __init__(self, game, port=0):
        self.game, self.host = game, host_of(game)
        self.sharing = Sharing(self.host)
        self.sharing.cards.provide([STAFF])
        self.server = Server(self.sharing, "127.0.0.1", port)
        self.port = self.sharing.cards.port

    def card(self, role):
        self.sharing.posts()
        return self.sharing.cards.of(role)

    def client(self, role=None):
        return Client(self.port, self.card(role).token if role else "")

    def link(self, role):
        return self.sharing.link(self.card(role))

    def join(self, device, **card):
        return self.client().ask("/join", {"device": f"{device:016}", **card})
