"""A phone, in a network namespace with a radio of its own. It does on the page what a browser would."""

import json
import os
import re
import select
import socket
import struct
import subprocess
import sys
import threading
import time
from base64 import b64decode, b64encode
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from itertools import count
from pathlib import Path

sys.path += map(str, Path("/opt/reedlight").glob("lib/*/site-packages"))
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

RADIO = "wlan2"
FOLDER = Path("/run/phone")
MDNS = ("224.0.0.251", 5353)
JOINING_SECONDS, ANSWER_SECONDS = 15, 60
PART_BYTES = 45_000
_supplicant = _page = None


@contextmanager
def _in_hand():
    """Sockets and programs that are made in here are the phone's."""
    with Path("/proc/thread-self/ns/net").open() as before, Path("/run/netns/phone").open() as phone:
        os.setns(phone)
        try:
            yield
        finally:
            os.setns(before)


@_in_hand()
def join(name, password):
    """True once it has an address on that network."""
    global _supplicant
    leave()
    FOLDER.mkdir(exist_ok=True)
    settings = FOLDER / "network.conf"
    settings.write_text(f'freq_list=2437\nnetwork={{\nssid={name.encode().hex()}\npsk="{password}"\n}}\n')
    _supplicant = subprocess.Popen(["wpa_supplicant", "-i", RADIO, "-c", settings], stdout=subprocess.PIPE)
    said, give_up = b"", time.monotonic() + JOINING_SECONDS
    while b"CTRL-EVENT-CONNECTED" not in said:
        assert _supplicant.poll() is None, said
        if time.monotonic() > give_up:
            return False
        if select.select([_supplicant.stdout], [], [], 1)[0]:
            said += _supplicant.stdout.read1()
    asking = ["busybox", "udhcpc", "-i", RADIO, "-s", "/bin/true", "-fqn", "-t", "8", "-T", "1"]
    said = subprocess.run(asking, capture_output=True, text=True).stderr
    if lease := re.search(r"lease of (\S+) obtained", said):
        subprocess.run(["ip", "address", "add", f"{lease[1]}/24", "dev", RADIO], check=True)
    return bool(lease)


@_in_hand()
def leave():
    global _supplicant
    close_page()
    if _supplicant:
        _supplicant.terminate()
        _supplicant.communicate()
        subprocess.run(["ip", "address", "flush", "dev", RADIO], check=True)
    _supplicant = None


@_in_hand()
def find(host):
    """The address that mDNS gives for a name, or None."""
    name = b"".join(bytes([len(label)]) + label for label in host.encode().split(b"."))
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as line, suppress(OSError):
        line.setsockopt(socket.SOL_SOCKET, socket.SO_BINDTODEVICE, RADIO.encode())
        line.settimeout(2)
        line.sendto(struct.pack(">6H", 1, 0, 1, 0, 0, 0) + name + struct.pack(">BHH", 0, 1, 1), MDNS)
        # The type, class, lifetime and length of an address record.
        return socket.inet_ntoa(re.search(rb"(?s)\0\x01[\0\x80]\x01.{4}\0\x04(.{4})", line.recv(1500))[1])
    return None


class Page:
    """Its line to the board, and the latest of each section that has come down it."""

    def __init__(self, address, host, cookie):
        http = HTTPConnection(address, timeout=ANSWER_SECONDS)
        http.request("GET", "/", headers={"Host": host} | ({"Cookie": cookie} if cookie else {}))
        answer = http.getresponse()
        assert b"<script" in answer.read(), f"the page's status is {answer.status}"
        self.cookie = answer.headers.get("Set-Cookie", cookie).partition(";")[0]
        self.status = answer.status
        self.sections, self._news, self._numbers = {}, threading.Condition(), count(1)
        self.line = connect(
            f"ws://{host}/live?",
            sock=socket.create_connection((address, 80)),
            origin=f"http://{host}",
            additional_headers={"Cookie": self.cookie},
            open_timeout=ANSWER_SECONDS,
            close_timeout=1,
            ping_interval=None,
            max_size=None,
        )
        threading.Thread(target=self._listen, daemon=True).start()
        self._wait_for(lambda: self.sections)

    def _listen(self):
        with suppress(ConnectionClosed):
            for message in self.line:
                with self._news:
                    self.sections |= json.loads(message)
                    self._news.notify_all()

    def _wait_for(self, is_so):
        with self._news:
            assert self._news.wait_for(is_so, ANSWER_SECONDS), "the page is not answered"

    def request(self, *words):
        number = next(self._numbers)
        self.line.send(json.dumps([number, *words]))
        self._wait_for(lambda: self.sections.get("answer", {}).get("to") == number)
        answer = self.sections["answer"]
        assert "error" not in answer, f"{words[0]} is refused: {answer['error']}"
        return answer["result"]


@_in_hand()
def open_page(host, cookie):
    """The cookie that it has then, or None if the page is not there."""
    global _page
    close_page()
    if address := find(host):
        with suppress(ConnectionError):
            _page = Page(address, host, cookie)
    return _page and _page.cookie


def close_page():
    global _page
    if _page:
        _page.line.close()
    _page = None


def status():
    return _page.status


def section_names():
    return sorted(_page.sections)


def section(name):
    return _page.sections.get(name)


def request(*words):
    return _page.request(*words)


def upload(base64):
    content = b64decode(base64)
    request("upload", len(content))
    for start in range(0, len(content), PART_BYTES):
        request("part", b64encode(content[start : start + PART_BYTES]).decode())
        time.sleep(0.025)  # The page allows 50 requests a second.


def download(size):
    parts = [b64decode(request("download", start)) for start in range(0, size, PART_BYTES)]
    return b64encode(b"".join(parts)).decode()
