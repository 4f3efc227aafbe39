"""`reedlight doctor`: checks the computer, then the board."""

import argparse

from controller.cli.workshop import add_workshop_options, chosen_probe, is_virtual, report
from hardware.workshop.doctor import examine
from userfiles.errors import ReedlightError, quoted


def configure(parser: argparse.ArgumentParser) -> None:
    add_workshop_options(parser)


def run(args: argparse.Namespace) -> int:
    with chosen_probe(args) as probe:
        faults: list[str] = []
        where = "the virtual board" if is_virtual(args) else f"a {probe.host.title()}"
        probe.maker.say(f"Checking panel {quoted(probe.panel.name)} on {where}.")
        if probe.host == "pi" and not is_virtual(args):
            from hardware.pi import flicker_risks, obstacles

            faults = list(flicker_risks(probe.panel))
            if in_the_way := list(obstacles(probe.panel)):
                return report(in_the_way + faults)
        try:
            probe.scan()
        except ReedlightError as error:
            return report([str(error), *faults])
        probe.maker.say("The computer can reach the board.")
        found, finished = examine(probe)
        if dark := " ".join(sorted(probe.panel.dark)):
            found.append(f"There is no LED at {dark}. Games play on; when you can, fit one and calibrate.")
    if not finished:
        print("\nStopped early: not everything was checked.")
    elif not faults + found:
        diodes = "" if probe.view.is_grounded else ", their diodes"
        print(f"\nNo fault found in {len(probe.panel.switches)} switches{diodes} or the LEDs.")
    return report(faults + found) or (0 if finished else 1)
