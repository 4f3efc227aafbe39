"""`reedlight run` as far as its first frame, on mock pins. Prints the peak memory in KB."""

import os
import sys

import hardware.pi
from controller.cli import main
from hardware.virtual import VirtualBoard


class Board(VirtualBoard):
    def latch(self, wire: bytes) -> None:
        with open("/proc/self/status") as status:  # noqa: PTH123
            print(next(line.split()[1] for line in status if line.startswith("VmHWM")), flush=True)
        os._exit(0)


if __name__ == "__main__":
    hardware.pi.open_pi = Board
    main(["run", "--data-dir", sys.argv[1]])
