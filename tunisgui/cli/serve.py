"""`tunisgui serve`"""

import argparse
import json
import signal
import time
from contextlib import closing, suppress
from pathlib import Path

from tunisgui.campaign import is_campaign
from tunisgui.cli.common import UsageError, add_source
from tunisgui.host.host import Host
from tunisgui.host.solo import solo_of


def configure(parser: argparse.ArgumentParser) -> None:
    add_source(parser, "CAMPAIGN", "a campaign file")
    parser.add_argument("--host", metavar="ADDRESS", default="127.0.0.1", help="where to listen")
    parser.add_argument("--port", metavar="N", type=int, help="0 picks a free one")
    parser.add_argument("--json", action="store_true", help="print the seats as one line of JSON")


def run(options: argparse.Namespace) -> None:
    from tunisgui.web.server import Server
    from tunisgui.web.sharing import STAFF_ROLE, Sharing

    if options.port is not None and not 0 <= options.port < 2**16:
        raise UsageError("A port is a number from 0 to 65535.")
    if not options.host:
        raise UsageError("--host needs an address. 0.0.0.0 is every network.")
    if Path(options.source).exists() and not is_campaign(options.source):
        raise UsageError(f"{options.source}: is not a campaign file. Start one from it first.")
    with closing(Host.open(Path(options.source))) as host, suppress(KeyboardInterrupt):
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        sharing = Sharing(host, solo_of(host))
        sharing.cards.provide([STAFF_ROLE])  # with no window, it is the only way to run the game
        port = sharing.cards.port if options.port is None else options.port
        server = Server(sharing, options.host, port)
        try:
            cards = [(each.post, each.card) for each in sharing.standings() if each.card]
            seats = [
                {
                    "role": post.role.kind,
                    "side": post.role.side,
                    "table": post.role.table,
                    "name": post.name,
                    "link": sharing.link(card),
                    "code": card.printed_code,
                    "token": card.token,
                }
                for post, card in cards
            ]
            lines = [f"Serving at {sharing.url} until Ctrl+C."]
            lines += (f"{seat['name']:<24} {seat['code']}  {seat['link']}" for seat in seats)
            as_json = json.dumps({"url": sharing.url, "seats": seats})
            print(as_json if options.json else "\n".join(lines), flush=True)
            while True:
                time.sleep(1)
                host.clocks.keep_saved(sharing.seat(STAFF_ROLE).snapshot().sittings)
        finally:
            server.stop()
