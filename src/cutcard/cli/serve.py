"""`cutcard serve`: the web app."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated

from cutcard._extras import require_extra
from cutcard.cli.console import tell
from cutcard.cli.options.common import option
from cutcard.cli.output import INTERRUPTED, JsonOption, print_json
from cutcard.parallel.runs import result_of

SERVER = "The server"


def serve(
    port: Annotated[
        int, option("--port", "N", SERVER, "The port to listen on; 0 takes any that is free.")
    ] = 8021,
    host: Annotated[
        str, option("--host", "ADDRESS", SERVER, "Where to listen; 0.0.0.0 lets your network in.")
    ] = "127.0.0.1",
    as_json: JsonOption = False,
) -> None:
    """The calculator, planner and trainer, in your browser.

    \b
    Examples:
      cutcard serve
      cutcard serve --port 9000
    """
    require_extra("web", "fastapi", "uvicorn")
    from cutcard.web.guards import is_loopback
    from cutcard.web.server import listen, make_server, url_of

    with listen(host, port) as listener:
        from cutcard.web.app import make_app  # slow, so a port in use is refused first

        server = make_server(make_app(host))
        address, port = listener.getsockname()[:2]
        if not is_loopback(address):
            tell("Warning: there is no password. Anyone who can reach this port can use cutcard.")
        signal.signal(signal.SIGINT, _stop_at_once)
        if as_json:
            print_json({"url": url_of(listener), "host": address, "port": port})
        else:
            print(f"cutcard is at {url_of(listener)} (Ctrl-C stops it)", flush=True)
        # Off the main thread, uvicorn leaves Ctrl-C to us; it would wait for every request.
        result_of(ThreadPoolExecutor(1).submit(server.run, [listener]))


def _stop_at_once(*_: object) -> None:
    """A usual exit would wait for any plan or compilation, and the server has nothing to save."""
    os._exit(INTERRUPTED)
