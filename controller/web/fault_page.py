"""All that a box serves while its board cannot start. Nobody can be let in then, so anybody may read why."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed

from controller.web.door import words_for
from controller.web.hosting import STATIC, Host, SocketLimits, listen, requests_on

LIMITS = SocketLimits(message_bytes=2**10, sockets=128, sockets_an_address=48)


class _Lines:
    """The pages that are open. They belong to the server's thread."""

    def __init__(self, language: str, fault: str) -> None:
        self._language, self._fault = language, fault
        self._open: set[ServerConnection] = set()

    def tell(self, fault: str) -> None:
        self._fault = fault
        broadcast(self._open, json.dumps({"fault": fault}))

    async def serve(self, connection: ServerConnection) -> None:
        assert connection.request is not None
        words = words_for(connection.request, self._language)
        self._open.add(connection)
        with suppress(ConnectionClosed):
            await connection.send(json.dumps({"words": words.section(), "fault": self._fault}))
            async for number, _, _ in requests_on(connection):
                await connection.send(json.dumps({"answer": {"to": number, "result": None}}))
        self._open.remove(connection)


@contextmanager
def showing_fault(port: int, language: str, fault: str) -> Iterator[Callable[[str], object]]:
    """Yields the way to show another. The page's status fails the trial of a release that gets no further."""
    lines = _Lines(language, fault)
    host = Host(STATIC.iterdir(), lines.serve, LIMITS, page_status=HTTPStatus.SERVICE_UNAVAILABLE)
    with listen("", port) as listener, host.running(listener):
        yield lambda fault: host.loop.call_soon_threadsafe(lines.tell, fault)
