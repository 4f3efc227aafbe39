# reedlight firmware: MicroPython runs this file at power-on. docs/pico.md describes the protocol.
import sys
from time import sleep_ms

from reedlight_link import Link
from reedlight_server import Server

server = Server(Link(sys.stdin.buffer, sys.stdout.buffer))
try:
    while True:
        if not server.step():
            sleep_ms(1)
finally:
    server.release()
