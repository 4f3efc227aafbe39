"""The web server, on a thread of its own: the page's files, and a WebSocket for each open page."""

import asyncio
import errno
import logging
import socket
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from http import HTTPStatus
from pathlib import Path
from threading import Thread
from typing import NamedTuple

from websockets.asyncio.server import ServerConnection, serve
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from controller.runtime.shell import Shell
from controller.web.access import LOOPBACK, Keys, is_our_host
from controller.web.page import CROWDED_OUT, Page
from controller.web.watch import Watch
from hardware.virtual import Model
from userfiles.errors import ReedlightError

MAX_MESSAGE_BYTES = 4096
MAX_PAGES_A_KEY = 8
MAX_SOCKETS = 128
MAX_SOCKETS_AN_ADDRESS = 48
PING_S = 10

STATIC = Path(__file__).with_name("static")
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_HEADERS = {
    "Connection": "close",
    "Cache-Control": "no-cache",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}
_POLICY = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; connect-src ws://{}"

_library_log = logging.getLogger(f"{__name__}.websockets")
# It would print a traceback for each connection that a browser opens in advance and never uses.
_library_log.setLevel(logging.CRITICAL)
log = logging.getLogger(__name__)


class Site(NamedTuple):
    url: str
    """With phones on, the table link: it holds the table's key."""
    port: int


@contextmanager
def serving(shell: Shell, *, port: int, hands: Model | None, phones: bool = False) -> Iterator[Site]:
    """Enter and leave on the scan loop's thread. Without `hands` the page is a live view."""
    with ExitStack() as stack:
        listener = stack.enter_context(_listen("" if phones else LOOPBACK, port))
        port = listener.getsockname()[1]
        keys = Keys(shell.saves.folder, port) if phones else None
        watch = Watch(shell, hands)
        stack.enter_context(_Server(watch, keys).running(listener))
        shell.observers.append(watch.observe)
        stack.callback(shell.observers.remove, watch.observe)
        yield Site(keys.table_link if keys else f"http://{LOOPBACK}:{port}/", port)


def _listen(address: str, port: int) -> socket.socket:
    try:
        return socket.create_server((address, port))
    except (OSError, OverflowError) as error:
        busy = getattr(error, "errno", None) == errno.EADDRINUSE
        cause = "is in use" if busy else "is not one that this user may open"
        raise ReedlightError(
            f"port {port} {cause}: choose another with --port, or any with --port 0."
        ) from None


class _Server:
    def __init__(self, watch: Watch, keys: Keys | None) -> None:
        self._watch, self._keys = watch, keys
        self._files = {f"/{file.name}": file for file in STATIC.iterdir() if file.suffix in _TYPES}
        self._files["/"] = self._files["/index.html"]
        self._pages: list[Page] = []
        self._sockets: dict[ServerConnection, str] = {}
        self._loop = asyncio.SelectorEventLoop()
        self._stop = asyncio.Event()

    @contextmanager
    def running(self, listener: socket.socket) -> Iterator[None]:
        def run() -> None:
            with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
                runner.run(self._serve(listener))

        self._watch.on_change = lambda: self._pages and self._loop.call_soon_threadsafe(self._wake)
        thread = Thread(target=run, name="page", daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._watch.on_change = lambda: None
            self._loop.call_soon_threadsafe(self._stop.set)
            thread.join()

    async def _serve(self, listener: socket.socket) -> None:
        sockets = self._sockets

        class Counted(ServerConnection):
            def connection_made(self, transport: asyncio.BaseTransport) -> None:
                super().connection_made(transport)
                address = sockets[self] = (self.remote_address or [""])[0]
                if len(sockets) > MAX_SOCKETS or Counter(sockets.values())[address] > MAX_SOCKETS_AN_ADDRESS:
                    self.transport.abort()

            def connection_lost(self, exc: Exception | None) -> None:
                sockets.pop(self, None)
                super().connection_lost(exc)

        server = await serve(
            self._open_page,
            sock=listener,
            create_connection=Counted,
            process_request=self._respond,
            compression=None,
            max_size=MAX_MESSAGE_BYTES,
            ping_interval=PING_S,
            ping_timeout=PING_S,
            close_timeout=1,
            server_header=None,
            logger=_library_log,
        )
        await self._stop.wait()
        # The scan loop has stopped, so whatever waits for it never finishes: the runner cancels it all.
        server.close(close_connections=False)
        for connection in list(sockets):
            connection.transport.abort()
        await asyncio.sleep(0)

    def _wake(self) -> None:
        for page in self._pages:
            page.changed.set()

    def _respond(self, connection: ServerConnection, request: Request) -> Response | None:
        """A file or a refusal; None lets a WebSocket open."""
        host, path = ",".join(request.headers.get_all("Host")), request.path.partition("?")[0]
        if not is_our_host(host, connection.local_address[0]):
            return connection.respond(HTTPStatus.FORBIDDEN, "Open the address that reedlight printed.\n")
        if path == "/live":
            if request.headers.get_all("Origin") == [f"http://{host}"]:
                return None
            return connection.respond(HTTPStatus.FORBIDDEN, "Only reedlight's own page may connect.\n")
        if path not in self._files:
            return connection.respond(HTTPStatus.NOT_FOUND, "There is no such page.\n")
        body = self._files[path].read_bytes()
        headers = _HEADERS | {
            "Content-Type": f"{_TYPES[self._files[path].suffix]}; charset=utf-8",
            "Content-Length": str(len(body)),
            "Content-Security-Policy": _POLICY.format(host),
        }
        return Response(HTTPStatus.OK, HTTPStatus.OK.phrase, Headers(headers), body)

    async def _open_page(self, connection: ServerConnection) -> None:
        assert connection.request is not None
        key = connection.request.path.partition("?")[2] if self._keys else ""
        page = Page(connection, self._watch, self._keys, key, self._pages)
        twins = [other for other in self._pages if other.key == key]
        self._pages.append(page)
        self._wake()
        try:
            # The oldest goes, since a phone that has slept leaves a dead connection behind.
            if len(twins) >= MAX_PAGES_A_KEY:
                await twins[-MAX_PAGES_A_KEY].connection.close(CROWDED_OUT)
            await page.serve()
        except Exception:
            log.exception("A page was closed by a fault.")
        finally:
            self._pages.remove(page)
            page.requests.leave()
            self._wake()
