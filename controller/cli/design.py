"""`reedlight design`: the board editor."""

import argparse
import signal
import threading
import time
import webbrowser
from contextlib import suppress

from controller.cli.options import add_data_dir, add_port, data_dir
from controller.design.server import serving_editor

DEFAULT_PORT = 8643
"""Not that of `sim` and `run`, so that a game can go on meanwhile."""


def configure(parser: argparse.ArgumentParser) -> None:
    add_port(parser, of="editor", default=DEFAULT_PORT)
    parser.add_argument(
        "--no-browser", action="store_true", help="print the editor's address, and do not open it"
    )
    add_data_dir(parser)


def run(args: argparse.Namespace) -> int:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with serving_editor(data_dir(args), args.port) as url, suppress(KeyboardInterrupt):
        print(url, flush=True)
        if not args.no_browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        while True:
            time.sleep(0.2)  # A signal that reaches another thread is seen only when this one wakes.
    return 0
