"""Scans `forest` with whichever reedlight is on the path, and prints the reading and its CPU time."""

import json
import os
import sys
import time
from contextlib import closing

from hardware.panel import load_panel
from hardware.pi import open_pi

scans = int(sys.argv[1])
with closing(open_pi(load_panel("forest"))) as board:
    board.scan(0)
    began = time.thread_time_ns()
    os.getppid()  # These two calls fence the scans in, in strace's list.
    readings = {board.scan(0) for _ in range(scans)}
    os.getppid()
    print(json.dumps({"readings": sorted(readings), "ns": (time.thread_time_ns() - began) / scans}))
