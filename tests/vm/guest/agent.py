"""Runs in the machine as root, and does what the host asks: a line of JSON each way, over a virtual port."""

import json
import os
import subprocess
import time
from pathlib import Path

PORT = Path("/dev/virtio-ports/agent")
PATHS = Path("/sys/module/wires/parameters/paths")
SENT = os.open("/sys/kernel/debug/spi-sent", os.O_RDONLY)


def shell(command):
    done = subprocess.run(
        command, shell=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
    )
    return done.returncode, done.stdout


def play(steps):
    """A number is a wait in milliseconds, and a string the switches. Gives the time, and what SPI sent."""
    for step in steps:
        if isinstance(step, str):
            PATHS.write_text(step)
        else:
            time.sleep(step / 1000)
    return time.monotonic_ns(), [transfer.hex() for transfer in iter(lambda: os.read(SENT, 8192), b"")]


def serve():
    while not PORT.exists():
        time.sleep(0.1)
    port = os.open(PORT, os.O_RDWR)
    with os.fdopen(port, "r") as requests, os.fdopen(os.dup(port), "w") as answers:
        for line in requests:
            verb, argument = json.loads(line)
            print(json.dumps({"shell": shell, "play": play}[verb](argument)), file=answers, flush=True)


if __name__ == "__main__":
    serve()
