"""Who may open the page. With phones on, the table has a key, and so has each seat of each game."""

import hmac
import logging
import re
import secrets
import socket
from base64 import urlsafe_b64encode
from ipaddress import IPv4Address
from pathlib import Path
from typing import Any

from ifaddr import get_adapters

from engine.match import Match
from userfiles.disk import read_text, replace_file
from userfiles.errors import ReedlightError

LOOPBACK = "127.0.0.1"
LINK_FILE = "table-link.txt"
KEY_BYTES = 15
_KEY_IN_LINK = re.compile(r"#([\w-]{20})\s*$", re.ASCII)

log = logging.getLogger(__name__)


class Keys:
    """Seats' keys are worked out from the table's, so one file lets them all outlast a restart."""

    def __init__(self, folder: Path, port: int) -> None:
        self._port = port
        file = folder / LINK_FILE
        try:
            kept = _KEY_IN_LINK.search(read_text(file, 1024))
        except ReedlightError:
            kept = None
        self._table = kept[1] if kept else secrets.token_urlsafe(KEY_BYTES)
        self.table_link = self._link(self._table, LOOPBACK)
        try:
            replace_file(file, f"{self.table_link}\n")
            file.chmod(0o600)
        except OSError as error:
            log.warning("%s was not saved (%s), so the links may change at the next start.", file, error)

    def opens_table(self, key: str) -> bool:
        return _same(key, self._table)

    def seat_of(self, key: str, match: Match[Any] | None) -> int | None:
        if match is None:
            return None
        seats = range(1, len(match.names) + 1)
        return next((seat for seat in seats if _same(key, self._seat_key(match, seat))), None)

    def seat_link(self, match: Match[Any], seat: int, reached_at: str) -> str:
        return self._link(self._seat_key(match, seat), reached_at)

    def _seat_key(self, match: Match[Any], seat: int) -> str:
        """A new deal makes new keys, and so does a new player: the seat may be someone else's by then."""
        person = match.arrivals[seat - 1]
        deal = [match.rules.name, *map(" ".join, (*match.rules.players, *match.arranged)), str(person)]
        digest = hmac.digest(self._table.encode(), "\n".join(deal).encode(), "sha256")
        return urlsafe_b64encode(digest[:KEY_BYTES]).decode()

    def _link(self, key: str, reached_at: str) -> str:
        """`reached_at` is the name or the address by which a page came here."""
        host = network_address() if reached_at in (LOOPBACK, "localhost") else reached_at
        return f"http://{host}{f':{self._port}' * (self._port != 80)}/#{key}"


def _same(given: str, key: str) -> bool:
    return given.isascii() and hmac.compare_digest(given, key)


def _machine_name() -> str:
    return socket.gethostname().partition(".")[0].lower()


def network_address() -> str:
    """Read from the network adapters. A Pi that has not joined the Wi-Fi yet gives its name instead."""
    found = [IPv4Address(ip.ip) for adapter in get_adapters() for ip in adapter.ips if ip.is_IPv4]
    usable = [str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)]
    # Homes use 192.168 and 10; containers and VPNs tend to use the rest.
    usable.sort(key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))
    return usable[0] if usable else f"{_machine_name()}.local"


def name_in(host: str) -> str:
    """Of a `Host` header."""
    return re.sub(r":\d+$", "", host.lower())


def is_our_host(host: str, reached_at: str) -> bool:
    """Another site's name, pointed at this machine, would let that site's scripts in."""
    names = {"localhost", LOOPBACK, reached_at, _machine_name(), f"{_machine_name()}.local"}
    name = name_in(host)
    # A second box of one name is given a number by avahi.
    return name in names or re.sub(r"-\d+\.local$", ".local", name) in names


def qr_code(link: str) -> str:
    import segno  # It is slow to import, and most evenings nobody invites a phone.

    return segno.make(link, error="m").svg_data_uri(omitsize=True, light="#fff")
