"""Running the web app inside the tests' process."""

from contextlib import contextmanager
from threading import Thread

from cutcard.web.guards import LOOPBACK
from cutcard.web.server import listen, make_server, url_of


@contextmanager
def serving(app):
    """The URL of `app`, served on a free loopback port for as long as the block lasts."""
    server = make_server(app)
    with listen(LOOPBACK, 0) as listener:
        thread = Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        try:
            yield url_of(listener)
        finally:
            server.should_exit = True
            thread.join()
