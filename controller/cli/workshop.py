"""What `doctor` and `calibrate` share: their options, and the board and maker that those choose."""

import argparse
import signal
from functools import partial

from controller.cli.boards import add_board_options, chosen_host, chosen_panel, open_board
from controller.cli.options import add_data_dir
from hardware.virtual.faults import faulty_model
from hardware.virtual.maker import VirtualMaker
from hardware.workshop.maker import Terminal
from hardware.workshop.probe import Probe
from userfiles.errors import ReedlightError, printable

FAULTS_FOUND = 1


def add_workshop_options(parser: argparse.ArgumentParser) -> None:
    add_board_options(parser)
    add_data_dir(parser)
    parser.add_argument(
        "--virtual", action="store_true", help="no hardware: watch it done on the virtual board"
    )
    parser.add_argument(
        "--fault",
        action="append",
        default=[],
        metavar="KIND:WHERE",
        help="give the virtual board a fault, or repeat for several: stuck:a1, dead:a1, chatter:ok, "
        "no-diode:a1, reversed-diode:a1, dead-row:3, dead-column:5, swapped-rows:2,5, "
        "dead-ground, swapped-pins:a1,ok, dead-chip:0x21, normally-closed:reeds, green-led, scrambled:SEED",
    )


def is_virtual(args: argparse.Namespace) -> bool:
    return bool(args.virtual or args.fault)


def chosen_probe(args: argparse.Namespace) -> Probe:
    panel = chosen_panel(args)
    if not is_virtual(args):
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the LEDs go dark.
        return Probe(panel, chosen_host(args, panel), partial(open_board, args), Terminal())
    if args.pico is not None:
        raise ReedlightError("--pico is for a real board. Leave out either it, or --virtual and --fault.")
    model = faulty_model(panel, args.fault)
    return Probe(panel, panel.host, model.board, VirtualMaker(model, print))


def report(faults: list[str]) -> int:
    if faults:
        print(f"\n{len(faults)} {'thing' if len(faults) == 1 else 'things'} to put right:")
    for fault in faults:
        print(printable(f"- {fault[0].upper()}{fault[1:]}"))
    return FAULTS_FOUND if faults else 0
