"""Serves the editor on loopback, under the same guards as the page."""

import asyncio
import json
import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from controller.design.requests import Requests
from controller.design.saver import in_words
from controller.design.studio import Studio
from controller.design.views import Json
from controller.web.access import LOOPBACK
from controller.web.hosting import STATIC, Host, SocketLimits, listen, requests_on

LIMITS = SocketLimits(message_bytes=8 * 1024 * 1024, sockets=32, sockets_an_address=32)
"""The page scales a photo down before it sends it."""
SHARED = ("dom.js", "icon.svg", "link.js", "page.css")

log = logging.getLogger(__name__)


@contextmanager
def serving_editor(data_dir: Path, port: int) -> Iterator[str]:
    """Yields its address."""
    with ExitStack() as stack:
        listener = stack.enter_context(listen(LOOPBACK, port))
        studio = stack.enter_context(Studio(data_dir))
        files = [*(STATIC / name for name in SHARED), *Path(__file__).with_name("static").iterdir()]
        host = Host(files, lambda connection: _Page(connection, studio).serve(), LIMITS)
        stack.enter_context(host.running(listener))
        yield f"http://{LOOPBACK}:{listener.getsockname()[1]}/"


class _Page:
    """It is sent only the sections that have changed. Work is done off the loop, for one page at a time."""

    def __init__(self, connection: ServerConnection, studio: Studio) -> None:
        assert connection.request is not None
        self._connection, self._turns = connection, studio.turns
        self._requests = Requests(studio, connection.request.path.partition("?")[2])
        self._sent: Json = {}

    async def serve(self) -> None:
        try:
            with suppress(ConnectionClosed):
                await self._connection.send(await asyncio.to_thread(self._message))
                async for request in requests_on(self._connection):
                    await self._connection.send(await asyncio.to_thread(self._message, request))
        except Exception:
            log.exception("The editor's page was closed by a fault.")

    def _message(self, request: tuple[int, str, list[object]] | None = None) -> str:
        with self._turns:
            answer = {"answer": {"to": request[0], **self._answer(*request[1:])}} if request else {}
            sections = self._requests.sections()
        news = {name: value for name, value in sections.items() if self._sent.get(name, ...) != value}
        self._sent |= news
        return json.dumps(news | answer, separators=(",", ":"))

    def _answer(self, name: str, arguments: list[object]) -> Json:
        try:
            return {"result": self._requests.carry_out(name, arguments)}
        except Exception as error:
            return {"error": in_words(error)}
