"""The guards that every page is served under, on a thread of its own: files, and a WebSocket for each."""

import asyncio
import errno
import json
import logging
import socket
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from http import HTTPStatus
from inspect import signature
from pathlib import Path
from threading import Thread
from typing import NamedTuple, TypeVar

from websockets.asyncio.server import ServerConnection, serve
from websockets.datastructures import Headers
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from controller.web.access import is_our_host
from userfiles.errors import MalformedError, ReedlightError

Result = TypeVar("Result")

REQUESTS_A_SECOND = 50
REQUESTS_AT_ONCE = 200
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


class SocketLimits(NamedTuple):
    """How much a server takes from its pages."""

    message_bytes: int
    sockets: int
    sockets_an_address: int


def listen(address: str, port: int) -> socket.socket:
    try:
        return socket.create_server((address, port))
    except (OSError, OverflowError) as error:
        busy = getattr(error, "errno", None) == errno.EADDRINUSE
        cause = "is in use" if busy else "is not one that this user may open"
        raise ReedlightError(
            f"port {port} {cause}: choose another with --port, or any with --port 0."
        ) from None


def call_checked(name: str, method: Callable[..., Result], arguments: Sequence[object]) -> Result:
    """Carry out a request, if its arguments are of the types that `method` is annotated with."""
    kinds = [parameter.annotation for parameter in signature(method).parameters.values()]
    if len(arguments) != len(kinds) or not all(map(isinstance, arguments, kinds)):
        raise wrong_arguments(name)
    return method(*arguments)


def wrong_arguments(request: str) -> MalformedError:
    return MalformedError(f"the request {request} has the wrong arguments. Reload the page.")


async def requests_on(connection: ServerConnection) -> AsyncIterator[tuple[int, str, list[object]]]:
    """Each one's number, name and arguments. A page that floods, or sends anything else, is closed."""
    clock = asyncio.get_running_loop().time
    allowance, last = float(REQUESTS_AT_ONCE), clock()
    async for message in connection:
        allowance = min(allowance + (clock() - last) * REQUESTS_A_SECOND, REQUESTS_AT_ONCE) - 1
        last = clock()
        if allowance < 0:
            limit = f"The limit is {REQUESTS_A_SECOND} requests a second."
            await connection.close(CloseCode.POLICY_VIOLATION, limit)
            return
        try:
            request = json.loads(message)
        except (ValueError, RecursionError):
            request = None
        match request:
            case [int(number), str(name), *arguments]:
                yield number, name, arguments
            case _:
                usage = "A request is [NUMBER, NAME, ARGUMENT...] in JSON."
                await connection.close(CloseCode.UNSUPPORTED_DATA, usage)
                return


class Host:
    """Serves a folder of files, and hands each WebSocket to a handler."""

    def __init__(
        self,
        files: Iterable[Path],
        open_page: Callable[[ServerConnection], Awaitable[None]],
        limits: SocketLimits,
        page_headers: Callable[[Request], dict[str, str]] = lambda _: {},
        page_status: HTTPStatus = HTTPStatus.OK,
    ) -> None:
        self._page_headers, self._page_status = page_headers, page_status
        self._files = {f"/{file.name}": file for file in files if file.suffix in _TYPES}
        self._files["/"] = self._files["/index.html"]
        self._open_page, self._limits = open_page, limits
        self._sockets: dict[ServerConnection, str] = {}
        self.loop = asyncio.SelectorEventLoop()
        self._stop = asyncio.Event()

    @contextmanager
    def running(self, listener: socket.socket) -> Iterator[None]:
        def run() -> None:
            with asyncio.Runner(loop_factory=lambda: self.loop) as runner:
                runner.run(self._serve(listener))

        thread = Thread(target=run, name="page", daemon=True)
        thread.start()
        try:
            yield
        finally:
            self.loop.call_soon_threadsafe(self._stop.set)
            thread.join()

    async def _serve(self, listener: socket.socket) -> None:
        sockets, limits = self._sockets, self._limits

        class Counted(ServerConnection):
            """A connection that counts towards the limits for as long as it is open."""

            def connection_made(self, transport: asyncio.BaseTransport) -> None:
                super().connection_made(transport)
                address = sockets[self] = (self.remote_address or [""])[0]
                from_there = Counter(sockets.values())[address]
                if len(sockets) > limits.sockets or from_there > limits.sockets_an_address:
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
            max_size=limits.message_bytes,
            ping_interval=PING_S,
            ping_timeout=PING_S,
            close_timeout=1,
            server_header=None,
            logger=_library_log,
        )
        await self._stop.wait()
        # Whatever waits for a scan loop that has stopped never finishes: the runner cancels it all.
        server.close(close_connections=False)
        for connection in list(sockets):
            connection.transport.abort()
        await asyncio.sleep(0)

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
        status = HTTPStatus.OK
        if self._files[path].suffix == ".html":
            status, headers = self._page_status, headers | self._page_headers(request)
        return Response(status, status.phrase, Headers(headers), body)
